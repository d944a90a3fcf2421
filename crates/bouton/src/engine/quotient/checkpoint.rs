//! The checkpoints of a quotient. Each is a whole candidate, and only suggests a monoid: its values are worked out again
//! and verified before anything rests on it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::monoid::{Element, Monoid};
use crate::engine::Context;
use crate::engine::archive::{Journal, Work};
use crate::model::Quantity;
use crate::util::clock::Instant;

const OUTCOMES: Work<'static> = Work("quotient");
const VALUES: Work<'static> = Work("quotient of values");

/// Checkpoints come after each quarter of the time so far, within these bounds. They are large, so they are rare.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(60)];

pub(crate) fn is_quotient(work: Work<'_>) -> bool {
    work == OUTCOMES || work == VALUES
}

/// An entry of the journal, and so part of the stored format.
#[derive(Serialize, Deserialize)]
struct Entry {
    /// For each generator, its product with each element. Element 0 is the identity.
    actions: Vec<Vec<u16>>,
    /// The image of each heap, or of each form.
    images: Vec<u32>,
}

pub(super) struct Snapshot {
    pub monoid: Monoid,
    pub images: Vec<Element>,
}

pub(super) struct Keeper {
    journal: Journal<Entry>,
    stored: Option<Snapshot>,
    opened: Instant,
    due: Instant,
    has_news: bool,
}

impl Keeper {
    pub(super) fn open(rules: &str, quantity: Quantity, context: &Context) -> Option<Self> {
        let work = if quantity == Quantity::Outcomes { OUTCOMES } else { VALUES };
        let mut journal = Journal::<Entry>::open(context, || Some(work.on(rules)))?;
        let fits = |order: usize| context.check_memory(order.saturating_mul(order).saturating_mul(4)).is_ok();
        let entries = journal
            .earlier
            .by_ref()
            .filter(|entry| entry.actions.first().is_some_and(|first| fits(first.len())));
        let stored = entries.max_by_key(|entry| entry.images.len()).and_then(|Entry { actions, images }| {
            let monoid = Monoid::from_actions(&actions, &context.without_step_budget())?;
            images
                .iter()
                .all(|&image| (image as usize) < monoid.order())
                .then_some(Snapshot { monoid, images })
        });
        let opened = Instant::now();
        Some(Self { journal, stored, opened, due: opened + PAUSES[0], has_news: false })
    }

    /// The latest of the earlier checkpoints that have got furthest.
    pub(super) fn stored(&self) -> Option<&Snapshot> {
        self.stored.as_ref()
    }

    pub(super) fn forget_stored(&mut self) {
        self.stored = None;
    }

    /// Takes note of a better candidate, and saves it if that is due.
    pub(super) fn note(&mut self, candidate: &Candidate) {
        self.has_news = true;
        if Instant::now() >= self.due {
            self.save(candidate);
        }
    }

    pub(super) fn save(&mut self, candidate: &Candidate) {
        if std::mem::take(&mut self.has_news) {
            let actions =
                candidate.generators().map(|generator| candidate.monoid.row(generator).to_vec()).collect();
            self.journal.add(&Entry { actions, images: candidate.images(0).to_vec() });
        }
        self.due = Instant::now() + (self.opened.elapsed() / 4).clamp(PAUSES[0], PAUSES[1]);
    }
}
