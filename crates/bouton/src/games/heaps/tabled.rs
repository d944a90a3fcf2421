//! Heap values read from a sequence, by its table or by its period.

use num_bigint::BigUint;

use super::nim::bouton;
use super::rules::{Cut, Cuts, Rules, Theory};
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

pub(super) struct ValueTable {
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

    pub(super) fn value(&self, heap: &BigUint) -> Value {
        match self.reading {
            Reading::Wild => Value::wild(self.sequence.at_any(heap)),
            Reading::NimLike => Value::nim_heap(self.sequence.at_any(heap)),
            Reading::Tame => tame_value(self.sequence.at_any(heap).try_into().unwrap_or(0)),
        }
    }

    /// The test of whether heaps with these numbers in the sequence, left together, meet the goal.
    pub(super) fn test(&self, goal: &Goal) -> impl Fn(&[u64]) -> bool + Copy + use<> {
        let (reading, misere) = (self.reading, goal.convention == Convention::Misere);
        let target = u64::try_from(&goal.value).ok();
        move |numbers| {
            let read = |&number: &u64| {
                if reading == Reading::Tame { (number / 2, number % 2 == 1) } else { (number, number <= 1) }
            };
            let (sum, fickle) = numbers
                .iter()
                .map(read)
                .fold((0, misere), |(sum, all), (value, fickle)| (sum ^ value, all && fickle));
            Some(sum ^ u64::from(fickle)) == target
        }
    }
}

/// How some rules find, in a table, the moves to a value.
pub(super) trait Reach {
    fn cuts_to<'a>(
        &'a self,
        table: &'a ValueTable,
        heap: &'a BigUint,
        goal: Goal,
        context: &Context,
    ) -> Cuts<'a, Result<Cut, Stop>>;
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
        rules: &'a (impl Rules + Reach),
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
