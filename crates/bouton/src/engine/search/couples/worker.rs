//! One thread's depth-first proof-number search (Nagai). Costs only steer it: a couple is won once it has an option
//! that is lost, and lost once all its options are won.
//!
//! All threads start at the same couple and share their tables. An option on another thread's path looks dearer, which
//! spreads them out (Kaneko, *Parallel depth first proof number search*).

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashSet;

use super::super::costs::{Costs, NEVER, plus};
use super::estimates::Estimates;
use super::table::{Knowledge, Table};
use super::{Couple, Source};
use crate::engine::{Context, KeyedPart, Options};
use crate::model::Stop;

/// The steps between two looks at the limits, and at what other threads have decided.
const STEPS_BETWEEN_LOOKS: u64 = 1 << 14;
const STEPS_PER_LOOK_UP: u64 = 8;
/// Shorter paths are not searched for a cycle, since one that goes round keeps growing.
const SHORTEST_CYCLE_CHECK: usize = 64;
/// By how many times its cost an option looks dearer while another thread is there. More means less work done twice,
/// and more that is not needed.
const YIELDING: u64 = 2;

/// What all threads share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub source: &'a dyn Source,
    pub table: &'a Table,
    pub estimates: &'a Estimates,
    /// Set by the first thread that ends. There is none for a thread that works alone.
    pub is_over: Option<&'a AtomicBool>,
    /// The bytes that the path of one thread may take.
    pub path_memory: usize,
}

/// An option that is not decided.
#[derive(Clone, Copy)]
struct Lead {
    costs: Costs,
    /// Where its parts without a value start, and their number. The easiest is last. A lead with none stands for all
    /// the moves in the Nim heap.
    start: usize,
    len: u32,
    /// The Nim heap beside those parts.
    heap: u32,
    /// The least number that may be the value of the easiest part, or for the moves in the heap that of the couple's.
    step: u32,
    /// Whether its costs have been raised because another thread was there.
    has_yielded: bool,
}

/// A couple on the path.
struct Frame {
    couple: Couple,
    /// The costs at which it gives way to another.
    bounds: Costs,
    first_part: usize,
    first_lead: usize,
    /// The lead that is being followed.
    chosen: usize,
}

pub(super) struct Worker<'a> {
    shared: Shared<'a>,
    context: &'a Context,
    path: Vec<Frame>,
    /// The parts and the leads of all frames.
    options: Options,
    leads: Vec<Lead>,
    known: Vec<Knowledge>,
    next_cycle_check: usize,
    steps: u64,
    decided: u64,
}

/// A loss takes every move, and a win just one that has to be found. The power and the ratio are those that did best on
/// Cram, Node Kayles and Sprouts together.
#[inline]
fn guess(part: KeyedPart) -> Costs {
    let moves = u64::from(part.difficulty.clamp(1, 1 << 20));
    Costs { win: moves * moves, loss: 16 * moves * moves }
}

fn decided(is_lost: bool) -> Costs {
    if is_lost { Costs::LOST } else { Costs::WON }
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: Shared<'a>, context: &'a Context) -> Self {
        let (path, options, leads, known) = Default::default();
        let next_cycle_check = SHORTEST_CYCLE_CHECK;
        Self { shared, context, path, options, leads, known, next_cycle_check, steps: 0, decided: 0 }
    }

    /// Whether the couple is lost. There is no answer if the table is full, or if another thread has ended.
    pub(super) fn decide(&mut self, root: Couple) -> Result<Option<bool>, Stop> {
        let mut returned = self.enter(root, Costs::UNBOUNDED)?;
        loop {
            if let Some(costs) = returned {
                if self.path.is_empty() {
                    return Ok(Some(costs == Costs::LOST));
                }
                self.take_in(costs);
            }
            if self.shared.table.is_full() {
                return Ok(None);
            } else if self.steps >= STEPS_BETWEEN_LOOKS {
                if !self.may_go_on()? {
                    return Ok(None);
                }
                returned = self.leave_what_others_decided();
                continue;
            }
            returned = match self.choose() {
                Ok((couple, bounds)) => self.enter(couple, bounds)?,
                Err(costs) => Some(self.leave(costs)),
            };
        }
    }

    fn may_go_on(&mut self) -> Result<bool, Stop> {
        self.context.count_positions(std::mem::take(&mut self.decided));
        self.context.spend(std::mem::take(&mut self.steps))?;
        let bytes = size_of_val(&*self.path) + size_of_val(&*self.leads) + size_of_val(&*self.options.parts);
        if 2 * bytes > self.shared.path_memory {
            return Err(Stop::Memory);
        }
        Ok(!self.shared.is_over.is_some_and(|is_over| is_over.load(Relaxed)))
    }

    fn leave_what_others_decided(&mut self) -> Option<Costs> {
        self.shared.is_over?;
        let verdict =
            |frame: &Frame| self.shared.table.get(frame.couple.part.key).is_lost_beside(frame.couple.heap);
        let frames = self.path.iter().take(SHORTEST_CYCLE_CHECK).enumerate();
        let (depth, is_lost) = frames.filter_map(|(depth, frame)| Some((depth, verdict(frame)?))).next()?;
        while self.path.len() > depth {
            self.pop();
        }
        Some(decided(is_lost))
    }

    #[inline]
    fn estimate(&self, couple: Couple) -> Costs {
        self.shared.estimates.get(couple).unwrap_or_else(|| guess(couple.part))
    }

    /// Lists the options of a couple. Those may decide it, and otherwise it joins the path.
    fn enter(&mut self, couple: Couple, bounds: Costs) -> Result<Option<Costs>, Stop> {
        let (first_part, first_lead) = (self.options.parts.len(), self.leads.len());
        self.options.moves.clear();
        let listing =
            self.shared.source.options(couple, self.shared.table, &mut self.options, self.context)?;
        self.steps += listing.steps;
        if listing.is_won {
            self.record_excluded(couple.part, 1u64.unbounded_shl(couple.heap));
            return Ok(Some(Costs::WON));
        }
        let (parts, moves) = (&mut self.options.parts, &self.options.moves);
        self.steps += STEPS_PER_LOOK_UP * (4 + moves.len() + parts.len() - first_part) as u64;
        self.known.clear();
        self.known.extend(parts[first_part..].iter().map(|part| self.shared.table.get(part.key)));
        // A value is at most the number of moves.
        let mut is_won = couple.heap as usize > moves.len();
        let (mut start, mut values, mut is_all_valued) = (first_part, 0, true);
        for &(end, heap) in moves {
            let (mut heap, mut len, mut last) = (heap, 0, Knowledge::default());
            for index in start..end {
                let known = self.known[index - first_part];
                match known.value() {
                    Some(value) => heap ^= value,
                    None => {
                        parts[start + len] = parts[index];
                        (len, last) = (len + 1, known);
                    }
                }
            }
            if len == 0 {
                values |= 1u64.unbounded_shl(heap);
                is_won |= heap == couple.heap;
            } else {
                is_all_valued = false;
                if len > 1 || last.is_lost_beside(heap ^ couple.heap).is_none() {
                    self.leads.push(Lead::new(start, len as u32, heap ^ couple.heap));
                }
            }
            start = end;
        }
        if is_won || (is_all_valued && values != u64::MAX) {
            self.options.parts.truncate(first_part);
            self.leads.truncate(first_lead);
            if is_all_valued && values != u64::MAX {
                self.record_value(couple.part, values.trailing_ones());
                return Ok(Some(decided(values.trailing_ones() == couple.heap)));
            }
            self.record_excluded(couple.part, values | 1u64.unbounded_shl(couple.heap));
            return Ok(Some(Costs::WON));
        }
        if values.trailing_ones() < couple.heap {
            if values != 0 {
                self.shared.table.add(couple.part, Knowledge::of_excluded(values));
            }
            self.leads.push(Lead { step: values.trailing_ones(), ..Lead::new(first_part, 0, 0) });
        }
        for index in first_lead..self.leads.len() {
            let lead = self.leads[index];
            if lead.len == 1 {
                let couple = self.target(lead, couple);
                self.leads[index].costs = self.estimate(couple);
            } else {
                let parts = &mut self.options.parts[lead.start..][..lead.len as usize];
                parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.difficulty));
                self.leads[index] = self.refreshed(lead, couple);
            }
        }
        self.push(Frame { couple, bounds, first_part, first_lead, chosen: first_lead })?;
        Ok(None)
    }

    fn push(&mut self, frame: Frame) -> Result<(), Stop> {
        if self.shared.is_over.is_some() {
            self.shared.estimates.visits(frame.couple).fetch_add(1, Relaxed);
        }
        self.path.push(frame);
        if self.path.len() == self.next_cycle_check {
            self.next_cycle_check *= 2;
            let mut seen = HashSet::new();
            let mut couples = self.path.iter().map(|frame| frame.couple);
            if let Some(again) = couples.find(|couple| !seen.insert((couple.part.key, couple.heap))) {
                return Err(self.shared.source.endless(again.part));
            }
        }
        Ok(())
    }

    fn pop(&mut self) -> Couple {
        let frame = self.path.pop().expect("the path has a frame to leave");
        if self.shared.is_over.is_some() {
            self.shared.estimates.visits(frame.couple).fetch_sub(1, Relaxed);
        }
        self.options.parts.truncate(frame.first_part);
        self.leads.truncate(frame.first_lead);
        frame.couple
    }

    fn leave(&mut self, costs: Costs) -> Costs {
        let couple = self.pop();
        match costs {
            Costs::LOST => self.record_value(couple.part, couple.heap),
            Costs::WON => self.record_excluded(couple.part, 1u64.unbounded_shl(couple.heap)),
            _ => self.shared.estimates.set(couple, costs),
        }
        costs
    }

    fn record_value(&mut self, part: KeyedPart, value: u32) {
        self.decided += 1;
        self.shared.table.add(part, Knowledge::of_value(value));
        self.shared.source.record(part, value);
    }

    fn record_excluded(&mut self, part: KeyedPart, numbers: u64) {
        self.decided += 1;
        self.shared.table.add(part, Knowledge::of_excluded(numbers));
    }

    /// The couple to work on for an option of `parent`.
    #[inline]
    fn target(&self, lead: Lead, parent: Couple) -> Couple {
        match lead.len {
            0 => Couple { part: parent.part, heap: lead.step },
            1 => Couple { part: self.options.parts[lead.start], heap: lead.heap },
            len => Couple { part: self.options.parts[lead.start + len as usize - 1], heap: lead.step },
        }
    }

    /// The lead with all that the tables know of it.
    fn refreshed(&self, mut lead: Lead, parent: Couple) -> Lead {
        loop {
            let couple = self.target(lead, parent);
            let known = self.shared.table.get(couple.part.key);
            lead.costs = match (lead.len, known.value()) {
                (1, _) => known.is_lost_beside(lead.heap).map_or_else(|| self.estimate(couple), decided),
                (0, Some(value)) => decided(value < parent.heap),
                (_, Some(value)) => {
                    lead = Lead::new(lead.start, lead.len - 1, lead.heap ^ value);
                    continue;
                }
                (_, None) => {
                    lead.step = known.next_candidate(lead.step);
                    self.costs_of_steps(lead, parent, self.estimate(self.target(lead, parent)))
                }
            };
            return lead;
        }
    }

    /// The costs of a lead that takes several steps, given those of the next one.
    fn costs_of_steps(&self, lead: Lead, parent: Couple, next: Costs) -> Costs {
        if lead.len == 0 {
            let Some(later) = parent.heap.checked_sub(lead.step + 1) else { return Costs::WON };
            return Costs {
                win: plus(next.win, guess(parent.part).win.saturating_mul(later.into())),
                ..next
            };
        }
        let others =
            self.options.parts[lead.start..][..lead.len as usize - 1].iter().map(|&part| guess(part));
        let cost = others.fold(next.win.min(next.loss), |sum, costs| plus(sum, costs.win.min(costs.loss)));
        Costs { win: cost, loss: plus(cost, guess(self.options.parts[lead.start]).loss) }
    }

    /// Brings the chosen lead up to date with the costs that its couple has returned.
    fn take_in(&mut self, costs: Costs) {
        let Some(&Frame { couple: parent, chosen, .. }) = self.path.last() else { return };
        let lead = self.leads[chosen];
        self.leads[chosen] = match (lead.len, costs) {
            (1, _) | (0, Costs::LOST) => Lead { costs, ..lead },
            (_, Costs::LOST) => {
                self.refreshed(Lead::new(lead.start, lead.len - 1, lead.heap ^ lead.step), parent)
            }
            (_, Costs::WON) => self.refreshed(Lead { step: lead.step + 1, ..lead }, parent),
            (0, _) => Lead { costs: self.costs_of_steps(lead, parent, costs), ..lead },
            // Either cost may be the one that has passed its bound, and the lead must show that.
            _ => {
                let cost = costs.win.max(costs.loss);
                Lead { costs: self.costs_of_steps(lead, parent, Costs { win: cost, loss: cost }), ..lead }
            }
        };
    }

    /// The next couple to enter, with its bounds, or else the costs with which the last frame gives way.
    fn choose(&mut self) -> Result<(Couple, Costs), Costs> {
        let Frame { couple: parent, bounds, first_lead, .. } = self.path[self.path.len() - 1];
        loop {
            let leads = &self.leads[first_lead..];
            self.steps += 1 + leads.len() as u64 / 2;
            let (mut best, mut least, mut rival, mut total) = (0, NEVER, NEVER, 0);
            for (index, lead) in leads.iter().enumerate() {
                rival = rival.min(lead.costs.loss.max(least));
                best = if lead.costs.loss < least { index } else { best };
                least = least.min(lead.costs.loss);
                total = plus(total, lead.costs.win);
            }
            let costs = match least {
                0 => return Err(Costs::WON),
                NEVER => return Err(Costs::LOST),
                _ => Costs { win: least, loss: total },
            };
            if !costs.are_within(bounds) {
                return Err(costs);
            }
            let (best, lead) = (first_lead + best, leads[best]);
            // Only a rise in cost is taken from the tables, which may have lost what this thread has seen.
            let fresh = self.refreshed(lead, parent);
            if (fresh.len, fresh.step) != (lead.len, lead.step)
                || fresh.costs.loss > least
                || fresh.costs.loss == 0
            {
                self.leads[best] = fresh;
                continue;
            }
            let couple = self.target(lead, parent);
            if self.shared.is_over.is_some()
                && !lead.has_yielded
                && self.shared.estimates.visits(couple).load(Relaxed) > 0
            {
                let costs = Costs { loss: plus(least, least.saturating_mul(YIELDING)), ..lead.costs };
                self.leads[best] = Lead { costs, has_yielded: true, ..lead };
                continue;
            }
            let depth = self.path.len() - 1;
            self.path[depth].chosen = best;
            return Ok((couple, lead.bounds(costs, bounds, rival)));
        }
    }
}

impl Lead {
    /// The costs at which its couple gives way to another, given its parent's costs and bounds.
    fn bounds(self, costs: Costs, bounds: Costs, rival: u64) -> Costs {
        let loss = bounds.loss_bound_against(rival);
        let win = if bounds.loss == NEVER {
            NEVER
        } else {
            self.costs.win.saturating_add(bounds.loss - costs.loss)
        };
        if self.len <= 1 { Costs { win, loss } } else { Costs { win: win.min(loss), loss: win.min(loss) } }
    }

    fn new(start: usize, len: u32, heap: u32) -> Self {
        Self { costs: Costs::UNBOUNDED, start, len, heap, step: 0, has_yielded: false }
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        while !self.path.is_empty() {
            self.pop();
        }
        self.context.count_positions(self.decided);
        // The next look at the limits reports any stop.
        _ = self.context.spend(self.steps);
        self.shared.is_over.inspect(|is_over| is_over.store(true, Relaxed));
    }
}
