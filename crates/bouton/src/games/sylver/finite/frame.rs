//! A position on the search stack, with its moves and how far each has got.
//!
//! A refuted move keeps its *witness*: the P-position that it and its reply leave. If the witness holds some other
//! move x, the same reply leads to the same witness once x has been named. That reply is still legal unless it is x
//! itself, since it is a minimal generator of the witness. So a child inherits about two thirds of its refutations
//! from its parent, and only the other moves can win it.

use bytemuck::Zeroable;

use super::kernel::{Index, Kernel, Place, members};
use super::table::Table;
use crate::model::Stop;

/// A winning move, or `None` for a P-position.
pub(super) type Reply = Option<Index>;

/// Sets of moves within one block.
pub(super) struct Block<K: Kernel> {
    pub moves: u64,
    /// Not yet proved to lose.
    pub open: u64,
    /// Put off because another search is there.
    pub deferred: u64,
    /// Not yet reached by a sweep.
    pub unswept: u64,
    /// Lane by lane, the witness of each refuted move, with the reply taken out of it. Empty until there is one.
    witnesses: Vec<[K::Lane; 64]>,
}

impl<K: Kernel> Block<K> {
    /// The refuted moves that stay so once the move at this place has been named.
    #[inline(always)]
    pub(super) fn still_refuted(&self, kernel: &K, place: Place) -> u64 {
        match self.witnesses.get(place.lane as usize) {
            Some(lanes) => kernel.at_most(lanes, place.row, self.moves & !self.open),
            None => 0,
        }
    }
}

pub(super) struct Frame<K: Kernel> {
    pub key: K::Key,
    pub hash: u64,
    /// Only the first `used` are this position's; the rest are kept to be used again.
    room: Vec<Block<K>>,
    used: usize,
    /// The move whose result is being searched.
    pub current: Index,
    pub claimed: bool,
}

impl<K: Kernel> Frame<K> {
    pub(super) fn new() -> Self {
        Self { key: K::Key::default(), hash: 0, room: Vec::new(), used: 0, current: 0, claimed: false }
    }

    /// Makes this the frame of a position of which nothing is known, and whose moves are `among` these.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        kernel: &K,
        key: &K::Key,
        among: &[u64],
        spare_bytes: &mut usize,
    ) -> Result<(), Stop> {
        // The root's moves may go on far beyond this position's.
        let rows = K::counts(key).max().unwrap_or(0);
        let blocks = (0..among.len()).take_while(|&block| kernel.place(64 * block).row < rows).count();
        self.reset(kernel, key.clone(), blocks, spare_bytes)?;
        for (at, block) in self.room[..blocks].iter_mut().enumerate() {
            let moves = kernel.legal(key, at, among[at]);
            (block.moves, block.open, block.deferred, block.unswept) = (moves, moves, 0, moves);
        }
        self.used = blocks;
        Ok(())
    }

    /// Makes this the frame of what the parent's current move leaves.
    #[inline(always)]
    pub(super) fn inherit(&mut self, kernel: &K, parent: &Self, spare_bytes: &mut usize) -> Result<(), Stop> {
        let place = kernel.place(parent.current);
        self.reset(kernel, kernel.after(&parent.key, parent.current), parent.used, spare_bytes)?;
        for (at, (block, old)) in self.room.iter_mut().zip(parent.blocks()).enumerate() {
            let moves = kernel.legal(&self.key, at, old.moves);
            let open = moves & !old.still_refuted(kernel, place);
            (block.moves, block.open, block.deferred, block.unswept) = (moves, open, 0, open);
            if open != moves {
                block.witnesses.clone_from(&old.witnesses);
            }
            self.used = if moves == 0 { self.used } else { at + 1 };
        }
        Ok(())
    }

    #[inline(always)]
    fn reset(&mut self, kernel: &K, key: K::Key, blocks: usize, spare_bytes: &mut usize) -> Result<(), Stop> {
        (self.hash, self.used, self.claimed) = (kernel.hash(&key), 0, false);
        self.key = key;
        if blocks > self.room.len() { self.grow(blocks, spare_bytes) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, blocks: usize, spare_bytes: &mut usize) -> Result<(), Stop> {
        let (added, key_bytes) = (blocks - self.room.len(), size_of_val(self.key.as_ref()));
        let bytes = added.saturating_mul(size_of::<Block<K>>() + 64 * key_bytes + 16);
        let bytes = bytes.saturating_add(2 * size_of::<Self>() + key_bytes);
        *spare_bytes = spare_bytes.checked_sub(bytes).ok_or(Stop::Memory)?;
        self.room.reserve_exact(added);
        self.room.resize_with(blocks, || Block {
            moves: 0,
            open: 0,
            deferred: 0,
            unswept: 0,
            witnesses: Vec::new(),
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block<K>] {
        &self.room[..self.used]
    }

    #[inline(always)]
    pub(super) fn split(&mut self) -> (&K::Key, &mut [Block<K>]) {
        (&self.key, &mut self.room[..self.used])
    }

    #[inline(always)]
    pub(super) fn block(&mut self, index: Index) -> (&mut Block<K>, u64) {
        (&mut self.room[index / 64], 1 << (index % 64))
    }

    #[inline(always)]
    pub(super) fn is_open(&self, index: Index) -> bool {
        self.room[index / 64].open >> (index % 64) & 1 == 1
    }

    /// Closes a move, given a legal reply and the P-position that the two leave.
    #[inline(always)]
    pub(super) fn refute(&mut self, kernel: &K, index: Index, reply: Index, witness: &K::Key) {
        // The first witness is that of the least reply, which holds most, and so is inherited most often.
        if self.is_open(index) {
            self.close(index, kernel.place(reply), witness);
        }
        // A larger reply leaves the move legal, so it loses to it in turn.
        if reply > index && self.is_open(reply) {
            self.close(reply, kernel.place(index), witness);
        }
    }

    #[inline(always)]
    fn close(&mut self, index: Index, reply: Place, witness: &K::Key) {
        let ((block, bit), lanes) = (self.block(index), K::lanes(witness));
        if block.witnesses.len() != lanes.len() {
            block.witnesses = vec![[K::Lane::zeroed(); 64]; lanes.len()];
        }
        let witnesses = &mut block.witnesses[..lanes.len()];
        for (column, &gaps) in witnesses.iter_mut().zip(lanes) {
            column[index % 64] = gaps;
        }
        witnesses[reply.lane as usize][index % 64] = K::lane(reply.row + 1);
        block.open &= !bit;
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

    /// What the table says of the position after the current move: that it is P, or a reply that leaves one.
    #[inline(always)]
    pub(super) fn look_up(&self, kernel: &K, table: &Table, child: &K::Key) -> Option<Reply> {
        let place = kernel.place(self.current);
        let may_win = self.blocks().iter().map(|block| block.moves & !block.still_refuted(kernel, place));
        look_up(kernel, table, child, may_win)
    }
}

/// What the table says of a position: that it is P, or a move `among` these blocks that leaves one.
#[inline(always)]
pub(super) fn look_up<K: Kernel>(
    kernel: &K,
    table: &Table,
    key: &K::Key,
    among: impl Iterator<Item = u64>,
) -> Option<Reply> {
    if table.knows::<K>(key, kernel.hash(key)) {
        return Some(None);
    }
    for (block, among) in among.enumerate() {
        for index in members(kernel.legal(key, block, among)).map(|at| 64 * block + at) {
            let child = kernel.after(key, index);
            if table.knows::<K>(&child, kernel.hash(&child)) {
                return Some(Some(index));
            }
        }
    }
    None
}
