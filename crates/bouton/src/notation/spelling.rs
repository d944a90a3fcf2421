//! Ordinary ways of writing a game that the canonical notation does not use.

use super::Text;
use super::text::is_space;
use crate::Convention;

/// Names of several words, and other names in common use, each with the name in the notation.
const NAMES: &[(&str, &str)] = &[
    ("sylver coinage", "sylver"),
    ("fibonacci nim", "fibonacci"),
    ("dawsons chess", "dawsons-chess"),
    ("dawsons kayles", "dawsons-kayles"),
    ("grundys game", "grundy"),
    ("bachets game", "bachet"),
    ("wythoffs game", "wythoff"),
    ("wythoffs nim", "wythoff"),
    ("wythoff nim", "wythoff"),
    ("moores nim", "moore"),
    ("staircase nim", "staircase"),
    ("noughts and crosses", "noughts"),
    ("tic tac toe", "noughts"),
    ("tictactoe", "noughts"),
];

/// The name at the start of a text as it is written, the same in the notation, and the rest.
pub(crate) fn split_name(text: Text<'_>) -> (Text<'_>, String, Text<'_>) {
    for &(phrase, name) in NAMES {
        if let Some(rest) = after_phrase(text, phrase) {
            return (text.split_at(text.as_str().len() - rest.as_str().len()).0, name.to_owned(), rest);
        }
    }
    let (written, rest) = text.split_while(|c| c.is_alphanumeric() || "-_'’".contains(c));
    (written, plain(written.as_str()).replace('_', "-"), rest)
}

fn plain(word: &str) -> String {
    word.replace(['\'', '’'], "").to_lowercase()
}

/// What follows these words, which may be joined by spaces, hyphens or underscores.
fn after_phrase<'a>(mut text: Text<'a>, phrase: &str) -> Option<Text<'a>> {
    for wanted in phrase.split(' ') {
        let (_, start) = text.split_while(|c| is_space(c) || c == '-' || c == '_');
        let (word, rest) = start.split_while(|c| c.is_alphanumeric() || "'’".contains(c));
        if plain(word.as_str()) != wanted {
            return None;
        }
        text = rest;
    }
    Some(text)
}

pub(super) fn is_misere(word: &str) -> bool {
    ["misere", "misère"].iter().any(|known| known.chars().eq(word.chars().flat_map(char::to_lowercase)))
}

/// Takes the word `misère` off the start or the end of a position or of rules, and gives misère play if it
/// was there and otherwise the `given` convention. Spaces take its place, so an error points at the same spot.
///
/// ```
/// use bouton::{Convention, notation};
///
/// let (text, convention) = notation::split_convention("nim 3 5 7 (misère play)", Convention::Normal);
/// assert_eq!((text.trim(), convention), ("nim 3 5 7", Convention::Misere));
/// ```
pub fn split_convention(text: &str, given: Convention) -> (String, Convention) {
    let is_gap = |c: char| is_space(c) || c == ',' || c == ';';
    let (start, end) =
        (text.len() - text.trim_start_matches(is_gap).len(), text.trim_end_matches(is_gap).len());
    let first_end = text[start..].find(is_gap).map_or(text.len(), |length| start + length);
    let word_before =
        |end: usize| text[..end].trim_end_matches(is_gap).trim_end_matches(|c| !is_gap(c)).len();
    let names_it = |words: &str| {
        let words = words.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(words);
        let mut words = words.split(is_space).filter(|word| !word.is_empty());
        words.next().is_some_and(is_misere) && words.all(|word| word.eq_ignore_ascii_case("play"))
    };
    let last_start = word_before(end);
    let found = [0..start.max(first_end), last_start..end, word_before(last_start)..end]
        .into_iter()
        .find(|words| text.get(words.clone()).is_some_and(names_it));
    let Some(mut words) = found else { return (text.to_owned(), given) };
    words.end = text.len() - text[words.end..].trim_start_matches(is_gap).len();
    let mut rest = text.to_owned();
    rest.replace_range(words.clone(), &" ".repeat(words.len()));
    (rest, Convention::Misere)
}
