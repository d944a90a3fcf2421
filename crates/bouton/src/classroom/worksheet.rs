//! A worksheet of positions, with an answer key on a page of its own.

use std::time::Duration;

use super::{Exercise, Printout, check_count, drawing, exercise, name_of, opening};
use crate::engine::Context;
use crate::matchbox::MachineError;
use crate::model::{Error, Stop, Wanted};
use crate::render::pages::BODY;
use crate::render::{Anchor, Paper, Picture, Rect, Rgb, TextStyle};
use crate::two_player::{Board, Score};
use crate::util::words::{counted, listed, shortened};

const MAX_EXERCISES: u64 = 60;
/// The key lists this many of the best moves, and counts the others.
const MAX_LISTED: usize = 12;
/// The height of an exercise, and the most that a token is wide, in millimetres.
const HEIGHT: f64 = 52.0;
const LARGEST_TOKEN: f64 = 9.0;

impl Printout {
    /// The exercises of a worksheet that names no number. They fill one page.
    pub const USUAL_EXERCISES: u64 = 8;

    /// A worksheet of up to `count` positions that can come up in this game. The `seed` decides which.
    ///
    /// # Errors
    ///
    /// The exercises may be too many, no position may be solved quickly, or the work may be stopped.
    pub fn worksheet(
        board: &Board,
        count: u64,
        seed: u64,
        paper: Paper,
        context: &Context,
    ) -> Result<Self, MachineError> {
        check_count(count, MAX_EXERCISES, "exercises")?;
        // Without a limit of its own, each answer would get the short one of a hint.
        let context = context.with_default_time(Duration::from_secs(600));
        let exercises = exercise::choose(board, count as usize, seed, &context)?;
        if exercises.is_empty() {
            let cause = format!("no unfinished position of `{}` was quick to solve", name_of(board));
            if let Some(stop) =
                board.appraise(Wanted::None, &context.with_step_budget(exercise::STEPS)).stopped
            {
                Stop::refuse_invalid(Some(&stop))?;
            }
            return Err(Error::new(cause).with_help("choose a small game that is not over").into());
        }
        let mut pages = opening("Who wins?", board, paper);
        let draw = if board.has_draws() { " If you can only draw, give a move that draws." } else { "" };
        pages.paragraph(&format!(
            "It is your turn in each of these games. Can you be sure to win? If so, give a winning move.{draw} If not, \
             write “lost”."
        ));
        pages.skip(2.0);
        pages.paragraph("Name: ______________________________");
        pages.skip(1.0);
        let width = pages.width() / 2.0;
        pages.gallery((1..).zip(&exercises).map(|(number, exercise)| question(number, exercise, width)));
        pages.turn();
        pages.heading("Answer key");
        for (number, exercise) in (1..).zip(&exercises) {
            pages.text(&format!("{number}."), &answer(exercise), TextStyle::of(BODY));
        }
        Ok(Self { exercises, ..Self::new(format!("Worksheet {seed} for {}", name_of(board)), pages) })
    }
}

fn question(number: usize, exercise: &Exercise, width: f64) -> Picture {
    let mut picture = Picture::new(width, HEIGHT);
    picture.rectangle(picture.frame().inset(1.0), None, Some(Rgb::FAINT.pen(0.2)));
    picture.text([3.5, 5.5], TextStyle::of(4.0).bold(), &format!("{number}."));
    let (drawn, frame) =
        (drawing::of(&exercise.board, true), Rect::new(12.0, 3.5, width - 16.0, HEIGHT - 14.5));
    picture.place(&drawn, frame, drawn.scale_in(frame).min(LARGEST_TOKEN), Anchor::Middle);
    picture.text([3.5, HEIGHT - 5.5], TextStyle::of(3.0).colour(Rgb::GREY), "Answer");
    picture.line([16.0, HEIGHT - 4.0], [width - 4.0, HEIGHT - 4.0], Rgb::GREY.pen(0.15));
    picture
}

fn answer(Exercise { position, score, best, .. }: &Exercise) -> String {
    let named = best.iter().take(MAX_LISTED).map(|turn| format!("by {}", shortened(&turn.phrase, 80)));
    let others = best.len().saturating_sub(MAX_LISTED) as u64;
    let moves =
        listed(named.chain((others > 0).then(|| format!("by {}", counted(others, "other move")))), "or");
    let verdict = match score {
        Score::Win => format!("You win {moves}."),
        Score::Draw => format!("You can only draw, {moves}."),
        Score::Loss => "Lost: every move loses against best play.".to_owned(),
    };
    format!("{verdict} ({})", shortened(position, 60))
}
