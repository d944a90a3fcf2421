//! `bouton sylver pairs`.

use std::path::PathBuf;

use bouton::sylver::{self, Pair};
use bouton::words::{counted, listed, shortened};
use bouton_api::PairsRequest;

use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::rows::Printing;
use crate::run::Destination;
use crate::store::Searching;
use crate::{arguments, show};

/// List every winning move after each pair of coprime numbers
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton sylver pairs --to 12 --plot pairs.svg")]
pub struct Pairs {
    /// The largest number in a pair [default: 12]
    #[arg(long, value_name = "N", value_parser = arguments::number)]
    to: Option<u64>,

    /// Draw the table as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    printing: Printing,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

impl Pairs {
    pub fn run(self) -> Result<Status, Failure> {
        let destination =
            Destination::of_search(false, &self.searching, &self.force, self.plot.as_deref(), None)?;
        destination.printing(self.printing.without_sequence()?).run(
            PairsRequest { to: self.to.map(Into::into) },
            &self.searching,
            words,
        )
    }
}

fn words(table: &sylver::Pairs) -> String {
    let head = ["pair", "Frobenius", "winning moves"].map(str::to_owned);
    let rows: Vec<[String; 3]> = std::iter::once(head).chain(table.pairs.iter().map(row)).collect();
    format!("{}\n\n{}", show::table("<><", &rows), summary(table))
}

fn name([low, high]: [u64; 2]) -> String {
    format!("{{{low},{high}}}")
}

fn row(row: &Pair) -> [String; 3] {
    let wins: Vec<String> = row.winning_moves.iter().map(u64::to_string).collect();
    [
        name(row.pair),
        row.frobenius.to_string(),
        if wins.is_empty() { "none: it is P".to_owned() } else { wins.join(" ") },
    ]
}

fn summary(table: &sylver::Pairs) -> String {
    let summary = table.summary;
    let range = summary
        .least_reply
        .zip(summary.largest_reply)
        .map(|(least, largest)| ("winning replies", format!("{least} to {largest}")));
    let counts = [
        ("coprime pairs", summary.pairs),
        ("N-positions", summary.n_positions),
        ("with just one winning reply", summary.one_reply),
        ("won by the Frobenius number", summary.won_by_frobenius),
        ("won by 2 or 3", summary.won_by_at_most_3),
    ];
    let rows = counts.map(|(name, count)| (name, count.to_string())).into_iter().chain(range);
    let mut words =
        show::table("<<", &rows.map(|(name, value)| [name.to_owned(), value]).collect::<Vec<_>>());
    if let Some(stop) = &table.stopped {
        let left = shortened(&listed(table.unfinished.iter().copied().map(name), "and"), 300);
        words += &format!(
            "\nThat leaves out {}, since {stop}: {left}.",
            counted(table.unfinished.len() as u64, "pair")
        );
    }
    words
}
