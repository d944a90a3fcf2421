//! How a command ends: its exit status, and its message if it fails.

use std::io::{self, Write};
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use bouton::matchbox::MachineError;
use bouton_api::Refusal;
use bouton_host::output::WriteError;
use bouton_store::Cause;

/// The exit statuses that scripts rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    Failed = 1,
    BadInput = 2,
    Undecided = 3,
}

impl Status {
    pub fn of(stopped: Option<&bouton::Stop>) -> Self {
        if stopped.is_some() { Self::Undecided } else { Self::Answered }
    }
}

pub enum Failure {
    /// Bad input, with the text that the error points into.
    Input {
        error: bouton::Error,
        text: String,
    },
    /// Standard output could not be written.
    Output(io::Error),
    File(PathBuf, io::Error),
    Serving(io::Error),
    Store(bouton_store::Error),
    /// The work ran out before there was anything to show.
    Stopped(bouton::Stop),
    /// Something failed that never should.
    Internal(String),
    /// A step went on past the limit, and was not waited for.
    Abandoned(bouton::Stop),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<bouton::Error> for Failure {
    fn from(error: bouton::Error) -> Self {
        Self::Input { error, text: String::new() }
    }
}

impl From<bouton::Stop> for Failure {
    fn from(stop: bouton::Stop) -> Self {
        Refusal::from(stop).into()
    }
}

impl From<bouton_store::Error> for Failure {
    fn from(error: bouton_store::Error) -> Self {
        Self::Store(error)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Input(error) => error.into(),
            WriteError::Occupied(cause) => {
                bouton::Error::new(cause).with_advice(bouton::Advice::Overwrite).into()
            }
            WriteError::File(path, error) => Self::File(path, error),
            WriteError::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Input { error, text } => Self::Input { error, text },
            Refusal::Stopped(stop) => Self::Stopped(stop),
            Refusal::Internal(cause) => Self::Internal(cause),
        }
    }
}

impl From<MachineError> for Failure {
    fn from(error: MachineError) -> Self {
        Refusal::from(error).into()
    }
}

impl Failure {
    /// Prints the message and gives the exit status.
    pub fn report(self) -> Status {
        let (message, status) = match self {
            // Whoever closed the pipe has read all that they want.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Answered,
            Self::Output(error) => (format!("error: cannot write the output: {error}"), Status::Failed),
            Self::File(path, error) => {
                (format!("error: cannot write `{}`: {error}", path.display()), Status::Failed)
            }
            Self::Serving(error) => (format!("error: cannot listen on {error}"), Status::Failed),
            Self::Store(error) => {
                let (help, status) = match error.cause {
                    Cause::Unwritable(_) if !error.path.exists() => ("", Status::Failed),
                    Cause::Unwritable(_) | Cause::Busy => {
                        ("\nAll that it held before is still there.", Status::Failed)
                    }
                    Cause::Contradiction(_) => {
                        ("\n`bouton store verify` finds which is false.", Status::Failed)
                    }
                    Cause::Unchecked(_) => ("", Status::Undecided),
                    Cause::Unreadable(_) => ("", Status::BadInput),
                    Cause::Damaged(_) => (
                        "\nIt was left as it is. `bouton store salvage NEW DAMAGED` copies what is whole.",
                        Status::BadInput,
                    ),
                    _ => ("\nIt was left as it is.", Status::BadInput),
                };
                (format!("error: {}{help}", crate::show::printable(&error.to_string())), status)
            }
            Self::Stopped(stop) => (format!("error: there is no result, since {stop}"), Status::Undecided),
            Self::Internal(cause) => (format!("error: {cause}"), Status::Failed),
            Self::Abandoned(stop) => {
                (format!("error: the work was broken off, since {stop}"), Status::Undecided)
            }
            Self::Input { error, text } => (annotated(&error, &text), Status::BadInput),
        };
        // With standard error gone too, the status is all that can still be said.
        writeln!(anstream::stderr(), "{message}").ok();
        status
    }
}

fn annotated(error: &bouton::Error, text: &str) -> String {
    let snippet = error.span().filter(|span| text.get(span.clone()).is_some());
    let snippet = snippet.map(|span| Snippet::source(text).annotation(AnnotationKind::Primary.span(span)));
    let report = Level::ERROR.primary_title(error.message()).elements(snippet);
    let report = report.elements(crate::advice::help(error).map(|help| Level::HELP.message(help)));
    Renderer::styled().term_width(100).render(&[report])
}
