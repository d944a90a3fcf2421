//! The files of the page, which are part of the program.

use hyper::body::Bytes;

#[derive(rust_embed::Embed)]
#[folder = "web"]
#[exclude = "tests/*"]
#[exclude = "*.d.ts"]
struct Files;

/// The media type and the bytes of the file at this path.
pub fn file(path: &str) -> Option<(&'static str, Bytes)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "js" => "text/javascript; charset=utf-8",
        _ => return None,
    };
    Some((kind, Bytes::from_owner(Files::get(name)?.data)))
}
