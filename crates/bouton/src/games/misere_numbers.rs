//! The misère value or outcome of each heap, where the heaps are not tame. A quotient and a search take turns.

use std::sync::Arc;

use super::sequence::{Evaluator, Period, Proof, Values};
use super::{HeapQuotient, OneHeap};
use crate::engine::misere::{Side, Turns};
use crate::engine::search::Misere;
use crate::engine::{Cached, Context, Game};
use crate::model::{Quantity, Stop};

pub(super) struct MisereNumbers<F, G> {
    /// The position of one heap.
    single: F,
    search: Misere<G>,
    quotient: HeapQuotient,
    quantity: Quantity,
    turns: Turns,
}

impl<F: Fn(u64) -> G, G: Game + OneHeap> MisereNumbers<F, G> {
    pub(super) fn new(rules: &G, single: F, quantity: Quantity, context: &Context) -> Self {
        let quotient = HeapQuotient::new(Arc::new(rules.clone()), quantity, context);
        Self { single, search: Misere::below(rules), quotient, quantity, turns: Turns::even(0) }
    }
}

impl<F: Fn(u64) -> G + Send, G: Game> Evaluator for MisereNumbers<F, G> {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let (Self { single, search, quotient, quantity, turns }, len) = (self, len as u64);
        // Only the quotient can prove a period, so it catches up with the values that a search or a store has given.
        while values.len() < len
            || (quotient.may_complete() && quotient.covered() < len && turns.is_due(Side::Quotient))
        {
            let turn = turns.take(context, |side, context| match side {
                Side::Quotient => quotient.reach(len - 1, context),
                Side::Search => (values.len()..len).try_for_each(|heap| {
                    values.push(search.number(
                        &single(heap),
                        *quantity,
                        &context.without_memory(quotient.bytes()),
                    )?);
                    Ok(())
                }),
            });
            (values.len()..len.min(quotient.covered()))
                .for_each(|heap| values.push(quotient.value(heap).into()));
            turn?;
            if turns.stuck(Side::Search).is_some() && search.bytes() > quotient.bytes() {
                *search = Misere::new();
            }
        }
        Ok(())
    }

    fn prove(&self, values: &Values) -> Proof {
        match self.quotient.period() {
            Some(found) if values.len() >= found.preperiod + found.period => {
                let theorem = format!(
                    "They follow from the heaps' images in a verified misère quotient, which repeat with period {} from heap {} on. {}",
                    found.period, found.preperiod, found.theorem
                );
                Proof::Proved(Period::least(found.preperiod, found.period, |heap| values.get(heap), theorem))
            }
            _ if self.quotient.may_complete() => Proof::Open,
            _ => Proof::NoTheorem,
        }
    }
}
