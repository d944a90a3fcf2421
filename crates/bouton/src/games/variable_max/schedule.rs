//! Maximums m(0), m(1), … that depend on the turn alone, are at least 1 and never fall.
//!
//! The second player of a pair of turns can make the pair take any number from m(0)+1 to m(1)+1. So the
//! player to move loses exactly the heaps from U(j) to V(j), for j ≥ 0, where U(j) sums m+1 over their own
//! first j turns, and V(j) over the opponent's. The same argument gives them all the heaps between.

use num_bigint::BigUint;
use num_traits::{CheckedSub, One, Zero};

use super::{Takes, VariableMax};
use crate::engine::expression::Number;
use crate::engine::{Context, Meter};
use crate::games::heaps::between;
use crate::model::{Stats, Stop};
use crate::util::words::brief;

/// The most turns that are looked at one by one.
const MAX_TURNS: u64 = 20_000_000;

/// The sums of m+1 over the first j of every second turn, starting with the next turn or the one after.
enum Sums {
    Listed([Vec<Number>; 2]),
    /// The sums over one cycle, and what each later cycle adds to every one of its turns.
    Linear([Vec<BigUint>; 2], BigUint),
}

impl Sums {
    /// Capped at `most`, which is above every heap in question.
    fn at(&self, side: usize, rounds: &BigUint, most: &BigUint) -> BigUint {
        match self {
            Self::Listed(sums) => usize::try_from(rounds)
                .ok()
                .and_then(|at| sums[side].get(at))
                .map_or(most.clone(), |sum| sum.clamped(most)),
            Self::Linear(sums, rise) => {
                let length = sums[side].len() - 1;
                let (cycles, rest) = (rounds / length, usize::try_from(rounds % length).unwrap_or(0));
                let risen = (&cycles * &cycles - &cycles) / 2u8 * length + &cycles * rest;
                (cycles * &sums[side][length] + &sums[side][rest] + risen * rise).min(most.clone())
            }
        }
    }
}

fn sums(game: &VariableMax, counters: &BigUint, context: &Context) -> Result<Option<Sums>, Stop> {
    let cycle = game.rule.formula.cycle();
    let (target, mut meter) = (Number::from(counters), Meter::new(context));
    // A maximum above the heap acts like the heap itself, but a linear formula must stay linear.
    let cap = target.plus(&Number::Small(1))?;
    let bits = counters.bits()
        + game.turn.bits()
        + 64
        + 4 * crate::engine::notation::LONGEST_FORMULA as u64 * u64::from(cycle.is_some());
    let (mut sums, mut limits) =
        ([vec![Number::Small(0)], vec![Number::Small(0)]], [Number::Small(1), Number::Small(1)]);
    for turns_on in 1..MAX_TURNS {
        let limit = game.formula(&Number::Small(0), turns_on, bits)?;
        let limit = if cycle.is_some() { limit } else { limit.min(cap.clone()) };
        if limit < limits[1] {
            return Ok(None);
        }
        let side = &mut sums[(turns_on as usize - 1) % 2];
        if cycle.is_some_and(|cycle| turns_on == 2 * cycle + 1) {
            let whole = |number: &Number| number.exact().map(|exact| exact.to_biguint().unwrap_or_default());
            let [own, other] = sums.map(|sums| sums.iter().map(whole).collect::<Result<Vec<_>, _>>());
            return Ok(Some(Sums::Linear([own?, other?], whole(&limit.minus(&limits[0])?)?)));
        }
        let sum = side[side.len() - 1].plus(&limit)?.plus(&Number::Small(1))?;
        let done = cycle.is_none() && turns_on % 2 == 1 && sum > target;
        side.push(sum);
        if done {
            return Ok(Some(Sums::Listed(sums)));
        }
        if turns_on == 1 {
            limits[0] = limit.clone();
        }
        limits[1] = limit;
        meter.spend(32 + counters.bits() / 16)?;
        context.check_memory(turns_on as usize * (2 * size_of::<Number>() + counters.bits() as usize / 8))?;
    }
    Ok(None)
}

/// `None` where the theorem does not apply.
pub(super) fn takes(
    game: &VariableMax,
    counters: &BigUint,
    context: &Context,
) -> Result<Option<Takes<'static>>, Stop> {
    if game.rule.uses_last {
        return Ok(None);
    }
    // A formula that fails in a turn which the game never reaches is left to the tables.
    let sums = match sums(game, counters, context) {
        Ok(Some(sums)) => sums,
        Ok(None) | Err(Stop::Beyond(_)) => return Ok(None),
        Err(stop) => return Err(stop),
    };
    let counters = counters.clone();
    // The most rounds j with U(j) below the heap, by doubling and then halving.
    let is_below = |rounds: &BigUint| sums.at(0, rounds, &counters) < counters;
    let mut powers = std::iter::successors(Some(1u64), |bits| Some(2 * bits));
    let bits = powers.find(|&bits| !is_below(&(BigUint::one() << bits))).unwrap_or(0);
    let mut rounds = BigUint::zero();
    for bit in (0..bits).rev() {
        context.spend(counters.bits())?;
        rounds = Some(&rounds | BigUint::one() << bit).filter(is_below).unwrap_or(rounds);
    }
    let top = counters.checked_sub(&BigUint::one());
    let beyond = &counters + 1u8;
    let (low, high) = (sums.at(0, &rounds, &beyond), sums.at(1, &rounds, &beyond));
    let nearest = if top.is_some() {
        format!(" The nearest such stretch below {} starts at {}", brief(&counters), brief(&low))
    } else {
        String::new()
    };
    let end = match &top {
        Some(_) if high < counters => format!(" and ends at {}.", brief(&high)),
        Some(_) => " and reaches it.".to_owned(),
        None => String::new(),
    };
    let reason = format!(
        "The maximums never fall, so whoever moves second can \
         fix what each pair of turns takes, within a range. The \
         heaps that lose for the opponent are therefore stretches between running sums of the maximums.{nearest}{end}"
    );
    let earlier =
        std::iter::successors(top.is_some().then_some(rounds), |rounds| rounds.checked_sub(&BigUint::one()));
    let winning = earlier.flat_map(move |rounds| {
        let (low, high) = (sums.at(0, &rounds, &counters), sums.at(1, &rounds, &(&counters - 1u8)));
        between(&counters - high, &counters - low)
    });
    Ok(Some(Takes { winning: Box::new(winning), reason, working: None, stats: Stats::default() }))
}
