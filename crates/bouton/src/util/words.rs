//! Numbers and lists as they read in sentences.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

/// A number in full, without the cost of big-number division where it is small.
pub(crate) struct Decimal<'a>(pub &'a BigUint);

impl Display for Decimal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.to_u64() {
            Some(small) => small.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

/// A count with its thousands marked: `1,179,780`.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut marked = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            marked.push(',');
        }
        marked.push(digit);
    }
    marked
}

/// A count with its regular noun: `1 move`, `11 moves`.
pub fn counted(number: u64, noun: &str) -> String {
    let plural = if noun.ends_with('x') { "es" } else { "s" };
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { plural })
}

/// A phrase that follows "by", such as `taking 2`, in the past tense: `took 2`.
pub(crate) fn past_tense(phrase: &str) -> String {
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let past = match verb {
        "taking" => "took",
        "biting" => "bit",
        "splitting" => "split",
        "cutting" => "cut",
        "bridging" => "bridged",
        "covering" | "turning" | "crossing" | "counting" | "halving" | "joining" | "marking" | "moving"
        | "naming" | "playing" | "removing" => &verb.replace("ing", "ed"),
        // A game of a user's own may have any verb.
        _ => return format!("moved by {phrase}"),
    };
    format!("{past}{rest}")
}

/// A count of any size: with its thousands marked, or else as [`brief`] has it.
pub fn big_count(number: &BigUint) -> String {
    number.to_u64().map_or_else(|| brief(number), count)
}

/// A chance as a percentage that is 0% or 100% only where it is exactly that.
pub fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".to_owned(),
        100.0 => "100%".to_owned(),
        99.9.. => "over 99.9%".to_owned(),
        ..0.001 => "under 0.001%".to_owned(),
        small @ ..1.0 => format!("{}%", format!("{small:.3}").trim_end_matches('0').trim_end_matches('.')),
        share => format!("{}%", format!("{share:.1}").trim_end_matches(".0")),
    }
}

/// A number in full, or by its ends and length where it would not fit a line.
pub fn brief(number: &BigUint) -> String {
    let digits = Decimal(number).to_string();
    if digits.len() <= 40 {
        return digits;
    }
    format!("{}…{} ({})", &digits[..8], &digits[digits.len() - 8..], counted(digits.len() as u64, "digit"))
}

/// Text cut to at most `most` characters, with an ellipsis where some were dropped.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Items joined as in `a, b and c`.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Numbers that can pass 2^53 go into JSON as decimal strings.
pub(crate) fn serialize_decimal<S: Serializer>(number: &Option<BigUint>, to: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => to.collect_str(&Decimal(number)),
        None => to.serialize_none(),
    }
}

/// A number that goes into JSON as one up to 2^53, and as a decimal string beyond.
pub(crate) struct Exact<'a>(pub &'a BigUint);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64() {
            Some(small) if small <= 1 << 53 => to.serialize_u64(small),
            _ => to.collect_str(self.0),
        }
    }
}

pub(crate) fn serialize_text<S: Serializer>(number: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(number)
}

/// The working of a nim-sum in binary columns, or just its result where those would not fit a screen.
pub(crate) fn nim_sum_columns(terms: &[&BigUint]) -> String {
    let sum = terms.iter().fold(BigUint::default(), |sum, &term| sum ^ term);
    let bits = terms.iter().map(|term| term.bits()).max().unwrap_or(0).max(1) as usize;
    if terms.len() > 16 || bits > 64 {
        return format!("The nim-sum of the {} is {}.", counted(terms.len() as u64, "number"), brief(&sum));
    }
    let width = terms.iter().copied().chain([&sum]).map(|term| term.to_string().len()).max().unwrap_or(1);
    let row = |number: &BigUint| format!("  {number:>width$} = {number:0bits$b}");
    let mut lines: Vec<String> = terms.iter().map(|term| row(term)).collect();
    lines.push(format!("  {}", "-".repeat(width + 3 + bits)));
    lines.push(format!("{}  (1 where a column holds an odd number of 1s)", row(&sum)));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_mark_thousands() {
        assert_eq!([0, 999, 1000, 1_179_780].map(count), ["0", "999", "1,000", "1,179,780"]);
    }

    #[test]
    fn long_numbers_show_their_ends() {
        assert_eq!(brief(&BigUint::from(10u8).pow(50)), "10000000…00000000 (51 digits)");
    }

    #[test]
    fn columns_line_up() {
        let [three, twelve] = [3u8, 12].map(BigUint::from);
        let columns = nim_sum_columns(&[&three, &twelve]);
        assert!(columns.starts_with("   3 = 0011\n  12 = 1100\n  ---------\n  15 = 1111"), "{columns}");
    }
}
