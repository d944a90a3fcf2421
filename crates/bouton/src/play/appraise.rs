//! What best play makes of a board, and of each of its moves.

use std::collections::HashMap;
use std::time::Duration;

use num_bigint::BigUint;
use serde::Serialize;
use ts_rs::TS;

use super::{THINKING_TIME, Turn};
use crate::engine::{Context, Position};
use crate::model::{Answer, Ledger, Outcome, Question, Stop, Wanted, Working};
use crate::two_player::{Board, Score, Solution};
use crate::util::words::{counted, serialize_decimal, shortened};

/// For writing moves out, even where finding them took all the time.
const LISTING_TIME: Duration = Duration::from_millis(100);

/// What best play makes of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Appraisal {
    /// For the player to move, if that is known.
    pub score: Option<Score>,
    /// Moves that keep a win or a draw, in ascending order.
    pub best: Vec<Turn>,
    /// Whether those are known to be all of them.
    pub complete: bool,
    /// The score and the first best moves, in a sentence.
    pub verdict: String,
    /// How that is known. Indented lines are tables.
    pub reason: String,
    /// The arithmetic in the reason.
    pub working: Option<Working>,
    /// The Grundy value, where it came free.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub grundy: Option<BigUint>,
    /// The number of legal moves, where that is finite and cheap to know.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub legal_moves: Option<BigUint>,
    /// Why something is missing, if anything is.
    pub stopped: Option<Stop>,
    #[serde(skip)]
    pub(super) ledger: Option<Ledger>,
}

/// A legal move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Prospect {
    /// Its name.
    #[serde(rename = "move")]
    pub name: String,
    /// The position that it leaves, cut short if it is long.
    pub to: String,
    /// For the player who makes it, if that is known.
    pub score: Option<Score>,
}

impl Board {
    /// Who wins, and with which of the `wanted` moves. Without a time limit it takes [`THINKING_TIME`].
    pub fn appraise(&self, wanted: Wanted, context: &Context) -> Appraisal {
        let mut appraisal = match self.position() {
            Some(position) => self.by_solver(&position, wanted, &context.with_default_time(THINKING_TIME)),
            None => self.by_solution(),
        };
        appraisal.verdict = appraisal.words(self.ending().is_some());
        appraisal
    }

    fn by_solver(&self, position: &Position, wanted: Wanted, context: &Context) -> Appraisal {
        let ask = |wanted| {
            position
                .answer(&Question::default().with_convention(self.convention()).with_moves(wanted), context)
        };
        let mut answer = ask(wanted);
        let lacks_move = |answer: &Answer| answer.winning_moves.is_empty() && !answer.complete;
        // A quick look gives up on a hard move, though there may be time for it.
        if wanted == Wanted::Cheap
            && answer.outcome == Outcome::N
            && lacks_move(&answer)
            && answer.stopped.is_none()
        {
            answer = Some(ask(Wanted::One)).filter(|again| again.outcome == Outcome::N).unwrap_or(answer);
        }
        let found = answer.winning_moves.len();
        let best: Vec<Turn> = timely(answer.winning_moves, &context.with_time_at_least(LISTING_TIME))
            .filter_map(|win| Some(self.as_drawn(win).ok()?.into()))
            .collect();
        Appraisal {
            score: match answer.outcome {
                Outcome::N => Some(Score::Win),
                Outcome::P => Some(Score::Loss),
                Outcome::Unknown => None,
            },
            complete: answer.complete && best.len() == found,
            best,
            verdict: String::new(),
            reason: answer.reason,
            working: answer.working,
            grundy: answer.grundy,
            legal_moves: answer.legal_moves,
            stopped: answer.stopped,
            ledger: answer.ledger,
        }
    }

    /// For a game that is not impartial.
    fn by_solution(&self) -> Appraisal {
        let Solution { score, best, reason } = self.solution().unwrap_or_else(|| by_every_game(self));
        Appraisal {
            score: Some(score),
            best: best.iter().filter_map(|name| Some(self.play(name).ok()?.0.into())).collect(),
            complete: true,
            verdict: String::new(),
            reason,
            working: None,
            grundy: None,
            legal_moves: Some(self.moves().count().into()),
            stopped: None,
            ledger: None,
        }
    }

    /// The first `most` legal moves with their scores, and then any further best ones of its `appraisal`.
    /// Moves that the appraisal leaves open share the time, and the list ends where that runs out.
    pub fn prospects(&self, appraisal: &Appraisal, most: usize, context: &Context) -> Vec<Prospect> {
        let context = context.with_default_time(THINKING_TIME).with_time_at_least(LISTING_TIME);
        let probing = context.with_time_share(0.7);
        let is_best = |name: &String| appraisal.best.iter().any(|best| best.name == *name);
        let refuted = || appraisal.ledger.iter().flat_map(|ledger| &ledger.refuted);
        let first: Vec<(String, Self)> = self.first_moves(most, &context.with_time_share(0.3)).collect();
        let is_further = |name: &&String| first.iter().all(|(listed, _)| listed != *name);
        let further: Vec<&String> =
            appraisal.best.iter().map(|best| &best.name).filter(is_further).take(most).collect();
        let count = first.len();
        let prospect = |(index, (name, to)): (usize, (String, Self))| {
            let score = match appraisal.score {
                score if is_best(&name) => score,
                _ if refuted().any(|refuted| name.parse() == Ok(refuted.named)) => Some(Score::Loss),
                _ if appraisal.complete && self.position().is_some() => Some(Score::Loss),
                _ => {
                    to.score(&probing.with_time_share(2.0 / (count + 1 - index) as f64)).map(Score::opposite)
                }
            };
            Prospect { name, to: shortened(&to.notation(), 200), score }
        };
        let further = further.into_iter().filter_map(|name| Some((name.clone(), self.play(name).ok()?.1)));
        timely(first.into_iter().chain(further), &context).enumerate().map(prospect).collect()
    }

    /// For the player to move, if the time allows.
    pub(super) fn score(&self, context: &Context) -> Option<Score> {
        self.ending()
            .or_else(|| context.check_stop().ok().and_then(|()| self.appraise(Wanted::None, context).score))
    }

    /// At least one move, and then no more than the time and a few megabytes allow.
    pub(crate) fn first_moves(&self, most: usize, context: &Context) -> impl Iterator<Item = (String, Self)> {
        let most = most.min((8 << 20) / (self.owned_bytes() + 1) + 1);
        timely(self.moves().take(most), context)
    }
}

/// The first item, and then as many as the time allows.
fn timely<T>(items: impl IntoIterator<Item = T>, context: &Context) -> impl Iterator<Item = T> {
    let numbered = items.into_iter().enumerate();
    numbered.take_while(|(index, _)| *index == 0 || context.check_stop().is_ok()).map(|(_, item)| item)
}

fn by_every_game(board: &Board) -> Solution {
    let mut known = HashMap::new();
    let score = best_score(board, &mut known);
    let keeps = board
        .moves()
        .filter(|(_, to)| score != Score::Loss && best_score(to, &mut known).opposite() == score);
    let reason = "A search has followed every way that the game can go.".to_owned();
    Solution { score, best: keeps.map(|(name, _)| name).collect(), reason }
}

fn best_score(board: &Board, known: &mut HashMap<Board, Score>) -> Score {
    let alike = board.alike();
    if let Some(&score) = known.get(&alike) {
        return score;
    }
    let best = board.moves().map(|(_, to)| best_score(&to, known).opposite()).max();
    let score = best.or_else(|| board.ending()).unwrap_or(Score::Draw);
    known.insert(alike, score);
    score
}

impl Appraisal {
    fn words(&self, is_over: bool) -> String {
        let at_least = if self.complete { "" } else { "at least " };
        let moves = match &self.best[..] {
            [] => String::new(),
            [only] => only.phrase.clone(),
            [first, second] if self.complete => format!("{} or by {}", first.phrase, second.phrase),
            [first, rest @ ..] => {
                format!("{}, or by {at_least}{}", first.phrase, counted(rest.len() as u64, "other move"))
            }
        };
        match self.score {
            None => "It is not known who wins from here.".to_owned(),
            Some(Score::Draw) if is_over => "The game is over, and drawn.".to_owned(),
            Some(Score::Win) if is_over => "There is no move, so the player to move has won.".to_owned(),
            Some(Score::Loss) if is_over => "There is no move, so the player to move has lost.".to_owned(),
            Some(Score::Loss) => "Against best play, every move loses.".to_owned(),
            Some(Score::Draw) => format!("The player to move can draw, by {moves}."),
            Some(Score::Win) if moves.is_empty() => {
                "The player to move can win, but no winning move was found.".to_owned()
            }
            Some(Score::Win) => format!("The player to move wins by {moves}."),
        }
    }
}
