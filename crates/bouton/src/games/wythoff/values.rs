//! The Grundy values of Wythoff's game, by a table of all smaller positions.

use num_traits::ToPrimitive;

use super::Wythoff;
use crate::engine::search::moves_where;
use crate::engine::{Cached, Context, Family, Lease, Meter, Moves, Valuation};
use crate::model::{Convention, Goal, Stats, Stop, Temper, Value};
use crate::util::words::count;

/// No formula gives the Grundy values, and their table stops at heaps of this size.
const LARGEST_TABLED: usize = 20_000;

/// A larger table is not kept for later questions.
const MAX_KEPT: usize = 1 << 26;

/// Gives `visit` each row, column and value up to a corner. A value is at most the sum of the heaps.
fn fill(
    [rows, columns]: [usize; 2],
    context: &Context,
    mut visit: impl FnMut(usize, usize, u16),
) -> Result<(), Stop> {
    let words = (rows + columns) / 64 + 2;
    context.check_memory((rows + 2 * columns + 3) * words * 8)?;
    let mut in_column = vec![vec![0u64; words]; columns + 1];
    let mut in_diagonal = vec![vec![0u64; words]; rows + columns + 1];
    let mut meter = Meter::new(context);
    for row in 0..=rows {
        let (mut in_row, mut full) = (vec![0u64; words], 0);
        for (column, in_column) in in_column.iter_mut().enumerate() {
            let in_diagonal = &mut in_diagonal[rows - row + column];
            let seen = |word: usize| in_row[word] | in_column[word] | in_diagonal[word];
            let word = (full..words).find(|&word| seen(word) != u64::MAX).unwrap_or(0);
            let bit = seen(word).trailing_ones();
            meter.spend(4 + (word - full) as u64 / 2)?;
            [&mut in_row, in_column, in_diagonal].into_iter().for_each(|line| line[word] |= 1 << bit);
            full += usize::from(in_row[full] == u64::MAX);
            visit(row, column, 64 * word as u16 + bit as u16);
        }
    }
    Ok(())
}

fn is_fickle([row, column]: [usize; 2], grundy: u16) -> bool {
    grundy <= 1 && row <= 2 && column <= 2
}

/// The whole table, kept for many questions.
#[derive(Default)]
pub(super) struct Grid {
    /// Its rows and columns.
    size: [usize; 2],
    values: Vec<u16>,
}

impl Grid {
    pub(super) fn shared(context: &Context) -> Lease<Self> {
        context
            .cache()
            .map_or_else(|| Self::default().into(), |cache| cache.lease(String::new(), Self::default))
    }

    /// Makes the table reach a corner, and somewhat beyond if it has had to grow before.
    fn cover(&mut self, corner: [usize; 2], context: &Context) -> Result<(), Stop> {
        if corner[0] < self.size[0] && corner[1] < self.size[1] {
            return Ok(());
        }
        let grown = |axis: usize| match self.size[axis] {
            size if corner[axis] < size => size,
            size => (size + size / 2).min(LARGEST_TABLED).max(corner[axis]) + 1,
        };
        let size = [grown(0), grown(1)];
        if corner[0].max(corner[1]) > LARGEST_TABLED || size[0] * size[1] > MAX_KEPT.min(context.memory() / 8)
        {
            return Err(Stop::Memory);
        }
        let mut values = Vec::with_capacity(size[0] * size[1]);
        let rest = context.without_memory(self.bytes() + 2 * values.capacity());
        fill(size.map(|length| length - 1), &rest, |_, _, value| values.push(value))?;
        *self = Self { size, values };
        Ok(())
    }

    fn at(&self, row: usize, column: usize) -> u16 {
        self.values[row * self.size[1] + column]
    }
}

impl Cached for Grid {
    fn bytes(&self) -> usize {
        size_of_val(&*self.values)
    }
}

impl Family for (Lease<Grid>, Convention) {
    fn value(&mut self, heaps: &[u64], context: &Context) -> Option<u64> {
        let (&[row, column], (grid, convention)) = (heaps, self) else { return None };
        let corner = [u16::try_from(row).ok()?.into(), u16::try_from(column).ok()?.into()];
        grid.cover(corner, context).ok()?;
        let grundy = grid.at(corner[0], corner[1]);
        Some(u64::from(grundy) ^ u64::from(*convention == Convention::Misere && is_fickle(corner, grundy)))
    }
}

/// The values along the row, the column and the diagonal that end at one position.
pub(super) struct Lines<'a> {
    game: &'a Wythoff,
    corner: [usize; 2],
    /// For each source, by the number taken.
    lines: [Vec<u16>; 3],
}

impl<'a> Lines<'a> {
    pub(super) fn new(game: &'a Wythoff, context: &Context) -> Result<Self, Stop> {
        let size = |at: usize| game.0[at].to_usize().filter(|&size| size <= LARGEST_TABLED);
        let (Some(rows), Some(columns)) = (size(0), size(1)) else {
            let most = count(LARGEST_TABLED as u64);
            return Err(Stop::Beyond(format!(
                "no formula gives Wythoff's Grundy values, and their table stops at heaps of {most}"
            )));
        };
        let (corner, mut grid) = ([rows, columns], Grid::shared(context));
        if context.cache().is_some() && grid.cover(corner, context).is_ok() {
            let line = |most: usize, [down, across]: [usize; 2]| {
                (0..=most).map(|taken| grid.at(rows - down * taken, columns - across * taken)).collect()
            };
            let lines = [line(rows, [1, 0]), line(columns, [0, 1]), line(rows.min(columns), [1, 1])];
            return Ok(Self { game, corner, lines });
        }
        drop(grid);
        let mut lines = [const { Vec::new() }; 3];
        fill(corner, context, |row, column, value| {
            let on_line = [column == columns, row == rows, rows - row == columns - column];
            lines.iter_mut().zip(on_line).filter(|(_, on)| *on).for_each(|(line, _)| line.push(value));
        })?;
        lines.iter_mut().for_each(|line| line.reverse());
        Ok(Self { game, corner, lines })
    }

    fn value_at(&self, [row, column]: [usize; 2]) -> Value {
        let grundy = match (self.corner[0] - row, self.corner[1] - column) {
            (taken, 0) => self.lines[0][taken],
            (0, taken) => self.lines[1][taken],
            (taken, _) => self.lines[2][taken],
        };
        let temper = if is_fickle([row, column], grundy) { Temper::Fickle } else { Temper::Firm };
        Value { grundy: grundy.into(), temper }
    }
}

impl Valuation for Lines<'_> {
    fn value(&self) -> Value {
        self.value_at(self.corner)
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        moves_where(self.game, context, move |to| {
            Ok(goal.is_met_by(&self.value_at(to.0.each_ref().map(|size| size.to_usize().unwrap_or(0)))))
        })
    }

    fn explain(&self, _: Convention) -> String {
        format!("A table of all smaller positions gives the Grundy value {}.", self.value().grundy)
    }

    fn stats(&self) -> Stats {
        Stats::table(self.corner.iter().map(|&size| size as u64 + 1).product())
    }
}
