//! One heap's values, their period, and comparisons.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use bouton::words::count;
use bouton::{Context, Convention, Error, Quantity, Ruleset, Series, Stop, figure, notation};
use pyo3::prelude::*;

use crate::failure::{Failure, Tried};
use crate::limits::Limits;
use crate::reply::{Reply, word};
use crate::text::{convention, heap, parse};

/// The heaps that are copied between two looks for Ctrl-C.
const CHUNK: u64 = 1 << 20;

fn quantity(outcomes: bool) -> Quantity {
    if outcomes { Quantity::Outcomes } else { Quantity::Values }
}

/// Some heaps of some rules.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Table {
    rules: String,
    first: String,
    last: String,
    misere: bool,
    outcomes: bool,
}

impl Table {
    fn rules(&self) -> Tried<(Ruleset, Convention)> {
        let (text, convention) = notation::split_convention(&self.rules, convention(self.misere));
        Ok((text.parse().map_err(Failure::reading(&self.rules))?, convention))
    }

    fn heaps(&self) -> Tried<RangeInclusive<u64>> {
        let (first, last) = (heap("from_", &self.first)?, heap("to", &self.last)?);
        let backwards = || Error::new(format!("the first heap, {first}, is beyond the last, {last}"));
        Ok((first <= last).then_some(first..=last).ok_or_else(backwards)?)
    }

    fn compute(&self, context: &Context) -> Tried<(Series, Option<Stop>)> {
        let ((rules, convention), to) = (self.rules()?, *self.heaps()?.end());
        let mut series = rules.series(quantity(self.outcomes), convention, to, context);
        let stopped = series.reach_far(to, context).err();
        Ok((series, stopped))
    }

    /// Refuses a list that would not fit the memory at so many bytes an entry.
    fn admit(&self, bytes: u64, context: &Context) -> Tried<()> {
        let (heaps, most) = (self.heaps()?, context.memory() as u64 / bytes);
        if heaps.end() - heaps.start() < most {
            return Ok(());
        }
        let error = Error::new(format!("the memory holds a list of at most {} heaps", count(most)));
        Err(error.with_help("give `from_` or more `memory`, or ask for the `summary`").into())
    }
}

#[derive(IntoPyObject)]
pub struct Numbers {
    rules: String,
    misere: bool,
    first: u64,
    /// Little-endian, each as wide as the largest needs.
    bytes: Vec<u8>,
    width: usize,
    svg: String,
    /// The word for the stop, and its cause.
    stopped: Option<(String, String)>,
}

#[pyfunction]
pub fn series(limits: &Bound<'_, Limits>, table: Table) -> Tried<Numbers> {
    limits.get().run(limits.py(), move |context| {
        table.admit(if table.outcomes { 3 } else { 12 }, context)?;
        let (heaps, (series, stopped)) = (table.heaps()?, table.compute(context)?);
        let largest = series.summary(heaps.clone(), None).largest.unwrap_or(0);
        let width = (largest.checked_ilog2().unwrap_or(0) as usize / 8 + 1).next_power_of_two();
        let known = series.known_of(heaps.clone());
        let mut bytes = Vec::with_capacity((known.end - known.start) as usize * width);
        for start in known.clone().step_by(CHUNK as usize) {
            if context.spend(0) == Err(Stop::Interrupted) && stopped.is_none() {
                return Err(Stop::Interrupted.into());
            }
            for value in (start..known.end.min(start + CHUNK)).filter_map(|heap| series.get(heap)) {
                bytes.extend_from_slice(&value.to_le_bytes()[..width]);
            }
        }
        let (rules, convention) = table.rules()?;
        Ok(Numbers {
            rules: rules.to_string(),
            misere: convention == Convention::Misere,
            first: known.start,
            bytes,
            width,
            svg: figure::plot(&series, heaps),
            stopped: stopped.map(|stop| (word(&stop), stop.to_string())),
        })
    })
}

#[pyfunction]
pub fn summary(limits: &Bound<'_, Limits>, table: Table) -> Tried<Reply> {
    limits.get().run(limits.py(), move |context| {
        let (heaps, (series, stopped)) = (table.heaps()?, table.compute(context)?);
        Ok(Reply::of(&series.summary(heaps.clone(), stopped)).drawn(figure::plot(&series, heaps)))
    })
}

#[pyfunction]
pub fn genus(limits: &Bound<'_, Limits>, table: Table) -> Tried<Reply> {
    limits.get().run(limits.py(), move |context| {
        table.admit(200, context)?;
        Ok(Reply::of(&table.rules()?.0.genera(table.heaps()?, context)))
    })
}

#[pyfunction]
pub fn period(
    limits: &Bound<'_, Limits>,
    rules: String,
    to: Option<&str>,
    outcomes: bool,
    certificate: Option<PathBuf>,
    overwrite: bool,
) -> Tried<Reply> {
    let (to, file) =
        (to.map(|to| heap("to", to)).transpose()?, limits.get().certificate(certificate, overwrite)?);
    limits.get().run(limits.py(), move |context| {
        let rules: Ruleset = parse(&rules)?;
        let Some(file) = file else { return Ok(Reply::of(&rules.period(quantity(outcomes), to, context))) };
        let (found, proof) = rules.certified_period(quantity(outcomes), to, context);
        Reply::of(&found).certified(file, proof, false)
    })
}

#[derive(FromPyObject)]
pub enum Other {
    Rules(String),
    List(Vec<(u64, u64)>),
}

#[pyfunction]
pub fn compare(
    limits: &Bound<'_, Limits>,
    rules: String,
    other: Other,
    to: Option<&str>,
    misere: bool,
    outcomes: bool,
) -> Tried<Reply> {
    let (to, quantity, convention) =
        (to.map(|to| heap("to", to)).transpose()?, quantity(outcomes), convention(misere));
    limits.get().run(limits.py(), move |context| {
        let rules: Ruleset = parse(&rules)?;
        Ok(Reply::of(&match other {
            Other::Rules(other) => rules.compare(&parse(&other)?, quantity, convention, to, context),
            Other::List(list) => rules.compare_with_list(&list, quantity, convention, to, context),
        }))
    })
}
