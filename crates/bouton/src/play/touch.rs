//! Moves made by hand: from the cells that were touched to a move's name, and back.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Grip;
use crate::heaps::Race;
use crate::scene::{Gesture, Layout, Scene, Spot, Token};
use crate::sum::{move_name, split_name};
use crate::sylver::is_position;
use crate::{Board, Error, Game};

/// Cells of one [`Table`](super::Table).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Touch {
    /// The table, from 0.
    #[serde(default)]
    pub table: usize,
    /// For a step, the piece and then where it goes.
    pub spots: Vec<Spot>,
}

impl Touch {
    /// These cells of this table.
    pub fn new(table: usize, spots: Vec<Spot>) -> Self {
        Self { table, spots }
    }
}

impl Board {
    /// The move that touching these cells stands for, as text. It may be illegal, which playing it explains.
    pub fn touched(&self, touch: &Touch) -> Result<String, Error> {
        let name = match (self.is_numbered(touch.table), &touch.spots[..]) {
            (true, [spot]) => Some(spot.column.saturating_add(1).to_string()),
            (true, _) => None,
            (false, spots) => {
                self.scene_of(touch.table).and_then(|(scene, names)| meant(&scene, names, spots))
            }
        };
        let name = name.ok_or_else(|| Error::new("that is no move here").with_help(self.rules()))?;
        Ok(if self.parts().len() > 1 { move_name(touch.table, &name) } else { name })
    }

    /// The cells that the move of this name touches, if it is drawn.
    pub fn touch_of(&self, name: &str) -> Option<Touch> {
        let (table, name) = if self.parts().len() > 1 { split_name(name)? } else { (0, name) };
        if self.is_numbered(table) {
            return Some(Touch::new(
                table,
                vec![Spot { row: 0, column: name.parse::<usize>().ok()?.checked_sub(1)? }],
            ));
        }
        let (scene, names) = self.scene_of(table)?;
        Some(Touch::new(
            table,
            scene.gestures[names.iter().position(|legal| legal == name)?].spots().collect(),
        ))
    }

    /// Whether the table is the numbers from 1, each of which is the name of its move.
    fn is_numbered(&self, table: usize) -> bool {
        self.parts().get(table).is_some_and(|part| is_position(part) || part.downcast::<Race>().is_some())
    }

    /// A table's scene, with the name of each gesture.
    fn scene_of(&self, table: usize) -> Option<(Scene, Vec<String>)> {
        match self.parts() {
            [] if table == 0 => Some((self.scene()?, self.moves().map(|(name, _)| name).collect())),
            parts => Some((parts.get(table)?.scene()?, parts[table].moves().map(|(name, _)| name).collect())),
        }
    }
}

fn meant(scene: &Scene, mut names: Vec<String>, touched: &[Spot]) -> Option<String> {
    let token = |spot: &Spot| scene.rows.get(spot.row)?.get(spot.column).copied();
    let (grip, mut spots) = (Grip::of(scene), touched.to_vec());
    if spots.is_empty() || spots.iter().any(|spot| token(spot).is_none()) {
        return None;
    } else if grip != Grip::Step {
        spots = spots.into_iter().sorted().dedup().collect();
    }
    let find = |spots: &[Spot], takes_some: bool| {
        let is_meant =
            |gesture: &Gesture| gesture.is_split() != takes_some && gesture.spots().eq(spots.iter().copied());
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
        return Some(names.swap_remove(index));
    }
    let mut runs = spots.chunk_by(|a, b| a.row == b.row && a.column + 1 == b.column);
    match (token(&spots[0])?, grip) {
        (Token::Poison, _) => Some("row 1 column 1".to_owned()),
        (Token::Counter, Grip::End) => Some(format!(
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
