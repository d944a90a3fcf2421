//! Counts, sums and extremes over the rows of a table.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::Table;
use crate::engine::expression::{ArithmeticError, Number};
use crate::model::Stop;
use crate::util::words::{counted, shortened};

/// What the rows of a table add up to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Totals {
    /// Over all the rows that were kept.
    #[serde(flatten)]
    pub all: Tally,
    /// The same for each value that the rows were grouped by, in ascending order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub groups: Option<Vec<Group>>,
    /// The rows that were looked at, whether or not they were kept.
    pub visited: u64,
    /// Those of them that lack something. A row is not kept if a filter or a total needs what it lacks.
    pub undecided: u64,
    /// Whether the loops were followed to their end.
    pub complete: bool,
    /// What is missing and why, if anything is.
    pub reason: String,
    /// Why the table ended early, or else why its first undecided row is so.
    pub stopped: Option<Stop>,
}

/// What some rows add up to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Tally {
    /// Their number.
    pub count: u64,
    /// The sum, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_some")]
    #[ts(type = "string", optional)]
    pub sum: Option<BigInt>,
    /// The largest value, if that was asked for and there is a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub max: Option<Extreme>,
    /// The least value, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub min: Option<Extreme>,
}

/// The largest or the least value of a measure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Extreme {
    /// The value.
    #[serde(serialize_with = "crate::util::words::serialize_text")]
    #[ts(type = "string")]
    pub value: BigInt,
    /// The first row that has it.
    pub at: String,
}

/// The rows in which a measure has one value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Group {
    /// That value.
    pub by: i64,
    /// What they add up to.
    #[serde(flatten)]
    pub tally: Tally,
}

fn serialize_some<S: Serializer>(number: &Option<BigInt>, to: S) -> Result<S::Ok, S::Error> {
    number.as_ref().map(BigInt::to_string).serialize(to)
}

/// A [`Tally`] while rows are added. Every number in it is exact.
#[derive(Clone, Default)]
struct Running {
    count: u64,
    sum: Option<Number>,
    /// The largest and the least value, each with the variables of its row.
    extremes: [Option<(Number, Vec<i64>)>; 2],
}

impl Running {
    /// Takes in later rows.
    #[inline]
    fn add(&mut self, count: u64, sum: Option<&Number>, extremes: [Option<(&Number, &[i64])>; 2]) {
        self.count += count;
        if let Some(more) = sum {
            let total = self.sum.as_ref().map_or(Ok(more.clone()), |sum| sum.plus(more));
            self.sum = Some(total.expect("exact numbers have a sum"));
        }
        let orders = [std::cmp::Ordering::Greater, std::cmp::Ordering::Less];
        for ((best, later), order) in self.extremes.iter_mut().zip(extremes).zip(orders) {
            if let Some((value, row)) = later
                && best.as_ref().is_none_or(|(best, _)| value.cmp(best) == order)
            {
                *best = Some((value.clone(), row.to_vec()));
            }
        }
    }

    fn merge(&mut self, later: &Self) {
        let extremes =
            later.extremes.each_ref().map(|best| best.as_ref().map(|(value, row)| (value, &row[..])));
        self.add(later.count, later.sum.as_ref(), extremes);
    }

    fn finish(self, table: &Table, has_sum: bool) -> Tally {
        let exact = |number: Number| number.exact().expect("every number here is exact");
        let [max, min] = self
            .extremes
            .map(|best| best.map(|(value, row)| Extreme { value: exact(value), at: table.filled(&row) }));
        Tally { count: self.count, sum: has_sum.then(|| self.sum.map(exact).unwrap_or_default()), max, min }
    }
}

/// [`Totals`] while rows are added.
#[derive(Default)]
pub(super) struct Tallies {
    all: Running,
    groups: BTreeMap<i64, Running>,
    pub visited: u64,
    pub undecided: u64,
    pub first_undecided: Option<(String, Stop)>,
}

impl Tallies {
    /// Adds a row, with what it has for the sum, the largest and the least.
    #[inline]
    pub(super) fn add(
        &mut self,
        row: &[i64],
        measured: [Option<Number>; 3],
        by: Option<Number>,
    ) -> Result<(), ArithmeticError> {
        if measured.iter().flatten().any(|number| matches!(number, Number::Vast(_) | Number::VastNegative)) {
            return Err(ArithmeticError::TooLarge);
        }
        let by = by.map(|by| by.to_word().ok_or(ArithmeticError::Overflow)).transpose()?;
        let [sum, max, min] = measured.each_ref().map(Option::as_ref);
        let extremes = [max, min].map(|value| Some((value?, row)));
        self.all.add(1, sum, extremes);
        if let Some(by) = by {
            self.groups.entry(by).or_default().add(1, sum, extremes);
        }
        Ok(())
    }

    /// Takes in later rows.
    pub(super) fn merge(&mut self, later: Self) {
        self.all.merge(&later.all);
        for (by, group) in &later.groups {
            self.groups.entry(*by).or_default().merge(group);
        }
        self.visited += later.visited;
        self.undecided += later.undecided;
        self.first_undecided = self.first_undecided.take().or(later.first_undecided);
    }

    /// About the memory that the groups take, with their results and the JSON of those.
    pub(super) fn bytes(&self) -> usize {
        600 * self.groups.len()
    }

    pub(super) fn finish(self, table: &Table, query: &super::Query, ending: Option<Stop>) -> Totals {
        let has_sum = query.sum.is_some();
        let ended = ending
            .iter()
            .map(|stop| format!("The table ends after {}, since {stop}.", counted(self.visited, "row")));
        let lacking = self.first_undecided.iter().map(|(text, stop)| match self.undecided {
            1 => format!("One row is not settled, `{}`: {stop}.", shortened(text, 80)),
            rows => format!(
                "{} are not settled. The first is `{}`: {stop}.",
                counted(rows, "row"),
                shortened(text, 80)
            ),
        });
        let reason = itertools::join(ended.chain(lacking), "\n");
        let groups =
            self.groups.into_iter().map(|(by, group)| Group { by, tally: group.finish(table, has_sum) });
        Totals {
            all: self.all.finish(table, has_sum),
            groups: query.by.is_some().then(|| groups.collect()),
            visited: self.visited,
            undecided: self.undecided,
            complete: ending.is_none(),
            reason,
            stopped: ending.or(self.first_undecided.map(|(_, stop)| stop)),
        }
    }
}
