//! The moves of a one-line rule as players see them: their names, their other spellings and their gestures.
//!
//! A move that only lowers a single number is a take, as in Nim. Any other is named by what it leaves.

use itertools::Itertools;
use num_bigint::BigUint;

use super::written::Written;
use super::{Choice, Ruled, Rules};
use crate::engine::Game;
use crate::engine::notation::{TypedMove, name_words, place_index};
use crate::model::Error;
use crate::model::scene::{Gesture, Layout, Scene, Spot, Token};

fn taken(choice: &Choice<Written>) -> Option<i64> {
    match choice.left[..] {
        [left] if left < choice.first => Some(choice.first - left),
        _ => None,
    }
}

/// What one part is called.
fn noun(rules: &Written) -> &'static str {
    if rules.arity() == 1 { "heap" } else { "group" }
}

fn left(choice: &Choice<Written>) -> String {
    choice.left.chunks_exact(choice.rules.arity()).map(|part| choice.rules.describe(part)).join(" & ")
}

pub(super) fn name(choice: &Choice<Written>) -> String {
    match (taken(choice), choice.index.map(|index| index + 1)) {
        (Some(taken), None) => format!("take {taken}"),
        (Some(taken), Some(place)) => format!("take {taken} from heap {place}"),
        (None, None) => format!("to {}", left(choice)),
        (None, Some(place)) => format!("{} {place} to {}", noun(&choice.rules), left(choice)),
    }
}

pub(super) fn phrase(choice: &Choice<Written>) -> String {
    match name(choice).strip_prefix("take") {
        Some(rest) => format!("taking{rest}"),
        None => format!("moving {}", name(choice)),
    }
}

/// The name of the move that is typed as a take, or as what it leaves with its parts in any order.
pub(super) fn meant(game: &Ruled<Written>, text: &str) -> Result<String, Error> {
    let (words, arity, parts) = (name_words(text), game.rules.arity(), game.parts().len());
    let words = words.iter().map(String::as_str).skip_while(|word| *word == "move").collect_vec();
    let (place, left) = match words[..] {
        ["heap" | "group", place, "to", ref left @ ..] => (Some(place), left),
        ["to" | "leave", ref left @ ..] => (None, left),
        ref left if arity > 1 => (None, left),
        _ => {
            let mut typed = TypedMove::read(text)?;
            let index = typed.place("heap", game.numbers.iter().map(|&size| size == 0))?;
            let from = if parts > 1 { format!(" from heap {}", index + 1) } else { String::new() };
            return Ok(format!("take {}{from}", typed.into_count()?));
        }
    };
    let numbers = |part: &[&str]| part.iter().map(|word| word.parse().ok()).collect::<Option<Vec<i64>>>();
    let is_joint = |word: &&str| ["&", "+", "and"].contains(word);
    let left = left.split(is_joint).map(|part| numbers(part).filter(|numbers| numbers.len() == arity));
    let (Some(mut left), Ok(place)) =
        (left.collect::<Option<Vec<_>>>(), place.map(str::parse::<BigUint>).transpose())
    else {
        return Ok(text.to_owned());
    };
    let index = match place {
        Some(place) => place_index(&place, noun(&game.rules), parts)?,
        None if parts == 1 => 0,
        None => return Err(Error::new(format!("it is not said which {}", noun(&game.rules)))),
    };
    left.sort_unstable();
    Ok(name(&game.choose(index, 0, left.concat()).0))
}

/// Rows of counters where every move takes from one, and otherwise the variables in writing.
pub(super) fn scene(game: &Ruled<Written>) -> Option<Scene> {
    let line = |part: &[i64]| {
        game.rules.variables.iter().zip(part).map(|(name, value)| format!("{name} = {value}")).join(", ")
    };
    let is_short = game.parts().len() <= Scene::MAX_TOKENS;
    counters(game).or_else(|| is_short.then(|| Scene::written(game.parts().map(line).collect())))
}

fn counters(game: &Ruled<Written>) -> Option<Scene> {
    let sizes = game.numbers.iter().map(|&size| BigUint::from(size as u64)).collect_vec();
    let rows = Scene::rows_of(Token::Counter, &sizes).filter(|_| game.rules.arity() == 1)?;
    let gesture = |(choice, _): (Choice<Written>, _)| {
        let (column, taken) = match choice.left[..] {
            [left] if left < choice.first => (left, choice.first - left),
            [small, large] if large < choice.first && small + large <= choice.first => {
                (small, choice.first - small - large)
            }
            _ => return None,
        };
        let spot = Spot { row: choice.index.unwrap_or(0), column: column as usize };
        Some(Gesture::Take(vec![(spot, taken as usize)]))
    };
    let gestures: Vec<Gesture> = game.moves().map(gesture).collect::<Option<_>>()?;
    // Touching a counter cannot tell a split from a take at the same place.
    let are_distinct = gestures.iter().map(|gesture| gesture.spots().collect_vec()).all_unique();
    Scene::new(Layout::Loose, rows, gestures.into_iter()).filter(|_| are_distinct)
}
