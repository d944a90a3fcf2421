//! A page of boards to play on.

use super::{Printout, check_count, drawing, name_of, opening};
use crate::model::Error;
use crate::model::scene::InputMode;
use crate::render::{Anchor, Paper, Picture, Rect, Rgb};
use crate::two_player::Board;

/// The width of a token in millimetres. The least can still be crossed out, and the most suits a large coin.
const PENCIL_TOKEN: f64 = 8.0;
const LARGEST_TOKEN: f64 = 45.0;
const PADDING: f64 = 4.0;
const MAX_BOARDS: u64 = 24;

impl Printout {
    /// One page with so many copies of a board. The default is as many as leave room for a pencil, or one if the game
    /// is played with pieces.
    ///
    /// # Errors
    ///
    /// The game may have no picture, or the copies may be too many.
    pub fn boards(board: &Board, copies: Option<u64>, paper: Paper) -> Result<Self, Error> {
        let parts = board.views();
        if parts.iter().any(|part| !part.scene.is_drawn()) {
            return Err(Error::new(format!("there is no picture of `{}`", name_of(board)))
                .with_help("games without a picture and over 400 counters are not drawn"));
        }
        copies.map_or(Ok(()), |copies| check_count(copies, MAX_BOARDS, "boards"))?;
        let mut pages = opening("Boards to play on", board, paper);
        pages.skip(2.0);
        let (drawn, area) = (drawing::of(board, false), [pages.width(), pages.room()]);
        let frame = |copies: u64| {
            let frames = (1..=copies).map(|across| {
                Rect::new(0.0, 0.0, area[0] / across as f64, area[1] / copies.div_ceil(across) as f64)
            });
            frames
                .max_by(|a, b| drawn.scale_in(a.inset(PADDING)).total_cmp(&drawn.scale_in(b.inset(PADDING))))
        };
        let scale = |frame: Rect| drawn.scale_in(frame.inset(PADDING)).min(LARGEST_TOKEN);
        let has_pieces = parts.iter().any(|part| part.input == InputMode::Step);
        let is_roomy =
            |&copies: &u64| !has_pieces && frame(copies).is_some_and(|it| scale(it) >= PENCIL_TOKEN);
        let copies = copies.or_else(|| [12, 8, 6, 4, 3, 2].into_iter().find(is_roomy)).unwrap_or(1);
        let frame = frame(copies).expect("there is at least one copy");
        let mut copy = Picture::new(frame.width, frame.height);
        copy.rectangle(frame, None, Some(Rgb::FAINT.pen(0.15)));
        copy.place(&drawn, frame, scale(frame), Anchor::Middle);
        pages.gallery(std::iter::repeat_n(copy, copies as usize));
        Ok(Self::new(format!("Boards for {}", name_of(board)), pages))
    }
}
