//! The exact chance that a machine loses, from its beads.
//!
//! Where the machine moves, the chance is the mean over the beads of the box, and 1 if there are none.
//! Where its opponent moves, it is the largest over the moves that best play allows. From a lost position
//! it is 1, so only the positions that the machine need not lose are followed.

use std::ops::Range;

use super::Side;
use super::beads::Beads;
use super::graph::Graph;
use crate::two_player::Score;

/// The positions that a quick look visits before all are weighed.
const GLANCE: u32 = 32;

/// Whom the machine is judged against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Against {
    /// An opponent who never gives anything away, and among equally good moves knows the machine's weakest.
    BestPlay,
    /// One who would also risk losing, to lead the machine to a box where it has not learnt.
    Anyone,
}

/// A position that the machine need not lose, with one of the two to move.
struct Step {
    /// Its node, if the machine moves.
    machine: Option<usize>,
    /// Into [`Judge::links`]: the machine's sound moves, or the opponent's.
    links: Range<usize>,
}

pub(super) struct Judge {
    /// Each leads only to earlier ones. The first stands for every end that is no loss.
    steps: Vec<Step>,
    /// An edge and the step that it leads to.
    links: Vec<(u32, u32)>,
    /// The start for each seat that is not lost.
    roots: Vec<usize>,
    /// The boxes of the first move, in those seats or else in the lost one.
    openings: Vec<usize>,
}

/// The working of the last full weighing.
#[derive(Clone)]
pub(super) struct Scales {
    chances: Vec<f64>,
    /// For each step of the opponent, the step that was the worst for the machine.
    replies: Vec<u32>,
    worst_root: usize,
}

impl Judge {
    pub(super) fn new(graph: &Graph, side: Side, against: Against) -> Self {
        let start_score = |seat: usize| if seat == 0 { graph.scores[0] } else { graph.scores[0].opposite() };
        let seats: Vec<usize> =
            side.seats().iter().copied().filter(|&seat| start_score(seat) != Score::Loss).collect();
        let followed = |node: usize, mover: usize| {
            graph.edges(node).filter(move |&edge| match mover {
                0 => graph.score_by(edge) != Score::Loss,
                _ => against == Against::Anyone || graph.score_by(edge) == graph.scores[node],
            })
        };
        // Mover 0 is the machine, so at the start the mover is its seat.
        let (order, mut reached) = (graph.deepest_first(), vec![[false; 2]; graph.len()]);
        seats.iter().for_each(|&seat| reached[0][seat] = true);
        for (&node, mover) in itertools::iproduct!(order.iter().rev(), 0..2) {
            if reached[node][mover] {
                followed(node, mover).for_each(|edge| reached[graph.target(edge)][1 - mover] = true);
            }
        }
        let (mut steps, mut links) = (vec![Step { machine: None, links: 0..0 }], Vec::new());
        let mut step_of = vec![[0u32; 2]; graph.len()];
        for (&node, mover) in itertools::iproduct!(&order, 0..2) {
            if reached[node][mover] && !graph.edges(node).is_empty() {
                let first = links.len();
                links.extend(
                    followed(node, mover).map(|edge| (edge as u32, step_of[graph.target(edge)][1 - mover])),
                );
                step_of[node][mover] = steps.len() as u32;
                steps.push(Step { machine: (mover == 0).then_some(node), links: first..links.len() });
            }
        }
        let openings = if seats.is_empty() { side.seats() } else { &seats };
        let openings = openings.iter().flat_map(|&seat| graph.openings(seat));
        Self {
            steps,
            links,
            roots: seats.iter().map(|&seat| step_of[0][seat] as usize).collect(),
            openings: openings.filter(|&node| !graph.edges(node).is_empty()).collect(),
        }
    }

    /// Whether the machine has only the lost side.
    pub(super) fn is_hopeless(&self) -> bool {
        self.roots.is_empty()
    }

    /// Whether a box for its first move is empty, so that it resigns before it has played.
    #[inline]
    pub(super) fn is_dead(&self, beads: &Beads) -> bool {
        self.openings.iter().any(|&node| beads.total(node) == 0)
    }

    pub(super) fn scales(&self) -> Scales {
        Scales { chances: vec![0.0; self.steps.len()], replies: vec![0; self.steps.len()], worst_root: 0 }
    }

    /// The chance of losing. It is 0 only where no loss is possible.
    pub(super) fn weigh(&self, beads: &Beads, scales: &mut Scales) -> f64 {
        for (index, step) in self.steps.iter().enumerate() {
            let links = &self.links[step.links.clone()];
            let chance_at = |step: u32| scales.chances[step as usize];
            scales.chances[index] = match step.machine.map(|node| beads.total(node)) {
                Some(0) => 1.0,
                Some(total) => {
                    let (mut unsound, mut later) = (total, 0.0);
                    for &(edge, next) in links {
                        unsound -= beads.count(edge as usize);
                        later += beads.count(edge as usize) as f64 * chance_at(next);
                    }
                    let losing = unsound as f64 + later;
                    if losing > 0.0 { (losing / total as f64).clamp(f64::MIN_POSITIVE, 1.0) } else { 0.0 }
                }
                None => {
                    let worse = |worst: u32, &(_, next): &(u32, u32)| {
                        if chance_at(next) > chance_at(worst) { next } else { worst }
                    };
                    scales.replies[index] = links.iter().fold(0, worse);
                    chance_at(scales.replies[index])
                }
            };
        }
        let worst = self.roots.iter().max_by(|&&a, &&b| scales.chances[a].total_cmp(&scales.chances[b]));
        scales.worst_root = worst.copied().unwrap_or(0);
        worst.map_or(1.0, |&root| scales.chances[root])
    }

    /// Whether the chance of losing is at most `threshold`. Mostly the opponent's last best plan still
    /// shows in a few steps that it is not, since the chance under any one plan is a lower bound.
    #[inline]
    pub(super) fn is_within(&self, threshold: f64, beads: &Beads, scales: &mut Scales) -> bool {
        // The margin leaves every close case to the full weighing, whatever the rounding here.
        let mut glance = QuickBound { judge: self, beads, scales, room: threshold * (1.0 + 1e-9), visits: 0 };
        !self.is_hopeless()
            && !glance.exceeds(scales.worst_root, 1.0)
            && self.weigh(beads, scales) <= threshold
    }
}

struct QuickBound<'a> {
    judge: &'a Judge,
    beads: &'a Beads,
    scales: &'a Scales,
    /// The chance of losing that is still allowed.
    room: f64,
    visits: u32,
}

impl QuickBound<'_> {
    /// Takes the losses below a step, which is reached with this chance, out of the room.
    fn exceeds(&mut self, index: usize, reach: f64) -> bool {
        let index = match self.judge.steps[index].machine {
            Some(_) => index,
            None => self.scales.replies[index] as usize,
        };
        let Step { machine: Some(node), links } = &self.judge.steps[index] else { return false };
        let (links, beads) = (&self.judge.links[links.clone()], self.beads);
        let (total, sound) =
            (beads.total(*node), links.iter().map(|&(edge, _)| beads.count(edge as usize)).sum::<u64>());
        let each = reach / total as f64;
        self.room -= if total == 0 { reach } else { each * (total - sound) as f64 };
        self.visits += 1;
        self.room < 0.0
            || links.iter().any(|&(edge, next)| {
                let count = beads.count(edge as usize);
                count > 0 && self.visits < GLANCE && self.exceeds(next as usize, each * count as f64)
            })
    }
}
