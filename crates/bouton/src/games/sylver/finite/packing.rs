//! Keys in the fewest words that their root allows.
//!
//! No lane of a position exceeds the root's, so the lanes are the digits of numbers in mixed radix:
//!
//! ```text
//! root   4  1  5  2      radices  5  2  6  3
//! key    2  1  3  0      packed   2 + 5·(1 + 2·(3 + 6·0)) = 37
//! ```

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::kernel::Kernel;

#[derive(Clone)]
pub(super) struct Packing {
    radices: Vec<u64>,
    /// They go on with zeros for the unused lanes of a key.
    weights: Vec<u64>,
    /// The lanes in each word.
    words: Vec<Range<usize>>,
    /// For each word, 2^128 over the product of its radices, rounded up.
    reciprocals: Vec<u128>,
    /// Whether packing would save no word, so that each is the key's own word of 8 lanes.
    is_plain: bool,
}

impl Packing {
    /// No packed word is all ones: its radices multiply to less than 2^64, or else none of its lanes is 255.
    pub(super) fn new<K: Kernel>(root: &[u32]) -> Self {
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
        let product = |lanes: &Range<usize>| u128::from(radices[lanes.clone()].iter().product::<u64>());
        let reciprocals = words.iter().map(|lanes| (u128::MAX / product(lanes)).wrapping_add(1)).collect();
        weights.resize(radices.len().next_multiple_of(64), 0);
        let is_plain = size_of::<K::Lane>() == 1 && words.len() == radices.len().div_ceil(8);
        Self { radices, weights, words, reciprocals, is_plain }
    }

    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        self.words.len()
    }

    pub(super) fn lanes(&self) -> usize {
        self.radices.len()
    }

    /// The packed key is the first [`Self::words`] of the result.
    #[inline(always)]
    pub(super) fn pack<K: Kernel>(&self, key: &K::Key) -> K::Key {
        let (lanes, mut packed) = (K::lanes(key), key.clone());
        let number = |lanes: &[K::Lane], weights: &[u64]| {
            lanes.iter().zip(weights).fold(0, |sum, (&gaps, weight)| sum + u64::from(gaps.into()) * weight)
        };
        if self.is_plain {
            return packed;
        } else if self.words() == 1 {
            // A loop of a fixed length is far quicker.
            packed.as_mut()[0] = number(lanes, &self.weights[..lanes.len()]);
            return packed;
        }
        for (word, range) in packed.as_mut().iter_mut().zip(&self.words) {
            *word = number(&lanes[range.clone()], &self.weights[range.clone()]);
        }
        packed
    }

    /// Writes the gaps of each class.
    #[inline(always)]
    pub(super) fn unpack(&self, packed: &[u64], counts: &mut [u32]) {
        if self.is_plain {
            return counts
                .iter_mut()
                .zip(cast_slice::<u64, u8>(packed))
                .for_each(|(gaps, &lane)| *gaps = lane.into());
        }
        // As a fraction of the product, a word yields its digits to multiplications alone. That is exact, because the
        // fraction has twice the bits of the word (Lemire, Kaser and Kurz, 2019).
        for ((&word, reciprocal), lanes) in packed.iter().zip(&self.reciprocals).zip(&self.words) {
            let mut fraction = reciprocal.wrapping_mul(word.into());
            for (gaps, &radix) in counts[lanes.clone()].iter_mut().zip(&self.radices[lanes.clone()]).rev() {
                let (low, carry) = (fraction as u64).carrying_mul(radix, 0);
                let (high, digit) = ((fraction >> 64) as u64).carrying_mul(radix, carry);
                (*gaps, fraction) = (digit as u32, u128::from(high) << 64 | u128::from(low));
            }
        }
    }

    /// The same into a key, with `counts` as room to work in.
    #[inline(always)]
    pub(super) fn unpack_key<K: Kernel>(&self, packed: &[u64], counts: &mut [u32], key: &mut K::Key) {
        if self.is_plain {
            return key.as_mut()[..packed.len()].copy_from_slice(packed);
        }
        self.unpack(packed, counts);
        cast_slice_mut(key.as_mut()).iter_mut().zip(counts).for_each(|(lane, gaps)| *lane = K::lane(*gaps));
    }
}
