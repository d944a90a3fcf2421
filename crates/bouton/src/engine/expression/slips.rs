//! The mistakes that people make in expressions, each with its cure.

use super::read::{FOLDS, FUNCTIONS, KEYWORDS, Reader, is_name_character};
use crate::engine::notation::{Text, nearest};
use crate::model::Error;
use crate::util::words::listed;

/// Signs of other languages, with the cure for each.
const FOREIGN_SIGNS: [(&str, &str); 11] = [
    ("**", "write a power with `^`"),
    ("//", "write `/`, which rounds down"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("<>", "write `!=`"),
    ("=<", "write `<=`"),
    ("=>", "write `>=` to compare, and `->` before the moves of a rule"),
    ("<<", "write `a*2^b`"),
    (">>", "write `a/2^b`"),
    ("...", "a range has two dots, as in `1..n`"),
    ("->", "a rule has one `->`, and `;` parts its moves"),
];

/// Words of other languages, in the same way.
const FOREIGN_WORDS: [(&str, &str); 20] = [
    ("mod", "write the remainder as `n%3`"),
    ("div", "write `/`, which rounds down"),
    ("xor", "write `xor(a,b)`"),
    ("divides", "write `n%d == 0` for \"d divides n\""),
    ("sqrt", "write `isqrt`, which rounds down"),
    ("floor", "leave it out, since `/` rounds down"),
    ("ceil", "write `(a+b-1)/b` to round a quotient up"),
    ("pow", "write a power with `^`"),
    ("lcm", "write `a*b/gcd(a,b)`"),
    ("range", "write a range as `1..n`, which includes both ends"),
    ("to", "write a range as `1..n`, which includes both ends"),
    ("odd", "write `n%2 == 1`"),
    ("even", "write `n%2 == 0`"),
    ("is", "write `==` to compare, and `prime(n)` or `square(n)` to test"),
    ("isprime", "write `prime(n)`"),
    ("is_prime", "write `prime(n)`"),
    ("where", "write `if`"),
    ("when", "write `if`"),
    ("else", "give the other case a move of its own, after `;`"),
    ("in", "compare with the ends, as in `1 <= k <= 3`"),
];

fn functions() -> impl Iterator<Item = &'static str> {
    FOLDS.iter().map(|(name, _)| *name).chain(FUNCTIONS.iter().map(|(name, _)| *name))
}

pub(super) fn is_reserved(name: &str) -> bool {
    KEYWORDS.into_iter().chain(functions()).any(|word| word == name)
}

fn cure_of_word(word: &str) -> Option<&'static str> {
    FOREIGN_WORDS.iter().find(|(foreign, _)| foreign.eq_ignore_ascii_case(word)).map(|(_, cure)| *cure)
}

impl<'a> Reader<'a> {
    /// The sign of another language that comes next, if one does, with its cure.
    pub(super) fn slip(&self) -> Option<(Text<'a>, &'static str)> {
        let rest = self.rest.trim_start();
        let &(sign, cure) = FOREIGN_SIGNS.iter().find(|(sign, _)| rest.as_str().starts_with(sign))?;
        Some((rest.split_at(sign.len()).0, cure))
    }

    /// The error that something else stands where `what` should be.
    pub(crate) fn expected(&self, what: &str) -> Error {
        let (rest, (word, _)) = (self.rest.trim(), self.next_word());
        let Some(first) = rest.first() else {
            return rest
                .error(format!("the {} ends where {what} should be", self.subject))
                .with_help(self.summary());
        };
        let (found, cure) = match self.slip() {
            Some((sign, cure)) => (sign, Some(cure)),
            None if word.is_empty() => (rest.split_at(first.len_utf8()).0, cure_of_sign(first)),
            None if is_reserved(word.as_str()) && word.as_str() != "xor" && word.as_str() != "in" => {
                (word, None)
            }
            None => (
                word,
                cure_of_word(word.as_str()).or(Some("put a sign before it, such as `*` for a product")),
            ),
        };
        let error =
            found.error(format!("the {} has {} where {what} should be", self.subject, found.quoted()));
        error.with_help(cure.map_or_else(|| self.summary(), str::to_owned))
    }

    fn variables(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|name| format!("`{name}`"))
    }

    fn summary(&self) -> String {
        let parts = ["numbers".to_owned()].into_iter().chain(self.variables());
        let operations = ["`+ - * / % ^`", "brackets", "comparisons", "functions such as `min`"];
        format!("an expression here has {}", listed(parts.chain(operations.map(str::to_owned)), "and"))
    }

    /// The error for a number that runs into a name, as in `2n`.
    pub(super) fn missing_product(&self, word: Text<'_>) -> Option<Error> {
        let (number, name) = word.split_while(|c| c.is_ascii_digit());
        let name = name.as_str().to_lowercase();
        let error = || word.error(format!("{} needs a `*`", word.quoted()));
        self.names.contains(&name).then(|| error().with_help(format!("as in `{}*{name}`", number.as_str())))
    }

    pub(super) fn unknown_name(&self, word: Text<'_>) -> Error {
        let name = word.as_str().to_lowercase();
        let later: Vec<&str> =
            self.rest.as_str().split(|c| !is_name_character(c)).filter(|word| !word.is_empty()).collect();
        let is_a_name = |letter: char| self.names.contains(&letter.to_string());
        // One letter is near to any other, so it is no guide to what was meant.
        let known = self
            .names
            .iter()
            .map(String::as_str)
            .chain(functions().map(|name| -> &str { name }))
            .filter(|known| known.len() > 1);
        let help = if later.windows(2).any(|pair| pair[0] == "for" && pair[1].eq_ignore_ascii_case(&name)) {
            format!("`{name}` has no value yet, so put `for {name} in …` first")
        } else if let Some(cure) = cure_of_word(&name) {
            cure.to_owned()
        } else if name.len() == 2 && name.chars().all(is_a_name) {
            format!("write a product with `*`, as in `{}`", itertools::join(name.chars(), "*"))
        } else if let Some(meant) = nearest(&name, known).filter(|_| name.len() > 1) {
            format!("did you mean `{meant}`?")
        } else if self.rest.trim_start().first() == Some('(') {
            format!("the functions are {}", listed(functions().map(|name| format!("`{name}`")), "and"))
        } else {
            let known = match self.names.len() {
                0 => "there is no variable yet".to_owned(),
                1 => format!("the only variable here is `{}`", self.names[0]),
                _ => format!("the variables here are {}", listed(self.variables(), "and")),
            };
            let has_loops = self.subject != "formula";
            if has_loops { format!("{known}, and `for {name} in 1..3` would add this one") } else { known }
        };
        word.error(format!("{} is not a number or a known name", word.quoted())).with_help(help)
    }
}

fn cure_of_sign(sign: char) -> Option<&'static str> {
    Some(match sign {
        '=' => "write `==` to compare, and `for k in 1..3` to give values to a variable",
        '!' => "write `not`",
        '|' => "write `n%d == 0` for \"d divides n\", `abs(x)` for |x|, and `;` between moves",
        '&' => "write `and` between conditions",
        '[' | ']' => "use round brackets",
        '(' => "put a sign before it, such as `*` for a product",
        '∈' => "write `for k in 1..3`",
        _ => return None,
    })
}
