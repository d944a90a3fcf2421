//! Pictures that are drawn only when a notebook shows their result, since most calls never need them.

use bouton::{Answer, BigUint, Error, Move, Position, Question, sylver};
use pyo3::prelude::*;

use crate::failure::Tried;
use crate::limits::Limits;
use crate::text::parse;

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
        let position: Position = parse(&text)?;
        let outcome = serde_json::from_value(outcome.into())
            .map_err(|_| Error::new("an outcome is N, P or unknown"))?;
        let mut answer = Answer::new(text, &Question::default(), outcome, String::new());
        answer.winning_moves =
            wins.into_iter().map(|name| Move::new(name, String::new(), String::new())).collect();
        answer.complete = complete;
        Ok(position.picture(&answer))
    })
}

#[pyfunction]
pub fn draw_semigroup(py: Python<'_>, generators: Vec<BigUint>) -> Tried<String> {
    Limits::default().run(py, move |_| Ok(sylver::strip_picture(&generators)))
}
