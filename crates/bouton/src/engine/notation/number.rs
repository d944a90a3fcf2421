//! Whole numbers and ranges, as people write them. Sizes are checked before anything is computed.

use std::cell::Cell;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedSub, One, ToPrimitive, Zero};

use super::{Bounds, MAX_DIGITS, Text};
use crate::engine::watch;
use crate::model::Error;
use crate::util::words::count;

const BITS_PER_DIGIT: f64 = std::f64::consts::LOG2_10;
const MAX_BITS: f64 = MAX_DIGITS as f64 * BITS_PER_DIGIT;
/// A number of more bits takes long enough to read that the clock is looked at after it.
const SLOW_BITS: u64 = 1 << 14;

/// What one position has used of the limits on its size.
#[derive(Default)]
pub(crate) struct Allowance {
    numbers: Cell<usize>,
    long_digits: Cell<usize>,
    bounds: Bounds,
}

impl Allowance {
    pub(super) fn within(bounds: Bounds) -> Self {
        Self { bounds, ..Self::default() }
    }

    /// Accounts for `how_many` things that each count as a number, which `source` asks for.
    pub(super) fn reserve(&self, how_many: usize, things: &str, source: Text<'_>) -> Result<(), Error> {
        self.numbers.set(self.numbers.get().saturating_add(how_many));
        if self.numbers.get() > self.bounds.numbers {
            return Err(source.error(format!(
                "a position may have at most {} {things}",
                count(self.bounds.numbers as u64)
            )));
        }
        Ok(())
    }

    /// Accounts for `how_many` numbers up to `largest`, which `source` asks for.
    pub(super) fn take(&self, how_many: usize, largest: &BigUint, source: Text<'_>) -> Result<(), Error> {
        self.reserve(how_many, "numbers", source)?;
        if largest.bits() > 64 {
            if largest.bits() > SLOW_BITS {
                watch::check().map_err(|stop| source.error(stop.to_string()))?;
            }
            let digits = (largest.bits() as f64 / BITS_PER_DIGIT) as usize;
            self.long_digits.set(self.long_digits.get().saturating_add(digits.saturating_mul(how_many)));
        }
        if self.long_digits.get() > self.bounds.long_digits {
            let most = count(self.bounds.long_digits as u64);
            return Err(source.error(format!("the long numbers of a position may have {most} digits in all")));
        }
        Ok(())
    }

    /// The numbers from `first` to `last`, both included.
    pub(super) fn range(
        &self,
        first: BigUint,
        last: &BigUint,
        source: Text<'_>,
    ) -> Result<impl Iterator<Item = BigUint> + use<>, Error> {
        let how_many = (last + 1u8).checked_sub(&first).unwrap_or_default().to_usize().unwrap_or(usize::MAX);
        self.take(how_many, last, source)?;
        Ok(std::iter::successors(Some(first), |number| Some(number + 1u8)).take(how_many))
    }
}

impl Text<'_> {
    /// Appends the one number, or the range of numbers, that this text is.
    pub(super) fn numbers_into(self, numbers: &mut Vec<BigUint>, allowance: &Allowance) -> Result<(), Error> {
        let Some((first, last)) = self.split_once("..") else {
            let number = self.number()?;
            allowance.take(1, &number, self)?;
            numbers.push(number);
            return Ok(());
        };
        if first.is_empty() || last.is_empty() || last.first() == Some('.') {
            let error = self.error(format!("{} is not a range", self.quoted()));
            return Err(error.with_help("a range has two dots and both ends, as in `10..14`"));
        }
        let (low, high) = (first.number()?, last.number()?);
        if low > high {
            let mend = format!("put {} first", last.quoted());
            return Err(self.error(format!("the range {} runs downward", self.quoted())).with_help(mend));
        }
        numbers.extend(allowance.range(low, &high, self)?);
        Ok(())
    }

    /// The number that this text is, which as `what` must be at least 1.
    pub(crate) fn positive(self, what: &str) -> Result<BigUint, Error> {
        Some(self.number()?)
            .filter(|number| !number.is_zero())
            .ok_or_else(|| self.error(format!("{what} must be at least 1")))
    }

    /// The number that this text is: `1_000`, `1e9`, `10^{18}`, `3*10^5` or `10^9+7`.
    pub(crate) fn number(self) -> Result<BigUint, Error> {
        let text = self.as_str();
        if text.starts_with(|c| matches!(c, '1'..='9'))
            && let Ok(small) = text.parse::<u64>()
        {
            return Ok(small.into());
        }
        if text.strip_prefix(['-', '−']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Err(self.error(format!("{} is negative", self.quoted())).with_help("numbers start at 0"));
        }
        let mut reader = Reader { whole: self, rest: text, compound: false };
        let number = reader.offset_product()?;
        if !reader.rest.is_empty() {
            return Err(reader.malformed());
        }
        let near_limit = number.bits() as f64 > MAX_BITS;
        if near_limit && number >= BigUint::from(10u8).pow(MAX_DIGITS as u32) {
            return Err(reader.too_large());
        }
        Ok(number)
    }
}

struct Reader<'a> {
    whole: Text<'a>,
    rest: &'a str,
    /// Whether a power or an exponent was read. Only then is `+` or `-` arithmetic; `5-3` is a slip.
    compound: bool,
}

impl<'a> Reader<'a> {
    fn malformed(&self) -> Error {
        let text = self.whole.as_str();
        if super::spelling::is_misere(text) {
            let error = self.whole.error("misère play cannot be asked for here");
            return error.with_help("where a question has a misère form, the word stands first or last");
        } else if text.starts_with(char::is_alphabetic) {
            let error =
                self.whole.error(format!("{} is a word, where a number should be", self.whole.quoted()));
            return error;
        }
        let help = if text.contains('+') {
            "a `+` that adds positions needs a space on each side"
        } else if text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['-', '–']) {
            "write a range as `3..5`"
        } else {
            "write numbers as `21`, `1_000`, `1e9` or `10^18`"
        };
        self.whole.error(format!("{} is not a whole number", self.whole.quoted())).with_help(help)
    }

    fn too_large(&self) -> Error {
        let most = count(MAX_DIGITS as u64);
        self.whole
            .error(format!("{} is too large: a number may have at most {most} digits", self.whole.quoted()))
    }

    fn check_bits(&self, bits: f64) -> Result<(), Error> {
        if bits > MAX_BITS + 8.0 { Err(self.too_large()) } else { Ok(()) }
    }

    fn eat(&mut self, marks: &[char]) -> bool {
        self.rest.strip_prefix(marks).map(|rest| self.rest = rest).is_some()
    }

    fn offset_product(&mut self) -> Result<BigUint, Error> {
        let mut number = self.tower()?;
        if self.eat(&['*', '×']) {
            number *= self.tower()?;
        }
        if self.compound && self.eat(&['+']) {
            number += self.tower()?;
        } else if self.compound && self.eat(&['-']) {
            let negative = self.whole.error(format!("{} is negative", self.whole.quoted()));
            number = number.checked_sub(&self.tower()?).ok_or(negative)?;
        }
        Ok(number)
    }

    /// Powers, which group from the right.
    fn tower(&mut self) -> Result<BigUint, Error> {
        let (mut bases, mut closers) = (Vec::new(), Vec::new());
        let mut top = self.scientific()?;
        while self.eat(&['^']) {
            self.compound = true;
            if self.eat(&['{']) {
                closers.push('}');
            } else if self.eat(&['(']) {
                closers.push(')');
            }
            bases.push(std::mem::replace(&mut top, self.scientific()?));
            if bases.len() > 8 {
                return Err(self.too_large());
            }
        }
        if !closers.iter().rev().all(|&closer| self.eat(&[closer])) {
            return Err(self.malformed());
        }
        bases.into_iter().rev().try_fold(top, |exponent, base| self.power(base, &exponent))
    }

    fn power(&self, base: BigUint, exponent: &BigUint) -> Result<BigUint, Error> {
        if exponent.is_zero() {
            return Ok(BigUint::one());
        }
        if base.bits() <= 1 {
            return Ok(base);
        }
        let exponent = exponent.to_u32().ok_or_else(|| self.too_large())?;
        let base_bits = base.to_u64().map_or((base.bits() - 1) as f64, |small| (small as f64).log2());
        self.check_bits(base_bits * f64::from(exponent))?;
        Ok(base.pow(exponent))
    }

    /// Digits, perhaps with an exponent; a fraction is fine where the exponent makes it whole.
    fn scientific(&mut self) -> Result<BigUint, Error> {
        let mut digits = self.digits()?;
        if digits.len() > 1 && digits.starts_with('0') {
            let message = format!("{} has a leading zero, which is ambiguous", self.whole.quoted());
            let help =
                "a comma or a space always separates numbers, so write a thousand as `1000` or `1_000`";
            return Err(self.whole.error(message).with_help(help));
        }
        let fraction = if self.eat(&['.']) { self.digits()? } else { String::new() };
        let has_exponent = self.eat(&['e', 'E']);
        if !has_exponent && !fraction.is_empty() {
            return Err(self.malformed());
        }
        digits.push_str(&fraction);
        self.check_bits((digits.len() - 1) as f64 * BITS_PER_DIGIT)?;
        let mantissa: BigUint = digits.parse().map_err(|_| self.malformed())?;
        if !has_exponent {
            return Ok(mantissa);
        }
        self.compound = true;
        self.eat(&['+']);
        let exponent = self.digits()?.parse::<u32>().map_err(|_| self.too_large())?;
        let scale = |exponent: u32| self.power(10u8.into(), &exponent.into());
        let (number, remainder) = (mantissa * scale(exponent)?).div_rem(&scale(fraction.len() as u32)?);
        if remainder.is_zero() { Ok(number) } else { Err(self.malformed()) }
    }

    fn digits(&mut self) -> Result<String, Error> {
        let end = self.rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(self.rest.len());
        let (digits, rest): (&'a str, &'a str) = self.rest.split_at(end);
        if digits.split('_').any(str::is_empty) {
            return Err(self.malformed());
        }
        self.rest = rest;
        Ok(digits.replace('_', ""))
    }
}
