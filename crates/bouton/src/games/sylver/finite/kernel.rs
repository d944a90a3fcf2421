//! The arithmetic of positions, which each key width and instruction set does in its own way.
//!
//! A move is known by its index among the root's moves, which include those of every other position.
//! Indices come in blocks of 64, so that a set of moves is a word for each block.

use std::hash::Hash;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::table::Filter;

/// A move: 64 times its block, plus its place there.
pub(super) type Index = usize;

/// The provided methods are the plain twins of whatever a kernel overrides.
pub(super) trait Kernel: Send + Sync + 'static {
    /// A position, exactly: a lane for each class but 0, and then zeros.
    type Key: AsRef<[u64]> + AsMut<[u64]> + Clone + Default + Eq + Hash + Send + Sync;

    type Lane: Pod + Into<u32> + TryFrom<u32>;

    const NAME: &str;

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

    fn counts(key: &Self::Key) -> impl Iterator<Item = u32> {
        cast_slice::<u64, Self::Lane>(key.as_ref()).iter().map(|&gaps| gaps.into())
    }

    /// What making one child costs, in the steps of [`Context::spend`](crate::engine::Context::spend).
    fn cost(&self) -> u64;

    fn is_legal(&self, key: &Self::Key, index: Index) -> bool;

    /// The position after a move. An illegal move changes nothing.
    fn after(&self, key: &Self::Key, index: Index) -> Self::Key;

    /// Only ever a hint to where a key is kept, never a stand-in for it.
    #[inline(always)]
    fn hash(&self, key: &Self::Key) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let words = key.as_ref().iter();
        fold(
            words.fold(0x2545_F491_4F6C_DD1D, |hash, word| fold(hash ^ word, 0x9E37_79B9_7F4A_7C15)),
            0xD6E8_FEB8_6659_FD93,
        )
    }

    /// Those moves `among` a block that are legal in the position.
    #[inline(always)]
    fn legal(&self, key: &Self::Key, block: usize, among: u64) -> u64 {
        select(among, |at| self.is_legal(key, 64 * block + at))
    }

    /// Those positions `among` 64 in which a move is legal.
    #[inline(always)]
    fn legal_in(&self, keys: &[Self::Key; 64], among: u64, index: Index) -> u64 {
        select(among, |at| self.is_legal(&keys[at], index))
    }

    /// Those moves `among` a block that are legal. Writes the hash of what each leaves, and asks for its word of
    /// the filter, so that all those words come from memory together.
    #[inline(always)]
    fn aim(
        &self,
        key: &Self::Key,
        block: usize,
        among: u64,
        filter: Filter<'_>,
        hashes: &mut [u64; 64],
    ) -> u64 {
        let legal = self.legal(key, block, among);
        for at in members(legal) {
            hashes[at] = self.hash(&self.after(key, 64 * block + at));
            self.prefetch(filter.word(hashes[at]));
        }
        legal
    }

    /// Writes what each of the legal `moves` of a block leaves.
    #[inline(always)]
    fn branch(&self, key: &Self::Key, block: usize, moves: u64, children: &mut [Self::Key; 64]) {
        members(moves).for_each(|at| children[at] = self.after(key, 64 * block + at));
    }

    /// Asks for the cache line of `word` ahead of its use.
    #[inline(always)]
    fn prefetch<T>(&self, _word: &T) {}

    /// Runs `work` compiled for this kernel's instruction set. It must be inlined to gain from that.
    #[inline(always)]
    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }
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
pub(super) fn select(set: u64, mut test: impl FnMut(usize) -> bool) -> u64 {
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
