//! How long to wait for a file that another program has locked.
//!
//! SQLite's own wait hears neither a time limit nor Ctrl-C, so it is kept short and repeated from here.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bouton::{Context, Stop};

use crate::error::Cause;

/// One wait of SQLite's. Other threads cannot use the connection meanwhile.
pub(crate) const ONE_TRY: Duration = Duration::from_millis(40);
/// Any lock is waited for this long, since another run's writes take about that.
pub(crate) const SHORTEST: Duration = Duration::from_millis(300);
const LONGEST: Duration = Duration::from_secs(120);
const SILENT: Duration = Duration::from_millis(800);

type Notice = Box<dyn FnOnce() + Send>;

/// How long a store waits for a lock. The default is two minutes.
#[derive(Clone)]
pub struct Patience {
    context: Context,
    longest: Duration,
    /// It is taken when it is given.
    notice: Arc<Mutex<Option<Notice>>>,
}

impl Default for Patience {
    fn default() -> Self {
        Self { context: Context::default(), longest: LONGEST, notice: Arc::default() }
    }
}

impl Patience {
    /// Waits end when this context stops, and no wait takes more than half of its time.
    pub fn within(context: &Context) -> Self {
        Self { context: context.without_archive(), ..Self::default() }.for_questions_of(context.time_left())
    }

    /// The same, where each of several questions has this much time.
    #[must_use]
    pub fn for_questions_of(self, time: Option<Duration>) -> Self {
        Self { longest: time.map_or(self.longest, |time| self.longest.min(time / 2)), ..self }
    }

    /// Has `notice` called once, when a wait first gets long enough to be felt.
    #[must_use]
    pub fn with_notice(self, notice: impl FnOnce() + Send + 'static) -> Self {
        Self { notice: Arc::new(Mutex::new(Some(Box::new(notice)))), ..self }
    }

    /// Why work on the file that began at this time must end, if it must.
    pub(crate) fn stop(&self, since: Instant) -> Option<Stop> {
        self.context.check_clock().err().filter(|_| since.elapsed() >= SHORTEST)
    }

    /// Gives notice of a wait that began at this time, if it is long.
    pub(crate) fn note(&self, since: Instant) {
        let notice =
            self.notice.lock().unwrap_or_else(PoisonError::into_inner).take_if(|_| since.elapsed() >= SILENT);
        // The writer must outlive a notice that panics, since others wait for it.
        notice.map(|notice| catch_unwind(AssertUnwindSafe(notice)));
    }

    /// Whether a wait that began at this time has gone on for too long.
    pub(crate) fn is_over(&self, since: Instant) -> bool {
        self.note(since);
        self.stop(since).is_some() || since.elapsed() >= self.longest.max(SHORTEST)
    }

    /// Tries again for as long as the file is busy, and patience lasts.
    pub(crate) fn retry<T>(&self, mut work: impl FnMut() -> Result<T, Cause>) -> Result<T, Cause> {
        let since = Instant::now();
        loop {
            match work() {
                // SQLite does not wait at all where waiting could deadlock.
                Err(Cause::Busy) if !self.is_over(since) => std::thread::sleep(ONE_TRY / 4),
                result => return result,
            }
        }
    }
}
