//! `bouton print`.

use std::path::PathBuf;

use bouton::classroom::Printout;
use bouton::render::Paper;
use bouton::words::counted;
use bouton_api::{GameRecord, PrintKind, PrintRequest, Response, Scope};
use bouton_host::output::Kind;
use clap::builder::TypedValueParser;

use super::machine::options::{choice, paper};
use crate::arguments;
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::outputs::Force;
use crate::run::Destination;

/// Make pages for a class: boards to play on, a score sheet, or a worksheet with its answers
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton print boards mnim level=3 --out boards.pdf\n  \
    bouton print worksheet nim 3 5 7 --count 16 --seed 2 --out worksheet.pdf")]
pub struct Print {
    /// What to print
    #[arg(value_parser = what(), ignore_case = true)]
    what: PrintKind,

    /// Where the game starts: a position, `noughts` or `hexapawn`
    #[arg(required = true)]
    position: Vec<String>,

    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,

    /// Use misère play, in which whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Play one heap as a race, by counting up to its size
    #[arg(long)]
    count_up: bool,

    /// How many boards, games or exercises [default: as many boards as fit, 210 games, or 8 exercises]
    #[arg(long, value_name = "N", value_parser = arguments::number)]
    count: Option<u64>,

    /// The seed that decides the positions of a worksheet [default: 1]
    #[arg(long, value_name = "S", value_parser = arguments::number)]
    seed: Option<u64>,

    /// The size of the paper
    #[arg(long, value_name = "SIZE", value_parser = paper(), default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    limits: Limits,
}

fn what() -> impl TypedValueParser<Value = PrintKind> {
    choice(vec![
        ("boards", "a page of boards to play on", PrintKind::Boards),
        ("scores", "a matchbox machine's score sheet for a whole day", PrintKind::Scores),
        ("worksheet", "positions to solve, with an answer key", PrintKind::Worksheet),
    ])
}

impl Print {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        let file = self.force.reading(&self.position).outputs().claim(&self.out, Kind::Printout)?;
        let request = PrintRequest {
            what: self.what,
            game: GameRecord {
                position: arguments::with_graphs(&self.position)?,
                misere: self.misere,
                count_up: self.count_up,
                ..GameRecord::default()
            },
            count: self.count.map(Into::into),
            seed: self.seed.map(Into::into),
            paper: Some(self.paper),
        };
        let (printout, document) = job.try_run(|context| request.print(&Scope::default(), context))?;
        file.write(document)?;
        Destination::terminal(self.json).deliver(
            Response::whole(printout),
            |Printout { title, pages, .. }| {
                format!("{title}\nWrote {} to `{}`.", counted(pages.len() as u64, "page"), self.out.display())
            },
        )
    }
}
