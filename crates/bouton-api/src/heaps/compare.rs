//! Comparisons of one heap's values.

use bouton::{Comparison, Context, Error, Quantity};
use serde::Deserialize;
use ts_rs::TS;

use super::{last_heap, read_rules};
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// Finds where two rules, or rules and a list, first differ, or proves that they never do.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CompareRequest {
    /// The rules, in the notation.
    pub rules: String,
    /// What they are compared with.
    pub other: Compared,
    /// The last heap to compare.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// Whether to compare who wins, and not the values.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub outcomes: bool,
}

/// The other side of a comparison.
#[derive(Deserialize, TS)]
#[serde(untagged, expecting = "expected rules, or a list of heaps with their values")]
pub enum Compared {
    /// Rules, in the notation.
    Rules(String),
    /// Heaps with their numbers.
    List(Vec<(u64, u64)>),
}

impl Request for CompareRequest {
    type Result = Comparison;

    fn prepare(self, scope: &Scope, _: &Context) -> Result<Task<Comparison>, Refusal> {
        let (rules, convention) = read_rules(&self.rules, self.misere, scope)?;
        let (quantity, to) = (Quantity::from_outcomes(self.outcomes), last_heap(self.to.as_ref())?);
        let respond = |found: Comparison, context: &Context| {
            Ok(Response::new(found.stopped.clone(), found).resumable(context))
        };
        Ok(match self.other {
            Compared::Rules(text) => {
                let (other, theirs) = read_rules(&text, self.misere, scope)?;
                if theirs != convention {
                    return Err(Error::new("one side is marked as misère play, and the other is not").into());
                }
                Box::new(move |context| {
                    respond(rules.compare(&other, quantity, convention, to, context), context)
                })
            }
            Compared::List(mut list) => {
                list.sort_by_key(|&(heap, _)| heap);
                Box::new(move |context| {
                    respond(rules.compare_with_list(&list, quantity, convention, to, context), context)
                })
            }
        })
    }
}
