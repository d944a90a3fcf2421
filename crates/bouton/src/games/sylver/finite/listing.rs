//! P-positions as the `set` or `deep` lines of a certificate.
//!
//! Each position is its generators in ascending order. Sorted so, most share all but two or three with the one before.

use std::fmt::Write;

use super::Layout;
use super::packing::Packing;
use crate::model::Bulk;
use crate::util::threads::Threads;

/// The positions that are sorted together. More makes the file a little smaller, and takes more memory to write.
const PIECE: usize = 1 << 16;
const LINE: usize = 1 << 10;

pub(super) struct Listing {
    /// The keys, one after another.
    words: Vec<u64>,
    packing: Packing,
    is_deep: bool,
}

impl Listing {
    pub(super) fn new(mut words: Vec<u64>, packing: Packing, root: &[u32], threads: usize) -> Self {
        // This only brings like positions into one piece, so wider keys, which are never many, go without.
        let threads = Threads::new(if words.len() > PIECE { threads } else { 1 });
        match packing.words() {
            1 => threads.sort(&mut words),
            2 => threads.sort(words.as_chunks_mut::<2>().0),
            3 => threads.sort(words.as_chunks_mut::<3>().0),
            _ => {}
        }
        Self { words, packing, is_deep: root.iter().any(|&gaps| u64::from(gaps) > Layout::DEEPEST_NARROW) }
    }
}

impl Bulk for Listing {
    fn pieces(&self) -> usize {
        self.words.len().div_ceil(PIECE * self.packing.words())
    }

    fn piece(&self, number: usize) -> String {
        let (width, mut counts) = (self.packing.words(), vec![0; self.packing.lanes()]);
        let (mut least, mut numbers, mut ends) = (Vec::new(), Vec::new(), vec![0]);
        for key in self.words.chunks(width).skip(number * PIECE).take(PIECE) {
            self.packing.unpack(key, &mut counts);
            add_generators(&counts, &mut least, &mut numbers);
            ends.push(numbers.len());
        }
        let mut positions: Vec<&[u32]> = ends.array_windows().map(|&[from, to]| &numbers[from..to]).collect();
        positions.sort_unstable();
        positions.dedup();
        let (kind, mut text) = (if self.is_deep { "deep" } else { "set" }, String::new());
        for line in positions.chunks(LINE) {
            write!(text, "{kind} {} : ", counts.len() + 1).expect("a string takes every write");
            let mut last: &[u32] = &[];
            for &position in line {
                let kept = last.iter().zip(position).take_while(|(old, new)| old == new).count();
                add_word(&mut text, kept as u32, b'a');
                let mut below = last.get(kept).or(last.last()).copied().unwrap_or(0);
                for &generator in &position[kept..] {
                    add_word(&mut text, generator - below - 1, b'A');
                    below = generator;
                }
                last = position;
            }
            text.push('\n');
        }
        text
    }
}

/// Adds the least members of the classes, in ascending order, but for those that are sums of smaller ones.
fn add_generators(counts: &[u32], least: &mut Vec<(u32, usize)>, numbers: &mut Vec<u32>) {
    let modulus = counts.len() + 1;
    let member = |class: usize| class as u32 + modulus as u32 * counts[class - 1];
    least.clear();
    least.extend((1..modulus).map(|class| (member(class), class)));
    least.sort_unstable();
    // The generators so far are gathered at the front.
    let mut found = 0;
    for at in 0..least.len() {
        let (number, class) = least[at];
        let is_sum = least[..found].iter().fold(false, |is_sum, &(generator, other)| {
            is_sum | (generator + member(class + if class < other { modulus } else { 0 } - other) == number)
        });
        least[found] = least[at];
        found += usize::from(!is_sum);
    }
    numbers.extend(least[..found].iter().map(|&(generator, _)| generator));
}

/// A number is 26 times its digits, plus the place of its letter in the alphabet.
fn add_word(text: &mut String, number: u32, first_letter: u8) {
    if number >= 26 {
        text.push_str(itoa::Buffer::new().format(number / 26));
    }
    text.push(char::from(first_letter + (number % 26) as u8));
}
