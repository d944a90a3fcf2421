//! The files that guide a search: hints, and parts of a proof.

use std::path::{Path, PathBuf};

use bouton::words::count;
use bouton::{Context, Error, Position};

use crate::Checked;
use crate::input::Lines;
use crate::output::Outputs;

const MAX_HINTS: u64 = 100_000;

/// What guides one search.
#[derive(Clone, Default)]
pub struct Guidance {
    /// Positions in the notation, one on each line, that someone believes to be P.
    pub hints: Option<PathBuf>,
    /// More of those, which are in no file.
    pub listed_hints: Vec<Position>,
    /// Certificates, which are checked before they are believed.
    pub parts: Vec<PathBuf>,
}

impl Guidance {
    /// Keeps outputs away from these files.
    pub fn spare(&self, outputs: &mut Outputs) {
        self.hints.iter().for_each(|path| outputs.spare(path, "the file of hints"));
        self.parts.iter().for_each(|path| outputs.spare(path, "a part of the proof"));
    }

    /// The context with what the files say.
    pub fn attach(&self, mut context: Context) -> Result<Context, Error> {
        let mut positions = self.hints.as_deref().map(read_hints).transpose()?.unwrap_or_default();
        positions.extend(self.listed_hints.iter().cloned());
        if !positions.is_empty() {
            context = context.with_hints(positions);
        }
        if !self.parts.is_empty() {
            let checked = Checked::of(&self.parts, &context)?;
            if let Some(fault) = checked.fault {
                return Err(Error::new(format!("the parts of the proof cannot be used: {fault}")));
            }
            // The notation has bounds of its own, and what lies beyond them is never asked about.
            context = context.with_lemmas(checked.lemmas.iter().filter_map(|lemma| lemma.parse().ok()));
        }
        Ok(context)
    }
}

/// The positions in a file of hints.
pub fn read_hints(path: &Path) -> Result<Vec<Position>, Error> {
    let mut positions = Vec::new();
    for line in Lines::open(path)? {
        let line = line?;
        let place = format!("line {} of `{}`", line.number, path.display());
        let refused = |error: Error| {
            Error::new(format!("{place} is no position: {}", error.message()))
                .with_help("write one position on each line, such as `sylver 16 20 34`")
        };
        if positions.len() as u64 == MAX_HINTS {
            return Err(Error::new(format!("there may be at most {} hints", count(MAX_HINTS))));
        }
        positions.push(line.entry().and_then(|text| text.parse()).map_err(refused)?);
    }
    Ok(positions)
}
