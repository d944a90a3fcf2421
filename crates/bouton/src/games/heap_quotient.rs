//! The misère quotient of the heaps of some rules, up to any heap.

use std::sync::Arc;

use super::OneHeap;
use crate::engine::quotient::{Builder, Element, ImagePeriod, Ladder, Quotient};
use crate::engine::search::Explorer;
use crate::engine::{Cached, Context};
use crate::model::{Quantity, Stop};
use crate::util::words::count;

enum Source {
    /// The heaps are rungs, from this one on.
    Ladder(Arc<dyn Ladder>, u64),
    /// Each heap is a sum of forms. It comes with the number of forms that the heaps up to it need.
    Forms(Box<Explorer>, Vec<(Vec<u32>, u64)>),
}

pub(crate) struct HeapQuotient {
    rules: Arc<dyn OneHeap>,
    source: Source,
    builder: Builder,
}

/// The quotient of the first heaps alone.
pub(crate) struct Partial {
    pub quotient: Quotient,
    /// The image of each of those heaps.
    pub images: Vec<Element>,
    /// With this, it is the quotient of all heaps.
    pub period: Option<ImagePeriod>,
}

impl HeapQuotient {
    pub(crate) fn new(rules: Arc<dyn OneHeap>, quantity: Quantity, context: &Context) -> Self {
        let (name, source) = match rules.ladder() {
            Some((ladder, offset)) => (ladder.name(), Source::Ladder(ladder, offset)),
            None => (rules.rules_notation(), Source::Forms(Box::new(Explorer::new()), Vec::new())),
        };
        Self { rules, source, builder: Builder::kept(&name, quantity, context) }
    }

    /// Whether a theorem could show that it covers every heap.
    pub(crate) fn may_complete(&self) -> bool {
        matches!(&self.source, Source::Ladder(ladder, _) if ladder.may_repeat())
    }

    pub(crate) fn bytes(&self) -> usize {
        let explored = match &self.source {
            Source::Ladder(..) => 0,
            Source::Forms(explorer, heaps) => explorer.bytes() + 96 * heaps.len(),
        };
        self.builder.bytes() + explored
    }

    /// As [`Builder::trial_order`].
    pub(crate) fn trial_order(&self) -> Option<usize> {
        self.builder.trial_order()
    }

    /// The number of heaps, from 0, whose images are known.
    pub(crate) fn covered(&self) -> u64 {
        match (&self.source, self.builder.covered(0)) {
            (Source::Ladder(..), u64::MAX) => u64::MAX,
            (Source::Ladder(_, offset), rungs) => rungs.saturating_sub(*offset),
            (Source::Forms(_, heaps), forms) => heaps.partition_point(|&(_, needed)| needed <= forms) as u64,
        }
    }

    /// Goes on until this heap is covered.
    pub(crate) fn reach(&mut self, heap: u64, context: &Context) -> Result<(), Stop> {
        let (explorer, heaps) = match &mut self.source {
            Source::Ladder(ladder, offset) => {
                return self.builder.reach(&[&**ladder], &[heap.saturating_add(*offset + 1)], context);
            }
            Source::Forms(explorer, heaps) => (explorer, heaps),
        };
        loop {
            let forms = heaps.last().map_or(0, |&(_, forms)| forms);
            self.builder.reach(&[explorer.ladder()], &[forms], &context.without_memory(explorer.bytes()))?;
            let done = heaps.len() as u64;
            if done > heap {
                return Ok(());
            }
            // Exploring keeps a little ahead, so that a checkpoint which is further on soon has its forms.
            for size in done..=heap.min(done + done / 4 + 16) {
                context.report(format!("at heap {}", count(size)));
                let sum = explorer
                    .explore(&self.rules.heap(size), &context.without_memory(self.builder.bytes()))?;
                // The game with one move is always among the forms, but belongs to the quotient only once a heap has a move.
                let is_idle = heaps.last().is_none_or(|&(_, forms)| forms == 1)
                    && explorer.ladder().len() == 2
                    && !sum.contains(&1);
                heaps.push((sum, if is_idle { 1 } else { explorer.ladder().len() as u64 }));
            }
        }
    }

    fn image_in(&self, quotient: &Quotient, heap: usize) -> Element {
        match &self.source {
            Source::Ladder(_, offset) => quotient.images(0)[heap + *offset as usize],
            Source::Forms(_, heaps) => {
                quotient.monoid.product(heaps[heap].0.iter().map(|&form| quotient.images(0)[form as usize]))
            }
        }
    }

    /// The misère value of a heap that is covered. For outcomes, it is 0 or 1.
    pub(crate) fn value(&self, heap: u64) -> u8 {
        let quotient = self.builder.quotient();
        quotient.value(match &self.source {
            Source::Ladder(_, offset) => self.builder.image(0, &(heap + offset).into()),
            Source::Forms(..) => self.image_in(quotient, heap as usize),
        })
    }

    fn by_heaps(&self, period: ImagePeriod) -> ImagePeriod {
        let offset = if let Source::Ladder(_, offset) = self.source { offset } else { 0 };
        ImagePeriod { preperiod: period.preperiod.saturating_sub(offset), ..period }
    }

    /// The proved period of the images of the heaps.
    pub(crate) fn period(&self) -> Option<ImagePeriod> {
        Some(self.by_heaps(self.builder.period(0)?.clone()))
    }

    /// The quotient of the heaps that have been worked out, but of none beyond `last`. A checkpoint may have gone further.
    pub(crate) fn up_to(&self, last: u64) -> Result<Partial, Stop> {
        let settled = self.builder.quotient().images(0).len() as u64;
        let (ladder, heaps, rungs): (&dyn Ladder, _, _) = match &self.source {
            Source::Ladder(ladder, offset) => {
                let rungs = settled.min(last.saturating_add(offset + 1));
                (&**ladder, rungs.saturating_sub(*offset), rungs)
            }
            Source::Forms(explorer, sums) => {
                let heaps = self.covered().min(last.saturating_add(1));
                (explorer.ladder(), heaps, sums[..heaps as usize].last().map_or(0, |&(_, forms)| forms))
            }
        };
        let quotient = if rungs == settled {
            self.builder.quotient().clone()
        } else {
            self.builder.restricted(ladder, rungs as usize)?
        };
        let images = (0..heaps as usize).map(|heap| self.image_in(&quotient, heap)).collect();
        let period = ladder.period(quotient.images(0)).map(|period| self.by_heaps(period));
        Ok(Partial { quotient, images, period })
    }
}
