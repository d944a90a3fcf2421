//! The table of one heap, under a rule of one variable.

use std::sync::Arc;

use super::written::{MoveRule, Step, Written};
use super::{Ruled, Rules};
use crate::engine::expression::{Function, Number, Operator, Term};
use crate::engine::quotient::Ladder;
use crate::engine::{Context, Meter, Position};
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

/// Refuses a move that takes larger numbers, after these steps, than the checker has.
fn check_width(
    rule: &MoveRule,
    steps: &[Step],
    variables: &mut Vec<i64>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let is_too_wide = |term: &Term| match term {
        Term::Call(Function::Prime, operand) => {
            operand.at(variables).is_ok_and(|number| number >= Number::Small(1 << 50))
        }
        Term::Constant(_) | Term::Apply(Operator::Power | Operator::Multiply, _) => term
            .at(variables)
            .is_ok_and(|number| !matches!(number, Number::Small(small) if small.unsigned_abs() < 1 << 120)),
        _ => false,
    };
    meter.spend(32)?;
    let programs = steps.first().map_or(&rule.results[..], Step::programs);
    if programs.iter().any(|program| program.term().any(&is_too_wide)) {
        return Err(Stop::Beyond(format!(
            "at heap {}, the rule takes larger numbers than the checker has",
            variables[0]
        )));
    }
    let values: Vec<Option<Number>> =
        programs.iter().map(|program| program.term().at(variables).ok()).collect();
    match (steps, &values[..]) {
        ([Step::If(_), rest @ ..], [Some(holds)]) if holds.is_true() => {
            check_width(rule, rest, variables, meter)
        }
        ([Step::For(_), rest @ ..], [Some(first), Some(last)]) => {
            (first.to_word().unwrap_or(i64::MAX)..=last.to_word().unwrap_or(i64::MIN)).try_for_each(|value| {
                variables.push(value);
                check_width(rule, rest, variables, meter).map(|()| variables.truncate(variables.len() - 1))
            })
        }
        _ => Ok(()),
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

    fn for_certificate(&self, heaps: u64, context: &Context) -> Option<Result<(String, u64), Stop>> {
        /// What the checker takes for a move of a rule, in moves of a code.
        const COST: u64 = 50;
        let moves = |heap: i64| {
            let options = self.rules.options(&[heap], context)?;
            if options.iter().flatten().any(|&left| left >= heap) {
                return Err(Stop::Beyond(format!(
                    "the checker needs every move to leave smaller heaps, and one from {heap} does not"
                )));
            }
            let mut meter = Meter::new(context);
            self.rules
                .moves
                .iter()
                .try_for_each(|rule| check_width(rule, &rule.steps, &mut vec![heap], &mut meter))?;
            Ok(COST * options.len() as u64)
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
