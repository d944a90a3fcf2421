//! Sizes that mean the same where `usize` has 32 bits, as in a browser.

/// The number, or else the largest `usize`, which is beyond every list and every limit on memory.
#[inline]
pub(crate) fn saturating_usize(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
