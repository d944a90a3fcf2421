//! `bouton sylver odd`.

use bouton::sylver;
use bouton::words::shortened;

use crate::failure::{Failure, Status};
use crate::store::Searching;
use crate::{arguments, show};

/// Find the least odd winning move where the gcd is 2, or prove that there is none
#[derive(clap::Args)]
#[command(
    after_help = "Without --time it stops after 60 seconds.\n\nExamples:\n  bouton sylver odd 8 30 34\n  bouton sylver odd 8,10,22"
)]
pub struct Odd {
    /// The numbers named, with gcd 2
    #[arg(required = true)]
    numbers: Vec<String>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    searching: Searching,
}

impl Odd {
    pub fn run(self) -> Result<Status, Failure> {
        let mut job = self.searching.start();
        let numbers = job.try_run(|_| arguments::numbers(&self.numbers))?;
        self.searching.open_store(&mut job)?;
        let answer = job.try_run(|context| sylver::odd(numbers, context))?;
        let headline = match answer.least {
            Some(Some(least)) => format!("The least odd winning move is {least}."),
            Some(None) => "No odd move wins.".to_owned(),
            None => "Unknown: it is not decided whether an odd move wins.".to_owned(),
        };
        show::result(
            self.json,
            &answer,
            &format!("{}\n{headline}\n\n{}", shortened(&answer.position, 400), answer.reason),
        )?;
        Ok(Status::of(answer.stopped.as_ref()))
    }
}
