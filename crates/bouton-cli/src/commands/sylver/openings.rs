//! `bouton sylver openings`.

use bouton::Context;
use bouton::sylver;
use bouton::words::{count, counted, percent};
use bouton_api::{OpeningsRequest, Request};

use crate::arguments;
use crate::failure::{Failure, Status};
use crate::rows::Printing;
use crate::run::Destination;

/// Say how each first move fares, with a reply and the reason
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton sylver openings --to 36\n  bouton sylver openings --to 10^4 --summary"
)]
pub struct Openings {
    /// The last opening [default: 36]
    #[arg(long, value_name = "N", value_parser = arguments::number)]
    to: Option<u64>,

    /// Say only what share of the openings is settled
    #[arg(long, conflicts_with_all = ["json", "format"])]
    summary: bool,

    #[command(flatten)]
    printing: Printing,
}

impl Openings {
    pub fn run(self) -> Result<Status, Failure> {
        let destination = Destination::default().printing(self.printing.without_sequence()?);
        let destination = if self.summary { destination } else { destination.aligning() };
        let response = OpeningsRequest { to: self.to.map(Into::into) }
            .answer(&destination.scope(), &Context::default())?;
        destination.deliver(response, |table| self.words(table))
    }

    fn words(&self, table: &sylver::Openings) -> String {
        let gap = if self.summary { "" } else { "\n" };
        let settled = table.settled;
        format!(
            "{gap}Of the openings up to {}:\n\
             - The pattern alone covers {}: {} from 5 on, which win, and {} of 2s and 3s, 1 included. From \
             16 on, it is only conjectured that those products lose.\n\
             - Proofs settle {}: all but {}.",
            count(table.to),
            percent(settled.by_pattern),
            counted(settled.primes, "prime"),
            counted(settled.smooth, "product"),
            percent(settled.by_proof),
            count(table.to - settled.known),
        )
    }
}
