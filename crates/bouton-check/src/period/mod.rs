//! Periods of one heap's values: the first heaps are worked out, and a theorem carries the pattern on.
//! `docs/periods.md` proves each bound.

mod rules;

pub(crate) use rules::{Digit, Rules, read_endless_code};

use crate::line::{Line, joined, number, numbers};
use crate::{Account, Fault, invalid};

const MAX_HEAPS: u64 = 200_000_000;

pub(crate) const SUBTRACTION: &str = "A finite subtraction game looks back no further than its largest take";
pub(crate) const GUY_SMITH: &str = "Guy and Smith: a code's period lasts once it has held for long enough";
const AUSTIN: &str = "Austin: so does a period with a saltus, under three-way splits";
const ALL_BUT: &str = "An all-but game repeats once its latest values and the set of earlier ones do";

/// G(n + period) = G(n) + saltus for all n from `start`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub start: u64,
    pub period: u64,
    pub saltus: u64,
}

/// The claim in words, if it holds.
pub(crate) fn claim(line: &Line, account: &Account) -> Result<String, Fault> {
    let (quantity, rest) = line.head.split_once(char::is_whitespace).unwrap_or_default();
    let (name, rest) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim_start(), ""));
    let (claimed, evidence) = line.tail.split_once(':').unwrap_or((&line.tail, ""));
    let &[start, period, saltus] = &numbers(claimed)?[..] else {
        return invalid("a period is claimed as its preperiod, its length and its saltus");
    };
    let is_outcomes = quantity == "outcomes";
    let (found, rules) = match by_formula(name, rest, account)? {
        Some((Pattern { saltus: 1, .. }, rules)) if is_outcomes && evidence.is_empty() => {
            (Pattern { start: 1, period: 1, saltus: 0 }, rules)
        }
        Some(known) if evidence.is_empty() => known,
        _ => {
            let rules = if name == "code" {
                rest.trim().to_owned()
            } else {
                format!("{name}:{}", joined(&numbers(rest)?, ","))
            };
            (by_values(&Rules::read(name, rest)?, is_outcomes, evidence, account)?, rules)
        }
    };
    let words = |Pattern { start, period, saltus }| {
        format!("least period {period}, preperiod {start} and saltus {saltus}")
    };
    if found != (Pattern { start, period, saltus }) {
        return invalid(format!("the {quantity} have {}", words(found)));
    }
    Ok(format!("the {quantity} of {rules} have {}", words(found)))
}

/// The pattern and the name of rules whose values are n, or n modulo something.
fn by_formula(name: &str, rest: &str, account: &Account) -> Result<Option<(Pattern, String)>, Fault> {
    let (period, saltus, rules, theorem) = match (name, rest.trim()) {
        ("nim", "") => (1, 1, name.to_owned(), "Bouton: a Nim heap of n has value n"),
        ("mnim", "") => (1, 1, name.to_owned(), "A row of n in mNIM has value n"),
        ("powers-of-2", "") => {
            (3, 0, format!("subtract:{name}"), "Taking powers of 2, a heap has its remainder mod 3 as value")
        }
        ("bachet", most) => match number(most)? {
            most if (1..u64::MAX).contains(&most) => (
                most + 1,
                0,
                format!("bachet:{most}"),
                "Bachet: a heap has its remainder mod the maximum + 1 as value",
            ),
            _ => return invalid("the maximum is out of range"),
        },
        _ => return Ok(None),
    };
    account.trust(theorem);
    Ok(Some((Pattern { start: 0, period, saltus }, rules)))
}

/// The least pattern, given one that is said to hold and the heaps that prove it.
fn by_values(rules: &Rules, is_outcomes: bool, evidence: &str, account: &Account) -> Result<Pattern, Fault> {
    let &[start, period, saltus, heaps] = &numbers(evidence)?[..] else {
        return invalid("the evidence is a preperiod, a period, a saltus and a number of heaps");
    };
    if heaps > MAX_HEAPS {
        return Err(Fault::Unfinished("it needs more than 200,000,000 values".to_owned()));
    } else if period == 0
        || start.saturating_add(period).saturating_add(rules.reach()) > heaps
        || saltus > heaps
    {
        return invalid("the heaps are too few to prove that period");
    }
    let _loan = account.borrow(8 * heaps)?;
    let values = rules.values(heaps as usize, is_outcomes && matches!(rules, Rules::Subtract(_)), account)?;
    let value = |heap: u64| u64::from(values[heap as usize]);
    if let Some(heap) = (start..heaps - period).find(|&heap| value(heap + period) != value(heap) + saltus) {
        return invalid(format!("heap {} breaks the pattern", heap + period));
    }
    let pattern = Pattern { start, period, saltus };
    let (theorem, holds) = match rules {
        Rules::Subtract(_) => (SUBTRACTION, saltus == 0),
        Rules::AllBut(_) => (ALL_BUT, all_but(&values, pattern, rules.reach())),
        Rules::Code(digits) if saltus == 0 => (GUY_SMITH, heaps >= guy_smith(digits, pattern)),
        Rules::Code(digits) => (AUSTIN, austin(digits, &values, pattern)),
    };
    if !holds {
        return invalid("these heaps do not meet the hypotheses of the theorem");
    }
    account.trust(theorem);
    let at = |heap: u64| match heap.checked_sub(start) {
        Some(beyond) => value(start + beyond % period) + beyond / period * saltus,
        None => value(heap),
    };
    Ok(match is_outcomes {
        // After one period with a saltus, no value is 0.
        true if saltus > 0 => least(start + period, 1, |heap| at(heap).min(1)),
        true => least(start, period, |heap| at(heap).min(1)),
        false => least(start, period, at),
    })
}

/// The least pattern of numbers that are known to follow one with this start and period.
pub(crate) fn least(start: u64, period: u64, at: impl Fn(u64) -> u64) -> Pattern {
    let with = |shorter: u64| {
        let saltus = at(start + shorter).checked_sub(at(start))?;
        let follows = |heap: u64| at(heap + shorter) == at(heap) + saltus;
        let first = || (0..start).rev().find(|&heap| !follows(heap)).map_or(0, |heap| heap + 1);
        (start..start + period).all(follows).then(|| Pattern { start: first(), period: shorter, saltus })
    };
    let unproved = Pattern { start, period: 0, saltus: 0 };
    (1..=period).filter(|&shorter| period.is_multiple_of(shorter)).find_map(with).unwrap_or(unproved)
}

/// The heaps in which a period without a saltus must hold.
pub(crate) fn guy_smith(digits: &[Digit], pattern: Pattern) -> u64 {
    let (e, p, t) = (pattern.start.max(1), pattern.period, digits.len() as u64 - 1);
    match (digits.iter().any(|digit| digit.leaves(3)), digits.iter().any(|digit| digit.mark.is_some())) {
        (false, false) => 2 * e + 2 * p + t,
        (false, true) => 2 * e + 3 * p + t,
        (true, false) => 3 * e + 3 * p + t - 2,
        (true, true) => 3 * e + 9 * p + t,
    }
}

fn all_but(values: &[u32], Pattern { start, period, saltus }: Pattern, reach: u64) -> bool {
    let (late, period, saltus) = (values.len() - reach as usize, period as usize, saltus as u32);
    let set = |values: &mut dyn Iterator<Item = u32>| values.collect::<std::collections::BTreeSet<u32>>();
    let raised = set(&mut (0..saltus).chain(values[..late - period].iter().map(|value| value + saltus)));
    late - period >= start as usize && raised == set(&mut values[..late].iter().copied())
}

fn austin(digits: &[Digit], values: &[u32], pattern: Pattern) -> bool {
    let e = pattern.start.max(1) as usize;
    let three_way: Vec<usize> = (0..digits.len()).filter(|&take| digits[take].leaves(3)).collect();
    let holds = |(p, s): (usize, u64)| {
        let is_below = |heaps: &[u32], bound: u64| heaps.iter().all(|&value| u64::from(value) < bound);
        // Beside two equal heaps, a heap is left from those that have the parity of it and the take together.
        let is_left = |value: u64, parity: usize| {
            (1..e + 2 * p).any(|heap| {
                u64::from(values[heap]) == value && three_way.iter().any(|take| (heap + take) % 2 == parity)
            })
        };
        p >= digits.len()
            && is_below(&values[..e], s)
            && is_below(&values[e..e + p], 2 * s)
            && (0..2 * s).all(|value| is_left(value, 0) && is_left(value, 1))
    };
    let multiples =
        (0..32).map(|doublings| ((pattern.period as usize) << doublings, pattern.saltus << doublings));
    pattern.saltus.is_power_of_two()
        && digits.iter().all(|digit| digit.mark.is_none())
        && multiples.take_while(|&(p, _)| e + 10 * p <= values.len()).any(holds)
}
