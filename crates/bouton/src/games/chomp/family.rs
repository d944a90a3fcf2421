//! Many boards from one table, which is made for a rectangle that holds them all.

use super::Chomp;
use super::shapes::{Shapes, is_won};
use crate::engine::{Context, Family};
use crate::model::{Convention, Quantity};

/// A larger table is not made ahead of need. It takes some seconds.
const MAX_SHAPES: u64 = 1 << 28;

pub(super) struct Boards {
    quantity: Quantity,
    convention: Convention,
    /// The rows and the columns of the rectangle that the table is for.
    size: (usize, u64),
    table: Option<(Shapes, Table)>,
}

enum Table {
    Won(Vec<u64>),
    Values(Vec<u32>),
}

impl Boards {
    /// There is no table of misère values.
    pub(super) fn new(quantity: Quantity, convention: Convention) -> Option<Self> {
        (quantity == Quantity::Outcomes || convention == Convention::Normal).then_some(Self {
            quantity,
            convention,
            size: (0, 0),
            table: None,
        })
    }

    /// Makes the table again, with room for these rows. Widening it by 1/rows about trebles it.
    fn grow(&mut self, rows: &[u64], context: &Context) -> Option<()> {
        let height = rows.len().max(self.size.0);
        let width = rows[0].max(self.size.1);
        let width = width.checked_add(width / height as u64 + 1)?;
        let shapes = Shapes::of(&Chomp(vec![width; height]), context)?;
        let most = if self.quantity == Quantity::Values { MAX_SHAPES / 64 } else { MAX_SHAPES };
        if shapes.len() > most {
            return None;
        }
        self.table = None;
        self.size = (0, 0);
        let table = match self.quantity {
            Quantity::Outcomes => Table::Won(shapes.sieve(self.convention, context).ok()?),
            Quantity::Values => Table::Values(shapes.values(context).ok()?),
        };
        self.table = Some((shapes, table));
        self.size = (height, width);
        Some(())
    }
}

impl Family for Boards {
    fn value(&mut self, rows: &[u64], context: &Context) -> Option<u64> {
        let is_solved =
            rows.len() <= 2 && self.quantity == Quantity::Outcomes && self.convention == Convention::Normal;
        // A theorem needs no table, and rows that make no board are refused where they are read.
        if is_solved
            || !rows.is_sorted_by(|above, below| above >= below)
            || rows.last().is_none_or(|&last| last == 0)
        {
            return None;
        }
        if rows.len() > self.size.0 || rows[0] > self.size.1 {
            self.grow(rows, context)?;
        }
        let (shapes, table) = self.table.as_ref()?;
        let number = shapes.number(rows);
        Some(match table {
            Table::Won(won) => is_won(won, number).into(),
            Table::Values(values) => values[number as usize].into(),
        })
    }
}
