//! Plain work on several threads, or on the caller's alone where no others are wanted or to be had.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) struct Threads(Option<ThreadPool>);

impl Threads {
    pub(crate) fn new(threads: usize) -> Self {
        Self::beside_caller(if threads > 1 { threads } else { 0 })
    }

    /// So many threads, for a caller that works too.
    pub(crate) fn beside_caller(threads: usize) -> Self {
        let is_wanted = threads > 0 && !cfg!(target_family = "wasm");
        Self(is_wanted.then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten())
    }

    /// Does `own` here, and meanwhile `work` on each item, unless there are no threads for that.
    pub(crate) fn alongside<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(&mut T) + Sync,
        own: impl FnOnce(),
    ) {
        let Some(pool) = self.pool() else { return own() };
        pool.in_place_scope(|scope| {
            items.iter_mut().for_each(|item| scope.spawn(|_| work(item)));
            own();
        });
    }

    /// WebAssembly has no threads, and saying so here lets the compiler leave out the code for them.
    fn pool(&self) -> Option<&ThreadPool> {
        self.0.as_ref().filter(|_| !cfg!(target_family = "wasm"))
    }

    pub(crate) fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        match self.pool() {
            Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
            None => items.iter().map(work).collect(),
        }
    }

    pub(crate) fn sort<T: Ord + Send>(&self, items: &mut [T]) {
        match self.pool() {
            Some(pool) => pool.install(|| items.par_sort_unstable()),
            None => items.sort_unstable(),
        }
    }
}
