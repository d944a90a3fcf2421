//! The search for a game that has keys of its own.

use std::sync::{Arc, PoisonError};

use hashbrown::HashSet;

use super::super::checkpoint::Entry;
use super::solver::Solver;
use super::table::Table;
use super::{Couple, Listing, SharedJournal, Source};
use crate::engine::{Context, KeyedPart, KeyedRules, Meter, Options, Packed};
use crate::model::Stop;

struct Rules {
    rules: Arc<dyn KeyedRules>,
    journal: SharedJournal,
    /// What the checkpoints of this run call them.
    number: u32,
}

impl Source for Rules {
    fn options(
        &self,
        couple: Couple,
        _: &Table,
        options: &mut Options,
        _: &Context,
    ) -> Result<Listing, Stop> {
        self.rules.options(couple.part.key(), options);
        Ok(Listing { is_won: false, steps: 0 })
    }

    fn record(&self, KeyedPart { key, difficulty }: KeyedPart, value: u32) {
        self.journal.write(|| Entry::Key { rules: self.number, key, difficulty, value });
    }

    fn endless(&self, part: KeyedPart) -> Stop {
        Stop::Beyond(format!("play can return to the key {}, so it need not end", part.key()))
    }
}

pub(in super::super) struct Keyed {
    source: Rules,
    solver: Solver,
}

impl Keyed {
    /// A search that keeps no checkpoints.
    pub(in super::super) fn new(packed: &Packed) -> Self {
        let source = Rules { rules: Arc::clone(&packed.rules), journal: SharedJournal::default(), number: 0 };
        Self { source, solver: Solver::new() }
    }

    /// Takes in what earlier runs found under rules of the same name.
    pub(super) fn resumed(
        packed: &Packed,
        journal: SharedJournal,
        number: u32,
        context: &Context,
    ) -> Result<Self, Stop> {
        let mut keyed = Self::new(packed);
        let name = packed.rules.name();
        if let Some(journal) = &journal.0 {
            let mut earlier = journal.lock().unwrap_or_else(PoisonError::into_inner).earlier.restarted();
            // Reading is not the search's own work, so it need not fit into a budget.
            let context = context.without_step_budget();
            let (mut namesakes, mut meter) = (HashSet::new(), Meter::new(&context));
            while let Some(entry) = earlier.next() {
                meter.spend(16)?;
                match entry {
                    Entry::Rules(number, known) if known == name => {
                        _ = namesakes.insert((earlier.run, number))
                    }
                    Entry::Key { rules, key, difficulty, value }
                        if namesakes.contains(&(earlier.run, rules)) =>
                    {
                        keyed.solver.recall(KeyedPart { key, difficulty }, value, &context)?;
                    }
                    _ => {}
                }
            }
        }
        journal.write(|| Entry::Rules(number, name.to_owned()));
        (keyed.source.journal, keyed.source.number) = (journal, number);
        Ok(keyed)
    }

    pub(super) fn is_for(&self, packed: &Packed) -> bool {
        self.source.rules.name() == packed.rules.name()
    }

    pub(super) fn positions(&self) -> u64 {
        self.solver.positions()
    }

    pub(super) fn bytes(&self) -> usize {
        self.solver.bytes()
    }

    pub(super) fn known_value(&self, sum: &Options) -> Option<u32> {
        sum.parts.iter().try_fold(sum.heap, |total, &part| Some(total ^ self.solver.known_value(part)?))
    }

    pub(super) fn value(&mut self, sum: &Options, context: &Context) -> Result<u32, Stop> {
        self.value_of_parts(&sum.parts, context).map(|value| value ^ sum.heap)
    }

    fn value_of_parts(&mut self, parts: &[KeyedPart], context: &Context) -> Result<u32, Stop> {
        parts
            .iter()
            .try_fold(0, |total, &part| Ok(total ^ self.solver.value(part, &mut self.source, context)?))
    }

    pub(in super::super) fn has_value(
        &mut self,
        sum: &Options,
        value: u32,
        context: &Context,
    ) -> Result<bool, Stop> {
        let mut parts = sum.parts.clone();
        parts.sort_by_key(|&part| (self.solver.known_value(part).is_none(), part.difficulty));
        let Some(part) = parts.pop() else { return Ok(value == sum.heap) };
        let heap = value ^ sum.heap ^ self.value_of_parts(&parts, context)?;
        self.solver.is_lost(Couple { part, heap }, &mut self.source, context)
    }
}
