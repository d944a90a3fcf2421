//! Pages to print for a class: boards to play on, a score sheet for a day, and worksheets with their answers.
//!
//! ```
//! use bouton::classroom::Printout;
//! use bouton::render::Paper;
//! use bouton::{Board, Context, Convention};
//!
//! let board = Board::read("nim 3 5 7", Convention::Normal)?;
//! let worksheet = Printout::worksheet(&board, 6, 1, Paper::A4, &Context::default())?;
//! assert_eq!((worksheet.exercises.len(), worksheet.pages.len()), (6, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boards;
mod drawing;
mod exercise;
mod scores;
mod worksheet;

use serde::Serialize;
use ts_rs::TS;

pub use exercise::Exercise;

use crate::model::{Convention, Error};
use crate::render::pages::{Pages, serialize_count};
use crate::render::{Paper, Picture, Rgb, TextStyle};
use crate::two_player::Board;
use crate::util::words::{count, shortened};

/// Some pages to print.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Printout {
    /// What it is, and for which game.
    pub title: String,
    /// The pages, in millimetres. JSON has only their number.
    #[serde(serialize_with = "serialize_count")]
    #[ts(type = "number")]
    pub pages: Vec<Picture>,
    /// The positions of a worksheet, with their answers.
    pub exercises: Vec<Exercise>,
}

impl Printout {
    fn new(title: String, pages: Pages) -> Self {
        Self { pages: pages.finish(&title), title, exercises: Vec::new() }
    }
}

/// The game, as a heading names it.
fn name_of(board: &Board) -> String {
    let misere = if board.convention() == Convention::Misere { " (misère play)" } else { "" };
    format!("{}{misere}", shortened(&board.notation(), 60))
}

/// A first page with this heading, and with the game and its rules.
fn opening(heading: &str, board: &Board, paper: Paper) -> Pages {
    let mut pages = Pages::new(paper);
    pages.text("", heading, TextStyle::of(6.4).bold());
    pages.text("", &name_of(board), TextStyle::of(4.2).colour(Rgb::GREY));
    pages.paragraph(&shortened(&board.rules(), 600));
    pages
}

/// Refuses a number of things that a printout cannot have.
fn check_count(number: u64, most: u64, what: &str) -> Result<(), Error> {
    if !(1..=most).contains(&number) {
        return Err(Error::new(format!("a printout may have from 1 to {} {what}", count(most))));
    }
    Ok(())
}
