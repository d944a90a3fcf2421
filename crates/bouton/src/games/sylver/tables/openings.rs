//! The first move of the game.

use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::super::primes::large_prime_factor;
use super::super::prover::{Ground, Prover, Verdict};
use super::super::sums::Sums;
use super::check_range;
use crate::engine::Context;
use crate::model::{Error, Stop};

/// No product of 2s and 3s from here on has been settled by anyone, so the prover is not tried on them.
pub(in crate::games::sylver) const FIRST_OPEN: u64 = 16;

/// How an opening fares for the player who names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum OpeningVerdict {
    /// It leaves a P-position.
    Wins,
    /// It has a winning reply, or is 1.
    Loses,
    /// Nobody knows.
    Open,
}

/// One first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Opening {
    /// The number named.
    pub opening: u64,
    /// How it fares.
    pub verdict: OpeningVerdict,
    /// A reply that beats it.
    pub reply: Option<u64>,
    /// Why.
    pub reason: String,
}

/// How many of the openings are settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Settled {
    /// The primes from 5, which win.
    pub primes: u64,
    /// The products of 2s and 3s, 1 included. That they all lose is a conjecture.
    pub smooth: u64,
    /// The share of the openings that are one or the other.
    pub by_pattern: f64,
    /// The openings with a proved verdict.
    pub known: u64,
    /// Their share.
    pub by_proof: f64,
}

/// The first moves from 1 on. Each row is worked out when it is read, so a long table takes no memory.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Openings {
    /// The last opening.
    #[serde(rename = "openings", serialize_with = "serialize_rows")]
    #[ts(as = "Vec<Opening>")]
    pub to: u64,
    /// The shares that are settled.
    pub settled: Settled,
}

impl Openings {
    /// The largest opening of a table.
    pub(crate) const LARGEST: u64 = 1_000_000;

    /// The openings in ascending order.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Opening> + use<> {
        (1..=self.to).map(row)
    }
}

fn serialize_rows<S: Serializer>(&to: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq((1..=to).map(row))
}

/// The verdict on each opening up to `to`. It takes a moment, so it has no limits.
pub fn openings(to: u64) -> Result<Openings, Error> {
    check_range("the last opening", to, 1..=Openings::LARGEST)?;
    let (mut primes, mut smooth, mut known) = (0, 0, 0);
    for opening in 1..=to {
        let factor = large_prime_factor(opening);
        primes += u64::from(factor == Some(opening));
        smooth += u64::from(factor.is_none());
        known += u64::from(factor.is_some() || row(opening).verdict != OpeningVerdict::Open);
    }
    let share = |part: u64| part as f64 / to as f64;
    let settled =
        Settled { primes, smooth, by_pattern: share(primes + smooth), known, by_proof: share(known) };
    Ok(Openings { to, settled })
}

fn row(opening: u64) -> Opening {
    let (verdict, reply, reason) = match large_prime_factor(opening) {
        _ if opening == 1 => (OpeningVerdict::Loses, None, "whoever names 1 loses".to_owned()),
        Some(prime) if prime == opening => {
            (OpeningVerdict::Wins, None, "a prime from 5 on, by Hutchings's theorem".to_owned())
        }
        Some(prime) => (
            OpeningVerdict::Loses,
            Some(prime),
            format!("the reply leaves {{{prime}}}, which is P by Hutchings's theorem"),
        ),
        None if opening < FIRST_OPEN => {
            by_prover(opening).unwrap_or_else(|stop| (OpeningVerdict::Open, None, stop.to_string()))
        }
        None => (OpeningVerdict::Open, None, "a product of 2s and 3s, conjectured to lose".to_owned()),
    };
    Opening { opening, verdict, reply, reason }
}

fn by_prover(opening: u64) -> Result<(OpeningVerdict, Option<u64>, String), Stop> {
    let (sums, context) = (Sums::new(vec![opening])?, Context::default().with_default_budget());
    let mut prover = Prover::new(&sums, &context);
    let Verdict::Wins(reply) = prover.decide(&sums, &context)? else {
        return Ok((OpeningVerdict::Wins, None, "every reply is refuted".to_owned()));
    };
    let after = sums.with(reply)?;
    let ground = match prover.decide(&after, &context)? {
        Verdict::Loses(Ground::Pairing) => "by a pairing of its moves",
        Verdict::Loses(Ground::Short) => "by the Quiet End theorem and search",
        Verdict::Loses(Ground::Long) => "by the automaton and search",
        _ => "by search",
    };
    Ok((OpeningVerdict::Loses, Some(reply), format!("the reply leaves {after}, which is P {ground}")))
}
