//! The one rule for the files that a run writes.
//!
//! An output never replaces an input or another output. Unless it is forced to, it does not replace a file of
//! another kind or a trained machine, and a run that was cut short does not replace a fuller result.
//! All but the last is settled when the output is [claimed](Outputs::claim), before any work.

mod atomic_file;
mod kind;
mod machine;
mod place;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bouton::{Certificate, Error, Stop};

use atomic_file::AtomicFile;
pub use kind::{CENSUS_HEADINGS, Kind};
pub use machine::{MachineFile, MachineOutput};
pub use place::is_same_file;

/// Why a file is not written.
#[derive(Debug)]
pub enum WriteError {
    /// Its name will not do, or it is an input or another output.
    Input(Error),
    /// It holds something that only force may replace. The text says what.
    Occupied(String),
    /// The system refuses it.
    File(PathBuf, io::Error),
    /// The limits ended the look at what it holds.
    Stopped(Stop),
}

impl From<Error> for WriteError {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

/// What has become of an output.
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub enum Written {
    /// It is in its place.
    Whole,
    /// It is not, or it lacks something, for this reason.
    Short(String),
}

/// The files of one run.
pub struct Outputs {
    force: bool,
    /// Each file that is spoken for, and what it is to the run.
    taken: Vec<(PathBuf, String)>,
}

impl Outputs {
    /// With `force`, an output may replace anything that is not an input or another output.
    pub fn new(force: bool) -> Self {
        Self { force, taken: Vec::new() }
    }

    /// Keeps outputs away from a file that the run uses as its `role`, such as "the machine that is read".
    pub fn spare(&mut self, path: &Path, role: &str) {
        self.taken.push((path.to_owned(), role.to_owned()));
    }

    /// The same for a store, which has a journal beside it.
    pub fn spare_store(&mut self, path: &Path) {
        let mut journal = place::resolved(path).into_os_string();
        journal.push("-journal");
        self.spare(path, "the store");
        self.spare(Path::new(&journal), "the store's journal");
    }

    /// Checks that an output of this kind may be written here, and can be.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Output, WriteError> {
        let output = self.reserve(path, kind)?;
        output.check_kind()?;
        Ok(output)
    }

    /// The same, if an output is asked for.
    pub fn claim_if(&mut self, path: Option<&Path>, kind: Kind) -> Result<Option<Output>, WriteError> {
        path.map(|path| self.claim(path, kind)).transpose()
    }

    /// All the checks but that of what the file holds.
    fn reserve(&mut self, path: &Path, kind: Kind) -> Result<Output, WriteError> {
        let name = path.display();
        if path == Path::new("-") {
            return Err(Error::new("this goes to a file, and `-` names none")
                .with_help("give a file's name")
                .into());
        } else if let Some((_, role)) = self.taken.iter().find(|(taken, _)| is_same_file(taken, path)) {
            let error = Error::new(format!("`{name}` is {role}, and cannot be written over"));
            return Err(error.with_help(format!("give the {} a file of its own", kind.noun())).into());
        }
        check_ending(path, kind)?;
        // A link keeps pointing at its file.
        let output = Output { name: path.to_owned(), path: place::resolved(path), kind, force: self.force };
        match output.path.metadata() {
            Ok(old) if !old.is_file() => {
                return Err(output.failed(io::Error::other("it is not a regular file")));
            }
            Ok(old) if old.permissions().readonly() && !self.force => {
                return Err(output.failed(io::Error::other("it is read-only")));
            }
            _ => {}
        }
        AtomicFile::beside(&output.path).map_err(|error| output.failed(error))?;
        atomic_file::clear_leftovers(&output.path);
        self.spare(path, &format!("where the {} goes", kind.noun()));
        Ok(output)
    }
}

/// Refuses a name whose ending stands for another format than the file will have.
fn check_ending(path: &Path, kind: Kind) -> Result<(), Error> {
    let given = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_known = ["png", "pdf", "jpg", "jpeg", "svg", "json", "csv"].iter().any(|&known| given == known);
    match kind.ending() {
        Some(ending) if is_known && given != ending => {
            let format = ending.to_uppercase();
            let error = Error::new(format!(
                "this file is {format}, but `{}` is named as something else",
                path.display()
            ));
            Err(error.with_help(format!("end the name in `.{ending}`")))
        }
        _ => Ok(()),
    }
}

/// A place that has been claimed for a file.
pub struct Output {
    /// As the user gave it.
    name: PathBuf,
    path: PathBuf,
    kind: Kind,
    force: bool,
}

impl Output {
    /// The path, as the user gave it.
    pub fn name(&self) -> &Path {
        &self.name
    }

    fn failed(&self, error: io::Error) -> WriteError {
        WriteError::File(self.name.clone(), error)
    }

    /// Whether there is anything that this output might lose. An empty file only reserves a name.
    fn must_take_care(&self) -> bool {
        !self.force && self.path.metadata().is_ok_and(|old| old.len() > 0)
    }

    fn check_kind(&self) -> Result<(), WriteError> {
        if self.must_take_care() && !self.kind.is_kind_of(&self.path).map_err(|error| self.failed(error))? {
            let (name, noun) = (self.name.display(), self.kind.noun());
            return Err(WriteError::Occupied(format!("`{name}` exists, and is no {noun} of Bouton's")));
        }
        Ok(())
    }

    /// Writes the result of a run that was finished.
    pub fn write(self, bytes: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.write_with(false, |file| file.write_all(bytes.as_ref())).map(drop)
    }

    /// Writes a picture. If its run was cut short, `reached` says how far it got, in any measure of its own.
    pub fn write_picture(self, svg: String, reached: Option<u64>) -> Result<Written, WriteError> {
        let svg = reached.into_iter().fold(svg, kind::marked);
        self.write_with(reached.is_some(), |file| file.write_all(svg.as_bytes()))
    }

    /// Writes the certificate of a result, if there is one.
    pub fn write_certificate(
        self,
        certificate: Result<Certificate, Stop>,
        is_cut_short: bool,
    ) -> Result<Written, WriteError> {
        let certificate = match certificate {
            Ok(certificate) => certificate,
            Err(stop) => return Ok(Written::Short(format!("no certificate was written, since {stop}"))),
        };
        let lack = certificate
            .cut_short()
            .map(|stop| format!("the certificate lacks some of what is decided, since {stop}"));
        let write = |file: &mut dyn Write| certificate.write_to(file);
        Ok(match self.write_with(is_cut_short || lack.is_some(), write)? {
            Written::Whole => lack.map_or(Written::Whole, Written::Short),
            short => short,
        })
    }

    /// Writes whatever `write` writes.
    pub fn write_with(
        self,
        is_cut_short: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Written, WriteError> {
        let draft = self.draft(write)?;
        // The work may have taken days, and the file may have come meanwhile.
        if self.check_kind().is_err() {
            return Err(self.set_aside(draft));
        }
        if is_cut_short
            && self.must_take_care()
            && !self.kind.covers(draft.path(), &self.path).unwrap_or(false)
        {
            return Ok(self.left_as_it_is());
        }
        draft.replace(&self.path).map_err(|error| self.failed(error))?;
        Ok(Written::Whole)
    }

    fn draft(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<AtomicFile, WriteError> {
        let mut draft = AtomicFile::beside(&self.path).map_err(|error| self.failed(error))?;
        draft.fill(write).map_err(|error| self.failed(error))?;
        Ok(draft)
    }

    fn left_as_it_is(&self) -> Written {
        Written::Short(format!(
            "`{}` is left as it is, since it holds more than this run got to",
            self.name.display()
        ))
    }

    /// Keeps both a result and the file that has appeared in its place.
    fn set_aside(&self, draft: AtomicFile) -> WriteError {
        self.failed(draft.keep_beside(&self.path).map_or_else(
            |error| error,
            |kept| {
                let (noun, kept) = (self.kind.noun(), kept.display());
                io::Error::other(format!(
                    "something else has changed it in the meantime, so the {noun} is in `{kept}`"
                ))
            },
        ))
    }
}
