//! The states of one even part, and the moves between them.

use hashbrown::HashMap;

use super::gaps;
use crate::engine::Meter;
use crate::model::Stop;

/// For each source, the marks that it sets.
pub(super) struct Marks {
    starts: Vec<u32>,
    marks: Vec<u32>,
}

impl Marks {
    pub(super) fn new(sources: usize, pairs: &[(u32, u32)]) -> Self {
        let mut starts = vec![0u32; sources + 1];
        pairs.iter().for_each(|&(source, _)| starts[source as usize] += 1);
        (1..=sources).for_each(|source| starts[source] += starts[source - 1]);
        let mut marks = vec![0; pairs.len()];
        for &(source, mark) in pairs.iter().rev() {
            starts[source as usize] -= 1;
            marks[starts[source as usize] as usize] = mark;
        }
        Self { starts, marks }
    }

    #[inline]
    pub(super) fn set(&self, source: usize, window: &mut [u8]) -> usize {
        let marks = &self.marks[self.starts[source] as usize..self.starts[source + 1] as usize];
        marks.iter().for_each(|&mark| window[mark as usize] = 1);
        marks.len()
    }
}

/// Every A, fullest first, so that H itself is last.
pub(super) fn ideals(half: u128, most: usize) -> Result<Vec<u128>, Stop> {
    let mut ideals = vec![half];
    // Deciding the gaps from the largest down makes each once, after all that it contains.
    for gap in gaps(half).collect::<Vec<_>>().into_iter().rev() {
        let needed = half << gap & !(1 << gap);
        for index in 0..ideals.len() {
            if ideals[index] & needed == needed {
                ideals.push(ideals[index] | 1 << gap);
            }
        }
        if ideals.len() > most {
            return Err(Stop::Memory);
        }
    }
    ideals.reverse();
    Ok(ideals)
}

/// The marks of odd moves. Those for k levels on lie k rows further in the window.
pub(super) fn odd_marks(half: u128, ideals: &[u128], depth: u32, meter: &mut Meter) -> Result<Marks, Stop> {
    let numbers: HashMap<u128, u32> = ideals.iter().copied().zip(0..).collect();
    let mut pairs = Vec::new();
    for (&ideal, number) in ideals.iter().zip(0u32..) {
        pairs.extend(gaps(ideal).map(|gap| (numbers[&(ideal | half << gap)], number)));
        pairs.extend(
            (1..=depth)
                .map(|lower| (numbers[&(half | ideal << lower)], lower * ideals.len() as u32 + number)),
        );
        meter.spend(4 * u64::from(depth))?;
    }
    Ok(Marks::new(ideals.len(), &pairs))
}

/// A + A.
pub(super) fn doubled(ideal: u128, depth: u32) -> u128 {
    (0..=depth).filter(|&member| ideal >> member & 1 == 1).fold(0, |sums, member| sums | ideal << member)
}
