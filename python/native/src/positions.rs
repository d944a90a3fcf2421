//! Who wins a position, and whether a certificate holds.

use std::path::PathBuf;

use bouton::notation::Bounds;
use bouton::{Answer, Asked, Error, Move, Question, figure, sylver};
use bouton_host::Checked;
use pyo3::prelude::*;

use crate::failure::{Failure, Tried};
use crate::limits::Limits;
use crate::reply::Reply;
use crate::text::{choice, convention, parse};

#[pyfunction]
pub fn solve(
    limits: &Bound<'_, Limits>,
    text: String,
    misere: bool,
    moves: Option<&str>,
    grundy: bool,
    certificate: Option<PathBuf>,
    overwrite: bool,
) -> Tried<Reply> {
    let wanted = moves.map(|moves| choice("moves", moves)).transpose()?.unwrap_or_default();
    let question =
        Question::default().with_convention(convention(misere)).with_grundy(grundy).with_moves(wanted);
    let file = limits.get().certificate(certificate, overwrite)?;
    limits.get().run(limits.py(), move |context| {
        let asked =
            Asked::read(&text, question, Bounds::default(), context).map_err(Failure::reading(&text))?;
        let Some(file) = file else { return Ok(Reply::of(&asked.solve(context)?)) };
        let (answer, proof) = match asked.position() {
            Ok(position) => sylver::certified(position, asked.question(), context)?,
            Err(stop) => (asked.unknown(stop.clone()), Err(stop)),
        };
        Reply::of(&answer).certified(file, proof, answer.stopped.is_some())
    })
}

/// The picture of an answer, from those of its fields that a picture shows.
#[pyfunction]
pub fn draw_answer(
    py: Python<'_>,
    text: String,
    outcome: String,
    wins: Vec<String>,
    complete: bool,
) -> Tried<Option<String>> {
    Limits::default().run(py, move |_| {
        let (position, outcome) = (parse(&text)?, serde_json::from_value(outcome.into()));
        let outcome = outcome.map_err(|_| Error::new("an outcome is N, P or unknown"))?;
        let mut answer = Answer::new(text, &Question::default(), outcome, String::new());
        answer.winning_moves =
            wins.into_iter().map(|name| Move::new(name, String::new(), String::new())).collect();
        answer.complete = complete;
        Ok(figure::answer(&position, &answer))
    })
}

#[pyfunction]
pub fn check(limits: &Bound<'_, Limits>, path: PathBuf) -> Tried<Reply> {
    limits.get().run(limits.py(), move |context| Ok(Reply::of(&Checked::of(&path, context)?)))
}
