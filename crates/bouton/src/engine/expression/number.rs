//! Whole numbers for expressions: quick while small, exact while large, and bounded when vast.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::{Function, Operator};

/// Why an expression has no value somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ArithmeticError {
    #[error("divides by 0")]
    DivisionByZero,
    #[error("needs numbers too large to compute")]
    TooLarge,
    #[error("takes the root of a negative number")]
    NegativeRoot,
    #[error("overflows, with a number of 2^63 or more")]
    Overflow,
}

/// A number stays `Small` whenever it fits, so equal numbers are written alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Small(i128),
    Large(Box<BigInt>),
    /// Known only to be at least 2 to this power.
    Vast(u64),
    /// Known only to lie below every `Small` number, as `n - 2^k` does for a large k.
    VastNegative,
}

use Number::{Large, Small, Vast, VastNegative};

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

impl From<i64> for Number {
    fn from(number: i64) -> Self {
        Small(number.into())
    }
}

impl From<bool> for Number {
    fn from(holds: bool) -> Self {
        Small(holds.into())
    }
}

impl Number {
    pub(crate) fn is_true(&self) -> bool {
        *self != Small(0)
    }

    pub(crate) fn to_word(&self) -> Option<i64> {
        if let Small(small) = self { (*small).try_into().ok() } else { None }
    }

    pub(super) fn apply(
        self,
        operator: Operator,
        other: Self,
        most_bits: u64,
    ) -> Result<Self, ArithmeticError> {
        match operator {
            Operator::Add => self.plus(&other),
            Operator::Subtract => self.minus(&other),
            Operator::Multiply => self.times(&other, most_bits),
            Operator::Divide => self.over(&other),
            Operator::Remainder => self.remainder(&other),
            Operator::Power => self.power(&other, most_bits),
            Operator::Min => self.sorted(other).map(|[smaller, _]| smaller),
            Operator::Max => self.sorted(other).map(|[_, larger]| larger),
            Operator::Gcd => Ok(self.exact()?.gcd(&other.exact()?).into()),
            Operator::Xor => Ok((self.exact()? ^ other.exact()?).into()),
            Operator::Less => Ok(self.compare(&other)?.is_lt().into()),
            Operator::LessOrEqual => Ok(self.compare(&other)?.is_le().into()),
            Operator::Equal => Ok(self.compare(&other)?.is_eq().into()),
            Operator::NotEqual => Ok(self.compare(&other)?.is_ne().into()),
            Operator::And => Ok((self.is_true() && other.is_true()).into()),
            Operator::Or => Ok((self.is_true() || other.is_true()).into()),
        }
    }

    pub(super) fn call(self, function: Function) -> Result<Self, ArithmeticError> {
        let is_negative = self < Small(0);
        Ok(match function {
            Function::Not => (!self.is_true()).into(),
            Function::Abs if is_negative => Small(0).minus(&self)?,
            Function::Abs => self,
            Function::Isqrt if is_negative => return Err(ArithmeticError::NegativeRoot),
            Function::Prime | Function::Square if is_negative => false.into(),
            Function::Isqrt => self.exact()?.sqrt().into(),
            Function::Square => (self.exact()?.sqrt().pow(2) == self.exact()?).into(),
            Function::Prime => {
                let number = self.exact()?.to_u64().ok_or(ArithmeticError::TooLarge)?;
                num_prime::nt_funcs::is_prime64(number).into()
            }
        })
    }

    /// The order of two numbers, where that can be told.
    pub(crate) fn compare(&self, other: &Self) -> Result<Ordering, ArithmeticError> {
        match (self, other) {
            (Vast(_), Vast(_)) | (VastNegative, VastNegative) => Err(ArithmeticError::TooLarge),
            (Vast(bits), Large(large)) | (Large(large), Vast(bits))
                if large.is_positive() && large.bits() > *bits =>
            {
                Err(ArithmeticError::TooLarge)
            }
            (VastNegative, Large(large)) | (Large(large), VastNegative) if large.is_negative() => {
                Err(ArithmeticError::TooLarge)
            }
            _ => Ok(self.cmp(other)),
        }
    }

    pub(crate) fn exact(&self) -> Result<BigInt, ArithmeticError> {
        match self {
            Small(small) => Ok((*small).into()),
            Large(large) => Ok((**large).clone()),
            Vast(_) | VastNegative => Err(ArithmeticError::TooLarge),
        }
    }

    /// The number, brought into the range from 0 to `most`.
    pub(crate) fn clamped(&self, most: &BigUint) -> BigUint {
        match self.exact() {
            Ok(exact) => exact.to_biguint().unwrap_or_default().min(most.clone()),
            Err(_) if *self == VastNegative => BigUint::ZERO,
            Err(_) => most.clone(),
        }
    }

    pub(crate) fn clamped_small(&self, most: u32) -> u32 {
        match self {
            Small(small) => (*small).clamp(0, most.into()) as u32,
            _ if *self < Small(0) => 0,
            _ => most,
        }
    }

    /// A number known to be at least 2^`bits`, if that is far above every `Small` one.
    fn vast(bits: u64) -> Result<Self, ArithmeticError> {
        if bits > 130 { Ok(Vast(bits)) } else { Err(ArithmeticError::TooLarge) }
    }

    /// The smaller and the larger of two numbers, where that can be told.
    fn sorted(self, other: Self) -> Result<[Self; 2], ArithmeticError> {
        match (self, other) {
            (Vast(a), Vast(b)) => Ok([Vast(a.min(b)), Vast(a.max(b))]),
            (a, b) => Ok(if a.compare(&b)?.is_le() { [a, b] } else { [b, a] }),
        }
    }

    pub(crate) fn plus(&self, other: &Self) -> Result<Self, ArithmeticError> {
        match (self, other) {
            (Small(a), Small(b)) if let Some(sum) = a.checked_add(*b) => Ok(Small(sum)),
            (Vast(bits), any) | (any, Vast(bits)) if *any >= Small(0) => Ok(Vast(*bits)),
            (Vast(bits), Small(_)) | (Small(_), Vast(bits)) => Self::vast(bits - 1),
            _ => Ok((self.exact()? + other.exact()?).into()),
        }
    }

    pub(crate) fn minus(&self, other: &Self) -> Result<Self, ArithmeticError> {
        match (self, other) {
            (Small(a), Small(b)) if let Some(difference) = a.checked_sub(*b) => Ok(Small(difference)),
            (Vast(bits), Small(_)) => Self::vast(bits - 1),
            (Small(_), Vast(_)) | (VastNegative, Small(0..) | Vast(_)) => Ok(VastNegative),
            _ => Ok((self.exact()? - other.exact()?).into()),
        }
    }

    fn times(&self, other: &Self, most_bits: u64) -> Result<Self, ArithmeticError> {
        match (self, other) {
            (Small(a), Small(b)) if let Some(product) = a.checked_mul(*b) => Ok(Small(product)),
            (Small(0), _) | (_, Small(0)) => Ok(Small(0)),
            (Vast(bits), any) | (any, Vast(bits)) if *any > Small(0) => Ok(Vast(*bits)),
            _ => Self::bounded(self.exact()? * other.exact()?, most_bits),
        }
    }

    fn bounded(number: BigInt, most_bits: u64) -> Result<Self, ArithmeticError> {
        match number.bits() > most_bits {
            false => Ok(number.into()),
            true if number.is_positive() => Self::vast(most_bits),
            true => Err(ArithmeticError::TooLarge),
        }
    }

    /// Rounds down.
    fn over(&self, other: &Self) -> Result<Self, ArithmeticError> {
        match (self, other) {
            (_, Small(0)) => Err(ArithmeticError::DivisionByZero),
            (Small(a), Small(b @ 1..)) => Ok(Small(a.div_euclid(*b))),
            (Small(a), Vast(_)) => Ok(Small(-i128::from(*a < 0))),
            (Vast(bits), Small(divisor @ 1..)) => Self::vast(bits - u64::from(divisor.ilog2()) - 1),
            _ => Ok(self.exact()?.div_floor(&other.exact()?).into()),
        }
    }

    fn remainder(&self, other: &Self) -> Result<Self, ArithmeticError> {
        match (self, other) {
            (_, Small(0)) => Err(ArithmeticError::DivisionByZero),
            (Small(a), Small(b @ 1..)) => Ok(Small(a.rem_euclid(*b))),
            (Small(0..), Vast(_)) => Ok(self.clone()),
            _ => Ok(self.exact()?.mod_floor(&other.exact()?).into()),
        }
    }

    /// A negative power is a division, and rounds down like one.
    fn power(&self, exponent: &Self, most_bits: u64) -> Result<Self, ArithmeticError> {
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
            (Small(2..), Small(exponent)) if *exponent > most_bits.into() => Self::vast(most_bits),
            (Small(2), Small(exponent)) => Ok((BigInt::from(1) << *exponent).into()),
            _ => {
                let (base, exponent) = (self.exact()?, exponent.clamped_small(u32::MAX));
                match (base.bits() - 1).saturating_mul(exponent.into()) > most_bits {
                    false => Self::bounded(base.pow(exponent), most_bits),
                    true if base.is_positive() => Self::vast(most_bits),
                    true => Err(ArithmeticError::TooLarge),
                }
            }
        }
    }
}

/// A vast number stands beyond every exact one, which is right for those up to its bound.
impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let side = |number: &Self| i8::from(matches!(number, Vast(_))) - i8::from(*number == VastNegative);
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => match (self.exact(), other.exact()) {
                (Ok(a), Ok(b)) => a.cmp(&b),
                _ => side(self).cmp(&side(other)),
            },
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
