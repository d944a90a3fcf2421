//! Histories as checkpoints. A sweep is the same in every run, so stretches that overlap agree.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::history::{End, History};
use super::{Automaton, Forgetting};
use crate::engine::Context;
use crate::engine::archive::{Journal, Reader};
use crate::model::Stop;

/// An entry of the journal: some levels of one even part.
#[derive(Serialize, Deserialize)]
pub(in crate::games::sylver) struct Stretch {
    half: u128,
    ideals: usize,
    first_level: usize,
    /// The odd parts that are P for the first time, each with its number.
    numbers: Vec<(u128, u32)>,
    /// How many are P on each level, and which.
    counts: Vec<u32>,
    losing: Vec<u32>,
    wins: Vec<usize>,
    end: End,
}

impl Stretch {
    fn levels(&self) -> Range<usize> {
        self.first_level..self.first_level.saturating_add(self.counts.len())
    }
}

impl History {
    /// How much [`Self::write`] would write.
    pub(super) fn unwritten(&self) -> usize {
        self.levels() - self.written.0 + self.losing.len()
            - self.starts[self.written.0 - self.forgotten] as usize
    }

    pub(super) fn write(&mut self, half: u128, journal: &mut Journal<Stretch>) {
        let (first_level, first_number) = self.written;
        let starts = &self.starts[first_level - self.forgotten..];
        let numbers = self.numbers.iter().filter(|&(_, &number)| number as usize >= first_number);
        journal.add(&Stretch {
            half,
            ideals: self.ideals,
            first_level,
            numbers: numbers.map(|(&ideal, &number)| (ideal, number)).collect(),
            counts: starts.windows(2).map(|pair| pair[1] - pair[0]).collect(),
            losing: self.losing[starts[0] as usize..].to_vec(),
            wins: self.wins.clone(),
            end: self.end,
        });
        self.written = (self.levels(), self.numbers.len());
    }

    fn take_in(&mut self, stretch: Stretch) {
        let reached = stretch.first_level..=stretch.levels().end;
        let first = stretch.first_level.checked_sub(self.forgotten);
        let period_start = match stretch.end {
            End::Repeats { period } => reached.end().checked_sub(period),
            _ => Some(self.forgotten),
        };
        let fits = u32::try_from(self.losing.len() + stretch.losing.len()).is_ok();
        let continues = self.end == End::Open && reached.contains(&self.levels());
        let Some(first) = first.filter(|_| continues && fits) else { return };
        self.starts.truncate(first + 1);
        self.losing.truncate(self.starts[first] as usize);
        self.starts.extend(stretch.counts.iter().scan(self.losing.len() as u32, |start, count| {
            *start += count;
            Some(*start)
        }));
        self.losing.extend(stretch.losing);
        self.numbers.extend(stretch.numbers);
        (self.ideals, self.wins, self.end) = (stretch.ideals, stretch.wins, stretch.end);
        if period_start < Some(self.forgotten) {
            // The period is partly forgotten, and will be found again.
            self.end = End::Open;
        }
        self.written = (self.levels(), self.numbers.len());
    }

    /// The level on which each numbered odd part is first P. They are numbered in that order.
    fn debuts(&self) -> Vec<usize> {
        let mut debuts = Vec::new();
        for level in 0..self.levels() {
            let numbered = self.at(level).iter().max().map_or(0, |&number| number as usize + 1);
            debuts.resize(numbered.max(debuts.len()), level);
        }
        debuts
    }

    /// Whether a stretch is true. This history has got as far, and to its end if the stretch claims one.
    fn bears_out(&self, stretch: &Stretch, debuts: &[usize]) -> bool {
        let at = |level| self.kept_for(level).map_or(&[][..], |kept| self.at(kept));
        let Range { start, end } = stretch.levels();
        let new =
            debuts.partition_point(|&level| level < start)..debuts.partition_point(|&level| level < end);
        let numbers = stretch.numbers.iter().map(|&(_, number)| number as usize).sorted();
        let ends_alike = match (stretch.end, self.end) {
            (End::Open, _) => true,
            (End::Dies, End::Dies) => (end..self.levels()).all(|level| at(level).is_empty()),
            (End::Repeats { period }, End::Repeats { period: own }) if (1..=end).contains(&period) => {
                (end - period..end.max(self.levels()) + own).all(|level| at(level) == at(level + period))
            }
            _ => false,
        };
        ends_alike
            && stretch.ideals == self.ideals
            && (start..end).map(|level| at(level).len() as u32).eq(stretch.counts.iter().copied())
            && (start..end).flat_map(at).eq(&stretch.losing)
            && numbers.eq(new)
            && stretch.numbers.iter().all(|(ideal, number)| self.numbers.get(ideal) == Some(number))
            && stretch.wins.iter().eq(self.wins.iter().filter(|&&win| win < end))
    }
}

impl Automaton {
    /// Takes in what earlier runs have swept. After a stop it goes on where it was.
    pub(in crate::games::sylver) fn recall(&mut self, context: &Context) -> Result<(), Stop> {
        let mut journal = self.journal.take();
        let read = journal.as_mut().map_or(Ok(()), |journal| self.read(&mut journal.earlier, context));
        self.journal = journal;
        read
    }

    fn read(&mut self, stretches: &mut Reader<Stretch>, context: &Context) -> Result<(), Stop> {
        while self.bytes <= context.memory()
            && let Some(stretch) = stretches.next()
        {
            let kept = self.levels_to_keep(context);
            let history = Rc::make_mut(self.histories.entry(stretch.half).or_insert_with(|| {
                self.bytes += History::new().bytes();
                Rc::new(History::new())
            }));
            self.bytes -= history.bytes();
            history.take_in(stretch);
            history.forget_below(usize::MAX, kept);
            self.bytes += history.bytes();
            context.check_stop()?;
        }
        Ok(())
    }

    /// The even part of the first stretch that a new sweep contradicts.
    pub(in crate::games::sylver) fn first_wrong(
        stretches: impl Fn() -> Reader<Stretch>,
        context: &Context,
    ) -> Result<Option<u128>, Stop> {
        let mut fresh = Self { forgetting: Forgetting::Never, ..Self::default() };
        let (mut extents, mut count) = (BTreeMap::<u128, (usize, bool)>::new(), 0);
        for stretch in stretches() {
            count += 1;
            let (levels, has_ended) = extents.entry(stretch.half).or_default();
            *levels = stretch.levels().end.max(*levels);
            *has_ended |= stretch.end != End::Open;
        }
        for (&half, &(levels, has_ended)) in &extents {
            if has_ended {
                fresh.odd(half, context)?;
            }
            fresh.history(half, 0..levels, context)?;
        }
        let mut debuts = HashMap::new();
        // Another process may have added more since.
        for stretch in stretches().take(count) {
            context.check_stop()?;
            let history = &fresh.histories[&stretch.half];
            if !history.bears_out(&stretch, debuts.entry(stretch.half).or_insert_with(|| history.debuts())) {
                return Ok(Some(stretch.half));
            }
        }
        Ok(None)
    }
}
