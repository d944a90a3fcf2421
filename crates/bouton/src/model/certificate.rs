//! Proofs as text, for `bouton check`. `docs/certificates.md` describes the format.

use crate::model::Stop;

/// A proof that a separate, small program can verify.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    text: String,
    /// The work of checking it.
    steps: u64,
    cut_short: Option<Stop>,
}

impl Certificate {
    /// The most bytes in a certificate.
    pub(crate) const MAX_BYTES: usize = 1 << 30;
    /// The most steps that its check may take.
    pub(crate) const MAX_STEPS: u64 = 200_000_000_000;

    pub(crate) fn new() -> Self {
        Self { text: "bouton-certificate 1\n".to_owned(), steps: 0, cut_short: None }
    }

    pub(crate) fn add(&mut self, line: &str) -> Result<(), Stop> {
        if self.text.len() + line.len() > Self::MAX_BYTES {
            return Err(Stop::Beyond("the certificate would be larger than 1 GiB".to_owned()));
        }
        self.text.extend([line, "\n"]);
        Ok(())
    }

    /// Accounts for work that the checker must do, in steps of under a nanosecond.
    pub(crate) fn admit(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > Self::MAX_STEPS {
            return Err(Stop::Beyond(
                "its check would take more than 2·10^11 steps, or some minutes".to_owned(),
            ));
        }
        Ok(())
    }

    /// Adds the lines that `prove` writes, or none of them if it is stopped.
    pub(crate) fn add_whole(
        &mut self,
        prove: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let length = self.text.len();
        prove(self).inspect_err(|stop| {
            self.text.truncate(length);
            self.cut_short = Some(stop.clone());
        })
    }

    /// Why some of what was decided is not proved here, if that is so. All that it claims is proved.
    pub fn cut_short(&self) -> Option<&Stop> {
        self.cut_short.as_ref()
    }

    /// The text of the file.
    pub fn into_text(self) -> String {
        self.text + "end\n"
    }
}
