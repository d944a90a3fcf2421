//! Looking back over a game for the move that lost it.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::{Ending, Match, Turn};
use crate::engine::Context;
use crate::model::Wanted;
use crate::two_player::Score;

/// A move with hindsight. Its scores are for the player who made it, and missing where they are not known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Judged {
    /// The move.
    #[serde(flatten)]
    pub turn: Turn,
    /// What best play would have brought.
    pub before: Option<Score>,
    /// What best play brings after it.
    pub after: Option<Score>,
    /// Whether it is proved to have thrown something away.
    pub mistake: bool,
    /// For a mistake, a move that would not have.
    pub better: Option<Turn>,
}

/// A game with hindsight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Review {
    /// Each move, in order.
    pub moves: Vec<Judged>,
    /// The number, from 1, of the move that lost the game: after it the loser never had another chance.
    pub decisive: Option<usize>,
    /// What decided the game, in a sentence or two.
    pub verdict: String,
}

impl Match {
    /// What a review may take where the context has no time limit.
    pub const REVIEWING_TIME: Duration = Duration::from_secs(3);

    /// Judges every move, as far as the time allows.
    pub fn review(&self, context: &Context) -> Review {
        let (context, boards) = (context.with_default_time(Self::REVIEWING_TIME), self.boards());
        let mut scores = vec![None; boards.len()];
        // The last boards are the easiest, and a board from which a lost one was reached is won.
        for index in (0..boards.len()).rev() {
            context.report(format!("reviewing move {}", index + 1));
            scores[index] = match scores.get(index + 1) {
                Some(Some(Score::Loss)) => Some(Score::Win),
                _ => boards[index].score(&context.with_time_share(0.35)),
            };
        }
        let judge = |(index, turn): (usize, &Turn)| {
            let (before, after) = (scores[index], scores[index + 1].map(Score::opposite));
            Judged {
                turn: turn.clone(),
                before,
                after,
                mistake: after.is_some() && after < before,
                better: None,
            }
        };
        let mut moves: Vec<Judged> = self.turns().iter().enumerate().map(judge).collect();
        for (judged, board) in moves.iter_mut().zip(boards).rev().filter(|(judged, _)| judged.mistake) {
            if context.check_stop().is_ok() {
                judged.better =
                    board.appraise(Wanted::One, &context.with_time_share(0.5)).best.into_iter().next();
            }
        }
        let (decisive, verdict) = conclude(self.result(), &moves, scores[boards.len() - 1]);
        Review { moves, decisive, verdict }
    }
}

/// `last` is the score of the player to move on the last board.
fn conclude(ending: Option<Ending>, moves: &[Judged], last: Option<Score>) -> (Option<usize>, String) {
    let Some(Ending { winner: Some(winner), resigned }) = ending else {
        let mistakes = moves.iter().filter(|judged| judged.mistake).count();
        let state = if ending.is_some() { "The game was drawn" } else { "The game is not over" };
        return (None, format!("{state}. Moves that are proved to be mistakes: {mistakes}."));
    };
    match last {
        Some(Score::Win) if resigned => {
            return (None, "Resigning lost the game: it could still be won.".to_owned());
        }
        Some(Score::Draw) => return (None, "Resigning lost the game: it could still be drawn.".to_owned()),
        None => return (None, "It is not known whether the game was lost when it was given up.".to_owned()),
        _ => {}
    }
    let mut losers = (1..).zip(moves).filter(|(number, _)| number % 2 == winner).collect::<Vec<_>>();
    losers.retain(|(_, judged)| judged.before != Some(Score::Loss));
    match losers.pop() {
        None => (None, "No move lost this game: against best play the loser never had a chance.".to_owned()),
        Some((number, judged)) if judged.mistake => {
            let verb = if judged.before == Some(Score::Win) { "won" } else { "drawn" };
            let instead = match &judged.better {
                Some(better) => format!("It could have been {verb} by {}.", better.phrase),
                None => format!("It could have been {verb}, by a move that was not found."),
            };
            (Some(number), format!("Move {number}, {}, lost the game. {instead}", judged.turn.phrase))
        }
        Some((number, _)) => (
            None,
            format!(
                "The loser had no chance after move {number}. Whether that move lost the game, or it was lost before, is not known."
            ),
        ),
    }
}
