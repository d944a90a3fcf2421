//! The sums of a set of numbers of any size: minimal generators, Frobenius number and genus.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::apery::Apery;
use super::knapsack::{self, gcd};
use crate::engine::watch;

/// The most generators among which a common factor of all but one is looked for.
const MAX_FOR_REDUCTION: usize = 32;

#[derive(Clone)]
pub(super) struct Semigroup {
    /// Ascending and minimal, but for any that [`knapsack`] could not decide.
    generators: Vec<BigUint>,
    shape: OnceLock<Option<Box<Shape>>>,
}

/// The size of a semigroup with gcd 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// One more than the largest gap, which is the Frobenius number.
    pub conductor: BigUint,
    /// The number of gaps.
    pub genus: BigUint,
}

impl Shape {
    /// Whether no two distinct gaps sum to the largest, and that is above 1.
    ///
    /// Of two numbers that sum to the largest gap at least one is a gap, so this holds exactly when
    /// the gaps are as few as that allows.
    pub(super) fn is_ender(&self) -> bool {
        &self.genus * 2u8 <= &self.conductor + 1u8 && self.conductor > 2u8.into()
    }
}

impl Semigroup {
    /// The sums of these positive numbers.
    pub(super) fn new(mut numbers: Vec<BigUint>) -> Self {
        numbers.sort_unstable();
        numbers.dedup();
        Self { generators: minimal(numbers), shape: OnceLock::new() }
    }

    pub(super) fn with(&self, number: BigUint) -> Self {
        Self::new(self.generators.iter().cloned().chain([number]).collect())
    }

    pub(super) fn generators(&self) -> &[BigUint] {
        &self.generators
    }

    /// 0 where there are no generators.
    pub(super) fn gcd(&self) -> BigUint {
        gcd_of(&self.generators)
    }

    /// `None` where the gcd is not 1, or the generators are too large for any method here.
    pub(super) fn shape(&self) -> Option<&Shape> {
        if let Some(known) = self.shape.get() {
            return known.as_deref();
        }
        match self.find_shape() {
            // With more time it may yet be found.
            None if watch::stopped().is_some() => None,
            found => self.shape.get_or_init(|| found.map(Box::new)).as_deref(),
        }
    }

    fn find_shape(&self) -> Option<Shape> {
        if !self.gcd().is_one() {
            return None;
        }
        self.reduced_shape().or_else(|| {
            let least = &self.generators[0];
            let (largest, total) = Apery::new(&self.generators)?.0.largest_and_total();
            // Selmer's formulas.
            Some(Shape {
                conductor: largest + 1u8 - least,
                genus: (total - least * (least - 1u8) / 2u8) / least,
            })
        })
    }

    /// Johnson's reduction: a factor d of all generators but x can be divided out.
    /// On a coprime pair it gives Sylvester's formulas.
    fn reduced_shape(&self) -> Option<Shape> {
        let all = Some(&self.generators).filter(|all| (2..=MAX_FOR_REDUCTION).contains(&all.len()))?;
        let others = |index: usize| all[..index].iter().chain(&all[index + 1..]);
        let factors = (0..all.len()).map(|index| (index, gcd_of(others(index))));
        let (index, factor) = factors.into_iter().find(|(_, factor)| !factor.is_one())?;
        let reduced =
            Self::new(others(index).map(|other| other / &factor).chain([all[index].clone()]).collect());
        let inner = reduced.shape()?;
        let added = (&factor - 1u8) * (&all[index] - 1u8);
        Some(Shape {
            conductor: &inner.conductor * &factor + &added,
            genus: &inner.genus * &factor + added / 2u8,
        })
    }

    /// The number of gaps in each class but 0 of the least generator (the Kunz coordinates), for gcd 1.
    pub(super) fn gap_counts(&self) -> Option<Vec<u32>> {
        Apery::new(&self.generators)?.0.gap_counts()
    }

    pub(super) fn members(&self) -> Members {
        let generators = self.generators.iter().map_while(ToPrimitive::to_usize).collect();
        Members { generators, sieve: RefCell::new(vec![true]) }
    }
}

/// Membership straight from the definition, by a sieve that grows as far as it is asked.
pub(super) struct Members {
    generators: Vec<usize>,
    sieve: RefCell<Vec<bool>>,
}

impl Members {
    pub(super) fn contains(&self, number: u64) -> bool {
        let mut sieve = self.sieve.borrow_mut();
        for next in sieve.len()..=number as usize {
            let is_sum =
                self.generators.iter().take_while(|&&part| part <= next).any(|part| sieve[next - part]);
            sieve.push(is_sum);
        }
        sieve[number as usize]
    }
}

fn gcd_of<'a>(numbers: impl IntoIterator<Item = &'a BigUint>) -> BigUint {
    let mut common = BigUint::zero();
    for number in numbers {
        common = gcd(number, &common);
        if common.is_one() {
            break;
        }
    }
    common
}

/// Drops from ascending, distinct numbers those that are sums of others.
fn minimal(numbers: Vec<BigUint>) -> Vec<BigUint> {
    // Two numbers need one division, and a sum is at least twice the least.
    if numbers.len() <= 2 || numbers[numbers.len() - 1] < &numbers[0] << 1 {
        return knapsack::prune(numbers);
    }
    let common = gcd_of(&numbers);
    let reduced: Vec<BigUint> = numbers.iter().map(|number| number / &common).collect();
    match Apery::new(&reduced) {
        Some((_, needed)) => {
            numbers.into_iter().zip(needed).filter_map(|(n, needed)| needed.then_some(n)).collect()
        }
        None => knapsack::prune(numbers),
    }
}

impl PartialEq for Semigroup {
    fn eq(&self, other: &Self) -> bool {
        self.generators == other.generators
    }
}

impl Eq for Semigroup {}

impl Hash for Semigroup {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.generators.hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn semigroup(numbers: &[u64]) -> Semigroup {
        Semigroup::new(numbers.iter().map(|&number| number.into()).collect())
    }

    #[test]
    fn published_shapes() {
        // The McNugget numbers (OEIS A065003), and Sylvester's formulas.
        let shape =
            |numbers| semigroup(numbers).shape().map(|shape| format!("{} {}", shape.conductor, shape.genus));
        assert_eq!(shape(&[6, 9, 20]).unwrap(), "44 22");
        assert_eq!(shape(&[1_000_000_007, 1_000_000_009]).unwrap(), "1000000014000000048 500000007000000024");
        assert_eq!(shape(&[4, 6]), None);
    }

    #[test]
    fn long_apery_sets_agree_with_the_formula() {
        let pair = vec![7u8.into(), BigUint::from(10u8).pow(30)];
        let (largest, _) = Apery::new(&pair).unwrap().0.largest_and_total();
        assert_eq!(Semigroup::new(pair).shape().unwrap().conductor, largest - 6u8);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn everything_agrees_with_the_sieve(numbers in prop::collection::btree_set(2..60u64, 1..7)) {
            let numbers: Vec<u64> = numbers.into_iter().collect();
            let plain = |numbers: &[u64]| Members {
                generators: numbers.iter().map(|&number| number as usize).collect(),
                sieve: RefCell::new(vec![true]),
            };
            let needed = numbers.iter().enumerate().filter(|&(at, &number)| !plain(&numbers[..at]).contains(number));
            let needed: Vec<BigUint> = needed.map(|(_, &number)| number.into()).collect();
            let found = semigroup(&numbers);
            prop_assert_eq!(found.generators(), &needed);
            prop_assert_eq!(knapsack::prune(numbers.iter().map(|&number| number.into()).collect()), needed);

            if found.gcd().is_one() {
                let members = plain(&numbers);
                let gaps: Vec<u64> = (1..3600).filter(|&number| !members.contains(number)).collect();
                let largest = gaps[gaps.len() - 1];
                let shape = found.shape().unwrap();
                prop_assert_eq!(shape, &Shape { conductor: (largest + 1).into(), genus: gaps.len().into() });
                let paired = gaps.iter().any(|&gap| 2 * gap != largest && gaps.contains(&(largest - gap)));
                prop_assert_eq!(shape.is_ender(), !paired && largest > 1);
            }
        }
    }
}
