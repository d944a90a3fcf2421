//! Limits for work that is handed no [`Context`].
//!
//! Reading a position, making a move and counting moves are nearly always instant, so their methods take no
//! context. The few loops behind them that can take seconds ask [`check`], which knows the limits of the
//! nearest [`Context::watch`] on the same thread.

use std::cell::RefCell;

use crate::engine::Context;
use crate::model::Stop;

struct Watch {
    context: Context,
    stopped: Option<Stop>,
}

thread_local! {
    static CURRENT: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Puts the outer watch back, even after a panic.
struct Restore(Option<Watch>);

impl Drop for Restore {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

impl Context {
    /// Runs `work` so that even its parts without a context, such as reading a position, end at the time limit
    /// or on cancellation. If one did, the stop is returned too, and an error from the work is only its effect.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, Option<Stop>) {
        let _outer = Restore(CURRENT.replace(Some(Watch { context: self.clone(), stopped: None })));
        (work(), stopped())
    }

    /// The same for work that can fail. A failure that is only the effect of a limit is reported as that limit.
    ///
    /// # Errors
    ///
    /// The work's own, or else the stop.
    pub fn try_watch<T, E: From<Stop>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        match self.watch(work) {
            (Err(_), Some(stop)) => Err(stop.into()),
            (result, _) => result,
        }
    }
}

/// Says whether a long loop may go on. Short work must not ask, so that it gives the same result under any limit.
pub(crate) fn check() -> Result<(), Stop> {
    CURRENT.with_borrow_mut(|watch| {
        let Some(watch) = watch else { return Ok(()) };
        watch.context.check_clock().inspect_err(|stop| watch.stopped = Some(stop.clone()))
    })
}

/// Why [`check`] has ended some work under the current watch, if it has.
pub(crate) fn stopped() -> Option<Stop> {
    CURRENT.with_borrow(|watch| watch.as_ref()?.stopped.clone())
}

/// The limits of the nearest watch, or else the default ones.
pub(crate) fn context() -> Context {
    CURRENT.with_borrow(|watch| watch.as_ref().map(|watch| watch.context.clone())).unwrap_or_default()
}
