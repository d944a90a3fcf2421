//! The arithmetic behind a verdict, for a front end that draws it. An answer's reason has it in words.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;
use ts_rs::TS;

use crate::model::value::Total;
use crate::model::{Convention, Temper, Value};

/// The most terms that are drawn, and the largest.
const MAX_TERMS: usize = 16;
const LARGEST: u64 = (1 << 20) - 1;

/// The arithmetic behind a verdict, where its numbers are few and small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Working {
    /// The player to move loses exactly when `sum`, the XOR of the terms, is 0.
    NimSum {
        /// What each term is the value of, and that value.
        terms: Vec<(String, u64)>,
        /// Their nim-sum.
        sum: u64,
    },
    /// The player to move loses exactly when `remainder` is `lost`.
    Residue {
        /// The counters.
        heap: u64,
        /// One more than the most that may be taken.
        modulus: u64,
        /// `heap` mod `modulus`.
        remainder: u64,
        /// 0, or 1 in misère play.
        lost: u64,
    },
    /// The counters as a sum of lost openings: for Fibonacci Nim, their Zeckendorf form.
    Terms {
        /// The counters that matter: in misère play, all but one.
        heap: u64,
        /// The largest first.
        terms: Vec<u64>,
    },
}

fn small(number: &BigUint) -> Option<u64> {
    number.to_u64().filter(|&number| number <= LARGEST)
}

impl Working {
    /// `None` also where misère play does not go by the nim-sum.
    pub(crate) fn nim_sum(
        values: &[Value],
        label: impl Fn(usize) -> String,
        convention: Convention,
    ) -> Option<Self> {
        let total = Total::of(values).value();
        if values.len() > MAX_TERMS || (convention == Convention::Misere && total.temper != Temper::Firm) {
            return None;
        }
        let terms =
            values.iter().enumerate().map(|(index, value)| Some((label(index), small(&value.grundy)?)));
        Some(Self::NimSum { terms: terms.collect::<Option<_>>()?, sum: small(&total.grundy)? })
    }

    pub(crate) fn residue(heap: &BigUint, modulus: &BigUint, convention: Convention) -> Option<Self> {
        let (heap, modulus) = (small(heap)?, small(modulus)?);
        Some(Self::Residue {
            heap,
            modulus,
            remainder: heap % modulus,
            lost: (convention == Convention::Misere).into(),
        })
    }

    pub(crate) fn terms(terms: &[BigUint]) -> Option<Self> {
        let terms: Vec<u64> = terms.iter().map(small).collect::<Option<_>>()?;
        (1..=MAX_TERMS).contains(&terms.len()).then(|| Self::Terms { heap: terms.iter().sum(), terms })
    }
}
