//! What a game must say about itself, and the fast paths that it may offer.

use std::fmt::Display;
use std::hash::Hash;

use num_bigint::BigUint;

use crate::engine::{Capabilities, Context, Position, notation};
use crate::model::scene::Scene;
use crate::model::{Answer, Convention, Error, Goal, Move, Question, Stats, Stop, Value, Working};

/// Moves found one at a time, in ascending order. An error ends them, unless it is [`Stop::Skipped`].
pub type Moves<'a> = Box<dyn Iterator<Item = Result<Move, Stop>> + 'a>;

/// A position of an impartial game: both players have the same moves, and play always ends.
///
/// Only [`moves`](Self::moves) is required. Normal and misère search and sums follow from it.
/// Every other method is a claim about the rules, which [`conformance`](crate::conformance) tests.
/// `Display` writes the position in canonical notation.
///
/// ```
/// use bouton::{Context, Game, Outcome, Position, Question};
///
/// /// One heap, of which a move takes at least one counter and at most half.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Halving(u32);
///
/// impl std::fmt::Display for Halving {
///     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(f, "halving {}", self.0)
///     }
/// }
///
/// impl Game for Halving {
///     type Move = u32;
///
///     fn moves(&self) -> impl Iterator<Item = (u32, Self)> {
///         (1..=self.0 / 2).map(|taken| (taken, Self(self.0 - taken)))
///     }
/// }
///
/// let answer = Position::new(Halving(15)).solve(&Question::default(), &Context::default())?;
/// assert_eq!(answer.outcome, Outcome::P);
/// # Ok::<(), bouton::Error>(())
/// ```
pub trait Game: Clone + Eq + Hash + Display + Send + Sync + 'static {
    /// The name of a move: short text, different for each move of one position.
    type Move: Display;

    /// Whether general search is compiled for this very type. Otherwise it works on a [`Position`], which is a little
    /// slower and keeps the program small.
    #[doc(hidden)]
    const HAS_OWN_SEARCH: bool = true;

    /// The rules: every legal move in ascending order, with the position that it leaves.
    fn moves(&self) -> impl Iterator<Item = (Self::Move, Self)>;

    /// Makes a move as a player typed it, or says why it is illegal. Unless a game reads its own moves, the
    /// name is looked for among the first million.
    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        notation::find_move(self.moves(), text).map(|found| self.made(found))
    }

    /// Independent games whose sum is this one, each in the one form shared by all that are alike.
    fn components(&self) -> Vec<Self> {
        vec![self.clone()]
    }

    /// How hard a component is, as a guess at its number of moves. Search tries the easy ones first.
    fn difficulty(&self) -> u64 {
        self.count_moves().map_or(1, |moves| moves.try_into().unwrap_or(u64::MAX))
    }

    /// A move in words that follow "wins by".
    fn phrase(&self, name: &Self::Move) -> String {
        format!("playing {name}")
    }

    /// What a move is, as an order to the player: "take any number of counters from one heap".
    fn how_to_move(&self) -> Option<String> {
        None
    }

    /// A sentence for every answer, where the game's name or numbers could be taken to mean something else.
    fn caveat(&self, _convention: Convention) -> Option<String> {
        None
    }

    /// How the position looks. Without a scene, it is written out and played from a list of its moves.
    fn scene(&self) -> Option<Scene> {
        None
    }

    /// The number of legal moves, where that is finite and cheap to know.
    fn count_moves(&self) -> Option<BigUint> {
        None
    }

    /// Refuses a convention that makes no sense for this game.
    fn check_convention(&self, _convention: Convention) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses a position that general search could never finish.
    fn check_searchable(&self) -> Result<(), Stop> {
        Ok(())
    }

    /// Bytes that the position owns beyond its own size, so that search can keep to a memory limit.
    fn owned_bytes(&self) -> usize {
        0
    }

    /// A fast path to the Grundy value. `None` leaves it to general search.
    /// In misère play it is of use only if the value is tame.
    fn valuation(
        &self,
        _convention: Convention,
        _context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(None)
    }

    /// A fast path to the outcome and winning moves, for games where those cost less than the value.
    /// It may ignore [`Question::grundy`].
    fn verdict(&self, _question: &Question, _context: &Context) -> Option<Answer> {
        None
    }

    /// The rarer things that the game can do. A game that implements [`Capabilities`] returns itself.
    fn capabilities(&self) -> &dyn Capabilities {
        &super::capabilities::Plain
    }

    /// The position behind the one type that all games share. Only that type itself has a reason to change this.
    #[doc(hidden)]
    fn into_position(self) -> Position {
        Position::wrap(self)
    }

    /// For each move, the bytes of what it leaves and the components of that. It is all that search needs.
    #[doc(hidden)]
    fn option_components(&self) -> impl Iterator<Item = (usize, Vec<Self>)> {
        self.moves().map(|(_, to)| (to.owned_bytes(), to.components()))
    }

    /// A move of this position as answers report it.
    fn report(&self, name: &Self::Move, to: &Self) -> Move {
        Move::new(name.to_string(), to.to_string(), self.phrase(name))
    }

    /// One of [`moves`](Self::moves) as [`read_move`](Self::read_move) returns it.
    fn made(&self, (name, to): (Self::Move, Self)) -> (Move, Self) {
        (self.report(&name, &to), to)
    }
}

/// The value of one position, and the way from there to any other value.
pub trait Valuation {
    /// The position's value.
    fn value(&self) -> Value;

    /// The moves that meet `goal`. A misère goal is set only for a tame position.
    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a>;

    /// How the value is known, for a reader who wants to learn.
    fn explain(&self, convention: Convention) -> String;

    /// The arithmetic of that explanation, if it can be drawn.
    fn working(&self, _convention: Convention) -> Option<Working> {
        None
    }

    /// The method and its cost.
    fn stats(&self) -> Stats;

    /// The bytes of the tables that it keeps, so that the parts of a sum can share a memory limit.
    fn held_bytes(&self) -> usize {
        0
    }
}
