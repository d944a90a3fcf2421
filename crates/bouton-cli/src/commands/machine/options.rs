//! The options that describe a machine, and the machine that they lead to.

use std::path::Path;

use bouton::matchbox::{Boxes, Design, Empty, Machine, Side, SideChoice};
use bouton::render::Paper;
use bouton::{Board, Context, Convention, Error};
use bouton_api::Scope;
use bouton_api::machine::{DesignRequest, Preset};
use bouton_host::output::{MachineFile, Outputs};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::iproduct;

use super::source;
use crate::arguments;
use crate::failure::Failure;
use crate::outputs::Force;

/// Reads one of these words, each with its help and its meaning.
pub fn choice<T: Clone + Send + Sync + 'static>(
    choices: Vec<(&'static str, &'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let words =
        PossibleValuesParser::new(choices.iter().map(|&(word, help, _)| PossibleValue::new(word).help(help)));
    words.try_map(move |chosen| {
        choices
            .iter()
            .find(|(word, ..)| word.eq_ignore_ascii_case(&chosen))
            .map(|(.., meaning)| meaning.clone())
            .ok_or("no such choice")
    })
}

pub fn boxes() -> impl TypedValueParser<Value = Boxes> {
    choice(vec![
        ("positions", "Each unfinished position, alike ones merged", Boxes::Positions),
        ("drawings", "Each way that the paper can look, finished ones too", Boxes::Drawings),
    ])
}

pub fn paper() -> impl TypedValueParser<Value = Paper> {
    choice(vec![("a4", "210 × 297 mm", Paper::A4), ("letter", "8.5 × 11 inches", Paper::Letter)])
}

pub fn side() -> impl TypedValueParser<Value = Side> {
    choice(vec![
        ("first", "The machine starts", Side::First),
        ("second", "Its opponent starts", Side::Second),
        ("both", "Either; in training it starts every other game", Side::Both),
    ])
}

fn side_choice() -> impl TypedValueParser<Value = SideChoice> {
    choice(vec![
        ("first", "The machine starts", SideChoice::First),
        ("second", "Its opponent starts", SideChoice::Second),
        ("both", "Either; in training it starts every other game", SideChoice::Both),
        ("winning", "The side that wins with best play, or the first in a drawn game", SideChoice::Winning),
    ])
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    choice(vec![
        (
            "gardner",
            "1 bead a move; a loss removes the last bead drawn; an empty box resigns",
            Preset::Gardner,
        ),
        (
            "menace",
            "4, 3, 2, 1 beads by turn; win +3, draw +1, loss -1; an empty box resigns",
            Preset::Menace,
        ),
    ])
}

fn empty() -> impl TypedValueParser<Value = Empty> {
    choice(vec![
        ("resign", "The machine gives up there", Empty::Resign),
        ("refill", "It gets its starting beads again", Empty::Refill),
        ("keep", "It keeps its last bead", Empty::Keep),
    ])
}

#[derive(clap::Args)]
pub struct Options {
    /// A position such as `mnim level=3`, `noughts`, `hexapawn`, or the file of a saved machine
    #[arg(required = true)]
    game: Vec<String>,

    /// Use misère play, in which whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// What each box stands for [default: positions]
    #[arg(long, value_name = "KIND", value_parser = boxes())]
    boxes: Option<Boxes>,

    /// When the machine moves [default: both]
    #[arg(long, value_parser = side_choice())]
    side: Vec<SideChoice>,

    /// A published way of learning, which the next three options can amend [default: gardner, with `--empty keep`]
    #[arg(long, value_name = "NAME", value_parser = preset(), help_heading = "Learning")]
    preset: Vec<Preset>,

    /// The beads to add after a win, a draw and a loss, as in 3,1,-1. Two numbers leave draws alone. With remove-last, a loss removes the last bead drawn
    #[arg(long, value_name = "W,D,L", help_heading = "Learning")]
    rewards: Vec<String>,

    /// The beads of each colour that a box starts with: one number, or one for each turn as in 4,3,2,1 [default: 1, or 2 with rewards]
    #[arg(long, value_name = "N", help_heading = "Learning")]
    beads: Vec<String>,

    /// What happens when a box would lose its last bead [default: keep, or refill with rewards, or resign with a preset]
    #[arg(long, value_name = "RULE", value_parser = empty(), help_heading = "Learning")]
    empty: Vec<Empty>,
}

/// Each of an option's values, or its default if it is not given.
fn each<T: Clone>(values: &[T]) -> Vec<Option<T>> {
    if values.is_empty() { vec![None] } else { values.iter().cloned().map(Some).collect() }
}

pub fn only<T>(mut settings: Vec<T>) -> Result<T, Error> {
    let repeated = || {
        Error::new("an option is given more than once")
            .with_help("`machine compare` sets several side by side")
    };
    settings.pop().filter(|_| settings.is_empty()).ok_or_else(repeated)
}

impl Options {
    pub fn sets_learning(&self) -> bool {
        !(self.preset.is_empty() && self.rewards.is_empty() && self.beads.is_empty() && self.empty.is_empty())
    }

    /// A design for every combination of the options.
    pub fn designs(&self) -> Result<Vec<DesignRequest>, Error> {
        let options = iproduct!(
            each(&self.side),
            each(&self.preset),
            each(&self.rewards),
            each(&self.beads),
            each(&self.empty)
        );
        let game = arguments::with_graphs(&self.game)?;
        let design = |(side, preset, rewards, beads, empty)| DesignRequest {
            game: game.clone(),
            misere: self.misere,
            boxes_for: self.boxes,
            side,
            preset,
            rewards,
            beads,
            empty,
        };
        Ok(options.map(design).collect())
    }

    /// The path of the saved machine that stands in place of a game, if one does.
    pub fn path(&self) -> Option<&Path> {
        let [word] = &self.game[..] else { return None };
        (source::names_file(word) && Board::read(word, Convention::Normal).is_err()).then(|| Path::new(word))
    }

    /// The files of this run, with any saved machine among them.
    pub fn outputs(&self, force: &Force) -> Outputs {
        let mut outputs = force.reading(&self.game).outputs();
        self.path().into_iter().for_each(|path| outputs.spare(path, "the machine that is read"));
        outputs
    }

    /// That saved machine's file.
    pub fn file(&self) -> Result<Option<MachineFile>, Error> {
        let Some(path) = self.path() else { return Ok(None) };
        if self.misere || self.boxes.is_some() || !self.side.is_empty() || self.sets_learning() {
            let error = Error::new("a saved machine keeps its game, its side and its way of learning");
            return Err(error.with_help("leave those options out, or name a game to start a new machine"));
        }
        MachineFile::read(path).map(Some)
    }

    pub fn design(&self, context: &Context) -> Result<Design, Failure> {
        if let Some(file) = self.file()? {
            return Ok(file.machine(context)?.design().clone());
        }
        Ok(only(self.designs()?)?.design(&Scope::default(), context)?)
    }

    /// The saved machine, or else a new one.
    pub fn machine(&self, context: &Context) -> Result<Machine, Failure> {
        Ok(match self.file()? {
            Some(file) => file.machine(context)?,
            None => only(self.designs()?)?.machine(&Scope::default(), context)?,
        })
    }
}
