//! One heap played as a race: the players count upward, and the heap is what is left to count.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::{Heaps, Style};
use crate::limit::Limited;
use crate::notation::{Advance, TypedMove};
use crate::words::count;
use crate::{Error, Game, Move, Position};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Race {
    pub heap: Position,
    pub goal: u64,
    pub reached: u64,
}

/// The size of a game's one heap, if every move just takes from it.
fn lone_heap(position: &Position) -> Option<u64> {
    let plain = position.downcast::<Heaps>().filter(|heaps| heaps.rules.style() == Style::Heaps);
    let plain = plain.filter(|heaps| heaps.rules.code().is_none()).map(Heaps::sizes);
    match plain.or_else(|| position.downcast().map(Limited::sizes))? {
        [size] => size.to_u64(),
        _ => None,
    }
}

impl Race {
    pub(crate) fn of(heap: &Position) -> Result<Self, Error> {
        let goal = lone_heap(heap).ok_or_else(|| {
            Error::new("counting upward needs one heap, below 2^64, that no move splits")
                .with_help("as in `bachet:10 100`")
        })?;
        Ok(Self { heap: heap.clone(), goal, reached: 0 })
    }

    fn leaving(&self, heap: Position) -> (u64, Self) {
        let reached = self.goal - lone_heap(&heap).unwrap_or(0);
        (reached, Self { heap, reached, goal: self.goal })
    }

    /// The name here of a move in the heap.
    pub(crate) fn renamed(&self, name: &str) -> Result<String, Error> {
        Ok(self.leaving(self.heap.read_move(name)?.1).0.to_string())
    }
}

impl Game for Race {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = (u64, Self)> {
        self.heap.moves().map(|(_, heap)| self.leaving(heap))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let reached = self.reached;
        let total = match TypedMove::read(text)?.into_advance()? {
            Advance::By(step) => step + reached,
            Advance::To(total) => total,
        };
        let added = total.checked_sub(&reached.into()).filter(|added| *added != BigUint::ZERO);
        let added = added.ok_or_else(|| Error::new(format!("the count is at {reached} already")))?;
        if total > self.goal.into() {
            return Err(Error::new(format!("the count ends at {}", self.goal)));
        }
        let (_, heap) = self.heap.read_move(&added.to_string()).map_err(|error| {
            Error::new(format!("from {reached} to {total} is a step of {added}, and {}", error.message()))
        })?;
        Ok(self.made(self.leaving(heap)))
    }

    fn phrase(&self, name: &u64) -> String {
        format!("counting to {name}")
    }

    fn how_to_move(&self) -> Option<String> {
        Some(format!(
            "count on towards {}, and say the number that you reach. The numbers left are a heap: {}",
            count(self.goal),
            self.heap.how_to_move()?
        ))
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.heap.count_moves()
    }

    fn owned_bytes(&self) -> usize {
        self.heap.owned_bytes()
    }
}

impl Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heap.fmt(f)
    }
}
