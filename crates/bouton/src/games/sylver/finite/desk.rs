//! One thread's searches. It takes turns between them, so that each waits for memory while another computes.

use super::claims::Claims;
use super::frame::Reply;
use super::kernel::{Kernel, boxed_bytes};
use super::recent::Recent;
use super::sweep::WINDOW;
use super::table::Table;
use super::worker::{Tools, Worker};
use crate::model::Stop;

/// The work between two pauses, at which searches look at each other's progress and the table may grow. More pauses
/// less often, and lets searches repeat more of each other's work.
const SLICE_STEPS: u64 = 20_000;
/// A table with more slots outgrows the cache, and then a thread keeps this many searches going.
const CACHED_SLOTS: usize = 1 << 21;
const INTERLEAVED: usize = 2;

/// What all searches on one question share.
pub(super) struct Task<'a, K: Kernel> {
    pub kernel: &'a K,
    /// The set of the root's moves.
    pub moves: &'a [u64],
    pub start: K::Key,
}

/// What one thread keeps from one question to the next.
pub(super) struct Desk<K: Kernel> {
    /// Only the first `busy` are at work on the question.
    workers: Vec<Worker<K>>,
    busy: usize,
    recent: Recent<K::Key>,
    spare_bytes: usize,
    /// The P-positions, the number of positions expanded and the steps of the last slice.
    pub found: Vec<K::Key>,
    pub positions: u64,
    pub steps: u64,
}

impl<K: Kernel> Desk<K> {
    pub(super) fn new(root: &K::Key, blocks: usize, mut bytes: usize) -> Result<Self, Stop> {
        let searches = if K::PREFETCHES { INTERLEAVED } else { 1 };
        let own = searches * (size_of::<Worker<K>>() + 8 * blocks + 2 * WINDOW * boxed_bytes(root));
        Ok(Self {
            workers: std::iter::repeat_with(Worker::new).take(searches).collect(),
            busy: 0,
            recent: Recent::within(&mut bytes),
            spare_bytes: bytes.checked_sub(own).ok_or(Stop::Memory)?,
            found: Vec::new(),
            positions: 0,
            steps: 0,
        })
    }

    /// Gets ready for another question.
    pub(super) fn clear(&mut self) {
        self.busy = 0;
    }

    /// Searches for one slice, and gives the answer if that reaches it.
    #[inline(always)]
    pub(super) fn slice(
        &mut self,
        task: &Task<'_, K>,
        table: &Table,
        claims: Option<&Claims>,
    ) -> Result<Option<Reply>, Stop> {
        self.found.clear();
        self.recent.keep_pace(table.slots(), &task.start);
        let interleaves = K::PREFETCHES && claims.is_some() && table.slots() > CACHED_SLOTS;
        let wanted = if interleaves { INTERLEAVED } else { 1 };
        let Self { workers, busy, recent, spare_bytes, found, .. } = self;
        let mut tools = Tools {
            kernel: task.kernel,
            table,
            claims,
            recent,
            spare_bytes,
            found,
            positions: 0,
            is_crowded: table.is_crowded(),
        };
        let mut progress = Ok(None);
        if *busy < wanted {
            progress = workers[*busy].start(&mut tools, &task.start, task.moves).map(|()| None);
            *busy += usize::from(progress.is_ok());
        }
        let workers = &mut workers[..*busy];
        for worker in &mut *workers {
            if progress == Ok(None) {
                progress = Ok(worker.catch_up(&mut tools));
            }
        }
        let (mut steps, budget) = (0, SLICE_STEPS * workers.len() as u64);
        let mut is_active = true;
        // The table may change its shape between slices, so every sweep is taken to its end.
        while is_active {
            is_active = false;
            for worker in &mut *workers {
                if worker.is_sweeping()
                    && let Some(reply) = worker.sweep(&mut tools)
                {
                    progress = Ok(Some(reply));
                }
                if !worker.is_sweeping() && steps < budget && progress == Ok(None) && !tools.is_crowded {
                    progress = worker.advance(&mut tools);
                }
                is_active |= worker.is_sweeping();
                steps += worker.take_steps();
            }
        }
        (self.positions, self.steps) = (tools.positions, steps);
        progress
    }
}
