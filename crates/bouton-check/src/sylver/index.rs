//! Says which positions are in a list. A filter and a hash table lead to a place, and the list itself decides.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::hint::black_box;

use crate::{Account, Fault};

const EMPTY: u32 = u32::MAX;

pub(super) struct Index {
    seed: u64,
    /// Each position sets a few bits in one word. Most that are not there lack one.
    filter: Vec<u64>,
    /// Places in the list, by open addressing.
    slots: Vec<u32>,
}

struct Mixer(u64);

impl Hasher for Mixer {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9FB2_1C65_1E98_DF25;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    /// The keys of one list have one length, so that is left out.
    fn write_usize(&mut self, _: usize) {}

    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0xD1B5_4A32_D192_ED03)
    }
}

/// The place among so many that a hash stands for.
#[inline(always)]
pub(super) fn scaled(hash: u64, places: usize) -> usize {
    ((u128::from(hash) * places as u128) >> 64) as usize
}

#[inline(always)]
fn bits(hash: u64) -> u64 {
    0x1_0021u64.rotate_left((hash >> 8) as u32) | 0x81u64.rotate_left((hash >> 14) as u32)
}

impl Index {
    /// What it takes for each position, and the most positions.
    pub(super) const BYTES_EACH: usize = 10;
    pub(super) const MOST: usize = EMPTY as usize;

    pub(super) fn of<Key: Hash + Eq>(list: &[Key], account: &Account) -> Result<Self, Fault> {
        let (filter, slots) = (vec![0; list.len() / 4 + 1], vec![EMPTY; 2 * list.len() + 1]);
        let mut index = Self { seed: RandomState::new().hash_one(0), filter, slots };
        for (place, key) in (0..).zip(list) {
            if place % 4096 == 0 {
                account.spend(1 << 18)?;
            }
            let hash = index.hash(key);
            let (word, slot) = (scaled(hash, index.filter.len()), index.slot(list, key, hash));
            index.filter[word] |= bits(hash);
            index.slots[slot] = place;
        }
        Ok(index)
    }

    #[inline(always)]
    pub(super) fn hash(&self, key: &impl Hash) -> u64 {
        let mut mixer = Mixer(self.seed);
        key.hash(&mut mixer);
        mixer.finish()
    }

    /// The slot that has the key, or else the empty one where it would be.
    #[inline(always)]
    fn slot<Key: Eq>(&self, list: &[Key], key: &Key, hash: u64) -> usize {
        let mut slot = scaled(hash, self.slots.len());
        while list.get(self.slots[slot] as usize).is_some_and(|other| other != key) {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }

    pub(super) fn contains<Key: Hash + Eq>(&self, list: &[Key], key: &Key) -> bool {
        self.slots[self.slot(list, key, self.hash(key))] != EMPTY
    }

    /// Leaves in `found` the hash and the number of each of these keys that is in the list.
    ///
    /// Each pass is a short loop without a branch on what it reads, so that its waits for memory overlap.
    pub(super) fn find<Key: Hash + Eq>(&self, list: &[Key], keys: &[Key], found: &mut Vec<(u64, usize)>) {
        found.clear();
        found.extend(keys.iter().map(|key| (self.hash(key), 0)));
        for (hash, passes) in found.iter_mut() {
            *passes = usize::from(!self.filter[scaled(*hash, self.filter.len())] & bits(*hash) == 0);
        }
        let mut count = 0;
        for at in 0..keys.len() {
            let (hash, passes) = found[at];
            found[count] = (hash, at);
            count += passes;
        }
        found.truncate(count);
        let first = |hash: u64| (self.slots[scaled(hash, self.slots.len())] as usize).min(list.len() - 1);
        black_box(found.iter().filter(|&&(hash, at)| list[first(hash)] == keys[at]).count());
        found.retain(|&(hash, at)| self.slots[self.slot(list, &keys[at], hash)] != EMPTY);
    }
}
