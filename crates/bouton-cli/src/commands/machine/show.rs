//! `bouton machine show`.

use std::path::PathBuf;

use bouton::matchbox::{Contents, Matchbox};
use bouton::words::count;
use bouton::{Error, Score};
use bouton_host::output::Kind;

use super::options::Options;
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::outputs::Force;
use crate::show;

const MAX_PLOTTED: usize = 5_000;
/// The most beads of a colour that are drawn one by one.
const MAX_DOTS: u64 = 24;

/// Draw a machine's boxes with their beads
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton machine show fair.json --box 1\n  bouton machine show fair.json --plot boxes.svg"
)]
pub struct Show {
    /// Show only this box. It may be given more than once
    #[arg(long = "box", value_name = "N")]
    numbers: Vec<usize>,

    /// Draw the boxes as SVG, and not in the terminal
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Print the boxes as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    limits: Limits,
}

impl Show {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        let plot = self.options.outputs(&self.force).claim_if(self.plot.as_deref(), Kind::Picture)?;
        let machine = job.try_run(|context| self.options.machine(context))?;
        let numbers = if self.numbers.is_empty() { (1..=machine.boxes()).collect() } else { self.numbers };
        if self.plot.is_some() && numbers.len() > MAX_PLOTTED {
            return Err(Error::new(format!("a picture has at most {} boxes", count(MAX_PLOTTED as u64)))
                .with_help("choose some with `--box`")
                .into());
        }
        let contents = job.try_run(|_| machine.contents(numbers))?;
        let mut words = heading(&contents);
        if let Some(plot) = plot {
            plot.write(job.run(|_| contents.svg()))?;
        } else if !self.json {
            words += "\nA star marks the best moves of a position that is not lost.";
            job.run(|_| words.extend(contents.matchboxes.iter().map(drawn)));
        }
        show::result(self.json, &contents, &words)?;
        Ok(Status::Answered)
    }
}

fn heading(contents: &Contents) -> String {
    let about = &contents.about;
    format!("{}\n{}.\n{} {}", about.title(), about.learning, contents.standing(), contents.prospects())
}

/// The picture of the position, with the beads beside it.
fn drawn(matchbox: &Matchbox) -> String {
    let picture = matchbox
        .scene
        .as_ref()
        .map(|scene| scene.text_rows())
        .filter(|lines| lines.iter().all(|line| line.chars().count() <= 30));
    let picture = picture.unwrap_or_default();
    let most = matchbox.moves.iter().map(|choice| choice.beads).max().unwrap_or(0).max(MAX_DOTS);
    let row = |line: usize| {
        let choice = matchbox.moves.get(line).map(|choice| {
            let star = if choice.score == matchbox.score && choice.score != Score::Loss { "*" } else { "" };
            let dots = "●".repeat((choice.beads * MAX_DOTS).div_ceil(most) as usize);
            [
                format!("{:>2} {}", choice.colour.number(), choice.colour),
                format!("{}{star}", choice.name),
                count(choice.beads),
                show::coloured(&dots, choice.colour.rgb()),
            ]
        });
        let [colour, name, beads, dots] = choice.unwrap_or_default();
        [picture.get(line).cloned().unwrap_or_default(), colour, name, beads, dots]
    };
    let rows: Vec<[String; 5]> = (0..picture.len().max(matchbox.moves.len())).map(row).collect();
    format!("\n\nBox {}: {}\n{}", matchbox.number, matchbox.position, show::table("<<<><", &rows))
}
