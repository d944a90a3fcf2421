//! What the commands `solve`, `values` and `sylver` answer.

use std::time::Duration;

use bouton::{
    Asked, Context, Listing, PeriodAnswer, Question, Ruleset, Summary, Wanted, figure, notation, sylver,
};
use serde::{Deserialize, Serialize};

use super::{Answered, at_most, bounds, time, write};
use crate::arguments::{convention, quantity};

/// The heaps that are listed beside a plot, and the last that is plotted.
const MOST_LISTED: u64 = 300;
const LARGEST_PLOTTED: u64 = 1_000_000_000;
/// A period is looked for this far, or else among four times the heaps that are plotted.
const LEAST_PERIOD_SEARCH: u64 = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solve {
    position: String,
    #[serde(default)]
    misere: bool,
    moves: Option<Wanted>,
    #[serde(default)]
    grundy: bool,
    time: Option<f64>,
}

pub fn solve(asked: Solve, context: &Context) -> Answered {
    let question = Question::default().with_convention(convention(asked.misere)).with_grundy(asked.grundy);
    let context = context.within(time(asked.time, Duration::MAX)?);
    let question = question.with_moves(asked.moves.unwrap_or_default());
    write(&Asked::read(&asked.position, question, bounds(), &context)?.solve(&context)?)
}

/// A number, or its text in any form that the notation has.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number")]
enum Number {
    Plain(u64),
    Written(String),
}

impl Number {
    fn get(&self) -> Result<u64, bouton::Error> {
        match self {
            Self::Plain(number) => Ok(*number),
            Self::Written(text) => Ok(notation::number(text)?.try_into().unwrap_or(u64::MAX)),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Values {
    rules: String,
    to: Number,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    outcomes: bool,
    width: Option<u32>,
    time: Option<f64>,
}

#[derive(Serialize)]
struct Plotted<'a> {
    rules: String,
    title: String,
    svg: String,
    summary: Summary,
    first: Listing<'a>,
    period: Option<PeriodAnswer>,
}

pub fn values(asked: Values, context: &Context) -> Answered {
    let (text, convention) = notation::split_convention(&asked.rules, convention(asked.misere));
    let rules = Ruleset::read_within(&text, bounds())?;
    let to = at_most("the last heap", asked.to.get()?, LARGEST_PLOTTED)?;
    let quantity = quantity(asked.outcomes);
    let computing = context.within(time(asked.time, Duration::MAX)?);
    let mut series = rules.series(quantity, convention, to, &computing);
    let stopped = series.reach_far(to, &computing).err();
    let further = LEAST_PERIOD_SEARCH.max(4 * to);
    let period = series.period(Some(further), &context.within(Duration::from_secs(1)));
    write(&Plotted {
        rules: rules.to_string(),
        title: series.title(),
        svg: figure::bare_plot(&series, 0..=to, asked.width.unwrap_or(960)),
        summary: series.summary(0..=to, stopped),
        first: series.listing(0..=to.min(MOST_LISTED - 1), None),
        period,
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpTo {
    to: Number,
}

pub fn pairs(asked: UpTo, context: &Context) -> Answered {
    write(&sylver::pairs(asked.to.get()?, context)?)
}

pub fn openings(asked: UpTo) -> Answered {
    write(&sylver::openings(at_most("the last opening", asked.to.get()?, 10_000)?)?)
}

pub fn census(asked: UpTo, context: &Context) -> Answered {
    write(&sylver::census(asked.to.get()?, false, context)?)
}
