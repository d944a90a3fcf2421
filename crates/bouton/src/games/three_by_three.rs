//! A board of three by three cells, written as `X.O/.../..X`.

use std::fmt::{self, Display};

use crate::engine::notation::Text;
use crate::model::Error;
use crate::model::scene::{Gesture, Layout, Scene, Spot, Token};

pub(super) const EMPTY: u8 = b'.';

/// The letters of the cells, in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cells(pub [u8; 9]);

impl Cells {
    /// Reads cells that hold these letters or nothing.
    pub(super) fn read(text: Text<'_>, letters: [u8; 2], example: &str) -> Result<Self, Error> {
        let cells: Vec<u8> =
            text.as_str().to_ascii_uppercase().bytes().filter(|&byte| byte != b'/').collect();
        let known = |cells: &[u8; 9]| cells.iter().all(|cell| *cell == EMPTY || letters.contains(cell));
        cells.try_into().ok().filter(known).map(Self).ok_or_else(|| {
            text.error(format!("{} is not a board of three rows of three cells", text.quoted()))
                .with_help(format!("leave it out to start the game, or write it as in `{example}`"))
        })
    }

    pub(super) fn count(self, letter: u8) -> usize {
        self.0.iter().filter(|&&cell| cell == letter).count()
    }

    pub(super) fn mirrored(self) -> Self {
        Self(std::array::from_fn(|at| self.0[at / 3 * 3 + 2 - at % 3]))
    }

    pub(super) fn turned(self) -> Self {
        Self(std::array::from_fn(|at| self.0[(2 - at % 3) * 3 + at / 3]))
    }

    pub(super) fn scene(self, gestures: impl Iterator<Item = Gesture>) -> Option<Scene> {
        let token = |cell: &u8| match cell {
            b'X' => Token::Cross,
            b'O' => Token::Nought,
            b'W' => Token::White,
            b'B' => Token::Black,
            _ => Token::Empty,
        };
        Scene::new(
            Layout::Grid,
            self.0.chunks(3).map(|row| row.iter().map(token).collect()).collect(),
            gestures,
        )
    }
}

pub(super) fn spot(cell: usize) -> Spot {
    Spot { row: cell / 3, column: cell % 3 }
}

impl Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.0.chunks(3).map(String::from_utf8_lossy).collect();
        f.write_str(&rows.join("/"))
    }
}
