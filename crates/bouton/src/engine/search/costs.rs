//! The costs that steer depth-first proof-number search, in normal and in misère play.

pub(super) const NEVER: u64 = u64::MAX;

/// What it seems to take to prove that the player to move wins, and that they lose.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Costs {
    pub win: u64,
    pub loss: u64,
}

impl Costs {
    pub(super) const WON: Self = Self { win: 0, loss: NEVER };
    pub(super) const LOST: Self = Self { win: NEVER, loss: 0 };
    pub(super) const UNBOUNDED: Self = Self { win: NEVER, loss: NEVER };

    /// A loss takes every move, and a win just one that has to be found.
    #[inline]
    pub(super) fn guess(difficulty: u64) -> Self {
        Self { win: difficulty.isqrt(), loss: difficulty }
    }

    pub(super) fn are_within(self, bounds: Self) -> bool {
        self.win < bounds.win && self.loss < bounds.loss
    }

    /// An option is followed until its rival looks clearly cheaper, or its parent, which has these bounds, must give way.
    pub(super) fn loss_bound_against(self, rival: u64) -> u64 {
        self.win.min(rival.saturating_add(1 + rival / 4))
    }
}

/// A sum of costs, which stays short of [`NEVER`].
pub(super) fn plus(one: u64, other: u64) -> u64 {
    one.saturating_add(other).min(NEVER - 1)
}
