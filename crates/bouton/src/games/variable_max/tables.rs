//! Tables for one heap under any formula.
//!
//! For each heap and turn they hold how the answer depends on the maximum: the least take that wins, or
//! the takes at which the mex rises. Turns are worked backward from the last that the game can have.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::checkpoint::{Numbers, STRETCH, Watcher};
use super::{Takes, VariableMax};
use crate::engine::search::moves_where;
use crate::engine::{Context, Meter, Moves, Valuation};
use crate::model::{Convention, Goal, Quantity, Stats, Stop, Value};
use crate::util::words::count;

/// The largest heaps for formulas in `last` alone, in `turn` alone, and in both.
const LARGEST_FOR_OUTCOMES: [u32; 3] = [100_000_000, 50_000, 10_000];
const LARGEST_FOR_VALUES: [u32; 3] = [50_000, 2_000, 2_000];

/// For one heap in one turn: the answer under each maximum from 1 on.
trait Entry: Default + Numbers {
    const QUANTITY: Quantity;
    const LARGEST: [u32; 3];
    const NAME: &str;

    /// From the numbers of the options, by ascending take. Also gives the options looked at.
    fn new(options: impl Iterator<Item = u32>) -> (Self, u64);

    /// A number that is 0 exactly where the player to move loses.
    fn under(&self, maximum: u32) -> u32;

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// The least winning take, or 0 if there is none.
#[derive(Default)]
struct Least(u32);

impl Numbers for Least {
    fn numbers(&self) -> &[u32] {
        std::slice::from_ref(&self.0)
    }

    fn from_numbers(numbers: Vec<u32>) -> Self {
        Self(numbers.first().copied().unwrap_or(0))
    }
}

impl Entry for Least {
    const QUANTITY: Quantity = Quantity::Outcomes;
    const LARGEST: [u32; 3] = LARGEST_FOR_OUTCOMES;
    const NAME: &str = "outcomes";

    fn new(options: impl Iterator<Item = u32>) -> (Self, u64) {
        let mut tried = 0;
        let wins = options.inspect(|_| tried += 1).any(|option| option == 0);
        (Self(if wins { tried } else { 0 }), tried.into())
    }

    fn under(&self, maximum: u32) -> u32 {
        u32::from((1..=maximum).contains(&self.0))
    }
}

/// Entry v is the least maximum under which all of 0..=v are options.
#[derive(Default)]
struct Rises(Vec<u32>);

impl Numbers for Rises {
    fn numbers(&self) -> &[u32] {
        &self.0
    }

    fn from_numbers(numbers: Vec<u32>) -> Self {
        Self(numbers)
    }
}

impl Entry for Rises {
    const QUANTITY: Quantity = Quantity::Values;
    const LARGEST: [u32; 3] = LARGEST_FOR_VALUES;
    const NAME: &str = "Grundy values";

    fn new(options: impl Iterator<Item = u32>) -> (Self, u64) {
        let (mut rises, mut seen, mut taken) = (Vec::new(), Vec::new(), 0);
        for option in options {
            taken += 1;
            seen.resize(seen.len().max(option as usize + 2), false);
            seen[option as usize] = true;
            while seen[rises.len()] {
                rises.push(taken);
            }
        }
        (Self(rises), 4 * u64::from(taken))
    }

    fn under(&self, maximum: u32) -> u32 {
        self.0.partition_point(|&taken| taken <= maximum) as u32
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + 16 + 4 * self.0.capacity()
    }
}

/// The entries of all heaps in one turn, and the maximum there after each take.
struct Layer<E> {
    entries: Vec<E>,
    maximums: Vec<u32>,
    /// The number of a position without a move: 1 in misère play.
    stuck: u32,
}

impl<E: Entry> Layer<E> {
    /// The layer of the next turn, for heaps below `heap`.
    fn after_a_move(
        game: &VariableMax,
        heap: &BigUint,
        convention: Convention,
        context: &Context,
    ) -> Result<Self, Stop> {
        let mut watcher = Watcher::keeping(&game.single(heap.clone()), E::QUANTITY, convention, context);
        Self::watched(game, heap, convention, &mut watcher, context)
    }

    fn watched(
        game: &VariableMax,
        heap: &BigUint,
        convention: Convention,
        watcher: &mut Watcher,
        context: &Context,
    ) -> Result<Self, Stop> {
        let (kind, is_layered) = (game.table_kind(), game.rule.uses_turn);
        let heap = heap.to_u32().filter(|&heap| heap <= E::LARGEST[kind]).ok_or_else(|| {
            Stop::Beyond(format!(
                "no theorem here gives the {} of this formula, and its table stops at heaps of {}",
                E::NAME,
                count(E::LARGEST[kind].into())
            ))
        })?;
        context.check_memory(heap as usize * 2 * (4 + size_of::<E>()))?;
        let (mut meter, stuck) = (Meter::new(context), u32::from(convention == Convention::Misere));
        let mut later = Self { entries: Vec::new(), maximums: Vec::new(), stuck };
        let (last_turn, mut stored) =
            watcher.recall().unwrap_or((if is_layered { heap } else { heap.min(1) }, Vec::new()));
        for turns_on in (1..=last_turn).rev() {
            // By now each turn has taken a counter, and a maximum matters only while one is left.
            let largest = heap - turns_on;
            let mut layer = Self { entries: std::mem::take(&mut stored), maximums: Vec::new(), stuck };
            let mut seen = layer.entries.len();
            layer.entries.reserve_exact((largest as usize + 1).saturating_sub(seen));
            for last in 1..=if game.rule.uses_last { largest } else { largest.min(1) } {
                meter.spend(16)?;
                layer
                    .maximums
                    .push(game.formula(&u64::from(last).into(), turns_on.into(), 32)?.clamped_small(heap));
            }
            let mut bytes: usize = layer.entries.iter().map(|entry| 2 * entry.bytes()).sum();
            for size in seen as u32..=largest {
                let next = if is_layered { &later } else { &layer };
                let (entry, tried) = E::new((1..=size).map(|taken| next.after(size, taken)));
                meter.spend(1 + tried / 2)?;
                bytes += 2 * entry.bytes();
                context.check_memory(bytes)?;
                layer.entries.push(entry);
                if size == largest || (!is_layered && layer.entries.len() == seen + STRETCH) {
                    watcher.see(turns_on, &layer.entries, seen, is_layered)?;
                    seen = layer.entries.len();
                }
            }
            later = layer;
        }
        Ok(later)
    }

    /// The number of the position in this turn after a take from a heap.
    #[inline]
    fn after(&self, heap: u32, taken: u32) -> u32 {
        if heap == taken {
            return self.stuck;
        }
        match self.maximums[(taken as usize).min(self.maximums.len()) - 1] {
            0 => self.stuck,
            maximum => self.entries[(heap - taken) as usize].under(maximum),
        }
    }

    /// The number of a heap in the turn before, under a maximum that is at most the heap.
    fn before(&self, heap: u32, maximum: u32) -> u32 {
        if maximum == 0 {
            self.stuck
        } else {
            E::new((1..=maximum).map(|taken| self.after(heap, taken))).0.under(maximum)
        }
    }
}

fn small(number: &BigUint) -> u32 {
    number.to_u32().unwrap_or(u32::MAX)
}

pub(super) fn takes(
    game: &VariableMax,
    heap: &BigUint,
    convention: Convention,
    context: &Context,
) -> Result<Takes<'static>, Stop> {
    let (layer, heap) =
        (Layer::<Least>::after_a_move(game, heap, convention, &context.with_default_budget())?, small(heap));
    let reason =
        format!("A table holds the least winning take of each of the {} smaller heaps.", count(heap.into()));
    let winning = (1..=heap).filter(move |&taken| layer.after(heap, taken) == 0).map(BigUint::from);
    Ok(Takes { winning: Box::new(winning), reason, working: None, stats: Stats::table(heap.into()) })
}

pub(super) struct Valued<'a> {
    game: &'a VariableMax,
    layer: Layer<Rises>,
    heap: u32,
    value: u32,
}

impl<'a> Valued<'a> {
    pub(super) fn new(game: &'a VariableMax, heap: &BigUint, context: &Context) -> Result<Self, Stop> {
        let (layer, heap) = (Layer::after_a_move(game, heap, Convention::Normal, context)?, small(heap));
        Ok(Self { game, value: layer.before(heap, small(&game.maximum()?)), layer, heap })
    }
}

impl Valuation for Valued<'_> {
    fn value(&self) -> Value {
        Value::wild(self.value.into())
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        moves_where(self.game, context, move |to| {
            Ok(goal.value == self.layer.after(self.heap, self.heap - small(&to.sizes[0])).into())
        })
    }

    fn explain(&self, _: Convention) -> String {
        format!("A table of all smaller heaps under every maximum gives the Grundy value {}.", self.value)
    }

    fn stats(&self) -> Stats {
        Stats::table(self.heap.into())
    }

    fn held_bytes(&self) -> usize {
        self.layer.entries.iter().map(Entry::bytes).sum()
    }
}

impl VariableMax {
    /// The index into the lists of largest heaps.
    fn table_kind(&self) -> usize {
        if self.rule.uses_turn { 1 + usize::from(self.rule.uses_last) } else { 0 }
    }

    pub(crate) fn largest_tabled(&self, quantity: Quantity) -> u64 {
        let largest = if quantity == Quantity::Values { LARGEST_FOR_VALUES } else { LARGEST_FOR_OUTCOMES };
        largest[self.table_kind()].into()
    }

    /// The values, or else numbers that are 0 at the P-positions, of each heap up to `to` under these settings.
    pub(crate) fn openings(
        &self,
        to: u64,
        quantity: Quantity,
        convention: Convention,
        context: &Context,
    ) -> Result<Vec<u32>, Stop> {
        if quantity == Quantity::Values {
            self.list::<Rises>(to, convention, context)
        } else {
            self.list::<Least>(to, convention, context)
        }
    }

    /// Makes the table for this game's one heap, only for a watcher to see.
    pub(super) fn watch_table(
        &self,
        quantity: Quantity,
        convention: Convention,
        watcher: &mut Watcher,
        context: &Context,
    ) -> Result<(), Stop> {
        match quantity {
            Quantity::Values => {
                Layer::<Rises>::watched(self, &self.sizes[0], convention, watcher, context).map(drop)
            }
            Quantity::Outcomes => {
                Layer::<Least>::watched(self, &self.sizes[0], convention, watcher, context).map(drop)
            }
        }
    }

    fn list<E: Entry>(&self, to: u64, convention: Convention, context: &Context) -> Result<Vec<u32>, Stop> {
        let (layer, mut meter) =
            (Layer::<E>::after_a_move(self, &to.into(), convention, context)?, Meter::new(context));
        let opening = |heap: u32| {
            meter.spend(256)?;
            Ok(layer.before(heap, small(&self.single(heap.into()).maximum()?)))
        };
        (0..=to as u32).map(opening).collect()
    }
}
