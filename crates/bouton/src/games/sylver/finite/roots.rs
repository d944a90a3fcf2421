//! The positions that a proof starts from. It needs only what can follow from them.

use super::is_below;

#[derive(Clone)]
pub(super) struct Roots(Vec<Vec<u32>>);

impl Roots {
    /// Keeps those that follow from no other.
    pub(super) fn new(mut positions: Vec<Vec<u32>>) -> Self {
        positions.sort_by_cached_key(|counts| std::cmp::Reverse(counts.iter().sum::<u32>()));
        let mut roots = Self(Vec::new());
        for counts in positions {
            if !roots.lead_to(&counts) {
                roots.0.push(counts);
            }
        }
        roots
    }

    /// A root that does is moved forward, so that those which cover most are soon asked first.
    pub(super) fn lead_to(&mut self, counts: &[u32]) -> bool {
        let found = self.0.iter().position(|root| is_below(counts, root));
        found.inspect(|&at| self.0.swap(at, at / 2)).is_some()
    }
}
