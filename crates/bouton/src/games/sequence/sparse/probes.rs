//! The probes of a sweep, in the order that it does them: by row of the map, then by the value reached.

use std::ops::Range;

/// The most words in a probe. Long probes cost less for each heap, but leave more to search within a block.
pub(super) const MAX_WORDS: usize = 32;

/// The shape of the map and of its probes. All are powers of 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub rows: usize,
    /// Every distance is less than this.
    pub span: usize,
    /// The words in a probe, from 8.
    pub words: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self { rows: 0, span: 0, words: 8 }
    }
}

impl Layout {
    /// The heaps in a block.
    pub(super) fn block(self) -> usize {
        64 * self.words
    }

    /// The words of a row that the probes of one block can read, up to the edge of a cache line.
    pub(super) fn copy_words(self) -> usize {
        self.span / 64 + self.words + 8
    }

    /// A row holds one more span, so that it need not slide with each block.
    pub(super) fn row_words(self) -> usize {
        self.span / 64 + self.copy_words()
    }

    /// What the map takes, and the tables of these threads.
    pub(super) fn bytes(self, threads: usize) -> usize {
        8 * (self.rows * (self.row_words() + self.words)
            + threads * (self.rows * self.words + 8 * self.copy_words()))
    }
}

/// How far back a probe reads.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    /// Into the block before.
    Shallow,
    /// Only further, so that it can be done while that block is being settled.
    Deep,
}

/// Splits whose smaller parts have one value, nearest first: a stretch of [`Probes::offsets`].
#[derive(Clone, Default)]
pub(super) struct Parts {
    all: Range<u32>,
    first_deep: u32,
}

impl Parts {
    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// The nearest ones.
    pub(super) fn first(&self, most: usize) -> Self {
        let end = self.all.start + most.min(self.len()) as u32;
        Self { all: self.all.start..end, first_deep: self.first_deep.min(end) }
    }
}

/// The probes that read one row.
#[derive(Default)]
pub(super) struct Row {
    pub value: u16,
    /// By depth: the value reached, and a stretch of offsets.
    groups: [Vec<(u32, Range<u32>)>; 2],
    furthest: [u32; 2],
}

impl Row {
    /// The longest distance of a probe, or 0 if there is none.
    #[inline(always)]
    pub(super) fn furthest(&self, depth: Depth) -> usize {
        self.furthest[depth as usize] as usize
    }
}

#[derive(Default)]
pub(super) struct Probes {
    /// For each split, how far back its larger part lies, and the byte of the copies where that is.
    distances: Vec<u32>,
    offsets: Vec<u32>,
    rows: Vec<Row>,
    counts: [usize; 2],
    targets: usize,
}

impl Probes {
    pub(super) fn new(layout: Layout) -> Self {
        let rows = (0..layout.rows).map(|value| Row { value: value as u16, ..Row::default() });
        Self { rows: rows.collect(), ..Self::default() }
    }

    /// Takes in splits, each as the value of its smaller part and the distance back to its larger.
    /// Gives them by that value.
    pub(super) fn list(&mut self, layout: Layout, splits: impl Iterator<Item = (u16, usize)>) -> Vec<Parts> {
        let mut by_value = vec![Vec::new(); layout.rows];
        splits.for_each(|(value, distance)| by_value[usize::from(value)].push(distance as u32));
        let offset = |&distance: &u32| {
            let bit = layout.span - distance as usize;
            (bit % 8 * 8 * layout.copy_words() + bit / 8) as u32
        };
        let parts = by_value.into_iter().map(|mut distances| {
            distances.sort();
            let first = self.offsets.len() as u32;
            let shallow = distances.partition_point(|&distance| (distance as usize) < 2 * layout.block());
            self.offsets.extend(distances.iter().map(offset));
            self.distances.extend(distances);
            Parts { all: first..self.offsets.len() as u32, first_deep: first + shallow as u32 }
        });
        parts.collect()
    }

    /// Tries these splits for the value `target`, with larger parts of the value `row`.
    pub(super) fn add(&mut self, target: usize, row: usize, parts: &Parts) {
        let by_depth = [parts.all.start..parts.first_deep, parts.first_deep..parts.all.end];
        for (depth, stretch) in by_depth.into_iter().enumerate().filter(|(_, stretch)| !stretch.is_empty()) {
            let row = &mut self.rows[row];
            row.furthest[depth] = row.furthest[depth].max(self.distances[stretch.end as usize - 1]);
            self.counts[depth] += stretch.len();
            self.targets = self.targets.max(target + 1);
            row.groups[depth].push((target as u32, stretch));
        }
    }

    /// Drops the rows without probes, and puts the longest first so that threads end together.
    pub(super) fn finish(&mut self) {
        self.rows.retain(|row| row.furthest != [0; 2]);
        self.rows.sort_by_cached_key(|row| {
            std::cmp::Reverse(row.groups.iter().flatten().map(|(_, stretch)| stretch.len()).sum::<usize>())
        });
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Each value reached from a row, with the bytes of the copies where its probes start.
    #[inline(always)]
    pub(super) fn groups<'a>(
        &'a self,
        row: &'a Row,
        depth: Depth,
    ) -> impl Iterator<Item = (usize, &'a [u32])> {
        let group = |(target, stretch): &(u32, Range<u32>)| {
            (*target as usize, &self.offsets[stretch.start as usize..stretch.end as usize])
        };
        row.groups[depth as usize].iter().map(group)
    }

    pub(super) fn count(&self, depth: Depth) -> usize {
        self.counts[depth as usize]
    }

    /// The values up to the last that has any probes.
    pub(super) fn targets(&self) -> usize {
        self.targets
    }

    pub(super) fn bytes(&self) -> usize {
        let groups = self.rows.iter().flat_map(|row| &row.groups).map(|groups| 12 * groups.capacity());
        16 * self.offsets.capacity() + size_of::<Row>() * self.rows.capacity() + groups.sum::<usize>()
    }
}
