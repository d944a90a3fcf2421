//! Sparse space (Berlekamp): a mask that divides values into common and rare, so that few heaps are rare.
//!
//! A value is common if it has an odd number of the mask's bits. A split is then common only if exactly
//! one part is rare. Where all splitting takes have one parity, the heap's parity may count as a bit too.

use super::Split;

pub(super) struct Space {
    /// The parity of all splitting takes, if they share one.
    take_parity: Option<usize>,
    /// How many heaps have each value and parity, by [`Self::label`].
    counts: Vec<u32>,
    /// Over labels. `None` while no mask makes the rare heaps few enough to be of use.
    mask: Option<usize>,
    /// The rare heaps from 1, each with its value.
    rare: Vec<(u32, u16)>,
    next_survey: usize,
    /// Counts the changes of mask.
    pub epoch: u32,
}

impl Space {
    pub(super) fn new(splits: &[Split]) -> Self {
        let parity = splits.first().map(|split| split.taken % 2);
        let take_parity = parity.filter(|&parity| splits.iter().all(|split| split.taken % 2 == parity));
        Self { take_parity, counts: vec![0; 2], mask: None, rare: Vec::new(), next_survey: 0, epoch: 0 }
    }

    /// Labels add by XOR: the label of a heap with the value of a split is that of the two parts together.
    #[inline(always)]
    fn label(&self, heap: usize, value: u16) -> usize {
        2 * usize::from(value) + self.take_parity.map_or(0, |parity| (heap ^ parity) % 2)
    }

    #[inline(always)]
    pub(super) fn is_common(&self, heap: usize, value: u16) -> bool {
        self.mask.is_some_and(|mask| (self.label(heap, value) & mask).count_ones() % 2 == 1)
    }

    /// Every rare heap, if this value at this heap needs one as a part.
    #[inline(always)]
    pub(super) fn rare_parts(&self, heap: usize, value: u16) -> Option<&[(u32, u16)]> {
        self.is_common(heap, value).then_some(&self.rare)
    }

    /// Empty where there is no mask.
    pub(super) fn rare(&self) -> &[(u32, u16)] {
        &self.rare
    }

    /// A power of 2 above every value so far.
    pub(super) fn bound(&self) -> usize {
        self.counts.len() / 2
    }

    #[inline(always)]
    pub(super) fn note(&mut self, heap: usize, value: u16) {
        let label = self.label(heap, value);
        if label >= self.counts.len() {
            self.counts.resize((label + 1).next_power_of_two(), 0);
        }
        self.counts[label] += 1;
        if self.mask.is_some() && heap > 0 && !self.is_common(heap, value) {
            self.rare.push((heap as u32, value));
        }
    }

    /// Now and then, finds the best mask by a Walsh–Hadamard transform of the counts.
    pub(super) fn survey(&mut self, values: &[u16]) {
        if values.len() < self.next_survey {
            return;
        }
        self.next_survey = values.len() + values.len() / 8;
        let mut excess: Vec<i64> = self.counts.iter().map(|&count| count.into()).collect();
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for pair in excess.chunks_mut(2 * half) {
                let (low, high) = pair.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
            }
        }
        // Each entry is now the rare heaps less the common ones under that mask.
        let best = (0..excess.len()).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let rare = (values.len() as i64 + excess[best]) as u64 / 2;
        // Sweeping every rare heap for every value must cost less than searching all splits for one.
        let mask = Some(best).filter(|_| rare * (self.bound().max(160) as u64) < 24 * values.len() as u64);
        if mask != self.mask {
            (self.mask, self.epoch) = (mask, self.epoch + 1);
            let heaps =
                (1..values.len()).filter(|&heap| mask.is_some() && !self.is_common(heap, values[heap]));
            self.rare = heaps.map(|heap| (heap as u32, values[heap])).collect();
        }
    }
}
