//! Graphs as files hold them.

use std::fmt::Write;

use super::read::is_name_character;
use crate::model::Error;
use crate::util::words::shortened;

/// What the two columns are called where a spreadsheet or a program has named them.
const HEADINGS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

/// The graph in the text of a file, in the notation.
///
/// The file is one graph6 code, or a list with an edge or a vertex on each line. The two ends of an edge may be parted
/// by spaces, a comma or a semicolon, and what follows them, such as a weight, is ignored. A line may also hold edges
/// in the notation. `#` and `%` start a comment.
///
/// ```
/// assert_eq!(bouton::graph_of_file("source,target\n1,2\n2,3  # the last\n4\n")?, "1-2 2-3 4");
/// # Ok::<(), bouton::Error>(())
/// ```
///
/// # Errors
///
/// The error names the first line that is none of these.
pub fn graph_of_file(text: &str) -> Result<String, Error> {
    let lines = (1u64..).zip(
        text.lines()
            .flat_map(|line| line.split('\r'))
            .map(|line| line.split(['#', '%']).next().unwrap_or_default().trim()),
    );
    let mut lines = lines.filter(|(_, line)| line.contains(|c| !is_separator(c))).peekable();
    let Some(&(_, first)) = lines.peek() else { return Err(Error::new("it holds no graph")) };
    if is_code(first) {
        return match lines.nth(1) {
            Some(_) => {
                Err(Error::new("it holds several graph6 codes").with_help("give one graph to a position"))
            }
            None => Ok(format!("graph6:{first}")),
        };
    }
    let columns: Vec<String> =
        cells(first).take(2).map(|cell| cell.to_lowercase().replace([' ', '_'], "")).collect();
    lines.next_if(|_| HEADINGS.iter().any(|heading| *columns == *heading));
    let mut graph = String::with_capacity(text.len());
    for (number, line) in lines {
        let mut cells = cells(line);
        let is_name = |cell: &&str| cell.chars().all(is_name_character);
        let written = match (cells.next(), cells.next(), cells.next()) {
            (Some(vertex), None, _) if is_name(&vertex) => write!(graph, " {vertex}"),
            (Some(from), Some(to), rest) if is_name(&from) && is_name(&to) && is_data(rest, cells.next()) => {
                write!(graph, " {from}-{to}")
            }
            (Some(one), next, _) if [Some(one), next].into_iter().flatten().any(has_link) => {
                write!(graph, " {line}")
            }
            _ => {
                let error = Error::new(format!(
                    "line {number}, `{}`, is no edge",
                    shortened(line, 40).escape_debug()
                ));
                return Err(
                    error.with_help("a line has the names of two vertices, each of letters, digits and `_`")
                );
            }
        };
        written.expect("a string takes any text");
    }
    Ok(graph.strip_prefix(' ').unwrap_or(super::read::EMPTY).to_owned())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{1a}' | '\0')
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|cell| !cell.is_empty())
}

/// Whether what follows an edge is a weight or NetworkX's attributes. A longer row would be a list of neighbours.
fn is_data(third: Option<&str>, fourth: Option<&str>) -> bool {
    third.is_none_or(|third| third.starts_with('{') || (third.parse::<f64>().is_ok() && fourth.is_none()))
}

fn has_link(cell: &str) -> bool {
    ["-", "--", "->"].contains(&cell)
        || cell.char_indices().any(|(at, c)| c == '→' || c == '–' || (c == '-' && at > 0))
}

/// Whether a line is a code of nauty's, and not the name of a vertex.
fn is_code(line: &str) -> bool {
    let limit = crate::engine::notation::MAX_NUMBERS;
    line.starts_with(">>") || canonaut::graph6::parse_record_limited(line.as_bytes(), limit).is_ok()
}
