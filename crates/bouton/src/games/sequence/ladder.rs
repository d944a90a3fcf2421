//! Codes and subtraction sets as ladders of heaps, for misère quotients.
//!
//! The theorems that prove a period of values show that the options of each later heap repeat, whatever is known of
//! each heap. So they prove a period of images too.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::period::{self, Repeat};
use super::{Code, Parts, Proof, Takes, Values};
use crate::engine::quotient::{Element, ImagePeriod, Ladder, Options};

fn image_period(images: &[Element], prove: impl FnOnce(&Values) -> Option<Proof>) -> Option<ImagePeriod> {
    let Proof::Proved(found) = prove(&Values::Long(images.to_vec()))? else { return None };
    Some(ImagePeriod { preperiod: found.preperiod, period: found.period, theorem: found.theorem })
}

impl Ladder for Code {
    fn name(&self) -> String {
        self.to_string()
    }

    fn options(&self, heap: u32, options: &mut Options<'_>) {
        options.pass_over(self.last_index().unwrap_or(u64::MAX).min(heap.into()));
        for (taken, digit) in self.takes(heap.into()) {
            let amount = heap - taken as u32;
            if digit.leaves(u8::from(amount > 0)) {
                options.add([amount]);
            }
            if digit.leaves(2) && amount > 1 {
                options.add_pairs(amount, (amount - u32::from(digit.parts != Parts::Any)) / 2);
            }
            for first in 1..=if digit.leaves(3) { amount / 3 } else { 0 } {
                let triples =
                    (first..=(amount - first) / 2).map(|second| [first, second, amount - first - second]);
                triples.filter(|heaps| digit.parts.allows(heaps)).for_each(|heaps| options.add(heaps));
                if options.is_stopped() {
                    return;
                }
            }
            if options.is_stopped() {
                return;
            }
        }
    }

    fn may_repeat(&self) -> bool {
        self.last_index().is_some()
    }

    fn period(&self, images: &[Element]) -> Option<ImagePeriod> {
        image_period(images, |images| Some(period::of_code(self, images)))
    }

    fn for_certificate(&self, heaps: u64) -> Option<(String, u64)> {
        let ways = self
            .takes(heaps)
            .map(|(_, digit)| digit.count_leftovers(&heaps.into()).to_u64().unwrap_or(u64::MAX));
        Some((format!("code {self}"), ways.fold(0, u64::saturating_add).saturating_mul(heaps)))
    }
}

impl Takes {
    fn up_to(&self, heap: u32) -> impl Iterator<Item = u32> {
        self.iter().map_while(move |take| take.to_u32().filter(|&take| take <= heap))
    }
}

impl Ladder for Takes {
    fn name(&self) -> String {
        self.to_string()
    }

    fn options(&self, heap: u32, options: &mut Options<'_>) {
        /// What a take costs as a number of any size, in takes of a code.
        const COST: u64 = 8;
        for take in self.up_to(heap) {
            options.pass_over(COST);
            options.add([heap - take]);
        }
    }

    fn may_repeat(&self) -> bool {
        self.largest().is_some()
    }

    fn period(&self, images: &[Element]) -> Option<ImagePeriod> {
        let largest = self.largest()?;
        image_period(images, |images| {
            Some(Repeat::find(images, largest)?.judge_subtraction(images.len(), largest))
        })
    }

    /// The takes that no heap allows are left out, but for one.
    fn for_certificate(&self, heaps: u64) -> Option<(String, u64)> {
        if let Self::AllBut(banned) = self {
            return Some((format!("allbut {}", banned.iter().join(" ")), heaps.saturating_mul(heaps)));
        }
        let used = self.up_to(heaps.try_into().ok()?).count().max(1);
        let takes: Vec<u64> = self.iter().take(used).map(|take| take.to_u64()).collect::<Option<_>>()?;
        Some((format!("subtract {}", takes.iter().join(" ")), heaps.saturating_mul(used as u64)))
    }
}
