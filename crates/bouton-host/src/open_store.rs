//! The store of one run. Once the work has started, no trouble with the store ends it.

use std::path::Path;

use bouton::Context;
use bouton_store::{Cause, Error, Patience, Store};

/// A store, or why the run goes on without it.
pub struct OpenStore(Result<Store, Error>);

impl OpenStore {
    /// Opens a store, and has `warn` told of any wait or failure as it happens. A file that is no sound and
    /// writable store is refused, but one that is only locked for too long is done without.
    pub fn open(
        path: &Path,
        patience: Patience,
        warn: impl Fn(String) + Clone + Send + 'static,
    ) -> Result<Self, Error> {
        let (notice, waiting) = (warn.clone(), Self::waiting_for(path));
        match Store::open_with(path, patience.with_notice(move || notice(waiting))) {
            Ok(store) => {
                store.on_failure(move |error| warn(format!("{error}. The answer does not depend on it.")));
                Ok(Self(Ok(store)))
            }
            Err(error) if matches!(error.cause, Cause::Busy | Cause::Unchecked(_)) => {
                warn(format!("{error}. The work goes on without it."));
                Ok(Self(Err(error)))
            }
            Err(error) => Err(error),
        }
    }

    /// What to say when a store is locked.
    pub fn waiting_for(path: &Path) -> String {
        format!("`{}` is locked by another program, and will be used once it is free.", path.display())
    }

    /// The context, with this store as its archive.
    pub fn attach(&self, context: Context) -> Context {
        match &self.0 {
            Ok(store) => context.with_archive(store.archive()),
            Err(_) => context,
        }
    }

    /// Waits until all is written, and gives the first failure of the run.
    pub fn close(self) -> Result<(), Error> {
        self.0?.flush()
    }
}
