//! `bouton sylver odd`.

use std::path::PathBuf;

use bouton::sylver::OddAnswer;
use bouton::words::shortened;
use bouton_api::OddRequest;

use crate::arguments;
use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::run::Destination;
use crate::store::Searching;

/// Find the least odd winning move where the gcd is 2, or prove that there is none
#[derive(clap::Args)]
#[command(
    after_help = "Without --time it stops after 60 seconds.\n\nExamples:\n  bouton sylver odd 8 30 34\n  bouton sylver odd 8,10,22"
)]
pub struct Odd {
    /// The numbers named so far, whose gcd must be 2
    #[arg(required = true)]
    numbers: Vec<String>,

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

impl Odd {
    pub fn run(self) -> Result<Status, Failure> {
        let request = OddRequest { numbers: arguments::join(&self.numbers) };
        Destination::of_search(self.json, &self.searching, &self.force, None, self.certificate.as_deref())?
            .run(request, &self.searching, words)
    }
}

fn words(answer: &OddAnswer) -> String {
    let headline = match answer.least {
        Some(Some(least)) => format!("The least odd winning move is {least}."),
        Some(None) => "No odd move wins.".to_owned(),
        None => "Unknown: it is not decided whether an odd move wins.".to_owned(),
    };
    format!("{}\n{headline}\n\n{}", shortened(&answer.position, 400), answer.reason)
}
