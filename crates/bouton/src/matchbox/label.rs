//! The label of one box, in millimetres: its number, its position, and each move in its colour.

use itertools::Itertools;

use super::{Boxes, Choice, Matchbox};
use crate::model::scene::{Gesture, Layout, Scene, Spot, Token};
use crate::render::tokens::{self, badge};
use crate::render::{Anchor, Picture, Rect, Rgb, TextStyle};

/// Sizes to choose from. The first fits the top of an ordinary matchbox.
pub(super) const USUAL_SIZES: [[f64; 2]; 5] =
    [[50.0, 35.0], [62.0, 44.0], [93.0, 62.0], [135.0, 93.0], [186.0, 124.0]];
/// The least size of a token or of a letter, and of a numbered disc, that can be read in print.
const MIN_TOKEN: f64 = 1.5;
const MIN_BADGE: f64 = 2.4;

pub(super) struct Label {
    pub picture: Picture,
    /// Its smallest detail, as a multiple of the least that can be read.
    pub legibility: f64,
}

impl Label {
    pub(super) fn new(matchbox: &Matchbox, boxes: Boxes, [width, height]: [f64; 2]) -> Self {
        let blank = || Self { picture: Picture::new(width, height), legibility: f64::INFINITY };
        let inner = blank().picture.frame().inset((width.min(height) / 22.0).clamp(0.7, 2.5));
        if let Some(scene) = matchbox.scene.as_ref().filter(|scene| scene.layout.is_fixed()) {
            return blank().with_board(matchbox, scene, inner);
        }
        let (head, body) = inner.split_top((inner.height * 0.17).min(inner.width * 0.25).min(9.0));
        // A drawing is found by its strokes, which need more room than a position's heaps.
        let splits = if boxes == Boxes::Drawings { [0.45, 0.3, 0.2] } else { [0.3, 0.2, 0.45] }
            .into_iter()
            .flat_map(|share| [body.split_top(body.height * share), body.split_left(body.width * share)]);
        let splits: Vec<(Rect, Rect)> = splits.collect();
        let best = |is_drawn: bool| {
            let labels = splits.iter().map(|&(position, moves)| {
                blank()
                    .with_head(matchbox, head)
                    .with_position(matchbox, position.inset(0.5))
                    .with_moves(matchbox, boxes, moves, is_drawn)
            });
            // Once all is easy to read, the first arrangement stays, so that labels look alike.
            labels
                .reduce(|best, next| {
                    if best.legibility < 2.0 && next.legibility > 1.15 * best.legibility {
                        next
                    } else {
                        best
                    }
                })
                .unwrap_or_else(blank)
        };
        let drawn = best(true);
        if drawn.legibility >= 1.0 {
            drawn
        } else {
            std::cmp::max_by(best(false), drawn, |a, b| a.legibility.total_cmp(&b.legibility))
        }
    }

    /// Sets a picture as large as a frame and `most` allow.
    fn set(&mut self, detail: &Picture, frame: Rect, most: f64, anchor: Anchor) {
        let scale = detail.scale_in(frame).min(most);
        self.legibility = self.legibility.min(scale / MIN_TOKEN);
        self.picture.place(detail, frame, scale, anchor);
    }

    fn with_board(mut self, matchbox: &Matchbox, scene: &Scene, inner: Rect) -> Self {
        let moves = matchbox
            .moves
            .iter()
            .map(|choice| (&scene.gestures[choice.index], choice.colour.rgb(), choice.colour.number()));
        let board = tokens::placed(scene, &moves.collect::<Vec<_>>());
        let (head, body) = match inner.width > inner.height {
            true => inner.split_left((inner.width - inner.height).max(0.26 * inner.width)),
            false => inner.split_top((inner.height - inner.width).max(0.2 * inner.height)),
        };
        // All numbers take the room of three digits, so that they come out alike.
        let mut number = Picture::new(2.4, 1.25);
        number.text(
            [1.1, 0.625],
            TextStyle::of(1.0).bold().anchor(Anchor::Middle),
            &matchbox.number.to_string(),
        );
        number.width += 0.7 * f64::from(matchbox.number.ilog10().saturating_sub(2));
        self.set(&number, head, 9.0, Anchor::Middle);
        self.set(&board, body, f64::INFINITY, Anchor::Middle);
        let radius = scene.gestures.iter().map(tokens::badge_radius).fold(0.4, f64::min);
        self.legibility = self.legibility.min(board.scale_in(body) * 2.0 * radius / MIN_BADGE);
        self
    }

    fn with_head(mut self, matchbox: &Matchbox, head: Rect) -> Self {
        let number = Picture::of_text(&[matchbox.number.to_string()], TextStyle::of(1.0).bold());
        let (left, right) =
            head.split_left((number.width * head.height / number.height + 1.0).min(head.width / 2.0));
        self.set(&number, left, f64::INFINITY, Anchor::Start);
        if let Some(caption) = matchbox.scene.as_ref().map(caption).filter(|caption| !caption.is_empty()) {
            self.set(
                &Picture::of_text(&[caption], TextStyle::of(1.0)),
                right,
                0.6 * head.height,
                Anchor::End,
            );
        }
        self
    }

    fn with_position(mut self, matchbox: &Matchbox, frame: Rect) -> Self {
        self.set(&position(matchbox, frame), frame, 5.0, Anchor::Middle);
        self
    }

    fn with_moves(mut self, matchbox: &Matchbox, boxes: Boxes, frame: Rect, is_drawn: bool) -> Self {
        let corner = [frame.x, frame.y];
        let is_beside = frame.x > self.picture.width / 6.0;
        let end =
            if is_beside { [frame.x, frame.y + frame.height] } else { [frame.x + frame.width, frame.y] };
        self.picture.line(corner, end, Rgb::FAINT.pen(0.15));
        let (frame, count) =
            (if is_beside { frame.split_left(0.8).1 } else { frame.split_top(0.4).1 }, matchbox.moves.len());
        if count == 0 {
            self.set(&words("Game over: no beads", frame), frame, 3.0, Anchor::Middle);
            return self;
        }
        let arrange = |columns: usize| {
            let (width, height) = (
                frame.width / columns as f64,
                (frame.height / count.div_ceil(columns) as f64).min(self.picture.height / 3.0),
            );
            let disc = (0.88 * height)
                .min(0.36 * width)
                .min(self.picture.height / 7.0)
                .max(MIN_BADGE.min(0.88 * height).min(0.5 * width));
            let room = Rect::new(1.2 * disc, 0.08 * height, 0.94 * width - 1.2 * disc, 0.84 * height);
            let details: Vec<Picture> =
                matchbox.moves.iter().map(|choice| detail(matchbox, choice, boxes, room, is_drawn)).collect();
            let scale = details.iter().map(|detail| detail.scale_in(room)).fold(0.9 * disc, f64::min);
            ((scale / MIN_TOKEN).min(disc / MIN_BADGE), columns, [width, height], disc, room, scale, details)
        };
        let best =
            (1..=count.min(8)).map(arrange).reduce(|best, next| if next.0 > best.0 { next } else { best });
        let Some((legibility, columns, [width, height], disc, room, scale, details)) = best else {
            return self;
        };
        self.legibility = self.legibility.min(legibility);
        for (index, (choice, detail)) in matchbox.moves.iter().zip(&details).enumerate() {
            let (x, y) =
                (frame.x + width * (index % columns) as f64, frame.y + height * (index / columns) as f64);
            badge(
                &mut self.picture,
                [x + disc / 2.0, y + height / 2.0],
                disc / 2.0,
                choice.colour.rgb(),
                choice.colour.number(),
            );
            self.picture.place(detail, Rect { x: x + room.x, y: y + room.y, ..room }, scale, Anchor::Start);
        }
        self
    }
}

/// The sizes of the heaps, and the scene's note.
pub(super) fn caption(scene: &Scene) -> String {
    let is_countable = |token| {
        matches!(token, Token::Counter | Token::Empty)
            || (token == Token::Bar && scene.layout == Layout::Loose)
    };
    if scene.layout == Layout::Numbers {
        return String::new();
    }
    let is_plain =
        !scene.layout.is_fixed() && scene.rows.iter().flatten().all(|cell| is_countable(cell.token));
    let sizes = is_plain.then(|| scene.rows.iter().map(Vec::len).join("·"));
    sizes.into_iter().chain(scene.note.clone()).join(", ")
}

/// The position as it is drawn, or else written, to fit this frame.
pub(super) fn position(matchbox: &Matchbox, frame: Rect) -> Picture {
    matchbox
        .scene
        .as_ref()
        .map_or_else(|| words(&matchbox.position, frame), |scene| tokens::fitted(scene, frame, None))
}

/// Text broken into the lines that come out largest in this frame.
fn words(text: &str, frame: Rect) -> Picture {
    let set = TextStyle::of(1.0);
    let broken =
        (1..=5).map(|lines| Picture::of_text(&set.wrap(text, 1.1 * set.width(text) / f64::from(lines)), set));
    broken
        .reduce(|best, next| if next.scale_in(frame) > 1.1 * best.scale_in(frame) { next } else { best })
        .unwrap_or_default()
}

/// One move: on its own row where rows are interchangeable, and otherwise on the whole position.
fn detail(matchbox: &Matchbox, choice: &Choice, boxes: Boxes, frame: Rect, is_drawn: bool) -> Picture {
    let first_token = matchbox.scene.as_ref().and_then(|scene| scene.first_token());
    let verb = match first_token {
        _ if choice.name.parse::<u64>().is_err() => "",
        Some(Token::Number(_)) => "name ",
        Some(Token::Counter) => "take ",
        _ => "",
    };
    let written = || words(&format!("{verb}{}", choice.name), frame);
    let Some(scene) = matchbox.scene.as_ref().filter(|_| is_drawn && verb != "name ") else {
        return written();
    };
    let drawn = |rows: Vec<Vec<Token>>, gesture: &Gesture| {
        let alone = Scene::new(scene.layout, rows, std::iter::empty()).unwrap_or_default();
        tokens::fitted(&alone, frame, Some((gesture, choice.colour.rgb())))
    };
    let is_loose = scene.layout == Layout::Loose && boxes == Boxes::Positions;
    let alone = |spot: Spot| {
        (vec![scene.rows[spot.row].iter().map(|cell| cell.token).collect()], Spot { row: 0, ..spot })
    };
    match &scene.gestures[choice.index] {
        Gesture::Take(spans) if verb == "take " => drawn(
            vec![vec![Token::Counter; spans[0].1]],
            &Gesture::Take(vec![(Spot { row: 0, column: 0 }, spans[0].1)]),
        ),
        Gesture::Take(spans) if is_loose && spans.len() == 1 => {
            let (rows, spot) = alone(spans[0].0);
            drawn(rows, &Gesture::Take(vec![(spot, spans[0].1)]))
        }
        &Gesture::Mark(spot) if is_loose => {
            let (rows, spot) = alone(spot);
            drawn(rows, &Gesture::Mark(spot))
        }
        gesture @ (Gesture::Take(_) | Gesture::Mark(_)) => {
            tokens::fitted(scene, frame, Some((gesture, choice.colour.rgb())))
        }
        _ => written(),
    }
}
