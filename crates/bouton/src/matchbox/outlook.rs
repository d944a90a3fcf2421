//! What a training means for a teacher: the usual case first, and then the worst.

use super::{Lesson, Report};
use crate::two_player::Score;
use crate::util::words::{count, counted};

/// A number as someone would say it after "about", with two significant digits.
fn about(number: u64) -> u64 {
    let unit = 10u64.pow(number.max(1).ilog10().saturating_sub(1));
    (number + unit / 2) / unit * unit
}

impl Report {
    /// How soon such a machine learns, in a few sentences. It is empty if no run was finished.
    pub(super) fn describe(&self) -> String {
        let Some(last) = self.curve.last() else { return String::new() };
        if self.about.side.warning(self.starter).is_some() {
            return "It can never become unbeatable, because it has the side that loses.".to_owned();
        }
        let almost = if self.threshold > 0.0 { "almost " } else { "" };
        // In a drawn game, a player who takes risks may still find a box that has not learnt.
        let by = if self.starter == Score::Draw { " by best play" } else { "" };
        let goal = format!("{almost}unbeatable{by}");
        let runs = count(self.runs);
        let mut sentences = match self.games_to_perfect {
            Some(games) if games.max == 0 => vec![format!("It is {goal} already.")],
            Some(games) if self.runs == 1 => {
                vec![format!("It was {goal} after {}.", counted(games.max, "game"))]
            }
            Some(games) if 2 * self.perfect > self.runs => vec![
                format!("It is usually {goal} after about {}.", counted(about(games.median), "game")),
                format!(
                    "The slowest of {} took {}.",
                    counted(self.perfect, "machine"),
                    counted(games.max, "game")
                ),
            ],
            Some(_) => vec![format!("Only {} of {runs} machines became {goal}.", count(self.perfect))],
            None => vec![format!("It did not become {goal}.")],
        };
        let unsettled = self.runs - self.perfect - self.dead;
        let share =
            |some: u64| if self.runs == 1 { "It".to_owned() } else { format!("{} of {runs}", count(some)) };
        if self.dead > 0 {
            sentences.push(format!("{} ran out of beads for the first move.", share(self.dead)));
        }
        if unsettled > 0 {
            sentences.push(format!(
                "{} could still be beaten after {}.",
                share(unsettled),
                counted(last.games, "game")
            ));
        }
        sentences.join(" ")
    }

    /// Why a machine that was to be trained until it is perfect, and was not stopped, may have fallen short.
    pub fn shortfall(&self) -> Option<&'static str> {
        let has_winning_side = self.about.side.warning(self.starter).is_none();
        if self.perfect == self.runs || self.stopped.is_some() || !has_winning_side {
            None
        } else if self.dead > 0 {
            Some("A machine whose empty boxes are refilled cannot run out of beads.")
        } else if self.opponent != "perfect" {
            Some(
                "It learns only from the games that it plays, and this opponent seldom or never punishes the \
                 mistakes that are left. Train it against perfect play.",
            )
        } else if self.about.learning.lesson != Lesson::RemoveLast {
            Some("Rewards only make a bad bead rare. Removing the last bead drawn after each loss is surer.")
        } else {
            None
        }
    }
}
