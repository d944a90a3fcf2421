//! Periods with a saltus in codes with three-way splits, after Austin (1976).
//! `docs/periods.md` states and proves the form used here.

use super::period::{Proof, Repeat};
use super::{Code, Parts, Values};
use crate::util::words::count;

pub(super) fn of_code(code: &Code, values: &Values) -> Proof {
    let last = code.last_index().filter(|_| !code.any(|digit| digit.parts != Parts::Any));
    let found = last.zip(Repeat::rising(values, values.len() / 2));
    let Some((last, (repeat, saltus))) = found.filter(|(_, (_, saltus))| saltus.is_power_of_two()) else {
        return Proof::Open;
    };
    let e = repeat.preperiod.max(1);
    for scale in (0..).map(|doublings| 1 << doublings) {
        let (p, s) = (scale * repeat.period, scale * saltus);
        let needed = e + 10 * p;
        if needed > values.len() {
            return Proof::Apparent { needed };
        }
        let bounded =
            (0..e).all(|heap| values.get(heap) < s) && (e..e + p).all(|heap| values.get(heap) < 2 * s);
        if p > last && bounded && low_values_are_options(code, values, e + 2 * p, 2 * s) {
            let theorem = format!(
                "By Austin's theorem for three-way splits, with e = {e}, p = {p} and a saltus of {s}, it is enough \
                 that the pattern holds in the first e + 10p = {} values.",
                count(needed)
            );
            return repeat.proved(saltus, theorem);
        }
    }
    Proof::Open
}

/// Whether each value below `bound` is left, beside two equal heaps, from large heaps of both parities.
fn low_values_are_options(code: &Code, values: &Values, heaps: u64, bound: u64) -> bool {
    let takes = code.takes(u64::MAX).filter(|(_, digit)| digit.leaves(3));
    let take_parities = takes.fold(0u8, |parities, (taken, _)| parities | 1 << (taken % 2));
    let mut parities = vec![0u8; bound as usize];
    for heap in 1..heaps {
        if let Some(reached) = parities.get_mut(values.get(heap) as usize) {
            *reached |= if take_parities == 3 { 3 } else { 1 << (heap % 2) };
        }
    }
    take_parities != 0 && parities.iter().all(|&reached| reached == 3)
}
