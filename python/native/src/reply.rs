//! A result on its way to Python.

use bouton_api::Response;
use pyo3::IntoPyObject;
use serde::Serialize;

use crate::advice::worded;

#[derive(IntoPyObject)]
pub struct Reply {
    json: String,
    svg: Option<String>,
    warning: Option<String>,
    advice: Vec<String>,
    sheet: Option<String>,
}

impl Reply {
    /// A result that lacks nothing.
    pub fn of(result: impl Serialize) -> Self {
        Response::whole(result).into_json().into()
    }

    pub fn drawn(self, svg: String) -> Self {
        Self { svg: Some(svg), ..self }
    }
}

impl From<Response<String>> for Reply {
    fn from(response: Response<String>) -> Self {
        Self {
            json: response.result,
            svg: response.figure.map(|figure| figure.svg),
            warning: response.warning,
            advice: response.advice.iter().map(worded).collect(),
            sheet: response.sheet.map(crate::sheets::packed),
        }
    }
}

/// The word that stands for a value in JSON.
pub fn word(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|word| Some(word.as_str()?.to_owned())).unwrap_or_default()
}
