//! Semigroups, and the tables of Sylver Coinage.

use std::path::PathBuf;

use bouton::sylver::{self, Inquiry, Listed, Strip};
use bouton::{BigUint, figure};
use pyo3::prelude::*;
use serde::Serialize;

use crate::failure::Tried;
use crate::limits::Limits;
use crate::reply::Reply;
use crate::text::{number, numbers, parse};

#[pyfunction]
pub fn semigroup(py: Python<'_>, text: String, sums: String, gaps: bool, apery: bool) -> Tried<Reply> {
    Limits::default().run(py, move |_| {
        let mut inquiry = Inquiry::default();
        (inquiry.gaps, inquiry.apery, inquiry.sums) = (gaps, apery, numbers(&sums)?);
        Ok(Reply::of(&sylver::invariants(numbers(&text)?, &inquiry)?))
    })
}

#[pyfunction]
pub fn draw_semigroup(py: Python<'_>, generators: Vec<BigUint>) -> Tried<String> {
    let draw = move |_: &_| Ok(figure::number_strip(&Strip::of(&generators, Strip::MOST_DRAWN, usize::MAX)));
    Limits::default().run(py, draw)
}

#[pyfunction]
pub fn odd(limits: &Bound<'_, Limits>, text: String) -> Tried<Reply> {
    limits.get().run(limits.py(), move |context| Ok(Reply::of(&sylver::odd(numbers(&text)?, context)?)))
}

#[pyfunction]
pub fn openings(py: Python<'_>, to: &str) -> Tried<Reply> {
    let to = number("to", to)?;
    Limits::default().run(py, move |_| Ok(Reply::of(&sylver::openings(to)?)))
}

#[pyfunction]
pub fn pairs(limits: &Bound<'_, Limits>, to: &str) -> Tried<Reply> {
    let to = number("to", to)?;
    limits.get().run(limits.py(), move |context| {
        let table = sylver::pairs(to, context)?;
        Ok(Reply::of(&table).drawn(figure::winning_replies(&table)))
    })
}

#[pyfunction]
pub fn replies(
    limits: &Bound<'_, Limits>,
    opening: &str,
    to: &str,
    certificate: Option<PathBuf>,
    overwrite: bool,
) -> Tried<Reply> {
    let (opening, to, file) =
        (number("opening", opening)?, number("to", to)?, limits.get().certificate(certificate, overwrite)?);
    limits.get().run(limits.py(), move |context| {
        let Some(file) = file else { return Ok(Reply::of(&sylver::replies(opening, to, context)?)) };
        let (table, proof) = sylver::certified_replies(opening, to, context)?;
        Reply::of(&table).certified(file, proof, table.stopped.is_some())
    })
}

#[derive(Serialize)]
struct Census<'a> {
    #[serde(flatten)]
    census: &'a sylver::Census,
    positions: Option<Vec<Listed>>,
}

#[pyfunction]
pub fn census(limits: &Bound<'_, Limits>, genus: &str, listed: bool) -> Tried<Reply> {
    let genus = number("genus", genus)?;
    limits.get().run(limits.py(), move |context| {
        let census = &sylver::census(genus, listed, context)?;
        Ok(Reply::of(&Census { census, positions: listed.then(|| census.positions().collect()) }))
    })
}

/// Each move with the position that it leaves.
#[pyfunction]
pub fn open_moves(py: Python<'_>, text: String, to: Option<&str>) -> Tried<Vec<(String, String)>> {
    let to = to.map(|to| number("to", to)).transpose()?;
    Limits::default().run(py, move |context| {
        let moves = sylver::open_moves(&parse(&text)?, to, context)?;
        Ok(moves.into_iter().map(|open| (open.name, open.to)).collect())
    })
}
