//! Text to positions, with errors that point at the spot. Positions write themselves back with `Display`.
//!
//! A position is rules, then numbers, then `key=value` settings, and a lone `+` adds positions.

mod moves;
mod number;
mod part;
mod spelling;
mod text;

use num_bigint::BigUint;

pub(crate) use moves::{Advance, TypedMove, find_move, name_words, place_index};
pub(crate) use part::{Part, is_code};
pub use spelling::split_convention;
pub(crate) use spelling::{GameName, Syntax, is_misere, split_name};
pub(crate) use text::{Text, nearest};

use crate::engine::{Position, watch};
use crate::model::Error;
use crate::util::words::count;

/// The most decimal digits in one number.
pub const MAX_DIGITS: usize = 250_000;
/// The most numbers in one position, with ranges written out.
pub const MAX_NUMBERS: usize = 5_000_000;
/// The most digits in all the numbers of one position that exceed 64 bits.
pub(crate) const MAX_LONG_DIGITS: usize = 10_000_000;
/// The most digits after the point of a take-and-break code.
pub(crate) const MAX_CODE_DIGITS: usize = 10_000;
/// The most characters in a formula.
pub(crate) const LONGEST_FORMULA: usize = 1_000;
/// The most positions in the game of a matchbox machine.
pub(crate) const MAX_BOARDS: usize = 1_000_000;
/// The most parts in a sum.
pub const MAX_PARTS: usize = 100_000;

/// Limits on the size of what is read, for a program that reads other people's text. The default is the
/// largest that the notation allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// As [`MAX_NUMBERS`].
    pub numbers: usize,
    /// The digits in all the numbers of one position that exceed 64 bits.
    pub long_digits: usize,
    /// As [`MAX_PARTS`].
    pub parts: usize,
    /// The positions that the game of a matchbox machine may have: at most a million.
    pub boxes: usize,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { numbers: MAX_NUMBERS, long_digits: MAX_LONG_DIGITS, parts: MAX_PARTS, boxes: MAX_BOARDS }
    }
}

/// Reads a position that keeps to these bounds. `read_game` makes each of its parts, whose game is among `names`.
pub(crate) fn position(
    text: &str,
    bounds: Bounds,
    names: &[GameName],
    read_game: impl Fn(&mut Part<'_>) -> Result<Position, Error>,
) -> Result<Position, Error> {
    text::check_digit_groups(Text::new(text))?;
    let parts = Text::new(text).summands()?;
    if let Some(extra) = parts.get(bounds.parts) {
        return Err(extra.error(format!("a sum may have at most {} parts", count(bounds.parts as u64))));
    }
    let allowance = number::Allowance::within(bounds);
    let games = parts.into_iter().map(|text| {
        let game = Part::read(text, false, &allowance, names)?.into_game(&read_game)?;
        // A game whose reading was cut short is not fully checked, and must not be played.
        watch::stopped().map_or(Ok(game), |stop| Err(text.error(stop.to_string())))
    });
    Position::sum(games.collect::<Result<Vec<_>, _>>()?).ok_or_else(|| {
        Error::new("there is no position").with_help("give a game and its numbers, such as `nim 3 5 7`")
    })
}

/// Reads the rules of a one-heap game, with any settings, as the position of one empty heap.
pub(crate) fn rules<T>(
    text: &str,
    bounds: Bounds,
    names: &[GameName],
    read_game: impl Fn(&mut Part<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = Text::new(text).trim();
    let examples = "give rules such as `0.77`, `subtract:1,3,4` or `fibonacci`";
    if text.is_empty() {
        return Err(Error::new("there are no rules").with_help(examples));
    }
    let allowance = number::Allowance::within(bounds);
    text::check_digit_groups(text)?;
    Part::read(text, true, &allowance, names)?.into_game(read_game)
}

/// Reads one whole number, written in any way that a position allows: `1_000`, `1e9`, `10^18`.
pub fn number(text: &str) -> Result<BigUint, Error> {
    Text::new(text).trim().number()
}

/// Reads a list of whole numbers, written in any way that a position allows: `6 9 20`, `<5,7>`, `10..14`.
pub fn numbers(text: &str) -> Result<Vec<BigUint>, Error> {
    numbers_within(text, Bounds::default())
}

/// The same, for a list that keeps to these bounds.
pub fn numbers_within(text: &str, bounds: Bounds) -> Result<Vec<BigUint>, Error> {
    text::check_digit_groups(Text::new(text))?;
    let (allowance, mut numbers) = (number::Allowance::within(bounds), Vec::new());
    part::pieces(Text::new(text))?
        .iter()
        .try_for_each(|piece| piece.numbers_into(&mut numbers, &allowance))?;
    Ok(numbers)
}
