//! Reads heap games from the notation.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Heaps;
use super::bachet::Bachet;
use super::breaking::Breaking;
use super::mnim::MNim;
use super::nim::Nim;
use super::rules::Rules;
use super::strips::{Capped, Treblecross};
use super::subtract::Subtract;
use crate::engine::notation::{Part, Text, nearest};
use crate::games::OneHeap;
use crate::games::sequence::{Code, Takes};
use crate::model::Error;
use crate::util::words::{listed, shortened};

const LARGEST_TAKE: u64 = 1_000_000_000_000_000_000;

fn position(rules: impl Rules + 'static, sizes: Vec<BigUint>) -> Box<dyn OneHeap> {
    Box::new(Heaps::new(Arc::new(rules), sizes))
}

pub(crate) fn nim(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    Ok(position(Nim, part.heaps("nim 3 5 7")?))
}

/// Bachet's game with a fixed maximum, which is at least 1.
pub(crate) fn fixed_bachet(maximum: BigUint, sizes: Vec<BigUint>) -> Box<dyn OneHeap> {
    position(Bachet::new(maximum), sizes)
}

pub(crate) fn mnim(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    match part.single_parameter()? {
        None => Ok(position(MNim, rows(part)?)),
        Some(text) => Ok(position(Capped::new(text.positive("the most bars in a move")?), rows(part)?)),
    }
}

pub(crate) fn subtract(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    const NAMED: [(&str, Takes); 4] = [
        ("squares", Takes::Squares),
        ("primes", Takes::Primes),
        ("fibonacci", Takes::Fibonacci),
        ("powers-of-2", Takes::PowersOfTwo),
    ];
    let set = set(part, "subtract:1,3,4 10")?;
    let (name, takes) = match NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(set.as_str())) {
        Some((name, takes)) => (name.to_owned(), takes),
        None if set.first().is_some_and(char::is_alphabetic) => {
            let names = NAMED.map(|(name, _)| name);
            let help = match nearest(set.as_str(), names) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("list the takes, or name {}", listed(names, "or")),
            };
            return Err(set.error(format!("there is no set called {}", set.quoted())).with_help(help));
        }
        None => takes(part, set).map(|(name, takes)| (name, Takes::Listed(takes)))?,
    };
    Ok(position(Subtract::new(format!("subtract:{name}"), takes), part.heaps("subtract:1,3,4 10")?))
}

pub(crate) fn all_but(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    let set = set(part, "allbut:2,3,7 10")?;
    let (name, banned) = takes(part, set)?;
    Ok(position(
        Subtract::new(format!("allbut:{name}"), Takes::AllBut(banned)),
        part.heaps("allbut:2,3,7 10")?,
    ))
}

fn set<'a>(part: &mut Part<'a>, example: &str) -> Result<Text<'a>, Error> {
    let missing = part.name.error(format!("{} needs its set after a colon", part.name.quoted()));
    part.parameter().ok_or_else(|| missing.with_help(format!("as in `{example}`")))
}

/// A set of takes in ascending order, and as it is written back.
fn takes(part: &Part<'_>, set: Text<'_>) -> Result<(String, Vec<u64>), Error> {
    let takes = part.list(set)?.into_iter().map(|take| match take.to_u64() {
        Some(0) => Err(set.error("0 cannot be in the set: a move takes at least 1")),
        Some(take) if take <= LARGEST_TAKE => Ok(take),
        _ => Err(set.error("a number in the set may be at most 10^18")),
    });
    let mut takes = takes.collect::<Result<Vec<u64>, Error>>()?;
    takes.sort_unstable();
    takes.dedup();
    if takes.is_empty() {
        return Err(set.error("the set has no numbers"));
    }
    Ok((takes.iter().map(u64::to_string).collect::<Vec<_>>().join(","), takes))
}

pub(crate) fn code(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    let code = Code::read(part.name)?;
    coded(part, code.to_string(), code)
}

pub(crate) fn named_code(part: &mut Part<'_>, code: &str) -> Result<Box<dyn OneHeap>, Error> {
    coded(part, part.game.clone(), Code::read(Text::new(code))?)
}

fn coded(part: &Part<'_>, name: String, code: Code) -> Result<Box<dyn OneHeap>, Error> {
    let heaps = part.heaps(&format!("{} 12", shortened(&name, 20)))?;
    Ok(match code.as_takes() {
        Some(takes) => position(Subtract::new(name, takes), heaps),
        None => position(Breaking::new(name, code), heaps),
    })
}

pub(crate) fn treblecross(part: &mut Part<'_>) -> Result<Box<dyn OneHeap>, Error> {
    Ok(position(Treblecross::new(Code::read(Text::new("0.007"))?), part.heaps("treblecross 6")?))
}

/// The uncrossed runs of rows given by a level, by their lengths, or drawn.
fn rows(part: &mut Part<'_>) -> Result<Vec<BigUint>, Error> {
    if part.rules_only {
        return part.heaps("mnim 1 2 3");
    }
    match (part.setting("level")?, part.items.first()) {
        (Some(level), None) => return part.up_to(level),
        (Some(_), Some(row)) => {
            return Err(row.error("`level` already gives the rows").with_help("give one or the other"));
        }
        (None, None) => {
            part.check_settings()?;
            let error = part.name.error("mNIM needs its rows");
            return Err(error.with_help("as in `mnim 1 2 3`, `mnim level=3` or `mnim '|||-||'`"));
        }
        (None, Some(_)) => {}
    }
    let mut runs = Vec::new();
    for &row in &part.items {
        let (_, stray) = row.split_while(|c| c == '|' || c == '-');
        if stray.is_empty() {
            for run in row.as_str().split('-').filter(|run| !run.is_empty()) {
                runs.push(part.admit(run.len(), row)?);
            }
        } else if row.as_str().contains('|') {
            return Err(stray.error("a drawn row has only `|` for a bar and `-` for a crossed bar"));
        } else {
            runs.extend(part.numbers_of(&[row])?);
        }
    }
    Ok(runs)
}
