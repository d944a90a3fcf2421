//! Search on couples, for games that fall into parts (Lemoine and Viennot, *Nimbers are inevitable*).
//!
//! A couple is a component beside a Nim heap, and is lost exactly when that is its Grundy value. In a sum, every
//! part but the hardest is valued and joins the heap, so only single components are ever searched. The search knows
//! a component only by its key, which is either the game's own or a number that is given out here.

mod estimates;
mod keyed;
mod numbered;
mod solver;
mod table;
mod worker;

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
pub(super) use keyed::Keyed;
use numbered::Numbered;
use solver::Solver;
use table::Table;

use super::checkpoint::Entry;
use super::walk::Walk;
use super::{Grundy, table_peak};
use crate::engine::archive::Journal;
use crate::engine::{Context, Game, KeyedPart, Options, Packed};
use crate::model::Stop;

#[derive(Clone, Copy)]
struct Couple {
    part: KeyedPart,
    heap: u32,
}

struct Listing {
    is_won: bool,
    /// The work that is not yet spent.
    steps: u64,
}

/// Where the options of components come from, and where their values go.
trait Source: Sync {
    /// Adds the options of a couple's component, unless it ends early at one that the table shows to win.
    fn options(
        &self,
        couple: Couple,
        table: &Table,
        options: &mut Options,
        context: &Context,
    ) -> Result<Listing, Stop>;

    fn record(&self, part: KeyedPart, value: u32);

    /// The stop for a component that play can return to.
    fn endless(&self, part: KeyedPart) -> Stop;

    fn bytes(&self) -> usize {
        0
    }

    /// Lets go of all that can be made again, and of the components that are not kept. Gives the bytes that it still
    /// holds and has free for new ones.
    fn forget(&mut self, _keep: &dyn Fn([u64; 2]) -> bool) -> usize {
        0
    }
}

/// The checkpoints, which all threads write to.
#[derive(Clone, Default)]
pub(super) struct SharedJournal(Option<Arc<Mutex<Journal<Entry>>>>);

impl SharedJournal {
    fn write(&self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &self.0 {
            let entry = entry();
            journal.lock().unwrap_or_else(PoisonError::into_inner).add(&entry);
        }
    }
}

pub(super) struct Couples<G> {
    numbered: Numbered<G>,
    solver: Solver,
    /// For the rules that were last needed.
    keyed: Option<Keyed>,
    /// The components that were solved under rules of their own, and the positions of the searches since replaced.
    values: HashMap<G, u32>,
    earlier_positions: u64,
    journal: SharedJournal,
    rules_met: u32,
}

impl<G: Game> Couples<G> {
    /// Goes on from what a walk has found.
    pub(super) fn new(mut walk: Walk<G, Grundy>) -> Self {
        let journal = SharedJournal(walk.take_journal().map(|journal| Arc::new(Mutex::new(journal))));
        Self {
            numbered: Numbered::new(walk, journal.clone()),
            solver: Solver::new(),
            keyed: None,
            values: HashMap::new(),
            earlier_positions: 0,
            journal,
            rules_met: 0,
        }
    }

    pub(super) fn positions(&self) -> u64 {
        let keyed = self.keyed.as_ref().map_or(0, Keyed::positions);
        self.numbered.walked() + self.solver.positions() + self.earlier_positions + keyed
    }

    fn numbered_bytes(&self) -> usize {
        let values = table_peak(&self.values) + self.values.keys().map(G::owned_bytes).sum::<usize>();
        self.numbered.bytes() + self.solver.bytes() + values
    }

    pub(super) fn bytes(&self) -> usize {
        self.numbered_bytes() + self.keyed.as_ref().map_or(0, Keyed::bytes)
    }

    /// The search for the rules of a position, and the memory that it may use.
    fn keyed_for(&mut self, packed: &Packed, context: &Context) -> Result<(&mut Keyed, Context), Stop> {
        let context = context.without_memory(self.numbered_bytes());
        if let Some(other) = self.keyed.take_if(|keyed| !keyed.is_for(packed)) {
            self.earlier_positions += other.positions();
        }
        let keyed = match self.keyed.take() {
            Some(keyed) => keyed,
            None => {
                self.rules_met += 1;
                Keyed::resumed(packed, self.journal.clone(), self.rules_met, &context)?
            }
        };
        Ok((self.keyed.insert(keyed), context))
    }

    fn beside_keyed(&self, context: &Context) -> Context {
        context.without_memory(self.keyed.as_ref().map_or(0, Keyed::bytes))
    }

    pub(super) fn value(&mut self, game: &G, context: &Context) -> Result<u32, Stop> {
        if let Some(packed) = game.capabilities().packed() {
            let (keyed, context) = self.keyed_for(&packed, context)?;
            return keyed.value(&packed.sum, &context);
        }
        game.components().into_iter().try_fold(0, |sum, piece| Ok(sum ^ self.value_of_piece(piece, context)?))
    }

    fn value_of_piece(&mut self, piece: G, context: &Context) -> Result<u32, Stop> {
        if let Some(value) = self.known_value_of_piece(&piece) {
            return Ok(value);
        } else if let Some(packed) = piece.capabilities().packed() {
            let (keyed, context) = self.keyed_for(&packed, context)?;
            let value = keyed.value(&packed.sum, &context)?;
            self.values.insert(piece, value);
            return Ok(value);
        }
        let (part, context) = (self.numbered.number(piece), self.beside_keyed(context));
        self.solver.value(part, &mut self.numbered, &context)
    }

    /// The value, if it takes no search.
    pub(super) fn known_value(&self, game: &G) -> Option<u32> {
        match game.capabilities().packed() {
            Some(packed) => {
                self.keyed.as_ref().filter(|keyed| keyed.is_for(&packed))?.known_value(&packed.sum)
            }
            None => game
                .components()
                .iter()
                .try_fold(0, |sum, piece| Some(sum ^ self.known_value_of_piece(piece)?)),
        }
    }

    fn known_value_of_piece(&self, piece: &G) -> Option<u32> {
        let searched = || self.solver.known_value(self.numbered.find(piece)?);
        self.values.get(piece).copied().or_else(|| self.numbered.walked_value(piece)).or_else(searched)
    }

    /// Whether the game has this value. What is known already is said whatever the limits.
    pub(super) fn has_value(&mut self, game: &G, value: u32, context: &Context) -> Result<bool, Stop> {
        if let Some(packed) = game.capabilities().packed() {
            let (keyed, context) = self.keyed_for(&packed, context)?;
            return keyed.has_value(&packed.sum, value, &context);
        }
        let mut pieces = game.components();
        pieces.sort_by_cached_key(|piece| (self.known_value_of_piece(piece).is_none(), piece.difficulty()));
        let Some(hardest) = pieces.pop() else { return Ok(value == 0) };
        let mut heap = value;
        for piece in pieces {
            heap ^= self.value_of_piece(piece, context)?;
        }
        if let Some(value) = self.known_value_of_piece(&hardest) {
            return Ok(value == heap);
        } else if hardest.capabilities().packed().is_some() {
            return self.has_value(&hardest, heap, context);
        }
        let (part, context) = (self.numbered.number(hardest), self.beside_keyed(context));
        self.solver.is_lost(Couple { part, heap }, &mut self.numbered, &context)
    }
}
