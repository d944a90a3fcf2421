//! A guess at a quotient. It is the quotient once it has been verified.

use fixedbitset::FixedBitSet;

use super::ladder::{Atom, Images, Word};
use super::monoid::{Element, IDENTITY, Monoid};
use crate::engine::{Context, Meter};
use crate::model::{Quantity, Stop};

/// The least word with some image, as its first atom and the image of the rest. That rest is a least word too.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub atom: Atom,
    pub rest: Element,
}

/// It claims that the value of a sum is that of the product of its atoms' images.
///
/// No two elements act alike, and they are numbered in the order of their least words.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub monoid: Monoid,
    pub(super) quantity: Quantity,
    /// The misère value of each element. For outcomes, every value above 0 is written as 1.
    pub values: Vec<u8>,
    /// For each value that is told exactly, and for each element, those whose products with it have that value.
    complements: Vec<Vec<FixedBitSet>>,
    /// For each element after the identity.
    steps: Vec<Step>,
    pub(super) images: Images,
}

/// The misère value of a game that has a move, from the set of the values of its options.
pub(super) fn value_above(options: u128, quantity: Quantity) -> u8 {
    let mex = options.trailing_ones() as u8;
    if quantity == Quantity::Outcomes { mex.min(1) } else { mex }
}

impl Candidate {
    /// The quotient of no atoms.
    pub(super) fn trivial(ladders: usize, quantity: Quantity) -> Self {
        let images = Images(vec![Vec::new(); ladders]);
        Self::new(Monoid::trivial(), quantity, vec![1], Vec::new(), images, &Context::default())
            .expect("no limit is so small")
    }

    pub(super) fn new(
        monoid: Monoid,
        quantity: Quantity,
        values: Vec<u8>,
        steps: Vec<Step>,
        images: Images,
        context: &Context,
    ) -> Result<Self, Stop> {
        let mut meter = Meter::new(context);
        let of_value = |value: u8| {
            let block = |products: &[u16]| {
                products.iter().rfold(0, |block, &product| {
                    block << 1 | usize::from(values[usize::from(product)] == value)
                })
            };
            let complement = |element| {
                let blocks = monoid.row(element).chunks(usize::BITS as usize).map(block);
                meter
                    .spend(monoid.order() as u64 / 4)
                    .map(|()| FixedBitSet::with_capacity_and_blocks(monoid.order(), blocks))
            };
            monoid.elements().map(complement).collect()
        };
        let complements =
            (0..Self::exact_values(&values, quantity)).map(of_value).collect::<Result<_, Stop>>()?;
        Ok(Self { monoid, quantity, values, complements, steps, images })
    }

    /// How many values are told exactly.
    fn exact_values(values: &[u8], quantity: Quantity) -> u8 {
        if quantity == Quantity::Outcomes { 1 } else { values.iter().max().map_or(0, |largest| largest + 1) }
    }

    /// The bytes of a candidate with these values, and of its verification.
    pub(super) fn bytes_for(values: &[u8], quantity: Quantity) -> usize {
        let bits = 32 + usize::from(Self::exact_values(values, quantity));
        (values.len().saturating_mul(values.len()) / 8)
            .saturating_mul(bits)
            .saturating_add(64 * bits * values.len())
    }

    pub(crate) fn bytes(&self) -> usize {
        Self::bytes_for(&self.values, self.quantity)
            + self.images.0.iter().map(|images| 8 * images.len()).sum::<usize>()
    }

    /// The values that are told exactly: only 0 for outcomes.
    pub(super) fn targets(&self) -> std::ops::Range<u8> {
        0..self.complements.len() as u8
    }

    pub(crate) fn value(&self, element: Element) -> u8 {
        self.values[element as usize]
    }

    /// The elements whose products with this one have the value `target`.
    pub(crate) fn complement(&self, element: Element, target: u8) -> &FixedBitSet {
        &self.complements[usize::from(target)][element as usize]
    }

    pub(crate) fn p_portion(&self) -> impl Iterator<Item = Element> {
        self.monoid.elements().filter(|&element| self.value(element) == 0)
    }

    /// The images of the games of one ladder.
    pub(crate) fn images(&self, ladder: usize) -> &[Element] {
        &self.images.0[ladder]
    }

    /// The images of the atoms that are no products of earlier ones.
    pub(crate) fn generators(&self) -> impl Iterator<Item = Element> {
        (1..).zip(&self.steps).filter(|(_, step)| step.rest == IDENTITY).map(|(element, _)| element)
    }

    pub(super) fn least_word(&self, mut element: Element) -> Word {
        let mut word = Vec::new();
        while element != IDENTITY {
            let Step { atom, rest } = self.steps[element as usize - 1];
            word.push(atom);
            element = rest;
        }
        word
    }

    /// How many elements are images of words in the atoms up to this one.
    pub(super) fn reached_by(&self, atom: Atom) -> Element {
        1 + self.steps.partition_point(|step| step.atom <= atom) as Element
    }
}
