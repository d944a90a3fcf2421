//! A game whose options come from a Python function, as a game of the engine.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bouton::{Cache, Context, Convention, DefinedGame, Definition, Error, Outcome, Question, Stop, Wanted};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::failure::{Stopped, Tried};
use crate::limits::Limits;
use crate::reply::word;

/// The exception that the user's function has last raised. The engine carries only its text.
#[derive(Clone, Default)]
struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    fn lock(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A `Positions` of `_game_positions.py`.
struct Callbacks {
    positions: Py<PyAny>,
    raised: Raised,
}

impl Definition for Callbacks {
    fn options(&self, position: u32) -> Result<Vec<Vec<u32>>, Stop> {
        let sum = |option: PyResult<Bound<'_, PyAny>>| match option? {
            one if one.is_instance_of::<PyInt>() => Ok(vec![one.extract()?]),
            several => several.extract(),
        };
        Python::attach(|py| {
            let listed = self.positions.bind(py).call_method1("options", (position,));
            listed.and_then(|listed| listed.try_iter()?.map(sum).collect()).map_err(|error: PyErr| {
                let stop = if error.is_instance_of::<Stopped>(py) {
                    Stop::Beyond(error.value(py).to_string())
                } else {
                    let cause = format!("at {}, the game's function raised {error}", self.write(position));
                    Stop::Invalid(Box::new(Error::new(cause)))
                };
                // The earlier exception is dropped outside the lock, since that may run any code.
                let _earlier = self.raised.lock().replace(error);
                stop
            })
        })
    }

    fn move_name(&self, position: u32, place: usize) -> Option<String> {
        Python::attach(|py| {
            self.positions.call_method1(py, "move_name", (position, place)).ok()?.extract(py).ok()
        })
    }

    fn write(&self, position: u32) -> String {
        let text = Python::attach(|py| self.positions.call_method1(py, "write", (position,))?.extract(py));
        text.unwrap_or_else(|_: PyErr| format!("#{position}"))
    }

    fn read(&self, text: &str) -> Result<u32, Error> {
        Python::attach(|py| {
            let position =
                self.positions.call_method1(py, "read", (text,)).and_then(|found| found.extract(py));
            position.map_err(|error: PyErr| Error::new(error.value(py).to_string()))
        })
    }
}

#[pyclass(frozen, module = "bouton._native")]
pub struct Game {
    game: DefinedGame,
    raised: Raised,
    /// For the searches of misère play. Normal values stay with the game itself.
    cache: Cache,
}

/// The Grundy value of each sum, or in misère play 0 if it is lost and 1 if it is won.
fn values(
    game: &DefinedGame,
    sums: &[Vec<u32>],
    convention: Convention,
    context: &Context,
) -> Result<Vec<u64>, Stop> {
    let question = Question::default().with_convention(convention).with_moves(Wanted::None);
    let value = |sum: &Vec<u32>| {
        let answer =
            game.position(sum).solve(&question, context).map_err(|error| Stop::Invalid(Box::new(error)))?;
        let grundy = answer.grundy.and_then(|grundy| grundy.try_into().ok());
        answer.stopped.map_or(Ok(grundy.unwrap_or(u64::from(answer.outcome == Outcome::N))), Err)
    };
    sums.iter().map(value).collect()
}

#[pymethods]
impl Game {
    #[new]
    fn new(name: &str, positions: Py<PyAny>) -> Tried<Self> {
        let raised = Raised::default();
        let game = DefinedGame::new(name, Callbacks { positions, raised: raised.clone() })?;
        Ok(Self { game, raised, cache: Cache::default() })
    }

    /// The sum of these positions in the notation, where the name then means this game.
    fn notation(&self, parts: Vec<u32>) -> String {
        self.game.claim_name();
        self.game.position(&parts).to_string()
    }

    /// The numbers of [`values`], and the texts of a cycle if play can go round.
    ///
    /// The user's function runs on the caller's thread, where Ctrl-C reaches it. A misère search needs it no more
    /// after that, and runs as any other long work does.
    fn values(
        &self,
        py: Python<'_>,
        sums: Vec<Vec<u32>>,
        misere: bool,
        time: Option<f64>,
    ) -> Tried<(Vec<u64>, Vec<String>)> {
        let time = time.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok());
        let context = time.into_iter().fold(Limits::default().context(), Context::with_time);
        drop(self.raised.lock().take());
        let mut found = py.detach(|| values(&self.game, &sums, Convention::Normal, &context));
        if misere && found.is_ok() {
            let (game, cache, left) = (self.game.clone(), self.cache.clone(), context.time_left());
            found = Limits::default().run(py, move |context| {
                let context = left.into_iter().fold(context.clone().with_cache(cache), Context::with_time);
                Ok(values(&game, &sums, Convention::Misere, &context))
            })?;
        }
        let raised = self.raised.lock().take();
        match (found, raised) {
            (Ok(values), _) => Ok((values, Vec::new())),
            (Err(Stop::Cycle(cycle)), _) => Ok((Vec::new(), cycle)),
            (Err(_), Some(raised)) => Err(raised.into()),
            (Err(Stop::Time), None) => {
                Err(Stopped::new_err(("the time ran out; ask again to go on", word(&Stop::Time))).into())
            }
            (Err(stop), None) => Err(stop.into()),
        }
    }
}
