//! One thread's depth-first search, on an explicit stack so that it can pause.
//!
//! Only P-positions are remembered. A position is N exactly when it has a P child, and that is found
//! again by scanning its children against the filter, for less than a miss in a larger table would cost.
//! No verdict depends on what the table lacks, so it may forget.

use super::claims::Claims;
use super::frame::{Frame, Reply, known_win};
use super::kernel::Kernel;
use super::recent::Recent;
use super::sweep::Sweeper;
use super::table::Table;
use crate::engine::{Context, Meter};
use crate::model::Stop;

/// The work between two pauses, at which threads look at each other's progress and the table may grow. More pauses
/// less often, and lets threads repeat more of each other's work.
const SLICE_STEPS: u64 = 40_000;

/// What all workers on one question share.
pub(super) struct Task<'a, K: Kernel> {
    pub kernel: &'a K,
    /// The set of the root's moves.
    pub moves: &'a [u64],
    pub start: K::Key,
    pub context: &'a Context,
}

/// What one thread keeps from one question to the next.
pub(super) struct Scratch<Key> {
    frames: Vec<Frame<Key>>,
    sweeper: Sweeper<Key>,
    recent_bytes: usize,
    spare_bytes: usize,
}

impl<Key: AsRef<[u64]> + Clone + Default + Eq> Scratch<Key> {
    pub(super) fn new(blocks: usize, bytes: usize) -> Result<Self, Stop> {
        let recent_bytes = Recent::<Key>::CACHED_BYTES.clamp(bytes / 4, bytes / 2);
        let spare_bytes =
            bytes.checked_sub(64 * size_of::<u32>() * blocks + recent_bytes).ok_or(Stop::Memory)?;
        Ok(Self { frames: Vec::new(), sweeper: Sweeper::new(blocks), recent_bytes, spare_bytes })
    }
}

pub(super) struct Worker<'a, K: Kernel> {
    task: &'a Task<'a, K>,
    claims: Option<&'a Claims>,
    /// Only the first `depth` are in use.
    frames: &'a mut Vec<Frame<K::Key>>,
    depth: usize,
    sweeper: &'a mut Sweeper<K::Key>,
    recent_bytes: usize,
    spare_bytes: &'a mut usize,
    meter: Meter,
    steps: u64,
    positions: u64,
    /// The P-positions of the last slice.
    pub found: Vec<K::Key>,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub(super) fn new(task: &'a Task<'a, K>, scratch: &'a mut Scratch<K::Key>) -> Self {
        Self {
            task,
            claims: None,
            frames: &mut scratch.frames,
            depth: 0,
            sweeper: &mut scratch.sweeper,
            recent_bytes: scratch.recent_bytes,
            spare_bytes: &mut scratch.spare_bytes,
            meter: Meter::new(task.context),
            steps: 0,
            positions: 0,
            found: Vec::new(),
        }
    }

    /// Starts to work beside other threads.
    pub(super) fn join(&mut self, claims: &'a Claims) {
        self.claims = Some(claims);
    }

    /// The positions evaluated since the last call.
    pub(super) fn take_positions(&mut self) -> u64 {
        std::mem::take(&mut self.positions)
    }

    /// Searches for one slice, and gives the answer if that reaches it.
    #[inline(always)]
    pub(super) fn advance(&mut self, table: &Table) -> Result<Option<Reply>, Stop> {
        let kernel = self.task.kernel;
        self.steps = 0;
        self.found.clear();
        if let Some(reply) = self.catch_up(table) {
            return Ok(Some(reply));
        }
        self.sweeper.keep_pace(table, &self.task.start, self.recent_bytes);
        while self.steps < SLICE_STEPS {
            if let Some(frame) = self.frames[..self.depth].last_mut() {
                // 1. With every move refuted the position is P, and the move that led here wins.
                let Some(index) = frame.next_open() else {
                    table.insert::<K>(&frame.key, frame.hash);
                    self.found.push(frame.key.clone());
                    self.pop();
                    match self.deliver(None) {
                        None if !table.is_crowded() => continue,
                        answer => return Ok(answer),
                    }
                };
                // 2. Close what the table already answers.
                if frame.awaits_sweep(index) {
                    let steps = self.sweeper.sweep(kernel, table, frame, index);
                    self.steps += steps;
                    self.meter.spend(steps)?;
                    continue;
                }
                frame.current = index;
                // 3. Leave to another thread what it is working on, for as long as there is other work.
                let busy = self.claims.is_some_and(|claims| claims.holds(kernel.hash(frame.child(index))));
                let (block, bit) = frame.block(index);
                if busy && block.deferred & bit == 0 {
                    block.deferred |= bit;
                    continue;
                }
                // 4. See whether the table decides the child, unless the sweep has only just asked.
                if block.unanswered & !block.deferred & bit == 0 {
                    let steps = 32 * frame.blocks().len() as u64 * kernel.cost();
                    self.steps += steps;
                    self.meter.spend(steps)?;
                    if let Some(reply) = frame.look_up(kernel, table, index) {
                        match self.deliver(reply) {
                            None => continue,
                            answer => return Ok(answer),
                        }
                    }
                }
            }
            // 5. Search it.
            self.descend()?;
        }
        Ok(None)
    }

    /// Hands the top frame the result of its current move, and gives the answer if that reaches the start.
    #[inline(always)]
    fn deliver(&mut self, mut reply: Reply) -> Option<Reply> {
        while let Some(frame) = self.frames[..self.depth].last_mut() {
            if let Some(reply) = reply {
                let index = frame.current;
                self.sweeper.refute(self.task.kernel, frame.split().1, index, reply);
                return None;
            }
            reply = Some(frame.current);
            self.pop();
        }
        Some(reply)
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.depth -= 1;
        let frame = &self.frames[self.depth];
        if let Some(claims) = self.claims.filter(|_| frame.claimed) {
            claims.release(frame.hash);
        }
    }

    /// Claims the positions on the stack, and drops those that the table has come to settle meanwhile.
    /// It also puts off one that another thread has claimed first, or the two would go on in step.
    #[inline(always)]
    fn catch_up(&mut self, table: &Table) -> Option<Reply> {
        let Task { kernel, moves, start, .. } = self.task;
        if self.depth == 0 {
            self.positions += 1;
            if table.knows::<K>(start, kernel.hash(start)) {
                return Some(None);
            }
            let mut blocks = moves.iter().enumerate();
            return blocks
                .find_map(|(block, &among)| known_win(*kernel, table, start, block, among))
                .map(Some);
        }
        let claims = self.claims?;
        for depth in 1..self.depth {
            let (parent, frame) = (&self.frames[depth - 1], &self.frames[depth]);
            if frame.claimed && claims.holds(frame.hash) {
                continue;
            }
            let (hash, index) = (frame.hash, parent.current);
            let settled = parent.look_up(*kernel, table, index);
            let (block, bit) = self.frames[depth - 1].block(index);
            if settled.is_some() || (claims.holds(hash) && block.deferred & bit == 0) {
                block.deferred |= bit;
                while self.depth > depth {
                    self.pop();
                }
                return self.deliver(settled?);
            }
            claims.take(hash);
            self.frames[depth].claimed = true;
        }
        None
    }

    /// Pushes a frame for the current move of the top one, or for the start.
    #[inline(always)]
    fn descend(&mut self) -> Result<(), Stop> {
        let Task { kernel, moves, start, .. } = self.task;
        if self.depth == self.frames.len() {
            self.frames.push(Frame::new());
        }
        let (below, above) = self.frames.split_at_mut(self.depth);
        let frame = &mut above[0];
        *self.spare_bytes -= match below.last() {
            Some(parent) => {
                let moves = parent.blocks().iter().map(|block| block.moves);
                frame.reset(*kernel, parent.child(parent.current), moves, *self.spare_bytes)?
            }
            None => frame.reset(*kernel, start, moves.iter().copied(), *self.spare_bytes)?,
        };
        self.positions += u64::from(self.depth > 0);
        self.depth += 1;
        Ok(())
    }
}
