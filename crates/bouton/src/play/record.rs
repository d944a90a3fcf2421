//! A game in progress, with the moves that led there.

use num_traits::Zero;
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Game;
use crate::model::scene::Layout;
use crate::model::{Error, Move};
use crate::two_player::{Board, Score};
use crate::util::words::{brief, count, listed, past_tense, shortened};

/// A move that was made, or might be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Turn {
    /// Its name, which [`Match::play`] reads back.
    #[serde(rename = "move")]
    pub name: String,
    /// The move in words that follow "by".
    pub phrase: String,
}

impl From<Move> for Turn {
    fn from(made: Move) -> Self {
        Self { name: made.name, phrase: made.phrase }
    }
}

/// How a game ended. Seat 0 moved first, and seat 1 second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Ending {
    /// The winner's seat. There is none after a draw.
    pub winner: Option<usize>,
    /// Whether the loser gave up.
    pub resigned: bool,
}

/// A game between two seats, from its start.
#[derive(Clone, Debug)]
pub struct Match {
    /// The start, and the board after each turn.
    boards: Vec<Board>,
    turns: Vec<Turn>,
    resigned: bool,
    bytes: usize,
}

impl Match {
    /// The most bytes that the boards of one game may take.
    pub(crate) const MAX_BYTES: usize = 256 << 20;

    /// A game in which nobody has moved.
    pub fn new(start: Board) -> Self {
        Self { boards: vec![start], turns: Vec::new(), resigned: false, bytes: 0 }
    }

    /// The board now.
    pub fn board(&self) -> &Board {
        &self.boards[self.turns.len()]
    }

    /// The start, and the board after each turn.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The moves so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Each move as it is told afterwards, with what it left where that is short: "took 2, leaving 19".
    pub fn story(&self) -> Vec<String> {
        /// A larger position is not worth writing out to find that it is too long.
        const MAX_BYTES: usize = 4 << 10;
        const MAX_HEAPS: usize = 8;
        let left = |board: &Board| {
            let position = board.position().filter(|_| board.owned_bytes() <= MAX_BYTES)?;
            let heaps: Vec<String> = match position.capabilities().heaps() {
                Some(heaps) => heaps.iter().filter(|size| !size.is_zero()).map(brief).collect(),
                None => return board.scene().filter(|scene| scene.layout != Layout::Numbers)?.what_is_left(),
            };
            (heaps.len() <= MAX_HEAPS)
                .then(|| if heaps.is_empty() { "nothing".to_owned() } else { listed(heaps, "and") })
        };
        let told = |(turn, board): (&Turn, &Board)| {
            let deed = shortened(&past_tense(&turn.phrase), 80);
            match left(board) {
                Some(left) if deed.contains("leaving") => format!("{deed}; that left {left}"),
                Some(left) => format!("{deed}, leaving {left}"),
                None => deed,
            }
        };
        self.turns.iter().zip(&self.boards[1..]).map(told).collect()
    }

    /// The bytes that its boards take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The seat that is to move.
    pub fn mover(&self) -> usize {
        self.turns.len() % 2
    }

    /// How it ended, if it is over.
    pub fn result(&self) -> Option<Ending> {
        let winner = match if self.resigned { Score::Loss } else { self.board().ending()? } {
            Score::Win => Some(self.mover()),
            Score::Draw => None,
            Score::Loss => Some(1 - self.mover()),
        };
        Some(Ending { winner, resigned: self.resigned })
    }

    /// Makes a move as a player typed it. An illegal one is explained, and changes nothing.
    pub fn play(&mut self, text: &str) -> Result<&Turn, Error> {
        self.check_open()?;
        let (made, to) = self.board().play(text).map_err(|error| match (error.help(), self.example()) {
            (None, Some(example)) => {
                error.with_help(format!("one legal move is `{}`", shortened(&example, 60)))
            }
            _ => error,
        })?;
        if self.bytes + to.owned_bytes() > Self::MAX_BYTES {
            let (turns, most) = (count(self.turns.len() as u64), Self::MAX_BYTES >> 20);
            return Err(Error::new(format!(
                "after {turns} moves, the record of this game has reached {most} MiB"
            ))
            .with_help("start a new game from this position"));
        }
        self.bytes += to.owned_bytes();
        self.boards.push(to);
        self.turns.push(made.into());
        Ok(&self.turns[self.turns.len() - 1])
    }

    /// The name of some legal move, to show how they are written.
    pub fn example(&self) -> Option<String> {
        self.board().moves().next().map(|(name, _)| name)
    }

    /// The player to move gives up.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.check_open().map(|()| self.resigned = true)
    }

    /// Takes back the last move, or the resignation, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        if std::mem::take(&mut self.resigned) {
            return true;
        }
        let taken_back = self.turns.pop().and_then(|_| self.boards.pop());
        taken_back.map(|board| self.bytes -= board.owned_bytes()).is_some()
    }

    pub(super) fn check_open(&self) -> Result<(), Error> {
        self.result().map_or(Ok(()), |_| Err(Error::new("the game is over")))
    }
}
