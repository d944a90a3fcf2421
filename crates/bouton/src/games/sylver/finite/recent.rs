//! The N-positions that one thread has lately met, each with its winning move.
//!
//! Many children were seen a while ago under another parent, and one look here spares a dozen probes of the
//! table. Keys are whole; a newcomer evicts whatever was in its slot.

use super::kernel::{Index, boxed_bytes};
use super::table::room_for;

/// The size beyond which it falls out of a core's own cache. Only a large search gains from more.
const CACHED_BYTES: usize = 400 << 10;

/// An unused entry has a key without gaps, which is no position.
#[derive(Clone, Default)]
pub(super) struct Entry<Key> {
    pub key: Key,
    pub reply: u32,
}

pub(super) struct Recent<Key> {
    /// Its length is a power of 2.
    entries: Vec<Entry<Key>>,
    most_bytes: usize,
}

impl<Key: AsRef<[u64]> + Clone + Default> Recent<Key> {
    /// One that takes a part of these bytes.
    pub(super) fn within(bytes: &mut usize) -> Self {
        let most_bytes = CACHED_BYTES.clamp(*bytes / 4, *bytes / 2);
        *bytes -= most_bytes;
        Self { entries: vec![Entry::default()], most_bytes }
    }

    /// Starts afresh at a larger size, once a table with so many slots calls for double.
    pub(super) fn keep_pace(&mut self, slots: usize, key: &Key) {
        let entry_bytes = size_of::<Entry<Key>>() + boxed_bytes(key);
        let cached = (2 * slots).min(CACHED_BYTES / entry_bytes);
        let wanted = cached.max(slots / 32).min(self.most_bytes / entry_bytes);
        if wanted >= 2 * self.entries.len() {
            self.entries = Vec::new();
            self.entries = room_for(1 << wanted.ilog2());
            self.entries.resize(1 << wanted.ilog2(), Entry::default());
        }
    }

    /// The entry where a key would be, as a function of its hash.
    #[inline(always)]
    pub(super) fn finder<'a>(&'a self) -> impl Fn(u64) -> &'a Entry<Key> {
        let entries = &self.entries[..];
        assert!(!entries.is_empty(), "this spares each probe its bounds check");
        move |hash| &entries[hash as usize & (entries.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: &Key, hash: u64, reply: Index) {
        let slot = hash as usize & (self.entries.len() - 1);
        let entry = &mut self.entries[slot];
        entry.key.clone_from(key);
        entry.reply = reply as u32;
    }
}
