//! The moves of a position that need work, for sharing that work out.

use super::sums::Sums;
use super::{Sylver, primes};
use crate::engine::{Context, Game};
use crate::model::{Error, Move, Stop};
use crate::util::words::count;

/// The last move that may be listed, which is also the most jobs that one position makes.
const MAX_MOVES: u64 = 100_000;

/// The legal moves up to `to` that no theorem refutes at once, in ascending order.
///
/// Without `to`, they are all the moves that may win where the gcd is 1 or the Quiet End theorem leaves finitely
/// many. With any other gcd of 2 or 3 they end after the last multiple of it. Any larger gcd needs `to`.
/// None is above 100,000.
pub(super) fn open_moves(game: &Sylver, to: Option<u64>, context: &Context) -> Result<Vec<Move>, Error> {
    let refused = |stop: Stop| Error::new(format!("the moves cannot be listed, since {stop}"));
    let sums = Sums::of(game.0.generators()).map_err(refused)?;
    let end = (sums.gcd * sums.conductor()).clamp(3, MAX_MOVES);
    let last = match (sums.gcd, to) {
        (1, _) => to.map_or(end, |to| to.min(end)),
        (_, Some(to)) => to,
        (2 | 3, None) => end,
        _ => {
            let error =
                Error::new(format!("with gcd {}, the moves that may win have no known end", sums.gcd));
            return Err(error.with_help("give the last move to try"));
        }
    };
    if last > MAX_MOVES {
        let error = Error::new(format!("moves are listed only up to {}", count(MAX_MOVES)));
        return Err(error.with_help("give a smaller last move"));
    }
    let mut open = Vec::new();
    for named in (2..=last).filter(|&named| sums.is_legal(named)) {
        context.spend(sums.cost()).map_err(refused)?;
        let left = sums.with(named).map_err(refused)?;
        let is_won_by_prime =
            primes::large_prime_factor(left.gcd).is_some_and(|prime| left.generators != [prime]);
        if !left.is_ender() && !is_won_by_prime {
            open.push(game.report(&named, &game.after(named)));
        }
    }
    Ok(open)
}
