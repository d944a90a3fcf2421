//! Rows on standard output as they come: aligned for the eye, or in a format to take away.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::time::{Duration, Instant};

use bouton::render::sheet::{Cell, Content, Format, Layout, Sheet, Writer};
use bouton::words::shortened;
use textwrap::core::display_width;

use crate::show;

/// Rows are held back for so long, or until they are so many, so that the widths of the columns are known.
const HOLDING_TIME: Duration = Duration::from_millis(500);
const MAX_HELD: usize = 2_000;

type Stdout = BufWriter<StdoutLock<'static>>;

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Style {
    Text,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    /// The OEIS's: an index and a number on each line
    #[value(alias = "b-file")]
    Bfile,
    Json,
}

/// How a result that has rows and columns is printed.
#[derive(clap::Args)]
pub struct Printing {
    /// How to write the result [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Style>,

    /// Print the result as JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Printing {
    pub fn is_json(&self) -> bool {
        self.json || self.format == Some(Style::Json)
    }

    /// The format to take away, if one is asked for.
    pub fn sheet(&self) -> Option<Format> {
        match self.format? {
            Style::Csv => Some(Format::Csv),
            Style::Markdown => Some(Format::Markdown),
            Style::Latex => Some(Format::Latex),
            Style::Bfile => Some(Format::Bfile),
            Style::Text | Style::Json => None,
        }
    }

    /// For a result that is no sequence: refuses a b-file before the work is done.
    pub fn without_sequence(&self) -> Result<&Self, bouton::Error> {
        self.sheet().map_or(Ok(()), |format| Layout::new([]).admit(format)).map(|()| self)
    }
}

pub fn stdout() -> Stdout {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub enum Rows {
    Aligned(Aligned),
    Sheet(Writer<Stdout>),
}

impl Rows {
    /// Without a format, the rows are aligned.
    pub fn new(layout: Layout, format: Option<Format>) -> io::Result<Self> {
        Ok(match format {
            Some(format) => Self::Sheet(Writer::new(layout, format, stdout())?),
            None => Self::Aligned(Aligned::new(layout)),
        })
    }

    /// Prints a whole sheet.
    pub fn print(Sheet { layout, mut rows }: Sheet, format: Option<Format>) -> io::Result<()> {
        let mut out = Self::new(layout, format)?;
        rows.try_for_each(|row| out.push(&row))?;
        out.finish()
    }

    pub fn push(&mut self, cells: &[Cell]) -> io::Result<()> {
        match self {
            Self::Aligned(aligned) => aligned.push(cells.iter().map(Cell::to_string)),
            Self::Sheet(writer) => writer.row(cells),
        }
    }

    /// Shows the rows so far, unless they are still being held back.
    pub fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Aligned(aligned) if aligned.started.elapsed() < HOLDING_TIME => Ok(()),
            Self::Aligned(aligned) => aligned.release(),
            Self::Sheet(writer) => writer.flush(),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Aligned(mut aligned) => aligned.release(),
            Self::Sheet(writer) => writer.finish(),
        }
    }
}

/// Indented columns. A column widens when a later cell needs that, and never narrows.
pub struct Aligned {
    out: Stdout,
    contents: Vec<Content>,
    widths: Vec<usize>,
    held: Vec<Vec<String>>,
    started: Instant,
}

impl Aligned {
    fn new(layout: Layout) -> Self {
        let contents = layout.columns.iter().map(|column| column.content).collect();
        let widths = vec![0; layout.columns.len()];
        let mut aligned = Self { out: stdout(), contents, widths, held: Vec::new(), started: Instant::now() };
        aligned.hold(layout.columns.into_iter().map(|column| column.heading));
        aligned
    }

    fn hold(&mut self, cells: impl Iterator<Item = String>) {
        /// Prose is cut short here, so that a row keeps to about one line. The other formats have it whole.
        const LONGEST_PROSE: usize = 40;
        let last = self.contents.len() - 1;
        let shown = |(index, cell): (usize, String)| match self.contents[index] {
            Content::Prose if index < last || cell.len() > 4 * LONGEST_PROSE => {
                shortened(&show::printable(&cell), LONGEST_PROSE)
            }
            _ => show::printable(&cell),
        };
        let row: Vec<String> = cells.enumerate().map(shown).collect();
        self.widths.iter_mut().zip(&row).for_each(|(width, cell)| *width = display_width(cell).max(*width));
        self.held.push(row);
    }

    fn push(&mut self, cells: impl Iterator<Item = String>) -> io::Result<()> {
        self.hold(cells);
        if self.held.len() >= MAX_HELD { self.release() } else { Ok(()) }
    }

    fn release(&mut self) -> io::Result<()> {
        let mut line = String::new();
        for row in self.held.drain(..) {
            line.clear();
            for ((cell, &width), &content) in row.iter().zip(&self.widths).zip(&self.contents) {
                let padding = " ".repeat(width - display_width(cell));
                line.extend(if content == Content::Number {
                    ["  ", &padding, cell]
                } else {
                    ["  ", cell, &padding]
                });
            }
            writeln!(self.out, "{}", line.trim_end())?;
        }
        self.out.flush()
    }
}
