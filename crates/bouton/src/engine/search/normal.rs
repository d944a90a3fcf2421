//! General search in normal play. It begins as a walk over all positions, which is quickest for a small game.
//! A game that is not small and has been seen to fall into parts goes on to the search on couples. One that has
//! keys starts there.

use std::cell::RefCell;

use num_traits::ToPrimitive;

use super::couples::Couples;
use super::walk::Walk;
use super::{Grundy, SMALL_GAME, has_own_search, moves_where, nim_sum, shown};
use crate::engine::{Cached, Context, Game, Lease, Moves, Position, Valuation};
use crate::model::{Answer, Convention, Goal, Outcome, Question, Stats, Stop, Value, Wanted};
use crate::util::words::counted;

/// The work that goes to a Grundy value which nobody has asked for.
const FREE_VALUE_STEPS: u64 = 300_000;

pub(super) enum Normal<G> {
    Walking(Box<Walk<G, Grundy>>),
    Coupling(Box<Couples<G>>),
}

impl<G: Game> Normal<G> {
    pub(super) fn new() -> Self {
        Self::Walking(Box::new(Walk::new(Grundy).giving_way_after(SMALL_GAME)))
    }

    fn below(game: &G, context: &Context) -> Result<Lease<Self>, Stop> {
        if let Some(shared) = super::shared(game, context, Self::new) {
            return Ok(shared);
        }
        let mut walk = Walk::new(Grundy).giving_way_after(SMALL_GAME);
        walk.resume(game, context)?;
        Ok(Self::Walking(Box::new(walk)).into())
    }

    /// The value of a game, unless the walk has given way.
    fn walk(&mut self, game: &G, context: &Context) -> Result<Option<u32>, Stop> {
        let Self::Walking(walk) = self else { return game.check_searchable().map(|()| None) };
        game.check_searchable()?;
        if !has_keys(game) {
            match walk.explore(game, context) {
                Err(Stop::Effort) if walk.has_given_way() => {}
                // An earlier run on couples has left the value, but not those of all the options.
                Ok(_) if walk.is_resumed() && lacks_options(game, walk, context)? => {}
                values => return Ok(Some(nim_sum(&values?))),
            }
        }
        *self = Self::Coupling(Box::new(Couples::new(std::mem::replace(walk, Walk::new(Grundy)))));
        Ok(None)
    }

    pub(super) fn value(&mut self, game: &G, context: &Context) -> Result<u32, Stop> {
        match (self.walk(game, context)?, self) {
            (None, Self::Coupling(couples)) => couples.value(game, context),
            (value, _) => Ok(value.unwrap_or_default()),
        }
    }
}

impl<G: Game> Cached for Normal<G> {
    fn bytes(&self) -> usize {
        match self {
            Self::Walking(walk) => walk.bytes(),
            Self::Coupling(couples) => couples.bytes(),
        }
    }
}

/// Whether the game or one of its components is packed into keys.
fn has_keys<G: Game>(game: &G) -> bool {
    let is_packed = |game: &G| game.capabilities().packed().is_some();
    is_packed(game) || game.components().iter().any(is_packed)
}

fn lacks_options<G: Game>(game: &G, walk: &Walk<G, Grundy>, context: &Context) -> Result<bool, Stop> {
    Ok(moves_where(game, context, |to| Ok(walk.recall(to).is_err())).next().transpose()?.is_some())
}

pub(super) fn valuation<G: Game>(game: G, context: &Context) -> Result<Box<dyn Valuation>, Stop> {
    let search = Normal::below(&game, context)?;
    Ok(Box::new(Valued::new(game, search, context)?))
}

/// Answers a question in normal play. On couples, an outcome costs less than a value.
pub(crate) fn normal_answer<G: Game>(
    game: &G,
    question: &Question,
    context: &Context,
) -> Result<Answer, Stop> {
    if const { has_own_search::<G>() } {
        answer_as_is(game, question, context)
    } else {
        answer_as_is(&Position::new(game.clone()), question, context)
    }
}

fn answer_as_is<G: Game>(game: &G, question: &Question, context: &Context) -> Result<Answer, Stop> {
    let mut search = Normal::below(game, context)?;
    search.walk(game, context)?;
    let Normal::Coupling(couples) = &mut *search else {
        let valuation = Valued::new(game.clone(), search, context)?;
        return Ok(crate::engine::solve::from_valuation(
            game,
            &valuation,
            valuation.value().grundy,
            question,
            context,
        ));
    };
    let outcome = Outcome::from_win(!couples.has_value(game, 0, context)?);
    let mut answer = Answer::new(game.to_string(), question, outcome, String::new());
    if question.grundy {
        match couples.value(game, context) {
            Ok(value) => answer.grundy = Some(value.into()),
            Err(stop) => answer.stop_short("The Grundy value is not known", stop),
        }
    }
    if outcome == Outcome::N && !question.grundy && game.capabilities().packed().is_some() {
        // A small game has had no walk, which would have given its value too.
        answer.grundy = couples.value(game, &context.with_step_budget(FREE_VALUE_STEPS)).ok().map(Into::into);
    }
    if outcome == Outcome::N && question.moves != Wanted::None {
        answer.list(question.moves, wins(game, couples, question.moves, context));
    }
    answer.grundy = answer.grundy.or_else(|| couples.known_value(game).map(Into::into));
    answer.stats = Stats::search(couples.positions());
    answer.reason =
        format!("{} {}\n{}", account(couples), shown(outcome), answer.reason).trim_end().to_owned();
    Ok(answer)
}

/// The moves of a game that leave this value, where the game's own is known without search. Unless the search is
/// quick or every move is wanted, they are skipped.
pub(crate) fn searched_moves_to<'a, G: Game>(game: &'a G, value: u32, context: &Context) -> Moves<'a> {
    let outer = context.clone();
    let limit = if context.wants_every_move() {
        context.clone()
    } else {
        context.with_step_budget(Wanted::CHEAP_STEPS)
    };
    let mut couples = Couples::new(Walk::new(Grundy));
    let mut has_ended = false;
    let moves = moves_where(game, &limit.clone(), move |to| {
        to.check_searchable().and_then(|()| couples.has_value(&Position::new(to.clone()), value, &limit))
    });
    Box::new(moves.map_while(move |found| match found {
        _ if has_ended => None,
        Err(stop) => {
            has_ended = true;
            Some(outer.check_stop().and(Err(Stop::Skipped(stop.to_string()))))
        }
        found => Some(found),
    }))
}

fn account<G: Game>(couples: &Couples<G>) -> String {
    format!(
        "A search of {}, which values independent parts on their own,",
        counted(couples.positions(), "position")
    )
}

/// The proof has usually found one win, and each move before it might take as long again.
fn wins<'a, G: Game>(
    game: &'a G,
    couples: &'a mut Couples<G>,
    wanted: Wanted,
    context: &Context,
) -> Moves<'a> {
    let is_known = |to: &G| Ok(couples.known_value(to) == Some(0));
    let spare = matches!(wanted, Wanted::One | Wanted::Cheap)
        && moves_where(game, context, is_known).next().is_some();
    let mut limit = match (spare, wanted) {
        (true, Wanted::Cheap) => context.with_step_budget(Wanted::CHEAP_STEPS),
        (true, _) => context.with_step_budget(0),
        (false, _) => context.clone(),
    };
    let outer = context.clone();
    moves_where(game, context, move |to| match couples.has_value(to, 0, &limit) {
        Err(Stop::Effort) => outer.check_stop().and(Err(Stop::Skipped(Stop::Effort.to_string()))),
        Ok(true) if wanted == Wanted::Cheap => {
            limit = limit.with_step_budget(Wanted::CHEAP_STEPS);
            Ok(true)
        }
        decided => decided,
    })
}

/// A game whose value is known. On couples, its moves are searched as they are asked for.
struct Valued<G: Game> {
    game: G,
    search: RefCell<Lease<Normal<G>>>,
    value: u32,
}

impl<G: Game> Valued<G> {
    fn new(game: G, mut search: Lease<Normal<G>>, context: &Context) -> Result<Self, Stop> {
        Ok(Self { value: search.value(&game, context)?, game, search: RefCell::new(search) })
    }
}

impl<G: Game> Valuation for Valued<G> {
    fn value(&self) -> Value {
        Value::wild(self.value.into())
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        // No move keeps the value, and none leaves more than a search could count.
        let Some(value) = goal.value.to_u32().filter(|&value| value != self.value) else {
            return Box::new(std::iter::empty());
        };
        let limit = context.clone();
        moves_where(&self.game, context, move |to| match &mut **self.search.borrow_mut() {
            Normal::Walking(walk) => Ok(nim_sum(&walk.recall(to)?) == value),
            Normal::Coupling(couples) => couples.has_value(to, value, &limit),
        })
    }

    fn explain(&self, _: Convention) -> String {
        match &**self.search.borrow() {
            Normal::Walking(walk) => walk.explain(self.value),
            Normal::Coupling(couples) => {
                format!("{} gives the Grundy value {}.", account(couples), self.value)
            }
        }
    }

    fn stats(&self) -> Stats {
        Stats::search(match &**self.search.borrow() {
            Normal::Walking(walk) => walk.positions(),
            Normal::Coupling(couples) => couples.positions(),
        })
    }

    fn held_bytes(&self) -> usize {
        self.search.borrow().bytes()
    }
}
