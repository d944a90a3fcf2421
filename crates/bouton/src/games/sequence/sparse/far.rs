//! The sweep: for a block of heaps at once, the values that splits into earlier heaps reach.
//!
//! Row v of the map has a bit for each recent heap of value v. Splitting off a heap of value g leaves the
//! other part a fixed distance back, so the heaps that reach v XOR g that way are row v, shifted by that
//! distance. One such probe is an OR of 64 to 256 bytes, and tries a split for each heap of the block.
//!
//! The probes go row by row. Eight copies of the row, each shifted by one more bit, stay in the nearest
//! cache, and make every probe a plain read from some byte on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::plan::Plans;
use super::probes::{Depth, Layout, MAX_WORDS, Row};
use super::reach::Reach;
use crate::util::simd::Vectors;

/// The words of probes that make it worth waking one more thread. Fewer shares out smaller blocks, and spends more
/// of the time on waking.
const WORDS_FOR_A_THREAD: usize = 30_000;

#[derive(Default)]
pub(super) struct Far {
    layout: Layout,
    map: Vec<u64>,
    /// Bit `layout.span` of each row stands for this heap.
    origin: usize,
    /// The first heap that is not in the map.
    mapped: usize,
    /// One for each thread. The first `busy` have results for the coming block.
    desks: Vec<Scratch>,
    busy: usize,
    /// The start of the block whose deep probes are done, and the revision of the plans that they followed.
    ahead: Option<(usize, usize)>,
}

#[derive(Default)]
struct Scratch {
    /// For each value, the heaps of the coming block that reach it.
    by_value: Lines,
    copies: Lines,
}

/// Words that start on the edge of a cache line.
#[derive(Default)]
struct Lines(Vec<u64>);

impl Lines {
    #[inline(always)]
    fn words(&mut self, len: usize) -> &mut [u64] {
        if self.0.len() < len + 8 {
            self.0.resize(len + 8, 0);
        }
        let first = self.0.as_ptr().align_offset(64) % 8;
        &mut self.0[first..first + len]
    }
}

impl Far {
    /// How many of these threads have enough to do with the probes of these depths.
    pub(super) fn threads_for(plans: &Plans, depths: &[Depth], threads: usize) -> usize {
        let probes: usize = depths.iter().map(|&depth| plans.probes.count(depth)).sum();
        (1 + probes * plans.layout.words / WORDS_FOR_A_THREAD).min(threads)
    }

    /// Does the deep probes for the block after the current one, which need none of the current values.
    pub(super) fn sweep_ahead(&mut self, plans: &Plans, vectors: Vectors, threads: usize) {
        let start = self.mapped + self.layout.block();
        self.busy = 0;
        self.probe(start, &[Depth::Deep], plans, vectors, threads);
        self.ahead = Some((start, plans.revision));
    }

    /// Finishes the sweep for the block that follows `values`, and gives the work done.
    pub(super) fn sweep(
        &mut self,
        values: &[u16],
        plans: &Plans,
        reach: &mut Reach,
        vectors: Vectors,
        threads: usize,
    ) -> u64 {
        self.update_map(values, plans.layout);
        if self.ahead.take() == Some((values.len(), plans.revision)) {
            self.probe(values.len(), &[Depth::Shallow], plans, vectors, threads);
        } else {
            self.busy = 0;
            self.probe(values.len(), &[Depth::Shallow, Depth::Deep], plans, vectors, threads);
        }
        let (len, (first, others)) = (self.results_len(plans), self.desks[..self.busy].split_at_mut(1));
        let by_value = first[0].by_value.words(len);
        for other in others {
            by_value.iter_mut().zip(other.by_value.words(len)).for_each(|(all, more)| *all |= *more);
        }
        reach.set(values.len(), self.layout, by_value, vectors);
        ((plans.probes.count(Depth::Shallow) + plans.probes.count(Depth::Deep)) * self.layout.words / 20)
            as u64
    }

    fn results_len(&self, plans: &Plans) -> usize {
        plans.probes.targets().next_multiple_of(64) * self.layout.words
    }

    fn probe(&mut self, start: usize, depths: &[Depth], plans: &Plans, vectors: Vectors, threads: usize) {
        let (layout, len, threads) =
            (self.layout, self.results_len(plans), Self::threads_for(plans, depths, threads));
        let (filled, next_row) = (self.busy, AtomicUsize::new(0));
        self.busy = filled.max(threads);
        self.desks.resize_with(self.desks.len().max(threads), Scratch::default);
        let (map, first_word, rows) = (&self.map, (start - self.origin) / 64, plans.probes.rows());
        let work = |(index, scratch): (usize, &mut Scratch)| {
            let by_value = scratch.by_value.words(len);
            if index >= filled {
                by_value.fill(0);
            }
            // Rows are taken a few at a time, so that the threads seldom meet at the counter.
            while let Some(rows) = rows.get(next_row.fetch_add(4, Relaxed)..).filter(|rows| !rows.is_empty())
            {
                for row in rows.iter().take(4) {
                    let bits = &map[usize::from(row.value) * layout.row_words() + first_word..]
                        [..layout.copy_words()];
                    let copies = scratch.copies.words(8 * layout.copy_words());
                    vectors.run(
                        #[inline(always)]
                        || match layout.words {
                            8 => sweep_row::<8>(row, depths, plans, bits, copies, by_value),
                            16 => sweep_row::<16>(row, depths, plans, bits, copies, by_value),
                            _ => sweep_row::<MAX_WORDS>(row, depths, plans, bits, copies, by_value),
                        },
                    );
                }
            }
        };
        match &mut self.desks[..threads] {
            [only] => work((0, only)),
            desks => desks.par_iter_mut().enumerate().for_each(work),
        }
    }

    /// Brings the map up to the end of `values`. Heap 0 is left out, since a part is never empty.
    fn update_map(&mut self, values: &[u16], layout: Layout) {
        let (mut first, start) = (self.mapped, values.len());
        self.mapped = start;
        // There must be room for the probes of this block and of the next.
        if layout != self.layout || start + layout.block() > self.origin + layout.span {
            (self.layout, self.origin, first) = (layout, start, start.saturating_sub(layout.span));
            self.map.clear();
            self.map.resize(layout.rows * layout.row_words(), 0);
        }
        for (heap, &value) in values.iter().enumerate().skip(first.max(1)).filter(|_| layout.rows > 0) {
            let bit = heap + layout.span - self.origin;
            self.map[usize::from(value) * layout.row_words() + bit / 64] |= 1 << (bit % 64);
        }
    }
}

/// Does the probes of one row, whose `bits` start a span before the block.
#[inline(always)]
fn sweep_row<const WORDS: usize>(
    row: &Row,
    depths: &[Depth],
    plans: &Plans,
    bits: &[u64],
    copies: &mut [u64],
    by_value: &mut [u64],
) {
    let furthest = depths.iter().map(|&depth| row.furthest(depth)).max().unwrap_or(0);
    let first = (plans.layout.span - furthest) / 512 * 8;
    if furthest == 0 || bits[first..].iter().fold(0, |any, word| any | word) == 0 {
        return;
    }
    for (shift, copy) in copies.chunks_exact_mut(bits.len()).enumerate() {
        for (word, (low, high)) in copy[first..].iter_mut().zip(bits[first..].iter().zip(&bits[first + 1..]))
        {
            *word = (low >> shift | high << 1 << (63 - shift)).to_le();
        }
    }
    let copies: &[u8] = cast_slice(copies);

    let Some(last) = copies.len().checked_sub(8 * WORDS) else { return };
    for &depth in depths {
        for (target, offsets) in plans.probes.groups(row, depth) {
            let reached = &mut by_value[target * WORDS..][..WORDS];
            let mut union = [0u64; WORDS];
            for &offset in offsets {
                let offset = offset as usize;
                assert!(offset <= last);
                for (word, bytes) in union.iter_mut().zip(copies[offset..offset + 8 * WORDS].as_chunks().0) {
                    *word |= u64::from_le_bytes(*bytes);
                }
            }
            // This keeps the loop above in vector registers, whatever is done with its words below.
            reached.iter_mut().zip(std::hint::black_box(union)).for_each(|(reached, word)| *reached |= word);
        }
    }
}
