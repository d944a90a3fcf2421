//! What is known of one position with infinitely many moves.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::super::automaton::Odd;
use super::super::sums::Sums;
use super::{SHARE, Verdict};
use crate::model::Stop;

/// The hinted moves get this many times the work of all others. So a good hint costs a few parts in a hundred more
/// than its own proof, and a bad one that is never decided slows the rest by this factor.
const HINT_BIAS: u64 = 30;

pub(in crate::games::sylver) struct Node {
    pub sums: Sums,
    pub verdict: Option<Verdict>,
    /// Whether that came from the archive.
    pub is_stored: bool,
    /// Whether it is a win that a hint led to.
    pub is_hinted: bool,
    /// Whether the archive is yet to be told.
    pub(super) is_news: bool,
    /// The moves that are known to lose, each with its answer unless it leaves an ender. Those that lose by
    /// the Quiet End theorem or by the automaton are not kept.
    pub refuted: BTreeMap<u64, Option<u64>>,
    /// The least move of the line that is not known to lose. `None` if all are.
    pub line: Option<u64>,
    pub odd: Option<Odd>,
    /// The next branch to open, unless all have been.
    pub next_branch: Option<u64>,
    /// The branches that are being worked on: each a move and its node.
    pub open: Vec<(u64, usize)>,
    /// The undecided moves that leave hinted positions, each with the steps spent on it.
    pub(super) hinted: Vec<(u64, u64)>,
    pub(super) spent_on_hints: u64,
    /// The steps spent on it, and on each [`Part`] of it.
    pub(super) spent: u64,
    pub(super) spent_on: [u64; 3],
    /// Why each part can go no further, if it cannot.
    pub(super) stuck: [Option<Stop>; 3],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Search,
    Automaton,
    Branches,
}

impl Node {
    pub(super) fn new(position: &Sums, verdict: Option<Verdict>, is_stored: bool) -> Self {
        let mut node = Node {
            sums: position.clone(),
            verdict,
            is_stored,
            is_hinted: false,
            is_news: verdict.is_none(),
            refuted: BTreeMap::new(),
            line: Some(1),
            odd: None,
            next_branch: Some(2),
            open: Vec::new(),
            hinted: Vec::new(),
            spent_on_hints: 0,
            spent: 0,
            spent_on: [0; 3],
            stuck: [None, None, None],
        };
        node.pass_line();
        node
    }

    pub(super) fn is_stuck(&self) -> Option<&Stop> {
        self.stuck[Part::Branches as usize].as_ref()
    }

    /// The hinted move that has had least work, unless the other moves are owed some.
    pub(super) fn hint_due(&self) -> Option<u64> {
        let is_due = self.spent_on_hints <= HINT_BIAS * (SHARE + self.spent_on.iter().sum::<u64>());
        self.hinted.iter().filter(|_| is_due).min_by_key(|&&(_, spent)| spent).map(|&(named, _)| named)
    }

    /// Counts work that was done after a hinted move, or else after a branch.
    pub(super) fn charge(&mut self, hint: Option<u64>, steps: u64) {
        self.spent += steps;
        match hint {
            Some(_) => self.spent_on_hints += steps,
            None => self.spent_on[Part::Branches as usize] += steps,
        }
        self.hinted
            .iter_mut()
            .filter(|(named, _)| Some(*named) == hint)
            .for_each(|(_, spent)| *spent += steps);
    }

    pub(super) fn can_sweep(&self) -> bool {
        self.sums.gcd == 2 && self.sums.conductor() <= 128 && self.stuck[Part::Automaton as usize].is_none()
    }

    /// The parts that can take the line further. The automaton waits until the small moves have failed.
    pub(super) fn line_parts(&self) -> impl Iterator<Item = Part> + use<> {
        let searches = self.stuck[Part::Search as usize].is_none();
        let sweeps = self.can_sweep()
            && !self.sums.is_short()
            && (!searches || self.line > Some(2 * self.sums.conductor()));
        let parts = [searches.then_some(Part::Search), sweeps.then_some(Part::Automaton)];
        parts.into_iter().flatten().take(if self.line.is_some() { 2 } else { 0 })
    }

    /// Moves the line on to its next move that is not known to lose.
    fn pass_line(&mut self) {
        let sums = &self.sums;
        // Beyond the gaps of a symmetric S, every move of the line ends quietly.
        let is_symmetric = sums.ends_quietly(sums.gcd * (sums.conductor() + 2) + 1);
        let end = if is_symmetric { sums.conductor().max(4) } else { u64::MAX };
        let is_open = |&named: &u64| {
            named > 1
                && named.gcd(&sums.gcd) == 1
                && !self.refuted.contains_key(&named)
                && !sums.ends_quietly(named)
        };
        self.line = self.line.and_then(|from| (from..end).find(is_open).filter(|_| sums.gcd > 0));
    }

    /// Takes in the verdict on what a move leaves, and gives a winning move if that shows one.
    pub(super) fn learn(&mut self, named: u64, verdict: Verdict) -> Result<Option<u64>, Stop> {
        let mut win = None;
        match verdict {
            Verdict::Loses(_) => return Ok(Some(named)),
            Verdict::Ender => _ = self.refuted.entry(named).or_default(),
            Verdict::Wins(reply) => {
                self.refuted.insert(named, Some(reply));
                // Both orders leave the same P-position, unless the reply alone already does.
                match self.sums.with(reply)?.is_legal(named) {
                    true => _ = self.refuted.entry(reply).or_default().get_or_insert(named),
                    false => win = Some(reply),
                }
            }
        }
        self.pass_line();
        Ok(win)
    }
}
