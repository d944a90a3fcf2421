//! `bouton bench`.

use std::time::Instant;

use bouton::words::count;
use bouton::{Context, Convention, Outcome, Position, Quantity, Question, Ruleset, Wanted, notation, sylver};
use bouton_host::limits;
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::interrupt::{self, monitor};
use crate::progress::Progress;
use crate::show;

/// The same on every machine, since the size of the tables bears on the counts.
const MEMORY: usize = 512 << 20;

#[derive(Clone, Copy)]
enum Task {
    /// The outcome, and then the least winning move.
    Solve(Convention),
    LeastOdd,
    Period,
    ValueOf(u64),
}

/// Each with its published answer.
const SUITE: [(Task, &str, &str); 8] = [
    // rudi-cilibrasi/sylver-coinage
    (Task::Solve(Convention::Normal), "sylver 16 23 36", "P"),
    (Task::Solve(Convention::Normal), "sylver 16 19", "N 53"),
    // Sicherman
    (Task::Solve(Convention::Normal), "sylver 18 20 28 32", "P"),
    (Task::Solve(Convention::Normal), "sylver 12 20 38", "P"),
    (Task::LeastOdd, "8 30 34", "49337"),
    // OEIS A071430
    (Task::Period, "0.16", "149459"),
    // ogsolve
    (Task::ValueOf(1_048_575), "0.6", "236"),
    // CGSuite
    (Task::Solve(Convention::Misere), "kayles 20", "P"),
];

/// Time a short fixed suite, check its answers, and print a signature of the work done
#[derive(clap::Args)]
#[command(
    after_help = "The signature is the number of positions on one thread. It changes only when the search does."
)]
pub struct Bench {
    /// Run the suite a second time with so many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = limits::threads)]
    threads: Option<usize>,

    /// Search Sylver Coinage without vector instructions, as every processor can
    #[arg(long)]
    portable: bool,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Run {
    task: String,
    threads: usize,
    answer: String,
    correct: bool,
    positions: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Report {
    kernel: &'static str,
    signature: u64,
    correct: bool,
    runs: Vec<Run>,
}

impl Task {
    fn name(self, subject: &str) -> String {
        match self {
            Self::Solve(Convention::Normal) => format!("solve {subject}"),
            Self::Solve(Convention::Misere) => format!("solve {subject} --misere"),
            Self::LeastOdd => format!("sylver odd {subject}"),
            Self::Period => format!("period {subject}"),
            Self::ValueOf(heap) => format!("values {subject} --to {heap}"),
        }
    }

    fn answer(self, subject: &str, context: &Context) -> Result<Option<String>, bouton::Error> {
        let number = match self {
            Self::Solve(convention) => {
                let question = Question::default().with_convention(convention).with_moves(Wanted::Least);
                let answer = subject.parse::<Position>()?.solve(&question, context)?;
                return Ok(match answer.outcome {
                    Outcome::N => answer.winning_moves.first().map(|least| format!("N {}", least.name)),
                    Outcome::P => Some("P".to_owned()),
                    Outcome::Unknown => None,
                });
            }
            Self::LeastOdd => sylver::odd(notation::numbers(subject)?, context)?.least.flatten(),
            Self::Period => subject.parse::<Ruleset>()?.period(Quantity::Values, None, context).period,
            Self::ValueOf(heap) => {
                let mut series =
                    subject.parse::<Ruleset>()?.series(Quantity::Values, Convention::Normal, heap, context);
                series.reach(heap, context).ok().and_then(|()| series.get(heap))
            }
        };
        Ok(number.map(|number| number.to_string()))
    }
}

impl Bench {
    pub fn run(self) -> Result<Status, Failure> {
        interrupt::listen();
        let context = Context::default().with_memory(MEMORY).with_monitor(monitor());
        let context = if self.portable { context.with_portable_kernel() } else { context };
        let several = Some(self.threads.unwrap_or_else(limits::cores)).filter(|&threads| threads > 1);
        let (progress, mut runs) = (Progress::new(), Vec::new());
        for threads in std::iter::once(1).chain(several) {
            for (task, subject, expected) in SUITE {
                let (before, started) = (monitor().positions(), Instant::now());
                let answer =
                    progress.during(|| task.answer(subject, &context.clone().with_threads(threads)))?;
                let (seconds, positions) = (started.elapsed().as_secs_f64(), monitor().positions() - before);
                if monitor().is_cancelled() {
                    return Err(Failure::Stopped(bouton::Stop::Interrupted));
                }
                let answer = answer.unwrap_or_else(|| "unknown".to_owned());
                runs.push(Run {
                    task: task.name(subject),
                    threads,
                    correct: answer == expected,
                    answer,
                    positions,
                    seconds,
                });
            }
        }
        let report = Report {
            kernel: sylver::kernel(&context),
            signature: runs.iter().filter(|run| run.threads == 1).map(|run| run.positions).sum(),
            correct: runs.iter().all(|run| run.correct),
            runs,
        };
        let shown = show::result(self.json, &report, &words(&report));
        if report.correct { Ok(shown.map(|()| Status::Answered)?) } else { Ok(Status::Failed) }
    }
}

fn words(report: &Report) -> String {
    let row = |run: &Run| {
        [
            run.task.clone(),
            run.threads.to_string(),
            if run.correct { run.answer.clone() } else { format!("{} (WRONG)", run.answer) },
            count(run.positions),
            format!("{:.3}", run.seconds),
            count((run.positions as f64 / run.seconds) as u64),
        ]
    };
    let head = ["task", "threads", "answer", "positions", "seconds", "a second"].map(str::to_owned);
    let rows: Vec<_> = std::iter::once(head).chain(report.runs.iter().map(row)).collect();
    let verdict =
        if report.correct { "Every answer is the published one." } else { "Some answers are WRONG." };
    format!(
        "{}\n\n{verdict}\nSignature: {} ({} kernel)",
        show::table("<><>>>", &rows),
        report.signature,
        report.kernel
    )
}
