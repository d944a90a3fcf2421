//! What a certificate says of a proved period, and what it costs to check by plain mex.

use itertools::Itertools;

use super::{Code, Period, Sequence, Takes};
use crate::model::{Certificate, Stop};

/// The most values that the checker holds.
const MAX_HEAPS: u64 = 200_000_000;

/// The rules that a sequence comes from.
pub(super) enum Basis {
    Formula(String),
    Takes(Takes),
    Code(Code),
}

impl Sequence {
    /// The rules as a certificate names them, and the end of the line that claims their period.
    pub(crate) fn evidence(&self, certificate: &mut Certificate) -> Result<(String, String), Stop> {
        let unproved = || Stop::Beyond("no period is proved".to_owned());
        let (basis, &Period { preperiod, period, saltus, .. }) =
            self.basis.as_ref().zip(self.period()).ok_or_else(unproved)?;
        let ending = |heaps: u64| format!(" : {preperiod} {period} {saltus} {heaps}");
        let (rules, heaps, steps_each) = match basis {
            Basis::Formula(rules) => return Ok((rules.clone(), String::new())),
            Basis::Takes(Takes::AllBut(banned)) if banned.is_empty() => {
                return Ok(("nim".to_owned(), String::new()));
            }
            Basis::Takes(Takes::AllBut(banned)) => {
                (format!("allbut {}", banned.iter().join(" ")), self.computed(), self.computed())
            }
            Basis::Takes(Takes::Listed(takes)) => {
                let heaps = preperiod + period + takes.last().unwrap_or(&0);
                (format!("subtract {}", takes.iter().join(" ")), heaps, 2 * takes.len() as u64)
            }
            Basis::Takes(takes @ Takes::Interval(_)) => {
                // The checker knows no formula for these, and works from the list. The period is L + R.
                let most = takes.largest().ok_or_else(unproved)?;
                let (heaps, how_many) = (period + most, 2 * most + 1 - period);
                admit(certificate, heaps, 2 * how_many)?;
                return Ok((format!("subtract {}", takes.iter().join(" ")), ending(heaps)));
            }
            Basis::Takes(_) => return Err(unproved()),
            Basis::Code(code) => {
                // The sparse-space window is shorter than the one of Guy and Smith, which the checker uses.
                let heaps =
                    self.computed().max(2 * (preperiod.max(1) + period) + code.last_index().unwrap_or(0));
                let ways = code.takes(heaps).map(|(_, digit)| {
                    1 + u64::from(digit.leaves(2)) * heaps / 4
                        + u64::from(digit.leaves(3)) * (heaps / 18).saturating_mul(heaps)
                });
                (format!("code {code}"), heaps, ways.fold(0, u64::saturating_add))
            }
        };
        admit(certificate, heaps, steps_each)?;
        Ok((rules, ending(heaps)))
    }
}

/// Refuses a check that would be too large or too slow.
fn admit(certificate: &mut Certificate, heaps: u64, steps_each: u64) -> Result<(), Stop> {
    if heaps > MAX_HEAPS {
        return Err(Stop::Beyond("its check would hold more than 200,000,000 values".to_owned()));
    }
    certificate.admit(heaps.saturating_mul(steps_each))
}
