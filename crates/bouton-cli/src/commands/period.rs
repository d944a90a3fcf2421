//! `bouton period`.

use std::path::PathBuf;

use bouton::words::count;
use bouton::{Cycle, PeriodAnswer, Repeating};
use bouton_api::PeriodRequest;
use itertools::Itertools;

use crate::arguments;
use crate::failure::{Failure, Status};
use crate::outputs::Force;
use crate::rows::Printing;
use crate::run::Destination;
use crate::store::Searching;

/// Find and prove the period of one heap's values
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton period kayles\n  bouton period subtract:1,4,13,17 --outcomes\n  bouton period 0.123 --misere"
)]
pub struct Period {
    /// The rules of a game on one heap, such as kayles, 0.77 or subtract:1,3,4
    #[arg(required = true)]
    rules: Vec<String>,

    /// The largest heap to compute [default: as far as about half a minute's work reaches]
    #[arg(long, value_name = "N", value_parser = arguments::heap)]
    to: Option<u64>,

    /// Use misère play, in which whoever cannot move wins
    #[arg(long)]
    misere: bool,

    /// Find the period of who wins, which may be shorter than that of the values and start sooner
    #[arg(long)]
    outcomes: bool,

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

impl Period {
    pub fn run(self) -> Result<Status, Failure> {
        let request = PeriodRequest {
            rules: arguments::join(&self.rules),
            to: self.to.map(Into::into),
            misere: self.misere,
            outcomes: self.outcomes,
        };
        Destination::of_search(false, &self.searching, &self.force, None, self.certificate.as_deref())?
            .printing(self.printing.without_sequence()?)
            .run(request, &self.searching, words)
    }
}

fn words(found: &PeriodAnswer) -> String {
    let numbers = |Cycle { period, preperiod, saltus, .. }| {
        format!("period {period}, preperiod {preperiod}, saltus {saltus}")
    };
    let headline = match found.cycle() {
        Some(cycle) if found.proved => format!("Proved: {}.", numbers(cycle)),
        Some(cycle) => format!(
            "Unknown: no period is proved.\nObserved up to heap {}, and not proved: {}.",
            count(found.computed - 1),
            numbers(cycle)
        ),
        None => "Unknown: no period is proved.".to_owned(),
    };
    let listed = found
        .repeating
        .as_ref()
        .zip(found.cycle())
        .map(|(repeating, cycle)| listing(found, repeating, cycle));
    let convention = if found.misere { "  (misère play)" } else { "" };
    format!("{}{convention}\n{headline}\n\n{}{}", found.rules, listed.unwrap_or_default(), found.reason)
}

/// The numbers of one period in lines, each after the remainder of its first heap, and then the exceptions.
fn listing(found: &PeriodAnswer, repeating: &Repeating, Cycle { period, saltus, .. }: Cycle) -> String {
    /// The most numbers and exceptions that are shown. JSON and the formats to take away have more.
    const MAX_VALUES: usize = 400;
    const MAX_EXCEPTIONS: usize = 60;
    const PER_LINE: usize = 20;
    let symbols = repeating.values.iter().take(MAX_VALUES).map(|&value| found.symbol(value)).collect_vec();
    let (width, label) =
        (symbols.iter().map(String::len).max().unwrap_or(0), (symbols.len() - 1).to_string().len());
    let line = |(index, symbols): (usize, &[String])| {
        let start = if period as usize > PER_LINE {
            format!("{:>label$}: ", index * PER_LINE)
        } else {
            String::new()
        };
        format!("  {start}{}\n", symbols.iter().map(|symbol| format!("{symbol:>width$}")).join(" "))
    };
    let lines: String = symbols.chunks(PER_LINE).enumerate().map(line).collect();
    let more = if repeating.values.len() > MAX_VALUES { "  …\n" } else { "" };
    let noun = if found.outcomes { "outcome" } else { "value" };
    let rise =
        if saltus > 0 { format!(", to which {saltus}·⌊n/{period}⌋ is added") } else { String::new() };
    let exception = |&(heap, value): &(u64, u64)| match found.symbol(value as i64) {
        outcome if found.outcomes => format!("{heap} is {outcome}"),
        value => format!("G({heap})={value}"),
    };
    let shown = repeating.exceptions.iter().take(MAX_EXCEPTIONS).map(exception).join(", ");
    let exceptions = match repeating.exception_count {
        0 => "There is no exception.".to_owned(),
        1 => format!("The one exception: {shown}."),
        few if few <= MAX_EXCEPTIONS as u64 => format!("The {few} exceptions: {shown}."),
        many => format!("The first {MAX_EXCEPTIONS} of {} exceptions: {shown}.", count(many)),
    };
    let seems = if found.proved { "" } else { " so far" };
    format!("The {noun} of heap n{seems}, by n mod {period} from 0 on{rise}:\n{lines}{more}{exceptions}\n\n")
}
