//! A position on the search stack, with its moves and how far each has got.

use super::kernel::{Index, Kernel, boxed_bytes, members};
use super::table::Table;
use crate::model::Stop;

/// A winning move, or `None` for a P-position.
pub(super) type Reply = Option<Index>;

/// Sets of moves within one block, and what the legal ones leave.
pub(super) struct Block<Key> {
    pub moves: u64,
    /// Not yet proved to lose.
    pub open: u64,
    /// Put off because another thread is there.
    pub deferred: u64,
    /// Not yet scanned for an answer by the sweep.
    pub unswept: u64,
    /// Open, and not even the filter has hinted at an answer.
    pub unpaired: u64,
    /// Had no known answer in the sweep.
    pub unanswered: u64,
    pub children: [Key; 64],
}

impl<Key: Default> Block<Key> {
    fn empty() -> Self {
        let children = std::array::from_fn(|_| Key::default());
        Self { moves: 0, open: 0, deferred: 0, unswept: 0, unpaired: 0, unanswered: 0, children }
    }

    #[inline(always)]
    pub(super) fn close(&mut self, set: u64) {
        self.open &= !set;
        self.unpaired &= !set;
    }

    /// Those of the moves `among` block number `block` that leave move `index` legal.
    ///
    /// As replies to it, the others lead only to the frame's own children, which get their own turn.
    #[inline(always)]
    pub(super) fn sparing<K: Kernel<Key = Key>>(
        &self,
        kernel: &K,
        block: usize,
        among: u64,
        index: Index,
    ) -> u64 {
        let larger = u64::MAX.unbounded_shl(index.saturating_sub(64 * block) as u32);
        among & larger | kernel.legal_in(&self.children, among & !larger, index)
    }
}

pub(super) struct Frame<Key> {
    pub key: Key,
    pub hash: u64,
    /// Only the first `used` are this position's; the rest are kept to be used again.
    room: Vec<Block<Key>>,
    used: usize,
    /// The blocks whose sweep has begun. Only they have their children.
    pub swept: usize,
    /// The move whose result is being searched.
    pub current: Index,
    pub claimed: bool,
}

impl<Key: AsRef<[u64]> + Clone + Default> Frame<Key> {
    pub(super) fn new() -> Self {
        Self { key: Key::default(), hash: 0, room: Vec::new(), used: 0, swept: 0, current: 0, claimed: false }
    }

    /// Makes this the frame of a position whose moves are `among` these, and gives the bytes that it grew by.
    /// The children are left for the sweep to fill in.
    #[inline(always)]
    pub(super) fn reset<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        key: &Key,
        among: impl ExactSizeIterator<Item = u64>,
        spare_bytes: usize,
    ) -> Result<usize, Stop> {
        let grown = if among.len() > self.room.len() { self.grow(key, among.len(), spare_bytes)? } else { 0 };
        self.key.clone_from(key);
        (self.hash, self.used, self.swept, self.claimed) = (kernel.hash(key), 0, 0, false);
        for (at, (block, among)) in self.room.iter_mut().zip(among).enumerate() {
            let moves = kernel.legal(key, at, among);
            (block.moves, block.open, block.unswept, block.unpaired) = (moves, moves, moves, moves);
            (block.deferred, block.unanswered) = (0, 0);
            self.used = if moves == 0 { self.used } else { at + 1 };
        }
        Ok(grown)
    }

    #[cold]
    fn grow(&mut self, key: &Key, blocks: usize, spare_bytes: usize) -> Result<usize, Stop> {
        let added = blocks - self.room.len();
        let block_bytes = size_of::<Block<Key>>() + 64 * boxed_bytes(key);
        let bytes = added.saturating_mul(block_bytes).saturating_add(2 * size_of::<Self>());
        if bytes > spare_bytes {
            return Err(Stop::Memory);
        }
        self.room.reserve_exact(added);
        self.room.resize_with(blocks, Block::empty);
        Ok(bytes)
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block<Key>] {
        &self.room[..self.used]
    }

    #[inline(always)]
    pub(super) fn split(&mut self) -> (&Key, &mut [Block<Key>]) {
        (&self.key, &mut self.room[..self.used])
    }

    #[inline(always)]
    pub(super) fn block(&mut self, index: Index) -> (&mut Block<Key>, u64) {
        (&mut self.room[index / 64], 1 << (index % 64))
    }

    #[inline(always)]
    pub(super) fn child(&self, index: Index) -> &Key {
        &self.room[index / 64].children[index % 64]
    }

    /// Whether the sweep has yet to look for an answer to this move.
    #[inline(always)]
    pub(super) fn awaits_sweep(&self, index: Index) -> bool {
        let block = &self.room[index / 64];
        index / 64 >= self.swept || (block.unswept & block.unpaired) >> (index % 64) & 1 == 1
    }

    /// The least open move, taking those that were put off last.
    #[inline(always)]
    pub(super) fn next_open(&self) -> Option<Index> {
        let first = |deferred_too: u64| {
            let mut sets =
                self.blocks().iter().map(|block| block.open & (!block.deferred | deferred_too)).enumerate();
            sets.find(|&(_, set)| set != 0).map(|(block, set)| 64 * block + set.trailing_zeros() as usize)
        };
        first(0).or_else(|| first(u64::MAX))
    }

    /// What the table says of the position after a move: that it is P, or a reply that leaves a P-position.
    #[inline(always)]
    pub(super) fn look_up<K: Kernel<Key = Key>>(
        &self,
        kernel: &K,
        table: &Table,
        index: Index,
    ) -> Option<Reply> {
        let child = self.child(index);
        if table.knows::<K>(child, kernel.hash(child)) {
            return Some(None);
        }
        for (at, block) in self.blocks().iter().enumerate().rev() {
            if let Some(reply) =
                known_win(kernel, table, child, at, block.sparing(kernel, at, block.moves, index))
            {
                return Some(Some(reply));
            }
        }
        None
    }
}

/// A move `among` a block that leads to a known P-position.
#[inline(always)]
pub(super) fn known_win<K: Kernel>(
    kernel: &K,
    table: &Table,
    key: &K::Key,
    block: usize,
    among: u64,
) -> Reply {
    let (filter, mut hashes) = (table.filter(), [0; 64]);
    let legal = kernel.aim(key, block, among, filter, &mut hashes);
    for at in members(filter.passing(legal, &hashes)) {
        let child = kernel.after(key, 64 * block + at);
        if table.contains::<K>(&child, hashes[at]) {
            return Some(64 * block + at);
        }
    }
    None
}
