//! The games whose sums a quotient is about. Each is an *atom*, and its moves leave sums of earlier atoms.

use std::ops::{Index, IndexMut};

use super::monoid::{Element, IDENTITY, Product};
use crate::engine::Context;
use crate::model::Stop;
use crate::util::words::count;

/// Games that are numbered from 0, such as the heaps of a code. Each is a *rung*, and a move in one leaves a sum of lower ones.
pub(crate) trait Ladder: Send + Sync {
    /// A text that is equal just for equal ladders of heaps.
    fn name(&self) -> String;

    /// The rungs that it has so far.
    fn len(&self) -> usize {
        usize::MAX
    }

    /// Reports what each move in this game leaves.
    fn options(&self, rung: u32, options: &mut Options<'_>);

    /// Whether there is a theorem by which [`period`](Self::period) could find anything.
    fn may_repeat(&self) -> bool {
        false
    }

    /// A period of the images of the first rungs, if the images of the options of every later rung would then repeat too.
    fn period(&self, _images: &[Element]) -> Option<ImagePeriod> {
        None
    }

    /// Its first rungs as a certificate names them, with about the number of their moves.
    fn for_certificate(&self, _rungs: u64) -> Option<(String, u64)> {
        None
    }

    /// Where the work is, in words.
    fn progress(&self, rung: u64) -> String {
        format!("at heap {}", count(rung))
    }
}

/// From the preperiod on, each rung has the image of the one a period above it. Both numbers are the least.
#[derive(Clone)]
pub(crate) struct ImagePeriod {
    pub preperiod: u64,
    pub period: u64,
    /// Why it holds, in a sentence.
    pub theorem: String,
}

/// Gathers the images of the options of one atom.
pub(crate) struct Options<'a> {
    product: Product<'a>,
    images: &'a [Element],
    is_found: &'a mut [bool],
    moves: u64,
    context: &'a Context,
    stop: Option<Stop>,
}

impl Options<'_> {
    /// A move leaves the sum of these games.
    #[inline]
    pub(crate) fn add(&mut self, rungs: impl IntoIterator<Item = u32>) {
        let images = rungs.into_iter().map(|rung| self.images[rung as usize]);
        let image = images.reduce(|product, image| self.product.times(product, image)).unwrap_or(IDENTITY);
        self.is_found[image as usize] = true;
        self.moves += 2;
    }

    /// Moves leave each pair of games whose numbers add up to `total`, the smaller being from 1 to `last`.
    pub(crate) fn add_pairs(&mut self, total: u32, last: u32) {
        let (smaller, larger) = (&self.images[1..=last as usize], &self.images[..total as usize]);
        self.product.mark_products(smaller.iter().copied().zip(larger.iter().rev().copied()), self.is_found);
        self.moves += u64::from(last);
    }

    /// Accounts for looking at so many takes that may give no move.
    pub(crate) fn pass_over(&mut self, takes: u64) {
        self.moves += 2 * takes;
    }

    /// Whether the work is over anyway. A rung with very many moves asks now and then, and may then leave the rest out.
    pub(crate) fn is_stopped(&mut self) -> bool {
        if self.moves > 1 << 16 && self.stop.is_none() {
            self.stop = self.context.spend(std::mem::take(&mut self.moves) / 2).err();
        }
        self.stop.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub ladder: usize,
    pub rung: u32,
}

/// An atom, by its number in the order in which they were added.
pub(super) type Atom = u32;

/// A sum of atoms in descending order. The order of such lists is a well-order, in which every move leads down.
pub(super) type Word = Vec<Atom>;

/// The image of each game of each ladder.
#[derive(Clone)]
pub(super) struct Images(pub Vec<Vec<Element>>);

impl Index<Place> for Images {
    type Output = Element;

    fn index(&self, place: Place) -> &Element {
        &self.0[place.ladder][place.rung as usize]
    }
}

impl IndexMut<Place> for Images {
    fn index_mut(&mut self, place: Place) -> &mut Element {
        &mut self.0[place.ladder][place.rung as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Atoms<'a> {
    pub ladders: &'a [&'a dyn Ladder],
    pub places: &'a [Place],
}

impl Atoms<'_> {
    pub(super) fn place(self, atom: Atom) -> Place {
        self.places[atom as usize]
    }
}

/// Finds the images of the options of atoms in one monoid.
pub(super) struct OptionFinder<'a> {
    ladders: &'a [&'a dyn Ladder],
    product: Product<'a>,
    is_found: Vec<bool>,
}

impl<'a> OptionFinder<'a> {
    pub(super) fn new(ladders: &'a [&'a dyn Ladder], product: Product<'a>) -> Self {
        Self { ladders, product, is_found: vec![false; product.bound()] }
    }

    pub(super) fn of(
        &mut self,
        Place { ladder, rung }: Place,
        images: &Images,
        context: &Context,
    ) -> Result<Vec<Element>, Stop> {
        self.is_found.fill(false);
        let (product, is_found) = (self.product, &mut self.is_found[..]);
        let mut options =
            Options { product, images: &images.0[ladder], is_found, moves: 0, context, stop: None };
        self.ladders[ladder].options(rung, &mut options);
        options.stop.map_or(Ok(()), Err)?;
        context.spend(100 + options.moves / 2 + product.bound() as u64 / 32)?;
        Ok(memchr::memchr_iter(1, bytemuck::cast_slice(&self.is_found))
            .map(|image| image as Element)
            .collect())
    }
}
