//! Reads Bachet's game, with any maximum, from the notation.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::formula::{Formula, Variable};
use super::{Now, Rule, VariableMax};
use crate::engine::expression::ArithmeticError;
use crate::engine::notation::{Part, Text};
use crate::games::{OneHeap, heaps};
use crate::model::Error;

pub(crate) fn bachet(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    let Some(text) = part.single_parameter()? else {
        let error = part.name.error("Bachet's game needs its maximum take");
        return Err(error.with_help("as in `bachet:3 21`, where a move takes 1 to 3, or `bachet:2*last 17`"));
    };
    // A plain number may be longer than a formula.
    let maximum = match text.number() {
        Ok(maximum) => maximum,
        Err(error) if !text.as_str().contains(|c: char| c.is_alphabetic() || "+-*/%()".contains(c)) => {
            return Err(error);
        }
        Err(_) => {
            let formula = Formula::read(text)?;
            match formula.constant() {
                Some(maximum) => maximum,
                None => return variable(part, format!("bachet:{}", formula.written), formula, text),
            }
        }
    };
    if maximum.is_zero() {
        return Err(text.error("the maximum take must be at least 1"));
    }
    if part.has_setting("first") {
        let written = maximum.to_string();
        let formula = Formula::read(Text::new(&written)).map_err(|error| text.error(error.message()))?;
        return variable(part, format!("bachet:{written}"), formula, text);
    }
    settings(part)?;
    Ok(heaps::read::fixed_bachet(maximum, part.heaps("bachet:3 21")?))
}

pub(crate) fn fibonacci(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    variable(part, "fibonacci".to_owned(), Formula::read(Text::new("2*last"))?, part.name)
}

/// The settings, before those that the formula has no use for are dropped.
fn settings(part: &mut Part<'_>) -> Result<(Now, BigUint), Error> {
    let now = match (part.setting("first")?, part.setting("last")?) {
        (Some(_), Some(last)) => {
            return Err(last
                .error("`first` and `last` cannot both be set")
                .with_help("`first` opens a game, and `last` goes on with one"));
        }
        (Some(first), None) if first.as_str().eq_ignore_ascii_case("all") => Now::All,
        (Some(first), None) => Now::UpTo(first.number()?),
        (None, Some(last)) => Now::After(last.positive("`last`")?),
        (None, None) => Now::Opening,
    };
    Ok((now, part.setting("turn")?.map_or(Ok(1u8.into()), |turn| turn.positive("`turn`"))?))
}

fn variable(
    part: &mut Part<'_>,
    name: String,
    formula: Formula,
    source: Text<'_>,
) -> Result<Box<dyn OneHeap>, Error> {
    let (now, turn) = settings(part)?;
    let sizes = part.heaps(&format!("{name} 17"))?;
    let rule = Rule {
        name,
        uses_last: formula.uses(Variable::Last),
        uses_turn: formula.uses(Variable::Turn),
        formula,
    };
    let game = VariableMax::new(Arc::new(rule), sizes, now, turn);
    if game.rule.formula.may_be_undefined()
        && let Err((fault @ (ArithmeticError::DivisionByZero | ArithmeticError::NegativeRoot), place)) =
            game.survey()
    {
        return Err(source.error(format!("the formula {fault} at {place}")));
    }
    Ok(Box::new(game))
}
