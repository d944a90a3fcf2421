//! Any request by its name, and the questions that need a file or serve only a sweep.

use std::path::PathBuf;

use bouton::{Error, Game, Position};
use bouton_api::{Number, Route, Scope};
use bouton_host::Checked;
use bouton_host::output::Written;
use pyo3::prelude::*;

use crate::failure::Tried;
use crate::limits::Limits;
use crate::reply::Reply;
use crate::text::parse;

#[pyfunction]
pub fn ask(
    limits: &Bound<'_, Limits>,
    route: &str,
    request: String,
    picture: bool,
    certificate: Option<PathBuf>,
    overwrite: bool,
) -> Tried<Reply> {
    let (route, file) = (Route::named(route)?, limits.get().certificate(certificate, overwrite)?);
    let scope = Scope { picture, certificate: file.is_some(), sheet: true, ..Scope::default() };
    limits.get().run(limits.py(), move |context| {
        let mut response = route.answer(request.as_bytes(), &scope, context)?;
        if let Some((file, proof)) = file.zip(response.certificate.take())
            && let Written::Short(why) = file.write_certificate(proof, response.stopped.is_some())?
        {
            response.warning = Some(why);
        }
        Ok(response.into())
    })
}

#[pyfunction]
pub fn check(limits: &Bound<'_, Limits>, paths: Vec<PathBuf>) -> Tried<Reply> {
    limits.get().run(limits.py(), move |context| Ok(Reply::of(Checked::of(&paths, context)?)))
}

/// Each move that needs a job of a sweep, with the position that it leaves.
#[pyfunction]
pub fn open_moves(py: Python<'_>, text: String, to: Option<String>) -> Tried<Vec<(String, String)>> {
    let to = to.map(|to| Number::Written(to).get("to")).transpose()?;
    Limits::default().run(py, move |context| {
        let position: Position = parse(&text)?;
        let unshared = || Error::new(format!("`{text}` is not one position whose moves can be shared out"));
        let moves = position.capabilities().open_moves(to, context).ok_or_else(unshared)??;
        Ok(moves.into_iter().map(|open| (open.name, open.to)).collect())
    })
}

/// The positions in a file of hints, in canonical notation.
#[pyfunction]
pub fn read_hints(py: Python<'_>, path: PathBuf) -> Tried<Vec<String>> {
    Limits::default()
        .run(py, move |_| Ok(bouton_host::read_hints(&path)?.iter().map(Position::to_string).collect()))
}
