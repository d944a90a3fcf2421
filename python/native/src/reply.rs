//! A result on its way to Python.

use bouton::{Certificate, Stop};
use bouton_host::output::{Output, Written};
use pyo3::IntoPyObject;
use serde::Serialize;

use crate::failure::Tried;

#[derive(IntoPyObject)]
pub struct Reply {
    json: String,
    svg: Option<String>,
    warning: Option<String>,
}

impl Reply {
    pub fn of(result: &impl Serialize) -> Self {
        let json = serde_json::to_string(result).expect("results have only text for keys");
        Self { json, svg: None, warning: None }
    }

    pub fn drawn(self, svg: String) -> Self {
        Self { svg: Some(svg), ..self }
    }

    pub fn warning(self, warning: Option<String>) -> Self {
        Self { warning, ..self }
    }

    /// Writes the certificate of this result, or says why there is none.
    pub fn certified(
        self,
        file: Output,
        certificate: Result<Certificate, Stop>,
        is_cut_short: bool,
    ) -> Tried<Self> {
        Ok(match file.write_certificate(certificate, is_cut_short)? {
            Written::Whole => self,
            Written::Short(why) => self.warning(Some(why)),
        })
    }
}

/// The word that stands for a value in JSON.
pub fn word(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|word| Some(word.as_str()?.to_owned())).unwrap_or_default()
}
