//! What can go wrong, and the exception that each becomes.

use bouton::Advice;
use bouton::matchbox::MachineError;
use bouton_api::Refusal;
use bouton_host::output::WriteError;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::{PyErr, import_exception};

use crate::advice::worded;
use crate::reply::word;

import_exception!(bouton._errors, InputError);
import_exception!(bouton._errors, OverwriteError);
import_exception!(bouton._errors, Stopped);
import_exception!(bouton._errors, StoreError);

pub struct Failure(PyErr);

pub type Tried<T> = Result<T, Failure>;

impl Failure {
    /// For `map_err` on the result of reading `text`. Python counts characters, not bytes.
    pub fn reading(text: &str) -> impl FnOnce(bouton::Error) -> Self {
        |error| {
            let place = |byte: usize| Some(text.get(..byte)?.chars().count());
            let span = error.span().and_then(|span| place(span.start).zip(place(span.end)));
            let clauses: Vec<String> = error
                .help()
                .map(str::to_owned)
                .into_iter()
                .chain(error.advice().iter().map(worded))
                .collect();
            let help = (!clauses.is_empty()).then(|| clauses.join("; "));
            Self(InputError::new_err((error.message().to_owned(), help, span)))
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<bouton::Error> for Failure {
    fn from(error: bouton::Error) -> Self {
        Self::reading("")(error)
    }
}

impl From<bouton::Stop> for Failure {
    fn from(stop: bouton::Stop) -> Self {
        match stop {
            bouton::Stop::Invalid(error) => (*error).into(),
            stop => Self(Stopped::new_err((format!("there is no result, since {stop}"), word(&stop)))),
        }
    }
}

impl From<bouton_store::Error> for Failure {
    fn from(error: bouton_store::Error) -> Self {
        Self(StoreError::new_err(error.to_string()))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Input { error, text } => Self::reading(&text)(error),
            Refusal::Stopped(stop) => stop.into(),
            Refusal::Internal(cause) => Self(PyRuntimeError::new_err(cause)),
        }
    }
}

impl From<MachineError> for Failure {
    fn from(error: MachineError) -> Self {
        Refusal::from(error).into()
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Input(error) => error.into(),
            WriteError::Occupied(cause) => Self(OverwriteError::new_err((cause, worded(&Advice::Overwrite)))),
            WriteError::File(path, error) => {
                Self(PyOSError::new_err(format!("cannot write `{}`: {error}", path.display())))
            }
            WriteError::Stopped(stop) => stop.into(),
        }
    }
}
