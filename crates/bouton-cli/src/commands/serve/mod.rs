//! `bouton serve`.

mod guard;
mod http;
mod lanes;
mod page;
mod transit;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bouton::{Context, Error};
use bouton_api::Refused;
use bouton_host::limits;
use hyper::StatusCode;
use tokio::net::TcpListener;

use guard::Guard;
use http::Server;
use lanes::Lanes;
use transit::Budget;

use crate::failure::{Failure, Status};
use crate::show;

/// The year in which Bouton solved Nim.
const USUAL_PORT: u16 = 1901;
/// The searches recurse as deeply here as on a main thread.
const STACK_BYTES: usize = 16 << 20;

/// The refusal of a request that may succeed later.
fn busy(cause: impl Into<String>) -> Refused {
    Refused::new(StatusCode::SERVICE_UNAVAILABLE, cause).with_help("try again shortly")
}

/// Play, learn, explore and train machines in a browser
#[derive(clap::Args)]
pub struct Serve {
    /// The port to listen on, where 0 means any free one [default: 1901, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The address to listen on; 0.0.0.0 lets in anyone who can reach this computer
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// Also answer to this host name or address; may be given more than once
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// Print the address as JSON
    #[arg(long)]
    json: bool,

    /// How many long requests may run at once [default: 4, or one for each core if that is more]
    #[arg(long, value_name = "N", value_parser = limits::threads, help_heading = "Limits")]
    searches: Option<usize>,

    /// How many threads each request may use
    #[arg(long, value_name = "N", value_parser = limits::threads, default_value = "1", help_heading = "Limits")]
    threads: usize,

    /// The longest that a request may work
    #[arg(long, value_name = "SECONDS", value_parser = limits::seconds, default_value = "60", help_heading = "Limits")]
    time: Duration,

    /// The most memory for each search [default: 1G, or its share of half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = limits::bytes, help_heading = "Limits")]
    memory: Option<u64>,
}

impl Serve {
    pub fn run(self) -> Result<Status, Failure> {
        bouton_host::limits::return_freed_memory();
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build();
        runtime
            .map_err(|error| Failure::Serving(io::Error::other(format!("any port: {error}"))))?
            .block_on(self.serve())
    }

    async fn serve(self) -> Result<Status, Failure> {
        if let Some(bad) = self.allow_host.iter().find(|name| !Guard::is_host(name)) {
            let error = Error::new(format!("`{}` is no host name", show::printable(bad)));
            return Err(error.with_help("give the name alone, as in `--allow-host laptop.local`").into());
        }
        let listener = self.listen().await.map_err(Failure::Serving)?;
        let mut address = listener.local_addr().map_err(Failure::Serving)?;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                std::net::Ipv6Addr::LOCALHOST.into()
            });
        }
        let url = format!("http://{address}");
        let json = serde_json::json!({ "address": url, "port": address.port() });
        show::result(self.json, &json, &format!("Bouton is at {url}\nCtrl-C stops it."))?;
        show::warn(
            (!self.host.is_loopback())
                .then(|| "Anyone who can reach this computer can now use its processor.".to_owned()),
        );

        let searches = self.searches.unwrap_or_else(|| limits::cores().max(4));
        let memory = self.memory.unwrap_or_else(|| (limits::usual_memory() / searches as u64).min(1 << 30));
        let context = Context::default()
            .with_threads(self.threads)
            .with_memory(usize::try_from(memory).unwrap_or(usize::MAX));
        let server = Server {
            guard: Guard::new(&self.allow_host),
            budget: Budget::new(context.memory()),
            lanes: Lanes::new(searches, context, self.time),
        };
        Arc::new(server).accept(listener).await
    }

    async fn listen(&self) -> io::Result<TcpListener> {
        let at = |port| async move {
            let address = SocketAddr::new(self.host, port);
            TcpListener::bind(address)
                .await
                .map_err(|error| io::Error::new(error.kind(), format!("{address}: {error}")))
        };
        match at(self.port.unwrap_or(USUAL_PORT)).await {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse && self.port.is_none() => at(0).await,
            bound => bound,
        }
    }
}
