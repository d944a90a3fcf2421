//! A line on the terminal that shows how a long computation is going.

use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use bouton::words::{counted, shortened};

use crate::interrupt::monitor;

const QUIET_TIME: Duration = Duration::from_secs(1);
const REDRAW_TIME: Duration = Duration::from_millis(120);

/// The computation being watched.
struct Task {
    started: Instant,
    positions_before: u64,
    drawn: bool,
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
                task.lock().unwrap_or_else(PoisonError::into_inner).iter_mut().for_each(Task::draw);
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
        set(Some(Task { started: Instant::now(), positions_before: monitor().positions(), drawn: false }));
        let result = work();
        if set(None).is_some_and(|task| task.drawn) {
            redraw("");
        }
        result
    }
}

impl Task {
    fn draw(&mut self) {
        let elapsed = self.started.elapsed();
        if elapsed < QUIET_TIME {
            return;
        }
        let positions = counted(monitor().positions() - self.positions_before, "position");
        let parts = [format!("{} s", elapsed.as_secs()), monitor().activity(), positions];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        redraw(&format!("{} (Ctrl-C prints what is known)", parts.join(", ")));
        self.drawn = true;
    }
}

/// Takes any line of progress off the terminal.
pub fn clear() {
    if std::io::stderr().is_terminal() {
        redraw("");
    }
}

/// Replaces the current line. It stays short of the edge, so that an echoed `^C` does not wrap it.
fn redraw(line: &str) {
    let line = shortened(line, textwrap::termwidth().saturating_sub(4));
    write!(anstream::AutoStream::always(std::io::stderr()), "\r\x1b[2K{line}").ok();
}
