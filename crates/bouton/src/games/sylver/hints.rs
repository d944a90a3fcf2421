//! The positions that the user believes to be P, and those that parts of a proof have shown to be.

use hashbrown::HashSet;

use super::checkpoint::sums_of;
use super::sums::Sums;
use crate::engine::Context;

pub(super) const CITED: &str = "A part of the proof, which has been checked, shows that it is P.";

pub(super) struct Hints {
    /// The proved ones first.
    positions: Vec<Sums>,
    proved: HashSet<Vec<u64>>,
}

impl Hints {
    /// Those of the context that are positions of this game.
    pub(super) fn of(context: &Context) -> Self {
        let own = |positions: &[String]| -> Vec<Sums> {
            positions.iter().filter_map(|position| sums_of(position)).collect()
        };
        let mut positions = own(context.lemmas());
        let proved = positions.iter().map(|position| position.generators.clone()).collect();
        positions.extend(own(context.hints()));
        Self { positions, proved }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Only this may stand in for work. A mere hint is never believed.
    pub(super) fn is_proved(&self, position: &Sums) -> bool {
        self.proved.contains(&position.generators)
    }

    /// The moves that lead from a position to one of these.
    pub(super) fn moves(&self, position: &Sums) -> Vec<u64> {
        let mut moves = Vec::new();
        for hint in &self.positions {
            let mut new = hint.generators.iter().filter(|&&number| position.is_legal(number));
            if let (Some(named), None) = (new.next(), new.next())
                && !position.generators.iter().any(|&number| hint.is_legal(number))
                && !moves.contains(named)
            {
                moves.push(*named);
            }
        }
        moves
    }
}
