//! Games in progress. Nothing is kept between requests: each brings the start and the moves, which are played again.

use std::sync::Arc;
use std::time::Duration;

use bouton::matchbox::{Machine, Opponent};
use bouton::play::{Appraisal, Ending, Match, PartView, Prospect, Reply, Review, THINKING_TIME, Touch, Turn};
use bouton::words::shortened;
use bouton::{Board, Context, Convention, Error, Stop, Wanted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::request::{at_most, time};
use crate::{Refusal, Request, Response, Scope, Task};

/// The most moves that an appraisal lists.
const MAX_PROSPECTS: u64 = 1_000;

/// A game, from its start.
#[derive(Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GameRecord {
    /// Where it started, in the notation.
    pub position: String,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// Whether one heap is played as a race, by counting upward.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub count_up: bool,
    /// The moves so far, as a player may type them.
    #[serde(default)]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub moves: Vec<String>,
    /// Whether the player to move has given up.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub resigned: bool,
}

impl GameRecord {
    /// Plays the moves again.
    ///
    /// # Errors
    ///
    /// The position may be unreadable, or a move illegal.
    pub fn replay(&self, scope: &Scope, context: &Context) -> Result<Match, Refusal> {
        at_most("the moves of a game", self.moves.len() as u64, scope.caps.moves_in_game)?;
        let board =
            Board::read_within(&self.position, Convention::from_misere(self.misere), scope.caps.bounds)
                .map_err(Refusal::reading(&self.position))?;
        let mut game = Match::new(if self.count_up { board.counting_up()? } else { board });
        for (number, name) in (1..).zip(&self.moves) {
            context.spend(1_000)?;
            if game.bytes() > context.memory() {
                return Err(Stop::Memory.into());
            }
            play_typed(&mut game, name, scope).map_err(|error| {
                Error::new(format!(
                    "move {number}, `{}`, cannot be made: {}",
                    shortened(name, 40),
                    error.message()
                ))
            })?;
        }
        if self.resigned {
            game.resign()?;
        }
        Ok(game)
    }
}

/// A move may bring a number into the position, so it has the same bound on its digits.
fn play_typed(game: &mut Match, text: &str, scope: &Scope) -> Result<(), Error> {
    let most = scope.caps.bounds.long_digits as u64;
    at_most("the characters of a move", text.len() as u64, most)?;
    at_most("the characters of a move", game.play(text)?.name.len() as u64, most).map(drop)
}

/// One more move.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum NextMove {
    /// As a person typed it.
    Move(String),
    /// As a person made it by hand.
    Touch(Touch),
    /// By the opponent of this name.
    Computer(String),
    /// By this saved machine.
    Machine(String),
}

/// Shows a game, after one more move if one is given.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PlayRequest {
    game: GameRecord,
    #[ts(optional = nullable)]
    then: Option<NextMove>,
    #[serde(default)]
    #[ts(as = "Option<u64>", optional)]
    seed: u64,
    #[ts(optional = nullable)]
    time: Option<f64>,
}

/// The result of a [`PlayRequest`].
#[derive(Serialize, TS)]
pub struct GameView {
    start: String,
    position: String,
    rules: String,
    turns: Vec<Turn>,
    /// Each turn in the past tense.
    story: Vec<String>,
    mover: usize,
    ending: Option<Ending>,
    tables: Vec<PartView>,
    example: Option<String>,
    /// What the move of this request touched, on the board before it.
    touched: Option<Touch>,
    reply: Option<Reply>,
}

impl Request for PlayRequest {
    type Result = GameView;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<GameView>, Refusal> {
        let mut game = self.game.replay(&scope, context)?;
        let (before, made) = (game.board().clone(), game.turns().len());
        let thinking = time(self.time, THINKING_TIME)?;
        let opponent =
            match self.then {
                None => None,
                Some(NextMove::Move(text)) => play_typed(&mut game, &text, &scope).map(|()| None)?,
                Some(NextMove::Touch(touch)) => {
                    play_typed(&mut game, &before.touched(&touch)?, &scope).map(|()| None)?
                }
                Some(NextMove::Computer(name)) => Some(name.parse()?),
                Some(NextMove::Machine(saved)) => Some(Opponent::Machine(Arc::new(
                    Machine::from_json_within(&saved, scope.caps.bounds, context)?,
                ))),
            };
        Ok(Box::new(move |context| {
            let context = context.with_time_at_most(thinking);
            let reply =
                opponent.map(|opponent| opponent.reply(&mut game, self.seed, &context)).transpose()?;
            Ok(Response::whole(GameView {
                start: game.boards()[0].notation(),
                position: game.board().notation(),
                rules: game.boards()[0].rules(),
                turns: game.turns().to_vec(),
                story: game.story(),
                mover: game.mover(),
                ending: game.result(),
                tables: game.board().views(),
                example: game.example(),
                touched: game.turns().get(made).and_then(|turn| before.touch_of(&turn.name)),
                reply,
            }))
        }))
    }
}

/// Says what best play makes of a game's position, and of each of its moves.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AppraiseRequest {
    game: GameRecord,
    /// How many legal moves to list with their scores.
    #[serde(default)]
    #[ts(as = "Option<u64>", optional)]
    prospects: u64,
    /// Whether to find all best moves, with all the time that there is.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    thorough: bool,
    #[ts(optional = nullable)]
    time: Option<f64>,
}

/// The result of an [`AppraiseRequest`].
#[derive(Serialize, TS)]
pub struct Appraised {
    #[serde(flatten)]
    appraisal: Appraisal,
    /// A hint, in steps that give more and more away.
    hints: Vec<String>,
    /// What the first best move touches.
    touch: Option<Touch>,
    prospects: Vec<Prospect>,
    /// Whether some legal move is not among the prospects.
    unlisted: bool,
}

impl Request for AppraiseRequest {
    type Result = Appraised;

    fn prepare(self, scope: &Scope, context: &Context) -> Result<Task<Appraised>, Refusal> {
        /// The share of the time for the position itself, where its moves are to be scored too.
        const POSITION_SHARE: f64 = 0.75;
        let most = at_most("the moves that are listed", self.prospects, MAX_PROSPECTS)? as usize;
        let board = self.game.replay(scope, context)?.board().clone();
        let (wanted, usual) =
            if self.thorough { (Wanted::All, Duration::MAX) } else { (Wanted::Cheap, THINKING_TIME) };
        let limit = time(self.time, usual)?;
        Ok(Box::new(move |context| {
            let context = context.with_time_at_most(limit);
            let share = if most > 0 { POSITION_SHARE } else { 1.0 };
            let mut appraisal = board.appraise(wanted, &context.with_time_share(share));
            let prospects = if most > 0 { board.prospects(&appraisal, most, &context) } else { Vec::new() };
            let unlisted = match &appraisal.legal_moves {
                Some(legal) => *legal > prospects.len().into(),
                None => board.moves().nth(prospects.len()).is_some(),
            };
            let hints = board.hints(&appraisal);
            appraisal.complete &= appraisal.best.len() <= MAX_PROSPECTS as usize;
            appraisal.best.truncate(MAX_PROSPECTS as usize);
            let touch = appraisal.best.first().and_then(|best| board.touch_of(&best.name));
            Ok(Response::new(
                appraisal.stopped.clone(),
                Appraised { appraisal, hints, touch, prospects, unlisted },
            ))
        }))
    }
}

/// Judges every move of a game.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    game: GameRecord,
    #[ts(optional = nullable)]
    time: Option<f64>,
}

impl Request for ReviewRequest {
    type Result = Review;

    fn prepare(self, scope: &Scope, context: &Context) -> Result<Task<Review>, Refusal> {
        let game = self.game.replay(scope, context)?;
        let limit = time(self.time, Match::REVIEWING_TIME)?;
        Ok(Box::new(move |context| Ok(Response::whole(game.review(&context.with_time_at_most(limit))))))
    }
}
