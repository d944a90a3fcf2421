//! `bouton._native`. It reads text, calls the library, and hands each result over as its JSON, from which the
//! package makes typed objects. `_native.pyi` lists what is here.

mod archive;
mod failure;
mod limits;
mod machine;
mod positions;
mod reply;
mod rules;
mod sylver;
mod text;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        archive::{Findings, Store},
        limits::Limits,
        machine::{Machine, reach, size},
        positions::{check, draw_answer, solve},
        rules::{compare, genus, period, series, summary},
        sylver::{census, draw_semigroup, odd, open_moves, openings, pairs, replies, semigroup},
        text::{
            canonical_position, canonical_rules, cores, decimal, free_memory, heap, integer, is_same_file,
            lines,
        },
    };
}
