//! The odd moves of a position with gcd 2.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::Sylver;
use super::automaton::Odd;
use super::certify::add_claim;
use super::checkpoint;
use super::infinite::bounded;
use super::prover::Prover;
use super::semigroup::Semigroup;
use super::sums::Sums;
use crate::engine::Context;
use crate::engine::archive::Purpose;
use crate::model::{Certificate, Error, Question, Stop};
use crate::util::words::{brief, count};

/// The work spent on a period where the Quiet End theorem has already shown that no odd move wins.
const PERIOD_STEPS: u64 = 1_000_000_000;

/// What is proved about the odd moves of a position with gcd 2.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct OddAnswer {
    /// The position in canonical notation.
    pub position: String,
    /// The least odd move that wins, or `Some(None)` if none does. It is missing, in JSON too, if that is not decided.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_least")]
    #[ts(type = "string | null", optional)]
    pub least: Option<Option<u64>>,
    /// Where none wins: from some move on, all that follows repeats with this difference between odd moves.
    pub period: Option<u64>,
    /// The odd move from which the automaton's window repeats with that period.
    pub period_from: Option<u64>,
    /// Where it is not decided: every odd move below this loses.
    pub lost_below: Option<u64>,
    /// How that is known, or what is missing.
    pub reason: String,
    /// Why it is not decided, if it is not.
    pub stopped: Option<Stop>,
}

fn serialize_least<S: Serializer>(least: &Option<Option<u64>>, to: S) -> Result<S::Ok, S::Error> {
    least.flatten().map(|least| least.to_string()).serialize(to)
}

/// Finds the least odd winning move once these numbers are named, or proves that there is none.
/// Without a time limit it gets 60 seconds.
pub fn odd(named: Vec<BigUint>, context: &Context) -> Result<OddAnswer, Error> {
    Ok(answer_with_prover(named, context)?.0)
}

/// The same with a certificate, whose check replays the automaton. There is none where that would be too large.
pub fn certified_odd(
    named: Vec<BigUint>,
    context: &Context,
) -> Result<(OddAnswer, Result<Certificate, Stop>), Error> {
    let context = &bounded(&context.proving());
    let (answer, settled) = answer_with_prover(named, context)?;
    let certificate = settled.and_then(|(sums, mut prover)| {
        let mut certificate = Certificate::new_at(2);
        // The search may have been first, and only a sweep tells what the replay will cost.
        prover.sweep(&sums, context)?;
        prover.admit_replay(&sums, &mut certificate)?;
        let least = answer.least.flatten().map_or("none".to_owned(), |least| least.to_string());
        add_claim(&sums, &format!("odd {least}"), &mut certificate)?;
        Ok(certificate)
    });
    Ok((answer, certificate))
}

/// The position, and the prover that has settled it.
type Settled = Result<(Sums, Prover), Stop>;

fn answer_with_prover(named: Vec<BigUint>, context: &Context) -> Result<(OddAnswer, Settled), Error> {
    if named.contains(&BigUint::ZERO) {
        return Err(Error::new("0 cannot be named").with_help("numbers start at 2"));
    }
    let position = Sylver(Semigroup::new(named));
    let gcd = position.0.gcd();
    if gcd != 2u8.into() {
        let cause = if gcd == BigUint::ZERO {
            "there are no numbers".to_owned()
        } else {
            format!("these have gcd {}", brief(&gcd))
        };
        let error = Error::new(format!("the automaton needs numbers with gcd 2, and {cause}"));
        return Err(error.with_help("a position with any other gcd can still be solved"));
    }
    let mut answer = OddAnswer {
        position: position.to_string(),
        least: None,
        period: None,
        period_from: None,
        lost_below: None,
        reason: String::new(),
        stopped: None,
    };
    let settled = Sums::of(position.0.generators())
        .and_then(|sums| settle(&mut answer, &sums, &bounded(context)).map(|prover| (sums, prover)));
    if let Err(stop) = &settled {
        let reached =
            answer.lost_below.map(|below| format!("\nEvery odd move below {} loses.", count(below)));
        answer.reason = format!("Not decided: {stop}.{}", reached.unwrap_or_default());
        answer.stopped = Some(stop.clone());
    }
    Ok((answer, settled))
}

fn settle(answer: &mut OddAnswer, sums: &Sums, context: &Context) -> Result<Prover, Stop> {
    let context =
        &context.for_results(|| Some(vec![Purpose::verdict(answer.position.clone(), &Question::default())]));
    let mut prover = Prover::new(sums, context);
    let least =
        prover.least_odd(sums, context).inspect_err(|_| answer.lost_below = prover.line_reached(sums))?;
    answer.least = Some(least);
    if least.is_some() {
        checkpoint::record_asked(|| answer.position.clone(), least, context);
    }
    let swept = prover.node(sums).odd.clone();
    let swept = if least.is_some() {
        swept
    } else {
        swept.or_else(|| prover.sweep(sums, &context.with_step_budget(PERIOD_STEPS)).ok())
    };
    answer.reason = match (least, swept) {
        (Some(least), Some(_)) => format!("The automaton shows that {least} leaves a P-position, and that no smaller odd move does."),
        (Some(least), None) => format!("A search shows that {least} leaves a P-position, and that no smaller odd move does."),
        (None, Some(Odd::Repeats(period))) => {
            answer.period = Some(period);
            answer.period_from = prover.period_start(sums, period);
            let from = answer.period_from.map(|from| format!(" from {} on", count(from))).unwrap_or_default();
            format!("The automaton's state repeats with period {}{from}. No odd move wins before it repeats, \
            so no odd move wins at all.", count(period))
        }
        (None, _) => "It is twice a quiet ender, so by the Quiet End theorem all but finitely many odd moves lose, and a \
            search refutes the rest. The automaton did not reach a period.".to_owned(),
    };
    Ok(prover)
}
