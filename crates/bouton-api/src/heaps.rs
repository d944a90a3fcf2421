//! Questions about rules: one heap's values, their period, and comparisons.

use std::ops::RangeInclusive;
use std::time::Duration;

use bouton::words::count;
use bouton::{
    Advice, Comparison, Context, Convention, Error, Genera, PeriodAnswer, Quantity, Ruleset, Series, Stop,
    Summary, notation,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::request::{at_most, time};
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// Reads rules, with misère play if that is asked for or the text says so.
fn read_rules(text: &str, misere: bool, scope: &Scope) -> Result<(Ruleset, Convention), Refusal> {
    let (bare, convention) = notation::split_convention(text, Convention::from_misere(misere));
    Ok((Ruleset::read_within(&bare, scope.caps.bounds).map_err(Refusal::reading(text))?, convention))
}

fn last_heap(to: Option<&Number>) -> Result<Option<u64>, Error> {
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

impl Request for GenusRequest {
    type Result = Genera;

    fn prepare(self, scope: &Scope, context: &Context) -> Result<Task<Genera>, Refusal> {
        /// About what one symbol takes, as text and in its JSON.
        const SYMBOL_BYTES: u64 = 200;
        let heaps = self.0.read(scope)?;
        heaps.admit(context.memory() as u64 / SYMBOL_BYTES, "the memory")?;
        Ok(Box::new(move |context| {
            let genera = heaps.rules.genera(heaps.range, context);
            Ok(Response::new(genera.stopped.clone(), genera)
                .with_warning(heaps.rules.caveat(Convention::Misere)))
        }))
    }
}

/// Gives a look at the values of some rules: a plot, a summary, the first few, and any period that is quickly found.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ValuesRequest {
    rules: String,
    to: Number,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    misere: bool,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    outcomes: bool,
    /// The width of the plot in pixels.
    #[ts(optional = nullable)]
    width: Option<u32>,
    #[ts(optional = nullable)]
    time: Option<f64>,
}

/// The result of a [`ValuesRequest`].
#[derive(Serialize, TS)]
pub struct ValuesOverview {
    rules: String,
    title: String,
    svg: String,
    summary: Summary,
    #[ts(type = "{ values?: number[], outcomes?: string }")]
    first: serde_json::Value,
    period: Option<PeriodAnswer>,
}

impl Request for ValuesRequest {
    type Result = ValuesOverview;

    fn prepare(self, scope: &Scope, _: &Context) -> Result<Task<ValuesOverview>, Refusal> {
        /// The heaps that are listed beside the plot.
        const LISTED: u64 = 300;
        /// A period is looked for this far or among four times the heaps, and for this long. More would prove
        /// longer periods unasked, and hold up every plot that has none.
        const MIN_PERIOD_SEARCH: u64 = 20_000;
        const PERIOD_TIME: Duration = Duration::from_secs(1);
        let Self { rules, to, misere, outcomes, width, time: seconds } = self;
        let heaps = HeapsRequest { rules, from: None, to, misere, outcomes }.read(scope)?;
        let to = at_most("the last heap", *heaps.range.end(), scope.caps.last_plotted_heap)?;
        let limit = time(seconds, Duration::MAX)?;
        Ok(Box::new(move |context| {
            let (mut series, stopped) = heaps.compute(&context.with_time_at_most(limit));
            let further = MIN_PERIOD_SEARCH.max(4 * to).min(Ruleset::LARGEST_HEAP);
            let period = series.period(Some(further), &context.with_time_at_most(PERIOD_TIME));
            let overview = ValuesOverview {
                rules: heaps.rules.to_string(),
                title: series.title(),
                svg: series.bare_plot(0..=to, width.unwrap_or(960)),
                summary: series.summary(0..=to, stopped.clone()),
                first: serde_json::json!(series.listing(0..=to.min(LISTED - 1), None)),
                period,
            };
            Ok(Response::new(stopped, overview).with_warning(heaps.warning()))
        }))
    }
}

/// Finds and proves the period of one heap's values.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PeriodRequest {
    /// The rules, in the notation.
    pub rules: String,
    /// The last heap to compute. The default is as far as the time, or else half a minute's work, reaches.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
    /// Whether to find the period of who wins, which may be shorter and come sooner.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub outcomes: bool,
}

impl Request for PeriodRequest {
    type Result = PeriodAnswer;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<PeriodAnswer>, Refusal> {
        let rules =
            Ruleset::read_within(&self.rules, scope.caps.bounds).map_err(Refusal::reading(&self.rules))?;
        let (quantity, to) = (Quantity::from_outcomes(self.outcomes), last_heap(self.to.as_ref())?);
        Ok(Box::new(move |context| {
            let (found, certificate) = if scope.certificate {
                let (found, certificate) = rules.certified_period(quantity, to, context);
                (found, Some(certificate))
            } else {
                (rules.period(quantity, to, context), None)
            };
            Ok(Response::new(found.stopped.clone(), found).resumable(context).certified(certificate))
        }))
    }
}

/// Finds where two rules, or rules and a list, first differ, or proves that they never do.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CompareRequest {
    /// The rules, in the notation.
    pub rules: String,
    /// What they are compared with.
    pub other: Compared,
    /// The last heap to compare.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// Whether to compare who wins, and not the values.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub outcomes: bool,
}

/// The other side of a comparison.
#[derive(Deserialize, TS)]
#[serde(untagged, expecting = "expected rules, or a list of heaps with their values")]
pub enum Compared {
    /// Rules, in the notation.
    Rules(String),
    /// Heaps with their numbers.
    List(Vec<(u64, u64)>),
}

impl Request for CompareRequest {
    type Result = Comparison;

    fn prepare(self, scope: &Scope, _: &Context) -> Result<Task<Comparison>, Refusal> {
        let (rules, convention) = read_rules(&self.rules, self.misere, scope)?;
        let (quantity, to) = (Quantity::from_outcomes(self.outcomes), last_heap(self.to.as_ref())?);
        let respond = |found: Comparison, context: &Context| {
            Ok(Response::new(found.stopped.clone(), found).resumable(context))
        };
        Ok(match self.other {
            Compared::Rules(text) => {
                let (other, theirs) = read_rules(&text, self.misere, scope)?;
                if theirs != convention {
                    return Err(Error::new("one side is marked as misère play, and the other is not").into());
                }
                Box::new(move |context| {
                    respond(rules.compare(&other, quantity, convention, to, context), context)
                })
            }
            Compared::List(mut list) => {
                list.sort_by_key(|&(heap, _)| heap);
                Box::new(move |context| {
                    respond(rules.compare_with_list(&list, quantity, convention, to, context), context)
                })
            }
        })
    }
}
