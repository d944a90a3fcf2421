//! The odd moves of a position with gcd 2. `docs/sylver-infinite.md` describes the method.
//!
//! After an odd move, a position has an even part 2H, a least odd member o, and an odd part o + 2A, where A
//! holds 0 and A + H lies in A. Both are masks of their members, with every bit beyond the gaps set.
//! Level l is o = 2l + 3. Each H is swept upward through the levels on its own, after all that contain it,
//! and leaves only a [`History`] of its P-positions.

mod checkpoint;
mod history;
mod states;
mod sweep;

use std::ops::Range;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use checkpoint::Stretch;
use history::{End, History};

use crate::engine::Context;
use crate::engine::archive::Journal;
use crate::model::Stop;

/// The levels of the first try. More saves starting again where the least odd win is far, and wastes work where it
/// is near.
const FIRST_HORIZON: usize = 256;
/// Levels are doubled and added. Since histories forget, memory alone does not keep them within 32 bits.
const MAX_LEVELS: usize = usize::MAX / 4;

/// Each try lists the states anew, which costs as much as some thousand levels. So tries grow fast at first.
fn next_horizon(levels: usize, longest_try: usize) -> usize {
    levels + (3 * levels).min(levels / 4 + 20_000).min(longest_try)
}

/// What the automaton proves of the odd moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Odd {
    /// All that win, in ascending order.
    Wins(Vec<u64>),
    /// None wins. From some move on, all that follows repeats with this difference between moves.
    Repeats(u64),
}

/// When long histories forget their early levels.
#[derive(Clone, Copy, Default, PartialEq)]
enum Forgetting {
    #[default]
    WhenCramped,
    Never,
    /// As much and as soon as is sound.
    #[cfg(test)]
    Always,
}

impl Forgetting {
    /// The most levels that one try adds. Twice as many are always kept, which covers any window.
    fn longest_try(self) -> usize {
        match self {
            #[cfg(test)]
            Self::Always => 64,
            _ => 1 << 16,
        }
    }
}

/// Remembers every even part that it has swept, for all positions that lead to it.
#[derive(Default)]
pub(super) struct Automaton {
    histories: HashMap<u128, Rc<History>>,
    bytes: usize,
    pub states: u64,
    forgetting: Forgetting,
    /// How many odd parts each even part has, where that was counted before its sweep.
    sizes: HashMap<u128, u64>,
    journal: Option<Journal<Stretch>>,
}

/// The members of X + ℕm.
#[inline]
pub(super) fn with_multiples(mut members: u128, step: u32) -> u128 {
    let mut shift = step;
    while shift < 128 {
        members |= members << shift;
        shift *= 2;
    }
    members
}

#[inline]
pub(super) fn gaps(members: u128) -> impl Iterator<Item = u32> {
    let mut rest = !members;
    std::iter::from_fn(move || {
        let gap = (rest != 0).then(|| rest.trailing_zeros())?;
        rest &= rest - 1;
        Some(gap)
    })
}

impl Automaton {
    pub(super) fn keeping(journal: Option<Journal<Stretch>>) -> Self {
        Self { journal, ..Self::default() }
    }

    /// About the steps that the first try for 2H would take, if that is at most so many and may fit the memory.
    /// Finding out costs far less.
    pub(super) fn cost_to_start(&mut self, half: u128, most: u64, memory: usize) -> Option<u64> {
        let (mut seen, mut waiting, mut cost) = (HashSet::<u128>::from([half]), vec![half], 0);
        while let Some(half) = waiting.pop() {
            if self
                .histories
                .get(&half)
                .is_some_and(|known| known.end != End::Open || known.levels() >= FIRST_HORIZON)
            {
                continue;
            }
            let each = 6 * u64::from((!half).checked_ilog2().unwrap_or(0)) + FIRST_HORIZON as u64 / 4;
            let affordable = ((most - cost) / each).min(memory as u64 / 256);
            let size = match self.sizes.get(&half) {
                Some(&size) => size,
                None => states::ideals(half, affordable as usize).ok()?.len() as u64,
            };
            self.sizes.insert(half, size);
            cost = Some(cost + size * each).filter(|&cost| cost <= most)?;
            waiting.extend(
                gaps(half).map(|gap| with_multiples(half, gap)).filter(|&larger| seen.insert(larger)),
            );
        }
        Some(cost)
    }

    /// Settles the odd moves of 2H. After a stop, what was swept is kept.
    pub(super) fn odd(&mut self, half: u128, context: &Context) -> Result<Odd, Stop> {
        let mut horizon = FIRST_HORIZON;
        loop {
            let history = self.history(half, horizon..horizon, context)?;
            match history.end {
                End::Dies => {
                    return Ok(Odd::Wins(history.wins.iter().map(|&level| 2 * level as u64 + 3).collect()));
                }
                End::Repeats { period, .. } => return Ok(Odd::Repeats(2 * period as u64)),
                End::Open if horizon > MAX_LEVELS => {
                    return Err(Stop::Beyond("the automaton can count no further odd moves".to_owned()));
                }
                End::Open => horizon = next_horizon(horizon, self.forgetting.longest_try()),
            }
        }
    }

    /// The least odd move from which the window repeats with this period: the P-positions on the t + 1 levels
    /// below the move, which decide all that follows. If early levels have been forgotten, it may repeat sooner.
    pub(super) fn period_start(&self, half: u128, period: u64) -> u64 {
        let window = (!half).checked_ilog2().unwrap_or(0) as usize + 1;
        let (mut seen, mut waiting, mut start) = (HashSet::<u128>::from([half]), vec![half], 0);
        while let Some(half) = waiting.pop() {
            start = start.max(
                self.histories.get(&half).map_or(0, |history| history.repeats_from(period as usize / 2)),
            );
            waiting.extend(
                gaps(half).map(|gap| with_multiples(half, gap)).filter(|&larger| seen.insert(larger)),
            );
        }
        2 * (start + window) as u64 + 3
    }

    /// The odd moves of 2H below this one are known to lose.
    pub(super) fn swept_to(&self, half: u128) -> u64 {
        self.histories
            .get(&half)
            .map_or(3, |history| 2 * history.wins.first().copied().unwrap_or(history.levels()) as u64 + 3)
    }

    /// What a plain replay for 2H takes: its states, and the sum over the levels of those still alive.
    pub(super) fn extent(&self, half: u128) -> (u64, u64) {
        let levels = self.histories.get(&half).map_or(0, |history| history.levels());
        let (mut seen, mut waiting, mut extent) = (HashSet::<u128>::from([half]), vec![half], (0, 0));
        while let Some(half) = waiting.pop() {
            let Some(history) = self.histories.get(&half) else { continue };
            let lived = if history.end == End::Dies { history.levels().min(levels) } else { levels };
            extent = (extent.0 + history.ideals as u64, extent.1 + history.ideals as u64 * lived as u64);
            waiting.extend(
                gaps(half).map(|gap| with_multiples(half, gap)).filter(|&larger| seen.insert(larger)),
            );
        }
        extent
    }

    /// The latest levels that a history must keep: those that a parent needs which is one try behind, or all.
    fn levels_to_keep(&self, context: &Context) -> usize {
        let is_roomy = self.forgetting == Forgetting::WhenCramped && self.bytes <= context.memory() / 2;
        if is_roomy || self.forgetting == Forgetting::Never {
            usize::MAX
        } else {
            2 * self.forgetting.longest_try()
        }
    }

    /// A history that has these levels. If it has forgotten them, it starts again.
    fn history(&mut self, half: u128, levels: Range<usize>, context: &Context) -> Result<Rc<History>, Stop> {
        let horizon = levels.end;
        if levels.start < horizon
            && self.histories.get(&half).is_some_and(|known| known.forgotten > levels.start)
        {
            self.bytes -= self.histories.remove(&half).map_or(0, |partial| partial.bytes());
        }
        if let Some(known) =
            self.histories.get(&half).filter(|known| known.end != End::Open || known.levels() >= horizon)
        {
            return Ok(Rc::clone(known));
        }
        let reached = self.histories.get(&half).map_or(0, |known| known.levels());
        let child = |gap| Ok((gap, self.history(with_multiples(half, gap), reached..horizon, context)?));
        let children: Vec<(u32, Rc<History>)> = gaps(half).map(child).collect::<Result<_, Stop>>()?;
        let known = self.histories.remove(&half);
        let bytes = known.as_ref().map_or(0, |known| known.bytes());
        let mut history = known.map_or_else(History::new, Rc::unwrap_or_clone);
        let ideals = history.ideals;
        let extended = sweep::extend(
            half,
            &mut history,
            &children,
            horizon,
            &mut self.journal,
            &context.without_memory(self.bytes.saturating_sub(bytes)),
        );
        history.forget_below(levels.start, self.levels_to_keep(context));
        self.states += (history.ideals - ideals) as u64;
        context.count_positions((history.ideals - ideals) as u64);
        self.bytes = (self.bytes + history.bytes()).saturating_sub(bytes);
        let history = Rc::new(history);
        self.histories.insert(half, Rc::clone(&history));
        extended.map(|()| history)
    }
}

#[cfg(test)]
mod tests {
    use super::super::sums::Sums;
    use super::*;

    #[test]
    fn forgetting_changes_no_verdict() {
        let (mut forgetful, context) =
            (Automaton { forgetting: Forgetting::Always, ..Default::default() }, Context::default());
        let triples =
            (4..=25u64).flat_map(|low| (low + 1..2 * low).map(move |high| vec![6, 2 * low, 2 * high]));
        // The fullest come first, so that later ones need what those have forgotten.
        for numbers in triples.rev().chain([vec![8, 30, 34], vec![8, 10, 22]]) {
            let sums = Sums::new(numbers).unwrap();
            let Some(half) = sums.reduced_mask().filter(|_| sums.gcd == 2) else { continue };
            let Ok(expected) = Automaton::default().odd(half, &context.with_step_budget(2_000_000)) else {
                continue;
            };
            assert_eq!(forgetful.odd(half, &context), Ok(expected), "{sums}");
        }
        assert!(forgetful.histories.values().any(|history| history.is_pinned));
    }
}
