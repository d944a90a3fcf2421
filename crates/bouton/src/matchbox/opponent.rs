//! The opponents that people play and that machines train against, a machine among them.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::{Colour, Entry, Machine, Side, Training};
use crate::model::Error;
use crate::two_player::Board;
use crate::util::rng::SeededRng;
use crate::util::words::{percent, shortened};

/// How often an opponent slips unless it is told. More makes it easier to beat, and less like real play.
const USUAL_SLIPS: f64 = 0.25;

/// The other side of a game, in play and in training.
///
/// ```
/// use bouton::matchbox::Opponent;
///
/// assert!(matches!("slips:10%".parse()?, Opponent::Slips(0.1)));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Opponent {
    /// It makes a best move. In training any of them is as likely; against a person, it makes a win hard to find.
    #[default]
    Perfect,
    /// It makes any legal move, each as likely.
    Random,
    /// It is random with this chance at each move, and otherwise perfect.
    Slips(f64),
    /// A fresh machine on the other side, which learns in the same way. It is only for training.
    Learner,
    /// A machine that plays by its beads and leaves them as they are.
    Machine(Arc<Machine>),
}

/// Reads `perfect`, `random`, `slips`, `slips:0.1`, `slips:10%` or `machine`.
impl FromStr for Opponent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_lowercase();
        match text.split_once([':', '=']).unwrap_or((&text, "")) {
            ("perfect", "") => Ok(Self::Perfect),
            ("random", "") => Ok(Self::Random),
            ("machine", "") => Ok(Self::Learner),
            ("slips" | "slipping", "") => Ok(Self::Slips(USUAL_SLIPS)),
            ("slips" | "slipping", rate) => match Training::chance(rate) {
                Ok(rate) => Ok(Self::Slips(rate)),
                Err(error) => Err(error.with_help("as in `slips:10%` or `slips:0.1`")),
            },
            _ => Err(Error::new(format!("there is no opponent called `{}`", shortened(&text, 40)))
                .with_help("choose `perfect`, `random`, `slips`, `slips:10%`, or a machine")),
        }
    }
}

impl Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Perfect => f.write_str("perfect"),
            Self::Random => f.write_str("random"),
            Self::Slips(rate) => write!(f, "slips:{}", percent(*rate)),
            Self::Learner => f.write_str("machine"),
            Self::Machine(_) => f.write_str("saved machine"),
        }
    }
}

/// A bead that was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Bead {
    /// Its box.
    #[serde(rename = "box")]
    pub number: usize,
    /// Its colour.
    #[serde(flatten)]
    pub colour: Colour,
}

impl Machine {
    /// The seat that it takes unless it is told: 0 to move first, or 1.
    pub fn usual_seat(&self) -> usize {
        let side =
            if self.design.side == Side::Both { Side::best(self.starter_score()) } else { self.design.side };
        side.seats()[0]
    }

    /// Refuses a game that is not its own, and a seat that it has no boxes for.
    pub fn check_seat(&self, start: &Board, seat: usize) -> Result<(), Error> {
        if self.graph.node(start) != Some(0) {
            let game = self.design.about().game_title();
            Err(Error::new(format!("this machine plays {game}")).with_help("leave the position out"))
        } else if !self.design.side.seats().contains(&seat) {
            Err(Error::new(format!("this machine has boxes only for moving {}", self.design.side.words())))
        } else {
            Ok(())
        }
    }

    pub(crate) fn learn_from_boards(&mut self, boards: &[Board], seat: usize) -> Result<Entry, Error> {
        self.check_seat(&boards[0], seat)?;
        self.learn(self.follow(boards, seat)?)
    }

    /// The box for a board and, unless it is empty, a bead from it with its move there.
    pub(crate) fn draw(
        &self,
        board: &Board,
        rng: &mut SeededRng,
    ) -> Result<(usize, Option<(Bead, String)>), Error> {
        let no_box =
            || Error::new(format!("the machine has no box for `{}`", shortened(&board.to_string(), 60)));
        let node = self.graph.node(board).ok_or_else(no_box)?;
        let number = Some(self.number(node)).filter(|&number| number > 0).ok_or_else(no_box)?;
        let Some(total) = Some(self.beads.total(node)).filter(|&total| total > 0) else {
            return Ok((number, None));
        };
        let edge = self.beads.bead(&self.graph, node, rng.below(total));
        let leads_there = |(_, to): &(String, Board)| self.graph.node(to) == Some(self.graph.target(edge));
        let (name, _) = board.moves().find(leads_there).ok_or_else(no_box)?;
        Ok((number, Some((Bead { number, colour: Colour(edge - self.graph.edges(node).start) }, name))))
    }
}
