//! A look at one heap's values, for a page.

use std::time::Duration;

use bouton::{Context, PeriodAnswer, Ruleset, Summary};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::HeapsRequest;
use crate::request::{at_most, time};
use crate::{Number, Refusal, Request, Response, Scope, Task};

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
    period: PeriodAnswer,
}

impl Request for ValuesRequest {
    type Result = ValuesOverview;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<ValuesOverview>, Refusal> {
        /// The heaps that are listed beside the plot.
        const LISTED: u64 = 300;
        /// A period is looked for this far or among four times the heaps, and for this long. More would prove
        /// longer periods unasked, and hold up every plot that has none.
        const MIN_PERIOD_SEARCH: u64 = 20_000;
        const PERIOD_TIME: Duration = Duration::from_secs(1);
        let Self { rules, to, misere, outcomes, width, time: seconds } = self;
        let heaps = HeapsRequest { rules, from: None, to, misere, outcomes }.read(&scope)?;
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
            let response = Response::new(stopped, overview).with_warning(heaps.warning());
            Ok(response.drawn(scope.picture, |_| Some((series.plot(0..=to), series.known()))))
        }))
    }
}
