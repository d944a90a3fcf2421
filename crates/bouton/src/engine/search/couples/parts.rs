//! The components that a search has met, each by a number, with what is known of them.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::super::checkpoint::Entry;
use super::super::walk::Walk;
use super::super::{Grundy, STEPS_PER_MOVE};
use super::Costs;
use crate::engine::{Context, Game, Meter};
use crate::model::Stop;

const UNKNOWN: u32 = u32::MAX;

struct Part {
    value: u32,
    difficulty: u32,
    /// From when it is first searched until its value is known.
    open: Option<Box<Open>>,
}

#[derive(Default)]
pub(super) struct Open {
    /// For each move: the nim-sum of the parts that had a value, the count of the others, and those, easiest first.
    pub options: Option<Box<[u32]>>,
    /// Of its couples with the first few Nim heaps.
    pub costs: Vec<Costs>,
    /// How often it is on the path of the search.
    pub visits: u32,
}

impl Open {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + 48
            + self.costs.capacity() * size_of::<Costs>()
            + self.options.as_ref().map_or(0, |options| size_of_val(&**options))
    }
}

pub(super) struct Parts<G> {
    /// It has the values of small parts and of earlier runs, and takes the checkpoints.
    walk: Walk<G, Grundy>,
    games: Vec<G>,
    parts: Vec<Part>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    owned_bytes: usize,
    /// The parts that were ever searched.
    opened: u64,
    opened_at_last_forgetting: u64,
}

impl<G: Game> Parts<G> {
    pub(super) fn new(walk: Walk<G, Grundy>) -> Self {
        Self {
            walk,
            games: Vec::new(),
            parts: Vec::new(),
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            owned_bytes: 0,
            opened: 0,
            opened_at_last_forgetting: 0,
        }
    }

    pub(super) fn positions(&self) -> u64 {
        self.walk.positions() + self.opened
    }

    /// The table may stand beside a larger one while it grows. Lists grow by an eighth.
    pub(super) fn bytes(&self) -> usize {
        let lists = self.games.capacity() * (size_of::<G>() + size_of::<Part>());
        self.walk.bytes() + 3 * self.numbers.allocation_size() + lists + lists / 8 + self.owned_bytes
    }

    pub(super) fn game(&self, part: u32) -> &G {
        &self.games[part as usize]
    }

    #[inline]
    pub(super) fn value(&self, part: u32) -> Option<u32> {
        Some(self.parts[part as usize].value).filter(|&value| value != UNKNOWN)
    }

    #[inline]
    pub(super) fn difficulty(&self, part: u32) -> u32 {
        self.parts[part as usize].difficulty
    }

    #[inline]
    pub(super) fn open(&self, part: u32) -> Option<&Open> {
        self.parts[part as usize].open.as_deref()
    }

    pub(super) fn open_mut(&mut self, part: u32) -> Option<&mut Open> {
        self.parts[part as usize].open.as_deref_mut()
    }

    /// Numbers last until [`Self::forget`].
    pub(super) fn number(&mut self, game: G) -> u32 {
        let hash = self.hasher.hash_one(&game);
        if let Some(&known) = self.numbers.find(hash, |&part| self.games[part as usize] == game) {
            return known;
        }
        let value = self.walk.look_up(&game).flatten().unwrap_or(UNKNOWN);
        let difficulty = game.difficulty().clamp(1, u32::MAX.into()) as u32;
        let number = self.games.len();
        if number == self.games.capacity() {
            self.games.reserve_exact(64 + number / 8);
            self.parts.reserve_exact(64 + number / 8);
        }
        self.owned_bytes += game.owned_bytes();
        self.games.push(game);
        self.parts.push(Part { value, difficulty, open: None });
        self.index(hash, number as u32);
        number as u32
    }

    fn index(&mut self, hash: u64, part: u32) {
        self.numbers.insert_unique(hash, part, |&part| self.hasher.hash_one(&self.games[part as usize]));
    }

    pub(super) fn set_costs(&mut self, part: u32, heap: u32, costs: Costs) {
        let Part { difficulty, open: Some(open), .. } = &mut self.parts[part as usize] else { return };
        self.owned_bytes -= open.bytes();
        open.costs.resize(open.costs.len().max(heap as usize + 1), Costs::guess((*difficulty).into()));
        open.costs[heap as usize] = costs;
        self.owned_bytes += open.bytes();
    }

    pub(super) fn set_value(&mut self, part: u32, value: u32) {
        let (game, known) = (&self.games[part as usize], &mut self.parts[part as usize]);
        self.walk.write(|| Entry::Component(game.to_string(), value));
        known.value = value;
        self.owned_bytes -= known.open.take().map_or(0, |open| open.bytes());
    }

    /// Lists the options of a part, unless they are there.
    pub(super) fn expand(&mut self, part: u32, meter: &mut Meter, context: &Context) -> Result<(), Stop> {
        if self.open(part).is_some_and(|open| open.options.is_some()) {
            return Ok(());
        }
        let (game, mut options) = (self.game(part).clone(), Vec::new());
        for (_, to) in game.moves() {
            meter.spend(STEPS_PER_MOVE + 4 * to.owned_bytes() as u64)?;
            let is_too_many = self.games.len() > i32::MAX as usize;
            context.check_memory(if is_too_many { usize::MAX } else { self.bytes() + 12 * options.len() })?;
            let start = options.len();
            options.extend([0, 0]);
            for piece in to.components() {
                let piece = self.number(piece);
                match self.value(piece) {
                    Some(value) => options[start] ^= value,
                    None => options.push(piece),
                }
            }
            options[start + 1] = (options.len() - start - 2) as u32;
            options[start + 2..].sort_unstable_by_key(|&piece| (self.difficulty(piece), piece));
        }
        let known = &mut self.parts[part as usize].open;
        if known.is_none() {
            (self.opened, self.owned_bytes) = (self.opened + 1, self.owned_bytes + Open::default().bytes());
            context.count_positions(1);
        }
        self.owned_bytes += size_of_val(&*options);
        known.get_or_insert_default().options = Some(options.into());
        Ok(())
    }

    /// Makes room, by dropping all options and the parts that were only listed there. It fails if that frees
    /// little, or if nothing was learnt since the last time.
    pub(super) fn forget(&mut self, context: &Context) -> Result<(), Stop> {
        let (mut games, mut parts) = (std::mem::take(&mut self.games), std::mem::take(&mut self.parts));
        let is_kept = |part: &Part| part.value != UNKNOWN || part.open.is_some();
        let mut kept = parts.iter().map(is_kept);
        games.retain(|_| kept.next() == Some(true));
        parts.retain(is_kept);
        parts.iter_mut().filter_map(|part| part.open.as_mut()).for_each(|open| open.options = None);
        games.shrink_to_fit();
        parts.shrink_to_fit();
        let open_bytes = parts.iter().filter_map(|part| part.open.as_ref()).map(|open| open.bytes());
        self.owned_bytes = games.iter().map(G::owned_bytes).chain(open_bytes).sum();
        (self.games, self.parts, self.numbers) = (games, parts, HashTable::new());
        (0..self.games.len() as u32).for_each(|part| self.index(self.hasher.hash_one(self.game(part)), part));
        let is_stuck = std::mem::replace(&mut self.opened_at_last_forgetting, self.opened) == self.opened;
        context.check_memory(if is_stuck { usize::MAX } else { self.bytes() / 3 * 4 })
    }
}
