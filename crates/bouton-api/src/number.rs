//! Whole numbers in requests.

use std::fmt::Display;

use bouton::words::shortened;
use bouton::{BigUint, Error, Ruleset, notation};
use serde::Deserialize;
use ts_rs::TS;

/// A whole number, or its text in any form that the notation has, such as `10^18`.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(untagged, expecting = "expected a whole number")]
#[ts(rename = "WholeNumber")]
pub enum Number {
    /// The number itself.
    Plain(u64),
    /// Its text.
    Written(String),
}

impl From<u64> for Number {
    fn from(number: u64) -> Self {
        Self::Plain(number)
    }
}

impl Number {
    fn refusal(&self, field: &str, cause: impl Display) -> Error {
        let text = match self {
            Self::Plain(number) => number.to_string(),
            Self::Written(text) => shortened(text, 40),
        };
        Error::new(format!("`{field}` cannot be `{text}`: {cause}"))
    }

    pub(crate) fn big(&self, field: &str) -> Result<BigUint, Error> {
        match self {
            Self::Plain(number) => Ok((*number).into()),
            Self::Written(text) => notation::number(text).map_err(|error| self.refusal(field, error)),
        }
    }

    /// The value of the field of this name.
    ///
    /// # Errors
    ///
    /// It may be no number, or 2^64 or more.
    pub fn get(&self, field: &str) -> Result<u64, Error> {
        self.big(field)?.try_into().map_err(|_| self.refusal(field, "it must be below 2^64"))
    }

    /// The same for the size of a heap in a table.
    ///
    /// # Errors
    ///
    /// It may be no number, or above 10^18.
    pub fn heap(&self, field: &str) -> Result<u64, Error> {
        match self.big(field)?.try_into() {
            Ok(heap) if heap <= Ruleset::LARGEST_HEAP => Ok(heap),
            _ => Err(self.refusal(field, "it may be at most 10^18")),
        }
    }
}

/// The value of a field that may be left out.
pub(crate) fn optional(number: Option<&Number>, field: &str) -> Result<Option<u64>, Error> {
    number.map(|number| number.get(field)).transpose()
}
