//! The set of known P-positions, shared by all threads without locks.
//!
//! Keys are stored whole but packed, by open addressing. In front stands a Bloom filter, small enough to stay in
//! cache, which turns away nearly every position that is not there. Only the keys ever confirm one.
//!
//! Each word is stored complemented, so none is 0. An empty slot is all zeros, and a slot that another
//! thread is still writing equals no key at all.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::kernel::{Kernel, select};
use super::packing::Packing;
use crate::model::Stop;

/// The size that a table starts with. More saves growing it in a large search, and makes each tiny one slower to
/// start.
const FIRST_BYTES: usize = 8 << 10;
const FEWEST_SLOTS: usize = 16;
const HUGE_PAGE: usize = 2 << 20;

/// Words with a few bits set. A key sets one of these in one word of the filter.
static PATTERNS: [u64; 1024] = {
    let (mut patterns, mut state, mut index) = ([0u64; 1024], 1u64, 0);
    while index < patterns.len() {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        patterns[index] |= 1 << (state >> 58);
        index += (patterns[index].count_ones() == 4) as usize;
    }
    patterns
};

/// A view of the filter, whose length is a power of 2.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a>(&'a [AtomicU64]);

impl Filter<'_> {
    #[inline(always)]
    fn locate(&self, hash: u64) -> (&AtomicU64, u64) {
        (&self.0[hash as usize & (self.0.len() - 1)], PATTERNS[(hash >> 54) as usize])
    }

    #[inline(always)]
    pub(super) fn word(&self, hash: u64) -> &AtomicU64 {
        self.locate(hash).0
    }

    /// Those `among` 64 hashes that pass.
    #[inline(always)]
    pub(super) fn passing(&self, among: u64, hashes: &[u64; 64]) -> u64 {
        select(among, |at| self.passes(hashes[at]))
    }

    /// False only for a key that is not in the table.
    #[inline(always)]
    pub(super) fn passes(&self, hash: u64) -> bool {
        let (word, pattern) = self.locate(hash);
        word.load(Relaxed) & pattern == pattern
    }
}

/// On a cache line of its own, so that counting does not slow the readers.
#[derive(Default)]
#[repr(align(64))]
struct Count(AtomicUsize);

pub(super) struct Table {
    keys: Vec<AtomicU64>,
    filter: Vec<AtomicU64>,
    packing: Packing,
    key_words: usize,
    slots: usize,
    most_slots: usize,
    purges: u64,
    len: Count,
}

impl Table {
    /// An empty table for the positions below a root, that will never take more than `bytes`.
    pub(super) fn new(root: &[u32], bytes: usize) -> Result<Self, Stop> {
        let packing = Packing::new(root);
        let key_words = packing.words();
        // Beside its key, a slot has up to a byte of filter, and a bit while the table is rebuilt.
        let most_slots = bytes / (64 * key_words + 9) * 8;
        if most_slots < FEWEST_SLOTS {
            return Err(Stop::Memory);
        }
        let (keys, filter, len) = Default::default();
        let mut table = Self { keys, filter, packing, key_words, slots: 0, most_slots, purges: 0, len };
        table.resize((FIRST_BYTES / (8 * key_words)).clamp(FEWEST_SLOTS, most_slots));
        Ok(table)
    }

    #[inline(always)]
    pub(super) fn filter(&self) -> Filter<'_> {
        assert!(!self.filter.is_empty(), "this spares each probe its bounds check");
        Filter(&self.filter)
    }

    pub(super) fn slots(&self) -> usize {
        self.slots
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots as u128) >> 64) as usize
    }

    #[inline(always)]
    fn next(&self, slot: usize) -> usize {
        if slot + 1 == self.slots { 0 } else { slot + 1 }
    }

    #[inline(always)]
    fn slot(&self, slot: usize, key_words: usize) -> &[AtomicU64] {
        &self.keys[slot * key_words..][..key_words]
    }

    /// The word that a look-up reads first.
    #[inline(always)]
    pub(super) fn first_read(&self, hash: u64) -> &AtomicU64 {
        &self.keys[self.home(hash) * self.key_words]
    }

    #[inline(always)]
    pub(super) fn contains<K: Kernel>(&self, key: &K::Key, hash: u64) -> bool {
        self.holds(&self.packing.pack::<K>(key).as_ref()[..self.key_words], hash)
    }

    #[inline(always)]
    fn holds(&self, key: &[u64], hash: u64) -> bool {
        let mut slot = self.home(hash);
        loop {
            let stored = self.slot(slot, key.len());
            if stored
                .iter()
                .zip(key)
                .fold(0, |difference, (word, key)| difference | (word.load(Relaxed) ^ !key))
                == 0
            {
                return true;
            }
            if stored[0].load(Relaxed) == 0 {
                return false;
            }
            slot = self.next(slot);
        }
    }

    /// [`Self::contains`], but quicker where the answer is no.
    #[inline(always)]
    pub(super) fn knows<K: Kernel>(&self, key: &K::Key, hash: u64) -> bool {
        self.filter().passes(hash) && self.contains::<K>(key, hash)
    }

    /// Adds a key. If other threads have taken the last room, it is forgotten instead.
    #[inline(always)]
    pub(super) fn insert<K: Kernel>(&self, key: &K::Key, hash: u64) {
        let packed = self.packing.pack::<K>(key);
        let key = &packed.as_ref()[..self.key_words];
        if self.holds(key, hash) || self.len.0.fetch_add(1, Relaxed) + 1 >= self.slots {
            return;
        }
        let mut slot = self.home(hash);
        loop {
            let stored = self.slot(slot, key.len());
            if stored[0].load(Relaxed) == 0
                && stored[0].compare_exchange(0, !key[0], Relaxed, Relaxed).is_ok()
            {
                stored.iter().zip(key).skip(1).for_each(|(word, key)| word.store(!key, Relaxed));
                break;
            }
            slot = self.next(slot);
        }
        let filter = self.filter();
        let (word, pattern) = filter.locate(hash);
        word.fetch_or(pattern, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_crowded(&self) -> bool {
        let eighths = if self.slots == self.most_slots { 7 } else { 5 };
        self.len.0.load(Relaxed) >= self.slots * eighths / 8
    }

    /// Doubles the table in place or, where memory is full, forgets an eighth of it.
    #[inline(always)]
    pub(super) fn make_room<K: Kernel>(&mut self, kernel: &K) {
        let old_slots = self.slots;
        self.resize((2 * old_slots).min(self.most_slots));
        let full = self.slots == old_slots && self.is_crowded();
        self.purges += u64::from(full);
        let salt = self.purges.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1;
        let is_doomed = |hash: u64| full && hash.wrapping_mul(salt) >> 61 == 0;

        // Keys mostly move up, so going downward seldom meets one that has yet to move.
        let mut placed = vec![0u64; self.slots.div_ceil(64)];
        let is_placed = |placed: &[u64], slot: usize| placed[slot / 64] >> (slot % 64) & 1 == 1;
        let (mut stored, mut key, mut len) = (vec![0; self.key_words], kernel.root(), 0);
        for from in (0..old_slots).rev() {
            if is_placed(&placed, from) {
                continue;
            }
            stored.fill(u64::MAX);
            self.exchange(from, &mut stored);
            while stored[0] != u64::MAX {
                self.packing.unpack::<K>(&stored, &mut key);
                let hash = kernel.hash(&key);
                if is_doomed(hash) {
                    break;
                }
                let mut slot = self.home(hash);
                while is_placed(&placed, slot) {
                    slot = self.next(slot);
                }
                placed[slot / 64] |= 1 << (slot % 64);
                self.exchange(slot, &mut stored);
                let filter = self.filter();
                let (word, pattern) = filter.locate(hash);
                word.store(word.load(Relaxed) | pattern, Relaxed);
                len += 1;
            }
        }
        *self.len.0.get_mut() = len;
    }

    /// Swaps a key with the one in a slot. An empty slot reads as all ones.
    #[inline(always)]
    fn exchange(&mut self, slot: usize, key: &mut [u64]) {
        for (word, key) in self.keys[slot * key.len()..].iter_mut().zip(key) {
            *key = !std::mem::replace(word.get_mut(), !*key);
        }
    }

    /// Extends the keys towards `slots`, as far as the system allows, and empties the filter.
    fn resize(&mut self, slots: usize) {
        // A large table reserves all its address space at once, so that it never has to be copied.
        // Only the pages in use take memory.
        let is_large = slots * self.key_words * 8 > FIRST_BYTES * 32;
        if is_large && self.keys.capacity() < slots * self.key_words {
            while self.keys.try_reserve_exact((self.most_slots - self.slots) * self.key_words).is_err() {
                self.most_slots = (self.most_slots / 2).max(self.slots);
            }
            prefer_huge_pages(&mut self.keys);
        }
        self.slots = slots.min(self.most_slots);
        self.keys.resize_with(self.slots * self.key_words, AtomicU64::default);

        let filter_words = 1 << (self.slots / 8).ilog2();
        self.filter = Vec::new();
        self.filter.reserve_exact(filter_words);
        prefer_huge_pages(&mut self.filter);
        self.filter.resize_with(filter_words, AtomicU64::default);
    }
}

/// Asks for huge pages under the unused capacity, since random probes otherwise miss the TLB.
/// Where that is not on offer, nothing changes but the speed.
fn prefer_huge_pages(words: &mut Vec<AtomicU64>) {
    let spare = words.spare_capacity_mut();
    let skipped = spare.as_ptr().align_offset(HUGE_PAGE).min(spare.len());
    let aligned = &mut spare[skipped..];
    let bytes = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        #[cfg(target_os = "linux")]
        #[allow(unsafe_code)]
        // SAFETY: the range is page-aligned and lies inside this allocation, and the advice changes no content.
        unsafe {
            libc::madvise(aligned.as_mut_ptr().cast(), bytes, libc::MADV_HUGEPAGE);
        }
    }
}
