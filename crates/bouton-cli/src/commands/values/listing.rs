//! Writes the numbers of heaps as they are computed.

use std::io::{self, BufWriter, StdoutLock, Write};

use bouton::render::sheet::{Cell, Layout, Writer};
use bouton::{Convention, Outcome, Stop};
use bouton_api::Heaps;
use serde_json::json;

use crate::rows::{self, Printing};

type Stdout = BufWriter<StdoutLock<'static>>;

/// What is listed for each heap.
#[derive(Clone, Copy)]
pub enum Entries {
    /// Its value, in about so many characters.
    Values(usize),
    Outcomes,
    Genera,
    /// The heap itself, if it has this outcome.
    Only(Outcome),
}

enum Output {
    Text(Stdout),
    Json(Stdout),
    Sheet(Writer<Stdout>),
}

pub struct Listing {
    out: Output,
    entries: Entries,
    from: u64,
    /// The heaps that have been looked at, and the entries that have been written.
    seen: u64,
    written: u64,
    heap_width: usize,
}

impl Listing {
    pub fn start(printing: &Printing, heaps: &Heaps, entries: Entries, layout: Layout) -> io::Result<Self> {
        let (from, mut stdout) = (*heaps.range.start(), rows::stdout());
        let out = match printing.sheet() {
            Some(format) => Output::Sheet(Writer::new(layout, format, stdout)?),
            None if printing.is_json() => {
                let (rules, misere) =
                    (json!(heaps.rules.to_string()), heaps.convention == Convention::Misere);
                let opening = match entries {
                    Entries::Outcomes => r#""outcomes":""#,
                    Entries::Only(_) => r#""heaps":["#,
                    Entries::Values(_) | Entries::Genera => r#""values":["#,
                };
                write!(stdout, r#"{{"rules":{rules},"misere":{misere},"from":{from},{opening}"#)?;
                Output::Json(stdout)
            }
            None => Output::Text(stdout),
        };
        Ok(Self { out, entries, from, seen: 0, written: 0, heap_width: heaps.range.end().to_string().len() })
    }

    pub fn next_heap(&self) -> u64 {
        self.from + self.seen
    }

    /// Takes the entry of the next heap.
    #[inline]
    pub fn push(&mut self, entry: &Cell) -> io::Result<()> {
        let (heap, is_first) = (self.next_heap(), self.written == 0);
        self.seen += 1;
        let heap_cell = Cell::from(heap);
        // The entry is only borrowed, since moving it for each heap slows a long list.
        let (shown, has_heap_column) = match self.entries {
            Entries::Only(outcome) if *entry != outcome.into() => return Ok(()),
            Entries::Only(_) => (&heap_cell, false),
            _ => (entry, true),
        };
        let mut digits = itoa::Buffer::new();
        let text = shown.text(&mut digits);
        self.written += 1;
        match &mut self.out {
            Output::Sheet(writer) if has_heap_column => writer.row(&[heap.into(), entry.clone()]),
            Output::Sheet(writer) => writer.row(&[heap.into()]),
            Output::Json(out) if is_first || matches!(self.entries, Entries::Outcomes) => {
                out.write_all(text.as_bytes())
            }
            Output::Json(out) => out.write_all(b",").and_then(|()| out.write_all(text.as_bytes())),
            Output::Text(out) => {
                let (per_line, width) = match self.entries {
                    Entries::Values(width) => (10, width),
                    Entries::Outcomes => (50, 0),
                    Entries::Genera => (5, 11),
                    Entries::Only(_) => ((90 / (self.heap_width as u64 + 1)).min(10), self.heap_width),
                };
                let starts_line = (self.written - 1).is_multiple_of(per_line);
                if starts_line && !is_first {
                    writeln!(out)?;
                }
                if starts_line && has_heap_column {
                    write!(out, "{heap:>0$}: ", self.heap_width)?;
                }
                write!(out, "{}{text:>width$}", if width == 0 { "" } else { " " })
            }
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.out {
            Output::Text(out) | Output::Json(out) => out.flush(),
            Output::Sheet(writer) => writer.flush(),
        }
    }

    pub fn finish(self, stopped: Option<&Stop>) -> io::Result<()> {
        let end = self.next_heap();
        match self.out {
            Output::Json(mut out) => {
                let closer = if let Entries::Outcomes = self.entries { '"' } else { ']' };
                writeln!(
                    out,
                    r#"{closer},"to":{},"stopped":{}}}"#,
                    json!((self.from..end).next_back()),
                    json!(stopped)
                )?;
                return out.flush();
            }
            Output::Text(mut out) => {
                out.write_all(if self.written > 0 { b"\n" } else { b"" }).and(out.flush())?
            }
            Output::Sheet(writer) => writer.finish()?,
        }
        // Bad input is reported as an error, once the list has been closed.
        let stopped = stopped.filter(|stop| !matches!(stop, Stop::Invalid(_)));
        stopped.map_or(Ok(()), |stop| writeln!(io::stderr(), "The list ends before heap {end}: {stop}."))
    }
}
