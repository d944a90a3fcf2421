//! Sylver Coinage: players name numbers that are not sums of earlier ones, and who must name 1 loses.
//!
//! Positions are solved as any other [`Position`]. Here are the questions that only this game has.

mod apery;
mod automaton;
mod certify;
mod finite;
mod infinite;
mod invariants;
pub(crate) mod kept;
mod knapsack;
mod odd;
mod open;
mod primes;
mod prover;
mod semigroup;
mod strip;
mod sums;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod valuation;
mod verdict;

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

pub use certify::certified;
pub use finite::kernel;
pub use invariants::{Inquiry, Invariants, Membership, Term, invariants};
pub use odd::{OddAnswer, odd};
pub use open::open_moves;
use semigroup::Semigroup;
pub use strip::{Cell, Strip};
pub use tables::census::{Breakdown, Census, GenusRow, Listed, Share, census};
pub use tables::openings::{Opening, OpeningVerdict, Openings, Settled, openings};
pub use tables::pairs::{Pair, PairSummary, Pairs, pairs};
pub use tables::replies::{Replies, Reply, certified_replies, replies};

use crate::notation::Part;
use crate::scene::{Gesture, Layout, Scene, Spot, Token};
use crate::words::{brief, listed, shortened};
use crate::{Answer, Context, Convention, Error, Game, Move, Position, Question, Stop, Valuation, heaps};

/// A position: all sums of the numbers named so far. It never holds 1.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sylver(Semigroup);

/// Whether this is one position of Sylver Coinage, and no sum.
pub fn is_position(position: &Position) -> bool {
    position.downcast::<Sylver>().is_some()
}

pub(crate) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let mut named = Vec::new();
    for &item in &part.items {
        let numbers = part.numbers_of(&[item])?;
        match numbers[0].to_u8() {
            Some(0) => return Err(item.error("0 cannot be named").with_help("numbers start at 2")),
            Some(1) => {
                let help = "who has only 1 left has lost, so leave it out";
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
            "name a number above 1 that is no sum of the numbers named{so_far}, each used as often as you like"
        ))
    }

    fn scene(&self) -> Option<Scene> {
        let legal = Some(self.legal().take(Scene::MOST_TOKENS + 1).count());
        let legal = legal.filter(|&legal| legal <= Scene::MOST_TOKENS)?;
        let gestures = (0..legal).map(|column| Gesture::Mark(Spot { row: 0, column }));
        Scene::new(Layout::Loose, vec![self.legal().map(Token::Number).collect()], gestures)
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.0.shape().map(|shape| &shape.genus - 1u8)
    }

    fn check_convention(&self, convention: Convention) -> Result<(), Error> {
        match convention {
            Convention::Normal => Ok(()),
            Convention::Misere => Err(Error::new("Sylver Coinage has no misère form here").with_help(
                "1 is never a move, so who has only 1 left loses: that is normal play, and needs no `--misere`",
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
            Ok(()) => verdict::decide(self, question, context),
            Err(_) => infinite::decide(self, question, &mut None, context),
        })
    }
}

impl Display for Sylver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heaps::write(f, "sylver", self.0.generators())
    }
}
