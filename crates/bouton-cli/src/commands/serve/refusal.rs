//! Why a request gets no answer.

use bouton::Advice;
use hyper::StatusCode;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct Refusal {
    #[serde(serialize_with = "serialize_number")]
    pub status: StatusCode,
    error: String,
    help: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    advice: Vec<Advice>,
}

fn serialize_number<S: Serializer>(status: &StatusCode, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_u16(status.as_u16())
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self { status, error: error.into(), help: None, advice: Vec::new() }
    }

    pub fn busy(error: impl Into<String>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, error).with_help("try again shortly")
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<bouton_api::Refusal> for Refusal {
    fn from(refusal: bouton_api::Refusal) -> Self {
        match refusal {
            bouton_api::Refusal::Input { error, .. } => Self {
                help: error.help().map(str::to_owned),
                advice: error.advice().to_vec(),
                ..Self::new(StatusCode::BAD_REQUEST, error.message())
            },
            bouton_api::Refusal::Stopped(stop) => {
                Self::new(StatusCode::UNPROCESSABLE_ENTITY, format!("nothing was done, since {stop}"))
            }
            bouton_api::Refusal::Internal(cause) => Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause),
        }
    }
}
