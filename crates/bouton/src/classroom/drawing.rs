//! A board as it is printed for a pencil, with the numbers and letters by which its moves are named.

use crate::model::scene::{Cell, Layout, Rulers, Scene, State, Token};
use crate::play::PartView;
use crate::render::{Anchor, Picture, Rect, Rgb, Shape, TextStyle, tokens};
use crate::two_player::Board;

/// The room for a row's number or a column's letter, where a token is one unit wide.
const RULER: f64 = 0.7;

fn ruler_style() -> TextStyle {
    TextStyle::of(0.36).colour(Rgb::GREY).anchor(Anchor::Middle)
}

/// The board, with each part of a sum beneath the one before. A token is one unit wide. The notes say
/// what holds for the next move alone.
pub(super) fn of(board: &Board, has_notes: bool) -> Picture {
    let parts = board.views();
    let mut pieces = Vec::new();
    for (number, part) in (1..).zip(&parts) {
        if parts.len() > 1 {
            pieces.push(Picture::of_text(&[format!("Part {number}")], TextStyle::of(0.5).bold()));
        }
        pieces.push(part_of(part));
        let note =
            part.scene.note.iter().filter(|_| has_notes).flat_map(|note| TextStyle::of(0.5).wrap(note, 12.0));
        pieces.push(Picture::of_text(&note.collect::<Vec<_>>(), TextStyle::of(0.5)));
    }
    stacked(pieces, 0.2)
}

fn stacked(pieces: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
    let mut picture = Picture::new(0.0, -gap);
    for piece in pieces.into_iter().filter(|piece| piece.height > 0.0) {
        picture.put(&piece, [0.0, picture.height + gap]);
        picture.width = picture.width.max(piece.width);
        picture.height += gap + piece.height;
    }
    picture
}

fn part_of(PartView { scene, position, .. }: &PartView) -> Picture {
    if !scene.is_drawn() {
        let lines = if scene.lines.is_empty() { std::slice::from_ref(position) } else { &scene.lines };
        let style = TextStyle::of(0.7);
        return Picture::of_text(
            &lines.iter().flat_map(|line| style.wrap(line, 14.0)).collect::<Vec<_>>(),
            style,
        );
    }
    match scene.layout {
        Layout::Numbers => numbers(scene),
        Layout::Grid => ruled(scene),
        Layout::Graph => tokens::placed(scene, &[]),
        Layout::Loose | Layout::Stacked => rows(scene),
    }
}

fn rows(scene: &Scene) -> Picture {
    let numbered = |(index, cells): (usize, &Vec<Cell>)| {
        let mut row = hollow(tokens::plain_row(cells));
        if cells.is_empty() {
            row = Picture::new(1.6, 1.0);
            row.text([0.8, 0.5], ruler_style(), "empty");
        }
        let margin = if scene.rows.len() > 1 { RULER } else { 0.0 };
        let mut picture = Picture::new(margin + row.width, row.height);
        if margin > 0.0 {
            picture.text([RULER / 3.0, 0.5], ruler_style(), &(index + 1).to_string());
        }
        picture.put(&row, [margin, 0.0]);
        picture
    };
    stacked(scene.rows.iter().enumerate().map(numbered), 0.3)
}

/// A pencil would not show on a black counter.
fn hollow(mut picture: Picture) -> Picture {
    for shape in &mut picture.shapes {
        if let Shape::Disc { fill, pen: pen @ None, .. } = shape {
            (*fill, *pen) = (None, Some(Rgb::INK.pen(0.06)));
        }
    }
    picture
}

fn ruled(scene: &Scene) -> Picture {
    let grid = tokens::placed(scene, &[]);
    let [columns, rows] = scene.size.map(|length| length as usize);
    if scene.rulers == Rulers::Cells {
        let mut picture = grid;
        for (number, cell) in (1..).zip(scene.rows.iter().flatten()) {
            let style = TextStyle { size: 0.18, ..ruler_style() };
            picture.text([cell.at[0] - 0.36, cell.at[1] - 0.35], style, &format!("{number}"));
        }
        return picture;
    }
    let mut picture = Picture::new(grid.width + RULER, grid.height + RULER);
    picture.put(&grid, [RULER; 2]);
    for column in 0..columns {
        picture.text([RULER + column as f64 + 0.5, RULER / 2.0], ruler_style(), &scene.rulers.column(column));
    }
    for row in 0..rows {
        picture.text([RULER / 2.0, RULER + row as f64 + 0.5], ruler_style(), &scene.rulers.row(row, rows));
    }
    picture
}

fn numbers(scene: &Scene) -> Picture {
    let mut picture = Picture::new(scene.size[0], scene.size[1]);
    for cell in scene.rows.iter().flatten() {
        let (Token::Number(number), [x, y]) = (cell.token, cell.at) else { continue };
        let style = TextStyle::of(0.42).anchor(Anchor::Middle);
        let frame = Rect::new(x - 0.5, y - 0.5, 1.0, 1.0);
        picture.rectangle(
            frame,
            (cell.state == State::Named).then_some(Rgb::INK),
            Some(Rgb::FAINT.pen(0.03)),
        );
        let style = match cell.state {
            State::Named => style.bold().colour(Rgb::WHITE),
            State::Gone => style.colour(Rgb::FAINT),
            State::Live | State::Idle => style,
        };
        picture.text(cell.at, style, &number.to_string());
        if cell.state == State::Gone {
            picture.line([x - 0.35, y + 0.35], [x + 0.35, y - 0.35], Rgb::GREY.pen(0.03));
        }
    }
    picture
}
