//! A semigroup in the tree of all semigroups, with what can be kept up from parent to child.

use super::super::super::automaton::{gaps, with_multiples};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub members: u128,
    /// Member n is bit 127 − n.
    reversed: u128,
    pub generators: u128,
    pseudo_frobenius: u128,
    pub frobenius: u32,
}

impl Node {
    /// {2,3}
    pub(super) const ROOT: Self = Self {
        members: !0b10,
        reversed: !(1 << 126),
        generators: 0b1100,
        pseudo_frobenius: 0b10,
        frobenius: 1,
    };

    pub(super) fn of(members: u128) -> Self {
        gaps(members).skip(1).fold(Self::ROOT, |node, gap| node.without(gap))
    }

    /// The multiplicity, the Frobenius number, the embedding dimension and the type.
    #[inline(always)]
    pub(super) fn invariants(&self) -> [u32; 4] {
        let generators = self.generators;
        [
            generators.trailing_zeros(),
            self.frobenius,
            generators.count_ones(),
            self.pseudo_frobenius.count_ones(),
        ]
    }

    /// The generators whose removal makes a child.
    #[inline(always)]
    pub(super) fn removable(&self) -> u128 {
        self.generators >> self.frobenius << self.frobenius
    }

    /// The numbers that the Frobenius number exceeds by a member.
    #[inline(always)]
    pub(super) fn ruling_out(&self) -> u128 {
        self.reversed >> (127 - self.frobenius)
    }

    /// The members once a gap is named. Most semigroups have all their gaps in one word, which is far quicker.
    #[inline(always)]
    pub(super) fn after(&self, named: u32) -> u128 {
        if self.frobenius >= 64 {
            return with_multiples(self.members, named);
        }
        let add = |members: u64, doublings: u32| members | members.unbounded_shl(named << doublings);
        u128::MAX << 64 | u128::from((0..5).fold(self.members as u64, add))
    }

    /// Without one of the [`Self::removable`].
    #[inline(always)]
    pub(super) fn without(&self, removed: u32) -> Self {
        let (members, reversed) = (self.members ^ 1 << removed, self.reversed ^ 1 << (127 - removed));
        let least = self.generators.trailing_zeros();
        let generators = if removed == least {
            ((1 << (least + 1)) - 1) << (least + 1)
        } else {
            // No generator exceeds the Frobenius number plus the least, so only that one can be new.
            let new = removed + least;
            let is_sum = reversed >> (127 - new) & members & !(1 | 1 << new) != 0;
            self.generators ^ 1 << removed | u128::from(!is_sum) << new
        };
        let pseudo_frobenius = self.pseudo_frobenius & !(reversed >> (127 - removed)) | 1 << removed;
        Self { members, reversed, generators, pseudo_frobenius, frobenius: removed }
    }
}
