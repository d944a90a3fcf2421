//! Noughts and crosses. X starts, and the cells are numbered 1 to 9 in reading order.

use std::fmt::{self, Display};

use super::three_by_three::{Cells, EMPTY, spot};
use crate::engine::notation::{Text, TypedMove, find_move, place_index};
use crate::model::scene::{Gesture, Rulers, Scene};
use crate::model::{Error, Move};
use crate::two_player::{Board, Score, Turns, TwoPlayerRules};
use crate::util::words::counted;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const START: Noughts = Noughts(Cells([EMPTY; 9]));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Noughts(Cells);

pub(super) fn read(text: Text<'_>) -> Result<Board, Error> {
    Noughts::read(text).map(Board::of)
}

impl Noughts {
    fn read(text: Text<'_>) -> Result<Self, Error> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(START);
        }
        let game = Self(Cells::read(text, *b"XO", "noughts X../.O./...")?);
        if !matches!(game.0.count(b'X').checked_sub(game.0.count(b'O')), Some(0 | 1)) {
            return Err(text.error("X starts, so there are as many X as O, or one more"));
        }
        if game.has_line(game.mover()) {
            return Err(text.error("the game was over before this board could arise"));
        }
        Ok(game)
    }

    fn mover(self) -> u8 {
        if self.0.count(EMPTY) % 2 == 1 { b'X' } else { b'O' }
    }

    fn has_line(self, mark: u8) -> bool {
        LINES.iter().any(|line| line.iter().all(|&cell| self.0.0[cell] == mark))
    }

    fn is_won(self) -> bool {
        self.has_line(b'X') || self.has_line(b'O')
    }

    fn open_cells(self) -> impl Iterator<Item = usize> {
        (0..if self.is_won() { 0 } else { 9 }).filter(move |&cell| self.0.0[cell] == EMPTY)
    }
}

impl TwoPlayerRules for Noughts {
    fn turns(&self) -> Turns<'_> {
        Box::new(self.open_cells().map(|cell| {
            let mut after = *self;
            after.0.0[cell] = self.mover();
            ((cell + 1).to_string(), Board::of(after))
        }))
    }

    fn play(&self, text: &str) -> Result<(Move, Board), Error> {
        let cell = place_index(&TypedMove::read(text)?.into_cell()?, "cell", 9)? + 1;
        let (name, to) = find_move(self.turns(), &cell.to_string())
            .map_err(|_| Error::new(format!("cell {cell} is taken")))?;
        Ok((Move::new(name, to.to_string(), format!("marking cell {cell}")), to))
    }

    fn final_score(&self) -> Score {
        if self.is_won() { Score::Loss } else { Score::Draw }
    }

    fn alike(&self) -> Board {
        let turns = std::iter::successors(Some(self.0), |cells| Some(cells.turned())).take(4);
        Board::of(Self(turns.fold(self.0, |best, cells| best.max(cells).max(cells.mirrored()))))
    }

    fn has_draws(&self) -> bool {
        true
    }

    fn plays_itself(&self) -> bool {
        self.open_cells().count() == 1
    }

    fn scene(&self) -> Option<Scene> {
        Some(
            self.0.scene(self.open_cells().map(|cell| Gesture::Mark(spot(cell))))?.with_rulers(Rulers::Cells),
        )
    }

    fn sort_key(&self) -> String {
        let marks = counted(9 - self.0.count(EMPTY) as u64, "mark");
        let centre =
            if self.0.0[4] == EMPTY { "empty".to_owned() } else { char::from(self.0.0[4]).to_string() };
        let corners = |mark| [0, 2, 6, 8].iter().filter(|&&cell| self.0.0[cell] == mark).count();
        format!("{marks}; centre {centre}; corners X: {}, O: {}", corners(b'X'), corners(b'O'))
    }

    fn rules(&self) -> String {
        "X starts, and the players mark empty cells in turn. Three in a line win; a full board is a draw."
            .to_owned()
    }
}

impl Display for Noughts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == START { f.write_str("noughts") } else { write!(f, "noughts {}", self.0) }
    }
}
