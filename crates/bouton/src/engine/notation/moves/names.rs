//! Finds a move by its name, in a game that does not read its own moves.

use crate::engine::notation::text::is_space;
use crate::model::Error;
use crate::util::words::shortened;

/// The moves that are looked through for a name.
const MAX_SOUGHT: usize = 1_000_000;

/// The words, numbers and signs of a name, whatever their case and the spaces, commas and brackets between them.
pub(crate) fn name_words(text: &str) -> Vec<String> {
    let text = text.trim();
    let mut words = vec![String::new()];
    for c in text.strip_suffix('.').unwrap_or(text).chars().flat_map(char::to_lowercase) {
        match words.last_mut() {
            Some(word) if c.is_alphanumeric() => word.push(c),
            _ if is_space(c) || ",;()".contains(c) => words.push(String::new()),
            _ if "–−".contains(c) => words.extend(["-".to_owned(), String::new()]),
            _ => words.extend([c.to_string(), String::new()]),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The move with this very name, or else the only one whose name has the same words.
pub(crate) fn find_move<M: ToString, T>(
    moves: impl Iterator<Item = (M, T)>,
    text: &str,
) -> Result<(M, T), Error> {
    let (text, words) = (text.trim(), name_words(text));
    let (mut near, mut is_ambiguous) = (None, false);
    for (name, to) in moves.take(MAX_SOUGHT) {
        let written = name.to_string();
        if written == text {
            return Ok((name, to));
        } else if name_words(&written) == words {
            is_ambiguous |= near.replace((name, to)).is_some();
        }
    }
    match near {
        Some(_) if is_ambiguous => Err(Error::new(format!("`{}` fits several moves", shortened(text, 40)))
            .with_help("write it exactly as it is listed")),
        Some(found) => Ok(found),
        None => Err(Error::new(format!("this position has no move `{}`", shortened(text, 40)))),
    }
}
