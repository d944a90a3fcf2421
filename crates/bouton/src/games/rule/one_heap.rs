//! The table of one heap, under a rule of one variable.

use std::sync::Arc;

use super::written::Written;
use super::{Ruled, Rules};
use crate::engine::quotient::Ladder;
use crate::engine::{Context, Position};
use crate::games::misere_numbers::MisereNumbers;
use crate::games::one_heap::{GenusFinder, HeapNumbers, OneHeap, Reading, genus_by_search};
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

    fn heap(&self, size: u64) -> Position {
        Position::new(self.with_numbers(vec![size as i64]))
    }

    fn ladder(&self) -> Option<(Arc<dyn Ladder>, u64)> {
        Some((Arc::new(self.rules.takes()?.clone()), 0))
    }

    fn for_certificate(&self, heaps: u64) -> Option<Result<(String, u64), Stop>> {
        /// What the checker takes for a move of a rule, in moves of a code.
        const COST: u64 = 50;
        let moves = |heap: i64| match self.all_options(&[heap])? {
            options if options.iter().flatten().all(|&left| left < heap) => Ok(COST * options.len() as u64),
            _ => Err(Stop::Beyond(format!(
                "the checker needs every move to leave smaller heaps, and one from {heap} does not"
            ))),
        };
        let body = self.rules.text.strip_prefix("rule:{")?.strip_suffix('}')?;
        Some(
            (0..heaps as i64)
                .map(moves)
                .sum::<Result<u64, Stop>>()
                .map(|moves| (format!("rule {body}"), moves)),
        )
    }

    fn rules_notation(&self) -> String {
        self.rules.text.clone()
    }

    fn identities(&self) -> Vec<String> {
        let takes = self.rules.takes().map(|takes| format!("takes {takes:?}"));
        [self.rules_notation()].into_iter().chain(takes).collect()
    }

    fn numbers(&self, quantity: Quantity, convention: Convention, _: u64, context: &Context) -> HeapNumbers {
        if let Some(takes) = self.rules.takes() {
            let reading = if convention == Convention::Normal { Reading::Direct } else { Reading::Swapped };
            return HeapNumbers { sequence: Sequence::of_takes(takes), offset: 0, reading };
        }
        let (sequence, kept) = if convention == Convention::Normal || self.stays_whole() {
            (Sequence::new(Values::default(), Solved(self.clone(), convention)), Quantity::Values)
        } else {
            let game = self.clone();
            let single = move |heap: u64| game.with_numbers(vec![heap as i64]);
            (Sequence::new(Values::default(), MisereNumbers::new(self, single, quantity, context)), quantity)
        };
        HeapNumbers::direct(sequence.kept_as(work_of(kept, convention).on(&self.rules.text)))
    }

    fn genus_finder(&self) -> GenusFinder<'_> {
        genus_by_search(self, |heap| self.with_numbers(vec![heap as i64]))
    }
}
