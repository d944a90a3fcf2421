//! `bouton compare`.

use std::path::Path;

use bouton::{Comparison, Error, Ruleset};

use crate::column::Column;
use crate::failure::{Failure, Status};
use crate::store::Searching;
use crate::{arguments, show};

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

    /// The heap of the file's first value, where it does not say [default: 0]
    #[arg(long, value_name = "A", value_parser = arguments::heap)]
    from: Option<u64>,

    /// Compare who wins, not the values
    #[arg(long)]
    outcomes: bool,

    /// Who cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    searching: Searching,
}

/// Rules, or else the path of a file.
fn side(word: &String) -> Result<Result<Ruleset, &Path>, Failure> {
    let path = Path::new(word);
    let has_suffix = path
        .extension()
        .is_some_and(|suffix| ["txt", "csv", "tsv"].iter().any(|known| suffix.eq_ignore_ascii_case(known)));
    let is_file =
        word == "-" || path.exists() || has_suffix || (word.contains(['/', '\\']) && !word.contains(':'));
    match arguments::ruleset(std::slice::from_ref(word)) {
        Err(_) if is_file => Ok(Err(path)),
        rules => rules.map(Ok),
    }
}

impl Compare {
    pub fn run(self) -> Result<Status, Failure> {
        let (quantity, convention) = (arguments::quantity(self.outcomes), arguments::convention(self.misere));
        let mut job = self.searching.start();
        let (names, comparison) =
            match (job.try_run(|_| side(&self.rules))?, job.try_run(|_| side(&self.other))?) {
                (Err(_), Err(_)) => return Err(Error::new("one side of a comparison must be rules").into()),
                (Ok(_), Ok(_)) if self.column.is_some() || self.from.is_some() => {
                    return Err(Error::new("`--column` and `--from` are for comparing with a file").into());
                }
                (Ok(ours), Ok(theirs)) => {
                    self.searching.open_store(&mut job)?;
                    let comparison =
                        job.run(|context| ours.compare(&theirs, quantity, convention, self.to, context));
                    (format!("{ours} against {theirs}"), comparison)
                }
                (Ok(rules), Err(path)) | (Err(path), Ok(rules)) => {
                    let column = Column {
                        path,
                        name: self.column.as_deref(),
                        from: self.from,
                        outcomes: self.outcomes,
                    };
                    let (list, comparison) = match job.run(|context| column.read(context)) {
                        Err(Failure::Stopped(stop)) => (Vec::new(), Some(Comparison::unstarted(stop))),
                        list => (list?, None),
                    };
                    self.searching.open_store(&mut job)?;
                    let compare =
                        |context: &_| rules.compare_with_list(&list, quantity, convention, self.to, context);
                    (
                        format!("{rules} against {}", path.display()),
                        comparison.unwrap_or_else(|| job.run(compare)),
                    )
                }
            };
        show::result(self.json, &comparison, &format!("{names}\n{}", comparison.reason))?;
        Ok(Status::of(comparison.stopped.as_ref()))
    }
}
