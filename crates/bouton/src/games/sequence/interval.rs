//! Subtraction games whose takes are all the numbers from L to R. A heap of n has value (n mod (L + R)) div L.
//! `docs/games.md` proves it.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::evidence::Basis;
use super::{MAX_VALUES, Period, Proof, Sequence, Takes, Values};
use crate::model::{Convention, Stop};
use crate::util::words::brief;

/// The takes from `least` to `most`, where 1 ≤ `least` ≤ `most`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub least: BigUint,
    pub most: BigUint,
}

impl Interval {
    /// The least period of the values, and of the outcomes too.
    pub(crate) fn period(&self) -> BigUint {
        &self.least + &self.most
    }

    /// The formula, in a sentence.
    pub(crate) fn theorem(&self) -> String {
        format!(
            "With takes of L = {} to R = {}, a heap of n has the value (n mod (L + R)) div L.",
            brief(&self.least),
            brief(&self.most)
        )
    }

    pub(super) fn values(&self) -> Sequence {
        self.sequence(|width, len| Values::Steps { width, len })
    }

    /// The lost heaps are those of value 0, or in misère play those of value 1.
    pub(super) fn outcomes(&self, convention: Convention) -> Sequence {
        self.sequence(|width, len| {
            let first = if convention == Convention::Misere { width } else { 0 };
            Values::LostRun { lost: first..first + width, len }
        })
    }

    /// `first_period` makes the numbers of so many heaps from the least take.
    fn sequence(&self, first_period: impl Fn(u64, u64) -> Values) -> Sequence {
        const LONGEST: u64 = 1 << 62;
        // A larger least take is beyond every heap of a table, and so gives the same table.
        let width = self.least.to_u64().map_or(LONGEST, |least| least.min(LONGEST));
        let Some(period) = self.period().to_u64().filter(|&period| period <= LONGEST) else {
            let too_long = format!("the period is L + R = {}, which is above 2^62", brief(&self.period()));
            return Sequence::new(first_period(width, MAX_VALUES - 1), Stop::Beyond(too_long));
        };
        Sequence {
            values: first_period(width, period),
            evaluator: None,
            proof: Proof::Proved(Period { preperiod: 0, period, saltus: 0, theorem: self.theorem() }),
            basis: Some(Basis::Takes(Takes::Interval(self.clone()))),
            topic: None,
            is_shareable: false,
            keeper: None,
        }
    }
}
