//! Cuts a typed move into numbers, words and signs.

use num_bigint::BigUint;

use crate::engine::notation::Text;
use crate::engine::notation::text::check_digit_groups;
use crate::model::Error;

/// What a move is said to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Take,
    Cross,
    Mark,
    Name,
    Move,
    Add,
    Split,
    /// It fits any game, and says nothing of its number.
    Play,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(BigUint),
    Verb(Verb),
    /// `out`, `down` or `away`, which belong to a verb.
    Particle,
    /// `from` or `of`. What comes from a place is so many things.
    From,
    /// `in` or `on`.
    In,
    The,
    /// A word for a heap or a row.
    Place {
        is_plural: bool,
    },
    /// A word for a counter, a bar or a cell.
    Unit {
        is_plural: bool,
    },
    Both,
    Leaving,
    And,
    To,
    /// A hyphen, a dash or `..`.
    Dash,
    Plus,
    Colon,
    Comma,
}

/// The tokens of a move, each with its place in the text. A full stop at the end, and brackets around the
/// whole, are not among them.
pub(super) fn read(text: &str) -> Result<Vec<(Token, Text<'_>)>, Error> {
    let mut rest = Text::new(text).trim();
    check_digit_groups(rest)?;
    rest = rest.strip_suffix(".").unwrap_or(rest);
    rest = rest.strip_prefix("(").and_then(|inner| inner.strip_suffix(")")).unwrap_or(rest).trim();
    let mut tokens = Vec::new();
    while let Some(first) = rest.first() {
        let (piece, tail) = match first {
            '0'..='9' => split_number(rest),
            _ if first.is_alphabetic() => rest.split_while(char::is_alphabetic),
            _ if rest.as_str().starts_with("..") => rest.split_at(2),
            _ => rest.split_at(first.len_utf8()),
        };
        let token = if first.is_ascii_digit() {
            check_thousands(rest, piece, tail)?;
            Token::Number(piece.number()?)
        } else {
            let unknown = || piece.error(format!("{} is no part of a move", piece.quoted()));
            word(&piece.as_str().to_lowercase()).ok_or_else(unknown)?
        };
        tokens.push((token, piece));
        rest = tail.trim_start();
    }
    Ok(tokens)
}

fn word(word: &str) -> Option<Token> {
    Some(match word {
        "take" | "remove" => Token::Verb(Verb::Take),
        "cross" => Token::Verb(Verb::Cross),
        "mark" => Token::Verb(Verb::Mark),
        "name" | "say" | "count" => Token::Verb(Verb::Name),
        "move" => Token::Verb(Verb::Move),
        "add" => Token::Verb(Verb::Add),
        "split" => Token::Verb(Verb::Split),
        "play" => Token::Verb(Verb::Play),
        "out" | "down" | "away" => Token::Particle,
        "from" | "of" => Token::From,
        "in" | "on" => Token::In,
        "the" => Token::The,
        "heap" | "pile" | "row" | "strip" | "stair" => Token::Place { is_plural: false },
        "heaps" | "piles" | "rows" => Token::Place { is_plural: true },
        "bar" | "counter" | "cell" | "square" | "stone" | "match" => Token::Unit { is_plural: false },
        "bars" | "counters" | "cells" | "squares" | "stones" | "matches" => Token::Unit { is_plural: true },
        "both" => Token::Both,
        "leaving" | "leave" | "into" => Token::Leaving,
        "and" => Token::And,
        "to" => Token::To,
        "-" | "–" | "−" | ".." => Token::Dash,
        "+" => Token::Plus,
        ":" => Token::Colon,
        "," | ";" => Token::Comma,
        _ => return None,
    })
}

/// Refuses `1,234`, which may be one number or two. `number` and `tail` are the two parts of `text`.
fn check_thousands(text: Text<'_>, number: Text<'_>, tail: Text<'_>) -> Result<(), Error> {
    let group = tail.strip_prefix(",").map(|rest| rest.split_while(|c| c.is_ascii_digit()).0);
    let length = number.as_str().len();
    if length > 3 || group.is_none_or(|group| group.as_str().len() != 3) {
        return Ok(());
    }
    let both = text.split_at(length + 4).0;
    Err(both
        .error(format!("{} may be one number or two", both.quoted()))
        .with_help("leave the comma out, or put a space after it"))
}

/// The number at the start, in any form that the notation has, and the rest.
fn split_number(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let (bytes, mut is_compound) = (text.as_str().as_bytes(), false);
    let mut goes_on = |at: usize| {
        let digit_follows = bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        is_compound |= bytes[at] == b'^';
        match bytes[at] {
            b'0'..=b'9' | b'_' | b'^' | b'{' | b'}' => true,
            b'e' | b'E' | b'*' | b'.' => digit_follows,
            // `10^9+7` is one number, and `10^9+10^8` two.
            b'+' | b'-' => is_compound && digit_follows && !bytes[at..].contains(&b'^'),
            _ => false,
        }
    };
    text.split_at((0..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len()))
}
