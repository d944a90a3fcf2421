//! What the sweep found, turned round so that each heap of the block reads its own values.

use super::probes::{Layout, MAX_WORDS};
use crate::util::simd::Vectors;

pub(super) struct Reach {
    /// The first heap of the block.
    pub start: usize,
    /// The first heap beyond it.
    pub end: usize,
    /// For each 64 values, which of them each heap of the block reaches.
    by_heap: Vec<[[u64; 64]; MAX_WORDS]>,
}

impl Default for Reach {
    /// The first block, for which nothing is swept.
    fn default() -> Self {
        Self { start: 0, end: Layout::default().block(), by_heap: Vec::new() }
    }
}

impl Reach {
    /// The least value from `value` on that the sweep did not reach from this heap of the block.
    #[inline(always)]
    pub(super) fn next_unreached(&self, heap: usize, value: u16) -> u16 {
        let (at, mut value) = (heap - self.start, usize::from(value));
        while let Some(group) = self.by_heap.get(value / 64) {
            let unreached = !group.as_flattened()[at] >> (value % 64);
            if unreached != 0 {
                return (value + unreached.trailing_zeros() as usize) as u16;
            }
            value = value / 64 * 64 + 64;
        }
        value as u16
    }

    /// From the heaps that reach each value, for a multiple of 64 values.
    pub(super) fn set(&mut self, start: usize, layout: Layout, by_value: &[u64], vectors: Vectors) {
        (self.start, self.end) = (start, start + layout.block());
        self.by_heap.resize(by_value.len() / layout.block(), [[0; 64]; MAX_WORDS]);
        vectors.run(
            #[inline(always)]
            || {
                for (by_value, by_heap) in by_value.chunks(layout.block()).zip(&mut self.by_heap) {
                    for (eighth, by_heap) in by_heap[..layout.words].chunks_mut(8).enumerate() {
                        let mut rows = std::array::from_fn(|value| {
                            by_value.as_chunks().0[value * layout.words / 8 + eighth]
                        });
                        transpose(&mut rows);
                        for (word, heaps) in by_heap.iter_mut().enumerate() {
                            heaps.iter_mut().zip(&rows).for_each(|(heap, words)| *heap = words[word]);
                        }
                    }
                }
            },
        );
    }
}

/// Transposes eight 64 × 64 bit matrices side by side, by swapping ever smaller corners.
#[inline(always)]
fn transpose(rows: &mut [[u64; 8]; 64]) {
    let mut low_bits = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        low_bits ^= low_bits << width;
        for pair in rows.chunks_exact_mut(2 * width) {
            let (upper, lower) = pair.split_at_mut(width);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let swapped = (*upper >> width ^ *lower) & low_bits;
                *upper ^= swapped << width;
                *lower ^= swapped;
            }
        }
    }
}
