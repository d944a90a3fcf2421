//! The way from a request to the terminal, which most commands share.

use std::path::Path;

use bouton::{Context, Stop};
use bouton_api::{Figure, Request, Response, Scope};
use bouton_host::output::{Kind, Output, Outputs, WriteError, Written};
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::outputs::{self, Force};
use crate::store::Searching;
use crate::{advice, show};

/// Where a response goes.
#[derive(Default)]
pub struct Destination {
    json: bool,
    plot: Option<Output>,
    certificate: Option<Output>,
}

impl Destination {
    /// Standard output alone.
    pub fn terminal(json: bool) -> Self {
        Self { json, ..Self::default() }
    }

    /// Claims the files of a picture and a certificate too, where they are asked for.
    pub fn with_files(
        json: bool,
        files: &mut Outputs,
        plot: Option<&Path>,
        certificate: Option<&Path>,
    ) -> Result<Self, WriteError> {
        Ok(Self {
            json,
            plot: files.claim_if(plot, Kind::Picture)?,
            certificate: files.claim_if(certificate, Kind::Certificate)?,
        })
    }

    /// The same, among the files of a search.
    pub fn of_search(
        json: bool,
        searching: &Searching,
        force: &Force,
        plot: Option<&Path>,
        certificate: Option<&Path>,
    ) -> Result<Self, WriteError> {
        Self::with_files(json, &mut searching.outputs(force), plot, certificate)
    }

    /// What a request must make for these files.
    pub fn scope(&self) -> Scope {
        Scope { picture: self.plot.is_some(), certificate: self.certificate.is_some(), ..Scope::default() }
    }

    /// Answers a request, and delivers the response.
    pub fn run<R: Request>(
        self,
        request: R,
        searching: &Searching,
        words: impl FnOnce(&R::Result) -> String,
    ) -> Result<Status, Failure> {
        let response = self.answer(request, searching, &|_| String::new())?;
        self.deliver(response, words)
    }

    /// Answers a request within the limits. The store is opened only once the request has been accepted. If the
    /// work has to be abandoned, `last_words` gives what is printed.
    pub fn answer<R: Request>(
        &self,
        request: R,
        searching: &Searching,
        last_words: &(dyn Fn(Stop) -> String + Sync),
    ) -> Result<Response<R::Result>, Failure> {
        let mut job = searching.start();
        let task =
            job.try_run_or_print(last_words, |context: &Context| request.prepare(&self.scope(), context))?;
        searching.open_store(&mut job)?;
        job.try_run_or_print(last_words, task)
    }

    /// Prints a response as JSON or else in these words, and writes its files.
    pub fn deliver<T: Serialize>(
        self,
        mut response: Response<T>,
        words: impl FnOnce(&T) -> String,
    ) -> Result<Status, Failure> {
        let words = if self.json {
            String::new()
        } else {
            words(&response.result) + &advice::sentences(&response.advice)
        };
        // A file that cannot be written must not cost the answer, nor a closed pipe the files.
        let shown = show::result(self.json, &response, &words);
        show::warn(response.warning.take());
        let is_cut_short = response.stopped.is_some();
        let proved = self
            .certificate
            .zip(response.certificate)
            .map(|(file, proof)| file.write_certificate(proof, is_cut_short));
        let drawn = self.plot.zip(response.figure).map(|(file, figure)| draw(file, figure));
        let status = outputs::report(drawn.transpose()?, Status::of(response.stopped.as_ref()));
        let status = outputs::report(proved.transpose()?, status);
        Ok(shown.map(|()| status)?)
    }
}

fn draw(file: Output, Figure { svg, reached }: Figure) -> Result<Written, WriteError> {
    file.write_picture(svg, reached)
}
