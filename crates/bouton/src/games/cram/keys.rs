//! Islands of Cram as bits, for general search.
//!
//! A board lies with its short side across. Each row takes one bit more than its width, so that a cell's neighbours
//! are always one bit and one row away, and an island may be shifted by any number of bits. Its key is the least of its
//! turned and mirrored images, each shifted as far down as it goes.

use std::sync::Arc;

use crate::engine::{KeyedRules, Options, Packed};
use crate::util::bits::Bits;
use crate::util::simd::Vectors;

struct Strip {
    name: String,
    width: usize,
    /// The bits from one row to the next.
    row: usize,
    first_column: u128,
    /// Each row that can be, as a column.
    columns: Vec<u128>,
    vectors: Vectors,
}

/// The free cells, by row and column, of a board that is at least as long as it is wide.
pub(super) fn packed(
    width: usize,
    length: usize,
    free: impl Iterator<Item = (usize, usize)>,
) -> Option<Packed> {
    let row = width + 1;
    if width == 0 || length.saturating_mul(row) > 128 {
        return None;
    }
    let column = |cells: u64| cells.ones().map(|at| 1 << (at * row)).sum();
    let strip = Arc::new(Strip {
        name: format!("cram {width}x{width}"),
        width,
        row,
        first_column: (0..128).step_by(row).map(|at| 1 << at).sum(),
        columns: (0..1 << width).map(column).collect(),
        vectors: Vectors::detect(),
    });
    let cells: u128 = free.map(|(down, across)| 1 << (down * row + across)).sum();
    Some(Packed::new(strip.clone(), |sum| strip.add_islands(cells, sum)))
}

#[inline(always)]
fn lowered<B: Bits>(cells: B) -> B {
    cells >> cells.trailing_zeros() as usize
}

/// Turned by half a circle, and lowered.
#[inline(always)]
fn turned<B: Bits>(cells: B) -> B {
    lowered(cells.reverse_bits())
}

impl Strip {
    #[inline(always)]
    fn mirrored<B: Bits>(&self, cells: B) -> B {
        let (first, mut image, mut rest) = (B::truncated(self.first_column), B::zero(), cells);
        for _ in 0..self.width {
            (image, rest) = (image << 1 | rest & first, rest >> 1);
        }
        image
    }

    /// The cells without those that no domino can cover, and with only one of the dead ends beside each cell. A domino
    /// on any of those leaves the same.
    #[inline(always)]
    fn reduced<B: Bits>(&self, cells: B) -> B {
        let row = self.row;
        let [right, left, below, above] = [cells >> 1, cells << 1, cells >> row, cells << row];
        let ends = cells & !(right & left | below & above | (right | left) & (below | above));
        // The cells that have a dead end above them, to their left, to their right and below them.
        let [first, second, third, fourth] =
            [(ends & below) << row, (ends & right) << 1, (ends & left) >> 1, (ends & above) >> row];
        let spare = (second & first) >> 1
            | (third & (first | second)) << 1
            | (fourth & (first | second | third)) << row;
        cells & (right | left | below | above) & !spare
    }

    #[inline(always)]
    fn add_islands<B: Bits>(&self, cells: B, sum: &mut Options) {
        let mut rest = self.reduced(cells);
        while !rest.is_zero() {
            let mut island = rest.lowest();
            loop {
                // A carry runs along a row at once. Several steps for each test keep the branches few.
                let grow = |it: B| {
                    let near = rest & (it | it >> 1 | it << self.row | it >> self.row);
                    rest & (near | (rest + near) ^ rest)
                };
                let before = grow(grow(grow(island)));
                island = grow(before);
                if island == before || island == rest {
                    break;
                }
            }
            rest = rest ^ island;
            self.add_island(island, sum);
        }
    }

    #[inline(always)]
    fn add_island<B: Bits>(&self, island: B, sum: &mut Options) {
        let moves = (island & island >> 1).count_ones() + (island & island >> self.row).count_ones();
        let (plain, half_turned) = (lowered(island), turned(island));
        if moves == 1 {
            return sum.add_value(1);
        } else if plain == half_turned && self.is_paired(plain) {
            return;
        }
        let mirrored = self.mirrored(island);
        let mut key = plain.min(half_turned).min(lowered(mirrored)).min(turned(mirrored));
        let top = island.trailing_zeros() as usize;
        if (plain >> (self.width * self.row)).is_zero() {
            let (mut rows, mut across) = (island >> (top - top % self.row), B::zero());
            for column in 0..self.width {
                across = across
                    | B::truncated(self.columns[rows.into() as usize & (self.columns.len() - 1)]) << column;
                rows = rows >> self.row;
            }
            // It is short enough to lie across the board too.
            if rows.is_zero() {
                let mirrored = self.mirrored(across);
                key =
                    key.min(lowered(across)).min(turned(across)).min(lowered(mirrored)).min(turned(mirrored));
            }
        }
        sum.add_part(key.into(), moves);
    }

    /// Whether each domino on an island that is its own turned image can be answered by its image. That is so if no
    /// cell and no domino lies on the centre.
    fn is_paired<B: Bits>(&self, lowered: B) -> bool {
        let last = lowered.into().ilog2() as usize;
        let is_central = |gap: usize| {
            last >= gap
                && (last - gap).is_multiple_of(2)
                && lowered >> ((last - gap) / 2) & B::one() == B::one()
        };
        ![0, 1, self.row].into_iter().any(is_central)
    }

    #[inline(always)]
    fn list<B: Bits>(&self, cells: B, options: &mut Options) {
        for step in [1, self.row] {
            for place in (cells & cells >> step).ones() {
                self.add_islands(cells ^ B::bit(place) ^ B::bit(place + step), options);
                options.end_move();
            }
        }
    }
}

impl KeyedRules for Strip {
    fn name(&self) -> &str {
        &self.name
    }

    fn options(&self, key: u128, options: &mut Options) {
        let whole_rows = |bits: usize| bits / self.row * self.row - 1;
        let is_in_rows =
            |cells: &u128| cells & self.first_column << self.width == 0 && cells >> whole_rows(128) == 0;
        let cells = (0..self.row).map(|shift| key << shift).find(is_in_rows).unwrap_or(0);
        self.vectors.run(
            #[inline(always)]
            || match cells >> whole_rows(64) == 0 && self.width * self.row < 64 {
                true => self.list(cells as u64, options),
                false => self.list(cells, options),
            },
        );
    }
}
