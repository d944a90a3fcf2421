//! The values and winning moves of a subtraction game whose takes are an interval, by arithmetic alone.

use num_bigint::BigUint;
use num_traits::{CheckedSub, One};

use super::nim::bouton;
use super::rules::{Cut, Cuts, Theory, between};
use crate::engine::Context;
use crate::games::sequence::Interval;
use crate::model::{Convention, Goal, Stop, Value, Working};
use crate::util::words::{brief, listed};

impl Theory for &Interval {
    fn value(&self, heap: &BigUint) -> Value {
        Value::nim_heap(heap % self.period() / &self.least)
    }

    /// Each period has one run of heaps with the wanted value. A take is less than a period, so it can reach
    /// only the run in the heap's own period and the one before.
    fn cuts_to<'a>(&'a self, heap: &'a BigUint, goal: Goal, _: &Context) -> Cuts<'a, Result<Cut, Stop>> {
        let (Interval { least, most }, period) = (self, self.period());
        let lowest = goal.nim_heap() * least;
        if lowest >= period {
            return Box::new(std::iter::empty());
        }
        let highest = (&lowest + least).min(period.clone()) - 1u8;
        let remainder = heap % &period;
        let earlier = (*heap >= period).then(|| &remainder + &period);
        let takes = [remainder].into_iter().chain(earlier).filter_map(move |above_start| {
            let last = above_start.checked_sub(&lowest)?.min(most.clone());
            Some(between(above_start.checked_sub(&highest).unwrap_or_default().max(least.clone()), last))
        });
        Box::new(takes.flatten().map(|taken| Ok(Cut::take(taken, heap))))
    }

    /// Only with a least take of 1 is a single remainder lost.
    fn working(&self, heap: &BigUint, convention: Convention) -> Option<Working> {
        Working::residue(heap, &self.period(), convention).filter(|_| self.least.is_one())
    }

    fn explain(&self, heaps: &[BigUint], values: &[Value], convention: Convention) -> String {
        let (least, period) = (brief(&self.least), brief(&self.period()));
        let worked = |(heap, value): (&BigUint, &Value)| {
            format!("({} mod {period}) div {least} = {}", brief(heap), brief(&value.grundy))
        };
        let shown = heaps.iter().zip(values).take(16).map(worked);
        let shown = listed(shown.chain((heaps.len() > 16).then(|| "so on".to_owned())), "and");
        let verdict = match (convention, heaps) {
            (Convention::Normal, [_]) => "The player to move loses exactly when the value is 0.".to_owned(),
            (Convention::Normal, _) => bouton(values, "value", convention),
            (Convention::Misere, [_]) => {
                "Misère play exchanges the values 0 and 1 (Ferguson), so the player to \
                                          move loses exactly when the formula gives 1."
                    .to_owned()
            }
            (Convention::Misere, _) => format!(
                "In misère play too, such a heap behaves as a Nim heap of its value (Ferguson).\n{}",
                bouton(values, "value", convention)
            ),
        };
        format!("{} Here {shown}.\n{verdict}", self.theorem())
    }
}
