//! Reads heap games from the notation.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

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
use crate::games::sequence::{Code, Interval, Takes};
use crate::model::Error;
use crate::util::words::{listed, shortened};

const LARGEST_TAKE: u64 = 1_000_000_000_000_000_000;
/// The most takes of an interval that its name always lists.
const LONGEST_LISTED: u8 = 20;
const NO_ZERO: &str = "0 cannot be in the set: a move takes at least 1";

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
        None => finite_set(part, set)?,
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

/// A set of numbers, and its name. A long interval is named by its ends, unless it was written number by number:
/// stores and saved machines hold such lists, and need each to read back as the same text.
fn finite_set(part: &Part<'_>, set: Text<'_>) -> Result<(String, Takes), Error> {
    let is_long = |Interval { least, most }: &Interval| {
        most - least >= LONGEST_LISTED.into() || *most > LARGEST_TAKE.into()
    };
    let by_ends =
        |interval: Interval| (format!("{}..{}", interval.least, interval.most), Takes::Interval(interval));
    if let Some(interval) = lone_range(part, set)?.filter(is_long) {
        return Ok(by_ends(interval));
    }
    let (list, takes) = takes(part, set)?;
    Ok(match Takes::of_list(takes) {
        Takes::Interval(interval) if is_long(&interval) && set.as_str().contains("..") => by_ends(interval),
        takes => (list, takes),
    })
}

/// The ends of a set that is one upward range, which is not written out. Anything else is left to be read as a list.
fn lone_range(part: &Part<'_>, set: Text<'_>) -> Result<Option<Interval>, Error> {
    let inside = |(opener, closer)| set.strip_prefix(opener)?.strip_suffix(closer);
    let range =
        [("{", "}"), ("\\{", "\\}"), ("[", "]"), ("(", ")")].into_iter().find_map(inside).unwrap_or(set);
    let ends = range.trim().split_once("..").filter(|(_, last)| !last.as_str().contains(".."));
    match ends.and_then(|(first, last)| part.numbers_of(&[first, last]).ok()).as_deref() {
        Some([least, _]) if least.is_zero() => Err(set.error(NO_ZERO)),
        Some([least, most]) if least <= most => {
            Ok(Some(Interval { least: least.clone(), most: most.clone() }))
        }
        _ => Ok(None),
    }
}

/// A set of takes in ascending order, and as it is written back.
fn takes(part: &Part<'_>, set: Text<'_>) -> Result<(String, Vec<u64>), Error> {
    let takes = part.list(set)?.into_iter().map(|take| match take.to_u64() {
        Some(0) => Err(set.error(NO_ZERO)),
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
