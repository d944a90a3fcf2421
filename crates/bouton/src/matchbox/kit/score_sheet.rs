//! The sheet on which a machine's games are written down.

use crate::render::pages::Pages;
use crate::render::{Anchor, Picture, Rect, Rgb, TextStyle};

/// The games are counted up in blocks of this many.
pub(crate) const BLOCK: u64 = 10;
/// The games on a page, which fit on either paper.
pub(crate) const GAMES_ON_A_PAGE: u64 = 3 * BLOCK;
const LINE: f64 = 7.2;
const TOTAL_WIDTH: f64 = 24.0;

fn cell(width: f64, height: f64, fill: Option<Rgb>, text: &str, style: TextStyle) -> Picture {
    let mut cell = Picture::new(width, height);
    cell.rectangle(cell.frame(), fill, Some(Rgb::GREY.pen(0.15)));
    if !text.is_empty() {
        cell.text([width / 2.0, height / 2.0], style.anchor(Anchor::Middle), text);
    }
    cell
}

/// A new page for the games that follow so many `played` ones.
pub(crate) fn page(pages: &mut Pages, played: u64, can_draw: bool) {
    pages.turn();
    pages.heading("Score sheet");
    pages.paragraph("Write each bead as its box and its colour, as in 1:2, and tick how the machine fared.");
    let results = [Some("Won"), can_draw.then_some("Drew"), Some("Lost")].into_iter().flatten();
    let mut columns = vec![("Game", 14.0), ("Opponent", 36.0), ("Beads drawn", 0.0)];
    columns.extend(results.map(|result| (result, 13.0)));
    columns[2].1 = pages.width() - TOTAL_WIDTH - columns.iter().map(|(_, width)| width).sum::<f64>();
    let headings = columns.iter().copied().chain([("Lost of ten", TOTAL_WIDTH)]);
    let heading = |(text, width)| cell(width, LINE, Some(Rgb::of(0xeeeeee)), text, TextStyle::of(3.2).bold());
    pages.row(&headings.map(heading).collect::<Vec<_>>());
    for before in (played..played + GAMES_ON_A_PAGE).step_by(BLOCK as usize) {
        let mut block = Picture::new(pages.width(), LINE * BLOCK as f64);
        for line in 0..BLOCK {
            let mut x = 0.0;
            for (index, &(_, width)) in columns.iter().enumerate() {
                let number = if index == 0 { (before + line + 1).to_string() } else { String::new() };
                block.put(&cell(width, LINE, None, &number, TextStyle::of(3.0)), [x, LINE * line as f64]);
                x += width;
            }
        }
        let total = Rect::new(block.width - TOTAL_WIDTH, 0.0, TOTAL_WIDTH, block.height);
        block.rectangle(total, None, Some(Rgb::GREY.pen(0.15)));
        block.rectangle(block.frame(), None, Some(Rgb::INK.pen(0.35)));
        pages.row(&[block]);
    }
}
