//! How a position looks, and how its moves are made by hand.
//!
//! A game draws itself once, as a [`Scene`]. The page, SVG pictures, the labels of a kit and the terminal all work
//! from that, and none of them knows which game it is.
//!
//! ```
//! use bouton::scene::{Gesture, Scene, Spot, Token};
//!
//! // A path of three vertices, in a game whose moves each remove one edge.
//! let vertices = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0]].map(|at| (Token::Dot, at));
//! let gestures = (0..2).map(|edge| Gesture::Mark(Spot::edge(edge)));
//! let scene = Scene::graph(vertices, [[0, 1], [1, 2]], gestures).unwrap();
//! assert_eq!(scene.cell(Spot::edge(0)).unwrap().at, [1.5, 0.5]);
//! ```

mod cell;
mod gesture;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;
use ts_rs::TS;

use crate::util::words::{counted, listed};

pub use cell::{Cell, Spot, State, Token};
pub use gesture::{Gesture, InputMode};

/// A position as it lies on the table: shapes in their places, and the ones that each move touches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Scene {
    /// How far a medium may rearrange the cells.
    pub layout: Layout,
    /// The cells, in the groups by which a [`Spot`] names them.
    pub rows: Vec<Vec<Cell>>,
    /// The width and the height, where a token is one unit wide.
    pub size: [f64; 2],
    /// How the places of a grid are named in its moves.
    pub rulers: Rulers,
    /// What the cells do not show, such as the most that may be taken now.
    pub note: Option<String>,
    /// How to make a move by hand, where the usual instruction would not say enough.
    pub prompt: Option<String>,
    /// For a game that has no picture, the position in lines of text.
    pub lines: Vec<String>,
    /// What each state of a cell means, for a key.
    pub legend: Vec<(State, &'static str)>,
    /// One for each legal move, in the order of the moves. A scene of [numbers](Layout::Numbers) needs none.
    #[serde(skip)]
    pub gestures: Vec<Gesture>,
}

/// How far a medium may rearrange the cells of a [`Scene`] to make them fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Rows that may wrap, and whose order does not matter.
    #[default]
    Loose,
    /// Rows that may wrap, and that keep their order.
    Stacked,
    /// One row of numbers that may wrap. Each number is the name of its move.
    Numbers,
    /// The rows of a board, which stay as they are.
    Grid,
    /// Vertices and edges, each of which stays where it is put.
    Graph,
}

/// How the places of a grid are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Rulers {
    /// By row and column, from 1 at the top left.
    #[default]
    Numbered,
    /// As on a chessboard, from a1 at the bottom left.
    Chess,
    /// By one number, from 1 in reading order.
    Cells,
}

impl Rulers {
    /// The name of a column, counted from 0.
    pub fn column(self, index: usize) -> String {
        match (self, ('a'..='z').nth(index)) {
            (Self::Chess, Some(letter)) => letter.to_string(),
            _ => (index + 1).to_string(),
        }
    }

    /// The name of one of so many rows, counted from 0 at the top.
    pub fn row(self, index: usize, rows: usize) -> String {
        (if self == Self::Chess { rows - index } else { index + 1 }).to_string()
    }
}

impl Layout {
    /// Whether each cell must be drawn just at its [place](Cell::at).
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Grid | Self::Graph)
    }
}

impl Scene {
    /// The most tokens in a scene. More could not be told apart on a phone, so larger positions are only written.
    pub const MAX_TOKENS: usize = 400;
    /// The most moves, and the most cells that they touch between them. These keep a scene quick to make.
    const MAX_MOVES: usize = 20_000;
    const MAX_TOUCHES: usize = 200_000;

    /// Tokens in rows or on a grid, with a gesture for each legal move. There is no scene if they are too many.
    pub fn new(
        layout: Layout,
        rows: Vec<Vec<Token>>,
        gestures: impl Iterator<Item = Gesture>,
    ) -> Option<Self> {
        let size = [rows.iter().map(Vec::len).max().unwrap_or(0) as f64, rows.len() as f64];
        let place = |(row, tokens): (usize, Vec<Token>)| {
            let cell = |(column, token)| Cell::new(token, [column as f64 + 0.5, row as f64 + 0.5]);
            tokens.into_iter().enumerate().map(cell).collect()
        };
        let rows = rows.into_iter().enumerate().map(place).collect();
        Self { layout, rows, size, ..Self::default() }.with_gestures(gestures)
    }

    /// Vertices at these points, and straight edges between them, with a gesture for each legal move. A token is
    /// one unit wide, so neighbours look best about two units apart. There is no scene if they are too many, or if
    /// an edge names a vertex that is not there.
    pub fn graph(
        vertices: impl IntoIterator<Item = (Token, [f64; 2])>,
        edges: impl IntoIterator<Item = [usize; 2]>,
        gestures: impl Iterator<Item = Gesture>,
    ) -> Option<Self> {
        let vertices: Vec<_> = vertices.into_iter().take(Self::MAX_TOKENS + 1).collect();
        let edge =
            |[from, to]: [usize; 2]| Some((Token::Edge, vec![vertices.get(from)?.1, vertices.get(to)?.1]));
        let edges: Vec<_> = edges.into_iter().take(Self::MAX_TOKENS + 1).map(edge).collect::<Option<_>>()?;
        Self::drawing(vertices, edges, gestures)
    }

    /// The same with lines of any kind, each through its own points. A [blank](Token::Blank) vertex or line is not
    /// seen, but keeps its room, so that the picture stays still as the game goes on.
    pub fn drawing(
        vertices: impl IntoIterator<Item = (Token, [f64; 2])>,
        lines: impl IntoIterator<Item = (Token, Vec<[f64; 2]>)>,
        gestures: impl Iterator<Item = Gesture>,
    ) -> Option<Self> {
        let mut vertices: Vec<_> = vertices.into_iter().take(Self::MAX_TOKENS + 1).collect();
        let mut lines: Vec<_> = lines.into_iter().take(Self::MAX_TOKENS + 1).collect();
        let mut points: Vec<&mut [f64; 2]> = vertices
            .iter_mut()
            .map(|(_, at)| at)
            .chain(lines.iter_mut().flat_map(|(_, path)| path))
            .collect();
        let mut size = [1.0; 2];
        for (axis, length) in size.iter_mut().enumerate() {
            let least = points.iter().map(|point| point[axis]).fold(f64::INFINITY, f64::min);
            for point in &mut points {
                // Thousandths are fine enough, and keep the text of a scene short.
                point[axis] = ((point[axis] + 0.5 - least) * 1000.0).round() / 1000.0;
                *length = f64::max(*length, point[axis] + 0.5);
            }
        }
        let vertices = vertices.into_iter().map(|(token, at)| Cell::new(token, at)).collect();
        let lines = lines
            .into_iter()
            .map(|(token, path)| (!path.is_empty()).then(|| Cell::line(token, path)))
            .collect::<Option<_>>()?;
        Self { layout: Layout::Graph, rows: vec![vertices, lines], size, ..Self::default() }
            .with_gestures(gestures)
    }

    /// Numbers with their states, in lines of so many `columns`. The [live](State::Live) ones are the legal moves.
    pub fn numbers(numbers: impl IntoIterator<Item = (u64, State)>, columns: usize) -> Self {
        let cell = |(index, (number, state)): (usize, (u64, State))| {
            let at = [(index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5];
            Cell { state, ..Cell::new(Token::Number(number), at) }
        };
        let row: Vec<Cell> = numbers.into_iter().enumerate().map(cell).collect();
        let size = [columns as f64, row.len().div_ceil(columns) as f64];
        Self { layout: Layout::Numbers, rows: vec![row], size, ..Self::default() }
    }

    /// A position that is described and not drawn. It is played from a list of its moves.
    pub fn written(lines: Vec<String>) -> Self {
        Self { lines, ..Self::default() }
    }

    fn with_gestures(mut self, gestures: impl Iterator<Item = Gesture>) -> Option<Self> {
        if self.rows.iter().map(|row| row.len().max(1)).sum::<usize>() > Self::MAX_TOKENS {
            return None;
        }
        let mut touches = 0;
        for gesture in gestures {
            touches += gesture.weight();
            if self.gestures.len() == Self::MAX_MOVES || touches > Self::MAX_TOUCHES {
                return None;
            }
            self.gestures.push(gesture);
        }
        Some(self)
    }

    /// The same scene with a [note](Self::note).
    #[must_use]
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// The same scene with a [prompt](Self::prompt).
    #[must_use]
    pub fn with_prompt(self, prompt: impl Into<String>) -> Self {
        Self { prompt: Some(prompt.into()), ..self }
    }

    /// The same scene with other rulers.
    #[must_use]
    pub fn with_rulers(self, rulers: Rulers) -> Self {
        Self { rulers, ..self }
    }

    /// The same graph with a short text on each vertex, in their order. A blank one stays blank.
    #[must_use]
    pub fn with_labels(mut self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        for (vertex, label) in self.rows.iter_mut().take(1).flatten().zip(labels) {
            vertex.label =
                Some(label.to_string()).filter(|label| vertex.token != Token::Blank && !label.is_empty());
        }
        self
    }

    /// Whether it has a picture, and not only [lines](Self::lines) of text.
    pub fn is_drawn(&self) -> bool {
        !self.rows.is_empty()
    }

    /// The cell at a spot, if there is one.
    pub fn cell(&self, spot: Spot) -> Option<&Cell> {
        self.rows.get(spot.row)?.get(spot.column)
    }

    /// The token of the first cell, which in a scene of rows is typical of the rest.
    pub fn first_token(&self) -> Option<Token> {
        self.rows.iter().flatten().next().map(|cell| cell.token)
    }

    /// The spots that the move of this name touches. `names` are those of the legal moves, in their order.
    pub fn spots_of(&self, name: &str, names: impl Iterator<Item = String>) -> Option<Vec<Spot>> {
        if self.layout == Layout::Numbers {
            let token = Token::Number(name.parse().ok()?);
            let column = self.rows[0].iter().position(|cell| cell.token == token)?;
            return Some(vec![Spot { row: 0, column }]);
        }
        let (gesture, _) = self.gestures.iter().zip(names).find(|(_, legal)| legal == name)?;
        Some(gesture.spots().collect())
    }

    /// Rows of one token, unless they are too many or too long to draw.
    pub(crate) fn rows_of(token: Token, sizes: &[BigUint]) -> Option<Vec<Vec<Token>>> {
        if sizes.len() > Self::MAX_TOKENS {
            return None;
        }
        let length = |size: &BigUint| size.to_usize().filter(|&size| size <= Self::MAX_TOKENS);
        sizes.iter().map(|size| Some(vec![token; length(size)?])).collect()
    }

    /// What each token that is still in the game is called.
    pub(crate) fn nouns_in_play(&self) -> impl Iterator<Item = &'static str> {
        let is_left = |cell: &&Cell| self.layout != Layout::Numbers || cell.state == State::Live;
        // A piece that moves about uses nothing up.
        let has_piece = self.rows.iter().flatten().any(|cell| cell.token == Token::Piece);
        self.rows
            .iter()
            .flatten()
            .filter(move |_| !has_piece)
            .filter(is_left)
            .filter_map(|cell| cell.token.noun_in_play())
    }

    /// The count of each kind of those tokens, as in "4 dots and 5 edges", if there are any.
    pub(crate) fn what_is_left(&self) -> Option<String> {
        let counts = self.nouns_in_play().counts();
        let kinds = self.nouns_in_play().unique().map(|noun| counted(counts[noun] as u64, noun));
        (!counts.is_empty()).then(|| listed(kinds, "and"))
    }

    /// The rows in characters, with only the legal ones of a row of numbers. A graph has no rows.
    pub fn text_rows(&self) -> Vec<String> {
        let is_shown = |cell: &&Cell| self.layout != Layout::Numbers || cell.state == State::Live;
        let line = |row: &Vec<Cell>| {
            let glyphs: String = row.iter().filter(is_shown).map(|cell| cell.token.glyph()).collect();
            glyphs.strip_prefix(' ').unwrap_or(&glyphs).to_owned()
        };
        if self.layout == Layout::Graph { Vec::new() } else { self.rows.iter().map(line).collect() }
    }
}
