//! The picture of a game in progress.

use bouton::words::shortened;
use bouton::{Context, Error, render};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{GameRecord, Refusal, Request, Response, Scope, Task};

/// Draws a game's position. It solves nothing.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PictureRequest {
    game: GameRecord,
    /// The names of the moves to mark as winning.
    #[serde(default)]
    #[ts(as = "Option<Vec<String>>", optional)]
    marked: Vec<String>,
}

/// The result of a [`PictureRequest`].
#[derive(Serialize, TS)]
pub struct Pictured {
    svg: String,
}

impl Request for PictureRequest {
    type Result = Pictured;

    fn prepare(self, scope: &Scope, context: &Context) -> Result<Task<Pictured>, Refusal> {
        let board = self.game.replay(scope, context)?.board().clone();
        let title = shortened(&board.notation(), 60);
        let scene = board.scene().filter(|scene| scene.is_drawn());
        let scene = scene.ok_or_else(|| Error::new(format!("there is no picture of `{title}`")))?;
        Ok(Box::new(move |_| {
            let svg = render::figure(&scene, &title, &self.marked, board.moves().map(|(name, _)| name));
            Ok(Response::whole(Pictured { svg }))
        }))
    }
}
