//! Sheets as LaTeX that compiles in any document, with no package.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Cell, Content, Layout};

/// A `tabular` cannot break across pages, so a new one starts after about so many lines.
const LINES: usize = 36;
/// The share of the width of the text that the columns of prose have between them, and the characters of prose that
/// this holds on a line.
const PROSE_WIDTH: f64 = 0.45;
const PROSE_CHARACTERS: usize = 30;

/// The `tabular` that is open.
pub(super) struct Tabular {
    lines: usize,
}

impl Tabular {
    pub(super) fn begin(layout: &Layout, out: &mut impl Write) -> io::Result<Self> {
        let kinds = layout.columns.iter().map(|column| match column.content {
            Content::Number => "r".to_owned(),
            Content::Text => "l".to_owned(),
            Content::Prose => format!("p{{{:.2}\\linewidth}}", PROSE_WIDTH / prose_columns(layout) as f64),
        });
        writeln!(out, "\\noindent\\begin{{tabular}}{{{}}}\n\\hline", kinds.format(""))?;
        let headings = layout.columns.iter().map(|column| set(&column.heading, column.content));
        writeln!(out, "{} \\\\\n\\hline", headings.format(" & "))?;
        Ok(Self { lines: 0 })
    }

    pub(super) fn row(&mut self, layout: &Layout, cells: &[Cell], out: &mut impl Write) -> io::Result<()> {
        let cells =
            cells.iter().zip(&layout.columns).map(|(cell, column)| (cell.to_string(), column.content));
        let cells = cells.collect_vec();
        let prose = cells.iter().filter(|(_, content)| *content == Content::Prose);
        let lines = prose
            .map(|(text, _)| (text.len() * prose_columns(layout)).div_ceil(PROSE_CHARACTERS))
            .fold(1, usize::max);
        if self.lines > 0 && self.lines + lines > LINES {
            end(out)?;
            writeln!(out, "\n\\medskip")?;
            *self = Self::begin(layout, out)?;
        }
        self.lines += lines;
        writeln!(out, "{} \\\\", cells.iter().map(|(text, content)| set(text, *content)).format(" & "))
    }
}

pub(super) fn end(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\\hline\n\\end{{tabular}}")
}

fn prose_columns(layout: &Layout) -> usize {
    layout.columns.iter().filter(|column| column.content == Content::Prose).count()
}

/// A cell or a heading. A negative number gets a true minus sign.
fn set(text: &str, content: Content) -> String {
    let is_negative = text
        .strip_prefix('-')
        .is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()));
    if is_negative && content == Content::Number { format!("${text}$") } else { escaped(text) }
}

/// Text that prints as it reads. A character that the standard fonts lack is written as its code.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    for c in text.chars() {
        // These pairs would be set as one dash, quotation mark or inverted sign.
        if matches!((previous, c), ('-', '-') | ('\'', '\'') | (',', ',')) {
            escaped.push_str("{}");
        }
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // After the `\\` of the row before, these would be read as its options.
            '[' | '*' => escaped.extend(['{', c, '}']),
            _ if let Some(command) = command(c) => escaped.push_str(command),
            _ if c.is_control() || c.is_whitespace() => escaped.push(' '),
            _ if c.is_ascii() || is_accented(c) => escaped.push(c),
            _ => escaped.push_str(&format!("{{[}}U+{:04X}]", u32::from(c))),
        }
        previous = c;
    }
    escaped
}

/// The letters of Latin-1 that LaTeX's first font encoding can build.
fn is_accented(c: char) -> bool {
    matches!(c, 'À'..='ÿ') && !"Ð×Þð÷þ".contains(c)
}

fn command(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => "\\textbackslash{}",
        '^' => "\\textasciicircum{}",
        '~' => "\\textasciitilde{}",
        '<' => "\\textless{}",
        '>' => "\\textgreater{}",
        '|' => "\\textbar{}",
        '"' => "\\texttt{\\char34}",
        '`' => "\\textasciigrave{}",
        '’' => "'",
        '–' => "--",
        '…' => "\\ldots{}",
        '−' => "$-$",
        '×' => "$\\times$",
        '·' => "$\\cdot$",
        '→' => "$\\to$",
        '≤' => "$\\le$",
        '≥' => "$\\ge$",
        '≠' => "$\\ne$",
        'φ' => "$\\varphi$",
        _ => return None,
    })
}
