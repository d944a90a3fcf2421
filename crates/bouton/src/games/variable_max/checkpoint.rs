//! The checkpoints of a formula's table: the latest whole layer, or stretches of the only one.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::VariableMax;
use crate::engine::Context;
use crate::engine::archive::{Archive, Journal, Reader, VerifyError, Work, subject_of};
use crate::model::{Convention, Quantity, Stop};

/// The table for one heap under a formula.
pub(super) const TABLE: Work<'_> = Work("table");
/// The heaps in one stretch of a table that has one layer.
pub(super) const STRETCH: usize = 1 << 10;

/// An entry of the journal, and so part of the stored format.
#[derive(Serialize, Deserialize)]
pub(super) struct Stretch {
    /// Whether the table is of Grundy values, and whether it is for misère play.
    kind: (bool, bool),
    turns_on: u32,
    from: usize,
    /// For each heap, the least winning take or the takes at which the mex rises.
    heaps: Vec<Vec<u32>>,
}

/// What is kept of one heap in one turn.
pub(super) trait Numbers {
    fn numbers(&self) -> &[u32];

    fn from_numbers(numbers: Vec<u32>) -> Self;
}

/// Sees a table as it is made.
pub(super) enum Watcher {
    Nobody,
    Keeping((bool, bool), Journal<Stretch>),
    /// The stretches that are yet to be compared, in the order of making, and whether one was wrong.
    Checking(VecDeque<Stretch>, bool),
}

impl Watcher {
    /// The game must have the one heap that the table is for.
    pub(super) fn keeping(
        game: &VariableMax,
        quantity: Quantity,
        convention: Convention,
        context: &Context,
    ) -> Self {
        let kind = (quantity == Quantity::Values, convention == Convention::Misere);
        let journal = Journal::open(context, || Some(TABLE.on(subject_of(game, context)?)));
        journal.map_or(Self::Nobody, |journal| Self::Keeping(kind, journal))
    }

    /// The latest layer of earlier runs, as far as they got, with its turn.
    pub(super) fn recall<E: Numbers>(&mut self) -> Option<(u32, Vec<E>)> {
        let Self::Keeping(kind, journal) = self else { return None };
        let mut latest: Option<(u32, Vec<E>)> = None;
        // Stretches that lie beyond a gap, until a later run fills it.
        let mut ahead: Vec<Stretch> = Vec::new();
        for stretch in journal.earlier.by_ref().filter(|stretch| stretch.kind == *kind) {
            if stretch.from == 0 && latest.as_ref().is_none_or(|&(turns_on, _)| stretch.turns_on < turns_on) {
                latest = Some((stretch.turns_on, Vec::new()));
            }
            let Some((turns_on, entries)) = latest.as_mut() else { continue };
            ahead.push(stretch);
            ahead.retain(|stretch| stretch.turns_on == *turns_on);
            while let Some(at) = ahead.iter().position(|stretch| stretch.from <= entries.len()) {
                let stretch = ahead.swap_remove(at);
                let known = entries.len() - stretch.from;
                entries.extend(stretch.heaps.into_iter().skip(known).map(E::from_numbers));
            }
        }
        latest
    }

    /// Takes note of a layer whose entries are new from `from` on. One of many layers may be left out.
    pub(super) fn see<E: Numbers>(
        &mut self,
        turns_on: u32,
        entries: &[E],
        from: usize,
        is_one_of_many: bool,
    ) -> Result<(), Stop> {
        match self {
            Self::Keeping(kind, journal) if from < entries.len() && (!is_one_of_many || journal.is_due()) => {
                let heaps = entries[from..].iter().map(|entry| entry.numbers().to_vec()).collect();
                journal.add(&Stretch { kind: *kind, turns_on, from, heaps });
            }
            Self::Checking(stretches, is_wrong) => {
                let is_made = |stretch: &mut Stretch| {
                    stretch.turns_on == turns_on && stretch.from + stretch.heaps.len() <= entries.len()
                };
                while let Some(stretch) = stretches.pop_front_if(is_made) {
                    *is_wrong |= stretch
                        .heaps
                        .iter()
                        .zip(&entries[stretch.from..])
                        .any(|(stored, entry)| stored != entry.numbers());
                }
                if stretches.is_empty() {
                    return Err(Stop::Effort);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Makes each table of a topic again, as far as its checkpoints go.
pub(super) fn confirm_table(
    game: &VariableMax,
    archive: &Arc<dyn Archive>,
    context: &Context,
) -> Result<(), VerifyError> {
    let topic = &TABLE.on(game);
    for kind in [(false, false), (false, true), (true, false), (true, true)] {
        let mut stretches: Vec<Stretch> =
            Reader::new(archive, topic).filter(|stretch: &Stretch| stretch.kind == kind).collect();
        if stretches.is_empty() {
            continue;
        }
        stretches
            .sort_by_key(|stretch| (std::cmp::Reverse(stretch.turns_on), stretch.from + stretch.heaps.len()));
        let mut watcher = Watcher::Checking(stretches.into(), false);
        let quantity = if kind.0 { Quantity::Values } else { Quantity::Outcomes };
        let made = game.watch_table(
            quantity,
            if kind.1 { Convention::Misere } else { Convention::Normal },
            &mut watcher,
            context,
        );
        match (watcher, made) {
            (Watcher::Checking(left, false), _) if left.is_empty() => {}
            (Watcher::Checking(_, false), Err(stop)) => return Err(stop.into()),
            _ => return Err(VerifyError::Wrong("a checkpoint has a false entry of the table".to_owned())),
        }
    }
    Ok(())
}
