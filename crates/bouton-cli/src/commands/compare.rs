//! `bouton compare`.

use std::path::Path;

use bouton::{Comparison, Error, Ruleset};
use bouton_api::{CompareRequest, Compared, Request, Response};

use crate::arguments;
use crate::column::Column;
use crate::failure::{Failure, Status};
use crate::run::Destination;
use crate::store::Searching;

const EXAMPLES: &str = "\
Examples:
  bouton compare 0.161 0.36
  bouton compare kayles b002186.txt
  bouton compare 'fibonacci first=all' mine.csv --column grundy";

/// Find where two rules, or rules and a file, first differ, or prove that they never do
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// Rules, as one word
    rules: String,

    /// Other rules, or a b-file or CSV file (- is standard input)
    #[arg(value_name = "RULES_OR_FILE")]
    other: String,

    /// The largest heap to compare
    #[arg(long, value_name = "N", value_parser = arguments::heap)]
    to: Option<u64>,

    /// The file's column of values, by heading or by number from 1
    #[arg(long)]
    column: Option<String>,

    /// The heap that the file's first value belongs to, if the file does not say [default: 0]
    #[arg(long, value_name = "A", value_parser = arguments::heap)]
    from: Option<u64>,

    /// Compare only who wins each heap, and not the Grundy values
    #[arg(long)]
    outcomes: bool,

    /// Use misère play, in which whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    searching: Searching,
}

/// Whether a word stands for a file, and not for rules.
fn names_file(word: &str) -> bool {
    let path = Path::new(word);
    let has_suffix = path
        .extension()
        .is_some_and(|suffix| ["txt", "csv", "tsv"].iter().any(|known| suffix.eq_ignore_ascii_case(known)));
    let is_file =
        word == "-" || path.exists() || has_suffix || (word.contains(['/', '\\']) && !word.contains(':'));
    is_file && word.parse::<Ruleset>().is_err()
}

impl Compare {
    pub fn run(self) -> Result<Status, Failure> {
        let (destination, mut job) = (Destination::terminal(self.json), self.searching.start());
        let mut sides = [self.rules.trim(), self.other.trim()];
        if job.run(|_| names_file(sides[0])) {
            sides.reverse();
        }
        let [rules, other] = sides;
        let words = |comparison: &Comparison| format!("{rules} against {other}\n{}", comparison.reason);
        let other = match job.run(|_| sides.map(names_file)) {
            [true, _] => return Err(Error::new("one side of a comparison must be rules").into()),
            [_, true] => {
                let column = Column {
                    path: Path::new(other),
                    name: self.column.as_deref(),
                    from: self.from,
                    outcomes: self.outcomes,
                };
                match job.run(|context| column.read(context)) {
                    Err(Failure::Stopped(stop)) => {
                        return destination
                            .deliver(Response::new(Some(stop.clone()), Comparison::unstarted(stop)), words);
                    }
                    list => Compared::List(list?),
                }
            }
            _ if self.column.is_some() || self.from.is_some() => {
                return Err(Error::new("`--column` and `--from` are for comparing with a file").into());
            }
            _ => Compared::Rules(other.to_owned()),
        };
        let to = self.to.map(Into::into);
        let request = CompareRequest {
            rules: rules.to_owned(),
            other,
            to,
            misere: self.misere,
            outcomes: self.outcomes,
        };
        let task = job.try_run(|context| request.accept(&destination.scope(), context))?;
        self.searching.equip(&mut job)?;
        destination.deliver(job.try_run(task)?, words)
    }
}
