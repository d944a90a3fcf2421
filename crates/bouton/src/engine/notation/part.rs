//! One part of a sum, cut into its rules, its list and its settings, for a game to take what it needs.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::number::Allowance;
use super::text::{is_space, nearest, nesting};
use super::{GameName, Syntax, Text};
use crate::model::{Advice, Error};
use crate::util::words::listed;

const BRACKETS: [(&str, &str); 7] =
    [("(", ")"), ("[", "]"), ("{", "}"), ("\\{", "\\}"), ("<", ">"), ("⟨", "⟩"), ("〈", "〉")];

/// One part of a sum, cut up but not yet understood.
pub(crate) struct Part<'a> {
    /// The name of the game as it is written.
    pub name: Text<'a>,
    /// The same in the notation.
    pub game: String,
    /// What follows a colon after the name.
    parameter: Option<Text<'a>>,
    /// The pieces of the list, without separators and brackets.
    pub items: Vec<Text<'a>>,
    settings: Vec<(Text<'a>, Text<'a>)>,
    /// The settings that the game has asked for, to suggest in place of one that it has not.
    asked: Vec<&'static str>,
    allowance: &'a Allowance,
    /// Whether only rules are wanted, so that one empty heap stands in for the list.
    pub rules_only: bool,
}

impl<'a> Part<'a> {
    pub(super) fn read(
        text: Text<'a>,
        rules_only: bool,
        allowance: &'a Allowance,
        names: &[GameName],
    ) -> Result<Self, Error> {
        let (name, game, mut rest) = split_game(text, rules_only, names)?;
        // Any other name can only be that of a game which a program has defined, and which reads its own text.
        let usual = if is_code(&game) { Syntax::List } else { Syntax::Verbatim };
        let syntax = names.iter().find(|known| known.name == game).map_or(usual, |known| known.syntax);
        let mut parameter = None;
        if let Some(after_colon) = rest.strip_prefix(":") {
            let (found, tail) = split_parameter(after_colon.trim_start());
            (parameter, rest) = (Some(found), tail);
        } else if rest.trim_start().first() == Some('{')
            && rest.as_str().contains("->")
            && syntax == Syntax::List
        {
            // Only a rule has an arrow, so it needs no colon.
            let (found, tail) = split_parameter(rest.trim_start());
            (parameter, rest) = (Some(found), tail);
        } else if syntax == Syntax::Set {
            // Without its colon, a set must be told from the heaps by its commas, brackets or name.
            let (first, tail) = split_parameter(rest.trim_start());
            let is_marked =
                first.as_str().contains(|c: char| c.is_alphabetic() && c != 'e' || ",{[(".contains(c));
            if rules_only && !first.as_str().starts_with(char::is_alphabetic) {
                (parameter, rest) = (Some(rest.trim()), rest.split_at(rest.as_str().len()).1);
            } else if is_marked {
                (parameter, rest) = (Some(first), tail);
            }
        }
        let mut part = Self {
            name,
            game,
            parameter,
            items: Vec::new(),
            settings: Vec::new(),
            asked: Vec::new(),
            allowance,
            rules_only,
        };
        if syntax == Syntax::Verbatim {
            part.items.extend(
                Some(rest.split_while(|c| is_space(c) || c == ',' || c == ';').1.trim())
                    .filter(|rest| !rest.is_empty()),
            );
            return Ok(part);
        }
        let mut pieces = pieces(rest)?.into_iter().peekable();
        while let Some(piece) = pieces.next() {
            if piece.as_str() == "=" {
                return Err(piece.error("a setting needs a name before `=`"));
            } else if let Some(sign) = pieces.next_if(|next| next.as_str() == "=") {
                let value =
                    pieces.next().ok_or_else(|| sign.error(format!("{} needs a value", piece.quoted())))?;
                part.settings.push((piece, value));
            } else {
                part.items.push(piece);
            }
        }
        Ok(part)
    }

    /// Takes what follows the colon.
    pub(crate) fn parameter(&mut self) -> Option<Text<'a>> {
        self.parameter.take().filter(|text| !text.is_empty())
    }

    pub(crate) fn has_setting(&self, key: &str) -> bool {
        let mut names = self.settings.iter().map(|(name, _)| name).chain(&self.items);
        names.any(|name| name.as_str().eq_ignore_ascii_case(key))
    }

    /// Takes the value of a setting.
    pub(crate) fn setting(&mut self, key: &'static str) -> Result<Option<Text<'a>>, Error> {
        self.asked.push(key);
        // A setting may do without its sign, as in `level 4`.
        while let Some(at) = self.items.iter().position(|item| item.as_str().eq_ignore_ascii_case(key)) {
            let name = self.items.remove(at);
            if at == self.items.len() {
                return Err(name.error(format!("{} needs a value", name.quoted())));
            }
            self.settings.push((name, self.items.remove(at)));
        }
        let mut found = self.settings.extract_if(.., |(name, _)| name.as_str().eq_ignore_ascii_case(key));
        let value = found.next().map(|(_, value)| value);
        match found.next() {
            Some((again, _)) => Err(again.error(format!("`{key}` is set twice"))),
            None => Ok(value),
        }
    }

    /// Takes what follows the colon where that is one value, so that a comma after it starts the list.
    pub(crate) fn single_parameter(&mut self) -> Result<Option<Text<'a>>, Error> {
        let Some(parameter) = self.parameter() else { return Ok(None) };
        let mut depth = 0;
        let (value, list) = parameter.split_while(|c| {
            depth += nesting(c);
            depth > 0 || !matches!(c, ',' | ';')
        });
        self.put_back(list)?;
        Ok(Some(value).filter(|value| !value.is_empty()))
    }

    /// Makes the end of the parameter the start of the list.
    pub(crate) fn put_back(&mut self, list: Text<'a>) -> Result<(), Error> {
        self.items.splice(0..0, pieces(list)?);
        Ok(())
    }

    /// The numbers that these pieces stand for, with ranges written out.
    pub(crate) fn numbers_of(&self, pieces: &[Text<'_>]) -> Result<Vec<BigUint>, Error> {
        let mut numbers = Vec::with_capacity(pieces.len());
        pieces.iter().try_for_each(|piece| piece.numbers_into(&mut numbers, self.allowance))?;
        Ok(numbers)
    }

    /// The list as small numbers, with ranges written out. One that is not `allowed` is refused where it stands.
    #[cfg_attr(not(test), allow(dead_code, reason = "it is there for new games, such as the manual's"))]
    pub(crate) fn numbers_in(&self, allowed: RangeInclusive<usize>) -> Result<Vec<usize>, Error> {
        let mut numbers = Vec::new();
        for &item in &self.items {
            for number in self.numbers_of(&[item])? {
                let number = usize::try_from(number).ok().filter(|number| allowed.contains(number));
                let refusal =
                    || item.error(format!("a number here is from {} to {}", allowed.start(), allowed.end()));
                numbers.push(number.ok_or_else(refusal)?);
            }
        }
        Ok(numbers)
    }

    /// The list as heap sizes, of which there must be one. `example` shows the game with some.
    pub(crate) fn heaps(&self, example: &str) -> Result<Vec<BigUint>, Error> {
        if self.rules_only {
            return Ok(vec![BigUint::default()]);
        }
        if self.items.is_empty() {
            let error = self.name.error(format!("{} needs at least one heap", self.name.quoted()));
            return Err(error.with_help(format!("as in `{example}`")));
        }
        self.numbers_of(&self.items)
    }

    /// The numbers of a list that stands in a parameter.
    pub(crate) fn list(&self, text: Text<'_>) -> Result<Vec<BigUint>, Error> {
        self.numbers_of(&pieces(text)?)
    }

    /// The numbers from 1 to the one that `last` is.
    pub(crate) fn up_to(&self, last: Text<'_>) -> Result<Vec<BigUint>, Error> {
        Ok(self.allowance.range(1u8.into(), &last.number()?, last)?.collect())
    }

    /// Accounts for a number that the game read in its own way from `source`.
    pub(crate) fn admit(&self, number: usize, source: Text<'_>) -> Result<BigUint, Error> {
        let number = BigUint::from(number);
        self.allowance.take(1, &number, source)?;
        Ok(number)
    }

    /// Accounts for so many things, such as cells, that `source` asks for. Each counts as a number does.
    pub(crate) fn reserve(&self, how_many: usize, things: &str, source: Text<'_>) -> Result<(), Error> {
        self.allowance.reserve(how_many, things, source)
    }

    /// Lets a game take what it needs, and refuses whatever is left.
    pub(super) fn into_game<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let game = read(&mut self)?;
        self.finish()?;
        Ok(game)
    }

    fn finish(self) -> Result<(), Error> {
        let game = self.name.quoted();
        if let Some(item) = self.items.first().filter(|_| self.rules_only) {
            let is_rules = is_code(item.as_str()) || item.first().is_some_and(char::is_alphabetic);
            return Err(match item.number() {
                Err(error) if super::spelling::is_misere(item.as_str()) => error,
                _ if is_rules => item
                    .error(format!("{} follows the rules {game}, which stand alone here", item.quoted()))
                    .with_help("ask about one game at a time, or compare the two"),
                _ => item.error("rules stand alone here, without heaps").with_advice(Advice::GiveLastHeap),
            });
        }
        if let Some(parameter) = self.parameter {
            return Err(parameter
                .error(format!("{game} takes nothing after a colon"))
                .with_help("remove the colon"));
        }
        self.check_settings()
    }

    /// Refuses any setting that the game has not taken.
    pub(crate) fn check_settings(&self) -> Result<(), Error> {
        let game = self.name.quoted();
        let Some(&(key, _)) = self.settings.first() else { return Ok(()) };
        let help = match nearest(key.as_str(), self.asked.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if self.asked.is_empty() => "it has no settings".to_owned(),
            None => format!("it has {}", listed(self.asked.iter().map(|key| format!("`{key}`")), "and")),
        };
        Err(key.error(format!("{game} has no setting {}", key.quoted())).with_help(help))
    }
}

/// The game at the start of a part as it is written, its name in the notation, and the rest.
fn split_game<'a>(
    text: Text<'a>,
    rules_only: bool,
    names: &[GameName],
) -> Result<(Text<'a>, String, Text<'a>), Error> {
    let (word, rest) = text.split_while(|c| !is_space(c) && c != ',' && c != ';');
    let ending = word.as_str().rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    if ending.is_some_and(|ending| ["json", "txt", "csv", "tsv"].contains(&ending.as_str())) {
        return Err(word.error(format!("{} is the name of a file, where a game should be", word.quoted())));
    }
    if BRACKETS.iter().any(|(opener, _)| text.as_str().starts_with(opener)) {
        if let Some(game) = names.iter().find(|known| known.syntax == Syntax::Set)
            && rules_only
            && text.as_str().starts_with(['{', '\\'])
        {
            return Ok((text, game.name.to_owned(), text));
        }
        let error = text.error(format!("{} does not name its game", text.quoted()));
        return Err(error.with_help("as in `nim 1 3 4`, `sylver {5,7}` or `subtract:{1,3,4} 10`"));
    }
    if text.first().is_some_and(char::is_alphabetic) && !is_code(text.as_str()) {
        return Ok(super::split_name(text, names));
    }
    Ok((word, word.as_str().to_owned(), rest))
}

/// Whether text starts as a take-and-break code does: at most a digit and its mark, then the point.
pub(crate) fn is_code(text: &str) -> bool {
    text.chars().take(3).any(|c| matches!(c, '.' | '·' | '⋅'))
}

/// A parameter ends at a space, unless that is inside brackets, after a comma or beside `*`, `/` or `^`.
fn split_parameter(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let (mut depth, mut previous, mut rest) = (0, ' ', text.as_str().chars());
    let (parameter, rest) = text.split_while(|c| {
        rest.next();
        if is_space(c) {
            return depth > 0 || ",*/^".contains(previous) || rest.as_str().starts_with(['*', '/', '^']);
        }
        (depth, previous) = (depth + nesting(c), c);
        true
    });
    (parameter.trim(), rest)
}

/// The pieces of a list. Brackets must match and are dropped; `=` is a piece of its own.
pub(super) fn pieces(mut rest: Text<'_>) -> Result<Vec<Text<'_>>, Error> {
    let (mut pieces, mut open) = (Vec::new(), Vec::new());
    let (mut separators, mut hole) = (0, None);
    check_fractions(rest)?;
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.first() else { break };
        let starts = |bracket: &str| !first.is_ascii_digit() && rest.as_str().starts_with(bracket);
        let piece;
        if matches!(first, ',' | ';' | '/') {
            (piece, rest) = rest.split_at(1);
            separators += 1;
            // Separators left over at the end, as a spreadsheet leaves them, hide nothing.
            hole = hole.or((separators > 1).then_some(piece));
        } else if let Some((opener, closer)) = BRACKETS.into_iter().find(|(opener, _)| starts(opener)) {
            (piece, rest) = rest.split_at(opener.len());
            open.push((piece, closer));
        } else if let Some((_, closer)) = BRACKETS.into_iter().find(|(_, closer)| starts(closer)) {
            (piece, rest) = rest.split_at(closer.len());
            if open.pop().is_none_or(|(_, expected)| expected != closer) {
                return Err(piece.error(format!("`{closer}` closes no bracket of its kind")));
            }
        } else if let Some(hole) = hole {
            return Err(hole.error("a number is missing between two separators"));
        } else {
            (piece, rest) = if first == '=' { rest.split_at(1) } else { split_piece(rest) };
            pieces.push(piece);
            separators = 0;
        }
    }
    match open.pop() {
        Some((opener, closer)) => Err(opener
            .error(format!("{} is never closed", opener.quoted()))
            .with_help(format!("add `{closer}`"))),
        None => Ok(pieces),
    }
}

/// A slash parts the numbers of `3/5/7`. Where others are parted otherwise, as in `13/10, 7/5`, it is a fraction's.
fn check_fractions(list: Text<'_>) -> Result<(), Error> {
    let text = list.as_str();
    if !text.contains('/') {
        return Ok(());
    }
    let groups = text.split(|c: char| is_space(c) || c == ',' || c == ';');
    let mut groups =
        groups.filter(|group| group.contains(|c: char| c.is_ascii_digit()) && !group.contains('='));
    let is_fraction = |group: &&str| {
        group.split('/').filter(|side| side.contains(|c: char| c.is_ascii_digit())).count() > 1
    };
    match (groups.clone().find(is_fraction), groups.nth(1)) {
        (Some(fraction), Some(_)) => {
            let start = text.find(fraction).unwrap_or(0);
            let fraction = list.split_at(start + fraction.len()).0.split_at(start).1;
            let error = fraction
                .error(format!("{} has a fraction, and only whole numbers will do", fraction.quoted()));
            Err(error.with_help("if the slash only parts two numbers, part all of them in one way"))
        }
        _ => Ok(()),
    }
}

/// A piece ends at a separator or bracket, but the brackets of `10^{18}` belong to it.
fn split_piece(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let (mut depth, mut previous) = (0, None);
    text.split_while(|c| {
        let belongs = match (nesting(c), previous) {
            (_, None) => true,
            (1, Some('^')) => true,
            (-1, _) => depth > 0,
            _ => c.is_ascii_digit() || !(is_space(c) || ",;/=([{\\<>⟨⟩〈〉".contains(c)),
        };
        (depth, previous) = (depth + nesting(c), Some(c));
        belongs
    })
}
