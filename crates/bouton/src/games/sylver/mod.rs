//! Sylver Coinage: players name numbers that are not sums of earlier ones, and whoever must name 1 loses.
//!
//! Positions are solved as any other [`Position`]. Here are the questions that only this game has.

mod apery;
mod apery_of;
mod automaton;
mod certify;
mod checkpoint;
mod finite;
mod hints;
mod infinite;
mod invariants;
mod knapsack;
mod odd;
mod open;
mod primes;
mod prover;
mod published;
mod semigroup;
mod strategy;
mod strip;
mod sums;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod valuation;
mod verdict;

use std::fmt::{self, Display};
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

pub use finite::kernel;
pub use invariants::{Inquiry, Invariants, Membership, Term, invariants};
pub use odd::{OddAnswer, certified_odd, odd};
use semigroup::Semigroup;
pub use strip::{strip, strip_picture};
pub use tables::census::{Breakdown, Census, GenusRow, Listed, Share, census};
pub use tables::openings::{Opening, OpeningVerdict, Openings, Settled, openings};
pub use tables::pairs::{Pair, PairSummary, Pairs, pairs};
pub use tables::replies::{Replies, ReplyRow, certified_replies, replies};

use crate::engine::archive::{Archive, Contradiction, Finding, VerifyError, Work};
use crate::engine::notation::Part;
use crate::engine::{Capabilities, Confirmer, Context, Game, Position, Valuation};
use crate::games::heaps;
use crate::model::scene::Scene;
use crate::model::{Answer, Certificate, Convention, Error, Move, Published, Question, Stop};
use crate::util::words::{brief, listed, shortened};

/// A position: all sums of the numbers named so far. It never holds 1.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sylver(Semigroup);

pub(crate) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let mut named = Vec::new();
    for &item in &part.items {
        let numbers = part.numbers_of(&[item])?;
        match numbers[0].to_u8() {
            Some(0) => return Err(item.error("0 cannot be named").with_help("numbers start at 2")),
            Some(1) => {
                let help = "whoever has only 1 left has lost, so leave it out";
                return Err(item.error("1 is never a move in Sylver Coinage").with_help(help));
            }
            _ => named.extend(numbers),
        }
    }
    Ok(Position::new(Sylver(Semigroup::new(named))))
}

impl Sylver {
    fn after(&self, named: u64) -> Self {
        Self(self.0.with(named.into()))
    }

    /// The legal moves in ascending order: without end where the gcd is above 1.
    fn legal(&self) -> impl Iterator<Item = u64> {
        let least = self.0.generators().first().and_then(ToPrimitive::to_u64).unwrap_or(u64::MAX);
        let (members, mut last_gap) = (self.0.members(), 1u64);
        // After as many sums in a row as the least number, all later numbers are sums.
        std::iter::from_fn(move || {
            last_gap =
                (last_gap + 1..=last_gap.saturating_add(least)).find(|&number| !members.contains(number))?;
            Some(last_gap)
        })
    }

    fn check_finite(&self) -> Result<(), Stop> {
        let gcd = self.0.gcd();
        if gcd.is_one() {
            return Ok(());
        }
        let cause = match self.0.generators() {
            [] => "no number has been named".to_owned(),
            _ => format!("the numbers have gcd {}", brief(&gcd)),
        };
        Err(Stop::Beyond(format!("{cause}, so infinitely many moves remain, and the search needs gcd 1")))
    }
}

impl Game for Sylver {
    type Move = u64;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (u64, Self)> {
        self.legal().map(|named| (named, self.after(named)))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        typed::read_move(self, text)
    }

    fn phrase(&self, name: &u64) -> String {
        format!("naming {name}")
    }

    fn how_to_move(&self) -> Option<String> {
        let named = shortened(&listed(self.0.generators().iter().map(brief), "and"), 200);
        let so_far = if named.is_empty() { named } else { format!(" (so far {named})") };
        Some(format!(
            "name a number above 1 that is not a sum \
             of the numbers named{so_far}, each used as often as you like"
        ))
    }

    fn scene(&self) -> Option<Scene> {
        Some(self.playing_strip())
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.0.shape().map(|shape| &shape.genus - 1u8)
    }

    fn check_convention(&self, convention: Convention) -> Result<(), Error> {
        match convention {
            Convention::Normal => Ok(()),
            Convention::Misere => Err(Error::new("Sylver Coinage has no misère form here").with_help(
                "1 is never a move here, so whoever has only 1 left cannot move and loses, which is normal play",
            )),
        }
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        self.check_finite()
    }

    fn owned_bytes(&self) -> usize {
        heaps::owned_bytes(self.0.generators())
    }

    fn valuation(&self, _: Convention, context: &Context) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(Some(match self.check_finite() {
            Ok(()) => Box::new(valuation::Valued::new(self, context)?),
            Err(_) => Box::new(valuation::Lost::new(self, context)?),
        }))
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        Some(match self.check_finite() {
            Ok(()) => verdict::decide(self, question, &mut None, context),
            Err(_) => infinite::decide(self, question, &mut None, context),
        })
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Sylver {
    fn is_endless(&self) -> bool {
        self.check_finite().is_err()
    }

    fn large_scene(&self) -> Option<Scene> {
        Some(self.figure_strip())
    }

    fn published(&self) -> Vec<Published> {
        sums::Sums::of(self.0.generators()).map(|sums| published::about(&sums)).unwrap_or_default()
    }

    fn has_certificates(&self) -> bool {
        true
    }

    fn certified(
        &self,
        question: &Question,
        context: &Context,
    ) -> Option<(Answer, Result<Certificate, Stop>)> {
        Some(certify::certified(self, question, context))
    }

    fn open_moves(&self, to: Option<u64>, context: &Context) -> Option<Result<Vec<Move>, Error>> {
        Some(open::open_moves(self, to, context))
    }

    fn verify_checkpoints(
        &self,
        work: Work<'_>,
        archive: &Arc<dyn Archive>,
        context: &Context,
    ) -> Option<Result<(), VerifyError>> {
        checkpoint::is_own(work).then(|| checkpoint::confirm(work, self, archive, context))
    }

    fn audit_checkpoints(
        &self,
        work: Work<'_>,
        findings: &[Finding],
        archive: &Arc<dyn Archive>,
    ) -> Result<(), Contradiction> {
        if work == checkpoint::P_POSITIONS {
            checkpoint::audit_losing(self, findings, archive)
        } else {
            Ok(())
        }
    }

    fn parents(&self) -> Vec<(String, String)> {
        checkpoint::parents(self)
    }

    fn confirmer(&self) -> Option<Box<dyn Confirmer>> {
        Some(Box::new(checkpoint::SharedProver::default()))
    }
}

impl Display for Sylver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heaps::write(f, "sylver", self.0.generators())
    }
}
