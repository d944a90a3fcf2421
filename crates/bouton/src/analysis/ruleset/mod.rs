//! Questions about rules rather than positions: one heap's values, their period, comparisons and the misère quotient.

use ts_rs::TS;

mod checkpoint;
mod compare;
mod period;
mod plot;
mod quotient;
mod repeating;
mod series;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use checkpoint::confirm_numbers;
pub use compare::Comparison;
pub use period::PeriodAnswer;
pub use quotient::QuotientAnswer;
pub use repeating::{Cycle, Repeating};
pub use series::{Listing, Series, Summary};

use crate::engine::notation::Bounds;
use crate::engine::{Context, Game};
use crate::games::{OneHeap, read_rules};
use crate::model::{Convention, Error, Stop};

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
pub struct Ruleset(Arc<dyn OneHeap>);

impl Ruleset {
    /// The largest heap that a table may name.
    pub const LARGEST_HEAP: u64 = 1_000_000_000_000_000_000;

    /// Reads rules that keep to these bounds.
    ///
    /// # Errors
    ///
    /// The text may be no rules, or those of a game that is not played on one heap.
    pub fn read_within(text: &str, bounds: Bounds) -> Result<Self, Error> {
        read_rules(text, bounds).map(|rules| Self(rules.into()))
    }

    /// As [`Game::caveat`].
    pub fn caveat(&self, convention: Convention) -> Option<String> {
        self.0.position().caveat(convention)
    }

    /// Conway's genus symbols of the heaps from `from` on, such as `4^146`. A stop ends them.
    pub fn genus(&self, from: u64, context: &Context) -> impl Iterator<Item = Result<String, Stop>> {
        let mut genus_of = self.0.genus_finder();
        (from..).map(move |heap| genus_of(heap, context))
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
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, TS)]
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
        f.write_str(&self.0.rules_notation())
    }
}
