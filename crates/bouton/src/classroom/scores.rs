//! A score sheet for a whole day, with a chart on which the machine can be seen to learn.

use super::{Printout, check_count, name_of, opening};
use crate::matchbox::score_sheet::{self, BLOCK, GAMES_ON_A_PAGE};
use crate::model::Error;
use crate::render::{Anchor, Paper, Picture, Rect, Rgb, TextStyle};
use crate::two_player::Board;

const MAX_GAMES: u64 = 600;

impl Printout {
    /// The games of a day at a fair, at two minutes each.
    pub const GAMES_IN_A_DAY: u64 = 210;

    /// A chart of the machine's losses, and then whole pages of numbered lines for at least so many games.
    ///
    /// # Errors
    ///
    /// The games may be too many.
    pub fn scores(board: &Board, games: u64, paper: Paper) -> Result<Self, Error> {
        check_count(games, MAX_GAMES, "games")?;
        let games = games.next_multiple_of(GAMES_ON_A_PAGE);
        let mut pages = opening("Is the machine learning?", board, paper);
        pages.paragraph(
            "After every ten games, count how many the machine lost. Colour that many squares of the next column, \
             from the bottom up. As it learns, the columns get shorter.",
        );
        pages.skip(4.0);
        pages.row(&[chart(games / BLOCK, pages.width(), (pages.room() - 4.0).min(190.0))]);
        for played in (0..games).step_by(GAMES_ON_A_PAGE as usize) {
            // Only a game between two sides can be drawn.
            score_sheet::page(&mut pages, played, board.position().is_none());
        }
        Ok(Self::new(format!("Score sheet for {}", name_of(board)), pages))
    }
}

fn chart(columns: u64, width: f64, height: f64) -> Picture {
    let mut picture = Picture::new(width, height);
    let grid = Rect::new(8.0, 8.0, width - 8.0, height - 22.0);
    let [across, down] = [grid.width / columns as f64, grid.height / BLOCK as f64];
    let (style, bottom) = (TextStyle::of(3.0).anchor(Anchor::Middle), grid.y + grid.height);
    picture.text([0.0, 3.0], TextStyle::of(3.4).bold(), "Games lost, out of ten");
    picture.text(
        [grid.x + grid.width / 2.0, bottom + 11.0],
        TextStyle { size: 3.4, ..style.bold() },
        "Games played",
    );
    for losses in 1..=BLOCK {
        let y = bottom - down * losses as f64;
        picture.text([3.5, y + down / 2.0], style, &losses.to_string());
        for column in 0..columns {
            let square = Rect::new(grid.x + across * column as f64, y, across, down);
            picture.rectangle(square, None, Some(Rgb::GREY.pen(0.15)));
        }
    }
    let every = (1.2 * style.width("000") / across).ceil() as u64;
    for column in (1..=columns).filter(|column| column % every == 0) {
        picture.text(
            [grid.x + across * (column as f64 - 0.5), bottom + 4.0],
            style,
            &(BLOCK * column).to_string(),
        );
    }
    picture
}
