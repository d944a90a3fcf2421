//! Text to positions, with errors that point at the spot. Positions write themselves back with `Display`.
//!
//! A position is rules, then numbers, then `key=value` settings, and a lone `+` adds positions.

mod games;
mod moves;
mod number;
mod part;
mod spelling;
mod text;

use num_bigint::BigUint;

pub(crate) use moves::{Advance, TypedMove, find_move, name_words, place_index};
pub(crate) use part::Part;
pub use spelling::split_convention;
pub(crate) use spelling::split_name;
pub(crate) use text::{Text, nearest};

use crate::matchbox::MOST_BOARDS;
use crate::words::count;
use crate::{Error, Position};

/// The most decimal digits in one number.
pub const MOST_DIGITS: usize = 250_000;
/// The most numbers in one position, with ranges written out.
pub const MOST_NUMBERS: usize = 5_000_000;
/// The most digits in all the numbers of one position that exceed 64 bits.
pub(crate) const MOST_LONG_DIGITS: usize = 10_000_000;
/// The most digits after the point of a take-and-break code.
pub(crate) const MOST_CODE_DIGITS: usize = 10_000;
/// The most characters in a formula.
pub(crate) const LONGEST_FORMULA: usize = 1_000;
/// The most parts in a sum.
pub const MOST_PARTS: usize = 100_000;

/// Limits on the size of what is read, for a program that reads other people's text. The default is the
/// largest that the notation allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// As [`MOST_NUMBERS`].
    pub numbers: usize,
    /// The digits in all the numbers of one position that exceed 64 bits.
    pub long_digits: usize,
    /// As [`MOST_PARTS`].
    pub parts: usize,
    /// The positions that the game of a matchbox machine may have: at most a million.
    pub boxes: usize,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { numbers: MOST_NUMBERS, long_digits: MOST_LONG_DIGITS, parts: MOST_PARTS, boxes: MOST_BOARDS }
    }
}

/// Reads a position that keeps to these bounds.
pub fn position_within(text: &str, bounds: Bounds) -> Result<Position, Error> {
    text::check_digit_groups(Text::new(text))?;
    let parts = Text::new(text).summands()?;
    if let Some(extra) = parts.get(bounds.parts) {
        return Err(extra.error(format!("a sum may have at most {} parts", count(bounds.parts as u64))));
    }
    let allowance = number::Allowance::within(bounds);
    let games = parts.into_iter().map(|text| {
        let game = games::read(Part::read(text, false, &allowance)?)?;
        // A game whose reading was cut short is not fully checked, and must not be played.
        crate::watch::stopped().map_or(Ok(game), |stop| Err(text.error(stop.to_string())))
    });
    Position::sum(games.collect::<Result<Vec<_>, _>>()?).ok_or_else(|| {
        Error::new("there is no position").with_help("give a game and its numbers, such as `nim 3 5 7`")
    })
}

/// Reads the rules of a one-heap game, with any settings, as the position of one empty heap.
pub(crate) fn rules(text: &str, bounds: Bounds) -> Result<Position, Error> {
    let text = Text::new(text).trim();
    let examples = "give rules such as `0.77`, `subtract:1,3,4` or `fibonacci`";
    if text.is_empty() {
        return Err(Error::new("there are no rules").with_help(examples));
    }
    let allowance = number::Allowance::within(bounds);
    text::check_digit_groups(text)?;
    games::read(Part::read(text, true, &allowance)?)
}

/// The refusal of rules that have no table of one heap.
pub(crate) fn not_one_heap(text: &str) -> Error {
    let text = Text::new(text).trim();
    text.error(format!("{} is not a game on one heap", text.quoted()))
        .with_help("use `solve` for its positions")
}

/// Reads one whole number, written in any way that a position allows: `1_000`, `1e9`, `10^18`.
pub fn number(text: &str) -> Result<BigUint, Error> {
    Text::new(text).trim().number()
}

/// Reads a list of whole numbers, written in any way that a position allows: `6 9 20`, `<5,7>`, `10..14`.
pub fn numbers(text: &str) -> Result<Vec<BigUint>, Error> {
    text::check_digit_groups(Text::new(text))?;
    let (allowance, mut numbers) = (number::Allowance::default(), Vec::new());
    part::pieces(Text::new(text))?
        .iter()
        .try_for_each(|piece| piece.numbers_into(&mut numbers, &allowance))?;
    Ok(numbers)
}
