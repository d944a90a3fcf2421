//! Misère play of a position that is not known to be tame. A quotient answers at any size but may be infinite, and a
//! search always ends but only on small positions, so the two take turns.

mod by_quotient;
mod heap_sum;
mod turns;

use num_bigint::BigUint;

use by_quotient::ByQuotient;
pub use heap_sum::AsHeapSum;
pub(crate) use heap_sum::{HeapSum, MoveFinder};
pub(crate) use turns::{Side, Turns};

use super::search::{Misere, has_own_search, misere_answer};
use super::{Context, Game, Position};
use crate::model::{Advice, Answer, Outcome, Quantity, Question, Stop};

/// The value of a game, with the quotient if that has found it. For outcomes, it is 0 or 1.
fn decide<'a, G: Game>(
    game: &G,
    position: &'a Position,
    search: &mut Misere<G>,
    quantity: Quantity,
    context: &Context,
) -> Result<(u32, Option<ByQuotient<'a>>), Stop> {
    let new = ByQuotient::new(position, quantity, context);
    let mut turns = new.as_ref().map_or(Turns::even(0), ByQuotient::turns);
    let mut quotient = new.map_err(|stop| turns.give_up(Side::Quotient, stop)).ok();
    loop {
        let turn = turns.take(context, |side, turn| match (side, &mut quotient) {
            (Side::Quotient, Some(quotient)) => quotient.value(turn).map(|value| (value, side)),
            (_, quotient) => {
                let turn = &turn.without_memory(quotient.as_ref().map_or(0, ByQuotient::bytes));
                search.number(game, quantity, turn).map(|value| (value, Side::Search))
            }
        });
        match (turn, turns.stuck(Side::Quotient), &quotient) {
            (Ok(Some((value, side))), ..) => return Ok((value, quotient.filter(|_| side == Side::Quotient))),
            (Ok(None), Some(_), _) if turns.stuck(Side::Search).is_none() => quotient = None,
            (Ok(None), ..) => {}
            (Err(Stop::Beyond(cause)), Some(stop), Some(quotient)) if quotient.has_heaps() => {
                let cause = format!("{cause}; and {}", quotient.shortfall());
                return Err(match stop {
                    Stop::Effort => Stop::bounded(cause, Advice::MoreTime),
                    Stop::Memory => Stop::bounded(cause, Advice::MoreMemory),
                    _ => Stop::Beyond(cause),
                });
            }
            (Err(stop), ..) => return Err(stop),
        }
        // Its memory is of more use to the quotient.
        if turns.stuck(Side::Search) == Some(&Stop::Memory) {
            *search = Misere::new();
        }
    }
}

/// The misère value.
pub(super) fn value<G: Game>(game: &G, context: &Context) -> Result<BigUint, Stop> {
    if const { has_own_search::<G>() } {
        value_as_is(game, context)
    } else {
        value_as_is(&Position::new(game.clone()), context)
    }
}

fn value_as_is<G: Game>(game: &G, context: &Context) -> Result<BigUint, Stop> {
    let (position, mut search) = (Position::new(game.clone()), Misere::shared(game, context));
    Ok(decide(game, &position, &mut search, Quantity::Values, context)?.0.into())
}

pub(super) fn answer<G: Game>(game: &G, question: &Question, context: &Context) -> Result<Answer, Stop> {
    if const { has_own_search::<G>() } {
        answer_as_is(game, question, context)
    } else {
        answer_as_is(&Position::new(game.clone()), question, context)
    }
}

fn answer_as_is<G: Game>(game: &G, question: &Question, context: &Context) -> Result<Answer, Stop> {
    let (position, mut search) = (Position::new(game.clone()), Misere::shared(game, context));
    let mut answer = match decide(game, &position, &mut search, Quantity::Outcomes, context)? {
        (_, Some(quotient)) => quotient.answer(question, context),
        (value, None) => misere_answer(game, &mut search, Outcome::from_win(value > 0), question, context),
    };
    if question.grundy && answer.outcome == Outcome::N {
        match decide(game, &position, &mut search, Quantity::Values, context) {
            Ok((value, _)) => answer.grundy = Some(value.into()),
            Err(stop) => answer.stop_short("The Grundy value is not known", stop),
        }
    }
    Ok(answer)
}
