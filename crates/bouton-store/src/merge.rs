//! Adds stores to another, unless that would make it contradict itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bouton::archive::{self, About, Archive, Contradiction, Finding};
use serde::Serialize;

use crate::Store;
use crate::error::{Cause, Error};
use crate::rows::{self, Checkpoint};

/// What a merge added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// The results that were new, or said more.
    pub results: u64,
    /// The checkpoints that were new.
    pub checkpoints: u64,
}

/// The checkpoints of several stores as one list. A number has the store's place in its high bits.
#[derive(Debug)]
struct Union(Vec<Arc<dyn Archive>>);

const NUMBER_BITS: u32 = 40;

impl Archive for Union {
    fn finding(&self, _: &str, _: About) -> Option<Finding> {
        None
    }

    fn add_finding(&self, _: Finding) {}

    fn checkpoint(&self, topic: &str, after: u64) -> Option<(u64, Vec<u8>)> {
        (0u64..).zip(&self.0).skip((after >> NUMBER_BITS) as usize).find_map(|(place, archive)| {
            let first = place << NUMBER_BITS;
            archive
                .checkpoint(topic, after.saturating_sub(first))
                .map(|(number, bytes)| (first + number, bytes))
        })
    }

    fn checkpoint_bytes(&self, topic: &str) -> u64 {
        self.0.iter().map(|archive| archive.checkpoint_bytes(topic)).sum()
    }

    fn add_checkpoint(&self, _: &str, _: Vec<u8>) {}
}

/// Adds all that the sources hold to the target, which is made if it does not exist. After any error the
/// target is as it was.
pub fn merge(target: impl AsRef<Path>, sources: &[PathBuf]) -> Result<Merged, Error> {
    let target = target.as_ref();
    let existing = target.exists().then(|| Store::open(target)).transpose()?;
    let sources: Vec<Store> = sources.iter().map(Store::open_existing).collect::<Result<_, _>>()?;
    audit(&existing.iter().chain(&sources).collect::<Vec<_>>())?
        .map_err(|found| Cause::Contradiction(found).at(target))?;

    let store = existing.map_or_else(|| Store::open(target), Ok)?;
    let is_other = |source: &&Store| source.shared.path.canonicalize().ok() != target.canonicalize().ok();
    let (mut merged, mut unread) = (Merged::default(), None);
    let copied = store.shared.using(|connection| {
        rows::atomically(connection, |connection| {
            let mut failed = |error: Error| unread.insert(error).cause.clone();
            for source in sources.iter().filter(is_other) {
                for finding in source.findings().map_err(&mut failed)? {
                    merged.results += u64::from(rows::add_finding(connection, &finding)?);
                }
                let mut after = 0;
                while let Some((number, checkpoint)) = source
                    .shared
                    .using(|source| Checkpoint::next(source, None, after))
                    .map_err(&mut failed)?
                {
                    let is_new = checkpoint.insert(connection)?;
                    merged.checkpoints += u64::from(is_new && !archive::is_purposes(&checkpoint.topic));
                    after = number;
                }
            }
            Ok(())
        })
    });
    unread.map_or(copied, Err).map(|()| merged)
}

/// The first contradiction within or between stores, with the file of each side where it is a result.
fn audit(stores: &[&Store]) -> Result<Result<(), Contradiction>, Error> {
    let (mut findings, mut origins, mut topics) = (Vec::new(), Vec::new(), BTreeSet::new());
    for store in stores {
        findings.extend(store.findings()?);
        origins.resize(findings.len(), &store.shared.path);
        topics.extend(store.topics()?.into_iter().map(|topic| topic.name));
    }
    let union: Arc<dyn Archive> = Arc::new(Union(stores.iter().map(|store| store.archive()).collect()));
    let found = bouton::contradiction(&findings, &Vec::from_iter(topics), &union);
    stores.iter().try_for_each(|store| store.flush())?;
    Ok(found.map_err(|mut found| {
        for side in [&mut found.one, &mut found.other] {
            if let Some(at) = findings.iter().position(|finding| finding.to_string() == *side) {
                *side += &format!(" (in `{}`)", origins[at].display());
            }
        }
        found
    }))
}
