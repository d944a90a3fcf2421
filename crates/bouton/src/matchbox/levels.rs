//! The levels of a game such as mNIM: what each needs, and how far some boxes reach.

use num_bigint::BigUint;
use serde::Serialize;
use ts_rs::TS;

use super::{Boxes, Design, Side};
use crate::engine::{Context, Game, Levels};
use crate::games::{GameEntry, games};
use crate::model::{Convention, Error, Stop};
use crate::two_player::Board;
use crate::util::words::{listed, serialize_decimal, serialize_text, shortened};

/// The rows of a table of levels, and the last level whose positions it counts.
const TABLED: u64 = 12;
const LAST_WITH_POSITIONS: u64 = 10;

/// One level of a game. In mNIM, level n has rows of 1 to n bars.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Level {
    /// n.
    pub level: u64,
    /// b(n), the drawings of its last row.
    #[serde(serialize_with = "serialize_text")]
    #[ts(type = "string")]
    pub row_drawings: BigUint,
    /// B(n) = b(1)···b(n).
    #[serde(serialize_with = "serialize_text")]
    #[ts(type = "string")]
    pub drawings: BigUint,
    /// φ^(n(n+1)), to three figures.
    pub golden_estimate: String,
    /// Its unfinished positions, up to level 10.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub positions: Option<BigUint>,
}

impl Level {
    pub(super) fn table(family: &dyn Levels, last: u64, context: &Context) -> Vec<Self> {
        let count = |level| design(family, level).ok()?.count_boxes(context).ok();
        let rows = (1..=last).zip(family.rows()).skip(last.saturating_sub(TABLED) as usize);
        rows.map(|(level, row)| Self {
            level,
            row_drawings: row.factor,
            drawings: row.drawings,
            golden_estimate: row.estimate,
            positions: if level <= LAST_WITH_POSITIONS { count(level) } else { None },
        })
        .collect()
    }
}

fn design(family: &dyn Levels, level: u64) -> Result<Design, Error> {
    Ok(Design::new(Board::read(&family.notation(level), Convention::Normal)?))
}

impl Design {
    /// The level with its family, if the game has levels and this is one.
    pub(super) fn level(&self) -> Option<(u64, &'static dyn Levels)> {
        self.board.position()?.capabilities().level()
    }
}

/// How far a number of boxes reaches among the levels of a game.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Reach {
    /// The boxes at hand.
    #[serde(serialize_with = "serialize_text")]
    #[ts(type = "string")]
    pub have: BigUint,
    /// What each box stands for.
    pub boxes_for: Boxes,
    /// When the machine moves.
    pub side: Side,
    /// The highest level that they can play, 0 if none. Unknown if the count was stopped.
    pub level: Option<u64>,
    /// The highest level that they are known to play.
    pub at_least: u64,
    /// The boxes that this level needs.
    #[serde(serialize_with = "serialize_text")]
    #[ts(type = "string")]
    pub boxes: BigUint,
    /// The boxes that the next level needs.
    #[serde(serialize_with = "serialize_decimal")]
    #[ts(type = "string | null")]
    pub next_boxes: Option<BigUint>,
    /// Why the count was stopped.
    pub stopped: Option<Stop>,
}

impl Reach {
    /// The highest level of the game of this name that `have` boxes can play.
    ///
    /// # Errors
    ///
    /// The game may have no levels.
    pub fn of(
        game: &str,
        have: BigUint,
        boxes_for: Boxes,
        side: Side,
        context: &Context,
    ) -> Result<Self, Error> {
        let levels_of = |game: &str| {
            let first = Board::read(&format!("{game} level=1"), Convention::Normal).ok()?;
            Design::new(first).level().map(|(_, family)| family)
        };
        let family = levels_of(game).ok_or_else(|| {
            let others = games().map(GameEntry::name).filter(|name| levels_of(name).is_some());
            let others = listed(others.map(|name| format!("`{name}`")), "or");
            Error::new(format!("`{}` has no levels", shortened(game.trim(), 40))).with_help(format!(
                "only {others} can be sized by level; any game can be sized by its starting position"
            ))
        })?;
        Ok(Self::among(family, have, boxes_for, side, context))
    }

    fn among(family: &dyn Levels, have: BigUint, boxes_for: Boxes, side: Side, context: &Context) -> Self {
        let mut reach = Self {
            have,
            boxes_for,
            side,
            level: None,
            at_least: 0,
            boxes: BigUint::ZERO,
            next_boxes: None,
            stopped: None,
        };
        let sure = if boxes_for == Boxes::Drawings { family.level_within(&reach.have) } else { 0 };
        for level in sure.max(1).. {
            let design = design(family, level).map_err(|error| Stop::Beyond(error.to_string()));
            match design.and_then(|design| design.with_boxes(boxes_for).with_side(side).count_boxes(context))
            {
                Ok(boxes) if boxes <= reach.have => (reach.at_least, reach.boxes) = (level, boxes),
                Ok(boxes) => return Self { level: Some(reach.at_least), next_boxes: Some(boxes), ..reach },
                Err(stop) => return Self { stopped: Some(stop), ..reach },
            }
        }
        reach
    }
}
