//! The first numbers of a semigroup as a scene, each as a generator, another sum or a gap.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::Sylver;
use super::semigroup::Semigroup;
use crate::model::scene::{Scene, Spot, State};
use crate::render;
use crate::util::words::{brief, shortened};

/// The most numbers on a screen to play on, and in a figure. More would show more of the gaps, in smaller cells.
const MAX_PLAYED: u64 = 200;
const MAX_DRAWN: usize = 2_000;
/// The most columns. A least generator up to this gets a column for each residue.
const MAX_COLUMNS: usize = 32;

/// The sums of these numbers from 0 on, in at most about `most` cells and `widest` columns.
pub fn strip(numbers: &[BigUint], most: usize, widest: usize) -> Scene {
    from_zero(
        &Semigroup::new(numbers.iter().filter(|number| !number.is_zero()).cloned().collect()),
        most,
        widest,
    )
}

/// The same as an SVG image, given the minimal generators.
pub fn strip_picture(generators: &[BigUint]) -> String {
    let title = format!("The sums of {}", generators.iter().take(40).map(brief).join(", "));
    render::figure(
        &strip(generators, MAX_DRAWN, MAX_COLUMNS),
        &shortened(&title, 95),
        &[],
        std::iter::empty(),
    )
}

fn small(number: &BigUint) -> u64 {
    number.to_u64().unwrap_or(u64::MAX)
}

/// The one drawing of a semigroup. Its gaps are called by this `noun`.
fn draw(semigroup: &Semigroup, numbers: std::ops::Range<u64>, columns: usize, noun: &str) -> Scene {
    let generators: Vec<u64> = semigroup.generators().iter().map(small).collect();
    let members = semigroup.members();
    let state = |number: u64| match members.contains(number) {
        true if generators.binary_search(&number).is_ok() => State::Named,
        true => State::Gone,
        false if number == 1 => State::Idle,
        false => State::Live,
    };
    let note = beyond(semigroup, numbers.end, noun);
    let mut scene = Scene::numbers(numbers.map(|number| (number, state(number))), columns).with_note(note);
    scene.legend = vec![(State::Named, "generator"), (State::Gone, "sum"), (State::Live, "gap")];
    scene
}

/// The largest generator below `bound`, or 0.
fn last_generator(semigroup: &Semigroup, bound: u64) -> u64 {
    semigroup.generators().iter().map(small).take_while(|&number| number < bound).last().unwrap_or(0)
}

fn from_zero(semigroup: &Semigroup, most: usize, widest: usize) -> Scene {
    let widest = widest.clamp(1, MAX_COLUMNS) as u64;
    let columns = match semigroup.generators().first().map(small) {
        Some(least) if least <= widest => least * (widest.min(10) / least).max(1),
        _ if widest >= 20 => 20,
        _ => widest.min(10),
    };
    let shown = last_generator(semigroup, most as u64) + 1;
    let wanted = semigroup.shape().map_or((3 * shown).max(60), |shape| small(&shape.conductor).max(shown));
    draw(semigroup, 0..wanted.min(most as u64).next_multiple_of(columns), columns as usize, "gaps")
}

/// What there is from `end` on, where the gaps are called by this `noun`.
fn beyond(semigroup: &Semigroup, end: u64, noun: &str) -> String {
    match semigroup.shape() {
        Some(shape) if shape.conductor <= end.into() => "Every larger number is a sum.".to_owned(),
        Some(shape) => format!("The {noun} go on to {}.", brief(&(&shape.conductor - 1u8))),
        None if semigroup.gcd() == 1u8.into() => format!("There may be larger {noun}."),
        None => format!("The {noun} go on for ever."),
    }
}

impl Sylver {
    pub(super) fn figure_strip(&self) -> Scene {
        from_zero(&self.0, MAX_DRAWN, MAX_COLUMNS)
    }

    /// The numbers from 1 up to a multiple of 20, each legal one with the others that naming it would remove.
    pub(super) fn playing_strip(&self) -> Scene {
        let gaps_end = self.0.shape().map_or(MAX_PLAYED / 2, |shape| small(&shape.conductor));
        let last = gaps_end.max(last_generator(&self.0, MAX_PLAYED + 1)).min(MAX_PLAYED).next_multiple_of(20);
        let mut scene = draw(&self.0, 1..last + 1, 10, "legal moves");
        scene.legend = vec![
            (State::Named, "named"),
            (State::Gone, "a sum of named numbers"),
            (State::Live, "a gap, which may be named"),
        ];
        let cells = &mut scene.rows[0];
        let is_sum = cells.iter().map(|cell| matches!(cell.state, State::Named | State::Gone));
        let is_sum: Vec<bool> = std::iter::once(true).chain(is_sum).collect();
        for (number, cell) in (1..).zip(cells).filter(|(_, cell)| cell.state == State::Live) {
            let mut after = is_sum.clone();
            (number..after.len()).for_each(|other| after[other] |= after[other - number]);
            let removed = (number + 1..after.len()).filter(|&other| after[other] && !is_sum[other]);
            cell.reach = Some(removed.map(|other| Spot { row: 0, column: other - 1 }).collect());
        }
        scene
    }
}
