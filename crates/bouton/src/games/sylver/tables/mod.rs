//! Tables over many positions.

pub(super) mod census;
pub(super) mod openings;
pub(super) mod pairs;
mod pairs_picture;
pub(super) mod replies;

use std::ops::RangeInclusive;

use crate::model::Error;
use crate::util::words::count;

fn check_range(what: &str, number: u64, range: RangeInclusive<u64>) -> Result<(), Error> {
    let refusal =
        || Error::new(format!("{what} must be from {} to {}", count(*range.start()), count(*range.end())));
    range.contains(&number).then_some(()).ok_or_else(refusal)
}
