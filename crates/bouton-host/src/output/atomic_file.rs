//! Files that take their place only once they are whole.
//!
//! A draft exists only while it is written, and is locked for that time. So one that has content and no lock
//! was left by a run that was killed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = "bouton-unfinished-";
const SUFFIX: &str = ".tmp";
const RANDOM_CHARACTERS: usize = 6;
/// A draft is empty between being made and being locked, which never takes this long.
const LONGEST_EMPTY: Duration = Duration::from_secs(60);

pub(super) struct AtomicFile(NamedTempFile);

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl AtomicFile {
    /// An empty draft beside the file that it is for, with that file's permissions.
    pub(super) fn beside(path: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_CHARACTERS);
        let file = builder.make_in(folder_of(path), |draft| File::create_new(draft))?;
        // Where files cannot be locked, no draft is taken for a leftover either.
        file.as_file().try_lock().ok();
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self(file))
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn fill(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        // The plain file's errors do not name the draft, which the user has never heard of.
        let mut out = BufWriter::new(self.0.as_file_mut());
        write(&mut out)?;
        out.into_inner()?.sync_all()
    }

    pub(super) fn replace(self, path: &Path) -> io::Result<()> {
        self.0.persist(path).map(drop).map_err(|refusal| refusal.error)
    }

    /// Keeps it under the first free name such as `proof-2.txt`, and gives that.
    pub(super) fn keep_beside(mut self, path: &Path) -> io::Result<PathBuf> {
        for number in 2.. {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            let free = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
            match self.0.persist_noclobber(&free) {
                Ok(_) => return Ok(free),
                Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => self.0 = refusal.file,
                Err(refusal) => return Err(refusal.error),
            }
        }
        unreachable!("a folder cannot hold a file for every number")
    }
}

/// Removes the drafts that killed runs have left beside this file. It is a courtesy, so it cannot fail.
pub(super) fn clear_leftovers(path: &Path) {
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        if random.is_some_and(|random| random.len() == RANDOM_CHARACTERS)
            && is_leftover(&entry).unwrap_or(false)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_leftover(draft: &fs::DirEntry) -> io::Result<bool> {
    let facts = draft.metadata()?;
    let is_old = facts.modified()?.elapsed().is_ok_and(|age| age > LONGEST_EMPTY);
    Ok(facts.is_file() && (facts.len() > 0 || is_old) && File::open(draft.path())?.try_lock().is_ok())
}
