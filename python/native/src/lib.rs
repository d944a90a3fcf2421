//! `bouton._native`. It hands requests to `bouton-api` as JSON, and hands the JSON of each response back, from which
//! the package makes typed objects. `_native.pyi` lists what is here.

mod advice;
mod archive;
mod arrays;
mod command;
mod failure;
mod game;
mod limits;
mod machine;
mod pictures;
mod reply;
mod requests;
mod sheets;
mod text;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        archive::{Findings, Store},
        arrays::series,
        command::run_command,
        game::Game,
        limits::{Limits, clear_cache},
        machine::Machine,
        pictures::{draw_answer, draw_semigroup},
        requests::{ask, check, open_moves, read_hints},
        sheets::{export, export_heaps},
        text::{
            canonical_position, canonical_rules, cores, decimal, free_memory, graph_file, heap_size, integer,
            is_same_file, lines,
        },
    };
}
