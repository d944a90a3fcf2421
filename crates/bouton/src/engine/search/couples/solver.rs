//! Decides couples on all threads, and makes room whenever the memory is full.

use std::sync::atomic::AtomicBool;

use super::estimates::Estimates;
use super::table::{Knowledge, Plan, Table};
use super::worker::{Shared, Worker};
use super::{Couple, Source};
use crate::engine::{Context, KeyedPart};
use crate::model::Stop;
use crate::util::threads::Threads;

/// The work that one thread does alone. It keeps small searches the same from run to run, and spares them the threads.
const SOLO_STEPS: u64 = 2_000_000;
/// How often room may be made for one couple while the values kept hardly grow. After that, most work would be repeated.
const MAX_PURGES: u32 = 16;
/// More estimates spare some work. Each takes four bytes.
const TABLE_BYTES_PER_ESTIMATE: usize = 7;
/// The paths of all threads may take one byte for so many of the memory.
const MEMORY_PER_PATH_BYTE: usize = 8;

pub(super) struct Solver {
    table: Table,
    estimates: Estimates,
    dropped: u64,
    /// The most values that it has kept when making room.
    most_values: usize,
}

impl Solver {
    pub(super) fn new() -> Self {
        Self { table: Table::new(), estimates: Estimates::new(1 << 10), dropped: 0, most_values: 0 }
    }

    pub(super) fn positions(&self) -> u64 {
        self.dropped + self.table.len() as u64
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes() + self.estimates.bytes()
    }

    /// Takes in a value from a checkpoint. Once the memory is full, it takes no more.
    pub(super) fn recall(&mut self, part: KeyedPart, value: u32, context: &Context) -> Result<(), Stop> {
        if !self.table.is_full() || self.grow(0, context)? {
            self.table.add(part, Knowledge::of_value(value));
        }
        Ok(())
    }

    pub(super) fn known_value(&self, part: KeyedPart) -> Option<u32> {
        self.table.get(part.key).value()
    }

    /// The value of one component.
    pub(super) fn value(
        &mut self,
        part: KeyedPart,
        source: &mut dyn Source,
        context: &Context,
    ) -> Result<u32, Stop> {
        let mut heap = 0;
        loop {
            if let Some(value) = self.known_value(part) {
                return Ok(value);
            } else if self.is_lost(Couple { part, heap }, source, context)? {
                return Ok(heap);
            }
            heap += 1;
        }
    }

    /// What is known already is said whatever the limits.
    pub(super) fn is_lost(
        &mut self,
        couple: Couple,
        source: &mut dyn Source,
        context: &Context,
    ) -> Result<bool, Stop> {
        let (mut threads, mut purges) = (None, 0);
        let solo = context.with_step_budget(SOLO_STEPS);
        loop {
            if let Some(is_lost) = self.table.get(couple.part.key).is_lost_beside(couple.heap) {
                return Ok(is_lost);
            }
            context.spend(1)?;
            // A budget of steps must buy the same work on any machine.
            let is_alone = context.threads() == 1 || context.has_step_budget();
            let limits = if is_alone || threads.is_some() { context } else { &solo };
            match self.run(couple, source, threads.as_ref(), limits) {
                Ok(Some(is_lost)) => return Ok(is_lost),
                Ok(None) if self.grow(source.bytes(), context)? => {}
                Ok(None) | Err(Stop::Memory) => self.shrink(couple.part, source, &mut purges, context)?,
                Err(Stop::Effort) if !is_alone => {
                    threads = Some(Threads::beside_caller(context.threads() - 1))
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    /// Works until the couple is decided or the table is full.
    fn run(
        &self,
        couple: Couple,
        source: &dyn Source,
        threads: Option<&Threads>,
        context: &Context,
    ) -> Result<Option<bool>, Stop> {
        let (is_over, for_paths) = (AtomicBool::new(false), context.memory() / MEMORY_PER_PATH_BYTE);
        let shared = Shared {
            source,
            table: &self.table,
            estimates: &self.estimates,
            is_over: threads.map(|_| &is_over),
            path_memory: for_paths / threads.map_or(1, |_| context.threads()),
        };
        let context = context.without_memory(self.bytes() + for_paths);
        let work = || Worker::new(shared, &context).decide(couple);
        let Some(threads) = threads else { return work() };
        let (mut others, mut own) = (vec![Ok(None); context.threads() - 1], Ok(None));
        threads.alongside(&mut others, |result| *result = context.watch(work).0, || own = work());
        let usefulness = |result: &Result<Option<bool>, Stop>| match result {
            Ok(Some(_)) => 3,
            Err(Stop::Memory) => 1,
            Err(_) => 2,
            Ok(None) => 0,
        };
        others
            .into_iter()
            .fold(own, |best, other| if usefulness(&other) > usefulness(&best) { other } else { best })
    }

    /// What a table of so many bytes needs with its estimates, while the old estimates are still there.
    fn needs(table_bytes: usize, context: &Context) -> usize {
        let estimates = 2 * size_of::<u32>() * (table_bytes / TABLE_BYTES_PER_ESTIMATE);
        table_bytes.saturating_add(estimates).saturating_add(context.memory() / MEMORY_PER_PATH_BYTE)
    }

    /// Enlarges the table, if that fits beside the bytes that are `held`.
    fn grow(&mut self, held: usize, context: &Context) -> Result<bool, Stop> {
        let plan = self.table.plan();
        if context.check_memory(Self::needs(plan.bytes(), context).saturating_add(held)).is_err() {
            return Ok(false);
        }
        self.resize(&plan, context).map(|()| true)
    }

    fn resize(&mut self, plan: &Plan, context: &Context) -> Result<(), Stop> {
        self.table.resize(plan, || context.check_clock())?;
        self.estimates = self.estimates.resized(self.table.bytes() / TABLE_BYTES_PER_ESTIMATE);
        Ok(())
    }

    /// Drops what is quickest to find again, until there is room to go on: first the lists of moves, then which
    /// couples are won, and at last the values of the easier half of the components.
    fn shrink(
        &mut self,
        root: KeyedPart,
        source: &mut dyn Source,
        purges: &mut u32,
        context: &Context,
    ) -> Result<(), Stop> {
        let (mut least_rank, mut rebuilt) = (None, Err(Stop::Memory));
        while least_rank < Some(Knowledge::RANKS) {
            let keep = |known: Knowledge| {
                least_rank.is_none_or(|rank| known.value().is_some() && known.rank() >= rank)
            };
            // The table and the source must drop the same keys, because the source gives them out again.
            let before = self.table.len();
            if least_rank.is_some() {
                self.table.retain(&keep);
            }
            self.dropped += (before - self.table.len()) as u64;
            let plan = self.table.plan();
            let free = source.forget(&|key| key == root.key || self.table.contains(key));
            let held = source.bytes().max((source.bytes() - free) / 2 * 3) + context.memory() / 16;
            if context.check_memory(Self::needs(plan.bytes(), context).saturating_add(held)).is_ok() {
                rebuilt = self.resize(&plan, context);
                break;
            }
            least_rank = Some(least_rank.map_or(0, |rank| self.rank_above_easier_half().max(rank + 1)));
        }
        let values = self.table.values_by_rank().iter().sum::<usize>();
        *purges += u32::from(values <= self.most_values + self.most_values / 32);
        self.most_values = self.most_values.max(values);
        if *purges > MAX_PURGES { Err(Stop::Memory) } else { rebuilt }
    }

    fn rank_above_easier_half(&self) -> usize {
        let counts = self.table.values_by_rank();
        let half = counts.iter().sum::<usize>() / 2;
        let mut easier = 0;
        let is_half_passed = |count: &usize| {
            easier += count;
            easier >= half
        };
        counts.iter().position(is_half_passed).map_or(Knowledge::RANKS, |rank| rank + 1)
    }
}
