//! The names under which checkpoints are kept: the kind of work, a colon, and what it is about.
//! They are part of the stored format, as are the entries that each kind writes.

use std::fmt::Display;

/// A kind of work, by its name in the stored format. Whoever does the work declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work<'a>(pub(crate) &'a str);

impl<'a> Work<'a> {
    /// General search below one position.
    pub(crate) const SEARCH: Self = Self("search");
    pub(crate) const MISERE_SEARCH: Self = Self("misère search");
    /// What the checkpoints of another topic were for.
    pub(crate) const PURPOSES: Self = Self("purposes");

    /// The topic of this work on a subject.
    pub(crate) fn on(self, subject: impl Display) -> String {
        format!("{}: {subject}", self.0)
    }

    /// The kind of work in a topic, and its subject.
    pub(crate) fn of_topic(topic: &'a str) -> Option<(Self, &'a str)> {
        topic.split_once(": ").map(|(kind, subject)| (Self(kind), subject))
    }
}
