//! Ordinary ways of writing a game that the canonical notation does not use.

use super::Text;
use super::text::is_space;
use crate::model::Convention;

/// How a game is written, which is all that the notation knows of it.
#[derive(Clone, Copy)]
pub(crate) struct GameName {
    pub name: &'static str,
    /// Names of several words and other names in common use, in lower case and without apostrophes.
    pub aliases: &'static [&'static str],
    pub syntax: Syntax,
}

/// What follows the name of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// Any parameter after a colon, and then a list and settings.
    List,
    /// The same, but the parameter is a set, which may also stand after a space. A set alone, as the literature
    /// writes it, is the rules of the first such game.
    Set,
    /// A notation of its own, which it gets as one item.
    Verbatim,
}

/// The name at the start of a text as it is written, the same in the notation, and the rest.
pub(crate) fn split_name<'a>(text: Text<'a>, names: &[GameName]) -> (Text<'a>, String, Text<'a>) {
    for (phrase, name) in names.iter().flat_map(|game| game.aliases.iter().map(|alias| (alias, game.name))) {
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

pub(crate) fn is_misere(word: &str) -> bool {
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
