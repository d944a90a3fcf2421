//! A maximum f(last) that never falls and is never below `last` (Schwenk, 1970).
//!
//! The lost openings are B(0) = 1 and B(i+1) = B(i) + B(j), for the least j with f(B(j)) ≥ B(i). Each
//! number is one way a sum of them in which each term exceeds f of the one below; for f = 2·last that is
//! the Zeckendorf form. A take wins exactly when it is a run of the smallest terms, and f of it is less
//! than the next term.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Takes, VariableMax};
use crate::engine::expression::Number;
use crate::engine::{Context, Meter};
use crate::model::{Stats, Stop, Working};
use crate::util::words::brief;

/// `None` where the theorem does not apply.
pub(super) fn takes(
    game: &VariableMax,
    counters: &BigUint,
    context: &Context,
) -> Result<Option<Takes<'static>>, Stop> {
    let Some(cycle) = game.rule.formula.cycle().filter(|_| game.rule.uses_last && !game.rule.uses_turn)
    else {
        return Ok(None);
    };
    let limit = |last: &Number| game.formula(last, 0, counters.bits() + 64);
    // One cycle shows all of a linear formula.
    let first: Vec<Number> = (1..=cycle + 1).map(|last| limit(&last.into())).collect::<Result<_, _>>()?;
    let keeps_up = first.iter().zip(1u64..).all(|(limit, last)| *limit >= Number::from(last));
    if !keeps_up || !first.is_sorted() || first[cycle as usize] < first[0].plus(&cycle.into())? {
        return Ok(None);
    }

    // A maximum above the heap acts like the heap itself. With all below 2^63, no sum passes 64 bits.
    let slope = first[cycle as usize].minus(&first[0])?.clamped(counters);
    let limits: Vec<BigUint> = first[..cycle as usize].iter().map(|limit| limit.clamped(counters)).collect();
    let terms = match counters.to_u64().filter(|&counters| counters < 1 << 63) {
        Some(counters) => {
            let small = |number: &BigUint| number.to_u128().unwrap_or(0);
            let (limits, slope): (Vec<u128>, _) = (limits.iter().map(small).collect(), small(&slope));
            let limit = |last: &u64| {
                let (cycles, phase) = (last - 1).div_rem(&cycle);
                (limits[phase as usize] + u128::from(cycles) * slope).min(counters.into()) as u64
            };
            terms(counters, limit, 16, context)?.into_iter().map(BigUint::from).collect()
        }
        None => {
            let limit = |last: &BigUint| {
                let (cycles, phase) = (last - 1u8).div_rem(&cycle.into());
                &limits[phase.to_usize().unwrap_or(0)] + cycles * &slope
            };
            terms(counters.clone(), limit, 96 + counters.bits() as usize / 12, context)?
        }
    };

    let (mut winning, mut taken) = (Vec::new(), BigUint::ZERO);
    for (at, term) in terms.iter().enumerate().rev() {
        taken += term;
        if at == 0 || limit(&(&taken).into())? < (&terms[at - 1]).into() {
            winning.push(taken.clone());
        }
    }
    let shown = terms.iter().take(40).map(brief);
    let sum: Vec<String> = shown.chain((terms.len() > 40).then(|| "…".to_owned())).collect();
    let sum =
        format!("{} = {}", brief(counters), if sum.is_empty() { "0".to_owned() } else { sum.join(" + ") });
    let is_fibonacci = first.iter().zip(1u64..).all(|(limit, last)| *limit == Number::from(2 * last));
    let form = if is_fibonacci {
        format!(
            "In Zeckendorf form, as a sum of Fibonacci numbers with no two adjacent, {sum}. By Whinihan's theorem"
        )
    } else {
        format!(
            "As a sum of heaps that lose for whoever starts, each the largest that fits, \
        {sum}. By Schwenk's theorem"
        )
    };
    let reason = format!(
        "{form}, a move wins exactly when it takes the smallest terms of that sum and leaves the opponent \
         unable to take the next term."
    );
    Ok(Some(Takes {
        winning: Box::new(winning.into_iter()),
        reason,
        working: Working::terms(&terms),
        stats: Stats::default(),
    }))
}

/// The lost openings that add up to `counters`, largest first. Each takes `bytes_each` while they are listed.
fn terms<T: Integer + Clone>(
    counters: T,
    limit: impl Fn(&T) -> T,
    bytes_each: usize,
    context: &Context,
) -> Result<Vec<T>, Stop> {
    let (mut bases, mut step, mut reach) = (vec![T::one()], 0, limit(&T::one()));
    if counters <= reach {
        return Ok(Some(counters).into_iter().filter(|counters| !counters.is_zero()).collect());
    }
    let mut meter = Meter::new(context);
    while let Some(base) = bases.last().filter(|&base| *base < counters) {
        while reach < *base {
            step += 1;
            reach = limit(&bases[step]);
        }
        meter.spend(bytes_each as u64 / 8)?;
        context.check_memory(bases.len() * bytes_each)?;
        bases.push(base.clone() + bases[step].clone());
    }
    let (mut terms, mut rest) = (Vec::new(), counters);
    while let Some(base) = bases[..bases.partition_point(|base| *base <= rest)].last() {
        rest = rest - base.clone();
        terms.push(base.clone());
    }
    Ok(terms)
}
