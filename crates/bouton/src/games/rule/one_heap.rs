//! The table of one heap, under a rule of one variable.

use super::written::Written;
use super::{Ruled, Rules};
use crate::engine::search::Misere;
use crate::engine::{Context, Position};
use crate::games::one_heap::{GenusFinder, HeapNumbers, OneHeap, Reading, Searched, genus_by_search};
use crate::games::sequence::checkpoint::work_of;
use crate::games::sequence::{Evaluator, Sequence, Values};
use crate::model::{Convention, Quantity, Stop};

/// The values that the solver gives in this convention.
struct Solved(Ruled<Written>, Convention);

impl Evaluator for Solved {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let Self(game, convention) = self;
        let mut solver = game.solver(*convention, context);
        // The values so far may be from a store, or the cache may have forgotten them.
        let unknown =
            (0..values.len()).rev().take_while(|&heap| solver.known(&[heap as i64]).is_none()).count();
        for heap in values.len() - unknown as u64..values.len() {
            solver.learn(&[heap as i64], values.get(heap) as u32, context)?;
        }
        for heap in values.len()..len as u64 {
            values.push(solver.nim_sum(&*game.rules, &[heap as i64], context)?);
        }
        Ok(())
    }
}

impl OneHeap for Ruled<Written> {
    fn position(&self) -> Position {
        Position::new(self.clone())
    }

    fn rules_notation(&self) -> String {
        self.rules.text.clone()
    }

    fn identities(&self) -> Vec<String> {
        let takes = self.rules.takes().map(|takes| format!("takes {takes:?}"));
        [self.rules_notation()].into_iter().chain(takes).collect()
    }

    fn numbers(&self, quantity: Quantity, convention: Convention, _: u64, _: &Context) -> HeapNumbers {
        if let Some(takes) = self.rules.takes() {
            let reading = if convention == Convention::Normal { Reading::Direct } else { Reading::Swapped };
            return HeapNumbers { sequence: Sequence::of_takes(takes), offset: 0, reading };
        }
        let (sequence, kept) = if convention == Convention::Normal || self.stays_whole() {
            (Sequence::new(Values::default(), Solved(self.clone(), convention)), Quantity::Values)
        } else {
            let game = self.clone();
            let single = move |heap: u64| game.with_numbers(vec![heap as i64]);
            (Sequence::new(Values::default(), Searched(single, Misere::below(self), quantity)), quantity)
        };
        HeapNumbers::direct(sequence.kept_as(work_of(kept, convention).on(&self.rules.text)))
    }

    fn genus_finder(&self) -> GenusFinder<'_> {
        genus_by_search(self, |heap| self.with_numbers(vec![heap as i64]))
    }
}
