//! The winning moves after two coprime numbers.

use itertools::Itertools;
use num_integer::Integer;
use serde::Serialize;
use ts_rs::TS;

use super::super::Sylver;
use super::super::semigroup::Semigroup;
use super::check_range;
use crate::engine::{Context, Position};
use crate::model::{Error, Question, Stop, Wanted};

/// A coprime pair with all its winning moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Pair {
    /// In ascending order.
    pub pair: [u64; 2],
    /// Its largest legal move, or 1 for {2,3}.
    pub frobenius: u64,
    /// In ascending order.
    pub winning_moves: Vec<u64>,
}

/// Counts over the pairs that were finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct PairSummary {
    /// All of them.
    pub pairs: usize,
    /// Those that the player to move wins.
    pub n_positions: usize,
    /// Those with just one winning reply.
    pub one_reply: usize,
    /// The least of all winning replies.
    pub least_reply: Option<u64>,
    /// The largest.
    pub largest_reply: Option<u64>,
    /// Those won by their Frobenius number.
    pub won_by_frobenius: usize,
    /// Those won by 2 or 3.
    pub won_by_at_most_3: usize,
}

/// The coprime pairs up to some number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Pairs {
    /// Those that were finished, in ascending order.
    pub pairs: Vec<Pair>,
    /// What they add up to.
    pub summary: PairSummary,
    /// The others.
    pub unfinished: Vec<[u64; 2]>,
    /// Why there are others, if there are.
    pub stopped: Option<Stop>,
}

impl Pairs {
    /// The largest number in a pair.
    pub(crate) const LARGEST: u64 = 100;
}

/// Every winning move of each coprime pair up to `to`. The smallest searches come first.
pub fn pairs(to: u64, context: &Context) -> Result<Pairs, Error> {
    check_range("the largest number of a pair", to, 3..=Pairs::LARGEST)?;
    let coprime = (2..=to).tuple_combinations().filter(|(low, high): &(u64, u64)| low.gcd(high) == 1);
    let (mut pairs, mut unfinished, mut stopped) = (Vec::new(), Vec::new(), None);
    for (low, high) in coprime.sorted_by_key(|(low, high)| (low - 1) * (high - 1)) {
        if stopped.is_none() {
            let position = Sylver(Semigroup::new(vec![low.into(), high.into()]));
            context.report_within(Some(format!("{{{low},{high}}}")));
            let answer =
                Position::new(position).answer(&Question::default().with_moves(Wanted::All), context);
            let winning_moves = answer.winning_moves.iter().filter_map(|win| win.name.parse().ok()).collect();
            if answer.complete {
                pairs.push(Pair { pair: [low, high], frobenius: low * high - low - high, winning_moves });
                continue;
            }
            stopped = answer.stopped;
        }
        unfinished.push([low, high]);
    }
    context.report_within(None);
    pairs.sort_by_key(|row| row.pair);
    unfinished.sort_unstable();
    let those = |test: fn(&Pair) -> bool| pairs.iter().filter(|row| test(row)).count();
    let replies = || pairs.iter().flat_map(|row| row.winning_moves.iter().copied());
    let summary = PairSummary {
        pairs: pairs.len(),
        n_positions: those(|row| !row.winning_moves.is_empty()),
        one_reply: those(|row| row.winning_moves.len() == 1),
        least_reply: replies().min(),
        largest_reply: replies().max(),
        won_by_frobenius: those(|row| row.winning_moves.contains(&row.frobenius)),
        won_by_at_most_3: those(|row| row.winning_moves.iter().any(|&win| win <= 3)),
    };
    Ok(Pairs { pairs, summary, unfinished, stopped })
}
