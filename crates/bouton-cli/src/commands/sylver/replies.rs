//! `bouton sylver replies`.

use std::path::PathBuf;

use bouton::sylver::{self, ReplyRow};
use bouton::words::{listed, shortened};
use bouton::{Outcome, Published};
use bouton_api::RepliesRequest;

use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::rows::Printing;
use crate::run::Destination;
use crate::store::Guided;
use crate::{arguments, show};

/// Say how each reply to one opening fares, with the opener's answer
#[derive(clap::Args)]
#[command(
    after_help = "Without --time it stops after 60 seconds.\n\nExamples:\n  bouton sylver replies 16 --to 24 --certificate proof.txt"
)]
pub struct Replies {
    /// The first move
    #[arg(value_parser = arguments::number)]
    opening: u64,

    /// The last reply
    #[arg(long, value_name = "N", value_parser = arguments::number)]
    to: u64,

    /// Write a proof of the decided rows that `bouton check` can verify
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    printing: Printing,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    guided: Guided,
}

impl Replies {
    pub fn run(self) -> Result<Status, Failure> {
        let searching = &self.guided.searching();
        let request = RepliesRequest { opening: self.opening.into(), to: self.to.into() };
        Destination::of_search(false, searching, &self.force, None, self.certificate.as_deref())?
            .printing(self.printing.without_sequence()?)
            .run(request, searching, words)
    }
}

fn words(table: &sylver::Replies) -> String {
    let head = ["reply", "position left", "the reply", "beaten by"].map(str::to_owned);
    let rows: Vec<[String; 4]> = std::iter::once(head).chain(table.replies.iter().map(row)).collect();
    format!("Replies to the opening {}\n{}\n\n{}", table.opening, show::table("><<<", &rows), summary(table))
}

fn row(row: &ReplyRow) -> [String; 4] {
    let [leaves, fares] = match row.outcome {
        Outcome::N => ["N", "loses"],
        Outcome::P => ["P", "wins"],
        Outcome::Unknown => ["?", "is unknown"],
    };
    let answer =
        row.answer.map_or(if row.ender { "(an ender)" } else { "" }.to_owned(), |answer| answer.to_string());
    [row.reply.to_string(), leaves.to_owned(), fares.to_owned(), answer]
}

fn is_known_to_win(opening: u64) -> bool {
    let last = sylver::openings(opening).ok().and_then(|table| table.rows().next_back());
    last.is_some_and(|row| row.verdict == sylver::OpeningVerdict::Wins)
}

fn summary(table: &sylver::Replies) -> String {
    let those = |outcome: Outcome| {
        let replies = table.replies.iter().filter(|row| row.outcome == outcome).map(|row| row.reply);
        shortened(&listed(replies, "and"), 300)
    };
    let mut lines = vec![match those(Outcome::P) {
        wins if wins.is_empty() && is_known_to_win(table.opening) => {
            format!(
                "No reply wins: {} is a prime from 5 on, which wins by Hutchings's theorem.",
                table.opening
            )
        }
        wins if wins.is_empty() => {
            "No reply here is known to win. Refuting replies one by one can never show that the opening wins."
                .to_owned()
        }
        wins => format!("The opening {} loses to {wins}.", table.opening),
    }];
    if let Some(stop) = &table.stopped {
        lines.push(format!("Unknown, since {stop}: {}.", those(Outcome::Unknown)));
    }
    lines.extend(Published::words(&table.published));
    if table.replies.iter().any(|row| row.ender && row.answer.is_none()) {
        lines.push(
            "An ender is N by strategy stealing, which names no move; `solve sylver` looks for one."
                .to_owned(),
        );
    }
    lines.join("\n")
}
