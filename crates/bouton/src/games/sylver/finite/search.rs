//! One search: the table, and the threads that fill it.
//!
//! Every thread runs the whole depth-first search from the same position, and they keep out of each
//! other's way by claims (after Weill's ABDADA, 1996). The first to finish has the answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Layout;
use super::claims::Claims;
use super::desk::{Desk, Task};
use super::frame::{Reply, look_up};
use super::kernel::{Kernel, first};
use super::listing::Listing;
use super::memo::Memo;
use super::roots::Roots;
use crate::engine::Context;
use crate::model::Stop;
use crate::util::threads::Threads;

/// The slices of work that one thread does before others are started. More spares small searches that cost, and
/// delays the gain on large ones.
const SLICES_ALONE: usize = 16;
/// The same, once an earlier question has needed them.
const SLICES_ALONE_AGAIN: usize = 1;

/// [`Search`] without its kernel's type.
pub(super) trait AnySearch {
    fn root(&self) -> &[u32];
    fn counts_after(&self, named: &[u32]) -> Vec<u32>;
    fn reply(&mut self, counts: &[u32], context: &Context) -> Result<Option<u32>, Stop>;
    fn into_listing(self: Box<Self>, roots: Roots, context: &Context) -> Result<Listing, Stop>;
    fn positions(&self) -> u64;
}

pub(super) struct Search<K: Kernel> {
    shared: Shared<K>,
    /// The number that each move names, and the set of them all.
    numbers: Vec<u32>,
    moves: Vec<u64>,
    desk: Desk<K>,
    /// The desks of the other threads, once they have been needed.
    helpers: Vec<Desk<K>>,
    helper_bytes: usize,
    /// Those threads, once a question has outlasted its time alone.
    threads: Option<Threads>,
}

struct Shared<K> {
    kernel: K,
    memo: Memo,
    positions: AtomicU64,
}

/// What a thread does at its desk, given the set of the root's moves.
type Work<'a, K> = dyn Fn(&Shared<K>, &[u64], &mut Desk<K>) -> Result<(), Stop> + Sync + 'a;

impl<K: Kernel> Shared<K> {
    /// Works for a moment, and gives the answer if that finishes the search.
    fn slice(
        &self,
        desk: &mut Desk<K>,
        task: &Task<'_, K>,
        claims: Option<&Claims>,
        context: &Context,
    ) -> Result<Option<Reply>, Stop> {
        let table = self.memo.read();
        let progress = self.kernel.enter(
            #[inline(always)]
            || desk.slice(task, &table, claims),
        );
        let is_crowded = table.is_crowded();
        drop(table);
        self.positions.fetch_add(desk.positions, Relaxed);
        context.count_positions(desk.positions);
        if is_crowded {
            self.memo.make_room(&self.kernel);
        }
        let kept =
            if self.memo.is_kept { self.memo.keep(&self.kernel, &desk.found, context) } else { Ok(()) };
        let spent = context.spend(desk.steps);
        if let Ok(Some(_)) = progress { progress } else { kept.and(spent).and(progress) }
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
            (Memo::new::<K>(layout, context.memory() - aside, context)?, first(layout.moves.len()));
        Ok(Self {
            desk: Desk::new(&kernel.root(), moves.len(), desk_bytes - helper_bytes)?,
            shared: Shared { kernel, memo, positions: AtomicU64::new(0) },
            numbers: layout.moves.clone(),
            moves,
            helpers: Vec::new(),
            helper_bytes,
            threads: None,
        })
    }

    /// Runs `work` at every desk, and `then` on the result at the first, while the others may still be at it.
    fn at_every_desk(
        &mut self,
        work: &Work<'_, K>,
        then: &mut dyn FnMut(Result<(), Stop>),
        context: &Context,
    ) {
        let (others, root) = (context.threads() - 1, self.shared.kernel.root());
        let threads = self.threads.get_or_insert_with(|| {
            let desk = |_| Desk::new(&root, self.moves.len(), self.helper_bytes / others).ok();
            self.helpers = (0..others).map_while(desk).collect();
            Threads::beside_caller(self.helpers.len())
        });
        let (shared, moves) = (&self.shared, &self.moves[..]);
        let help = |desk: &mut Desk<K>| {
            desk.clear();
            work(shared, moves, desk).ok();
        };
        threads.alongside(&mut self.helpers, help, || then(work(shared, moves, &mut self.desk)));
    }

    fn solve(&mut self, start: K::Key, context: &Context) -> Result<Reply, Stop> {
        let Shared { kernel, memo, positions } = &self.shared;
        positions.fetch_add(1, Relaxed);
        context.count_positions(1);
        let known = kernel.enter(
            #[inline(always)]
            || look_up(kernel, &memo.read(), &start, self.moves.iter().copied()),
        );
        if let Some(reply) = known {
            return Ok(reply);
        }
        self.desk.clear();
        let task = Task { kernel, moves: &self.moves, start: start.clone() };
        for _ in 0..if self.threads.is_some() { SLICES_ALONE_AGAIN } else { SLICES_ALONE } {
            if let Some(reply) = self.shared.slice(&mut self.desk, &task, None, context)? {
                return Ok(reply);
            }
        }

        let (claims, answer) = (Claims::new(), OnceLock::new());
        let work = |shared: &Shared<K>, moves: &[u64], desk: &mut Desk<K>| {
            let task = Task { kernel: &shared.kernel, moves, start: start.clone() };
            while answer.get().is_none() {
                if let Some(reply) = shared.slice(desk, &task, Some(&claims), context)? {
                    answer.get_or_init(|| Ok(reply));
                }
            }
            Ok(())
        };
        let mut end = |result: Result<(), Stop>| drop(result.map_err(|stop| answer.set(Err(stop))));
        self.at_every_desk(&work, &mut end, context);
        answer.into_inner().unwrap_or(Err(Stop::Interrupted))
    }

    /// Expands once more each stored position that follows from these roots. A store may lack some of the positions
    /// that its own rest on, and this finds them again.
    fn confirm_stored(&mut self, roots: &Roots, context: &Context) -> Result<(), Stop> {
        let Some(entries) = self.shared.memo.stop_taking_in() else { return Ok(()) };
        let (entries, failure, classes) = (Mutex::new(entries), OnceLock::new(), self.root().len());
        let next = || entries.lock().unwrap_or_else(PoisonError::into_inner).next();
        let confirm = |shared: &Shared<K>, moves: &[u64], desk: &mut Desk<K>| {
            let mut roots = roots.clone();
            while let Some(entry) = next().filter(|_| failure.get().is_none()) {
                for counts in entry.chunks_exact(classes).filter(|counts| roots.lead_to(counts)) {
                    let task = Task { kernel: &shared.kernel, moves, start: shared.kernel.key(counts) };
                    desk.clear();
                    let mut slices = std::iter::repeat_with(|| shared.slice(desk, &task, None, context));
                    if slices.find_map(Result::transpose).transpose()?.flatten().is_some() {
                        return Err(Stop::Beyond(
                            "the store has a P-position that has a winning move".to_owned(),
                        ));
                    }
                }
                context.check_stop()?;
            }
            Ok(())
        };
        let work = |shared: &Shared<K>, moves: &[u64], desk: &mut Desk<K>| {
            confirm(shared, moves, desk).inspect_err(|stop| drop(failure.set(stop.clone())))
        };
        self.at_every_desk(&work, &mut drop, context);
        failure.into_inner().map_or(Ok(()), Err)
    }
}

impl<K: Kernel> AnySearch for Search<K> {
    fn root(&self) -> &[u32] {
        &self.shared.memo.root
    }

    fn counts_after(&self, named: &[u32]) -> Vec<u32> {
        let kernel = &self.shared.kernel;
        let indices = named.iter().filter_map(|named| self.numbers.binary_search(named).ok());
        K::counts(&indices.fold(kernel.root(), |key, index| kernel.after(&key, index)))
            .take(self.root().len())
            .collect()
    }

    fn reply(&mut self, counts: &[u32], context: &Context) -> Result<Option<u32>, Stop> {
        Ok(self.solve(self.shared.kernel.key(counts), context)?.map(|reply| self.numbers[reply]))
    }

    /// Each position in the table was put there once the table had an answer to each of its moves. So the part that
    /// follows from the roots is a proof as it stands, and nearly as small as any.
    fn into_listing(mut self: Box<Self>, mut roots: Roots, context: &Context) -> Result<Listing, Stop> {
        self.confirm_stored(&roots, context)?;
        let root = self.root().to_vec();
        let keys = self.shared.memo.into_table().into_keys(|counts| roots.lead_to(counts));
        let (words, packing) = keys.ok_or(Stop::Memory)?;
        Ok(Listing::new(words, packing, &root, context.threads()))
    }

    fn positions(&self) -> u64 {
        self.shared.positions.load(Relaxed)
    }
}
