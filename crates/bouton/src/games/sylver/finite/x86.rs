//! The AVX2 kernel: a shift is a shuffle, an add and a minimum. Its twin is [`super::portable::Portable`].
//!
//! Safety: all `unsafe` here calls functions whose only demand is a processor feature. They are reached
//! only through an [`Avx2`], and [`Avx2::new`] makes one only where it has detected those features.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hash::Hash;

use bytemuck::{Pod, bytes_of, bytes_of_mut, cast};

use super::Layout;
use super::kernel::{Index, Kernel, members};
use super::portable::Place;
use super::table::Filter;

/// A key that fills one vector register.
///
/// # Safety
/// Each method needs AVX2 and AES-NI.
pub(super) trait Register:
    Pod + AsRef<[u64]> + AsMut<[u64]> + Default + Eq + Hash + Send + Sync
{
    /// Lane i of the result is lane `sources[i]` of `self`, or 0 where the top bit of that is set.
    /// It is added to `rows`, and the smaller of the sum and `self` is kept.
    unsafe fn unite(self, sources: Self, rows: Self) -> Self;

    /// Lane `lanes[i]` of `self`, for 32 indices.
    unsafe fn gather(self, lanes: __m256i) -> __m256i;

    /// Three rounds of AES. With two, keys of such small bytes cluster in the table.
    unsafe fn digest(self) -> u64;
}

impl Register for [u64; 2] {
    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        cast(_mm_min_epu8(cast(self), _mm_adds_epu8(_mm_shuffle_epi8(cast(self), cast(sources)), cast(rows))))
    }

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn gather(self, lanes: __m256i) -> __m256i {
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(self)), lanes)
    }

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn digest(self) -> u64 {
        _mm_cvtsi128_si64(mix(mix(mix(cast(self))))) as u64
    }
}

impl Register for [u64; 4] {
    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        // SAFETY: the features are this function's own.
        let rotated = unsafe { self.gather(cast(sources)) };
        cast(_mm256_min_epu8(cast(self), _mm256_adds_epu8(rotated, cast(rows))))
    }

    /// A byte shuffle stays within each half, so both halves are shuffled and bit 4 of the index chooses.
    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn gather(self, lanes: __m256i) -> __m256i {
        let low = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x44>(cast(self)), lanes);
        let high = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0xEE>(cast(self)), lanes);
        _mm256_blendv_epi8(low, high, _mm256_slli_epi16::<3>(lanes))
    }

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn digest(self) -> u64 {
        let (low, high) = (_mm256_castsi256_si128(cast(self)), _mm256_extracti128_si256::<1>(cast(self)));
        _mm_cvtsi128_si64(mix(mix(mix(_mm_aesenc_si128(mix(high), low))))) as u64
    }
}

#[inline]
#[target_feature(enable = "aes")]
fn mix(state: __m128i) -> __m128i {
    _mm_aesenc_si128(state, _mm_set_epi64x(0x2545_F491_4F6C_DD1D, 0x1E37_79B9_7F4A_7C15))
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
    fn is_gap<R: Pod>(&self, key: &R, at: usize) -> bool {
        bytes_of(key)[self.lanes[at] as usize % size_of::<R>()] > self.rows[at]
    }
}

/// A block of moves. Unused places hold 0, which is never a gap.
struct Block {
    moves: Places,
    quadruples: Places,
    /// The index of four times each move, where that is a move too.
    quadruple_indices: [u16; 64],
}

pub(super) struct Avx2<R> {
    root: R,
    shifts: Vec<Shifts<R>>,
    blocks: Vec<Block>,
}

impl<R: Register> Avx2<R> {
    pub(super) fn new(layout: &Layout) -> Option<Self> {
        let able = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("aes")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let (root, modulus) = (layout.packed::<u8, _>(R::default()).filter(|_| able)?, layout.modulus());
        let mut moves = layout.moves.clone();
        moves.resize(moves.len().next_multiple_of(64), 0);
        let shifts = moves.iter().map(|&named| {
            let (once, twice) = (shift(named, modulus), shift(2 * named, modulus));
            Shifts { sources: [once.0, twice.0], rows: [once.1, twice.1] }
        });
        let blocks = moves.as_chunks().0.iter().map(|&named| Block {
            moves: Places::of(named, modulus),
            quadruples: Places::of(named.map(|named| 4 * named), modulus),
            quadruple_indices: named
                .map(|named| layout.moves.binary_search(&(4 * named)).unwrap_or(0) as u16),
        });
        Some(Self { root, shifts: shifts.collect(), blocks: blocks.collect() })
    }

    /// The set of those places that are gaps of the position.
    #[inline(always)]
    fn gaps(&self, key: &R, places: &Places) -> u64 {
        let (lanes, rows): ([__m256i; 2], [__m256i; 2]) = (cast(places.lanes), cast(places.rows));
        let mut members = 0;
        for half in 0..2 {
            // SAFETY: `self` proves the features.
            let mask = unsafe {
                let counts = key.gather(lanes[half]);
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(counts, rows[half]), counts))
            };
            members |= u64::from(mask as u32) << (32 * half);
        }
        !members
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

// The loops here use no closures, which would be compiled without the processor's features.
impl<R: Register> Kernel for Avx2<R> {
    type Key = R;
    type Lane = u8;

    const NAME: &str = "avx2";

    fn root(&self) -> R {
        self.root
    }

    fn cost(&self) -> u64 {
        size_of::<R>() as u64 / 16
    }

    #[inline(always)]
    fn is_legal(&self, key: &R, index: Index) -> bool {
        self.blocks[index / 64].moves.is_gap(key, index % 64)
    }

    #[inline(always)]
    fn after(&self, key: &R, mut index: Index) -> R {
        let mut after = *key;
        loop {
            after = self.apply(after, &self.shifts[index]);
            let block = &self.blocks[index / 64];
            if !block.quadruples.is_gap(key, index % 64) {
                return after;
            }
            index = block.quadruple_indices[index % 64].into();
        }
    }

    #[inline(always)]
    fn hash(&self, key: &R) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { key.digest() }
    }

    #[inline(always)]
    fn legal(&self, key: &R, block: usize, among: u64) -> u64 {
        among & self.gaps(key, &self.blocks[block].moves)
    }

    #[inline(always)]
    fn legal_in(&self, keys: &[R; 64], among: u64, index: Index) -> u64 {
        let places = &self.blocks[index / 64].moves;
        let (lane, row) = (places.lanes[index % 64] as usize % size_of::<R>(), places.rows[index % 64]);
        let mut legal = 0;
        for at in members(among) {
            legal |= u64::from(bytes_of(&keys[at])[lane] > row) << at;
        }
        legal
    }

    #[inline(always)]
    fn aim(&self, key: &R, block: usize, among: u64, filter: Filter<'_>, hashes: &mut [u64; 64]) -> u64 {
        let (legal, small) = (self.legal(key, block, among), self.gaps(key, &self.blocks[block].quadruples));
        let (position, shifts) = (*key, &self.shifts.as_chunks::<64>().0[block]);
        for at in members(legal & !small) {
            hashes[at] = self.hash(&self.apply(position, &shifts[at]));
            self.prefetch(filter.word(hashes[at]));
        }
        for at in members(legal & small) {
            hashes[at] = self.hash(&self.after(key, 64 * block + at));
            self.prefetch(filter.word(hashes[at]));
        }
        legal
    }

    #[inline(always)]
    fn branch(&self, key: &R, block: usize, moves: u64, children: &mut [R; 64]) {
        let small = self.gaps(key, &self.blocks[block].quadruples);
        let (position, shifts) = (*key, &self.shifts.as_chunks::<64>().0[block]);
        for at in members(moves & !small) {
            children[at] = self.apply(position, &shifts[at]);
        }
        for at in members(moves & small) {
            children[at] = self.after(key, 64 * block + at);
        }
    }

    #[inline(always)]
    fn prefetch<T>(&self, word: &T) {
        // SAFETY: a prefetch needs only SSE, which every x86-64 processor has.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(word).cast()) }
    }

    #[inline(always)]
    fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,aes,bmi1,bmi2,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves the features.
        unsafe { with_features(work) }
    }
}
