//! Results as people and as programs read them.

use std::io::{self, Write};

use bouton::figure::Rgb;
use bouton::words::{brief, count, counted, shortened};
use bouton::{Answer, BigUint, Outcome};
use serde::Serialize;
use textwrap::core::display_width;

const WIDEST: usize = 100;
/// Positions longer than this are shown cut short; `--json` has them whole.
const LONGEST_POSITION: usize = 400;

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

pub fn answer(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let convention = if answer.misere { "  (misère play)" } else { "" };
    writeln!(out, "{}{convention}", shortened(&answer.position, LONGEST_POSITION))?;
    paragraphs(out, &verdict(answer))?;
    let width = answer.winning_moves.iter().map(|winning| winning.name.len()).max().unwrap_or(0).min(40);
    for winning in &answer.winning_moves {
        writeln!(out, "  {:width$}  →  {}", winning.name, shortened(&winning.to, LONGEST_POSITION))?;
    }
    if let Some(grundy) = &answer.grundy {
        writeln!(out, "{} value: {}", if answer.misere { "Misère Grundy" } else { "Grundy" }, grundy)?;
    }
    writeln!(out)?;
    paragraphs(out, &answer.reason)?;
    out.flush()
}

fn verdict(answer: &Answer) -> String {
    let of_all =
        answer.legal_moves.as_ref().map(|moves| format!(" of {}", spelled(moves))).unwrap_or_default();
    let wins = "N: the player to move wins";
    match (answer.outcome, &answer.winning_moves[..]) {
        (Outcome::Unknown, _) => "Unknown: it is not decided who wins.".to_owned(),
        (Outcome::P, _) => "P: the player to move loses.".to_owned(),
        (Outcome::N, []) => format!("{wins}."),
        (Outcome::N, [only]) if answer.complete => {
            format!("{wins} by {}, the only winning move{of_all}.", only.phrase)
        }
        (Outcome::N, [one]) => format!("{wins} by {}.", one.phrase),
        (Outcome::N, all) if answer.complete => {
            format!("{wins}, with {} winning moves{of_all}.", spelled(&all.len().into()))
        }
        (Outcome::N, some) => format!("{wins}, with at least these {}.", counted(some.len() as u64, "move")),
    }
}

/// A count as prose has it: in words up to twelve.
fn spelled(number: &BigUint) -> String {
    const WORDS: [&str; 13] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    match u64::try_from(number) {
        Ok(small) => WORDS.get(small as usize).map_or_else(|| count(small), |&word| word.to_owned()),
        Err(_) => brief(number),
    }
}
