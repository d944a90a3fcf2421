//! What is asked about a position.

use ts_rs::TS;

/// Who wins when no move is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Whoever cannot move loses.
    #[default]
    Normal,
    /// Whoever cannot move wins.
    Misere,
}

/// Which winning moves to find. All but the default can be asked for by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wanted {
    /// All that a small fixed amount of work finds, and at least one where it can.
    #[default]
    #[serde(skip)]
    Cheap,
    /// Every one.
    All,
    /// The first in ascending order.
    Least,
    /// Whichever is found first.
    One,
    /// None: the outcome is enough.
    None,
}

impl Convention {
    /// Misère play if `misere` is set, and otherwise normal play.
    pub fn from_misere(misere: bool) -> Self {
        if misere { Self::Misere } else { Self::Normal }
    }
}

impl Wanted {
    /// The work that [`Wanted::Cheap`] spends on further moves once it has one: about a tenth of a second.
    pub(crate) const CHEAP_STEPS: u64 = 12_000_000;
}

/// What is asked about a position. The default is the outcome in normal play, with the cheap moves.
///
/// ```
/// use bouton::{Context, Convention, Position, Question, Wanted};
///
/// let question = Question::default().with_convention(Convention::Misere).with_moves(Wanted::All);
/// let answer = "nim 1 1 2".parse::<Position>()?.solve(&question, &Context::default())?;
/// assert_eq!(answer.winning_moves[0].to, "nim 1 1 1");
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Normal or misère play.
    pub convention: Convention,
    /// Which winning moves to find.
    pub moves: Wanted,
    /// Whether to find the Grundy value even where it costs extra.
    pub grundy: bool,
}

impl Question {
    /// The same question under another convention.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// The same question for other moves.
    #[must_use]
    pub fn with_moves(self, moves: Wanted) -> Self {
        Self { moves, ..self }
    }

    /// The same question with or without the Grundy value.
    #[must_use]
    pub fn with_grundy(self, grundy: bool) -> Self {
        Self { grundy, ..self }
    }
}

/// What is listed for each heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Grundy values.
    Values,
    /// 0 for a P-position and 1 for an N-position, which may reach much further.
    Outcomes,
}

impl Quantity {
    /// What a list of it is called, at the start of a heading.
    pub fn title(self, convention: Convention) -> &'static str {
        match (convention, self) {
            (Convention::Normal, Self::Values) => "Grundy values",
            (Convention::Normal, Self::Outcomes) => "Outcomes",
            (Convention::Misere, Self::Values) => "Misère values",
            (Convention::Misere, Self::Outcomes) => "Misère outcomes",
        }
    }

    /// Outcomes if `outcomes` is set, and otherwise values.
    pub fn from_outcomes(outcomes: bool) -> Self {
        if outcomes { Self::Outcomes } else { Self::Values }
    }
}
