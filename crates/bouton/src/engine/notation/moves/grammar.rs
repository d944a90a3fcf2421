//! Sorts the tokens of a move into clauses. A token that fits no clause is refused, so none is passed over.

use std::iter::Peekable;
use std::vec::IntoIter;

use num_bigint::BigUint;

use super::tokens::{Token, Verb};
use super::{Amount, Clause, Sense, TypedMove};
use crate::engine::notation::Text;
use crate::model::Error;

pub(super) struct Parser<'a> {
    tokens: Peekable<IntoIter<(Token, Text<'a>)>>,
    typed: TypedMove<'a>,
    /// Whether the last token was a verb or `and`, so that a number now cannot be a heap without its word.
    expects_amount: bool,
    /// Whether the numbers now go on with a list such as `bars 2, 3 and 4`.
    lists_positions: bool,
}

fn out_of_place(source: Text<'_>) -> Error {
    source.error(format!("{} is out of place", source.quoted()))
}

impl<'a> Parser<'a> {
    pub(super) fn parse(tokens: Vec<(Token, Text<'a>)>) -> Result<TypedMove<'a>, Error> {
        let mut parser = Self {
            tokens: tokens.into_iter().peekable(),
            typed: TypedMove::default(),
            expects_amount: false,
            lists_positions: false,
        };
        while let Some((token, source)) = parser.tokens.next() {
            parser.clause(token, source)?;
        }
        Ok(parser.typed)
    }

    fn peek(&mut self) -> Option<&Token> {
        self.tokens.peek().map(|(token, _)| token)
    }

    fn eat(&mut self, is_wanted: impl Fn(&Token) -> bool) -> Option<(Token, Text<'a>)> {
        self.tokens.next_if(|(token, _)| is_wanted(token))
    }

    fn skip(&mut self, wanted: &Token) -> bool {
        self.eat(|token| token == wanted).is_some()
    }

    fn number_follows(&mut self) -> bool {
        matches!(self.peek(), Some(Token::Number(_)))
    }

    /// The number that must follow the token `after`.
    fn number(&mut self, after: Text<'a>) -> Result<(BigUint, Text<'a>), Error> {
        match self.tokens.next() {
            Some((Token::Number(number), source)) => Ok((number, source)),
            Some((Token::Dash, source)) => Err(source.error("a move has no negative numbers")),
            _ => Err(after.error(format!("{} needs a number after it", after.quoted()))),
        }
    }

    fn clause(&mut self, token: Token, source: Text<'a>) -> Result<(), Error> {
        let is_first = self.typed.verb.is_none() && self.typed.clauses.is_empty();
        let is_amount = std::mem::take(&mut self.expects_amount);
        self.lists_positions &= matches!(token, Token::Number(_) | Token::And | Token::Comma);
        match token {
            Token::Verb(verb) => self.verb(verb, source),
            Token::Plus if is_first => self.verb(Verb::Add, source),
            Token::Number(number) if is_first && self.skip(&Token::Colon) => {
                self.typed.clauses.push(Clause::Place(number));
                Ok(())
            }
            Token::Number(number) if self.typed.splits && self.peek() == Some(&Token::Plus) => {
                self.leavings(number, source)
            }
            Token::Number(number) => {
                let sense = match (self.lists_positions, is_amount) {
                    (true, _) => Sense::Position,
                    (false, true) => Sense::Amount,
                    (false, false) => Sense::Bare,
                };
                self.amount(number, sense, source)
            }
            Token::Unit { is_plural } => {
                let (number, source) = self.number(source)?;
                self.lists_positions = is_plural;
                self.amount(number, Sense::Position, source)
            }
            Token::From | Token::In => {
                self.typed.says_from |= token == Token::From;
                self.place_after(source)
            }
            Token::Place { is_plural } => self.places(is_plural, source),
            Token::Both => {
                self.both();
                Ok(())
            }
            Token::The if matches!(self.peek(), Some(Token::Place { .. } | Token::Unit { .. })) => Ok(()),
            Token::Leaving => {
                let (number, source) = self.number(source)?;
                self.leavings(number, source)
            }
            Token::And | Token::Comma if !is_first && !is_amount && self.peek().is_some() => {
                self.expects_amount = token == Token::And;
                Ok(())
            }
            Token::Dash if is_first || is_amount => Err(source.error("a move has no negative numbers")),
            Token::To => {
                Err(out_of_place(source).with_help("a move says what is taken and where it comes from"))
            }
            _ => Err(out_of_place(source)),
        }
    }

    fn verb(&mut self, verb: Verb, source: Text<'a>) -> Result<(), Error> {
        match self.typed.verb {
            None => self.typed.verb = Some((verb, source)),
            // As in `take 1 from heap 1 and take 2 from heap 3`, or `take 1 and split into 2+4`.
            Some((first, _)) if !self.typed.clauses.is_empty() && (verb == first || verb == Verb::Split) => {}
            Some(_) => return Err(out_of_place(source)),
        }
        self.typed.splits |= verb == Verb::Split;
        if verb == Verb::Name {
            self.skip(&Token::To);
        } else {
            self.skip(&Token::Particle);
        }
        self.expects_amount = true;
        match self.peek() {
            Some(_) => Ok(()),
            None => Err(source.error(format!("{} needs a number after it", source.quoted()))),
        }
    }

    fn amount(&mut self, first: BigUint, sense: Sense, source: Text<'a>) -> Result<(), Error> {
        let mut amount = Amount { first, last: None, sense, source };
        if let Some((_, dash)) = self.eat(|token| matches!(token, Token::Dash | Token::To)) {
            amount.last = Some(self.number(dash)?.0);
            amount.sense = Sense::Position;
            self.lists_positions = false;
        }
        if let Some((_, unit)) = self.eat(|token| matches!(token, Token::Unit { .. })) {
            // Between two numbers the word could belong to either.
            if amount.sense == Sense::Position || self.number_follows() {
                return Err(out_of_place(unit));
            }
            amount.sense = Sense::Count;
        }
        if self.typed.verb.is_some() {
            self.skip(&Token::Particle);
        }
        self.typed.clauses.push(Clause::Amount(amount));
        Ok(())
    }

    fn place_after(&mut self, preposition: Text<'a>) -> Result<(), Error> {
        self.skip(&Token::The);
        match self.eat(|token| matches!(token, Token::Place { .. } | Token::Both)) {
            Some((Token::Place { is_plural }, source)) => self.places(is_plural, source),
            Some(_) => {
                self.both();
                Ok(())
            }
            None => self.places(false, preposition),
        }
    }

    fn both(&mut self) {
        self.eat(|token| matches!(token, Token::Place { is_plural: true }));
        self.typed.clauses.push(Clause::Both);
    }

    fn places(&mut self, is_plural: bool, mut after: Text<'a>) -> Result<(), Error> {
        loop {
            let (number, _) = self.number(after)?;
            self.typed.clauses.push(Clause::Place(number));
            match self.eat(|token| is_plural && matches!(token, Token::And | Token::Comma)) {
                Some((_, joint)) => after = joint,
                None => break,
            }
        }
        self.skip(&Token::Colon);
        Ok(())
    }

    fn leavings(&mut self, first: BigUint, source: Text<'a>) -> Result<(), Error> {
        if !self.typed.left.is_empty() {
            return Err(out_of_place(source));
        }
        self.typed.left.push(first);
        loop {
            let joint = self.eat(|token| matches!(token, Token::Plus | Token::And | Token::Comma));
            if joint.is_none() && !self.number_follows() {
                return Ok(());
            }
            let (number, _) = self.number(joint.map_or(source, |(_, joint)| joint))?;
            self.typed.left.push(number);
        }
    }
}
