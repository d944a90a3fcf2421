//! Staircase Nim: move any number of counters from a stair to the one below. Nothing moves from the lowest.
//!
//! It is Nim on every second stair, since counters that arrive there can be sent on down at once.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{CheckedSub, One, Zero};

use crate::engine::notation::{Part, TypedMove};
use crate::engine::{Context, Game, Moves, Position, Valuation};
use crate::games::heaps::{self, between};
use crate::model::scene::{Gesture, Layout, Scene, Token};
use crate::model::{Convention, Error, Goal, Move, Stats, Stop, Value, Working};
use crate::util::words::{brief, nim_sum_columns};

/// The counters on each stair, lowest first.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Staircase(Vec<BigUint>);

pub(crate) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    Ok(Position::new(Staircase(part.heaps("staircase 0 2 1")?)))
}

struct Descent {
    counters: BigUint,
    stair: usize,
}

impl Display for Descent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} from stair {}", self.counters, self.stair + 1)
    }
}

impl Staircase {
    fn descend(&self, stair: usize, counters: BigUint) -> (Descent, Self) {
        let mut after = self.clone();
        after.0[stair] -= &counters;
        after.0[stair - 1] += &counters;
        (Descent { counters, stair }, after)
    }

    fn counting(&self) -> impl Iterator<Item = &BigUint> {
        self.0.iter().skip(1).step_by(2)
    }
}

impl Game for Staircase {
    type Move = Descent;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (Descent, Self)> {
        (1..self.0.len()).flat_map(move |stair| {
            between(BigUint::one(), self.0[stair].clone()).map(move |counters| self.descend(stair, counters))
        })
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let mut typed = TypedMove::read(text)?;
        let stair = typed.place(
            "stair",
            self.0.iter().enumerate().map(|(stair, counters)| stair == 0 || counters.is_zero()),
        )?;
        let counters = typed.into_count()?;
        if stair == 0 {
            Err(Error::new("nothing moves from the lowest stair"))
        } else if counters.is_zero() {
            Err(Error::new("a move takes at least 1"))
        } else if counters > self.0[stair] {
            Err(Error::new(format!("stair {} has only {}", stair + 1, brief(&self.0[stair]))))
        } else {
            Ok(self.made(self.descend(stair, counters)))
        }
    }

    fn components(&self) -> Vec<Self> {
        let mut alike = self.clone();
        alike.0[0].set_zero();
        vec![alike]
    }

    fn phrase(&self, name: &Descent) -> String {
        format!("moving {} down from stair {}", brief(&name.counters), name.stair + 1)
    }

    fn how_to_move(&self) -> Option<String> {
        Some("move any number of counters from one stair to the next lower one".to_owned())
    }

    fn caveat(&self, _: Convention) -> Option<String> {
        Some(
            "The first number, stair 1, is the ground, and nothing moves from it. If your numbers start at the \
             first stair above the ground, as in most textbooks, put a 0 before them."
                .to_owned(),
        )
    }

    fn scene(&self) -> Option<Scene> {
        let gesture = |(Descent { counters, stair }, _)| Gesture::off_ends(&self.0, [(stair, &counters)]);
        let scene =
            Scene::new(Layout::Stacked, Scene::rows_of(Token::Counter, &self.0)?, self.moves().map(gesture))?;
        Some(scene.with_note("lowest stair first"))
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(self.0[1..].iter().sum())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        heaps::check_searchable(&self.0[1..])
    }

    fn owned_bytes(&self) -> usize {
        heaps::owned_bytes(&self.0)
    }

    fn valuation(
        &self,
        convention: Convention,
        _: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok((convention == Convention::Normal).then(|| Box::new(self) as _))
    }
}

impl Valuation for &Staircase {
    fn value(&self) -> Value {
        Value::wild(self.counting().fold(BigUint::ZERO, |sum, counters| sum ^ counters))
    }

    fn moves_to<'a>(&'a self, goal: Goal, _: &Context) -> Moves<'a> {
        let change = self.value().grundy ^ goal.value;
        Box::new((1..self.0.len()).filter_map(move |stair| {
            let counters = match stair % 2 {
                1 => self.0[stair].checked_sub(&(&self.0[stair] ^ &change)),
                _ => (&self.0[stair - 1] ^ &change).checked_sub(&self.0[stair - 1]),
            };
            let (name, to) = self.descend(
                stair,
                counters.filter(|counters| !counters.is_zero() && *counters <= self.0[stair])?,
            );
            Some(Ok(self.report(&name, &to)))
        }))
    }

    fn explain(&self, _: Convention) -> String {
        format!(
            "Any counters that are moved onto stairs 2, 4, 6, … can be moved down again in reply, so this is \
             Nim on those stairs. The player to move loses exactly when their nim-sum (XOR) is 0.\n{}",
            nim_sum_columns(&self.counting().collect::<Vec<_>>())
        )
    }

    fn working(&self, convention: Convention) -> Option<Working> {
        let values: Vec<Value> = self.counting().cloned().map(Value::wild).collect();
        Working::nim_sum(&values, |index| format!("stair {}", 2 * index + 2), convention)
    }

    fn stats(&self) -> Stats {
        Stats::default()
    }
}

impl Display for Staircase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heaps::write(f, "staircase", &self.0)
    }
}
