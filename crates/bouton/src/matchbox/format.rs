//! The versions of a saved machine. `docs/machine-files.md` describes them.
//!
//! These types are the file format and must never change. The rest of the library is free to, because it reaches
//! a file only through the conversions here.

use serde::{Deserialize, Serialize};

use super::host::Entered;
use super::{Boxes, DesignInfo, Empty, Learning, Lesson, Record, Side};
use crate::two_player::Score;
use crate::util::stored_enum;

pub(super) const FORMAT: &str = "bouton-machine";
pub(super) const NEWEST_VERSION: u64 = 2;

#[derive(Deserialize)]
pub(super) struct MachineV1 {
    pub design: DesignV1,
    pub record: RecordV1,
    pub boxes: Vec<BoxV1>,
    pub entered: Vec<EnteredV1>,
}

/// All that version 2 adds to version 1.
#[derive(Deserialize)]
pub(super) struct HistoryV2 {
    /// The games played, and the chance of losing after them.
    pub history: Vec<(u64, f64)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct DesignV1 {
    game: String,
    misere: bool,
    boxes_for: BoxesV1,
    side: SideV1,
    learning: LearningV1,
}

#[derive(Clone, Serialize, Deserialize)]
struct LearningV1 {
    beads: Vec<u32>,
    lesson: LessonV1,
    empty: EmptyV1,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum LessonV1 {
    RemoveLast,
    Rewards { win: i32, draw: i32, loss: i32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct RecordV1 {
    wins: u64,
    draws: u64,
    losses: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoxV1 {
    #[serde(rename = "box")]
    pub number: usize,
    pub position: String,
    /// The move and the beads of each colour.
    pub beads: Vec<(String, u64)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EnteredV1 {
    game: u64,
    result: ScoreV1,
    drew: Vec<(usize, usize)>,
    before: Vec<(usize, usize, u64)>,
}

stored_enum!(BoxesV1 for Boxes { Positions = "positions", Drawings = "drawings" });
stored_enum!(SideV1 for Side { First = "first", Second = "second", Both = "both" });
stored_enum!(EmptyV1 for Empty { Resign = "resign", Refill = "refill", Keep = "keep" });
stored_enum!(ScoreV1 for Score { Loss = "loss", Draw = "draw", Win = "win" });

impl From<DesignInfo> for DesignV1 {
    fn from(DesignInfo { game, misere, boxes_for, side, learning }: DesignInfo) -> Self {
        let lesson = match learning.lesson {
            Lesson::RemoveLast => LessonV1::RemoveLast,
            Lesson::Rewards { win, draw, loss } => LessonV1::Rewards { win, draw, loss },
        };
        let learning = LearningV1 { beads: learning.beads, lesson, empty: learning.empty.into() };
        Self { game, misere, boxes_for: boxes_for.into(), side: side.into(), learning }
    }
}

impl From<DesignV1> for DesignInfo {
    fn from(DesignV1 { game, misere, boxes_for, side, learning }: DesignV1) -> Self {
        let lesson = match learning.lesson {
            LessonV1::RemoveLast => Lesson::RemoveLast,
            LessonV1::Rewards { win, draw, loss } => Lesson::Rewards { win, draw, loss },
        };
        let learning = Learning { beads: learning.beads, lesson, empty: learning.empty.into() };
        Self { game, misere, boxes_for: boxes_for.into(), side: side.into(), learning }
    }
}

impl From<Record> for RecordV1 {
    fn from(Record { wins, draws, losses }: Record) -> Self {
        Self { wins, draws, losses }
    }
}

impl From<RecordV1> for Record {
    fn from(RecordV1 { wins, draws, losses }: RecordV1) -> Self {
        Self { wins, draws, losses }
    }
}

impl From<Entered> for EnteredV1 {
    fn from(Entered { game, result, drew, before }: Entered) -> Self {
        Self { game, result: result.into(), drew, before }
    }
}

impl From<EnteredV1> for Entered {
    fn from(EnteredV1 { game, result, drew, before }: EnteredV1) -> Self {
        Self { game, result: result.into(), drew, before }
    }
}
