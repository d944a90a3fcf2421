//! Scenes and their moves as pictures, in which a token is one unit high.

use itertools::Itertools;

use super::{Anchor, Picture, Rect, Rgb, Shape, TextStyle};
use crate::model::scene::{Cell, Gesture, Layout, Scene, Spot, State, Token};

const BAR_PITCH: f64 = 0.55;
/// Pale, so that numbers show on it in print.
const CHOCOLATE: Rgb = Rgb::of(0xd9bfa3);
const GOLD: Rgb = Rgb::of(0xecc26d);
const RED: Rgb = Rgb::of(0xb0342a);
const BLUE: Rgb = Rgb::of(0x6c9fdb);

/// A disc of a colour with a number in it.
pub(crate) fn badge(picture: &mut Picture, centre: [f64; 2], radius: f64, colour: Rgb, number: usize) {
    picture.disc(centre, radius, Some(colour), Some(Rgb::INK.pen(radius / 12.0)));
    let size = radius * [1.45, 1.15, 0.8][(number.ilog10() as usize).min(2)];
    picture.text(
        centre,
        TextStyle::of(size).bold().colour(colour.contrast()).anchor(Anchor::Middle),
        &number.to_string(),
    );
}

/// An SVG image of a scene with the winning moves marked: all of them where they cannot overlap, and otherwise the
/// first. `names` are those of the legal moves, in their order.
pub fn figure(scene: &Scene, title: &str, wins: &[String], names: impl Iterator<Item = String>) -> String {
    const MARGIN: f64 = 0.3;
    /// The pixels that a token takes if there is room, and that the whole picture may take.
    const TOKEN_PIXELS: f64 = 28.0;
    const ROOM: [f64; 2] = [640.0, 320.0];
    if scene.layout == Layout::Numbers {
        return super::numbers::svg(scene, title, wins);
    }
    let mut winning = scene.gestures.iter().zip(names).filter(|(_, name)| wins.contains(name));
    let room = Rect::new(0.0, 0.0, ROOM[0], ROOM[1]);
    let drawn = if scene.layout.is_fixed() {
        with_wins(scene, winning.map(|(gesture, _)| gesture))
    } else {
        fitted(scene, room, winning.next().map(|(gesture, _)| (gesture, Rgb::WINNING)))
    };
    let mut picture = Picture::new(drawn.width + 2.0 * MARGIN, drawn.height + 2.0 * MARGIN);
    picture.put(&drawn, [MARGIN; 2]);
    picture.svg(title, picture.scale_in(room).clamp(TOKEN_PIXELS / 3.0, TOKEN_PIXELS))
}

/// A winning vertex keeps its name, and other winning moves are numbered.
fn with_wins<'a>(scene: &Scene, wins: impl Iterator<Item = &'a Gesture>) -> Picture {
    let named = |gesture: &Gesture| {
        gesture
            .spots()
            .exactly_one()
            .ok()
            .and_then(|spot| scene.cell(spot))
            .filter(|cell| cell.label.is_some())
    };
    let (vertices, others): (Vec<_>, Vec<_>) = wins.partition(|gesture| named(gesture).is_some());
    let mut picture = placed(
        scene,
        &others.into_iter().zip(1..).map(|(gesture, number)| (gesture, Rgb::WINNING, number)).collect_vec(),
    );
    for cell in vertices.into_iter().filter_map(named) {
        picture.disc(cell.at, 0.4, Some(Rgb::WINNING), Some(Rgb::INK.pen(0.1)));
        write_label(&mut picture, cell);
    }
    picture
}

fn write_label(picture: &mut Picture, cell: &Cell) {
    let Some(label) = &cell.label else { return };
    let is_dark = matches!(cell.token, Token::Counter | Token::Piece | Token::Poison | Token::Black);
    let size = if cell.token == Token::Joint { 0.3 } else { 0.4 };
    let style =
        TextStyle::of(size * f64::min(1.0, 2.4 / label.chars().count() as f64)).anchor(Anchor::Middle);
    picture.text(cell.at, style.colour(if is_dark { Rgb::WHITE } else { Rgb::INK }), label);
}

/// The arrangement of a scene that comes out largest in this frame, with a move drawn on it.
pub(crate) fn fitted(scene: &Scene, frame: Rect, played: Option<(&Gesture, Rgb)>) -> Picture {
    if scene.layout.is_fixed() {
        return placed(scene, &[]);
    }
    let arrangements = itertools::iproduct!([20, 10, 5], [false, scene.layout == Layout::Loose]);
    let pictures = arrangements.map(|(wrap, side_by_side)| rows(scene, wrap, side_by_side, played));
    let larger = |best: Picture, next: Picture| {
        if next.scale_in(frame) > 1.15 * best.scale_in(frame) { next } else { best }
    };
    pictures.reduce(larger).unwrap_or_default()
}

fn rows(scene: &Scene, wrap: usize, side_by_side: bool, played: Option<(&Gesture, Rgb)>) -> Picture {
    // There is little room here, so of a row of numbers only the legal ones are drawn.
    let is_drawn = |cell: &&Cell| scene.layout != Layout::Numbers || cell.state == State::Live;
    let tokens = |cells: &[Cell]| cells.iter().filter(is_drawn).map(|cell| cell.token).collect::<Vec<_>>();
    let drawn: Vec<Picture> = scene
        .rows
        .iter()
        .enumerate()
        .map(|(index, cells)| row(&tokens(cells), index, wrap, played))
        .collect();
    let tallest = drawn.iter().map(|row| row.height).fold(0.0, f64::max);
    let mut picture = Picture::default();
    for row in &drawn {
        let is_first = picture.shapes.is_empty();
        let corner = match side_by_side {
            _ if is_first => [0.0, 0.0],
            true => [picture.width + 0.8, 0.0],
            false => [0.0, picture.height + if tallest > 1.0 { 0.6 } else { 0.2 }],
        };
        picture.put(row, corner);
        (picture.width, picture.height) =
            (picture.width.max(corner[0] + row.width), picture.height.max(corner[1] + row.height));
        // A line beneath each tells neighbouring rows apart.
        if side_by_side && drawn.len() > 1 {
            picture.line(
                [corner[0], tallest + 0.15],
                [corner[0] + row.width, tallest + 0.15],
                Rgb::GREY.pen(0.06),
            );
            picture.height = tallest + 0.2;
        }
    }
    picture
}

/// One row of cells, on lines of ten.
pub(crate) fn plain_row(cells: &[Cell]) -> Picture {
    row(&cells.iter().map(|cell| cell.token).collect::<Vec<_>>(), 0, 10, None)
}

fn row(tokens: &[Token], index: usize, wrap: usize, played: Option<(&Gesture, Rgb)>) -> Picture {
    let (pitch, wrap) = match tokens.last() {
        None => return Picture::of_text(&["0".to_owned()], TextStyle::of(0.8).colour(Rgb::GREY)),
        Some(Token::Counter | Token::Heads | Token::Tails) => (1.0, wrap),
        Some(Token::Number(largest)) => (0.6 * f64::from(largest.ilog10()) + 1.1, wrap),
        Some(Token::Bar | Token::Struck | Token::AlsoStruck) => (BAR_PITCH, tokens.len()),
        Some(_) => (1.0, tokens.len()),
    };
    // Counters stand in fives, to be counted at a glance.
    let gap = if tokens[0] == Token::Counter { 0.3 } else { 0.0 };
    let centre = |column: usize| {
        [
            pitch * ((column % wrap) as f64 + 0.5) + gap * (column % wrap / 5) as f64,
            (column / wrap) as f64 + 0.5,
        ]
    };
    let mut picture =
        Picture::new(centre(tokens.len().min(wrap) - 1)[0] + pitch / 2.0, tokens.len().div_ceil(wrap) as f64);
    let ink = if played.is_some() && tokens[0] == Token::Counter { Rgb::FAINT } else { Rgb::INK };
    for (column, &token) in tokens.iter().enumerate() {
        draw(&mut picture, token, centre(column), ink);
    }
    let spans = match played {
        Some((Gesture::Take(spans), _)) => spans.clone(),
        Some((gesture @ (Gesture::Mark(_) | Gesture::Select(_)), _)) => {
            gesture.spots().map(|spot| (spot, 1)).collect()
        }
        _ => Vec::new(),
    };
    let colour = played.map_or(Rgb::INK, |(_, colour)| colour);
    for (Spot { column, .. }, taken) in spans.into_iter().filter(|(spot, _)| spot.row == index) {
        let [x, y] = centre(column.min(tokens.len() - 1));
        if taken == 0 {
            outlined(&mut picture, [x - pitch / 2.0, y - 0.45], [x - pitch / 2.0, y + 0.45], colour, 0.16);
        } else if tokens[column] == Token::Bar {
            outlined(&mut picture, [x - 0.12, y], [centre(column + taken - 1)[0] + 0.12, y], colour, 0.18);
        } else if matches!(tokens[column], Token::Heads | Token::Tails) {
            outlined(&mut picture, [x - 0.3, y + 0.46], [x + 0.3, y + 0.46], colour, 0.12);
        } else {
            for at in (column..column + taken).map(centre) {
                picture.disc(at, 0.42, Some(colour), Some(Rgb::INK.pen(0.07)));
                cross(&mut picture, at, 0.17, colour.contrast());
            }
        }
    }
    picture
}

/// A coloured line with a dark edge, which shows without colour too.
fn outlined(picture: &mut Picture, from: [f64; 2], to: [f64; 2], colour: Rgb, width: f64) {
    picture.line(from, to, Rgb::INK.pen(1.5 * width));
    picture.line(from, to, colour.pen(width));
}

fn cross(picture: &mut Picture, [x, y]: [f64; 2], reach: f64, colour: Rgb) {
    for slope in [reach, -reach] {
        picture.line([x - reach, y - slope], [x + reach, y + slope], colour.pen(0.1));
    }
}

fn draw(picture: &mut Picture, token: Token, [x, y]: [f64; 2], ink: Rgb) {
    if matches!(token, Token::Empty | Token::Cross | Token::Nought | Token::White | Token::Black) {
        picture.rectangle(Rect::new(x - 0.5, y - 0.5, 1.0, 1.0), None, Some(Rgb::GREY.pen(0.035)));
    }
    match token {
        Token::Counter | Token::Piece => picture.disc([x, y], 0.38, Some(ink), None),
        Token::Bar => picture.line([x, y - 0.42], [x, y + 0.42], ink.pen(0.11)),
        Token::Struck | Token::AlsoStruck => {
            picture.line([x, y - 0.42], [x, y + 0.42], Rgb::FAINT.pen(0.09));
            let from = x - if token == Token::Struck { 0.16 } else { BAR_PITCH };
            picture.line([from, y], [x + 0.16, y], Rgb::GREY.pen(0.08));
        }
        Token::Empty
        | Token::Blank
        | Token::Edge
        | Token::Arrow
        | Token::Ground
        | Token::RedBridge
        | Token::BlueBridge => {}
        Token::Ink => {}
        Token::Knot => picture.disc([x, y], 0.13, Some(ink), None),
        Token::Joint => picture.disc([x, y], 0.26, Some(Rgb::WHITE), Some(Rgb::GREY.pen(0.04))),
        Token::RedPost => picture.disc([x, y], 0.2, Some(RED), None),
        Token::BluePost => picture.rectangle(
            Rect::new(x - 0.18, y - 0.18, 0.36, 0.36),
            Some(Rgb::WHITE),
            Some(BLUE.pen(0.08)),
        ),
        Token::Heads | Token::Tails => {
            let (fill, letter) = if token == Token::Heads { (GOLD, "H") } else { (Rgb::WHITE, "T") };
            picture.disc([x, y], 0.43, Some(fill), Some(ink.pen(0.05)));
            picture.text([x, y], TextStyle::of(0.5).bold().anchor(Anchor::Middle), letter);
        }
        // The first half draws the whole.
        Token::DominoLeft | Token::DominoTop => {
            let [width, height] = if token == Token::DominoLeft { [1.8, 0.8] } else { [0.8, 1.8] };
            picture.rectangle(
                Rect::new(x - 0.4, y - 0.4, width, height),
                Some(CHOCOLATE),
                Some(ink.pen(0.05)),
            );
        }
        Token::DominoRight | Token::DominoBottom => {}
        Token::Dot => picture.disc([x, y], 0.36, Some(Rgb::WHITE), Some(ink.pen(0.07))),
        Token::Square | Token::Poison => {
            let fill = if token == Token::Poison { Rgb::INK } else { CHOCOLATE };
            picture.rectangle(Rect::new(x - 0.5, y - 0.5, 1.0, 1.0), Some(fill), Some(ink.pen(0.05)));
            (token == Token::Poison).then(|| cross(picture, [x, y], 0.24, Rgb::WHITE));
        }
        Token::Cross => cross(picture, [x, y], 0.26, ink),
        Token::Nought => picture.disc([x, y], 0.29, None, Some(ink.pen(0.1))),
        Token::White | Token::Black => {
            let (fill, pen) =
                (Some(if token == Token::White { Rgb::WHITE } else { ink }), Some(ink.pen(0.04)));
            let points = vec![[x, y - 0.2], [x + 0.21, y + 0.3], [x - 0.21, y + 0.3]];
            picture.shapes.push(Shape::Polygon { points, fill, pen });
            picture.disc([x, y - 0.16], 0.14, fill, pen);
        }
        Token::Number(number) => {
            picture.text([x, y], TextStyle::of(0.85).anchor(Anchor::Middle), &number.to_string())
        }
    }
}

/// A scene with each cell in its place, and with all these moves drawn on it, each with its colour and number.
pub(crate) fn placed(scene: &Scene, moves: &[(&Gesture, Rgb, usize)]) -> Picture {
    let centre = |spot: &Spot| scene.rows[spot.row][spot.column].at;
    let mut picture = Picture::new(scene.size[0], scene.size[1]);
    for cell in scene.rows.iter().flatten() {
        let Some(points) = cell.path.clone() else { continue };
        let pen = match cell.token {
            Token::Ground => Rgb::GREY.pen(0.16),
            Token::RedBridge => RED.pen(0.18),
            Token::BlueBridge => BLUE.pen(0.18),
            Token::Arrow => Rgb::INK.pen(0.05),
            _ => Rgb::INK.pen(0.08),
        };
        picture.shapes.push(Shape::Line { points, pen });
        let head = cell.head.map(|points| Shape::Polygon {
            points: points.to_vec(),
            fill: Some(Rgb::INK),
            pen: None,
        });
        picture.shapes.extend(head);
    }
    for cell in scene.rows.iter().flatten() {
        draw(&mut picture, cell.token, cell.at, Rgb::INK);
        write_label(&mut picture, cell);
        // A hole among empty cells would look like one of them.
        if cell.token == Token::Blank && scene.layout == Layout::Grid {
            picture.rectangle(
                Rect::new(cell.at[0] - 0.5, cell.at[1] - 0.5, 1.0, 1.0),
                Some(Rgb::FAINT),
                None,
            );
        }
    }
    let along = |from: &Spot, to: &Spot, share: f64| {
        [0, 1].map(|axis| centre(from)[axis] * (1.0 - share) + centre(to)[axis] * share)
    };
    for &(gesture, colour, _) in moves {
        if let Gesture::Step(from, to) = gesture {
            let (tail, tip) = (along(from, to, 0.2), along(from, to, 0.95));
            let length = (tip[0] - tail[0]).hypot(tip[1] - tail[1]);
            let [dx, dy] = [0, 1].map(|axis| (tip[axis] - tail[axis]) / length);
            let back =
                |far: f64, aside: f64| [tip[0] - far * dx - aside * dy, tip[1] - far * dy + aside * dx];
            outlined(&mut picture, tail, back(0.2, 0.0), colour, 0.08);
            picture.shapes.push(Shape::Polygon {
                points: vec![tip, back(0.26, 0.14), back(0.26, -0.14)],
                fill: Some(colour),
                pen: Some(Rgb::INK.pen(0.02)),
            });
        }
    }
    for &(gesture, colour, number) in moves {
        match gesture {
            Gesture::Mark(spot) | Gesture::Remove(spot, _) => {
                badge(&mut picture, centre(spot), badge_radius(gesture), colour, number);
            }
            Gesture::Select(_) | Gesture::Take(_) => {
                let points: Vec<[f64; 2]> = gesture.spots().map(|spot| centre(&spot)).collect();
                let mean =
                    |axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64;
                let middle = [mean(0), mean(1)];
                for point in &points {
                    let end = [0, 1].map(|axis| 0.8 * point[axis] + 0.2 * middle[axis]);
                    outlined(&mut picture, middle, end, colour, 0.08);
                }
                badge(&mut picture, middle, badge_radius(gesture), colour, number);
            }
            // Two diagonals cross half way, so their numbers stand nearer the start.
            Gesture::Step(from, to) => badge(
                &mut picture,
                along(from, to, if from.column == to.column { 0.45 } else { 0.33 }),
                badge_radius(gesture),
                colour,
                number,
            ),
            Gesture::Words => {}
        }
    }
    picture
}

/// The radius of a move's number on a [placed] scene. Moves that share cells get less, so that they stay apart.
pub(crate) fn badge_radius(gesture: &Gesture) -> f64 {
    match gesture {
        Gesture::Step(..) => 0.18,
        Gesture::Select(_) | Gesture::Take(_) => 0.24,
        _ => 0.4,
    }
}
