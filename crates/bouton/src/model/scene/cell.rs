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
    /// For an arrow, the corners of its head, from the tip on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub head: Option<[[f64; 2]; 3]>,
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
    /// The move that touching it stands for where no gesture says so: one that another cell has too, or an illegal
    /// one, so that the game can say why that is refused.
    #[serde(skip)]
    pub stands_for: Option<String>,
}

impl Cell {
    pub(super) fn new(token: Token, at: [f64; 2]) -> Self {
        Self {
            token,
            at,
            path: None,
            head: None,
            label: None,
            state: State::Idle,
            reach: None,
            stands_for: None,
        }
    }

    /// A line through at least one point.
    pub(super) fn line(token: Token, path: Vec<[f64; 2]>) -> Self {
        let middle =
            [0, 1].map(|axis| f64::midpoint(path[(path.len() - 1) / 2][axis], path[path.len() / 2][axis]));
        let head = arrowhead(&path).filter(|_| token == Token::Arrow);
        Self { head, path: (token != Token::Blank).then_some(path), ..Self::new(token, middle) }
    }
}

/// The head ends at the rim of a vertex.
fn arrowhead(path: &[[f64; 2]]) -> Option<[[f64; 2]; 3]> {
    let (&end, before) = path.split_last()?;
    let distance = |point: &[f64; 2]| (point[0] - end[0]).hypot(point[1] - end[1]);
    let from = before.iter().rfind(|point| distance(point) > 0.5)?;
    let [dx, dy] = [0, 1].map(|axis| (from[axis] - end[axis]) / distance(from));
    Some(
        [(0.4, 0.0), (0.72, 0.14), (0.72, -0.14)]
            .map(|(back, aside)| [end[0] + back * dx - aside * dy, end[1] + back * dy + aside * dx]),
    )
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
    /// A small vertex, in a game that is played on the edges.
    Joint,
    /// A vertex with the one piece of the game on it.
    Piece,
    /// A vertex that is out of play.
    Knot,
    /// A line that is only seen, and never touched.
    Ink,
    /// An edge that leads from its first point to its last.
    Arrow,
    /// The line that a picture stands on.
    Ground,
    /// A coin that shows heads.
    Heads,
    /// A coin that shows tails.
    Tails,
    /// The left half of a domino.
    DominoLeft,
    /// The right half of a domino.
    DominoRight,
    /// The top half of a domino.
    DominoTop,
    /// The bottom half of a domino.
    DominoBottom,
    /// A round post of the first side.
    RedPost,
    /// A square post of the second side.
    BluePost,
    /// A line of the first side.
    RedBridge,
    /// A line of the second side.
    BlueBridge,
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
            Self::Heads => Some("head"),
            _ => None,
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
            Self::Joint | Self::Knot => " •",
            Self::Edge | Self::Ink | Self::Ground | Self::RedBridge | Self::BlueBridge => " ─",
            Self::Arrow => " →",
            Self::Heads => " H",
            Self::Tails => " T",
            Self::DominoLeft => " ╺",
            Self::DominoRight => "━╸",
            Self::DominoTop => " ╻",
            Self::DominoBottom => " ╹",
            Self::RedPost | Self::Piece => " ●",
            Self::BluePost => " □",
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
