//! Pictures as plain shapes, which become SVG here and PDF elsewhere, and results in rows and columns.

pub(crate) mod axis;
mod font;
pub(crate) mod heat_map;
mod numbers;
pub(crate) mod pages;
mod picture;
pub mod sheet;
pub(crate) mod tokens;

pub use font::Font;
pub use pages::Paper;
pub use picture::{Anchor, Pen, Picture, Rgb, Shape};
pub(crate) use picture::{Rect, TextStyle};
pub use tokens::figure;

/// Text made safe to stand between tags.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Whether a text starts as every SVG image from here does, which an image from elsewhere hardly would.
pub fn is_own_svg(start: &str) -> bool {
    let Some((head, rest)) = start.split_once("</title>") else { return false };
    head.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 "#)
        && head.contains(" font-family=")
        && rest.starts_with("<rect width=")
}
