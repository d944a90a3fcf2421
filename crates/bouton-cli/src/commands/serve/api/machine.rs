//! Matchbox machines. The client keeps the saved machine, and brings it with each request.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bouton::matchbox::{
    self, Boxes, Contents, Design, Empty, Entry, Learning, Machine, Matchbox, Point, Print, Sheet,
    SideChoice, Training,
};
use bouton::scene::{Layout, Spot, Token};
use bouton::words::{count, counted};
use bouton::{Board, Context, Error, Stop};
use bouton_host::pdf;
use hyper::StatusCode;
use serde::{Deserialize, Serialize};

use super::super::refusal::Refusal;
use super::play::Game;
use super::{Answered, LARGE, at_most, bounds, write};
use crate::arguments::convention;

/// A saved machine must fit a request again, with its quotes escaped.
const MOST_SAVED_BYTES: usize = LARGE / 4 * 3;
const MOST_SHOWN: u64 = 5_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    game: String,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    boxes_for: Boxes,
    side: Option<SideChoice>,
    rewards: Option<String>,
    beads: Option<String>,
    empty: Option<Empty>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum Then {
    Train { games: Option<u64>, opponent: String, seed: u64 },
    Learn { game: Game, seat: usize },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    design: Option<Plan>,
    saved: Option<String>,
    then: Option<Then>,
    /// How many boxes to show, from the first.
    #[serde(default)]
    shown: u64,
}

#[derive(Serialize)]
struct View {
    saved: String,
    boxes: usize,
    seat: usize,
    title: String,
    standing: String,
    prospects: String,
    warning: Option<String>,
    #[serde(flatten)]
    contents: Contents,
    pictures: Vec<Option<Picture>>,
    /// The shade of each colour, from the first.
    shades: Vec<String>,
    curve: Vec<Point>,
    stopped: Option<Stop>,
    entry: Option<Entry>,
}

/// A box's position, and what each of its moves touches.
#[derive(Serialize)]
struct Picture {
    layout: Layout,
    rows: Vec<Vec<Token>>,
    note: Option<String>,
    moves: Vec<Vec<Spot>>,
}

impl Picture {
    fn of(matchbox: &Matchbox) -> Option<Self> {
        let scene = matchbox.scene.clone()?;
        let moves =
            matchbox.moves.iter().map(|choice| scene.gestures[choice.index].spots().collect()).collect();
        Some(Self { layout: scene.layout, rows: scene.rows, note: scene.note, moves })
    }
}

pub fn load(saved: &str, context: &Context) -> Result<Machine, Refusal> {
    Ok(Machine::from_json_within(saved, bounds(), context)?)
}

impl Plan {
    fn build(self, context: &Context) -> Result<Machine, Refusal> {
        let mut learning = Learning::by(self.rewards.as_deref().unwrap_or("remove-last").parse()?);
        learning.empty = self.empty.unwrap_or(learning.empty);
        if let Some(beads) = &self.beads {
            learning.beads = Learning::read_beads(beads)?;
        }
        let board = Board::read_within(&self.game, convention(self.misere), bounds())?;
        let design = Design::new(board).with_boxes(self.boxes_for);
        let machine = Machine::new_within(&design, bounds(), context)?;
        Ok(machine.redesigned(self.side.unwrap_or_default(), learning)?)
    }
}

fn save(machine: &Machine) -> Result<String, Error> {
    Some(machine.to_json()).filter(|saved| saved.len() <= MOST_SAVED_BYTES).ok_or_else(|| {
        let (boxes, most) = (counted(machine.boxes() as u64, "box"), count(MOST_SAVED_BYTES as u64 >> 10));
        Error::new(format!("with {boxes}, this machine is larger than the {most} KiB that a page can hold"))
            .with_help("choose a smaller game, or use `bouton machine`")
    })
}

pub fn machine(asked: Asked, context: &Context) -> Answered {
    let shown = at_most("the boxes that are shown", asked.shown, MOST_SHOWN)? as usize;
    let mut machine = match (asked.design, asked.saved) {
        (Some(plan), None) => plan.build(context)?,
        (None, Some(saved)) => load(&saved, context)?,
        _ => return Err(Error::new("give either a `design` or a `saved` machine").into()),
    };
    let (mut curve, mut stopped, mut entry) = (Vec::new(), None, None);
    match asked.then {
        None => {}
        Some(Then::Learn { game, seat }) => entry = Some(machine.learn_from(&game.replay(context)?, seat)?),
        Some(Then::Train { games, opponent, seed }) => {
            let mut training = Training::default();
            (training.games, training.opponent, training.seed, training.runs) =
                (games, opponent.parse()?, seed, 1);
            let report = machine.train(&training, context)?;
            (curve, stopped) = (report.curve, report.stopped);
        }
    }
    let (saved, contents) = (save(&machine)?, machine.contents(1..=shown.min(machine.boxes()))?);
    let fullest = contents.matchboxes.iter().map(|matchbox| &matchbox.moves).max_by_key(|moves| moves.len());
    write(&View {
        saved,
        boxes: machine.boxes(),
        seat: machine.usual_seat(),
        title: contents.about.title(),
        standing: contents.standing(),
        prospects: contents.prospects(),
        warning: machine.warning(),
        pictures: contents.matchboxes.iter().map(Picture::of).collect(),
        shades: fullest.into_iter().flatten().map(|choice| choice.colour.rgb().to_string()).collect(),
        contents,
        curve,
        stopped,
        entry,
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    saved: String,
    #[serde(default)]
    paper: Sheet,
}

#[derive(Serialize)]
struct Printed {
    #[serde(flatten)]
    kit: matchbox::Kit,
    pdf: String,
}

pub fn kit(asked: Kit, context: &Context) -> Answered {
    let mut print = Print::default();
    print.sheet = asked.paper;
    let kit = matchbox::Kit::new(&load(&asked.saved, context)?, print, context)?;
    let pdf = pdf::document(&kit.about.title(), &kit.pages).map_err(|error| {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the PDF could not be made: {error}"))
    })?;
    write(&Printed { kit, pdf: BASE64_STANDARD.encode(pdf) })
}
