//! Reads expressions, and writes them back in one spelling.

use super::{ArithmeticError, Function, Number, Operator, Term};
use crate::engine::notation::{MAX_DIGITS, Text};
use crate::model::Error;
use crate::util::words::count;

/// The deepest that brackets, signs and powers may nest.
const DEEPEST: usize = 64;
/// The most operations in one expression, which bounds the depth of every recursion over it.
const MAX_OPERATIONS: usize = 1_000;

pub(super) const KEYWORDS: [&str; 6] = ["for", "in", "if", "and", "or", "not"];
pub(super) const FUNCTIONS: [(&str, Function); 4] = [
    ("abs", Function::Abs),
    ("isqrt", Function::Isqrt),
    ("prime", Function::Prime),
    ("square", Function::Square),
];
/// The functions that take any number of arguments.
pub(super) const FOLDS: [(&str, Operator); 4] =
    [("min", Operator::Min), ("max", Operator::Max), ("gcd", Operator::Gcd), ("xor", Operator::Xor)];
/// Each comparison, and whether its sides change places.
const COMPARISONS: [(&str, Operator, bool); 6] = [
    ("<=", Operator::LessOrEqual, false),
    (">=", Operator::LessOrEqual, true),
    ("==", Operator::Equal, false),
    ("!=", Operator::NotEqual, false),
    ("<", Operator::Less, false),
    (">", Operator::Less, true),
];
/// Signs as they come out of a typeset page.
const TYPESET: [(&str, &str); 8] =
    [("−", "-"), ("–", "-"), ("×", "*"), ("·", "*"), ("≤", "<="), ("≥", ">="), ("≠", "!="), ("→", "->")];

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Reads expressions one after another from a text.
pub(crate) struct Reader<'a> {
    pub(super) rest: Text<'a>,
    /// What the whole text is called in a message: a formula, a rule or a table.
    pub(super) subject: &'static str,
    /// The variables, in lower case.
    pub names: Vec<String>,
    /// The places among the names that stand for sets, and so for no number.
    pub(super) sets: Vec<usize>,
    /// What has been read, in lower case and with numbers in decimal. It has spaces only within brackets, since
    /// a space outside them would end the parameter of a game.
    pub written: String,
    brackets: usize,
    depth: usize,
    operations: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: Text<'a>, subject: &'static str, names: Vec<String>) -> Self {
        let written = String::new();
        Self { rest: text, subject, names, sets: Vec::new(), written, brackets: 0, depth: 0, operations: 0 }
    }

    /// The same reader, for a text that stands within brackets.
    pub(crate) fn bracketed(self) -> Self {
        Self { brackets: 1, ..self }
    }

    /// The same reader, where the names at these places stand for sets.
    pub(crate) fn with_sets(self, sets: Vec<usize>) -> Self {
        Self { sets, ..self }
    }

    /// Goes on in another text, with the same names.
    pub(crate) fn turn_to(&mut self, text: Text<'a>) {
        self.rest = text;
    }

    pub(crate) fn rest(&self) -> Text<'a> {
        self.rest
    }

    /// Refuses whatever is left. `wanted` says what could have followed.
    pub(crate) fn finish(&self, wanted: &str) -> Result<(), Error> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// Takes a sign, without writing it.
    pub(crate) fn skip(&mut self, sign: &str) -> Option<Text<'a>> {
        let rest = self.rest.trim_start();
        let others = TYPESET.iter().filter(|(_, plain)| *plain == sign).map(|(typeset, _)| *typeset);
        let found = [sign].into_iter().chain(others).find(|spelling| rest.as_str().starts_with(spelling))?;
        let (taken, rest) = rest.split_at(found.len());
        self.rest = rest;
        Some(taken)
    }

    /// Takes a sign.
    pub(crate) fn eat(&mut self, sign: &str) -> Option<Text<'a>> {
        self.skip(sign).inspect(|_| self.written.push_str(sign))
    }

    pub(crate) fn eat_spaced(&mut self, sign: &str) -> Option<Text<'a>> {
        self.skip(sign).inspect(|_| self.write_spaced(sign))
    }

    fn write_spaced(&mut self, word: &str) {
        let space = if self.brackets > 0 { " " } else { "" };
        if !self.written.is_empty() && !self.written.ends_with([' ', '(', '{']) {
            self.written.push_str(space);
        }
        self.written.extend([word, space]);
    }

    /// The next name or number, and what follows it. The two dots of a range belong to neither.
    pub(super) fn next_word(&self) -> (Text<'a>, Text<'a>) {
        let rest = self.rest.trim_start();
        let is_number = rest.first().is_some_and(|c| c.is_ascii_digit());
        let (word, _) = rest.split_while(|c| is_name_character(c) || (is_number && c == '.'));
        rest.split_at(word.as_str().find("..").unwrap_or(word.as_str().len()))
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> Option<Text<'a>> {
        let (word, rest) = self.next_word();
        word.as_str().eq_ignore_ascii_case(keyword).then(|| {
            self.rest = rest;
            self.write_spaced(keyword);
            word
        })
    }

    /// Reads the name of a new variable. It is not yet among the [names](Self::names).
    pub(crate) fn new_name(&mut self) -> Result<String, Error> {
        let (word, rest) = self.next_word();
        let name = word.as_str().to_lowercase();
        if !name.starts_with(char::is_alphabetic) {
            return Err(self.expected("the name of a variable"));
        } else if super::slips::is_reserved(&name) {
            let error =
                word.error(format!("{} has a meaning of its own, and cannot be a variable", word.quoted()));
            return Err(error.with_help("choose another name"));
        } else if self.names.contains(&name) {
            let error = word.error(format!("there is already a variable called `{name}`"));
            return Err(error.with_help("choose another name; capitals make no difference"));
        }
        self.rest = rest;
        self.written.push_str(&name);
        Ok(name)
    }

    /// Reads an expression.
    pub(crate) fn expression(&mut self) -> Result<Term, Error> {
        self.operations = 0;
        self.disjunction()
    }

    /// Reads an expression that has no comparison outside its brackets.
    pub(crate) fn arithmetic(&mut self) -> Result<Term, Error> {
        self.operations = 0;
        self.sum()
    }

    /// Accounts for a new operation, and does it at once if its operands are constants.
    fn made(&mut self, spot: Text<'_>, term: Term) -> Result<Term, Error> {
        self.spend(spot, 1)?;
        let folded = match &term {
            Term::Apply(Operator::Divide | Operator::Remainder, operands)
                if matches!(operands[1], Term::Constant(Number::Small(0))) =>
            {
                Err(ArithmeticError::DivisionByZero)
            }
            _ if term.operands().iter().all(|operand| matches!(operand, Term::Constant(_))) => {
                term.evaluate(&|_| Number::Small(0), 3 * MAX_DIGITS as u64).and_then(|value| value.exact())
            }
            _ => return Ok(term),
        };
        folded
            .map(|value| Term::Constant(value.into()))
            .map_err(|fault| spot.error(format!("the {} {fault}", self.subject)))
    }

    fn spend(&mut self, spot: Text<'_>, operations: usize) -> Result<(), Error> {
        self.operations += operations;
        if self.operations > MAX_OPERATIONS {
            let most = count(MAX_OPERATIONS as u64);
            return Err(spot.error(format!("an expression may have at most {most} operations")));
        }
        Ok(())
    }

    fn apply(&mut self, spot: Text<'_>, operator: Operator, operands: [Term; 2]) -> Result<Term, Error> {
        self.made(spot, Term::Apply(operator, Box::new(operands)))
    }

    /// Operands with operators between them, which group from the left.
    fn chain(
        &mut self,
        operator: impl Fn(&mut Self) -> Option<(Text<'a>, Operator)>,
        operand: fn(&mut Self) -> Result<Term, Error>,
    ) -> Result<Term, Error> {
        let mut term = operand(self)?;
        while let Some((spot, operator)) = operator(self) {
            let start = self.rest.trim_start();
            let right = operand(self)?;
            let written = start.split_at(start.as_str().len() - self.rest.as_str().len()).0.trim();
            // Whoever writes `k == 1 or 3` means something else than it says.
            if matches!(operator, Operator::And | Operator::Or)
                && written.as_str().bytes().all(|byte| byte.is_ascii_digit())
            {
                let help = "write each side in full, as in `k == 1 or k == 3`, and put `;` between the moves of a rule";
                return Err(written
                    .error(format!("{} alone is no condition", written.quoted()))
                    .with_help(help));
            }
            term = self.apply(spot, operator, [term, right])?;
        }
        Ok(term)
    }

    fn eat_one_of(&mut self, signs: &[(&str, Operator)]) -> Option<(Text<'a>, Operator)> {
        if self.slip().is_some() {
            return None;
        }
        signs.iter().find_map(|&(sign, operator)| Some((self.eat(sign)?, operator)))
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Term, Error>) -> Result<Term, Error> {
        if self.depth > DEEPEST {
            return Err(self.rest.error(format!("a {} may nest at most {DEEPEST} deep", self.subject)));
        }
        self.depth += 1;
        let term = read(self);
        self.depth -= 1;
        term
    }

    fn disjunction(&mut self) -> Result<Term, Error> {
        self.chain(
            |reader| Some((reader.eat_keyword("or")?, Operator::Or)),
            |reader| reader.chain(|reader| Some((reader.eat_keyword("and")?, Operator::And)), Self::negation),
        )
    }

    fn negation(&mut self) -> Result<Term, Error> {
        let Some(spot) = self.eat_keyword("not") else { return self.comparison() };
        let operand = self.nested(Self::negation)?;
        self.made(spot, Term::Call(Function::Not, Box::new(operand)))
    }

    /// As in mathematics, `a < b < c` says `a < b and b < c`.
    fn comparison(&mut self) -> Result<Term, Error> {
        let mut left = self.sum()?;
        let mut all = None;
        while self.slip().is_none()
            && let Some((spot, operator, is_swapped)) = COMPARISONS
                .into_iter()
                .find_map(|(sign, operator, is_swapped)| Some((self.eat_spaced(sign)?, operator, is_swapped)))
        {
            let right = self.sum()?;
            if all.is_some() {
                self.spend(spot, left.size())?;
            }
            let earlier = std::mem::replace(&mut left, right.clone());
            let next =
                self.apply(spot, operator, if is_swapped { [right, earlier] } else { [earlier, right] })?;
            all = Some(match all {
                Some(before) => self.apply(spot, Operator::And, [before, next])?,
                None => next,
            });
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self) -> Result<Term, Error> {
        self.chain(
            |reader| reader.eat_one_of(&[("+", Operator::Add), ("-", Operator::Subtract)]),
            Self::product,
        )
    }

    fn product(&mut self) -> Result<Term, Error> {
        let signs = [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.chain(|reader| reader.eat_one_of(&signs), |reader| reader.nested(Self::signed_power))
    }

    /// Powers group from the right, and bind more tightly than a sign.
    fn signed_power(&mut self) -> Result<Term, Error> {
        if let Some(spot) = self.eat("-") {
            let operand = self.nested(Self::signed_power)?;
            return self.apply(spot, Operator::Subtract, [Term::Constant(Number::Small(0)), operand]);
        }
        let base = self.atom()?;
        let Some(spot) = self.eat("^") else { return Ok(base) };
        let exponent = self.nested(Self::signed_power)?;
        self.apply(spot, Operator::Power, [base, exponent])
    }

    /// Reads on from an opening bracket to its `closer`.
    pub(super) fn enclosed<T>(
        &mut self,
        closer: &str,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.brackets += 1;
        let inner = read(self)?;
        self.brackets -= 1;
        self.eat(closer).map(|_| inner).ok_or_else(|| self.expected(&format!("`{closer}`")))
    }

    fn atom(&mut self) -> Result<Term, Error> {
        for (opener, closer) in [("(", ")"), ("{", "}")] {
            if self.eat(opener).is_some() {
                return self.enclosed(closer, Self::disjunction);
            }
        }
        let (word, rest) = self.next_word();
        let name = word.as_str().to_lowercase();
        if word.is_empty() || KEYWORDS.contains(&name.as_str()) {
            return Err(self.expected("a number or a name"));
        }
        self.rest = rest;
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            let number = word.number().map_err(|error| self.missing_product(word).unwrap_or(error))?;
            self.written.push_str(&number.to_string());
            return Ok(Term::Constant((&number).into()));
        }
        self.written.push_str(&name);
        match self.names.iter().position(|known| *known == name) {
            Some(index) if self.sets.contains(&index) => {
                Err(word.error(format!("{} is a set, where a number should be", word.quoted())))
            }
            Some(index) => Ok(Term::Variable(index)),
            None => self.call(word, &name),
        }
    }

    fn call(&mut self, word: Text<'a>, name: &str) -> Result<Term, Error> {
        let function = FUNCTIONS.iter().find(|(known, _)| *known == name);
        let fold = FOLDS.iter().find(|(known, _)| *known == name);
        if function.is_none() && fold.is_none() {
            return Err(self.unknown_name(word));
        }
        let example = if fold.is_some() { "a,b" } else { "n" };
        self.eat("(").ok_or_else(|| self.expected("`(`").with_help(format!("as in `{name}({example})`")))?;
        self.enclosed(")", |reader| {
            let mut term = reader.disjunction()?;
            if let Some(&(_, function)) = function {
                return reader.made(word, Term::Call(function, Box::new(term)));
            }
            while let Some(&(_, operator)) = fold
                && reader.eat(",").is_some()
            {
                let next = reader.disjunction()?;
                term = reader.apply(word, operator, [term, next])?;
            }
            Ok(term)
        })
    }
}
