//! Questions about rules: one heap's values, their period, comparisons and the misère quotient.

mod compare;
mod list;
mod overview;
mod period;
mod quotient;

use std::ops::RangeInclusive;

use bouton::render::sheet::{Column, Layout, Sheet};
use bouton::words::count;
use bouton::{
    Advice, Context, Convention, Error, Genera, Quantity, Ruleset, Series, Stop, Summary, notation,
};
pub use compare::{CompareRequest, Compared};
pub use list::{ListRequest, Listed};
pub use overview::ValuesRequest;
pub use period::PeriodRequest;
pub(crate) use period::{period_cells, period_columns};
pub use quotient::QuotientRequest;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Number, Refusal, Request, Response, Scope, Task};

/// Reads rules, with misère play if that is asked for or the text says so.
fn read_rules(text: &str, misere: bool, scope: &Scope) -> Result<(Ruleset, Convention), Refusal> {
    let (bare, convention) = notation::split_convention(text, Convention::from_misere(misere));
    Ok((Ruleset::read_within(&bare, scope.caps.bounds).map_err(Refusal::reading(text))?, convention))
}

pub(crate) fn last_heap(to: Option<&Number>) -> Result<Option<u64>, Error> {
    to.map(|to| to.heap("to")).transpose()
}

/// Some heaps of some rules.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct HeapsRequest {
    /// The rules, in the notation.
    pub rules: String,
    /// The first heap. The default is 0.
    #[ts(optional = nullable)]
    pub from: Option<Number>,
    /// The last heap.
    pub to: Number,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// Whether to find only who wins, which may reach much further than values do.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub outcomes: bool,
}

/// A [`HeapsRequest`] that has been read. A front end that streams a long list works from this.
pub struct Heaps {
    /// The rules.
    pub rules: Ruleset,
    /// The heaps.
    pub range: RangeInclusive<u64>,
    /// What is listed for each.
    pub quantity: Quantity,
    /// Normal or misère play.
    pub convention: Convention,
}

impl HeapsRequest {
    /// Reads the rules and the range.
    ///
    /// # Errors
    ///
    /// The rules may be no game on one heap, or the range may run backwards.
    pub fn read(&self, scope: &Scope) -> Result<Heaps, Refusal> {
        let (rules, convention) = read_rules(&self.rules, self.misere, scope)?;
        let first = self.from.as_ref().map_or(Ok(0), |from| from.heap("from"))?;
        let last = self.to.heap("to")?;
        if first > last {
            return Err(Error::new(format!("the first heap, {first}, is beyond the last, {last}")).into());
        }
        Ok(Heaps { rules, range: first..=last, quantity: Quantity::from_outcomes(self.outcomes), convention })
    }
}

impl Heaps {
    /// The series, with nothing computed yet.
    pub fn series(&self, context: &Context) -> Series {
        self.rules.series(self.quantity, self.convention, *self.range.end(), context)
    }

    /// The series as far as the last heap, or else as far as it got and why.
    pub fn compute(&self, context: &Context) -> (Series, Option<Stop>) {
        let mut series = self.series(context);
        let stopped = series.reach_far(*self.range.end(), context).err();
        (series, stopped)
    }

    /// Refuses a list of more than so many heaps, which is all that `what` holds.
    ///
    /// # Errors
    ///
    /// The error advises a shorter list.
    pub fn admit(&self, most: u64, what: &str) -> Result<(), Error> {
        if self.range.end() - self.range.start() >= most {
            let error = Error::new(format!("{what} holds a list of at most {} heaps", count(most)));
            return Err(error.with_advice(Advice::ShorterList));
        }
        Ok(())
    }

    /// What a user may not expect of these rules.
    pub fn warning(&self) -> Option<String> {
        self.rules.caveat(self.convention)
    }
}

/// Gives the largest value of some heaps, their number of zeros and their last value.
#[derive(Deserialize, TS)]
pub struct SummaryRequest(pub HeapsRequest);

impl Request for SummaryRequest {
    type Result = Summary;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Summary>, Refusal> {
        let heaps = self.0.read(&scope)?;
        Ok(Box::new(move |context| {
            let (series, stopped) = heaps.compute(context);
            let response = Response::new(stopped.clone(), series.summary(heaps.range.clone(), stopped));
            let response = response.resumable(context).with_warning(heaps.warning());
            Ok(response.drawn(scope.picture, |_| Some((series.plot(heaps.range), series.known()))))
        }))
    }
}

/// Lists Conway's genus symbols, which describe misère play.
#[derive(Deserialize, TS)]
pub struct GenusRequest(pub HeapsRequest);

impl GenusRequest {
    /// The columns of its result.
    pub fn layout() -> Layout {
        Layout::new([Column::number("heap"), Column::text("genus")])
    }
}

impl Request for GenusRequest {
    type Result = Genera;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<Genera>, Refusal> {
        /// About what one symbol takes, as text and in its JSON.
        const SYMBOL_BYTES: u64 = 200;
        let heaps = self.0.read(&scope)?;
        heaps.admit(context.memory() as u64 / SYMBOL_BYTES, "the memory")?;
        Ok(Box::new(move |context| {
            let genera = heaps.rules.genera(heaps.range, context);
            let sheet = |genera: &Genera| {
                let rows = (genera.from..)
                    .zip(genera.genus.clone())
                    .map(|(heap, symbol)| vec![heap.into(), symbol.into()]);
                Sheet::new(Self::layout(), rows)
            };
            Ok(Response::new(genera.stopped.clone(), genera)
                .tabulated(scope.sheet, sheet)
                .with_warning(heaps.rules.caveat(Convention::Misere)))
        }))
    }
}
