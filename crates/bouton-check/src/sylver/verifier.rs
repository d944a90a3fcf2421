//! Verifies that a set proves itself: every move from one of its positions has a reply that leads to another.
//! The replies are not written down, but found again.

use super::counts::{Counts, Mover, Number};
use super::index::{Index, scaled};
use super::set::Set;
use crate::account::{Account, Loan};
use crate::line::joined;
use crate::{Fault, invalid};

/// The moves whose pairs are tried together, and about the most positions that are looked for at once.
const WINDOW: usize = 32;
const BATCH: usize = 512;
/// The bytes in which a thread remembers positions that have a reply.
const REMEMBERED_BYTES: usize = 1 << 20;

/// A move of the position that is being verified.
struct Move<C> {
    named: Number,
    child: C,
    /// Where the child is remembered, once it is known to have a reply.
    place: usize,
    is_answered: bool,
}

/// What one thread works with.
pub(super) struct Verifier<'a, C: Counts> {
    set: &'a Set<C>,
    index: &'a Index,
    mover: Mover<C>,
    /// Positions that have a move into the set. An unused place has no gaps, as no child has.
    answered: Vec<C>,
    moves: Vec<Move<C>>,
    /// The positions to look for, each with the move and the reply that lead to it.
    keys: Vec<C>,
    pairs: Vec<(u32, u32)>,
    found: Vec<(u64, usize)>,
    steps: u64,
    account: &'a Account<'a>,
    _loan: Loan<'a>,
}

impl<'a, C: Counts> Verifier<'a, C> {
    pub(super) fn new(set: &'a Set<C>, index: &'a Index, account: &'a Account<'a>) -> Result<Self, Fault> {
        let remembered = (REMEMBERED_BYTES / set.bytes_each()).clamp(1, 16 * set.positions.len());
        let _loan = account.borrow((remembered + 4 * BATCH) as u64 * (set.bytes_each() as u64 + 32))?;
        let (mover, answered) = (Mover::new(set.modulus), vec![C::zeros(set.modulus); remembered]);
        let (moves, keys, pairs, found) = Default::default();
        Ok(Self { set, index, mover, answered, moves, keys, pairs, found, steps: 0, account, _loan })
    }

    pub(super) fn verify(&mut self, position: &C) -> Result<(), Fault> {
        let account = self.account;
        let count: u64 = position.as_ref().iter().map(|&gaps| u64::from(gaps.into())).sum();
        let _loan = (count > 256)
            .then(|| account.borrow(4 * count * (self.set.bytes_each() as u64 + 64)))
            .transpose()?;
        self.list_moves(position);
        let (mut open, mut next) = ([0; WINDOW], 0);
        while next < self.moves.len() {
            let mut width = 0;
            while next < self.moves.len() && width < WINDOW {
                open[width] = next;
                width += usize::from(!self.moves[next].is_answered);
                next += 1;
            }
            // Most moves pair off with each other. The rest are tried against the moves that were left out.
            let open = &open[..width];
            for (at, &one) in open.iter().enumerate() {
                self.ask(one, open[at + 1..].iter().copied());
            }
            self.look_up()?;
            let mut paired = open.iter().peekable();
            let others: Vec<usize> =
                (0..self.moves.len()).filter(|at| paired.next_if_eq(&at).is_none()).collect();
            for &one in open {
                if !self.moves[one].is_answered {
                    self.ask(one, others.iter().copied());
                }
                if self.keys.len() > BATCH {
                    self.look_up()?;
                }
            }
            self.look_up()?;
            if let Some(&one) = open.iter().find(|&&one| !self.moves[one].is_answered) {
                return invalid(self.unanswered(position, self.moves[one].named));
            }
        }
        Ok(())
    }

    /// Every gap but 1, with what it leaves.
    fn list_moves(&mut self, position: &C) {
        self.moves.clear();
        self.mover.turn_to(position);
        for (class, &gaps) in (0..).zip(position.as_ref()) {
            self.moves.extend((u32::from(class == 1)..gaps.into()).map(|row| {
                let named = Number { row, class };
                let child = self.mover.after(named);
                let place = scaled(self.index.hash(&child), self.answered.len());
                Move { named, child, place, is_answered: false }
            }));
        }
        for known in &mut self.moves {
            known.is_answered = self.answered[known.place] == known.child;
        }
        self.steps += self.moves.len() as u64;
    }

    /// Adds what a move leaves with each of these replies, where neither rules out the other. A reply that ruled
    /// out its move would win the position itself.
    #[inline(always)]
    fn ask(&mut self, one: usize, replies: impl ExactSizeIterator<Item = usize>) {
        let (Move { named, child, .. }, start) = (&self.moves[one], self.pairs.len());
        self.pairs.resize(start + replies.len(), (0, 0));
        let mut count = start;
        for reply in replies {
            self.pairs[count] = (one as u32, reply as u32);
            count +=
                usize::from(child.has_gap(self.moves[reply].named) & self.moves[reply].child.has_gap(*named));
        }
        self.pairs.truncate(count);
        self.mover.turn_to(child);
        self.keys.extend(
            self.pairs[start..].iter().map(|&(_, reply)| self.mover.after(self.moves[reply as usize].named)),
        );
    }

    /// Marks both moves of each pair that leads into the set.
    fn look_up(&mut self) -> Result<(), Fault> {
        self.index.find(&self.set.positions, &self.keys, &mut self.found);
        for &(_, at) in &self.found {
            for answered in <[u32; 2]>::from(self.pairs[at]) {
                let answered = &mut self.moves[answered as usize];
                answered.is_answered = true;
                self.answered[answered.place].clone_from(&answered.child);
            }
        }
        self.steps += (self.keys.len() + self.moves.len()) as u64;
        self.keys.clear();
        self.pairs.clear();
        let steps = self.steps * self.set.bytes_each() as u64 / 4;
        if steps > 1 << 16 {
            self.steps = 0;
            self.account.spend(steps)?;
        }
        Ok(())
    }

    fn unanswered(&self, position: &C, named: Number) -> String {
        let modulus = u64::from(self.set.modulus);
        let least = (1..modulus)
            .zip(&position.as_ref()[1..])
            .map(|(class, &gaps)| class + modulus * u64::from(gaps.into()));
        let numbers: Vec<u64> = std::iter::once(modulus).chain(least).take(64).collect();
        let named = modulus * u64::from(named.row) + u64::from(named.class);
        format!("after {}, the move {named} has no reply that leads into the set", joined(&numbers, " "))
    }
}
