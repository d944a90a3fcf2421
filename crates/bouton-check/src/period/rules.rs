//! Rules for one heap, and their values by plain mex.

use crate::line::numbers;
use crate::{Account, Fault, invalid};

/// One digit of a take-and-break code.
#[derive(Clone, Copy)]
pub(crate) struct Digit {
    /// Bit j allows j heaps to be left.
    pub bits: u32,
    /// `!` if they must differ, `?` if they must not all be equal.
    pub mark: Option<char>,
}

pub(crate) enum Rules {
    Subtract(Vec<u64>),
    AllBut(Vec<u64>),
    /// From the digit for taking nothing.
    Code(Vec<Digit>),
}

impl Rules {
    pub(crate) fn read(name: &str, rest: &str) -> Result<Self, Fault> {
        if name == "code" {
            return read_code(rest.trim())
                .map(Self::Code)
                .map_or_else(|| invalid("that is no finite code"), Ok);
        }
        let takes = numbers(rest)?;
        match name {
            _ if takes.first() == Some(&0) || !takes.is_sorted_by(|a, b| a < b) => {
                invalid("the numbers must ascend from 1")
            }
            "subtract" if !takes.is_empty() => Ok(Self::Subtract(takes)),
            "allbut" => Ok(Self::AllBut(takes)),
            _ => invalid("there are no such rules"),
        }
    }

    /// The largest take that the rules mention.
    pub(crate) fn reach(&self) -> u64 {
        match self {
            Self::Subtract(takes) | Self::AllBut(takes) => takes.last().copied().unwrap_or(0),
            Self::Code(digits) => digits.len() as u64 - 1,
        }
    }

    /// The values of the first heaps. With `outcomes_only`, which suits rules that never split, each is 0 or 1.
    pub(super) fn values(
        &self,
        heaps: usize,
        outcomes_only: bool,
        account: &Account,
    ) -> Result<Vec<u32>, Fault> {
        let mut values: Vec<u32> = Vec::with_capacity(heaps);
        // Its length is a power of 2 above every value, and so above every XOR of them.
        let mut is_option = vec![false; 2];
        for heap in 0..heaps {
            let mut mark = |value: u32| is_option[value as usize] = true;
            let steps = match self {
                Self::Subtract(takes) => {
                    takes
                        .iter()
                        .filter(|&&take| take <= heap as u64)
                        .for_each(|&take| mark(values[heap - take as usize]));
                    takes.len()
                }
                Self::AllBut(banned) => {
                    let mut banned = banned.iter().peekable();
                    (1..=heap)
                        .filter(|&take| banned.next_if_eq(&&(take as u64)).is_none())
                        .for_each(|take| mark(values[heap - take]));
                    heap
                }
                Self::Code(digits) => {
                    let takes = digits.iter().enumerate().take(heap + 1);
                    takes.map(|(take, digit)| digit.options(heap - take, &values, &mut mark)).sum()
                }
            };
            account.spend((steps + 4 + is_option.len() / 8) as u64)?;
            let mex = is_option.iter().position(|&is_option| !is_option).unwrap_or(is_option.len());
            values.push(if outcomes_only { mex.min(1) } else { mex } as u32);
            is_option.fill(false);
            is_option.resize(is_option.len().max((mex + 1).next_power_of_two()), false);
        }
        Ok(values)
    }
}

impl Digit {
    pub(crate) fn leaves(self, heaps: u32) -> bool {
        self.bits >> heaps & 1 == 1
    }

    /// Marks the value of each way to leave `rest`, and says about how many there are.
    fn options(self, rest: usize, values: &[u32], mark: &mut impl FnMut(u32)) -> usize {
        if rest == 0 && self.leaves(0) {
            mark(0);
        } else if rest > 0 && self.leaves(1) {
            mark(values[rest]);
        }
        let mut ways = 1;
        if rest > 1 && self.leaves(2) {
            let most = if self.mark.is_some() { (rest - 1) / 2 } else { rest / 2 };
            values[1..=most].iter().zip(values[..rest].iter().rev()).for_each(|(low, high)| mark(low ^ high));
            ways += most;
        }
        for low in 1..=if self.leaves(3) { rest / 3 } else { 0 } {
            for middle in low..=(rest - low) / 2 {
                let high = rest - low - middle;
                match self.mark {
                    Some('!') if low == middle || middle == high => {}
                    Some('?') if low == high => {}
                    _ => mark(values[low] ^ values[middle] ^ values[high]),
                }
                ways += 2;
            }
        }
        ways
    }
}

fn read_digits(text: &str) -> Option<Vec<Digit>> {
    let mut digits: Vec<Digit> = Vec::new();
    for c in text.chars() {
        match c {
            '!' | '?' => digits.last_mut().filter(|digit| digit.mark.is_none())?.mark = Some(c),
            _ => digits.push(Digit { bits: c.to_digit(16)?, mark: None }),
        }
    }
    Some(digits)
}

/// The digits on both sides of the point.
fn read_written_code(text: &str) -> Option<Vec<Digit>> {
    let (whole, fraction) = text.split_once('.')?;
    // Taking nothing must split the heap.
    let whole = read_digits(whole).filter(|whole| whole.len() == 1 && whole[0].bits & 3 == 0)?;
    Some([whole, read_digits(fraction)?].concat())
}

fn read_code(text: &str) -> Option<Vec<Digit>> {
    let mut digits = read_written_code(text)?;
    while digits.len() > 1 && digits.pop_if(|last| last.bits == 0).is_some() {}
    Some(digits)
}

/// The first digits of a code whose tail repeats for ever.
pub(crate) fn read_endless_code(head: &str, tail: &str, digits: usize) -> Option<Vec<Digit>> {
    let tail = read_digits(tail).filter(|tail| !tail.is_empty())?;
    Some(read_written_code(head)?.into_iter().chain(tail.into_iter().cycle()).take(digits).collect())
}
