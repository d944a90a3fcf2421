//! Runs requests side by side, so that small ones never wait for long ones.
//!
//! Nobody can tell in advance which a request is, so each starts in an express lane and moves on as it proves
//! longer: to a quick lane, and then to a slow one. If no quick lane is free, it gives up its express lane, queues,
//! and starts again; that is safe because a request changes nothing. If no slow lane is free, it is refused.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bouton::words::counted;
use bouton::{Context, Monitor};
use bouton_api::{Progress, Refused};
use hyper::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The requests that may be starting at once. More lets a small one start sooner in a crowd, and gives each less of
/// the processor.
const EXPRESS_LANES: usize = 8;
const QUICK_LANES: usize = 4;
const GLANCE: Duration = Duration::from_millis(4);
const REPORT_TIME: Duration = Duration::from_millis(200);

/// How long a request may stay in a lane. It is counted in steps, since the clock would make any request seem
/// long on a busy machine, and in time for work that counts no steps.
struct Stay {
    steps: u64,
    time: Duration,
}

const EXPRESS: Stay = Stay { steps: 300_000, time: Duration::from_millis(25) };
const QUICK: Stay = Stay { steps: 15_000_000, time: Duration::from_millis(500) };

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Express,
    Quick,
    Slow,
}

pub struct Lanes {
    express: Arc<Semaphore>,
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
    searches: usize,
    limits: Context,
    time: Duration,
}

/// Stops the work once nobody waits for it.
struct Interest(Arc<Monitor>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn broken() -> Refused {
    Refused::new(StatusCode::INTERNAL_SERVER_ERROR, "the work failed, through a fault of Bouton's")
}

impl Lanes {
    pub fn new(searches: usize, limits: Context, time: Duration) -> Self {
        Self {
            express: Semaphore::new(EXPRESS_LANES).into(),
            quick: Semaphore::new(QUICK_LANES).into(),
            slow: Semaphore::new(searches).into(),
            searches,
            limits,
            time,
        }
    }

    /// Does the work on another thread, and reports on it five times a second. Dropping this cancels it.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Context) -> Result<T, Refused> + Clone + Send + 'static,
        mut report: impl FnMut(Progress),
    ) -> Result<T, Refused> {
        let arrived = Instant::now();
        for (lane, lanes) in [(Lane::Express, &self.express), (Lane::Quick, &self.quick)] {
            let mut waiting = std::pin::pin!(Arc::clone(lanes).acquire_owned());
            let permit = loop {
                match tokio::time::timeout(REPORT_TIME, &mut waiting).await {
                    Ok(permit) => break permit.map_err(|_| broken())?,
                    Err(_) if arrived.elapsed() >= self.time => return Err(self.busy()),
                    // A report is also how a client that has gone is noticed.
                    Err(_) => report(Progress::of(arrived.elapsed(), &Monitor::default())),
                }
            };
            if let Some(result) = self.attempt(lane, permit, arrived, work.clone(), &mut report).await {
                return result;
            }
        }
        Err(broken())
    }

    /// There is no result if the work has outgrown the express lane, and no quick lane is free.
    async fn attempt<T: Send + 'static>(
        &self,
        mut lane: Lane,
        permit: OwnedSemaphorePermit,
        arrived: Instant,
        work: impl FnOnce(&Context) -> Result<T, Refused> + Send + 'static,
        report: &mut impl FnMut(Progress),
    ) -> Option<Result<T, Refused>> {
        let (interest, started) = (Interest(Arc::default()), Instant::now());
        // A new context, since a clone would share its count of steps with every other request.
        let context = Context::default()
            .with_threads(self.limits.threads())
            .with_memory(self.limits.memory())
            .with_time(self.time.saturating_sub(arrived.elapsed()))
            .with_monitor(Arc::clone(&interest.0));
        let permit = Arc::new(Mutex::new(permit));
        let (own, held) = (context.clone(), Arc::clone(&permit));
        // The thread keeps its lane until it has really stopped.
        let mut job = tokio::task::spawn_blocking(move || (work(&own), held).0);
        let is_past = |stay: &Stay| context.spent() > stay.steps || started.elapsed() > stay.time;
        let mut reported = started;
        loop {
            let glance = if lane == Lane::Slow { REPORT_TIME } else { GLANCE };
            if let Ok(finished) = tokio::time::timeout(glance, &mut job).await {
                return Some(finished.unwrap_or_else(|_| Err(broken())));
            }
            let next = match lane {
                Lane::Express if is_past(&EXPRESS) => {
                    Some((Lane::Quick, Arc::clone(&self.quick).try_acquire_owned().ok()?))
                }
                Lane::Quick if is_past(&QUICK) => match Arc::clone(&self.slow).try_acquire_owned() {
                    Ok(slow) => Some((Lane::Slow, slow)),
                    Err(_) => return Some(Err(self.busy())),
                },
                _ => None,
            };
            if let Some((next_lane, next_permit)) = next {
                lane = next_lane;
                *permit.lock().unwrap_or_else(PoisonError::into_inner) = next_permit;
            }
            if reported.elapsed() >= REPORT_TIME {
                reported = Instant::now();
                report(Progress::of(arrived.elapsed(), &interest.0));
            }
        }
    }

    fn busy(&self) -> Refused {
        let running = counted(self.searches as u64, "long request");
        super::busy(format!("the server is busy with {running}, which is its limit"))
    }
}
