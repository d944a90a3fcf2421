//! Whether two paths name one file, however they are spelt.

use std::path::{Path, PathBuf};

use super::atomic_file::folder_of;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// The path with every link followed, even if its file does not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    let in_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

/// Whether they are one file, or would be. Neither is opened, since closing a store's file would drop its locks.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (file_id::get_file_id(one), file_id::get_file_id(other)) {
        (Ok(one), Ok(other)) => one == other,
        _ => resolved(one) == resolved(other),
    }
}
