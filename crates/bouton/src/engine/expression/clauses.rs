//! The loops and conditions that follow the move of a rule, or the pattern of a table.

use super::read::is_name_character;
use super::{Operator, Reader, Term};
use crate::engine::notation::Text;
use crate::model::Error;

/// One step from left to right. Each loop gives values to the next variable that has none.
#[derive(Clone, Debug)]
pub(crate) enum Clause {
    /// From the first number to the second, both included.
    For([Term; 2]),
    /// Over every subset of such a range.
    Subsets([Term; 2]),
    If(Term),
}

/// What stands before the first `for` or `if` outside brackets, and the rest.
pub(crate) fn split_clauses(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    text.split_outside_brackets(|before, rest| {
        let word = rest.split(|c| !is_name_character(c)).next().unwrap_or_default();
        !before.ends_with(is_name_character)
            && ["for", "if"].iter().any(|known| word.eq_ignore_ascii_case(known))
    })
}

impl Reader<'_> {
    /// Reads clauses to the end of the text. Their variables join the names.
    pub(crate) fn clauses(&mut self, allows_subsets: bool) -> Result<Vec<Clause>, Error> {
        let mut clauses = Vec::new();
        loop {
            if self.eat_keyword("for").is_some() {
                clauses.push(self.for_clause(allows_subsets)?);
            } else if self.eat_keyword("if").is_some() {
                add_conditions(self.expression()?, &mut clauses);
            } else if self.rest.trim_start().first() == Some(',') {
                let cure =
                    "each loop has its own `for` and a range such as `1..3`, and `and` joins conditions";
                return Err(self.expected("`for` or `if`").with_help(cure));
            } else {
                return self.finish("an operator, `for` or `if`").map(|()| clauses);
            }
        }
    }

    fn for_clause(&mut self, allows_subsets: bool) -> Result<Clause, Error> {
        let name = self.new_name()?;
        let example = format!("as in `for {name} in 1..3`");
        self.eat_keyword("in").ok_or_else(|| self.expected("`in`").with_help(example))?;
        let (word, rest) = self.next_word();
        let clause = if allows_subsets && word.as_str().eq_ignore_ascii_case("subsets") {
            self.rest = rest;
            self.written.push_str("subsets");
            self.eat("(").ok_or_else(|| self.expected("`(`").with_help("as in `subsets(1..5)`"))?;
            let range = self.enclosed(")", |reader| reader.range(&name))?;
            self.sets.push(self.names.len());
            Clause::Subsets(range)
        } else {
            Clause::For(self.range(&name)?)
        };
        self.names.push(name);
        Ok(clause)
    }

    fn range(&mut self, name: &str) -> Result<[Term; 2], Error> {
        let cure = format!("a range has two dots, as in `1..4`, and `if {name} != 2` leaves a number out");
        let start = self.rest.trim_start();
        let is_list = start.first().is_some_and(|c| "[{(".contains(c));
        let first =
            self.arithmetic().map_err(|error| if is_list { error.with_help(&cure) } else { error })?;
        if self.slip().is_some() || self.eat("..").is_none() {
            return Err(self.expected("`..`").with_help(cure));
        }
        Ok([first, self.arithmetic()?])
    }
}

/// Makes a clause of each side of an `and`, so that the second is computed only where the first holds.
fn add_conditions(condition: Term, clauses: &mut Vec<Clause>) {
    match condition {
        Term::Apply(Operator::And, sides) => {
            <[Term; 2]>::into_iter(*sides).for_each(|side| add_conditions(side, clauses));
        }
        other => clauses.push(Clause::If(other)),
    }
}
