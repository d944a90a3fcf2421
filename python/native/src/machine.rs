//! Matchbox machines. A change gives a new machine, so that one which fails or is interrupted changes nothing.

use std::path::PathBuf;
use std::sync::Arc;

use bouton::matchbox::{self, Design, Kit, Learning, Opponent, Print, Reach, Training};
use bouton::{Board, Context, Error, figure, notation};
use bouton_host::output::{Kind, MachineFile, Outputs, WriteError};
use bouton_host::pdf;
use pyo3::prelude::*;
use serde::Deserialize;

use crate::failure::{Failure, Tried};
use crate::limits::Limits;
use crate::reply::Reply;
use crate::text::{choice, convention, number, parse};

/// The boxes that a picture shows.
const MOST_DRAWN: usize = 60;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Preset {
    Gardner,
    Menace,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Plan {
    game: String,
    misere: bool,
    boxes: String,
    side: Option<String>,
    preset: Option<String>,
    rewards: Option<String>,
    beads: Option<String>,
    empty: Option<String>,
}

impl Plan {
    fn learning(&self) -> Tried<Learning> {
        let lesson = self.rewards.as_deref().map(parse).transpose()?;
        let mut learning = match self.preset.as_deref().map(|preset| choice("preset", preset)).transpose()? {
            Some(Preset::Gardner) => Learning::gardner(),
            Some(Preset::Menace) => Learning::menace(),
            None => lesson.map(Learning::by).unwrap_or_default(),
        };
        learning.lesson = lesson.unwrap_or(learning.lesson);
        if let Some(beads) = &self.beads {
            learning.beads = Learning::read_beads(beads)?;
        }
        if let Some(empty) = &self.empty {
            learning.empty = choice("empty", empty)?;
        }
        Ok(learning)
    }

    fn design(&self, context: &Context) -> Tried<Design> {
        let board = Board::read(&self.game, convention(self.misere)).map_err(Failure::reading(&self.game))?;
        let side = self.side.as_deref().map(|side| choice("side", side)).transpose()?.unwrap_or_default();
        let design =
            Design::new(board).with_boxes(choice("boxes", &self.boxes)?).with_learning(self.learning()?);
        Ok(design.with_side_choice(side, context)?)
    }
}

#[pyfunction]
pub fn size(limits: &Bound<'_, Limits>, plan: Plan) -> Tried<Reply> {
    limits.get().run(limits.py(), move |context| {
        let size = plan.design(context)?.size(context)?;
        Ok(Reply::of(&size).warning(size.warning()))
    })
}

#[pyfunction]
pub fn reach(limits: &Bound<'_, Limits>, have: &str, boxes: &str, side: &str) -> Tried<Reply> {
    let (boxes, side) = (choice("boxes", boxes)?, choice("side", side)?);
    let have = notation::number(have).map_err(Failure::reading(have))?;
    limits.get().run(limits.py(), move |context| Ok(Reply::of(&Reach::of_mnim(have, boxes, side, context))))
}

#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "bouton._native")]
pub struct Machine(Arc<matchbox::Machine>);

#[derive(FromPyObject)]
enum Against {
    Machine(Machine),
    Named(String),
}

impl Machine {
    fn changed(
        &self,
        by: impl FnOnce(&mut matchbox::Machine) -> Result<Reply, Error>,
    ) -> Tried<(Self, Reply)> {
        let mut machine = matchbox::Machine::clone(&self.0);
        let reply = by(&mut machine)?;
        Ok((Self(Arc::new(machine)), reply))
    }
}

#[pymethods]
impl Machine {
    #[new]
    fn new(limits: &Bound<'_, Limits>, plan: Plan) -> Tried<Self> {
        limits.get().run(limits.py(), move |context| {
            Ok(Self(Arc::new(matchbox::Machine::new(&plan.design(context)?, context)?)))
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
            let numbers = numbers.iter().map(|text| Ok(number("box", text)? as usize));
            let mut contents = machine.contents(numbers.collect::<Tried<Vec<_>>>()?)?;
            let reply = Reply::of(&contents);
            contents.matchboxes.truncate(MOST_DRAWN);
            Ok(reply.drawn(contents.svg()))
        })
    }

    fn train(
        &self,
        limits: &Bound<'_, Limits>,
        opponent: Against,
        games: Option<&str>,
        runs: &str,
        seed: &str,
        threshold: Option<&str>,
    ) -> Tried<(Self, Reply)> {
        let mut training = Training::default();
        training.opponent = match opponent {
            Against::Machine(other) => Opponent::Machine(other.0),
            Against::Named(name) => parse(&name)?,
        };
        training.games = games.map(|games| number("games", games)).transpose()?;
        (training.runs, training.seed) = (number("runs", runs)?, number("seed", seed)?);
        training.threshold = threshold.map(Training::chance).transpose()?;
        let pupil = self.clone();
        limits.get().run(limits.py(), move |context| {
            pupil.changed(|machine| {
                let report = machine.train(&training, context)?;
                let curves = figure::learning_curves(&report.about.title(), &[(report.name(), &report)]);
                Ok(Reply::of(&report).drawn(curves))
            })
        })
    }

    fn enter(&self, py: Python<'_>, game: &str) -> Tried<(Self, Reply)> {
        py.detach(|| self.changed(|machine| Ok(Reply::of(&machine.enter(game)?))))
    }

    fn undo(&self, py: Python<'_>) -> Tried<(Self, Reply)> {
        py.detach(|| self.changed(|machine| Ok(Reply::of(&machine.undo()?))))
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
        let mut print = Print::default();
        (print.sheet, print.label) = (choice("paper", paper)?, label);
        let mut files = Outputs::new(overwrite);
        source.iter().for_each(|source| files.spare(source, "the machine that was read"));
        let (machine, file) = (Arc::clone(&self.0), files.claim(&path, Kind::Kit)?);
        limits.get().run(limits.py(), move |context| {
            let kit = Kit::new(&machine, print, context)?;
            let title = kit.about.title();
            file.write(pdf::document(&title, &kit.pages).map_err(|error| WriteError::File(path, error))?)?;
            let reply = Reply::of(&kit);
            Ok(kit.pages.first().map(|page| page.svg(&title, 3.0)).into_iter().fold(reply, Reply::drawn))
        })
    }
}
