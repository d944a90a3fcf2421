//! A position of any game, behind one type.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;

use crate::engine::sum::Sum;
use crate::engine::{Capabilities, Context, Game, Valuation, archive};
use crate::model::scene::Scene;
use crate::model::{Answer, Certificate, Convention, Error, Move, Outcome, Published, Question, Stop};
use crate::util::words::shortened;

/// A position of any game, or a sum of them. Parse one from the notation, or wrap your own [`Game`].
///
/// ```
/// use bouton::{Game, Position};
///
/// let position: Position = "nim 2 + kayles 3".parse()?;
/// let (made, after) = position.read_move("part 1: take 2")?;
/// assert_eq!((made.phrase.as_str(), after.to_string().as_str()), ("taking 2 in part 1", "nim 0 + kayles 3"));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone)]
pub struct Position(Arc<dyn super::any_game::AnyGame>);

impl Position {
    /// Wraps a position of some game.
    pub fn new<G: Game>(game: G) -> Self {
        game.into_position()
    }

    pub(super) fn wrap<G: Game>(game: G) -> Self {
        Self(Arc::new(game))
    }

    /// The sum of positions: a move is a move in any one of them. `None` if there are no parts.
    pub fn sum(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut flat = Vec::new();
        for part in parts {
            flat.extend_from_slice(part.parts());
        }
        if flat.len() > 1 { Some(Self::new(Sum::new(flat))) } else { flat.pop() }
    }

    /// Says who wins, with which moves and why. A search that runs out gives an answer with [`Answer::stopped`] set.
    ///
    /// # Errors
    ///
    /// The game may refuse the convention, as Sylver Coinage refuses misère play. A rule that was typed may turn
    /// out to fail in some position that play can reach.
    pub fn solve(&self, question: &Question, context: &Context) -> Result<Answer, Error> {
        self.0.check_convention(question.convention)?;
        let mut answer = self.answer(question, context);
        Stop::refuse_invalid(answer.stopped.as_ref())?;
        if let Some(caveat) = self.caveat(question.convention) {
            answer.add_reason(&caveat);
        }
        Ok(self.with_published(answer))
    }

    /// Refuses a position whose game writes no certificates.
    ///
    /// # Errors
    ///
    /// The error names the position.
    pub fn check_certifiable(&self) -> Result<(), Error> {
        if self.capabilities().has_certificates() { Ok(()) } else { Err(self.uncertifiable()) }
    }

    fn uncertifiable(&self) -> Error {
        Error::new(format!("`{}` has no certificate", shortened(&self.to_string(), 60)))
            .with_help("its game writes none for a position, and neither does a sum")
    }

    /// Solves the position, and proves its outcome and each winning move that is listed. There is no certificate
    /// for an unknown outcome, nor where it would be too large to check or the time runs out.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve) and [`check_certifiable`](Self::check_certifiable).
    pub fn solve_certified(
        &self,
        question: &Question,
        context: &Context,
    ) -> Result<(Answer, Result<Certificate, Stop>), Error> {
        self.check_convention(question.convention)?;
        let (answer, certificate) =
            self.capabilities().certified(question, context).ok_or_else(|| self.uncertifiable())?;
        Ok((self.with_published(answer), certificate))
    }

    /// Adds to an unknown verdict what others have published.
    fn with_published(&self, mut answer: Answer) -> Answer {
        if answer.outcome == Outcome::Unknown && !answer.misere {
            answer.published = self.capabilities().published();
            Published::words(&answer.published).iter().for_each(|line| answer.add_reason(line));
        }
        answer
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
        self.capabilities().summands().unwrap_or(std::slice::from_ref(self))
    }

    /// The same, but with each part replaced that `change` gives another for.
    pub(crate) fn map_parts(&self, change: impl Fn(&Self) -> Option<Self>) -> Self {
        let changed = |part: &Self| change(part).unwrap_or_else(|| part.clone());
        match self.parts() {
            [only] => changed(only),
            parts => Self::new(Sum::new(parts.iter().map(changed).collect())),
        }
    }

    /// As [`Capabilities::check_playable`], for every part.
    pub(crate) fn check_playable(&self) -> Result<(), Error> {
        self.parts().iter().try_for_each(|part| part.capabilities().check_playable())
    }

    /// Whether there are infinitely many moves.
    pub(crate) fn is_endless(&self) -> bool {
        self.parts().iter().any(|part| part.capabilities().is_endless())
    }
}

impl Game for Position {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.0.moves()
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        self.0.read_move(text)
    }

    fn components(&self) -> Vec<Self> {
        self.0.components()
    }

    fn difficulty(&self) -> u64 {
        self.0.difficulty()
    }

    fn how_to_move(&self) -> Option<String> {
        self.0.how_to_move()
    }

    fn caveat(&self, convention: Convention) -> Option<String> {
        self.0.caveat(convention)
    }

    fn scene(&self) -> Option<Scene> {
        self.0.scene()
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.0.count_moves()
    }

    fn check_convention(&self, convention: Convention) -> Result<(), Error> {
        self.0.check_convention(convention)
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        self.0.check_searchable()
    }

    fn owned_bytes(&self) -> usize {
        self.0.owned_bytes()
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

    fn capabilities(&self) -> &dyn Capabilities {
        self.0.capabilities()
    }

    fn option_components(&self) -> impl Iterator<Item = (usize, Vec<Self>)> {
        self.0.option_components()
    }

    /// Only the game itself can put a move into words.
    fn report(&self, name: &String, to: &Self) -> Move {
        self.read_move(name)
            .map_or_else(|_| Move::new(name.clone(), to.to_string(), self.phrase(name)), |(made, _)| made)
    }

    fn into_position(self) -> Self {
        self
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
        self.0.equals(&*other.0)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash_into(hasher);
    }
}
