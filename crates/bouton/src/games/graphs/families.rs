//! Graphs that have a name, such as `grid:3x5`.

use std::f64::consts::TAU;
use std::fmt::{self, Display};

use itertools::{Itertools, iproduct};

use super::layout::SPACING;
use crate::engine::notation::{Text, nearest};
use crate::model::Error;
use crate::util::size::saturating_usize;

const EXAMPLES: [&str; 8] = [
    "path:7",
    "cycle:7",
    "complete:5",
    "bipartite:3,4",
    "grid:3x5",
    "queens:8",
    "petersen:9,2",
    "graph6:IheA@GUAo",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Path(usize),
    Cycle(usize),
    Complete(usize),
    Bipartite(usize, usize),
    /// Rows and columns, numbered in reading order.
    Grid(usize, usize),
    Queens(usize, usize),
    /// The outer cycle comes first, and then the inner vertices, each joined to those so many steps away.
    Petersen(usize, usize),
}

impl Family {
    /// How a word should have been written, if it looks like a family without its colon.
    pub(super) fn meant_by(word: &str) -> Option<String> {
        let word = word.to_lowercase();
        if word
            .split_once('x')
            .is_some_and(|(rows, columns)| rows.parse::<u64>().is_ok() && columns.parse::<u64>().is_ok())
        {
            return Some(format!("grid:{word}"));
        }
        let name = word.trim_end_matches(|c: char| c.is_ascii_digit());
        EXAMPLES
            .into_iter()
            .find(|example| {
                example.split(':').next() == Some(name) || example.split(':').next() == Some(&word)
            })
            .map(str::to_owned)
    }

    pub(super) fn read(name: Text<'_>, parameter: Text<'_>) -> Result<Self, Error> {
        let kind = name.as_str().to_lowercase();
        let names = EXAMPLES.map(|example| example.split(':').next().unwrap_or_default());
        let Some(example) = names.iter().position(|&known| known == kind).map(|at| EXAMPLES[at]) else {
            let help = match nearest(&kind, names) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the families are written as in {}", EXAMPLES.join(" ")),
            };
            return Err(name
                .error(format!("no family of graphs is called {}", name.quoted()))
                .with_help(help));
        };
        let wrong = |cause: &str| parameter.error(cause).with_help(format!("as in `{example}`"));
        let pieces = match [",", "x", "X", "×"].iter().find_map(|sign| parameter.split_once(sign)) {
            Some((first, second)) => vec![first, second],
            None => vec![parameter],
        };
        if pieces.iter().any(|piece| piece.trim().is_empty()) {
            return Err(wrong("a number is missing"));
        }
        let number =
            |piece: &Text<'_>| Ok(saturating_usize(piece.trim().number()?.try_into().unwrap_or(u64::MAX)));
        Ok(match (kind.as_str(), &pieces.iter().map(number).collect::<Result<Vec<_>, Error>>()?[..]) {
            ("path", &[vertices]) => Self::Path(vertices),
            ("cycle", &[..3]) => return Err(wrong("a cycle has at least 3 vertices")),
            ("cycle", &[vertices]) => Self::Cycle(vertices),
            ("complete", &[vertices]) => Self::Complete(vertices),
            ("bipartite", &[left, right]) => Self::Bipartite(left, right),
            ("grid", &[rows, columns]) => Self::Grid(rows, columns),
            ("queens", &[side]) => Self::Queens(side, side),
            ("queens", &[rows, columns]) => Self::Queens(rows, columns),
            ("petersen", &[outer, step]) if outer >= 3 && (1..outer).contains(&step) => {
                Self::Petersen(outer, step)
            }
            ("petersen", &[_, _]) => {
                return Err(wrong("the cycle has at least 3 vertices, and the step is from 1 to one less"));
            }
            _ => return Err(wrong(&format!("that is not how `{kind}` is given its size"))),
        })
    }

    pub(super) fn vertices(self) -> usize {
        match self {
            Self::Path(vertices) | Self::Cycle(vertices) | Self::Complete(vertices) => vertices,
            Self::Bipartite(left, right) => left.saturating_add(right),
            Self::Grid(rows, columns) | Self::Queens(rows, columns) => rows.saturating_mul(columns),
            Self::Petersen(outer, _) => outer.saturating_mul(2),
        }
    }

    /// Lazily, so that too many can be refused. It must have been checked that the vertices are not too many.
    pub(super) fn edges(self) -> Box<dyn Iterator<Item = [usize; 2]>> {
        let board = |rows: usize, columns: usize, steps: &'static [(usize, isize)], most: usize| {
            iproduct!(0..rows * columns, steps).flat_map(move |(cell, &(down, across))| {
                (1..=most).map_while(move |far| {
                    let row = Some(cell / columns + far * down).filter(|&row| row < rows)?;
                    let column = (cell % columns)
                        .checked_add_signed(far as isize * across)
                        .filter(|&it| it < columns)?;
                    Some([cell, row * columns + column])
                })
            })
        };
        match self {
            Self::Path(vertices) => Box::new((1..vertices).map(|to| [to - 1, to])),
            Self::Cycle(vertices) => Box::new((0..vertices).map(move |from| [from, (from + 1) % vertices])),
            Self::Complete(vertices) => {
                Box::new((0..vertices).flat_map(|to| (0..to).map(move |from| [from, to])))
            }
            Self::Bipartite(left, right) => Box::new(iproduct!(0..left, left..left + right).map(Into::into)),
            Self::Grid(rows, columns) => Box::new(board(rows, columns, &[(0, 1), (1, 0)], 1)),
            Self::Queens(rows, columns) => {
                Box::new(board(rows, columns, &[(0, 1), (1, -1), (1, 0), (1, 1)], rows.max(columns)))
            }
            Self::Petersen(outer, step) => Box::new((0..outer).flat_map(move |at| {
                // Half way round, each inner edge would be met from both its ends.
                let inner =
                    (2 * step != outer || at < step).then_some([outer + at, outer + (at + step) % outer]);
                [[at, (at + 1) % outer], [at, outer + at]].into_iter().chain(inner)
            })),
        }
    }

    pub(super) fn layout(self) -> Vec<[f64; 2]> {
        let radius = |vertices: usize| (SPACING * vertices as f64 / TAU).max(SPACING);
        let ring = |vertices: usize, radius: f64| {
            let angles = (0..vertices).map(move |at| TAU * at as f64 / vertices as f64);
            angles.map(move |angle| [radius * angle.sin(), -radius * angle.cos()])
        };
        let at = |column: f64, row: usize| [SPACING * column, SPACING * row as f64];
        match self {
            Self::Path(vertices) => {
                // A long path winds to and fro.
                let across = vertices.min(6).max((1.5 * vertices as f64).sqrt() as usize).max(1);
                let column = |vertex: usize| {
                    if (vertex / across).is_multiple_of(2) {
                        vertex % across
                    } else {
                        across - 1 - vertex % across
                    }
                };
                (0..vertices).map(|vertex| at(column(vertex) as f64, vertex / across)).collect()
            }
            Self::Cycle(vertices) => ring(vertices, radius(vertices)).collect(),
            Self::Complete(vertices) => ring(vertices, 1.4 * radius(vertices)).collect(),
            Self::Bipartite(left, right) => {
                let side =
                    |count: usize, row| (0..count).map(move |it| at(it as f64 - count as f64 / 2.0, row));
                side(left, 0).chain(side(right, 2)).collect()
            }
            Self::Grid(rows, columns) | Self::Queens(rows, columns) => {
                (0..rows).cartesian_product(0..columns).map(|(row, column)| at(column as f64, row)).collect()
            }
            Self::Petersen(outer, _) => {
                ring(outer, radius(outer) + SPACING).chain(ring(outer, radius(outer))).collect()
            }
        }
    }
}

impl Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Path(vertices) => write!(f, "path:{vertices}"),
            Self::Cycle(vertices) => write!(f, "cycle:{vertices}"),
            Self::Complete(vertices) => write!(f, "complete:{vertices}"),
            Self::Bipartite(left, right) => write!(f, "bipartite:{left},{right}"),
            Self::Grid(rows, columns) => write!(f, "grid:{rows}x{columns}"),
            Self::Queens(rows, columns) if rows == columns => write!(f, "queens:{rows}"),
            Self::Queens(rows, columns) => write!(f, "queens:{rows}x{columns}"),
            Self::Petersen(outer, step) => write!(f, "petersen:{outer},{step}"),
        }
    }
}
