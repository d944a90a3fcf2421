//! Watching work while it runs, and cancelling it.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

type Watcher = Box<dyn Fn(&Monitor) + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// A handle for watching and cancelling work from another thread.
#[derive(Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    /// The part of a table that is being worked on, and what is being done there.
    activity: Mutex<(Option<String>, String)>,
    positions: AtomicU64,
    watcher: Option<Watcher>,
}

impl Monitor {
    /// For a front end that has no other thread: the work itself calls `watcher` whenever it looks at the clock.
    pub fn watched_by(watcher: impl Fn(&Self) + Send + Sync + UnwindSafe + RefUnwindSafe + 'static) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..Self::default() }
    }

    /// Asks the work to stop soon and report what it knows.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// What is being done now, in a few words.
    pub fn activity(&self) -> String {
        let (part, work) = self.activity.lock().unwrap_or_else(PoisonError::into_inner).clone();
        part.into_iter().chain(Some(work).filter(|work| !work.is_empty())).collect::<Vec<_>>().join(", ")
    }

    /// The positions evaluated so far.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    pub(super) fn call_watcher(&self) {
        if let Some(watcher) = &self.watcher {
            watcher(self);
        }
    }

    pub(super) fn count_positions(&self, positions: u64) {
        self.positions.fetch_add(positions, Relaxed);
    }

    pub(super) fn report(&self, activity: String) {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner).1 = activity;
    }

    pub(super) fn report_within(&self, part: Option<String>) {
        *self.activity.lock().unwrap_or_else(PoisonError::into_inner) = (part, String::new());
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("activity", &self.activity).finish_non_exhaustive()
    }
}
