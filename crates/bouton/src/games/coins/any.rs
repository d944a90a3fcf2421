//! The games in which a move turns any coins up to some number: Turning Turtles for 2, Mock Turtles for 3 and Moebius for 5.
//!
//! A head is worth the least number that is no nim-sum of the values of the other coins that could be turned with it.

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Coins;
use crate::engine::{Context, Game, Meter, Moves, Valuation};
use crate::model::{Convention, Goal, Move, Stats, Stop, Value};

/// The next set of at most so many coins with the same rightmost one. Read as binary numbers, the sets ascend.
pub(super) fn next_turn(turn: &[usize], most: usize) -> Option<Vec<usize>> {
    let mut next = turn.to_vec();
    if next.len() < most && next[next.len() - 1] > 0 {
        next.push(0);
        return Some(next);
    }
    while next.len() > 1 {
        let coin = next.pop()? + 1;
        if coin < next[next.len() - 1] {
            next.push(coin);
            return Some(next);
        }
    }
    None
}

/// Unless that takes long.
pub(super) fn count_turns(heads: &FixedBitSet, most: usize) -> Option<BigUint> {
    let with_head = |head: usize| {
        let next = |ways: &mut BigUint, others: usize| {
            *ways = &*ways * (head + 1 - others) / others;
            Some(ways.clone())
        };
        (1..most.min(head + 1)).scan(BigUint::from(1u8), next).sum::<BigUint>() + 1u8
    };
    (heads.count_ones(..) * most < 100_000).then(|| heads.ones().map(with_head).sum())
}

pub(super) struct Valued<'a> {
    game: &'a Coins,
    most: usize,
    /// Of a head on each coin up to the last head. They never fall.
    singles: Vec<u128>,
    sum: u128,
}

/// The number with the bits of `half` and then a bit that makes its count of ones odd.
fn odious(half: u128) -> u128 {
    2 * half + u128::from(half.count_ones().is_multiple_of(2))
}

fn singles(coins: usize, most: usize, context: &Context) -> Result<Vec<u128>, Stop> {
    match most {
        _ if coins <= most => Ok((0..coins).map(|coin| 1 << coin).collect()),
        1 => Ok(vec![1; coins]),
        2 => Ok((1..=coins as u128).collect()),
        // The Mock Turtle theorem: one more coin at the left, and one more bit that gives each value an odd number of ones.
        _ if most % 2 == 1 => {
            Ok([0].into_iter().chain(singles(coins - 1, most - 1, context)?).map(odious).collect())
        }
        _ => by_table(coins, most, context),
    }
}

/// From the rule alone.
fn by_table(coins: usize, most: usize, context: &Context) -> Result<Vec<u128>, Stop> {
    // For each number, the fewest of the values so far whose nim-sum it is.
    let (mut fewest, mut values, mut meter) = (vec![0u8], Vec::<u128>::new(), Meter::new(context));
    let mut value = 0;
    for _ in 0..coins {
        value += fewest[value..].iter().take_while(|&&count| usize::from(count) < most).count();
        if value == fewest.len() {
            context.check_memory(value.saturating_mul(3))?;
            fewest.resize(2 * value, u8::MAX);
        }
        // Every value so far is below twice the highest bit of this one.
        let (low, high) = fewest.split_at_mut(1 << value.ilog2());
        for (start, chunk) in (0..).step_by(1 << 16).zip(low.chunks_mut(1 << 16)) {
            meter.spend(chunk.len() as u64)?;
            for (number, one) in (start..).zip(chunk) {
                let other = &mut high[number ^ value ^ high.len()];
                (*one, *other) = ((*one).min(other.saturating_add(1)), (*other).min(one.saturating_add(1)));
            }
        }
        values.push(value as u128);
    }
    Ok(values)
}

impl<'a> Valued<'a> {
    pub(super) fn new(game: &'a Coins, most: usize, context: &Context) -> Result<Self, Stop> {
        let singles = singles(game.heads.maximum().map_or(0, |last| last + 1), most, context)?;
        let sum = game.heads.ones().fold(0, |sum, head| sum ^ singles[head]);
        Ok(Self { game, most, singles, sum })
    }

    /// The least coin that can be the rightmost of `room` or fewer whose values have this nim-sum.
    fn least_for(&self, sum: u128, room: usize) -> usize {
        let least = if room == 1 || sum == 0 { sum } else { 1 << sum.ilog2() };
        self.singles.partition_point(|&single| single < least)
    }

    /// The turns with this head that change the value by so much, in their order.
    fn turns(
        &self,
        head: usize,
        change: u128,
        context: &Context,
    ) -> impl Iterator<Item = Result<Move, Stop>> + use<'_, 'a> {
        // Each coin of the turn so far, with the nim-sum that is still wanted, and the next coin to try after it.
        let (mut path, mut meter) = (Vec::<(usize, u128, usize)>::new(), Meter::new(context));
        let mut added = Some((head, change));
        std::iter::from_fn(move || {
            loop {
                if let Some((coin, wanted)) = added.take() {
                    let (wanted, room) = (wanted ^ self.singles[coin], self.most - path.len() - 1);
                    // The first coins have independent values, so no set of them has the nim-sum 0.
                    let is_closed = room == 0 || (wanted == 0 && coin <= self.most);
                    path.push((coin, wanted, if is_closed { coin } else { self.least_for(wanted, room) }));
                    if let Err(stop) = meter.spend(if wanted == 0 { self.singles.len() as u64 } else { 16 }) {
                        return Some(Err(stop));
                    } else if wanted == 0 {
                        let coins: Vec<usize> = path.iter().map(|&(coin, ..)| coin).collect();
                        return Some(Ok(self.game.made(self.game.turn(&coins)).0));
                    }
                }
                let is_last = path.len() + 1 == self.most;
                let (coin, wanted, next) = path.last_mut()?;
                // The last coin must be worth just what is wanted, and the first coins are worth powers of two.
                let is_useless =
                    |next: usize| (is_last || *coin <= self.most) && self.singles[next] > *wanted;
                if *next >= *coin || is_useless(*next) {
                    path.pop();
                } else {
                    added = Some((*next, *wanted));
                    *next += 1;
                }
            }
        })
    }
}

impl Valuation for Valued<'_> {
    fn value(&self) -> Value {
        Value::wild(self.sum.into())
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let (change, context) = (self.sum ^ goal.value.to_u128().unwrap_or(u128::MAX), context.clone());
        let heads = self
            .game
            .heads
            .ones()
            .filter(move |&head| change != 0 && head >= self.least_for(change, self.most));
        Box::new(heads.flat_map(move |head| self.turns(head, change, &context)))
    }

    fn explain(&self, _: Convention) -> String {
        let singles = match self.most {
            1 => "Each head is worth 1.",
            2 => "A head on coin n is worth n, as a Nim heap is.",
            3 => {
                "From the left, the coins are worth the numbers with an odd count of binary ones: 1, 2, 4, 7, 8 and so on."
            }
            _ => "A head is worth the least number that is no nim-sum of coins that could be turned with it.",
        };
        self.game.explain(singles, |coin| self.singles[coin])
    }

    fn stats(&self) -> Stats {
        if self.most <= 3 { Stats::default() } else { Stats::table(self.singles.len() as u64) }
    }

    fn held_bytes(&self) -> usize {
        size_of_val(&*self.singles)
    }
}

#[cfg(test)]
mod tests {
    use super::{by_table, singles};
    use crate::engine::Context;

    #[test]
    fn the_formulas_agree_with_the_table() {
        let context = Context::default();
        for (most, coins) in itertools::iproduct!(2..=7, [1, 4, 7, 30]) {
            assert_eq!(singles(coins, most, &context), by_table(coins, most, &context));
        }
    }
}
