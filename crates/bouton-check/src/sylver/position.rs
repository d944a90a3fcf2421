//! A position of Sylver Coinage, straight from the rules.

use crate::{Account, Fault, invalid};

/// The largest gap of any position, once its gcd is divided out, lies below this many words of 64 bits.
const MAX_WORDS: usize = 1 << 22;

/// The numbers that are no sums, as bits. The last word is not 0, so equal sets are equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Gaps(Vec<u64>);

impl Gaps {
    /// Of numbers with gcd 1.
    fn of(numbers: &[u64], account: &Account) -> Result<Self, Fault> {
        let least = numbers.iter().copied().min().unwrap_or(1);
        for words in (2..=MAX_WORDS.ilog2()).map(|doublings| 1 << doublings) {
            account.spend(32 * words as u64 * numbers.len() as u64)?;
            let _loan = account.borrow(32 * words as u64)?;
            let mut gaps = Self(vec![u64::MAX; words]);
            gaps.0[0] -= 1;
            numbers.iter().for_each(|&number| gaps.name(number));
            // After `least` sums in a row, every number is a sum.
            if 64 * words as u64 - gaps.end() >= least {
                gaps.0.shrink_to_fit();
                return Ok(gaps);
            }
        }
        Err(Fault::Unfinished("a position has gaps beyond 2^28".to_owned()))
    }

    /// A gap stays one unless it lies some multiple of `named` above a sum.
    fn name(&mut self, named: u64) {
        let mut step = named;
        while step < self.end() {
            let (words, bits) = ((step / 64) as usize, step % 64);
            for at in (words..self.0.len()).rev() {
                let below = if at > words { self.0[at - words - 1] } else { u64::MAX };
                self.0[at] &=
                    ((u128::from(self.0[at - words]) << 64 | u128::from(below)) << bits >> 64) as u64;
            }
            while self.0.last() == Some(&0) {
                self.0.pop();
            }
            step *= 2;
        }
    }

    /// One more than the largest gap.
    pub(super) fn end(&self) -> u64 {
        self.0.last().map_or(0, |last| 64 * self.0.len() as u64 - u64::from(last.leading_zeros()))
    }

    pub(super) fn contains(&self, number: u64) -> bool {
        number < self.end() && self.0[(number / 64) as usize] >> (number % 64) & 1 == 1
    }

    /// Whether no two gaps sum to the largest, other than its half taken twice.
    fn is_unpaired(&self) -> bool {
        let largest = self.end().saturating_sub(1);
        (1..largest.div_ceil(2)).all(|low| !(self.contains(low) && self.contains(largest - low)))
    }

    /// Whether they are those of a quiet ender.
    pub(super) fn is_symmetric(&self) -> bool {
        self.end() > 0 && self.end().is_multiple_of(2) && self.is_unpaired()
    }
}

/// The sums of some numbers, as their gcd and the gaps that are left when it is divided out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub gcd: u64,
    pub gaps: Gaps,
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Position {
    pub(super) fn of(numbers: &[u64], account: &Account) -> Result<Self, Fault> {
        if numbers.iter().any(|&number| number < 2) {
            return invalid("0 and 1 are never named");
        }
        let gcd = numbers.iter().fold(0, |common, &number| gcd(common, number));
        let reduced: Vec<u64> = numbers.iter().map(|number| number / gcd).collect();
        Ok(Self { gcd, gaps: if gcd == 0 { Gaps(Vec::new()) } else { Gaps::of(&reduced, account)? } })
    }

    pub(super) fn is_legal(&self, number: u64) -> bool {
        number > 1 && (!number.is_multiple_of(self.gcd) || self.gaps.contains(number / self.gcd))
    }

    pub(super) fn is_ender(&self) -> bool {
        self.gcd == 1 && self.gaps.end() > 2 && self.gaps.is_unpaired()
    }

    /// What these moves leave, each of which must be legal. `numbers` are those that made this position.
    pub(super) fn after(&self, numbers: &[u64], moves: &[u64], account: &Account) -> Result<Self, Fault> {
        let mut position = self.clone();
        for (made, &named) in moves.iter().enumerate() {
            account.spend(100 + 8 * position.gaps.0.len() as u64)?;
            if !position.is_legal(named) {
                let place = if made > 0 { format!(" after {}", moves[made - 1]) } else { String::new() };
                return invalid(format!("{named} is no legal move{place}"));
            } else if named.is_multiple_of(position.gcd) {
                position.gaps.name(named / position.gcd);
            } else {
                position = Self::of(&[numbers, &moves[..=made]].concat(), account)?;
            }
        }
        Ok(position)
    }
}
