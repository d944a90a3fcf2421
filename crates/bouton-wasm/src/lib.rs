//! The JSON API inside a Web Worker. It sends the same lines as the server does: some of `progress`, and then the
//! `result` or a refusal. `web/worker.js` is its other half, and `scripts/site` builds both into a page.
//!
//! Only bytes and numbers cross between the two, so building the page needs no tool but the compiler.

// It can be linked only as WebAssembly, but it is linted with the rest.
#![cfg(any(target_family = "wasm", clippy))]

mod host;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use bouton::{Cache, Context, Instant, Monitor};
use bouton_api::{Caps, Progress, Refusal, Refused, Route, Scope};
use serde_json::json;

const REPORT_TIME: Duration = Duration::from_millis(200);

/// A worker serves one visitor, so later requests may go on from the tables of earlier ones.
static CACHE: LazyLock<Cache> = LazyLock::new(Cache::default);

fn route(name: &str) -> Result<Route, Refusal> {
    #[cfg(feature = "all-routes")]
    return Ok(Route::named(name)?);
    #[cfg(not(feature = "all-routes"))]
    Route::of_play()
        .find(|route| route.name == name)
        .ok_or_else(|| Refusal::Internal(format!("`{name}` is not in this part of the engine")))
}

/// Sends a line of progress five times a second.
fn reporter() -> Monitor {
    let started = Instant::now();
    let due = Mutex::new(REPORT_TIME);
    Monitor::watched_by(move |monitor| {
        let (elapsed, mut due) = (started.elapsed(), due.lock().unwrap_or_else(PoisonError::into_inner));
        if elapsed >= *due {
            *due = elapsed + REPORT_TIME;
            host::send(&json!({ "progress": Progress::of(elapsed, monitor) }).to_string());
        }
    })
}

fn refuse(refusal: Refusal) {
    host::send(&json!(Refused::from(refusal)).to_string());
}

/// Answers a request within so many bytes for tables, and so much time.
fn answer(name: &str, request: &[u8], memory: usize, time: Duration) {
    // Running out of memory is no panic, so the worker can tell the two apart.
    std::panic::set_hook(Box::new(|panic| {
        refuse(Refusal::Internal(format!("the work failed, through a fault of Bouton's: {panic}")));
    }));
    let context = Context::default()
        .with_memory(memory)
        .with_time(time)
        .with_cache(CACHE.clone())
        .with_monitor(Arc::new(reporter()));
    let scope = Scope { caps: Caps::for_strangers(), ..Scope::default() };
    match route(name).and_then(|route| route.answer(request, &scope, &context)) {
        Ok(response) => host::send(&format!("{{\"result\":{}}}", response.result)),
        Err(refusal) => refuse(refusal),
    }
}
