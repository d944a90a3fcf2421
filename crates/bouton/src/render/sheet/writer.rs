//! Writes a sheet one row at a time, so that it may be far larger than the memory.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, Content, Format, Layout, latex};
use crate::model::Outcome;

/// A sheet that is being written. It does no buffering of its own, apart from CSV.
pub struct Writer<W: Write> {
    layout: Layout,
    out: Output<W>,
    rows: u64,
}

enum Output<W: Write> {
    Csv(Box<csv::Writer<W>>),
    Markdown(W),
    Latex(W, latex::Tabular),
    /// A b-file has no gaps, so it ends for good at a term that is not known.
    Bfile {
        out: W,
        has_ended: bool,
    },
}

impl<W: Write> Writer<W> {
    /// Writes the headings. The format must be one that the layout [admits](Layout::admit).
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn new(layout: Layout, format: Format, mut out: W) -> io::Result<Self> {
        layout.admit(format).map_err(io::Error::other)?;
        let headings = layout.columns.iter().map(|column| column.heading.as_str());
        let out = match format {
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(out);
                let heading =
                    |text: &str| if text.parse::<i64>().is_ok() { text.to_owned() } else { inert(text) };
                csv.write_record(headings.map(heading)).map_err(plain_error)?;
                Output::Csv(Box::new(csv))
            }
            Format::Markdown => {
                let rule = |content| if content == Content::Number { "--:" } else { "---" };
                writeln!(out, "| {} |", headings.map(markdown).format(" | "))?;
                writeln!(out, "|{}|", layout.columns.iter().map(|column| rule(column.content)).format("|"))?;
                Output::Markdown(out)
            }
            Format::Latex => {
                let tabular = latex::Tabular::begin(&layout, &mut out)?;
                Output::Latex(out, tabular)
            }
            Format::Bfile => Output::Bfile { out, has_ended: false },
        };
        Ok(Self { layout, out, rows: 0 })
    }

    /// Writes a row, which has a cell for each column.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        self.rows += 1;
        match &mut self.out {
            Output::Csv(csv) => {
                let mut write = |cell: &Cell| match cell {
                    Cell::Text(text) => csv.write_field(inert(text)),
                    _ => csv.write_field(cell.text(&mut digits)),
                };
                cells
                    .iter()
                    .try_for_each(&mut write)
                    .and_then(|()| csv.write_record(None::<&[u8]>))
                    .map_err(plain_error)
            }
            Output::Markdown(out) => {
                writeln!(out, "| {} |", cells.iter().map(|cell| markdown(&cell.to_string())).format(" | "))
            }
            Output::Latex(out, tabular) => tabular.row(&self.layout, cells, out),
            Output::Bfile { out, has_ended } => {
                let (index, term) = self.layout.sequence.expect("the layout admits a b-file");
                let (mut more_digits, counted) = (itoa::Buffer::new(), Cell::from(self.rows));
                let term = match &cells[term] {
                    Cell::Outcome(Outcome::P) => "0",
                    Cell::Outcome(Outcome::N) => "1",
                    number @ (Cell::Number(_) | Cell::Digits(_)) => number.text(&mut more_digits),
                    _ => "",
                };
                *has_ended |= term.is_empty();
                let line = [index.map_or(&counted, |index| &cells[index]).text(&mut digits), " ", term, "\n"];
                line.iter().filter(|_| !*has_ended).try_for_each(|piece| out.write_all(piece.as_bytes()))
            }
        }
    }

    /// Hands on all that has been written.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.out {
            Output::Csv(csv) => csv.flush(),
            Output::Markdown(out) | Output::Latex(out, _) | Output::Bfile { out, .. } => out.flush(),
        }
    }

    /// Writes the end of the sheet.
    ///
    /// # Errors
    ///
    /// Those of the output.
    pub fn finish(mut self) -> io::Result<()> {
        if let Output::Latex(out, _) = &mut self.out {
            latex::end(out)?;
        }
        self.flush()
    }
}

/// The error of the output itself, so that a closed pipe is still known as one.
fn plain_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A spreadsheet would run text that starts like a formula. An apostrophe before it marks it as text.
fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<|&~$^@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
