//! The kernel for keys that fit in vector registers: a shift is a shuffle, an addition and a minimum.
//! Its twin is [`super::portable::Portable`].
//!
//! Safety: all `unsafe` in this module calls functions whose only demand is a processor feature. They are reached
//! only through a [`Vector`], and [`Vector::new`] makes one only where [`Register::is_available`].
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::hash::Hash;

use bytemuck::{Pod, bytes_of_mut};

use super::Layout;
use super::kernel::{Index, Kernel, Place, members, plain_hash};

/// A key of one byte for each class, with the instructions of one processor.
///
/// # Safety
/// Each unsafe method needs [`Self::is_available`].
pub(super) trait Register:
    Pod + AsRef<[u64]> + AsMut<[u64]> + Default + Eq + Hash + Send + Sync
{
    const NAME: &str;
    const PREFETCHES: bool = false;

    fn is_available() -> bool {
        true
    }

    /// Lane i of the shift is lane `sources[i]` of `self`, or 0 for a source of 255, plus `rows[i]`.
    /// The result has the smaller of that and `self` in each lane.
    unsafe fn unite(self, sources: Self, rows: Self) -> Self;

    /// Lane `lanes[i]` of `self`, for each i.
    unsafe fn gather(self, lanes: &[u8; 64]) -> [u8; 64];

    /// The set of those i with `low[i]` ≤ `high[i]`.
    unsafe fn at_most(low: [u8; 64], high: [u8; 64]) -> u64;

    #[inline(always)]
    unsafe fn digest(self) -> u64 {
        plain_hash(self.as_ref())
    }

    #[inline(always)]
    fn prefetch<T>(_word: &T) {}

    #[inline(always)]
    unsafe fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// The shifts by a move and by its double. Doing both costs less than asking whether the second is needed.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shifts<R> {
    sources: [R; 2],
    rows: [R; 2],
}

/// The places of 64 numbers, laid out for vector loads.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Places {
    lanes: [u8; 64],
    rows: [u8; 64],
}

impl Places {
    fn of(numbers: [u32; 64], modulus: u32) -> Self {
        let places = numbers.map(|number| Place::of(number, modulus));
        Self {
            lanes: places.map(|place| place.lane as u8),
            rows: places.map(|place| place.row.min(255) as u8),
        }
    }

    #[inline(always)]
    fn at(&self, at: usize) -> Place {
        Place { lane: self.lanes[at].into(), row: self.rows[at].into() }
    }
}

/// A block of moves. Unused places hold 0, which is never a gap.
struct Block<R> {
    shifts: [Shifts<R>; 64],
    moves: Places,
    quadruples: Places,
    /// The index of four times each move, where that is a move too.
    quadruple_indices: [u16; 64],
}

pub(super) struct Vector<R> {
    root: R,
    blocks: Vec<Block<R>>,
}

impl<R: Register> Vector<R> {
    pub(super) fn new(layout: &Layout) -> Option<Self> {
        let root = layout.packed::<u8, _>(R::default()).filter(|_| R::is_available())?;
        let (mut moves, modulus) = (layout.moves.clone(), layout.modulus());
        moves.resize(moves.len().next_multiple_of(64), 0);
        let blocks = moves.as_chunks().0.iter().map(|&named| Block {
            shifts: named.map(|named| {
                let (once, twice) = (shift(named, modulus), shift(2 * named, modulus));
                Shifts { sources: [once.0, twice.0], rows: [once.1, twice.1] }
            }),
            moves: Places::of(named, modulus),
            quadruples: Places::of(named.map(|named| 4 * named), modulus),
            quadruple_indices: named
                .map(|named| layout.moves.binary_search(&(4 * named)).unwrap_or(0) as u16),
        });
        Some(Self { root, blocks: blocks.collect() })
    }

    /// The set of those places that are gaps of the position.
    #[inline(always)]
    fn gaps(&self, key: &R, places: &Places) -> u64 {
        // SAFETY: `self` proves the features.
        !unsafe { R::at_most(key.gather(&places.lanes), places.rows) }
    }

    /// The position after a move, unless four times the move is a gap too.
    #[inline(always)]
    fn apply(&self, key: R, &Shifts { sources, rows }: &Shifts<R>) -> R {
        // SAFETY: `self` proves the features.
        unsafe { key.unite(sources[0], rows[0]).unite(sources[1], rows[1]) }
    }
}

/// The source lane and the added rows of each lane, for a shift by `number`.
fn shift<R: Pod>(number: u32, modulus: u32) -> (R, R) {
    let (mut sources, mut rows) = (R::zeroed(), R::zeroed());
    let (row, residue) = (number / modulus, number % modulus);
    for ((class, source), added) in (1..modulus).zip(bytes_of_mut(&mut sources)).zip(bytes_of_mut(&mut rows))
    {
        let from = if class < residue { class + modulus - residue } else { class - residue };
        *source = (from as u8).wrapping_sub(1);
        *added = (row + u32::from(class < residue)).min(255) as u8;
    }
    (sources, rows)
}

// Closures here and in callers must be inlined, or they would be compiled without the processor's features.
impl<R: Register> Kernel for Vector<R> {
    type Key = R;
    type Lane = u8;

    const NAME: &str = R::NAME;
    const PREFETCHES: bool = R::PREFETCHES;

    fn root(&self) -> R {
        self.root
    }

    fn cost(&self) -> u64 {
        size_of::<R>() as u64 / 16
    }

    #[inline(always)]
    fn place(&self, index: Index) -> Place {
        self.blocks[index / 64].moves.at(index % 64)
    }

    #[inline(always)]
    fn legal(&self, key: &R, block: usize, among: u64) -> u64 {
        among & self.gaps(key, &self.blocks[block].moves)
    }

    #[inline(always)]
    fn at_most(&self, lanes: &[u8; 64], row: u32, among: u64) -> u64 {
        // SAFETY: `self` proves the features.
        among & unsafe { R::at_most(*lanes, [row as u8; 64]) }
    }

    #[inline(always)]
    fn after(&self, key: &R, mut index: Index) -> R {
        let mut after = *key;
        loop {
            let (block, at) = (&self.blocks[index / 64], index % 64);
            after = self.apply(after, &block.shifts[at]);
            if !Self::has_gap(key, block.quadruples.at(at)) {
                return after;
            }
            index = block.quadruple_indices[at].into();
        }
    }

    #[inline(always)]
    fn branch(&self, key: &R, block: usize, moves: u64, mut take: impl FnMut(Index, R)) {
        let (position, Block { shifts, quadruples, .. }) = (*key, &self.blocks[block]);
        // The moves whose quadruples are gaps, and any below them, come first.
        let small = moves & u64::MAX.unbounded_shr((moves & self.gaps(key, quadruples)).leading_zeros());
        for at in members(small) {
            take(64 * block + at, self.after(key, 64 * block + at));
        }
        for at in members(moves & !small) {
            take(64 * block + at, self.apply(position, &shifts[at]));
        }
    }

    #[inline(always)]
    fn spread(
        &self,
        parent: &R,
        children: &[R],
        index: Index,
        digests: &mut [u64],
        digest: impl Fn(&R) -> u64,
    ) {
        let (block, at) = (&self.blocks[index / 64], index % 64);
        if Self::has_gap(parent, block.quadruples.at(at)) {
            for (child, slot) in children.iter().zip(digests) {
                *slot = digest(&self.after(child, index));
            }
        } else {
            let shifts = block.shifts[at];
            for (&child, slot) in children.iter().zip(digests) {
                *slot = digest(&self.apply(child, &shifts));
            }
        }
    }

    #[inline(always)]
    fn hash(&self, key: &R) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { key.digest() }
    }

    #[inline(always)]
    fn prefetch<T>(&self, word: &T) {
        R::prefetch(word);
    }

    #[inline(always)]
    fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves the features.
        unsafe { R::enter(work) }
    }
}
