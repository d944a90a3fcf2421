//! Sets text and pictures down pages, in millimetres.

use serde::Deserialize;
use ts_rs::TS;

use super::{Anchor, Picture, Rect, Rgb, TextStyle};

/// Printers leave less than this blank.
pub(crate) const MARGIN: f64 = 12.0;
const FOOT: f64 = 6.0;
pub(crate) const BODY: f64 = 3.5;

/// The size of the paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

impl Paper {
    pub(crate) fn size(self) -> [f64; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

/// Writes pages as their number.
pub(crate) fn serialize_count<S: serde::Serializer>(pages: &[Picture], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_u64(pages.len() as u64)
}

pub(crate) struct Pages {
    pages: Vec<Picture>,
    size: [f64; 2],
    /// How far down the last page is filled.
    y: f64,
}

impl Pages {
    pub(crate) fn new(paper: Paper) -> Self {
        Self { pages: Vec::new(), size: paper.size(), y: f64::INFINITY }
    }

    /// What a page of this size has room for.
    pub(crate) fn area([width, height]: [f64; 2]) -> Rect {
        Rect::new(MARGIN, MARGIN, width - 2.0 * MARGIN, height - 2.0 * MARGIN - FOOT)
    }

    pub(crate) fn width(&self) -> f64 {
        Self::area(self.size).width
    }

    pub(crate) fn room(&self) -> f64 {
        MARGIN + Self::area(self.size).height - self.y
    }

    /// Makes what follows start a page.
    pub(crate) fn turn(&mut self) {
        self.y = f64::INFINITY;
    }

    /// Turns the page unless this much still fits.
    pub(crate) fn keep(&mut self, height: f64) {
        if height > self.room() + 1e-6 {
            self.pages.push(Picture::new(self.size[0], self.size[1]));
            self.y = MARGIN;
        }
    }

    pub(crate) fn skip(&mut self, height: f64) {
        self.y += height;
    }

    /// Sets pictures side by side, all on one page.
    pub(crate) fn row(&mut self, pictures: &[Picture]) {
        let height = pictures.iter().map(|picture| picture.height).fold(0.0, f64::max);
        self.keep(height);
        let (last, mut x) = (self.pages.len() - 1, MARGIN);
        for picture in pictures {
            self.pages[last].put(picture, [x, self.y]);
            x += picture.width;
        }
        self.y += height;
    }

    /// Sets pictures in as many rows as they need.
    pub(crate) fn gallery(&mut self, pictures: impl IntoIterator<Item = Picture>) {
        let (mut row, mut width) = (Vec::new(), 0.0);
        for picture in pictures {
            if width + picture.width > self.width() + 1e-6 && !row.is_empty() {
                self.row(&std::mem::take(&mut row));
                width = 0.0;
            }
            width += picture.width;
            row.push(picture);
        }
        self.row(&row);
    }

    /// Sets text with a mark, such as a number, hanging before it.
    pub(crate) fn text(&mut self, mark: &str, text: &str, set: TextStyle) {
        let indent = if mark.is_empty() { 0.0 } else { 6.5 };
        for (index, line) in set.wrap(text, self.width() - indent).iter().enumerate() {
            let mut picture = Picture::new(self.width(), 1.4 * set.size);
            if index == 0 && !mark.is_empty() {
                picture.text([0.0, 0.7 * set.size], set.bold(), mark);
            }
            // A single word may be longer than a line.
            let size = set.size * ((self.width() - indent) / set.width(line)).min(1.0);
            picture.text([indent, 0.7 * set.size], TextStyle { size, ..set }, line);
            self.row(&[picture]);
        }
        self.skip(0.35 * set.size);
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.text("", text, TextStyle::of(BODY));
    }

    pub(crate) fn steps(&mut self, steps: &[String]) {
        (1..)
            .zip(steps)
            .for_each(|(number, step)| self.text(&format!("{number}."), step, TextStyle::of(BODY)));
    }

    pub(crate) fn heading(&mut self, text: &str) {
        self.skip(3.0);
        self.keep(24.0);
        self.text("", text, TextStyle::of(4.6).bold());
    }

    /// The pages, each with this title and its number at the foot.
    pub(crate) fn finish(mut self, title: &str) -> Vec<Picture> {
        let (set, total) = (TextStyle::of(2.6).colour(Rgb::GREY), self.pages.len());
        for (number, page) in (1..).zip(&mut self.pages) {
            let y = page.height - MARGIN - 1.0;
            page.text([MARGIN, y], set, &crate::util::words::shortened(title, 90));
            page.text([page.width - MARGIN, y], set.anchor(Anchor::End), &format!("{number} of {total}"));
        }
        self.pages
    }
}
