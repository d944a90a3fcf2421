//! Treblecross on a drawn strip: a move marks any empty cell, and three marks in a row end the strip.
//!
//! So in normal play whoever makes three in a row wins, and in misère play that player loses. The code 0.007 gives
//! the outcome and the winning moves in normal play. It does not give the value, since it leaves out the moves that
//! let the other player make three, and in a sum those may be good.

mod text;
mod verdict;

use num_bigint::BigUint;

pub(super) use text::read;

use crate::engine::notation::TypedMove;
use crate::engine::{Context, Game, Valuation};
use crate::games::heaps::{Cut, HeapMove, Style};
use crate::model::scene::{Layout, Scene, Token};
use crate::model::{Answer, Convention, Error, Move, Question, Stop};
use crate::util::words::{brief, count};

/// The most open cells that general search will start on. Each one more nearly doubles the positions.
const MOST_SEARCHED: usize = 32;

/// Whether each cell is marked. There are at least 3, so play always ends with three in a row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Strip(Vec<bool>);

impl Strip {
    fn is_over(&self) -> bool {
        self.0.windows(3).any(|cells| cells == [true; 3])
    }

    /// The cells that may be marked, counted from 0.
    fn legal_cells(&self) -> impl Iterator<Item = usize> {
        let end = if self.is_over() { 0 } else { self.0.len() };
        (0..end).filter(|&cell| !self.0[cell])
    }

    /// Whether marking this empty cell makes three in a row.
    fn completes(&self, cell: usize) -> bool {
        let before = self.0[..cell].iter().rev().take_while(|&&marked| marked);
        let after = self.0[cell + 1..].iter().take_while(|&&marked| marked);
        before.count() + after.count() >= 2
    }

    fn name(cell: usize) -> HeapMove {
        HeapMove::new(Style::Cells, None, Cut { taken: (cell + 1).into(), left: Vec::new() })
    }

    fn mark(&self, cell: usize) -> (HeapMove, Self) {
        let mut after = self.clone();
        after.0[cell] = true;
        (Self::name(cell), after)
    }
}

impl Game for Strip {
    type Move = HeapMove;

    fn moves(&self) -> impl Iterator<Item = (HeapMove, Self)> {
        self.legal_cells().map(|cell| self.mark(cell))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let mut typed = TypedMove::read(text)?;
        if self.is_over() {
            return Err(Error::new("the strip has three in a row, so play in it is over"));
        }
        typed.place("strip", [false].into_iter())?;
        let number = typed.into_cell()?;
        match usize::try_from(&number).ok().filter(|number| (1..=self.0.len()).contains(number)) {
            None => Err(Error::new(format!("the strip has no cell {}", brief(&number)))
                .with_help(format!("its cells are numbered from 1 to {}", self.0.len()))),
            Some(number) if self.0[number - 1] => Err(Error::new(format!("cell {number} is marked already"))),
            Some(number) => Ok(self.made(self.mark(number - 1))),
        }
    }

    /// A strip never falls apart, since three in a row anywhere end all of it. It is alike only to its mirror image.
    fn components(&self) -> Vec<Self> {
        if self.is_over() {
            return Vec::new();
        }
        let mirrored: Vec<bool> = self.0.iter().rev().copied().collect();
        vec![if mirrored > self.0 { Self(mirrored) } else { self.clone() }]
    }

    fn phrase(&self, name: &HeapMove) -> String {
        name.phrase()
    }

    fn how_to_move(&self) -> Option<String> {
        Some("mark any empty cell, until the strip has three marks in a row".to_owned())
    }

    fn caveat(&self, convention: Convention) -> Option<String> {
        let caveat = match convention {
            Convention::Normal => {
                "Any empty cell of a drawn strip may be marked, and three in a row end only that strip. So in a sum \
                 it may differ from a strip that is given by its length, which allows only safe marks."
            }
            Convention::Misere => {
                "In misère play of one drawn strip, whoever makes three in a row loses. A strip that is given by its \
                 length has another misère form, that of 0.007."
            }
        };
        Some(caveat.to_owned())
    }

    fn scene(&self) -> Option<Scene> {
        let tokens = self.0.iter().map(|&marked| if marked { Token::Cross } else { Token::Empty }).collect();
        Scene::new(Layout::Stacked, vec![tokens], self.legal_cells().map(|cell| Self::name(cell).gesture()))
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(self.legal_cells().count().into())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        match self.legal_cells().filter(|&cell| !self.completes(cell)).count() {
            0..=MOST_SEARCHED => Ok(()),
            open => Err(Stop::Beyond(format!(
                "this needs general search, which stops at strips with {MOST_SEARCHED} empty cells that do not make \
                 three in a row, and one has {}",
                count(open as u64)
            ))),
        }
    }

    fn owned_bytes(&self) -> usize {
        16 + self.0.len()
    }

    fn valuation(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        verdict::value_if_lost(self, convention, context)
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        (question.convention == Convention::Normal).then(|| {
            verdict::answer(self, question, context)
                .unwrap_or_else(|stop| Answer::unknown(self.to_string(), question, stop))
        })
    }
}
