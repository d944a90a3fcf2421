//! The names of moves in heaps, rows and strips.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::{Cut, Style};
use crate::model::scene::{Gesture, Spot};
use crate::util::words::{Decimal, brief};

/// A cut, and the heap that it is made in where there are several.
pub(crate) struct HeapMove {
    style: Style,
    index: Option<usize>,
    cut: Cut,
}

impl HeapMove {
    pub(crate) fn new(style: Style, index: Option<usize>, cut: Cut) -> Self {
        Self { style, index, cut }
    }

    pub(crate) fn phrase(&self) -> String {
        let verb = match self.style {
            Style::Heaps if self.cut.taken.is_zero() => "splitting",
            Style::Heaps => "taking",
            Style::Rows if self.cut.taken.is_one() => "crossing out bar",
            Style::Rows => "crossing out bars",
            Style::Cells => "marking cell",
        };
        format!("{verb} {}", self.object(brief))
    }

    pub(crate) fn gesture(&self) -> Gesture {
        let Cut { taken, left } = &self.cut;
        let (row, before) = (self.index.unwrap_or(0), left.first().map_or(Some(0), ToPrimitive::to_usize));
        match (self.style, before, taken.to_usize()) {
            (Style::Cells, _, Some(cell)) => Gesture::Mark(Spot { row, column: cell - 1 }),
            (_, Some(column), Some(taken)) if left.len() <= 2 => {
                Gesture::Take(vec![(Spot { row, column }, taken)])
            }
            _ => Gesture::Words,
        }
    }

    /// The move after its verb, with numbers written by `write`.
    fn object(&self, write: impl Fn(&BigUint) -> String) -> String {
        let Cut { taken, left } = &self.cut;
        let place =
            |words: &str| self.index.map(|index| format!("{words} {}", index + 1)).unwrap_or_default();
        let parts = || left.iter().map(&write).collect::<Vec<_>>().join("+");
        match self.style {
            Style::Heaps if taken.is_zero() => {
                format!("{} into {}", place("heap"), parts()).trim_start().to_owned()
            }
            Style::Heaps if left.len() > 1 => {
                format!("{}{} leaving {}", write(taken), place(" from heap"), parts())
            }
            Style::Heaps => write(taken) + &place(" from heap"),
            Style::Rows if taken.is_one() => write(&(&left[0] + 1u8)) + &place(" in row"),
            Style::Rows => {
                format!("{}-{}{}", write(&(&left[0] + 1u8)), write(&(&left[0] + taken)), place(" in row"))
            }
            Style::Cells => write(taken) + &place(" in strip"),
        }
    }
}

impl Display for HeapMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.style {
            Style::Heaps if self.cut.taken.is_zero() => "split ",
            Style::Heaps if self.index.is_none() && self.cut.left.len() == 1 => "",
            Style::Heaps => "take ",
            Style::Rows => "cross ",
            Style::Cells => "mark ",
        };
        write!(f, "{verb}{}", self.object(|number| Decimal(number).to_string()))
    }
}
