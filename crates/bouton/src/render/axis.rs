//! The numbers along an axis.

use crate::util::words::count;

/// Round numbers from `first` to `last`, no more than about `most` of them.
pub(crate) fn ticks(first: u64, last: u64, most: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| (last - first) / step <= most).unwrap_or(u64::MAX);
    (first.div_ceil(step)..=last / step).map(move |multiple| multiple * step)
}

pub(crate) fn label(number: u64) -> String {
    if number >= 10_000_000 && number.is_multiple_of(1_000_000) {
        format!("{number:e}")
    } else {
        count(number)
    }
}
