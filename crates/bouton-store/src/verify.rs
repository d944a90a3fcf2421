//! Proves again all that a store holds.

use bouton::Verifier;
use bouton::archive::{Finding, VerifyError};
use bouton::{Context, Stop};
use serde::Serialize;

use crate::{Error, Store};

/// What [`Store::verify`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The results that were proved again.
    pub results: u64,
    /// The topics whose checkpoints were all worked out again.
    pub topics: u64,
    /// What is false.
    pub wrong: Vec<Doubted>,
    /// What the work did not reach. Nothing is said of it.
    pub unconfirmed: Vec<Doubted>,
    /// Why not, if there is any.
    pub stopped: Option<Stop>,
}

/// A result or a topic that was not confirmed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Doubted {
    /// The result in words, or the name of the topic.
    pub what: String,
    /// Why.
    pub cause: String,
    /// The result, if it is one.
    #[serde(skip)]
    pub finding: Option<Finding>,
}

impl Verification {
    /// Says whether it was confirmed.
    fn note(&mut self, what: String, finding: Option<&Finding>, verdict: Result<(), VerifyError>) -> bool {
        let Err(doubt) = verdict else { return true };
        let doubted = Doubted { what, cause: doubt.to_string(), finding: finding.cloned() };
        if let VerifyError::Stopped(stop) = doubt {
            self.stopped.get_or_insert(stop);
            self.unconfirmed.push(doubted);
        } else {
            self.wrong.push(doubted);
        }
        false
    }
}

impl Store {
    /// Works out every checkpoint again from the rules, and then every result. It trusts nothing that it has
    /// not confirmed, writes nothing, and takes about as long as the work did.
    pub fn verify(&self, context: &Context) -> Result<Verification, Error> {
        let (mut verifier, mut found) = (Verifier::new(self.archive()), Verification::default());
        for topic in self.topics()? {
            let verdict = verifier.topic(&topic.name, context);
            found.topics += u64::from(found.note(topic.name, None, verdict));
        }
        for finding in self.findings()? {
            let verdict = verifier.finding(&finding, context);
            found.results += u64::from(found.note(finding.to_string(), Some(&finding), verdict));
        }
        self.flush().map(|()| found)
    }
}
