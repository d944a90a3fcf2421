//! The lines of a file, without their comments.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use bouton::Error;
use encoding_rs::{Decoder, UTF_8};

use super::{cells, not_text, unreadable};

/// The longest line that is read, in bytes.
const LONGEST_LINE: usize = 256 << 20;

/// A line with something on it.
pub struct Line {
    /// Counted from 1, blank lines included.
    pub number: u64,
    /// All but its comment. It is an error if the line is too long, or is no text.
    pub text: Result<String, Error>,
    /// The first blank line between this one and the one before, if there is any.
    pub blank_before: Option<u64>,
}

impl Line {
    /// The line as one position, move or game, whichever cells a spreadsheet has cut it into.
    pub fn entry(self) -> Result<String, Error> {
        cells::joined(&self.text?)
    }
}

/// The lines of a file, each handed over as soon as it has arrived.
pub struct Lines {
    name: String,
    source: BufReader<Box<dyn Read + Send>>,
    /// There is none after the end of the file.
    decoder: Option<Decoder>,
    decoded: String,
    /// How much of `decoded` has been handed over.
    used: usize,
    number: u64,
    /// Whether the last line ended in CR, so that an LF now belongs to it.
    after_return: bool,
}

impl Lines {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.as_os_str().to_str().is_some_and(|path| path.trim() == "-") {
            return Ok(Self::of("standard input".to_owned(), Box::new(io::stdin())));
        }
        let name = format!("`{}`", path.display());
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self::of(name, Box::new(file)))
    }

    fn of(name: String, source: Box<dyn Read + Send>) -> Self {
        let (source, decoder) = (BufReader::new(source), Some(UTF_8.new_decoder()));
        Self { name, source, decoder, decoded: String::new(), used: 0, number: 0, after_return: false }
    }

    /// The text that has arrived and is not yet used. It is empty only at the end of the file.
    fn fill(&mut self) -> io::Result<&str> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.used == self.decoded.len()) {
            let bytes = self.source.fill_buf()?;
            let is_last = bytes.is_empty();
            self.decoded.clear();
            self.decoded.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.decoded, is_last);
            self.source.consume(read);
            self.used = 0;
            self.decoder.take_if(|_| is_last);
        }
        Ok(&self.decoded[self.used..])
    }

    /// The text up to the next LF, CR or CRLF. Past [`LONGEST_LINE`] it is dropped.
    fn raw_line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        loop {
            let after_return = std::mem::take(&mut self.after_return);
            let text = self.fill()?;
            if text.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            } else if after_return && text.starts_with('\n') {
                self.used += 1;
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', text.as_bytes());
            let length = end.unwrap_or(text.len());
            if line.len() <= LONGEST_LINE {
                line.push_str(&text[..length]);
            }
            self.after_return = text[length..].starts_with('\r');
            self.used += length + usize::from(end.is_some());
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut blank_before = None;
        loop {
            let line = match self.raw_line().transpose()? {
                Ok(line) => line,
                Err(error) => return Some(Err(unreadable(&self.name, &error))),
            };
            self.number += 1;
            // Files that were joined have byte-order marks within, and old ones end in a mark of their own.
            let whole = line.trim_matches(['\u{feff}', '\u{200b}', '\u{1a}']);
            let content = uncommented(whole);
            let text = if line.len() > LONGEST_LINE {
                Err(Error::new(format!("a line may have at most {} MiB", LONGEST_LINE >> 20)))
            } else if content.contains('\0') {
                Err(not_text("the line"))
            } else if content.starts_with("```") {
                continue;
            } else if content.chars().all(|c| c.is_whitespace() || ",;\"".contains(c)) {
                blank_before = blank_before.or((content.len() == whole.len()).then_some(self.number));
                continue;
            } else {
                Ok(content.to_owned())
            };
            return Some(Ok(Line { number: self.number, text, blank_before }));
        }
    }
}

/// A line up to its comment. A spreadsheet's error, such as `#N/A` or `#DIV/0!`, is none: its row must not vanish.
fn uncommented(line: &str) -> &str {
    let is_error = |after_mark: &str| {
        let rest = after_mark.trim_start_matches(|c: char| c.is_uppercase() || "/0".contains(c));
        let name = &after_mark[..after_mark.len() - rest.len()];
        ["N/A", "N/D", "N/B", "NV"].contains(&name) || (!name.is_empty() && rest.starts_with(['!', '?']))
    };
    // Neither is a hole in a board, such as `..#/#..`.
    let is_hole = |at: usize| {
        let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c);
        let (before, after) =
            (line[..at].rsplit(is_gap).next().unwrap_or(""), line[at..].split(is_gap).next().unwrap_or(""));
        let is_board = before.chars().chain(after.chars()).all(|c| ".#/xXLRTB".contains(c));
        is_board && (before.contains(['.', '/']) || after.contains('/') && after.contains('.'))
    };
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    marks.find(|&at| !is_error(&line[at + 1..]) && !is_hole(at)).map_or(line, |at| &line[..at])
}
