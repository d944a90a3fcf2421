//! A rectangle of cells, each one ASCII character, for games on boards.

use std::fmt::{self, Display};

use itertools::{Itertools, iproduct};

use crate::engine::notation::{Part, Text};
use crate::model::Error;
use crate::model::scene::{Gesture, Layout, Scene, Spot, Token};
use crate::util::size::saturating_usize;

pub(super) const FREE: u8 = b'.';
pub(super) const HOLE: u8 = b'x';

/// The order compares boards of one shape, with the fewest rows first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub cells: Vec<u8>,
}

impl Grid {
    /// Reads `4x5`, or rows such as `..x/...`, whose other characters `symbol` knows. A short row ends in holes.
    pub(super) fn read(
        part: &Part<'_>,
        text: Text<'_>,
        symbol: impl Fn(char) -> Option<u8>,
        help: &str,
    ) -> Result<Self, Error> {
        if text.first().is_some_and(|first| first.is_ascii_digit()) {
            let sides = ["x", "X", "×", "by"].iter().find_map(|times| text.split_once(times));
            let sides = sides.filter(|(_, columns)| !columns.trim().is_empty());
            let (rows, columns) = sides
                .ok_or_else(|| text.error("a rectangle is its rows times its columns").with_help(help))?;
            let side = |text: Text<'_>| {
                Ok::<_, Error>(saturating_usize(text.trim().number()?.try_into().unwrap_or(u64::MAX)))
            };
            let (rows, columns) = (side(rows)?, side(columns)?);
            part.reserve(rows.saturating_mul(columns), "cells", text)?;
            return Ok(Self::from_fn(rows, columns, |_, _| FREE));
        }
        let (mut rows, mut rest) = (vec![Vec::new()], text);
        while let Some(first) = rest.first() {
            let sign;
            (sign, rest) = rest.split_at(first.len_utf8());
            let cells = match first {
                '.' | '·' | '_' | 'o' | 'O' => vec![FREE],
                '…' => vec![FREE; 3],
                '#' | 'x' | 'X' => vec![HOLE],
                '/' | '|' | ',' | ';' => Vec::new(),
                _ if first.is_whitespace() => Vec::new(),
                _ => vec![symbol(first).ok_or_else(|| {
                    sign.error(format!("{} is no cell of this board", sign.quoted())).with_help(help)
                })?],
            };
            match rows.last_mut() {
                Some(row) if !cells.is_empty() => row.extend(cells),
                _ => rows.push(Vec::new()),
            }
        }
        rows.retain(|row| !row.is_empty());
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        part.reserve(rows.len().saturating_mul(columns), "cells", text)?;
        Ok(Self::from_fn(rows.len(), columns, |row, column| rows[row].get(column).copied().unwrap_or(HOLE)))
    }

    pub(super) fn from_fn(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> u8) -> Self {
        let (rows, columns) = if rows == 0 || columns == 0 { (0, 0) } else { (rows, columns) };
        Self {
            rows,
            columns,
            cells: iproduct!(0..rows, 0..columns).map(|(row, column)| cell(row, column)).collect(),
        }
    }

    pub(super) fn spot(&self, cell: usize) -> Spot {
        Spot { row: cell / self.columns, column: cell % self.columns }
    }

    pub(super) fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    pub(super) fn free(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().positions(|&cell| cell == FREE)
    }

    /// The free cells beside one, in ascending order.
    pub(super) fn free_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let Spot { row, column } = self.spot(cell);
        let places = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        places
            .into_iter()
            .filter_map(|(row, column)| self.cell_at(row, column))
            .filter(|&cell| self.cells[cell] == FREE)
    }

    /// The least of its eight turned and mirrored images.
    pub(super) fn least_image(&self) -> Self {
        let image = |(is_across, is_upside_down, is_mirrored): (bool, bool, bool)| {
            let cell = |row: usize, column: usize| {
                let (row, column) = if is_across { (column, row) } else { (row, column) };
                let row = if is_upside_down { self.rows - 1 - row } else { row };
                self.cells[row * self.columns + if is_mirrored { self.columns - 1 - column } else { column }]
            };
            if is_across {
                Self::from_fn(self.columns, self.rows, cell)
            } else {
                Self::from_fn(self.rows, self.columns, cell)
            }
        };
        let fewest_rows = |&(is_across, ..): &(bool, bool, bool)| {
            self.rows == self.columns || is_across == (self.rows > self.columns)
        };
        iproduct!([false, true], [false, true], [false, true])
            .filter(fewest_rows)
            .map(image)
            .min()
            .unwrap_or_else(|| self.clone())
    }

    /// Each group of free cells that hang together, alone in the least rectangle that holds it.
    pub(super) fn islands(&self) -> Vec<Self> {
        let (mut seen, mut islands) = (vec![false; self.cells.len()], Vec::new());
        for start in self.free() {
            let (mut stack, mut spots) = (vec![start], Vec::new());
            while let Some(cell) = stack.pop() {
                if !std::mem::replace(&mut seen[cell], true) {
                    spots.push(self.spot(cell));
                    stack.extend(self.free_around(cell));
                }
            }
            let span = |of: fn(&Spot) -> usize| spots.iter().map(of).minmax().into_option();
            if let Some(((top, bottom), (left, right))) = span(|it| it.row).zip(span(|it| it.column)) {
                let mut island = Self::from_fn(bottom + 1 - top, right + 1 - left, |_, _| HOLE);
                spots.iter().for_each(|spot| {
                    island.cells[(spot.row - top) * island.columns + spot.column - left] = FREE
                });
                islands.push(island);
            }
        }
        islands
    }

    pub(super) fn scene(
        &self,
        token: impl Fn(u8) -> Token,
        gestures: impl Iterator<Item = Gesture>,
    ) -> Option<Scene> {
        let rows =
            self.cells.chunks(self.columns.max(1)).map(|row| row.iter().map(|&cell| token(cell)).collect());
        (self.cells.len() <= Scene::MAX_TOKENS).then(|| Scene::new(Layout::Grid, rows.collect(), gestures))?
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cells.iter().all(|&cell| cell == FREE) {
            return write!(f, "{}x{}", self.rows, self.columns);
        }
        self.cells.chunks(self.columns).map(String::from_utf8_lossy).format("/").fmt(f)
    }
}
