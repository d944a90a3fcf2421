//! Threads that stay awake between short parallel jobs. A block takes less time than waking a thread does.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Barrier, Mutex, PoisonError};
use std::time::Duration;

use crate::util::clock::Instant;
use rayon::{ThreadPool, Yield};

/// A helper that has had nothing to do for this long naps between looks. Longer wakes it sooner for new work, and
/// burns more of an idle core.
const ALERT: Duration = Duration::from_millis(2);
const NAP: Duration = Duration::from_micros(200);

/// Sets its flag when dropped, so that the helpers end even after a panic.
struct Done<'a>(&'a AtomicBool);

impl Drop for Done<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Runs `work` on one thread of the pool, while the others watch for its parallel jobs.
pub(super) fn lead<R: Send>(pool: &ThreadPool, work: impl FnOnce() -> R + Send) -> R {
    let (work, done) = (Mutex::new(Some(work)), AtomicBool::new(false));
    // A thread that came late could take up a job of the work first, and then wait within that job for the work to end.
    let all_here = Barrier::new(pool.current_num_threads());
    let results = pool.broadcast(|_| {
        all_here.wait();
        let work = work.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(work) = work {
            let _done = Done(&done);
            return Some(work());
        }
        let mut last_busy = Instant::now();
        while !done.load(Relaxed) {
            match rayon::yield_now() {
                Some(Yield::Executed) => last_busy = Instant::now(),
                _ if last_busy.elapsed() < ALERT => std::thread::yield_now(),
                _ => std::thread::sleep(NAP),
            }
        }
        None
    });
    results.into_iter().flatten().next().expect("the first thread to arrive does the work")
}
