//! Input that may be slow to come.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use bouton::{Context, Error};
use bouton_host::input::{Line, Lines};

/// How long a wait for input goes without looking at the limits.
const GLANCE: Duration = Duration::from_millis(50);
const MAX_WAITING: usize = 64;

/// [`Lines`] that end when a context stops. Another thread reads them, so that a silent input delays nothing.
pub struct IncomingLines {
    lines: Receiver<Result<Line, Error>>,
    context: Context,
}

impl IncomingLines {
    pub fn new(path: &Path, context: &Context) -> Self {
        let (path, (sender, lines)) = (path.to_owned(), mpsc::sync_channel(MAX_WAITING));
        std::thread::spawn(move || match Lines::open(&path) {
            Ok(mut lines) => lines.try_for_each(|line| sender.send(line)),
            Err(error) => sender.send(Err(error)),
        });
        Self { lines, context: context.clone() }
    }

    /// The next line, if it comes within this time.
    pub fn next_within(&mut self, time: Duration) -> Option<Result<Line, Error>> {
        self.lines.recv_timeout(time).ok()
    }
}

impl Iterator for IncomingLines {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.context.check_clock().is_ok() {
            match self.lines.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Timeout) => {}
                arrived => return arrived.ok(),
            }
        }
        None
    }
}
