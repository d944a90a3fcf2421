//! `bouton machine size` and `reach`.

use bouton::BigUint;
use bouton::matchbox::{self, Boxes, Lesson, Side};
use bouton::words::{big_count, count};
use bouton_api::Number;
use bouton_api::machine::{ReachRequest, size};

use super::options::{self, Options};
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::rows::Printing;
use crate::run::Destination;
use crate::show;

/// Count the boxes, colours and beads that a machine needs
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton machine size mnim level=5\n  bouton machine size noughts --side first --preset menace"
)]
pub struct Size {
    #[command(flatten)]
    printing: Printing,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    limits: Limits,
}

impl Size {
    pub fn run(self) -> Result<Status, Failure> {
        let destination = Destination::default().printing(&self.printing);
        let count = |context: &_| {
            Ok::<_, Failure>(size(&self.options.design(context)?, &destination.scope(), context)?)
        };
        let response = self.limits.job().try_run(count)?;
        destination.deliver(response, words)
    }
}

fn words(size: &matchbox::Size) -> String {
    let mut lines = vec![size.about.title()];
    match (&size.boxes, size.colours, &size.beads) {
        (Some(boxes), Some(colours), Some(beads)) => {
            let rows = [
                ["boxes".to_owned(), big_count(boxes)],
                ["colours".to_owned(), count(colours)],
                ["beads".to_owned(), big_count(beads)],
            ];
            lines.push(show::table("<>", &rows));
        }
        _ => lines.extend(
            size.stopped.iter().map(|stop| format!("Unknown: the boxes were not all counted, since {stop}.")),
        ),
    }
    lines.extend(size.outlook().map(str::to_owned));
    if !size.beads_by_colour.is_empty() {
        lines.push(format!("\nBeads to get ({}):", size.about.learning));
        let lots = size
            .beads_by_colour
            .iter()
            .map(|lot| [lot.colour.number().to_string(), lot.colour.to_string(), big_count(&lot.beads)]);
        lines.push(show::table("><>", &lots.collect::<Vec<_>>()));
        if size.about.learning.lesson != Lesson::RemoveLast {
            lines.push(
                "Rewards need spare beads, and `machine train` says how many a box comes to \
            hold."
                    .to_owned(),
            );
        }
    }
    if !size.levels.is_empty() {
        let short =
            |number: &BigUint| if number.bits() <= 64 { big_count(number) } else { scientific(number) };
        let head = ["level n", "b(n)", "drawings B(n)", "φ^(n(n+1))", "positions"].map(str::to_owned);
        let rows = size.levels.iter().map(|row| {
            let positions = row.positions.as_ref().map(short).unwrap_or_default();
            [
                row.level.to_string(),
                short(&row.row_drawings),
                short(&row.drawings),
                row.golden_estimate.clone(),
                positions,
            ]
        });
        lines.push(format!(
            "\n{}",
            show::table(">>>>>", &std::iter::once(head).chain(rows).collect::<Vec<_>>())
        ));
    }
    lines.join("\n")
}

/// The first three digits of a long number, and its size.
fn scientific(number: &BigUint) -> String {
    let digits = number.to_string();
    format!("{}.{}…e{}", &digits[..1], &digits[1..3], digits.len() - 1)
}

/// Find the highest level of a game that so many boxes can play
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton machine reach mnim --have 300\n  bouton machine reach mnim --have 75e9 --boxes drawings"
)]
pub struct Reach {
    /// A game that has levels, such as mnim
    game: String,

    /// The boxes at hand
    #[arg(long, value_name = "BOXES")]
    have: String,

    /// What each box stands for
    #[arg(long, value_name = "KIND", value_parser = options::boxes(), default_value = "positions")]
    boxes: Boxes,

    /// When the machine moves
    #[arg(long, value_parser = options::side(), default_value = "both")]
    side: Side,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Reach {
    pub fn run(self) -> Result<Status, Failure> {
        let request = ReachRequest {
            game: Some(self.game.clone()),
            have: Number::Written(self.have),
            boxes_for: Some(self.boxes),
            side: Some(self.side),
        };
        Destination::terminal(self.json)
            .run(request, &self.limits.into(), |reach| reach_words(reach, self.game.trim()))
    }
}

fn reach_words(reach: &matchbox::Reach, game: &str) -> String {
    let (have, level, next) = (big_count(&reach.have), reach.at_least, reach.at_least + 1);
    let boxes = if have == "1" { "box" } else { "boxes" };
    let this = match (level, reach.level) {
        (0, Some(_)) => format!("With {have} {boxes}, no level of {game} can be played."),
        (0, None) => "Unknown.".to_owned(),
        (_, known) => {
            let least = if known.is_some() { "" } else { "at least " };
            format!(
                "With {have} {boxes}, a machine can play {least}level {level} of {game}, which needs {}.",
                big_count(&reach.boxes)
            )
        }
    };
    let beyond = reach.next_boxes.iter().map(|boxes| format!(" Level {next} needs {}.", big_count(boxes)));
    let beyond = beyond
        .chain(reach.stopped.iter().map(|stop| format!(" The next level was not counted, since {stop}.")));
    this + &beyond.collect::<String>()
}
