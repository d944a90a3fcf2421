//! A result's rows and columns, kept as JSON so that the result can be pickled, and written out on demand.

use bouton::render::sheet::{Cell, Format, Layout, Sheet};
use bouton::{Error, Quantity};
use bouton_api::{Listed, decode};
use pyo3::prelude::*;

use crate::failure::Tried;

pub fn packed(Sheet { layout, rows }: Sheet) -> String {
    serde_json::to_string(&(layout, rows.collect::<Vec<_>>())).expect("a sheet has only text for keys")
}

fn format_named(name: &str) -> Result<Format, Error> {
    let unknown = |_| {
        Error::new(format!("there is no format `{name}`"))
            .with_help("there are csv, markdown, latex and bfile")
    };
    serde_json::from_value(name.to_lowercase().into()).map_err(unknown)
}

#[pyfunction]
pub fn export(py: Python<'_>, sheet: &str, format: &str) -> Tried<String> {
    Ok(py.detach(|| {
        let (layout, rows): (Layout, Vec<Vec<Cell>>) = decode(sheet.as_bytes())?;
        Sheet::new(layout, rows).into_text(format_named(format)?)
    })?)
}

/// The same for the numbers of the heaps from `first` on.
#[pyfunction]
pub fn export_heaps(
    py: Python<'_>,
    first: u64,
    numbers: Vec<u64>,
    outcomes: bool,
    format: &str,
) -> Tried<String> {
    let listed = Listed::All(Quantity::from_outcomes(outcomes));
    Ok(py.detach(|| listed.sheet((first..).zip(numbers)).into_text(format_named(format)?))?)
}
