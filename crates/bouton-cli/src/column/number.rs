//! Whole numbers as a spreadsheet writes them: `12`, `12.0`, `12,00`, `1,234`, `1 234` or `1.2E+03`.

/// What a mark before exactly three zeros means, as in `1.000` or `1,000`.
#[derive(Clone, Copy, PartialEq)]
enum Zeros {
    Decimals,
    Thousands,
    Unclear,
}

/// How one column writes its numbers.
#[derive(Clone, Copy)]
pub struct Style {
    after_point: Zeros,
    after_comma: Zeros,
}

/// Why a cell gives no number.
#[derive(PartialEq)]
pub enum Unread {
    NotWhole,
    /// It may be a number with decimals, or a thousand times that.
    Ambiguous,
}

impl Style {
    /// The style where nothing else is known.
    pub const USUAL: Self = Self { after_point: Zeros::Decimals, after_comma: Zeros::Thousands };

    /// The style that these cells show. Semicolons part cells where a point may mark thousands.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str> + Clone, has_semicolons: bool) -> Self {
        // Thousands would follow neither a 0 nor four digits.
        let shows_decimals = |zeros: &str| {
            cells
                .clone()
                .filter_map(|cell| cell.strip_suffix(zeros))
                .any(|whole| whole == "0" || is_digits(whole, 4..))
        };
        let nears_a_thousand = || cells.clone().any(|cell| is_digits(cell, 3..=3));
        let is_point_clear = shows_decimals(".000") || !(has_semicolons || nears_a_thousand());
        Self {
            after_point: if is_point_clear { Zeros::Decimals } else { Zeros::Unclear },
            after_comma: if shows_decimals(",000") { Zeros::Decimals } else { Zeros::Thousands },
        }
    }

    pub fn read(self, cell: &str) -> Result<u64, Unread> {
        let cell = cell.trim_start_matches(['\'', '+', '=']).trim_matches('"');
        if is_digits(cell, 1..) {
            return cell.parse().map_err(|_| Unread::NotWhole);
        }
        let whole = match cell.rfind(['.', ',']).map(|at| cell.split_at(at)) {
            Some((whole, zeros @ (".000" | ",000"))) => {
                match if zeros == ".000" { self.after_point } else { self.after_comma } {
                    Zeros::Decimals => whole,
                    Zeros::Thousands => cell,
                    Zeros::Unclear => return Err(Unread::Ambiguous),
                }
            }
            Some((whole, zeros)) if zeros[1..].bytes().all(|byte| byte == b'0') => whole,
            _ => cell,
        };
        let groups: Vec<&str> = whole.split([',', ' ', '\u{a0}', '\u{202f}', '\'', '’', '_']).collect();
        let is_grouped =
            is_digits(groups[0], 1..=3) && groups[1..].iter().all(|group| is_digits(group, 3..=3));
        let number = match groups[..] {
            [_, _, ..] if is_grouped => groups.concat().parse().ok(),
            [only] => only.parse().ok().or_else(|| bouton::notation::number(only).ok()?.try_into().ok()),
            _ => None,
        };
        number.ok_or(Unread::NotWhole)
    }
}

fn is_digits(text: &str, lengths: impl std::ops::RangeBounds<usize>) -> bool {
    lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell stands where a number would, be it whole or not, or missing. Such a cell is no title.
pub fn is_number_like(cell: &str) -> bool {
    const MISSING: [&str; 9] = ["n/a", "na", "nan", "null", "none", "nil", "inf", "infinity", "∞"];
    let bare = cell.trim_start_matches(['\'', '+', '=', '-', '−', '~', '≈', '<', '>']);
    cell.starts_with('#')
        || MISSING.iter().any(|word| bare.eq_ignore_ascii_case(word))
        || bare.chars().all(|c| c.is_numeric() || c.is_whitespace() || ".,'’_+-*/^%?()".contains(c))
        || bare.parse::<f64>().is_ok()
}
