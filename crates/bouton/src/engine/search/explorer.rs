//! The forms of any positions, for those who need more of them than a misère search does.

use super::canonical::Canonical;
use super::forms::Forms;
use super::walk::Walk;
use crate::engine::quotient::Ladder;
use crate::engine::{Context, Position};
use crate::model::Stop;

pub(crate) struct Explorer(Walk<Position, Forms>);

impl Explorer {
    pub(crate) fn new() -> Self {
        Self(Walk::new(Forms::new()))
    }

    /// A position as a sum of forms, after visiting all that can follow it.
    pub(crate) fn explore(&mut self, position: &Position, context: &Context) -> Result<Vec<u32>, Stop> {
        self.0.explore(position, context)
    }

    /// The same for a position that follows one already explored.
    pub(crate) fn recall(&self, position: &Position) -> Result<Vec<u32>, Stop> {
        self.0.recall(position)
    }

    /// The canonical form of a position. Every call must be given the same canonical forms.
    pub(crate) fn canonical(
        &mut self,
        position: &Position,
        canonical: &mut Canonical,
        context: &Context,
    ) -> Result<u32, Stop> {
        let sum = self.explore(position, &context.without_memory(canonical.bytes()))?;
        canonical.of_sum(self.0.fold(), &sum, &context.without_memory(self.bytes()))
    }

    /// The forms so far. They always include the game with no move, and the game with one.
    pub(crate) fn ladder(&self) -> &dyn Ladder {
        self.0.fold()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
