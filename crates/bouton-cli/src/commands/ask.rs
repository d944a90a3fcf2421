//! `bouton ask`.

use std::io::{self, Write};

use bouton_api::{Route, Scope};

use crate::failure::{Failure, Status};
use crate::show;
use crate::store::Searching;

/// Answer any request of the JSON API, without a server
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  bouton ask appraise '{\"game\": {\"position\": \"noughts\", \"moves\": [\"5\"]}}'"
)]
pub struct Ask {
    /// The name of the request, such as solve or appraise
    route: String,

    /// Its fields, as a JSON object
    #[arg(value_name = "JSON", default_value = "{}")]
    request: String,

    #[command(flatten)]
    searching: Searching,
}

impl Ask {
    pub fn run(self) -> Result<Status, Failure> {
        let (route, mut job) = (Route::named(&self.route)?, self.searching.start());
        self.searching.equip(&mut job)?;
        let response =
            job.try_run(|context| route.answer(self.request.as_bytes(), &Scope::default(), context))?;
        writeln!(io::stdout(), "{}", response.result)?;
        show::warn(response.warning);
        Ok(Status::of(response.stopped.as_ref()))
    }
}
