//! The misère value and the genus of a sum of forms, which take all its options.

use super::super::checkpoint::Entry;
use super::super::forms::{Forms, Multiset, boxed_bytes, replace_part};
use super::{Misere, WON};
use crate::engine::{Context, Game, Meter};
use crate::model::Stop;
use crate::model::value::mex;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Value,
    /// The number of its genus symbol.
    Genus,
}

/// A sum whose options are being looked at.
struct OpenSum {
    sum: Vec<u32>,
    /// The next move is this option of this part.
    cursor: (usize, usize),
    values: Vec<u32>,
}

impl OpenSum {
    fn new(sum: Vec<u32>) -> Self {
        Self { sum, cursor: (0, 0), values: Vec::new() }
    }

    /// Writes what the move at the cursor leaves, or says that there is no such move.
    fn current(&mut self, forms: &Forms, after: &mut Vec<u32>) -> bool {
        while let Some(&form) = self.sum.get(self.cursor.0) {
            let (part, option) = self.cursor;
            let repeats = part > 0 && self.sum[part - 1] == form;
            if let Some(left) = forms.options(form).get(option).filter(|_| !repeats) {
                replace_part(&self.sum, part, left, after);
                return true;
            }
            self.cursor = (part + 1, 0);
        }
        false
    }
}

impl<G: Game> Misere<G> {
    fn known(&mut self, sum: &[u32], need: Need) -> Option<u32> {
        let forms = self.parts.forms();
        match (need, forms.tame_value(sum)) {
            (Need::Genus, Some(misere)) => Some(self.symbols.tame(forms.total(sum).0, misere)),
            (Need::Genus, None) => self.genera.get(sum).copied(),
            (Need::Value, tame) => tame.or_else(|| self.memo.get(sum).copied().filter(|&value| value != WON)),
        }
    }

    pub(super) fn evaluate(&mut self, root: Vec<u32>, need: Need, context: &Context) -> Result<u32, Stop> {
        if let Some(value) = self.known(&root, need) {
            return Ok(value);
        }
        let mut meter = Meter::new(context);
        let (mut stack, mut after, mut value) = (vec![OpenSum::new(root)], Vec::new(), 0);
        let mut stack_bytes = 0;
        while let Some(frame) = stack.last_mut() {
            if frame.current(self.parts.forms(), &mut after) {
                meter.spend(16 + after.len() as u64)?;
                if let Some(known) = self.known(&after, need) {
                    frame.values.push(known);
                    frame.cursor.1 += 1;
                } else {
                    stack_bytes += 2 * size_of::<OpenSum>() + boxed_bytes(&after);
                    context.check_memory(self.parts.bytes() + self.table_bytes() + stack_bytes)?;
                    stack.push(OpenSum::new(after.clone()));
                }
                continue;
            }
            // The sum is wild, so it has a move, and the rule for a finished game does not arise.
            value = match need {
                Need::Genus => self.symbols.above(&mut frame.values),
                Need::Value => mex(frame.values.iter().copied()),
            };
            let sum = Multiset::from(std::mem::take(&mut frame.sum));
            stack.pop();
            stack_bytes = stack_bytes.saturating_sub(2 * size_of::<OpenSum>() + boxed_bytes(&sum));
            self.key_bytes += boxed_bytes(&sum);
            context.check_memory(self.parts.bytes() + self.table_bytes() + stack_bytes)?;
            self.parts.write(&sum, || match need {
                Need::Genus => Entry::Genus(sum.clone(), self.symbols.get(value).clone()),
                Need::Value => Entry::Sum(sum.clone(), value),
            });
            if need == Need::Genus { &mut self.genera } else { &mut self.memo }.insert(sum, value);
            context.count_positions(1);
        }
        Ok(value)
    }
}
