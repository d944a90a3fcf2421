//! How many boxes, colours and beads a machine needs.

use num_bigint::BigUint;
use num_traits::Zero;
use serde::Serialize;
use ts_rs::TS;

use super::graph::Graph;
use super::{Colour, Design, DesignInfo, Level, Side};
use crate::engine::Context;
use crate::engine::counting::PositionCount;
use crate::engine::notation::MAX_BOARDS;
use crate::model::{Error, Outcome, Question, Stop, Wanted};
use crate::two_player::Score;
use crate::util::words::{serialize_decimal, serialize_text};

/// The result of [`Design::size`].
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Size {
    /// The machine.
    #[serde(flatten)]
    pub about: DesignInfo,
    /// Its boxes, unless the count was stopped.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub boxes: Option<BigUint>,
    /// The most distinct moves in one box.
    pub colours: Option<u64>,
    /// The beads that it starts with.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub beads: Option<BigUint>,
    /// Those beads by colour. Empty if there are more than 500 colours.
    pub beads_by_colour: Vec<BeadCount>,
    /// What best play brings whoever starts, if that is known.
    pub starter: Option<Score>,
    /// For a game that has levels, such as mNIM, the levels up to it: at most the last 12.
    pub levels: Vec<Level>,
    /// Why the count was stopped.
    pub stopped: Option<Stop>,
}

/// The beads of one colour.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct BeadCount {
    /// Its number and name.
    #[serde(flatten)]
    pub colour: Colour,
    /// How many.
    #[serde(serialize_with = "serialize_text")]
    #[ts(type = "string")]
    pub beads: BigUint,
}

impl Size {
    /// Who wins with best play, in a sentence.
    pub fn outlook(&self) -> Option<&'static str> {
        self.starter.map(Side::outlook)
    }

    /// A warning, if the machine has the lost side.
    pub fn warning(&self) -> Option<String> {
        self.about.side.warning(self.starter?)
    }
}

/// Boxes, each counted once for every starting bead of a colour, and counted once.
struct Count {
    weighted: PositionCount,
    boxes: BigUint,
    starter: Option<Score>,
}

impl Design {
    /// Counts what the machine needs. If a limit stops the count, the result says so.
    pub fn size(&self, context: &Context) -> Result<Size, Error> {
        self.learning.check()?;
        let counted = self.count(context);
        Stop::refuse_invalid(counted.as_ref().err())?;
        let count = counted.as_ref().ok();
        let mut lots = Vec::new();
        // Colour k is in every box with k moves or more.
        let mut beads = BigUint::zero();
        for (moves, boxes) in
            count.iter().flat_map(|count| count.weighted.by_moves.iter().enumerate().skip(1).rev())
        {
            beads += boxes;
            lots.push(BeadCount { colour: Colour(moves - 1), beads: beads.clone() });
        }
        lots.reverse();
        Ok(Size {
            about: self.about(),
            boxes: count.map(|count| count.boxes.clone()),
            colours: count.map(|count| count.weighted.most),
            beads: count.map(|count| count.weighted.moves.clone()),
            beads_by_colour: lots,
            starter: count.and_then(|count| count.starter).or_else(|| self.solved(context)),
            levels: self
                .level()
                .filter(|_| count.is_some())
                .map(|(level, family)| Level::table(family, level, context))
                .unwrap_or_default(),
            stopped: counted.err(),
        })
    }

    pub(super) fn count_boxes(&self, context: &Context) -> Result<BigUint, Stop> {
        Ok(self.count(context)?.boxes)
    }

    fn count(&self, context: &Context) -> Result<Count, Stop> {
        context.report("counting".to_owned());
        if let [each] = self.learning.beads[..]
            && let Some(census) = self.count_by_formula(context)?
        {
            let weighted = census.times(&PositionCount::of(each.into(), 0));
            return Ok(Count { weighted, boxes: census.boxes, starter: None });
        }
        let graph = Graph::explore(&self.board, self.boxes, MAX_BOARDS, context)?;
        let mut beads_by_moves = std::collections::BTreeMap::new();
        for node in graph.boxed(self.side) {
            let each = graph.ply(node, self.side).map_or(0, |ply| self.learning.starting(ply));
            *beads_by_moves.entry(graph.edges(node).len() as u64).or_insert(0) += each;
        }
        let mut weighted = PositionCount::default();
        beads_by_moves.into_iter().for_each(|(moves, beads)| weighted.add(&PositionCount::of(beads, moves)));
        Ok(Count { weighted, boxes: graph.boxed(self.side).count().into(), starter: Some(graph.scores[0]) })
    }

    /// What best play brings whoever starts, if the game is impartial and quickly solved.
    pub(super) fn solved(&self, context: &Context) -> Option<Score> {
        let question = Question::default().with_convention(self.board.convention()).with_moves(Wanted::None);
        match self.board.position()?.solve(&question, &context.with_step_budget(200_000_000)).ok()?.outcome {
            Outcome::N => Some(Score::Win),
            Outcome::P => Some(Score::Loss),
            Outcome::Unknown => None,
        }
    }
}
