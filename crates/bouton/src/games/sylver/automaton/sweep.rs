//! Sweeps one even part upward. A position that no P-position has marked is P, and marks those that can
//! move to it, on its own level and on the next t, where t is the largest gap of H.

use std::rc::Rc;

use num_integer::Integer;

use super::checkpoint::Stretch;
use super::history::{End, History};
use super::states::{Marks, doubled, ideals, odd_marks};
use super::{gaps, with_multiples};
use crate::engine::archive::Journal;
use crate::engine::{Context, Meter};
use crate::model::Stop;

/// The levels and P-positions in one entry of the journal. More means fewer entries, and more lost to a kill.
const MAX_UNWRITTEN: usize = 1 << 18;

/// An even move, and where the history of what it leaves has got to.
struct Child<'a> {
    gap: u32,
    history: &'a History,
    marks: Marks,
    level: usize,
}

struct Sweep<'a> {
    half: u128,
    /// The levels in the window: t + 1.
    reach: usize,
    ideals: Vec<u128>,
    /// The number that each has in the history, once it has been P.
    numbers: Vec<u32>,
    /// A + A for each, while the lowest levels last.
    doubles: Vec<u128>,
    own: Marks,
    /// The even moves that may still leave a P-position.
    alive: Vec<Child<'a>>,
    /// From this level on the even moves repeat with this period, and two odd members always sum into 2H.
    steady: Option<(usize, usize)>,
}

/// Takes a history on to its end or to `horizon`, which its children have reached. A stop leaves it whole.
pub(super) fn extend(
    half: u128,
    history: &mut History,
    children: &[(u32, Rc<History>)],
    horizon: usize,
    journal: &mut Option<Journal<Stretch>>,
    context: &Context,
) -> Result<(), Stop> {
    let mut meter = Meter::new(context);
    let mut sweep = Sweep::new(half, history, children, &mut meter, context.memory())?;
    let (width, reach) = (sweep.ideals.len(), sweep.reach);
    // The window slides through twice its length, and then moves back.
    let (mut rows, mut first) = (sweep.marked_rows(history), (reach - 1) * width);
    history.ideals = width;
    let mut result = Ok(());
    while result.is_ok()
        && history.levels() < horizon
        && !sweep.has_ended(history, &rows[first..first + reach * width])
    {
        let work = sweep.decide_level(history, &mut rows[first..first + reach * width]);
        result = meter.spend(2 + work as u64 / 8);
        first += width;
        if first == reach * width {
            rows.copy_within(first.., 0);
            rows[first..].fill(0);
            first = 0;
            if let Some(journal) =
                journal.as_mut().filter(|journal| history.unwritten() > MAX_UNWRITTEN || journal.is_due())
            {
                history.write(half, journal);
            }
            let is_too_long = history.losing.len() + reach * width > u32::MAX as usize;
            result = result.and(context.check_memory(if is_too_long {
                usize::MAX
            } else {
                bytes_each(reach) * width + history.bytes()
            }));
        }
    }
    if let Some(journal) = journal {
        history.write(half, journal);
    }
    if history.end != End::Open {
        history.saved = None;
        history.losing.shrink_to_fit();
    }
    result
}

fn bytes_each(reach: usize) -> usize {
    100 + 32 * reach
}

impl<'a> Sweep<'a> {
    fn new(
        half: u128,
        history: &History,
        children: &'a [(u32, Rc<History>)],
        meter: &mut Meter,
        memory: usize,
    ) -> Result<Self, Stop> {
        let depth = (!half).checked_ilog2().unwrap_or(0);
        let reach = depth as usize + 1;
        let ideals = ideals(half, (memory / bytes_each(reach)).min(u32::MAX as usize / (2 * reach)))?;
        let own = odd_marks(half, &ideals, depth, meter)?;
        let (mut alive, mut steady) = (Vec::new(), Some((reach, 1usize)));
        for &(gap, ref child) in children {
            steady = steady.and_then(|(from, beat)| match child.end {
                End::Dies => Some((from.max(child.levels()), beat)),
                End::Repeats { period } => {
                    Some((from.max(child.levels() - period), beat.checked_mul(period / period.gcd(&beat))?))
                }
                End::Open => None,
            });
            if let Some(level) = child.kept_for(history.levels()) {
                let leads = ideals.iter().zip(0..).filter_map(|(&ideal, number)| {
                    Some((*child.numbers.get(&with_multiples(ideal, gap))?, number))
                });
                alive.push(Child {
                    gap,
                    history: child,
                    marks: Marks::new(child.numbers.len(), &leads.collect::<Vec<_>>()),
                    level,
                });
                meter.spend(2 * ideals.len() as u64)?;
            }
        }
        let numbers =
            ideals.iter().map(|ideal| history.numbers.get(ideal).copied().unwrap_or(u32::MAX)).collect();
        let doubles = ideals
            .iter()
            .take_while(|_| 2 * history.levels() + 3 < reach)
            .map(|&ideal| doubled(ideal, depth))
            .collect();
        Ok(Self { half, reach, ideals, numbers, doubles, own, alive, steady })
    }

    /// Twice the window's rows, with the marks that the last t levels have set. The next level is row t.
    fn marked_rows(&self, history: &History) -> Vec<u8> {
        let (width, mut places) = (self.ideals.len(), vec![0; history.numbers.len()]);
        for (place, &number) in self.numbers.iter().enumerate().filter(|&(_, &number)| number != u32::MAX) {
            places[number as usize] = place;
        }
        let mut rows = vec![0; 2 * self.reach * width];
        for (row, level) in (0..self.reach - 1).rev().zip((0..history.levels()).rev()) {
            for &number in history.at(level) {
                self.own.set(places[number as usize], &mut rows[row * width..]);
            }
        }
        rows
    }

    /// Whether no later level can show anything new. A period is found by Brent's method.
    #[inline]
    fn has_ended(&self, history: &mut History, window: &[u8]) -> bool {
        let level = history.levels();
        match (history.wins.first(), self.steady, &history.saved) {
            (Some(&win), ..) if level >= win + self.reach => history.end = End::Dies,
            (None, Some((from, _)), None) if level >= from => history.saved = Some((level, window.to_vec())),
            (None, Some((_, beat)), Some((at, saved)))
                if level > *at && (level - at).is_multiple_of(beat) =>
            {
                let repeats = saved == window;
                if repeats && *at >= history.forgotten {
                    history.end = End::Repeats { period: level - at };
                } else if repeats || level - at > at / 2 {
                    // A period that is partly forgotten is swept once more.
                    history.is_pinned |= repeats;
                    history.saved = Some((level, window.to_vec()));
                }
            }
            _ => {}
        }
        history.end != End::Open
    }

    /// Adds the next level to the history, and says how much work that was.
    #[inline]
    fn decide_level(&mut self, history: &mut History, window: &mut [u8]) -> usize {
        let (width, level) = (self.ideals.len(), history.levels());
        let mut work = width / 8;
        for child in &self.alive {
            child
                .history
                .at(child.level)
                .iter()
                .for_each(|&losing| work += 4 + child.marks.set(losing as usize, window));
        }
        let mut number = 0;
        while number < width {
            if 2 * level + 3 < self.reach {
                work += 24;
                window[number] =
                    self.copied(number, level).map_or(window[number], |is_losing| u8::from(!is_losing));
            } else {
                let Some(ahead) = memchr::memchr(0, &window[number..width]) else { break };
                number += ahead;
            }
            if window[number] == 0 {
                work += 16 + self.own.set(number, window);
                if self.numbers[number] == u32::MAX {
                    self.numbers[number] = history.numbers.len() as u32;
                    history.numbers.insert(self.ideals[number], self.numbers[number]);
                }
                history.losing.push(self.numbers[number]);
                if number == width - 1 {
                    history.wins.push(level);
                }
            }
            number += 1;
        }
        history.starts.push(history.losing.len() as u32);
        self.alive
            .retain_mut(|child| child.history.after(child.level).map(|next| child.level = next).is_some());
        work
    }

    /// Where two odd members sum to an even move, the position is really the one that this move leaves.
    /// Says whether that is P.
    fn copied(&self, number: usize, level: usize) -> Option<bool> {
        let ideal = self.ideals[number];
        let gap = gaps(self.half | !(self.doubles[number] << (2 * level + 3))).next()?;
        Some(self.alive.iter().find(|child| child.gap == gap).is_some_and(|child| {
            let known = child.history.numbers.get(&with_multiples(ideal, gap));
            known.is_some_and(|known| child.history.at(child.level).contains(known))
        }))
    }
}
