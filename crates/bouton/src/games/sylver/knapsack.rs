//! Which numbers are sums of smaller ones, where the least is too large for an Apéry set.
//!
//! The problem is NP-hard, so the search is bounded, and a number that it cannot decide is kept.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::engine::watch;

/// The trials allowed for one list of numbers.
const MAX_TRIALS: u64 = 2_000_000;
/// The most different generators in one sum, beyond the least two.
const DEEPEST: usize = 64;

/// Euclid's algorithm, which on numbers of very different sizes is far quicker than the library's binary one.
pub(super) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let (mut a, mut b) = (a.clone(), b.clone());
    while !b.is_zero() {
        (a, b) = (b.clone(), a % b);
    }
    a
}

/// Drops those of the ascending, distinct `numbers` that are found to be sums of the others.
pub(super) fn prune(numbers: Vec<BigUint>) -> Vec<BigUint> {
    let share = (MAX_TRIALS / numbers.len().max(1) as u64).max(4);
    let mut kept: Vec<BigUint> = Vec::new();
    let mut pair = None;
    let is_long_work = numbers.len() > 2 && numbers[0].bits() > 16;
    for number in numbers {
        let is_sum = match &kept[..] {
            [] => false,
            _ if is_long_work && watch::check().is_err() => false,
            [least, ..] if number.is_multiple_of(least) => true,
            [least, second, rest @ ..] if number > least << 1 => {
                let mut trials = share / number.bits().div_ceil(64).pow(2) + 1;
                pair.get_or_insert_with(|| Pair::new(least, second)).reaches_with(
                    &number,
                    rest,
                    DEEPEST,
                    &mut trials,
                )
            }
            _ => false,
        };
        if !is_sum {
            kept.push(number);
        }
    }
    kept
}

/// The sums of two numbers, which have a closed form.
pub(super) struct Pair {
    gcd: BigUint,
    a: BigUint,
    b: BigUint,
    inverse_of_b: BigUint,
}

impl Pair {
    pub(super) fn new(a: &BigUint, b: &BigUint) -> Self {
        let gcd = gcd(a, b);
        let (a, b) = (a / &gcd, b / &gcd);
        Self { inverse_of_b: b.modinv(&a).unwrap_or_default(), gcd, a, b }
    }

    /// How often the second number stands in a sum for this one, at the least.
    pub(super) fn times_second(&self, number: &BigUint) -> Option<BigUint> {
        let (reduced, remainder) = number.div_rem(&self.gcd);
        let times = remainder.is_zero().then(|| &reduced % &self.a * &self.inverse_of_b % &self.a);
        times.filter(|times| times * &self.b <= reduced)
    }

    fn reaches_with(&self, number: &BigUint, others: &[BigUint], depth: usize, trials: &mut u64) -> bool {
        if self.times_second(number).is_some() {
            return true;
        }
        for (index, other) in others[..others.partition_point(|other| other <= number)].iter().enumerate() {
            let mut rest = number.clone();
            while rest >= *other {
                if *trials == 0 || depth == 0 {
                    return false;
                }
                *trials -= 1;
                rest -= other;
                if self.reaches_with(&rest, &others[..index], depth - 1, trials) {
                    return true;
                }
            }
        }
        false
    }
}
