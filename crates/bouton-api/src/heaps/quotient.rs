//! The misère quotient of a game on heaps.

use bouton::render::sheet::{Column, Layout, Sheet};
use bouton::{Context, Convention, QuotientAnswer};
use serde::Deserialize;
use ts_rs::TS;

use super::{last_heap, read_rules};
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// The most rows of a sheet, where they only repeat a period.
const MAX_REPEATED: u64 = 100_000;

/// Finds and verifies the misère quotient, which says who wins any sum of heaps in misère play.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct QuotientRequest {
    /// The rules, in the notation.
    pub rules: String,
    /// The last heap to cover. The default is every heap, or as many as the time or else half a minute's work reaches.
    #[ts(optional = nullable)]
    pub to: Option<Number>,
}

impl Request for QuotientRequest {
    type Result = QuotientAnswer;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<QuotientAnswer>, Refusal> {
        let ((rules, _), to) = (read_rules(&self.rules, true, &scope)?, last_heap(self.to.as_ref())?);
        Ok(Box::new(move |context| {
            let (found, certificate) = if scope.certificate {
                let (found, certificate) = rules.certified_quotient(to, context)?;
                (found, Some(certificate))
            } else {
                (rules.quotient(to, context)?, None)
            };
            let response =
                Response::new(found.stopped.clone(), found).resumable(context).certified(certificate);
            Ok(response.tabulated(scope.sheet, sheet).with_warning(rules.caveat(Convention::Misere)))
        }))
    }
}

fn sheet(found: &QuotientAnswer) -> Sheet {
    let layout = Layout::new([Column::number("heap"), Column::text("image"), Column::text("outcome")]);
    let lost: std::collections::HashSet<String> = found.p_portion.iter().cloned().collect();
    let row = move |(heap, image): (u64, String)| {
        let outcome = if lost.contains(&image) { "P" } else { "N" };
        vec![heap.into(), image.into(), outcome.into()]
    };
    let (images, cycle) = (found.images.clone(), found.preperiod.zip(found.period));
    let image = move |heap: u64| {
        let alike = cycle
            .filter(|&(start, _)| heap >= start)
            .map_or(heap, |(start, period)| start + (heap - start) % period);
        (heap, images[alike as usize].clone())
    };
    let listed = found.images.len() as u64;
    Sheet::new(
        layout,
        (0..found.to.map_or(0, |to| listed.max((to + 1).min(MAX_REPEATED)))).map(image).map(row),
    )
}
