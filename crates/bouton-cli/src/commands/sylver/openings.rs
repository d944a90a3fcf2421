//! `bouton sylver openings`.

use std::io::{self, BufWriter, Write};

use bouton::Context;
use bouton::sylver::{self, Opening, OpeningVerdict};
use bouton::words::{count, counted, percent};
use bouton_api::{OpeningsRequest, Request, Scope};

use crate::failure::{Failure, Status};
use crate::{arguments, show};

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
    #[arg(long, conflicts_with = "json")]
    summary: bool,

    /// Print the table as JSON
    #[arg(long)]
    json: bool,
}

impl Openings {
    pub fn run(self) -> Result<Status, Failure> {
        let table = OpeningsRequest { to: self.to.map(Into::into) }
            .answer(&Scope::default(), &Context::default())?
            .result;
        if !self.summary && !self.json {
            list(&table)?;
        }
        let settled = table.settled;
        let words = format!(
            "Of the openings up to {}:\n\
             - The pattern alone covers {}: {} from 5 on, which win, and {} of 2s and 3s, 1 included. From \
             16 on, it is only conjectured that those products lose.\n\
             - Proofs settle {}: all but {}.",
            count(table.to),
            percent(settled.by_pattern),
            counted(settled.primes, "prime"),
            counted(settled.smooth, "product"),
            percent(settled.by_proof),
            count(table.to - settled.known),
        );
        show::result(self.json, &table, &words)?;
        Ok(Status::Answered)
    }
}

/// Prints each row as it is made, so the columns are as wide as they could need to be.
fn list(table: &sylver::Openings) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let digits = table.to.to_string().len();
    let (opening_width, reply_width) = (digits.max("opening".len()), digits.max("reply".len()));
    let mut line = |opening: &str, verdict: &str, reply: &str, why: &str| {
        writeln!(out, "  {opening:>opening_width$}  {verdict:7}  {reply:>reply_width$}  {why}")
    };
    line("opening", "verdict", "reply", "why")?;
    for Opening { opening, verdict, reply, reason, .. } in table.rows() {
        let verdict = match verdict {
            OpeningVerdict::Wins => "wins",
            OpeningVerdict::Loses => "loses",
            OpeningVerdict::Open => "open",
        };
        line(
            &opening.to_string(),
            verdict,
            &reply.map(|reply| reply.to_string()).unwrap_or_default(),
            &reason,
        )?;
    }
    writeln!(out)?;
    out.flush()
}
