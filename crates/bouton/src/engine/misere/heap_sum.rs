//! What a game on heaps offers so that a quotient can solve it at any size.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::engine::quotient::{Element, ImagePeriod, Ladder, Quotient};
use crate::engine::{Context, Moves};

/// A position that is a sum of games of one ladder.
pub(crate) trait HeapSum {
    /// The ladder, with the rung of heap 0.
    fn ladder(&self) -> Option<(Arc<dyn Ladder>, u64)>;

    fn sizes(&self) -> &[BigUint];

    /// What one of its heaps is called.
    fn noun(&self) -> &'static str;

    /// The way to its moves, given the images of the rungs.
    fn move_finder(&self, images: &[Element], period: Option<&ImagePeriod>) -> Box<dyn MoveFinder + '_>;
}

pub(crate) trait MoveFinder {
    /// The moves after which the product of the image of the heaps and of `beside` is in the P-portion.
    fn winning_moves<'a>(&'a self, quotient: &'a Quotient, beside: Element, context: &Context) -> Moves<'a>;
}

/// A position as heaps that a misère quotient can solve. Only the library's own games have one.
pub struct AsHeapSum<'a>(pub(crate) &'a dyn HeapSum);
