//! Saved machines that stand on the command line in place of a game or an opponent.

use std::path::Path;

use bouton::Context;
use bouton::matchbox::Machine;
use bouton_host::output::MachineFile;

use crate::failure::Failure;

/// Whether a word that has no other meaning stands for a file.
pub fn names_file(word: &str) -> bool {
    word.to_lowercase().ends_with(".json") || Path::new(word).is_file()
}

pub fn load(path: impl AsRef<Path>, context: &Context) -> Result<Machine, Failure> {
    Ok(MachineFile::read(path.as_ref())?.machine(context)?)
}

/// For a machine that is already in use, which must open whatever its size.
pub fn unlimited() -> Context {
    Context::default().with_memory(usize::MAX)
}
