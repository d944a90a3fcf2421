//! What the parts of a proof take from each other.
//!
//! A part offers only positions that one of its own lines proves, from positions later in the game. So parts cannot
//! support each other in a circle either.

use std::collections::{HashMap, HashSet};

use super::Losing;
use super::position::Position;
use crate::line::joined;
use crate::{Fault, invalid};

/// A P-position that a part proves and claims, and its numbers.
pub(crate) struct Lemma {
    pub(super) position: Position,
    pub(super) named: Vec<u64>,
}

#[derive(Default)]
pub(crate) struct Citations {
    offered: HashSet<Position>,
    required: HashMap<Position, Vec<u64>>,
}

impl Citations {
    /// Takes in a lemma, and gives it in the notation.
    pub(crate) fn offer(&mut self, Lemma { position, named }: Lemma) -> String {
        self.offered.insert(position);
        format!("sylver {}", joined(&named, " "))
    }

    /// Takes in all that a part cites.
    pub(crate) fn require(&mut self, part: Losing) {
        self.required.extend(part.cited);
    }

    pub(crate) fn verify(&self) -> Result<(), Fault> {
        let missing = self.required.iter().filter(|(position, _)| !self.offered.contains(position));
        match missing.map(|(_, named)| named).min() {
            Some(named) => invalid(format!(
                "sylver {} is cited, but no part proves it, so check it together with the part that does",
                joined(named, " ")
            )),
            None => Ok(()),
        }
    }
}
