//! A position together with what is known of it.

use crate::engine::{Game, Position};
use crate::model::scene::Scene;
use crate::model::{Answer, Outcome};
use crate::render;
use crate::util::words::shortened;

impl Position {
    /// The scene that a figure of this position shows, unless it cannot be drawn.
    pub fn figure(&self) -> Option<Scene> {
        self.own_figure().or_else(|| self.capabilities().for_play()?.own_figure())
    }

    fn own_figure(&self) -> Option<Scene> {
        self.capabilities().large_scene().or_else(|| self.scene()).filter(Scene::is_drawn)
    }

    /// An SVG image of the [figure](Self::figure), with the winning moves of its answer marked.
    pub fn picture(&self, answer: &Answer) -> Option<String> {
        let wins: Vec<String> = answer.winning_moves.iter().map(|win| win.name.clone()).collect();
        let outcome = match answer.outcome {
            Outcome::P => "the player to move loses",
            Outcome::N if answer.complete => "the player to move wins",
            Outcome::N if wins.is_empty() => "the player to move wins, by a move that is not known",
            Outcome::N => "the player to move wins, perhaps by other moves too",
            Outcome::Unknown => "it is not decided who wins",
        };
        let title = format!("{}: {outcome}", shortened(&answer.position, 40));
        if let Some(scene) = self.own_figure() {
            return Some(render::figure(&scene, &title, &wins, self.moves().map(|(name, _)| name)));
        }
        // Only its form for play may be drawn, and that has its own names for the moves.
        let played = self.capabilities().for_play()?;
        let wins: Vec<String> =
            wins.iter().filter_map(|win| played.capabilities().rename_move(win)?.ok()).collect();
        Some(render::figure(&played.own_figure()?, &title, &wins, played.moves().map(|(name, _)| name)))
    }
}
