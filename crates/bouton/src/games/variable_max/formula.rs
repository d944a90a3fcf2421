//! Formulas for the maximum take: expressions in `last` and `turn`.

use num_bigint::BigUint;

use crate::engine::expression::{ArithmeticError, Function, Number, Operator, Reader, Term};
use crate::engine::notation::{LONGEST_FORMULA, Text};
use crate::model::Error;
use crate::util::words::count;

/// The longest cycle over which a formula that divides is still treated as linear.
const LONGEST_CYCLE: u64 = 100_000;
/// Numbers are kept exactly up to this many bits more than the largest that matters.
const SPARE_BITS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    Last,
    Turn,
}

/// A step of the variable that always changes the term by the same amount, if there is one.
fn cycle(term: &Term) -> Option<u64> {
    let steps = match term {
        Term::Constant(_) | Term::Variable(_) => 1,
        Term::Call(..) => return None,
        Term::Apply(operator, operands) => match (operator, &**operands) {
            (Operator::Add | Operator::Subtract, [a, b]) => num_integer::lcm(cycle(a)?, cycle(b)?),
            (Operator::Multiply, [Term::Constant(_), other] | [other, Term::Constant(_)]) => cycle(other)?,
            (Operator::Divide | Operator::Remainder, [other, Term::Constant(Number::Small(divisor))]) => {
                cycle(other)?.checked_mul(divisor.unsigned_abs().try_into().ok()?)?
            }
            _ => return None,
        },
    };
    (steps <= LONGEST_CYCLE).then_some(steps)
}

#[derive(Debug)]
pub(super) struct Formula {
    term: Term,
    /// Without spaces, in lower case, and with numbers in decimal.
    pub written: String,
}

impl Formula {
    pub(super) fn read(text: Text<'_>) -> Result<Self, Error> {
        let mut reader = Reader::new(text, "formula", vec!["last".to_owned(), "turn".to_owned()]);
        let too_long =
            || text.error(format!("a formula may have at most {} characters", count(LONGEST_FORMULA as u64)));
        if text.as_str().len() > LONGEST_FORMULA {
            return Err(too_long());
        }
        let term = reader.expression()?;
        reader.finish("an operator")?;
        if reader.written.len() > LONGEST_FORMULA {
            return Err(too_long());
        }
        Ok(Self { term, written: reader.written })
    }

    pub(super) fn uses(&self, variable: Variable) -> bool {
        self.term.uses(variable as usize)
    }

    /// Whether some `last` or `turn` might leave it without a value.
    pub(super) fn may_be_undefined(&self) -> bool {
        self.term.any(&|term| match term {
            Term::Call(Function::Isqrt, _) => true,
            Term::Apply(Operator::Divide | Operator::Remainder, operands) => {
                !matches!(operands[1], Term::Constant(_))
            }
            Term::Apply(Operator::Power, operands) => match &**operands {
                [Term::Constant(base), _] => *base == Number::Small(0),
                [_, Term::Constant(exponent)] => *exponent < Number::Small(0),
                _ => true,
            },
            _ => false,
        })
    }

    /// For a formula in one variable that is linear but for rounding: a step that always changes it alike.
    pub(super) fn cycle(&self) -> Option<u64> {
        cycle(&self.term)
    }

    /// The value. It is exact unless it is above every number of `bits` bits.
    pub(super) fn at(&self, last: &Number, turn: &Number, bits: u64) -> Result<Number, ArithmeticError> {
        match self.term.evaluate(&|index| [last, turn][index].clone(), bits + SPARE_BITS)? {
            Number::Vast(at_least) if at_least < bits => Err(ArithmeticError::TooLarge),
            value => Ok(value),
        }
    }

    /// The value of a formula without variables.
    pub(super) fn constant(&self) -> Option<BigUint> {
        let Term::Constant(number) = &self.term else { return None };
        Some(number.exact().ok()?.to_biguint().unwrap_or_default())
    }
}
