//! What is decided before a machine is built.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Learning, Machine, MachineError};
use crate::engine::Context;
use crate::model::Convention;
use crate::two_player::{Board, Score};

/// What each box stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Boxes {
    /// An unfinished position. Those that are alike share a box.
    #[default]
    Positions,
    /// A way that the paper or the table can look, finished or not.
    Drawings,
}

/// When the machine moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// It starts.
    First,
    /// Its opponent starts.
    Second,
    /// Either: in training it starts every other game.
    #[default]
    Both,
}

/// The side that is asked for, which may depend on who wins the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SideChoice {
    /// [`Side::First`].
    First,
    /// [`Side::Second`].
    Second,
    /// [`Side::Both`].
    #[default]
    Both,
    /// The side that wins with best play, or the first in a drawn game.
    Winning,
}

impl SideChoice {
    /// The side, unless that depends on the game.
    pub(super) fn fixed(self) -> Option<Side> {
        match self {
            Self::First => Some(Side::First),
            Self::Second => Some(Side::Second),
            Self::Both => Some(Side::Both),
            Self::Winning => None,
        }
    }
}

impl Boxes {
    /// A board as its box has it.
    pub(super) fn form(self, board: &Board) -> Board {
        if self == Self::Positions { board.alike() } else { board.countable() }
    }
}

impl Side {
    /// The parities of the moves that it makes, counted from 0.
    pub(super) fn seats(self) -> &'static [usize] {
        match self {
            Self::First => &[0],
            Self::Second => &[1],
            Self::Both => &[0, 1],
        }
    }

    /// The side of its opponent.
    pub(super) fn facing(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
            Self::Both => Self::Both,
        }
    }

    pub(super) fn of_seat(seat: usize) -> Self {
        if seat == 0 { Self::First } else { Self::Second }
    }

    /// The side to give a machine, where best play brings the starter this score.
    pub fn best(for_starter: Score) -> Self {
        if for_starter == Score::Loss { Self::Second } else { Self::First }
    }

    /// As it follows "moving".
    pub fn words(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Both => "first or second",
        }
    }

    /// Who wins with best play, in a sentence.
    pub(super) fn outlook(for_starter: Score) -> &'static str {
        match for_starter {
            Score::Win => "With best play, whoever moves first wins.",
            Score::Draw => "With best play the game is drawn.",
            Score::Loss => "With best play, whoever moves second wins.",
        }
    }

    /// A warning, if this side is lost.
    pub(super) fn warning(self, for_starter: Score) -> Option<String> {
        let best = Self::best(for_starter);
        (for_starter != Score::Draw && self != Self::Both && self != best).then(|| {
            format!(
                "Moving {} is the lost side, which loses against best play whatever beads the boxes \
                 hold. Let the machine move {}.",
                self.words(),
                best.words()
            )
        })
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Both { "both" } else { self.words() })
    }
}

/// A game, and the kind of machine that is to learn it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Design {
    /// Where each game starts.
    pub board: Board,
    /// What each box stands for.
    pub boxes: Boxes,
    /// When the machine moves.
    pub side: Side,
    /// Its beads, and what is done with them.
    pub learning: Learning,
}

impl Design {
    /// A machine for either side, with a box for each position, that learns in the default way.
    pub fn new(board: Board) -> Self {
        Self { board, boxes: Boxes::default(), side: Side::default(), learning: Learning::default() }
    }

    /// The same with another kind of box.
    #[must_use]
    pub fn with_boxes(self, boxes: Boxes) -> Self {
        Self { boxes, ..self }
    }

    /// The same for another side.
    #[must_use]
    pub fn with_side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// The same for the side that is asked for.
    pub fn with_side_choice(self, choice: SideChoice, context: &Context) -> Result<Self, MachineError> {
        let side = match choice.fixed() {
            Some(side) => side,
            None => Side::best(match self.solved(context) {
                Some(score) => score,
                None => Machine::new(&self, context)?.starter_score(),
            }),
        };
        Ok(self.with_side(side))
    }

    /// The same with other beads and lessons.
    #[must_use]
    pub fn with_learning(self, learning: Learning) -> Self {
        Self { learning, ..self }
    }

    pub(super) fn about(&self) -> DesignInfo {
        DesignInfo {
            game: self.board.notation(),
            misere: self.board.convention() == Convention::Misere,
            boxes_for: self.boxes,
            side: self.side,
            learning: self.learning.clone(),
        }
    }
}

/// A design as results and saved machines state it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct DesignInfo {
    /// The start, in the notation.
    pub game: String,
    /// Whether whoever cannot move wins.
    pub misere: bool,
    /// What each box stands for.
    pub boxes_for: Boxes,
    /// When the machine moves.
    pub side: Side,
    /// Its beads, and what is done with them.
    pub learning: Learning,
}

impl DesignInfo {
    /// The game and the side, as a heading.
    pub fn title(&self) -> String {
        format!("{}, moving {}", self.game_title(), self.side.words())
    }

    /// The same without the side.
    pub fn game_title(&self) -> String {
        let misere = if self.misere { " (misère play)" } else { "" };
        let boxes = if self.boxes_for == Boxes::Drawings { ", a box for each drawing" } else { "" };
        format!("{}{misere}{boxes}", crate::util::words::shortened(&self.game, 60))
    }
}
