//! Moves made by hand: from the cells that were touched to a move's name, and back.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Game;
use crate::engine::sum::{move_name, split_name};
use crate::model::Error;
use crate::model::scene::{Cell, Gesture, InputMode, Layout, Scene, Spot, Token};
use crate::two_player::Board;

/// Cells of one [`PartView`](super::PartView).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Touch {
    /// The part, from 0.
    #[serde(default)]
    pub table: usize,
    /// For a step, the piece and then where it goes.
    pub spots: Vec<Spot>,
}

impl Touch {
    /// These cells of this part.
    pub fn new(table: usize, spots: Vec<Spot>) -> Self {
        Self { table, spots }
    }
}

impl Board {
    /// The move that touching these cells stands for, as text. It may be illegal, which playing it explains.
    pub fn touched(&self, touch: &Touch) -> Result<String, Error> {
        let name = self.scene_of(touch.table).and_then(|(scene, names)| meant(&scene, names, &touch.spots));
        let name = name.ok_or_else(|| Error::new("that is no move here").with_help(self.rules()))?;
        Ok(if self.parts().len() > 1 { move_name(touch.table, &name) } else { name })
    }

    /// The cells that the move of this name touches, if it is drawn.
    pub fn touch_of(&self, name: &str) -> Option<Touch> {
        let (table, name) = if self.parts().len() > 1 { split_name(name)? } else { (0, name) };
        let (scene, names) = self.scene_of(table)?;
        Some(Touch::new(table, scene.spots_of(name, names)?))
    }

    /// A part's scene, with the names of its moves.
    fn scene_of(&self, table: usize) -> Option<(Scene, Box<dyn Iterator<Item = String> + '_>)> {
        match self.parts() {
            [] if table == 0 => Some((self.scene()?, Box::new(self.moves().map(|(name, _)| name)))),
            parts => Some((parts.get(table)?.scene()?, Box::new(parts[table].moves().map(|(name, _)| name)))),
        }
    }
}

fn meant(scene: &Scene, mut names: impl Iterator<Item = String>, touched: &[Spot]) -> Option<String> {
    let token = |spot: &Spot| scene.cell(*spot).map(|cell| cell.token);
    let (input, mut spots) = (scene.input_mode(), touched.to_vec());
    if spots.is_empty() || spots.iter().any(|spot| token(spot).is_none()) {
        return None;
    } else if input != InputMode::Step {
        spots = spots.into_iter().sorted().dedup().collect();
    }
    if let [only] = spots[..] {
        match scene.cell(only)? {
            Cell { token: Token::Number(number), .. } if scene.layout == Layout::Numbers => {
                return Some(number.to_string());
            }
            Cell { stands_for: Some(name), .. } => return Some(name.clone()),
            _ => {}
        }
    }
    let find = |spots: &[Spot], takes_some: bool| {
        let is_touched = |gesture: &Gesture| match gesture {
            Gesture::Select(_) => gesture.spots().sorted().eq(spots.iter().copied()),
            _ => gesture.spots().eq(spots.iter().copied()),
        };
        let is_meant = |gesture: &Gesture| gesture.is_split() != takes_some && is_touched(gesture);
        scene.gestures.iter().position(is_meant)
    };
    // A loose row can be turned round, so a move may be made from either end.
    let turned = |shift: usize| -> Option<Vec<Spot>> {
        let turn =
            |spot: &Spot| Spot { column: scene.rows[spot.row].len() + shift - 1 - spot.column, ..*spot };
        (scene.layout == Layout::Loose).then(|| spots.iter().map(turn).sorted().collect())
    };
    let found = find(&spots, true).or_else(|| find(&turned(0)?, true));
    if let Some(index) = found.or_else(|| find(&spots, false)).or_else(|| find(&turned(1)?, false)) {
        return names.nth(index);
    } else if scene.layout.is_fixed() {
        return None;
    }
    // Counters and bars have words that all games share, so the game can say what is wrong with the move.
    let mut runs = spots.chunk_by(|a, b| a.row == b.row && a.column + 1 == b.column);
    match (token(&spots[0])?, input) {
        (Token::Counter, InputMode::End) => Some(format!(
            "take {}",
            runs.map(|run| format!("{} from heap {}", run.len(), run[0].row + 1)).join(" and ")
        )),
        (Token::Counter, _) => runs.exactly_one().ok().map(|run| {
            let verb = if scene.gestures.iter().all(Gesture::is_split) {
                "split".to_owned()
            } else {
                format!("take {} from", run.len())
            };
            let leaving = match run[0].column {
                0 if verb != "split" => String::new(),
                before => format!(" leaving {before}"),
            };
            format!("{verb} heap {}{leaving}", run[0].row + 1)
        }),
        (Token::Bar | Token::Struck | Token::AlsoStruck, _) => {
            runs.next().filter(|run| run.len() == spots.len()).map(|run| {
                format!("cross {}-{} in row {}", run[0].column + 1, run[0].column + run.len(), run[0].row + 1)
            })
        }
        _ => None,
    }
}
