//! A set of P-positions proves itself: every move from one has a reply that leads to another, or loses by a
//! theorem. No game lasts for ever, so the argument cannot be circular.

mod citations;
mod counts;
mod index;
mod position;
mod replay;
mod set;
mod verifier;

use std::collections::btree_map::{BTreeMap, Entry};
use std::collections::{HashMap, HashSet};

pub(crate) use citations::Citations;
use citations::Lemma;
use position::{Position, gcd};
use set::AnySet;

use crate::line::{Line, joined, number, numbers};
use crate::{Account, Fault, invalid};

/// The lines that each say that one position is P, and those that list many.
pub(crate) const KINDS: [&str; 7] = ["finite", "short", "long", "odd", "prime", "pairing", "cite"];
pub(crate) const SET_KINDS: [&str; 2] = ["set", "deep"];

const ENDER: &str = "Strategy stealing: an ender whose largest gap is above 1 is N";
const HUTCHINGS: &str = "Hutchings: a coprime pair other than {2,3} is an ender, so a prime from 5 on is P";
const QUIET_END: &str =
    "Quiet End: in g times a quiet ender S, a member of S that is coprime to g leaves an ender";
const PAIRING: &str = "The {8,12} pairing: {8,12} and {8,12,8n+2,8n+6} are P";

/// The positions that the lines say are P.
#[derive(Default)]
pub(crate) struct Losing {
    positions: HashSet<Position>,
    /// By their number, and by whether they are deep.
    sets: BTreeMap<(u64, bool), Box<dyn AnySet>>,
    /// Those that another part must prove, with their numbers.
    cited: HashMap<Position, Vec<u64>>,
}

impl Losing {
    pub(crate) fn add(&mut self, line: &Line, account: &Account) -> Result<(), Fault> {
        let odd_move = if &*line.kind == "odd" { numbers(&line.tail)? } else { Vec::new() };
        let named = [numbers(&line.head)?, odd_move].concat();
        let position = Position::of(&named, account)?;
        account.hold(256 + 8 * named.len() + position.gaps.end() as usize / 8)?;
        if &*line.kind == "cite" {
            self.cited.insert(position, named);
        } else {
            self.positions.insert(position);
        }
        Ok(())
    }

    pub(crate) fn add_set(&mut self, line: &Line, account: &Account) -> Result<(), Fault> {
        let (modulus, is_deep) = (number(&line.head)?, &*line.kind == "deep");
        let set = match self.sets.entry((modulus, is_deep)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                account.hold(512).and(set::empty(modulus, is_deep)).map(|set| room.insert(set))?
            }
        };
        set.add(line, account)
    }

    /// Gets the sets ready to be looked in.
    pub(crate) fn index(&mut self, account: &Account) -> Result<(), Fault> {
        self.sets.values_mut().try_for_each(|set| set.index(account))
    }

    pub(crate) fn verify_sets(&self, account: &Account) -> Result<(), Fault> {
        self.sets.values().try_for_each(|set| set.verify(account))
    }

    /// Whether a line of this part, other than a citation, says that the position is P.
    fn proves(&self, position: &Position, account: &Account) -> Result<bool, Fault> {
        if self.positions.contains(position) {
            return Ok(true);
        }
        for (&(modulus, _), set) in self.sets.iter().filter(|_| position.gcd == 1) {
            account.spend(4 * (modulus + position.gaps.end()))?;
            if set.contains(&position.gaps) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has(&self, position: &Position, account: &Account) -> Result<bool, Fault> {
        Ok(self.cited.contains_key(position) || self.proves(position, account)?)
    }

    pub(crate) fn verify(&self, line: &Line, account: &Account) -> Result<(), Fault> {
        let named = numbers(&line.head)?;
        let position = Position::of(&named, account)?;
        let (gcd, gaps) = (position.gcd, &position.gaps);
        let _loan = account.borrow(32 * (gaps.end() + line.tail.len() as u64))?;
        let multiples = (1..gaps.end()).filter(|&gap| gaps.contains(gap)).map(|gap| gcd.saturating_mul(gap));
        let mut moves: Vec<u64> = match &*line.kind {
            "finite" if gcd == 1 => multiples.skip(1).collect(),
            "finite" => return invalid("the gcd is not 1"),
            // For a prime gcd, every move is a multiple of it or coprime to it.
            "short" if matches!(gcd, 2 | 3) && gaps.is_symmetric() => {
                account.trust(QUIET_END);
                account.trust(ENDER);
                multiples.chain((2..gaps.end()).filter(|&gap| gaps.contains(gap) && gap % gcd != 0)).collect()
            }
            "short" => return invalid("it is not 2 or 3 times a quiet ender"),
            "long" | "odd" if gcd != 2 => return invalid("the gcd is not 2"),
            "long" => multiples.collect(),
            "odd" => return replay::confirm_win(gaps, number(line.tail.trim())?, false, account),
            "cite" => Vec::new(),
            "prime" if gaps.end() == 0 && is_prime_from_5(gcd, account)? => {
                account.trust(HUTCHINGS);
                Vec::new()
            }
            "prime" => return invalid("it is not one prime of at least 5"),
            _ if is_paired(&named) => {
                account.trust(PAIRING);
                Vec::new()
            }
            _ => return invalid("the pairing does not cover it"),
        };
        moves.sort_unstable();
        let replies: Vec<&str> = line.tail.split_whitespace().collect();
        if replies.len() != moves.len() {
            return invalid(format!("there are {} replies for {} moves", replies.len(), moves.len()));
        }
        for (first, reply) in moves.into_iter().zip(replies) {
            if reply == "e" {
                account.trust(ENDER);
                if !position.after(&named, &[first], account)?.is_ender() {
                    return invalid(format!("{first} leaves no ender"));
                }
            } else if !self.has(&position.after(&named, &[first, number(reply)?], account)?, account)? {
                return invalid(format!(
                    "the reply {reply} to {first} leaves a position that no line proves P"
                ));
            }
        }
        if &*line.kind == "long" { replay::confirm_no_win(gaps, account) } else { Ok(()) }
    }

    /// The claim in words, if it follows, and the P-position behind it if this part proves that itself.
    pub(crate) fn claim(&self, line: &Line, account: &Account) -> Result<(String, Option<Lemma>), Fault> {
        let named = numbers(line.head.trim_start_matches("sylver"))?;
        let name = format!("sylver {}", joined(&named, " ")).trim_end().to_owned();
        let verdict: Vec<&str> = line.tail.split_whitespace().collect();
        // A pair may be far too large to write out.
        if let (["ender"], &[low, high]) = (&verdict[..], &named[..])
            && (2 <= low && low < high && high > 3 && gcd(low, high) == 1)
        {
            account.trust(HUTCHINGS);
            account.trust(ENDER);
            return Ok((format!("{name} is N"), None));
        }
        let position = Position::of(&named, account)?;
        let (claim, win) = match verdict[..] {
            ["P"] => (format!("{name} is P"), None),
            ["wins", win] => (format!("{name} is N, and {} wins", number(win)?), Some(number(win)?)),
            ["ender"] if position.is_ender() => {
                account.trust(ENDER);
                return Ok((format!("{name} is N"), None));
            }
            ["ender"] => return invalid("the position is no ender"),
            ["odd", _] if position.gcd != 2 => return invalid("the gcd is not 2"),
            ["odd", "none"] => {
                replay::confirm_no_win(&position.gaps, account)?;
                return Ok((format!("no odd move wins {name}"), None));
            }
            ["odd", least] => {
                replay::confirm_win(&position.gaps, number(least)?, true, account)?;
                return Ok((format!("the least odd move that wins {name} is {}", number(least)?), None));
            }
            _ => {
                return invalid(
                    "a verdict is `P`, `wins` and a move, `ender`, or `odd` and a move or `none`",
                );
            }
        };
        let position = position.after(&named, win.as_slice(), account)?;
        if self.proves(&position, account)? {
            account.hold(256 + position.gaps.end() as usize / 8)?;
            Ok((claim, Some(Lemma { position, named: [&named[..], win.as_slice()].concat() })))
        } else if self.cited.contains_key(&position) {
            Ok((claim, None))
        } else if win.is_some() {
            invalid("no line proves that the move leaves a P-position")
        } else {
            invalid("no line proves the position P")
        }
    }
}

fn is_prime_from_5(number: u64, account: &Account) -> Result<bool, Fault> {
    account.spend(8 * number.isqrt())?;
    Ok(number >= 5 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor)))
}

fn is_paired(named: &[u64]) -> bool {
    match *named {
        [8, 12] | [8, 10, 12, 14] => true,
        [8, 12, low, high] => low >= 10 && low % 8 == 2 && high == low + 4,
        _ => false,
    }
}
