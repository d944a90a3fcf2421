//! Runs work within its limits on a thread of its own, while the caller's thread listens for Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bouton::{Cache, Context, Error, Monitor};
use bouton_host::output::{Kind, Output, Outputs};
use bouton_host::{self as host, Guidance, limits};
use bouton_store::{Patience, Store};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::archive::Findings;
use crate::failure::Tried;
use crate::text::parse;

/// How often the waiting thread looks for Ctrl-C. Less answers it sooner, and takes the GIL more often.
const GLANCE: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for the work to end, and for its last checkpoint. After that it ends on its own.
const PATIENCE: Duration = Duration::from_millis(200);
const PATIENCE_WITH_STORE: Duration = Duration::from_millis(800);
/// Python's own threads may have far less than the command's main thread does.
const STACK_BYTES: usize = 16 << 20;

/// The tables that calls leave for later ones. They may hold this much of an idle process's memory.
static CACHE: LazyLock<Cache> = LazyLock::new(|| Cache::new(512 << 20));

/// Frees the tables that earlier calls have left for later ones.
#[pyfunction]
pub fn clear_cache() {
    CACHE.clear();
}

/// What the thread that works tells the one that waits.
enum News<T> {
    Warning(String),
    Finished(Tried<T>),
}

#[derive(Clone, FromPyObject)]
enum StoreChoice {
    Memory(Findings),
    File(PathBuf),
}

#[derive(FromPyObject)]
enum Hints {
    File(PathBuf),
    Listed(Vec<String>),
}

#[derive(Default)]
#[pyclass(frozen, module = "bouton._native")]
pub struct Limits {
    time: Option<Duration>,
    threads: Option<usize>,
    memory: Option<u64>,
    store: Option<StoreChoice>,
    guidance: Guidance,
    cancel: Option<Py<PyAny>>,
}

/// Reads a limit from its text, as the command does.
fn limit<T>(
    name: &str,
    given: Option<Bound<'_, PyAny>>,
    read: fn(&str) -> Result<T, String>,
) -> Tried<Option<T>> {
    let Some(given) = given else { return Ok(None) };
    let text = given.str()?.to_string();
    let refused = |help| Error::new(format!("`{name}` cannot be `{text}`")).with_help(help);
    Ok(Some(read(&text).map_err(refused)?))
}

/// The cores, and half of the free memory. Looking takes longer than a small question, so it is done once a second.
fn usual_limits() -> (usize, u64) {
    static SEEN: Mutex<Option<(Instant, (usize, u64))>> = Mutex::new(None);
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    seen.take_if(|(at, _)| at.elapsed() > Duration::from_secs(1));
    seen.get_or_insert_with(|| (Instant::now(), (limits::cores(), limits::usual_memory()))).1
}

fn receive<T: Send>(
    py: Python<'_>,
    from: &mut Receiver<T>,
    patience: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || from.recv_timeout(patience))
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (*, time=None, threads=None, memory=None, store=None, hints=None, parts=None, cancel=None))]
    fn new(
        time: Option<Bound<'_, PyAny>>,
        threads: Option<Bound<'_, PyAny>>,
        memory: Option<Bound<'_, PyAny>>,
        store: Option<Bound<'_, PyAny>>,
        hints: Option<Hints>,
        parts: Option<Vec<PathBuf>>,
        cancel: Option<Bound<'_, PyAny>>,
    ) -> Tried<Self> {
        let mut guidance = Guidance { parts: parts.unwrap_or_default(), ..Guidance::default() };
        match hints {
            Some(Hints::File(path)) => guidance.hints = Some(path),
            Some(Hints::Listed(texts)) => {
                guidance.listed_hints = texts.iter().map(|text| parse(text)).collect::<Tried<_>>()?
            }
            None => {}
        }
        let no_path = |_| Error::new("`store` is the path of a file");
        Ok(Self {
            time: limit("time", time, limits::seconds)?,
            threads: limit("threads", threads, limits::threads)?,
            memory: limit("memory", memory, limits::bytes)?,
            store: store.map(|store| store.extract().map_err(no_path)).transpose()?,
            guidance,
            cancel: cancel.map(|cancel| cancel.getattr("is_set").map(Bound::unbind)).transpose()?,
        })
    }

    #[getter]
    fn time(&self) -> Option<f64> {
        self.time.map(|time| time.as_secs_f64())
    }

    #[getter]
    fn threads(&self) -> Option<usize> {
        self.threads
    }

    #[getter]
    fn memory(&self) -> Option<u64> {
        self.memory
    }
}

impl Limits {
    fn file(&self) -> Option<&Path> {
        if let Some(StoreChoice::File(path)) = &self.store { Some(path) } else { None }
    }

    /// Claims the file of a certificate, if one is asked for.
    pub fn certificate(&self, path: Option<PathBuf>, overwrite: bool) -> Tried<Option<Output>> {
        let mut files = Outputs::new(overwrite);
        self.file().into_iter().for_each(|store| files.spare_store(store));
        self.guidance.spare(&mut files);
        Ok(files.claim_if(path.as_deref(), Kind::Certificate)?)
    }

    /// Starts the clock. A call with a store shares its work through that, and must leave all of it there.
    pub fn context(&self) -> Context {
        let beside = self.file().map_or(0, |_| Store::WORKING_BYTES);
        let (cores, memory) = usual_limits();
        let context = limits::context(self.threads.unwrap_or(cores), self.memory.unwrap_or(memory), beside);
        let context = if self.store.is_none() { context.with_cache(CACHE.clone()) } else { context };
        self.time.into_iter().fold(context, Context::with_time)
    }

    /// Waits for the work without the GIL.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Context) -> Tried<T> + Send + 'static,
    ) -> Tried<T> {
        let monitor = Arc::new(Monitor::default());
        let context = self.context().with_monitor(Arc::clone(&monitor));
        let (keeping, (sender, mut receiver)) = (self.store.clone(), mpsc::channel());
        let guidance = self.guidance.clone();
        let work = move |context: &Context| work(&guidance.attach(context.clone())?);
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let finish = move || drop(sender.send(News::Finished(keep(work, context, keeping, sender.clone()))));
        thread.spawn(finish).map_err(PyErr::from)?;
        loop {
            let warned = match receive(py, &mut receiver, GLANCE) {
                Ok(News::Finished(result)) => return result,
                Ok(News::Warning(warning)) => warn(py, &warning),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a fault in Bouton ended the work").into());
                }
            };
            match warned.and_then(|()| py.check_signals()).and_then(|()| self.is_cancelled(py)) {
                Ok(false) => {}
                Ok(true) => monitor.cancel(),
                Err(raised) => {
                    monitor.cancel();
                    let patience = self.file().map_or(PATIENCE, |_| PATIENCE_WITH_STORE);
                    while let Ok(News::Warning(_)) = receive(py, &mut receiver, patience) {}
                    return Err(raised.into());
                }
            }
        }
    }

    fn is_cancelled(&self, py: Python<'_>) -> PyResult<bool> {
        self.cancel.as_ref().map_or(Ok(false), |is_set| is_set.bind(py).call0()?.is_truthy())
    }
}

/// Does the work with its store. Once the store is open, its troubles are only warnings.
fn keep<T: Send + 'static>(
    work: impl FnOnce(&Context) -> Tried<T>,
    context: Context,
    keeping: Option<StoreChoice>,
    news: Sender<News<T>>,
) -> Tried<T> {
    let watched = |context: Context| context.try_watch(|| work(&context));
    match keeping {
        None => watched(context),
        Some(StoreChoice::Memory(findings)) => watched(context.with_archive(findings.archive())),
        Some(StoreChoice::File(path)) => {
            let warn = move |warning| drop(news.send(News::Warning(warning)));
            let store = host::OpenStore::open(&path, Patience::within(&context), warn)?;
            let result = watched(store.attach(context));
            // Any failure has been warned of as it happened.
            store.close().ok();
            result
        }
    }
}

fn warn(py: Python<'_>, warning: &str) -> PyResult<()> {
    py.import("bouton._result")?.call_method1("warn", (warning, 2)).map(drop)
}
