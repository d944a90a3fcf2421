//! Tables over every shape that fits a board. Shapes are numbered by their rows, the first most significant, so
//! every bite lowers the number. Shape 0 is empty, and shape 1 is the poison alone.

use std::ops::Range;

use super::{Bite, Chomp};
use crate::engine::{Context, Meter};
use crate::model::{Convention, Stop};
use crate::util::size::saturating_usize;
use crate::util::words::count;

const MAX_SHAPES: u64 = 1 << 44;

pub(super) struct Shapes {
    /// Whether the board is kept transposed, so that it has fewer rows.
    is_turned: bool,
    /// What each length of each row adds to a shape's number, up to one more than the board has.
    ranks: Vec<Vec<u64>>,
}

impl Shapes {
    /// `None` if they are too many to number.
    pub(super) fn of(board: &Chomp, context: &Context) -> Option<Self> {
        if board.squares() > (context.memory() as u128 / 16).min(1 << 26) {
            return None;
        }
        let is_turned = board.0[0] < board.0.len() as u64;
        let mut ranks: Vec<Vec<u64>> = Vec::new();
        for &longest in (if is_turned { board.transposed() } else { board.clone() }).0.iter().rev() {
            let below = |length: usize| ranks.last().map_or(1, |next| next[(length + 1).min(next.len() - 1)]);
            let mut row = vec![0];
            for length in 0..=longest as usize {
                row.push(Some(row[length] + below(length)).filter(|&shapes| shapes <= MAX_SHAPES)?);
            }
            ranks.push(row);
        }
        ranks.reverse();
        Some(Self { is_turned, ranks })
    }

    pub(super) fn len(&self) -> u64 {
        self.ranks[0][self.ranks[0].len() - 1]
    }

    fn bytes(&self) -> usize {
        self.ranks.iter().map(|row| 8 * row.capacity()).sum()
    }

    fn longest(&self, row: usize) -> usize {
        self.ranks[row].len() - 2
    }

    /// The number of what a bite leaves of the board.
    pub(super) fn after(&self, bite: Bite) -> u64 {
        let (row, column) = (bite.row, bite.column as usize);
        let (row, column) = if self.is_turned { (column, row) } else { (row, column) };
        let lost = |row: usize| self.ranks[row][self.longest(row)] - self.ranks[row][column];
        let bitten = (row..self.ranks.len()).take_while(|&row| self.longest(row) > column);
        self.len() - 1 - bitten.map(lost).sum::<u64>()
    }

    /// The number of a shape that fits the board.
    pub(super) fn number(&self, rows: &[u64]) -> u64 {
        let length = |line: usize| match self.is_turned {
            true => rows.partition_point(|&length| length > line as u64),
            false => rows.get(line).map_or(0, |&length| length as usize),
        };
        self.ranks.iter().enumerate().map(|(line, ranks)| ranks[length(line)]).sum()
    }

    fn rows_of(&self, mut number: u64, rows: &mut [usize]) {
        for (length, ranks) in rows.iter_mut().zip(&self.ranks) {
            *length = ranks.partition_point(|&rank| rank <= number) - 1;
            number -= ranks[*length];
        }
    }

    /// A bit for each shape, set where the player to move wins. A shape that nothing has marked is lost, and marks
    /// all that can be bitten down to it. So the work is one step for each winning bite of each shape.
    pub(super) fn sieve(&self, convention: Convention, context: &Context) -> Result<Vec<u64>, Stop> {
        let words = saturating_usize(self.len().div_ceil(64));
        context.check_memory(words.saturating_mul(8).saturating_add(self.bytes()))?;
        let mut sieve =
            Sieve { shapes: self, won: vec![0; words], meter: Meter::new(context), longer: Vec::new() };
        sieve.won[0] = if convention == Convention::Normal { 0b01 } else { 0b11 };
        let mut rows = vec![0; self.ranks.len()];
        for word in 0..words {
            if word % (1 << 12) == 0 {
                context.report(format!("at shape {} of {}", count(64 * word as u64), count(self.len())));
                context.count_positions((self.len() - 64 * word as u64).min(64 << 12));
            }
            let mut passed = 0;
            while sieve.won[word] | passed != u64::MAX {
                let bit = (sieve.won[word] | passed).trailing_ones();
                let number = 64 * word as u64 + u64::from(bit);
                if number >= self.len() {
                    break;
                }
                passed |= 1 << bit;
                self.rows_of(number, &mut rows);
                sieve.mark_above(&rows, number)?;
            }
        }
        Ok(sieve.won)
    }

    /// The Grundy value of each shape.
    pub(super) fn values(&self, context: &Context) -> Result<Vec<u32>, Stop> {
        let len = saturating_usize(self.len());
        context.check_memory(len.saturating_mul(4).saturating_add(2 * self.bytes()))?;
        let (mut values, mut rows, mut meter) =
            (vec![0; len], vec![0; self.ranks.len()], Meter::new(context));
        // The last shape that had an option of each value.
        let mut reached_from = vec![0; self.bytes() / 8];
        for number in 2..len {
            self.rows_of(number as u64, &mut rows);
            meter.spend(rows.iter().sum::<usize>() as u64)?;
            let mut height = rows.len();
            for column in 0..rows[0] {
                height = rows[..height].partition_point(|&length| length > column);
                let mut left = number;
                for row in (usize::from(column == 0)..height).rev() {
                    left -= (self.ranks[row][rows[row]] - self.ranks[row][column]) as usize;
                    reached_from[values[left] as usize] = number;
                }
            }
            values[number] = reached_from.iter().take_while(|&&from| from == number).count() as u32;
        }
        context.count_positions(self.len());
        Ok(values)
    }
}

/// Reads the result of [`Shapes::sieve`]. At a bit each, the shapes may be more than a `usize` can count.
pub(super) fn is_won(won: &[u64], number: u64) -> bool {
    won[(number / 64) as usize] >> (number % 64) & 1 == 1
}

struct Sieve<'a> {
    shapes: &'a Shapes,
    won: Vec<u64>,
    meter: Meter,
    /// The lengths of the rows that have grown.
    longer: Vec<usize>,
}

impl Sieve<'_> {
    /// A bite leaves a run of equal rows. It began with the first of them, and the others may have been any length.
    fn mark_above(&mut self, rows: &[usize], number: u64) -> Result<(), Stop> {
        let (mut first, mut above) = (0, usize::MAX);
        for run in rows.chunk_by(|a, b| a == b) {
            self.grow(first..first + run.len(), run[0], above, number)?;
            (first, above) = (first + run.len(), run[0]);
        }
        Ok(())
    }

    /// Marks each shape in which the first of these rows is longer, but no longer than `above`, and maybe later ones too.
    /// It counts through them as an odometer does.
    fn grow(&mut self, rows: Range<usize>, length: usize, above: usize, mut number: u64) -> Result<(), Stop> {
        let Self { shapes, won, meter, longer } = self;
        let mut next = length + 1;
        loop {
            let row = rows.start + longer.len();
            if row < rows.end && next <= longer.last().map_or(above, |&last| last).min(shapes.longest(row)) {
                number += shapes.ranks[row][next] - shapes.ranks[row][length];
                won[(number / 64) as usize] |= 1 << (number % 64);
                meter.spend(1)?;
                longer.push(std::mem::replace(&mut next, length + 1));
            } else if let Some(last) = longer.pop() {
                number -= shapes.ranks[row - 1][last] - shapes.ranks[row - 1][length];
                next = last + 1;
            } else {
                return Ok(());
            }
        }
    }
}
