//! Gardner's Hexapawn: three pawns a side on three by three squares, named as in chess. White starts.

use std::fmt::{self, Display};

use super::three_by_three::{Cells, EMPTY, spot};
use crate::engine::notation::{Text, name_words};
use crate::model::scene::{Gesture, Rulers, Scene};
use crate::model::{Error, Move};
use crate::two_player::{Board, Score, Turns, TwoPlayerRules};
use crate::util::words::{listed, shortened};

const START: Hexapawn = Hexapawn { cells: Cells(*b"BBB...WWW"), mover: b'W' };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hexapawn {
    cells: Cells,
    mover: u8,
}

pub(super) fn read(text: Text<'_>) -> Result<Board, Error> {
    Hexapawn::read(text).map(Board::of)
}

impl Hexapawn {
    fn read(text: Text<'_>) -> Result<Self, Error> {
        let (board, mover) = text.trim().split_while(|c| !c.is_whitespace());
        if board.is_empty() {
            return Ok(START);
        }
        let cells = Cells::read(board, *b"WB", "hexapawn BBB/.W./W.W black")?;
        let game = match mover.trim().as_str().to_lowercase().as_str() {
            "white" => Self { cells, mover: b'W' },
            "black" => Self { cells, mover: b'B' },
            _ => {
                return Err(text
                    .trim()
                    .error("the board must be followed by who is to move: `white` or `black`"));
            }
        };
        if game.has_arrived(game.mover) {
            return Err(board.error("the game was over before this board could arise"));
        }
        Ok(game)
    }

    fn other(self) -> u8 {
        if self.mover == b'W' { b'B' } else { b'W' }
    }

    fn has_arrived(self, pawn: u8) -> bool {
        self.cells.0[if pawn == b'W' { 0..3 } else { 6..9 }].contains(&pawn)
    }

    /// The squares that each move goes from and to.
    fn steps(self) -> impl Iterator<Item = (usize, usize)> {
        let squares = 0..if self.has_arrived(self.other()) { 0usize } else { 9 };
        itertools::iproduct!(squares, 0..9usize).filter(move |&(from, to)| {
            let forward = if self.mover == b'W' { to / 3 + 1 == from / 3 } else { to / 3 == from / 3 + 1 };
            let target = match (from % 3).abs_diff(to % 3) {
                0 => EMPTY,
                1 => self.other(),
                _ => return false,
            };
            self.cells.0[from] == self.mover && forward && self.cells.0[to] == target
        })
    }

    fn mover_name(self) -> &'static str {
        if self.mover == b'W' { "white" } else { "black" }
    }
}

fn square(at: usize) -> String {
    format!("{}{}", ['a', 'b', 'c'][at % 3], 3 - at / 3)
}

impl TwoPlayerRules for Hexapawn {
    fn turns(&self) -> Turns<'_> {
        Box::new(self.steps().map(|(from, to)| {
            let mut after = Self { cells: self.cells, mover: self.other() };
            (after.cells.0[from], after.cells.0[to]) = (EMPTY, self.mover);
            (format!("{}-{}", square(from), square(to)), Board::of(after))
        }))
    }

    fn play(&self, text: &str) -> Result<(Move, Board), Error> {
        let typed = name_words(text).concat();
        let is_meant = |name: &str| {
            let (from, to) = (&name[..2], &name[3..]);
            let is_capture = from[..1] != to[..1];
            let joint = typed.strip_prefix(from).and_then(|rest| rest.strip_suffix(to));
            joint.is_some_and(|joint| ["", "-", "to"].contains(&joint) || (joint == "x" && is_capture))
        };
        let (name, to) = self.turns().find(|(name, _)| is_meant(name)).ok_or_else(|| {
            Error::new(format!("`{}` is no move of a {} pawn", shortened(text.trim(), 40), self.mover_name()))
                .with_help(format!(
                    "a pawn steps forward onto an empty square, or captures diagonally: here {}",
                    listed(self.turns().map(|(name, _)| name), "or")
                ))
        })?;
        Ok((Move::new(name.clone(), to.to_string(), format!("playing {name}")), to))
    }

    fn final_score(&self) -> Score {
        Score::Loss
    }

    fn alike(&self) -> Board {
        Board::of(Self { cells: self.cells.max(self.cells.mirrored()), ..*self })
    }

    fn scene(&self) -> Option<Scene> {
        let scene = self.cells.scene(self.steps().map(|(from, to)| Gesture::Step(spot(from), spot(to))))?;
        let note = format!("{} to move", self.mover_name());
        Some(scene.with_rulers(Rulers::Chess).with_note(note).with_prompt("Pick a pawn, then its square."))
    }

    fn sort_key(&self) -> String {
        format!(
            "{} white, {} black; {} to move",
            self.cells.count(b'W'),
            self.cells.count(b'B'),
            self.mover_name()
        )
    }

    fn rules(&self) -> String {
        "White starts, from the bottom row. A pawn steps one square forward onto an empty square, or captures one \
         square diagonally forward. A player wins by reaching the far row, or by leaving the other without a move."
            .to_owned()
    }
}

impl Display for Hexapawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == START {
            f.write_str("hexapawn")
        } else {
            write!(f, "hexapawn {} {}", self.cells, self.mover_name())
        }
    }
}
