//! A line on the terminal that shows how a long computation is going.

use std::io::IsTerminal;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use bouton::words::counted;
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::monitor;

/// Work that ends sooner shows no progress, so that quick answers do not flicker.
const QUIET_TIME: Duration = Duration::from_secs(1);
const REDRAW_TIME: Duration = Duration::from_millis(120);

/// The line, while there is one.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The computation being watched.
struct Task {
    started: Instant,
    positions_before: u64,
}

/// Draws on standard error, if that is a terminal, once a computation has run for a second.
#[derive(Default)]
pub struct Progress {
    task: Arc<Mutex<Option<Task>>>,
    /// Dropping this ends the drawing thread.
    _alive: Option<mpsc::Sender<()>>,
}

impl Progress {
    pub fn new() -> Self {
        if !std::io::stderr().is_terminal() {
            return Self::default();
        }
        let (alive, dropped) = mpsc::channel();
        let progress = Self { task: Arc::default(), _alive: Some(alive) };
        let task = Arc::clone(&progress.task);
        let draw = move || {
            while dropped.recv_timeout(REDRAW_TIME) == Err(mpsc::RecvTimeoutError::Timeout) {
                task.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Task::draw);
            }
        };
        // Progress is a courtesy, so the work goes on without it.
        std::thread::Builder::new().spawn(draw).ok();
        progress
    }

    /// Runs `work`, and leaves the terminal clear afterwards.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let set =
            |task| std::mem::replace(&mut *self.task.lock().unwrap_or_else(PoisonError::into_inner), task);
        set(Some(Task { started: Instant::now(), positions_before: monitor().positions() }));
        let result = work();
        set(None);
        clear();
        result
    }
}

impl Task {
    fn draw(&self) {
        let elapsed = self.started.elapsed();
        if elapsed < QUIET_TIME {
            return;
        }
        let positions = counted(monitor().positions() - self.positions_before, "position");
        let parts = [format!("{} s", elapsed.as_secs()), monitor().activity(), positions];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let style = || ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
        let line = line.get_or_insert_with(|| ProgressBar::no_length().with_style(style()));
        line.set_message(format!("{} (Ctrl-C prints what is known)", parts.join(", ")));
    }
}

/// Takes any line of progress off the terminal.
pub fn clear() {
    if let Some(line) = LINE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        line.finish_and_clear();
    }
}

/// Takes any line of progress off the terminal while `print` runs.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match &*LINE.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(line) => line.suspend(print),
        None => print(),
    }
}
