//! mNIM: cross out adjacent bars in one row, which may fall in two. It is Nim on its runs of uncrossed
//! bars, with more winning moves; `docs/games.md` has the proof.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{CheckedSub, One, Zero};

use super::nim::bouton;
use super::rules::{Cut, Cuts, Rules, Style, Theory, between};
use crate::engine::Context;
use crate::engine::quotient::Ladder;
use crate::games::sequence::{Code, Sequence};
use crate::model::{Convention, Goal, Stop, Value};

pub(super) struct MNim;

/// The stroke that leaves `before` and `after` bars of a row on either side.
pub(super) fn stroke(row: &BigUint, before: BigUint, after: BigUint) -> Cut {
    Cut { taken: row - &before - &after, left: vec![before, after] }
}

impl Rules for MNim {
    fn name(&self) -> &str {
        "mnim"
    }

    fn takes_any_number(&self) -> bool {
        true
    }

    fn how_to_move(&self) -> String {
        "cross out any number of adjacent bars in one row, never across a bar that is crossed out".to_owned()
    }

    fn style(&self) -> Style {
        Style::Rows
    }

    fn cuts<'a>(&'a self, row: &'a BigUint) -> Cuts<'a> {
        Box::new(between(BigUint::one(), row.clone()).flat_map(move |first| {
            between(first.clone(), row.clone()).map(move |last| stroke(row, &first - 1u8, row - last))
        }))
    }

    fn count_cuts(&self, row: &BigUint) -> Option<BigUint> {
        Some(row * (row + 1u8) / 2u8)
    }

    fn theory(&self, _: &BigUint, _: Convention, _: &Context) -> Result<Option<Box<dyn Theory + '_>>, Stop> {
        Ok(Some(Box::new(Self)))
    }

    fn sequence(&self) -> Result<Sequence, Stop> {
        Ok(Sequence::of_mnim())
    }

    fn ladder(&self) -> Option<Arc<dyn Ladder>> {
        Some(Arc::new(Code::mnim()))
    }

    fn is_nim_like(&self) -> bool {
        true
    }
}

impl Theory for MNim {
    fn value(&self, row: &BigUint) -> Value {
        Value::nim_heap(row.clone())
    }

    fn cuts_to<'a>(&'a self, row: &'a BigUint, goal: Goal, _: &Context) -> Cuts<'a, Result<Cut, Stop>> {
        // With fewer than two bars before the stroke, both runs can be at most 1, where misère play differs.
        let single = goal.nim_heap();
        let short = [0u8, 1].map(|before| (BigUint::from(before), &single ^ BigUint::from(before)));
        let short = short.into_iter().filter(move |(before, after)| before + after < *row);
        let long = splits(row, goal.value).filter(|(before, _)| before.bits() > 1);
        Box::new(short.chain(long).map(|(before, after)| Ok(stroke(row, before, after))))
    }

    fn explain(&self, _: &[BigUint], values: &[Value], convention: Convention) -> String {
        format!(
            "mNIM is Nim on its runs of uncrossed bars: a split leaves runs a and b with a XOR b ≤ a + b, so \
             it reaches no value that a move of Nim could not reach.\n{}",
            bouton(values, "run", convention)
        )
    }
}

/// The pairs (a, b) with a XOR b = `target` and a + b < `row`, by ascending a.
///
/// As a + b = target + 2·(a AND NOT target), the bits of a inside `target` are free, and the rest is bounded.
fn splits(row: &BigUint, target: BigUint) -> impl Iterator<Item = (BigUint, BigUint)> + use<> {
    let most_shared = row.checked_sub(&(&target + 1u8)).map(|slack| slack / 2u8);
    let mut next = most_shared.as_ref().map(|_| BigUint::zero());
    std::iter::from_fn(move || {
        let (before, most_shared) = (next.take()?, most_shared.as_ref()?);
        let following = &before + 1u8;
        let inside = &following & &target;
        let shared = &following ^ &inside;
        next = if shared <= *most_shared {
            Some(following)
        } else {
            // Carry into the lowest unused free bit above the place where the bound is broken.
            let broken = (shared ^ most_shared).bits();
            let unused = ((&target ^ inside) >> broken).trailing_zeros();
            unused.map(|gap| ((following >> (broken + gap)) | BigUint::one()) << (broken + gap))
        };
        let after = &before ^ &target;
        Some((before, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_are_those_of_plain_enumeration() {
        for (row, target) in (0..70u32).flat_map(|row| (0..70u32).map(move |target| (row, target))) {
            let plain = (0..row).filter(|a| a + (a ^ target) < row).map(|a| (a.into(), (a ^ target).into()));
            assert!(splits(&row.into(), target.into()).eq(plain), "row {row}, target {target}");
        }
    }
}
