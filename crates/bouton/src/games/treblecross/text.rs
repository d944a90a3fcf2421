//! A strip as text, such as `treblecross .X.X...X`.

use std::fmt::{self, Display};

use super::Strip;
use crate::engine::Position;
use crate::engine::notation::{Part, Text};
use crate::model::Error;
use crate::util::words::count;

const MARKS: [char; 2] = ['X', 'x'];
const BLANKS: [char; 4] = ['.', '_', '-', '·'];
const MAX_CELLS: usize = 1_000_000;

fn is_cell(c: char) -> bool {
    MARKS.contains(&c) || BLANKS.contains(&c)
}

/// Reads a drawn strip. There is none if the part has only numbers, such as the range `3..5`.
pub(crate) fn read(part: &mut Part<'_>) -> Option<Result<Position, Error>> {
    let is_drawn = |item: &&Text<'_>| {
        item.as_str().contains(is_cell) && !item.as_str().contains(|c: char| c.is_ascii_digit())
    };
    let &drawing = part.items.iter().find(is_drawn)?;
    Some(strip(drawing).and_then(|strip| {
        match part.items.get(1) {
            Some(extra) => Err(extra
                .error("a drawn strip stands alone, with no spaces in it")
                .with_help("add strips with `+`, as in `treblecross X.... + treblecross ..X..`")),
            None if strip.0.len() < 3 => Err(drawing
                .error("a drawn strip needs at least 3 cells, or nobody could make three in a row")
                .with_help("write its cells with no spaces between them")),
            None => Ok(Position::new(strip)),
        }
    }))
}

fn strip(drawing: Text<'_>) -> Result<Strip, Error> {
    let (_, stray) = drawing.split_while(is_cell);
    if let Some(first) = stray.first() {
        let stray = stray.split_at(first.len_utf8()).0;
        return Err(stray
            .error(format!("{} is no cell of a strip", stray.quoted()))
            .with_help("both players mark with `X`, and an empty cell is `.`, `_` or `-`"));
    }
    if drawing.as_str().chars().count() > MAX_CELLS {
        return Err(
            drawing.error(format!("a drawn strip may have at most {} cells", count(MAX_CELLS as u64)))
        );
    }
    Ok(Strip(drawing.as_str().chars().map(|c| MARKS.contains(&c)).collect()))
}

impl Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: String = self.0.iter().map(|&marked| if marked { 'X' } else { '.' }).collect();
        write!(f, "treblecross {cells}")
    }
}
