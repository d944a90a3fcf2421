//! A rule of one variable, as `docs/rules.md` defines it, read and followed in the plainest way.

use crate::{Account, Fault, invalid};

const MAX_DEPTH: usize = 200;
const MAX_CLAUSES: usize = 100;
/// The operators that group from the left, from the loosest to the tightest. `not` stands between the second and third.
const LEVELS: [&[&str]; 5] =
    [&["or"], &["and"], &["<", "<=", "==", "!=", ">=", ">"], &["+", "-"], &["*", "/", "%"]];

enum Term<'a> {
    Number(i128),
    Name(&'a str),
    Call(&'a str, Vec<Term<'a>>),
    /// A first operand, and each operator with the next.
    Chain(Box<Term<'a>>, Vec<(&'a str, Term<'a>)>),
}

enum Clause<'a> {
    For(&'a str, Term<'a>, Term<'a>),
    If(Term<'a>),
}

struct Move<'a> {
    heaps: Vec<Term<'a>>,
    clauses: Vec<Clause<'a>>,
    /// The work of evaluating all of it once.
    steps: u64,
}

pub(super) struct Rule<'a> {
    variable: &'a str,
    moves: Vec<Move<'a>>,
}

struct Reader<'a>(&'a str);

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> Reader<'a> {
    fn peek(&self) -> &'a str {
        let text = self.0.trim_start();
        let word = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
        let sign = ["->", "..", "<=", ">=", "==", "!="]
            .iter()
            .find(|&sign| text.starts_with(sign))
            .map(|sign| sign.len());
        &text[..if word > 0 { word } else { sign.unwrap_or(text.chars().next().map_or(0, char::len_utf8)) }]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.0 = &self.0.trim_start()[token.len()..];
        token
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && self.next() == token
    }

    fn expect(&mut self, token: &str) -> Result<(), Fault> {
        if self.eat(token) { Ok(()) } else { invalid(format!("the rule lacks a `{token}`")) }
    }

    fn list(&mut self, separator: &str, depth: usize) -> Result<Vec<Term<'a>>, Fault> {
        let mut terms = vec![self.term(0, depth)?];
        while self.eat(separator) {
            terms.push(self.term(0, depth)?);
        }
        Ok(terms)
    }

    fn term(&mut self, level: usize, depth: usize) -> Result<Term<'a>, Fault> {
        if depth > MAX_DEPTH {
            return invalid("the rule nests too deeply");
        } else if level == 2 && self.eat("not") {
            return Ok(Term::Call("not", vec![self.term(level, depth + 1)?]));
        } else if let Some(operators) = LEVELS.get(level) {
            let (first, mut rest) = (self.term(level + 1, depth)?, Vec::new());
            while operators.contains(&self.peek()) {
                rest.push((self.next(), self.term(level + 1, depth)?));
            }
            return Ok(if rest.is_empty() { first } else { Term::Chain(Box::new(first), rest) });
        } else if self.eat("-") {
            return Ok(Term::Chain(Box::new(Term::Number(0)), vec![("-", self.term(level, depth + 1)?)]));
        }
        let base = self.atom(depth + 3)?;
        Ok(if self.eat("^") {
            Term::Chain(Box::new(base), vec![("^", self.term(level, depth + 1)?)])
        } else {
            base
        })
    }

    fn atom(&mut self, depth: usize) -> Result<Term<'a>, Fault> {
        match self.next() {
            opener @ ("(" | "{") => {
                let inner = self.term(0, depth)?;
                self.expect(if opener == "(" { ")" } else { "}" }).map(|()| inner)
            }
            digits if digits.starts_with(|c: char| c.is_ascii_digit()) => {
                digits.parse().map(Term::Number).map_err(|_| too_large())
            }
            name if !name.starts_with(is_in_word) => invalid("the rule lacks a number or a name"),
            name if self.eat("(") => {
                let arguments = self.list(",", depth)?;
                self.expect(")").map(|()| Term::Call(name, arguments))
            }
            name => Ok(Term::Name(name)),
        }
    }
}

fn too_large() -> Fault {
    Fault::Unfinished("the rule needs numbers beyond 2^127, or a test for primes beyond 2^50".to_owned())
}

fn operate(operator: &str, left: i128, right: i128) -> Result<i128, Fault> {
    let floor = |left: i128, right: i128| {
        Some(left.checked_div(right)? - i128::from(left % right != 0 && (left < 0) != (right < 0)))
    };
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" | "%" if right == 0 => return invalid("the rule divides by 0"),
        "/" => floor(left, right),
        "%" => floor(left, right).and_then(|quotient| left.checked_sub(quotient.checked_mul(right)?)),
        "^" if right < 0 => {
            return operate("/", 1, operate("^", left, right.checked_neg().ok_or_else(too_large)?)?);
        }
        "^" => u32::try_from(right).ok().and_then(|exponent| left.checked_pow(exponent)),
        "min" => Some(left.min(right)),
        "max" => Some(left.max(right)),
        "xor" => Some(left ^ right),
        "gcd" if right == 0 => left.checked_abs(),
        "gcd" => return operate("gcd", right, left.checked_rem(right).ok_or_else(too_large)?),
        _ => return invalid("the rule has an unknown function"),
    }
    .ok_or_else(too_large)
}

impl Term<'_> {
    fn value(&self, variables: &[(&str, i128)], account: &Account) -> Result<i128, Fault> {
        let of = |term: &Term| term.value(variables, account);
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(name) => match variables.iter().rfind(|(known, _)| known == name) {
                Some(&(_, value)) => Ok(value),
                None => invalid("the rule has an unknown name"),
            },
            Self::Call(name, arguments) => match (*name, of(&arguments[0])?, &arguments[1..]) {
                ("not", number, []) => Ok((number == 0).into()),
                ("abs", number, []) => number.checked_abs().ok_or_else(too_large),
                ("isqrt", number, []) => {
                    number.checked_isqrt().map_or_else(|| invalid("the rule takes a negative root"), Ok)
                }
                ("square", number, []) => {
                    Ok(number.checked_isqrt().is_some_and(|root| root * root == number).into())
                }
                ("prime", number @ ..0x4_0000_0000_0000, []) => {
                    let (number, root) = (number.max(0) as u64, number.max(0).isqrt() as u64);
                    account
                        .spend(8 * root)
                        .map(|()| (number > 1 && (2..=root).all(|divisor| number % divisor != 0)).into())
                }
                ("prime", _, []) => Err(too_large()),
                ("min" | "max" | "gcd" | "xor", first, rest) => {
                    rest.iter().try_fold(first, |left, right| operate(name, left, of(right)?))
                }
                _ => invalid("the rule has an unknown function"),
            },
            Self::Chain(first, rest) => {
                let mut left = of(first)?;
                for (operator, operand) in rest {
                    match (*operator, left != 0) {
                        ("or", true) => return Ok(1),
                        ("and", false) => return Ok(0),
                        ("or" | "and", _) => left = (of(operand)? != 0).into(),
                        (comparison, _) if LEVELS[2].contains(&comparison) => {
                            let right = of(operand)?;
                            let verdicts = [
                                left < right,
                                left <= right,
                                left == right,
                                left != right,
                                left >= right,
                                left > right,
                            ];
                            if !LEVELS[2]
                                .iter()
                                .zip(verdicts)
                                .any(|(&sign, holds)| sign == comparison && holds)
                            {
                                return Ok(0);
                            }
                            left = right;
                        }
                        _ => left = operate(operator, left, of(operand)?)?,
                    }
                }
                Ok(if LEVELS[2].contains(&rest[0].0) { 1 } else { left })
            }
        }
    }
}

impl<'a> Rule<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, Fault> {
        if text.len() > 100_000 {
            return invalid("the rule is too long");
        }
        let mut reader = Reader(text);
        let mut rule = Self { variable: reader.next(), moves: Vec::new() };
        reader.expect("->")?;
        while rule.moves.is_empty() || reader.eat(";") {
            let unread = reader.0.len();
            let (heaps, mut clauses) = (reader.list("&", 0)?, Vec::new());
            while clauses.len() < MAX_CLAUSES && ["for", "if"].contains(&reader.peek()) {
                clauses.push(if reader.next() == "if" {
                    Clause::If(reader.term(0, 0)?)
                } else {
                    let (name, (), first) = (reader.next(), reader.expect("in")?, reader.term(0, 0)?);
                    reader.expect("..")?;
                    Clause::For(name, first, reader.term(0, 0)?)
                });
            }
            rule.moves.push(Move { heaps, clauses, steps: 16 * (unread - reader.0.len()) as u64 });
        }
        if reader.peek().is_empty() { Ok(rule) } else { invalid("the rule goes on after its end") }
    }

    pub(super) fn options(
        &self,
        heap: usize,
        account: &Account,
        leave: &mut dyn FnMut(&[usize]),
    ) -> Result<(), Fault> {
        let mut variables = vec![(self.variable, heap as i128)];
        self.moves.iter().try_for_each(|one| one.follow(&one.clauses, &mut variables, account, leave))
    }
}

impl<'a> Move<'a> {
    fn follow(
        &self,
        clauses: &[Clause<'a>],
        variables: &mut Vec<(&'a str, i128)>,
        account: &Account,
        leave: &mut dyn FnMut(&[usize]),
    ) -> Result<(), Fault> {
        account.spend(self.steps)?;
        match clauses.split_first() {
            Some((Clause::If(condition), _)) if condition.value(variables, account)? == 0 => {}
            Some((Clause::If(_), rest)) => self.follow(rest, variables, account, leave)?,
            Some((Clause::For(name, first, last), rest)) => {
                for value in first.value(variables, account)?..=last.value(variables, account)? {
                    variables.push((name, value));
                    self.follow(rest, variables, account, leave)?;
                    variables.pop();
                }
            }
            None => match self
                .heaps
                .iter()
                .map(|heap| heap.value(variables, account))
                .collect::<Result<Vec<i128>, Fault>>()?
            {
                left if left.iter().any(|&heap| heap < 0) => {}
                left if left.iter().any(|&heap| heap >= variables[0].1) => {
                    return invalid(format!("a move from heap {} leaves no smaller one", variables[0].1));
                }
                left => leave(&left.iter().map(|&heap| heap as usize).collect::<Vec<_>>()),
            },
        }
        Ok(())
    }
}
