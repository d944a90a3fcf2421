//! Take-and-break codes. Digit k says what may be left after taking k: its bit j allows j heaps.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive, Zero};

use super::Takes;
use crate::engine::notation::{MAX_CODE_DIGITS, Text};
use crate::model::Error;
use crate::util::words::count;

/// What the heaps that a split leaves must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Parts {
    #[default]
    Any,
    /// Written `?`.
    NotAllEqual,
    /// Written `!`.
    Distinct,
}

impl Parts {
    /// Whether two or three heaps, in ascending order, are allowed.
    pub(crate) fn allows<T: PartialEq>(self, heaps: &[T]) -> bool {
        match self {
            Self::Any => true,
            Self::NotAllEqual => heaps.first() != heaps.last(),
            Self::Distinct => heaps.windows(2).all(|pair| pair[0] != pair[1]),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Digit {
    bits: u8,
    pub parts: Parts,
}

impl Digit {
    /// Whether a move may leave this many heaps.
    pub(crate) fn leaves(self, heaps: u8) -> bool {
        self.bits >> heaps & 1 == 1
    }

    pub(crate) fn is_zero(self) -> bool {
        self.bits == 0
    }

    pub(crate) fn splits(self) -> bool {
        self.bits >= 4
    }

    /// How many [leftovers](Self::leftovers) there are, by the counts of partitions into two and three parts.
    pub(crate) fn count_leftovers(self, amount: &BigUint) -> BigUint {
        let less = |taken: u8| amount.checked_sub(&taken.into()).unwrap_or_default();
        let triples = |total: &BigUint| (total * total + 3u8) / 12u8;
        let mut ways = BigUint::from(u8::from(self.leaves(u8::from(!amount.is_zero()))));
        if self.leaves(2) {
            ways += less(u8::from(self.parts != Parts::Any)) / 2u8;
        }
        if self.leaves(3) && !amount.is_zero() {
            ways += match self.parts {
                Parts::Any => triples(amount),
                Parts::NotAllEqual => triples(amount) - u8::from((amount % 3u8).is_zero()),
                Parts::Distinct => triples(&less(3)),
            };
        }
        ways
    }

    /// The rule itself: each way to leave `amount`, as ascending heaps padded with zeros, fewest heaps first.
    pub(crate) fn leftovers(self, amount: u64) -> impl Iterator<Item = [u64; 3]> {
        let firsts = move |heaps: u8| 1..=if self.leaves(heaps) { amount / u64::from(heaps) } else { 0 };
        let whole = self.leaves(u8::from(amount > 0)).then_some([amount, 0, 0]);
        let pairs = firsts(2).map(move |first| [first, amount - first, 0]);
        let triples = firsts(3).flat_map(move |first| {
            (first..=(amount - first) / 2).map(move |second| [first, second, amount - first - second])
        });
        let pairs = pairs.filter(move |left| self.parts.allows(&left[..2]));
        whole.into_iter().chain(pairs).chain(triples.filter(move |left| self.parts.allows(left)))
    }
}

/// Equal rules have equal codes: the tail is as short, and starts as early, as it can.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    /// From the digit for taking nothing.
    pub digits: Vec<Digit>,
    /// Repeats for ever after them. Empty for a finite code.
    pub tail: Vec<Digit>,
}

impl Code {
    /// Reads `0.77`, `.007`, `0.3F`, `0.[3]` or `4!.0`.
    pub(crate) fn read(text: Text<'_>) -> Result<Self, Error> {
        let point = [".", "·", "⋅"].into_iter().find_map(|point| text.split_once(point));
        let (whole, fraction) =
            point.ok_or_else(|| text.error("a code has a point").with_help("as in `0.77`"))?;
        let mut digits = read_digits(whole)?;
        if digits.len() > 1 || digits.iter().any(|digit| digit.bits & 3 != 0) {
            let help = "taking nothing must split the heap, so it is 0, 4, 8 or C";
            return Err(whole
                .error(format!("{} cannot stand before the point", whole.quoted()))
                .with_help(help));
        }
        digits.resize(1, Digit::default());
        let (finite, mut tail) = match fraction.split_once("[") {
            None => (fraction, Vec::new()),
            Some((finite, rest)) => match rest.split_once("]") {
                Some((tail, after)) if after.is_empty() && !tail.is_empty() => (finite, read_digits(tail)?),
                _ => {
                    return Err(rest
                        .error("a repeating tail is digits in brackets, at the end")
                        .with_help("as in `0.1[37]`"));
                }
            },
        };
        if fraction.is_empty() {
            return Err(text
                .error("a code needs a digit after its point")
                .with_help("as in `0.77` or `4.0`"));
        }
        digits.extend(read_digits(finite)?);
        if digits.len() + tail.len() > MAX_CODE_DIGITS + 1 {
            return Err(
                text.error(format!("a code may have at most {} digits", count(MAX_CODE_DIGITS as u64)))
            );
        }
        let repeats = |length: &usize| {
            tail.len().is_multiple_of(*length) && tail[*length..] == tail[..tail.len() - length]
        };
        tail.truncate((1..=tail.len()).find(repeats).unwrap_or(0));
        if tail.is_empty() {
            tail.push(Digit::default());
        }
        while digits.len() > 1 && digits.last() == tail.last() {
            digits.pop();
            tail.rotate_right(1);
        }
        if tail == [Digit::default()] {
            tail.clear();
        }
        Ok(Self { digits, tail })
    }

    /// `0.77…7`, with this many sevens.
    pub(crate) fn sevens(most: usize) -> Self {
        let digits =
            (0..=most).map(|taken| Digit { bits: if taken == 0 { 0 } else { 7 }, parts: Parts::Any });
        Self { digits: digits.collect(), tail: Vec::new() }
    }

    /// `0.[7]`.
    pub(crate) fn mnim() -> Self {
        Self { digits: vec![Digit::default()], tail: vec![Digit { bits: 7, parts: Parts::Any }] }
    }

    pub(crate) fn digit(&self, taken: u64) -> Digit {
        match taken.checked_sub(self.digits.len() as u64) {
            None => self.digits[taken as usize],
            Some(_) if self.tail.is_empty() => Digit::default(),
            Some(beyond) => self.tail[(beyond % self.tail.len() as u64) as usize],
        }
    }

    /// The digit for a take of any size.
    pub(crate) fn digit_for(&self, taken: &BigUint) -> Digit {
        let (head, cycle) = (self.digits.len(), self.tail.len().max(1));
        let alike = taken.to_u64().or_else(|| ((taken - head) % cycle + head).to_u64());
        self.digit(alike.unwrap_or(0))
    }

    /// The most that a move takes, if there is a most.
    pub(crate) fn last_index(&self) -> Option<u64> {
        self.tail.is_empty().then(|| self.digits.len() as u64 - 1)
    }

    /// Each take up to `heap` that the code allows in some way.
    pub(crate) fn takes(&self, heap: u64) -> impl Iterator<Item = (u64, Digit)> {
        let takes = 0..=self.last_index().map_or(heap, |last| last.min(heap));
        takes.map(|taken| (taken, self.digit(taken))).filter(|(_, digit)| !digit.is_zero())
    }

    pub(crate) fn any(&self, test: impl Fn(Digit) -> bool) -> bool {
        self.digits.iter().chain(&self.tail).any(|&digit| test(digit))
    }

    /// The same rules as a subtraction game, if they are one.
    pub(crate) fn as_takes(&self) -> Option<Takes> {
        let with = |bits| {
            (1..).zip(&self.digits[1..]).filter(move |(_, digit)| digit.bits == bits).map(|(taken, _)| taken)
        };
        match self.tail[..] {
            _ if self.any(|digit| digit.bits != 0 && digit.bits != 3) => None,
            [] if self.digits.len() > 1 => Some(Takes::of_list(with(3).collect())),
            [_] => Some(Takes::AllBut(with(0).collect())),
            _ => None,
        }
    }

    pub(crate) fn is_mnim(&self) -> bool {
        *self == Self::mnim()
    }
}

fn read_digits(text: Text<'_>) -> Result<Vec<Digit>, Error> {
    let mut digits: Vec<Digit> = Vec::new();
    let mut after_digit = false;
    for (at, c) in text.as_str().char_indices() {
        match (c.to_digit(16), digits.last_mut()) {
            (Some(bits), _) => digits.push(Digit { bits: bits as u8, parts: Parts::Any }),
            (None, Some(digit)) if after_digit && (c == '!' || c == '?') => {
                // A mark that makes no difference is dropped, and for two heaps the marks mean the same.
                if digit.splits() {
                    digit.parts =
                        if c == '?' && digit.leaves(3) { Parts::NotAllEqual } else { Parts::Distinct };
                }
            }
            _ => {
                let stray = text.split_at(at).1.split_at(c.len_utf8()).0;
                let help = "digits are 0 to 9 and A to F, each perhaps followed by `!` for unequal heaps";
                return Err(stray
                    .error(format!("{} is not a digit of a code", stray.quoted()))
                    .with_help(help));
            }
        }
        after_digit = c.is_ascii_hexdigit();
    }
    Ok(digits)
}

impl Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.parts {
            Parts::Any => "",
            Parts::NotAllEqual => "?",
            Parts::Distinct => "!",
        };
        write!(f, "{:X}{mark}", self.bits)
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |digits: &[Digit]| digits.iter().map(Digit::to_string).collect::<String>();
        write!(f, "{}.{}", self.digits[0], written(&self.digits[1..]))?;
        match (self.digits.len(), self.tail.is_empty()) {
            (1, true) => f.write_str("0"),
            (_, true) => Ok(()),
            (_, false) => write!(f, "[{}]", written(&self.tail)),
        }
    }
}
