//! The Ruler game, in which a move turns adjacent coins.
//!
//! A head on coin n is worth the largest power of two that divides n. The nim-sum of those from 1 to n is n in the
//! Gray code, so for each head at most one run leaves a given value.

use num_traits::ToPrimitive;

use super::Coins;
use crate::engine::{Context, Game, Meter, Moves, Valuation};
use crate::model::{Convention, Goal, Stats, Value};

pub(super) struct Valued<'a>(pub &'a Coins);

fn single(coin: usize) -> u64 {
    1 << (coin + 1).trailing_zeros()
}

impl Valued<'_> {
    fn sum(&self) -> u64 {
        self.0.heads.ones().fold(0, |sum, head| sum ^ single(head))
    }
}

impl Valuation for Valued<'_> {
    fn value(&self) -> Value {
        Value::wild(self.sum().into())
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let change = self.sum() ^ goal.value.to_u64().unwrap_or(u64::MAX);
        // The Gray code and its inverse keep nim-sums.
        let decoded = [1, 2, 4, 8, 16, 32].into_iter().fold(change, |number, shift| number ^ number >> shift);
        let mut meter = Meter::new(context);
        Box::new(self.0.heads.ones().filter_map(move |head| {
            let first = usize::try_from((head as u64 + 1) ^ decoded).ok().filter(|&first| first <= head)?;
            let made = || self.0.made(self.0.turn(&[head, first][..1 + usize::from(first < head)])).0;
            Some(meter.spend(self.0.heads.len() as u64).map(|()| made()))
        }))
    }

    fn explain(&self, _: Convention) -> String {
        self.0.explain("A head on coin n is worth the largest power of 2 that divides n.", |coin| {
            single(coin).into()
        })
    }

    fn stats(&self) -> Stats {
        Stats::default()
    }
}
