//! One heap played as a race: the players count upward, and the heap is what is left to count.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::CheckedSub;

use crate::engine::notation::{Advance, TypedMove};
use crate::engine::{Capabilities, Game, Position};
use crate::model::scene::{Scene, State};
use crate::model::{Error, Move};
use crate::util::words::count;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct CountUp {
    heap: Position,
    goal: u64,
    reached: u64,
}

impl CountUp {
    pub(super) fn of(heap: &Position) -> Result<Self, Error> {
        let goal = heap.capabilities().lone_heap().ok_or_else(|| {
            Error::new("counting upward needs one heap, below 2^64, that no move splits")
                .with_help("as in `bachet:10 100`")
        })?;
        Ok(Self { heap: heap.clone(), goal, reached: 0 })
    }

    fn leaving(&self, heap: Position) -> (u64, Self) {
        let reached = self.goal - heap.capabilities().lone_heap().unwrap_or(0);
        (reached, Self { heap, reached, goal: self.goal })
    }
}

impl Game for CountUp {
    type Move = u64;
    const HAS_OWN_SEARCH: bool = false;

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
        let (goal, on_heap) = (count(self.goal), self.heap.how_to_move()?);
        Some(
            match on_heap.strip_prefix("take ").and_then(|rest| rest.strip_suffix(" counters from one heap"))
            {
                Some(amounts) => {
                    format!("count on towards {goal}, adding {amounts}, and say the number that you reach")
                }
                None => format!(
                    "count on towards {goal}, and say the number that you reach. The numbers left are a heap: {on_heap}"
                ),
            },
        )
    }

    fn scene(&self) -> Option<Scene> {
        if self.goal > Scene::MAX_TOKENS as u64 {
            return None;
        }
        let legal: Vec<u64> = self.moves().map(|(total, _)| total).collect();
        let state = |number: u64| match number {
            _ if number < self.reached => State::Gone,
            _ if number == self.reached => State::Named,
            _ if legal.contains(&number) => State::Live,
            _ => State::Idle,
        };
        let note =
            format!("The count is at {}, with {} to go.", self.reached, count(self.goal - self.reached));
        Some(Scene::numbers((1..=self.goal).map(|number| (number, state(number))), 10).with_note(note))
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.heap.count_moves()
    }

    fn owned_bytes(&self) -> usize {
        self.heap.owned_bytes()
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for CountUp {
    fn for_solving(&self) -> Option<Position> {
        Some(self.heap.clone())
    }

    fn rename_move(&self, solved: &str) -> Option<Result<String, Error>> {
        Some(self.heap.read_move(solved).map(|(_, heap)| self.leaving(heap).0.to_string()))
    }
}

impl Display for CountUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heap.fmt(f)
    }
}
