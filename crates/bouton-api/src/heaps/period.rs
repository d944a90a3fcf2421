//! The period of one heap's values.

use bouton::render::sheet::{Cell, Column, Layout, Sheet};
use bouton::{Context, Convention, PeriodAnswer, Quantity};
use itertools::Itertools;
use serde::Deserialize;
use ts_rs::TS;

use super::{last_heap, read_rules};
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// Finds and proves the period of one heap's values.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PeriodRequest {
    /// The rules, in the notation.
    pub rules: String,
    /// The last heap to compute. The default is as far as the time, or else half a minute's work, reaches.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// Whether to find the period of who wins, which may be shorter and come sooner.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub outcomes: bool,
}

impl Request for PeriodRequest {
    type Result = PeriodAnswer;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<PeriodAnswer>, Refusal> {
        let (rules, convention) = read_rules(&self.rules, self.misere, &scope)?;
        let (quantity, to) = (Quantity::from_outcomes(self.outcomes), last_heap(self.to.as_ref())?);
        Ok(Box::new(move |context| {
            let proved = |(found, certificate)| (found, Some(certificate));
            let (found, certificate) = match (convention, scope.certificate) {
                (Convention::Normal, false) => (rules.period(quantity, to, context), None),
                (Convention::Normal, true) => proved(rules.certified_period(quantity, to, context)),
                (Convention::Misere, false) => (rules.misere_period(quantity, to, context), None),
                (Convention::Misere, true) => proved(rules.certified_misere_period(quantity, to, context)),
            };
            let warning = rules.caveat(convention);
            let response = Response::new(found.stopped.clone(), found)
                .resumable(context)
                .certified(certificate)
                .with_warning(warning);
            Ok(response.tabulated(scope.sheet, |found| {
                Sheet::new(Layout::new(period_columns()), [period_cells(found)])
            }))
        }))
    }
}

pub(crate) fn period_columns() -> Vec<Column> {
    let numbers = ["period", "preperiod", "saltus"].map(Column::number);
    [&[Column::text("rules")][..], &numbers, &["repeating", "exceptions"].map(Column::prose)].concat()
}

/// Only what is proved goes in, since a cell that has been taken away cannot say that it was just observed.
pub(crate) fn period_cells(found: &PeriodAnswer) -> Vec<Cell> {
    let repeating = found.repeating.as_ref().filter(|_| found.proved);
    let values =
        repeating.map(|repeating| repeating.values.iter().map(|&value| found.symbol(value)).join(" "));
    let exceptions = repeating.map(|repeating| {
        let listed = repeating
            .exceptions
            .iter()
            .map(|&(heap, value)| format!("{heap}:{}", found.symbol(value as i64)));
        let is_cut = repeating.exception_count > repeating.exceptions.len() as u64;
        listed.chain(is_cut.then(|| format!("… ({} in all)", repeating.exception_count))).join(" ")
    });
    let numbers = [found.period, found.preperiod, found.saltus].map(Cell::from);
    [&[found.rules.as_str().into()][..], &numbers, &[values.into(), exceptions.into()]].concat()
}
