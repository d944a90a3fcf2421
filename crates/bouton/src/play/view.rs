//! A board as a player sees it: the scene of each part, and how its moves are made.

use itertools::Itertools;
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Game;
use crate::model::scene::{Gesture, InputMode, Scene, Spot};
use crate::two_player::Board;
use crate::util::words::shortened;

/// The most moves in a list, and the most characters of a position in it. More would not be read.
const MAX_CHOICES: usize = 300;
const MAX_POSITION_TEXT: usize = 400;

/// One game of a board. A sum has one for each part.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct PartView {
    /// The position, cut short if it is long.
    pub position: String,
    /// How it looks. It has no rows if the game has no picture, or if the position is too large to draw.
    #[serde(flatten)]
    pub scene: Scene,
    /// How a move is made by hand.
    #[serde(rename = "grip")]
    pub input: InputMode,
    /// Whether a move may take from several rows.
    pub several: bool,
    /// The most cells that one move selects.
    pub picks: usize,
    /// The fewest.
    pub fewest_picks: usize,
    /// The selections that fit several moves, among which the player then chooses.
    pub ties: Vec<Tie>,
    /// The first legal moves of a position that is not drawn. One that has no scene lists them only if they are few.
    pub choices: Vec<ListedMove>,
}

/// Cells that several moves select.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Tie {
    /// In ascending order.
    pub spots: Vec<Spot>,
    /// The names of those moves within their part.
    pub moves: Vec<String>,
}

/// A move in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct ListedMove {
    /// Its name within its part.
    #[serde(rename = "move")]
    pub name: String,
    /// The position that it leaves there.
    pub to: String,
}

impl Board {
    /// How it looks to a player.
    pub fn views(&self) -> Vec<PartView> {
        match self.parts() {
            [] => vec![PartView::new(self.to_string(), self.scene(), self.moves())],
            parts => {
                parts.iter().map(|part| PartView::new(part.to_string(), part.scene(), part.moves())).collect()
            }
        }
    }
}

impl PartView {
    fn new(
        position: String,
        scene: Option<Scene>,
        moves: impl Iterator<Item = (String, impl ToString)>,
    ) -> Self {
        let listed = |(name, to): (String, _)| ListedMove {
            name,
            to: shortened(&ToString::to_string(&to), MAX_POSITION_TEXT),
        };
        let mut ties = Vec::new();
        let choices = match &scene {
            Some(scene) if scene.is_drawn() => {
                ties = tied(scene, moves.map(|(name, _)| name));
                Vec::new()
            }
            Some(_) => moves.take(MAX_CHOICES).map(listed).collect(),
            None if position.len() > MAX_POSITION_TEXT => Vec::new(),
            None => {
                let moves: Vec<ListedMove> = moves.take(MAX_CHOICES + 1).map(listed).collect();
                if moves.len() > MAX_CHOICES { Vec::new() } else { moves }
            }
        };
        let scene = scene.unwrap_or_default().with_live_cells();
        let picks = |gesture: &Gesture| if let Gesture::Select(spots) = gesture { spots.len() } else { 1 };
        Self {
            position: shortened(&position, MAX_POSITION_TEXT),
            input: scene.input_mode(),
            several: scene
                .gestures
                .iter()
                .any(|gesture| matches!(gesture, Gesture::Take(spans) if spans.len() > 1)),
            picks: scene.gestures.iter().map(picks).max().unwrap_or(1),
            fewest_picks: scene.gestures.iter().map(picks).min().unwrap_or(1),
            ties,
            choices,
            scene,
        }
    }
}

fn tied(scene: &Scene, names: impl Iterator<Item = String>) -> Vec<Tie> {
    let selections = scene.gestures.iter().map(|gesture| gesture.spots().sorted().collect_vec());
    if scene.input_mode() != InputMode::Select || selections.clone().all_unique() {
        return Vec::new();
    }
    let groups = selections.zip(names).into_group_map().into_iter().filter(|(_, moves)| moves.len() > 1);
    groups.sorted().map(|(spots, moves)| Tie { spots, moves }).collect()
}
