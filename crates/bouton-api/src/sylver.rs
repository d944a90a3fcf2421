//! Numerical semigroups, and the tables of Sylver Coinage.

use bouton::sylver::{self, Census, Inquiry, Invariants, Listed, OddAnswer, Openings, Pairs, Replies};
use bouton::{BigUint, Context, notation};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::number::optional;
use crate::request::at_most;
use crate::{Number, Refusal, Request, Response, Scope, Task, sylver_sheets as sheets};

fn read_numbers(text: &str, scope: &Scope) -> Result<Vec<BigUint>, Refusal> {
    notation::numbers_within(text, scope.caps.bounds).map_err(Refusal::reading(text))
}

/// Describes the sums of some numbers.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SemigroupRequest {
    /// The numbers, as a list in the notation.
    pub numbers: String,
    /// A list of numbers to write as sums, where they are sums.
    #[serde(default)]
    #[ts(as = "Option<String>", optional)]
    pub sums: String,
    /// Whether to list the gaps, however many they are.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub gaps: bool,
    /// Whether to list the Apéry set and the pseudo-Frobenius numbers, however many they are. A member of the
    /// semigroup asks for the same, with the Apéry set taken with respect to it.
    #[serde(default)]
    #[ts(as = "Option<AperyChoice>", optional)]
    pub apery: AperyChoice,
}

/// Which Apéry set a [`SemigroupRequest`] asks for.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(untagged, expecting = "expected true, false or a member of the semigroup")]
pub enum AperyChoice {
    /// Whether the one for the least generator is wanted in full.
    Least(bool),
    /// The one for this member.
    Of(Number),
}

impl Default for AperyChoice {
    fn default() -> Self {
        Self::Least(false)
    }
}

impl Request for SemigroupRequest {
    type Result = Invariants;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Invariants>, Refusal> {
        let wants_apery = !matches!(self.apery, AperyChoice::Least(false));
        scope.caps.admit_long_list("the gaps and the Apéry set", self.gaps || wants_apery)?;
        let numbers = read_numbers(&self.numbers, &scope)?;
        let mut inquiry = Inquiry::default();
        inquiry.gaps = self.gaps;
        inquiry.apery = wants_apery;
        if let AperyChoice::Of(member) = &self.apery {
            inquiry.apery_of = Some(member.big("apery")?);
        }
        inquiry.sums = read_numbers(&self.sums, &scope)?;
        Ok(Box::new(move |_| {
            let found = sylver::invariants(numbers, &inquiry)?;
            let response = Response::new(found.stopped.clone(), found);
            Ok(response
                .drawn(scope.picture, |found| Some((sylver::strip_picture(&found.generators), u64::MAX))))
        }))
    }
}

/// Finds the least odd winning move of a position whose gcd is 2, or proves that there is none.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OddRequest {
    /// The numbers that have been named, as a list in the notation.
    pub numbers: String,
}

impl Request for OddRequest {
    type Result = OddAnswer;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<OddAnswer>, Refusal> {
        let numbers = read_numbers(&self.numbers, &scope)?;
        Ok(Box::new(move |context| {
            let (answer, certificate) = if scope.certificate {
                let (answer, certificate) = sylver::certified_odd(numbers, context)?;
                (answer, Some(certificate))
            } else {
                (sylver::odd(numbers, context)?, None)
            };
            Ok(Response::new(answer.stopped.clone(), answer).resumable(context).certified(certificate))
        }))
    }
}

/// Says how each first move fares.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OpeningsRequest {
    /// The last opening. The default is 36.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
}

impl Request for OpeningsRequest {
    type Result = Openings;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Openings>, Refusal> {
        let to = optional(self.to.as_ref(), "to")?.unwrap_or(36);
        at_most("the last opening", to, scope.caps.last_opening)?;
        Ok(Box::new(move |_| {
            Ok(Response::whole(sylver::openings(to)?).tabulated(scope.sheet, sheets::openings))
        }))
    }
}

/// Says how each reply to one opening fares.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RepliesRequest {
    /// The first move.
    pub opening: Number,
    /// The last reply.
    pub to: Number,
}

impl Request for RepliesRequest {
    type Result = Replies;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Replies>, Refusal> {
        let (opening, to) = (self.opening.get("opening")?, self.to.get("to")?);
        Ok(Box::new(move |context| {
            let (table, certificate) = if scope.certificate {
                let (table, certificate) = sylver::certified_replies(opening, to, context)?;
                (table, Some(certificate))
            } else {
                (sylver::replies(opening, to, context)?, None)
            };
            let response =
                Response::new(table.stopped.clone(), table).tabulated(scope.sheet, sheets::replies);
            Ok(response.resumable(context).certified(certificate))
        }))
    }
}

/// Lists every winning move after each pair of coprime numbers.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PairsRequest {
    /// The largest number in a pair. The default is 12.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
}

impl Request for PairsRequest {
    type Result = Pairs;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Pairs>, Refusal> {
        let to = optional(self.to.as_ref(), "to")?.unwrap_or(12);
        Ok(Box::new(move |context| {
            let table = sylver::pairs(to, context)?;
            let response = Response::new(table.stopped.clone(), table)
                .resumable(context)
                .tabulated(scope.sheet, sheets::pairs);
            Ok(response.drawn(scope.picture, |table| Some((table.picture(), table.pairs.len() as u64))))
        }))
    }
}

/// Counts the P-positions among all semigroups of each genus.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CensusRequest {
    /// The largest genus. The default is 20.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
    /// Whether to list the P-positions too.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub positions: bool,
}

/// The result of a [`CensusRequest`].
#[derive(Serialize, TS)]
pub struct CensusTable {
    /// The counts.
    #[serde(flatten)]
    pub census: Census,
    /// The P-positions, if they were asked for. They are made one at a time as they are written.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<Vec<Listed>>", optional)]
    positions: Option<Positions>,
}

struct Positions(Census);

impl Serialize for Positions {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.positions())
    }
}

impl Request for CensusRequest {
    type Result = CensusTable;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<CensusTable>, Refusal> {
        scope.caps.admit_long_list("the P-positions", self.positions)?;
        let genus = optional(self.to.as_ref(), "to")?.unwrap_or(20);
        Ok(Box::new(move |context| {
            let census = sylver::census(genus, self.positions, context)?;
            let positions = self.positions.then(|| Positions(census.clone()));
            let response = Response::new(census.stopped.clone(), CensusTable { census, positions });
            let response = response.tabulated(scope.sheet, |table| sheets::census(&table.census));
            Ok(response
                .drawn(scope.picture, |table| Some((table.census.picture(), table.census.rows.len() as u64))))
        }))
    }
}
