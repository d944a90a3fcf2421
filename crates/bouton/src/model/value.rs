//! Grundy values, and how they add in normal and in misère play.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::model::Convention;

/// How a position behaves in misère sums, in the words of *Winning Ways*.
///
/// A position is *tame* if it and all that can follow it are firm or fickle. A sum of tame
/// positions is tame, and fickle exactly when every part is (Conway, *On Numbers and Games*, ch. 12).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Temper {
    /// Tame, with equal normal and misère values, like Nim with a heap above 1.
    Firm,
    /// Tame, with the values 0 and 1 exchanged in misère play, like Nim with no heap above 1.
    Fickle,
    /// Not known to be tame: the value says nothing about misère play.
    Wild,
}

impl Temper {
    /// The temper of a sum.
    pub(crate) fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Fickle, same) | (same, Self::Fickle) => same,
            (Self::Firm, Self::Firm) => Self::Firm,
            _ => Self::Wild,
        }
    }
}

/// A normal-play Grundy value, with what is known of misère play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// The Grundy value in normal play.
    pub grundy: BigUint,
    /// Whether, and how, that decides misère play.
    pub temper: Temper,
}

impl Value {
    /// The value of a position that behaves as one Nim heap of this size in both conventions.
    pub fn nim_heap(size: BigUint) -> Self {
        let temper = if size.bits() <= 1 { Temper::Fickle } else { Temper::Firm };
        Self { grundy: size, temper }
    }

    /// A value that is known for normal play only.
    pub fn wild(grundy: BigUint) -> Self {
        Self { grundy, temper: Temper::Wild }
    }

    /// The Grundy value under `convention`, where it follows. It is 0 exactly at P-positions.
    pub fn under(&self, convention: Convention) -> Option<BigUint> {
        match (convention, self.temper) {
            (Convention::Normal, _) | (_, Temper::Firm) => Some(self.grundy.clone()),
            (_, Temper::Fickle) => Some(&self.grundy ^ BigUint::one()),
            (_, Temper::Wild) => None,
        }
    }
}

/// The Grundy value that a move should leave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// Whether `value` is a normal or a misère Grundy value.
    pub convention: Convention,
    /// The value to leave.
    pub value: BigUint,
}

impl Goal {
    /// The goal of a winning move.
    pub fn win(convention: Convention) -> Self {
        Self { convention, value: BigUint::zero() }
    }

    /// Whether a position of this value meets the goal.
    pub fn is_met_by(&self, value: &Value) -> bool {
        value.under(self.convention).is_some_and(|value| value == self.value)
    }

    /// The size of the one Nim heap that meets the goal.
    pub(crate) fn nim_heap(&self) -> BigUint {
        let swapped = self.convention == Convention::Misere && self.value.bits() <= 1;
        if swapped { &self.value ^ BigUint::one() } else { self.value.clone() }
    }
}

/// The value of a sum, kept so that any one part can be taken out again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Total {
    grundy: BigUint,
    firm: usize,
    wild: usize,
}

impl Total {
    pub(crate) fn of<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.grundy ^= &part.grundy;
            total.firm += usize::from(part.temper == Temper::Firm);
            total.wild += usize::from(part.temper == Temper::Wild);
        }
        total
    }

    pub(crate) fn value(&self) -> Value {
        let temper = match (self.wild, self.firm) {
            (0, 0) => Temper::Fickle,
            (0, _) => Temper::Firm,
            _ => Temper::Wild,
        };
        Value { grundy: self.grundy.clone(), temper }
    }

    /// When a sum of tame parts is lost in misère play, in words.
    pub(crate) fn misere_rule(&self) -> &'static str {
        if self.firm == 0 {
            "All of them are fickle, which means that they act like Nim heaps of at most \
             1, so in misère play the player to move loses exactly \
             when the nim-sum of the values is 1."
        } else {
            "One of them is firm, which means that it acts like a Nim heap above \
             1, so even in misère play the player to move loses exactly \
             when the nim-sum of the values is 0."
        }
    }

    /// What a move in `part` must leave there for the whole sum to meet `goal`.
    /// Beside a firm part, misère values add as normal ones do.
    pub(crate) fn goal_for(&self, part: &Value, goal: &Goal) -> Goal {
        let rest_is_firm = self.firm > usize::from(part.temper == Temper::Firm);
        Goal {
            convention: if rest_is_firm { Convention::Normal } else { goal.convention },
            value: &self.grundy ^ &part.grundy ^ &goal.value,
        }
    }
}

/// The least number that is not among `values`.
pub(crate) fn mex(values: impl ExactSizeIterator<Item = u32>) -> u32 {
    let mut seen = vec![false; values.len() + 1];
    for value in values {
        if let Some(mark) = seen.get_mut(value as usize) {
            *mark = true;
        }
    }
    seen.iter().take_while(|&&mark| mark).count() as u32
}
