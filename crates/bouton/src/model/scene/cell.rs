//! The things that lie on the table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One shape of a [`Scene`](super::Scene). It is also the region that a player touches.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Cell {
    /// Its shape.
    pub token: Token,
    /// Its centre, as x and y from the top left, where a token is one unit wide.
    pub at: [f64; 2],
    /// For an edge, the points that it runs through.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub path: Option<Vec<[f64; 2]>>,
    /// A short text on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub label: Option<String>,
    /// What it is to the player to move.
    pub state: State,
    /// The other cells that touching it removes, or for a piece the cells that it can go to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub reach: Option<Vec<Spot>>,
    /// The illegal move that touching it stands for, so that the game can say why that is refused.
    #[serde(skip)]
    pub forbidden_move: Option<String>,
}

impl Cell {
    pub(super) fn new(token: Token, at: [f64; 2]) -> Self {
        Self { token, at, path: None, label: None, state: State::Idle, reach: None, forbidden_move: None }
    }

    pub(super) fn edge(from: [f64; 2], to: [f64; 2]) -> Self {
        let middle = [0, 1].map(|axis| f64::midpoint(from[axis], to[axis]));
        Self { path: Some(vec![from, to]), ..Self::new(Token::Edge, middle) }
    }
}

/// The shapes that every medium can draw. A game chooses among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Token {
    /// A counter, as of a heap.
    Counter,
    /// A bar that can be crossed out.
    Bar,
    /// The first bar under a stroke.
    Struck,
    /// A further bar under the same stroke.
    AlsoStruck,
    /// An empty cell.
    Empty,
    /// A cell marked X.
    Cross,
    /// A cell marked O.
    Nought,
    /// A cell with a white pawn.
    White,
    /// A cell with a black pawn.
    Black,
    /// A filled square.
    Square,
    /// A filled square with a warning on it.
    Poison,
    /// Nothing at all: a hole in a grid.
    Blank,
    /// A vertex of a graph.
    Dot,
    /// An edge of a graph.
    Edge,
    /// A number that can be named.
    Number(u64),
}

impl Token {
    /// What it is called, if it is still in the game.
    pub(crate) fn noun_in_play(self) -> Option<&'static str> {
        match self {
            Self::Counter => Some("counter"),
            Self::Bar => Some("bar"),
            Self::Empty => Some("cell"),
            Self::Square | Self::Poison => Some("square"),
            Self::Dot => Some("dot"),
            Self::Edge => Some("edge"),
            Self::Number(_) => Some("number"),
            Self::Struck
            | Self::AlsoStruck
            | Self::Cross
            | Self::Nought
            | Self::White
            | Self::Black
            | Self::Blank => None,
        }
    }

    /// The token in characters, after the one that parts it from the token before.
    pub fn glyph(self) -> String {
        let glyph = match self {
            Self::Counter => " ●",
            Self::Bar => " │",
            Self::Struck => " ┼",
            Self::AlsoStruck => "─┼",
            Self::Empty => " ·",
            Self::Cross => " X",
            Self::Nought => " O",
            Self::White => " W",
            Self::Black => " B",
            Self::Square => " ■",
            Self::Poison => " ✕",
            Self::Blank => "  ",
            Self::Dot => " ○",
            Self::Edge => " ─",
            Self::Number(number) => return format!(" {number}"),
        };
        glyph.to_owned()
    }
}

/// What a [`Cell`] is to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum State {
    /// Some legal move touches it.
    Live,
    /// No legal move touches it now.
    Idle,
    /// It is a number that has been named and still matters.
    Named,
    /// It is a number that can never be named again.
    Gone,
}

/// Which cell of a scene is meant. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct Spot {
    /// From the top. In a graph, row 0 holds the vertices and row 1 the edges.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Spot {
    /// A vertex of a graph, by its index in the list that the scene was given.
    pub fn vertex(index: usize) -> Self {
        Self { row: 0, column: index }
    }

    /// An edge of a graph, in the same way.
    pub fn edge(index: usize) -> Self {
        Self { row: 1, column: index }
    }
}
