//! Sums of games: a move is a move in any one part.

use std::fmt::{self, Display};
use std::iter::once;
use std::rc::Rc;

use hashbrown::HashMap;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::engine::notation::place_index;
use crate::engine::{Capabilities, Context, Game, Moves, Position, Valuation};
use crate::model::value::Total;
use crate::model::{
    Answer, Convention, Error, Goal, Move, Outcome, Question, Stats, Stop, Value, Wanted, Working,
};
use crate::util::size::saturating_usize;
use crate::util::words::{brief, nim_sum_columns, shortened};

/// The work allowed for a part's value before its outcome alone is tried.
const QUICK_VALUE_STEPS: u64 = 20_000_000;

/// Two or more parts, none of them a sum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sum(Vec<Position>);

impl Sum {
    pub(crate) fn new(parts: Vec<Position>) -> Self {
        Self(parts)
    }

    /// Decides a sum in which only part `hard` has no quick value, where its outcome is enough:
    /// a P-position adds nothing to a sum, be it that part or all the rest.
    fn around(
        &self,
        hard: usize,
        rest: &Parts<'_>,
        question: &Question,
        context: &Context,
    ) -> Option<Answer> {
        let rest_is_p = rest.value().grundy.is_zero();
        let inner = question.with_moves(if rest_is_p { question.moves } else { Wanted::None });
        let part = self.0[hard].answer(&inner, context);
        let outcome = match part.outcome {
            Outcome::P => Outcome::from_win(!rest_is_p),
            Outcome::N if !rest_is_p => return None,
            same => same,
        };
        let reason = format!(
            "A P-position adds nothing to a sum. The parts other than part {0} have nim-sum {1}. In part {0}:\n{2}",
            hard + 1,
            brief(&rest.value().grundy),
            part.reason
        );
        let mut answer = Answer::new(self.to_string(), question, outcome, reason);
        if part.outcome == Outcome::P {
            answer.grundy = Some(rest.value().grundy);
            answer.list(question.moves, rest.moves_to(Goal::win(Convention::Normal), context));
            answer.complete = outcome == Outcome::P;
        } else {
            answer.winning_moves =
                part.winning_moves.into_iter().map(|inner| embed(&self.0, hard, inner)).collect();
            answer.stopped = part.stopped;
        }
        if outcome == Outcome::N && matches!(question.moves, Wanted::All | Wanted::Least) {
            let unvalued = Stop::Beyond(format!("that needs more of part {} than its outcome", hard + 1));
            answer.stop_short("Other moves may win too", unvalued);
        }
        answer.stats = part.stats.and(rest.stats());
        Some(answer)
    }
}

/// A move in one part as a move of the whole.
pub(super) fn embed(parts: &[Position], index: usize, inner: Move) -> Move {
    let write =
        |(at, part): (usize, &Position)| if at == index { inner.to.clone() } else { part.to_string() };
    let to = parts.iter().enumerate().map(write).join(" + ");
    Move::new(move_name(index, &inner.name), to, format!("{} in part {}", inner.phrase, index + 1))
}

pub(crate) fn move_name(index: usize, inner: &str) -> String {
    format!("part {}: {inner}", index + 1)
}

/// The part, from 0, and the move there, of `part 2: take 1`, `part 2 take 1` or `2: take 1`.
pub(crate) fn split_name(name: &str) -> Option<(usize, &str)> {
    split_place(name).map(|(place, inner)| (saturating_usize(place).wrapping_sub(1), inner))
}

/// The same, with the part's number as it was written.
fn split_place(name: &str) -> Option<(u64, &str)> {
    let name = name.trim();
    let after_word =
        name.get(..4).filter(|word| word.eq_ignore_ascii_case("part")).map(|_| name[4..].trim_start());
    let rest = after_word.unwrap_or(name);
    let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let inner = rest.trim_start().strip_prefix(':').or(after_word.map(|_| rest))?;
    Some((number.parse().ok()?, inner.trim()))
}

impl Game for Sum {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.0.iter().enumerate().flat_map(move |(index, part)| {
            part.moves().map(move |(name, to)| {
                let mut after = self.clone();
                after.0[index] = to;
                (move_name(index, &name), after)
            })
        })
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let in_play =
            || (0..self.0.len()).filter(|&index| self.0[index].moves().next().is_some()).exactly_one();
        let (place, inner) = split_place(text)
            .or_else(|| Some((in_play().ok()? as u64 + 1, text)))
            .ok_or_else(|| Error::new("it is not said which part"))?;
        let index = place_index(&place.into(), "part", self.0.len())?;
        let (made, to) = self.0[index]
            .read_move(inner)
            .map_err(|error| error.within(&format!("in part {}", index + 1)))?;
        let mut after = self.clone();
        after.0[index] = to;
        Ok((embed(&self.0, index, made), after))
    }

    /// Each component stands alone in a `Sum` of one, which only search ever sees.
    fn components(&self) -> Vec<Self> {
        self.0.iter().flat_map(Position::components).map(|piece| Self(vec![piece])).collect()
    }

    fn how_to_move(&self) -> Option<String> {
        let orders = self
            .0
            .iter()
            .map(|part| Some(format!("in {}, {}", shortened(&part.to_string(), 40), part.how_to_move()?)));
        Some(format!("move in one part: {}", shortened(&orders.collect::<Option<Vec<_>>>()?.join("; "), 600)))
    }

    fn caveat(&self, convention: Convention) -> Option<String> {
        let caveats = self.0.iter().filter_map(|part| part.caveat(convention)).unique().join("\n");
        (!caveats.is_empty()).then_some(caveats)
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.0.iter().map(Position::count_moves).sum()
    }

    fn check_convention(&self, convention: Convention) -> Result<(), Error> {
        self.0.iter().try_for_each(|part| part.check_convention(convention))
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        self.0.iter().try_for_each(Position::check_searchable)
    }

    fn owned_bytes(&self) -> usize {
        self.0.iter().map(|part| size_of::<Position>() + part.owned_bytes()).sum()
    }

    fn valuation(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        let mut parts = Parts::new(self);
        for index in 0..self.0.len() {
            match parts.add(index, convention, context) {
                Ok(value) if value.under(convention).is_some() => {}
                // A part that is wild or too large to walk through leaves the sum to the misère methods.
                Ok(_) => return Ok(None),
                Err(Stop::Beyond(_)) if convention == Convention::Misere => return Ok(None),
                Err(stop) => return Err(stop),
            }
        }
        Ok(Some(Box::new(parts)))
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        let needs_values = question.grundy || matches!(question.moves, Wanted::All | Wanted::Least);
        if question.convention == Convention::Misere
            || (needs_values && !self.0.iter().any(Position::is_endless))
        {
            return None;
        }
        let mut rest = Parts::new(self);
        let mut hard = None;
        for index in 0..self.0.len() {
            match rest.add(index, Convention::Normal, &context.with_step_budget(QUICK_VALUE_STEPS)) {
                Ok(_) => {}
                Err(_) if hard.is_none() => hard = Some(index),
                Err(_) => return None,
            }
        }
        match hard {
            Some(hard) => self.around(hard, &rest, question, &rest.leftover(context)),
            None => Some(crate::engine::solve::from_valuation(
                self,
                &rest,
                rest.value().grundy,
                question,
                context,
            )),
        }
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Sum {
    fn summands(&self) -> Option<&[Position]> {
        Some(&self.0)
    }
}

impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.0.iter().enumerate() {
            write!(f, "{}{part}", if index == 0 { "" } else { " + " })?;
        }
        Ok(())
    }
}

/// The valuations of a sum's parts, each with its place in the sum.
struct Parts<'a> {
    sum: &'a Sum,
    valued: Vec<(usize, Rc<dyn Valuation + 'a>)>,
    /// The parts that took a search or a table, which equal ones share.
    costly: HashMap<&'a Position, Rc<dyn Valuation + 'a>>,
    held_bytes: usize,
}

impl<'a> Parts<'a> {
    fn new(sum: &'a Sum) -> Self {
        Self { sum, valued: Vec::new(), costly: HashMap::new(), held_bytes: 0 }
    }

    /// Values a part within what memory is left, and gives its value.
    fn add(&mut self, index: usize, convention: Convention, context: &Context) -> Result<Value, Stop> {
        let part = &self.sum.0[index];
        let valuation = match self.costly.get(part) {
            Some(shared) => Rc::clone(shared),
            None => {
                let new: Rc<dyn Valuation + 'a> = part.value(convention, &self.leftover(context))?.into();
                self.held_bytes += new.held_bytes();
                if new.stats().positions > 0 {
                    // A small search ends before it has looked at the clock.
                    context.check_stop()?;
                    self.costly.insert(part, Rc::clone(&new));
                }
                new
            }
        };
        let value = valuation.value();
        self.valued.push((index, valuation));
        Ok(value)
    }

    fn values(&self) -> Vec<Value> {
        self.valued.iter().map(|(_, valuation)| valuation.value()).collect()
    }

    /// The context, less the memory that these valuations hold.
    fn leftover(&self, context: &Context) -> Context {
        context.without_memory(self.held_bytes)
    }
}

impl Valuation for Parts<'_> {
    fn value(&self) -> Value {
        Total::of(&self.values()).value()
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let total = Total::of(&self.values());
        let context = context.clone();
        Box::new(self.valued.iter().flat_map(move |(index, valuation)| {
            let inner = valuation.moves_to(total.goal_for(&valuation.value(), &goal), &context);
            inner.map(|found| Ok(embed(&self.sum.0, *index, found?)))
        }))
    }

    fn explain(&self, convention: Convention) -> String {
        let values = self.values();
        let opening = match convention {
            Convention::Normal => {
                "By the Sprague–Grundy theorem, a sum is lost exactly when the nim-sum (XOR) of its \
                                   parts' Grundy values is 0."
                    .to_owned()
            }
            Convention::Misere => format!("Every part is tame. {}", Total::of(&values).misere_rule()),
        };
        let parts = self.sum.0.iter().zip(&values).take(16);
        let lines = parts.map(|(part, value)| {
            format!("  {} has value {}", shortened(&part.to_string(), 50), brief(&value.grundy))
        });
        let columns = nim_sum_columns(&values.iter().map(|value| &value.grundy).collect::<Vec<_>>());
        once(opening).chain(lines).chain([columns]).collect::<Vec<_>>().join("\n")
    }

    fn working(&self, convention: Convention) -> Option<Working> {
        Working::nim_sum(&self.values(), |index| shortened(&self.sum.0[index].to_string(), 24), convention)
    }

    fn stats(&self) -> Stats {
        self.valued.iter().fold(Stats::default(), |stats, (_, valuation)| stats.and(valuation.stats()))
    }
}
