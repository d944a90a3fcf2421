//! A drawing as a list of plain shapes, which can be set inside another and written as SVG.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Font, escaped};

/// A colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    pub(crate) const INK: Self = Self::of(0x1a1a1a);
    pub(crate) const GREY: Self = Self::of(0x666666);
    pub(crate) const FAINT: Self = Self::of(0xb8b8b8);
    pub(crate) const WINNING: Self = Self::of(0xffd166);
    pub(crate) const WHITE: Self = Self::of(0xffffff);

    pub(crate) const fn of(hex: u32) -> Self {
        Self((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
    }

    /// Black or white, whichever reads better on this colour, in print without colour too.
    pub(crate) fn contrast(self) -> Self {
        let luma = 299 * u32::from(self.0) + 587 * u32::from(self.1) + 114 * u32::from(self.2);
        if luma > 130_000 { Self::INK } else { Self::WHITE }
    }

    pub(crate) fn pen(self, width: f64) -> Pen {
        Pen { colour: self, width }
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// What a line is drawn with. Its ends and corners are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// Its colour.
    pub colour: Rgb,
    /// Its width.
    pub width: f64,
}

/// Which point of a text stands at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Its left end.
    Start,
    /// Its middle.
    Middle,
    /// Its right end.
    End,
}

/// One shape. Points are x and y, from the top left.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are the usual ones of their shapes")]
pub enum Shape {
    /// An open line through points.
    Line { points: Vec<[f64; 2]>, pen: Pen },
    /// A closed one.
    Polygon { points: Vec<[f64; 2]>, fill: Option<Rgb>, pen: Option<Pen> },
    /// A circle.
    Disc { centre: [f64; 2], radius: f64, fill: Option<Rgb>, pen: Option<Pen> },
    /// A line of text, placed by its baseline and measured for DejaVu Sans.
    Text { at: [f64; 2], anchor: Anchor, size: f64, bold: bool, colour: Rgb, text: String },
}

/// A rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub(crate) fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    /// The first `width` of it, and the rest.
    pub(crate) fn split_left(self, width: f64) -> (Self, Self) {
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }

    pub(crate) fn split_top(self, height: f64) -> (Self, Self) {
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    pub(crate) fn inset(self, margin: f64) -> Self {
        Self::new(self.x + margin, self.y + margin, self.width - 2.0 * margin, self.height - 2.0 * margin)
    }
}

/// How text is set.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub size: f64,
    pub bold: bool,
    pub colour: Rgb,
    pub anchor: Anchor,
}

impl TextStyle {
    pub(crate) fn of(size: f64) -> Self {
        Self { size, bold: false, colour: Rgb::INK, anchor: Anchor::Start }
    }

    pub(crate) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) fn colour(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        self.size * Font::get(self.bold).width(text)
    }

    /// The lines of a text that is broken between words to fit a width.
    pub(crate) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= width => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

/// A drawing. Later shapes cover earlier ones.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
    /// What is drawn.
    pub shapes: Vec<Shape>,
}

impl Picture {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    /// Lines of text, each 1.25 times the size high.
    pub(crate) fn of_text(lines: &[String], set: TextStyle) -> Self {
        let width = lines.iter().map(|line| set.width(line)).fold(0.0, f64::max);
        let mut picture = Self::new(width, 1.25 * set.size * lines.len() as f64);
        (0..).zip(lines).for_each(|(index, line)| {
            picture.text([0.0, 1.25 * set.size * (f64::from(index) + 0.5)], set, line)
        });
        picture
    }

    pub(crate) fn frame(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    pub(crate) fn line(&mut self, from: [f64; 2], to: [f64; 2], pen: Pen) {
        self.shapes.push(Shape::Line { points: vec![from, to], pen });
    }

    pub(crate) fn rectangle(
        &mut self,
        Rect { x, y, width, height }: Rect,
        fill: Option<Rgb>,
        pen: Option<Pen>,
    ) {
        let points = vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        self.shapes.push(Shape::Polygon { points, fill, pen });
    }

    pub(crate) fn disc(&mut self, centre: [f64; 2], radius: f64, fill: Option<Rgb>, pen: Option<Pen>) {
        self.shapes.push(Shape::Disc { centre, radius, fill, pen });
    }

    /// Text whose digits are centred on the height of `at`.
    pub(crate) fn text(
        &mut self,
        [x, y]: [f64; 2],
        TextStyle { size, bold, colour, anchor }: TextStyle,
        text: &str,
    ) {
        self.shapes.push(Shape::Text {
            at: [x, y + 0.365 * size],
            anchor,
            size,
            bold,
            colour,
            text: text.to_owned(),
        });
    }

    /// The largest scale at which it fits a frame.
    pub(crate) fn scale_in(&self, frame: Rect) -> f64 {
        (frame.width / self.width.max(1e-9)).min(frame.height / self.height.max(1e-9)).max(0.0)
    }

    /// Draws another picture at a scale, half way down a frame and anchored across it.
    pub(crate) fn place(&mut self, other: &Self, frame: Rect, scale: f64, anchor: Anchor) {
        let left = frame.x + (frame.width - scale * other.width) * anchor.share();
        let top = frame.y + (frame.height - scale * other.height) / 2.0;
        let moved = |[x, y]: [f64; 2]| [left + scale * x, top + scale * y];
        let scaled = |pen: Pen| pen.colour.pen(scale * pen.width);
        self.shapes.extend(other.shapes.iter().cloned().map(|shape| match shape {
            Shape::Line { points, pen } => {
                Shape::Line { points: points.into_iter().map(moved).collect(), pen: scaled(pen) }
            }
            Shape::Polygon { points, fill, pen } => {
                Shape::Polygon { points: points.into_iter().map(moved).collect(), fill, pen: pen.map(scaled) }
            }
            Shape::Disc { centre, radius, fill, pen } => {
                Shape::Disc { centre: moved(centre), radius: scale * radius, fill, pen: pen.map(scaled) }
            }
            Shape::Text { at, anchor, size, bold, colour, text } => {
                Shape::Text { at: moved(at), anchor, size: scale * size, bold, colour, text }
            }
        }));
    }

    /// Draws another picture at its own size, from this corner.
    pub(crate) fn put(&mut self, other: &Self, [x, y]: [f64; 2]) {
        self.place(other, Rect::new(x, y, other.width, other.height), 1.0, Anchor::Start);
    }

    /// As an SVG image on white, with so many pixels to the unit.
    pub fn svg(&self, title: &str, pixels: f64) -> String {
        let (width, height) = (self.width, self.height);
        let head = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2} {height:.2}" width="{:.0}" height="{:.0}" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round"><title>{}</title><rect width="100%" height="100%" fill="#fff"/>"##,
            width * pixels,
            height * pixels,
            escaped(title)
        );
        format!("{head}\n{}\n</svg>\n", self.shapes.iter().map(Shape::svg).join("\n"))
    }
}

impl Anchor {
    /// The share of a width that lies left of the anchor.
    pub fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

impl Shape {
    fn svg(&self) -> String {
        let listed = |points: &[[f64; 2]]| points.iter().map(|[x, y]| format!("{x:.2},{y:.2}")).join(" ");
        let paint = |fill: Option<Rgb>, pen: Option<Pen>| {
            let stroke =
                pen.map(|pen| format!(r#" stroke="{}" stroke-width="{:.2}""#, pen.colour, pen.width));
            format!(
                r#"fill="{}"{}"#,
                fill.map_or("none".to_owned(), |fill| fill.to_string()),
                stroke.unwrap_or_default()
            )
        };
        match self {
            Self::Line { points, pen } => {
                format!(r#"<polyline points="{}" {}/>"#, listed(points), paint(None, Some(*pen)))
            }
            Self::Polygon { points, fill, pen } => {
                format!(r#"<polygon points="{}" {}/>"#, listed(points), paint(*fill, *pen))
            }
            Self::Disc { centre: [x, y], radius, fill, pen } => {
                format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" {}/>"#, paint(*fill, *pen))
            }
            Self::Text { at: [x, y], anchor, size, bold, colour, text } => {
                let anchor = ["", r#" text-anchor="middle""#, r#" text-anchor="end""#][*anchor as usize];
                let weight = if *bold { r#" font-weight="bold""# } else { "" };
                format!(
                    r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" fill="{colour}"{anchor}{weight}>{}</text>"#,
                    escaped(text)
                )
            }
        }
    }
}
