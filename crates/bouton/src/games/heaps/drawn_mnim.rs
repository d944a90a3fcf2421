//! mNIM as it is played on paper, where crossed bars stay in their rows and each stroke can be told apart.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::typed::read_cut;
use super::{Cut, HeapMove, Heaps, Style};
use crate::engine::{Capabilities, Game, Position};
use crate::model::scene::{Layout, Scene, Token};
use crate::model::{Error, Move};

/// The most bars on a paper. More are kept as their runs alone.
const MAX_BARS: usize = 1_000_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct DrawnMnim {
    /// No bars, under the rules of this game.
    blank: Heaps,
    rows: Vec<Vec<Ink>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ink {
    None,
    Starts,
    GoesOn,
}

impl DrawnMnim {
    /// The fresh paper of a game in rows.
    pub(super) fn of(heaps: &Heaps) -> Option<Self> {
        if heaps.rules.style() != Style::Rows || heaps.sizes.iter().sum::<BigUint>() > MAX_BARS.into() {
            return None;
        }
        let rows = heaps.sizes.iter().map(|size| Some(vec![Ink::None; size.to_usize()?]));
        Some(Self { blank: heaps.single(BigUint::ZERO), rows: rows.collect::<Option<_>>()? })
    }

    /// The same position as its uncrossed runs.
    fn runs(&self) -> Position {
        let sizes = self.rows.iter().flat_map(|row| runs(row)).map(|(_, length)| length.into());
        Position::new(self.blank.with_sizes(sizes.collect()))
    }

    /// The name here of a move in the runs.
    fn renamed(&self, name: &str) -> Result<String, Error> {
        let places =
            self.rows.iter().enumerate().flat_map(|(index, row)| runs(row).map(move |run| (index, run)));
        let (starts, sizes): (Vec<_>, Vec<BigUint>) =
            places.map(|(index, (start, length))| ((index, start), length.into())).unzip();
        let (run, cut) = read_cut(self.blank.rules(), &sizes, name)?;
        let ((index, start), (before, taken)) = (starts[run], extent(&cut));
        Ok(self.name(index, start + before, taken).to_string())
    }

    fn name(&self, index: usize, first: usize, taken: usize) -> HeapMove {
        let left = vec![first.into(), (self.rows[index].len() - first - taken).into()];
        HeapMove::new(Style::Rows, (self.rows.len() > 1).then_some(index), Cut { taken: taken.into(), left })
    }

    fn cross(&self, index: usize, first: usize, taken: usize) -> (HeapMove, Self) {
        let mut after = self.clone();
        after.rows[index][first..first + taken].fill(Ink::GoesOn);
        after.rows[index][first] = Ink::Starts;
        (self.name(index, first, taken), after)
    }
}

/// The bars before a stroke, and under it.
fn extent(cut: &Cut) -> (usize, usize) {
    (cut.left[0].to_usize().unwrap_or(0), cut.taken.to_usize().unwrap_or(0))
}

/// The start and length of each uncrossed run.
fn runs(row: &[Ink]) -> impl Iterator<Item = (usize, usize)> {
    let mut end = 0;
    row.chunk_by(|a, b| a == b).filter_map(move |run| {
        end += run.len();
        (run[0] == Ink::None).then_some((end - run.len(), run.len()))
    })
}

impl Game for DrawnMnim {
    type Move = HeapMove;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (HeapMove, Self)> {
        self.rows.iter().enumerate().flat_map(move |(index, row)| {
            runs(row).flat_map(move |(start, length)| {
                let (end, longest) = (start + length, self.blank.rules.longest_stroke());
                let strokes = (start..end)
                    .flat_map(move |first| (1..=longest.min(end - first)).map(move |taken| (first, taken)));
                strokes.map(move |(first, taken)| self.cross(index, first, taken))
            })
        })
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        // A row that is all crossed out counts as empty, so that the last one in play need not be named.
        let length = |row: &Vec<Ink>| if row.contains(&Ink::None) { row.len().into() } else { BigUint::ZERO };
        let (index, cut) =
            read_cut(self.blank.rules(), &self.rows.iter().map(length).collect::<Vec<_>>(), text)?;
        let (first, taken) = extent(&cut);
        match (first..first + taken).find(|&bar| self.rows[index][bar] != Ink::None) {
            Some(bar) => Err(Error::new(format!("bar {} of that row is crossed out already", bar + 1))
                .with_help("a stroke crosses adjacent bars, none of them crossed out")),
            None => Ok(self.made(self.cross(index, first, taken))),
        }
    }

    fn phrase(&self, name: &HeapMove) -> String {
        name.phrase()
    }

    fn owned_bytes(&self) -> usize {
        self.blank.owned_bytes() + self.rows.iter().map(|row| 48 + row.len()).sum::<usize>()
    }

    fn how_to_move(&self) -> Option<String> {
        self.blank.how_to_move()
    }

    fn scene(&self) -> Option<Scene> {
        let token = |ink: &Ink| match ink {
            Ink::None => Token::Bar,
            Ink::Starts => Token::Struck,
            Ink::GoesOn => Token::AlsoStruck,
        };
        let rows = self.rows.iter().map(|row| row.iter().map(token).collect()).collect();
        Scene::new(Layout::Stacked, rows, self.moves().map(|(name, _)| name.gesture()))
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for DrawnMnim {
    fn for_solving(&self) -> Option<Position> {
        Some(self.runs())
    }

    fn rename_move(&self, solved: &str) -> Option<Result<String, Error>> {
        Some(self.renamed(solved))
    }
}

/// Each stroke stands in brackets, which the notation passes over: the text reads back as the runs.
impl Display for DrawnMnim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.blank.rules.name())?;
        for row in &self.rows {
            f.write_str(if row.is_empty() { " 0" } else { " " })?;
            for piece in row.chunk_by(|_, next| *next == Ink::GoesOn) {
                match piece[0] {
                    Ink::None => f.write_str("|")?,
                    _ => write!(f, "({})", "-".repeat(piece.len()))?,
                }
            }
        }
        Ok(())
    }
}
