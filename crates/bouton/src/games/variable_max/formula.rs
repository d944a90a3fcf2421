//! Formulas for the maximum take: `+ - * / ^`, brackets, `min`, `max`, `last` and `turn`.

use num_bigint::BigUint;

use super::number::{FormulaError, Number};
use crate::engine::notation::{LONGEST_FORMULA, MAX_DIGITS, Text, nearest};
use crate::model::Error;
use crate::util::words::count;

/// The deepest that brackets, signs and powers may nest.
const DEEPEST: usize = 64;
/// The longest cycle over which a formula that divides is still treated as linear.
const LONGEST_CYCLE: u64 = 100_000;
/// Numbers are kept exactly up to this many bits more than the largest that matters.
const SPARE_BITS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    Last,
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

#[derive(Clone, Debug)]
enum Term {
    Constant(Number),
    Variable(Variable),
    Apply(Operator, Box<[Term; 2]>),
}

impl Term {
    fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(self, Self::Apply(_, operands) if operands.iter().any(|operand| operand.any(test)))
    }

    fn evaluate(&self, last: &Number, turn: &Number, most_bits: u64) -> Result<Number, FormulaError> {
        let (operator, a, b) = match self {
            Self::Constant(number) => return Ok(number.clone()),
            Self::Variable(variable) => {
                return Ok(if *variable == Variable::Last { last } else { turn }.clone());
            }
            Self::Apply(operator, operands) => (
                operator,
                operands[0].evaluate(last, turn, most_bits)?,
                operands[1].evaluate(last, turn, most_bits)?,
            ),
        };
        match operator {
            Operator::Add => a.plus(&b),
            Operator::Subtract => a.minus(&b),
            Operator::Multiply => a.times(&b, most_bits),
            Operator::Divide => a.over(&b),
            Operator::Power => a.power(&b, most_bits),
            Operator::Min => a.sorted(b).map(|[smaller, _]| smaller),
            Operator::Max => a.sorted(b).map(|[_, larger]| larger),
        }
    }

    /// A step of the variable that always changes the term by the same amount, if there is one.
    fn cycle(&self) -> Option<u64> {
        let Self::Apply(operator, operands) = self else { return Some(1) };
        let cycle = match (operator, &**operands) {
            (Operator::Add | Operator::Subtract, [a, b]) => num_integer::lcm(a.cycle()?, b.cycle()?),
            (Operator::Multiply, [Self::Constant(_), other] | [other, Self::Constant(_)]) => other.cycle()?,
            (Operator::Divide, [other, Self::Constant(Number::Small(divisor))]) => {
                other.cycle()?.checked_mul(divisor.unsigned_abs().try_into().ok()?)?
            }
            _ => return None,
        };
        (cycle <= LONGEST_CYCLE).then_some(cycle)
    }
}

#[derive(Debug)]
pub(super) struct Formula {
    term: Term,
    /// Without spaces, in lower case, and with numbers in decimal.
    pub written: String,
}

impl Formula {
    pub(super) fn read(text: Text<'_>) -> Result<Self, Error> {
        let mut reader = Reader { rest: text, written: String::new(), depth: 0 };
        let too_long =
            || text.error(format!("a formula may have at most {} characters", count(LONGEST_FORMULA as u64)));
        if text.as_str().len() > LONGEST_FORMULA {
            return Err(too_long());
        }
        let term = reader.sum()?;
        if !reader.rest.trim().is_empty() {
            return Err(reader.expected("an operator"));
        }
        if reader.written.len() > LONGEST_FORMULA {
            return Err(too_long());
        }
        Ok(Self { term, written: reader.written })
    }

    pub(super) fn uses(&self, variable: Variable) -> bool {
        self.term.any(&|term| matches!(term, Term::Variable(used) if *used == variable))
    }

    /// Whether some `last` or `turn` might make it divide by 0.
    pub(super) fn divides_by_a_variable(&self) -> bool {
        self.term.any(&|term| match term {
            Term::Apply(Operator::Divide, operands) => !matches!(operands[1], Term::Constant(_)),
            Term::Apply(Operator::Power, operands) => match &**operands {
                [Term::Constant(base), _] => *base == Number::Small(0),
                [_, Term::Constant(exponent)] => *exponent < Number::Small(0),
                _ => true,
            },
            _ => false,
        })
    }

    /// For a formula in one variable that is linear but for rounding: a step that always changes it alike.
    pub(super) fn cycle(&self) -> Option<u64> {
        self.term.cycle()
    }

    /// The value. It is exact unless it is above every number of `bits` bits.
    pub(super) fn at(&self, last: &Number, turn: &Number, bits: u64) -> Result<Number, FormulaError> {
        match self.term.evaluate(last, turn, bits + SPARE_BITS)? {
            Number::Vast(at_least) if at_least < bits => Err(FormulaError::TooLarge),
            value => Ok(value),
        }
    }

    /// The value of a formula without variables.
    pub(super) fn constant(&self) -> Option<BigUint> {
        let Term::Constant(number) = &self.term else { return None };
        Some(number.exact().ok()?.to_biguint().unwrap_or_default())
    }
}

struct Reader<'a> {
    rest: Text<'a>,
    written: String,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn expected(&self, what: &str) -> Error {
        let rest = self.rest.trim();
        let found = if rest.is_empty() { "ends".to_owned() } else { format!("has {}", rest.quoted()) };
        let help = "a formula has numbers, `last`, `turn`, `+ - * / ^ ( )`, `min` and `max`, as in `2*last`";
        rest.error(format!("the formula {found} where {what} should be")).with_help(help)
    }

    fn eat(&mut self, sign: char) -> Option<Text<'a>> {
        let rest = self.rest.trim_start();
        let (eaten, rest) = (rest.first()? == sign).then(|| rest.split_at(sign.len_utf8()))?;
        self.rest = rest;
        self.written.push(sign);
        Some(eaten)
    }

    /// Applies an operator, at once if both operands are constants.
    fn apply(spot: Text<'_>, operator: Operator, operands: [Term; 2]) -> Result<Term, Error> {
        let constant = matches!(operands, [Term::Constant(_), Term::Constant(_)]);
        let by_zero = operator == Operator::Divide && matches!(operands[1], Term::Constant(Number::Small(0)));
        let term = Term::Apply(operator, Box::new(operands));
        let folded = match (by_zero, constant) {
            (true, _) => Err(FormulaError::DivisionByZero),
            (_, true) => {
                term.evaluate(&0.into(), &0.into(), 3 * MAX_DIGITS as u64).and_then(|value| value.exact())
            }
            _ => return Ok(term),
        };
        folded
            .map(|value| Term::Constant(value.into()))
            .map_err(|fault| spot.error(format!("the formula {fault}")))
    }

    fn chain(
        &mut self,
        signs: [(char, Operator); 2],
        operand: fn(&mut Self) -> Result<Term, Error>,
    ) -> Result<Term, Error> {
        let mut term = operand(self)?;
        while let Some((spot, operator)) =
            signs.into_iter().find_map(|(sign, operator)| Some((self.eat(sign)?, operator)))
        {
            term = Self::apply(spot, operator, [term, operand(self)?])?;
        }
        Ok(term)
    }

    fn sum(&mut self) -> Result<Term, Error> {
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], |reader| {
            reader.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::signed_power)
        })
    }

    /// Powers group from the right, and bind more tightly than a sign.
    fn signed_power(&mut self) -> Result<Term, Error> {
        if self.depth > DEEPEST {
            return Err(self.rest.error(format!("a formula may nest at most {DEEPEST} deep")));
        }
        self.depth += 1;
        let term = if let Some(spot) = self.eat('-') {
            Self::apply(spot, Operator::Subtract, [Term::Constant(0.into()), self.signed_power()?])?
        } else {
            let base = self.atom()?;
            match self.eat('^') {
                Some(spot) => Self::apply(spot, Operator::Power, [base, self.signed_power()?])?,
                None => base,
            }
        };
        self.depth -= 1;
        Ok(term)
    }

    fn close(&mut self, term: Term, closer: char) -> Result<Term, Error> {
        self.eat(closer).map(|_| term).ok_or_else(|| self.expected(&format!("`{closer}`")))
    }

    fn atom(&mut self) -> Result<Term, Error> {
        for (opener, closer) in [('(', ')'), ('{', '}')] {
            if self.eat(opener).is_some() {
                let term = self.sum()?;
                return self.close(term, closer);
            }
        }
        let (word, rest) =
            self.rest.trim_start().split_while(|c| c.is_alphanumeric() || c == '_' || c == '.');
        let name = word.as_str().to_lowercase();
        if word.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        self.rest = rest;
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            if name.ends_with("last") || name.ends_with("turn") {
                return Err(word.error(format!("{} needs a `*`", word.quoted())).with_help("as in `2*last`"));
            }
            let number = word.number()?;
            self.written.push_str(&number.to_string());
            return Ok(Term::Constant((&number).into()));
        }
        self.written.push_str(&name);
        let operator = match name.as_str() {
            "last" => return Ok(Term::Variable(Variable::Last)),
            "turn" => return Ok(Term::Variable(Variable::Turn)),
            "min" => Operator::Min,
            "max" => Operator::Max,
            _ => {
                let meant = nearest(&name, ["last", "turn", "min", "max"])
                    .map(|meant| format!("did you mean `{meant}`?"));
                let help =
                    meant.unwrap_or_else(|| "a formula knows `last`, `turn`, `min` and `max`".to_owned());
                return Err(word
                    .error(format!("{} is not a number or a known name", word.quoted()))
                    .with_help(help));
            }
        };
        self.eat('(').ok_or_else(|| self.expected("`(`"))?;
        let mut term = self.sum()?;
        while self.eat(',').is_some() {
            term = Self::apply(word, operator, [term, self.sum()?])?;
        }
        self.close(term, ')')
    }
}
