//! Refutes those moves of a frame that the table already answers. Most of the search's time is here.
//!
//! A sweep takes a window of the least open moves through a few stages. Each stage ends by asking for the memory
//! that the next will read, so that all of it comes together, and the thread can turn to another search meanwhile.
//! The filter gives only *leads*, which may be false, so no move is refuted before the last stage has compared whole keys.

use super::frame::Frame;
use super::kernel::{Index, Kernel, members};
use super::recent::Recent;
use super::table::{Filter, Table};

/// The most moves in a window. A bound keeps an early win cheap in a position of any size.
pub(super) const WINDOW: usize = 32;
/// The most probes in one stage. It is a power of 2, with room for every pair of a window's moves.
const PROBES: usize = 512;
/// What the bookkeeping of one scan of a block costs beside its probes.
const SCAN_STEPS: u64 = 2;

/// What a sweep does next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    /// Looks for the window's moves among the recent positions.
    Recent,
    /// Reads the filter for the pairs of the window's moves. A match there refutes two moves at once.
    Pairs,
    /// Reads it for the other replies to the moves that are left.
    Others,
    /// Compares the keys of the leads.
    Keys,
}

/// A position that has passed the filter. The reply leads to it from the child at this slot of the window.
struct Lead<Key> {
    key: Key,
    packed: Key,
    hash: u64,
    slot: u32,
    reply: u32,
}

pub(super) struct Sweep<K: Kernel> {
    stage: Stage,
    /// The first `width` of these are the window's moves, what they leave, and the hashes of that.
    indices: [Index; WINDOW],
    children: [K::Key; WINDOW],
    hashes: [u64; WINDOW],
    width: usize,
    /// The window's moves, block by block.
    paired: Vec<u64>,
    /// Sets of slots: those that have no lead, and those that have met every reply.
    waiting: u32,
    exhausted: u32,
    /// The least waiting slot and the block at which it goes on, if one stage had no room for all its replies.
    unfinished: Option<(usize, usize)>,
    /// The first `probed` of these are the hashes of this stage's probes.
    probes: [u64; PROBES],
    probed: usize,
    /// For each probe of the other replies, the reply times [`WINDOW`] plus the slot.
    tags: [u32; PROBES],
    leads: Vec<Lead<K::Key>>,
    /// The work done since this was last taken.
    pub steps: u64,
}

/// The slots of each pair, in the order of their probes.
static PAIRS: [[u8; 2]; PROBES] = {
    let (mut pairs, mut at, mut pair) = ([[0; 2]; PROBES], 0, [0, 1]);
    while at < PROBES {
        pairs[at] = pair;
        pair = if pair[0] + 1 == pair[1] { [0, pair[1] + 1] } else { [pair[0] + 1, pair[1]] };
        at += 1;
    }
    pairs
};

impl<K: Kernel> Sweep<K> {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::Idle,
            indices: [0; WINDOW],
            children: Default::default(),
            hashes: [0; WINDOW],
            width: 0,
            paired: Vec::new(),
            waiting: 0,
            exhausted: 0,
            unfinished: None,
            probes: [0; PROBES],
            probed: 0,
            tags: [0; PROBES],
            leads: Vec::new(),
            steps: 0,
        }
    }

    #[inline(always)]
    pub(super) fn is_idle(&self) -> bool {
        self.stage == Stage::Idle
    }

    /// What a move leaves, if the last sweep tried it against every reply.
    #[inline(always)]
    pub(super) fn exhausted(&self, index: Index) -> Option<&K::Key> {
        members(self.exhausted.into())
            .find(|&slot| self.indices[slot] == index)
            .map(|slot| &self.children[slot])
    }

    /// For when the search has left the frame of the last sweep.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.exhausted = 0;
    }

    /// Starts on the least open moves, or on this one alone if it has been swept before.
    #[inline(always)]
    pub(super) fn begin(
        &mut self,
        kernel: &K,
        table: &Table,
        recent: &Recent<K::Key>,
        frame: &mut Frame<K>,
        index: Index,
    ) {
        self.paired.clear();
        self.paired.resize(frame.blocks().len(), 0);
        (self.exhausted, self.unfinished) = (0, None);
        let (block, bit) = frame.block(index);
        if block.unswept & bit == 0 {
            (self.indices[0], self.children[0], self.width) = (index, kernel.after(&frame.key, index), 1);
            (self.hashes[0], self.waiting) = (kernel.hash(&self.children[0]), 1);
            // The move itself may have come to leave a known P-position.
            (self.probes[0], self.probed) = (aim(kernel, table.filter(), &self.children[0]), 1);
            self.tags[0] = (index * WINDOW) as u32;
            self.aim_at_others(kernel, table, frame, 0);
        } else {
            kernel.enter(
                #[inline(always)]
                || self.open_window(kernel, recent, frame, index / 64),
            );
        }
    }

    /// Does one stage, and gives a move that leaves a P-position if it finds one.
    #[inline(always)]
    pub(super) fn resume(
        &mut self,
        kernel: &K,
        table: &Table,
        recent: &mut Recent<K::Key>,
        frame: &mut Frame<K>,
    ) -> Option<Index> {
        match self.stage {
            Stage::Recent => {
                kernel.enter(
                    #[inline(always)]
                    || self.refute_recent(kernel, recent, frame),
                );
                self.aim_at_pairs(kernel, table, frame);
                return None;
            }
            Stage::Pairs | Stage::Others => kernel.enter(
                #[inline(always)]
                || self.follow_matches(kernel, table),
            ),
            Stage::Keys | Stage::Idle => {
                let win = kernel.enter(
                    #[inline(always)]
                    || self.confirm(kernel, table, recent, frame),
                );
                if win.is_some() {
                    self.stage = Stage::Idle;
                    return win;
                }
            }
        }
        if self.stage == Stage::Pairs && self.waiting != 0 {
            self.aim_at_others(kernel, table, frame, 0);
        } else if !self.leads.is_empty() {
            self.stage = Stage::Keys;
        } else if let Some((slot, block)) = self.unfinished.take()
            && frame.is_open(self.indices[slot])
        {
            self.waiting = 1 << slot;
            self.aim_at_others(kernel, table, frame, block);
        } else {
            self.stage = Stage::Idle;
        }
        None
    }

    #[inline(always)]
    fn open_window(&mut self, kernel: &K, recent: &Recent<K::Key>, frame: &mut Frame<K>, first_block: usize) {
        let ((key, blocks), find, mut width) = (frame.split(), recent.finder(), 0);
        for (at, block) in blocks.iter_mut().enumerate().skip(first_block) {
            let mut moves = block.open & block.unswept;
            while moves.count_ones() as usize > WINDOW - width {
                moves ^= 1 << moves.ilog2();
            }
            block.unswept &= !moves;
            kernel.branch(
                key,
                at,
                moves,
                #[inline(always)]
                |index, child| {
                    let slot = width % WINDOW;
                    self.hashes[slot] = kernel.hash(&child);
                    kernel.prefetch(find(self.hashes[slot]));
                    (self.indices[slot], self.children[slot]) = (index, child);
                    width += 1;
                },
            );
            if width == WINDOW {
                break;
            }
        }
        (self.width, self.stage) = (width, Stage::Recent);
        self.steps += 2 * width as u64 * kernel.cost();
    }

    /// Refutes the moves whose results were met lately, and takes them out of the window.
    #[inline(always)]
    fn refute_recent(&mut self, kernel: &K, recent: &Recent<K::Key>, frame: &mut Frame<K>) {
        let (find, mut met) = (recent.finder(), 0u64);
        for (child, &hash) in self.children[..self.width].iter().zip(&self.hashes).rev() {
            met = 2 * met + u64::from(find(hash).key == *child);
        }
        for slot in members(met).map(|slot| slot % WINDOW) {
            if frame.is_open(self.indices[slot]) {
                let reply = find(self.hashes[slot]).reply as Index;
                frame.refute(kernel, self.indices[slot], reply, &kernel.after(&self.children[slot], reply));
            }
        }
        let (blocks, mut width) = (frame.blocks(), 0);
        for slot in members(((1 << self.width) - 1) & !met).map(|slot| slot % WINDOW) {
            let index = self.indices[slot];
            (self.indices[width % WINDOW], self.hashes[width % WINDOW]) = (index, self.hashes[slot]);
            self.children[width % WINDOW] = self.children[slot].clone();
            width += (blocks[index / 64].open >> (index % 64) & 1) as usize;
        }
        (self.width, self.waiting) = (width, ((1u64 << width) - 1) as u32);
    }

    /// A pair whose first move rules out its second is probed too, and then stands for the first alone.
    #[inline(always)]
    fn aim_at_pairs(&mut self, kernel: &K, table: &Table, frame: &Frame<K>) {
        let (indices, filter) = (&self.indices[..self.width], table.filter());
        indices.iter().for_each(|&index| self.paired[index / 64] |= 1 << (index % 64));
        self.probed = self.width * self.width.saturating_sub(1) / 2;
        let (children, mut probes) = (&self.children, &mut self.probes[..]);
        kernel.enter(
            #[inline(always)]
            move || {
                for (slot, &index) in indices.iter().enumerate().skip(1) {
                    let row;
                    (row, probes) = probes.split_at_mut(slot);
                    kernel.spread(
                        &frame.key,
                        &children[..slot],
                        index,
                        row,
                        #[inline(always)]
                        |key| aim(kernel, filter, key),
                    );
                }
            },
        );
        self.steps += self.probed as u64 * kernel.cost();
        self.stage = Stage::Pairs;
    }

    /// Takes the waiting moves against every reply outside the window that may win, as far as there is room.
    #[inline(always)]
    fn aim_at_others(&mut self, kernel: &K, table: &Table, frame: &Frame<K>, first_block: usize) {
        kernel.enter(
            #[inline(always)]
            || self.add_other_replies(kernel, table.filter(), frame, first_block),
        );
    }

    #[inline(always)]
    fn add_other_replies(
        &mut self,
        kernel: &K,
        filter: Filter<'_>,
        frame: &Frame<K>,
        mut first_block: usize,
    ) {
        let (blocks, paired) = (frame.blocks(), &self.paired[..frame.blocks().len()]);
        let (probes, tags, mut probed) = (&mut self.probes, &mut self.tags, self.probed);
        'slots: for (rank, slot) in members(self.waiting.into()).map(|slot| slot % WINDOW).enumerate() {
            let (child, place) = (&self.children[slot], kernel.place(self.indices[slot]));
            for at in std::mem::take(&mut first_block)..blocks.len() {
                let may_win = blocks[at].moves & !paired[at] & !blocks[at].still_refuted(kernel, place);
                let replies = kernel.legal(child, at, may_win);
                if probed + 64 > PROBES {
                    // Only the least goes on in a further stage. The others are swept alone if they are reached.
                    self.unfinished = (rank == 0).then_some((slot, at));
                    break 'slots;
                }
                kernel.branch(
                    child,
                    at,
                    replies,
                    #[inline(always)]
                    |reply, key| {
                        (probes[probed % PROBES], tags[probed % PROBES]) =
                            (aim(kernel, filter, &key), (reply * WINDOW + slot) as u32);
                        probed += 1;
                    },
                );
            }
            self.exhausted |= 1 << slot;
            self.steps += SCAN_STEPS * blocks.len() as u64;
        }
        self.steps += SCAN_STEPS + probed as u64 * kernel.cost();
        (self.probed, self.stage) = (probed, Stage::Others);
    }

    /// Makes a lead of each probe that passes the filter, and asks for its key.
    #[inline(always)]
    fn follow_matches(&mut self, kernel: &K, table: &Table) {
        let filter = table.filter();
        for (chunk, hashes) in self.probes[..std::mem::take(&mut self.probed)].chunks(64).enumerate() {
            let passing = kernel.enter(
                #[inline(always)]
                move || filter.passing(hashes),
            );
            for at in members(passing).map(|at| (64 * chunk + at) % PROBES) {
                let (slot, reply) = if self.stage == Stage::Pairs {
                    let [slot, partner] = PAIRS[at].map(|slot| usize::from(slot) % WINDOW);
                    self.waiting &= !(1 << partner);
                    (slot, self.indices[partner])
                } else {
                    (self.tags[at] as usize % WINDOW, self.tags[at] as usize / WINDOW)
                };
                self.waiting &= !(1 << slot);
                kernel.prefetch(table.first_read(self.probes[at]));
                let key = kernel.after(&self.children[slot], reply);
                let (packed, hash) = (table.pack::<K>(&key), self.probes[at]);
                self.leads.push(Lead { key, packed, hash, slot: slot as u32, reply: reply as u32 });
            }
        }
    }

    /// Refutes the moves whose leads are in the table, and gives one that itself leaves a P-position.
    #[inline(always)]
    fn confirm(
        &mut self,
        kernel: &K,
        table: &Table,
        recent: &mut Recent<K::Key>,
        frame: &mut Frame<K>,
    ) -> Option<Index> {
        let mut win = None;
        for &Lead { ref key, ref packed, hash, slot, reply } in &self.leads {
            let (slot, reply) = (slot as usize % WINDOW, reply as Index);
            let (index, child) = (self.indices[slot], &self.children[slot]);
            let is_partner_open = (reply > index) & frame.is_open(reply);
            if !(frame.is_open(index) | is_partner_open) || !table.contains_packed(packed.as_ref(), hash) {
                continue;
            } else if key == child {
                win = win.or(Some(index));
                continue;
            }
            recent.insert(child, self.hashes[slot], reply);
            if is_partner_open {
                let partner = kernel.after(&frame.key, reply);
                recent.insert(&partner, kernel.hash(&partner), index);
            }
            frame.refute(kernel, index, reply, key);
        }
        self.leads.clear();
        win
    }
}

/// The hash of a probe. Its word of the filter is asked for now, and read in the next stage.
#[inline(always)]
fn aim<K: Kernel>(kernel: &K, filter: Filter<'_>, key: &K::Key) -> u64 {
    let hash = kernel.hash(key);
    kernel.prefetch(filter.word(hash));
    hash
}
