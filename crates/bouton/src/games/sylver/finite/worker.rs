//! One depth-first search, on an explicit stack so that it can pause at any wait for memory.
//!
//! Only P-positions are remembered. A position is N exactly when it has a P child, and that is found
//! again by probing the filter, for less than a miss in a larger table would cost.
//! No verdict depends on what the table lacks, so it may forget.

use super::claims::Claims;
use super::frame::{Frame, Reply};
use super::kernel::Kernel;
use super::recent::Recent;
use super::sweep::Sweep;
use super::table::Table;
use crate::model::Stop;

/// What the searches of one thread work with.
pub(super) struct Tools<'a, K: Kernel> {
    pub kernel: &'a K,
    pub table: &'a Table,
    /// Only where other searches work on the same question.
    pub claims: Option<&'a Claims>,
    pub recent: &'a mut Recent<K::Key>,
    /// What the stacks may still grow by.
    pub spare_bytes: &'a mut usize,
    /// The P-positions that have been found, and the number of positions expanded.
    pub found: &'a mut Vec<K::Key>,
    pub positions: u64,
    pub is_crowded: bool,
}

pub(super) struct Worker<K: Kernel> {
    /// Only the first `depth` are in use.
    frames: Vec<Frame<K>>,
    depth: usize,
    sweep: Sweep<K>,
}

impl<K: Kernel> Worker<K> {
    pub(super) fn new() -> Self {
        Self { frames: vec![Frame::new()], depth: 0, sweep: Sweep::new() }
    }

    /// Drops what it was doing, and turns to this position, whose moves are `among` these.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        tools: &mut Tools<'_, K>,
        key: &K::Key,
        among: &[u64],
    ) -> Result<(), Stop> {
        self.depth = 0;
        self.sweep.forget();
        self.frames[0].start(tools.kernel, key, among, tools.spare_bytes)?;
        self.depth = 1;
        Ok(())
    }

    /// Whether it is in the middle of a sweep. It must finish that before the table changes its shape.
    #[inline(always)]
    pub(super) fn is_sweeping(&self) -> bool {
        !self.sweep.is_idle()
    }

    /// The work done since the last call.
    #[inline(always)]
    pub(super) fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.sweep.steps)
    }

    /// Does the next stage of its sweep, and gives the answer if that reaches it.
    #[inline(always)]
    pub(super) fn sweep(&mut self, tools: &mut Tools<'_, K>) -> Option<Reply> {
        let frame = &mut self.frames[self.depth - 1];
        let win = self.sweep.resume(tools.kernel, tools.table, tools.recent, frame)?;
        self.pop(tools);
        self.deliver(tools, Some(win))
    }

    /// Searches until it has begun a sweep or filled the table, or gives the answer.
    #[inline(always)]
    pub(super) fn advance(&mut self, tools: &mut Tools<'_, K>) -> Result<Option<Reply>, Stop> {
        let (kernel, table) = (tools.kernel, tools.table);
        loop {
            let frame = &mut self.frames[self.depth - 1];
            // 1. With every move refuted the position is P, and the move that led here wins.
            let Some(index) = frame.next_open() else {
                if let Some(is_crowded) = table.insert::<K>(&frame.key, frame.hash) {
                    tools.is_crowded |= is_crowded;
                    tools.found.push(frame.key.clone());
                }
                self.pop(tools);
                match self.deliver(tools, None) {
                    None if !tools.is_crowded => continue,
                    answer => return Ok(answer),
                }
            };
            // 2. Ask the table, unless the sweep has only just done so.
            let Some(child) = self.sweep.exhausted(index) else {
                self.sweep.begin(kernel, table, tools.recent, frame, index);
                return Ok(None);
            };
            // 3. Leave to another search what it is working on, for as long as there is other work.
            let (block, bit) = frame.block(index);
            if tools.claims.is_some_and(|claims| claims.holds(kernel.hash(child)))
                && block.deferred & bit == 0
            {
                block.deferred |= bit;
                continue;
            }
            // 4. Search the move.
            frame.current = index;
            self.descend(tools)?;
        }
    }

    /// Hands the top frame the result of the one just popped, and gives the answer if that reaches the start.
    #[inline(always)]
    fn deliver(&mut self, tools: &mut Tools<'_, K>, mut reply: Reply) -> Option<Reply> {
        while self.depth > 0 {
            let (below, above) = self.frames.split_at_mut(self.depth);
            let (frame, child) = (&mut below[self.depth - 1], &above[0]);
            if let Some(reply) = reply {
                tools.recent.insert(&child.key, child.hash, reply);
                frame.refute(tools.kernel, frame.current, reply, &tools.kernel.after(&child.key, reply));
                return None;
            }
            reply = Some(frame.current);
            self.pop(tools);
        }
        Some(reply)
    }

    #[inline(always)]
    fn pop(&mut self, tools: &Tools<'_, K>) {
        self.depth -= 1;
        self.sweep.forget();
        let frame = &self.frames[self.depth];
        if let Some(claims) = tools.claims.filter(|_| frame.claimed) {
            claims.release(frame.hash);
        }
    }

    /// Claims the positions on the stack, and drops those that the table has come to settle meanwhile.
    /// It also puts off one that another search has claimed first, or the two would go on in step.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, tools: &mut Tools<'_, K>) -> Option<Reply> {
        let claims = tools.claims?;
        for depth in 1..self.depth {
            let (hash, is_claimed) = (self.frames[depth].hash, self.frames[depth].claimed);
            if is_claimed && claims.holds(hash) {
                continue;
            }
            let parent = &self.frames[depth - 1];
            let (settled, index) =
                (parent.look_up(tools.kernel, tools.table, &self.frames[depth].key), parent.current);
            let (block, bit) = self.frames[depth - 1].block(index);
            if settled.is_some() || (claims.holds(hash) && block.deferred & bit == 0) {
                block.deferred |= bit;
                while self.depth > depth {
                    self.pop(tools);
                }
                return self.deliver(tools, settled?);
            }
            claims.take(hash);
            self.frames[depth].claimed = true;
        }
        None
    }

    /// Pushes a frame for the current move of the top one.
    #[inline(always)]
    fn descend(&mut self, tools: &mut Tools<'_, K>) -> Result<(), Stop> {
        if self.depth == self.frames.len() {
            self.frames.push(Frame::new());
        }
        let (below, above) = self.frames.split_at_mut(self.depth);
        let (parent, frame) = (&below[self.depth - 1], &mut above[0]);
        frame.inherit(tools.kernel, parent, tools.spare_bytes)?;
        tools.kernel.prefetch(tools.table.first_read(frame.hash));
        self.sweep.forget();
        self.sweep.steps += 4 * parent.blocks().len() as u64 * tools.kernel.cost();
        tools.positions += 1;
        self.depth += 1;
        Ok(())
    }
}
