//! A refusal as a page gets it, from the server or from the engine in the browser.

use bouton::Advice;
use serde::Serialize;
use ts_rs::TS;

use crate::Refusal;

/// Why a request got no answer.
#[derive(Serialize, TS)]
pub struct Refused {
    /// The kind of cause, as a status of HTTP.
    pub status: u16,
    error: String,
    help: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Advice>>", optional)]
    advice: Vec<Advice>,
    /// The text before the mistake, the mistake, and the text after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    place: Option<Box<[String; 3]>>,
}

impl Refused {
    /// A refusal with this status and cause.
    pub fn new(status: impl Into<u16>, error: impl Into<String>) -> Self {
        Self { status: status.into(), error: error.into(), help: None, advice: Vec::new(), place: None }
    }

    /// The same, with what would help.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// A text in three pieces, each cut down to what a line has room for.
fn split(text: &str, span: std::ops::Range<usize>) -> Option<[String; 3]> {
    const AROUND: usize = 60;
    let before: Vec<char> = text.get(..span.start)?.chars().rev().take(AROUND).collect();
    let [mistake, after] =
        [text.get(span.clone())?, text.get(span.end..)?].map(|it| it.chars().take(AROUND).collect());
    Some([before.into_iter().rev().collect(), mistake, after])
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Input { error, text } => Self {
                help: error.help().map(str::to_owned),
                advice: error.advice().to_vec(),
                place: error
                    .span()
                    .filter(|_| !text.is_empty())
                    .and_then(|span| split(&text, span))
                    .map(Box::new),
                ..Self::new(400u16, error.message())
            },
            Refusal::Stopped(stop) => Self::new(422u16, format!("there is no result, since {stop}")),
            Refusal::Internal(cause) => Self::new(500u16, cause),
        }
    }
}
