//! The set of known P-positions, shared by all threads without locks.
//!
//! Keys are stored whole but packed, by open addressing. In front stands a Bloom filter, small enough to stay in
//! cache, which turns away nearly every position that is not there. Only the keys ever confirm one.
//!
//! Each word is stored complemented, so none is 0. An empty slot is all zeros, and a slot that another
//! thread is still writing equals no key at all.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::kernel::Kernel;
use super::packing::Packing;
use crate::model::Stop;

/// The size that a table starts with. More saves growing it in a large search, and makes each tiny one slower to
/// start.
const FIRST_BYTES: usize = 8 << 10;
const FEWEST_SLOTS: usize = 16;
/// The most that is set aside for a proof.
const SET_ASIDE_BYTES: usize = 1 << 30;
const HUGE_PAGE: usize = 2 << 20;

/// Words with a few bits set. A key sets one of these, rotated, in one word of the filter.
static PATTERNS: [u64; 256] = {
    let (mut patterns, mut state, mut index) = ([0u64; 256], 1u64, 0);
    while index < patterns.len() {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        patterns[index] |= 1 << (state >> 58);
        index += (patterns[index].count_ones() == 5) as usize;
    }
    patterns
};

/// A view of the filter, whose length is a power of 2 above 1. Like the table, it is in the order of the hashes, so
/// rebuilding both takes one pass through memory.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a> {
    words: &'a [AtomicU64],
    shift: u32,
}

impl Filter<'_> {
    #[inline(always)]
    fn locate(&self, hash: u64) -> (&AtomicU64, u64) {
        assert!(
            !self.words.is_empty(),
            "this is lifted out of loops, and spares each probe its bounds check"
        );
        let pattern = PATTERNS[usize::from((hash >> 8) as u8)].rotate_left(hash as u32);
        (&self.words[(hash >> self.shift) as usize & (self.words.len() - 1)], pattern)
    }

    #[inline(always)]
    pub(super) fn word(&self, hash: u64) -> &AtomicU64 {
        self.locate(hash).0
    }

    /// The set of those of at most 64 hashes that pass.
    #[inline(always)]
    pub(super) fn passing(self, hashes: &[u64]) -> u64 {
        let (fours, rest) = hashes.as_chunks::<4>();
        let add = |passing: u64, &hash: &u64| 2 * passing + u64::from(self.passes(hash));
        fours.iter().rfold(rest.iter().rfold(0, add), |passing, four| four.iter().rfold(passing, add))
    }

    /// False only for a key that is not in the table.
    #[inline(always)]
    pub(super) fn passes(&self, hash: u64) -> bool {
        let (word, pattern) = self.locate(hash);
        !word.load(Relaxed) & pattern == 0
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
    /// The packed keys that it had no room for. There is no list if it forgets, or once they are too many.
    set_aside: Mutex<Option<Vec<u64>>>,
}

impl Table {
    /// An empty table for the positions below a root, that will never take more than `bytes`. Unless it
    /// `forgets`, it sets aside the keys that it has no room for.
    pub(super) fn new<K: Kernel>(root: &[u32], bytes: usize, forgets: bool) -> Result<Self, Stop> {
        let packing = Packing::new::<K>(root);
        let key_words = packing.words();
        // Beside its key, a slot has up to a byte of filter, and a bit while the table is rebuilt.
        let most_slots = bytes / (64 * key_words + 9) * 8;
        if most_slots < FEWEST_SLOTS {
            return Err(Stop::Memory);
        }
        let ((keys, filter, len), set_aside) = (Default::default(), Mutex::new((!forgets).then(Vec::new)));
        let mut table =
            Self { keys, filter, packing, key_words, slots: 0, most_slots, purges: 0, len, set_aside };
        table.resize((FIRST_BYTES / (8 * key_words)).clamp(FEWEST_SLOTS, most_slots));
        Ok(table)
    }

    #[inline(always)]
    pub(super) fn filter(&self) -> Filter<'_> {
        Filter { words: &self.filter, shift: 64 - self.filter.len().ilog2() }
    }

    pub(super) fn slots(&self) -> usize {
        self.slots
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash >> (64 - usize::BITS)) * self.slots as u128) >> usize::BITS) as usize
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
        self.contains_packed(self.pack::<K>(key).as_ref(), hash)
    }

    #[inline(always)]
    pub(super) fn pack<K: Kernel>(&self, key: &K::Key) -> K::Key {
        self.packing.pack::<K>(key)
    }

    /// [`Self::contains`] for a key that is packed already.
    #[inline(always)]
    pub(super) fn contains_packed(&self, packed: &[u64], hash: u64) -> bool {
        // A length that is known here unrolls the comparison.
        match self.key_words {
            1 => self.holds(&packed[..1], hash),
            2 => self.holds(&packed[..2], hash),
            words => self.holds(&packed[..words], hash),
        }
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

    /// Adds a key, unless other threads have taken the last room. If it is new, says whether the table is crowded.
    #[inline(always)]
    pub(super) fn insert<K: Kernel>(&self, key: &K::Key, hash: u64) -> Option<bool> {
        let packed = self.packing.pack::<K>(key);
        let key = &packed.as_ref()[..self.key_words];
        if self.holds(key, hash) {
            return None;
        }
        let len = self.len.0.fetch_add(1, Relaxed) + 1;
        if len >= self.slots {
            self.set_aside(key);
            return Some(true);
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
        Some(len >= self.crowded_from())
    }

    #[cold]
    fn set_aside(&self, key: &[u64]) {
        let mut list = self.set_aside.lock().unwrap_or_else(PoisonError::into_inner);
        list.take_if(|list| 8 * list.len() > SET_ASIDE_BYTES || list.try_reserve(key.len()).is_err());
        list.iter_mut().for_each(|list| list.extend(key));
    }

    /// Every key that it was ever given and that is `wanted`, packed, in the table's own memory.
    pub(super) fn into_keys(self, mut wanted: impl FnMut(&[u32]) -> bool) -> Option<(Vec<u64>, Packing)> {
        let Self { keys, packing, key_words, set_aside, .. } = self;
        let set_aside = set_aside.into_inner().unwrap_or_else(PoisonError::into_inner)?;
        let mut words: Vec<u64> = keys.into_iter().map(|word| !word.into_inner()).collect();
        words.extend(set_aside);
        let (mut kept, mut counts) = (0, vec![0; packing.lanes()]);
        for at in (0..words.len()).step_by(key_words) {
            if words[at] != u64::MAX {
                packing.unpack(&words[at..at + key_words], &mut counts);
                if wanted(&counts) {
                    words.copy_within(at..at + key_words, kept);
                    kept += key_words;
                }
            }
        }
        words.truncate(kept);
        words.shrink_to_fit();
        Some((words, packing))
    }

    #[inline(always)]
    fn crowded_from(&self) -> usize {
        self.slots / 8 * if self.slots == self.most_slots { 7 } else { 5 }
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.len.0.load(Relaxed) >= self.crowded_from()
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
        let mut counts = vec![0; self.packing.lanes()];
        for from in (0..old_slots).rev() {
            if is_placed(&placed, from) {
                continue;
            }
            stored.fill(u64::MAX);
            self.exchange(from, &mut stored);
            while stored[0] != u64::MAX {
                self.packing.unpack_key::<K>(&stored, &mut counts, &mut key);
                let hash = kernel.hash(&key);
                if is_doomed(hash) {
                    self.set_aside(&stored);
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

        self.filter = Vec::new();
        let filter_words = 1 << (self.slots / 8).ilog2();
        self.filter = room_for(filter_words);
        self.filter.resize_with(filter_words, AtomicU64::default);
    }
}

/// An empty list that is ready for so many items, which will be read at random.
pub(super) fn room_for<T>(items: usize) -> Vec<T> {
    let mut room = Vec::with_capacity(items);
    prefer_huge_pages(&mut room);
    room
}

/// Asks for huge pages under the unused capacity, since random probes otherwise miss the TLB.
/// Where that is not on offer, nothing changes but the speed.
fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    let spare = items.spare_capacity_mut();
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
