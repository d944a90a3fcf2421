//! The cells of a line that a spreadsheet has written.

use bouton::Error;
use bouton::words::shortened;

use super::not_text;

/// The cells of a line, without their quotes and the spaces around them.
pub fn cells(line: &str, separator: u8) -> Vec<String> {
    // Setting up a reader costs far more than a line does, and only quotes need one.
    if !line.contains('"') {
        return line.split(char::from(separator)).map(|cell| cell.trim().to_owned()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .trim(csv::Trim::All)
        .buffer_capacity(256)
        .from_reader(line.trim_start_matches(' ').as_bytes());
    reader
        .records()
        .flatten()
        .flat_map(|record| record.iter().map(str::to_owned).collect::<Vec<_>>())
        .collect()
}

/// A line as the notation reads it. Commas are left to the notation, unless quotes show that they part cells.
pub(super) fn joined(line: &str) -> Result<String, Error> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err(not_text("the line"));
    }
    let line = line.replace(['“', '”'], "\"");
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    if line
        .as_bytes()
        .windows(3)
        .any(|three| three[1] == b'"' && three[0].is_ascii_digit() && three[2].is_ascii_digit())
    {
        return Err(Error::new("a quote stands within a number"));
    }
    let Some(separator) = separator(line) else { return Ok(line.to_owned()) };
    let cells = cells(line, separator);
    if let Some(cell) = cells.iter().find(|cell| is_grouped(cell.trim_end_matches([',', ';']))) {
        let error = Error::new(format!("the cell `{}` may be one number or several", shortened(cell, 40)));
        return Err(error.with_help("leave out its commas, or give each number a cell"));
    }
    if !line.contains('"') {
        return Ok(line.to_owned());
    }
    let last = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
    let is_number = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit());
    let hole = (2..last).find(|&at| cells[at].is_empty() && is_number(&cells[at - 1]));
    match hole.filter(|_| separator != b' ') {
        Some(at) => Err(Error::new(format!("cell {} is empty, so a number is missing", at + 1))),
        None => Ok(cells.join(" ").trim().to_owned()),
    }
}

/// What parts the cells: the mark beside the first quoted cell, or else a tab or a semicolon.
fn separator(line: &str) -> Option<u8> {
    let Some((before, quoted)) = line.split_once('"') else {
        return [b'\t', b';'].into_iter().find(|mark| line.as_bytes().contains(mark));
    };
    let after = quoted.split_once('"').and_then(|(_, after)| after.bytes().next());
    before.bytes().next_back().or(after).map_or(Some(b','), |mark| b",;\t ".contains(&mark).then_some(mark))
}

/// Whether a cell is a number with commas between its thousands.
fn is_grouped(cell: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    cell.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && is_digits(first)
            && rest.split(',').all(|group| group.len() == 3 && is_digits(group))
    })
}
