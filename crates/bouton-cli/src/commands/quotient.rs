//! `bouton quotient`.

use std::path::PathBuf;

use bouton::QuotientAnswer;
use bouton::words::{count, counted};
use bouton_api::QuotientRequest;
use itertools::Itertools;

use crate::arguments;
use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::rows::Printing;
use crate::run::Destination;
use crate::store::Searching;

/// The most entries of a list that are shown. JSON has them all.
const MAX_SHOWN: usize = 200;
const WIDTH: usize = 78;

/// Find the misère quotient, which says who wins any sum of heaps in misère play
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton quotient kayles\n  bouton quotient 0.07 --to 33 --certificate proof.txt"
)]
pub struct Quotient {
    /// The rules of a game on one heap, such as kayles, 0.123 or subtract:1,3,4
    #[arg(required = true)]
    rules: Vec<String>,

    /// The largest heap to cover [default: every heap, or as many as about half a minute's work reaches]
    #[arg(long, value_name = "N", value_parser = arguments::heap)]
    to: Option<u64>,

    /// A quotient is always about misère play, so this changes nothing
    #[arg(long = "misere", hide = true)]
    _misere: bool,

    /// Write a proof that `bouton check` can verify
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    printing: Printing,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

impl Quotient {
    pub fn run(self) -> Result<Status, Failure> {
        let request = QuotientRequest { rules: arguments::join(&self.rules), to: self.to.map(Into::into) };
        Destination::of_search(false, &self.searching, &self.force, None, self.certificate.as_deref())?
            .printing(self.printing.without_sequence()?)
            .run(request, &self.searching, words)
    }
}

fn words(found: &QuotientAnswer) -> String {
    let scope = match (found.complete, found.to) {
        (true, _) => "Complete".to_owned(),
        (false, Some(to)) => format!("Up to heap {}", count(to)),
        (false, None) => "Before heap 0".to_owned(),
    };
    let lists = [
        list("Generators", found.generators.iter().cloned()),
        list("Relations", found.relations.iter().map(|(left, right)| format!("{left}={right}"))),
        list("P-portion", found.p_portion.iter().cloned()),
    ];
    format!(
        "{}  (misère play)\n{scope}: the quotient has {}, with {} in its P-portion.\n\n{}{}\n{}",
        found.rules,
        counted(found.order, "element"),
        count(found.p_size),
        lists.concat(),
        images(found),
        found.reason
    )
}

/// A heading, and then the entries in indented lines.
fn list(heading: &str, entries: impl ExactSizeIterator<Item = String>) -> String {
    let (total, mut lines) = (entries.len(), vec![String::new()]);
    for entry in entries
        .take(MAX_SHOWN)
        .chain((total > MAX_SHOWN).then(|| format!("… ({} in all)", count(total as u64))))
    {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + entry.len() + 2 <= WIDTH => {
                *line += &format!("  {entry}")
            }
            _ => lines.push(format!("  {entry}")),
        }
    }
    if total == 0 { String::new() } else { format!("{heading}:\n{}\n", lines.join("\n")) }
}

/// The images in columns, each line after the number of its first heap.
fn images(found: &QuotientAnswer) -> String {
    let shown = &found.images[..found.images.len().min(MAX_SHOWN)];
    let Some(width) = shown.iter().map(String::len).max() else { return String::new() };
    let label = (shown.len() - 1).to_string().len();
    let fitting = ((WIDTH - label - 3) / (width + 1)).max(1);
    // Columns that line up with the period show what repeats.
    let period = found.period.and_then(|period| usize::try_from(period).ok());
    let aligned = period.and_then(|period| {
        (5..=fitting).rev().find(|columns| period % columns == 0 || columns % period == 0)
    });
    let columns = aligned.unwrap_or(if fitting >= 5 { fitting.min(10) / 5 * 5 } else { fitting });
    let line = |(index, images): (usize, &[String])| {
        let cells = images.iter().map(|image| format!("{image:<width$}")).join(" ");
        format!("  {:>label$}: {}\n", index * columns, cells.trim_end())
    };
    let more = if found.images.len() > shown.len() { "  …\n" } else { "" };
    format!(
        "The image of each heap:\n{}{more}",
        shown.chunks(columns).enumerate().map(line).collect::<String>()
    )
}
