//! Pictures as the pages of a PDF, with their font embedded.

use std::io;

use bouton::render::{self, Pen, Picture, Rgb, Shape};
use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use crate::Refusal;

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;
/// How far the control points of a quarter circle lie along its tangents, as a share of the radius.
const KAPPA: f64 = 0.552_284_75;

struct Face {
    font: Font,
    metrics: &'static render::Font,
}

impl Face {
    fn new(bold: bool) -> io::Result<Self> {
        let metrics = render::Font::get(bold);
        let font =
            Font::new(metrics.bytes.into(), 0).ok_or_else(|| io::Error::other("the font is unreadable"))?;
        Ok(Self { font, metrics })
    }

    /// One glyph for each character, with its advance in ems.
    fn glyphs(&self, text: &str) -> Vec<KrillaGlyph> {
        let glyph = |(at, character): (usize, char)| {
            let (id, advance) = self.metrics.glyph(character);
            KrillaGlyph::new(GlyphId::new(id), advance, 0.0, 0.0, 0.0, at..at + character.len_utf8(), None)
        };
        text.char_indices().map(glyph).collect()
    }
}

/// What has made a document. An output replaces only one of its own kind, which it knows by this.
#[derive(Clone, Copy)]
pub enum Creator {
    Kit,
    Classroom,
}

/// A document with a page for each picture, whose unit is the millimetre.
pub fn document(title: &str, creator: Creator, pages: &[Picture]) -> Result<Vec<u8>, Refusal> {
    let creator = match creator {
        Creator::Kit => "Bouton",
        Creator::Classroom => "Bouton, for a class",
    };
    write(title, creator, pages)
        .map_err(|error| Refusal::Internal(format!("the PDF could not be made: {error}")))
}

fn write(title: &str, creator: &str, pages: &[Picture]) -> io::Result<Vec<u8>> {
    let faces = [Face::new(false)?, Face::new(true)?];
    let mut document = Document::new();
    document.set_metadata(
        Metadata::new().title(title.to_owned()).creator(creator.to_owned()).language("en".to_owned()),
    );
    for picture in pages {
        let [width, height, scale] =
            [picture.width, picture.height, 1.0].map(|length| (length * POINTS_PER_MILLIMETRE) as f32);
        let mut page = document.start_page_with(
            PageSettings::from_wh(width, height).ok_or_else(|| io::Error::other("a page has no size"))?,
        );
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(scale, scale));
        picture.shapes.iter().for_each(|shape| draw(&mut surface, shape, &faces));
        surface.pop();
    }
    document.finish().map_err(|error| io::Error::other(format!("{error:?}")))
}

fn paint(Rgb(red, green, blue): Rgb) -> Paint {
    rgb::Color::new(red, green, blue).into()
}

fn set_ink(surface: &mut Surface<'_>, fill: Option<Rgb>, pen: Option<Pen>) {
    surface.set_fill(fill.map(|colour| Fill { paint: paint(colour), ..Fill::default() }));
    surface.set_stroke(pen.map(|pen| Stroke {
        paint: paint(pen.colour),
        width: pen.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
}

fn through(points: &[[f64; 2]]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, &[x, y]) in points.iter().enumerate() {
        if index == 0 { path.move_to(x as f32, y as f32) } else { path.line_to(x as f32, y as f32) }
    }
    path
}

fn draw(surface: &mut Surface<'_>, shape: &Shape, faces: &[Face; 2]) {
    let (mut path, fill, pen) = match shape {
        Shape::Line { points, pen } => (through(points), None, Some(*pen)),
        Shape::Polygon { points, fill, pen } => (through(points), *fill, *pen),
        &Shape::Disc { centre: [x, y], radius, fill, pen } => {
            let mut path = through(&[[x + radius, y]]);
            for [cos, sin] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
                let turned = |[a, b]: [f64; 2]| {
                    [(x + radius * (a * cos - b * sin)) as f32, (y + radius * (a * sin + b * cos)) as f32]
                };
                let [[x1, y1], [x2, y2], [x3, y3]] = [[1.0, KAPPA], [KAPPA, 1.0], [0.0, 1.0]].map(turned);
                path.cubic_to(x1, y1, x2, y2, x3, y3);
            }
            (path, fill, pen)
        }
        Shape::Text { at: [x, y], anchor, size, bold, colour, text } => {
            let face = &faces[usize::from(*bold)];
            let glyphs = face.glyphs(text);
            let width = size * glyphs.iter().map(|glyph| f64::from(glyph.x_advance)).sum::<f64>();
            let start = Point::from_xy((x - anchor.share() * width) as f32, *y as f32);
            set_ink(surface, Some(*colour), None);
            return surface.draw_glyphs(start, &glyphs, face.font.clone(), text, *size as f32, false);
        }
    };
    if !matches!(shape, Shape::Line { .. }) {
        path.close();
    }
    set_ink(surface, fill, pen);
    path.finish().inspect(|path| surface.draw_path(path));
}
