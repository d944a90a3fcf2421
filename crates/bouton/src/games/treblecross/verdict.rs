//! Who wins a strip in normal play, and with which cells, at any length.
//!
//! If a mark makes three in a row, just those marks win, since any other leaves one to the other player. Otherwise a
//! mark within two cells of another loses at once, so the winner is whoever makes the last safe mark. A run of n safe
//! cells is heap n + 2 of 0.007.

use std::ops::Range;

use num_bigint::BigUint;

use super::Strip;
use crate::engine::notation::Text;
use crate::engine::{Context, Game, Moves, Valuation};
use crate::games::sequence::{Code, Sequence};
use crate::model::{Answer, Convention, Goal, Method, Outcome, Question, Stats, Stop, Value};
use crate::util::words::{count, listed, nim_sum_columns};

/// The most cells or runs that a reason names.
const MOST_NAMED: usize = 16;

/// What is known of a strip without search.
struct Judgement {
    /// In ascending order, from 0.
    winning_cells: Vec<usize>,
    reason: String,
    stats: Stats,
}

pub(super) fn answer(strip: &Strip, question: &Question, context: &Context) -> Result<Answer, Stop> {
    let Judgement { winning_cells, reason, stats } = judge(strip, context)?;
    let outcome = Outcome::from_win(!winning_cells.is_empty());
    let mut answer = Answer::new(strip.to_string(), question, outcome, reason);
    answer.grundy = (outcome == Outcome::P).then_some(BigUint::ZERO);
    let report = |cell| context.spend(strip.0.len() as u64).map(|()| strip.made(strip.mark(cell)).0);
    answer.list(question.moves, winning_cells.into_iter().map(report));
    answer.stats = stats;
    Ok(answer)
}

fn judge(strip: &Strip, context: &Context) -> Result<Judgement, Stop> {
    let winning_cells: Vec<usize> = strip.legal_cells().filter(|&cell| strip.completes(cell)).collect();
    let reason = if strip.is_over() {
        "The strip already has three in a row, so the game is over, and the player who moved last has won."
    } else if winning_cells.is_empty() {
        return by_safe_runs(strip, context);
    } else {
        "A mark that makes three in a row wins at once. Any other move leaves such a mark to the other player."
    };
    Ok(Judgement { winning_cells, reason: reason.to_owned(), stats: Stats::default() })
}

/// The stretches of cells that are more than two cells from every mark.
fn safe_runs(strip: &Strip) -> Vec<Range<usize>> {
    let marks = || (0..strip.0.len()).filter(|&cell| strip.0[cell]);
    let starts = [0].into_iter().chain(marks().map(|mark| mark + 3));
    let ends = marks().map(|mark| mark.saturating_sub(2)).chain([strip.0.len()]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|run| !run.is_empty()).collect()
}

fn by_safe_runs(strip: &Strip, context: &Context) -> Result<Judgement, Stop> {
    let runs = safe_runs(strip);
    let mut table = Sequence::of_code(&Code::read(Text::new("0.007")).expect("0.007 is a code"));
    table.reach_heap(&(runs.iter().map(Range::len).max().unwrap_or(0) + 2).into(), context)?;
    let heap = |size: usize| table.at(size as u64);
    let values: Vec<u64> = runs.iter().map(|run| heap(run.len() + 2)).collect();
    let total = values.iter().fold(0, |total, value| total ^ value);
    // A mark with k cells on one side leaves k − 2 safe ones there, which are heap k.
    let winning_in = |(run, value): (&Range<usize>, &u64)| {
        let (Range { start, end }, wanted) = (run.clone(), total ^ value);
        (start..end).filter(move |cell| heap(cell - start) ^ heap(end - 1 - cell) == wanted)
    };
    Ok(Judgement {
        winning_cells: runs.iter().zip(&values).flat_map(winning_in).collect(),
        reason: explain(&runs, &values),
        stats: Stats { method: Method::Table, positions: table.computed() },
    })
}

fn explain(runs: &[Range<usize>], values: &[u64]) -> String {
    let unsafe_marks = "A mark within two cells of another lets the other player make three in a row";
    if runs.is_empty() {
        return format!("{unsafe_marks}, and no other mark is left.");
    }
    let describe = |(run, value): (&Range<usize>, &u64)| match run.len() {
        1 => format!("{value} for cell {}", count(run.end as u64)),
        _ => format!("{value} for cells {} to {}", count(run.start as u64 + 1), count(run.end as u64)),
    };
    let named = runs.iter().zip(values).take(MOST_NAMED).map(describe);
    let named = listed(named.chain((runs.len() > MOST_NAMED).then(|| "so on".to_owned())), "and");
    let rule = match values {
        [_] => "The player to move loses exactly when that is 0.".to_owned(),
        _ => {
            let values: Vec<BigUint> = values.iter().map(|&value| value.into()).collect();
            let columns = nim_sum_columns(&values.iter().collect::<Vec<_>>());
            format!("The player to move loses exactly when their nim-sum (XOR) is 0.\n{columns}")
        }
    };
    format!(
        "{unsafe_marks}, so whoever makes the last safe mark wins. A run of n safe cells plays as heap n + 2 of \
         0.007, whose value is {named}. {rule}"
    )
}

/// The value 0 of a lost strip that is too long to search, so that a sum may have any number of them.
pub(super) fn value_if_lost(
    strip: &Strip,
    convention: Convention,
    context: &Context,
) -> Result<Option<Box<dyn Valuation>>, Stop> {
    if convention == Convention::Misere || strip.check_searchable().is_ok() {
        return Ok(None);
    }
    let judgement = judge(strip, context)?;
    Ok(judgement.winning_cells.is_empty().then(|| Box::new(Lost(judgement)) as _))
}

struct Lost(Judgement);

impl Valuation for Lost {
    fn value(&self) -> Value {
        Value::wild(BigUint::ZERO)
    }

    /// No move leaves the value 0, and the values that moves do leave are not known.
    fn moves_to<'a>(&'a self, goal: Goal, _: &Context) -> Moves<'a> {
        let unknown =
            Stop::Skipped("the moves in so long a strip of Treblecross have no known values".to_owned());
        Box::new((goal.value != BigUint::ZERO).then_some(Err(unknown)).into_iter())
    }

    fn explain(&self, _: Convention) -> String {
        self.0.reason.clone()
    }

    fn stats(&self) -> Stats {
        self.0.stats
    }
}
