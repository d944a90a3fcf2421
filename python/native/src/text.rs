//! Numbers, notation and files as text.

use std::path::PathBuf;
use std::str::FromStr;

use bouton::words::shortened;
use bouton::{BigUint, Convention, Error, Position, Ruleset, notation};
use bouton_host::input;
use num_bigint::BigInt;
use pyo3::prelude::*;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, value};

use crate::failure::{Failure, Tried};

/// No number of the notation has as many bits.
const MOST_BITS: u64 = 4_000_000;

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> Tried<T> {
    text.parse().map_err(Failure::reading(text))
}

pub fn numbers(text: &str) -> Tried<Vec<BigUint>> {
    notation::numbers(text).map_err(Failure::reading(text))
}

/// The argument of this name, in any form that the notation has.
pub fn number(name: &str, text: &str) -> Tried<u64> {
    at_most(name, text, u64::MAX, "below 2^64")
}

#[pyfunction(name = "heap_size")]
pub fn heap(name: &str, text: &str) -> Tried<u64> {
    at_most(name, text, Ruleset::LARGEST_HEAP, "at most 10^18")
}

fn at_most(name: &str, text: &str, most: u64, words: &str) -> Tried<u64> {
    let refused =
        |help: String| Error::new(format!("`{name}` cannot be `{}`", shortened(text, 40))).with_help(help);
    let number = notation::number(text).map_err(|error| refused(error.to_string()))?;
    let number = u64::try_from(number).ok().filter(|&number| number <= most);
    Ok(number.ok_or_else(|| refused(format!("give a number {words}")))?)
}

/// The argument of this name, which is one of the words that JSON has for its type.
pub fn choice<T: DeserializeOwned>(name: &str, word: &str) -> Tried<T> {
    let refused = |error: value::Error| {
        let choices = error.to_string().rsplit("expected ").next().unwrap_or_default().to_owned();
        Error::new(format!("`{name}` cannot be `{}`", shortened(word, 40)))
            .with_help(format!("give {choices}"))
    };
    Ok(T::deserialize(StrDeserializer::new(&word.trim().to_lowercase())).map_err(refused)?)
}

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}

/// Python's own `str` and `int` refuse more than 4,300 digits.
#[pyfunction]
pub fn decimal(py: Python<'_>, number: BigInt) -> Tried<String> {
    if number.bits() > MOST_BITS {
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
