//! `bouton check`.

use std::path::PathBuf;

use bouton::words::shortened;
use bouton_host::Checked;

use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::show;

/// Verify a certificate, with code that shares nothing with the solvers
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton solve sylver 8 14 --certificate proof.txt\n  bouton check proof.txt"
)]
pub struct Check {
    /// A file that `--certificate` wrote, or all the parts of one proof
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Check {
    pub fn run(self) -> Result<Status, Failure> {
        let checked = Checked::of(&self.files, &self.limits.start(&self.limits.context()))?;
        let (words, status) = match (&checked.fault, &checked.stopped) {
            (None, _) => (proved(&checked), Status::Answered),
            (Some(fault), None) => (format!("Invalid: {fault}."), Status::Failed),
            (Some(fault), Some(_)) => (format!("Not checked: {fault}."), Status::Undecided),
        };
        match show::result(self.json, &checked, &words) {
            // A closed pipe must not turn a failed check into a success.
            Err(_) if !checked.valid => Ok(status),
            shown => Ok(shown.map(|()| status)?),
        }
    }
}

fn proved(checked: &Checked) -> String {
    let claims: String =
        checked.claims.iter().map(|claim| format!("\n  {}", shortened(claim, 400))).collect();
    let trusted: String = checked.trusted.iter().map(|theorem| format!("\n- {theorem}.")).collect();
    let trust = match trusted.is_empty() {
        true => "No theorem was taken on trust.",
        false => "Taken on trust, with their hypotheses checked:",
    };
    format!("Valid. It proves that{claims}\n\n{trust}{trusted}")
}
