//! Subtraction sets, and their values by mex.

use std::fmt::{self, Display};

use itertools::Itertools;
use num_bigint::BigUint;
use num_prime::PrimalityTestConfig;
use num_prime::nt_funcs::is_prime;
use num_traits::{One, ToPrimitive};

use super::period::Repeat;
use super::{Evaluator, Interval, Proof, Values};
use crate::engine::{Context, Meter};
use crate::model::Stop;
use crate::util::simd::Vectors;

/// The numbers that a move may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// Ascending, positive and not empty.
    Listed(Vec<u64>),
    Interval(Interval),
    /// Every positive number but these, which ascend.
    AllBut(Vec<u64>),
    Squares,
    Primes,
    Fibonacci,
    PowersOfTwo,
}

impl Takes {
    /// The set of these ascending, positive numbers, as an interval if it is one.
    pub(crate) fn of_list(takes: Vec<u64>) -> Self {
        match (takes.first(), takes.last()) {
            (Some(&least), Some(&most)) if most - least == takes.len() as u64 - 1 => {
                Self::Interval(Interval { least: least.into(), most: most.into() })
            }
            _ => Self::Listed(takes),
        }
    }

    /// The takes in ascending order.
    pub(crate) fn iter(&self) -> Box<dyn Iterator<Item = BigUint> + '_> {
        let from = |first: BigUint, next: fn(&BigUint) -> BigUint| {
            std::iter::successors(Some(first), move |last| Some(next(last)))
        };
        match self {
            Self::Listed(takes) => Box::new(takes.iter().map(|&take| take.into())),
            Self::Interval(Interval { least, most }) => {
                Box::new(from(least.clone(), |take| take + 1u8).take_while(move |take| take <= most))
            }
            Self::AllBut(banned) => {
                Box::new((1u64..).filter(|take| banned.binary_search(take).is_err()).map(BigUint::from))
            }
            Self::Squares => Box::new((1u128..).map(|root| (root * root).into())),
            Self::Primes => Box::new(primal_sieve::Primes::all().map(BigUint::from)),
            Self::PowersOfTwo => Box::new(from(BigUint::one(), |take| take << 1)),
            Self::Fibonacci => {
                let first = (BigUint::one(), BigUint::from(2u8));
                Box::new(
                    std::iter::successors(Some(first), |(a, b)| Some((b.clone(), a + b)))
                        .map(|(take, _)| take),
                )
            }
        }
    }

    /// Beyond 2^64 a prime is one by the Baillie–PSW test, which no known composite passes.
    pub(crate) fn contains(&self, take: &BigUint) -> bool {
        let is_in = |numbers: &[u64]| take.to_u64().is_some_and(|take| numbers.binary_search(&take).is_ok());
        match self {
            Self::Listed(takes) => is_in(takes),
            Self::Interval(Interval { least, most }) => (least..=most).contains(&take),
            Self::AllBut(banned) => !is_in(banned),
            Self::Squares => take.sqrt().pow(2) == *take,
            Self::Primes => is_prime(take, Some(PrimalityTestConfig::bpsw())).probably(),
            Self::PowersOfTwo => take.count_ones() == 1,
            Self::Fibonacci => self.iter().find(|number| number >= take).as_ref() == Some(take),
        }
    }

    /// The takes below `bound`, which is at most 2^32, if they fit the memory at `bytes` each.
    pub(super) fn below(&self, bound: usize, bytes: usize, context: &Context) -> Result<Vec<u32>, Stop> {
        let small = self.iter().map_while(|take| take.to_u32().filter(|&take| (take as usize) < bound));
        let takes: Vec<u32> = small.take(context.memory() / bytes + 1).collect();
        context.check_memory(takes.len() * bytes).map(|()| takes)
    }

    pub(super) fn largest(&self) -> Option<u64> {
        match self {
            Self::Listed(takes) => takes.last().copied(),
            Self::Interval(interval) => interval.most.to_u64(),
            _ => None,
        }
    }
}

/// The game in the notation.
impl Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listed(takes) => write!(f, "subtract:{}", takes.iter().format(",")),
            Self::Interval(Interval { least, most }) => write!(f, "subtract:{least}..{most}"),
            Self::AllBut(banned) if banned.is_empty() => f.write_str("nim"),
            Self::AllBut(banned) => write!(f, "allbut:{}", banned.iter().format(",")),
            Self::Squares => f.write_str("subtract:squares"),
            Self::Primes => f.write_str("subtract:primes"),
            Self::Fibonacci => f.write_str("subtract:fibonacci"),
            Self::PowersOfTwo => f.write_str("subtract:powers-of-2"),
        }
    }
}

/// The heaps done together, and so the least take that can be applied to them at once.
const GROUP: usize = 8;
/// The heaps between two moves of the window of masks. More copies less often, and needs a larger window.
const STRIDE: usize = 1 << 12;

pub(super) struct Subtraction(Takes);

impl Subtraction {
    pub(super) fn new(takes: Takes) -> Self {
        Self(takes)
    }
}

impl Evaluator for Subtraction {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let takes = self.0.below(len, 16, context)?;
        let (mut meter, reach) = (Meter::new(context), takes.last().map_or(0, |&take| take as usize));
        let mask_bytes = reach.saturating_mul(32).saturating_add(16 * (STRIDE + GROUP));
        // Fewer than 128 options give a value below 128.
        if takes.len() < 128 && mask_bytes <= context.memory().min(64 << 20) {
            return Vectors::detect().run(
                #[inline(always)]
                || by_masks(&takes, reach, values, len, &mut meter),
            );
        }
        let mut marks = vec![u32::MAX; takes.len() + 1];
        for heap in values.len() as u32..len as u32 {
            let usable = &takes[..takes.partition_point(|&take| take <= heap)];
            meter.spend(2 + usable.len() as u64 / 2)?;
            usable.iter().for_each(|take| marks[values.get((heap - take).into()) as usize] = heap);
            values.push(marks.iter().take_while(|&&mark| mark == heap).count() as u32);
        }
        Ok(())
    }

    fn prove(&self, values: &Values) -> Proof {
        let Some(largest) = self.0.largest() else { return Proof::NoTheorem };
        Repeat::find(values, largest)
            .map_or(Proof::Open, |repeat| repeat.judge_subtraction(values.len(), largest))
    }
}

/// Keeps each of the last `reach` values as a mask with one bit set, so that options are gathered by OR.
#[inline(always)]
fn by_masks(
    takes: &[u32],
    reach: usize,
    values: &mut Values,
    len: usize,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mask = |value: u64| -> [u64; 2] { bytemuck::cast(1u128 << value) };
    let (near, far) = takes.split_at(takes.partition_point(|&take| (take as usize) < GROUP));
    let mut masks = vec![[0; 2]; reach + STRIDE.max(reach).next_multiple_of(GROUP)];
    for (slot, heap) in masks[..reach].iter_mut().rev().zip((0..values.len()).rev()) {
        *slot = mask(values.get(heap));
    }
    let (mut at, mut left) = (reach, len - values.len() as usize);
    while left > 0 {
        meter.spend((2 * GROUP + takes.len()) as u64)?;
        if at == masks.len() {
            masks.copy_within(at - reach.., 0);
            at = reach;
        }
        let mut group = [[0u64; 2]; GROUP];
        for &take in far {
            let source = masks[at - take as usize..][..GROUP].as_flattened();
            group.as_flattened_mut().iter_mut().zip(source).for_each(|(options, mask)| *options |= mask);
        }
        for options in &group[..left.min(GROUP)] {
            let earlier = near.iter().map(|&take| bytemuck::cast::<_, u128>(masks[at - take as usize]));
            let value =
                earlier.fold(bytemuck::cast(*options), |options: u128, mask| options | mask).trailing_ones();
            values.push(value);
            masks[at] = mask(value.into());
            (at, left) = (at + 1, left - 1);
        }
    }
    Ok(())
}
