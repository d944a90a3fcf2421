//! Reads the values of heaps from an OEIS b-file, a CSV file or a plain list.
//!
//! Only titles and headings are passed over. From the first row that looks like data on, every row must be read.

mod number;
mod rows;

use std::path::Path;

use bouton::words::{counted, shortened};
use bouton::{Context, Error, Ruleset};
use bouton_host::input::not_text;

use number::{Style, Unread, is_number_like};
use rows::{Row, Rows};

use crate::failure::Failure;
use crate::incoming_lines::IncomingLines;

const HEAP_NAMES: [&str; 7] = ["heap", "n", "size", "heap size", "index", "i", "x"];
const VALUE_NAMES: [&str; 11] =
    ["value", "values", "grundy", "grundy value", "nimber", "nim-value", "outcome", "g", "g(n)", "a(n)", "y"];

/// Where the values are in a file.
pub struct Column<'a> {
    pub path: &'a Path,
    /// A heading, or a number from 1.
    pub name: Option<&'a str>,
    /// The heap of the first value, where the file does not say.
    pub from: Option<u64>,
    /// Whether P and N read as 0 and 1.
    pub outcomes: bool,
}

/// The columns of the heaps and of the values. A single row is all values.
struct Layout {
    heaps_at: Option<usize>,
    values_at: std::ops::Range<usize>,
}

impl Column<'_> {
    /// Heaps with their values, in ascending order.
    pub fn read(&self, context: &Context) -> Result<Vec<(u64, u64)>, Failure> {
        let mut lines = Vec::new();
        for line in IncomingLines::new(self.path, context) {
            let line = line?;
            let text = line.text.map_err(|error| {
                let refusal = self.fault(line.number, &format!("cannot be read: {}", error.message()));
                error.help().into_iter().fold(refusal, Error::with_help)
            })?;
            lines.push((line.number, text, line.blank_before));
        }
        context.check_clock().map_err(Failure::Stopped)?;
        let mut table = Rows::of(lines);
        if self.name.is_none_or(|name| name.parse::<usize>().is_err()) {
            table.drop_empty_columns();
        }
        Ok(self.list(&table)?)
    }

    fn fault(&self, line: u64, what: &str) -> Error {
        Error::new(format!("line {line} of `{}` {what}", self.path.display()))
    }

    fn outcome(&self, cell: &str) -> Option<u64> {
        match cell {
            "P" | "p" if self.outcomes => Some(0),
            "N" if self.outcomes => Some(1),
            _ => None,
        }
    }

    fn is_heading(&self, cell: &str) -> bool {
        let mut names = HEAP_NAMES.into_iter().chain(VALUE_NAMES).chain(self.name);
        names.any(|name| cell.eq_ignore_ascii_case(name))
            && self.outcome(cell).is_none()
            && !is_number_like(cell)
    }

    /// The index of the first row after the titles and headings.
    fn start(&self, rows: &[Row]) -> Option<usize> {
        let width = rows.last()?.cells.len();
        let is_datum =
            |cell: &String| !cell.is_empty() && (is_number_like(cell) || self.outcome(cell).is_some());
        let is_data = |row: &Row| {
            let data = row.cells.iter().filter(|cell| is_datum(cell)).count();
            let is_full = row.cells.len() >= width && !row.cells.iter().any(|cell| self.is_heading(cell));
            data == row.cells.iter().filter(|cell| !cell.is_empty()).count()
                || (is_full && (data > 1 || (row.cells.len() == width && is_datum(&row.cells[0]))))
        };
        let is_headings = |row: &Row| {
            let known = row.cells.iter().filter(|cell| self.is_heading(cell)).count();
            known > 1 || (known == 1 && row.cells.len() == 1 && width == 1)
        };
        // Numbers above the headings, such as a date, are titles too, unless they could be rows of the table.
        let is_like_rest = |row: &Row| {
            row.cells.len() == width && row.cells.iter().all(|cell| Style::USUAL.read(cell).is_ok())
        };
        let headed = rows.iter().take_while(|row| !is_like_rest(row)).position(is_headings).map(|at| at + 1);
        headed.or_else(|| rows.iter().position(is_data)).filter(|&start| start < rows.len())
    }

    fn layout(&self, headings: &[String], data: &[Row]) -> Result<Layout, Error> {
        let named = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| headings.iter().position(|heading| heading.eq_ignore_ascii_case(name)))
        };
        let (file, width) = (self.path.display(), data[0].cells.len());
        let (heaps_named, values_named) = (named(&HEAP_NAMES), named(&VALUE_NAMES));
        if self.name.is_none() && width > 2 && data.len() == 1 && values_named.is_none() {
            return Ok(Layout { heaps_at: None, values_at: 0..width });
        }
        let values_at = match (self.name, values_named) {
            (Some(name), _) => {
                named(&[name]).or_else(|| name.parse::<usize>().ok()?.checked_sub(1)).ok_or_else(|| {
                    Error::new(format!("`{file}` has no column called `{name}`"))
                        .with_help("give a heading, or a number from 1")
                })?
            }
            (None, Some(at)) => at,
            (None, None) if width == 2 && heaps_named == Some(1) => 0,
            (None, None) if width <= 2 => width - 1,
            (None, None) => {
                let error = self.fault(data[0].line, &format!("has {width} columns"));
                return Err(error.with_help("say which has the values with `--column`"));
            }
        };
        if self.name.is_none() && heaps_named == Some(values_at) {
            return Err(Error::new(format!("`{file}` has a column of heaps, but none of values")));
        }
        let heaps_at =
            heaps_named.or((width > 1 && self.from.is_none()).then_some(0)).filter(|&at| at != values_at);
        if heaps_at.is_some() && self.from.is_some() {
            return Err(Error::new(format!("`{file}` numbers its own heaps")).with_help("leave out `--from`"));
        }
        Ok(Layout { heaps_at, values_at: values_at..values_at + 1 })
    }

    fn number(&self, row: &Row, at: usize, style: Style) -> Result<u64, Error> {
        let Some(cell) = row.cells.get(at).filter(|cell| !cell.is_empty()) else {
            return Err(self.fault(row.line, &format!("has nothing in column {}", at + 1)));
        };
        style.read(cell).map_err(|unread| {
            let shown = shortened(cell, 30);
            match unread {
                _ if cell.contains(char::REPLACEMENT_CHARACTER) => {
                    not_text(self.fault(row.line, "has a cell that").message())
                }
                Unread::NotWhole => self.fault(
                    row.line,
                    &format!("has `{}` where a whole number should be", shown.escape_debug()),
                ),
                Unread::Ambiguous => self
                    .fault(row.line, &format!("has `{shown}`, whose point may mark decimals or thousands"))
                    .with_help("write the numbers without it"),
            }
        })
    }

    fn list(&self, Rows { rows, separator }: &Rows) -> Result<Vec<(u64, u64)>, Error> {
        let no_rows = || Error::new(format!("`{}` has no rows of numbers", self.path.display()));
        let (above, data) = rows.split_at(self.start(rows).ok_or_else(no_rows)?);
        let headings = above.last().map_or(&[][..], |row| &row.cells);
        let Layout { heaps_at, values_at } = self.layout(headings, data)?;
        let style = |columns: std::ops::Range<usize>| {
            let cells = data.iter().flat_map(|row| row.cells.iter().take(columns.end).skip(columns.start));
            Style::of(cells.map(String::as_str), *separator == Some(b';'))
        };
        let heaps_at = heaps_at.map(|at| (at, style(at..at + 1)));
        let (value_style, width) = (style(values_at.clone()), data[0].cells.len());
        let is_headed = headings.iter().any(|cell| self.is_heading(cell));
        let mut list = Vec::new();
        for row in data {
            // Without a column of heaps, a value that is passed over would shift all the rest.
            if let Some(blank) =
                row.blank_before.filter(|_| heaps_at.is_none() && (is_headed || !list.is_empty()))
            {
                let error = self.fault(blank, "is blank, where a value should be");
                return Err(error.with_help("fill it in, or remove it if no heap is missing"));
            }
            let is_longer = self.name.is_none() && row.cells.len() > width.max(headings.len());
            // Where only spaces part the cells, nothing shows which one is missing.
            let is_shorter =
                separator.is_none() && row.cells.len() < width && row.cells.len() >= values_at.end;
            if is_longer || is_shorter {
                let cells = counted(row.cells.len() as u64, "cell");
                return Err(
                    self.fault(row.line, &format!("has {cells}, but line {} has {width}", data[0].line))
                );
            }
            for at in values_at.clone() {
                let heap = match heaps_at {
                    Some((at, style)) => self.number(row, at, style)?,
                    None => self.from.unwrap_or(0) + list.len() as u64,
                };
                if heap > Ruleset::LARGEST_HEAP {
                    return Err(self.fault(row.line, "has a heap above 10^18"));
                }
                let outcome = row.cells.get(at).and_then(|cell| self.outcome(cell));
                list.push((heap, outcome.map_or_else(|| self.number(row, at, value_style), Ok)?));
            }
        }
        list.sort_by_key(|&(heap, _)| heap);
        Ok(list)
    }
}
