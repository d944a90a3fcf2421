//! What all requests have in common.

use std::time::Duration;

use bouton::matchbox::MachineError;
use bouton::notation::Bounds;
use bouton::words::count;
use bouton::{Context, Error, Stop};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Response;

/// The work of a request that has been accepted.
pub type Task<T> = Box<dyn FnOnce(&Context) -> Result<Response<T>, Refusal>>;

/// A question, with the defaults for all that it leaves out.
pub trait Request: DeserializeOwned {
    /// What the answer holds.
    type Result: Serialize + 'static;

    /// Whether the result has rows and columns, so that its response has a sheet if the scope asks for one.
    const HAS_SHEET: bool = false;

    /// Reads and checks the request, and gives the work that is left. A front end opens its files in between, so
    /// that bad input costs nothing.
    ///
    /// # Errors
    ///
    /// The request may be wrong, or beyond the caps of the scope.
    fn prepare(self, scope: &Scope, context: &Context) -> Result<Task<Self::Result>, Refusal>;

    /// The same, with both steps held to the limits of their contexts. Bad input that only the work finds is
    /// refused as any other is.
    ///
    /// # Errors
    ///
    /// As [`prepare`](Self::prepare).
    fn accept(self, scope: &Scope, context: &Context) -> Result<Task<Self::Result>, Refusal> {
        let task = context.try_watch(|| self.prepare(scope, context))?;
        Ok(Box::new(|context| {
            let response = context.try_watch(|| task(context))?;
            Stop::refuse_invalid(response.stopped.as_ref())?;
            Ok(response)
        }))
    }

    /// Accepts the request and does its work.
    ///
    /// # Errors
    ///
    /// As [`prepare`](Self::prepare). Work that runs out is refused only if it has nothing to show.
    fn answer(self, scope: &Scope, context: &Context) -> Result<Response<Self::Result>, Refusal> {
        self.accept(scope, context)?(context)
    }
}

/// What the front end decides, and no request can change.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// How large a request may be.
    pub caps: Caps,
    /// Whether to draw the result, where it has a picture.
    pub picture: bool,
    /// Whether to prove the result. A request that has no certificates ignores this.
    pub certificate: bool,
    /// Whether to give the result in rows and columns too, where it has them.
    pub sheet: bool,
}

/// Limits on the size of requests. The default is as much as the library allows.
#[derive(Clone, Copy)]
pub struct Caps {
    pub(crate) bounds: Bounds,
    pub(crate) last_plotted_heap: u64,
    pub(crate) last_opening: u64,
    pub(crate) moves_in_game: u64,
    pub(crate) saved_machine_bytes: usize,
    /// About the memory that a list of rows or of heaps may take.
    pub(crate) table_bytes: usize,
    pub(crate) grid_cells: usize,
    /// Whether lists of any length may be asked for, such as all the gaps of a semigroup.
    pub(crate) has_long_lists: bool,
}

impl Default for Caps {
    fn default() -> Self {
        Self {
            bounds: Bounds::default(),
            last_plotted_heap: u64::MAX,
            last_opening: u64::MAX,
            moves_in_game: u64::MAX,
            saved_machine_bytes: usize::MAX,
            table_bytes: usize::MAX,
            grid_cells: 25_000_000,
            has_long_lists: true,
        }
    }
}

impl Caps {
    /// The caps for a front end that answers other people. Reading a request and writing its answer are not held to
    /// the memory limit, so their sizes are bounded instead.
    pub fn for_strangers() -> Self {
        let mut bounds = Bounds::default();
        bounds.numbers = 100_000;
        bounds.long_digits = 20_000;
        bounds.parts = 16;
        bounds.boxes = 20_000;
        Self {
            bounds,
            last_plotted_heap: 1_000_000_000,
            last_opening: 10_000,
            moves_in_game: 2_000,
            // It must fit a request again, with its quotes escaped.
            saved_machine_bytes: 3 << 20,
            table_bytes: 16 << 20,
            grid_cells: 250_000,
            has_long_lists: false,
        }
    }

    pub(crate) fn admit_long_list(self, what: &str, is_asked: bool) -> Result<(), Error> {
        if is_asked && !self.has_long_lists {
            return Err(Error::new(format!("{what} cannot be listed in full here")));
        }
        Ok(())
    }
}

/// Why a request gets no answer.
#[derive(Debug)]
pub enum Refusal {
    /// The request is wrong.
    Input {
        /// What is wrong.
        error: Error,
        /// The text that the error's span points into. It is empty if there is none.
        text: String,
    },
    /// The work ran out before there was anything to show.
    Stopped(Stop),
    /// Something failed that never should.
    Internal(String),
}

impl Refusal {
    /// For `map_err` on the result of reading `text`.
    pub fn reading(text: &str) -> impl FnOnce(Error) -> Self {
        |error| Self::Input { error, text: text.to_owned() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Input { error, text: String::new() }
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Invalid(error) => (*error).into(),
            stop => Self::Stopped(stop),
        }
    }
}

impl From<MachineError> for Refusal {
    fn from(error: MachineError) -> Self {
        match error {
            MachineError::Input(error) => error.into(),
            MachineError::Stopped(stop) => stop.into(),
        }
    }
}

/// The `time` of a request, in seconds, or else the usual one.
pub(crate) fn time(seconds: Option<f64>, usual: Duration) -> Result<Duration, Error> {
    match seconds {
        None => Ok(usual),
        Some(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        Some(_) => Err(Error::new("`time` is a number of seconds above 0")),
    }
}

/// Refuses a number above its cap.
pub(crate) fn at_most(what: &str, number: u64, most: u64) -> Result<u64, Error> {
    if number > most {
        return Err(Error::new(format!("{what} may be at most {} here", count(most))));
    }
    Ok(number)
}
