//! The store as an archive. A search only queues what it has found, and one thread writes it in batches.

use std::fmt::{self, Debug};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bouton::archive::{About, Archive, Finding};
use rusqlite::Connection;

use crate::error::{Cause, Error};
use crate::patience::{ONE_TRY, Patience, SHORTEST};
use crate::rows::{self, Checkpoint};

/// The pause after each batch, which lets the next one gather and other processes have their turn.
const PAUSE: Duration = Duration::from_millis(200);
/// With so much in the queue, a search waits for the writer.
const MAX_QUEUED_BYTES: usize = 2 << 20;
/// The checkpoints that are held back while the file is locked. Later ones are dropped; results never are.
const MAX_HELD_BYTES: usize = 32 << 20;

type Report = Box<dyn FnOnce(&Error) + Send>;

#[derive(Default)]
struct Queue {
    findings: Vec<Finding>,
    checkpoints: Vec<(String, Vec<u8>)>,
    bytes: usize,
    /// What has been queued so far, and how much of that the writer is done with.
    added: u64,
    done: u64,
    /// The same count as of the last checkpoint.
    last_checkpoint: u64,
    /// Somebody waits until so much is done.
    awaited: u64,
    /// Since when the writer has found the file locked.
    locked_since: Option<Instant>,
    /// Whether patience with the lock has run out, for the writer and for readers. Neither is waited for again
    /// until it has got through.
    writes_are_late: bool,
    reads_are_late: bool,
    is_closed: bool,
    /// Nothing more is written to a file that has turned out to be damaged.
    is_damaged: bool,
    failure: Option<Error>,
    report: Option<Report>,
}

/// What the writer has taken from the queue, and not yet written.
#[derive(Default)]
struct Batch {
    findings: Vec<Finding>,
    checkpoints: Vec<Checkpoint>,
    bytes: usize,
}

pub(crate) struct Shared {
    pub path: PathBuf,
    connection: Mutex<Connection>,
    queue: Mutex<Queue>,
    changed: Condvar,
    patience: Patience,
}

impl Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl Shared {
    pub(crate) fn new(path: &Path, connection: Connection, patience: Patience) -> Self {
        Self {
            path: path.to_owned(),
            connection: Mutex::new(connection),
            queue: Mutex::default(),
            changed: Condvar::new(),
            patience,
        }
    }

    /// Runs `work`, and runs it again while the file is busy.
    pub(crate) fn using<T>(
        &self,
        mut work: impl FnMut(&mut Connection) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        self.patience.retry(|| work(&mut self.connection())).map_err(|cause| cause.at(&self.path))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn on_failure(&self, report: Report) {
        self.queue().report = Some(report);
    }

    pub(crate) fn take_failure(&self) -> Result<(), Error> {
        self.queue().failure.take().map_or(Ok(()), Err)
    }

    fn fail(&self, error: Error) {
        let mut queue = self.queue();
        queue.is_damaged |= matches!(error.cause, Cause::Damaged(_) | Cause::Foreign);
        queue.failure.get_or_insert_with(|| error.clone());
        let report = queue.report.take();
        drop(queue);
        // The writer must outlive a report that panics, since others wait for it.
        report.map(|report| catch_unwind(AssertUnwindSafe(|| report(&error))));
    }

    /// A failed read is only a miss to the search.
    fn read<T: Default>(&self, work: impl FnMut(&mut Connection) -> Result<T, Cause>) -> T {
        if self.queue().reads_are_late {
            return T::default();
        }
        self.using(work).unwrap_or_else(|error| {
            self.queue().reads_are_late = error.cause == Cause::Busy;
            self.fail(error);
            T::default()
        })
    }

    /// Waits until the writer is done with so much, or has been locked out for too long. Says whether it is done.
    fn wait_for(&self, count: u64, is_too_long: impl Fn(Instant) -> bool) -> bool {
        let mut queue = self.queue();
        if queue.done < count {
            queue.awaited = queue.awaited.max(count);
            self.changed.notify_all();
        }
        while queue.done < count {
            let locked_since = queue.locked_since;
            drop(queue);
            if locked_since.is_some_and(&is_too_long) {
                return false;
            }
            let waited = self.changed.wait_timeout_while(self.queue(), ONE_TRY, |queue| queue.done < count);
            queue = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        true
    }

    /// For a search, which must not stand still for a lock.
    fn wait_briefly_for(&self, count: u64) {
        self.wait_for(count, |since| since.elapsed() >= SHORTEST);
    }

    pub(crate) fn wait_for_writer(&self) {
        let (added, is_late) = {
            let queue = self.queue();
            (queue.added, queue.writes_are_late)
        };
        if !self.wait_for(added, |since| is_late || self.patience.is_over(since)) {
            self.queue().writes_are_late = true;
            self.fail(Cause::Busy.at(&self.path));
        }
    }

    fn wait_for_checkpoints(&self) {
        let last = self.queue().last_checkpoint;
        self.wait_briefly_for(last);
    }

    fn add(&self, bytes: usize, push: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue();
        if queue.is_closed || queue.is_damaged {
            return;
        }
        (queue.added, queue.bytes) = (queue.added + 1, queue.bytes + bytes);
        push(&mut queue);
        let added = queue.added;
        if queue.bytes > MAX_QUEUED_BYTES {
            drop(queue);
            self.wait_briefly_for(added);
        } else if added == queue.done + 1 {
            self.changed.notify_all();
        }
    }

    pub(crate) fn close(&self) {
        self.queue().is_closed = true;
        self.changed.notify_all();
    }

    pub(crate) fn write_until_closed(&self) {
        let mut batch = Batch::default();
        loop {
            let idle =
                self.changed.wait_while(self.queue(), |queue| queue.added == queue.done && !queue.is_closed);
            let mut queue = idle.unwrap_or_else(PoisonError::into_inner);
            if queue.added == queue.done {
                return;
            }
            batch.findings.append(&mut queue.findings);
            let checkpoints = std::mem::take(&mut queue.checkpoints);
            let (added, is_damaged, is_last_try) = (queue.added, queue.is_damaged, queue.is_closed);
            queue.bytes = 0;
            drop(queue);
            self.pack(checkpoints, &mut batch);
            let tried = Instant::now();
            let is_locked = !is_damaged && !self.write(&batch);
            let mut queue = self.queue();
            if is_locked && !is_last_try {
                let since = *queue.locked_since.get_or_insert(tried);
                drop(self.changed.wait_timeout_while(queue, PAUSE / 2, |queue| !queue.is_closed));
                self.patience.note(since);
                continue;
            }
            batch = Batch::default();
            queue.done = added;
            queue.locked_since = None;
            queue.writes_are_late = false;
            queue.reads_are_late = false;
            self.changed.notify_all();
            let is_pressed = |queue: &Queue| queue.is_closed || queue.awaited > queue.done;
            drop(self.changed.wait_timeout_while(queue, PAUSE, |queue| !is_pressed(queue)));
        }
    }

    fn pack(&self, checkpoints: Vec<(String, Vec<u8>)>, batch: &mut Batch) {
        for (topic, bytes) in checkpoints {
            if batch.bytes > MAX_HELD_BYTES {
                return self.fail(Cause::Busy.at(&self.path));
            }
            let checkpoint = Checkpoint::new(topic, &bytes);
            batch.bytes += checkpoint.size();
            batch.checkpoints.push(checkpoint);
        }
    }

    /// Says whether it is done with the batch. It is not if the file is locked.
    fn write(&self, Batch { findings, checkpoints, .. }: &Batch) -> bool {
        match self.commit(findings, checkpoints) {
            Ok(()) => {}
            Err(Cause::Busy) => return false,
            Err(cause) => {
                let may_fit = matches!(cause, Cause::Unwritable(_)) && !checkpoints.is_empty();
                self.fail(cause.at(&self.path));
                // The results are small, and worth more. That this may fail too is already reported.
                return !may_fit || self.commit(findings, &[]) != Err(Cause::Busy);
            }
        }
        true
    }

    fn commit(&self, findings: &[Finding], checkpoints: &[Checkpoint]) -> Result<(), Cause> {
        let mut clash = None;
        rows::atomically(&mut self.connection(), |connection| {
            for finding in findings {
                match rows::add_finding(connection, finding) {
                    Err(cause @ Cause::Contradiction(_)) => drop(clash.get_or_insert(cause)),
                    other => drop(other?),
                }
            }
            checkpoints.iter().try_for_each(|checkpoint| checkpoint.insert(connection).map(drop))
        })?;
        clash.map_or(Ok(()), Err)
    }
}

impl Archive for Shared {
    /// A result that is still in the queue is missed, and so found again.
    fn finding(&self, subject: &str, about: About) -> Option<Finding> {
        self.read(|connection| rows::finding(connection, subject, about))
    }

    fn add_finding(&self, finding: Finding) {
        self.add(256 + finding.subject.len() + finding.reason.len(), |queue| queue.findings.push(finding));
    }

    fn checkpoint(&self, topic: &str, after: u64) -> Option<(u64, Vec<u8>)> {
        self.wait_for_checkpoints();
        let (number, checkpoint) =
            self.read(|connection| Checkpoint::next(connection, Some(topic), after))?;
        Some((number, checkpoint.contents().map_err(|cause| self.fail(cause.at(&self.path))).ok()?))
    }

    fn checkpoint_bytes(&self, topic: &str) -> u64 {
        self.wait_for_checkpoints();
        self.read(|connection| rows::topic_bytes(connection, topic))
    }

    fn add_checkpoint(&self, topic: &str, bytes: Vec<u8>) {
        self.add(bytes.len(), |queue| {
            queue.checkpoints.push((topic.to_owned(), bytes));
            queue.last_checkpoint = queue.added;
        });
    }
}
