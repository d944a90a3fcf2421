//! Results in rows and columns, and the one writer that turns them into CSV, Markdown, LaTeX or a b-file.
//!
//! ```
//! use bouton::render::sheet::{Column, Format, Layout, Sheet};
//!
//! let layout = Layout::new([Column::number("n"), Column::text("rules")]);
//! let sheet = Sheet::new(layout, [vec![3u64.into(), "subtract:1,2".into()]]);
//! assert_eq!(sheet.into_text(Format::Csv)?, "n,rules\n3,\"subtract:1,2\"\n");
//! # Ok::<(), bouton::Error>(())
//! ```

mod latex;
mod writer;

use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
pub use writer::Writer;

use crate::model::{Error, Outcome};

/// How a sheet is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "SheetFormat")]
#[non_exhaustive]
pub enum Format {
    /// Comma-separated values, with a line of headings.
    Csv,
    /// A table of GitHub's Markdown.
    Markdown,
    /// One or more `tabular` environments, which need no package.
    Latex,
    /// The format of the OEIS: an index and a number on each line.
    Bfile,
}

/// One entry of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A whole number.
    Number(i128),
    /// The digits of a whole number of any size.
    Digits(String),
    /// Who wins. A b-file has 0 for P and 1 for N.
    Outcome(Outcome),
    /// Text, which stays text in every format.
    Text(String),
}

/// What a column holds, which decides how it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// Numbers, set to the right.
    Number,
    /// Short text, set to the left.
    Text,
    /// Text that may need several lines.
    Prose,
}

/// A column of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its heading.
    pub heading: String,
    /// What it holds.
    pub content: Content,
}

/// The columns of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// From the left.
    pub columns: Vec<Column>,
    /// If the sheet is a sequence: the column of its indices, unless they count from 1, and that of its terms.
    sequence: Option<(Option<usize>, usize)>,
}

/// A layout with its rows, which may be made one at a time.
pub struct Sheet {
    /// The columns.
    pub layout: Layout,
    /// The rows, each with a cell for each column.
    pub rows: Box<dyn Iterator<Item = Vec<Cell>> + Send>,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Csv, Self::Markdown, Self::Latex, Self::Bfile];
}

impl Column {
    /// A column of numbers.
    pub fn number(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), content: Content::Number }
    }

    /// A column of short text.
    pub fn text(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), content: Content::Text }
    }

    /// A column of text that may need several lines.
    pub fn prose(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), content: Content::Prose }
    }
}

impl Layout {
    /// These columns, which are no sequence.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), sequence: None }
    }

    /// The same, as a sequence whose terms are in one column. Without a column of indices they count from 1.
    #[must_use]
    pub fn with_sequence(self, index: Option<usize>, term: usize) -> Self {
        Self { sequence: Some((index, term)), ..self }
    }

    /// Refuses a format that cannot hold such a sheet.
    ///
    /// # Errors
    ///
    /// Only a sequence can be a b-file.
    pub fn admit(&self, format: Format) -> Result<(), Error> {
        if format == Format::Bfile && self.sequence.is_none() {
            let error = Error::new("a b-file holds one sequence of whole numbers, and this result is none");
            return Err(error.with_help("CSV holds any table"));
        }
        Ok(())
    }
}

impl Sheet {
    /// A sheet with these rows.
    pub fn new(layout: Layout, rows: impl IntoIterator<Item = Vec<Cell>, IntoIter: Send + 'static>) -> Self {
        Self { layout, rows: Box::new(rows.into_iter()) }
    }

    /// Writes all the rows. The format must be one that the layout [admits](Layout::admit).
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn write(mut self, format: Format, out: impl std::io::Write) -> std::io::Result<()> {
        let mut writer = Writer::new(self.layout, format, out)?;
        self.rows.try_for_each(|row| writer.row(&row))?;
        writer.finish()
    }

    /// The whole sheet as text.
    ///
    /// # Errors
    ///
    /// As [`Layout::admit`].
    pub fn into_text(self, format: Format) -> Result<String, Error> {
        self.layout.admit(format)?;
        let mut bytes = Vec::new();
        self.write(format, &mut bytes).expect("a list of bytes takes any output");
        Ok(String::from_utf8(bytes).expect("all cells are text"))
    }
}

impl Cell {
    /// The cell as plain text. `digits` is room for a number.
    #[inline]
    pub fn text<'a>(&'a self, digits: &'a mut itoa::Buffer) -> &'a str {
        match self {
            Self::Empty => "",
            Self::Number(number) => match u64::try_from(*number) {
                Ok(word) => digits.format(word),
                Err(_) => digits.format(*number),
            },
            Self::Digits(text) | Self::Text(text) => text,
            Self::Outcome(Outcome::P) => "P",
            Self::Outcome(Outcome::N) => "N",
            Self::Outcome(Outcome::Unknown) => "unknown",
        }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.text(&mut itoa::Buffer::new()))
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Number(number.into())
    }
}

impl From<i64> for Cell {
    fn from(number: i64) -> Self {
        Self::Number(number.into())
    }
}

impl From<&BigInt> for Cell {
    fn from(number: &BigInt) -> Self {
        number.try_into().map_or_else(|_| Self::Digits(number.to_string()), Self::Number)
    }
}

impl From<&BigUint> for Cell {
    fn from(number: &BigUint) -> Self {
        number.try_into().map_or_else(|_| Self::Digits(number.to_string()), Self::Number)
    }
}

impl From<Outcome> for Cell {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(outcome)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(content: Option<T>) -> Self {
        content.map_or(Self::Empty, Into::into)
    }
}
