//! The way from a request to the terminal, which most commands share.

use std::path::Path;

use bouton::render::sheet::Format;
use bouton::{Context, Stop};
use bouton_api::{Figure, Request, Response, Scope};
use bouton_host::output::{Kind, Output, Outputs, WriteError, Written};
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::outputs::{self, Force};
use crate::rows::{Printing, Rows};
use crate::store::Searching;
use crate::{advice, show};

/// Where a response goes.
#[derive(Default)]
pub struct Destination {
    json: bool,
    /// The format of the result's sheet, if that is printed in place of the words.
    format: Option<Format>,
    /// Whether the sheet is otherwise printed in aligned columns, before the words.
    is_aligned: bool,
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
            ..Self::default()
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

    /// The same, for a result that has rows and columns.
    pub fn printing(self, printing: &Printing) -> Self {
        Self { json: printing.is_json(), format: printing.sheet(), ..self }
    }

    /// The same, where the text of a result is its sheet.
    pub fn aligning(self) -> Self {
        Self { is_aligned: !self.json, ..self }
    }

    /// What a request must make for this output and these files.
    pub fn scope(&self) -> Scope {
        let sheet = self.is_aligned || self.format.is_some();
        Scope {
            picture: self.plot.is_some(),
            certificate: self.certificate.is_some(),
            sheet,
            ..Scope::default()
        }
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
            job.try_run_or_print(last_words, |context: &Context| request.accept(&self.scope(), context))?;
        searching.equip(&mut job)?;
        job.try_run_or_print(last_words, task)
    }

    /// Prints a response as JSON or else in these words, and writes its files.
    pub fn deliver<T: Serialize>(
        self,
        mut response: Response<T>,
        words: impl FnOnce(&T) -> String,
    ) -> Result<Status, Failure> {
        // A file that cannot be written must not cost the answer, nor a closed pipe the files.
        let shown = self.print(&mut response, words);
        let status = self.write_files(response)?;
        shown.map(|()| status)
    }

    fn print<T: Serialize>(
        &self,
        response: &mut Response<T>,
        words: impl FnOnce(&T) -> String,
    ) -> Result<(), Failure> {
        if self.json {
            return Ok(show::result(true, response, "")?);
        }
        let advice = advice::sentences(&response.advice);
        if let Some(sheet) = response.sheet.take() {
            self.format.map_or(Ok(()), |format| sheet.layout.admit(format))?;
            Rows::print(sheet, self.format)?;
        }
        match (self.format, &response.stopped) {
            (None, _) => show::result(false, &(), &(words(&response.result) + &advice))?,
            // A format to take away is kept clean of words.
            (Some(_), Some(stop)) => show::warn(Some(format!("the result lacks something: {stop}.{advice}"))),
            (Some(_), None) => {}
        }
        Ok(())
    }

    /// Writes the files of a response that has been printed.
    pub fn write_files<T>(self, mut response: Response<T>) -> Result<Status, Failure> {
        show::warn(response.warning.take());
        let is_cut_short = response.stopped.is_some();
        let proved = self
            .certificate
            .zip(response.certificate)
            .map(|(file, proof)| file.write_certificate(proof, is_cut_short));
        let drawn = self.plot.zip(response.figure).map(|(file, figure)| draw(file, figure));
        let status = outputs::report(drawn.transpose()?, Status::of(response.stopped.as_ref()));
        Ok(outputs::report(proved.transpose()?, status))
    }
}

fn draw(file: Output, Figure { svg, reached }: Figure) -> Result<Written, WriteError> {
    file.write_picture(svg, reached)
}
