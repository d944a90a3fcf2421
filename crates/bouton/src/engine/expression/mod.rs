//! Arithmetic on whole numbers with named variables: the one language of formulas, rules and tables.
//!
//! A [`Term`] has an exact value at any size. A [`Program`] computes the same for small numbers, much faster, and
//! gives up where it cannot.

mod clauses;
mod lanes;
mod number;
mod program;
mod read;
mod slips;

pub(crate) use clauses::{Clause, split_clauses};
pub(crate) use lanes::{LANES, Lanes};
pub(crate) use number::{ArithmeticError, Number};
pub(crate) use program::Program;
pub(crate) use read::{Reader, is_name_character};

/// Where a value must fit a machine word, the steps towards it are exact up to this many bits.
pub(crate) const WORKING_BITS: u64 = 1 << 10;

/// An operation on two numbers. A comparison gives 1 for true and 0 for false, and any number but 0 counts as true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Xor,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    Isqrt,
    Prime,
    Square,
    Not,
}

/// An expression. A variable is known by its place among the names of the [`Reader`].
#[derive(Clone, Debug)]
pub(crate) enum Term {
    Constant(Number),
    Variable(usize),
    Call(Function, Box<Term>),
    Apply(Operator, Box<[Term; 2]>),
}

impl Term {
    fn operands(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Variable(_) => &[],
            Self::Call(_, operand) => std::slice::from_ref(operand),
            Self::Apply(_, operands) => &operands[..],
        }
    }

    /// Whether the term, or any part of it, passes.
    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.any(test))
    }

    pub(crate) fn uses(&self, variable: usize) -> bool {
        self.any(&|term| matches!(term, Self::Variable(used) if *used == variable))
    }

    fn size(&self) -> usize {
        1 + self.operands().iter().map(Self::size).sum::<usize>()
    }

    /// The value, where `variable` gives that of each variable. It is exact up to numbers of `most_bits` bits.
    /// `and` and `or` leave out their right side where the left one decides.
    pub(crate) fn evaluate(
        &self,
        variable: &impl Fn(usize) -> Number,
        most_bits: u64,
    ) -> Result<Number, ArithmeticError> {
        match self {
            Self::Constant(number) => Ok(number.clone()),
            Self::Variable(index) => Ok(variable(*index)),
            Self::Call(function, operand) => operand.evaluate(variable, most_bits)?.call(*function),
            Self::Apply(operator, operands) => {
                let left = operands[0].evaluate(variable, most_bits)?;
                match (operator, left.is_true()) {
                    (Operator::And, false) => Ok(false.into()),
                    (Operator::Or, true) => Ok(true.into()),
                    _ => left.apply(*operator, operands[1].evaluate(variable, most_bits)?, most_bits),
                }
            }
        }
    }

    /// The value at these values of the variables.
    pub(crate) fn at(&self, variables: &[i64]) -> Result<Number, ArithmeticError> {
        self.evaluate(&|index| variables[index].into(), WORKING_BITS)
    }
}
