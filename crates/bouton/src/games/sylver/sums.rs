//! A position of any gcd in machine words, as the prover needs them by the thousand.

use std::fmt::{self, Display};

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::apery::round_robin;
use crate::model::Stop;
use crate::util::words::{count, shortened};

/// The largest generator, and the largest that the least one may be once the gcd is divided out.
const LARGEST: u64 = 1 << 40;
const LARGEST_LEAST: u64 = 1 << 16;

/// The gcd g times a semigroup S with gcd 1. The empty position has gcd 0.
#[derive(Clone, Debug)]
pub(super) struct Sums {
    /// Minimal and ascending.
    pub generators: Vec<u64>,
    pub gcd: u64,
    /// The Apéry set of S.
    least: Vec<u64>,
}

impl Sums {
    pub(super) fn new(mut numbers: Vec<u64>) -> Result<Self, Stop> {
        numbers.sort_unstable();
        numbers.dedup();
        let gcd = numbers.iter().fold(0, |gcd, number| number.gcd(&gcd));
        let reduced: Vec<u64> = numbers.iter().map(|number| number / gcd).collect();
        let (least, needed) = match (reduced.first(), numbers.last()) {
            (Some(&modulus @ ..=LARGEST_LEAST), Some(..=LARGEST)) => {
                round_robin(&reduced, modulus as u32, 1 << 63)?
            }
            (None, _) => (vec![0], Vec::new()),
            _ => return Err(too_large()),
        };
        let generators =
            numbers.into_iter().zip(needed).filter_map(|(number, needed)| needed.then_some(number));
        Ok(Self { generators: generators.collect(), gcd, least })
    }

    pub(super) fn of(numbers: &[BigUint]) -> Result<Self, Stop> {
        Self::new(numbers.iter().map(ToPrimitive::to_u64).collect::<Option<_>>().ok_or_else(too_large)?)
    }

    pub(super) fn with(&self, named: u64) -> Result<Self, Stop> {
        Self::new(self.generators.iter().copied().chain([named]).collect())
    }

    /// What making one costs, in steps.
    pub(super) fn cost(&self) -> u64 {
        150 + self.least.len() as u64 * self.generators.len() as u64
    }

    /// Whether S holds this number.
    pub(super) fn reduced_holds(&self, number: u64) -> bool {
        number >= self.least[(number % self.least.len() as u64) as usize]
    }

    pub(super) fn is_legal(&self, number: u64) -> bool {
        number > 1 && !(number.is_multiple_of(self.gcd) && self.reduced_holds(number / self.gcd))
    }

    /// One more than the largest gap of S.
    pub(super) fn conductor(&self) -> u64 {
        self.least.iter().max().map_or(0, |largest| largest + 1 - self.least.len() as u64)
    }

    /// The gaps in each class but 0 of a member, where the gcd is 1.
    pub(super) fn gap_counts(&self, member: u64) -> Option<Vec<u32>> {
        // The gaps of a class come before its members.
        let count = |class: u64| {
            let (mut gaps, mut most) = (0, self.conductor() / member + 1);
            while gaps < most {
                let middle = gaps.midpoint(most);
                if self.reduced_holds(class + middle * member) { most = middle } else { gaps = middle + 1 }
            }
            u32::try_from(gaps).ok()
        };
        (self.gcd == 1 && self.reduced_holds(member)).then(|| (1..member).map(count).collect())?
    }

    pub(super) fn genus(&self) -> u64 {
        self.least.iter().map(|member| member / self.least.len() as u64).sum()
    }

    pub(super) fn is_ender(&self) -> bool {
        self.gcd == 1 && 2 * self.genus() <= self.conductor() + 1 && self.conductor() > 2
    }

    /// Whether the Quiet End theorem leaves finitely many moves: the gcd is 2 or 3, and S is symmetric.
    /// It does not hold for {2} and {3}, where a move leaves {2,3}.
    pub(super) fn is_short(&self) -> bool {
        matches!(self.gcd, 2 | 3) && self.conductor() > 0 && 2 * self.genus() == self.conductor()
    }

    /// Whether a move loses by the Quiet End theorem, which holds for any gcd.
    pub(super) fn ends_quietly(&self, named: u64) -> bool {
        let leaves_2_3 = matches!((&self.generators[..], named), ([2], 3) | ([3], 2));
        named.gcd(&self.gcd) == 1
            && self.reduced_holds(named)
            && 2 * self.genus() == self.conductor()
            && !leaves_2_3
    }

    /// Whether it is {8,12}, or {8,12,8n+2,8n+6} with n ≥ 1, where every move has its partner.
    pub(super) fn is_paired(&self) -> bool {
        match self.generators[..] {
            [8, 12] | [8, 10, 12, 14] => true,
            [8, 12, low, high] => low % 8 == 2 && high == low + 4,
            _ => false,
        }
    }

    /// The members of S up to 127, if no gap is larger.
    pub(super) fn reduced_mask(&self) -> Option<u128> {
        (self.conductor() <= 128).then(|| {
            (0..128).filter(|&number| self.reduced_holds(number)).fold(0, |mask, number| mask | 1 << number)
        })
    }
}

impl Display for Sums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", shortened(&self.generators.iter().join(","), 80))
    }
}

fn too_large() -> Stop {
    Stop::Beyond(format!(
        "the prover holds numbers up to 2^40, the least at most {} times their gcd",
        count(LARGEST_LEAST)
    ))
}
