//! What steers the threads: the costs of couples that are not decided, and which couples some thread is working on.
//!
//! Nothing here is part of a proof, so entries overwrite each other and are known by a few bits of hash.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32};

use super::super::costs::Costs;
use super::Couple;
use super::table::hash;

/// A cost is kept as a float with five bits of fraction and six of exponent.
const COST_BITS: u32 = 11;
const DROPPED_BITS: u32 = 18;
const VISIT_COUNTERS: usize = 1 << 12;

pub(super) struct Estimates {
    costs: Box<[AtomicU32]>,
    visits: Box<[AtomicU16]>,
}

impl Couple {
    #[inline]
    fn hash(self) -> u64 {
        hash([self.part.key[0], self.part.key[1] ^ u64::from(self.heap) << 40])
    }
}

impl Estimates {
    pub(super) fn new(entries: usize) -> Self {
        Self {
            costs: (0..entries.max(1)).map(|_| AtomicU32::new(0)).collect(),
            visits: (0..VISIT_COUNTERS).map(|_| AtomicU16::new(0)).collect(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.costs) + size_of_val(&*self.visits)
    }

    /// The same costs in a table of another size. Each is copied to all the places where its couple may belong.
    pub(super) fn resized(&self, entries: usize) -> Self {
        let resized = Self::new(entries);
        for (index, place) in resized.costs.iter().enumerate() {
            let old = (2 * index as u64 + 1) * self.costs.len() as u64 / (2 * resized.costs.len() as u64);
            place.store(self.costs[old as usize].load(Relaxed), Relaxed);
        }
        resized
    }

    /// The place of a couple, and the bits by which it is known there.
    #[inline]
    fn place(&self, couple: Couple) -> (&AtomicU32, u32) {
        let hash = couple.hash();
        let index = ((hash >> 32) * self.costs.len() as u64) >> 32;
        (&self.costs[index as usize], (hash as u32 >> (2 * COST_BITS)).max(1))
    }

    #[inline]
    pub(super) fn get(&self, couple: Couple) -> Option<Costs> {
        let (place, tag) = self.place(couple);
        let entry = place.load(Relaxed);
        let cost =
            |bits: u32| f32::from_bits(((bits % (1 << COST_BITS)) << DROPPED_BITS) + 1f32.to_bits()) as u64;
        (entry >> (2 * COST_BITS) == tag).then(|| Costs { win: cost(entry >> COST_BITS), loss: cost(entry) })
    }

    pub(super) fn set(&self, couple: Couple, costs: Costs) {
        let (place, tag) = self.place(couple);
        let bits = |cost: u64| ((cost.clamp(1, 1 << 62) as f32).to_bits() - 1f32.to_bits()) >> DROPPED_BITS;
        place.store(tag << (2 * COST_BITS) | bits(costs.win) << COST_BITS | bits(costs.loss), Relaxed);
    }

    /// The number of threads that have this couple on their path, or a little more.
    #[inline]
    pub(super) fn visits(&self, couple: Couple) -> &AtomicU16 {
        &self.visits[(couple.hash() >> 32) as usize % VISIT_COUNTERS]
    }
}
