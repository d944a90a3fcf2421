//! The P-positions of one even part, level by level.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum End {
    /// An odd move wins, and answers every position beyond the levels that are kept.
    Dies,
    /// No odd move wins. The levels that are kept end with one whole period.
    Repeats { period: usize },
    /// Nothing is known of later levels.
    Open,
}

#[derive(Clone)]
pub(super) struct History {
    /// How many odd parts there are.
    pub ideals: usize,
    /// Numbers the odd parts that are P on some level.
    pub numbers: HashMap<u128, u32>,
    /// Those of each level, in turn, and where each level starts.
    pub losing: Vec<u32>,
    pub starts: Vec<u32>,
    /// The first levels, which are left out of those to save memory.
    pub forgotten: usize,
    /// Whether it is known to repeat, and must keep a whole period.
    pub is_pinned: bool,
    /// The levels of the winning odd moves.
    pub wins: Vec<usize>,
    pub end: End,
    /// While it is open: an earlier level and the marks on those after it, to compare later ones with.
    pub saved: Option<(usize, Vec<u8>)>,
    /// The levels and the numbers that are in the journal.
    pub written: (usize, usize),
}

impl History {
    pub(super) fn new() -> Self {
        let (losing, starts, wins) = (Vec::new(), vec![0], Vec::new());
        Self {
            ideals: 0,
            numbers: HashMap::new(),
            losing,
            starts,
            forgotten: 0,
            is_pinned: false,
            wins,
            end: End::Open,
            written: (0, 0),
            saved: None,
        }
    }

    /// The kept level that stands for any level, if that has any P-positions.
    pub(super) fn kept_for(&self, level: usize) -> Option<usize> {
        match (level.checked_sub(self.levels()), self.end) {
            (None, _) => Some(level),
            (Some(beyond), End::Repeats { period }) => Some(self.levels() - period + beyond % period),
            (Some(_), End::Dies | End::Open) => None,
        }
    }

    #[inline]
    pub(super) fn levels(&self) -> usize {
        self.forgotten + self.starts.len() - 1
    }

    /// The P-positions of a level that is kept.
    #[inline]
    pub(super) fn at(&self, level: usize) -> &[u32] {
        let kept = level - self.forgotten;
        &self.losing[self.starts[kept] as usize..self.starts[kept + 1] as usize]
    }

    /// The least kept level from which each has the P-positions of the one a `period` later. That must be a
    /// multiple of its own period, if it has one.
    pub(super) fn repeats_from(&self, period: usize) -> usize {
        let losing = |level| self.kept_for(level).map_or(&[][..], |kept| self.at(kept));
        let last_unlike =
            (self.forgotten..self.levels()).rfind(|&level| losing(level) != losing(level + period));
        last_unlike.map_or(self.forgotten, |level| level + 1)
    }

    /// Forgets levels below this one, but for the latest `kept`, if that frees much.
    pub(super) fn forget_below(&mut self, level: usize, kept: usize) {
        let dropped = level.min(self.levels().saturating_sub(kept)).saturating_sub(self.forgotten);
        if self.end == End::Open && !self.is_pinned && dropped > self.starts.len() / 2 {
            let first = self.starts[dropped];
            self.losing = self.losing[first as usize..].to_vec();
            self.starts = self.starts[dropped..].iter().map(|start| start - first).collect();
            self.forgotten += dropped;
        }
    }

    /// The same for the level after a kept one, without a division.
    #[inline]
    pub(super) fn after(&self, level: usize) -> Option<usize> {
        if level + 1 < self.levels() { Some(level + 1) } else { self.kept_for(level + 1) }
    }

    pub(super) fn bytes(&self) -> usize {
        256 + self.saved.as_ref().map_or(0, |(_, window)| window.len())
            + 40 * self.numbers.capacity()
            + 4 * (self.losing.capacity() + self.starts.capacity())
    }
}
