//! All-but games: any number may be taken except a few.
//!
//! The values so far are always all of 0..k. So the mex is k, unless some value stands only at banned heaps.

use super::period::Repeat;
use super::plain::Working;
use super::{Evaluator, Proof, Values};
use crate::engine::{Context, Meter};
use crate::model::Stop;

pub(super) struct AllBut {
    banned: Vec<u64>,
    /// How many heaps have each value.
    counts: Vec<u32>,
}

impl AllBut {
    pub(super) fn new(banned: Vec<u64>) -> Self {
        Self { banned, counts: Vec::new() }
    }
}

impl Evaluator for AllBut {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        // The counts, the steps that a proof looks through, and values that may have to be widened.
        context.check_memory(16 * len)?;
        let mut meter = Meter::new(context);
        for heap in values.len()..len as u64 {
            let banned = &self.banned[..self.banned.partition_point(|&take| take <= heap)];
            meter.spend(4 + banned.len() as u64)?;
            let mut mex = self.counts.len();
            for value in banned.iter().map(|take| values.get(heap - take) as usize) {
                self.counts[value] -= 1;
                mex = if self.counts[value] == 0 { mex.min(value) } else { mex };
            }
            banned.iter().for_each(|take| self.counts[values.get(heap - take) as usize] += 1);
            self.counts.resize(self.counts.len().max(mex + 1), 0);
            self.counts[mex] += 1;
            values.push(mex as u32);
        }
        Ok(())
    }

    fn resume(&mut self, values: &Values, from: u64, _: Option<Working>) {
        for value in (from..values.len()).map(|heap| values.get(heap) as usize) {
            self.counts.resize(self.counts.len().max(value + 1), 0);
            self.counts[value] += 1;
        }
    }

    /// What follows heap n depends only on the last t values and on the set of those before them, and a
    /// shift of both shifts it all. So it is enough that they are found again, each raised by the saltus.
    fn prove(&self, values: &Values) -> Proof {
        let largest = self.banned.last().copied().unwrap_or(0);
        let Some((repeat, saltus)) = Repeat::rising(values, largest.saturating_mul(2).saturating_add(1))
        else {
            return Proof::Open;
        };
        let late = values.len() - largest;
        let before = |end: u64| {
            let mut seen = vec![false; self.counts.len() + saltus as usize];
            (0..end).for_each(|heap| seen[values.get(heap) as usize] = true);
            seen
        };
        let raised = std::iter::repeat_n(true, saltus as usize).chain(before(late - repeat.period));
        if !raised.zip(before(late)).all(|(raised, found)| raised == found) {
            return Proof::Open;
        }
        let theorem = format!(
            "In an all-but game the last t = {largest} values and the set of earlier ones decide all that follow, \
             and at heap {} both have been seen before, apart from that rise.",
            crate::util::words::count(values.len())
        );
        repeat.proved(saltus, theorem)
    }
}
