//! One heap's values or outcomes, in either convention, and the reports made from them.

use std::ops::RangeInclusive;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Kind, Ruleset};
use crate::archive::Work;
use crate::heaps::Heaps;
use crate::limit::Limited;
use crate::search::Misere;
use crate::sequence::{Evaluator, MOST_VALUES, Period, Sequence, Values};
use crate::words::count;
use crate::{Context, Convention, Stop};

/// The work spent on proving a code tame for ever, before its misère values are searched for.
const TAME_STEPS: u64 = 50_000_000;

/// What is listed for each heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Grundy values.
    Values,
    /// 0 for a P-position and 1 for an N-position, which may reach much further.
    Outcomes,
}

/// How a misère value follows from a number of the sequence.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Direct,
    /// 0 and 1 change places.
    Swapped,
    /// See [`Sequence::of_tame_code`].
    Tame,
}

/// The numbers of the heaps 0, 1, 2, …, computed as far as they are asked for.
pub struct Series {
    pub(super) rules: String,
    pub(super) quantity: Quantity,
    pub(super) convention: Convention,
    pub(super) sequence: Sequence,
    pub(super) offset: u64,
    reading: Reading,
}

/// Misère values by exact search.
struct Searched(Heaps, Misere<Heaps>, Quantity);

impl Evaluator for Searched {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        for heap in values.len()..len as u64 {
            let game = self.0.single(heap.into());
            values.push(match self.2 {
                Quantity::Values => self.1.value(&game, context)?,
                Quantity::Outcomes => u32::from(!self.1.is_lost(&game, context)?),
            });
        }
        Ok(())
    }
}

/// A variable maximum, with the largest heap likely to be asked for. Its table is made anew as it grows.
struct Tabled(Limited, u64, Quantity, Convention);

impl Evaluator for Tabled {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let Self(game, to, quantity, convention) = self;
        let (needed, largest) = (len as u64 - 1, game.largest_tabled(*quantity));
        // Round sizes are the same in a run that resumes, which then finds the table's checkpoints.
        let ahead = (2 * needed).next_power_of_two().min(*to).max(needed).min(largest);
        let openings = game.openings(ahead, *quantity, *convention, context)?;
        openings.into_iter().skip(values.len() as usize).for_each(|value| values.push(value));
        if needed > largest {
            let largest = count(largest);
            return Err(Stop::Beyond(format!(
                "this formula's table stops at heap {largest}, though `solve` may have a theorem for one heap"
            )));
        }
        Ok(())
    }
}

/// Rules that have no table, for this reason.
impl Evaluator for Stop {
    fn extend(&mut self, _: &mut Values, _: usize, _: &Context) -> Result<(), Stop> {
        Err(self.clone())
    }
}

impl Ruleset {
    /// The numbers of [`Sequence::of_tame_code`], as they are.
    pub(super) fn tame_numbers(&self) -> Option<Series> {
        let Kind::Heaps(game) = &self.0 else { return None };
        Some(Series {
            rules: self.to_string(),
            quantity: Quantity::Values,
            convention: Convention::Misere,
            sequence: Sequence::of_tame_code(game.rules().code()?),
            offset: 0,
            reading: Reading::Direct,
        })
    }

    /// The numbers of each heap. Nothing is computed yet; `to` is the largest heap likely to be asked for.
    pub fn series(&self, quantity: Quantity, convention: Convention, to: u64, context: &Context) -> Series {
        let series = |sequence, offset, reading| Series {
            rules: self.to_string(),
            quantity,
            convention,
            sequence,
            offset,
            reading,
        };
        let work = match (convention, quantity) {
            (Convention::Normal, Quantity::Values) => Work::Values,
            (Convention::Normal, Quantity::Outcomes) => Work::Outcomes,
            (Convention::Misere, Quantity::Values) => Work::MisereValues,
            (Convention::Misere, Quantity::Outcomes) => Work::MisereOutcomes,
        };
        let game = match &self.0 {
            Kind::Heaps(game) => game,
            Kind::Limited(game) => {
                return series(
                    Sequence::new(Values::default(), Tabled(game.clone(), to, quantity, convention))
                        .kept_as(work.on(self)),
                    0,
                    Reading::Direct,
                );
            }
        };
        let rules = game.rules();
        let takes = rules.takes().filter(|_| quantity == Quantity::Outcomes);
        if let Some(outcomes) = takes.and_then(|takes| Sequence::of_outcomes(takes, convention)) {
            return series(outcomes, 0, Reading::Direct);
        }
        if convention == Convention::Normal || rules.is_nim_like() {
            let reading = if convention == Convention::Normal { Reading::Direct } else { Reading::Swapped };
            return series(
                rules.sequence().unwrap_or_else(|stop| Sequence::new(Values::default(), stop)),
                rules.offset(),
                reading,
            );
        }
        let len = to.saturating_add(rules.offset() + 1);
        if let Some(mut tame) = rules.code().map(Sequence::of_tame_code)
            && tame.reach(len, &context.allowing(TAME_STEPS)).is_ok()
        {
            return series(tame, rules.offset(), Reading::Tame);
        }
        series(
            Sequence::new(Values::default(), Searched(game.clone(), Misere::below(game), quantity))
                .kept_as(work.on(self)),
            0,
            Reading::Direct,
        )
    }
}

impl Series {
    /// Computes until `heap`, at most [`Ruleset::LARGEST_HEAP`], is known. After a stop, what is known stays so.
    pub fn reach(&mut self, heap: u64, context: &Context) -> Result<(), Stop> {
        let heap = heap.min(Ruleset::LARGEST_HEAP);
        self.sequence.reach(heap + self.offset + 1, context)?;
        self.check_known(heap)
    }

    /// The same, but a heap that only a period could reach gets a bounded search for one.
    pub fn reach_far(&mut self, heap: u64, context: &Context) -> Result<(), Stop> {
        if heap < MOST_VALUES {
            self.reach(heap, context)
        } else {
            self.sequence
                .reach_heap(&(heap + self.offset).into(), context)
                .and_then(|()| self.check_known(heap))
        }
    }

    fn check_known(&self, heap: u64) -> Result<(), Stop> {
        let too_long =
            || Stop::Beyond(format!("with so long a period, tables stop at {} heaps", count(MOST_VALUES)));
        (heap < self.known()).then_some(()).ok_or_else(too_long)
    }

    /// Whether a formula gives the values, but their period is too long to look through.
    fn is_vast(&self) -> bool {
        self.sequence.computed() > MOST_VALUES
    }

    /// The number of heaps, from 0, that are known.
    pub fn known(&self) -> u64 {
        let most = if self.is_vast() { MOST_VALUES } else { Ruleset::LARGEST_HEAP + 1 };
        self.sequence.known().saturating_sub(self.offset).min(most)
    }

    /// The number of a heap, if it is known. It is 0 exactly at the P-positions.
    pub fn get(&self, heap: u64) -> Option<u64> {
        (heap < self.known()).then(|| self.at(heap))
    }

    #[inline]
    pub(crate) fn at(&self, heap: u64) -> u64 {
        let number = self.sequence.at(heap + self.offset);
        let value = match self.reading {
            Reading::Direct => number,
            Reading::Swapped => number ^ u64::from(number <= 1),
            Reading::Tame => (number / 2) ^ (number % 2),
        };
        if self.quantity == Quantity::Outcomes { value.min(1) } else { value }
    }

    /// A proved preperiod and period, not always the least, after which the numbers repeat or only rise.
    pub(crate) fn cycle(&self) -> Option<(u64, u64, bool)> {
        let &Period { preperiod, period, saltus, .. } = self.sequence.period().filter(|_| !self.is_vast())?;
        // Two periods on, a rising value is past 0 and 1, which readings treat apart.
        let plain = saltus == 0 || (self.reading == Reading::Direct && self.quantity == Quantity::Values);
        let preperiod = preperiod.saturating_sub(self.offset) + if plain { 0 } else { 2 * period };
        Some((preperiod, period, saltus > 0 && self.quantity == Quantity::Values))
    }

    /// What the numbers are, in words.
    pub fn title(&self) -> String {
        let quantity = match (self.convention, self.quantity) {
            (Convention::Normal, Quantity::Values) => "Grundy values",
            (Convention::Normal, Quantity::Outcomes) => "Outcomes",
            (Convention::Misere, Quantity::Values) => "Misère values",
            (Convention::Misere, Quantity::Outcomes) => "Misère outcomes",
        };
        format!("{quantity} of {}", self.rules)
    }

    /// Those of the heaps that are known.
    pub fn known_of(&self, heaps: RangeInclusive<u64>) -> std::ops::Range<u64> {
        *heaps.start()..self.known().min(heaps.end().saturating_add(1)).max(*heaps.start())
    }

    /// The known numbers of these heaps as a result. `stopped` says why any are missing.
    pub fn listing(&self, heaps: RangeInclusive<u64>, stopped: Option<Stop>) -> Listing<'_> {
        Listing { series: self, heaps: self.known_of(heaps), stopped }
    }

    /// The zeros among these known heaps, and the first with the largest number.
    fn tally(&self, heaps: std::ops::Range<u64>) -> (u64, Option<u64>) {
        let rises = self.sequence.period().is_some_and(|period| period.saltus > 0);
        if self.reading != Reading::Direct || rises {
            let zeros = heaps.clone().filter(|&heap| self.at(heap) == 0).count() as u64;
            return (zeros, heaps.min_by_key(|&heap| std::cmp::Reverse(self.at(heap))));
        }
        let (zeros, largest) = self.sequence.tally(heaps.start + self.offset..heaps.end + self.offset);
        match self.quantity {
            Quantity::Values => (zeros, largest.map(|heap| heap - self.offset)),
            Quantity::Outcomes => {
                (zeros, heaps.clone().find(|&heap| self.at(heap) != 0).or(heaps.clone().next()))
            }
        }
    }

    /// The largest of the known numbers of these heaps, and their zeros. A period makes any range quick.
    pub fn summary(&self, heaps: RangeInclusive<u64>, stopped: Option<Stop>) -> Summary {
        let heaps = self.known_of(heaps);
        let (preperiod, period, rises) = self.cycle().unwrap_or((heaps.end, 0, false));
        let settled = preperiod.clamp(heaps.start, heaps.end);
        let (cycles, rest) = num_integer::div_rem(heaps.end - settled, period.max(1));
        let zeros_in = |heaps| self.tally(heaps).0;
        let head = heaps.start..heaps.end.min(settled.saturating_add(period));
        let zeros = match (rises, cycles) {
            (true, _) | (_, 0) => zeros_in(head.clone()),
            _ => zeros_in(heaps.start..settled + rest) + cycles * zeros_in(settled..settled + period),
        };
        let end = if rises { heaps.end.saturating_sub(period).max(head.end) } else { heaps.end }..heaps.end;
        let candidates = [head, end].into_iter().filter_map(|heaps| self.tally(heaps).1);
        let largest = candidates.min_by_key(|&heap| std::cmp::Reverse(self.at(heap)));
        let to = heaps.clone().next_back();
        Summary {
            rules: self.rules.clone(),
            misere: self.convention == Convention::Misere,
            from: heaps.start,
            to,
            largest: largest.map(|heap| self.at(heap)),
            largest_at: largest,
            zeros,
            last: to.map(|heap| self.at(heap)),
            stopped,
        }
    }
}

/// A stretch of a [`Series`], which serialises without being copied: `rules`, `misere`, `from`, `to`,
/// `values` or `outcomes`, and `stopped`.
pub struct Listing<'a> {
    series: &'a Series,
    heaps: std::ops::Range<u64>,
    stopped: Option<Stop>,
}

/// The numbers of a listing, as a list of values or a string of outcomes.
struct Numbers<'a>(&'a Listing<'a>);

impl std::fmt::Display for Numbers<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Listing { series, heaps, .. } = self.0;
        heaps.clone().step_by(1 << 12).try_for_each(|start| {
            let chunk = start..heaps.end.min(start + (1 << 12));
            f.write_str(&chunk.map(|heap| if series.at(heap) == 0 { 'P' } else { 'N' }).collect::<String>())
        })
    }
}

impl Serialize for Numbers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Listing { series, heaps, .. } = self.0;
        match series.quantity {
            Quantity::Values => serializer.collect_seq(heaps.clone().map(|heap| series.at(heap))),
            Quantity::Outcomes => serializer.collect_str(self),
        }
    }
}

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rules", &self.series.rules)?;
        map.serialize_entry("misere", &(self.series.convention == Convention::Misere))?;
        map.serialize_entry("from", &self.heaps.start)?;
        map.serialize_entry("to", &self.heaps.clone().next_back())?;
        map.serialize_entry(
            if self.series.quantity == Quantity::Values { "values" } else { "outcomes" },
            &Numbers(self),
        )?;
        map.serialize_entry("stopped", &self.stopped)?;
        map.end()
    }
}

/// A stretch of a [`Series`] in a few numbers. Those that are optional are missing if no heap is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The rules in canonical notation.
    pub rules: String,
    /// Whether this is about misère play.
    pub misere: bool,
    /// The first heap.
    pub from: u64,
    /// The last heap that is known.
    pub to: Option<u64>,
    /// The largest value.
    pub largest: Option<u64>,
    /// The first heap that has it.
    pub largest_at: Option<u64>,
    /// The number of P-positions.
    pub zeros: u64,
    /// The value of the last heap.
    pub last: Option<u64>,
    /// Why heaps are missing, if any are.
    pub stopped: Option<Stop>,
}
