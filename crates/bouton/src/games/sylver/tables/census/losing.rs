//! The P-positions of one family of semigroups, each as a word of its members.

use hashbrown::HashTable;

/// A Bloom filter stands in front, so that the usual miss is one read and a branch that can be predicted.
pub(super) struct Losing {
    /// Its length is a power of 2.
    filter: Vec<u64>,
    keys: HashTable<u64>,
}

impl Default for Losing {
    fn default() -> Self {
        Self { filter: vec![0], keys: HashTable::new() }
    }
}

#[inline(always)]
fn hash(key: u64) -> u64 {
    let product = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (product ^ product >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32)
}

/// The word of a filter and its bits.
#[inline(always)]
fn place(hash: u64, words: usize) -> (usize, u64) {
    (
        hash as usize & (words - 1),
        0x81u64.rotate_left((hash >> 58) as u32) | 0x2001u64.rotate_left((hash >> 52) as u32),
    )
}

impl Losing {
    #[inline(always)]
    pub(super) fn contains(&self, key: u64) -> bool {
        let (word, bits) = place(hash(key), self.filter.len());
        !self.filter[word] & bits == 0 && self.keys.find(hash(key), |&other| other == key).is_some()
    }

    /// Adds a new key, and gives the bytes that it grew by.
    pub(super) fn insert(&mut self, key: u64) -> usize {
        let before = self.bytes();
        self.keys.insert_unique(hash(key), key, |&key| hash(key));
        let mark = |filter: &mut [u64], key: u64| {
            let (word, bits) = place(hash(key), filter.len());
            filter[word] |= bits;
        };
        if self.keys.len() > 4 * self.filter.len() {
            self.filter = vec![0; 2 * self.filter.len()];
            self.keys.iter().for_each(|&key| mark(&mut self.filter, key));
        }
        mark(&mut self.filter, key);
        self.bytes() - before
    }

    fn bytes(&self) -> usize {
        8 * self.filter.len() + 11 * self.keys.capacity()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = u64> {
        self.keys.iter().copied()
    }
}
