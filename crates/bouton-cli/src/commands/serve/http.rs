//! Connections, requests and responses.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bouton::Context;
use bouton::words::shortened;
use bouton_api::{Caps, Refused, Route, Scope};
use http_body_util::channel::Channel;
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use super::guard::Guard;
use super::lanes::Lanes;
use super::page;
use super::transit::{Budget, Impatient};

/// More would serve more idle clients, and come closer to the usual limit of 1,024 open files.
const MAX_CONNECTIONS: usize = 512;
/// The wait for a request's head, on an idle connection too, and again for its body.
const PATIENCE: Duration = Duration::from_secs(20);
/// The bytes of a request, and of one that may carry a saved machine.
const MAX_BYTES: usize = 256 << 10;
const MAX_BYTES_WITH_MACHINE: usize = 4 << 20;
const JSON: &str = "application/json";
/// Who accepts this gets lines of progress before the result.
const JSON_LINES: &str = "application/x-ndjson";
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

pub struct Server {
    pub guard: Guard,
    pub lanes: Lanes,
    pub budget: Budget,
}

impl Server {
    pub async fn accept(self: Arc<Self>, listener: TcpListener) -> ! {
        let seats = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        loop {
            let seat = Arc::clone(&seats).acquire_owned().await;
            let Ok((reached, stream)) =
                listener.accept().await.and_then(|(stream, _)| Ok((stream.local_addr()?.ip(), stream)))
            else {
                // Out of file descriptors, most likely, which passes.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let server = Arc::clone(&self);
            let service = hyper::service::service_fn(move |request| {
                let server = Arc::clone(&server);
                async move { Ok::<_, Infallible>(server.answer(request, reached).await.unwrap_or_else(refused)) }
            });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_buf_size(128 << 10)
                .serve_connection(TokioIo::new(Impatient::new(stream)), service);
            tokio::spawn(async move { (connection.await, seat).0.ok() });
        }
    }

    async fn answer(
        self: Arc<Self>,
        request: Request<Incoming>,
        reached: IpAddr,
    ) -> Result<Response, Refused> {
        self.guard.admit(request.headers(), reached)?;
        let (method, path) = (request.method(), request.uri().path());
        let route =
            match (path.strip_prefix("/api/").and_then(|name| Route::named(name).ok()), page::file(path)) {
                (Some(route), _) if method == Method::POST => route,
                (_, Some((kind, text))) if method == Method::GET || method == Method::HEAD => {
                    return Ok(response(StatusCode::OK, kind, Either::Left(text.into())));
                }
                (None, None) => {
                    return Err(Refused::new(
                        StatusCode::NOT_FOUND,
                        format!("there is nothing at {}", shortened(path, 80)),
                    ));
                }
                (route, _) => {
                    let allowed = if route.is_some() { "POST" } else { "GET, HEAD" };
                    let mut response = refused(Refused::new(
                        StatusCode::METHOD_NOT_ALLOWED,
                        format!("this address takes only {allowed}"),
                    ));
                    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
                    return Ok(response);
                }
            };
        let wants_progress = request
            .headers()
            .get_all(header::ACCEPT)
            .iter()
            .any(|accepted| accepted.to_str().is_ok_and(|list| list.contains(JSON_LINES)));
        let announced = request.body().size_hint().upper().and_then(|bytes| usize::try_from(bytes).ok());
        let most_bytes = if route.carries_machine { MAX_BYTES_WITH_MACHINE } else { MAX_BYTES };
        let share = self.budget.reserve(announced.unwrap_or(usize::MAX).min(most_bytes))?;
        let body = read(request.into_body(), most_bytes).await?;
        if wants_progress {
            return Ok(self.stream(route, body, share));
        }
        let result = self.lanes.run(move |context| answer(route, &body, context), drop).await?;
        drop(share);
        Ok(response(StatusCode::OK, JSON, Either::Left(self.budget.hold(result + "\n")?.into())))
    }

    /// Lines of `progress`, and then one with the `result` or the refusal.
    fn stream(self: Arc<Self>, route: Route, body: Bytes, share: Option<OwnedSemaphorePermit>) -> Response {
        let (mut sender, lines) = Channel::new(16);
        tokio::spawn(async move {
            let deserted = Notify::new();
            let report = |progress| {
                let line = format!("{}\n", json!({ "progress": progress }));
                sender.try_send(Frame::data(line.into())).unwrap_or_else(|_| deserted.notify_one());
            };
            let finished = tokio::select! {
                finished = self.lanes.run(move |context| answer(route, &body, context), report) => finished,
                () = deserted.notified() => return,
            };
            drop(share);
            let last = finished.and_then(|result| self.budget.hold(format!("{{\"result\":{result}}}\n")));
            let last = last.unwrap_or_else(|refusal| format!("{}\n", json!(refusal)).into());
            tokio::time::timeout(PATIENCE, sender.send_data(last)).await.ok();
        });
        response(StatusCode::OK, JSON_LINES, Either::Right(lines))
    }
}

/// The JSON of a response.
fn answer(route: Route, body: &[u8], context: &Context) -> Result<String, Refused> {
    let scope = Scope { caps: Caps::for_strangers(), ..Scope::default() };
    Ok(route.answer(body, &scope, context)?.result)
}

async fn read(mut body: Incoming, most_bytes: usize) -> Result<Bytes, Refused> {
    /// A client that is still sending would lose the refusal if the connection closed on it.
    const MAX_DRAINED: u64 = 64 << 20;
    let is_worth_reading = body.size_hint().lower() <= MAX_DRAINED;
    let too_large = || {
        Refused::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("this request may have at most {} KiB", most_bytes >> 10),
        )
    };
    if !is_worth_reading {
        return Err(too_large());
    }
    match tokio::time::timeout(PATIENCE, Limited::new(&mut body, most_bytes).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let mut rest = Limited::new(body, MAX_DRAINED as usize);
            tokio::time::timeout(Duration::from_secs(1), async {
                while let Some(Ok(_)) = rest.frame().await {}
            })
            .await
            .ok();
            Err(too_large())
        }
        Ok(Err(error)) => {
            Err(Refused::new(StatusCode::BAD_REQUEST, format!("the request could not be read: {error}")))
        }
        Err(_) => Err(Refused::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")),
    }
}

fn refused(refusal: Refused) -> Response {
    let status = StatusCode::from_u16(refusal.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let mut response = response(status, JSON, Either::Left(format!("{}\n", json!(refusal)).into()));
    if status == StatusCode::SERVICE_UNAVAILABLE {
        response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("2"));
    }
    response
}

fn response(status: StatusCode, kind: &'static str, body: Either<Full<Bytes>, Channel<Bytes>>) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
