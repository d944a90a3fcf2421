//! Chooses which splits the sweep tries for each value.
//!
//! A common value in demand gets every split with a rare part, which settles it either way. Any other
//! value gets the splits most likely to reach it, as many as the searches that it still causes are worth.

use itertools::iproduct;

use super::Split;
use super::probes::{Layout, MAX_WORDS, Probes};
use super::space::Space;
use crate::engine::Context;
use crate::model::Stop;
use crate::util::size::saturating_usize;

/// How far back the sweep reads, at the least and at the most.
const MIN_SPAN: usize = 1 << 12;
const MAX_SPAN: usize = 1 << 16;
/// The most probes spent on witnesses for one value. More leaves fewer heaps to a full search, and makes every
/// block dearer.
const MAX_WITNESSES: usize = 1 << 13;
/// Probes grow by a word for each so many splits with a rare part, times values.
const PROBES_PER_WORD: usize = 1 << 15;
/// The pairs that a search compares in the time of the shortest probe, and in the time that it takes to start.
const PAIRS_PER_PROBE: usize = 60;
const PAIRS_PER_START: usize = 400;

#[derive(Default)]
struct Plan {
    /// Whether it gets every split with a swept rare heap.
    exact: bool,
    /// The probes that it gets besides.
    budget: usize,
}

/// By value, the pairs that searches have spent on finding it since the last revision.
#[derive(Default)]
pub(super) struct Searched(Vec<u64>);

impl Searched {
    #[inline(always)]
    pub(super) fn charge(&mut self, value: u16, pairs: usize) {
        if let Some(searched) = self.0.get_mut(usize::from(value)) {
            *searched += (pairs + PAIRS_PER_START) as u64;
        }
    }
}

#[derive(Default)]
pub(super) struct Plans {
    pub layout: Layout,
    /// By value.
    plans: Vec<Plan>,
    pub probes: Probes,
    /// The rare heaps that lie within the span.
    swept: usize,
    /// Counts the revisions.
    pub revision: usize,
    epoch: u32,
    revised_at: usize,
}

impl Plans {
    /// How many rare heaps the sweep has paired with all earlier blocks for this value, if it did.
    #[inline(always)]
    pub(super) fn swept_rare(&self, value: u16) -> Option<usize> {
        self.plans.get(usize::from(value)).filter(|plan| plan.exact).map(|_| self.swept)
    }

    /// Plans anew if that is due, or if the plans no longer fit the mask or the values.
    pub(super) fn revise(
        &mut self,
        values: &[u16],
        space: &Space,
        splits: &[Split],
        searched: &mut Searched,
        threads: usize,
        context: &Context,
    ) -> Result<(), Stop> {
        let len = values.len();
        let due = len >= self.revised_at + (len / 12).min(1 << 17);
        if splits.is_empty() || !(due || self.epoch != space.epoch || self.layout.rows != space.bound()) {
            return Ok(());
        }
        let last_taken = splits[splits.len() - 1].taken;
        let furthest = space.rare().last().map_or(len / 2, |&(heap, _)| heap as usize + last_taken);
        let affordable = (context.memory().min(64 << 20) / space.bound()).max(MIN_SPAN);
        let span = (furthest + 1).clamp(MIN_SPAN, MAX_SPAN).next_power_of_two().min(1 << affordable.ilog2());
        let blocks = (len - self.revised_at).div_ceil(self.layout.block());
        let rare_splits =
            space.rare().last().map_or(len, |_| space.rare().len().saturating_mul(splits.len()));
        let words = (rare_splits.saturating_mul(space.bound()) / PROBES_PER_WORD)
            .next_power_of_two()
            .min(span.min(len) / 512)
            .clamp(8, MAX_WORDS);
        let layout = Layout { rows: space.bound(), span, words: 1 << words.ilog2() };
        self.layout = layout;

        let mut probes = Probes::new(layout);
        self.swept = space.rare().partition_point(|&(heap, _)| heap as usize + last_taken < span);
        let rare = iproduct!(&space.rare()[..self.swept], splits);
        let rare =
            probes.list(layout, rare.map(|(&(heap, value), split)| (value, heap as usize + split.taken)));
        let witnesses = splits.iter().take(4).flat_map(|split| {
            let heaps = (layout.block() / 2).min(len / 4)..len.min(span.saturating_sub(split.taken));
            heaps.map(|heap| (values[heap], heap + split.taken))
        });
        let witnesses = probes.list(layout, witnesses);
        let latest = &values[len - (len / 2).min(1 << 14)..];
        let mut counts = vec![0; layout.rows];
        latest.iter().for_each(|&value| counts[usize::from(value)] += 1);
        let mut frequent: Vec<usize> = (0..layout.rows).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| std::cmp::Reverse(counts[value]));

        let mut demand = latest.len();
        self.plans.resize_with(layout.rows, Plan::default);
        searched.0.resize(layout.rows, 0);
        for (value, plan) in self.plans.iter_mut().enumerate() {
            let common = [0, 1].map(|heap| space.is_common(heap, value as u16));
            // It takes about two searches a block to make the sweep of every rare heap worth while.
            plan.exact = common.contains(&true) && demand * 512 > 2 * latest.len();
            demand -= counts[value];
            // Misses fall off exponentially with the budget, so the best one leaves searches a small share.
            let pairs_per_block = saturating_usize(std::mem::take(&mut searched.0[value]) / blocks as u64);
            let worth = pairs_per_block / (PAIRS_PER_PROBE * (8 + layout.words) / 16);
            plan.budget = match plan.budget {
                _ if common == [true; 2] => 0,
                budget if worth > budget / 4 => {
                    (budget + budget / 4 + (worth / 8).min(budget / 2 + 64) + 1).min(MAX_WITNESSES)
                }
                budget if worth < budget / 8 => budget - budget / 8,
                budget => budget,
            };
        }
        let rare_values: Vec<usize> = (0..layout.rows).filter(|&value| rare[value].len() > 0).collect();
        for (value, plan) in self.plans.iter().enumerate() {
            if plan.exact {
                rare_values.iter().for_each(|&part| probes.add(value, value ^ part, &rare[part]));
            }
            let (mut budget, each) = (plan.budget, 8 + plan.budget / 16);
            for &row in &frequent {
                if budget == 0 {
                    break;
                }
                let parts = witnesses[value ^ row].first(each.min(budget));
                probes.add(value, row, &parts);
                budget -= parts.len();
            }
        }
        probes.finish();
        self.probes = probes;
        (self.epoch, self.revised_at, self.revision) = (space.epoch, len, self.revision + 1);
        context.check_memory(layout.bytes(threads) + self.probes.bytes() + 8 * (space.rare().len() + span))
    }
}
