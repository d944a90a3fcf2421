//! What is proved about each component, shared by all threads.
//!
//! Reading takes no lock. As in a Swiss table, one word holds a byte of hash for each of eight slots. A writer holds
//! its segment's lock, fills a slot, and only then publishes that byte. A key never moves or goes while the table is
//! shared, and it is always compared whole.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use crate::engine::KeyedPart;

/// Segments grow one after another, so that growth needs little spare memory.
const SEGMENTS: usize = 32;
const GROUP: usize = 8;
const EACH_BYTE: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = EACH_BYTE << 7;

/// A component's Grundy value, or else some small numbers that are not its value, with a rank for its difficulty.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Knowledge(u32);

impl Knowledge {
    const BITS: u32 = 25;
    const CONTENT: u32 = (1 << Self::BITS) - 1;
    const IS_VALUED: u32 = 1 << 31;
    pub(super) const RANKS: usize = 64;

    /// A value too large to hold is forgotten.
    pub(super) fn of_value(value: u32) -> Self {
        if value <= Self::CONTENT { Self(Self::IS_VALUED | value) } else { Self::default() }
    }

    /// From a set of numbers as bits.
    pub(super) fn of_excluded(numbers: u64) -> Self {
        Self(numbers as u32 & Self::CONTENT)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u32> {
        (self.0 & Self::IS_VALUED != 0).then_some(self.0 & Self::CONTENT)
    }

    /// Whether the couple with this heap is lost, if that is known.
    #[inline]
    pub(super) fn is_lost_beside(self, heap: u32) -> Option<bool> {
        match self.value() {
            Some(value) => Some(value == heap),
            None => (heap < Self::BITS && self.0 >> heap & 1 == 1).then_some(false),
        }
    }

    /// The least number from this one on that may be the value of a component which has none yet.
    #[inline]
    pub(super) fn next_candidate(self, least: u32) -> u32 {
        least + (self.0 & Self::CONTENT).unbounded_shr(least).trailing_ones()
    }

    pub(super) fn rank(self) -> usize {
        (self.0 >> Self::BITS) as usize % Self::RANKS
    }

    /// The rank rises by eight each time that the difficulty doubles.
    fn ranked(self, difficulty: u32) -> Self {
        let rank = ((difficulty.max(1) as f32).to_bits() - 1f32.to_bits()) >> 20;
        Self(self.0 | rank.min(Self::RANKS as u32 - 1) << Self::BITS)
    }

    fn and(self, new: Self) -> Self {
        match (self.value(), new.value()) {
            (Some(_), _) => self,
            (None, Some(_)) => new,
            (None, None) => Self(self.0 | new.0 & Self::CONTENT),
        }
    }
}

#[inline]
pub(super) fn hash(key: [u64; 2]) -> u64 {
    let mixed = (key[0] ^ key[1].wrapping_mul(0xD6E8_FEB8_6659_FD93)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// On a cache line of its own, so that a writer does not slow the readers.
#[repr(align(64))]
#[derive(Default)]
struct Count(Mutex<usize>);

/// A slot is its knowledge and then `WORDS` words of key.
struct Segment<const WORDS: usize> {
    tags: Box<[AtomicU64]>,
    slots: Box<[AtomicU32]>,
    len: Count,
}

impl<const WORDS: usize> Segment<WORDS> {
    const GROUP_BYTES: usize = GROUP * (1 + 4 * (1 + WORDS));

    fn new(groups: usize) -> Self {
        Self {
            tags: (0..groups).map(|_| AtomicU64::new(0)).collect(),
            slots: (0..groups * GROUP * (1 + WORDS)).map(|_| AtomicU32::new(0)).collect(),
            len: Count::default(),
        }
    }

    #[inline]
    fn slot(&self, index: usize) -> &[AtomicU32] {
        &self.slots[index * (1 + WORDS)..][..1 + WORDS]
    }

    #[inline]
    fn key_in(slot: &[AtomicU32]) -> [u64; 2] {
        let word = |at: usize| slot.get(at).map_or(0, |word| u64::from(word.load(Relaxed)));
        [word(1) | word(2) << 32, word(3) | word(4) << 32]
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.tags.len() as u64) >> 32) as usize
    }

    #[inline]
    fn tag(hash: u64) -> u64 {
        0x80 | hash >> 16 & 0x7f
    }

    /// The slot that has the key, or else the free one where it belongs. There always is a free one.
    #[inline]
    fn find(&self, key: [u64; 2], hash: u64) -> Result<&[AtomicU32], usize> {
        let mut group = self.home(hash);
        loop {
            let tags = self.tags[group].load(Acquire);
            let differences = tags ^ (Self::tag(hash) * EACH_BYTE);
            let mut matches = differences.wrapping_sub(EACH_BYTE) & !differences & HIGH_BITS;
            while matches != 0 {
                let slot = self.slot(group * GROUP + matches.trailing_zeros() as usize / 8);
                if Self::key_in(slot) == key {
                    return Ok(slot);
                }
                matches &= matches - 1;
            }
            let free = !tags & HIGH_BITS;
            if free != 0 {
                return Err(group * GROUP + free.trailing_zeros() as usize / 8);
            }
            group = if group + 1 == self.tags.len() { 0 } else { group + 1 };
        }
    }

    #[inline]
    fn get(&self, key: [u64; 2], hash: u64) -> Knowledge {
        self.find(key, hash).map_or(Knowledge(0), |slot| Knowledge(slot[0].load(Relaxed)))
    }

    /// Says whether there is still room. With none at all, a new key is dropped.
    fn add(&self, key: [u64; 2], hash: u64, new: Knowledge) -> bool {
        let mut len = self.len.0.lock().unwrap_or_else(PoisonError::into_inner);
        match self.find(key, hash) {
            Ok(slot) => slot[0].store(Knowledge(slot[0].load(Relaxed)).and(new).0, Relaxed),
            Err(index) if *len + 1 < self.tags.len() * GROUP => {
                let words =
                    [new.0, key[0] as u32, (key[0] >> 32) as u32, key[1] as u32, (key[1] >> 32) as u32];
                self.slot(index).iter().zip(words).for_each(|(place, word)| place.store(word, Relaxed));
                let tags = &self.tags[index / GROUP];
                tags.store(tags.load(Relaxed) | Self::tag(hash) << (index % GROUP * 8), Release);
                *len += 1;
            }
            Err(_) => {}
        }
        *len < self.tags.len() * (GROUP - 1)
    }

    fn len(&self) -> usize {
        *self.len.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn entries(&self) -> impl Iterator<Item = ([u64; 2], Knowledge)> {
        let is_used =
            |index: &usize| self.tags[index / GROUP].load(Relaxed) >> (index % GROUP * 8) & 0x80 != 0;
        let slots = (0..self.tags.len() * GROUP).filter(is_used).map(|index| self.slot(index));
        slots.map(|slot| (Self::key_in(slot), Knowledge(slot[0].load(Relaxed))))
    }

    fn rebuild(&mut self, groups: usize, keep: &dyn Fn(Knowledge) -> bool) {
        let rebuilt = Self::new(groups);
        for (key, knowledge) in self.entries().filter(|&(_, knowledge)| keep(knowledge)) {
            rebuilt.add(key, hash(key), knowledge);
        }
        *self = rebuilt;
    }
}

/// Keys that fit into 64 bits have smaller slots.
pub(super) struct Table {
    narrow: Box<[Segment<2>; SEGMENTS]>,
    wide: Box<[Segment<4>; SEGMENTS]>,
    is_full: AtomicBool,
}

impl Table {
    pub(super) fn new() -> Self {
        Self {
            narrow: Box::new(std::array::from_fn(|_| Segment::new(4))),
            wide: Box::new(std::array::from_fn(|_| Segment::new(1))),
            is_full: AtomicBool::new(false),
        }
    }

    #[inline]
    fn segment(hash: u64) -> usize {
        (hash >> 24) as usize % SEGMENTS
    }

    #[inline]
    pub(super) fn get(&self, key: [u64; 2]) -> Knowledge {
        let hash = hash(key);
        match key {
            [_, 0] => self.narrow[Self::segment(hash)].get(key, hash),
            _ => self.wide[Self::segment(hash)].get(key, hash),
        }
    }

    pub(super) fn add(&self, part: KeyedPart, new: Knowledge) {
        let (hash, new) = (hash(part.key), new.ranked(part.difficulty));
        let has_room = match part.key {
            [_, 0] => self.narrow[Self::segment(hash)].add(part.key, hash, new),
            _ => self.wide[Self::segment(hash)].add(part.key, hash, new),
        };
        if !has_room {
            self.is_full.store(true, Relaxed);
        }
    }

    /// Whether it must be rebuilt before it can take much more.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.is_full.load(Relaxed)
    }

    pub(super) fn len(&self) -> usize {
        self.narrow.iter().map(Segment::len).chain(self.wide.iter().map(Segment::len)).sum()
    }

    fn bytes_with(groups: [usize; 2]) -> usize {
        let each = groups[0] * Segment::<2>::GROUP_BYTES + groups[1] * Segment::<4>::GROUP_BYTES;
        each.saturating_mul(SEGMENTS + 1)
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_with([self.narrow[0].tags.len(), self.wide[0].tags.len()])
    }

    pub(super) fn contains(&self, key: [u64; 2]) -> bool {
        let hash = hash(key);
        match key {
            [_, 0] => self.narrow[Self::segment(hash)].find(key, hash).is_ok(),
            _ => self.wide[Self::segment(hash)].find(key, hash).is_ok(),
        }
    }

    pub(super) fn retain(&mut self, keep: &dyn Fn(Knowledge) -> bool) {
        self.narrow.iter_mut().for_each(|segment| segment.rebuild(segment.tags.len(), keep));
        self.wide.iter_mut().for_each(|segment| segment.rebuild(segment.tags.len(), keep));
    }

    /// The sizes that leave room to go on.
    pub(super) fn plan(&self) -> Plan {
        let fullest = [self.narrow.iter().map(Segment::len).max(), self.wide.iter().map(Segment::len).max()];
        // Small tables grow faster, as they cost little.
        let with_room = |groups: usize| 1 + groups + (groups / 2).max((3 * groups).min(64));
        Plan(fullest.map(|len| with_room(len.unwrap_or(0).div_ceil(GROUP - 1))))
    }

    /// The table is whole even if `go_on` ends the work early.
    pub(super) fn resize<E>(&mut self, plan: &Plan, go_on: impl Fn() -> Result<(), E>) -> Result<(), E> {
        *self.is_full.get_mut() = true;
        for (narrow, wide) in self.narrow.iter_mut().zip(&mut *self.wide) {
            narrow.rebuild(plan.0[0], &|_| true);
            wide.rebuild(plan.0[1], &|_| true);
            go_on()?;
        }
        *self.is_full.get_mut() = false;
        Ok(())
    }

    /// How many values it has of each rank.
    pub(super) fn values_by_rank(&self) -> [usize; Knowledge::RANKS] {
        let mut counts = [0; Knowledge::RANKS];
        let entries =
            self.narrow.iter().flat_map(Segment::entries).chain(self.wide.iter().flat_map(Segment::entries));
        entries.filter(|(_, known)| known.value().is_some()).for_each(|(_, known)| counts[known.rank()] += 1);
        counts
    }
}

/// The groups in each narrow segment, and in each wide one.
pub(super) struct Plan([usize; 2]);

impl Plan {
    pub(super) fn bytes(&self) -> usize {
        Table::bytes_with(self.0)
    }
}
