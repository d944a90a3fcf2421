//! Keys in the fewest words that their root allows.
//!
//! No lane of a position exceeds the root's, so the lanes are the digits of numbers in mixed radix:
//!
//! ```text
//! root   4  1  5  2      radices  5  2  6  3
//! key    2  1  3  0      packed   2 + 5·(1 + 2·(3 + 6·0)) = 37
//! ```

use bytemuck::{cast_slice, cast_slice_mut};

use super::kernel::Kernel;

pub(super) struct Packing {
    radices: Vec<u64>,
    weights: Vec<u64>,
    /// The lanes in each word.
    words: Vec<std::ops::Range<usize>>,
}

impl Packing {
    /// A word's radices multiply to less than 2^64, so no packed word is all ones.
    pub(super) fn new(root: &[u32]) -> Self {
        let radices: Vec<u64> = root.iter().map(|&gaps| u64::from(gaps) + 1).collect();
        let (mut weights, mut words, mut start, mut weight) = (Vec::new(), Vec::new(), 0, 1u64);
        for (lane, &radix) in radices.iter().enumerate() {
            if weight.checked_mul(radix).is_none() {
                words.push(start..lane);
                (start, weight) = (lane, 1);
            }
            weights.push(weight);
            weight *= radix;
        }
        words.push(start..radices.len());
        Self { radices, weights, words }
    }

    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        self.words.len()
    }

    /// The packed key is the first [`Self::words`] of the result.
    #[inline(always)]
    pub(super) fn pack<K: Kernel>(&self, key: &K::Key) -> K::Key {
        let (lanes, mut packed): (&[K::Lane], _) = (cast_slice(key.as_ref()), key.clone());
        for (word, range) in packed.as_mut().iter_mut().zip(&self.words) {
            let digits = lanes[range.clone()].iter().zip(&self.weights[range.clone()]);
            *word = digits.fold(0, |sum, (&gaps, weight)| sum + u64::from(gaps.into()) * weight);
        }
        packed
    }

    #[inline(always)]
    pub(super) fn unpack<K: Kernel>(&self, packed: &[u64], key: &mut K::Key) {
        let lanes: &mut [K::Lane] = cast_slice_mut(key.as_mut());
        for (mut word, range) in packed.iter().copied().zip(&self.words) {
            for (gaps, radix) in lanes[range.clone()].iter_mut().zip(&self.radices[range.clone()]) {
                *gaps = K::lane((word % radix) as u32);
                word /= radix;
            }
        }
    }
}
