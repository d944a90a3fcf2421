//! How results travel from the workers of a sweep into a store.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bouton::Error;
use bouton::archive::{About, Archive, Finding};
use bouton_store::Patience;
use pyo3::prelude::*;

use crate::failure::Tried;
use crate::limits::Limits;

/// Results alone. Checkpoints are far larger, and stay with the run that made them.
#[derive(Debug, Default)]
struct Shelf(Mutex<BTreeMap<(String, About), Finding>>);

impl Shelf {
    fn findings(&self) -> MutexGuard<'_, BTreeMap<(String, About), Finding>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Archive for Shelf {
    fn finding(&self, subject: &str, about: About) -> Option<Finding> {
        self.findings().get(&(subject.to_owned(), about)).cloned()
    }

    fn add_finding(&self, finding: Finding) {
        let (key, mut findings) = ((finding.subject.clone(), finding.about()), self.findings());
        // Where two clash, the new one goes on to the store, which refuses it and says so.
        let combined = findings.get(&key).and_then(|old| old.combine(&finding).ok());
        findings.insert(key, combined.unwrap_or(finding));
    }

    fn checkpoint(&self, _: &str, _: u64) -> Option<(u64, Vec<u8>)> {
        None
    }

    fn checkpoint_bytes(&self, _: &str) -> u64 {
        0
    }

    fn add_checkpoint(&self, _: &str, _: Vec<u8>) {}
}

fn add_all(archive: &dyn Archive, json: &str) -> Tried<()> {
    let unreadable = |error| Error::new(format!("these results cannot be read: {error}"));
    let findings: Vec<Finding> = serde_json::from_str(json).map_err(unreadable)?;
    findings.into_iter().for_each(|finding| archive.add_finding(finding));
    Ok(())
}

fn written(findings: impl Iterator<Item = Finding>) -> String {
    serde_json::to_string(&findings.collect::<Vec<_>>()).expect("results have only text for keys")
}

#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "bouton._native")]
pub struct Findings(Arc<Shelf>);

impl Findings {
    pub fn archive(&self) -> Arc<dyn Archive> {
        self.0.clone()
    }
}

#[pymethods]
impl Findings {
    #[new]
    fn new(lists: Vec<String>) -> Tried<Self> {
        let shelf = Shelf::default();
        lists.iter().try_for_each(|json| add_all(&shelf, json))?;
        Ok(Self(Arc::new(shelf)))
    }

    fn to_json(&self) -> String {
        written(self.0.findings().values().cloned())
    }
}

/// The store of a sweep. Its waits for a lock are made on another thread, so that Ctrl-C is heard.
#[pyclass(frozen, module = "bouton._native")]
pub struct Store(Arc<bouton_store::Store>);

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Tried<Self> {
        Limits::default().run(py, move |context| {
            Ok(Self(Arc::new(bouton_store::Store::open_with(path, Patience::within(context))?)))
        })
    }

    fn about(&self, py: Python<'_>, subject: String) -> Tried<String> {
        let archive = self.0.archive();
        let about = move |_: &_| {
            Ok(written(About::ALL.into_iter().filter_map(|about| archive.finding(&subject, about))))
        };
        Limits::default().run(py, about)
    }

    fn add(&self, py: Python<'_>, lists: Vec<String>) -> Tried<()> {
        let store = Arc::clone(&self.0);
        Limits::default().run(py, move |_| {
            lists.iter().try_for_each(|json| add_all(&*store.archive(), json))?;
            Ok(store.flush()?)
        })
    }
}
