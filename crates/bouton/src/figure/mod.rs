//! Pictures: as SVG text, or as shapes for any other medium.

mod answer;
mod axis;
mod curves;
mod pairs;
mod picture;
mod plot;
mod strip;
pub(crate) mod tokens;

pub use answer::answer;
pub use curves::learning_curves;
pub use pairs::winning_replies;
pub use picture::{Anchor, Pen, Picture, Rgb, Shape};
pub(crate) use picture::{Frame, Type};
pub use plot::{bare_plot, plot};
pub use strip::number_strip;

/// Text made safe to stand between tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Whether a text starts as every SVG image from here does, which an image from elsewhere hardly would.
pub fn is_own_svg(start: &str) -> bool {
    let Some((head, rest)) = start.split_once("</title>") else { return false };
    head.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 "#)
        && head.contains(" font-family=")
        && rest.starts_with("<rect width=")
}
