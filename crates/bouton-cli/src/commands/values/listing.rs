//! Writes the numbers of heaps as they are computed.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use bouton::{Convention, Ruleset, Stop};
use serde_json::json;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    /// The OEIS's: a heap and its value on each line
    Bfile,
    Json,
}

pub struct Listing {
    out: BufWriter<io::StdoutLock<'static>>,
    format: Format,
    from: u64,
    written: u64,
    /// For text: the entries on a line, and the widths of a heap and of an entry.
    per_line: u64,
    heap_width: usize,
    width: usize,
}

impl Listing {
    /// Entries of width 0 are letters, which follow each other without a gap.
    pub fn new(format: Format, heaps: RangeInclusive<u64>, (per_line, width): (u64, usize)) -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        Self {
            out,
            format,
            from: *heaps.start(),
            written: 0,
            per_line,
            heap_width: heaps.end().to_string().len(),
            width,
        }
    }

    /// `heading` says what one entry is.
    pub fn start(&mut self, heading: &str, rules: &Ruleset, convention: Convention) -> io::Result<()> {
        match self.format {
            Format::Csv => writeln!(self.out, "heap,{heading}"),
            Format::Json => {
                let (rules, misere, from) =
                    (json!(rules.to_string()), convention == Convention::Misere, self.from);
                let opener = if self.width == 0 { '"' } else { '[' };
                write!(self.out, r#"{{"rules":{rules},"misere":{misere},"from":{from},"{heading}s":{opener}"#)
            }
            Format::Text | Format::Bfile => Ok(()),
        }
    }

    pub fn next_heap(&self) -> u64 {
        self.from + self.written
    }

    pub fn push(&mut self, entry: &str) -> io::Result<()> {
        let (heap, is_first) = (self.next_heap(), self.written == 0);
        let Self { heap_width, width, .. } = *self;
        let mut digits = itoa::Buffer::new();
        let mut write =
            |pieces: &[&str]| pieces.iter().try_for_each(|piece| self.out.write_all(piece.as_bytes()));
        match self.format {
            Format::Csv if entry.contains(',') => write(&[digits.format(heap), ",\"", entry, "\"\n"])?,
            Format::Csv => write(&[digits.format(heap), ",", entry, "\n"])?,
            Format::Bfile => write(&[digits.format(heap), " ", entry, "\n"])?,
            Format::Json => write(&[if is_first || width == 0 { "" } else { "," }, entry])?,
            Format::Text => {
                if self.written.is_multiple_of(self.per_line) {
                    write!(self.out, "{}{heap:>heap_width$}: ", if is_first { "" } else { "\n" })?;
                }
                write!(self.out, "{}{entry:>width$}", if width == 0 { "" } else { " " })?;
            }
        }
        self.written += 1;
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(mut self, stopped: Option<&Stop>) -> io::Result<()> {
        if self.format == Format::Json {
            let (closer, to) =
                (if self.width == 0 { '"' } else { ']' }, (self.from..self.next_heap()).next_back());
            writeln!(self.out, r#"{closer},"to":{},"stopped":{}}}"#, json!(to), json!(stopped))?;
            return self.out.flush();
        } else if self.format == Format::Text && self.written > 0 {
            writeln!(self.out)?;
        }
        self.out.flush()?;
        stopped.map_or(Ok(()), |stop| {
            writeln!(io::stderr(), "The list ends before heap {}: {stop}.", self.next_heap())
        })
    }
}
