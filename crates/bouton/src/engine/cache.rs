//! Tables that outlive the question that made them, so that the next question can go on from them.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use type_map::concurrent::TypeMap;

/// What each table counts as beside its own bytes, which keeps a long run of tiny ones from piling up.
const BYTES_OF_AN_ENTRY: usize = 1 << 16;

/// Keeps the tables of earlier questions in memory. Give one to [`Context::with_cache`](super::Context::with_cache).
///
/// It forgets everything when it is full, or when a question needs the memory.
///
/// ```
/// use bouton::{Cache, Context, Position, Question};
///
/// let context = Context::default().with_cache(Cache::default());
/// let solve = |text: &str| text.parse::<Position>()?.solve(&Question::default(), &context);
/// solve("0.6 5000")?;
/// let spent = context.spent();
/// solve("0.6 4000")?;
/// assert!(context.spent() - spent < spent / 10);
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cache(Arc<Shelves>);

#[derive(Debug)]
struct Shelves {
    /// A [`Shelf`] for each type of table.
    by_type: Mutex<TypeMap>,
    bytes: AtomicUsize,
    capacity: usize,
}

/// Tables by their names, each with its bytes. Threads that work side by side each have a copy. The lock is there
/// only because a table need not be `Sync`.
type Shelf<T> = HashMap<String, Vec<(Mutex<T>, usize)>>;

/// A table that can be kept.
pub(crate) trait Cached: Send + 'static {
    fn bytes(&self) -> usize;

    /// Lets go of whatever belongs to the question that has just used it.
    fn put_away(&mut self) {}
}

/// A cache that is bounded only by the memory of each question.
impl Default for Cache {
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

impl Cache {
    /// A cache that holds at most this many bytes between questions.
    pub fn new(capacity: usize) -> Self {
        Self(Arc::new(Shelves { by_type: Mutex::default(), bytes: AtomicUsize::new(0), capacity }))
    }

    /// Forgets everything.
    pub fn clear(&self) {
        let mut shelves = self.0.by_type.lock().unwrap_or_else(PoisonError::into_inner);
        let forgotten = std::mem::take(&mut *shelves);
        self.0.bytes.store(0, Relaxed);
        // Dropping a table may run a user's code, which must not find the lock held.
        drop(shelves);
        drop(forgotten);
    }

    /// The bytes of the tables that no question is using.
    pub fn bytes(&self) -> usize {
        self.0.bytes.load(Relaxed)
    }

    /// Takes out the table of this name, or else makes it. Names must tell apart all tables of one type.
    pub(crate) fn lease<T: Cached>(&self, name: String, make: impl FnOnce() -> T) -> Lease<T> {
        let table = self.take(&name).unwrap_or_else(make);
        Lease { table: Some(table), home: Some((self.clone(), name)) }
    }

    fn take<T: Cached>(&self, name: &str) -> Option<T> {
        let mut shelves = self.0.by_type.lock().unwrap_or_else(PoisonError::into_inner);
        let (table, bytes) = shelves.get_mut::<Shelf<T>>()?.get_mut(name)?.pop()?;
        self.0.bytes.fetch_sub(bytes, Relaxed);
        table.into_inner().ok()
    }

    fn put<T: Cached>(&self, name: String, mut table: T) {
        table.put_away();
        let bytes = table.bytes() + name.len() + BYTES_OF_AN_ENTRY;
        if bytes > self.0.capacity {
            return;
        } else if self.bytes() > self.0.capacity - bytes {
            self.clear();
        }
        let mut shelves = self.0.by_type.lock().unwrap_or_else(PoisonError::into_inner);
        let copies = shelves.entry::<Shelf<T>>().or_insert_with(Shelf::new).entry(name).or_default();
        // The largest copy is taken first, as it knows most.
        copies.insert(copies.partition_point(|&(_, other)| other <= bytes), (Mutex::new(table), bytes));
        self.0.bytes.fetch_add(bytes, Relaxed);
    }
}

/// A table in use. It goes back to its cache, if it has one, when it is dropped.
pub(crate) struct Lease<T: Cached> {
    /// It is there until the drop.
    table: Option<T>,
    home: Option<(Cache, String)>,
}

impl<T: Cached> From<T> for Lease<T> {
    fn from(table: T) -> Self {
        Self { table: Some(table), home: None }
    }
}

impl<T: Cached> Deref for Lease<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.table.as_ref().expect("a lease has its table")
    }
}

impl<T: Cached> DerefMut for Lease<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.table.as_mut().expect("a lease has its table")
    }
}

impl<T: Cached> Drop for Lease<T> {
    fn drop(&mut self) {
        // A panic may have left the table half changed.
        if let Some((table, (cache, name))) = self.table.take().zip(self.home.take())
            && !std::thread::panicking()
        {
            cache.put(name, table);
        }
    }
}
