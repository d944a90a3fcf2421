//! The table as the threads of a search share it, with its journal.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use super::kernel::Kernel;
use super::table::Table;
use super::{Layout, is_below};
use crate::engine::Context;
use crate::engine::archive::Journal;
use crate::games::sylver::checkpoint::P_POSITIONS;
use crate::model::Stop;

/// An entry of the journal: P-positions, one after another, each as its gaps in every class but 0.
pub(in crate::games::sylver) type Found = Vec<u32>;

pub(super) struct Memo {
    table: RwLock<Table>,
    /// Held by whoever writes. A thread that waited for the table itself would starve among its readers.
    turn: Mutex<Option<Journal<Found>>>,
    pub is_kept: bool,
    pub root: Vec<u32>,
}

impl Memo {
    pub(super) fn new<K: Kernel>(layout: &Layout, bytes: usize, context: &Context) -> Result<Self, Stop> {
        let journal = Journal::open(context, || Some(P_POSITIONS.on(format!("sylver {}", layout.modulus()))));
        Ok(Self {
            table: RwLock::new(Table::new::<K>(&layout.counts, bytes, !context.is_proving())?),
            is_kept: journal.is_some(),
            turn: Mutex::new(journal),
            root: layout.counts.clone(),
        })
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, Table> {
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn into_table(self) -> Table {
        self.table.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Closes the journal, and gives once more the entries that have been taken in, if there are any.
    pub(super) fn stop_taking_in(&mut self) -> Option<impl Iterator<Item = Found> + use<>> {
        self.is_kept = false;
        let journal = self.turn().take()?;
        (journal.earlier.checkpoint() > 0).then(|| journal.earlier.again())
    }

    fn turn(&self) -> MutexGuard<'_, Option<Journal<Found>>> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Unless another thread has just done so.
    pub(super) fn make_room<K: Kernel>(&self, kernel: &K) {
        let _turn = self.turn();
        if self.read().is_crowded() {
            let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
            kernel.enter(
                #[inline(always)]
                || table.make_room(kernel),
            );
        }
    }

    /// Writes down new P-positions, and takes in those of earlier runs once that is worth while.
    pub(super) fn keep<K: Kernel>(
        &self,
        kernel: &K,
        found: &[K::Key],
        context: &Context,
    ) -> Result<(), Stop> {
        let mut turn = self.turn();
        let Some(journal) = &mut *turn else { return Ok(()) };
        if !found.is_empty() {
            journal.add(&found.iter().flat_map(|key| K::counts(key).take(self.root.len())).collect());
        }
        if !journal.is_worth_reading() {
            return Ok(());
        }
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        for entry in &mut journal.earlier {
            kernel.enter(
                #[inline(always)]
                || self.take_in(kernel, &mut table, &entry),
            );
            context.check_stop()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_in<K: Kernel>(&self, kernel: &K, table: &mut Table, entry: &Found) {
        let mut keys = Vec::new();
        for counts in entry.chunks_exact(self.root.len()) {
            if is_below(counts, &self.root) {
                let key = kernel.key(counts);
                let hash = kernel.hash(&key);
                kernel.prefetch(table.first_read(hash));
                kernel.prefetch(table.filter().word(hash));
                keys.push((key, hash));
            }
        }
        for (key, hash) in keys {
            if table.insert::<K>(&key, hash) == Some(true) {
                table.make_room(kernel);
            }
        }
    }
}
