//! `bouton period`.

use std::path::PathBuf;

use bouton_host::output::Kind;

use crate::failure::{Failure, Status};
use crate::outputs::{self, Force};
use crate::store::Searching;
use crate::{arguments, show};

/// Find and prove the period of one heap's values
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton period kayles\n  bouton period subtract:1,4,13,17 --outcomes")]
pub struct Period {
    /// Rules such as 0.77 or subtract:1,3,4
    #[arg(required = true)]
    rules: Vec<String>,

    /// The largest heap to compute [default: as far as about half a minute's work reaches]
    #[arg(long, value_name = "N", value_parser = arguments::heap)]
    to: Option<u64>,

    /// The period of who wins, which may be shorter and come sooner
    #[arg(long)]
    outcomes: bool,

    /// Write a proof that `bouton check` can verify
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

impl Period {
    pub fn run(self) -> Result<Status, Failure> {
        let mut job = self.searching.start();
        let rules = job.try_run(|_| arguments::ruleset(&self.rules))?;
        let proof =
            self.searching.outputs(&self.force).claim_if(self.certificate.as_deref(), Kind::Certificate)?;
        self.searching.open_store(&mut job)?;
        let quantity = arguments::quantity(self.outcomes);
        let (found, certificate) = job.run(|context| match proof {
            Some(_) => {
                let (found, proof) = rules.certified_period(quantity, self.to, context);
                (found, Some(proof))
            }
            None => (rules.period(quantity, self.to, context), None),
        });
        let headline = match (found.period, found.preperiod, found.saltus) {
            (Some(period), Some(preperiod), Some(saltus)) => {
                format!("Proved: period {period}, preperiod {preperiod}, saltus {saltus}.")
            }
            _ => "Unknown: no period is proved.".to_owned(),
        };
        let shown =
            show::result(self.json, &found, &format!("{}\n{headline}\n\n{}", found.rules, found.reason));
        let written =
            proof.zip(certificate).map(|(proof, certificate)| proof.write_certificate(certificate, false));
        let status = outputs::report(written.transpose()?, Status::of(found.stopped.as_ref()));
        Ok(shown.map(|()| status)?)
    }
}
