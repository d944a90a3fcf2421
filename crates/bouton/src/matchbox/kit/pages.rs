//! Sets text and pictures down pages, in millimetres.

use crate::render::{Anchor, Picture, Rect, Rgb, TextStyle};

/// Printers leave less than this blank.
pub(super) const MARGIN: f64 = 12.0;
const FOOT: f64 = 6.0;
pub(super) const BODY: f64 = 3.5;

pub(super) struct Pages {
    pages: Vec<Picture>,
    size: [f64; 2],
    /// How far down the last page is filled.
    y: f64,
}

impl Pages {
    pub(super) fn new(size: [f64; 2]) -> Self {
        Self { pages: Vec::new(), size, y: f64::INFINITY }
    }

    /// What a page of this size has room for.
    pub(super) fn area([width, height]: [f64; 2]) -> Rect {
        Rect::new(MARGIN, MARGIN, width - 2.0 * MARGIN, height - 2.0 * MARGIN - FOOT)
    }

    pub(super) fn width(&self) -> f64 {
        Self::area(self.size).width
    }

    pub(super) fn room(&self) -> f64 {
        MARGIN + Self::area(self.size).height - self.y
    }

    /// Makes what follows start a page.
    pub(super) fn turn(&mut self) {
        self.y = f64::INFINITY;
    }

    /// Turns the page unless this much still fits.
    pub(super) fn keep(&mut self, height: f64) {
        if height > self.room() + 1e-6 {
            self.pages.push(Picture::new(self.size[0], self.size[1]));
            self.y = MARGIN;
        }
    }

    pub(super) fn skip(&mut self, height: f64) {
        self.y += height;
    }

    /// Sets pictures side by side, all on one page.
    pub(super) fn row(&mut self, pictures: &[Picture]) {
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
    pub(super) fn gallery(&mut self, pictures: impl IntoIterator<Item = Picture>) {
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
    pub(super) fn text(&mut self, mark: &str, text: &str, set: TextStyle) {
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

    pub(super) fn paragraph(&mut self, text: &str) {
        self.text("", text, TextStyle::of(BODY));
    }

    pub(super) fn steps(&mut self, steps: &[String]) {
        (1..)
            .zip(steps)
            .for_each(|(number, step)| self.text(&format!("{number}."), step, TextStyle::of(BODY)));
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.skip(3.0);
        self.keep(24.0);
        self.text("", text, TextStyle::of(4.6).bold());
    }

    /// The pages, each with this title and its number at the foot.
    pub(super) fn finish(mut self, title: &str) -> Vec<Picture> {
        let (set, total) = (TextStyle::of(2.6).colour(Rgb::GREY), self.pages.len());
        for (number, page) in (1..).zip(&mut self.pages) {
            let y = page.height - MARGIN - 1.0;
            page.text([MARGIN, y], set, &crate::util::words::shortened(title, 90));
            page.text([page.width - MARGIN, y], set.anchor(Anchor::End), &format!("{number} of {total}"));
        }
        self.pages
    }
}
