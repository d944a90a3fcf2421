//! What is known about a position, and how.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::{Advice, Convention, Question, Stop, Wanted, Working};
use crate::util::words::{count, serialize_decimal};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Outcome {
    /// The player to move (the *next* player) wins.
    N,
    /// The player to move loses: the *previous* player wins.
    P,
    /// Not decided.
    #[serde(rename = "unknown")]
    Unknown,
}

impl Outcome {
    /// N if the player to move wins, and otherwise P.
    pub fn from_win(wins: bool) -> Self {
        if wins { Self::N } else { Self::P }
    }
}

/// A move and the position that it leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Move {
    /// The number named or taken, or other short text.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after the move, in the notation.
    pub to: String,
    /// The move in words that follow "wins by".
    #[serde(skip)]
    pub phrase: String,
}

impl Move {
    /// A move from its three texts.
    pub fn new(name: String, to: String, phrase: String) -> Self {
        Self { name, to, phrase }
    }
}

/// The kind of argument behind an answer, from the lightest to the heaviest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A theorem or formula.
    #[default]
    Theorem,
    /// A proved period.
    Period,
    /// A table of all smaller positions.
    Table,
    /// Exhaustive search.
    Search,
}

/// The method and cost of an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Stats {
    /// How the outcome is known.
    pub method: Method,
    /// The positions that were evaluated.
    pub positions: u64,
}

impl Stats {
    /// The cost of a search of this many positions.
    pub fn search(positions: u64) -> Self {
        Self { method: Method::Search, positions }
    }

    /// The cost of a table of this many positions.
    pub fn table(positions: u64) -> Self {
        Self { method: Method::Table, positions }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self { method: self.method.max(other.method), positions: self.positions + other.positions }
    }
}

/// How far an undecided position has got whose moves are numbers without end. Every move that is not listed as
/// undecided has been proved to lose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Ledger {
    /// The moves that were refuted one by one.
    pub refuted: Vec<Refuted>,
    /// The moves that were being worked on.
    pub left: Vec<u64>,
    /// From here on, moves that are coprime to the gcd may win.
    pub coprime_from: Option<u64>,
    /// From here on, the other moves were not reached.
    pub others_from: Option<u64>,
}

/// A move that loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Refuted {
    /// The number named.
    #[serde(rename = "move")]
    pub named: u64,
    /// A reply that wins. There is none here if the move leaves an ender.
    pub answer: Option<u64>,
}

/// How the player who is not to move wins a P-position whose moves are numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Strategy {
    /// Moves in ascending order, each with its answer.
    pub refuted: Vec<Refuted>,
    /// Why all the other moves lose, if there are any.
    pub others: Option<String>,
}

/// What others have said of a position. No verdict ever rests on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Published {
    /// What they say.
    pub claim: String,
    /// Who says so.
    pub source: String,
}

impl Published {
    /// Claims in words, with a line for each source.
    pub fn words(published: &[Self]) -> Vec<String> {
        let line = |same: &[Self]| {
            let claims: Vec<&str> = same.iter().map(|published| published.claim.as_str()).collect();
            format!("Published, but not proved here ({}): {}", same[0].source, claims.join(" "))
        };
        published.chunk_by(|one, other| one.source == other.source).map(line).collect()
    }
}

/// What is known about a position, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Answer {
    /// The position in canonical notation.
    pub position: String,
    /// Whether this is about misère play.
    pub misere: bool,
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, where it was free or asked for. In misère play it is the misère value.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub grundy: Option<BigUint>,
    /// Winning moves in ascending order.
    pub winning_moves: Vec<Move>,
    /// Whether those are known to be all of them.
    pub complete: bool,
    /// The number of legal moves, where that is finite and cheap to know.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub legal_moves: Option<BigUint>,
    /// How the outcome is known, and what is missing. It may have several lines.
    pub reason: String,
    /// Why something that was asked for is missing, if anything is.
    pub stopped: Option<Stop>,
    /// The method and cost.
    pub stats: Stats,
    /// For an undecided position with infinitely many moves, those refuted and those left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub ledger: Option<Ledger>,
    /// For a P-position, the answers to its moves, where the game lists them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub strategy: Option<Strategy>,
    /// For an undecided position, what has been published about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Published>>", optional)]
    pub published: Vec<Published>,
    /// The arithmetic in the reason, where it can be drawn.
    #[serde(skip)]
    pub working: Option<Working>,
    /// What would find more, where the answer is short of something without having been stopped.
    #[serde(skip)]
    pub advice: Option<Advice>,
}

impl Answer {
    /// The most winning moves that are ever listed.
    pub const MAX_MOVES: usize = 100_000;
    /// Listing ends once the moves' text passes this many bytes.
    pub(crate) const MAX_MOVE_TEXT: usize = 32 << 20;

    /// An answer that lists no moves yet.
    pub fn new(position: String, question: &Question, outcome: Outcome, reason: String) -> Self {
        let misere = question.convention == Convention::Misere;
        Self {
            position,
            misere,
            outcome,
            grundy: (outcome == Outcome::P && (!misere || question.grundy)).then(BigUint::default),
            winning_moves: Vec::new(),
            complete: outcome == Outcome::P,
            legal_moves: None,
            reason,
            stopped: None,
            stats: Stats::default(),
            ledger: None,
            strategy: None,
            published: Vec::new(),
            working: None,
            advice: None,
        }
    }

    /// The answer that nothing is known.
    pub fn unknown(position: String, question: &Question, stop: Stop) -> Self {
        let mut answer = Self::new(position, question, Outcome::Unknown, String::new());
        answer.stop_short("Not decided", stop);
        answer
    }

    /// Takes the `wanted` ones of `moves`, which are all the winning moves in ascending order.
    pub fn list(&mut self, wanted: Wanted, moves: impl Iterator<Item = Result<Move, Stop>>) {
        let (most, most_text) = match wanted {
            _ if self.outcome == Outcome::P => return,
            Wanted::None => return,
            Wanted::Least | Wanted::One => (1, usize::MAX),
            Wanted::Cheap => (100, 1 << 20),
            Wanted::All => (Self::MAX_MOVES, Self::MAX_MOVE_TEXT),
        };
        let (mut text, mut skipped) = (0, None);
        for found in moves {
            match found {
                Ok(_) if self.winning_moves.len() == most || text > most_text => {
                    return self.too_many(wanted);
                }
                Ok(winning) => {
                    text += winning.name.len() + winning.to.len();
                    self.winning_moves.push(winning);
                }
                Err(stop @ Stop::Skipped(_)) => {
                    skipped.get_or_insert(stop);
                    continue;
                }
                Err(stop) => return self.cut_off(wanted, stop),
            }
            if most == 1 {
                if let Some(stop) = skipped.filter(|_| wanted == Wanted::Least) {
                    self.stop_short("That move may not be the least", stop);
                }
                return;
            }
        }
        match skipped {
            Some(stop) => self.cut_off(wanted, stop),
            None => self.complete = true,
        }
    }

    fn too_many(&mut self, wanted: Wanted) {
        let listed = count(self.winning_moves.len() as u64);
        if wanted == Wanted::All {
            let limit = format!("the list ends at {listed}, as there are too many");
            self.stop_short("Not all winning moves are listed", Stop::Beyond(limit));
        } else {
            self.add_reason(&format!("There are more winning moves than the {listed} listed."));
        }
    }

    fn cut_off(&mut self, wanted: Wanted, stop: Stop) {
        let none_found = self.winning_moves.is_empty();
        let missing = if none_found { "No winning move was found" } else { "Other moves may win too" };
        // Cheap moves are an extra, so falling short of them counts only if the user's limit did it.
        let by_user = matches!(stop, Stop::Time | Stop::Interrupted);
        if wanted != Wanted::Cheap || by_user {
            self.stop_short(missing, stop);
        } else {
            self.add_reason(&format!("{missing}: {stop}."));
            self.advice = if stop == Stop::Effort { Some(Advice::AskForMoves) } else { stop.advice() };
        }
    }

    /// Records that something asked for is `missing`, and why.
    pub fn stop_short(&mut self, missing: &str, stop: Stop) {
        self.add_reason(&format!("{missing}: {stop}."));
        self.stopped.get_or_insert(stop);
    }

    /// Adds a line to the reason.
    pub fn add_reason(&mut self, line: &str) {
        if !self.reason.is_empty() {
            self.reason.push('\n');
        }
        self.reason.push_str(line);
    }
}
