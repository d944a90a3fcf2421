//! The option that goes with every file that a command writes.

use std::path::{Path, PathBuf};

use bouton_host::output::{Outputs, Written};

use crate::failure::Status;
use crate::{arguments, show};

#[derive(clap::Args)]
pub struct Force {
    /// Let an output replace any existing file, unless that file is an input
    #[arg(long)]
    force: bool,
    #[arg(skip)]
    graphs: Vec<PathBuf>,
}

impl Force {
    /// The same, for a run on a position with these words, which may name files.
    pub fn reading(&self, position: &[String]) -> Self {
        Self { force: self.force, graphs: arguments::graph_files(position).map(Path::to_owned).collect() }
    }

    /// The files of this run, of which only the graphs and the standard streams are spoken for so far.
    pub fn outputs(&self) -> Outputs {
        let mut outputs = Outputs::new(self.force);
        self.graphs.iter().for_each(|path| outputs.spare(path, "the graph that is read"));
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
