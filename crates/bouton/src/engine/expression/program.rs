//! Expressions compiled to steps on machine words.

use std::sync::LazyLock;

use num_integer::Integer;

use super::{ArithmeticError, Function, Number, Operator, Term};

/// Primes below this are looked up in a sieve. More would spare some tests, and take longer to set up.
const SIEVED: usize = 1 << 20;

static SIEVE: LazyLock<primal_sieve::Sieve> = LazyLock::new(|| primal_sieve::Sieve::new(SIEVED));

/// Where a step finds a number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    Constant(i64),
    /// A variable, or the result of a step.
    Register(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Call(Function, Operand),
    Apply(Operator, Operand, Operand),
}

/// One expression, compiled. It works on registers, of which the first hold the variables. Each step writes the
/// next of the others.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    term: Term,
    pub(super) variables: usize,
    pub(super) steps: Vec<Step>,
    /// There is none if a constant does not fit a word.
    pub(super) result: Option<Operand>,
    /// A variable and what is added to it, if that is all. Most moves are of this kind.
    shift: Option<(usize, i64)>,
}

impl Program {
    /// Compiles a term, for registers that start with so many variables.
    pub(crate) fn new(term: Term, variables: usize) -> Self {
        let mut steps = Vec::new();
        let result = compile(&term, variables, &mut steps);
        let shift = match (&steps[..], result) {
            ([], Some(Operand::Register(variable))) => Some((variable, 0)),
            (&[Step::Apply(operator, Operand::Register(variable), Operand::Constant(by))], Some(_)) => {
                match operator {
                    Operator::Add => Some((variable, by)),
                    Operator::Subtract => by.checked_neg().map(|by| (variable, by)),
                    _ => None,
                }
            }
            _ => None,
        };
        Self { term, variables, steps, result, shift }
    }

    pub(crate) fn term(&self) -> &Term {
        &self.term
    }

    /// The registers that it needs.
    pub(crate) fn registers(&self) -> usize {
        self.variables + self.steps.len()
    }

    /// The value, unless some step has none that fits a word. Both sides of `and` and `or` are computed.
    #[inline(always)]
    pub(crate) fn quick(&self, registers: &mut [i64]) -> Option<i64> {
        match self.shift {
            Some((variable, by)) => registers[variable].checked_add(by),
            None => self.step_by_step(registers),
        }
    }

    #[inline(never)]
    fn step_by_step(&self, registers: &mut [i64]) -> Option<i64> {
        let get = |operand: Operand, registers: &[i64]| match operand {
            Operand::Constant(number) => number,
            Operand::Register(index) => registers[index],
        };
        for (index, step) in (self.variables..).zip(&self.steps) {
            registers[index] = match *step {
                Step::Call(function, a) => function.on_word(get(a, registers))?,
                Step::Apply(operator, a, b) => operator.on_words(get(a, registers), get(b, registers))?,
            };
        }
        Some(get(self.result?, registers))
    }

    /// The value, or else `i64::MIN` if it lies below every word.
    #[inline(always)]
    pub(crate) fn word(&self, registers: &mut [i64]) -> Result<i64, ArithmeticError> {
        self.quick(registers).map_or_else(|| self.exact_word(registers), Ok)
    }

    #[cold]
    fn exact_word(&self, registers: &[i64]) -> Result<i64, ArithmeticError> {
        let value = self.term.at(registers)?;
        value.to_word().or((value < Number::Small(0)).then_some(i64::MIN)).ok_or(ArithmeticError::Overflow)
    }

    /// Whether the value counts as true.
    #[inline(always)]
    pub(crate) fn holds(&self, registers: &mut [i64]) -> Result<bool, ArithmeticError> {
        match self.quick(registers) {
            Some(value) => Ok(value != 0),
            None => self.term.at(registers).map(|value| value.is_true()),
        }
    }

    /// The ends of a range, which must both fit a word unless it is empty.
    #[inline(always)]
    pub(crate) fn range(
        [first, last]: &[Self; 2],
        registers: &mut [i64],
    ) -> Result<[i64; 2], ArithmeticError> {
        if let (Some(first), Some(last)) = (first.quick(registers), last.quick(registers)) {
            return Ok([first, last]);
        }
        let (first, last) = (first.term.at(registers)?, last.term.at(registers)?);
        match (first.to_word(), last.to_word()) {
            (Some(first), Some(last)) => Ok([first, last]),
            _ if last.compare(&first)?.is_lt() => Ok([1, 0]),
            _ => Err(ArithmeticError::Overflow),
        }
    }
}

fn compile(term: &Term, variables: usize, steps: &mut Vec<Step>) -> Option<Operand> {
    let step = match term {
        Term::Constant(number) => return number.to_word().map(Operand::Constant),
        Term::Variable(index) => return Some(Operand::Register(*index)),
        Term::Call(function, operand) => Step::Call(*function, compile(operand, variables, steps)?),
        Term::Apply(operator, operands) => {
            let left = compile(&operands[0], variables, steps)?;
            Step::Apply(*operator, left, compile(&operands[1], variables, steps)?)
        }
    };
    steps.push(step);
    Some(Operand::Register(variables + steps.len() - 1))
}

impl Operator {
    #[inline(always)]
    pub(super) fn on_words(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide if a >= 0 && b > 0 => Some((a as u64 / b as u64) as i64),
            Self::Remainder if a >= 0 && b > 0 => Some((a as u64 % b as u64) as i64),
            Self::Divide => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
            Self::Remainder => a.checked_rem(b).map(|_| a.mod_floor(&b)),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok(),
            Self::Xor => Some(a ^ b),
            Self::Less => Some((a < b).into()),
            Self::LessOrEqual => Some((a <= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::NotEqual => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        }
    }
}

impl Function {
    #[inline(always)]
    pub(super) fn on_word(self, a: i64) -> Option<i64> {
        match self {
            Self::Abs => a.checked_abs(),
            Self::Isqrt => a.checked_isqrt(),
            Self::Prime => Some(is_prime(a).into()),
            Self::Square => Some(a.checked_isqrt().is_some_and(|root| root * root == a).into()),
            Self::Not => Some((a == 0).into()),
        }
    }
}

fn is_prime(number: i64) -> bool {
    match usize::try_from(number) {
        Ok(small) if small < SIEVED => SIEVE.is_prime(small),
        _ => number > 0 && num_prime::nt_funcs::is_prime64(number as u64),
    }
}
