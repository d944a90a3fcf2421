//! Why a request gets no answer.

use bouton::Error;
use bouton::matchbox::Fault;
use hyper::StatusCode;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct Refusal {
    #[serde(serialize_with = "serialize_number")]
    pub status: StatusCode,
    error: String,
    help: Option<String>,
}

fn serialize_number<S: Serializer>(status: &StatusCode, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_u16(status.as_u16())
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self { status, error: error.into(), help: None }
    }

    pub fn busy(error: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, error).with_help("try again shortly")
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { help: error.help().map(str::to_owned), ..Self::new(StatusCode::BAD_REQUEST, error.message()) }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input(error) => error.into(),
            Fault::Stopped(stop) => {
                Self::new(StatusCode::UNPROCESSABLE_ENTITY, format!("nothing was done, since {stop}"))
            }
        }
    }
}
