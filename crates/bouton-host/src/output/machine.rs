//! Saved machines on disk, which may hold games that can never be played again.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bouton::matchbox::{Machine, MachineError};
use bouton::words::counted;
use bouton::{Context, Error};

use super::atomic_file::folder_of;
use super::{Kind, Output, Outputs, WriteError, Written, place};
use crate::input;

/// A finished run waits this long for its turn. Without it, the comparison before saving is the only guard.
const LONGEST_WAIT: Duration = Duration::from_millis(300);

/// While this lives, no other command replaces a machine in the same folder.
struct FolderLock {
    _folder: Option<File>,
}

impl FolderLock {
    /// Locks the folder, since the file itself is swapped for another.
    fn wait(path: &Path, longest: Duration) -> Self {
        let (folder, since) = (File::open(folder_of(&place::resolved(path))).ok(), Instant::now());
        let is_taken = |folder: &File| matches!(folder.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        while folder.as_ref().is_some_and(is_taken) && since.elapsed() < longest {
            std::thread::sleep(Duration::from_millis(2));
        }
        Self { _folder: folder }
    }
}

/// A file as it was read.
pub struct MachineFile {
    path: PathBuf,
    text: String,
}

impl MachineFile {
    /// Reads the text.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.to_owned(), text: input::whole(path)? })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Tells this text from any other, within one process.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.text)
    }

    /// The machine, with every box checked against the rules.
    pub fn machine(&self, context: &Context) -> Result<Machine, MachineError> {
        Machine::from_json(&self.text, context).map_err(|fault| match fault {
            MachineError::Input(error) => {
                let help = error.help().unwrap_or("the file is left as it is").to_owned();
                Error::new(format!("cannot use `{}`: {}", self.path.display(), error.message()))
                    .with_help(help)
                    .into()
            }
            other => other,
        })
    }

    /// Changes a saved machine. It is read afresh under a lock, so that several hosts can take turns.
    pub fn change<T, E: From<WriteError> + From<MachineError>>(
        path: &Path,
        context: &Context,
        by: impl FnOnce(&mut Machine) -> Result<T, E>,
    ) -> Result<(Machine, T), E> {
        let _lock = FolderLock::wait(path, Duration::MAX);
        let file = Self::read(path).map_err(WriteError::from)?;
        let output = Outputs::new(false).reserve(path, Kind::Machine)?;
        let mut machine = file.machine(context)?;
        let unchanged = machine.clone();
        let result = by(&mut machine)?;
        if !machine.is_same_as(&unchanged) {
            MachineOutput { output, before: Some(file.fingerprint()), games_before: 0 }
                .replace(&machine.to_json())?;
        }
        Ok((machine, result))
    }
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// A place that has been claimed for a machine.
pub struct MachineOutput {
    output: Output,
    /// The fingerprint of what it held then, if that mattered.
    before: Option<u64>,
    games_before: u64,
}

impl Outputs {
    /// Checks that a machine may be saved here. The file may hold an untrained machine, a text with one of the
    /// fingerprints that are the caller's `own`, or a machine that `is_repeated` says the run will make again.
    pub fn claim_machine(
        &mut self,
        path: &Path,
        own: &[u64],
        is_repeated: impl FnOnce(&Machine) -> Result<bool, MachineError>,
        context: &Context,
    ) -> Result<MachineOutput, WriteError> {
        let output = self.reserve(path, Kind::Machine)?;
        if !output.must_take_care() {
            return Ok(MachineOutput { output, before: None, games_before: 0 });
        }
        let name = path.display();
        let refused = |fault| match fault {
            MachineError::Input(error) => {
                WriteError::Occupied(format!("`{name}` exists, and is no sound machine: {}", error.message()))
            }
            MachineError::Stopped(stop) => WriteError::Stopped(stop),
        };
        let file = MachineFile::read(path).map_err(|error| refused(error.into()))?;
        let before = Some(file.fingerprint());
        if own.contains(&file.fingerprint()) {
            return Ok(MachineOutput { output, before, games_before: 0 });
        }
        let old = Machine::from_json(&file.text, context).map_err(refused)?;
        let is_repeated = || match is_repeated(&old) {
            Ok(is_repeated) => Ok(is_repeated),
            Err(MachineError::Input(error)) => Err(WriteError::Input(error)),
            Err(MachineError::Stopped(stop)) => Err(WriteError::Stopped(stop)),
        };
        if old.is_untrained() || is_repeated()? {
            return Ok(MachineOutput { output, before, games_before: old.record().games() });
        }
        let past = match (old.entered_games() as u64, old.record().games()) {
            (0, 0) => "whose beads have been changed by hand".to_owned(),
            (0, games) => format!("that has learnt from {}", counted(games, "game")),
            (entered, _) => format!("with {} that a host entered", counted(entered, "game")),
        };
        Err(WriteError::Occupied(format!("`{name}` holds a machine {past}, which would be lost")))
    }
}

impl MachineOutput {
    /// The path, as the user gave it.
    pub fn name(&self) -> &Path {
        self.output.name()
    }

    /// Saves a machine unless the file holds a later stage of it, and gives the fingerprint of its text.
    pub fn save(self, machine: &Machine) -> Result<(Written, u64), WriteError> {
        let text = machine.to_json();
        if machine.record().games() < self.games_before {
            return Ok((self.output.left_as_it_is(), fingerprint(&text)));
        }
        let _lock = FolderLock::wait(&self.output.path, LONGEST_WAIT);
        self.replace(&text).map(|()| (Written::Whole, fingerprint(&text)))
    }

    fn replace(self, text: &str) -> Result<(), WriteError> {
        let Self { output, before, .. } = self;
        let draft = output.draft(|file| file.write_all(text.as_bytes()))?;
        let is_unchanged =
            || MachineFile::read(&output.path).is_ok_and(|now| Some(now.fingerprint()) == before);
        if output.must_take_care() && !is_unchanged() {
            return Err(output.set_aside(draft));
        }
        draft.replace(&output.path).map_err(|error| output.failed(error))
    }
}
