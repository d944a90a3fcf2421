//! The limits of a search together with `--store`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bouton::{Context, Error};
use bouton_host::output::Outputs;
use bouton_host::{Guidance, OpenStore};
use bouton_store::{Patience, Store};

use crate::failure::{Failure, Status};
use crate::job::Job;
use crate::limits::Limits;
use crate::outputs::Force;
use crate::show;

/// The store of this run, which stays open until [`close`].
static OPEN: Mutex<Option<OpenStore>> = Mutex::new(None);

#[derive(Clone, Default, clap::Args)]
pub struct Searching {
    #[command(flatten)]
    pub limits: Limits,

    /// Keep results and checkpoints in this file, and go on from those that it has
    #[arg(long, value_name = "FILE", help_heading = "Limits")]
    store: Option<PathBuf>,

    #[arg(skip)]
    guidance: Guidance,
}

/// The same, for a search that files may guide.
#[derive(clap::Args)]
pub struct Guided {
    /// Try first the moves that lead to these positions, one on each line. They are believed to be P, and never trusted
    #[arg(long, value_name = "FILE")]
    hints: Option<PathBuf>,

    /// Check this certificate, and cite what it proves in place of proving that again; may be given more than once
    #[arg(long, value_name = "FILE")]
    part: Vec<PathBuf>,

    #[command(flatten)]
    searching: Searching,
}

impl Guided {
    pub fn searching(&self) -> Searching {
        let guidance =
            Guidance { hints: self.hints.clone(), parts: self.part.clone(), ..Guidance::default() };
        Searching { guidance, ..self.searching.clone() }
    }
}

impl From<Limits> for Searching {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

impl Searching {
    /// The files of this run, with the store among them.
    pub fn outputs(&self, force: &Force) -> Outputs {
        let mut outputs = force.outputs();
        self.store.iter().for_each(|store| outputs.spare_store(store));
        self.guidance.spare(&mut outputs);
        outputs
    }

    /// A context without its time limit, and without the store as yet.
    pub fn context(&self) -> Context {
        self.limits.context_beside(if self.store.is_some() { Store::WORKING_BYTES } else { 0 })
    }

    /// Starts the clock. The store is opened only once the input and the outputs have been accepted.
    pub fn start(&self) -> Job {
        Job::new(self.limits.start(&self.context()))
    }

    /// Gives the job its store and what guides it, if there is any.
    pub fn equip(&self, job: &mut Job) -> Result<(), Failure> {
        job.context = self.guidance.attach(job.context.clone())?;
        let Some(path) = &self.store else { return Ok(()) };
        if path == Path::new("-") {
            return Err(Error::new("a store is a file, and `-` names none")
                .with_help("give a file's name")
                .into());
        }
        let patience = Patience::within(&job.context).for_questions_of(self.limits.time());
        let keeping = OpenStore::open(path, patience, |warning| show::warn(Some(warning)))?;
        job.context = keeping.attach(job.context.clone());
        *OPEN.lock().unwrap_or_else(PoisonError::into_inner) = Some(keeping);
        Ok(())
    }
}

/// Waits for the store, if there is one. Its failure outweighs the status of the answer.
pub fn close(status: Status) -> Status {
    let keeping = OPEN.lock().unwrap_or_else(PoisonError::into_inner).take();
    keeping.and_then(|keeping| keeping.close().err()).map_or(status, |error| Failure::Store(error).report())
}
