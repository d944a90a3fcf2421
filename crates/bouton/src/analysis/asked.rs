//! A question about a position that somebody has typed.

use crate::engine::notation::{self, Bounds};
use crate::engine::{Context, Position};
use crate::model::{Answer, Error, Question, Stop};

/// A typed position together with what is asked of it.
#[derive(Clone, Debug)]
pub struct Asked {
    text: String,
    position: Result<Position, Stop>,
    question: Question,
}

impl Asked {
    /// Reads a position within the limits of the context. If it is marked `misère`, so is the question.
    ///
    /// ```
    /// use bouton::notation::Bounds;
    /// use bouton::{Asked, Context, Outcome, Question};
    ///
    /// let context = Context::default();
    /// let asked = Asked::read("nim 1 1 misère", Question::default(), Bounds::default(), &context)?;
    /// assert_eq!(asked.solve(&context)?.outcome, Outcome::N);
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn read(text: &str, question: Question, bounds: Bounds, context: &Context) -> Result<Self, Error> {
        let (text, convention) = notation::split_convention(text, question.convention);
        let position = match context.watch(|| Position::read_within(&text, bounds)) {
            (_, Some(stop)) => Err(stop),
            (position, None) => Ok(position?),
        };
        Ok(Self { text, position, question: question.with_convention(convention) })
    }

    /// The position, unless the limits ended the reading.
    pub fn position(&self) -> Result<&Position, Stop> {
        self.position.as_ref().map_err(Stop::clone)
    }

    /// What is asked.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The answer that nothing is known, with the position as it was typed.
    pub fn unknown(&self, stop: Stop) -> Answer {
        Answer::unknown(self.text.trim().to_owned(), &self.question, stop)
    }

    /// As [`Position::solve`].
    pub fn solve(&self, context: &Context) -> Result<Answer, Error> {
        match self.position() {
            Ok(position) => position.solve(&self.question, context),
            Err(stop) => Ok(self.unknown(stop)),
        }
    }
}
