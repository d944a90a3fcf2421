//! The list of the games.

use bouton::{Board, Context, Convention, Error, GameEntry};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, Request, Response, Scope, Task};

/// Lists every game that has a name in the notation.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GamesRequest {}

/// The games, in the order of the registry.
#[derive(Serialize, TS)]
pub struct GameList {
    /// One for each game.
    pub games: Vec<ListedGame>,
}

/// One game of the registry.
#[derive(Serialize, TS)]
pub struct ListedGame {
    /// The word that starts its positions.
    pub name: &'static str,
    /// A small position, in the notation.
    pub example: &'static str,
    /// The rules of that position, in words.
    pub rules: String,
    /// Whether both players have the same moves. Only such a game can be solved and summed.
    pub impartial: bool,
}

impl ListedGame {
    fn of(entry: &GameEntry) -> Result<Self, Error> {
        let rules = Board::read(entry.example(), Convention::Normal)?.rules();
        Ok(Self { name: entry.name(), example: entry.example(), rules, impartial: entry.is_impartial() })
    }
}

impl Request for GamesRequest {
    type Result = GameList;

    fn prepare(self, _: &Scope, _: &Context) -> Result<Task<GameList>, Refusal> {
        let games = bouton::games().map(ListedGame::of).collect::<Result<_, _>>()?;
        Ok(Box::new(|_| Ok(Response::whole(GameList { games }))))
    }
}
