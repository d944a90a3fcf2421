//! Counts boxes without visiting them, where the game has a formula or its components multiply.

use num_bigint::BigUint;

use super::graph::Graph;
use super::{Boxes, Design, Side};
use crate::engine::counting::{DrawingCount, PositionCount};
use crate::engine::notation::MAX_BOARDS;
use crate::engine::{Context, Game, Position};
use crate::model::Stop;
use crate::two_player::Board;

/// The work for a count that only serves to refuse a machine early: about a second's.
const QUICK_COUNT_STEPS: u64 = 200_000_000;

fn drawings_of_graph(graph: &Graph) -> DrawingCount {
    let mut drawings = DrawingCount::default();
    for node in 0..graph.len() {
        let class = match [Side::First, Side::Second].map(|side| graph.ply(node, side).is_some()) {
            [true, true] => DrawingCount::EITHER,
            [first, _] => usize::from(!first),
        };
        drawings.0[class].add(&PositionCount::of(1, graph.edges(node).len() as u64));
    }
    drawings
}

impl Design {
    /// The boxes, where there is a faster way to count them than to follow every move.
    pub(super) fn count_by_formula(&self, context: &Context) -> Result<Option<PositionCount>, Stop> {
        let Some(position) = self.board.position() else { return Ok(None) };
        let game = position.capabilities();
        if self.boxes == Boxes::Positions {
            game.check_countable()?;
            return if self.side == Side::Both { game.count_positions(context) } else { Ok(None) };
        }
        let drawings = match game.count_drawings(context)? {
            Some(drawings) => drawings,
            None if game.keeps_places() => self.product_of_components(&position, context)?,
            None => return Ok(None),
        };
        let mut count = drawings.0[DrawingCount::EITHER].clone();
        self.side.seats().iter().for_each(|&seat| count.add(&drawings.0[seat]));
        Ok(Some(count))
    }

    fn product_of_components(&self, position: &Position, context: &Context) -> Result<DrawingCount, Stop> {
        let mut product = DrawingCount::one(0);
        for component in position.components() {
            let board = Board::new(&component, self.board.convention())
                .map_err(|error| Stop::Beyond(error.to_string()))?;
            let graph = Graph::explore(&board, Boxes::Drawings, MAX_BOARDS, context)?;
            product = product.times(&drawings_of_graph(&graph));
            context.spend(1_000 + product.0[DrawingCount::EITHER].boxes.bits())?;
        }
        Ok(product)
    }

    /// The same count, if it takes only a moment.
    pub(super) fn boxes_by_formula(&self, context: &Context) -> Option<BigUint> {
        Some(self.count_by_formula(&context.with_step_budget(QUICK_COUNT_STEPS)).ok()??.boxes)
    }
}
