//! Runs a [`Program`] for many values of one variable at once, in loops that the compiler turns into vector code.
//!
//! The numbers are doubles, since processors divide those in vectors. Below 2^52 every step here is exact. For a
//! quotient a/b that is no integer, the nearest integer is at least 1/|b| away, and rounding moves it by less.

use super::program::{Operand, Step};
use super::{Function, Operator, Program};

/// The most values that are worked on together. More spreads the cost of each step, and leaves the cache sooner.
pub(crate) const LANES: usize = 256;
const EXACT: f64 = (1u64 << 51) as f64;

type Column = [f64; LANES];

/// The values of one variable, and room for the steps of programs.
pub(crate) struct Lanes {
    variable: usize,
    len: usize,
    values: Box<Column>,
    steps: Vec<Column>,
    /// For operands that are the same in every lane.
    filled: Box<[Column; 2]>,
}

impl Lanes {
    pub(crate) fn new() -> Self {
        let (values, filled) = (Box::new([0.0; LANES]), Box::new([[0.0; LANES]; 2]));
        Self { variable: 0, len: 0, values, steps: Vec::new(), filled }
    }

    /// The lanes that are left.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Gives a variable `len` values from `first` on, unless they are too large.
    #[inline(always)]
    pub(crate) fn start(&mut self, variable: usize, first: i64, len: usize) -> Option<()> {
        let first = exact(first)?;
        (self.variable, self.len) = (variable, len);
        self.values.iter_mut().zip(0i32..).for_each(|(value, lane)| *value = first + f64::from(lane));
        Some(())
    }

    /// Drops the lanes in which a condition is false. Nothing is returned if [`run`](Self::run) would give none.
    #[inline(always)]
    pub(crate) fn retain(&mut self, condition: &Program, variables: &[i64]) -> Option<()> {
        let mut holds = [false; LANES];
        holds
            .iter_mut()
            .zip(self.run(condition, variables)?)
            .for_each(|(holds, &value)| *holds = value != 0.0);
        let mut kept = 0;
        // Most conditions hold rarely, so whole groups of lanes are passed over.
        for (group, holds) in holds[..self.len.next_multiple_of(8)].chunks_exact(8).enumerate() {
            if holds != [false; 8] {
                for (lane, &holds) in (8 * group..).zip(holds) {
                    self.values[kept % LANES] = self.values[lane % LANES];
                    kept += usize::from(holds);
                }
            }
        }
        self.len = kept;
        Some(())
    }

    /// Writes the value of a program in each lane, unless some step in some lane has no exact one.
    #[inline(always)]
    pub(crate) fn write(&mut self, program: &Program, variables: &[i64], words: &mut [i64]) -> Option<()> {
        words.iter_mut().zip(self.run(program, variables)?).for_each(|(word, &value)| *word = to_word(value));
        Some(())
    }

    #[inline(always)]
    fn run(&mut self, program: &Program, variables: &[i64]) -> Option<&[f64]> {
        let result = program.result?;
        if self.steps.len() < program.steps.len() {
            self.steps.resize(program.steps.len(), [0.0; LANES]);
        }
        let (len, [left, right]) = (self.len, &mut *self.filled);
        let source = Source { variable: self.variable, values: &self.values[..len], variables, program };
        for (index, step) in program.steps.iter().enumerate() {
            let (done, rest) = self.steps.split_at_mut(index);
            let out = &mut rest[0][..len];
            let is_exact = match *step {
                Step::Call(function, a) => call(function, source.column(a, done, left)?, out),
                Step::Apply(operator, a, b) => {
                    apply(operator, source.column(a, done, left)?, source.column(b, done, right)?, out)
                }
            };
            if !is_exact {
                return None;
            }
        }
        source.column(result, &self.steps, left)
    }
}

/// Where the operands of a program are.
struct Source<'a, 'b> {
    variable: usize,
    values: &'a [f64],
    variables: &'b [i64],
    program: &'b Program,
}

impl<'a> Source<'a, '_> {
    #[inline(always)]
    fn column<'c>(&self, operand: Operand, steps: &'c [Column], spare: &'c mut Column) -> Option<&'c [f64]>
    where
        'a: 'c,
    {
        let len = self.values.len();
        let same = match operand {
            Operand::Register(index) if index == self.variable => return Some(self.values),
            Operand::Register(index) if index >= self.program.variables => {
                return Some(&steps[index - self.program.variables][..len]);
            }
            Operand::Register(index) => self.variables[index],
            Operand::Constant(number) => number,
        };
        spare[..len].fill(exact(same)?);
        Some(&spare[..len])
    }
}

#[inline(always)]
fn exact(word: i64) -> Option<f64> {
    ((word as f64).abs() < EXACT / 2.0).then_some(word as f64)
}

/// Adding 1.5 · 2^52 leaves a small integer in the low bits. Unlike a cast, that has a vector instruction.
#[inline(always)]
fn to_word(value: f64) -> i64 {
    const SHIFT: f64 = 3.0 * EXACT;
    (value + SHIFT).to_bits() as i64 - SHIFT.to_bits() as i64
}

/// Says whether every result is exact. A division by 0 gives an infinity or a NaN, which is not.
#[inline(always)]
fn each(a: &[f64], b: &[f64], out: &mut [f64], operation: impl Fn(f64, f64) -> f64) -> bool {
    let mut is_exact = true;
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = operation(a, b);
        is_exact &= out.abs() < EXACT;
    }
    is_exact
}

#[inline(always)]
fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}

#[inline(always)]
fn apply(operator: Operator, a: &[f64], b: &[f64], out: &mut [f64]) -> bool {
    let by_words = |operator: Operator| {
        move |a, b| operator.on_words(to_word(a), to_word(b)).map_or(f64::NAN, |word| word as f64)
    };
    match operator {
        Operator::Add => each(a, b, out, |a, b| a + b),
        Operator::Subtract => each(a, b, out, |a, b| a - b),
        Operator::Multiply => each(a, b, out, |a, b| a * b),
        Operator::Divide => each(a, b, out, |a, b| (a / b).floor()),
        Operator::Remainder => each(a, b, out, |a, b| a - (a / b).floor() * b),
        Operator::Min => each(a, b, out, f64::min),
        Operator::Max => each(a, b, out, f64::max),
        Operator::Less => each(a, b, out, |a, b| truth(a < b)),
        Operator::LessOrEqual => each(a, b, out, |a, b| truth(a <= b)),
        Operator::Equal => each(a, b, out, |a, b| truth(a == b)),
        Operator::NotEqual => each(a, b, out, |a, b| truth(a != b)),
        Operator::And => each(a, b, out, |a, b| truth((a != 0.0) & (b != 0.0))),
        Operator::Or => each(a, b, out, |a, b| truth((a != 0.0) | (b != 0.0))),
        Operator::Power if b.iter().all(|&b| b == 2.0) => each(a, b, out, |a, _| a * a),
        Operator::Power if b.iter().all(|&b| b == 3.0) => each(a, b, out, |a, _| a * a * a),
        Operator::Power => each(a, b, out, by_words(Operator::Power)),
        Operator::Gcd => gcd(a, b, out),
        Operator::Xor => each(a, b, out, by_words(Operator::Xor)),
    }
}

/// Euclid's algorithm in every lane, until the slowest is done.
#[inline(always)]
fn gcd(a: &[f64], b: &[f64], out: &mut [f64]) -> bool {
    let mut rest = [0.0; LANES];
    each(a, a, out, |a, _| a.abs());
    each(b, b, &mut rest, |b, _| b.abs());
    let mut goes_on = true;
    while std::mem::take(&mut goes_on) {
        for (a, b) in out.iter_mut().zip(&mut rest) {
            let remainder = *a - (*a / *b).floor() * *b;
            (*a, *b) = if *b == 0.0 { (*a, 0.0) } else { (*b, remainder) };
            goes_on |= *b != 0.0;
        }
    }
    true
}

#[inline(always)]
fn call(function: Function, a: &[f64], out: &mut [f64]) -> bool {
    match function {
        Function::Abs => each(a, a, out, |a, _| a.abs()),
        Function::Isqrt => each(a, a, out, |a, _| a.sqrt().floor()),
        Function::Square => each(a, a, out, |a, _| truth(a.sqrt().floor() * a.sqrt().floor() == a)),
        Function::Not => each(a, a, out, |a, _| truth(a == 0.0)),
        Function::Prime => each(a, a, out, |a, _| truth(Function::Prime.on_word(to_word(a)) == Some(1))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::read::FUNCTIONS;
    use super::super::{Number, Term};
    use super::*;

    const OPERATORS: [Operator; 16] = {
        use Operator::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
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
        ]
    };

    /// Small numbers, and those around each power of two.
    fn word() -> impl Strategy<Value = i64> {
        let near = (0..64u32, -3..4i64, any::<bool>()).prop_map(|(bits, off, is_negative)| {
            (1i64 << bits).wrapping_add(off).wrapping_mul(if is_negative { -1 } else { 1 })
        });
        prop_oneof![-9..10i64, -9..10i64, near, any::<i32>().prop_map(i64::from)]
    }

    fn term() -> impl Strategy<Value = Term> {
        let leaf = prop_oneof![
            (0..2usize).prop_map(Term::Variable),
            word().prop_map(|word| Term::Constant(Number::Small(word.into())))
        ];
        let functions =
            FUNCTIONS.iter().map(|&(_, function)| function).chain([Function::Not]).collect::<Vec<_>>();
        leaf.prop_recursive(3, 8, 2, move |inner| {
            prop_oneof![
                1 => (prop::sample::select(functions.clone()), inner.clone())
                    .prop_map(|(function, a)| Term::Call(function, Box::new(a))),
                3 => (prop::sample::select(OPERATORS.to_vec()), inner.clone(), inner)
                    .prop_map(|(operator, a, b)| Term::Apply(operator, Box::new([a, b]))),
            ]
        })
    }

    #[test]
    fn words_and_lanes_give_the_exact_value_or_none() {
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            cases: 20_000,
            failure_persistence: None,
            ..Default::default()
        };
        let compared = std::cell::Cell::new(0);
        let check = |(term, other, first): (Term, i64, i64)| {
            let (program, mut lanes, mut words) = (Program::new(term.clone(), 2), Lanes::new(), [0; 9]);
            let in_lanes =
                lanes.start(1, first, 9).and_then(|()| lanes.write(&program, &[other], &mut words));
            for (value, word) in (first..=first.saturating_add(8)).zip(words) {
                let exact = term.at(&[other, value]).ok().and_then(|exact| exact.to_word());
                let mut registers = vec![other, value];
                registers.resize(program.registers(), 0);
                for found in program.quick(&mut registers).into_iter().chain(in_lanes.map(|()| word)) {
                    prop_assert_eq!(Some(found), exact);
                }
            }
            compared.set(compared.get() + u32::from(in_lanes.is_some()));
            Ok(())
        };
        proptest::test_runner::TestRunner::new(config).run(&(term(), word(), word()), check).unwrap();
        assert!(compared.get() > 5_000, "{}", compared.get());
    }
}
