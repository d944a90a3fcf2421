//! The heaps of a block in turn: each searches its splits for the values that the sweep did not reach.

use super::Split;
use super::plan::{Plans, Searched};
use super::reach::Reach;
use super::search::{STEP, Seen, search, search_keeping};
use super::space::Space;
use crate::engine::Meter;
use crate::games::sequence::{Code, Parts};
use crate::model::Stop;
use crate::util::simd::Vectors;

/// The first heaps are also kept in reverse order, so that a search reads both parts forward. More makes longer
/// searches fast, and takes more of the cache.
pub(super) const MIRRORED: usize = 1 << 17;
/// The splits whose values are kept between searches. More repeats less work, and takes more memory.
const MAX_SEEN: usize = 4;
/// No value, nor any XOR of values, has this bit.
const NO_VALUE: u16 = 1 << 15;

pub(super) struct Near {
    pub code: Code,
    pub splits: Vec<Split>,
    /// The takes that may leave one heap.
    wholes: Vec<usize>,
    /// The value of heap a at index `len − a`; unknown heaps hold [`NO_VALUE`].
    mirror: Vec<u16>,
    /// By split.
    seen: Vec<Seen>,
    pub space: Space,
    pub reach: Reach,
    pub searched: Searched,
}

impl Near {
    pub(super) fn new(code: &Code) -> Self {
        let with = |heaps| code.takes(u64::MAX).filter(move |(_, digit)| digit.leaves(heaps));
        let splits: Vec<Split> = with(2)
            .map(|(taken, digit)| Split { taken: taken as usize, unequal: digit.parts != Parts::Any })
            .collect();
        Self {
            code: code.clone(),
            wholes: with(1).map(|(taken, _)| taken as usize).collect(),
            space: Space::new(&splits),
            seen: vec![Seen::default(); splits.len().min(MAX_SEEN)],
            splits,
            mirror: Vec::new(),
            reach: Reach::default(),
            searched: Searched::default(),
        }
    }

    /// Finds the values of the heaps of the current block, or of those below `len`.
    pub(super) fn settle(
        &mut self,
        values: &mut Vec<u16>,
        len: usize,
        plans: &Plans,
        vectors: Vectors,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.grow_mirror(values);
        let end = len.min(self.reach.end);
        if self.space.rare().is_empty() {
            return vectors.run(
                #[inline(always)]
                || self.settle_each::<true>(values, end, plans, meter),
            );
        }

        vectors.run(
            #[inline(always)]
            || self.settle_each::<false>(values, end, plans, meter),
        )
    }

    /// Takes note of stored values, which come before any that are computed, and ends the block with them.
    pub(super) fn resume(&mut self, values: &[u16], from: usize) {
        (from..values.len()).for_each(|heap| self.space.note(heap, values[heap]));
        self.space.survey(values);
        self.reach.end = self.reach.end.max(values.len());
    }

    fn grow_mirror(&mut self, values: &[u16]) {
        let wanted = (self.reach.end + STEP).next_power_of_two().min(MIRRORED);
        if self.mirror.len() < wanted {
            // Searches read from its end, so a few more entries put that on the edge of a cache line.
            self.mirror = Vec::with_capacity(wanted + 32);
            let heaps = 1..=wanted + self.mirror.as_ptr().align_offset(64) % 32;
            self.mirror.extend(heaps.rev().map(|heap| values.get(heap).copied().unwrap_or(NO_VALUE)));
        }
    }

    /// `KEEPS` says whether searches keep what they have [`Seen`].
    #[inline(always)]
    fn settle_each<const KEEPS: bool>(
        &mut self,
        values: &mut Vec<u16>,
        end: usize,
        plans: &Plans,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let unequal = self.splits.iter().any(|split| split.unequal);
        for heap in values.len()..end {
            let (mut steps, mut value) = (16, 0);
            if KEEPS {
                self.seen.iter_mut().for_each(Seen::clear);
            }
            loop {
                // The sweep cannot tell equal parts from unequal, and equal parts give 0.
                if value > 0 || !unequal {
                    value = self.reach.next_unreached(heap, value);
                }
                if value >= NO_VALUE {
                    return Err(Stop::Beyond(format!("the evaluator holds values below {NO_VALUE}")));
                }
                let (found, pairs) = self.is_option::<KEEPS>(values, heap, value, plans);
                steps += 4 + pairs as u64 / 64;
                if !found {
                    break;
                }
                self.searched.charge(value, pairs);
                value += 1;
            }
            meter.spend(steps)?;
            values.push(value);
            self.space.note(heap, value);
            if let Some(slot) = self.mirror.len().checked_sub(heap).filter(|_| heap > 0) {
                self.mirror[slot] = value;
            }
        }
        Ok(())
    }

    /// Whether a value that the sweep did not reach is an option of the heap, and the pairs looked at.
    #[inline(always)]
    fn is_option<const KEEPS: bool>(
        &mut self,
        values: &[u16],
        heap: usize,
        value: u16,
        plans: &Plans,
    ) -> (bool, usize) {
        let whole = |&taken: &usize| taken < heap && values[heap - taken] == value;
        if self.wholes.iter().any(whole) || (value == 0 && self.code.digit(heap as u64).leaves(0)) {
            return (true, 0);
        }
        // A common value needs a rare part. The sweep may have tried most of those beside all earlier blocks.
        let rare = self.space.rare_parts(heap, value).filter(|_| value > 0);
        let swept = plans.swept_rare(value).filter(|_| rare.is_some());
        let mut pairs = 0;
        for (index, split) in self.splits.iter().enumerate() {
            let Some(amount) = heap.checked_sub(split.taken) else { break };
            let smaller = match (rare, swept) {
                (None, _) => amount.saturating_sub(usize::from(split.unequal)) / 2,
                (Some(_), Some(_)) => (heap - self.reach.start).saturating_sub(split.taken),
                (Some(_), None) => 0,
            };
            let (found, tried) = match self.seen.get_mut(index).filter(|_| KEEPS) {
                Some(seen) => search_keeping(values, &self.mirror, seen, amount, smaller, value),
                None => search(values, &self.mirror, amount, 0, smaller, value),
            };
            pairs += tried;
            if found {
                return (true, pairs);
            }
        }
        let unswept = &rare.unwrap_or_default()[swept.unwrap_or(0)..];
        for split in self.splits.iter().filter(|_| !unswept.is_empty()) {
            let amount = heap.saturating_sub(split.taken);
            for &(part, part_value) in unswept.iter().take_while(|&&(part, _)| (part as usize) < amount) {
                pairs += 16;
                if values[amount - part as usize] ^ part_value == value {
                    return (true, pairs);
                }
            }
        }
        (false, pairs)
    }
}
