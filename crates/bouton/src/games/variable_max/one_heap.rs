//! The table of one heap, under a variable maximum.

use std::fmt;

use super::VariableMax;
use crate::engine::{Context, Position};
use crate::games::one_heap::{GenusFinder, HeapNumbers, OneHeap, genus_by_search};
use crate::games::sequence::checkpoint::work_of;
use crate::games::sequence::{Evaluator, Sequence, Values};
use crate::model::{Convention, Quantity, Stop};
use crate::util::words::count;

/// A variable maximum, with the largest heap likely to be asked for. Its table is made anew as it grows.
struct FormulaEvaluator(VariableMax, u64, Quantity, Convention);

impl Evaluator for FormulaEvaluator {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let Self(game, to, quantity, convention) = self;
        let (needed, largest) = (len as u64 - 1, game.largest_tabled(*quantity));
        // Round sizes are the same in a run that resumes, which then finds the table's checkpoints.
        let ahead = (2 * needed).next_power_of_two().min(*to).max(needed).min(largest);
        let openings = game.openings(ahead, *quantity, *convention, context)?;
        openings.into_iter().skip(values.len() as usize).for_each(|value| values.push(value));
        if needed > largest {
            let largest = count(largest);
            return Err(Stop::Beyond(format!(
                "this formula's table stops at heap {largest}, though a theorem may still solve one larger heap"
            )));
        }
        Ok(())
    }
}

impl OneHeap for VariableMax {
    fn position(&self) -> Position {
        Position::new(self.clone())
    }

    fn heap(&self, size: u64) -> Position {
        Position::new(self.single(size.into()))
    }

    fn rules_notation(&self) -> String {
        fmt::from_fn(|f| self.write_around(&[], f)).to_string()
    }

    fn identities(&self) -> Vec<String> {
        vec![format!("formula {} with {:?} in turn {}", self.rule.formula.written, self.now, self.turn)]
    }

    fn numbers(&self, quantity: Quantity, convention: Convention, to: u64, _: &Context) -> HeapNumbers {
        let tabled =
            Sequence::new(Values::default(), FormulaEvaluator(self.clone(), to, quantity, convention));
        HeapNumbers::direct(tabled.kept_as(work_of(quantity, convention).on(self.rules_notation())))
    }

    /// These tables are the dearest.
    fn usual_last_heap(&self) -> u64 {
        300
    }

    fn genus_finder(&self) -> GenusFinder<'_> {
        genus_by_search(self, |heap| self.single(heap.into()))
    }
}
