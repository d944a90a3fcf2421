//! What can go wrong, and the exception that each becomes.

use bouton::matchbox::Fault;
use bouton_host::output::WriteError;
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};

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
            Self(InputError::new_err((error.message().to_owned(), error.help().map(str::to_owned), span)))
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
        Self(Stopped::new_err((format!("nothing was done, since {stop}"), word(&stop))))
    }
}

impl From<bouton_store::Error> for Failure {
    fn from(error: bouton_store::Error) -> Self {
        Self(StoreError::new_err(error.to_string()))
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input(error) => error.into(),
            Fault::Stopped(stop) => stop.into(),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Input(error) => error.into(),
            WriteError::Occupied(cause) => Self(OverwriteError::new_err((
                cause,
                "choose another name, or give overwrite=True to replace it",
            ))),
            WriteError::File(path, error) => {
                Self(PyOSError::new_err(format!("cannot write `{}`: {error}", path.display())))
            }
            WriteError::Stopped(stop) => stop.into(),
        }
    }
}
