//! `bouton semigroup`.

use std::path::PathBuf;

use bouton::scene::{Cell, Scene, State};
use bouton::sylver::{self, Invariants, Membership};
use bouton::words::brief;
use bouton_api::{AperyChoice, Number, SemigroupRequest};

use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::run::Destination;
use crate::store::Searching;
use crate::{arguments, show};

/// The most numbers of a strip in the terminal, and of a list that was not asked for.
const MAX_CELLS: usize = 300;
const MAX_SHOWN: usize = 60;

/// Describe the sums of some numbers: generators, gaps, Frobenius number, genus and type
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton semigroup 6 9 20\n  bouton semigroup 5 7 --sum 17 --plot strip.svg\n  bouton semigroup 5 7 --apery 12"
)]
pub struct Semigroup {
    /// The numbers, as 6 9 20 or <5,7> or 10..14
    #[arg(required = true)]
    numbers: Vec<String>,

    /// Write this number as a sum, if it is one; may be given more than once
    #[arg(long, value_name = "N", alias = "witness", alias = "member")]
    sum: Vec<String>,

    /// List all the gaps (the numbers that are not sums), however many there are
    #[arg(long)]
    gaps: bool,

    /// List the Apéry set and the pseudo-Frobenius numbers in full, however long they are; with a member N
    /// of the semigroup, take the Apéry set with respect to N. Before the numbers, N needs its `=`
    #[arg(long, value_name = "N", require_equals = true)]
    apery: Option<Option<String>>,

    /// Draw the number strip as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Print the invariants as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
}

impl Semigroup {
    pub fn run(self) -> Result<Status, Failure> {
        let (numbers, sums) = (arguments::join(&self.numbers), arguments::join(&self.sum));
        let apery = match &self.apery {
            Some(Some(member)) => AperyChoice::Of(Number::Written(member.clone())),
            plain => AperyChoice::Least(plain.is_some()),
        };
        let request = SemigroupRequest { numbers, sums, gaps: self.gaps, apery };
        let destination =
            Destination::with_files(self.json, &mut self.force.outputs(), self.plot.as_deref(), None)?;
        destination.run(request, &Searching::default(), |found| self.words(found))
    }

    fn words(&self, found: &Invariants) -> String {
        let mut words = vec![self.table(found)];
        words.extend(found.sums.iter().map(sum));
        if !found.reason.is_empty() {
            words.push(found.reason.clone());
        }
        // A strip that ends before the first sum would show nothing.
        if found.generators[0] < MAX_CELLS.into() {
            words.push(drawn(&sylver::strip(&found.generators, MAX_CELLS, (show::width() - 2) / 5)));
        }
        words.join("\n")
    }

    fn table(&self, found: &Invariants) -> String {
        let symmetry = found.symmetric.zip(found.pseudo_symmetric).map(|kinds| match kinds {
            (true, _) => "symmetric",
            (_, true) => "pseudo-symmetric",
            _ => "neither symmetric nor pseudo-symmetric",
        });
        let apery_name = match (&self.apery, &found.apery) {
            (Some(Some(_)), Some(apery)) => format!("Apéry set of {}", apery.len()),
            _ => "Apéry set".to_owned(),
        };
        let in_full = self.apery.is_some();
        let rows = [
            ("generators", Some(list(&found.generators, false))),
            ("gcd", Some(found.gcd.to_string())),
            ("Frobenius number", found.frobenius.as_ref().map(ToString::to_string)),
            ("genus", found.genus.as_ref().map(ToString::to_string)),
            ("type", found.kind.map(|kind| kind.to_string())),
            ("symmetry", symmetry.map(str::to_owned)),
            ("ender", found.ender.map(|ender| if ender { "yes" } else { "no" }.to_owned())),
            ("gaps", found.gaps.as_ref().map(|gaps| list(gaps, self.gaps))),
            (&apery_name, found.apery.as_ref().map(|apery| list(apery, in_full))),
            ("pseudo-Frobenius", found.pseudo_frobenius.as_ref().map(|numbers| list(numbers, in_full))),
        ];
        let row = |(name, value): (&str, Option<String>)| {
            let head = format!("  {name:17} ");
            let options = textwrap::Options::new(show::width())
                .break_words(false)
                .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
            Some(textwrap::fill(&value?, options.initial_indent(&head).subsequent_indent(&" ".repeat(20))))
        };
        rows.into_iter().filter_map(row).collect::<Vec<_>>().join("\n")
    }
}

fn list(numbers: &[impl ToString], is_asked: bool) -> String {
    let most = if is_asked { usize::MAX } else { MAX_SHOWN };
    let more = (numbers.len() > most).then(|| format!("… ({} in all)", numbers.len()));
    let shown: Vec<String> = numbers.iter().take(most).map(ToString::to_string).chain(more).collect();
    if shown.is_empty() { "none".to_owned() } else { shown.join(" ") }
}

fn sum(found: &Membership) -> String {
    let number = brief(&found.number);
    let terms: Vec<String> =
        found.terms.iter().map(|term| format!("{}·{}", term.times, term.generator)).collect();
    match found.is_sum {
        Some(true) if terms.is_empty() => "0 is the empty sum.".to_owned(),
        Some(true) => format!("{number} = {}", terms.join(" + ")),
        Some(false) => format!("{number} is not a sum."),
        None => format!("It is not known whether {number} is a sum."),
    }
}

fn drawn(strip: &Scene) -> String {
    let cell = |(number, cell): (usize, &Cell)| match cell.state {
        State::Named => format!("{:>5}", format!("[{number}]")),
        State::Gone => "   · ".to_owned(),
        _ => format!("{number:>4} "),
    };
    let cells: Vec<String> = strip.rows[0].iter().enumerate().map(cell).collect();
    let rows: String =
        cells.chunks(strip.size[0] as usize).map(|row| format!(" {}\n", row.concat().trim_end())).collect();
    format!(
        "\n{rows}The rows start at 0. A plain number is a gap, · is a sum, and [n] is a generator. {}",
        strip.note.as_deref().unwrap_or_default()
    )
}
