//! What a hand does to make a move.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;
use ts_rs::TS;

use super::{Layout, Scene, Spot, State, Token};

/// The cells that one move touches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// Takes so many tokens of a row from each of these spots on. Taking none splits the row there.
    Take(Vec<(Spot, usize)>),
    /// Touches one cell.
    Mark(Spot),
    /// Touches one cell, which removes these others with it.
    Remove(Spot, Vec<Spot>),
    /// Touches each of these cells, in any order.
    Select(Vec<Spot>),
    /// Moves a piece from one spot to another.
    Step(Spot, Spot),
    /// Only the move's name can say it.
    Words,
}

/// How the moves of a scene are made by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputMode {
    /// By taking the end of a row.
    End,
    /// By taking any run of a row.
    Span,
    /// By touching one cell.
    Mark,
    /// By touching several cells in turn.
    Select,
    /// By touching a piece, and then where it goes.
    Step,
    /// They can only be written.
    Words,
}

impl Gesture {
    /// The cells that the hand touches. A split touches the one after it.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let spans = match self {
            Self::Take(spans) => spans.clone(),
            Self::Mark(spot) | Self::Remove(spot, _) => vec![(*spot, 1)],
            Self::Select(spots) => spots.iter().map(|&spot| (spot, 1)).collect(),
            Self::Step(from, to) => vec![(*from, 1), (*to, 1)],
            Self::Words => Vec::new(),
        };
        let run = |(spot, tokens): (Spot, usize)| {
            (0..tokens.max(1)).map(move |on| Spot { column: spot.column + on, ..spot })
        };
        spans.into_iter().flat_map(run)
    }

    /// The spots that it holds, which is what it costs.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Take(spans) => spans.len(),
            Self::Remove(_, spots) | Self::Select(spots) => 1 + spots.len(),
            Self::Mark(_) | Self::Step(..) | Self::Words => 1,
        }
    }

    /// Whether it splits a row and takes nothing.
    pub(crate) fn is_split(&self) -> bool {
        matches!(self, Self::Take(spans) if spans.iter().all(|(_, taken)| *taken == 0))
    }

    /// Takes from the ends of heaps, each given by its index and the number taken.
    pub(crate) fn off_ends<'a>(
        sizes: &[BigUint],
        takes: impl IntoIterator<Item = (usize, &'a BigUint)>,
    ) -> Self {
        let span = |(row, taken): (usize, &BigUint)| {
            Some((Spot { row, column: (&sizes[row] - taken).to_usize()? }, taken.to_usize()?))
        };
        takes.into_iter().map(span).collect::<Option<_>>().map_or(Self::Words, Self::Take)
    }
}

impl Scene {
    /// How its moves are made by hand.
    pub fn input_mode(&self) -> InputMode {
        if self.layout == Layout::Numbers {
            return InputMode::Mark;
        }
        let has_bars = self.rows.iter().flatten().any(|cell| cell.token == Token::Bar);
        let is_end = |&(spot, taken): &(Spot, usize)| spot.column + taken == self.rows[spot.row].len();
        let modes = self.gestures.iter().filter_map(|gesture| match gesture {
            Gesture::Take(spans) if !has_bars && spans.iter().all(is_end) => Some(InputMode::End),
            Gesture::Take(_) => Some(InputMode::Span),
            Gesture::Mark(_) | Gesture::Remove(..) => Some(InputMode::Mark),
            Gesture::Select(_) => Some(InputMode::Select),
            Gesture::Step(..) => Some(InputMode::Step),
            Gesture::Words => None,
        });
        // Where the gestures differ, the mode that can make the others too is the one to use.
        modes
            .max_by_key(|&mode| (mode == InputMode::Select, mode != InputMode::End))
            .unwrap_or(InputMode::Words)
    }

    /// Whether a gesture names only cells that are there.
    pub(crate) fn holds(&self, gesture: &Gesture) -> bool {
        let removed = if let Gesture::Remove(_, others) = gesture { &others[..] } else { &[] };
        gesture.spots().chain(removed.iter().copied()).all(|spot| self.cell(spot).is_some())
    }

    /// The same scene, with the state and the reach of each cell as the gestures have them.
    pub(crate) fn with_live_cells(mut self) -> Self {
        let input = self.input_mode();
        for gesture in &self.gestures {
            match gesture {
                // The end of a row is taken by its first token. A later one would stand for a smaller take.
                Gesture::Take(spans) if input == InputMode::End => {
                    for (spot, _) in spans.iter().filter(|(_, taken)| *taken > 0) {
                        self.rows[spot.row][spot.column].state = State::Live;
                    }
                }
                Gesture::Step(from, to) => {
                    let piece = &mut self.rows[from.row][from.column];
                    piece.state = State::Live;
                    piece.reach.get_or_insert_default().push(*to);
                }
                Gesture::Remove(spot, others) => {
                    let cell = &mut self.rows[spot.row][spot.column];
                    cell.state = State::Live;
                    cell.reach = Some(others.clone());
                }
                _ => gesture.spots().for_each(|spot| self.rows[spot.row][spot.column].state = State::Live),
            }
        }
        // The gestures have a split of a loose row from one end only, and a hand may work from either.
        if self.layout == Layout::Loose && input == InputMode::Span {
            for row in self.rows.iter_mut().filter(|row| row.iter().any(|cell| cell.state == State::Live)) {
                row.iter_mut().for_each(|cell| cell.state = State::Live);
            }
        }
        self
    }
}
