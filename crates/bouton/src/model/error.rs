//! Bad input: what is wrong, where, and how to mend it.

use std::ops::Range;

use super::Advice;

/// A request that cannot be answered as it stands. A search that runs out is a [`Stop`](crate::Stop).
///
/// ```
/// let error = "nimm 3 5".parse::<bouton::Position>().unwrap_err();
/// assert_eq!((error.span(), error.help()), (Some(0..4), Some("did you mean `nim`?")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}{}", help.as_ref().map(|help| format!("; {help}")).unwrap_or_default())]
pub struct Error {
    message: String,
    span: Option<Range<usize>>,
    help: Option<String>,
    advice: Vec<Advice>,
}

impl Error {
    /// An error that names its cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, help: None, advice: Vec::new() }
    }

    /// Points at these bytes of the text that was read.
    #[must_use]
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.span = Some(span);
        self
    }

    /// Suggests the remedy.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Suggests a remedy that each front end words in its own way.
    #[must_use]
    pub fn with_advice(mut self, advice: Advice) -> Self {
        self.advice.push(advice);
        self
    }

    /// The remedies that a front end should put into words, after the [help](Self::help).
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// The same error, of something that is only a `place` in the text that was read.
    pub(crate) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}, {}", self.message), span: None, ..self }
    }

    /// The cause, without the remedy.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes at fault in the text that was read.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// The suggested remedy.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}
