//! Misère canonical forms.

use bouton::render::sheet::{Column, Layout, Sheet};
use bouton::{Born, Context, Convention, FormAnswer, Position, notation};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Refusal, Request, Response, Scope, Task};

/// Finds the misère canonical form of a position, and says whether another position equals it.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FormRequest {
    /// The position, in the notation.
    pub position: String,
    /// A position to compare it with.
    #[ts(optional = nullable)]
    pub other: Option<String>,
}

impl Request for FormRequest {
    type Result = FormAnswer;

    fn prepare(self, scope: &Scope, _: &Context) -> Result<Task<FormAnswer>, Refusal> {
        let read = |text: &String| {
            let (bare, _) = notation::split_convention(text, Convention::Misere);
            let position = Position::read_within(&bare, scope.caps.bounds).map_err(Refusal::reading(text))?;
            FormAnswer::check(&position)?;
            Ok(position)
        };
        let positions: Vec<Position> =
            [&self.position].into_iter().chain(&self.other).map(read).collect::<Result<_, Refusal>>()?;
        Ok(Box::new(move |context| Ok(Response::whole(FormAnswer::of(&positions, context)?))))
    }
}

/// Counts and lists the misère canonical forms whose longest game has at most so many moves.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct BornRequest {
    /// That number of moves, from 0 to 5.
    pub day: u32,
}

impl Request for BornRequest {
    type Result = Born;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Born>, Refusal> {
        Ok(Box::new(move |context| {
            let sheet = |born: &Born| {
                Sheet::new(
                    Layout::new([Column::text("form")]),
                    born.forms.clone().into_iter().map(|form| vec![form.into()]),
                )
            };
            Ok(Response::whole(Born::by(self.day, context)?).tabulated(scope.sheet, sheet))
        }))
    }
}
