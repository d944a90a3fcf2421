//! Who wins a position.

use std::time::Duration;

use bouton::words::shortened;
use bouton::{Answer, Asked, Context, Convention, Error, Outcome, Question, Stop, Wanted, notation};
use serde::Deserialize;
use ts_rs::TS;

use crate::request::time;
use crate::{Refusal, Request, Response, Scope, Task};

/// Says who wins a position, with which moves and why.
#[derive(Clone, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    /// The position, in the notation.
    pub position: String,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// Which winning moves to find. The default is those that a little work finds.
    #[ts(optional = nullable)]
    pub moves: Option<Wanted>,
    /// Whether to find the Grundy value even where it costs extra.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub grundy: bool,
    /// The seconds that it may take, if that is less than the context allows.
    #[ts(optional = nullable)]
    pub time: Option<f64>,
}

impl SolveRequest {
    fn question(&self) -> Question {
        Question::default()
            .with_convention(Convention::from_misere(self.misere))
            .with_moves(self.moves.unwrap_or_default())
            .with_grundy(self.grundy)
    }

    /// The answer that nothing is known, for a front end that has had to give up waiting.
    pub fn unknown(&self, stop: Stop) -> Answer {
        let (text, convention) = notation::split_convention(&self.position, self.question().convention);
        Answer::unknown(text.trim().to_owned(), &self.question().with_convention(convention), stop)
    }
}

impl Request for SolveRequest {
    type Result = Answer;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<Answer>, Refusal> {
        let limited = context.with_time_at_most(time(self.time, Duration::MAX)?);
        let asked = Asked::read(&self.position, self.question(), scope.caps.bounds, &limited)
            .map_err(Refusal::reading(&self.position))?;
        if let Ok(position) = asked.position() {
            if scope.certificate {
                position.check_certifiable()?;
            }
            if scope.picture && position.figure().is_none() {
                let error =
                    Error::new(format!("there is no picture of `{}`", shortened(self.position.trim(), 60)));
                return Err(error
                    .with_help("sums, games without a picture and over 400 counters are not drawn")
                    .into());
            }
        }
        Ok(Box::new(move |context| {
            let context = &context.with_time_at_most(limited.time_left().unwrap_or(Duration::MAX));
            let (answer, certificate) = match asked.position() {
                Ok(position) if scope.certificate => {
                    let (answer, certificate) = position.solve_certified(asked.question(), context)?;
                    (answer, Some(certificate))
                }
                Ok(_) => (asked.solve(context)?, None),
                Err(stop) => (asked.unknown(stop.clone()), scope.certificate.then_some(Err(stop))),
            };
            let mut response = Response::new(answer.stopped.clone(), answer).resumable(context);
            response.advice.extend(response.result.advice.clone());
            Ok(response.certified(certificate).drawn(scope.picture, |answer| {
                let reached =
                    u64::from(answer.outcome != Outcome::Unknown) + answer.winning_moves.len() as u64;
                Some((asked.position().ok()?.picture(answer)?, reached))
            }))
        }))
    }
}
