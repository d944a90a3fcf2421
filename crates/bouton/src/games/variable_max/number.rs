//! Whole numbers for formulas: quick while small, exact while large, and bounded when vast.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

/// Why a formula has no value somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FormulaError {
    #[error("divides by 0")]
    DivisionByZero,
    #[error("needs numbers too large to compute")]
    TooLarge,
}

/// A number stays `Small` whenever it fits, so equal numbers are written alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Small(i128),
    Large(Box<BigInt>),
    /// Known only to be at least 2 to this power.
    Vast(u64),
}

use Number::{Large, Small, Vast};

impl From<BigInt> for Number {
    fn from(number: BigInt) -> Self {
        number.to_i128().map_or_else(|| Large(Box::new(number)), Small)
    }
}

impl From<&BigUint> for Number {
    fn from(number: &BigUint) -> Self {
        number.to_i128().map_or_else(|| Large(Box::new(number.clone().into())), Small)
    }
}

impl From<u64> for Number {
    fn from(number: u64) -> Self {
        Small(number.into())
    }
}

impl Number {
    pub(super) fn exact(&self) -> Result<BigInt, FormulaError> {
        match self {
            Small(small) => Ok((*small).into()),
            Large(large) => Ok((**large).clone()),
            Vast(_) => Err(FormulaError::TooLarge),
        }
    }

    /// The number, brought into the range from 0 to `most`.
    pub(super) fn clamped(&self, most: &BigUint) -> BigUint {
        self.exact()
            .map_or_else(|_| most.clone(), |exact| exact.to_biguint().unwrap_or_default().min(most.clone()))
    }

    pub(super) fn clamped_small(&self, most: u32) -> u32 {
        match self {
            Small(small) => (*small).clamp(0, most.into()) as u32,
            Large(large) if large.is_negative() => 0,
            _ => most,
        }
    }

    /// A number known to be at least 2^`bits`, if that is far above every `Small` one.
    fn vast(bits: u64) -> Result<Self, FormulaError> {
        if bits > 130 { Ok(Vast(bits)) } else { Err(FormulaError::TooLarge) }
    }

    /// The smaller and the larger of two numbers, where that can be told.
    pub(super) fn sorted(self, other: Self) -> Result<[Self; 2], FormulaError> {
        match (self, other) {
            (Vast(a), Vast(b)) => Ok([Vast(a.min(b)), Vast(a.max(b))]),
            (Vast(bits), Large(large)) | (Large(large), Vast(bits))
                if large.is_positive() && large.bits() > bits =>
            {
                Err(FormulaError::TooLarge)
            }
            (a, b) => Ok(if a <= b { [a, b] } else { [b, a] }),
        }
    }

    pub(super) fn plus(&self, other: &Self) -> Result<Self, FormulaError> {
        match (self, other) {
            (Small(a), Small(b)) if let Some(sum) = a.checked_add(*b) => Ok(Small(sum)),
            (Vast(bits), any) | (any, Vast(bits)) if *any >= Small(0) => Ok(Vast(*bits)),
            (Vast(bits), Small(_)) | (Small(_), Vast(bits)) => Self::vast(bits - 1),
            _ => Ok((self.exact()? + other.exact()?).into()),
        }
    }

    pub(super) fn minus(&self, other: &Self) -> Result<Self, FormulaError> {
        match (self, other) {
            (Small(a), Small(b)) if let Some(difference) = a.checked_sub(*b) => Ok(Small(difference)),
            (Vast(bits), Small(_)) => Self::vast(bits - 1),
            _ => Ok((self.exact()? - other.exact()?).into()),
        }
    }

    pub(super) fn times(&self, other: &Self, most_bits: u64) -> Result<Self, FormulaError> {
        match (self, other) {
            (Small(a), Small(b)) if let Some(product) = a.checked_mul(*b) => Ok(Small(product)),
            (Small(0), _) | (_, Small(0)) => Ok(Small(0)),
            (Vast(bits), any) | (any, Vast(bits)) if *any > Small(0) => Ok(Vast(*bits)),
            _ => Self::bounded(self.exact()? * other.exact()?, most_bits),
        }
    }

    fn bounded(number: BigInt, most_bits: u64) -> Result<Self, FormulaError> {
        match number.bits() > most_bits {
            false => Ok(number.into()),
            true if number.is_positive() => Self::vast(most_bits),
            true => Err(FormulaError::TooLarge),
        }
    }

    /// Rounds down.
    pub(super) fn over(&self, other: &Self) -> Result<Self, FormulaError> {
        match (self, other) {
            (_, Small(0)) => Err(FormulaError::DivisionByZero),
            (Small(a), Small(b @ 1..)) => Ok(Small(a.div_euclid(*b))),
            (Small(a), Vast(_)) => Ok(Small(-i128::from(*a < 0))),
            (Vast(bits), Small(divisor @ 1..)) => Self::vast(bits - u64::from(divisor.ilog2()) - 1),
            _ => Ok(self.exact()?.div_floor(&other.exact()?).into()),
        }
    }

    /// A negative power is a division, and rounds down like one.
    pub(super) fn power(&self, exponent: &Self, most_bits: u64) -> Result<Self, FormulaError> {
        match (self, exponent) {
            (_, Small(0)) | (Small(1), _) => Ok(Small(1)),
            (_, negative) if *negative < Small(0) => {
                Small(1).over(&self.power(&Small(0).minus(negative)?, most_bits)?)
            }
            (Small(0), _) => Ok(Small(0)),
            (Small(-1), _) => Ok(Small(if exponent.exact()?.is_odd() { -1 } else { 1 })),
            (Small(base), Small(small))
                if let Some(power) = small.to_u32().and_then(|small| base.checked_pow(small)) =>
            {
                Ok(Small(power))
            }
            (Vast(bits), _) => Ok(Vast(*bits)),
            _ => {
                let (base, exponent) = (self.exact()?, exponent.clamped_small(u32::MAX));
                match (base.bits() - 1).saturating_mul(exponent.into()) > most_bits {
                    false => Self::bounded(base.pow(exponent), most_bits),
                    true if base.is_positive() => Self::vast(most_bits),
                    true => Err(FormulaError::TooLarge),
                }
            }
        }
    }
}

/// `Vast` stands above every exact number, which is right for those up to its bound.
impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => match (self.exact(), other.exact()) {
                (Ok(a), Ok(b)) => a.cmp(&b),
                (a, b) => a.is_err().cmp(&b.is_err()),
            },
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
