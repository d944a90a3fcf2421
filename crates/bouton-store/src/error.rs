//! What can go wrong with a store.

use std::path::{Path, PathBuf};

use bouton::Stop;
use bouton::archive::Contradiction;
use rusqlite::ErrorCode;

use crate::VERSION;

/// A failure, with the file that it is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` {cause}", path.display())]
#[non_exhaustive]
pub struct Error {
    /// The store.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong, in words that follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// It is missing, or the system refuses it.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// It is some other kind of file.
    #[error("is not a store of Bouton's")]
    Foreign,
    /// It has this later version of the format.
    #[error("is a store of format {0}, and this version of Bouton reads only up to {VERSION}")]
    Newer(i64),
    /// Its structure or a checksum is wrong.
    #[error("is damaged: {0}")]
    Damaged(String),
    /// Something could not be added. All that it held is still there.
    #[error("cannot be written: {0}")]
    Unwritable(String),
    /// Another process has held it for too long.
    #[error("is locked by another program")]
    Busy,
    /// The limits ended the check that every file gets when it is opened.
    #[error("was still being checked when {0}")]
    Unchecked(Stop),
    /// Something was not added, since it cannot be true together with the rest.
    #[error("would hold a contradiction: {0}")]
    Contradiction(Contradiction),
}

impl Cause {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), cause: self }
    }
}

/// Our statements are fixed, so any failure that is not the system's lies in the file.
pub(crate) fn cause(error: rusqlite::Error) -> Cause {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Cause::Busy,
        Some(ErrorCode::NotADatabase) => Cause::Foreign,
        Some(ErrorCode::DiskFull) => Cause::Unwritable("the disk is full".to_owned()),
        Some(
            ErrorCode::ReadOnly
            | ErrorCode::SystemIoFailure
            | ErrorCode::CannotOpen
            | ErrorCode::PermissionDenied
            | ErrorCode::OutOfMemory
            | ErrorCode::TooBig,
        ) => Cause::Unwritable(error.to_string()),
        _ => Cause::Damaged(error.to_string()),
    }
}
