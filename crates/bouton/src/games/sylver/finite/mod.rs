//! The tuned search for positions with gcd 1. `docs/sylver.md` describes the method.
//!
//! Every position below a root holds the root's least generator m, so it is known exactly by how many
//! gaps it has in each residue class mod m (its Kunz coordinates):
//!
//! ```text
//! {5,7}   class    1   2   3   4
//!         gaps     1   2   3   4
//!                  6   .   8   9
//!                 11   .  13   .
//!                 16   .  18   .
//!                  .   .  23   .
//!         key      4   1   5   2      one lane for each class; class 0 has no gaps
//! ```

mod claims;
mod desk;
mod frame;
mod grundy;
mod kernel;
mod listing;
mod memo;
mod packing;
mod portable;
mod recent;
mod roots;
mod search;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vector;
mod worker;

use bytemuck::{Pod, cast_slice_mut};
use num_traits::PrimInt;

pub(super) use grundy::Valued;
use kernel::Kernel;
pub(super) use memo::Found;
use portable::{Packed, Portable};
use roots::Roots;
use search::Search;

use super::semigroup::Semigroup;
use super::sums::Sums;
use crate::engine::Context;
use crate::model::{Certificate, Stop};
use crate::util::words::count;

/// The most gaps of a position that is searched.
const MAX_GAPS: u64 = 4_000_000;

/// A root position, as the number of gaps in each class but 0 of its least generator.
pub(super) struct Layout {
    counts: Vec<u32>,
    /// The gaps above 1, in ascending order.
    moves: Vec<u32>,
}

/// How much room a position's key needs, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    /// One vector register.
    Narrow,
    Wide,
}

/// Work that is written once for every kernel.
trait Job {
    type Output;

    fn run<K: Kernel>(self, kernel: K, layout: &Layout) -> Self::Output;
}

impl Layout {
    /// The largest least generator, and the most gaps in a class, of a [`Width::Narrow`] key.
    pub(super) const WIDEST_NARROW: u64 = 33;
    pub(super) const DEEPEST_NARROW: u64 = 254;

    pub(super) fn of(semigroup: &Semigroup) -> Result<Self, Stop> {
        let small = semigroup.shape().filter(|shape| shape.genus <= MAX_GAPS.into());
        let counts = small.and_then(|_| semigroup.gap_counts()).ok_or_else(|| {
            Stop::Beyond(format!("the search holds positions of at most {} legal moves", count(MAX_GAPS)))
        })?;
        Ok(Self::new(counts))
    }

    /// From the gaps in each class but 0 of a member, which need not be the least.
    pub(super) fn new(counts: Vec<u32>) -> Self {
        let modulus = counts.len() as u32 + 1;
        let gaps =
            (1..).zip(&counts).flat_map(|(class, &gaps)| (0..gaps).map(move |row| row * modulus + class));
        let mut moves: Vec<u32> = gaps.filter(|&gap| gap > 1).collect();
        moves.sort_unstable();
        Self { counts, moves }
    }

    fn modulus(&self) -> u32 {
        self.counts.len() as u32 + 1
    }

    /// The root written into these zeroed words, if it fits. No lane may be all ones, which stands for any larger sum.
    fn packed<Lane: Pod + PrimInt, Words: AsMut<[u64]>>(&self, mut words: Words) -> Option<Words> {
        let lanes = cast_slice_mut::<u64, Lane>(words.as_mut()).get_mut(..self.counts.len())?;
        for (lane, &gaps) in lanes.iter_mut().zip(&self.counts) {
            *lane = Lane::from(gaps).filter(|&gaps| gaps < Lane::max_value())?;
        }
        Some(words)
    }

    pub(super) fn width(&self) -> Width {
        if self.packed::<u8, _>([0; 4]).is_some() { Width::Narrow } else { Width::Wide }
    }

    /// The one place where a kernel is chosen: the quickest that this position and this processor allow.
    fn dispatch<J: Job>(&self, job: J, context: &Context) -> J::Output {
        if !context.is_portable() {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
            if let Some(kernel) = vector::Vector::<[u64; 2]>::new(self) {
                return job.run(kernel, self);
            } else if let Some(kernel) = vector::Vector::<[u64; 4]>::new(self) {
                return job.run(kernel, self);
            }
        }
        // The page always has vectors, and each kernel adds to its download.
        #[cfg(not(target_feature = "simd128"))]
        if let Some(kernel) = Portable::<Packed<u8, 2>>::new(self) {
            return job.run(kernel, self);
        } else if let Some(kernel) = Portable::<Packed<u8, 4>>::new(self) {
            return job.run(kernel, self);
        }
        if let Some(kernel) = Portable::<Packed<u8, 8>>::new(self) {
            job.run(kernel, self)
        } else if let Some(kernel) = Portable::<Packed<u16, 2>>::new(self) {
            job.run(kernel, self)
        } else {
            job.run(Portable::<Vec<u64>>::new(self).expect("a vector holds any layout"), self)
        }
    }
}

/// Whether a position holds a root, where both are given by the gaps in their classes.
#[inline(always)]
fn is_below(counts: &[u32], root: &[u32]) -> bool {
    counts.len() == root.len()
        && counts.iter().zip(root).fold(true, |is_below, (gaps, most)| is_below & (gaps <= most))
}

/// Decides a root and the positions below it, and remembers the P-positions that it meets.
pub(super) struct Solver(Box<dyn search::AnySearch>);

impl Solver {
    pub(super) fn new(layout: &Layout, context: &Context) -> Result<Self, Stop> {
        struct Start<'a>(&'a Context);
        impl Job for Start<'_> {
            type Output = Result<Solver, Stop>;

            fn run<K: Kernel>(self, kernel: K, layout: &Layout) -> Self::Output {
                Ok(Solver(Box::new(Search::new(kernel, layout, self.0)?)))
            }
        }
        layout.dispatch(Start(context), context)
    }

    /// The gaps in the classes of a finite position, if it holds the root.
    pub(super) fn counts_of(&self, position: &Sums) -> Option<Vec<u32>> {
        let root = self.0.root();
        position.gap_counts(root.len() as u64 + 1).filter(|counts| is_below(counts, root))
    }

    /// A winning move once these numbers are named in the root. `None` means a P-position.
    pub(super) fn reply(&mut self, named: &[u32], context: &Context) -> Result<Option<u32>, Stop> {
        let counts = self.0.counts_after(named);
        self.0.reply(&counts, context)
    }

    /// The same for the position with these gaps in its classes, which must hold the root.
    pub(super) fn reply_to(&mut self, counts: &[u32], context: &Context) -> Result<Option<u32>, Stop> {
        self.0.reply(counts, context)
    }

    /// Adds to a certificate a set that has these positions, which it has shown to be P, and proves itself.
    pub(super) fn prove(
        self,
        positions: Vec<Vec<u32>>,
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        certificate
            .add_bulk(Box::new(self.0.into_listing(Roots::new(positions), context)?), context.threads());
        Ok(())
    }

    /// The positions evaluated so far.
    pub(super) fn positions(&self) -> u64 {
        self.0.positions()
    }
}

/// Each legal move with the Grundy value that it leaves, and the number of positions valued.
pub(super) fn option_values(
    layout: &Layout,
    topic: &str,
    context: &Context,
) -> Result<(Vec<(u32, u32)>, u64), Stop> {
    layout.dispatch(grundy::OptionValues(context, topic), context)
}

/// The first of these positions below a root that does not have the Grundy value beside it.
pub(super) fn first_misvalued(
    layout: &Layout,
    mut entries: impl Iterator<Item = Valued>,
    context: &Context,
) -> Result<Option<Valued>, Stop> {
    layout.dispatch(grundy::FirstWrong(context, &mut entries), context)
}

/// The name of the kernel that searches most positions here. Counts of positions depend on it.
pub fn kernel(context: &Context) -> &'static str {
    struct Name;
    impl Job for Name {
        type Output = &'static str;

        fn run<K: Kernel>(self, _: K, _: &Layout) -> &'static str {
            K::NAME
        }
    }
    Layout::new(vec![1]).dispatch(Name, context)
}
