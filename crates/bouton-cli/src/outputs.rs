//! The option that goes with every file that a command writes.

use std::path::Path;

use bouton_host::output::{Outputs, Written};

use crate::failure::Status;
use crate::show;

#[derive(clap::Args)]
pub struct Force {
    /// Let an output replace any existing file, unless that file is an input
    #[arg(long)]
    force: bool,
}

impl Force {
    /// The files of this run, of which only the standard streams are spoken for so far.
    pub fn outputs(&self) -> Outputs {
        let mut outputs = Outputs::new(self.force);
        for (path, role) in [("/dev/stdin", "standard input"), ("/dev/stdout", "standard output")] {
            if Path::new(path).is_file() {
                outputs.spare(Path::new(path), role);
            }
        }
        outputs
    }
}

/// Says what an output lacks, and gives the status of a command that would otherwise end with `status`.
pub fn report(written: Option<Written>, status: Status) -> Status {
    match written {
        Some(Written::Short(why)) => {
            show::warn(Some(format!("{why}.")));
            Status::Undecided
        }
        Some(Written::Whole) | None => status,
    }
}
