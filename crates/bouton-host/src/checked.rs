//! The verdict on a certificate's file.

use std::path::Path;

use bouton::{Context, Error, Stop};
use bouton_check::Fault;
use serde::Serialize;

use crate::input;

/// What a check has found.
#[derive(Default, Serialize)]
pub struct Checked {
    /// Whether every claim is proved.
    pub valid: bool,
    /// All of the claims, on one line.
    pub claim: Option<String>,
    /// What is proved.
    pub claims: Vec<String>,
    /// The theorems that were taken on trust.
    pub trusted: Vec<&'static str>,
    /// Why it is not accepted.
    pub fault: Option<String>,
    /// Set if the check was not finished, so that nothing is known.
    pub stopped: Option<Stop>,
}

impl Checked {
    /// Checks a file. It is an error if that is no certificate at all.
    pub fn of(path: &Path, context: &Context) -> Result<Self, Error> {
        let refused = |fault: String, stopped| Self { fault: Some(fault), stopped, ..Self::default() };
        let go_on = || context.check_stop().map_err(|stop| stop.to_string());
        Ok(match bouton_check::check_while(&input::whole(path)?, &go_on) {
            Ok(checked) => Self {
                valid: true,
                claim: Some(checked.claims.join("; ")),
                claims: checked.claims,
                trusted: checked.trusted,
                ..Self::default()
            },
            Err(Fault::Foreign(cause)) => {
                return Err(Error::new(format!("cannot check `{}`: {cause}", path.display())));
            }
            Err(Fault::Unfinished(cause)) => {
                refused(cause.clone(), context.check_stop().err().or(Some(Stop::Beyond(cause))))
            }
            Err(fault) => refused(fault.to_string(), None),
        })
    }
}
