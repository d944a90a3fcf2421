//! The beads that a machine starts with, and what is done with them after a game.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::Error;
use crate::two_player::Score;
use crate::util::words::{counted, listed, shortened};

/// What a game teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lesson {
    /// After a loss the last bead drawn is removed.
    RemoveLast,
    /// For each bead drawn, so many of its colour are added to its box, or removed where negative.
    Rewards {
        /// After a win.
        win: i32,
        /// After a draw.
        draw: i32,
        /// After a loss.
        loss: i32,
    },
}

/// What happens when a box would lose its last bead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Empty {
    /// It stays empty, and the machine resigns when it comes to that box.
    Resign,
    /// It gets its starting beads again.
    Refill,
    /// It keeps that bead. Under [`Lesson::RemoveLast`], the bead drawn before it is removed instead.
    Keep,
}

/// How a machine learns. The default is [`Self::gardner`], but a box keeps its last bead, so that the machine
/// always has a move, even on a side that is lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
pub struct Learning {
    /// The starting beads of each colour in a box, by the machine's turn; the last holds for later turns.
    pub beads: Vec<u32>,
    /// What a game teaches.
    pub lesson: Lesson,
    /// What happens when a box would lose its last bead.
    pub empty: Empty,
}

impl Default for Learning {
    fn default() -> Self {
        Self { empty: Empty::Keep, ..Self::gardner() }
    }
}

impl Learning {
    /// The most starting beads of one colour, and the largest reward.
    pub(crate) const MAX_BEADS: u32 = 1_000_000;

    /// Gardner's Hexapawn machine. It never removes a good bead, so on a side that is not lost it cannot die.
    pub fn gardner() -> Self {
        Self { beads: vec![1], lesson: Lesson::RemoveLast, empty: Empty::Resign }
    }

    /// Michie's MENACE.
    pub fn menace() -> Self {
        Self {
            beads: vec![4, 3, 2, 1],
            lesson: Lesson::Rewards { win: 3, draw: 1, loss: -1 },
            empty: Empty::Resign,
        }
    }

    /// A lesson with the starting beads and the rule for empty boxes that suit it.
    pub fn by(lesson: Lesson) -> Self {
        match lesson {
            Lesson::RemoveLast => Self::default(),
            Lesson::Rewards { .. } => Self { beads: vec![2], lesson, empty: Empty::Refill },
        }
    }

    /// Reads starting beads: `2`, or by turn `4,3,2,1`.
    pub fn read_beads(text: &str) -> Result<Vec<u32>, Error> {
        let number = |piece: &str| u32::try_from(crate::engine::notation::number(piece).ok()?).ok();
        text.split([',', '/']).map(number).collect::<Option<_>>().ok_or_else(|| {
            Error::new("those are no starting beads")
                .with_help("give a number, or one for each turn, as in 4,3,2,1")
        })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.beads.is_empty() || self.beads.iter().any(|beads| !(1..=Self::MAX_BEADS).contains(beads)) {
            return Err(Error::new("a box starts with 1 to 1,000,000 beads of each colour"));
        }
        let rewards = [Score::Win, Score::Draw, Score::Loss].map(|score| self.lesson.reward(score));
        if rewards.iter().any(|reward| reward.unsigned_abs() > Self::MAX_BEADS) {
            return Err(Error::new("a reward adds or removes at most 1,000,000 beads"));
        }
        Ok(())
    }

    /// The starting beads of a colour, in a box that is first met after this many moves of both players.
    pub(super) fn starting(&self, ply: u32) -> u64 {
        self.beads[(ply as usize / 2).min(self.beads.len() - 1)].into()
    }

    /// What the host does after a game, a sentence or two for each case.
    pub fn instructions(&self, can_draw: bool) -> Vec<String> {
        let mut steps = Vec::new();
        if self.lesson == Lesson::RemoveLast {
            steps.push(
                "If the machine lost, take away the last bead that it drew, and put the others back."
                    .to_owned(),
            );
            steps.push("If it did not lose, put every bead back.".to_owned());
        } else {
            for (score, verb) in [(Score::Win, "won"), (Score::Draw, "drew"), (Score::Loss, "lost")] {
                let reward = self.lesson.reward(score);
                let action = match (reward, reward.unsigned_abs()) {
                    (0, _) => "put every bead back".to_owned(),
                    (1.., more) => format!("put each bead back with {more} more of its colour"),
                    (-1, _) => "take away every bead that it drew".to_owned(),
                    (_, fewer) => format!(
                        "take away each bead that it drew, and {} more of its colour from that box",
                        fewer - 1
                    ),
                };
                if can_draw || score != Score::Draw {
                    steps.push(format!("If the machine {verb}, {action}."));
                }
            }
        }
        steps.push(
            match (self.empty, self.lesson) {
                (Empty::Resign, _) => {
                    "A box may run empty. When the machine comes to it, it resigns, and has lost."
                }
                (Empty::Refill, _) => "When a box runs empty, fill it again as at the start.",
                (Empty::Keep, Lesson::RemoveLast) => {
                    "Never take the only bead of a box: go back to the last bead drawn whose box has others."
                }
                (Empty::Keep, _) => "Never take the only bead of a box.",
            }
            .to_owned(),
        );
        steps
    }
}

impl Lesson {
    pub(super) fn reward(self, score: Score) -> i32 {
        match (self, score) {
            (Self::Rewards { win, .. }, Score::Win) => win,
            (Self::Rewards { draw, .. }, Score::Draw) => draw,
            (Self::Rewards { loss, .. }, Score::Loss) => loss,
            (Self::RemoveLast, _) => 0,
        }
    }
}

/// Reads `remove-last`, `WIN,DRAW,LOSS` or `WIN,LOSS`.
impl FromStr for Lesson {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("remove-last") {
            return Ok(Self::RemoveLast);
        }
        let numbers = text.split([',', '/']).map(|number| number.trim().replace('−', "-").parse().ok());
        match numbers.collect::<Option<Vec<i32>>>().as_deref() {
            Some(&[win, draw, loss]) => Ok(Self::Rewards { win, draw, loss }),
            Some(&[win, loss]) => Ok(Self::Rewards { win, draw: 0, loss }),
            _ => Err(Error::new(format!("`{}` are no rewards", shortened(text.trim(), 40)))
                .with_help("give the beads for a win, a draw and a loss, as in `3,1,-1`, or `remove-last`")),
        }
    }
}

impl Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RemoveLast => f.write_str("remove-last"),
            Self::Rewards { win, draw, loss } => write!(f, "{win},{draw},{loss}"),
        }
    }
}

impl Display for Empty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Resign => "resign",
            Self::Refill => "refill",
            Self::Keep => "keep",
        })
    }
}

impl Display for Learning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.beads[..] {
            [each] => write!(f, "{} for each move", counted(each.into(), "bead"))?,
            _ => write!(f, "{} beads for each move, by turn", listed(&self.beads, "then"))?,
        }
        match self.lesson {
            Lesson::RemoveLast => f.write_str("; a loss removes the last bead drawn")?,
            Lesson::Rewards { win, draw, loss } => write!(f, "; win {win:+}, draw {draw:+}, loss {loss:+}")?,
        }
        f.write_str(match self.empty {
            Empty::Resign => "; an empty box resigns",
            Empty::Refill => "; an empty box is refilled",
            Empty::Keep => "; a box keeps its last bead",
        })
    }
}
