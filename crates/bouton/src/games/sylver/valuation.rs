//! The Grundy value of a finite position, and of each of its options.

use num_bigint::BigUint;

use super::finite::{Layout, option_values};
use super::{Sylver, infinite};
use crate::engine::{Context, Game, Moves, Valuation};
use crate::games::sylver::checkpoint::GRUNDY_VALUES;
use crate::model::value::mex;
use crate::model::{Answer, Convention, Goal, Outcome, Question, Stats, Stop, Value, Wanted};
use crate::util::words::{counted, shortened};

pub(super) struct Valued<'a> {
    position: &'a Sylver,
    /// Each legal move with the value that it leaves.
    options: Vec<(u32, u32)>,
    positions: u64,
}

impl<'a> Valued<'a> {
    pub(super) fn new(position: &'a Sylver, context: &Context) -> Result<Self, Stop> {
        context.report("finding the Grundy value".to_owned());
        let (options, positions) =
            option_values(&Layout::of(&position.0)?, &GRUNDY_VALUES.on(position), context)?;
        Ok(Self { position, options, positions })
    }
}

impl Valuation for Valued<'_> {
    fn value(&self) -> Value {
        Value::wild(mex(self.options.iter().map(|&(_, value)| value)).into())
    }

    fn moves_to<'a>(&'a self, goal: Goal, _: &Context) -> Moves<'a> {
        let meeting = self.options.iter().filter(move |&&(_, value)| goal.value == value.into());
        Box::new(
            meeting.map(|&(named, _)| {
                Ok(self.position.report(&named.into(), &self.position.after(named.into())))
            }),
        )
    }

    fn explain(&self, _: Convention) -> String {
        format!("The Grundy value comes from all {} that can arise.", counted(self.positions, "position"))
    }

    fn stats(&self) -> Stats {
        Stats::search(self.positions)
    }
}

/// An infinite position has a known value only where it is P.
pub(super) struct Lost(Answer);

impl Lost {
    pub(super) fn new(position: &Sylver, context: &Context) -> Result<Self, Stop> {
        let answer =
            infinite::decide(position, &Question::default().with_moves(Wanted::None), &mut None, context);
        match answer.outcome {
            Outcome::P => Ok(Self(answer)),
            Outcome::N => Err(Stop::Beyond(format!(
                "{} is N and has infinitely many moves, so its Grundy value is not computed",
                shortened(&answer.position, 40)
            ))),
            Outcome::Unknown => Err(answer.stopped.unwrap_or(Stop::Effort)),
        }
    }
}

impl Valuation for Lost {
    fn value(&self) -> Value {
        Value::wild(BigUint::ZERO)
    }

    fn moves_to<'a>(&'a self, goal: Goal, _: &Context) -> Moves<'a> {
        let untried =
            format!("the infinitely many moves of {} were not tried", shortened(&self.0.position, 40));
        Box::new((goal.value != BigUint::ZERO).then_some(Err(Stop::Skipped(untried))).into_iter())
    }

    fn explain(&self, _: Convention) -> String {
        self.0.reason.clone()
    }

    fn stats(&self) -> Stats {
        self.0.stats
    }
}
