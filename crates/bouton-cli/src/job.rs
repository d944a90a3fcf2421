//! The work of one command, under its limits.
//!
//! Work looks at its limits often, and ends with all that it knows. In case some step does not, a second thread
//! ends the process shortly after the limit. That never happens while a result is printed or saved.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use bouton::{Context, Stop};

use crate::failure::Failure;
use crate::progress::Progress;

/// How often the second thread looks at the limits.
const GLANCE: Duration = Duration::from_millis(50);
/// The glances that work gets for winding up.
const GRACE_GLANCES: u32 = 15;
/// A long run has more to wind up and more to lose, so it gets this share of its time if that is more.
const GRACE_SHARE: f64 = 0.02;

pub struct Job {
    pub context: Context,
    progress: Progress,
    started: Instant,
}

impl Job {
    pub fn new(context: Context) -> Self {
        Self { context, progress: Progress::new(), started: Instant::now() }
    }

    /// Does a step of the work, and shows its progress.
    pub fn run<T>(&self, work: impl FnOnce(&Context) -> T) -> T {
        self.guard(
            |_| String::new(),
            || self.progress.during(|| self.context.watch(|| work(&self.context)).0),
        )
    }

    /// The same for a step that can fail. A failure that is only the effect of a limit is reported as that.
    pub fn try_run<T, E: Into<Failure>>(
        &self,
        work: impl FnOnce(&Context) -> Result<T, E>,
    ) -> Result<T, Failure> {
        self.try_run_or_print(|_| String::new(), work)
    }

    /// The same. If the step has to be abandoned, `last_words` gives what is printed.
    pub fn try_run_or_print<T, E: Into<Failure>>(
        &self,
        last_words: impl FnOnce(Stop) -> String + Send,
        work: impl FnOnce(&Context) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let watched = || self.context.try_watch(|| work(&self.context).map_err(Into::into));
        self.guard(last_words, || self.progress.during(watched))
    }

    /// Only keeps `work` to the limits, and shows nothing.
    pub fn guard<T>(&self, last_words: impl FnOnce(Stop) -> String + Send, work: impl FnOnce() -> T) -> T {
        let (context, started) = (&self.context, self.started);
        std::thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            let keep_watch = move || {
                // Glances are counted rather than timed, so that a process which was suspended is not blamed.
                let mut late = 0;
                while done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                    let Err(stop) = context.check_clock() else { continue };
                    late += 1;
                    if late >= GRACE_GLANCES && GLANCE * late >= started.elapsed().mul_f64(GRACE_SHARE) {
                        abandon(&last_words(stop.clone()), stop);
                    }
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, keep_watch).ok();
            work()
        })
    }
}

fn abandon(last_words: &str, stop: Stop) -> ! {
    crate::progress::clear();
    if !last_words.is_empty() {
        std::io::stdout().write_all(last_words.as_bytes()).ok();
    }
    std::process::exit(crate::store::close(Failure::Abandoned(stop).report()) as i32)
}
