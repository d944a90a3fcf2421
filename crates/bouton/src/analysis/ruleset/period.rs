//! Whether a game's values, or its outcomes, provably repeat.

use serde::Serialize;
use ts_rs::TS;

use super::{Ruleset, Series};
use crate::engine::Context;
use crate::engine::archive::Purpose;
use crate::games::sequence::{MAX_VALUES, Period, Proof};
use crate::model::{Advice, Certificate, Convention, Quantity, Stop};
use crate::util::words::count;

/// What is proved about a period in normal play: G(n + `period`) = G(n) + `saltus` for all n ≥ `preperiod`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct PeriodAnswer {
    /// The rules in canonical notation.
    pub rules: String,
    /// Whether this is about outcomes rather than values.
    pub outcomes: bool,
    /// Whether a period is proved. If not, the three numbers are missing.
    pub proved: bool,
    /// The least period.
    pub period: Option<u64>,
    /// The least heap from which it holds.
    pub preperiod: Option<u64>,
    /// What each period adds to the values.
    pub saltus: Option<u64>,
    /// The number of heaps, from 0, that were computed.
    pub computed: u64,
    /// The theorem and its window, or what is missing.
    pub reason: String,
    /// Why there is no proof, if there is none.
    pub stopped: Option<Stop>,
}

impl Ruleset {
    /// Looks for a proved period among the heaps up to `to`. With neither that nor a time limit, it gives up
    /// after about half a minute's work.
    pub fn period(&self, quantity: Quantity, to: Option<u64>, context: &Context) -> PeriodAnswer {
        let context = &self.for_period(quantity, context);
        PeriodAnswer::kept(self, quantity, context)
            .unwrap_or_else(|| self.series(quantity, Convention::Normal, 0, context).find_period(to, context))
    }

    fn for_period(&self, quantity: Quantity, context: &Context) -> Context {
        context.for_results(|| Some(vec![Purpose::period(self.to_string(), quantity)]))
    }

    /// The same, with a certificate if a period is proved and its check would not take too long.
    pub fn certified_period(
        &self,
        quantity: Quantity,
        to: Option<u64>,
        context: &Context,
    ) -> (PeriodAnswer, Result<Certificate, Stop>) {
        let context = &self.for_period(quantity, context);
        let mut series = self.series(quantity, Convention::Normal, 0, context);
        let found = series.find_period(to, context);
        let certify = || {
            let (Some(preperiod), Some(period), Some(saltus), 0) =
                (found.preperiod, found.period, found.saltus, series.offset)
            else {
                return Err(Stop::Beyond("no period is proved".to_owned()));
            };
            let mut certificate = Certificate::new();
            let (rules, evidence) = series.sequence.evidence(&mut certificate)?;
            certificate.add(&format!(
                "claim {} {rules} : {preperiod} {period} {saltus}{evidence}",
                noun(quantity)
            ))?;
            Ok(certificate)
        };
        let certificate = certify();
        (found, certificate)
    }
}

fn noun(quantity: Quantity) -> &'static str {
    if quantity == Quantity::Values { "values" } else { "outcomes" }
}

impl Series {
    /// As [`Ruleset::period`], going on from what is computed. There is no such answer for misère play.
    pub fn period(&mut self, to: Option<u64>, context: &Context) -> Option<PeriodAnswer> {
        (self.convention == Convention::Normal).then(|| self.find_period(to, context))
    }

    fn find_period(&mut self, to: Option<u64>, context: &Context) -> PeriodAnswer {
        let (quantity, numbers) = (self.quantity, noun(self.quantity));
        let found = self.prove(quantity, to, context);
        let computed = self.sequence.computed().saturating_sub(self.offset);
        let period = found.as_ref().ok();
        let answer = PeriodAnswer {
            rules: self.rules.clone(),
            outcomes: quantity == Quantity::Outcomes,
            proved: period.is_some(),
            period: period.map(|found| found.period),
            preperiod: period.map(|found| found.preperiod),
            saltus: period.map(|found| found.saltus),
            computed,
            reason: match &found {
                Ok(period) => period.describe(numbers),
                Err(stop) if *self.sequence.proof() == Proof::NoTheorem => {
                    format!("No period is proved: {stop}.")
                }
                Err(stop) => {
                    format!("No period is proved by the first {} {numbers}: {stop}.", count(computed))
                }
            },
            stopped: found.err(),
        };
        answer.record(context);
        answer
    }

    fn prove(&mut self, quantity: Quantity, to: Option<u64>, context: &Context) -> Result<Period, Stop> {
        if *self.sequence.proof() == Proof::NoTheorem {
            // Rules that have no table say so themselves.
            self.reach(self.known(), context)?;
            return Err(Stop::Beyond(
                "no theorem here could prove one for these rules from any number of values".to_owned(),
            ));
        }
        let reached = match to {
            Some(to) => self.reach(to, context),
            None => self.reach(MAX_VALUES, &context.with_default_budget()),
        };
        match (self.sequence.proof(), reached) {
            (Proof::Proved(period), _) => Ok(self.least(period.clone(), quantity)),
            (_, Err(stop)) if stop != Stop::Effort => Err(stop),
            (Proof::Apparent { needed }, _) => Err(Stop::bounded(
                format!(
                    "the latest ones repeat, but a proof needs them to go on doing so up to heap {}",
                    needed - 1
                ),
                Advice::RaiseLastHeap { to: Some(needed - 1) },
            )),
            _ => Err(Stop::bounded("later heaps were not computed", Advice::RaiseLastHeap { to: None })),
        }
    }

    /// The sequence's period as that of these numbers.
    fn least(&self, period: Period, quantity: Quantity) -> Period {
        match self.cycle() {
            Some((preperiod, length, _))
                if quantity == Quantity::Outcomes && !self.sequence.is_outcomes() =>
            {
                let theorem = format!("The outcomes follow from the values. {}", period.describe("values"));
                Period::least(preperiod, length, |heap| self.at(heap), theorem)
            }
            _ => Period { preperiod: period.preperiod.saturating_sub(self.offset), ..period },
        }
    }
}
