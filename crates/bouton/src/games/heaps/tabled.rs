//! Heap values read from a sequence, by its table or by its period.

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;

use super::nim::bouton;
use super::rules::{Cut, Cuts, Rules, Theory};
use crate::engine::quotient::{Element, Monoid};
use crate::engine::{Context, Lease};
use crate::games::sequence::{Code, Sequence, tame_value};
use crate::model::value::Total;
use crate::model::{Convention, Goal, Stats, Stop, Value};
use crate::util::words::{brief, listed, nim_sum_columns};

/// The work spent on showing that the heaps of a code are tame, before search takes over.
const TAME_STEPS: u64 = 300_000_000;

/// What the numbers of a sequence say of misère play.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Wild,
    /// Each heap behaves as a Nim heap of its value.
    NimLike,
    /// They are coded by [`tame_value`].
    Tame,
}

/// What the heaps that a move leaves must come to.
#[derive(Clone)]
pub(crate) enum Aim<'a> {
    Value(Goal),
    /// The table holds images in this monoid, and their product must be one of these.
    Images(&'a Monoid, &'a FixedBitSet),
}

pub(crate) struct ValueTable {
    pub sequence: Lease<Sequence>,
    reading: Reading,
}

impl ValueTable {
    pub(super) fn new(
        sequence: Sequence,
        reading: Reading,
        largest: &BigUint,
        context: &Context,
    ) -> Result<Self, Stop> {
        let mut sequence = sequence.shared(context);
        sequence.reach_heap(largest, context)?;
        Ok(Self { sequence, reading })
    }

    /// `None` for misère play of heaps that are not shown to be tame.
    pub(super) fn of_code(
        code: &Code,
        largest: &BigUint,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Self>, Stop> {
        if code.is_mnim() {
            return Self::new(Sequence::of_mnim(), Reading::NimLike, largest, context).map(Some);
        }
        if convention == Convention::Normal {
            return Self::new(Sequence::of_code(code), Reading::Wild, largest, context).map(Some);
        }
        match Self::new(
            Sequence::of_tame_code(code),
            Reading::Tame,
            largest,
            &context.with_step_budget(TAME_STEPS),
        ) {
            Err(Stop::Beyond(_) | Stop::Effort) => Ok(None),
            other => other.map(Some),
        }
    }

    pub(super) fn of_images(images: Sequence) -> Self {
        Self { sequence: images.into(), reading: Reading::Wild }
    }

    pub(super) fn image(&self, heap: &BigUint) -> Element {
        self.sequence.at_any(heap).try_into().unwrap_or(0)
    }

    pub(super) fn value(&self, heap: &BigUint) -> Value {
        match self.reading {
            Reading::Wild => Value::wild(self.sequence.at_any(heap)),
            Reading::NimLike => Value::nim_heap(self.sequence.at_any(heap)),
            Reading::Tame => tame_value(self.sequence.at_any(heap).try_into().unwrap_or(0)),
        }
    }

    /// Whether heaps with these numbers in the sequence, left together, meet the aim.
    #[inline]
    pub(super) fn meets(&self, aim: &Aim<'_>, numbers: &[u64]) -> bool {
        let goal = match aim {
            Aim::Value(goal) => goal,
            Aim::Images(monoid, wanted) => {
                return wanted
                    .contains(monoid.product(numbers.iter().map(|&image| image as Element)) as usize);
            }
        };
        let read = |&number: &u64| {
            if self.reading == Reading::Tame { (number / 2, number % 2 == 1) } else { (number, number <= 1) }
        };
        let start = (0, goal.convention == Convention::Misere);
        let (sum, fickle) =
            numbers.iter().map(read).fold(start, |(sum, all), (value, fickle)| (sum ^ value, all && fickle));
        Some(sum ^ u64::from(fickle)) == u64::try_from(&goal.value).ok()
    }

    /// The same for heaps of any size.
    pub(super) fn meets_with_any(&self, aim: &Aim<'_>, heaps: &[BigUint]) -> bool {
        match aim {
            Aim::Value(goal) => {
                let values: Vec<_> = heaps.iter().map(|heap| self.value(heap)).collect();
                goal.is_met_by(&Total::of(&values).value())
            }
            Aim::Images(monoid, wanted) => {
                wanted.contains(monoid.product(heaps.iter().map(|heap| self.image(heap))) as usize)
            }
        }
    }
}

/// How some rules find, in a table, the moves to a value.
pub(super) trait Reach: Rules {
    fn cuts_to<'a>(
        &'a self,
        table: &'a ValueTable,
        heap: &'a BigUint,
        goal: Goal,
        context: &Context,
    ) -> Cuts<'a, Result<Cut, Stop>> {
        self.cuts_meeting(table, heap, Aim::Value(goal), context)
    }
}

/// A theory from a table, where heap n stands at n + `offset`.
pub(super) struct Tabled<'a> {
    pub rules: &'a dyn Reach,
    pub table: ValueTable,
    pub offset: u64,
}

impl<'a> Tabled<'a> {
    /// The theory of rules that are played by a code. See [`ValueTable::of_code`].
    pub(super) fn of_code(
        rules: &'a impl Reach,
        code: &Code,
        largest: &BigUint,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Theory + 'a>>, Stop> {
        let offset = rules.offset();
        let table = ValueTable::of_code(code, &(largest + offset), convention, context)?;
        Ok(table.map(|table| Box::new(Self { rules, table, offset }) as _))
    }
}

impl Theory for Tabled<'_> {
    fn value(&self, heap: &BigUint) -> Value {
        self.table.value(&(heap + self.offset))
    }

    fn cuts_to<'a>(
        &'a self,
        heap: &'a BigUint,
        goal: Goal,
        context: &Context,
    ) -> Cuts<'a, Result<Cut, Stop>> {
        self.rules.cuts_to(&self.table, heap, goal, context)
    }

    fn explain(&self, heaps: &[BigUint], values: &[Value], convention: Convention) -> String {
        let mut lines = vec![self.table.sequence.source("values")];
        let shown = heaps
            .iter()
            .zip(values)
            .take(16)
            .map(|(heap, value)| format!("G({}) = {}", brief(heap), brief(&value.grundy)));
        lines.push(format!(
            "So {}.",
            listed(shown.chain((heaps.len() > 16).then(|| "so on".to_owned())), "and")
        ));
        match (convention, self.table.reading) {
            (Convention::Normal, _) if heaps.len() == 1 => {
                lines.push("The player to move loses exactly when the value is 0.".into());
            }
            (Convention::Normal, _) => lines.extend([
                "By the Sprague–Grundy theorem, the player to move loses exactly when the nim-sum of the values is 0.".into(),
                nim_sum_columns(&values.iter().map(|value| &value.grundy).collect::<Vec<_>>()),
            ]),
            (Convention::Misere, Reading::NimLike) => lines.extend([
                "In misère play too, such a heap behaves as a Nim heap of its value (Ferguson).".into(),
                bouton(values, "value", convention),
            ]),
            (Convention::Misere, _) => lines.extend([
                format!("Each of these heaps is checked to be tame. {}", Total::of(values).misere_rule()),
                nim_sum_columns(&values.iter().map(|value| &value.grundy).collect::<Vec<_>>()),
            ]),
        }
        lines.join("\n")
    }

    fn stats(&self) -> Stats {
        self.table.sequence.stats()
    }

    fn held_bytes(&self) -> usize {
        self.table.sequence.bytes()
    }
}
