//! The ways to leave an amount of any size as heaps of a given total value.
//!
//! Under a period, the ways repeat as the smallest heap grows. So a search that has gone a whole period
//! past the preperiod without finding one has shown that there are no more.

use std::cell::{Cell, RefCell};
use std::iter::{empty, once};
use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::rules::Cuts;
use super::tabled::{Aim, ValueTable};
use crate::engine::{Context, Meter};
use crate::games::sequence::Digit;
use crate::model::Stop;

/// With a saltus the ways do not repeat, and heaps are tried only up to about this size.
const TRIED_WITH_SALTUS: u64 = 1_000;

type Found<'a, T> = Cuts<'a, Result<T, Stop>>;

pub(super) struct Splitter<'a> {
    table: &'a ValueTable,
    amount: BigUint,
    aim: Aim<'a>,
    /// An amount of at most 62 bits whose heaps have the same values, unless there is a saltus.
    stand_in: u64,
    /// Whether the values themselves are too large for that.
    rises: bool,
    meter: RefCell<Meter>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(table: &'a ValueTable, amount: BigUint, aim: &Aim<'a>, context: &Context) -> Rc<Self> {
        let (period, saltus) = table.sequence.period().map_or((1, 0), |found| (found.period, found.saltus));
        let small = amount.to_u64().filter(|&amount| amount < 1 << 61);
        let stand_in =
            small.unwrap_or_else(|| (1 << 61) / period * period + (&amount % period).to_u64().unwrap_or(0));
        let (aim, meter) = (aim.clone(), RefCell::new(Meter::new(context)));
        Rc::new(Self { table, amount, aim, stand_in, rises: saltus > 0 && small.is_none(), meter })
    }

    /// The heaps when the first ones are `smaller` and the last is the rest.
    fn heaps(&self, smaller: &[u64]) -> Vec<BigUint> {
        smaller.iter().map(|&heap| heap.into()).chain([&self.amount - smaller.iter().sum::<u64>()]).collect()
    }

    /// Whether leaving the heaps `smaller` and the rest meets the aim, with unequal heaps where `digit` asks.
    fn hit<const N: usize>(&self, smaller: [u64; N], digit: Option<Digit>) -> Result<bool, Stop> {
        self.meter.borrow_mut().spend(if self.rises { 200 + self.amount.bits() / 16 } else { 8 })?;
        let mut heaps = [self.stand_in - smaller.iter().sum::<u64>(); 3];
        heaps[..N].copy_from_slice(&smaller);
        if digit.is_some_and(|digit| !digit.parts.allows(&heaps[..=N])) {
            return Ok(false);
        }
        if self.rises {
            return Ok(self.table.meets_with_any(&self.aim, &self.heaps(&smaller)));
        }
        Ok(self.table.meets(&self.aim, &heaps.map(|heap| self.table.sequence.at(heap))[..=N]))
    }

    /// Whether some heaps up to `last` go untried.
    fn gives_up_before(&self, last: u64) -> Option<u64> {
        let period = self
            .table
            .sequence
            .period()
            .filter(|period| period.saltus > 0 && !self.table.sequence.is_counting())?;
        Some(TRIED_WITH_SALTUS.max(period.preperiod + 6 * period.period)).filter(|&bound| bound < last)
    }

    /// What `found` yields for each heap from `first` to `last`, ending early once a period has yielded nothing.
    fn each<T: 'a>(
        self: &Rc<Self>,
        first: u64,
        last: u64,
        found: impl Fn(u64) -> Found<'a, T> + 'a,
    ) -> Found<'a, T> {
        let last = self.gives_up_before(last).unwrap_or(last);
        // Three periods allow for ways that are lost only because its heaps must differ.
        let cycle = self.table.sequence.period().filter(|period| period.saltus == 0);
        let (settled, patience) = cycle.map_or((0, u64::MAX), |period| (period.preperiod, 3 * period.period));
        let latest = Rc::new(Cell::new(first.max(settled)));
        let since = Rc::clone(&latest);
        let heaps = (first..=last).take_while(move |&heap| heap.saturating_sub(since.get()) <= patience);
        Box::new(heaps.flat_map(move |heap| {
            let latest = Rc::clone(&latest);
            found(heap).inspect(move |_| latest.set(heap.max(latest.get())))
        }))
    }

    fn if_hit<const N: usize>(&self, smaller: [u64; N], digit: Option<Digit>) -> Found<'a, Vec<BigUint>> {
        match self.hit(smaller, digit) {
            Ok(false) => Box::new(empty()),
            hit => Box::new(once(hit.map(|_| self.heaps(&smaller)))),
        }
    }

    /// The splits into any two heaps that meet the aim, smaller heap first and ascending.
    fn pairs(self: &Rc<Self>, digit: Digit) -> Found<'a, Vec<BigUint>> {
        let this = Rc::clone(self);
        self.each(1, self.stand_in / 2, move |first| this.if_hit([first], Some(digit)))
    }

    fn triples(self: &Rc<Self>, digit: Digit) -> Found<'a, Vec<BigUint>> {
        let this = Rc::clone(self);
        self.each(1, self.stand_in / 3, move |first| {
            let inner = Rc::clone(&this);
            this.each(first, (this.stand_in - first) / 2, move |second| {
                inner.if_hit([first, second], Some(digit))
            })
        })
    }

    /// With a saltus: a heap of the goal's value beside two equal ones, where the search has not reached that.
    fn beside_twins(&self, tried: u64) -> Vec<Vec<BigUint>> {
        let Aim::Value(goal) = &self.aim else { return Vec::new() };
        let alone = self.table.sequence.heaps_with(&goal.value).into_iter();
        let fitting =
            alone.filter(|heap| !heap.is_zero() && *heap < self.amount && heap.bit(0) == self.amount.bit(0));
        let triples = fitting.map(|heap| {
            let mut heaps = vec![(&self.amount - &heap) / 2u8; 2];
            heaps.push(heap);
            heaps.sort_unstable();
            heaps
        });
        triples.filter(|heaps| heaps[1] > tried.into()).collect()
    }

    /// Every way that `digit` allows, in the order of the rules.
    pub(super) fn leftovers(self: Rc<Self>, digit: Digit) -> Found<'a, Vec<BigUint>> {
        let mut found: Found<'a, _> = Box::new(empty());
        if digit.leaves(u8::from(!self.amount.is_zero())) {
            found = self.if_hit([], None);
        }
        let tried = self.gives_up_before(self.stand_in / 2).filter(|_| digit.splits());
        let gap = tried.map(|_| {
            Err(Stop::Skipped("with a saltus, only some splits of so large a heap are tried".to_owned()))
        });
        found = Box::new(found.chain(gap));
        if digit.leaves(2) {
            found = Box::new(found.chain(self.pairs(digit)));
        }
        if digit.leaves(3) {
            let twins = tried.map(|tried| self.beside_twins(tried)).unwrap_or_default();
            found = Box::new(found.chain(self.triples(digit)).chain(twins.into_iter().map(Ok)));
        }
        found
    }

    /// The ways to leave the amount on two sides of a stroke, either of which may be empty, by the first side.
    pub(super) fn sides(self: Rc<Self>) -> Found<'a, u64> {
        let this = Rc::clone(&self);
        self.each(0, self.stand_in / 2, move |before| match this.hit([before], None) {
            Ok(false) => Box::new(empty()),
            hit => Box::new(once(hit.map(|_| before))),
        })
    }
}
