//! A scene of numbers as a figure, with its title and its key.

use super::{Anchor, Picture, Rect, Rgb, TextStyle};
use crate::model::scene::{Scene, State, Token};

const MARGIN: f64 = 20.0;
const TOP: f64 = 48.0;
const CELL_HEIGHT: f64 = 30.0;

/// A cell differs from the others in shape or weight too, so that it needs no colour. `None` is a winning move.
fn draw(picture: &mut Picture, frame: Rect, state: Option<State>, text: &str) {
    let style = TextStyle::of(13.0).anchor(Anchor::Middle);
    let (fill, pen, style) = match state {
        Some(State::Named) => (Rgb::of(0x1f3f66), None, style.bold().colour(Rgb::WHITE)),
        Some(State::Gone) => (Rgb::of(0xdfe6ee), None, style.colour(Rgb::of(0x76828f))),
        Some(State::Live | State::Idle) => (Rgb::WHITE, Some(Rgb::GREY.pen(1.0)), style),
        None => (Rgb::WINNING, Some(Rgb::of(0xb45309).pen(3.0)), style.bold()),
    };
    picture.rectangle(frame.inset(2.0), Some(fill), pen);
    picture.text([frame.x + frame.width / 2.0, frame.y + frame.height / 2.0], style, text);
}

pub(super) fn svg(scene: &Scene, title: &str, wins: &[String]) -> String {
    let number = |token| if let Token::Number(number) = token { number.to_string() } else { String::new() };
    let cells: Vec<_> = scene.rows.iter().flatten().map(|cell| (cell, number(cell.token))).collect();
    let is_shown = |win: &&String| cells.iter().any(|(_, number)| number == *win);
    let (near, far): (Vec<&String>, Vec<&String>) = wins.iter().partition(is_shown);
    let mut note = scene.note.clone().unwrap_or_default();
    if !far.is_empty() {
        let far = crate::util::words::shortened(&itertools::join(far, ", "), 40);
        note += &format!(" Winning moves beyond the strip: {far}.");
    }

    let digits = cells.iter().map(|(_, number)| number.len()).max().unwrap_or(1);
    let width = (14.0 + 9.0 * digits as f64).max(CELL_HEIGHT + 4.0);
    let bottom = TOP + CELL_HEIGHT * scene.size[1];
    let (heading, small) = (TextStyle::of(16.0), TextStyle::of(12.0).colour(Rgb::GREY));
    let widest = (width * scene.size[0]).max(heading.width(title)).max(small.width(&note)).max(460.0);
    let mut picture = Picture::new(widest + 2.0 * MARGIN, bottom + 70.0);
    picture.text([MARGIN, 24.0], heading, title);
    for (cell, number) in &cells {
        let [x, y] = cell.at;
        let frame = Rect::new(MARGIN + width * (x - 0.5), TOP + CELL_HEIGHT * (y - 0.5), width, CELL_HEIGHT);
        draw(&mut picture, frame, (!near.contains(&number)).then_some(cell.state), number);
    }
    picture.text([MARGIN, bottom + 16.0], small, &note);

    let states = scene.legend.iter().filter(|(state, _)| cells.iter().any(|(cell, _)| cell.state == *state));
    let key = states.map(|&(state, name)| (Some(state), name));
    let mut x = MARGIN;
    for (state, name) in key.chain((!near.is_empty()).then_some((None, "winning move"))) {
        draw(&mut picture, Rect::new(x, bottom + 34.0, 22.0, 22.0), state, "");
        picture.text([x + 27.0, bottom + 45.0], small, name);
        x += 47.0 + small.width(name);
    }
    picture.svg(title, 1.0)
}
