//! Questions about rules rather than positions: one heap's values, their period, and comparisons.

mod compare;
mod kept;
mod period;
mod series;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use compare::Comparison;
pub(crate) use kept::confirm_numbers;
pub use period::PeriodAnswer;
pub use series::{Listing, Quantity, Series, Summary};

use crate::heaps::Heaps;
use crate::limit::Limited;
use crate::notation::Bounds;
use crate::search::Misere;
use crate::{Context, Convention, Error, Game, Stop, notation};

/// The rules of a game that is played on one heap, such as `0.77`, `subtract:1,3,4` or `fibonacci first=all`.
///
/// ```
/// use bouton::{Context, Quantity, Ruleset};
///
/// let kayles: Ruleset = "0.77".parse()?;
/// let found = kayles.period(Quantity::Values, None, &Context::default());
/// assert_eq!((found.period, found.preperiod), (Some(12), Some(71)));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone)]
pub struct Ruleset(Kind);

/// Each holds one empty heap.
#[derive(Clone)]
enum Kind {
    Heaps(Heaps),
    Limited(Limited),
}

impl Ruleset {
    /// The largest heap that a table may name.
    pub const LARGEST_HEAP: u64 = 1_000_000_000_000_000_000;

    /// Reads rules that keep to these bounds.
    pub fn read_within(text: &str, bounds: Bounds) -> Result<Self, Error> {
        let position = notation::rules(text, bounds)?;
        let heaps = position.downcast().cloned().map(Kind::Heaps);
        heaps
            .or_else(|| position.downcast().cloned().map(Kind::Limited))
            .map(Self)
            .ok_or_else(|| notation::not_one_heap(text))
    }

    /// As [`Game::caveat`].
    pub fn caveat(&self, convention: Convention) -> Option<String> {
        match &self.0 {
            Kind::Heaps(game) => game.caveat(convention),
            Kind::Limited(game) => game.caveat(convention),
        }
    }

    /// Conway's genus symbols of the heaps from `from` on, such as `4^146`. A stop ends them.
    pub fn genus(&self, from: u64, context: &Context) -> impl Iterator<Item = Result<String, Stop>> {
        let (mut heaps, mut limited) = (None, None);
        (from..).map(move |heap| match &self.0 {
            Kind::Heaps(game) => {
                heaps.get_or_insert_with(|| Misere::below(game)).genus(&game.single(heap.into()), context)
            }
            Kind::Limited(game) => {
                limited.get_or_insert_with(|| Misere::below(game)).genus(&game.single(heap.into()), context)
            }
        })
    }

    /// The same for these heaps, as a result.
    pub fn genera(&self, heaps: RangeInclusive<u64>, context: &Context) -> Genera {
        let mut found =
            Genera { rules: self.to_string(), from: *heaps.start(), genus: Vec::new(), stopped: None };
        let mut symbols = heaps.zip(self.genus(found.from, context));
        found.stopped =
            symbols.try_for_each(|(_, symbol)| symbol.map(|symbol| found.genus.push(symbol))).err();
        found
    }
}

/// The genus symbols of some heaps.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Genera {
    /// The rules in canonical notation.
    pub rules: String,
    /// The first heap.
    pub from: u64,
    /// The symbol of each heap from there on.
    pub genus: Vec<String>,
    /// Why heaps are missing, if any are.
    pub stopped: Option<Stop>,
}

impl FromStr for Ruleset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read_within(text, Bounds::default())
    }
}

impl Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Heaps(game) => f.write_str(game.rules().name()),
            Kind::Limited(game) => game.write_around(&[], f),
        }
    }
}
