//! The JSON API, which `docs/api.md` describes. It keeps nothing between requests.

mod machine;
mod play;
mod questions;

use std::time::Duration;

use bouton::matchbox::Fault;
use bouton::notation::Bounds;
use bouton::words::shortened;
use bouton::{Context, Error};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal::Refusal;

/// The bytes of a request, and of one that may carry a saved machine.
const SMALL: usize = 256 << 10;
const LARGE: usize = 4 << 20;

/// A result as JSON.
type Answered = Result<String, Refusal>;

#[derive(Clone, Copy)]
pub struct Route {
    pub most_bytes: usize,
    work: fn(&[u8], &Context) -> Answered,
}

impl Route {
    pub fn answer(self, body: &[u8], context: &Context) -> Answered {
        match context.watch(|| (self.work)(body, context)) {
            (Err(_), Some(stop)) => Err(Fault::Stopped(stop).into()),
            (answered, _) => answered,
        }
    }

    pub fn at(path: &str) -> Option<Self> {
        let route = |most_bytes, work| Some(Self { most_bytes, work });
        match path.strip_prefix("/api/")? {
            "solve" => route(SMALL, |body, context| questions::solve(read(body)?, context)),
            "values" => route(SMALL, |body, context| questions::values(read(body)?, context)),
            "pairs" => route(SMALL, |body, context| questions::pairs(read(body)?, context)),
            "openings" => route(SMALL, |body, _| questions::openings(read(body)?)),
            "census" => route(SMALL, |body, context| questions::census(read(body)?, context)),
            "play" => route(LARGE, |body, context| play::play(read(body)?, context)),
            "appraise" => route(SMALL, |body, context| play::appraise(read(body)?, context)),
            "review" => route(SMALL, |body, context| play::review(read(body)?, context)),
            "machine" => route(LARGE, |body, context| machine::machine(read(body)?, context)),
            "kit" => route(LARGE, |body, context| machine::kit(read(body)?, context)),
            _ => None,
        }
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body)).map_err(|error| {
        Error::new(format!(
            "the request is not the JSON that is expected: {}",
            shortened(&error.to_string(), 300)
        ))
    })
}

fn write(result: &impl Serialize) -> Answered {
    Ok(serde_json::to_string(result).expect("results have only text for keys"))
}

/// Reading a position is not held to the memory limit, so its size is bounded instead.
fn bounds() -> Bounds {
    let mut bounds = Bounds::default();
    (bounds.numbers, bounds.long_digits, bounds.parts, bounds.boxes) = (100_000, 20_000, 16, 20_000);
    bounds
}

/// The `time` of a request, in seconds, or else the usual one.
fn time(seconds: Option<f64>, usual: Duration) -> Result<Duration, Error> {
    match seconds {
        None => Ok(usual),
        Some(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        Some(_) => Err(Error::new("`time` is a number of seconds above 0")),
    }
}

/// Refuses a number above its limit here.
fn at_most(what: &str, number: u64, most: u64) -> Result<u64, Error> {
    let refusal = || Error::new(format!("{what} may be at most {} here", bouton::words::count(most)));
    Some(number).filter(|&number| number <= most).ok_or_else(refusal)
}
