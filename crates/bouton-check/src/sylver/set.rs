//! The finite positions that the `set` or `deep` lines with one number list.

use std::ops::Range;

use super::counts::{Counts, Mover, Number};
use super::index::Index;
use super::position::Gaps;
use super::verifier::Verifier;
use crate::line::Line;
use crate::{Account, Fault, invalid};

/// The largest number that all positions of a set may be said to hold.
const MAX_MODULUS: u64 = 1 << 22;
/// What each position adds to the steps that a check may take.
const STEPS_EACH: u64 = 1_000_000;

/// [`Set`] without the type of its positions.
pub(super) trait AnySet: Sync {
    fn add(&mut self, line: &Line, account: &Account) -> Result<(), Fault>;
    /// It is called once, after the last line.
    fn index(&mut self, account: &Account) -> Result<(), Fault>;
    fn contains(&self, gaps: &Gaps) -> bool;
    fn verify(&self, account: &Account) -> Result<(), Fault>;
}

/// An empty set of positions that hold this number. Unless it `is_deep`, no class has more than 254 gaps.
pub(super) fn empty(modulus: u64, is_deep: bool) -> Result<Box<dyn AnySet>, Fault> {
    fn of<C: Counts + 'static>(modulus: u64) -> Box<dyn AnySet> {
        Box::new(Set::<C> { modulus: modulus as u32, positions: Vec::new(), lines: Vec::new(), index: None })
    }
    Ok(match modulus {
        ..2 => return invalid("0 and 1 are never named"),
        2..=16 if !is_deep => of::<[u8; 16]>(modulus),
        17..=32 if !is_deep => of::<[u8; 32]>(modulus),
        33..=64 if !is_deep => of::<[u8; 64]>(modulus),
        2..=MAX_MODULUS => of::<Vec<u32>>(modulus),
        _ => return Err(Fault::Unfinished("the number of a set is beyond 2^22".to_owned())),
    })
}

pub(super) struct Set<C> {
    pub modulus: u32,
    pub positions: Vec<C>,
    /// The number of each line, and the places of its positions.
    lines: Vec<(u64, Range<usize>)>,
    index: Option<Index>,
}

impl<C: Counts> Set<C> {
    /// What one position takes, with any memory of its own.
    pub(super) fn bytes_each(&self) -> usize {
        size_of::<C>() + if std::mem::needs_drop::<C>() { 4 * self.modulus as usize + 16 } else { 0 }
    }

    fn number(&self, number: u64) -> Number {
        let modulus = u64::from(self.modulus);
        Number { row: (number / modulus).min(1 << 29) as u32, class: (number % modulus) as u32 }
    }

    fn keep(&mut self, position: C, account: &Account) -> Result<(), Fault> {
        if !position.is_finite() {
            return invalid("a position has a gcd above 1, or too many gaps for its kind of set");
        } else if self.positions.len() == self.positions.capacity() {
            let more = self.positions.len() / 8 + 1;
            account.hold(more.saturating_mul(self.bytes_each() + Index::BYTES_EACH))?;
            account.allow(STEPS_EACH * more as u64);
            if self.positions.len() + more > Index::MOST || self.positions.try_reserve_exact(more).is_err() {
                return Err(Fault::Unfinished("there is no room for so many positions".to_owned()));
            }
        }
        self.positions.push(position);
        Ok(())
    }
}

impl<C: Counts> AnySet for Set<C> {
    fn add(&mut self, line: &Line, account: &Account) -> Result<(), Fault> {
        let (start, data) = (self.positions.len(), line.tail.trim().as_bytes());
        let deepest = data.len().min(self.modulus as usize) + 4;
        let _loan = account.borrow(2 * deepest as u64 * (self.bytes_each() as u64 + 16))?;
        if data.first() != Some(&b'a') || !data.last().is_some_and(u8::is_ascii_uppercase) {
            return invalid("its positions do not start with `a`, or do not end with a capital letter");
        }
        // Each generator of the last position, with the position that it makes with those before it.
        let (mut stack, mut mover) = (vec![(0, C::first(self.modulus))], Mover::new(self.modulus));
        let (mut named, mut steps) = (0u64, 0);
        for (at, word) in data.split_inclusive(u8::is_ascii_alphabetic).enumerate() {
            let (letter, digits) = (word[word.len() - 1], &word[..word.len() - 1]);
            if digits.len() > 9 || digits.first() == Some(&b'0') || !digits.iter().all(u8::is_ascii_digit) {
                return invalid("its positions are not written in letters and digits as they should be");
            }
            let high = digits.iter().fold(0, |high, digit| 10 * high + u64::from(digit - b'0'));
            let value = 26 * high + u64::from(letter.to_ascii_lowercase() - b'a');
            let last = &stack[stack.len() - 1].1;
            if letter.is_ascii_uppercase() {
                named += value + 1;
                if named == 1 || !last.has_gap(self.number(named)) {
                    return invalid(format!("{named} is no legal move in a position that names it"));
                }
                account.spend(if self.bytes_each() > 64 { u64::from(self.modulus).pow(2) / 8 } else { 0 })?;
                mover.turn_to(last);
                stack.push((named, mover.after(self.number(named))));
                steps += 1;
            } else if at > 0 {
                if steps == 0 || value >= stack.len() as u64 {
                    return invalid("a position adds no generator, or keeps more than there were");
                }
                self.keep(last.clone(), account)?;
                (named, steps) = (stack[(value as usize + 1).min(stack.len() - 1)].0, 0);
                stack.truncate(value as usize + 1);
            }
        }
        self.keep(stack[stack.len() - 1].1.clone(), account)?;
        account.hold(64)?;
        self.lines.push((line.number, start..self.positions.len()));
        account.spend(30 * data.len() as u64)
    }

    fn index(&mut self, account: &Account) -> Result<(), Fault> {
        self.index = Some(Index::of(&self.positions, account)?);
        Ok(())
    }

    fn contains(&self, gaps: &Gaps) -> bool {
        let (modulus, mut counts) = (u64::from(self.modulus), C::zeros(self.modulus));
        for (class, lane) in (0..modulus).zip(counts.as_mut()) {
            let numbers = (class..).step_by(modulus as usize);
            *lane = C::lane(numbers.take_while(|&number| gaps.contains(number)).count() as u32);
        }
        // Only in a position that holds the modulus do the gaps of each class come before its members.
        !gaps.contains(modulus)
            && self.index.as_ref().is_some_and(|index| index.contains(&self.positions, &counts))
    }

    fn verify(&self, account: &Account) -> Result<(), Fault> {
        let Some(index) = &self.index else { return invalid("a set was not read to its end") };
        let work = |verifier: &mut Result<Verifier<'_, C>, Fault>, (number, places): &(u64, Range<usize>)| {
            let verifier = verifier.as_mut().map_err(|fault| fault.clone())?;
            let verified =
                self.positions[places.clone()].iter().try_for_each(|position| verifier.verify(position));
            verified.map_err(|fault| fault.at(*number))
        };
        account.share_out(&self.lines, || Verifier::new(self, index, account), work).map(drop)
    }
}
