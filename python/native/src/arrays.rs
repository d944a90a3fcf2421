//! One heap's values as the bytes of an array, which may be far too long for JSON.

use bouton::{Convention, Quantity, Stop};
use bouton_api::{HeapsRequest, Scope, decode};
use pyo3::prelude::*;

use crate::failure::Tried;
use crate::limits::Limits;
use crate::reply::word;

/// The heaps that are copied between two looks for Ctrl-C.
const CHUNK: u64 = 1 << 20;

#[derive(IntoPyObject)]
pub struct Numbers {
    rules: String,
    misere: bool,
    first: u64,
    /// Little-endian, each as wide as the largest needs.
    bytes: Vec<u8>,
    width: usize,
    svg: String,
    /// The word for the stop, and its cause.
    stopped: Option<(String, String)>,
}

#[pyfunction]
pub fn series(limits: &Bound<'_, Limits>, request: String) -> Tried<Numbers> {
    limits.get().run(limits.py(), move |context| {
        let asked = decode::<HeapsRequest>(request.as_bytes())?.read(&Scope::default())?;
        // Each number is held by the series, by these bytes and by NumPy.
        let bytes_each = if asked.quantity == Quantity::Outcomes { 3 } else { 12 };
        asked.admit(context.memory() as u64 / bytes_each, "the memory")?;
        let (heaps, (series, stopped)) = (asked.range.clone(), asked.compute(context));
        Stop::refuse_invalid(stopped.as_ref())?;
        let largest = series.summary(heaps.clone(), None).largest.unwrap_or(0);
        let width = (largest.checked_ilog2().unwrap_or(0) as usize / 8 + 1).next_power_of_two();
        let known = series.known_of(heaps.clone());
        let mut bytes = Vec::with_capacity((known.end - known.start) as usize * width);
        for start in known.clone().step_by(CHUNK as usize) {
            if context.check_stop() == Err(Stop::Interrupted) && stopped.is_none() {
                return Err(Stop::Interrupted.into());
            }
            for value in (start..known.end.min(start + CHUNK)).filter_map(|heap| series.get(heap)) {
                bytes.extend_from_slice(&value.to_le_bytes()[..width]);
            }
        }
        Ok(Numbers {
            rules: asked.rules.to_string(),
            misere: asked.convention == Convention::Misere,
            first: known.start,
            bytes,
            width,
            svg: series.plot(heaps),
            stopped: stopped.map(|stop| (word(&stop), stop.to_string())),
        })
    })
}
