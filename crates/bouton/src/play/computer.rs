//! The computer's moves.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::{Appraisal, Match, THINKING_TIME};
use crate::luck::Luck;
use crate::matchbox::{Bead, Machine, Training};
use crate::words::{percent, shortened};
use crate::{Board, Context, Error, Game, Score, Wanted};

/// The legal moves among which chance chooses, and how many it takes where they have no end.
const MOST_DRAWN_FROM: usize = 20_000;
const MOST_OF_ENDLESS: usize = 30;
/// The moves that are weighed against each other, and the work spent on each.
const MOST_WEIGHED: usize = 150;
const WEIGHING_STEPS: u64 = 3_000_000;
/// The share of the time that goes to a proof. The rest is for a guess.
const PROVING_SHARE: f64 = 0.7;

/// How the computer plays.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Computer {
    /// It wins every position that it can prove won. From a lost one it makes the win hard to find.
    #[default]
    Perfect,
    /// Any legal move, each as likely.
    Random,
    /// Random with this chance at each move, and otherwise perfect.
    Slips(f64),
    /// It draws a bead.
    Machine(Arc<Machine>),
}

/// What a move rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Footing {
    /// No move is better.
    Proof,
    /// The time did not suffice to find a best move.
    Guess,
    /// A random choice, or a bead.
    Chance,
}

/// What there is to say of the computer's turn. The move itself is in the game's record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// What the move rests on.
    pub footing: Footing,
    /// That it is guessing, which bead it drew, or why it resigns.
    pub remark: Option<String>,
    /// The bead that a machine drew.
    pub bead: Option<Bead>,
}

impl Computer {
    /// How often `slips` does, unless it is told.
    pub(crate) const USUAL_SLIPS: f64 = 0.25;

    /// Makes the next move, or resigns at an empty box. Without a time limit it takes [`THINKING_TIME`].
    /// The same seed gives the same move, wherever the time sufficed.
    pub fn reply(&self, game: &mut Match, seed: u64, context: &Context) -> Result<Reply, Error> {
        game.check_open()?;
        let (context, board) = (&context.or_time(THINKING_TIME), game.board().clone());
        let mut luck = Luck::of(Luck::of(seed, 0).key(), game.turns().len() as u64);
        if let Self::Machine(machine) = self {
            return machine.reply(game, &mut luck);
        }
        let ((name, footing), _) = context.watch(|| match self {
            Self::Random => (any_move(&board, &mut luck, context), Footing::Chance),
            Self::Slips(rate) if luck.happens(*rate) => {
                (any_move(&board, &mut luck, context), Footing::Chance)
            }
            _ => best_move(&board, &mut luck, context),
        });
        game.play(&name)?;
        let guessing = || "It is guessing: no best move could be proved in the time.".to_owned();
        Ok(Reply { footing, remark: (footing == Footing::Guess).then(guessing), bead: None })
    }

    /// How it plays, in words that follow "the computer".
    pub fn manner(&self) -> String {
        match self {
            Self::Perfect => "plays perfectly, as far as it can prove".to_owned(),
            Self::Random => "moves at random".to_owned(),
            Self::Slips(rate) => format!("slips on {} of its moves", percent(*rate)),
            Self::Machine(_) => "draws beads from its matchboxes".to_owned(),
        }
    }
}

/// Reads `perfect`, `random`, `slips`, `slips:0.1` or `slips:10%`.
impl FromStr for Computer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        match text.split_once([':', '=']).unwrap_or((&text, "")) {
            ("perfect", "") => Ok(Self::Perfect),
            ("random", "") => Ok(Self::Random),
            ("slips" | "slipping", "") => Ok(Self::Slips(Self::USUAL_SLIPS)),
            ("slips" | "slipping", rate) => Training::slips(rate).map(Self::Slips),
            _ => Err(Error::new(format!("there is no opponent called `{}`", shortened(&text, 40))).with_help(
                "choose `perfect`, `slips`, `slips:10%`, `random`, `friend`, or the file of a saved machine",
            )),
        }
    }
}

impl Machine {
    fn reply(&self, game: &mut Match, luck: &mut Luck) -> Result<Reply, Error> {
        let reply = |remark, bead| Reply { footing: Footing::Chance, remark, bead };
        if game.board().plays_itself() {
            game.play(&game.example().unwrap_or_default())?;
            return Ok(reply(None, None));
        }
        match self.draw(game.board(), luck)? {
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
    let most = if is_endless { MOST_OF_ENDLESS } else { MOST_DRAWN_FROM };
    board.first_moves(most, &context.sharing(0.25)).map(|(name, _)| name).collect()
}

fn any_move(board: &Board, luck: &mut Luck, context: &Context) -> String {
    let mut names = choices(board, context);
    names.swap_remove(luck.index(names.len()))
}

fn best_move(board: &Board, luck: &mut Luck, context: &Context) -> (String, Footing) {
    let Appraisal { score, best, ledger, .. } =
        board.appraise(Wanted::Cheap, &context.sharing(PROVING_SHARE));
    let mut best: Vec<String> = best.into_iter().map(|turn| turn.name).collect();
    match score {
        Some(Score::Win) if !best.is_empty() => {
            let ends_it = |name: &String| board.play(name).is_ok_and(|(_, to)| to.ending().is_some());
            let last = best.iter().take_while(|_| context.spend(0).is_ok()).position(ends_it);
            (best.swap_remove(last.unwrap_or_else(|| luck.index(best.len()))), Footing::Proof)
        }
        Some(Score::Draw) => (hardest(board, best, luck, context), Footing::Proof),
        Some(Score::Loss) => (hardest(board, choices(board, context), luck, context), Footing::Proof),
        _ => guess(
            board,
            ledger.iter().flat_map(|ledger| &ledger.left).map(u64::to_string).collect(),
            luck,
            context,
        ),
    }
}

/// Of moves that are equally good, the one after which the fewest replies are right.
fn hardest(board: &Board, mut names: Vec<String>, luck: &mut Luck, context: &Context) -> String {
    // The first moves take least, which keeps a game long, so some of them are always weighed.
    let kept = names.len().min(MOST_WEIGHED / 5);
    luck.shuffle(&mut names[kept..]);
    let timely = names.iter().take(MOST_WEIGHED).take_while(|_| context.spend(0).is_ok());
    let weighed = timely.filter_map(|name| {
        let (_, to) = board.play(name).ok()?;
        Some((ease(&to, &context.allowing(WEIGHING_STEPS)), name))
    });
    let ties = weighed.min_set_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
    let is_drawn = board.scene().is_some();
    ties.get(if is_drawn { luck.index(ties.len()) } else { 0 }).map_or(&names[0], |(_, name)| name).clone()
}

/// How likely a player is to find a right move on this board, and how much is left on it.
fn ease(board: &Board, context: &Context) -> (f64, usize) {
    let appraisal = board.appraise(Wanted::Cheap, context);
    let legal = appraisal.legal_moves.and_then(|legal| legal.to_f64()).unwrap_or(MOST_OF_ENDLESS as f64);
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
    (ease, board.scene().map_or(0, |scene| scene.in_play()))
}

/// Whether the board is two copies of one game, where copying each move is a plan that anyone sees.
fn is_mirrored(board: &Board) -> bool {
    let pieces = board.position().map(|position| position.components()).unwrap_or_default();
    !pieces.is_empty() && pieces.iter().counts().values().all(|count| count % 2 == 0)
}

/// A move that a quick look proves to win, or else one that it cannot refute. `names` are tried first.
fn guess(board: &Board, mut names: Vec<String>, luck: &mut Luck, context: &Context) -> (String, Footing) {
    luck.shuffle(&mut names);
    let mut others = choices(board, context);
    luck.shuffle(&mut others);
    names.extend(others);
    let mut open = None;
    for name in names.iter().take_while(|_| context.spend(0).is_ok()) {
        match board.play(name).map(|(_, to)| to.score(&context.sharing(0.3))) {
            Ok(Some(Score::Loss)) => return (name.clone(), Footing::Proof),
            Ok(None) => open = open.or(Some(name)),
            _ => {}
        }
    }
    (open.unwrap_or(&names[0]).clone(), Footing::Guess)
}
