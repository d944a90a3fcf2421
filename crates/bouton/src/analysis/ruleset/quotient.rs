//! The misère quotient of some rules, as a result and as a certificate.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use ts_rs::TS;

use super::Ruleset;
use crate::engine::Context;
use crate::engine::quotient::Presentation;
use crate::games::{HeapQuotient, Partial};
use crate::model::{Advice, Certificate, Quantity, Stop};
use crate::util::words::count;

/// The last heap that is covered unasked, where no theorem could show that a quotient covers all.
const USUAL_LAST_HEAP: u64 = 100;

/// The misère quotient of the heaps up to some size, or of all heaps.
///
/// It is a commutative monoid, and gives each heap an element as its image. A sum of heaps is lost in misère play exactly
/// when the product of their images lies in the P-portion. Elements are written as words in the generators, such as `ab^2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct QuotientAnswer {
    /// The rules in canonical notation.
    pub rules: String,
    /// The number of elements.
    pub order: u64,
    /// The number of elements in the P-portion.
    pub p_size: u64,
    /// The last heap that is covered, unless the work ended before heap 0. If all are, it is the last that was asked for or
    /// worked out.
    pub to: Option<u64>,
    /// Whether it is proved to cover every heap.
    pub complete: bool,
    /// If it is complete, the least period of the images.
    pub period: Option<u64>,
    /// The least heap from which that holds.
    pub preperiod: Option<u64>,
    /// The elements of which all others are products.
    pub generators: Vec<String>,
    /// Pairs of equal words, from which all other equalities follow.
    pub relations: Vec<(String, String)>,
    /// The images of the P-positions.
    pub p_portion: Vec<String>,
    /// The image of each heap from 0 on, up to `to` or to the end of the first period.
    pub images: Vec<String>,
    /// What is proved, and what is missing.
    pub reason: String,
    /// Why it covers less than was asked for, if it does.
    pub stopped: Option<Stop>,
}

impl Ruleset {
    /// The misère quotient of the heaps up to `to`. Without that, it goes on until the quotient is proved to cover every
    /// heap, and without a time limit either it gives up after about half a minute's work.
    ///
    /// ```
    /// use bouton::{Context, Ruleset};
    ///
    /// let found = "kayles".parse::<Ruleset>()?.quotient(None, &Context::default())?;
    /// assert_eq!((found.order, found.p_size, found.period), (40, 9, Some(12)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only a limit of the library's own can keep it from giving the part that is finished.
    pub fn quotient(&self, to: Option<u64>, context: &Context) -> Result<QuotientAnswer, Stop> {
        Ok(self.find_quotient(to, context)?.0)
    }

    /// The same, with a certificate for the heaps that it covers.
    ///
    /// # Errors
    ///
    /// As [`quotient`](Self::quotient).
    pub fn certified_quotient(
        &self,
        to: Option<u64>,
        context: &Context,
    ) -> Result<(QuotientAnswer, Result<Certificate, Stop>), Stop> {
        let (found, partial) = self.find_quotient(to, context)?;
        let certificate = self.certify(&partial, Quantity::Outcomes, context, |rules| {
            let (order, p_size) = (found.order, found.p_size);
            format!("quotient {rules} : {order} {p_size}")
        });
        Ok((found, certificate))
    }

    fn find_quotient(&self, to: Option<u64>, context: &Context) -> Result<(QuotientAnswer, Partial), Stop> {
        let mut heaps = HeapQuotient::new(Arc::clone(&self.0), Quantity::Outcomes, context);
        let last = to.unwrap_or(if heaps.may_complete() { Self::LARGEST_HEAP } else { USUAL_LAST_HEAP });
        let budgeted = if to.is_some() { context.clone() } else { context.with_default_budget() };
        let stopped = match heaps.reach(last, &budgeted) {
            Err(Stop::Effort) => {
                Some(Stop::bounded("it was given about half a minute's work", Advice::MoreTime))
            }
            Ok(()) if to.is_none() && !heaps.may_complete() => {
                let cause = "no theorem here could show that a quotient of these rules covers every heap";
                Some(Stop::bounded(cause, Advice::RaiseLastHeap { to: None }))
            }
            reached => reached.err(),
        };
        let partial = heaps.up_to(last)?;
        let (Partial { quotient, images, period }, computed) = (&partial, partial.images.len() as u64);
        let stopped = stopped.filter(|_| period.is_none());
        let presentation = Presentation::of(quotient);
        let listed = period.as_ref().map_or(computed, |found| found.preperiod + found.period);
        let mut reason = match (period, computed) {
            (Some(found), _) => format!(
                "The quotient has been verified from the rules, and covers every heap. Its images repeat with period {} from heap {} on. {}",
                count(found.period),
                count(found.preperiod),
                found.theorem
            ),
            (None, 0) => "No heap is covered yet.".to_owned(),
            (None, _) => format!(
                "The quotient has been verified from the rules for all sums of heaps up to {}, and all that can follow them. Larger heaps may need more elements.",
                count(computed - 1)
            ),
        };
        match (&stopped, heaps.trial_order()) {
            (None, _) => {}
            (Some(stop), None) => reason += &format!("\nIt is not known to be complete: {stop}."),
            (Some(stop), Some(order)) => {
                let (heap, order) = (count(computed), count(order as u64));
                reason += &format!(
                    "\nIt keeps growing at heap {heap}, where the latest guess had {order} elements, and it may be infinite: {stop}."
                );
            }
        }
        let found = QuotientAnswer {
            rules: self.to_string(),
            order: quotient.monoid.order() as u64,
            p_size: quotient.p_portion().count() as u64,
            to: to.filter(|_| period.is_some()).or(computed.checked_sub(1)),
            complete: period.is_some(),
            period: period.as_ref().map(|found| found.period),
            preperiod: period.as_ref().map(|found| found.preperiod),
            generators: presentation.names(presentation.generators.iter().copied()),
            relations: presentation.relations().map(Into::into).collect(),
            p_portion: presentation.names(quotient.p_portion()),
            images: images.iter().take(listed as usize).map(|&image| presentation.name(image)).collect(),
            reason,
            stopped,
        };
        Ok((found, partial))
    }

    /// A certificate for a misère period, by the quotient that tells this quantity.
    pub(super) fn certify_misere_period(
        &self,
        quantity: Quantity,
        [preperiod, period]: [u64; 2],
        context: &Context,
    ) -> Result<Certificate, Stop> {
        let mut heaps = HeapQuotient::new(Arc::clone(&self.0), quantity, context);
        if !heaps.may_complete() {
            return Err(Stop::Beyond("that takes a quotient which covers every heap".to_owned()));
        }
        heaps.reach(Self::LARGEST_HEAP, &context.with_default_budget())?;
        let noun = super::period::noun(quantity);
        self.certify(&heaps.up_to(Self::LARGEST_HEAP)?, quantity, context, |rules| {
            format!("misere-{noun} {rules} : {preperiod} {period}")
        })
    }

    /// Writes out a quotient. `claim` is given the rules as a certificate names them.
    fn certify(
        &self,
        partial: &Partial,
        quantity: Quantity,
        context: &Context,
        claim: impl FnOnce(&str) -> String,
    ) -> Result<Certificate, Stop> {
        let Partial { quotient, images, period } = partial;
        let unknown = || Stop::Beyond("the checker does not know these rules".to_owned());
        if images.is_empty() {
            return Err(Stop::Beyond("no heap is covered".to_owned()));
        }
        // A ladder may start below heap 0, and the certificate is then about its own rungs.
        let ((rules, moves), images, period) = match self.0.ladder() {
            Some((ladder, _)) => {
                let images = quotient.images(0);
                (
                    ladder.for_certificate(images.len() as u64).ok_or_else(unknown)?,
                    images,
                    ladder.period(images),
                )
            }
            None => (
                self.0.for_certificate(images.len() as u64, context).ok_or_else(unknown)??,
                &images[..],
                period.clone(),
            ),
        };
        let (mut certificate, order) = (Certificate::new_at(2), quotient.monoid.order() as u64);
        let targets = u64::from(quotient.values.iter().copied().max().unwrap_or(1));
        certificate.admit(moves.saturating_mul(4))?;
        certificate.admit(order * order * targets * (16 + images.iter().unique().count() as u64))?;
        certificate.add(&format!("claim {}", claim(&rules)))?;
        for generator in quotient.generators() {
            certificate.add(&format!("generator : {}", quotient.monoid.row(generator).iter().join(" ")))?;
        }
        certificate.add(&format!(
            "{} : {}",
            super::period::noun(quantity),
            quotient.values.iter().join(" ")
        ))?;
        let repeat = period.map_or(String::new(), |found| format!(" {} {}", found.preperiod, found.period));
        certificate.add(&format!("images{repeat} : {}", images.iter().join(" ")))?;
        Ok(certificate)
    }
}
