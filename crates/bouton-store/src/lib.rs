//! Proved results and checkpoints in one SQLite file. `docs/store.md` describes its use and its format.
//!
//! ```
//! use bouton::{Context, Position, Question};
//! use bouton_store::Store;
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::open(folder.path().join("results.db"))?;
//! let context = Context::default().with_archive(store.archive());
//! "sylver 5 7".parse::<Position>()?.solve(&Question::default(), &context)?;
//! store.flush()?;
//! assert_eq!(store.findings()?[0].to_string(), "sylver 5 7 is N, won only by 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod merge;
mod patience;
mod rows;
mod salvage;
mod verify;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;

use bouton::archive::{self, Archive, Finding};

pub use error::{Cause, Error};
pub use file::VERSION;
pub use merge::{Merged, merge};
pub use patience::Patience;
pub use rows::Topic;
pub use salvage::{Salvaged, salvage};
pub use verify::{Doubted, Verification};
use writer::Shared;

/// An open store. Any number of processes may have the same file open.
///
/// What its [`archive`](Self::archive) is given is written within a moment, by a thread of its own.
/// Dropping the store waits for that; [`flush`](Self::flush) also says whether it went well.
#[derive(Debug)]
pub struct Store {
    shared: Arc<Shared>,
    writer: Option<JoinHandle<()>>,
}

impl Store {
    /// About the memory that its queue and its buffers take.
    pub const WORKING_BYTES: u64 = 12 << 20;

    /// Opens a store to work with, and makes it if there is no such file or the file is empty.
    /// The whole file is checked first. One that is refused is left as it was.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Patience::default())
    }

    /// The same, with this much patience for other programs' locks.
    pub fn open_with(path: impl AsRef<Path>, patience: Patience) -> Result<Self, Error> {
        Self::start(path.as_ref(), file::Purpose::Work, patience)
    }

    /// Opens a store that must exist, and need not be writable.
    pub fn open_existing(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_existing_with(path, Patience::default())
    }

    /// The same, with this much patience for other programs' locks.
    pub fn open_existing_with(path: impl AsRef<Path>, patience: Patience) -> Result<Self, Error> {
        Self::start(path.as_ref(), file::Purpose::Reading, patience)
    }

    fn start(path: &Path, purpose: file::Purpose, patience: Patience) -> Result<Self, Error> {
        let connection =
            patience.retry(|| file::open(path, purpose, &patience)).map_err(|cause| cause.at(path))?;
        let shared = Arc::new(Shared::new(path, connection, patience));
        let writer = Arc::clone(&shared);
        let writer = std::thread::Builder::new().spawn(move || writer.write_until_closed());
        let writer = writer.map_err(|error| Cause::Unwritable(error.to_string()).at(path))?;
        Ok(Self { shared, writer: Some(writer) })
    }

    /// For [`Context::with_archive`](bouton::Context::with_archive). Once the store is dropped it takes no more.
    pub fn archive(&self) -> Arc<dyn Archive> {
        self.shared.clone()
    }

    /// Has `report` called at the first failure, as when the disk is full. The work goes on regardless.
    pub fn on_failure(&self, report: impl FnOnce(&Error) + Send + 'static) {
        self.shared.on_failure(Box::new(report));
    }

    /// Waits until all that was added is in the file or patience is at an end, and gives the first failure since the last call.
    pub fn flush(&self) -> Result<(), Error> {
        self.shared.wait_for_writer();
        self.shared.take_failure()
    }

    /// Every result, oldest first.
    pub fn findings(&self) -> Result<Vec<Finding>, Error> {
        self.shared.wait_for_writer();
        self.shared.using(|connection| rows::findings(connection))
    }

    /// The kinds of work that have checkpoints, oldest first.
    pub fn topics(&self) -> Result<Vec<Topic>, Error> {
        self.shared.wait_for_writer();
        self.shared.using(|connection| rows::topics(connection))
    }

    /// Whether the store has the results that all the checkpoints of this topic were for.
    pub fn is_finished(&self, topic: &str) -> Result<bool, Error> {
        let is_finished = archive::is_finished(&self.archive(), topic);
        self.flush().map(|()| is_finished)
    }

    /// Drops the checkpoints of these topics, and these results, and gives the room back if the disk can hold a copy.
    pub fn remove(&self, topics: &[String], findings: &[Finding]) -> Result<(), Error> {
        self.shared.wait_for_writer();
        self.shared.using(|connection| rows::remove(connection, topics, findings))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.shared.wait_for_writer();
        self.shared.close();
        // A panic of the writer has been printed already.
        self.writer.take().map(JoinHandle::join);
    }
}
