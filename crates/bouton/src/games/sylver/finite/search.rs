//! One search: the table, and the threads that fill it.
//!
//! Every thread runs the whole depth-first search from the same position, and they keep out of each
//! other's way by claims (after Weill's ABDADA, 1996). The first to finish has the answer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::HashSet;

use super::claims::Claims;
use super::frame::{Reply, known_win};
use super::kernel::{Index, Kernel, first, members};
use super::memo::Memo;
use super::worker::{Scratch, Task, Worker};
use super::{Layout, Losing};
use crate::engine::Context;
use crate::model::Stop;

/// The slices of work that one thread does before others are started. More spares small searches that cost, and
/// delays the gain on large ones.
const SLICES_ALONE: usize = 8;
/// The same, once an earlier question has needed them.
const SLICES_ALONE_AGAIN: usize = 1;

/// [`Search`] without its kernel's type.
pub(super) trait AnySearch {
    fn reply(&mut self, named: &[u32], context: &Context) -> Result<Option<u32>, Stop>;
    fn prove(
        &mut self,
        named: &[u32],
        context: &Context,
        sink: &mut dyn FnMut(Losing<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop>;
    fn is_lost(&mut self, counts: &[u32], context: &Context) -> Result<bool, Stop>;
    fn positions(&self) -> u64;
}

pub(super) struct Search<K: Kernel> {
    shared: Shared<K>,
    /// The number that each move names, and the set of them all.
    numbers: Vec<u32>,
    moves: Vec<u64>,
    scratch: Scratch<K::Key>,
    /// The desks of the other threads, once they have been needed.
    helpers: Vec<Scratch<K::Key>>,
    helper_bytes: usize,
    /// The P-positions that have been handed over as proof.
    proved: HashSet<K::Key>,
}

struct Shared<K> {
    kernel: K,
    memo: Memo,
    positions: AtomicU64,
}

impl<K: Kernel> Shared<K> {
    /// Works for a moment, and gives the answer if that finishes the search.
    fn slice(&self, worker: &mut Worker<'_, K>, context: &Context) -> Result<Option<Reply>, Stop> {
        let table = self.memo.read();
        let progress = self.kernel.enter(
            #[inline(always)]
            || worker.advance(&table),
        );
        let (positions, is_crowded) = (worker.take_positions(), table.is_crowded());
        drop(table);
        self.positions.fetch_add(positions, Relaxed);
        context.count_positions(positions);
        if is_crowded {
            self.memo.make_room(&self.kernel);
        }
        let kept =
            if self.memo.is_kept { self.memo.keep(&self.kernel, &worker.found, context) } else { Ok(()) };
        if let Ok(Some(_)) = progress { progress } else { kept.and(progress) }
    }
}

impl<K: Kernel> Search<K> {
    pub(super) fn new(kernel: K, layout: &Layout, context: &Context) -> Result<Self, Stop> {
        // The lists of the root's moves and the threads' own data get an eighth, or more where that is little.
        let aside = (context.memory() / 8).max((context.memory() / 2).min(2 << 20));
        let desk_bytes = aside.checked_sub(16 * layout.moves.len()).ok_or(Stop::Memory)?;
        // Half of that is the first thread's. A helper that outgrows its share just stops.
        let helper_bytes = if context.threads() > 1 { desk_bytes / 2 } else { 0 };
        let (memo, moves) =
            (Memo::new(layout, context.memory() - aside, context)?, first(layout.moves.len()));
        Ok(Self {
            shared: Shared { kernel, memo, positions: AtomicU64::new(0) },
            numbers: layout.moves.clone(),
            scratch: Scratch::new(moves.len(), desk_bytes - helper_bytes)?,
            moves,
            helpers: Vec::new(),
            helper_bytes,
            proved: HashSet::new(),
        })
    }

    fn key(&self, named: &[u32]) -> K::Key {
        let indices = named.iter().filter_map(|named| self.numbers.binary_search(named).ok());
        indices.fold(self.shared.kernel.root(), |key, index| self.shared.kernel.after(&key, index))
    }

    /// A winning move among these blocks, in a position that must have one.
    fn refutation(&mut self, key: &K::Key, blocks: &[u64], context: &Context) -> Result<Index, Stop> {
        let known = {
            let table = self.shared.memo.read();
            self.shared.kernel.enter(
                #[inline(always)]
                || {
                    blocks
                        .iter()
                        .enumerate()
                        .find_map(|(block, &among)| known_win(&self.shared.kernel, &table, key, block, among))
                },
            )
        };
        let reply = if known.is_some() { known } else { self.solve(key.clone(), context)? };
        reply.ok_or_else(|| {
            Stop::Beyond("the proof is inconsistent: a P-position has a winning move".to_owned())
        })
    }

    fn solve(&mut self, start: K::Key, context: &Context) -> Result<Reply, Stop> {
        let (shared, others) = (&self.shared, context.threads() - 1);
        let task = Task { kernel: &shared.kernel, moves: &self.moves, start, context };
        let claims = OnceLock::new();
        let mut leader = Worker::new(&task, &mut self.scratch);
        let alone = if self.helpers.is_empty() { SLICES_ALONE } else { SLICES_ALONE_AGAIN };
        for slices in 0.. {
            if let Some(reply) = shared.slice(&mut leader, context)? {
                return Ok(reply);
            }
            if slices >= alone && others > 0 {
                break;
            }
        }

        if self.helpers.is_empty() {
            let desks =
                (0..others).map_while(|_| Scratch::new(self.moves.len(), self.helper_bytes / others).ok());
            self.helpers.extend(desks);
        }
        let (claims, answer) = (claims.get_or_init(Claims::new), OnceLock::new());
        let work = |worker: &mut Worker<'_, K>| -> Result<(), Stop> {
            while answer.get().is_none() {
                if let Some(reply) = shared.slice(worker, context)? {
                    answer.get_or_init(|| Ok(reply));
                }
            }
            Ok(())
        };
        leader.join(claims);
        std::thread::scope(|scope| {
            for scratch in self.helpers.iter_mut().take(others) {
                let helper = || {
                    let mut worker = Worker::new(&task, scratch);
                    worker.join(claims);
                    work(&mut worker)
                };
                if std::thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                    break;
                }
            }
            if let Err(stop) = work(&mut leader) {
                answer.get_or_init(|| Err::<Reply, Stop>(stop));
            }
        });
        answer.into_inner().unwrap_or(Err(Stop::Interrupted))
    }
}

impl<K: Kernel> AnySearch for Search<K> {
    fn reply(&mut self, named: &[u32], context: &Context) -> Result<Option<u32>, Stop> {
        Ok(self.solve(self.key(named), context)?.map(|reply| self.numbers[reply]))
    }

    fn prove(
        &mut self,
        named: &[u32],
        context: &Context,
        sink: &mut dyn FnMut(Losing<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (start, all) = (self.key(named), self.moves.clone());
        let mut waiting = Vec::from_iter(self.proved.insert(start.clone()).then_some(start));
        while let Some(key) = waiting.pop() {
            let mut blocks: Vec<u64> = all
                .iter()
                .enumerate()
                .map(|(block, &among)| self.shared.kernel.legal(&key, block, among))
                .collect();
            while blocks.pop_if(|last| *last == 0).is_some() {}
            let moves: Vec<Index> = blocks
                .iter()
                .enumerate()
                .flat_map(|(block, &set)| members(set).map(move |at| 64 * block + at))
                .collect();
            let mut replies = vec![0; moves.len()];
            for (at, &index) in moves.iter().enumerate() {
                if replies[at] > 0 {
                    continue;
                }
                let child = self.shared.kernel.after(&key, index);
                let reply = self.refutation(&child, &blocks, context)?;
                replies[at] = self.numbers[reply];
                // A larger reply leaves this move legal, so each answers the other with one P-position.
                moves
                    .binary_search(&reply)
                    .ok()
                    .filter(|&later| later > at)
                    .inspect(|&later| replies[later] = self.numbers[index]);
                let after = self.shared.kernel.after(&child, reply);
                waiting.extend(self.proved.insert(after.clone()).then_some(after));
            }
            context.spend(40 * moves.len() as u64)?;
            sink(Losing {
                moves: &moves.iter().map(|&index| self.numbers[index]).collect::<Vec<_>>(),
                replies: &replies,
            })?;
        }
        Ok(())
    }

    fn is_lost(&mut self, counts: &[u32], context: &Context) -> Result<bool, Stop> {
        let Shared { kernel, memo, .. } = &self.shared;
        let key = kernel.key(counts);
        let is_known = memo.read().knows::<K>(&key, kernel.hash(&key));
        Ok(is_known || self.solve(key, context)?.is_none())
    }

    fn positions(&self) -> u64 {
        self.shared.positions.load(Relaxed)
    }
}
