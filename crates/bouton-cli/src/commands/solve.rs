//! `bouton solve`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use bouton::notation::Bounds;
use bouton::{
    Answer, Asked, Context, Error, Game, Outcome, Question, Stop, Wanted, figure, notation, sylver,
};
use bouton_host::output::Kind;
use serde::Serialize;

use crate::arriving::Arriving;
use crate::failure::{Failure, Status};
use crate::job::Job;
use crate::outputs::{self, Force};
use crate::progress::Progress;
use crate::store::Searching;
use crate::{arguments, show};

const EXAMPLES: &str = "\
Examples:
  bouton solve nim 3 5 7
  bouton solve bachet:3 21 --misere
  bouton solve mnim level=5 --moves all
  bouton solve kayles 10^18
  bouton solve fibonacci 17
  bouton solve sylver 5 7
  bouton solve sylver 8 14 --certificate proof.txt
  bouton solve nim 3 + sylver 5 7";

/// Say who wins a position, with which moves, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// A game and its numbers; a lone + adds positions
    #[arg(required_unless_present = "batch")]
    position: Vec<String>,

    /// Who cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Which winning moves to find [default: those that a little work finds]
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    moves: Option<Moves>,

    /// Find the Grundy value, even where that costs extra
    #[arg(long)]
    grundy: bool,

    /// Solve each line of a file (- is standard input), after any words given here, and print one JSON object for each
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Draw the position as SVG, with a winning move
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    plot: Option<PathBuf>,

    /// Sylver Coinage: write a proof that `bouton check` can verify
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    certificate: Option<PathBuf>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Moves {
    All,
    Least,
    One,
    None,
}

impl Moves {
    fn wanted(given: Option<Self>) -> Wanted {
        given.map_or(Wanted::Cheap, |moves| match moves {
            Self::All => Wanted::All,
            Self::Least => Wanted::Least,
            Self::One => Wanted::One,
            Self::None => Wanted::None,
        })
    }
}

/// What a batch prints for a line that is no position.
#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
}

impl Solve {
    pub fn run(self) -> Result<Status, Failure> {
        if let Some(path) = &self.batch {
            return self.run_batch(path);
        }
        let (text, mut job) = (arguments::join(&self.position), self.searching.start());
        let unknown = |stop| self.printed_unknown(&text, stop);
        let asked = job
            .run_or_print(unknown, |context| self.read(&text, context))
            .map_err(Failure::reading(&text))?;
        let position = asked.position().ok();
        if self.plot.is_some() && position.is_some_and(|it| !sylver::is_position(it) && it.scene().is_none())
        {
            let error = Error::new(
                "`--plot` has no picture of this position: it draws no sums, no Sprouts, and at most 400 counters",
            );
            return Err(error.with_help("`values --plot` draws the values of a heap game").into());
        }
        let mut files = self.searching.outputs(&self.force);
        let plot = files.claim_if(self.plot.as_deref(), Kind::Picture)?;
        let proof = files.claim_if(self.certificate.as_deref(), Kind::Certificate)?;
        self.searching.open_store(&mut job)?;
        let (answer, certificate) =
            job.run_or_print(unknown, |context| match (&proof, asked.position()) {
                (Some(_), Ok(position)) => sylver::certified(position, asked.question(), context),
                (_, read) => {
                    asked.solve(context).map(|answer| (answer, Err(read.err().unwrap_or(Stop::Effort))))
                }
            })?;

        // A file that cannot be written must not cost the answer, nor a closed pipe the files.
        let shown = self.print(&mut BufWriter::new(io::stdout().lock()), &answer);
        let is_cut_short = answer.stopped.is_some();
        let proved = proof.map(|proof| proof.write_certificate(certificate, is_cut_short)).transpose();
        let picture = job.context.watch(|| figure::answer(position.filter(|_| plot.is_some())?, &answer)).0;
        let reached = u64::from(answer.outcome != Outcome::Unknown) + answer.winning_moves.len() as u64;
        let drawn =
            plot.zip(picture).map(|(plot, svg)| plot.write_picture(svg, is_cut_short.then_some(reached)));
        let status = outputs::report(
            proved?,
            outputs::report(drawn.transpose()?, Status::of(answer.stopped.as_ref())),
        );
        Ok(shown.map(|()| status)?)
    }

    fn read(&self, text: &str, context: &Context) -> Result<Asked, Error> {
        Asked::read(text, self.question(), Bounds::default(), context)
    }

    fn print(&self, out: &mut impl Write, answer: &Answer) -> io::Result<()> {
        if self.json { show::json(out, answer) } else { show::answer(out, answer) }
    }

    fn printed_unknown(&self, text: &str, stop: Stop) -> String {
        let (text, convention) = notation::split_convention(text, self.question().convention);
        let answer =
            Answer::unknown(text.trim().to_owned(), &self.question().with_convention(convention), stop);
        let mut printed = Vec::new();
        self.print(&mut printed, &answer)
            .map(|()| String::from_utf8_lossy(&printed).into_owned())
            .unwrap_or_default()
    }

    fn question(&self) -> Question {
        let convention = arguments::convention(self.misere);
        Question::default()
            .with_convention(convention)
            .with_moves(Moves::wanted(self.moves))
            .with_grundy(self.grundy)
    }

    /// Each line has the whole time limit.
    fn run_batch(&self, path: &Path) -> Result<Status, Failure> {
        let mut job = Job::new(self.searching.context());
        self.searching.open_store(&mut job)?;
        job.guard(|_| String::new(), || self.solve_lines(path, &job.context))
    }

    fn solve_lines(&self, path: &Path, context: &Context) -> Result<Status, Failure> {
        let (mut out, progress) = (BufWriter::new(io::stdout().lock()), Progress::new());
        let (start, mut status) = (arguments::join(&self.position), Status::Answered);
        let mut is_empty = true;
        for line in Arriving::new(path, context) {
            let line = line?;
            is_empty = false;
            let (number, context) = (line.number, self.searching.limits.start(context));
            let solve = |text| self.read(format!("{start} {text}").trim_start(), &context)?.solve(&context);
            match progress.during(|| line.entry().and_then(solve)) {
                Ok(answer) => {
                    show::json(&mut out, &answer)?;
                    if status == Status::Answered {
                        status = Status::of(answer.stopped.as_ref());
                    }
                }
                Err(error) => {
                    show::json(&mut out, &BadLine { line: number, error: error.to_string() })?;
                    status = Status::BadInput;
                }
            }
        }
        show::warn(is_empty.then(|| "the batch has no positions.".to_owned()));
        Ok(if context.check_clock().is_err() { Status::Undecided } else { status })
    }
}
