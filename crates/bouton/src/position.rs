//! A position of any game, behind one type.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::scene::Scene;
use crate::sum::Sum;
use crate::sylver::Sylver;
use crate::{
    Answer, Context, Convention, Error, Game, Move, Outcome, Question, Stop, Valuation, archive, notation,
    solve,
};

/// A position of any game, or a sum of them. Parse one from the notation, or wrap your own [`Game`].
#[derive(Clone)]
pub struct Position(Arc<dyn AnyGame>);

impl Position {
    /// Wraps a position of some game.
    pub fn new<G: Game>(game: G) -> Self {
        match (&game as &dyn Any).downcast_ref::<Self>() {
            Some(wrapped) => wrapped.clone(),
            None => Self(Arc::new(game)),
        }
    }

    /// The sum of positions: a move is a move in any one of them. `None` if there are no parts.
    pub fn sum(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut flat = Vec::new();
        for part in parts {
            flat.extend_from_slice(part.parts());
        }
        if flat.len() > 1 { Some(Self::new(Sum::new(flat))) } else { flat.pop() }
    }

    /// Says who wins, with which moves and why. The only error is a convention that the game refuses;
    /// a search that runs out gives an answer with [`Answer::stopped`] set.
    pub fn solve(&self, question: &Question, context: &Context) -> Result<Answer, Error> {
        self.0.admits(question.convention)?;
        let mut answer = self.answer(question, context);
        if let Some(caveat) = self.caveat(question.convention) {
            answer.add_reason(&caveat);
        }
        Ok(answer)
    }

    pub(crate) fn answer(&self, question: &Question, context: &Context) -> Answer {
        archive::answer_with_archive(self, question, context, |context| {
            match context.watch(|| self.0.answer(question, context)) {
                // What was cut short looks to the game like a position that is too large.
                (answer, Some(stop)) if answer.outcome == Outcome::Unknown && answer.ledger.is_none() => {
                    Answer::unknown(answer.position, question, stop)
                }
                (answer, Some(stop)) => Answer { stopped: answer.stopped.and(Some(stop)), ..answer },
                (answer, None) => answer,
            }
        })
    }

    /// The game's own valuation, or else one by general search.
    pub(crate) fn value(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Box<dyn Valuation + '_>, Stop> {
        self.0.value(convention, context)
    }

    /// The parts of a sum, or else the position itself.
    pub(crate) fn parts(&self) -> &[Self] {
        self.downcast().map_or(std::slice::from_ref(self), Sum::parts)
    }

    /// The same, but with each part replaced that `change` gives another for.
    pub(crate) fn map_parts(&self, change: impl Fn(&Self) -> Option<Self>) -> Self {
        let changed = |part: &Self| change(part).unwrap_or_else(|| part.clone());
        match self.parts() {
            [only] => changed(only),
            parts => Self::new(Sum::new(parts.iter().map(changed).collect())),
        }
    }

    /// Whether there are infinitely many moves.
    pub(crate) fn is_endless(&self) -> bool {
        self.parts().iter().filter_map(Self::downcast).any(|part: &Sylver| part.check_searchable().is_err())
    }

    pub(crate) fn downcast<G: Game>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

/// [`Game`] without its type parameters. Solving stays inside the concrete type, where it is fastest.
trait AnyGame: Any + Display + Send + Sync {
    fn options(&self) -> Box<dyn Iterator<Item = (String, Position)> + '_>;
    fn typed(&self, text: &str) -> Result<(Move, Position), Error>;
    fn pieces(&self) -> Vec<Position>;
    fn hardness(&self) -> u64;
    fn order(&self) -> Option<String>;
    fn remark(&self, convention: Convention) -> Option<String>;
    fn look(&self) -> Option<Scene>;
    fn option_count(&self) -> Option<BigUint>;
    fn admits(&self, convention: Convention) -> Result<(), Error>;
    fn searchable(&self) -> Result<(), Stop>;
    fn bytes(&self) -> usize;
    fn value(&self, convention: Convention, context: &Context) -> Result<Box<dyn Valuation + '_>, Stop>;
    fn answer(&self, question: &Question, context: &Context) -> Answer;
    fn equals(&self, other: &Position) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<G: Game> AnyGame for G {
    fn options(&self) -> Box<dyn Iterator<Item = (String, Position)> + '_> {
        Box::new(self.moves().map(|(name, to)| (name.to_string(), Position::new(to))))
    }

    fn typed(&self, text: &str) -> Result<(Move, Position), Error> {
        self.read_move(text).map(|(made, to)| (made, Position::new(to)))
    }

    fn pieces(&self) -> Vec<Position> {
        self.components().into_iter().map(Position::new).collect()
    }

    fn hardness(&self) -> u64 {
        self.difficulty()
    }

    fn order(&self) -> Option<String> {
        self.how_to_move()
    }

    fn remark(&self, convention: Convention) -> Option<String> {
        self.caveat(convention)
    }

    fn look(&self) -> Option<Scene> {
        self.scene()
    }

    fn option_count(&self) -> Option<BigUint> {
        self.count_moves()
    }

    fn admits(&self, convention: Convention) -> Result<(), Error> {
        self.check_convention(convention)
    }

    fn searchable(&self) -> Result<(), Stop> {
        self.check_searchable()
    }

    fn bytes(&self) -> usize {
        4 * size_of::<usize>() + size_of::<G>() + self.owned_bytes()
    }

    fn value(&self, convention: Convention, context: &Context) -> Result<Box<dyn Valuation + '_>, Stop> {
        solve::valuation(self, convention, context)
    }

    fn answer(&self, question: &Question, context: &Context) -> Answer {
        solve::solve(self, question, context)
    }

    fn equals(&self, other: &Position) -> bool {
        other.downcast() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl Game for Position {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.0.options()
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        self.0.typed(text)
    }

    fn components(&self) -> Vec<Self> {
        self.0.pieces()
    }

    fn difficulty(&self) -> u64 {
        self.0.hardness()
    }

    fn how_to_move(&self) -> Option<String> {
        self.0.order()
    }

    fn caveat(&self, convention: Convention) -> Option<String> {
        self.0.remark(convention)
    }

    fn scene(&self) -> Option<Scene> {
        self.0.look()
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.0.option_count()
    }

    fn check_convention(&self, convention: Convention) -> Result<(), Error> {
        self.0.admits(convention)
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        self.0.searchable()
    }

    fn owned_bytes(&self) -> usize {
        self.0.bytes()
    }

    fn valuation(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        self.value(convention, context).map(Some)
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        Some(self.answer(question, context))
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        notation::position_within(text, notation::Bounds::default())
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.feed(hasher);
    }
}
