//! Reads text files as people save them: with any line ending, with comments, and from spreadsheets.
//!
//! Text is UTF-8, or UTF-16 where a byte-order mark says so.

mod cells;
mod lines;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bouton::Error;
use encoding_rs::UTF_8;

pub use cells::cells;
pub use lines::{Line, Lines};

/// The largest file that is read whole.
const LARGEST_WHOLE: u64 = 2 << 30;

/// All the text of a file.
pub fn whole(path: &Path) -> Result<String, Error> {
    let name = format!("`{}`", path.display());
    let bytes = whole_bytes(path).map_err(|error| unreadable(&name, &error))?;
    let text = UTF_8.decode(&bytes).0;
    if text.trim_end_matches('\0').contains('\0') {
        return Err(not_text(&name));
    }
    Ok(text.into_owned())
}

/// The graph in a file, in the notation.
pub fn graph(path: &Path) -> Result<String, Error> {
    bouton::graph_of_file(&whole(path)?).map_err(|error| {
        let refusal = Error::new(format!("cannot read `{}`: {}", path.display(), error.message()));
        error.help().into_iter().fold(refusal, Error::with_help)
    })
}

fn whole_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let admit = |size: u64| match size {
        0..=LARGEST_WHOLE => Ok(size as usize),
        _ => Err(io::Error::other(format!("it is larger than {} GiB", LARGEST_WHOLE >> 30))),
    };
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    bytes.try_reserve_exact(admit(file.metadata()?.len())?)?;
    // A pipe tells its size only by being read.
    file.take(LARGEST_WHOLE + 1).read_to_end(&mut bytes)?;
    admit(bytes.len() as u64)?;
    Ok(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}"))
}

/// The refusal of a file, a line or a cell with bytes that are no text.
pub fn not_text(what: &str) -> Error {
    Error::new(format!("{what} is not text in UTF-8")).with_help("save the file with that encoding")
}
