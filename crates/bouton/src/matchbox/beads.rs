//! The beads in all boxes: drawing one, and learning from a game.

use super::graph::Graph;
use super::{Empty, Learning, Lesson, Side};
use crate::two_player::Score;

/// Beads stay exact as floating-point numbers, and in any reader of JSON. A box takes no more.
pub(super) const MAX_IN_A_BOX: u64 = 1 << 53;

/// A bead that was drawn: the node of its box and the edge of its colour.
pub(super) type Drawn = (usize, usize);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Beads {
    /// By edge.
    counts: Vec<u64>,
    /// By node.
    totals: Vec<u64>,
    /// The most that any box has held.
    pub peak: u64,
}

/// What stays the same as a machine learns.
#[derive(Clone, Copy)]
pub(super) struct BeadRules<'a> {
    pub graph: &'a Graph,
    pub side: Side,
    pub learning: &'a Learning,
}

impl BeadRules<'_> {
    pub(super) fn starting(self, node: usize) -> u64 {
        self.graph.ply(node, self.side).map_or(0, |ply| self.learning.starting(ply))
    }
}

impl Beads {
    pub(super) fn new(frame: BeadRules<'_>) -> Self {
        let graph = frame.graph;
        let mut beads = Self { counts: vec![0; graph.targets.len()], totals: vec![0; graph.len()], peak: 0 };
        (0..graph.len()).for_each(|node| beads.fill(frame, node));
        beads
    }

    #[inline]
    pub(super) fn count(&self, edge: usize) -> u64 {
        self.counts[edge]
    }

    #[inline]
    pub(super) fn total(&self, node: usize) -> u64 {
        self.totals[node]
    }

    #[inline]
    pub(super) fn set(&mut self, (node, edge): Drawn, count: u64) {
        let others = self.totals[node] - self.counts[edge];
        self.counts[edge] = count.min(MAX_IN_A_BOX - others);
        self.totals[node] = others + self.counts[edge];
        self.peak = self.peak.max(self.totals[node]);
    }

    pub(super) fn has_counts_of(&self, other: &Self) -> bool {
        self.counts == other.counts
    }

    /// Forgets what the boxes held before.
    pub(super) fn reset_peak(&mut self) {
        self.peak = self.totals.iter().copied().max().unwrap_or(0);
    }

    fn fill(&mut self, frame: BeadRules<'_>, node: usize) {
        frame.graph.edges(node).for_each(|edge| self.set((node, edge), frame.starting(node)));
    }

    /// The edge of bead number `index` in a box, which holds more than that.
    #[inline]
    pub(super) fn bead(&self, graph: &Graph, node: usize, index: u64) -> usize {
        let (edges, mut sum) = (graph.edges(node), 0);
        // Counting the colours that end at or before it has no branch to mispredict.
        let passed = self.counts[edges.clone()].iter().filter(|&&count| {
            sum += count;
            sum <= index
        });
        edges.start + passed.count()
    }

    /// Learns from a game, and says whether any bead was added or removed.
    #[inline]
    pub(super) fn learn(&mut self, frame: BeadRules<'_>, drawn: &[Drawn], score: Score) -> bool {
        let Learning { lesson, empty, .. } = *frame.learning;
        if lesson == Lesson::RemoveLast {
            let can_spare = |(node, _): &&Drawn| empty != Empty::Keep || self.totals[*node] > 1;
            let last = drawn.iter().rfind(can_spare).filter(|_| score == Score::Loss);
            return last.inspect(|&&last| self.add(frame, last, -1)).is_some();
        }
        let reward = lesson.reward(score);
        drawn.iter().for_each(|&bead| self.add(frame, bead, reward));
        reward != 0 && !drawn.is_empty()
    }

    #[inline]
    fn add(&mut self, frame: BeadRules<'_>, bead: Drawn, more: i32) {
        self.set(bead, self.counts[bead.1].saturating_add_signed(more.into()));
        match frame.learning.empty {
            _ if self.totals[bead.0] > 0 => {}
            Empty::Resign => {}
            Empty::Refill => self.fill(frame, bead.0),
            Empty::Keep => self.set(bead, 1),
        }
    }
}
