//! Subtraction games: take from one heap any number in a set.
//!
//! In every one, a heap has value 1 exactly when the least take leaves value 0 (Ferguson, 1974).
//! So misère play exchanges the values 0 and 1, and nothing else.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::Heaps;
use super::rules::{Cut, Cuts, Rules, Theory};
use super::tabled::{Aim, Reach, Reading, Tabled, ValueTable};
use crate::engine::Context;
use crate::engine::search::moves_where;
use crate::games::sequence::{Interval, Sequence, Takes};
use crate::model::{Answer, Convention, Error, Goal, Outcome, Question, Stop};
use crate::util::words::{brief, listed, shortened};

/// The work allowed for one heap's value before its outcome alone is sought.
const QUICK_VALUE_STEPS: u64 = 30_000_000;

pub(super) struct Subtract {
    name: String,
    takes: Takes,
}

impl Subtract {
    pub(super) fn new(name: String, takes: Takes) -> Self {
        Self { name, takes }
    }
}

impl Rules for Subtract {
    fn name(&self) -> &str {
        &self.name
    }

    fn how_to_move(&self) -> String {
        let numbers = |takes: &[u64]| shortened(&listed(takes, "or"), 200);
        let amount = match &self.takes {
            Takes::Listed(takes) => numbers(takes),
            Takes::Interval(Interval { least, most }) if most - least < 3u8.into() => {
                listed(self.takes.iter().map(|take| brief(&take)), "or")
            }
            Takes::Interval(Interval { least, most }) => {
                format!("any number from {} to {}", brief(least), brief(most))
            }
            Takes::AllBut(banned) => format!("any number but {}", numbers(banned)),
            Takes::Squares => "a square number".to_owned(),
            Takes::Primes => "a prime number".to_owned(),
            Takes::Fibonacci => "a Fibonacci number".to_owned(),
            Takes::PowersOfTwo => "a power of 2".to_owned(),
        };
        format!("take {amount} from one heap")
    }

    fn cuts<'a>(&'a self, heap: &'a BigUint) -> Cuts<'a> {
        Box::new(self.takes.iter().take_while(move |taken| taken <= heap).map(|taken| Cut::take(taken, heap)))
    }

    fn check_cut(&self, cut: &Cut) -> Result<(), Error> {
        let refusal =
            || Error::new(format!("{} may not be taken", brief(&cut.taken))).with_help(self.how_to_move());
        self.takes.contains(&cut.taken).then_some(()).ok_or_else(refusal)
    }

    fn count_cuts(&self, heap: &BigUint) -> Option<BigUint> {
        let up_to_heap = |takes: &[u64]| takes.partition_point(|&take| *heap >= take.into());
        match &self.takes {
            Takes::Listed(takes) => Some(up_to_heap(takes).into()),
            Takes::Interval(Interval { least, most }) => {
                Some((heap.min(most) + 1u8).checked_sub(least).unwrap_or_default())
            }
            Takes::AllBut(banned) => Some(heap - up_to_heap(banned)),
            Takes::Squares => Some(heap.sqrt()),
            Takes::PowersOfTwo => Some(heap.bits().into()),
            Takes::Primes | Takes::Fibonacci => None,
        }
    }

    fn theory(
        &self,
        largest: &BigUint,
        _: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Theory + '_>>, Stop> {
        if let Takes::Interval(interval) = &self.takes {
            return Ok(Some(Box::new(interval)));
        }
        let table = ValueTable::new(self.sequence()?, Reading::NimLike, largest, context)?;
        Ok(Some(Box::new(Tabled { rules: self, table, offset: 0 })))
    }

    fn sequence(&self) -> Result<Sequence, Stop> {
        Ok(Sequence::of_takes(&self.takes))
    }

    fn takes(&self) -> Option<&Takes> {
        Some(&self.takes)
    }
}

impl Reach for Subtract {
    fn cuts_to<'a>(
        &'a self,
        table: &'a ValueTable,
        heap: &'a BigUint,
        goal: Goal,
        context: &Context,
    ) -> Cuts<'a, Result<Cut, Stop>> {
        if let Takes::AllBut(banned) = &self.takes {
            let smaller =
                table.sequence.heaps_with(&goal.nim_heap()).into_iter().rev().filter(move |left| left < heap);
            let allowed =
                |taken: &BigUint| taken.to_u64().is_none_or(|taken| banned.binary_search(&taken).is_err());
            return Box::new(
                smaller.map(move |left| heap - left).filter(allowed).map(|taken| Ok(Cut::take(taken, heap))),
            );
        }
        self.cuts_meeting(table, heap, Aim::Value(goal), context)
    }
}

/// Decides one heap of a subtraction game by outcomes alone, where its value does not come quickly.
pub(super) fn by_outcomes(game: &Heaps, question: &Question, context: &Context) -> Option<Answer> {
    let ([heap], Some(takes)) = (&game.sizes[..], game.rules.takes()) else { return None };
    if matches!(takes, Takes::Interval(_)) {
        return None;
    }
    let mut outcomes = Sequence::of_outcomes(takes, question.convention)?.shared(context);
    let quickly = context.with_step_budget(QUICK_VALUE_STEPS);
    if Sequence::of_takes(takes).shared(context).reach_heap(heap, &quickly).is_ok() {
        return None;
    }
    if let Err(stop) = outcomes.reach_heap(heap, context) {
        return Some(Answer::unknown(game.to_string(), question, stop));
    }
    let is_lost = |heap: &BigUint| outcomes.at_any(heap).bits() == 0;
    let outcome = Outcome::from_win(!is_lost(heap));
    let reason = format!("{}\nSo heap {} is {outcome:?}.", outcomes.source("outcomes"), brief(heap));
    let mut answer = Answer::new(game.to_string(), question, outcome, reason);
    answer.list(question.moves, moves_where(game, context, |to| Ok(is_lost(&to.sizes[0]))));
    answer.stats = outcomes.stats();
    Some(answer)
}
