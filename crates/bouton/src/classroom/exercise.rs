//! Choosing positions for a worksheet: ones that play can reach, that differ, and whose answers are proved in full.

use std::collections::HashSet;

use serde::Serialize;
use ts_rs::TS;

use crate::engine::Context;
use crate::model::{Stop, Wanted};
use crate::play::Turn;
use crate::two_player::{Board, Score};
use crate::util::rng::SeededRng;

/// The games that are played for each exercise. More would find rarer positions, and take longer to give up.
const TRIES: u64 = 30;
/// The most moves of a game, and the first moves among which one is chosen.
const MAX_MOVES: usize = 40;
const MAX_CHOICES: usize = 60;
/// The work for one answer. It is counted in steps, so that a seed gives the same sheet on any computer.
pub(super) const STEPS: u64 = 2_000_000;

/// A position with its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Exercise {
    /// The position, in the notation.
    pub position: String,
    /// What best play brings the player to move.
    pub score: Score,
    /// Every move that keeps a win or a draw.
    pub best: Vec<Turn>,
    #[serde(skip)]
    pub(super) board: Board,
}

impl Exercise {
    fn of(board: Board, context: &Context) -> Option<Self> {
        let appraisal = board.appraise(Wanted::All, &context.with_step_budget(STEPS));
        let score = appraisal.score.filter(|&score| appraisal.complete || score == Score::Loss)?;
        Some(Self { position: board.notation(), score, best: appraisal.best, board })
    }

    /// Whether one move wins on the spot.
    fn is_obvious(&self) -> bool {
        self.best
            .iter()
            .any(|best| self.board.play(&best.name).is_ok_and(|(_, to)| to.ending() == Some(Score::Loss)))
    }
}

/// Some position of a random game that is not over yet.
fn wander(start: &Board, rng: &mut SeededRng, context: &Context) -> Board {
    let mut boards = vec![start.clone()];
    while boards.len() <= MAX_MOVES {
        let mut options: Vec<Board> =
            boards[boards.len() - 1].first_moves(MAX_CHOICES, context).map(|(_, to)| to).collect();
        options.retain(|to| to.ending().is_none());
        if options.is_empty() {
            break;
        }
        boards.push(options.swap_remove(rng.index(options.len())));
    }
    // The earlier of two is taken, since the last positions of a game are dull.
    boards.swap_remove(rng.index(boards.len()).min(rng.index(boards.len())))
}

/// Up to `count` exercises, the simplest first. A third of them are lost, if the game has so many.
pub(super) fn choose(
    start: &Board,
    count: usize,
    seed: u64,
    context: &Context,
) -> Result<Vec<Exercise>, Stop> {
    let (mut seen, mut lost, mut others) = (HashSet::new(), Vec::new(), Vec::new());
    let mut obvious = Vec::new();
    for index in 0..TRIES * count as u64 {
        let mut rng = SeededRng::of(seed, index);
        let mut exercise = Exercise::of(wander(start, &mut rng, context), context);
        // Lost positions are rare, but each winning move leads to one.
        if others.len() >= count
            && let Some(Exercise { score: Score::Win, best, board, .. }) = &exercise
        {
            let after = board.play(&best[rng.index(best.len())].name).ok();
            exercise = after.and_then(|(_, after)| Exercise::of(after, context));
        }
        context.check_clock()?;
        if let Some(new) = exercise.filter(|it| it.board.ending().is_none() && seen.insert(it.board.alike()))
        {
            match new.score {
                Score::Loss => lost.push(new),
                _ if new.is_obvious() => obvious.push(new),
                _ => others.push(new),
            }
        }
        if others.len() >= count && lost.len() >= count / 3 {
            break;
        }
    }
    others.append(&mut obvious);
    lost.truncate((count / 3).max(count.saturating_sub(others.len())));
    let mut chosen: Vec<Exercise> = lost.into_iter().chain(others).take(count).collect();
    // The order must not give the answers away.
    SeededRng::of(seed, u64::MAX).shuffle(&mut chosen);
    chosen.sort_by_cached_key(|exercise| exercise.board.moves().take(MAX_CHOICES).count());
    Ok(chosen)
}
