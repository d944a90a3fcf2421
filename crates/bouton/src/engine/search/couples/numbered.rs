//! Keys for the components of a game that has none of its own: each gets a number when it is first met.
//!
//! Making moves is what takes the time in such a game, so it is done outside any lock, and the lists are kept.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::super::checkpoint::Entry;
use super::super::walk::Walk;
use super::super::{Grundy, STEPS_PER_MOVE, endless};
use super::table::Table;
use super::{Couple, Listing, SharedJournal, Source};
use crate::engine::{Context, Game, KeyedPart, Options, watch};
use crate::model::Stop;

/// More lets more threads work at once, and costs a little for each search.
const SHARDS: usize = 32;
const MAX_COUNTED: usize = 1000;
const STEPS_BETWEEN_LOOKS: u64 = 1 << 15;

struct Part<G> {
    game: G,
    difficulty: u32,
    /// For each move: the nim-sum of what has a value, the count of the other parts, and their numbers and difficulties.
    options: Option<Box<[u32]>>,
}

/// A part's number is its index here, times the number of shards, plus that of its shard.
struct Shard<G> {
    parts: Vec<Option<Part<G>>>,
    free: Vec<u32>,
    indices: HashTable<u32>,
}

#[repr(align(64))]
struct Locked<G>(Mutex<Shard<G>>);

pub(super) struct Numbered<G> {
    /// It has the values of small parts and of earlier runs.
    walk: Walk<G, Grundy>,
    shards: Box<[Locked<G>]>,
    hasher: DefaultHashBuilder,
    bytes: AtomicUsize,
    journal: SharedJournal,
}

impl<G: Game> Shard<G> {
    fn find(&self, hash: u64, game: &G) -> Option<(u32, u32)> {
        let part = |index: u32| self.parts[index as usize].as_ref();
        let &index = self.indices.find(hash, |&index| part(index).is_some_and(|part| part.game == *game))?;
        Some((index, part(index)?.difficulty))
    }

    fn index(&mut self, index: u32, hash: u64, hasher: &DefaultHashBuilder) {
        let rehash =
            |&index: &u32| self.parts[index as usize].as_ref().map_or(0, |part| hasher.hash_one(&part.game));
        self.indices.insert_unique(hash, index, rehash);
    }

    /// Only one shard grows at a time, so its old tables count for little.
    fn table_bytes(&self) -> usize {
        self.parts.capacity() * size_of::<Option<Part<G>>>()
            + 4 * self.free.capacity()
            + self.indices.allocation_size()
    }
}

impl<G: Game> Numbered<G> {
    pub(super) fn new(walk: Walk<G, Grundy>, journal: SharedJournal) -> Self {
        let shard =
            |_| Locked(Mutex::new(Shard { parts: Vec::new(), free: Vec::new(), indices: HashTable::new() }));
        let shards = (0..SHARDS).map(shard).collect();
        Self { walk, shards, hasher: DefaultHashBuilder::default(), bytes: AtomicUsize::new(0), journal }
    }

    pub(super) fn walked(&self) -> u64 {
        self.walk.positions()
    }

    pub(super) fn walked_value(&self, game: &G) -> Option<u32> {
        self.walk.peek(game)
    }

    fn shard(&self, shard: usize) -> MutexGuard<'_, Shard<G>> {
        self.shards[shard].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The hash of a game, and its shard. Tables use the lowest and the highest bits.
    fn place(&self, game: &G) -> (u64, usize) {
        let hash = self.hasher.hash_one(game);
        (hash, (hash >> 24) as usize % SHARDS)
    }

    fn keyed((index, difficulty): (u32, u32), shard: usize) -> KeyedPart {
        KeyedPart { key: [u64::from(index) * SHARDS as u64 + shard as u64, 0], difficulty }
    }

    pub(super) fn find(&self, game: &G) -> Option<KeyedPart> {
        let (hash, shard) = self.place(game);
        self.shard(shard).find(hash, game).map(|found| Self::keyed(found, shard))
    }

    pub(super) fn number(&self, game: G) -> KeyedPart {
        self.number_with(game, None)
    }

    /// A game that does not say how difficult it is gets the number of moves of the `parent` that it is all that is left of.
    /// Otherwise its moves are counted, since it matters most which of several parts is the easiest.
    fn number_with(&self, game: G, parent: Option<u32>) -> KeyedPart {
        let difficulty = match game.difficulty() {
            ..=1 => parent.unwrap_or_else(|| game.moves().take(MAX_COUNTED).count() as u32),
            own => own.try_into().unwrap_or(u32::MAX),
        };
        let (hash, place) = self.place(&game);
        let mut shard = self.shard(place);
        if let Some(found) = shard.find(hash, &game) {
            return Self::keyed(found, place);
        }
        let (before, owned) = (shard.table_bytes(), game.owned_bytes());
        let index = shard.free.pop().unwrap_or_else(|| {
            let len = shard.parts.len();
            if len == shard.parts.capacity() {
                shard.parts.reserve_exact(16 + len / 4);
            }
            shard.parts.push(None);
            len as u32
        });
        shard.parts[index as usize] = Some(Part { game, difficulty, options: None });
        shard.index(index, hash, &self.hasher);
        self.bytes.fetch_add(shard.table_bytes() - before + owned, Relaxed);
        Self::keyed((index, difficulty), place)
    }

    fn with_part<T>(&self, part: KeyedPart, work: impl FnOnce(&mut Part<G>) -> T) -> T {
        let number = part.key[0] as usize;
        work(
            self.shard(number % SHARDS).parts[number / SHARDS]
                .as_mut()
                .expect("a part in use keeps its number"),
        )
    }

    /// There is no list if a move is known to win beside this heap. Most couples are won so, and then none of their
    /// options is given a number.
    fn list(
        &self,
        game: &G,
        heap: u32,
        table: &Table,
        steps: &mut u64,
        context: &Context,
    ) -> Result<Option<Box<[u32]>>, Stop> {
        // The parts that have no number yet, each with its place in the list and whether it is all that its move leaves.
        let (mut list, mut unmet, mut unmet_bytes) = (Vec::new(), Vec::new(), 0);
        let mut moves = 0u32;
        for (bytes, pieces) in game.option_components() {
            *steps += STEPS_PER_MOVE + 4 * bytes as u64;
            if *steps > STEPS_BETWEEN_LOOKS {
                context.spend(std::mem::take(steps))?;
                context.check_memory(self.bytes() + 12 * list.len() + unmet_bytes)?;
            }
            let start = list.len();
            list.extend([0, 0]);
            let is_whole = pieces.len() == 1;
            for piece in pieces {
                let part = self.walk.peek(&piece).ok_or_else(|| self.find(&piece));
                match part.or_else(|part| part.and_then(|part| table.get(part.key).value()).ok_or(part)) {
                    Ok(value) => list[start] ^= value,
                    Err(part) => {
                        if part.is_none() {
                            unmet_bytes += 3 * size_of::<(usize, G, bool)>() + piece.owned_bytes();
                            unmet.push((list.len(), piece, is_whole));
                        }
                        list.extend(part.map_or([0; 2], |part| [part.key[0] as u32, part.difficulty]));
                        list[start + 1] += 1;
                    }
                }
            }
            moves += 1;
            if list[start..] == [heap, 0] {
                return watch::stopped().map_or(Ok(None), Err);
            }
        }
        for (place, piece, is_whole) in unmet {
            let part = self.number_with(piece, is_whole.then_some(moves));
            [list[place], list[place + 1]] =
                [u32::try_from(part.key[0]).map_err(|_| Stop::Memory)?, part.difficulty];
        }
        context.check_memory(self.bytes())?;
        // Moves that a limit has cut short would prove something false.
        watch::stopped().map_or(Ok(Some(list.into())), Err)
    }
}

fn add_listed(mut list: &[u32], options: &mut Options) {
    while let [value, count, rest @ ..] = list {
        let parts;
        (parts, list) = rest.split_at(2 * *count as usize);
        parts.chunks_exact(2).for_each(|part| options.add_part(part[0].into(), part[1]));
        options.add_value(*value);
        options.end_move();
    }
}

fn list_bytes(list: Option<Box<[u32]>>) -> usize {
    list.map_or(0, |list| size_of_val(&*list) + 16)
}

impl<G: Game> Source for Numbered<G> {
    fn options(
        &self,
        Couple { part, heap }: Couple,
        table: &Table,
        options: &mut Options,
        context: &Context,
    ) -> Result<Listing, Stop> {
        let unlisted = self.with_part(part, |part| {
            part.options.iter().for_each(|list| add_listed(list, options));
            part.options.is_none().then(|| part.game.clone())
        });
        let Some(game) = unlisted else { return Ok(Listing { is_won: false, steps: 0 }) };
        let mut steps = 0;
        let Some(list) = self.list(&game, heap, table, &mut steps, context)? else {
            return Ok(Listing { is_won: true, steps });
        };
        add_listed(&list, options);
        self.bytes.fetch_add(size_of_val(&*list) + 16, Relaxed);
        self.bytes.fetch_sub(list_bytes(self.with_part(part, |part| part.options.replace(list))), Relaxed);
        Ok(Listing { is_won: false, steps })
    }

    fn record(&self, part: KeyedPart, value: u32) {
        self.bytes.fetch_sub(list_bytes(self.with_part(part, |part| part.options.take())), Relaxed);
        self.journal.write(|| Entry::Component(self.with_part(part, |part| part.game.to_string()), value));
    }

    fn endless(&self, part: KeyedPart) -> Stop {
        self.with_part(part, |part| endless(&part.game))
    }

    fn bytes(&self) -> usize {
        self.walk.bytes() + self.bytes.load(Relaxed)
    }

    fn forget(&mut self, keep: &dyn Fn([u64; 2]) -> bool) -> usize {
        let (mut bytes, mut free) = (0, 0);
        for (place, Locked(shard)) in self.shards.iter_mut().enumerate() {
            let shard = shard.get_mut().unwrap_or_else(PoisonError::into_inner);
            (shard.free, shard.indices) = Default::default();
            for index in 0..shard.parts.len() as u32 {
                let slot = &mut shard.parts[index as usize];
                let Some(part) = slot.as_mut().filter(|_| keep(Self::keyed((index, 0), place).key)) else {
                    *slot = None;
                    shard.free.push(index);
                    continue;
                };
                part.options = None;
                bytes += part.game.owned_bytes();
                let hash = self.hasher.hash_one(&part.game);
                shard.index(index, hash, &self.hasher);
            }
            bytes += shard.table_bytes();
            free += shard.free.len() * size_of::<Option<Part<G>>>();
        }
        *self.bytes.get_mut() = bytes;
        free
    }
}
