//! `bouton values`.

mod listing;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use bouton::render::sheet::Format;
use bouton::words::count;
use bouton::{Context, Convention, Error, Quantity, Series, Stop, Summary};
use bouton_api::{GenusRequest, Heaps, HeapsRequest, Listed, Scope, SummaryRequest};
use bouton_host::output::Kind;

use listing::{Entries, Listing};

use crate::failure::{Failure, Status};
use crate::job::Job;
use crate::outputs::{self, Force};
use crate::progress::Progress;
use crate::rows::Printing;
use crate::run::Destination;
use crate::store::Searching;
use crate::{arguments, show};

const EXAMPLES: &str = "\
Examples:
  bouton values kayles --to 83
  bouton values 0.6 --to 10^6 --summary --plot officers.svg
  bouton values subtract:squares --to 10000 --format bfile
  bouton values 'rule:{n -> n-k for k in 1..n/2}' --to 1000 --only P";

/// The most heaps that are written out; `--summary` and `--plot` have no such limit.
const MAX_LISTED: u64 = 4_000_000_000;
/// The heaps that are computed before they are written.
const CHUNK: u64 = 1 << 16;

/// List one heap's Grundy values, outcomes or genus symbols
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Values {
    /// The rules of a game on one heap, such as kayles, 0.77 or subtract:1,3,4
    #[arg(required = true)]
    rules: Vec<String>,

    /// The last heap
    #[arg(long, value_name = "N", value_parser = arguments::heap)]
    to: u64,

    /// The first heap
    #[arg(long, value_name = "A", default_value = "0", value_parser = arguments::heap)]
    from: u64,

    /// Use misère play, in which whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// List only who wins: N if the player to move does, and P if not. This may reach much larger heaps
    #[arg(long)]
    outcomes: bool,

    /// List only the heaps that the player to move loses (P), or wins (N)
    #[arg(long, value_name = "OUTCOME", ignore_case = true, conflicts_with_all = ["genus", "summary"])]
    only: Option<arguments::Only>,

    /// List Conway's genus symbols, which describe misère play
    #[arg(long, conflicts_with_all = ["outcomes", "summary", "plot"])]
    genus: bool,

    /// Give only the largest value, the number of zeros and the last value
    #[arg(long, conflicts_with = "format")]
    summary: bool,

    /// Also draw the values, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    printing: Printing,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

impl Values {
    pub fn run(self) -> Result<Status, Failure> {
        if self.genus && self.printing.sheet() == Some(Format::Bfile) {
            let error = Error::new("a b-file holds whole numbers, and genus symbols are none");
            return Err(error.with_help("`--format csv` writes them, and `--misere` gives numbers").into());
        }
        let request = HeapsRequest {
            rules: arguments::join(&self.rules),
            from: Some(self.from.into()),
            to: self.to.into(),
            misere: self.misere,
            outcomes: self.outcomes || self.only.is_some(),
        };
        if self.summary {
            let destination = Destination::of_search(
                self.printing.is_json(),
                &self.searching,
                &self.force,
                self.plot.as_deref(),
                None,
            )?;
            destination.run(SummaryRequest(request), &self.searching, |summary| self.summary_words(summary))
        } else if self.genus && self.printing.is_json() {
            Destination::terminal(true).run(GenusRequest(request), &self.searching, |_| String::new())
        } else {
            self.list(&request)
        }
    }

    /// A list may be far larger than the memory, so it is written as it is computed.
    fn list(&self, request: &HeapsRequest) -> Result<Status, Failure> {
        let mut job = self.searching.start();
        let heaps = job.try_run(|_| request.read(&Scope::default()))?;
        heaps.admit(MAX_LISTED, "the output")?;
        let plot = self.searching.outputs(&self.force).claim_if(self.plot.as_deref(), Kind::Picture)?;
        self.searching.equip(&mut job)?;
        let (rules, convention) = (&heaps.rules, heaps.convention);
        show::warn(rules.caveat(if self.genus { Convention::Misere } else { convention }));
        if self.genus {
            return self.list_genus(&heaps, &job);
        }
        let mut series = job.run(|context| heaps.series(context));
        let stopped = if io::stdout().is_terminal() {
            // The list itself is the progress.
            self.stream(&heaps, &mut series, &job.context, &Progress::new())?
        } else {
            Progress::new().during(|| self.stream(&heaps, &mut series, &job.context, &Progress::default()))?
        };
        Stop::refuse_invalid(stopped.as_ref())?;
        let reached = stopped.as_ref().map(|_| series.known());
        let drawn = plot.map(|plot| plot.write_picture(series.plot(self.from..=self.to), reached));
        Ok(outputs::report(drawn.transpose()?, Status::of(stopped.as_ref())))
    }

    fn stream(
        &self,
        heaps: &Heaps,
        series: &mut Series,
        context: &Context,
        progress: &Progress,
    ) -> io::Result<Option<Stop>> {
        let mut stopped =
            progress.during(|| series.reach_far(self.to.min(self.from + CHUNK - 1), context)).err();
        let largest =
            series.summary(self.from..=self.to.min(self.from + CHUNK - 1), None).largest.unwrap_or(0);
        let entries = match self.only {
            Some(only) => Entries::Only(only.into()),
            None if self.outcomes => Entries::Outcomes,
            None => Entries::Values(largest.to_string().len() + usize::from(self.to - self.from >= CHUNK)),
        };
        let listed = self.only.map_or(Listed::All(heaps.quantity), |only| Listed::Only(only.into()));
        let mut table = Listing::start(&self.printing, heaps, entries, listed.layout())?;
        for start in (self.from..=self.to).step_by(CHUNK as usize) {
            let end = self.to.min(start + CHUNK - 1);
            if stopped.is_none() {
                // Reaching well ahead keeps the searches for a period rare.
                let ahead = if end < series.known() { end } else { self.to.min(end + end / 8) };
                stopped = context.check_stop().and_then(|()| series.reach(ahead, context)).err();
                if matches!(stopped, Some(Stop::Time | Stop::Interrupted)) && end < series.known() {
                    break;
                }
            }
            for value in (start..=end).map_while(|heap| series.get(heap)) {
                table.push(&listed.cell(value))?;
            }
            table.flush()?;
            if end >= series.known() {
                break;
            }
        }
        let stopped = stopped.filter(|_| table.next_heap() <= self.to);
        table.finish(stopped.as_ref())?;
        Ok(stopped)
    }

    fn summary_words(&self, summary: &Summary) -> String {
        let quantity = Quantity::from_outcomes(self.outcomes);
        let mut lines =
            vec![format!("{} of {}", quantity.title(Convention::from_misere(summary.misere)), summary.rules)];
        if let Summary {
            from,
            to: Some(to),
            largest: Some(largest),
            largest_at: Some(at),
            zeros,
            last: Some(last),
            ..
        } = *summary
        {
            lines.push(format!("  heaps        {} to {}", count(from), count(to)));
            lines.push(format!("  P-positions  {}", count(zeros)));
            if self.outcomes {
                lines.push(format!("  last         {}", if last == 0 { "P" } else { "N" }));
            } else {
                lines.push(format!(
                    "  largest      {largest}, first at heap {}\n  last         {last}",
                    count(at)
                ));
            }
        }
        lines.extend(
            summary.stopped.as_ref().map(|stop| format!("Heap {} was not reached: {stop}.", count(self.to))),
        );
        lines.join("\n")
    }

    fn list_genus(&self, heaps: &Heaps, job: &Job) -> Result<Status, Failure> {
        let mut table = Listing::start(&self.printing, heaps, Entries::Genera, GenusRequest::layout())?;
        let mut stopped = None;
        let (context, progress) = (&job.context, Progress::new());
        let mut symbols = (self.from..=self.to).zip(heaps.rules.genus(self.from, context));
        while let Some((_, symbol)) = stopped.is_none().then(|| progress.during(|| symbols.next())).flatten()
        {
            match symbol {
                Ok(symbol) => table.push(&symbol.into())?,
                Err(stop) => stopped = Some(stop),
            }
        }
        table.finish(stopped.as_ref())?;
        Stop::refuse_invalid(stopped.as_ref())?;
        Ok(Status::of(stopped.as_ref()))
    }
}
