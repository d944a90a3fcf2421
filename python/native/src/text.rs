//! Numbers, notation and files as text.

use std::path::PathBuf;
use std::str::FromStr;

use bouton::words::shortened;
use bouton::{Convention, Error, Position, Ruleset, notation};
use bouton_api::Number;
use bouton_host::input;
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::failure::{Failure, Tried};

/// No number of the notation has as many bits.
const MAX_BITS: u64 = 4_000_000;

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> Tried<T> {
    text.parse().map_err(Failure::reading(text))
}

/// The argument of this name, in any form that the notation has.
#[pyfunction]
pub fn heap_size(name: &str, text: String) -> Tried<u64> {
    Ok(Number::Written(text).heap(name)?)
}

/// Python's own `str` and `int` refuse more than 4,300 digits.
#[pyfunction]
pub fn decimal(py: Python<'_>, number: BigInt) -> Tried<String> {
    if number.bits() > MAX_BITS {
        return Err(Error::new("a number may have at most 250,000 digits").into());
    }
    Ok(py.detach(|| number.to_string()))
}

#[pyfunction]
pub fn integer(text: &str) -> Tried<BigInt> {
    Ok(text.parse().map_err(|_| Error::new(format!("`{}` is no number", shortened(text, 40))))?)
}

/// A position in canonical notation, and whether it is marked as misère play.
#[pyfunction]
pub fn canonical_position(py: Python<'_>, text: String) -> Tried<(String, bool)> {
    let (bare, convention) = notation::split_convention(&text, Convention::Normal);
    let position: Position = py.detach(|| bare.parse()).map_err(Failure::reading(&text))?;
    Ok((position.to_string(), convention == Convention::Misere))
}

#[pyfunction]
pub fn canonical_rules(text: &str) -> Tried<String> {
    Ok(parse::<Ruleset>(text)?.to_string())
}

/// The lines of a batch file that hold something.
#[pyfunction]
pub fn lines(py: Python<'_>, path: PathBuf) -> Tried<Vec<String>> {
    let entry = |line: Result<input::Line, Error>| {
        let line = line?;
        let place = format!("line {} of `{}`", line.number, path.display());
        line.entry().map_err(|error| Error::new(format!("{place} cannot be read: {error}")))
    };
    Ok(py.detach(|| input::Lines::open(&path)?.map(entry).collect::<Result<_, _>>())?)
}

/// The graph in a file, in the notation.
#[pyfunction]
pub fn graph_file(py: Python<'_>, path: PathBuf) -> Tried<String> {
    Ok(py.detach(|| input::graph(&path))?)
}

#[pyfunction]
pub fn is_same_file(one: PathBuf, other: PathBuf) -> bool {
    bouton_host::output::is_same_file(&one, &other)
}

#[pyfunction]
pub fn free_memory() -> u64 {
    bouton_host::limits::free_memory()
}

#[pyfunction]
pub fn cores() -> usize {
    bouton_host::limits::cores()
}
