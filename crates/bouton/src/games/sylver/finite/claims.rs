//! The hashes of positions that some thread has long been working on. Only a hint for the order of work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// More slots make it rarer that one claim hides another, and take more of the cache that the threads share.
const SLOTS: usize = 1 << 13;

pub(super) struct Claims(Vec<AtomicU64>);

impl Claims {
    pub(super) fn new() -> Self {
        Self(std::iter::repeat_with(AtomicU64::default).take(SLOTS).collect())
    }

    #[inline(always)]
    pub(super) fn holds(&self, hash: u64) -> bool {
        self.0[hash as usize % SLOTS].load(Relaxed) == hash
    }

    pub(super) fn take(&self, hash: u64) {
        self.0[hash as usize % SLOTS].store(hash, Relaxed);
    }

    pub(super) fn release(&self, hash: u64) {
        self.0[hash as usize % SLOTS].store(0, Relaxed);
    }
}
