//! Why something that an archive holds is not confirmed.

use super::Contradiction;
use crate::model::{Error, Stop};

/// Why something is not confirmed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// It is proved false.
    #[error("{0}")]
    Wrong(String),
    /// The work ran out, or this version cannot judge it, so nothing is said of it.
    #[error("{0}")]
    Stopped(#[from] Stop),
}

/// The stored statement is the first.
impl From<Contradiction> for VerifyError {
    fn from(Contradiction { other, .. }: Contradiction) -> Self {
        Self::Wrong(format!("in truth {other}"))
    }
}

/// Text that cannot be read may be about a game of a later release, so it is not known to be false.
impl From<Error> for VerifyError {
    fn from(error: Error) -> Self {
        Self::Stopped(Stop::Beyond(format!("this version cannot read it: {}", error.message())))
    }
}
