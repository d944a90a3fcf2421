//! The value of several heaps from the values of each, and the moves to any other value.

use std::cell::OnceCell;

use num_traits::Zero;

use super::Heaps;
use super::rules::{Cut, Cuts, Style, Theory};
use crate::engine::{Context, Game, Moves, Valuation};
use crate::model::value::Total;
use crate::model::{Convention, Goal, Move, Stats, Stop, Value, Working};
use crate::util::words::{Decimal, brief};

pub(super) struct Valued<'a> {
    heaps: &'a Heaps,
    theory: Box<dyn Theory + 'a>,
    values: Vec<Value>,
    total: Total,
    reporter: Reporter<'a>,
}

impl<'a> Valued<'a> {
    pub(super) fn new(heaps: &'a Heaps, theory: Box<dyn Theory + 'a>) -> Self {
        let values: Vec<Value> = heaps.sizes.iter().map(|size| theory.value(size)).collect();
        Self { heaps, theory, total: Total::of(&values), values, reporter: Reporter::new(heaps) }
    }
}

/// Turns cuts into the moves that answers list.
pub(super) struct Reporter<'a> {
    heaps: &'a Heaps,
    /// The heaps in decimal, written once however many moves are listed.
    written: OnceCell<Vec<String>>,
}

impl<'a> Reporter<'a> {
    pub(super) fn new(heaps: &'a Heaps) -> Self {
        Self { heaps, written: OnceCell::new() }
    }

    /// These cuts of the heap at `index`.
    pub(super) fn moves<'s>(
        &'s self,
        index: usize,
        cuts: Cuts<'s, Result<Cut, Stop>>,
        context: &Context,
    ) -> Moves<'s> {
        let context = context.clone();
        Box::new(cuts.map(move |cut| {
            // Writing out a move of a vast position is real work, which a time limit must reach.
            let report = self.report(index, cut?);
            context.spend(report.to.len() as u64).map(|()| report)
        }))
    }

    fn report(&self, index: usize, cut: Cut) -> Move {
        let Heaps { rules, sizes } = self.heaps;
        let written =
            self.written.get_or_init(|| sizes.iter().map(|size| format!(" {}", Decimal(size))).collect());
        let shown = cut.left.iter().filter(|size| rules.style() == Style::Heaps || !size.is_zero());
        let left: String = shown.map(|size| format!(" {}", Decimal(size))).collect();
        let left = if left.is_empty() && sizes.len() == 1 { " 0" } else { &left };
        let to = [rules.name(), &written[..index].concat(), left, &written[index + 1..].concat()].concat();
        let name = self.heaps.name(index, cut);
        Move::new(name.to_string(), to, self.heaps.phrase(&name))
    }
}

impl Valuation for Valued<'_> {
    fn value(&self) -> Value {
        self.total.value()
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let context = context.clone();
        let heaps = self.heaps.sizes.iter().zip(&self.values).enumerate();
        Box::new(heaps.flat_map(move |(index, (size, value))| {
            let cuts = self.theory.cuts_to(size, self.total.goal_for(value, &goal), &context);
            self.reporter.moves(index, cuts, &context)
        }))
    }

    fn explain(&self, convention: Convention) -> String {
        self.theory.explain(&self.heaps.sizes, &self.values, convention)
    }

    fn working(&self, convention: Convention) -> Option<Working> {
        let Heaps { rules, sizes } = self.heaps;
        let noun = if rules.style() == Style::Rows { "run" } else { rules.style().noun() };
        match &sizes[..] {
            [heap] => self.theory.working(heap, convention),
            _ => Working::nim_sum(
                &self.values,
                |index| format!("{noun} of {}", brief(&sizes[index])),
                convention,
            ),
        }
    }

    fn stats(&self) -> Stats {
        self.theory.stats()
    }

    fn held_bytes(&self) -> usize {
        self.theory.held_bytes()
    }
}
