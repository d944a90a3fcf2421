//! Seeded chance.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct SeededRng(SplitMix64);

impl SeededRng {
    /// The luck of one of many, so that it does not depend on the others having been played.
    #[inline]
    pub(crate) fn of(key: u64, index: u64) -> Self {
        Self(SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(key.wrapping_add(index)).next_u64()))
    }

    /// A key for further luck.
    pub(crate) fn key(mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. Its bias is at most `bound` in 2^64.
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    #[inline]
    pub(crate) fn happens(&mut self, chance: f64) -> bool {
        (self.below(1 << 53) as f64) < chance * (1u64 << 53) as f64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.index(last + 1)));
    }
}
