//! The names under which checkpoints are kept: the kind of work, a colon, and what it is about.
//! They are part of the stored format, as are the entries that each kind writes.

use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    /// The finite P-positions of Sylver Coinage that hold one number.
    SylverLosing,
    /// The Grundy values below one finite position.
    SylverValues,
    /// The automaton's histories below one position.
    SylverOdd,
    SylverCensus,
    Values,
    Outcomes,
    MisereValues,
    MisereOutcomes,
    TameValues,
    /// The table for one heap under a formula.
    FormulaTable,
    /// General search below one position.
    Search,
    MisereSearch,
    /// What the checkpoints of another topic were for.
    Purposes,
}

const NAMES: [(Work, &str); 13] = [
    (Work::SylverLosing, "P-positions"),
    (Work::SylverValues, "Grundy values"),
    (Work::SylverOdd, "odd moves"),
    (Work::SylverCensus, "census"),
    (Work::Values, "values"),
    (Work::Outcomes, "outcomes"),
    (Work::MisereValues, "misère values"),
    (Work::MisereOutcomes, "misère outcomes"),
    (Work::TameValues, "tame values"),
    (Work::FormulaTable, "table"),
    (Work::Search, "search"),
    (Work::MisereSearch, "misère search"),
    (Work::Purposes, "purposes"),
];

impl Work {
    pub(crate) fn on(self, subject: impl Display) -> String {
        let name = NAMES.iter().find(|&&(work, _)| work == self).map_or("", |&(_, name)| name);
        format!("{name}: {subject}")
    }

    pub(crate) fn of_topic(topic: &str) -> Option<(Self, &str)> {
        let (kind, subject) = topic.split_once(": ")?;
        NAMES.iter().find(|&&(_, name)| name == kind).map(|&(work, _)| (work, subject))
    }

    pub(crate) fn is_sequence(self) -> bool {
        matches!(
            self,
            Self::Values | Self::Outcomes | Self::MisereValues | Self::MisereOutcomes | Self::TameValues
        )
    }
}
