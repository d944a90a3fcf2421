//! Two methods that take turns, because nothing tells beforehand which will finish.

use crate::engine::Context;
use crate::model::Stop;

/// The steps of a first turn: about a hundredth of a second. More settles harder quotients before any search, and delays
/// the positions that have none.
const FIRST_TURN: u64 = 3_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Quotient,
    Search,
}

pub(crate) struct Turns {
    spent: [u64; 2],
    /// The search gets this many times the steps of the quotient.
    bias: u64,
    /// The steps that the quotient has before the search begins.
    head_start: u64,
    /// Why a side cannot go on.
    stuck: [Option<Stop>; 2],
}

impl Turns {
    /// The quotient starts, unless it has had so many steps in earlier questions.
    pub(crate) fn even(spent_on_quotient: u64) -> Self {
        Self { spent: [spent_on_quotient, 0], bias: 1, head_start: FIRST_TURN, stuck: [None, None] }
    }

    /// The search starts, and gets most of the time.
    pub(crate) fn mostly_searching() -> Self {
        Self { spent: [1, 0], bias: 8, head_start: 0, stuck: [None, None] }
    }

    pub(crate) fn give_up(&mut self, side: Side, stop: Stop) {
        self.stuck[side as usize] = Some(stop);
    }

    pub(crate) fn stuck(&self, side: Side) -> Option<&Stop> {
        self.stuck[side as usize].as_ref()
    }

    /// Whether this side would have the next turn.
    pub(crate) fn is_due(&self, side: Side) -> bool {
        self.next().is_ok_and(|(next, _)| next == side)
    }

    /// The side that has the next turn, and whether it is the only one left.
    fn next(&self) -> Result<(Side, bool), Stop> {
        let is_behind = self.spent[0].saturating_mul(self.bias) <= self.spent[1] + self.head_start;
        match &self.stuck {
            [Some(_), Some(stop)] => Err(stop.clone()),
            [Some(_), None] => Ok((Side::Search, true)),
            [None, Some(_)] => Ok((Side::Quotient, true)),
            [None, None] => Ok((if is_behind { Side::Quotient } else { Side::Search }, false)),
        }
    }

    /// Gives a turn to the side that is behind, and gives its result if it has finished. The work must be able to go on
    /// where a stop has left it. Once neither side can, the stop is that of the search.
    pub(crate) fn take<T>(
        &mut self,
        context: &Context,
        work: impl FnOnce(Side, &Context) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (side, is_alone) = self.next()?;
        let budget = FIRST_TURN + self.spent[side as usize] / 2;
        // A quotient may grow for ever, so it must leave the search its memory, or else end by itself.
        let turn = match (side, is_alone) {
            (Side::Quotient, true) => context.with_default_budget(),
            (Side::Quotient, false) => context.with_step_budget(budget).with_memory(context.memory() / 4),
            (Side::Search, true) => context.clone(),
            (Side::Search, false) => context.with_step_budget(budget),
        };
        let before = context.spent();
        let result = work(side, &turn);
        self.spent[side as usize] += context.spent() - before;
        match result {
            Ok(found) => return Ok(Some(found)),
            Err(Stop::Effort) => {
                context.check_stop()?;
                if is_alone {
                    self.give_up(side, Stop::Effort);
                }
            }
            Err(stop @ (Stop::Memory | Stop::Beyond(_) | Stop::Bounded(..))) => self.give_up(side, stop),
            Err(stop) => return Err(stop),
        }
        Ok(None)
    }
}
