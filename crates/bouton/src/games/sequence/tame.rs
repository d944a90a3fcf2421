//! The heaps of a code for as long as they are tame. Each value is twice the Grundy value, plus 1 if fickle.
//!
//! That pair depends only on the pairs of the options, so the theorems that prove a period of the
//! values also prove that a game is tame for ever.

use super::bits::Bits;
use super::{Code, Evaluator, Proof, Values, period};
use crate::engine::{Context, Meter};
use crate::model::{Stop, Temper, Value};

pub(crate) fn decode(value: u64) -> Value {
    Value { grundy: (value / 2).into(), temper: if value % 2 == 1 { Temper::Fickle } else { Temper::Firm } }
}

pub(super) struct Tame(Code);

impl Tame {
    pub(super) fn new(code: &Code) -> Self {
        Self(code.clone())
    }
}

impl Evaluator for Tame {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let mut meter = Meter::new(context);
        for heap in values.len()..len as u64 {
            let (mut normal, mut misere) = (Bits::default(), Bits::default());
            meter.spend(self.0.last_index().unwrap_or(u64::MAX).min(heap))?;
            for (taken, digit) in self.0.takes(heap) {
                for left in digit.leftovers(heap - taken) {
                    meter.spend(4)?;
                    let parts = left.iter().filter(|&&part| part > 0).map(|&part| values.get(part));
                    let (grundy, fickle) =
                        parts.fold((0, 1), |(grundy, fickle), part| (grundy ^ (part / 2), fickle & part));
                    normal.insert(grundy);
                    misere.insert(grundy ^ fickle);
                }
            }
            match (normal.mex(), if misere.words.is_empty() { 1 } else { misere.mex() }) {
                (grundy @ 0, 1) | (grundy @ 1, 0) => values.push(2 * grundy as u32 + 1),
                (grundy, misere) if grundy == misere => values.push(2 * grundy as u32),
                _ => return Err(Stop::Beyond(format!("heap {heap} is not tame"))),
            }
        }
        Ok(())
    }

    fn prove(&self, values: &Values) -> Proof {
        period::of_code(&self.0, values)
    }
}
