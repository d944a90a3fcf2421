//! Results as people and as programs read them.

use std::io::{self, Write};

use bouton::render::Rgb;
use serde::Serialize;
use textwrap::core::display_width;

/// Longer lines are harder to read, however wide the terminal is.
const WIDEST: usize = 100;

/// Writes one JSON object on a line.
pub fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)?;
    out.flush()
}

/// Prints a result as JSON, or else as its `words`.
pub fn result(as_json: bool, value: &impl Serialize, words: &str) -> io::Result<()> {
    let mut out = io::BufWriter::new(anstream::stdout().lock());
    if as_json { json(&mut out, value) } else { paragraphs(&mut out, words).and_then(|()| out.flush()) }
}

/// The characters in a line.
pub fn width() -> usize {
    textwrap::termwidth().clamp(40, WIDEST)
}

/// Writes text wrapped to the terminal. Indented lines are tables, and stay as they are.
pub fn paragraphs(out: &mut impl Write, text: &str) -> io::Result<()> {
    let options = textwrap::Options::new(width())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    text.lines().try_for_each(|line| match line.starts_with(' ') {
        true => writeln!(out, "{line}"),
        false => writeln!(out, "{}", textwrap::fill(line, &options)),
    })
}

/// Rows in indented columns, each set to the left or the right as its `<` or `>` says.
pub fn table<const N: usize>(sides: &str, rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(sides.chars()).filter(|&((_, width), _)| width > 0).map(
            |((cell, width), side)| {
                let padding = " ".repeat(width - display_width(cell));
                if side == '>' { format!("  {padding}{cell}") } else { format!("  {cell}{padding}") }
            },
        );
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Text in a colour, where [`result`] prints to a terminal that has colours.
pub fn coloured(text: &str, Rgb(red, green, blue): Rgb) -> String {
    // Black and white would vanish on some background.
    if text.is_empty() || (red == green && green == blue) {
        text.to_owned()
    } else {
        format!("\x1b[38;2;{red};{green};{blue}m{text}\x1b[0m")
    }
}

/// Text that stands back, on a terminal that can show that.
pub fn faint(text: &str) -> String {
    format!("\x1b[2m{text}\x1b[0m")
}

/// Somebody's text, without the characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    let turns_text_round = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || turns_text_round(c), " ")
}

pub fn warn(warning: Option<String>) {
    // A warning that cannot be written is no reason to fail.
    warning.map(|warning| paragraphs(&mut io::stderr(), &format!("warning: {}", printable(&warning))));
}
