//! The pages from which a machine can be built.

mod parts;
pub(crate) mod score_sheet;
mod smaller;

use serde::Serialize;
use ts_rs::TS;

use super::label::{Label, USUAL_SIZES};
use super::{Design, DesignInfo, Machine, MachineError, Matchbox};
use crate::engine::Context;
use crate::model::Error;
use crate::render::pages::{Pages, serialize_count};
use crate::render::{Paper, Picture, Rgb};

/// How a kit is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Print {
    /// The paper.
    pub paper: Paper,
    /// The width and height of a label in millimetres. Without one, it is 50 × 35 or the least larger
    /// size on which every move can be read.
    pub label: Option<[f64; 2]>,
}

/// The lines of one command that the kit prints, for keeping the machine on a computer too.
pub type Command = Vec<String>;

/// Instructions, a list of beads, an index, a score sheet and a label for each box.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Kit {
    /// The machine.
    #[serde(flatten)]
    pub about: DesignInfo,
    /// Its boxes.
    #[serde(serialize_with = "crate::util::words::serialize_text")]
    #[ts(type = "string")]
    pub boxes: usize,
    /// The most distinct moves in one box.
    pub colours: usize,
    /// The beads that it is filled with.
    #[serde(serialize_with = "crate::util::words::serialize_text")]
    #[ts(type = "string")]
    pub beads: u128,
    /// The width and height of a label in millimetres.
    pub label: [f64; 2],
    /// The pages, in millimetres. JSON has only their number.
    #[serde(serialize_with = "serialize_count")]
    #[ts(type = "number")]
    pub pages: Vec<Picture>,
}

impl Kit {
    /// The most boxes in a kit.
    pub(crate) const MAX_BOXES: usize = 1_500;
    /// The most colours in a kit.
    pub(crate) const MAX_COLOURS: usize = 40;

    /// Refuses a design that is too large to build, with its size and a smaller one.
    pub fn admit(design: &Design, context: &Context) -> Result<(), MachineError> {
        smaller::check(design, context)
    }

    /// The kit for a machine with its beads as they stand. Its instructions end with these `commands`.
    ///
    /// # Errors
    ///
    /// The machine may be too large to build, its labels too small to read, or the work may be stopped.
    pub fn new(
        machine: &Machine,
        print: Print,
        commands: &[Command],
        context: &Context,
    ) -> Result<Self, MachineError> {
        Self::admit(&machine.design, context)?;
        let contents = machine.contents(1..=machine.boxes())?;
        let (label, labels) = labels(&contents.matchboxes, &machine.design, print, context)?;
        let moves = || contents.matchboxes.iter().flat_map(|matchbox| &matchbox.moves);
        let mut kit = Self {
            about: contents.about.clone(),
            boxes: machine.boxes(),
            colours: moves().map(|choice| choice.colour.number()).max().unwrap_or(0),
            beads: moves().map(|choice| u128::from(choice.beads)).sum(),
            label,
            pages: Vec::new(),
        };
        let mut pages = Pages::new(print.paper);
        parts::instructions(&mut pages, &kit, machine);
        if !commands.is_empty() {
            parts::on_a_computer(&mut pages, machine, commands);
        }
        parts::beads(&mut pages, &kit, machine, &contents.matchboxes);
        parts::index(&mut pages, machine, &contents.matchboxes);
        score_sheet::page(&mut pages, machine.record.games(), parts::can_draw(machine));
        pages.turn();
        pages.gallery(labels.into_iter().map(|mut label| {
            label.rectangle(label.frame(), None, Some(Rgb::GREY.pen(0.12)));
            label
        }));
        kit.pages = pages.finish(&kit.about.title());
        Ok(kit)
    }
}

fn labels(
    matchboxes: &[Matchbox],
    design: &Design,
    print: Print,
    context: &Context,
) -> Result<([f64; 2], Vec<Picture>), MachineError> {
    let area = Pages::area(print.paper.size());
    let fits_page = |[width, height]: [f64; 2]| {
        (5.0..=area.width).contains(&width) && (5.0..=area.height).contains(&height)
    };
    if print.label.is_some_and(|size| !fits_page(size)) {
        let most = format!("{} × {} mm", area.width.floor(), area.height.floor());
        return Err(Error::new(format!("a label on this paper measures from 5 × 5 mm to {most}")).into());
    }
    let draw_all = |size: [f64; 2]| -> Result<Result<Vec<Picture>, usize>, MachineError> {
        let mut pictures = Vec::new();
        for matchbox in matchboxes {
            context.spend(100_000)?;
            let label = Label::new(matchbox, design.boxes, size);
            // Whoever chooses a size has boxes of that size, and will put up with small print.
            if label.legibility < if print.label == Some(size) { 0.66 } else { 1.0 } {
                return Ok(Err(matchbox.number));
            }
            pictures.push(label.picture);
        }
        Ok(Ok(pictures))
    };
    let mut crowded: Option<(usize, [f64; 2])> = None;
    for size in print.label.into_iter().chain(USUAL_SIZES) {
        match (draw_all(size)?, crowded) {
            (Ok(_), Some((number, [width, height]))) => {
                let error =
                    Error::new(format!("box {number} could not be read on a label of {width} × {height} mm"));
                return Err(error.with_help(format!("{}x{} is large enough", size[0], size[1])).into());
            }
            (Ok(pictures), None) => return Ok((size, pictures)),
            (Err(number), _) => crowded = crowded.or(print.label.map(|size| (number, size))),
        }
    }
    Err(Error::new("the positions could not be read on a label of any size")
        .with_help("choose a smaller game")
        .into())
}
