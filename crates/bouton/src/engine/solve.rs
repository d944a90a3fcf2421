//! The one way from a position to its answer: the game's fast paths first, then general search.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::engine::{Context, Game, Valuation, misere, search};
use crate::model::{Answer, Convention, Goal, Outcome, Question, Stop, Wanted};

/// Answers a question whose convention the game has accepted.
pub(crate) fn solve<G: Game>(game: &G, question: &Question, context: &Context) -> Answer {
    match game.verdict(question, context) {
        Some(answer) => finish(game, answer, question, context),
        None => {
            let answer = by_value(game, question, context);
            let answer = answer.unwrap_or_else(|stop| Answer::unknown(game.to_string(), question, stop));
            Answer { legal_moves: game.count_moves(), ..answer }
        }
    }
}

/// Adds what a game's own verdict leaves out.
pub(crate) fn finish<G: Game>(
    game: &G,
    mut answer: Answer,
    question: &Question,
    context: &Context,
) -> Answer {
    if question.grundy && answer.grundy.is_none() && answer.outcome != Outcome::Unknown {
        match grundy(game, question.convention, context) {
            Ok(value) => answer.grundy = Some(value),
            Err(stop) => answer.stop_short("The Grundy value is not known", stop),
        }
    }
    Answer { legal_moves: game.count_moves(), ..answer }
}

/// The game's own valuation, or else one by general search.
pub(crate) fn valuation<'a, G: Game>(
    game: &'a G,
    convention: Convention,
    context: &Context,
) -> Result<Box<dyn Valuation + 'a>, Stop> {
    match game.valuation(convention, context)? {
        Some(own) => Ok(own),
        // Heaps have been checked for tameness already, and a walk would take long to find no more.
        None if convention == Convention::Misere && game.capabilities().as_heap_sum().is_some() => {
            Err(Stop::Beyond("the heaps are not known to be tame".to_owned()))
        }
        None => search::valuation(game, convention, context),
    }
}

/// A valuation with the Grundy value that it gives under one convention.
type Decisive<'a> = (BigUint, Box<dyn Valuation + 'a>);

/// The game's own valuation, if that decides play under `convention`.
fn decisive<'a, G: Game>(
    game: &'a G,
    convention: Convention,
    context: &Context,
) -> Result<Option<Decisive<'a>>, Stop> {
    let valuation = game.valuation(convention, context)?;
    Ok(valuation.and_then(|valuation| Some((valuation.value().under(convention)?, valuation))))
}

pub(crate) fn grundy<G: Game>(game: &G, convention: Convention, context: &Context) -> Result<BigUint, Stop> {
    match decisive(game, convention, context)? {
        Some((value, _)) => Ok(value),
        None if convention == Convention::Normal => {
            Ok(search::valuation(game, convention, context)?.value().grundy)
        }
        None => misere::value(game, context),
    }
}

fn by_value<G: Game>(game: &G, question: &Question, context: &Context) -> Result<Answer, Stop> {
    match decisive(game, question.convention, context)? {
        Some((value, valuation)) => Ok(from_valuation(game, &*valuation, value, question, context)),
        None if question.convention == Convention::Normal => search::normal_answer(game, question, context),
        None => misere::answer(game, question, context),
    }
}

/// The answer for a game whose Grundy value under the question's convention is `value`.
pub(crate) fn from_valuation<G: Game>(
    game: &G,
    valuation: &dyn Valuation,
    value: BigUint,
    question: &Question,
    context: &Context,
) -> Answer {
    let convention = question.convention;
    let outcome = Outcome::from_win(!value.is_zero());
    let mut answer = Answer::new(game.to_string(), question, outcome, valuation.explain(convention));
    // A misère value does not add like a normal one, so it is given only to those who ask.
    answer.grundy = (convention == Convention::Normal || question.grundy).then_some(value);
    if outcome == Outcome::N {
        let context = context.wanting_every_move(matches!(question.moves, Wanted::All | Wanted::Least));
        answer.list(question.moves, valuation.moves_to(Goal::win(convention), &context));
    }
    (answer.stats, answer.working) = (valuation.stats(), valuation.working(convention));
    answer
}
