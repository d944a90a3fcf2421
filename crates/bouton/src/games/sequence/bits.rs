//! Sets of small numbers, as bits.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bits {
    pub words: Vec<u64>,
    /// For a sequence of bits, how many there are. Those beyond are 0.
    pub len: u64,
}

impl Bits {
    #[inline]
    pub(super) fn contains(&self, number: u64) -> bool {
        self.words.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn insert(&mut self, number: u64) {
        let word = (number / 64) as usize;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (number % 64);
    }

    /// The 64 bits from `start`, which may lie before 0.
    #[inline]
    pub(super) fn window(&self, start: i64) -> u64 {
        let word = |index: i64| self.words.get(index as usize).copied().unwrap_or(0);
        let pair = u128::from(word(start >> 6)) | u128::from(word((start >> 6) + 1)) << 64;
        (pair >> (start & 63)) as u64
    }

    /// Adds each member of `other`, XORed with `mask`.
    pub(super) fn unite(&mut self, other: &Self, mask: u64) {
        const LOW_HALVES: [u64; 6] = [
            0x5555_5555_5555_5555,
            0x3333_3333_3333_3333,
            0x0F0F_0F0F_0F0F_0F0F,
            0x00FF_00FF_00FF_00FF,
            0x0000_FFFF_0000_FFFF,
            0x0000_0000_FFFF_FFFF,
        ];
        let high = (mask / 64) as usize;
        let needed = other.words.len().max(high + 1).next_power_of_two();
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        for (index, &word) in other.words.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let swap = |word: u64, (bit, low): (usize, &u64)| {
                let shift = (mask & 1 << bit) as u32;
                (word & low) << shift | (word & !low) >> shift
            };
            self.words[index ^ high] |= LOW_HALVES.iter().enumerate().fold(word, swap);
        }
    }

    /// The least number that is not a member.
    pub(super) fn mex(&self) -> u64 {
        let full = self.words.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u64 + self.words.get(full).map_or(0, |word| word.trailing_ones().into())
    }
}
