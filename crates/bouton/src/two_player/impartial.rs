//! Any impartial position as a game between two sides.

use std::fmt::{self, Display};

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;

use super::count_up::CountUp;
use super::{Board, Kind, Score, Turns, TwoPlayerRules};
use crate::engine::sum::{move_name, split_name};
use crate::engine::{Game, Position};
use crate::model::scene::Scene;
use crate::model::{Convention, Error, Move, Stop};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Impartial {
    /// Each part is in its form for play, except in the form that [`TwoPlayerRules::alike`] gives.
    table: Position,
    pub convention: Convention,
    /// Whether it began as a sum. A picture of its last part would not say which game that is.
    is_of_sum: bool,
}

impl Impartial {
    pub(super) fn new(position: &Position, convention: Convention) -> Result<Self, Error> {
        position.check_convention(convention)?;
        position.check_playable()?;
        let table = position.map_parts(|part| part.capabilities().for_play());
        Ok(Self { table, convention, is_of_sum: position.parts().len() > 1 })
    }

    pub(super) fn position(&self) -> Position {
        self.table.map_parts(|part| part.capabilities().for_solving())
    }

    pub(super) fn countable(&self) -> Board {
        let countless = |part: &Position| {
            part.capabilities().for_solving().filter(|_| part.capabilities().has_countless_drawings())
        };
        self.with(self.table.map_parts(countless))
    }

    pub(super) fn parts(&self) -> &[Position] {
        self.table.parts()
    }

    pub(super) fn counting_up(&self) -> Result<Board, Error> {
        Ok(self.with(Position::new(CountUp::of(&self.position())?)))
    }

    /// The name on the table of a move in [`Self::position`], where that may differ.
    pub(super) fn renamed(&self, name: &str) -> Option<Result<String, Error>> {
        let rename = |part: &Position, name: &str| part.capabilities().rename_move(name);
        match self.parts() {
            [only] => rename(only, name),
            parts => {
                let (index, inner) = split_name(name)?;
                Some(rename(parts.get(index)?, inner)?.map(|inner| move_name(index, &inner)))
            }
        }
    }

    pub(super) fn check_searchable(&self) -> Result<(), Stop> {
        self.table.check_searchable()
    }

    pub(super) fn owned_bytes(&self) -> usize {
        self.table.owned_bytes()
    }

    fn with(&self, table: Position) -> Board {
        Board(Kind::Impartial(Self { table, ..*self }))
    }
}

impl TwoPlayerRules for Impartial {
    fn turns(&self) -> Turns<'_> {
        Box::new(self.table.moves().map(|(name, to)| (name, self.with(to))))
    }

    fn play(&self, text: &str) -> Result<(Move, Board), Error> {
        let (made, to) = self.table.read_move(text)?;
        to.check_playable()?;
        Ok((made, self.with(to)))
    }

    fn final_score(&self) -> Score {
        if self.convention == Convention::Misere { Score::Win } else { Score::Loss }
    }

    /// The sum of the components in a fixed order, with heaps under the same rules put together again.
    fn alike(&self) -> Board {
        let position = self.position();
        if position.moves().next().is_none() {
            // Every finished game is alike, whatever it was on the way.
            return self.with(Position::new(Finished));
        } else if let Some(sorted) = joined(&[&position]) {
            return self.with(sorted);
        } else if let Some(drawn) = position.capabilities().drawn_alike() {
            return self.with(drawn);
        }
        let pieces: Vec<Position> = position.parts().iter().flat_map(Position::components).collect();
        let mut parts = Vec::new();
        for (rules, alike) in
            pieces.iter().into_group_map_by(|piece| piece.capabilities().with_heaps(Vec::new()))
        {
            match rules {
                Some(_) => parts.extend(joined(&alike)),
                None => {
                    parts.extend(alike.into_iter().filter(|piece| piece.moves().next().is_some()).cloned())
                }
            }
        }
        if parts.len() > 1 {
            parts.sort_by_cached_key(Position::to_string);
        }
        self.with(Position::sum(parts).unwrap_or(position))
    }

    fn scene(&self) -> Option<Scene> {
        self.table.scene().filter(|_| !self.is_of_sum)
    }

    fn sort_key(&self) -> String {
        match self.scene().and_then(|scene| scene.what_is_left()) {
            Some(left) => format!("{left} left"),
            None if self.table.moves().next().is_none() => "Nothing left".to_owned(),
            None => "By their text".to_owned(),
        }
    }

    fn rules(&self) -> String {
        let ending = if self.convention == Convention::Misere { "loses" } else { "wins" };
        let how = self.table.how_to_move().map(|how| format!("In turn, {how}. ")).unwrap_or_default();
        format!("{how}Whoever makes the last move {ending}.")
    }
}

impl Display for Impartial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.fmt(f)
    }
}

/// All the heaps of some positions under one set of rules, in ascending order and without the empty ones.
fn joined(positions: &[&Position]) -> Option<Position> {
    let mut sizes: Vec<BigUint> = Vec::new();
    for position in positions {
        sizes.extend(position.capabilities().heaps()?.iter().filter(|size| !size.is_zero()).cloned());
    }
    sizes.sort_unstable();
    positions[0].capabilities().with_heaps(sizes)
}

/// The one form of every game that is over.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Finished;

impl Game for Finished {
    type Move = String;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        std::iter::empty()
    }
}

impl Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the end")
    }
}
