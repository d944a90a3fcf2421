//! The N-positions that one thread has lately met, each with its winning move.
//!
//! Most children were seen a moment ago under another parent, so a small table spares most probes of the
//! large one. Keys are whole; a newcomer evicts whatever was in its slot.

/// An unused entry has a key without gaps, which is no position.
#[derive(Clone, Default)]
pub(super) struct Entry<Key> {
    pub key: Key,
    pub reply: u32,
}

/// Its length is a power of 2.
pub(super) struct Recent<Key>(Vec<Entry<Key>>);

impl<Key: Clone + Default> Recent<Key> {
    /// The size beyond which it falls out of a core's own cache. Only a large search gains from more.
    pub(super) const CACHED_BYTES: usize = 400 << 10;

    pub(super) fn new() -> Self {
        Self(vec![Entry::default()])
    }

    /// Starts afresh at a larger size, if that is at least double.
    pub(super) fn grow_to(&mut self, entries: usize) {
        if entries >= 2 * self.0.len() {
            self.0 = Vec::new();
            self.0.resize(1 << entries.ilog2(), Entry::default());
        }
    }

    /// The entry where a key would be, as a function of its hash.
    #[inline(always)]
    pub(super) fn finder<'a>(&'a self) -> impl Fn(u64) -> &'a Entry<Key> {
        let entries = &self.0[..];
        assert!(!entries.is_empty(), "this spares each probe its bounds check");
        move |hash| &entries[hash as usize & (entries.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: &Key, hash: u64, reply: u32) {
        let slot = hash as usize & (self.0.len() - 1);
        let entry = &mut self.0[slot];
        entry.key.clone_from(key);
        entry.reply = reply;
    }
}
