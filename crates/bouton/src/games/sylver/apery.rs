//! Apéry sets: the least member of a semigroup in each residue class of its least generator.
//!
//! Built by the round-robin algorithm of Böcker and Lipták, *Algorithmica* 48 (2007).

use std::ops::Add;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::engine::watch;
use crate::model::Stop;

/// The most bytes, and the most relaxation steps, that one Apéry set may take.
const MAX_BYTES: u64 = 160 << 20;
const MAX_STEPS: u64 = 400_000_000;
/// The relaxation steps between two looks at the clock: a few milliseconds, or more with long numbers.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 18;

/// The Apéry set of a semigroup with gcd 1, in machine words where they cannot overflow.
pub(super) enum Apery {
    Short(Vec<u64>),
    Long(Vec<BigUint>),
}

impl Apery {
    /// The set for ascending `generators` with gcd 1, and for each whether it is needed.
    /// `None` if that is too much work, or if the [`watch`] ends it.
    pub(super) fn new(generators: &[BigUint]) -> Option<(Self, Vec<bool>)> {
        let modulus = generators.first()?.to_u32()?;
        // No member of the set is a sum of `modulus` or more generators.
        let bits = generators.last()?.bits() + u64::from(modulus.ilog2()) + 1;
        let (bytes, slowness) = if bits < 63 { (8, 1) } else { (64 + bits / 8, 16 + bits / 256) };
        let rounds = generators.len().min(modulus as usize) as u64;
        let steps = (u64::from(modulus) * rounds).saturating_mul(slowness);
        if u64::from(modulus) * bytes > MAX_BYTES || steps > MAX_STEPS {
            return None;
        }
        Some(if bits < 63 {
            let short: Vec<u64> = generators.iter().filter_map(ToPrimitive::to_u64).collect();
            let (least, needed) = round_robin(&short, modulus, 1 << 63).ok()?;
            (Self::Short(least), needed)
        } else {
            let (least, needed) = round_robin(generators, modulus, BigUint::from(1u8) << bits).ok()?;
            (Self::Long(least), needed)
        })
    }

    /// The largest member and the total of all.
    pub(super) fn largest_and_total(&self) -> (BigUint, BigUint) {
        match self {
            Self::Short(least) => {
                let total: u128 = least.iter().copied().map(u128::from).sum();
                (least.iter().copied().max().unwrap_or(0).into(), total.into())
            }
            Self::Long(least) => (least.iter().max().cloned().unwrap_or_default(), least.iter().sum()),
        }
    }

    /// The least member in a class.
    pub(super) fn at(&self, class: usize) -> BigUint {
        match self {
            Self::Short(least) => least[class].into(),
            Self::Long(least) => least[class].clone(),
        }
    }

    /// The classes whose member, plus any of these generators, is no longer in the set.
    pub(super) fn maximal(&self, generators: &[BigUint]) -> Vec<usize> {
        match self {
            Self::Short(least) => {
                maximal(least, &generators.iter().filter_map(ToPrimitive::to_u64).collect::<Vec<_>>())
            }
            Self::Long(least) => maximal(least, generators),
        }
    }

    /// How often each generator stands in a sum for the member in a class.
    pub(super) fn factorise(&self, class: usize, generators: &[BigUint]) -> Vec<u64> {
        match self {
            Self::Short(least) => factorise(
                least,
                class,
                &generators.iter().filter_map(ToPrimitive::to_u64).collect::<Vec<_>>(),
            ),
            Self::Long(least) => factorise(least, class, generators),
        }
    }

    /// The number of gaps in each class but 0, if those fit 32 bits.
    pub(super) fn gap_counts(&self) -> Option<Vec<u32>> {
        match self {
            Self::Short(least) => least[1..].iter().map(|&w| (w / least.len() as u64).to_u32()).collect(),
            Self::Long(least) => least[1..].iter().map(|w| (w / least.len()).to_u32()).collect(),
        }
    }
}

pub(super) trait Member:
    Integer + Clone + From<u32> + ToPrimitive + for<'a> Add<&'a Self, Output = Self>
{
    fn class(&self, classes: usize) -> usize {
        self.mod_floor(&(classes as u32).into()).to_usize().unwrap_or(0)
    }
}

impl Member for u64 {}
impl Member for BigUint {}

fn maximal<T: Member>(least: &[T], generators: &[T]) -> Vec<usize> {
    let mut classes: Vec<usize> = (0..least.len()).collect();
    for generator in &generators[1..] {
        let stride = generator.class(least.len());
        classes.retain(|&class| least[(class + stride) % least.len()] != least[class].clone() + generator);
    }
    classes
}

/// What is left of a member of the set, once a generator of its sum is taken off, is in the set too.
fn factorise<T: Member>(least: &[T], mut class: usize, generators: &[T]) -> Vec<u64> {
    let times = |generator: &T| {
        let (back, mut times) = (least.len() - generator.class(least.len()), 0);
        while least[(class + back) % least.len()].clone() + generator == least[class] {
            (class, times) = ((class + back) % least.len(), times + 1);
        }
        times
    };
    generators.iter().map(times).collect()
}

/// `unreached` exceeds every member, and adding a generator to it does not overflow.
pub(super) fn round_robin<T: Member>(
    generators: &[T],
    modulus: u32,
    unreached: T,
) -> Result<(Vec<T>, Vec<bool>), Stop> {
    let classes = modulus as usize;
    let mut least = vec![unreached; classes];
    least[0] = T::zero();
    let mut needed = vec![true];
    let mut steps = 0u64;
    for generator in &generators[1..] {
        let stride = generator.class(classes);
        let is_new = *generator < least[stride];
        needed.push(is_new);
        if !is_new {
            continue;
        }
        let cycles = classes.gcd(&stride);
        for cycle in 0..cycles {
            // The least entry of a cycle cannot improve, so one lap from there settles the rest.
            let lowest = (cycle..classes).step_by(cycles).min_by_key(|&class| &least[class]);
            let mut class = lowest.unwrap_or(cycle);
            let mut reached = least[class].clone();
            for _ in 1..classes / cycles {
                steps += 1;
                if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                    watch::check()?;
                }
                class += stride;
                class -= if class >= classes { classes } else { 0 };
                reached = reached + generator;
                if reached < least[class] {
                    least[class].clone_from(&reached);
                } else {
                    reached.clone_from(&least[class]);
                }
            }
        }
    }
    Ok((least, needed))
}
