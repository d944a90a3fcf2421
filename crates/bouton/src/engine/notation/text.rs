//! A piece of the input that remembers where it stands.

use crate::model::Error;
use crate::util::words::shortened;

/// A piece of the input that remembers where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<'a> {
    text: &'a str,
    start: usize,
}

/// White space, and the invisible marks that come along when text is pasted.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Refuses two runs of digits that look like one number, because what parts them is invisible or is a space
/// that marks thousands.
pub(super) fn check_digit_groups(text: Text<'_>) -> Result<(), Error> {
    const THOUSANDS_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];
    let whole = text.as_str();
    for (at, mark) in whole.match_indices(|c: char| !c.is_ascii() && is_space(c)) {
        let before = whole[..at].bytes().rev().take_while(u8::is_ascii_digit).count();
        let after = whole[at + mark.len()..].bytes().take_while(u8::is_ascii_digit).count();
        let is_invisible = !mark.starts_with(char::is_whitespace);
        let marks_thousands = mark.starts_with(THOUSANDS_SPACES) && before <= 3 && after == 3;
        if before > 0 && after > 0 && (is_invisible || marks_thousands) {
            let both = text.split_at(at + mark.len() + after).0.split_at(at - before).1;
            let kind = if is_invisible { "an invisible" } else { "a no-break" };
            let error =
                both.error(format!("{} has {kind} space, and may be one number or two", both.quoted()));
            return Err(error.with_help("leave the space out, or type an ordinary one"));
        }
    }
    Ok(())
}

/// How a character changes the depth of brackets.
pub(super) fn nesting(c: char) -> isize {
    match c {
        '(' | '[' | '{' => 1,
        ')' | ']' | '}' => -1,
        _ => 0,
    }
}

impl<'a> Text<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    pub(crate) fn as_str(self) -> &'a str {
        self.text
    }

    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn first(self) -> Option<char> {
        self.text.chars().next()
    }

    /// An error that points here.
    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.start..self.start + self.text.len())
    }

    /// The text as a message quotes it: short, and with no control character left raw.
    pub(crate) fn quoted(self) -> String {
        let safe = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
        format!("`{}`", shortened(self.text, 40).chars().map(safe).collect::<String>())
    }

    pub(crate) fn split_at(self, at: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(at);
        (Self { text: head, start: self.start }, Self { text: tail, start: self.start + at })
    }

    /// The longest start whose characters all pass, and the rest.
    pub(crate) fn split_while(self, mut passes: impl FnMut(char) -> bool) -> (Self, Self) {
        self.split_at(self.text.find(|c| !passes(c)).unwrap_or(self.text.len()))
    }

    /// What stands before and after the first `mark`.
    pub(crate) fn split_once(self, mark: &str) -> Option<(Self, Self)> {
        let (head, tail) = self.split_at(self.text.find(mark)?);
        Some((head, tail.split_at(mark.len()).1))
    }

    /// Splits at the first place outside brackets that passes, given what stands before it and from it on.
    pub(crate) fn split_outside_brackets(self, passes: impl Fn(&str, &str) -> bool) -> (Self, Self) {
        let mut depth = 0;
        let found = self.text.char_indices().find(|&(at, c)| {
            let is_outside = depth <= 0;
            depth += nesting(c);
            is_outside && passes(&self.text[..at], &self.text[at..])
        });
        self.split_at(found.map_or(self.text.len(), |(at, _)| at))
    }

    /// The pieces between the separators that stand outside brackets.
    pub(crate) fn pieces_between(self, separator: char) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let (piece, tail) = rest?.split_outside_brackets(|_, rest| rest.starts_with(separator));
            rest = (!tail.is_empty()).then(|| tail.split_at(separator.len_utf8()).1);
            Some(piece)
        })
    }

    pub(crate) fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.split_at(prefix.len()).1)
    }

    pub(crate) fn strip_suffix(self, suffix: &str) -> Option<Self> {
        self.text.ends_with(suffix).then(|| self.split_at(self.text.len() - suffix.len()).0)
    }

    pub(crate) fn trim_start(self) -> Self {
        self.split_while(is_space).1
    }

    pub(crate) fn trim(self) -> Self {
        let rest = self.trim_start();
        rest.split_at(rest.text.trim_end_matches(is_space).len()).0
    }

    /// The parts between lone plus signs outside brackets.
    pub(super) fn summands(self) -> Result<Vec<Self>, Error> {
        // A spreadsheet may have put the sign in a cell of its own.
        let is_gap = |c: char| is_space(c) || c == ',' || c == ';';
        let mut parts = Vec::new();
        let mut rest = self.trim();
        while !rest.is_empty() {
            let mut depth = 0;
            let plus = rest.text.char_indices().find(|&(at, c)| {
                depth += nesting(c);
                c == '+'
                    && depth <= 0
                    && rest.text[..at].chars().next_back().is_none_or(is_gap)
                    && rest.text[at + 1..].chars().next().is_none_or(is_gap)
            });
            let (part, tail) = rest.split_at(plus.map_or(rest.text.len(), |(at, _)| at));
            let (sign, tail) = tail.split_at(usize::from(plus.is_some()));
            rest = tail.split_while(is_gap).1;
            if plus.is_some() && (part.is_empty() || rest.is_empty()) {
                return Err(sign
                    .error("`+` needs a position on each side")
                    .with_help("as in `nim 3 + bachet:3 7`"));
            }
            parts.push(part.trim());
        }
        Ok(parts)
    }
}

/// The name among `known` that was most likely meant, if any is near.
pub(crate) fn nearest<'k>(written: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let written = shortened(written, 40).to_lowercase();
    let distances = known.into_iter().map(|name| (strsim::damerau_levenshtein(&written, name), name));
    let near = |&(distance, name): &(usize, &str)| {
        distance <= name.len().div_ceil(3)
            || written.starts_with(name)
            || (written.len() > 2 && name.starts_with(&written))
    };
    distances.filter(near).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}
