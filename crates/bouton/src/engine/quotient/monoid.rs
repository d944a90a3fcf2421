//! Finite commutative monoids, as tables.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::engine::{Context, Meter};
use crate::model::Stop;

/// An element of a monoid, by its number.
pub(crate) type Element = u32;

/// The image of the position with no move.
pub(super) const IDENTITY: Element = 0;

/// The table has 16 bits for each entry.
pub(super) const MAX_ORDER: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct Monoid {
    order: usize,
    table: Vec<u16>,
}

/// The powers of an element: the power `index + period` is the first that repeats one, the power `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cycle {
    pub index: usize,
    pub period: usize,
}

impl Monoid {
    pub(super) fn trivial() -> Self {
        Self { order: 1, table: vec![0] }
    }

    /// Each element after the identity is given as an earlier one, and the action of a generator that leads on from it.
    pub(super) fn from_steps<'a>(
        steps: impl ExactSizeIterator<Item = (Element, &'a [u16])>,
        context: &Context,
    ) -> Result<Self, Stop> {
        let order = steps.len() + 1;
        let (mut table, mut meter) = (vec![0; order * order], Meter::new(context));
        table.iter_mut().zip(0..order).for_each(|(entry, element)| *entry = element as u16);
        for (done, (earlier, action)) in (1..).zip(steps) {
            meter.spend(order as u64 / 4)?;
            let (rows, rest) = table.split_at_mut(done * order);
            let row = &rows[earlier as usize * order..][..order];
            rest.iter_mut().zip(row).for_each(|(entry, &product)| *entry = action[usize::from(product)]);
        }
        Ok(Self { order, table })
    }

    /// The monoid in which generators have these products with each element, if there is one and each element is reached
    /// from an earlier one.
    pub(super) fn from_actions(actions: &[Vec<u16>], context: &Context) -> Option<Self> {
        let order = actions
            .iter()
            .map(Vec::len)
            .all_equal_value()
            .ok()
            .filter(|order| (1..=MAX_ORDER).contains(order))?;
        let then = |first: &[u16], second: &[u16], element: usize| second[usize::from(first[element])];
        let commute = |(one, other): (&Vec<u16>, &Vec<u16>)| {
            (0..order).all(|at| then(one, other, at) == then(other, one, at))
        };
        if actions.iter().flatten().any(|&product| usize::from(product) >= order)
            || !actions.iter().tuple_combinations().all(commute)
        {
            return None;
        }
        let mut steps = vec![None; order];
        for action in actions {
            for (element, &product) in
                (0..).zip(action).filter(|&(element, &product)| element < Element::from(product))
            {
                steps[usize::from(product)] = Some((element, &action[..]));
            }
        }
        Self::from_steps(steps.into_iter().skip(1).collect::<Option<Vec<_>>>()?.into_iter(), context).ok()
    }

    /// The direct product of cyclic monoids, with the generator of each.
    pub(super) fn of_cycles(cycles: &[Cycle], context: &Context) -> Result<(Self, Vec<Element>), Stop> {
        let order: usize = cycles.iter().map(Cycle::len).product();
        let (mut stride, mut actions, mut steps) = (1, Vec::new(), Vec::new());
        for cycle in cycles {
            let is_last = |element: usize| element / stride % cycle.len() == cycle.len() - 1;
            let next = |element| element + stride - if is_last(element) { cycle.period * stride } else { 0 };
            steps.extend((0..stride * (cycle.len() - 1)).map(|earlier| (earlier as Element, actions.len())));
            actions.push((0..order).map(|element| next(element) as u16).collect::<Vec<_>>());
            stride *= cycle.len();
        }
        let monoid =
            Self::from_steps(steps.iter().map(|&(earlier, cycle)| (earlier, &actions[cycle][..])), context)?;
        Ok((monoid, actions.iter().map(|action| action[0].into()).collect()))
    }

    pub(crate) fn order(&self) -> usize {
        self.order
    }

    pub(crate) fn elements(&self) -> std::ops::Range<Element> {
        0..self.order as Element
    }

    /// The products of this element with each element in turn.
    #[inline]
    pub(crate) fn row(&self, element: Element) -> &[u16] {
        &self.table[element as usize * self.order..][..self.order]
    }

    #[inline]
    pub(crate) fn times(&self, one: Element, other: Element) -> Element {
        self.table[one as usize * self.order + other as usize].into()
    }

    pub(crate) fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors.into_iter().fold(IDENTITY, |product, factor| self.times(product, factor))
    }

    /// For each factor, the product of all the others.
    pub(crate) fn cofactors(&self, factors: &[Element]) -> Vec<Element> {
        let running = |product: &mut Element, &factor: &Element| {
            Some(std::mem::replace(product, self.times(*product, factor)))
        };
        let after = factors.iter().rev().scan(IDENTITY, running).collect_vec();
        factors
            .iter()
            .scan(IDENTITY, running)
            .zip(after.iter().rev())
            .map(|(before, &after)| self.times(before, after))
            .collect()
    }

    /// All products of these elements.
    pub(super) fn generated_by(&self, generators: &[Element]) -> FixedBitSet {
        let (mut reached, mut waiting) = (FixedBitSet::with_capacity(self.order), vec![IDENTITY]);
        while let Some(element) = waiting.pop() {
            if !reached.put(element as usize) {
                waiting.extend(generators.iter().map(|&generator| self.times(generator, element)));
            }
        }
        reached
    }

    pub(super) fn cycle(&self, element: Element) -> Cycle {
        let mut powers = vec![IDENTITY];
        loop {
            let next = self.times(powers[powers.len() - 1], element);
            match powers.iter().position(|&power| power == next) {
                Some(index) => return Cycle { index, period: powers.len() - index },
                None => powers.push(next),
            }
        }
    }
}

impl Cycle {
    /// The number of different powers.
    pub(super) fn len(&self) -> usize {
        self.index + self.period
    }
}

/// The direct product of two monoids. An element has the number of its first factor in its low bits.
#[derive(Clone, Copy)]
pub(super) struct Product<'a> {
    first: &'a Monoid,
    second: &'a Monoid,
    shift: u32,
}

impl<'a> Product<'a> {
    pub(super) fn new(first: &'a Monoid, second: &'a Monoid) -> Self {
        Self { first, second, shift: first.order.next_power_of_two().ilog2() }
    }

    /// Every element's number is less than this.
    pub(super) fn bound(&self) -> usize {
        self.second.order << self.shift
    }

    /// An element of the second factor, beside the identity of the first.
    pub(super) fn of_second(&self, element: Element) -> Element {
        element << self.shift
    }

    /// Marks the product of each pair. Most of the time goes here once a quotient has stopped growing.
    #[inline]
    pub(super) fn mark_products(&self, pairs: impl Iterator<Item = (Element, Element)>, marks: &mut [bool]) {
        if self.second.order == 1 {
            let Monoid { order, ref table } = *self.first;
            let table = &table[..];
            pairs.for_each(|(one, other)| {
                marks[usize::from(table[one as usize * order + other as usize])] = true
            });
        } else {
            pairs.for_each(|(one, other)| marks[self.times(one, other) as usize] = true);
        }
    }

    #[inline]
    pub(super) fn times(&self, one: Element, other: Element) -> Element {
        let low = (1 << self.shift) - 1;
        let second = self.second.times(one >> self.shift, other >> self.shift);
        self.first.times(one & low, other & low) | second << self.shift
    }
}
