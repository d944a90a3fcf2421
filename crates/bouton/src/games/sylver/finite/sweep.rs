//! Closes those moves of a frame that the table already answers. Most of the search's time is here.
//!
//! A first pass asks only the table's filter, which may give false matches. The keys of all the matches are then
//! fetched from memory together, and no move is closed before its key has been compared.
//! The sweep pauses at each move that it cannot answer,
//! so an early win is cheap in a position of any size.

use super::frame::{Block, Frame};
use super::kernel::{Index, Kernel, boxed_bytes, members};
use super::recent::{Entry, Recent};
use super::table::Table;

/// What the bookkeeping of one scan costs beside its probes.
const SCAN_STEPS: u64 = 4;

/// A move and a legal reply that lead to a position which passed the filter.
struct Lead<Key> {
    key: Key,
    hash: u64,
    index: u32,
    reply: u32,
}

pub(super) struct Sweeper<Key> {
    /// For each move, the reply that last beat it. Neighbouring positions pair off their moves alike.
    last_replies: Vec<[u32; 64]>,
    recent: Recent<Key>,
    leads: Vec<Lead<Key>>,
    /// Room for the hashes of one block.
    hashes: [u64; 64],
}

impl<Key: AsRef<[u64]> + Clone + Default + Eq> Sweeper<Key> {
    pub(super) fn new(blocks: usize) -> Self {
        let itself = |block: usize| std::array::from_fn(|at| (64 * block + at) as u32);
        Self {
            last_replies: (0..blocks).map(itself).collect(),
            recent: Recent::new(),
            leads: Vec::new(),
            hashes: [0; 64],
        }
    }

    /// Lets the table of recent positions grow with the search, within `bytes`.
    pub(super) fn keep_pace(&mut self, table: &Table, key: &Key, bytes: usize) {
        let entry_bytes = size_of::<Entry<Key>>() + boxed_bytes(key);
        let cached = (2 * table.slots()).min(Recent::<Key>::CACHED_BYTES / entry_bytes);
        self.recent.grow_to(cached.max(table.slots() / 16).min(bytes / entry_bytes));
    }

    /// Closes a move of a frame, given a legal reply that is proved to beat it.
    #[inline(always)]
    pub(super) fn refute<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        blocks: &mut [Block<Key>],
        index: Index,
        reply: Index,
    ) {
        let child = &blocks[index / 64].children[index % 64];
        self.recent.insert(child, kernel.hash(child), reply as u32);
        self.last_replies[index / 64][index % 64] = reply as u32;
        // A larger reply leaves the move legal, so it loses to it in turn.
        if reply > index && reply / 64 == index / 64 {
            let partner = &blocks[reply / 64].children[reply % 64];
            self.recent.insert(partner, kernel.hash(partner), index as u32);
        }
        for index in [index, index.max(reply)] {
            blocks[index / 64].close(1 << (index % 64));
        }
    }

    /// Closes what it can on the way to a move that [awaits it](Frame::awaits_sweep), and gives the work done.
    #[inline(always)]
    pub(super) fn sweep<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        table: &Table,
        frame: &mut Frame<Key>,
        index: Index,
    ) -> u64 {
        let (own, is_new) = (frame.swept.min(index / 64), index / 64 >= frame.swept);
        frame.swept += usize::from(is_new);
        let (mut probes, (key, blocks)) = (0, frame.split());
        if is_new {
            kernel.branch(key, own, blocks[own].moves, &mut blocks[own].children);
            probes = 3 * u64::from(blocks[own].moves.count_ones());
            self.close_recent(kernel, blocks, own);
            self.try_last_replies(kernel, table, blocks, own);
        }
        while let Some(at) = members(blocks[own].unswept & blocks[own].unpaired).next() {
            probes += self.try_all_replies(kernel, table, blocks, 64 * own + at);
            if blocks[own].unanswered >> at & 1 == 1 {
                break;
            }
        }
        let mut leads = std::mem::take(&mut self.leads);
        for lead in &leads {
            if table.contains::<K>(&lead.key, lead.hash) {
                self.refute(kernel, blocks, lead.index as Index, lead.reply as Index);
            }
        }
        leads.clear();
        self.leads = leads;
        probes * kernel.cost()
    }

    #[inline(always)]
    fn close_recent<K: Kernel<Key = Key>>(&mut self, kernel: &K, blocks: &mut [Block<Key>], own: usize) {
        let (find, last_replies) = (self.recent.finder(), &mut self.last_replies[own]);
        let (mut known, mut replies) = (0, [0; 64]);
        for at in members(blocks[own].open) {
            self.hashes[at] = kernel.hash(&blocks[own].children[at]);
            kernel.prefetch(find(self.hashes[at]));
        }
        for at in members(blocks[own].open) {
            let entry = find(self.hashes[at]);
            known |= u64::from(entry.key == blocks[own].children[at]) << at;
            replies[at] = entry.reply;
        }
        for at in members(known) {
            last_replies[at] = replies[at];
            // The reply loses to the move in turn, unless it rules it out, as only a smaller one can.
            let (index, reply) = (64 * own + at, replies[at] as Index);
            let is_mutual = (reply > index)
                | kernel.is_legal(&blocks[reply.min(index) / 64].children[reply.min(index) % 64], index);
            let partner = if is_mutual { reply } else { index };
            blocks[partner / 64].close(1 << (partner % 64));
        }
        blocks[own].close(known);
    }

    #[inline(always)]
    fn try_last_replies<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        table: &Table,
        blocks: &mut [Block<Key>],
        own: usize,
    ) {
        let filter = table.filter();
        for at in members(blocks[own].unpaired) {
            let guess = kernel.after(&blocks[own].children[at], self.last_replies[own][at] as Index);
            self.hashes[at] = kernel.hash(&guess);
            kernel.prefetch(filter.word(self.hashes[at]));
        }
        let mut hits = filter.passing(blocks[own].unpaired, &self.hashes);
        // A move that answers an earlier one needs no answer of its own.
        while let Some(at) = members(hits & blocks[own].unpaired).next() {
            hits &= !(1 << at);
            let (index, reply) = (64 * own + at, self.last_replies[own][at] as Index);
            let child = &blocks[own].children[at];
            if kernel.is_legal(child, reply) {
                self.follow(kernel, table, child, index, reply);
                for index in [index, index.max(reply)] {
                    blocks[index / 64].unpaired &= !(1 << (index % 64));
                }
            }
        }
    }

    /// Scans the replies to one move that no earlier scan has paired with it, and gives their number.
    #[inline(always)]
    fn try_all_replies<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        table: &Table,
        blocks: &mut [Block<Key>],
        index: Index,
    ) -> u64 {
        let (own, bit) = (index / 64, 1 << (index % 64));
        blocks[own].unswept &= !bit;
        let (child, mut probes) = (blocks[own].children[index % 64].clone(), SCAN_STEPS);
        // Moves that still need an answer come first, since a hit there closes two at once.
        for (at, block) in blocks.iter_mut().enumerate().skip(own) {
            let among = block.unswept & block.unpaired;
            probes += u64::from(among.count_ones());
            let hits = self.scan(kernel, table, (&child, index), at, among);
            block.unpaired &= !hits;
            if hits != 0 {
                return probes;
            }
        }
        for (at, block) in blocks.iter().enumerate().rev() {
            let among = block.sparing(kernel, at, block.unswept & !block.unpaired, index);
            probes += u64::from(among.count_ones());
            if self.scan(kernel, table, (&child, index), at, among) != 0 {
                return probes;
            }
        }
        blocks[own].unanswered |= bit;
        probes
    }

    /// Follows every reply `among` a block that passes the filter, and gives the set of them.
    #[inline(always)]
    fn scan<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        table: &Table,
        (child, index): (&Key, Index),
        block: usize,
        among: u64,
    ) -> u64 {
        let legal = kernel.aim(child, block, among, table.filter(), &mut self.hashes);
        let hits = table.filter().passing(legal, &self.hashes);
        for at in members(hits) {
            self.follow(kernel, table, child, index, 64 * block + at);
        }
        hits
    }

    /// Notes a lead, and starts to fetch its key.
    #[inline(always)]
    fn follow<K: Kernel<Key = Key>>(
        &mut self,
        kernel: &K,
        table: &Table,
        child: &Key,
        index: Index,
        reply: Index,
    ) {
        let key = kernel.after(child, reply);
        let hash = kernel.hash(&key);
        kernel.prefetch(table.first_read(hash));
        self.leads.push(Lead { key, hash, index: index as u32, reply: reply as u32 });
    }
}
