//! The positions, drawings and levels of mNIM, counted without visiting them.

use hashbrown::HashSet;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::engine::counting::{DrawingCount, PositionCount};
use crate::engine::{Context, LevelRow, Levels, Meter};
use crate::model::Stop;
use crate::util::words::count;

/// The longest row, and the most bars in all, whose drawings are counted.
const LONGEST_ROW: usize = 2_000;
const MAX_BARS: usize = 1_000_000;
/// The most mNIM positions that are counted.
const MAX_POSITIONS: usize = 2_000_000;

fn beyond(what: &str, most: usize) -> Stop {
    Stop::Beyond(format!("{what} at most {}", count(most as u64)))
}

fn too_many_positions() -> Stop {
    Stop::Beyond(format!("the game has more than {} positions", count(MAX_POSITIONS as u64)))
}

/// A lower bound on the positions of Nim or mNIM: the ascending lists that fit under the 64 largest heaps.
fn nim_positions(sizes: &[BigUint]) -> f64 {
    let capped = sizes.iter().map(|size| size.to_usize().map_or(10_000, |size| size.min(10_000)));
    // The lists so far, by their last entry.
    let mut by_last = vec![1.0];
    for size in capped.k_largest(64).rev() {
        by_last.resize(size + 1, 0.0);
        (1..=size).for_each(|last| by_last[last] += by_last[last - 1]);
    }
    by_last.iter().sum()
}

pub(super) fn check_countable(sizes: &[BigUint]) -> Result<(), Stop> {
    if nim_positions(sizes) > 2.0 * MAX_POSITIONS as f64 { Err(too_many_positions()) } else { Ok(()) }
}

/// For each row of mNIM up to the longest. A drawing is one uncrossed run, or else a run, the first
/// stroke, and a drawing of the rest.
fn drawings_of_rows(longest: usize, context: &Context) -> Result<Vec<DrawingCount>, Stop> {
    let runs: Vec<DrawingCount> =
        (0..=longest as u64).map(|run| DrawingCount::one(run * (run + 1) / 2)).collect();
    // By its length, a stroke and what follows it.
    let (mut rows, mut struck) = (Vec::<DrawingCount>::new(), vec![DrawingCount::default()]);
    for length in 0..=longest {
        let mut row = runs[length].clone();
        (0..length).for_each(|run| row.add(&runs[run].times(&struck[length - run])));
        let mut longer = row.clone();
        longer.0.swap(0, 1);
        longer.add(&struck[length]);
        struck.push(longer);
        rows.push(row);
        context.spend(400 * length as u64)?;
    }
    Ok(rows)
}

pub(super) fn drawings(rows: &[BigUint], context: &Context) -> Result<DrawingCount, Stop> {
    let length = |row: &BigUint| row.to_usize().filter(|&row| row <= LONGEST_ROW);
    let rows: Vec<usize> = rows
        .iter()
        .map(length)
        .collect::<Option<_>>()
        .ok_or_else(|| beyond("drawings are counted for rows of", LONGEST_ROW))?;
    if rows.iter().copied().fold(0, usize::saturating_add) > MAX_BARS {
        return Err(beyond("drawings are counted where the bars number", MAX_BARS));
    }
    let by_length = drawings_of_rows(rows.iter().copied().max().unwrap_or(0), context)?;
    let factors = rows.iter().map(|&row| Ok(by_length[row].clone()));
    let product = factors.tree_reduce(|a, b| context.spend(1_000).and(Ok(a?.times(&b?))));
    product.unwrap_or_else(|| Ok(DrawingCount::one(0)))
}

/// A position is how many runs it has of each length, a byte each, so that rows add as numbers.
pub(super) fn positions(rows: &[BigUint], context: &Context) -> Result<Option<PositionCount>, Stop> {
    let rows: Option<Vec<usize>> = rows.iter().map(|row| row.to_usize().filter(|&row| row <= 16)).collect();
    let Some(mut rows) = rows.filter(|rows| rows.iter().map(|row| row.div_ceil(2)).sum::<usize>() < 256)
    else {
        return Ok(None);
    };
    rows.sort_unstable();
    // What can be left of a row: what a shorter one can leave, or a run at its end with a gap before it.
    let mut left_of: Vec<HashSet<u128>> = vec![HashSet::from([0])];
    for row in 1..=16usize {
        let with_run = (1..=row).flat_map(|run| {
            left_of[row.saturating_sub(run + 1)].iter().map(move |rest| rest + (1 << (8 * (run - 1))))
        });
        left_of.push(with_run.chain(left_of[row - 1].iter().copied()).collect());
    }
    let (mut positions, mut meter) = (left_of[0].clone(), Meter::new(context));
    for row in rows {
        let mut next = HashSet::with_capacity(4 * positions.len());
        for position in positions {
            next.extend(left_of[row].iter().map(|left| position + left));
            meter.spend(4 * left_of[row].len() as u64)?;
            context.check_memory(64 * next.len())?;
            if next.len() > MAX_POSITIONS {
                return Err(too_many_positions());
            }
        }
        positions = next;
    }
    // A run of r bars can leave a ≤ b bars with a + b < r, and runs of one length have the same moves.
    let mut by_moves = [0; 1 << 9];
    for position in positions.into_iter().filter(|&position| position != 0) {
        let runs = (1..=16usize).zip(position.to_le_bytes()).filter(|&(_, runs)| runs > 0);
        by_moves[runs.map(|(run, _)| (run + 1).pow(2) / 4).sum::<usize>()] += 1;
    }
    let mut census = PositionCount::default();
    (0..)
        .zip(by_moves)
        .filter(|&(_, boxes)| boxes > 0)
        .for_each(|(moves, boxes)| census.add(&PositionCount::of(boxes, moves)));
    Ok(Some(census))
}

/// Level n has rows of 1 to n bars.
struct MnimLevels;

pub(super) fn level(rows: &[BigUint]) -> Option<(u64, &'static dyn Levels)> {
    let is_level = rows.iter().sorted_unstable().zip(1u64..).all(|(row, length)| *row == length.into());
    is_level.then_some((rows.len() as u64, &MnimLevels))
}

impl Levels for MnimLevels {
    fn notation(&self, level: u64) -> String {
        format!("mnim level={level}")
    }

    fn rows(&self) -> Box<dyn Iterator<Item = LevelRow>> {
        let [mut before, mut row, mut drawings] = [1u8; 3].map(BigUint::from);
        Box::new((1..).map(move |level| {
            // A row has b(n) = 3b(n−1) − b(n−2) drawings, which gives b(1) = 2 from b(0) = b(−1) = 1.
            let next = &row * 3u8 - &before;
            before = std::mem::replace(&mut row, next);
            drawings *= &row;
            LevelRow {
                factor: row.clone(),
                drawings: drawings.clone(),
                estimate: golden_power(level * (level + 1)),
            }
        }))
    }

    /// Level n has fewer than φ^(n(n+1)) drawings, which is less than 2^(0.7·n(n+1)).
    fn level_within(&self, drawings: &BigUint) -> u64 {
        (drawings.bits() * 10 / 7).isqrt().saturating_sub(2)
    }
}

fn golden_power(exponent: u64) -> String {
    let logarithm = exponent as f64 * ((1.0 + 5f64.sqrt()) / 2.0).log10();
    let (digits, tens) = (format!("{:.2}", 10f64.powf(logarithm.fract())), logarithm as u64);
    if digits == "10.00" { format!("1.00e{}", tens + 1) } else { format!("{digits}e{tens}") }
}
