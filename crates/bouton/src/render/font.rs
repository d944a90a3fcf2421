//! The font that pictures are measured in, and that a PDF embeds: DejaVu Sans.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

/// One weight of the font.
pub struct Font {
    /// The font's file.
    pub bytes: &'static [u8],
    tables: FontRef<'static>,
    /// Laying out a label measures its few letters thousands of times, so these are looked up once.
    ascii_advances: Vec<f32>,
}

static WEIGHTS: LazyLock<[Font; 2]> =
    LazyLock::new(|| [dejavu::sans::regular(), dejavu::sans::bold()].map(Font::new));

impl Font {
    fn new(bytes: &'static [u8]) -> Self {
        let tables = FontRef::new(bytes).expect("the font is part of the program");
        let mut font = Self { bytes, tables, ascii_advances: Vec::new() };
        font.ascii_advances = ('\0'..='\x7f').map(|character| font.glyph(character).1).collect();
        font
    }

    /// The bold weight, or else the regular one.
    pub fn get(bold: bool) -> &'static Self {
        &WEIGHTS[usize::from(bold)]
    }

    /// The number of a character's glyph, and its advance in ems.
    pub fn glyph(&self, character: char) -> (u32, f32) {
        let glyph = self.tables.charmap().map(character).unwrap_or_default();
        let metrics = self.tables.glyph_metrics(Size::new(1000.0), LocationRef::default());
        (glyph.to_u32(), metrics.advance_width(glyph).unwrap_or(0.0) / 1000.0)
    }

    /// The width of a text in ems.
    pub fn width(&self, text: &str) -> f64 {
        let advance = |character: char| {
            self.ascii_advances.get(character as usize).copied().unwrap_or_else(|| self.glyph(character).1)
        };
        text.chars().map(|character| f64::from(advance(character))).sum()
    }
}
