//! `bouton solve`.

mod words;

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use bouton::{Cache, Context, Error, Wanted};
use bouton_api::{Refusal, Request, Scope, SolveRequest};
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::incoming_lines::IncomingLines;
use crate::job::Job;
use crate::outputs::Force;
use crate::progress::Progress;
use crate::run::Destination;
use crate::store::{Guided, Searching};
use crate::{advice, arguments, show};

const EXAMPLES: &str = "\
Examples:
  bouton solve nim 3 5 7
  bouton solve bachet:3 21 --misere
  bouton solve mnim level=5 --moves all
  bouton solve kayles 10^18
  bouton solve fibonacci 17
  bouton solve 'rule:{n -> n-k for k in 1..n/2} 100'
  bouton solve sylver 5 7
  bouton solve sylver 8 14 --certificate proof.txt
  bouton solve nim 3 + sylver 5 7";

/// Say who wins a position, with which moves, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// The position: a game and its numbers, such as nim 3 5 7. A lone + joins positions into a sum
    #[arg(required_unless_present = "batch")]
    position: Vec<String>,

    /// Use misère play, in which whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Which winning moves to find [default: as many as a short search finds]
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    moves: Option<arguments::Moves>,

    /// Find the Grundy value too, even where that takes extra work
    #[arg(long)]
    grundy: bool,

    /// Solve each line of a file (- is standard input), after any words given here, and print one JSON object for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Draw the position as SVG, with a winning move
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    plot: Option<PathBuf>,

    /// Write a proof that `bouton check` can verify, where the game has them (Sylver Coinage does)
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    certificate: Option<PathBuf>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    guided: Guided,
}

/// What a batch prints for a line that is no position.
#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
}

impl BadLine {
    fn new(line: u64, error: &Error) -> Self {
        let help = advice::help(error).map(|help| format!("; {help}")).unwrap_or_default();
        Self { line, error: format!("{}{help}", error.message()) }
    }
}

impl Solve {
    pub fn run(self) -> Result<Status, Failure> {
        let searching = &self.guided.searching();
        if let Some(path) = &self.batch {
            return self.run_batch(path, searching);
        }
        let request = self.request(arguments::with_graphs(&self.position)?);
        let (plot, certificate) = (self.plot.as_deref(), self.certificate.as_deref());
        let destination = Destination::of_search(
            self.json,
            searching,
            &self.force.reading(&self.position),
            plot,
            certificate,
        )?;
        let unknown = |stop| {
            let answer = request.unknown(stop);
            let printed =
                if self.json { serde_json::json!(answer).to_string() } else { words::answer(&answer) };
            printed + "\n"
        };
        let response = destination.answer(request.clone(), searching, &unknown)?;
        destination.deliver(response, words::answer)
    }

    fn request(&self, position: String) -> SolveRequest {
        let moves = self.moves.map(Wanted::from);
        SolveRequest { position, misere: self.misere, moves, grundy: self.grundy, time: None }
    }

    /// Each line has the whole time limit.
    fn run_batch(&self, path: &Path, searching: &Searching) -> Result<Status, Failure> {
        let mut job = Job::new(searching.context().with_cache(Cache::default()));
        searching.equip(&mut job)?;
        job.guard(|_| String::new(), || self.solve_lines(path, searching, &job.context))
    }

    fn solve_lines(&self, path: &Path, searching: &Searching, context: &Context) -> Result<Status, Failure> {
        let (mut out, progress) = (BufWriter::new(io::stdout().lock()), Progress::new());
        let (start, mut status) = (arguments::with_graphs(&self.position)?, Status::Answered);
        let mut is_empty = true;
        for line in IncomingLines::new(path, context) {
            let line = line?;
            is_empty = false;
            let (number, context) = (line.number, searching.limits.start(context));
            let request =
                line.entry().map(|text| self.request(format!("{start} {text}").trim_start().to_owned()));
            match progress.during(|| request?.prepare(&Scope::default(), &context)?(&context)) {
                Ok(response) => {
                    show::json(&mut out, &response)?;
                    if status == Status::Answered {
                        status = Status::of(response.stopped.as_ref());
                    }
                }
                Err(refusal) => {
                    let Refusal::Input { error, .. } = refusal else { return Err(refusal.into()) };
                    show::json(&mut out, &BadLine::new(number, &error))?;
                    status = Status::BadInput;
                }
            }
        }
        show::warn(is_empty.then(|| "the batch has no positions.".to_owned()));
        Ok(if context.check_clock().is_err() { Status::Undecided } else { status })
    }
}
