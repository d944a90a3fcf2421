//! How results and checkpoints travel between the workers of a sweep and a store.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bouton::Error;
use bouton::archive::{About, Archive, Finding, is_purposes, run_of, runs_of};
use bouton_store::Patience;
use pyo3::prelude::*;

use crate::failure::Tried;
use crate::limits::Limits;

/// A topic, and the contents of one of its checkpoints.
type Checkpoint = (String, Vec<u8>);

/// The archive of one job, in memory.
#[derive(Debug, Default)]
struct Shelf {
    findings: Mutex<BTreeMap<(String, About), Finding>>,
    /// Those of earlier tries.
    given: HashMap<String, Vec<Vec<u8>>>,
    /// The new ones, and the bytes that are left for more.
    added: Mutex<(Vec<Checkpoint>, usize)>,
}

impl Shelf {
    fn findings(&self) -> MutexGuard<'_, BTreeMap<(String, About), Finding>> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn added(&self) -> MutexGuard<'_, (Vec<Checkpoint>, usize)> {
        self.added.lock().unwrap_or_else(PoisonError::into_inner)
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

    fn checkpoint(&self, topic: &str, after: u64) -> Option<(u64, Vec<u8>)> {
        Some((after + 1, self.given.get(topic)?.get(usize::try_from(after).ok()?)?.clone()))
    }

    fn checkpoint_bytes(&self, topic: &str) -> u64 {
        self.given.get(topic).into_iter().flatten().map(|bytes| bytes.len() as u64).sum()
    }

    /// Once one does not fit, none is kept, since each goes on from the one before.
    fn add_checkpoint(&self, topic: &str, bytes: Vec<u8>) {
        let (added, room) = &mut *self.added();
        let fits = bytes.len() <= *room;
        *room = if fits { *room - bytes.len() } else { 0 };
        added.extend(fits.then(|| (topic.to_owned(), bytes)));
    }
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
    /// It starts with these results and checkpoints, and holds checkpoints up to `room` bytes in all.
    #[new]
    fn new(lists: Vec<String>, checkpoints: Vec<Checkpoint>, room: usize) -> Tried<Self> {
        let mut shelf = Shelf::default();
        shelf.added().1 = room.saturating_sub(checkpoints.iter().map(|(_, bytes)| bytes.len()).sum());
        checkpoints.into_iter().for_each(|(topic, bytes)| shelf.given.entry(topic).or_default().push(bytes));
        lists.iter().try_for_each(|json| add_all(&shelf, json))?;
        Ok(Self(Arc::new(shelf)))
    }

    fn take_checkpoints(&self) -> Vec<Checkpoint> {
        std::mem::take(&mut self.0.added().0)
    }

    fn to_json(&self) -> String {
        written(self.0.findings().values().cloned())
    }
}

/// The store of a sweep. Its waits for a lock are made on another thread, so that Ctrl-C is heard.
#[pyclass(frozen, module = "bouton._native")]
pub struct Store {
    store: Arc<bouton_store::Store>,
    /// For each subject, the topics and the runs that worked on it before this sweep.
    runs: Arc<OnceLock<Runs>>,
}

type Runs = HashMap<String, BTreeMap<String, Vec<u64>>>;

fn runs_by_subject(store: &bouton_store::Store) -> Tried<Runs> {
    let mut runs = Runs::new();
    for topic in store.topics()?.into_iter().map(|topic| topic.name).filter(|topic| !is_purposes(topic)) {
        for (run, subject) in runs_of(&store.archive(), &topic) {
            runs.entry(subject).or_default().entry(topic.clone()).or_default().push(run);
        }
    }
    Ok(runs)
}

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Tried<Self> {
        Limits::default().run(py, move |context| {
            let store = Arc::new(bouton_store::Store::open_with(path, Patience::within(context))?);
            Ok(Self { store, runs: Arc::default() })
        })
    }

    fn about(&self, py: Python<'_>, subject: String) -> Tried<String> {
        let archive = self.store.archive();
        let about = move |_: &_| {
            Ok(written(About::ALL.into_iter().filter_map(|about| archive.finding(&subject, about))))
        };
        Limits::default().run(py, about)
    }

    /// The earliest checkpoints of the work that was done for a subject, up to `room` bytes.
    fn checkpoints_for(&self, py: Python<'_>, subject: String, mut room: usize) -> Tried<Vec<Checkpoint>> {
        let (store, runs) = (Arc::clone(&self.store), Arc::clone(&self.runs));
        Limits::default().run(py, move |context| {
            if runs.get().is_none() {
                runs.set(runs_by_subject(&store)?).ok();
            }
            let (archive, mut found) = (store.archive(), Vec::new());
            for (topic, runs) in runs.get().and_then(|runs| runs.get(&subject)).into_iter().flatten() {
                let mut after = 0;
                while let Some((number, bytes)) = archive.checkpoint(topic, after) {
                    context.check_stop()?;
                    after = number;
                    if run_of(&bytes).is_some_and(|run| runs.contains(&run)) {
                        let Some(left) = room.checked_sub(bytes.len()) else { return Ok(found) };
                        room = left;
                        found.push((topic.clone(), bytes));
                    }
                }
            }
            Ok(found)
        })
    }

    #[pyo3(signature = (lists, checkpoints=Vec::new()))]
    fn add(&self, py: Python<'_>, lists: Vec<String>, checkpoints: Vec<Checkpoint>) -> Tried<()> {
        let store = Arc::clone(&self.store);
        Limits::default().run(py, move |_| {
            checkpoints.into_iter().for_each(|(topic, bytes)| store.archive().add_checkpoint(&topic, bytes));
            lists.iter().try_for_each(|json| add_all(&*store.archive(), json))?;
            Ok(store.flush()?)
        })
    }
}
