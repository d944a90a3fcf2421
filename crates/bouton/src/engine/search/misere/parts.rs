//! The parts of the sums in a misère search. An easy component is explored to its end and replaced by its form. A hard
//! one stays *open*: it keeps its identity, and its moves are listed only when the search comes to them.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::super::checkpoint::Entry;
use super::super::forms::{Forms, Multiset, boxed_bytes, normalise};
use super::super::walk::{Fold, Walk};
use super::super::{STEPS_PER_MOVE, table_peak};
use crate::engine::{Context, Game, Meter};
use crate::model::Stop;

/// The number of the first open part. Forms have lower ones.
const FIRST_OPEN: u32 = 1 << 31;

/// The greatest difficulty of a component that is explored to its end. More merges more sums, at a cost that grows
/// exponentially. In Sprouts, 16 is best for 11 spots and 20 for 12.
const EASY: u64 = 20;

struct Open<G> {
    /// A part that a checkpoint names has none until it is met.
    game: Option<G>,
    difficulty: u32,
    is_declared: bool,
    options: Option<Box<[Multiset]>>,
}

impl<G> Open<G> {
    fn unmet() -> Self {
        Self { game: None, difficulty: 1, is_declared: false, options: None }
    }
}

pub(super) struct Parts<G> {
    pub walk: Walk<G, Forms>,
    open: Vec<Open<G>>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The open parts of earlier runs that have not been met, by their text.
    recalled: HashMap<Box<str>, u32>,
    owned_bytes: usize,
    option_bytes: usize,
}

pub(super) fn has_open_part(sum: &[u32]) -> bool {
    sum.last().is_some_and(|&part| part >= FIRST_OPEN)
}

fn options_bytes(options: &[Multiset]) -> usize {
    options.iter().map(|sum| size_of::<Multiset>() + boxed_bytes(sum)).sum()
}

impl<G: Game> Parts<G> {
    pub(super) fn new(walk: Walk<G, Forms>) -> Self {
        let (open, numbers, hasher, recalled) = Default::default();
        Self { walk, open, numbers, hasher, recalled, owned_bytes: 0, option_bytes: 0 }
    }

    pub(super) fn forms(&self) -> &Forms {
        self.walk.fold()
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = 2 * self.open.capacity() * size_of::<Open<G>>() + 3 * self.numbers.allocation_size();
        self.walk.bytes() + lists + table_peak(&self.recalled) + self.owned_bytes + self.option_bytes
    }

    fn open(&self, part: u32) -> Option<&Open<G>> {
        self.open.get(part.checked_sub(FIRST_OPEN)? as usize)
    }

    /// The game of an open part.
    pub(super) fn game(&self, part: u32) -> Option<&G> {
        self.open(part)?.game.as_ref()
    }

    /// The misère value of a sum of tame forms.
    pub(super) fn tame_value(&self, sum: &[u32]) -> Option<u32> {
        if has_open_part(sum) { None } else { self.forms().tame_value(sum) }
    }

    /// A few times the number of moves of a sum, so that its square root still tells small sums apart.
    pub(super) fn difficulty(&self, sum: &[u32]) -> u64 {
        let of_part = |&part: &u32| match self.open(part) {
            Some(open) => open.difficulty.into(),
            None => self.forms().options(part).len() as u64,
        };
        4 * sum.iter().map(of_part).sum::<u64>()
    }

    /// The options of a form, or of an open part that has been [expanded](Self::expand).
    pub(super) fn options(&self, part: u32) -> &[Multiset] {
        self.open(part)
            .map_or_else(|| self.forms().options(part), |open| open.options.as_deref().unwrap_or_default())
    }

    /// Takes in the checkpoints of earlier runs, as [`Walk::resume`] does.
    pub(super) fn resume(
        &mut self,
        root: &G,
        context: &Context,
        mut other: impl FnMut(Entry) -> usize,
    ) -> Result<(), Stop> {
        let Self { walk, open, recalled, owned_bytes, .. } = self;
        let reserve = |text: String| {
            *recalled.entry(text.into()).or_insert_with_key(|text| {
                *owned_bytes += text.len() + 16;
                open.push(Open::unmet());
                FIRST_OPEN + open.len() as u32 - 1
            })
        };
        walk.resume_with_open_parts(root, context, reserve, &mut other)
    }

    /// A game as a sum of forms. The context's memory is for these parts alone.
    pub(super) fn explore(&mut self, game: &G, context: &Context) -> Result<Vec<u32>, Stop> {
        let held = self.bytes() - self.walk.bytes();
        let forms = self.walk.explore(game, &context.without_memory(held))?;
        Ok(self.walk.fold_mut().option(&forms).into())
    }

    /// The number of a component as an open part, if it has been one in this run or an earlier one.
    fn find(&mut self, game: &G) -> Option<u32> {
        let is_it = |&index: &u32| self.open[index as usize].game.as_ref() == Some(game);
        if let Some(&index) = self.numbers.find(self.hasher.hash_one(game), is_it) {
            return Some(FIRST_OPEN + index);
        } else if self.recalled.is_empty() {
            return None;
        }
        let part = self.recalled.remove(game.to_string().as_str())?;
        Some(self.fill(part - FIRST_OPEN, game.clone()))
    }

    fn fill(&mut self, index: u32, game: G) -> u32 {
        let (hash, open) = (self.hasher.hash_one(&game), &mut self.open[index as usize]);
        self.owned_bytes += game.owned_bytes();
        (open.difficulty, open.game) = (game.difficulty().clamp(1, u32::MAX.into()) as u32, Some(game));
        let rehash = |&index: &u32| {
            self.open[index as usize].game.as_ref().map_or(0, |game| self.hasher.hash_one(game))
        };
        self.numbers.insert_unique(hash, index, rehash);
        FIRST_OPEN + index
    }

    /// The number of a component as an open part.
    pub(super) fn keep_open(&mut self, game: G) -> u32 {
        self.find(&game).unwrap_or_else(|| self.add_open(game))
    }

    fn add_open(&mut self, game: G) -> u32 {
        self.open.push(Open::unmet());
        self.fill(self.open.len() as u32 - 1, game)
    }

    /// Components as a sum of parts, within the same memory as [`Self::explore`].
    pub(super) fn sum_of(&mut self, pieces: Vec<G>, context: &Context) -> Result<Vec<u32>, Stop> {
        let mut sum = Vec::new();
        for piece in pieces {
            // A part stays open once it has been, since the sums that are decided name it so.
            if let Some(part) = self.find(&piece) {
                sum.push(part);
            } else if let Some(Some(form)) = self.walk.look_up(&piece) {
                self.forms().add_to(&mut sum, form);
            } else if piece.difficulty() <= EASY {
                sum.extend(self.explore(&piece, context)?);
            } else {
                sum.push(self.add_open(piece));
            }
        }
        normalise(&mut sum);
        Ok(sum)
    }

    /// Lists the options of a part, unless they are there.
    pub(super) fn expand(&mut self, part: u32, meter: &mut Meter, context: &Context) -> Result<(), Stop> {
        let Some(Open { game: Some(game), options: None, .. }) = self.open(part) else { return Ok(()) };
        let (game, mut options) = (game.clone(), Vec::<Multiset>::new());
        for (bytes, pieces) in game.option_components() {
            meter.spend(STEPS_PER_MOVE + 4 * bytes as u64)?;
            let is_too_many = self.open.len() > i32::MAX as usize / 2;
            context.check_memory(if is_too_many { usize::MAX } else { self.bytes() + 64 * options.len() })?;
            options.push(self.sum_of(pieces, context)?.into());
        }
        options.sort_unstable();
        options.dedup();
        self.option_bytes += options_bytes(&options);
        self.open[(part - FIRST_OPEN) as usize].options = Some(options.into());
        Ok(())
    }

    /// Lets go of the options of the open parts, which can be listed again.
    pub(super) fn forget_options(&mut self) {
        self.open.iter_mut().for_each(|open| open.options = None);
        self.option_bytes = 0;
    }

    /// Adds an entry about a sum to the journal if there is one, after the parts that it names.
    pub(super) fn write(&mut self, sum: &[u32], entry: impl FnOnce() -> Entry) {
        for &part in sum.iter().filter(|&&part| part >= FIRST_OPEN) {
            if let Open { game: Some(game), is_declared: is_declared @ false, .. } =
                &mut self.open[(part - FIRST_OPEN) as usize]
            {
                self.walk.write(|| Entry::Open(part, game.to_string()));
                *is_declared = true;
            }
        }
        self.walk.write(entry);
    }
}
