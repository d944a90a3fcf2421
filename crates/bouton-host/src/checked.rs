//! The verdict on a certificate's file.

use std::path::PathBuf;

use bouton::{Context, Error, Stop};
use bouton_check::{Checker, Fault, Limits};
use serde::Serialize;

use crate::input::Lines;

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
    /// The P-positions that another part may cite.
    #[serde(skip)]
    pub(crate) lemmas: Vec<String>,
}

impl Checked {
    /// Checks the files of one proof. It is an error if one is no certificate at all.
    pub fn of(paths: &[PathBuf], context: &Context) -> Result<Self, Error> {
        let go_on = || context.check_stop().map_err(|stop| stop.to_string());
        let mut checker = Checker::new(Limits {
            threads: context.threads(),
            memory: context.memory() as u64,
            go_on: &go_on,
        });
        for path in paths {
            let mut unread = None;
            let lines = Lines::open(path)?.map(|line| {
                let numbered = line.and_then(|line| Ok((line.number, line.text?)));
                numbered.map_err(|error| Fault::Foreign(unread.insert(error).message().to_owned()))
            });
            checker = match checker.with_part(lines) {
                Ok(checker) => checker,
                Err(Fault::Foreign(cause)) => {
                    let error = Error::new(format!("cannot check `{}`: {cause}", path.display()));
                    return Err(unread
                        .and_then(|unread| unread.help().map(str::to_owned))
                        .into_iter()
                        .fold(error, Error::with_help));
                }
                Err(fault) if paths.len() > 1 => {
                    return Ok(Self::refused(&format!("`{}`: ", path.display()), &fault, context));
                }
                Err(fault) => return Ok(Self::refused("", &fault, context)),
            };
        }
        Ok(match checker.finish() {
            Ok(checked) => Self {
                valid: true,
                claim: Some(checked.claims.join("; ")),
                claims: checked.claims,
                trusted: checked.trusted,
                lemmas: checked.lemmas,
                ..Self::default()
            },
            Err(fault) => Self::refused("", &fault, context),
        })
    }

    fn refused(place: &str, fault: &Fault, context: &Context) -> Self {
        let stop = || context.check_stop().err().unwrap_or_else(|| Stop::Beyond(fault.to_string()));
        let stopped = matches!(fault, Fault::Unfinished(_)).then(stop);
        Self { fault: Some(format!("{place}{fault}")), stopped, ..Self::default() }
    }
}
