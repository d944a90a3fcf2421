//! Matchbox machines. A change gives a new machine, so that one which fails or is interrupted changes nothing.

use std::path::PathBuf;
use std::sync::Arc;

use bouton::matchbox::{self, Opponent};
use bouton::render::Paper;
use bouton_api::machine::{DesignRequest, TrainingRequest, print_kit, train};
use bouton_api::{Number, Response, Scope, decode};
use bouton_host::output::{Kind, MachineFile, Outputs};
use pyo3::prelude::*;

use crate::failure::Tried;
use crate::limits::Limits;
use crate::reply::Reply;

/// The boxes that a picture shows.
const MAX_DRAWN: usize = 60;

#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "bouton._native")]
pub struct Machine(Arc<matchbox::Machine>);

impl Machine {
    fn changed(&self, by: impl FnOnce(&mut matchbox::Machine) -> Tried<Reply>) -> Tried<(Self, Reply)> {
        let mut machine = matchbox::Machine::clone(&self.0);
        let reply = by(&mut machine)?;
        Ok((Self(Arc::new(machine)), reply))
    }
}

#[pymethods]
impl Machine {
    #[new]
    fn new(limits: &Bound<'_, Limits>, design: String) -> Tried<Self> {
        limits.get().run(limits.py(), move |context| {
            Ok(Self(Arc::new(
                decode::<DesignRequest>(design.as_bytes())?.machine(&Scope::default(), context)?,
            )))
        })
    }

    #[staticmethod]
    fn from_json(limits: &Bound<'_, Limits>, json: String) -> Tried<Self> {
        limits.get().run(limits.py(), move |context| {
            Ok(Self(Arc::new(matchbox::Machine::from_json(&json, context)?)))
        })
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }

    /// The machine in a file, with the fingerprint of its text.
    #[staticmethod]
    fn load(limits: &Bound<'_, Limits>, path: PathBuf) -> Tried<(Self, u64)> {
        limits.get().run(limits.py(), move |context| {
            let file = MachineFile::read(&path)?;
            Ok((Self(Arc::new(file.machine(context)?)), file.fingerprint()))
        })
    }

    /// Gives the fingerprint of the text that it has written. Those that are its `own` may be replaced.
    fn save(&self, py: Python<'_>, path: PathBuf, own: Vec<u64>, overwrite: bool) -> Tried<u64> {
        let machine = Arc::clone(&self.0);
        Limits::default().run(py, move |context| {
            let file = Outputs::new(overwrite).claim_machine(
                &path,
                &own,
                |old| Ok(machine.is_same_as(old)),
                context,
            )?;
            Ok(file.save(&machine)?.1)
        })
    }

    fn boxes(&self) -> usize {
        self.0.boxes()
    }

    fn warning(&self) -> Option<String> {
        self.0.warning()
    }

    fn contents(&self, py: Python<'_>, numbers: Vec<String>) -> Tried<Reply> {
        let machine = Arc::clone(&self.0);
        Limits::default().run(py, move |_| {
            let numbers = numbers.into_iter().map(|text| Ok(Number::Written(text).get("box")? as usize));
            let mut contents = machine.contents(numbers.collect::<Tried<Vec<_>>>()?)?;
            let reply = Reply::of(&contents);
            contents.matchboxes.truncate(MAX_DRAWN);
            Ok(reply.drawn(contents.svg()))
        })
    }

    /// A machine that is given as the opponent takes the place of any that the request names.
    fn train(
        &self,
        limits: &Bound<'_, Limits>,
        request: &str,
        opponent: Option<Self>,
    ) -> Tried<(Self, Reply)> {
        let mut training = decode::<TrainingRequest>(request.as_bytes())?.training()?;
        if let Some(Self(other)) = opponent {
            training.opponent = Opponent::Machine(other);
        }
        let pupil = self.clone();
        limits.get().run(limits.py(), move |context| {
            pupil.changed(|machine| {
                Ok(train(machine, &training, &with_picture(), context)?.into_json().into())
            })
        })
    }

    fn enter(&self, py: Python<'_>, game: &str) -> Tried<(Self, Reply)> {
        py.detach(|| self.changed(|machine| Ok(Reply::of(machine.enter(game)?))))
    }

    fn undo(&self, py: Python<'_>) -> Tried<(Self, Reply)> {
        py.detach(|| self.changed(|machine| Ok(Reply::of(machine.undo()?))))
    }

    fn kit(
        &self,
        limits: &Bound<'_, Limits>,
        path: PathBuf,
        paper: &str,
        label: Option<[f64; 2]>,
        source: Option<PathBuf>,
        overwrite: bool,
    ) -> Tried<Reply> {
        let paper: Paper = serde_json::from_value(paper.to_lowercase().into())
            .map_err(|_| bouton::Error::new("`paper` is `a4` or `letter`"))?;
        let mut files = Outputs::new(overwrite);
        source.iter().for_each(|source| files.spare(source, "the machine that was read"));
        let (machine, file) = (Arc::clone(&self.0), files.claim(&path, Kind::Kit)?);
        limits.get().run(limits.py(), move |context| {
            let (response, document) = print_kit(&machine, Some(paper), label, &with_picture(), context)?;
            file.write(document)?;
            // The machine has given any warning already, when it was made.
            Ok(Response { warning: None, ..response.into_json() }.into())
        })
    }
}

fn with_picture() -> Scope {
    Scope { picture: true, ..Scope::default() }
}
