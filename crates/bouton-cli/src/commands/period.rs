//! `bouton period`.

use std::path::PathBuf;

use bouton::PeriodAnswer;
use bouton_api::PeriodRequest;

use crate::arguments;
use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::run::Destination;
use crate::store::Searching;

/// Find and prove the period of one heap's values
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton period kayles\n  bouton period subtract:1,4,13,17 --outcomes")]
pub struct Period {
    /// The rules of a game on one heap, such as kayles, 0.77 or subtract:1,3,4
    #[arg(required = true)]
    rules: Vec<String>,

    /// The largest heap to compute [default: as far as about half a minute's work reaches]
    #[arg(long, value_name = "N", value_parser = arguments::heap)]
    to: Option<u64>,

    /// Find the period of who wins, which may be shorter than that of the values and start sooner
    #[arg(long)]
    outcomes: bool,

    /// Write a proof that `bouton check` can verify
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

impl Period {
    pub fn run(self) -> Result<Status, Failure> {
        let request = PeriodRequest {
            rules: arguments::join(&self.rules),
            to: self.to.map(Into::into),
            outcomes: self.outcomes,
        };
        Destination::of_search(self.json, &self.searching, &self.force, None, self.certificate.as_deref())?
            .run(request, &self.searching, words)
    }
}

fn words(found: &PeriodAnswer) -> String {
    let headline = match (found.period, found.preperiod, found.saltus) {
        (Some(period), Some(preperiod), Some(saltus)) => {
            format!("Proved: period {period}, preperiod {preperiod}, saltus {saltus}.")
        }
        _ => "Unknown: no period is proved.".to_owned(),
    };
    format!("{}\n{headline}\n\n{}", found.rules, found.reason)
}
