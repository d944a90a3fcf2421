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
use super::{SharedJournal, Source};
use crate::engine::{Context, Game, KeyedPart, Options, watch};
use crate::model::Stop;

/// More lets more threads work at once, and costs a little for each search.
const SHARDS: usize = 32;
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
        let (hash, place) = self.place(&game);
        let mut shard = self.shard(place);
        if let Some(found) = shard.find(hash, &game) {
            return Self::keyed(found, place);
        }
        let (before, owned) = (shard.table_bytes(), game.owned_bytes());
        let difficulty = game.difficulty().clamp(1, u32::MAX.into()) as u32;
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

    fn list(&self, game: &G, steps: &mut u64, context: &Context) -> Result<Box<[u32]>, Stop> {
        let mut list = Vec::new();
        for (bytes, pieces) in game.option_components() {
            *steps += STEPS_PER_MOVE + 4 * bytes as u64;
            if *steps > STEPS_BETWEEN_LOOKS {
                context.spend(std::mem::take(steps))?;
                context.check_memory(self.bytes() + 12 * list.len())?;
            }
            let start = list.len();
            list.extend([0, 0]);
            for piece in pieces {
                if let Some(value) = self.walk.peek(&piece) {
                    list[start] ^= value;
                    continue;
                }
                let part = self.number(piece);
                list.extend([u32::try_from(part.key[0]).map_err(|_| Stop::Memory)?, part.difficulty]);
                list[start + 1] += 1;
            }
        }
        context.check_memory(self.bytes())?;
        // Moves that a limit has cut short would prove something false.
        watch::stopped().map_or(Ok(list.into()), Err)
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
    fn options(&self, part: KeyedPart, options: &mut Options, context: &Context) -> Result<u64, Stop> {
        let unlisted = self.with_part(part, |part| {
            part.options.iter().for_each(|list| add_listed(list, options));
            part.options.is_none().then(|| part.game.clone())
        });
        let Some(game) = unlisted else { return Ok(0) };
        let mut steps = 0;
        let list = self.list(&game, &mut steps, context)?;
        add_listed(&list, options);
        self.bytes.fetch_add(size_of_val(&*list) + 16, Relaxed);
        self.bytes.fetch_sub(list_bytes(self.with_part(part, |part| part.options.replace(list))), Relaxed);
        Ok(steps)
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
