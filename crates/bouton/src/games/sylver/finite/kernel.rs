//! The arithmetic of positions, which each key width and instruction set does in its own way.
//!
//! A move is known by its index among the root's moves, which include those of every other position.
//! Indices come in blocks of 64, so that a set of moves is a word for each block.

use std::hash::Hash;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// A move: 64 times its block, plus its place there.
pub(super) type Index = usize;

/// Where a number stands in a key. It is a gap if its lane holds more than its row.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub lane: u32,
    pub row: u32,
}

impl Place {
    pub(super) fn of(number: u32, modulus: u32) -> Self {
        match number % modulus {
            0 => Self { lane: 0, row: u32::MAX },
            class => Self { lane: class - 1, row: number / modulus },
        }
    }
}

/// The provided methods are the plain twins of whatever a kernel overrides.
pub(super) trait Kernel: Send + Sync + 'static {
    /// A position, exactly: a lane for each class but 0, and then zeros. The default has no gaps.
    type Key: AsRef<[u64]> + AsMut<[u64]> + Clone + Default + Eq + Hash + Send + Sync;

    type Lane: Pod + Into<u32> + TryFrom<u32> + Send;

    const NAME: &str;

    /// Whether [`Self::prefetch`] does anything.
    const PREFETCHES: bool = false;

    fn root(&self) -> Self::Key;

    /// A number of gaps that is no larger than the root's.
    #[inline(always)]
    fn lane(gaps: u32) -> Self::Lane {
        gaps.try_into().unwrap_or_else(|_| Self::Lane::zeroed())
    }

    /// The position below the root that has these gaps in its classes.
    #[inline(always)]
    fn key(&self, counts: &[u32]) -> Self::Key {
        let mut key = self.root();
        cast_slice_mut(key.as_mut())
            .iter_mut()
            .zip(counts)
            .for_each(|(lane, &gaps)| *lane = Self::lane(gaps));
        key
    }

    #[inline(always)]
    fn lanes(key: &Self::Key) -> &[Self::Lane] {
        cast_slice(key.as_ref())
    }

    fn counts(key: &Self::Key) -> impl Iterator<Item = u32> {
        Self::lanes(key).iter().map(|&gaps| gaps.into())
    }

    /// What making one child costs, in the steps of [`Context::spend`](crate::engine::Context::spend).
    fn cost(&self) -> u64;

    fn place(&self, index: Index) -> Place;

    #[inline(always)]
    fn has_gap(key: &Self::Key, place: Place) -> bool {
        let lanes = Self::lanes(key);
        lanes[place.lane as usize % lanes.len()].into() > place.row
    }

    #[inline(always)]
    fn is_legal(&self, key: &Self::Key, index: Index) -> bool {
        Self::has_gap(key, self.place(index))
    }

    /// Those moves `among` a block that are legal in the position.
    #[inline(always)]
    fn legal(&self, key: &Self::Key, block: usize, among: u64) -> u64 {
        select(among, |at| self.is_legal(key, 64 * block + at))
    }

    /// Those `among` 64 lanes that hold at most `row`.
    #[inline(always)]
    fn at_most(&self, lanes: &[Self::Lane; 64], row: u32, among: u64) -> u64 {
        // The comparisons become vector instructions, and one product gathers the bits of eight.
        let flags: [u8; 64] = std::array::from_fn(|at| u8::from(lanes[at].into() <= row));
        let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        among & flags.as_chunks().0.iter().rfold(0, |set, eight| set << 8 | gathered(eight))
    }

    /// The position after a move. An illegal move changes nothing.
    fn after(&self, key: &Self::Key, index: Index) -> Self::Key;

    /// Only ever a hint to where a key is kept, never a stand-in for it.
    #[inline(always)]
    fn hash(&self, key: &Self::Key) -> u64 {
        plain_hash(key.as_ref())
    }

    /// Hands over each of the legal `moves` of a block, in ascending order, with the position that it leaves.
    #[inline(always)]
    fn branch(&self, key: &Self::Key, block: usize, moves: u64, mut take: impl FnMut(Index, Self::Key)) {
        for at in members(moves) {
            take(64 * block + at, self.after(key, 64 * block + at));
        }
    }

    /// Writes the `digest` of what one move leaves of each of these children of `parent`.
    #[inline(always)]
    fn spread(
        &self,
        _parent: &Self::Key,
        children: &[Self::Key],
        index: Index,
        digests: &mut [u64],
        digest: impl Fn(&Self::Key) -> u64,
    ) {
        for (child, slot) in children.iter().zip(digests) {
            *slot = digest(&self.after(child, index));
        }
    }

    /// Asks for the cache line of `word` ahead of its use.
    #[inline(always)]
    fn prefetch<T>(&self, _word: &T) {}

    /// Runs `work` compiled for this kernel's instruction set. It must be inlined to gain from that.
    /// A nested call gives a hot loop a function of its own, where its variables stay in registers.
    #[inline(always)]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// It needs no product wider than a word, which WebAssembly lacks.
#[inline(always)]
pub(super) fn plain_hash(words: &[u64]) -> u64 {
    let mix = |state: u64| {
        let product = state.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 32
    };
    mix(words.iter().fold(0x2545_F491_4F6C_DD1D, |hash, word| mix(hash ^ word)))
}

/// What a key takes from the allocator beside its own size.
pub(super) fn boxed_bytes<Key: AsRef<[u64]>>(key: &Key) -> usize {
    if std::mem::needs_drop::<Key>() { size_of_val(key.as_ref()) + 24 } else { 0 }
}

/// The places of the set bits, ascending.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (set != 0).then(|| set.trailing_zeros() as usize % 64);
        set &= set.wrapping_sub(1);
        at
    })
}

/// Those members of a set that pass a test, found without a branch on its result.
#[inline(always)]
fn select(set: u64, mut test: impl FnMut(usize) -> bool) -> u64 {
    let mut chosen = 0;
    for at in members(set) {
        chosen |= u64::from(test(at)) << at;
    }
    chosen
}

/// The set of the first `moves` indices, block by block.
pub(super) fn first(moves: usize) -> Vec<u64> {
    (0..moves).step_by(64).map(|start| u64::MAX >> 64usize.saturating_sub(moves - start)).collect()
}
