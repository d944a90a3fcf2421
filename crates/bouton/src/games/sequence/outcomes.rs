//! The outcomes of a subtraction game, at one bit a heap.

use memchr::memmem::rfind;

use super::bits::Bits;
use super::period::Repeat;
use super::plain::Working;
use super::{Evaluator, Period, Proof, Takes, Values};
use crate::engine::{Context, Meter};
use crate::model::{Convention, Stop};

/// The heaps sieved together, a byte each, so that they stay in the first-level cache.
const SEGMENT: usize = 1 << 15;

pub(super) struct Sieve {
    takes: Takes,
    /// The heaps below this are won because they have no move: none in normal play.
    stuck: u64,
    /// The P-positions, kept where the takes are many and these are few.
    lost: Option<Vec<u32>>,
}

impl Sieve {
    /// `None` for the sets whose values are no harder than their outcomes.
    pub(super) fn new(takes: &Takes, convention: Convention) -> Option<Self> {
        let lost = match takes {
            Takes::Interval(_) | Takes::AllBut(_) | Takes::PowersOfTwo => return None,
            Takes::Squares | Takes::Primes => Some(Vec::new()),
            Takes::Listed(_) | Takes::Fibonacci => None,
        };
        let least = takes.iter().next()?.try_into().ok()?;
        Some(Self {
            takes: takes.clone(),
            stuck: if convention == Convention::Misere { least } else { 0 },
            lost,
        })
    }

    /// Takes 64 heaps at a time: a shift of the P-positions for each take gives the heaps that it wins.
    fn by_words(&self, takes: &[u32], bits: &mut Bits, len: u64, meter: &mut Meter) -> Result<(), Stop> {
        let near = takes.iter().take_while(|&&take| take < 64).fold(0u64, |near, take| near | 1 << take);
        while bits.len < len {
            let start = bits.len / 64 * 64;
            let usable = &takes[..takes.partition_point(|&take| u64::from(take) < start + 64)];
            meter.spend(24 + usable.len() as u64)?;
            bits.words.truncate((start / 64) as usize);
            let stuck = !u64::MAX.unbounded_shl(self.stuck.saturating_sub(start).min(64) as u32);
            let beyond = u64::MAX.unbounded_shl((len - start).min(64) as u32);
            let mut open = !usable
                .iter()
                .fold(stuck | beyond, |won, &take| won | bits.window(start as i64 - i64::from(take)));
            let mut lost = 0;
            while open != 0 {
                let heap = open & open.wrapping_neg();
                lost |= heap;
                open &= !heap.wrapping_mul(near | 1);
            }
            bits.words.push(lost);
            bits.len = len.min(start + 64);
        }
        Ok(())
    }

    /// Marks, segment by segment, every heap that is a take above a P-position.
    fn by_marks(
        &self,
        takes: &[u32],
        lost: &mut Vec<u32>,
        bits: &mut Bits,
        len: u64,
        context: &Context,
    ) -> Result<(), Stop> {
        let mut meter = Meter::new(context);
        while bits.len < len {
            let (start, end) = (bits.len as u32, len.min(bits.len + SEGMENT as u64) as u32);
            context.check_memory(4 * takes.len() + 8 * lost.len())?;
            let mut won = [false; SEGMENT];
            // As the one list ascends, the part of the other that reaches the segment slides down.
            let usable = &takes[..takes.partition_point(|&take| take < end)];
            let (outer, inner) =
                if usable.len() < lost.len() { (usable, &lost[..]) } else { (&lost[..], usable) };
            let mut high = inner.len();
            for &shift in outer {
                let below = |bound: u32, high: usize| gallop(&inner[..high], bound.saturating_sub(shift));
                high = below(end, high);
                let reaching = &inner[below(start, high)..high];
                meter.spend(12 + reaching.len() as u64 / 4)?;
                let offset = shift.wrapping_sub(start);
                reaching.iter().for_each(|number| won[number.wrapping_add(offset) as usize % SEGMENT] = true);
            }
            for heap in start.max(self.stuck as u32)..end {
                if !won[(heap - start) as usize] {
                    lost.push(heap);
                    bits.insert(heap.into());
                    let within = usable.iter().take_while(|&&take| take < end - heap);
                    within.for_each(|take| won[(heap - start + take) as usize] = true);
                }
            }
            bits.len = end.into();
        }
        Ok(())
    }
}

/// How many of the ascending numbers are below `bound`, where that is nearly all.
fn gallop(numbers: &[u32], bound: u32) -> usize {
    let mut tail = 16;
    while tail < numbers.len() && numbers[numbers.len() - tail] >= bound {
        tail *= 4;
    }
    let start = numbers.len().saturating_sub(tail);
    start + numbers[start..].partition_point(|&number| number < bound)
}

impl Evaluator for Sieve {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<(), Stop> {
        let Values::Outcomes(bits) = values else { panic!("a sieve fills a list of outcomes") };
        let takes = self.takes.below(len, 8, context)?;
        let Some(mut lost) = self.lost.take() else {
            return self.by_words(&takes, bits, len as u64, &mut Meter::new(context));
        };
        let sieved = self.by_marks(&takes, &mut lost, bits, len as u64, context);
        self.lost = Some(lost);
        sieved
    }

    fn resume(&mut self, values: &Values, from: u64, _: Option<Working>) {
        if let Some(lost) = &mut self.lost {
            lost.extend((from..values.len()).filter(|&heap| values.get(heap) == 0).map(|heap| heap as u32));
        }
    }

    /// Looks for an earlier copy of the last outcomes, at each of the eight alignments of a bit in a byte.
    fn prove(&self, values: &Values) -> Proof {
        let (Some(largest), Values::Outcomes(bits)) = (self.takes.largest(), values) else {
            return Proof::NoTheorem;
        };
        let window = largest.div_ceil(8);
        let Some(latest) =
            window.checked_mul(8).and_then(|width| bits.len.checked_sub(width)).filter(|&start| start > 8)
        else {
            return Proof::Open;
        };
        let little_endian: Vec<u8>;
        let bytes = if cfg!(target_endian = "little") {
            bytemuck::cast_slice(&bits.words)
        } else {
            little_endian = bits.words.iter().flat_map(|word| word.to_le_bytes()).collect();
            &little_endian[..]
        };
        let copies = (latest - 7..=latest).filter_map(|start| {
            let pattern: Vec<u8> =
                (0..window).map(|byte| bits.window((start + 8 * byte) as i64) as u8).collect();
            let earlier = 8 * rfind(&bytes[..((start - 1) / 8 + window) as usize], &pattern)? as u64;
            Some((start - earlier, earlier))
        });
        let Some((period, preperiod)) = copies.min() else { return Proof::Open };
        let Period { preperiod, period, .. } =
            Period::least(preperiod, period, |heap| values.get(heap), String::new());
        Repeat { preperiod, period }.judge_subtraction(bits.len, largest)
    }
}
