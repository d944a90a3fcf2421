//! Reads `rule:{VARIABLES -> MOVE; MOVE; …} NUMBERS`.

use std::sync::Arc;

use itertools::Itertools;

use super::Ruled;
use super::written::{MoveRule, Step, Written};
use crate::engine::Position;
use crate::engine::expression::{Clause, Operator, Program, Reader, Term, split_clauses};
use crate::engine::notation::{Part, Text};
use crate::games::OneHeap;
use crate::model::Error;
use crate::util::words::{count, counted};

/// The most characters in a rule, its most variables, and the most clauses in one move.
const LONGEST_RULE: usize = 10_000;
const MAX_VARIABLES: usize = 32;
const MAX_CLAUSES: usize = 100;

const EXAMPLE: &str = "as in `rule:{n -> n-k for k in 1..n/2} 10`, in quotes if a shell reads it";

pub(in crate::games) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let rules = read_rule(part)?;
    let (arity, names) = (rules.variables.len(), rules.variables.join(","));
    let Some(&last) = part.items.last() else {
        let error =
            part.name.error(format!("the rule needs {} to start from", counted(arity as u64, "number")));
        return Err(error.with_help(format!("put the value of `{names}` after the closing brace")));
    };
    let mut numbers = Vec::new();
    for &item in &part.items {
        for number in part.numbers_of(&[item])? {
            numbers.push(
                i64::try_from(number).map_err(|_| item.error("the numbers of a rule must be below 2^63"))?,
            );
        }
    }
    if !numbers.len().is_multiple_of(arity) {
        let given = counted(numbers.len() as u64, "number");
        let error = last.error(format!("the rule has {arity} variables, but is followed by {given}"));
        return Err(error.with_help(format!("give `{names}` in full for each part of a sum")));
    }
    Ok(Position::new(Ruled { rules: Arc::new(rules), numbers }))
}

pub(in crate::games) fn read_one_heap(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    let rules = read_rule(part)?;
    if rules.variables.len() > 1 {
        let error = part.name.error(format!(
            "the rule has {} variables, so it is not a game on one heap",
            rules.variables.len()
        ));
        let loops = rules.variables.iter().map(|name| format!("for {name} in 0..20")).join(" ");
        return Err(
            error.with_help(format!("make a table of `rule:{{…}} {} {loops}`", rules.variables.join(" ")))
        );
    }
    Ok(Box::new(Ruled { rules: Arc::new(rules), numbers: vec![0] }))
}

fn read_rule(part: &mut Part<'_>) -> Result<Written, Error> {
    let body = body(part)?;
    let too_long =
        || body.error(format!("a rule may have at most {} characters", count(LONGEST_RULE as u64)));
    if body.as_str().len() > LONGEST_RULE {
        return Err(too_long());
    }
    let mut reader = Reader::new(body, "rule", Vec::new()).bracketed();
    loop {
        let name = reader.new_name()?;
        reader.names.push(name);
        if reader.names.len() > MAX_VARIABLES {
            return Err(body.error(format!("a rule may have at most {MAX_VARIABLES} variables")));
        } else if reader.eat(",").is_none() {
            break;
        }
    }
    if reader.skip("->").is_none() {
        let help =
            "a rule starts with its variables and an arrow, as in `n -> n-1; n-2` or `x,y -> x-1,y; x,y-1`";
        return Err(reader.expected("`->`").with_help(help));
    }
    let (variables, rest) = (reader.names.clone(), reader.rest().trim());
    let pieces = rest.strip_suffix(";").unwrap_or(rest).pieces_between(';');
    let (moves, texts): (Vec<_>, Vec<_>) =
        pieces.map(|piece| read_move(piece, &variables)).process_results(|moves| moves.unzip())?;
    let text = format!("rule:{{{} -> {}}}", variables.join(","), texts.join("; "));
    if text.len() > LONGEST_RULE {
        return Err(too_long());
    }
    Ok(Written::new(text, variables, moves))
}

/// What stands between the braces. Whatever follows them joins the numbers.
fn body<'a>(part: &mut Part<'a>) -> Result<Text<'a>, Error> {
    let Some(parameter) = part.parameter() else {
        return Err(part.name.error("a rule needs a colon, and then its moves in braces").with_help(EXAMPLE));
    };
    let Some(inside) = parameter.strip_prefix("{") else {
        return Err(parameter.error("a rule stands in braces").with_help(EXAMPLE));
    };
    let mut depth = 0;
    let (body, rest) = inside.split_while(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth >= 0
    });
    let unclosed =
        || parameter.split_at(1).0.error("`{` is never closed").with_help("add `}` after the last move");
    let rest = rest.strip_prefix("}").ok_or_else(unclosed)?;
    // An open bracket within the rule makes the parameter run on, and is the fault to report.
    if body.as_str().matches('(').count() == body.as_str().matches(')').count() {
        part.put_back(rest)?;
    }
    Ok(body)
}

/// A move, and its canonical text. The loops are read first, since the result uses their variables.
fn read_move(text: Text<'_>, variables: &[String]) -> Result<(MoveRule, String), Error> {
    let (result, clauses) = split_clauses(text);
    let mut reader = Reader::new(clauses, "move", variables.to_vec()).bracketed();
    let read_clauses = reader.clauses(false)?;
    if read_clauses.len() > MAX_CLAUSES {
        return Err(clauses.error(format!("a move may have at most {MAX_CLAUSES} loops and conditions")));
    }
    let written_clauses = std::mem::take(&mut reader.written);
    reader.turn_to(result);
    let mut results = Vec::new();
    loop {
        results.extend(read_part(&mut reader, variables)?);
        if reader.rest().trim_start().as_str().starts_with("&&") || reader.eat_spaced("&").is_none() {
            break;
        }
    }
    reader.finish("an operator, `for`, `if` or `;`")?;
    let compile = |term| Program::new(term, reader.names.len());
    let step = |clause| match clause {
        Clause::For(ends) | Clause::Subsets(ends) => Step::For(ends.map(compile)),
        Clause::If(condition) => Step::If(compile(condition)),
    };
    let rule = MoveRule {
        loop_variables: reader.names[variables.len()..].to_vec(),
        steps: read_clauses.into_iter().map(step).collect(),
        parts: results.len() / variables.len(),
        results: results.into_iter().map(compile).collect(),
    };
    Ok((rule, format!("{} {written_clauses}", reader.written).trim_end().to_owned()))
}

/// Whether a term is like `n-2 or n-3`, which would silently state another game than is meant.
fn joins_amounts(term: &Term) -> bool {
    use Operator::{Add, And, Divide, Multiply, Or, Subtract};
    let is_amount = |side: &Term| matches!(side, Term::Apply(Add | Subtract | Multiply | Divide, _));
    matches!(term, Term::Apply(And | Or, sides) if sides.iter().any(|side| is_amount(side) || joins_amounts(side)))
}

/// One expression for each variable.
fn read_part(reader: &mut Reader<'_>, variables: &[String]) -> Result<Vec<Term>, Error> {
    let start = reader.rest().trim_start();
    let mut terms = vec![reader.expression()?];
    while reader.eat(",").is_some() {
        terms.push(reader.expression()?);
    }
    let whole = start.split_at(start.as_str().len() - reader.rest().as_str().len()).0.trim();
    if terms.iter().any(joins_amounts) {
        let help = "`;` parts one move from the next, as in `n-2; n-3`, and `&` joins the parts that one move leaves";
        return Err(whole
            .error("`or` and `and` join conditions, so this result would be 0 or 1")
            .with_help(help));
    }
    let is_at_end = reader.rest().trim().first().is_none_or(|next| next == '&');
    if terms.len() == variables.len() {
        return Ok(terms);
    } else if !is_at_end {
        return Err(reader.expected("an operator or `,`"));
    }
    let (given, needed) =
        (counted(terms.len() as u64, "number"), counted(variables.len() as u64, "variable"));
    let help = if terms.len() > variables.len() {
        "`;` parts one move from the next, and `&` joins the parts that one move leaves".to_owned()
    } else {
        format!("give the new value of each of `{}`, even if it stays the same", variables.join(","))
    };
    Err(whole.error(format!("this result has {given}, but the rule has {needed}")).with_help(help))
}
