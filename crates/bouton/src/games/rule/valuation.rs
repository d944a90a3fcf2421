//! From the values of parts to answers, moves and rows of a table.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Ruled, Rules, Solver};
use crate::engine::{Cached, Context, Family, Game, Lease, Moves, Valuation};
use crate::games::sequence::{HeapFamily, Sequence};
use crate::model::value::Total;
use crate::model::{Answer, Convention, Goal, Outcome, Question, Stats, Stop, Value, Working};
use crate::util::words::{counted, listed, nim_sum_columns, shortened};

/// Where the values of parts are read.
enum Table<R: Rules> {
    Searched(Lease<Solver<R>>),
    /// Those of a subtraction set, which may have a period.
    Subtraction(Lease<Sequence>),
}

/// A position with the values of its parts.
struct Valued<'a, R: Rules> {
    game: &'a Ruled<R>,
    table: RefCell<Table<R>>,
    values: Vec<Value>,
}

impl<R: Rules> Table<R> {
    fn values(&mut self, rules: &R, numbers: &[i64], context: &Context) -> Result<Vec<Value>, Stop> {
        let value = |part: &[i64]| match self {
            Self::Searched(solver) => Ok(Value::wild(solver.nim_sum(rules, part, context)?.into())),
            Self::Subtraction(sequence) => Ok(Value::nim_heap(sequence.at_any(&(part[0] as u64).into()))),
        };
        numbers.chunks_exact(rules.arity()).map(value).collect()
    }
}

impl<'a, R: Rules> Valued<'a, R> {
    fn new(game: &'a Ruled<R>, mut table: Table<R>, context: &Context) -> Result<Self, Stop> {
        Ok(Self {
            game,
            values: table.values(&game.rules, &game.numbers, context)?,
            table: RefCell::new(table),
        })
    }

    fn source(&self) -> String {
        match &*self.table.borrow() {
            Table::Searched(solver) => {
                format!("The rules were followed through {}.", counted(solver.positions(), "position"))
            }
            Table::Subtraction(sequence) => {
                format!("The rule takes from a fixed set of numbers. {}", sequence.source("values"))
            }
        }
    }
}

impl<R: Rules> Valuation for Valued<'_, R> {
    fn value(&self) -> Value {
        Total::of(&self.values).value()
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let (total, context) = (Total::of(&self.values), context.clone());
        let in_part = move |(index, (part, value)): (usize, (&[i64], &Value))| {
            let (goal, context) = (total.goal_for(value, &goal), context.clone());
            let options = context.check_stop().and_then(|()| self.game.rules.options(part, &context))?;
            let examine = move |(rank, left): (usize, Vec<i64>)| {
                let values = self.table.borrow_mut().values(&self.game.rules, &left, &context)?;
                let is_met = goal.is_met_by(&Total::of(&values).value());
                Ok(is_met.then(|| self.game.made(self.game.choose(index, rank, left)).0))
            };
            Ok(options.into_iter().enumerate().map(examine).filter_map(Result::transpose))
        };
        Box::new(
            self.game.parts().zip(&self.values).enumerate().map(in_part).flatten_ok().map(Result::flatten),
        )
    }

    fn explain(&self, convention: Convention) -> String {
        let values = &self.values;
        let named = self.game.parts().zip(values).take(16).map(|(part, value)| {
            format!("G({}) = {}", shortened(&self.game.rules.describe(part), 60), value.grundy)
        });
        let named = listed(named.chain((values.len() > 16).then(|| "so on".to_owned())), "and");
        let columns = nim_sum_columns(&values.iter().map(|value| &value.grundy).collect_vec());
        let conclusion = match (convention, values.len()) {
            (_, 0) => return "No move is left.".to_owned(),
            (Convention::Normal, 1) => "The player to move loses exactly when the value is 0.".to_owned(),
            (Convention::Normal, _) => format!(
                "By the Sprague–Grundy theorem, the player to move loses exactly when the nim-sum of the values \
                 is 0.\n{columns}"
            ),
            (Convention::Misere, _) => {
                format!("Such heaps are tame (Ferguson). {}\n{columns}", Total::of(values).misere_rule())
            }
        };
        format!("{} So {named}.\n{conclusion}", self.source())
    }

    fn working(&self, convention: Convention) -> Option<Working> {
        let parts = Some(self.game.parts().collect_vec()).filter(|parts| parts.len() > 1)?;
        let label = |index: usize| shortened(&self.game.rules.describe(parts[index]), 24);
        Working::nim_sum(&self.values, label, convention)
    }

    fn stats(&self) -> Stats {
        match &*self.table.borrow() {
            Table::Searched(solver) => Stats::search(solver.positions()),
            Table::Subtraction(sequence) => sequence.stats(),
        }
    }

    fn held_bytes(&self) -> usize {
        match &*self.table.borrow() {
            Table::Searched(solver) => solver.bytes(),
            Table::Subtraction(sequence) => sequence.bytes(),
        }
    }
}

pub(super) fn valuation<'a, R: Rules>(
    game: &'a Ruled<R>,
    convention: Convention,
    context: &Context,
) -> Result<Option<Box<dyn Valuation + 'a>>, Stop> {
    let table = match game.rules.takes() {
        Some(takes) => {
            let mut sequence = Sequence::of_takes(takes).shared(context);
            sequence.reach_heap(&(game.numbers.iter().copied().max().unwrap_or(0) as u64).into(), context)?;
            Table::Subtraction(sequence)
        }
        None if convention == Convention::Misere => return Ok(None),
        None => Table::Searched(game.solver(convention, context)),
    };
    Ok(Some(Box::new(Valued::new(game, table, context)?)))
}

/// There is none for a subtraction set, whose valuation says all, nor for a misère sum that is known to end.
pub(super) fn verdict<R: Rules>(game: &Ruled<R>, question: &Question, context: &Context) -> Option<Answer> {
    if game.rules.takes().is_some() {
        return None;
    }
    let convention = if game.stays_whole() { question.convention } else { Convention::Normal };
    let mut solver = game.solver(convention, context);
    let value = match solver.nim_sum(&*game.rules, &game.numbers, context) {
        Ok(_) if convention != question.convention => return None,
        Ok(value) => BigUint::from(value),
        Err(stop) => {
            let mut answer = Answer::unknown(game.to_string(), question, stop.clone());
            if R::HAS_AMOUNTS && matches!(&stop, Stop::Cycle(positions) if positions.len() == 1) {
                answer.add_reason(
                    "A move leaves that position as it is. A condition after `if` can forbid the move.",
                );
            }
            solver.growth.iter().for_each(|growth| answer.add_reason(growth));
            return Some(answer);
        }
    };
    let valued = Valued::new(game, Table::Searched(solver), context).ok()?;
    if convention == Convention::Normal {
        return Some(crate::engine::solve::from_valuation(game, &valued, value, question, context));
    }
    let reason = format!("{} In misère play, a position without a move is won.", valued.source());
    let mut answer = Answer::new(game.to_string(), question, Outcome::from_win(value.bits() > 0), reason);
    // The table holds misère values. With one part there is nothing to add, so they are read as normal ones are.
    answer.list(question.moves, valued.moves_to(Goal::win(Convention::Normal), context));
    answer.grundy = question.grundy.then_some(value);
    answer.stats = valued.stats();
    Some(answer)
}

struct RuleFamily<R: Rules> {
    rules: Arc<R>,
    solver: Lease<Solver<R>>,
    numbers: Vec<i64>,
}

impl<R: Rules> Family for RuleFamily<R> {
    fn value(&mut self, numbers: &[u64], context: &Context) -> Option<u64> {
        self.numbers.clear();
        for &number in numbers {
            self.numbers.push(number.try_into().ok()?);
        }
        self.solver.nim_sum(&*self.rules, &self.numbers, context).ok().map(u64::from)
    }
}

pub(super) fn family<R: Rules>(
    game: &Ruled<R>,
    convention: Convention,
    context: &Context,
) -> Option<Box<dyn Family>> {
    if let Some(takes) = game.rules.takes() {
        return Some(Box::new(HeapFamily::nim_like(Sequence::of_takes(takes).shared(context), convention)));
    }
    (R::HAS_AMOUNTS && (convention == Convention::Normal || game.stays_whole())).then(|| {
        let (rules, solver) = (Arc::clone(&game.rules), game.solver(convention, context));
        Box::new(RuleFamily { rules, solver, numbers: Vec::new() }) as _
    })
}
