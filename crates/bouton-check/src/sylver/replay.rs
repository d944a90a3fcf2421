//! The odd moves of a position with gcd 2, played out one level at a time.
//!
//! A state (H, A) on level o is the position with the even members 2H and the odd members o + 2A. Both sets
//! are bit masks, and hold every number above t, the largest gap of the first H. A state is P unless it
//! has a move to a P-position, which lies on its own level or on one of the t before.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;

use super::position::Gaps;
use crate::account::Loan;
use crate::{Account, Fault, invalid};

const MAX_STATES: usize = 4_000_000;
const WINDOW: &str = "The window of the gcd-2 automaton: once it repeats, so does all that follows";
const STATES: &str = "The states of the gcd-2 automaton: they are all the positions after an odd move";

/// The states with one even part.
struct Group {
    /// Fullest first, so (H, H), which is the even part with one odd move, is last.
    states: Range<usize>,
    /// The groups that an even move leads to.
    children: Vec<usize>,
    /// The first odd move that wins. From 2t + 2 above it, naming it wins every state of the group.
    won_by: Option<u64>,
}

struct Replay<'a> {
    depth: u64,
    /// Fullest first, so a move never leads to a later one.
    groups: Vec<Group>,
    states: Vec<(u128, u128)>,
    numbers: HashMap<(u128, u128), u32>,
    /// For each state, those with a move to it, and how many levels higher they are.
    parents: Vec<Vec<(u32, u8)>>,
    /// For this level and the next t, the states that are known to be N.
    window: VecDeque<Vec<bool>>,
    /// The groups that can still matter.
    live: Vec<usize>,
    odd: u64,
    _loans: Vec<Loan<'a>>,
}

fn missing(set: u128) -> impl Iterator<Item = u32> {
    (0..128 - (!set).leading_zeros()).filter(move |number| set >> number & 1 == 0)
}

fn plus_multiples(set: u128, step: u32) -> u128 {
    (0..128).step_by(step as usize).fold(0, |sums, multiple| sums | set << multiple)
}

/// All that `next` leads to from `start`, fullest first.
fn closure(
    start: u128,
    most: usize,
    account: &Account,
    next: impl Fn(u128, u32) -> u128,
) -> Result<Vec<u128>, Fault> {
    let (mut seen, mut waiting) = (BTreeSet::from([start]), vec![start]);
    while let Some(set) = waiting.pop() {
        waiting.extend(missing(set).map(|gap| next(set, gap)).filter(|&larger| seen.insert(larger)));
        account.spend(4_000)?;
        account.borrow(64 * seen.len() as u64)?;
        if seen.len() > most {
            return Err(Fault::Unfinished("the automaton has more than 4,000,000 states".to_owned()));
        }
    }
    // A set that contains another is the larger number.
    Ok(seen.into_iter().rev().collect())
}

impl<'a> Replay<'a> {
    fn new(gaps: &Gaps, account: &'a Account) -> Result<Self, Fault> {
        account.trust(STATES);
        if gaps.end() > 128 {
            return Err(Fault::Unfinished(
                "the automaton needs the largest even move to be at most 254".to_owned(),
            ));
        }
        let depth = gaps.end().saturating_sub(1);
        let first =
            (0..128).filter(|&number| !gaps.contains(number)).fold(0, |set, number| set | 1 << number);
        let halves = closure(first, MAX_STATES, account, plus_multiples)?;
        let (mut groups, mut states, mut loans) =
            (Vec::new(), Vec::new(), vec![account.borrow(16 * halves.len() as u64)?]);
        for &half in &halves {
            let start = states.len();
            let odd_parts = closure(half, MAX_STATES - start, account, |part, gap| part | half << gap)?;
            loans.push(account.borrow(1_000 + (200 + 24 * depth) * odd_parts.len() as u64)?);
            states.extend(odd_parts.into_iter().map(|part| (half, part)));
            let children =
                missing(half).map(|gap| halves.partition_point(|&other| other > plus_multiples(half, gap)));
            groups.push(Group { states: start..states.len(), children: children.collect(), won_by: None });
        }
        account.spend(100 * (depth + 1) * states.len() as u64)?;
        let numbers: HashMap<(u128, u128), u32> = states.iter().copied().zip(0..).collect();
        let mut parents = vec![Vec::new(); states.len()];
        for (&(half, part), number) in states.iter().zip(0..) {
            let even = missing(half).map(|gap| ((plus_multiples(half, gap), plus_multiples(part, gap)), 0));
            let higher = missing(part).map(|gap| ((half, part | half << gap), 0));
            let lower = (1..=depth as u8).map(|levels| ((half, half | part << levels), levels));
            for (child, levels) in even.chain(higher).chain(lower) {
                parents[numbers[&child] as usize].push((number, levels));
            }
        }
        let window = vec![vec![false; states.len()]; depth as usize + 1].into();
        Ok(Self {
            depth,
            live: (0..groups.len()).collect(),
            groups,
            states,
            numbers,
            parents,
            window,
            odd: 3,
            _loans: loans,
        })
    }

    /// On the lowest levels two odd members may sum to an even move. The state is then the one that it leaves.
    fn same_as(&self, state: usize) -> Option<usize> {
        let (half, part) = self.states[state];
        let holds = |number: u32| part >> number & 1 == 1;
        let is_sum = |rest: u32| (0..=rest).any(|one| holds(one) && holds(rest - one));
        let gap = missing(half).find(|gap| gap.checked_sub(self.odd as u32).is_some_and(is_sum))?;
        Some(self.numbers[&(plus_multiples(half, gap), plus_multiples(part, gap))] as usize)
    }

    /// Decides one level, and says whether its odd move wins the first even part.
    fn advance(&mut self, account: &Account) -> Result<bool, Fault> {
        let mut wins = false;
        for &group in &self.live {
            let (states, mut steps) = (self.groups[group].states.clone(), 20);
            for state in states.clone() {
                if let Some(other) = (self.odd <= self.depth).then(|| self.same_as(state)).flatten() {
                    self.window[0][state] = self.window[0][other];
                }
                if !self.window[0][state] {
                    steps += 2 * self.parents[state].len();
                    for &(parent, levels) in &self.parents[state] {
                        self.window[levels as usize][parent as usize] = true;
                    }
                }
            }
            wins = !self.window[0][states.end - 1];
            if wins {
                self.groups[group].won_by.get_or_insert(self.odd);
            }
            account.spend((steps + states.len()) as u64)?;
        }
        self.window.rotate_left(1);
        for &group in &self.live {
            self.window[self.depth as usize][self.groups[group].states.clone()].fill(false);
        }
        self.odd += 2;
        self.drop_won_groups();
        Ok(wins)
    }

    /// Keeps the groups that the first even part reaches through states that may still be P.
    fn drop_won_groups(&mut self) {
        let is_over = |group: &Group| group.won_by.is_some_and(|win| self.odd >= win + 2 * self.depth + 2);
        if self.live.iter().any(|&group| is_over(&self.groups[group])) {
            let mut reached = BTreeSet::from([self.groups.len() - 1]);
            for &group in self.live.iter().rev() {
                if is_over(&self.groups[group]) {
                    reached.remove(&group);
                } else if reached.contains(&group) {
                    reached.extend(&self.groups[group].children);
                }
            }
            self.live.retain(|group| reached.contains(group));
        }
    }

    /// All that later levels depend on, once no level is special and no group is about to be dropped.
    fn future(&self) -> impl Iterator<Item = &[bool]> {
        self.live.iter().rev().flat_map(move |&group| {
            self.window.iter().map(move |row| &row[self.groups[group].states.clone()])
        })
    }

    fn is_steady(&self) -> bool {
        self.odd > self.depth && self.live.iter().all(|&group| self.groups[group].won_by.is_none())
    }
}

/// Confirms that this odd move leaves a P-position, and if it `is_least`, that no smaller one does.
pub(super) fn confirm_win(gaps: &Gaps, odd: u64, is_least: bool, account: &Account) -> Result<(), Fault> {
    let mut replay = Replay::new(gaps, account)?;
    while replay.odd <= odd && !replay.live.is_empty() {
        match (replay.odd, replay.advance(account)?) {
            (named, true) if named == odd => return Ok(()),
            (named, true) if is_least => return invalid(format!("the odd move {named} wins")),
            _ => {}
        }
    }
    invalid(format!("{odd} is no winning odd move"))
}

/// Confirms that no odd move wins, by Brent's method.
pub(super) fn confirm_no_win(gaps: &Gaps, account: &Account) -> Result<(), Fault> {
    account.trust(WINDOW);
    let mut replay = Replay::new(gaps, account)?;
    let (mut saved, mut save_at): (Option<Vec<Vec<bool>>>, u64) = (None, 0);
    loop {
        if replay.advance(account)? {
            return invalid(format!("the odd move {} wins", replay.odd - 2));
        } else if !replay.is_steady() {
            (saved, save_at) = (None, 0);
        } else if saved.as_ref().is_some_and(|saved| replay.future().eq(saved.iter().map(Vec::as_slice))) {
            return Ok(());
        } else if replay.odd >= save_at {
            (saved, save_at) =
                (Some(replay.future().map(<[bool]>::to_vec).collect()), replay.odd + replay.odd / 2);
        }
    }
}
