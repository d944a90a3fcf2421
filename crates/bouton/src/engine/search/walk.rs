//! A bottom-up pass over every component that can follow a game, each visited once.
//!
//! The stack is explicit, so a long game cannot overflow the thread's.

use std::fmt::Display;

use hashbrown::HashMap;

use super::checkpoint::{Entry, Renumbering};
use super::forms::Multiset;
use super::{STEPS_PER_MOVE, endless, table_peak};
use crate::engine::archive::{Journal, Work, subject_of};
use crate::engine::{Context, Game, Meter};
use crate::model::Stop;
use crate::util::words::counted;

/// Computes a number for a component from the numbers of what its moves leave.
pub(super) trait Fold {
    /// What is kept of one move.
    type Option;

    /// Whether its numbers are forms, which each run numbers in its own way.
    const HAS_FORMS: bool = false;

    fn option(&mut self, components: &[u32]) -> Self::Option;

    fn position(&mut self, options: Vec<Self::Option>) -> u32;

    /// The options of a form, if there are so many.
    fn form(&self, _number: u32) -> Option<&[Multiset]> {
        None
    }

    /// Adds a number to a sum that is yet to be normalised.
    fn add_to(&self, sum: &mut Vec<u32>, number: u32) {
        sum.push(number);
    }

    /// Whether it has met something that makes the rest of the walk useless.
    fn is_spoilt(&self) -> bool {
        false
    }

    fn bytes(&self) -> usize {
        0
    }
}

pub(super) struct Walk<G, F> {
    fold: F,
    /// `None` while a component waits for those that follow it.
    known: HashMap<G, Option<u32>>,
    /// What earlier runs found, by the component's text, until it is met.
    recalled: HashMap<Box<str>, u32>,
    owned_bytes: usize,
    journal: Option<Journal<Entry>>,
    /// The forms that are in the journal.
    declared: u32,
    /// The moves that it still tries of a game that falls into parts.
    patience: u64,
    has_split: bool,
    is_resumed: bool,
}

impl<G: Game, F: Fold> Walk<G, F> {
    pub(super) fn new(fold: F) -> Self {
        Self {
            fold,
            known: HashMap::new(),
            recalled: HashMap::new(),
            owned_bytes: 0,
            journal: None,
            declared: 0,
            patience: u64::MAX,
            has_split: false,
            is_resumed: false,
        }
    }

    /// Ends with [`Stop::Effort`] once it has tried so many moves, and one of them has left several components.
    pub(super) fn giving_way_after(self, moves: u64) -> Self {
        Self { patience: moves, ..self }
    }

    /// From now on it goes on to the end.
    pub(super) fn never_give_way(&mut self) {
        self.patience = u64::MAX;
    }

    pub(super) fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    pub(super) fn has_given_way(&self) -> bool {
        self.has_split && self.patience == 0
    }

    /// Keeps checkpoints under the name of this game, and takes in those of earlier runs.
    pub(super) fn resume(&mut self, root: &G, context: &Context) -> Result<(), Stop> {
        self.resume_with_open_parts(root, context, |_| 0, |_| 0)
    }

    /// The same, where `reserve` gives the number for an open part of a misère search. Entries about sums go to
    /// `other`, which gives the bytes that it then holds.
    pub(super) fn resume_with_open_parts(
        &mut self,
        root: &G,
        context: &Context,
        mut reserve: impl FnMut(String) -> u32,
        mut other: impl FnMut(Entry) -> usize,
    ) -> Result<(), Stop> {
        let work = if F::HAS_FORMS { Work::MISERE_SEARCH } else { Work::SEARCH };
        let Some(mut journal) = Journal::open(context, || Some(work.on(subject_of(root, context)?))) else {
            return Ok(());
        };
        let (mut renumbering, mut meter, mut other_bytes) = (Renumbering::default(), Meter::new(context), 0);
        while let Some(entry) = journal.earlier.next() {
            match renumbering.apply(entry, journal.earlier.run, &mut self.fold) {
                Some(Entry::Component(text, number)) => {
                    let bytes = text_bytes(&text);
                    self.owned_bytes += self.recalled.insert(text.into(), number).map_or(bytes, |_| 0);
                }
                Some(Entry::Open(number, text)) => {
                    renumbering.insert(journal.earlier.run, number, reserve(text))
                }
                Some(entry) => other_bytes = other(entry),
                None => {}
            }
            meter.spend(1).and_then(|()| context.check_memory(self.bytes() + other_bytes))?;
        }
        (self.journal, self.is_resumed) = (Some(journal), !self.recalled.is_empty());
        Ok(())
    }

    /// Adds an entry to the journal if there is one, after the forms that it may name.
    pub(super) fn write(&mut self, entry: impl FnOnce() -> Entry) {
        let Some(journal) = &mut self.journal else { return };
        while let Some(options) = self.fold.form(self.declared) {
            journal.add(&Entry::Form(self.declared, options.to_vec()));
            self.declared += 1;
        }
        journal.add(&entry());
    }

    /// The number of a component, or `Some(None)` while it waits.
    pub(super) fn look_up(&mut self, piece: &G) -> Option<Option<u32>> {
        if let Some(&number) = self.known.get(piece) {
            return Some(number);
        } else if self.recalled.is_empty() {
            return None;
        }
        let (text, number) = self.recalled.remove_entry(piece.to_string().as_str())?;
        self.owned_bytes = self.owned_bytes + piece.owned_bytes() - text_bytes(&text);
        self.known.insert(piece.clone(), Some(number));
        Some(Some(number))
    }

    /// The number of a component that is done, for threads that share the walk.
    pub(super) fn peek(&self, piece: &G) -> Option<u32> {
        match self.known.get(piece) {
            Some(&number) => number,
            None if self.recalled.is_empty() => None,
            None => self.recalled.get(piece.to_string().as_str()).copied(),
        }
    }

    pub(super) fn take_journal(&mut self) -> Option<Journal<Entry>> {
        self.journal.take()
    }

    pub(super) fn fold_mut(&mut self) -> &mut F {
        &mut self.fold
    }

    pub(super) fn fold(&self) -> &F {
        &self.fold
    }

    pub(super) fn positions(&self) -> u64 {
        (self.known.len() + self.recalled.len()) as u64
    }

    /// How the walk has found this value, in words.
    pub(super) fn explain(&self, value: impl Display) -> String {
        let positions = counted(self.positions(), "position");
        let stored = if self.is_resumed { ", some from the store," } else { "" };
        format!("A search of {positions}{stored} gives the Grundy value {value}.")
    }

    pub(super) fn bytes(&self) -> usize {
        table_peak(&self.known) + table_peak(&self.recalled) + self.owned_bytes + self.fold.bytes()
    }

    /// The numbers of the components of a position that follows one already explored.
    pub(super) fn recall(&self, game: &G) -> Result<Vec<u32>, Stop> {
        let numbers = game.components().into_iter().map(|piece| self.peek(&piece));
        numbers.collect::<Option<_>>().ok_or_else(|| {
            Stop::Beyond(format!(
                "the components of `{game}` do not follow from those of the position before"
            ))
        })
    }

    /// The numbers of the components of `game`, after visiting all that can follow them.
    pub(super) fn explore(&mut self, game: &G, context: &Context) -> Result<Vec<u32>, Stop> {
        game.check_searchable()?;
        let explored = match self.settle(game.components(), context) {
            Ok(()) if self.fold.is_spoilt() => Err(Stop::Beyond("the game is not tame".to_owned())),
            explored => explored,
        };
        if explored.is_err() {
            self.known.retain(|_, number| number.is_some());
        }
        explored.and_then(|()| self.recall(game))
    }

    fn settle(&mut self, components: Vec<G>, context: &Context) -> Result<(), Stop> {
        let mut meter = Meter::new(context);
        let mut stack = Vec::new();
        let mut stack_bytes = components.iter().map(footprint).sum::<usize>();
        stack.extend(components);
        while let Some(game) = stack.pop() {
            stack_bytes -= footprint(&game);
            if self.fold.is_spoilt() {
                break;
            } else if self.look_up(&game).flatten().is_some() {
                continue;
            }
            // Either every option is known, or the game goes back beneath those that are not.
            let below = stack.len();
            let (mut options, mut numbers) = (Vec::new(), Vec::new());
            for (_, pieces) in game.option_components() {
                meter.spend(STEPS_PER_MOVE)?;
                numbers.clear();
                (self.patience, self.has_split) =
                    (self.patience.saturating_sub(1), self.has_split || pieces.len() > 1);
                if self.has_given_way() {
                    return Err(Stop::Effort);
                }
                for piece in pieces {
                    match self.look_up(&piece) {
                        Some(Some(number)) => numbers.push(number),
                        None if piece != game => {
                            stack_bytes += footprint(&piece);
                            context.check_memory(self.bytes() + stack_bytes)?;
                            stack.push(piece);
                        }
                        _ => return Err(endless(&piece)),
                    }
                }
                if stack.len() == below {
                    options.push(self.fold.option(&numbers));
                }
            }
            let number = (stack.len() == below).then(|| self.fold.position(options));
            if let Some(number) = number {
                self.write(|| Entry::Component(game.to_string(), number));
            } else {
                stack_bytes += footprint(&game);
                stack.insert(below, game.clone());
            }
            context.check_memory(self.bytes() + stack_bytes)?;
            let owned = game.owned_bytes();
            if self.known.insert(game, number).is_none() {
                self.owned_bytes += owned;
                context.count_positions(1);
            }
        }
        Ok(())
    }
}

/// A game's bytes on the stack, which may stand half empty.
fn footprint<G: Game>(game: &G) -> usize {
    2 * size_of::<G>() + game.owned_bytes()
}

fn text_bytes(text: &str) -> usize {
    text.len() + 16
}
