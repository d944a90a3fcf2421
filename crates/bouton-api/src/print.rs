//! Pages to print for a class.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bouton::Context;
use bouton::classroom::Printout;
use bouton::render::Paper;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::number::optional;
use crate::pdf::{self, Creator};
use crate::{GameRecord, Number, Refusal, Request, Response, Scope, Task};

/// What is printed.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PrintKind {
    /// See [`Printout::boards`].
    Boards,
    /// See [`Printout::scores`].
    Scores,
    /// See [`Printout::worksheet`].
    Worksheet,
}

/// Makes a PDF of boards, of a score sheet or of a worksheet.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PrintRequest {
    /// What is printed.
    pub what: PrintKind,
    /// The game that it is for.
    pub game: GameRecord,
    /// How many boards, games or exercises.
    #[ts(optional = nullable)]
    pub count: Option<Number>,
    /// Decides the positions of a worksheet. The default is 1.
    #[ts(optional = nullable)]
    pub seed: Option<Number>,
    /// The default is A4.
    #[ts(optional = nullable)]
    pub paper: Option<Paper>,
}

/// The result of a [`PrintRequest`].
#[derive(Serialize, TS)]
pub struct Printed {
    #[serde(flatten)]
    printout: Printout,
    /// In Base64.
    pdf: String,
}

impl PrintRequest {
    /// The pages, and the bytes of their PDF.
    ///
    /// # Errors
    ///
    /// The game may be unreadable, or may not suit what is to be printed.
    pub fn print(&self, scope: &Scope, context: &Context) -> Result<(Printout, Vec<u8>), Refusal> {
        let game = self.game.replay(scope, context)?;
        let (board, paper) = (game.board(), self.paper.unwrap_or_default());
        let count = optional(self.count.as_ref(), "count")?;
        let printout = match self.what {
            PrintKind::Boards => Printout::boards(board, count, paper)?,
            PrintKind::Scores => Printout::scores(board, count.unwrap_or(Printout::GAMES_IN_A_DAY), paper)?,
            PrintKind::Worksheet => {
                let seed = optional(self.seed.as_ref(), "seed")?.unwrap_or(1);
                Printout::worksheet(board, count.unwrap_or(Printout::USUAL_EXERCISES), seed, paper, context)?
            }
        };
        let document = pdf::document(&printout.title, Creator::Classroom, &printout.pages)?;
        Ok((printout, document))
    }
}

impl Request for PrintRequest {
    type Result = Printed;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Printed>, Refusal> {
        Ok(Box::new(move |context| {
            let (printout, document) = self.print(&scope, context)?;
            Ok(Response::whole(Printed { printout, pdf: BASE64_STANDARD.encode(document) }))
        }))
    }
}
