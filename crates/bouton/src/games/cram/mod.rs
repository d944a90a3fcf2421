//! Cram: the players put dominoes on a board, either way round. It is Arc Kayles on the graph of the free cells.

mod keys;

use std::fmt::{self, Display};

use num_bigint::BigUint;

use super::graphs::kayles::{self, Removing, Rule, Simple};
use super::grid::{FREE, Grid, HOLE};
use crate::engine::notation::{Part, name_words};
use crate::engine::{Capabilities, Context, Game, Packed, Position, Valuation};
use crate::model::scene::{Gesture, Scene, Spot, Token};
use crate::model::{Answer, Convention, Error, Move, Question, Stop};
use crate::util::words::shortened;

/// The halves of a domino that lies across, and of one that lies down the board.
const ACROSS: [u8; 2] = *b"LR";
const DOWN: [u8; 2] = *b"TB";
const HELP: &str = "as in `cram 4x5`, or by rows with `x` for a hole, `cram ..x./..../x...`";

#[derive(Clone, PartialEq, Eq, Hash)]
struct Cram(Grid);

pub(super) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let &text = part.items.first().ok_or_else(|| part.name.error("`cram` needs a board").with_help(HELP))?;
    let half = |sign: char| {
        u8::try_from(sign.to_ascii_uppercase())
            .ok()
            .filter(|half| [ACROSS, DOWN].as_flattened().contains(half))
    };
    let grid = Grid::read(part, text, half, HELP)?;
    for (cell, &half) in grid.cells.iter().enumerate() {
        let Spot { row, column } = grid.spot(cell);
        let (other, wanted) = match half {
            b'L' => (grid.cell_at(row, column + 1), b'R'),
            b'R' => (grid.cell_at(row, column.wrapping_sub(1)), b'L'),
            b'T' => (grid.cell_at(row + 1, column), b'B'),
            b'B' => (grid.cell_at(row.wrapping_sub(1), column), b'T'),
            _ => continue,
        };
        if other.is_none_or(|other| grid.cells[other] != wanted) {
            let error =
                text.error(format!("half a domino lies alone in row {} column {}", row + 1, column + 1));
            return Err(error.with_help("a domino is `LR` in a row, or `T` above `B`"));
        }
    }
    Ok(Position::new(Cram(grid)))
}

impl Cram {
    fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0.free().flat_map(|cell| {
            self.0.free_around(cell).filter(move |&other| other > cell).map(move |other| [cell, other])
        })
    }
}

/// The rows and the columns, from 1, of a typed domino's two cells.
fn typed_cells(text: &str) -> Option<[[usize; 2]; 2]> {
    let words = name_words(text);
    let words = words.iter().map(|word| if word == "col" { "column" } else { word.as_str() });
    let words: Vec<&str> =
        words.filter(|word| !["cover", "place", "at", "and", "to", "-"].contains(word)).collect();
    let number = |word: &str| word.parse::<usize>().ok();
    let [top, left, bottom, right] = match words[..] {
        [row, column, way] | ["row", row, "column", column, way @ ("across" | "right" | "down")] => {
            let [row, column] = [number(row)?, number(column)?];
            return match way {
                "across" | "right" => Some([[row, column], [row, column.checked_add(1)?]]),
                "down" => Some([[row, column], [row.checked_add(1)?, column]]),
                _ => None,
            };
        }
        ["row", row, "columns" | "column", left, right] => [row, left, row, right],
        ["rows" | "row", top, bottom, "column", column] => [top, column, bottom, column],
        [top, left, bottom, right] | ["row", top, "column", left, "row", bottom, "column", right] => {
            [top, left, bottom, right]
        }
        _ => return None,
    };
    Some([[number(top)?, number(left)?], [number(bottom)?, number(right)?]])
}

impl Removing for Cram {
    const NOUNS: [&str; 2] = ["cell", "board"];

    fn simple(&self) -> Simple {
        Simple::new(Rule::Arc, self.0.free(), self.places())
    }

    fn play(&self, place: [usize; 2]) -> (String, Self) {
        let (mut after, [first, second]) = (self.clone(), place.map(|cell| self.0.spot(cell)));
        let (row, column) = (first.row + 1, first.column + 1);
        let (halves, name) = match first.row == second.row {
            true => (ACROSS, format!("row {row} columns {column}-{}", column + 1)),
            false => (DOWN, format!("rows {row}-{} column {column}", row + 1)),
        };
        [after.0.cells[place[0]], after.0.cells[place[1]]] = halves;
        (name, after)
    }
}

impl Game for Cram {
    type Move = String;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.places().map(|place| self.play(place))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let unclear = || {
            let error = Error::new(format!("`{}` is no domino", shortened(text.trim(), 40)));
            error.with_help(
                "give the row and column of each half, as in `1 2 1 3`, or say `1 2 across` or `1 2 down`",
            )
        };
        let free_cell =
            |[row, column]: [usize; 2]| match self.0.cell_at(row.wrapping_sub(1), column.wrapping_sub(1)) {
                Some(cell) if self.0.cells[cell] == FREE => Ok(cell),
                Some(_) => Err(Error::new(format!("row {row} column {column} is not free"))),
                None => Err(Error::new(format!("the board has no row {row} column {column}"))),
            };
        let [one, other] = typed_cells(text).ok_or_else(unclear)?.map(free_cell);
        let (one, other) = (one?, other?);
        if self.0.free_around(one).all(|beside| beside != other) {
            return Err(Error::new("a domino covers two cells that are side by side"));
        }
        Ok(self.made(self.play([one.min(other), one.max(other)])))
    }

    fn components(&self) -> Vec<Self> {
        self.0
            .islands()
            .iter()
            .filter(|island| island.cells.len() > 1)
            .map(|island| Self(island.least_image()))
            .collect()
    }

    fn difficulty(&self) -> u64 {
        self.places().count() as u64
    }

    fn phrase(&self, name: &String) -> String {
        format!("covering {name}")
    }

    fn how_to_move(&self) -> Option<String> {
        Some("put a domino on two free cells that are side by side, across or down".to_owned())
    }

    fn scene(&self) -> Option<Scene> {
        let token = |cell| match cell {
            FREE => Token::Empty,
            b'L' => Token::DominoLeft,
            b'R' => Token::DominoRight,
            b'T' => Token::DominoTop,
            b'B' => Token::DominoBottom,
            _ => Token::Blank,
        };
        let gestures =
            self.places().map(|place| Gesture::Select(place.map(|cell| self.0.spot(cell)).to_vec()));
        Some(self.0.scene(token, gestures)?.with_prompt("Pick two free cells that are side by side."))
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(self.difficulty().into())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        kayles::check_searchable(self.0.free().count() + self.places().count())
    }

    fn owned_bytes(&self) -> usize {
        self.0.cells.len() + 16
    }

    fn valuation(
        &self,
        convention: Convention,
        _: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(kayles::valuation(self, convention))
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        kayles::verdict(self, question, context)
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Cram {
    fn packed(&self) -> Option<Packed> {
        let Grid { rows, columns, .. } = self.0;
        let spots = self.0.free().map(|cell| self.0.spot(cell));
        let upright =
            spots.map(|Spot { row, column }| if columns <= rows { (row, column) } else { (column, row) });
        keys::packed(rows.min(columns), rows.max(columns), upright)
    }

    fn drawn_alike(&self) -> Option<Position> {
        let cells = self.0.cells.iter().map(|&cell| if cell == FREE { FREE } else { HOLE }).collect();
        Some(Position::new(Self(Grid { cells, ..self.0 }.least_image())))
    }
}

impl Display for Cram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cram {}", self.0)
    }
}
