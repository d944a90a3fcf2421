//! The `bouton` command that the package installs.

use std::ffi::OsString;
use std::panic::catch_unwind;

use pyo3::prelude::*;

/// The exit status that Rust gives a program after a panic.
const PANICKED: u8 = 101;

/// Runs the command, and ends the process. The command owns the signals and may leave threads running, so Python
/// cannot go on after it. Exiting from here also flushes Rust's standard output.
#[pyfunction]
pub fn run_command(arguments: Vec<OsString>) {
    let status = catch_unwind(|| bouton_cli::main(arguments.into_iter())).unwrap_or(PANICKED);
    std::process::exit(status.into())
}
