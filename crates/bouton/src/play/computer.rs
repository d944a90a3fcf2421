//! The computer's moves.

use itertools::Itertools;
use num_traits::ToPrimitive;
use serde::Serialize;
use ts_rs::TS;

use super::{Appraisal, Match, THINKING_TIME};
use crate::engine::{Context, Game};
use crate::matchbox::{Bead, Entry, Machine, Opponent};
use crate::model::{Error, Wanted};
use crate::two_player::{Board, Score};
use crate::util::rng::SeededRng;
use crate::util::words::percent;

/// The legal moves among which chance chooses, and how many it takes where they have no end.
const MAX_DRAWN_FROM: usize = 20_000;
const MAX_OF_ENDLESS: usize = 30;
/// The moves that are weighed against each other, and the work spent on each.
const MAX_WEIGHED: usize = 150;
const WEIGHING_STEPS: u64 = 3_000_000;
/// The share of the time that goes to a proof. The rest is for a guess.
const PROVING_SHARE: f64 = 0.7;

/// What a move rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MoveBasis {
    /// No move is better.
    Proof,
    /// The time did not suffice to find a best move.
    Guess,
    /// A random choice, or a bead.
    Chance,
}

/// What there is to say of the computer's turn. The move itself is in the game's record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Reply {
    /// What the move rests on.
    #[serde(rename = "footing")]
    pub basis: MoveBasis,
    /// That it is guessing, which bead it drew, or why it resigns.
    pub remark: Option<String>,
    /// The bead that a machine drew.
    pub bead: Option<Bead>,
}

impl Opponent {
    /// Makes the next move, or resigns at an empty box. Without a time limit it takes [`THINKING_TIME`].
    /// The same seed gives the same move, wherever the time sufficed.
    ///
    /// # Errors
    ///
    /// The game may be over, or a machine may have no box for it.
    pub fn reply(&self, game: &mut Match, seed: u64, context: &Context) -> Result<Reply, Error> {
        game.check_open()?;
        let (context, board) = (&context.with_default_time(THINKING_TIME), game.board().clone());
        let mut rng = SeededRng::of(SeededRng::of(seed, 0).key(), game.turns().len() as u64);
        match self {
            Self::Machine(machine) => return machine.reply(game, &mut rng),
            Self::Learner => return Err(Error::new("a fresh machine is an opponent only in training")),
            _ => {}
        }
        let ((name, basis), _) = context.watch(|| match self {
            Self::Random => (any_move(&board, &mut rng, context), MoveBasis::Chance),
            Self::Slips(rate) if rng.happens(*rate) => {
                (any_move(&board, &mut rng, context), MoveBasis::Chance)
            }
            _ => best_move(&board, &mut rng, context),
        });
        game.play(&name)?;
        let guessing = || "It is guessing: no best move could be proved in the time.".to_owned();
        Ok(Reply { basis, remark: (basis == MoveBasis::Guess).then(guessing), bead: None })
    }

    /// How it plays, in words that follow "the computer".
    pub fn manner(&self) -> String {
        match self {
            Self::Perfect => "plays perfectly, as far as it can prove".to_owned(),
            Self::Random => "moves at random".to_owned(),
            Self::Slips(rate) => format!("slips on {} of its moves", percent(*rate)),
            Self::Machine(_) | Self::Learner => "draws beads from its matchboxes".to_owned(),
        }
    }
}

impl Machine {
    /// Learns from a game that it has finished in this seat, as from one that a host has entered.
    ///
    /// # Errors
    ///
    /// The game may not be the machine's own, or may not be over.
    pub fn learn_from(&mut self, game: &Match, seat: usize) -> Result<Entry, Error> {
        self.learn_from_boards(game.boards(), seat)
    }

    fn reply(&self, game: &mut Match, rng: &mut SeededRng) -> Result<Reply, Error> {
        let reply = |remark, bead| Reply { basis: MoveBasis::Chance, remark, bead };
        if game.board().plays_itself() {
            game.play(&game.example().unwrap_or_default())?;
            return Ok(reply(None, None));
        }
        match self.draw(game.board(), rng)? {
            (_, Some((bead, name))) => {
                game.play(&name)?;
                Ok(reply(
                    Some(format!("It drew {} bead from box {}.", bead.colour.with_article(), bead.number)),
                    Some(bead),
                ))
            }
            (number, None) => game.resign().map(|()| reply(Some(format!("Box {number} is empty.")), None)),
        }
    }
}

/// The names of the legal moves, as far as chance chooses among them.
fn choices(board: &Board, context: &Context) -> Vec<String> {
    let is_endless = board.position().is_some_and(|position| position.is_endless());
    let most = if is_endless { MAX_OF_ENDLESS } else { MAX_DRAWN_FROM };
    board.first_moves(most, &context.with_time_share(0.25)).map(|(name, _)| name).collect()
}

fn any_move(board: &Board, rng: &mut SeededRng, context: &Context) -> String {
    let mut names = choices(board, context);
    names.swap_remove(rng.index(names.len()))
}

fn best_move(board: &Board, rng: &mut SeededRng, context: &Context) -> (String, MoveBasis) {
    let Appraisal { score, best, ledger, .. } =
        board.appraise(Wanted::Cheap, &context.with_time_share(PROVING_SHARE));
    let mut best: Vec<String> = best.into_iter().map(|turn| turn.name).collect();
    match score {
        Some(Score::Win) if !best.is_empty() => {
            let ends_it = |name: &String| board.play(name).is_ok_and(|(_, to)| to.ending().is_some());
            let last = best.iter().take_while(|_| context.check_stop().is_ok()).position(ends_it);
            (best.swap_remove(last.unwrap_or_else(|| rng.index(best.len()))), MoveBasis::Proof)
        }
        Some(Score::Draw) => (hardest(board, best, rng, context), MoveBasis::Proof),
        Some(Score::Loss) => (hardest(board, choices(board, context), rng, context), MoveBasis::Proof),
        _ => guess(
            board,
            ledger.iter().flat_map(|ledger| &ledger.left).map(u64::to_string).collect(),
            rng,
            context,
        ),
    }
}

/// Of moves that are equally good, the one after which the fewest replies are right.
fn hardest(board: &Board, mut names: Vec<String>, rng: &mut SeededRng, context: &Context) -> String {
    // The first moves take least, which keeps a game long, so some of them are always weighed.
    let kept = names.len().min(MAX_WEIGHED / 5);
    rng.shuffle(&mut names[kept..]);
    let timely = names.iter().take(MAX_WEIGHED).take_while(|_| context.check_stop().is_ok());
    let weighed = timely.filter_map(|name| {
        let (_, to) = board.play(name).ok()?;
        Some((ease(&to, &context.with_step_budget(WEIGHING_STEPS)), name))
    });
    let ties = weighed.min_set_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
    let is_drawn = board.scene().is_some();
    ties.get(if is_drawn { rng.index(ties.len()) } else { 0 }).map_or(&names[0], |(_, name)| name).clone()
}

/// How likely a player is to find a right move on this board, and how much is left on it.
fn ease(board: &Board, context: &Context) -> (f64, usize) {
    let appraisal = board.appraise(Wanted::Cheap, context);
    let legal = appraisal.legal_moves.and_then(|legal| legal.to_f64()).unwrap_or(MAX_OF_ENDLESS as f64);
    let replies: Vec<Board> =
        appraisal.best.iter().take(8).filter_map(|best| Some(board.play(&best.name).ok()?.1)).collect();
    let share = (appraisal.best.len() as f64).max(0.5) / legal.max(1.0);
    let ease = if board.ending().is_some() {
        3.0
    } else if replies.iter().any(|to| to.ending().is_some()) {
        1.0 + share
    } else if replies.iter().any(is_mirrored) {
        (3.0 * share).min(1.0)
    } else {
        share
    };
    (ease, board.scene().map_or(0, |scene| scene.nouns_in_play().count()))
}

/// Whether the board is two copies of one game, where copying each move is a plan that anyone sees.
fn is_mirrored(board: &Board) -> bool {
    let pieces = board.position().map(|position| position.components()).unwrap_or_default();
    !pieces.is_empty() && pieces.iter().counts().values().all(|count| count % 2 == 0)
}

/// A move that a quick look proves to win, or else one that it cannot refute. `names` are tried first.
fn guess(
    board: &Board,
    mut names: Vec<String>,
    rng: &mut SeededRng,
    context: &Context,
) -> (String, MoveBasis) {
    rng.shuffle(&mut names);
    let mut others = choices(board, context);
    rng.shuffle(&mut others);
    names.extend(others);
    let mut open = None;
    for name in names.iter().take_while(|_| context.check_stop().is_ok()) {
        match board.play(name).map(|(_, to)| to.score(&context.with_time_share(0.3))) {
            Ok(Some(Score::Loss)) => return (name.clone(), MoveBasis::Proof),
            Ok(None) => open = open.or(Some(name)),
            _ => {}
        }
    }
    (open.unwrap_or(&names[0]).clone(), MoveBasis::Guess)
}
