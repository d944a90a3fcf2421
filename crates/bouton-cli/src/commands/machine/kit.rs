//! `bouton machine kit`.

use std::path::PathBuf;

use bouton::matchbox;
use bouton::render::Paper;
use bouton::words::counted;
use bouton_api::Scope;
use bouton_api::machine::print_kit;
use bouton_host::output::Kind;

use super::options::{Options, paper};
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::outputs::Force;
use crate::run::Destination;

/// Print a machine: labels, a list of beads, an index, instructions and a score sheet
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton machine kit mnim level=3 --out kit.pdf\n  \
    bouton machine kit noughts --side first --preset menace --label 35x15 --out menace.pdf")]
pub struct Kit {
    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,

    /// The size of the paper
    #[arg(long, value_name = "SIZE", value_parser = paper(), default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// A label's width and height in millimetres [default: 50x35, or larger if the moves need it]
    #[arg(long, value_name = "WxH", value_parser = label)]
    label: Option<[f64; 2]>,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    limits: Limits,
}

fn label(text: &str) -> Result<[f64; 2], String> {
    let lengths =
        text.split(['x', 'X', '×']).map(|length| length.trim().trim_end_matches("mm").trim().parse().ok());
    let size = lengths.collect::<Option<Vec<f64>>>().and_then(|lengths| lengths.try_into().ok());
    size.ok_or_else(|| "give a width and a height in millimetres, as in 50x35".to_owned())
}

impl Kit {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        let file = self.options.outputs(&self.force).claim(&self.out, Kind::Kit)?;
        let (response, document) = job.try_run(|context| {
            matchbox::Kit::admit(&self.options.design(context)?, context)?;
            let machine = self.options.machine(context)?;
            Ok::<_, Failure>(print_kit(&machine, Some(self.paper), self.label, &Scope::default(), context)?)
        })?;
        file.write(document)?;
        Destination::terminal(self.json).deliver(response, |kit| self.words(kit))
    }

    fn words(&self, kit: &matchbox::Kit) -> String {
        format!(
            "{}\nWrote {} to `{}`, for {} with labels of {} × {} mm, and {} in {}.",
            kit.about.title(),
            counted(kit.pages.len() as u64, "page"),
            self.out.display(),
            counted(kit.boxes as u64, "box"),
            kit.label[0],
            kit.label[1],
            counted(kit.beads as u64, "bead"),
            counted(kit.colours as u64, "colour")
        )
    }
}
