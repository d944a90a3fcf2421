//! The winning moves of heaps that a misère quotient has solved.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Heaps;
use super::tabled::{Aim, ValueTable};
use super::valuation::Reporter;
use crate::engine::misere::{HeapSum, MoveFinder};
use crate::engine::quotient::{Element, ImagePeriod, Ladder, Quotient};
use crate::engine::{Context, Moves};
use crate::games::sequence::Sequence;

impl HeapSum for Heaps {
    fn ladder(&self) -> Option<(Arc<dyn Ladder>, u64)> {
        Some((self.rules.ladder()?, self.rules.offset()))
    }

    fn sizes(&self) -> &[BigUint] {
        &self.sizes
    }

    fn noun(&self) -> &'static str {
        self.rules.style().noun()
    }

    fn move_finder(&self, images: &[Element], period: Option<&ImagePeriod>) -> Box<dyn MoveFinder + '_> {
        let table = ValueTable::of_images(Sequence::of_images(images, period));
        Box::new(Imaged { heaps: self, table, reporter: Reporter::new(self) })
    }
}

struct Imaged<'a> {
    heaps: &'a Heaps,
    table: ValueTable,
    reporter: Reporter<'a>,
}

impl MoveFinder for Imaged<'_> {
    fn winning_moves<'a>(&'a self, quotient: &'a Quotient, beside: Element, context: &Context) -> Moves<'a> {
        let (Heaps { rules, sizes }, monoid, context) = (self.heaps, &quotient.monoid, context.clone());
        let images = sizes.iter().map(|size| self.table.image(&(size + rules.offset()))).collect_vec();
        let in_heap = move |(index, (size, others)): (usize, (&'a BigUint, Element))| {
            let aim = Aim::Images(monoid, quotient.complement(monoid.times(beside, others), 0));
            self.reporter.moves(index, rules.cuts_meeting(&self.table, size, aim, &context), &context)
        };
        Box::new(sizes.iter().zip(monoid.cofactors(&images)).enumerate().flat_map(in_heap))
    }
}
