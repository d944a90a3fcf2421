//! Grundy values. Nothing can be pruned, so every position that can follow the root is valued.

use hashbrown::HashMap;

use super::kernel::{Index, Kernel, boxed_bytes};
use super::{Job, Layout, is_below};
use crate::engine::archive::Journal;
use crate::engine::search::table_peak;
use crate::engine::{Context, Meter};
use crate::model::Stop;
use crate::model::value::mex;

/// What one look-up in the table of values costs, in the steps of [`Context::spend`].
const LOOK_UP_STEPS: u64 = 8;

/// An entry of the journal: a position's gaps in each class but 0, and its value.
pub(in crate::games::sylver) type Valued = (Vec<u32>, u32);

/// Finds each legal move of the root with the value that it leaves, and counts the positions valued.
/// The topic is that of its checkpoints.
#[derive(Clone)]
pub(super) struct OptionValues<'a>(pub &'a Context, pub &'a str);

/// Finds the first of these entries whose value is wrong.
pub(super) struct FirstWrong<'a>(pub &'a Context, pub &'a mut dyn Iterator<Item = Valued>);

/// A position whose options are being valued.
struct OpenPosition<Key> {
    key: Key,
    moves: Vec<u32>,
    values: Vec<u32>,
}

struct ValueSearch<'a, K: Kernel> {
    kernel: &'a K,
    layout: &'a Layout,
    known: HashMap<K::Key, u32>,
    boxed_key_bytes: usize,
    journal: Option<Journal<Valued>>,
    context: &'a Context,
}

impl Job for OptionValues<'_> {
    type Output = Result<(Vec<(u32, u32)>, u64), Stop>;

    fn run<K: Kernel>(self, kernel: K, layout: &Layout) -> Self::Output {
        let Self(context, topic) = self;
        let mut values = ValueSearch::new(&kernel, layout, context);
        let mut journal = Journal::<Valued>::open(context, || Some(topic.to_owned()));
        for (counts, value) in journal.iter_mut().flat_map(|journal| &mut journal.earlier) {
            values.check_memory(0).and_then(|()| context.check_stop())?;
            values.known.insert(kernel.key(&counts), value);
        }
        values.journal = journal;
        let options = values.options(kernel.root())?;
        Ok((layout.moves.iter().copied().zip(options).collect(), values.known.len() as u64 + 1))
    }
}

impl Job for FirstWrong<'_> {
    type Output = Result<Option<Valued>, Stop>;

    fn run<K: Kernel>(self, kernel: K, layout: &Layout) -> Self::Output {
        let Self(context, entries) = self;
        let mut values = ValueSearch::new(&kernel, layout, context);
        for (counts, value) in entries {
            let key = kernel.key(&counts);
            if !is_below(&counts, &layout.counts) || mex(values.options(key.clone())?.into_iter()) != value {
                return Ok(Some((counts, value)));
            }
            values.check_memory(0).and_then(|()| context.check_stop())?;
            values.known.insert(key, value);
        }
        Ok(None)
    }
}

impl<'a, K: Kernel> ValueSearch<'a, K> {
    fn new(kernel: &'a K, layout: &'a Layout, context: &'a Context) -> Self {
        let boxed_key_bytes = boxed_bytes(&kernel.root());
        Self { kernel, layout, known: HashMap::new(), boxed_key_bytes, journal: None, context }
    }

    fn check_memory(&self, more: usize) -> Result<(), Stop> {
        self.context.check_memory(table_peak(&self.known) + self.boxed_key_bytes * self.known.len() + more)
    }

    /// The value that each legal move of a position leaves.
    fn options(&mut self, start: K::Key) -> Result<Vec<u32>, Stop> {
        self.kernel.enter(
            #[inline(always)]
            || self.walk(start),
        )
    }

    #[inline(always)]
    fn walk(&mut self, start: K::Key) -> Result<Vec<u32>, Stop> {
        let (kernel, boxed_key_bytes) = (self.kernel, self.boxed_key_bytes);
        let frame_bytes =
            |frame: &OpenPosition<K::Key>| 2 * size_of_val(frame) + boxed_key_bytes + 12 * frame.moves.len();
        let mut meter = Meter::new(self.context);
        let moves =
            (0..self.layout.moves.len() as u32).filter(|&index| kernel.is_legal(&start, index as Index));
        let mut frame = OpenPosition { moves: moves.collect(), key: start, values: Vec::new() };
        let (mut waiting, mut bytes) = (Vec::<OpenPosition<K::Key>>::new(), frame_bytes(&frame));
        loop {
            if let Some(&index) = frame.moves.get(frame.values.len()) {
                meter.spend(LOOK_UP_STEPS + kernel.cost())?;
                let key = kernel.after(&frame.key, index as Index);
                if let Some(&value) = self.known.get(&key) {
                    frame.values.push(value);
                    continue;
                }
                let moves: Vec<u32> = frame
                    .moves
                    .iter()
                    .copied()
                    .filter(|&next| kernel.is_legal(&key, next as Index))
                    .collect();
                let child = OpenPosition { key, values: Vec::with_capacity(moves.len()), moves };
                bytes += frame_bytes(&child);
                waiting.push(std::mem::replace(&mut frame, child));
            } else if let Some(parent) = waiting.pop() {
                let done = std::mem::replace(&mut frame, parent);
                self.check_memory(bytes)?;
                self.context.count_positions(1);
                bytes -= frame_bytes(&done);
                let value = mex(done.values.into_iter());
                if let Some(journal) = &mut self.journal {
                    journal.add(&(K::counts(&done.key).take(self.layout.counts.len()).collect(), value));
                }
                self.known.insert(done.key, value);
                frame.values.push(value);
            } else {
                return Ok(frame.values);
            }
        }
    }
}
