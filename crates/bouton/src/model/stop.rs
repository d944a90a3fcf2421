//! Why work ends early.

use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::{Advice, Error};
use crate::util::words::{count, shortened};

/// Why work ended before the question was settled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, TS)]
#[ts(type = r#""time" | "memory" | "interrupted" | "limit""#)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("the time ran out")]
    Time,
    /// The memory limit was reached by work that cannot forget.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    #[error("the search was interrupted")]
    Interrupted,
    /// The fixed allowance for optional work is used up.
    #[error("only a quick search was made")]
    Effort,
    /// No method reaches this far; the text says what is missing.
    #[error("{0}")]
    Beyond(String),
    /// The work ended at a bound that the user can move. The text says which, and the advice says how.
    #[error("{0}")]
    Bounded(String, Box<Advice>),
    /// In a list of [`Moves`](crate::Moves): some could not be examined, though later ones may follow.
    #[error("{0}")]
    Skipped(String),
    /// Play can go round. Each of these positions has a move to the next, and the last has one to the first.
    #[error("{}", round_trip(.0))]
    Cycle(Vec<String>),
    /// The rules fail in a position that play can reach. That is bad input which only the work could find.
    #[error("{}", .0.message())]
    Invalid(Box<Error>),
}

fn round_trip(positions: &[String]) -> String {
    /// The most positions of a cycle that are written out.
    const SHOWN: usize = 20;
    let more = (positions.len() > SHOWN).then(|| format!("… ({} in all)", count(positions.len() as u64)));
    let shown = |position: &String| shortened(position, 60);
    let stations = positions.iter().take(SHOWN).map(shown).chain(more).chain(positions.first().map(shown));
    format!("play need not end, since it can go round: {}", itertools::join(stations, " → "))
}

impl Stop {
    pub(crate) fn bounded(cause: impl Into<String>, advice: Advice) -> Self {
        Self::Bounded(cause.into(), Box::new(advice))
    }

    /// Turns a stop that stands for bad input into its error.
    ///
    /// # Errors
    ///
    /// The error of [`Stop::Invalid`].
    pub fn refuse_invalid(stop: Option<&Self>) -> Result<(), Error> {
        match stop {
            Some(Self::Invalid(error)) => Err(Error::clone(error)),
            _ => Ok(()),
        }
    }

    /// What would let the work go further, if anything would.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Self::Time => Some(Advice::MoreTime),
            Self::Memory => Some(Advice::MoreMemory),
            Self::Bounded(_, advice) => Some(Advice::clone(advice)),
            _ => None,
        }
    }
}

impl Serialize for Stop {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Interrupted => "interrupted",
            _ => "limit",
        })
    }
}
