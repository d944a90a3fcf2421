//! Cuts the lines of a table into cells.

use bouton_host::input::cells;

pub struct Row {
    pub line: u64,
    /// The last is not empty.
    pub cells: Vec<String>,
    /// A blank line just before it.
    pub blank_before: Option<u64>,
}

pub struct Rows {
    pub rows: Vec<Row>,
    /// There is none where spaces part the cells.
    pub separator: Option<u8>,
}

impl Rows {
    /// Each line comes with its number, and with that of a blank line before it. It is cut at the separator
    /// that the last lines use.
    pub fn of(lines: Vec<(u64, String, Option<u64>)>) -> Self {
        const SAMPLED: usize = 20;
        let sample = || lines.iter().rev().take(SAMPLED).map(|(_, line, _)| line.trim());
        let is_used = |&separator: &u8| {
            2 * sample().filter(|line| line.as_bytes().contains(&separator)).count()
                >= sample().count().max(1)
        };
        let separator = [b'\t', b';', b'|', b','].into_iter().find(is_used);
        let row = |(line, text, blank_before): (u64, String, Option<u64>)| {
            let mut cells = match separator {
                Some(separator) => cells(&text, separator),
                None => cells(&text.replace('\t', " "), b' ')
                    .into_iter()
                    .filter(|cell| !cell.is_empty())
                    .collect(),
            };
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
            Row { line, cells, blank_before }
        };
        Self { rows: lines.into_iter().map(row).filter(|row| !row.is_rule()).collect(), separator }
    }

    /// Drops the columns in which no row has anything. A single row keeps those between its cells, since there
    /// each stands for a heap.
    pub fn drop_empty_columns(&mut self) {
        let mut used = vec![false; self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
        for row in &self.rows {
            used.iter_mut().zip(&row.cells).for_each(|(used, cell)| *used |= !cell.is_empty());
        }
        if self.rows.iter().filter(|row| row.cells.len() > 1).count() == 1 {
            let margin = usize::from(self.separator == Some(b'|'));
            used.iter_mut().skip(margin).for_each(|used| *used = true);
        }
        for row in &mut self.rows {
            let mut used = used.iter();
            row.cells.retain(|_| used.next() == Some(&true));
        }
    }
}

impl Row {
    /// Whether it is the rule under the headings of a table. One dash alone is a missing value.
    fn is_rule(&self) -> bool {
        let is_dashes = |cell: &String| cell.chars().all(|c| c == '-' || c == ':');
        self.cells.iter().all(is_dashes) && self.cells.iter().all(|cell| cell != "-")
    }
}
