//! Training many copies of a machine, on all threads.

use rayon::prelude::*;

use super::report::Tally;
use super::simulation::Simulation;
use super::{Lesson, Machine, MachineError, Opponent, Report, Side};
use crate::engine::Context;
use crate::model::Error;

/// How a machine is trained. The default is 100 runs against perfect play, with seed 1.
#[derive(Clone)]
#[non_exhaustive]
pub struct Training {
    /// Whom it plays.
    pub opponent: Opponent,
    /// The games in each run. Without a number, a run ends when its machine is perfect or dead, or after
    /// 200,000 games: 10,000,000 where it is sure to learn, and 1,000 where it cannot.
    pub games: Option<u64>,
    /// How many copies of the machine are trained, each with its own luck.
    pub runs: u64,
    /// Decides every draw.
    pub seed: u64,
    /// The chance of losing to best play at which a machine counts as perfect. Without one, it is 0 under
    /// [`Lesson::RemoveLast`], and 1% under rewards, where bad beads may only become rare.
    pub threshold: Option<f64>,
}

impl Default for Training {
    fn default() -> Self {
        Self { opponent: Opponent::default(), games: None, runs: 100, seed: 1, threshold: None }
    }
}

impl Training {
    /// The games after which a run ends, if it was given no number. More would let slower learners finish, and make
    /// each run that never learns take longer.
    pub(super) const GAMES_BY_DEFAULT: u64 = 200_000;
    /// The same where the machine must become perfect in the end, so that waiting is not wasted.
    pub(super) const GAMES_IF_SURE_TO_LEARN: u64 = 10_000_000;
    /// The same where it never can.
    pub(super) const GAMES_IF_HOPELESS: u64 = 1_000;
    /// The most games in a run.
    pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
    /// The most runs.
    pub(crate) const MAX_RUNS: u64 = 10_000_000;

    /// Reads a chance: `0.01` or `1%`.
    pub fn chance(text: &str) -> Result<f64, Error> {
        let (number, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let chance = number.trim().parse::<f64>().ok().map(|number| number / scale);
        chance
            .filter(|chance| (0.0..=1.0).contains(chance))
            .ok_or_else(|| Error::new("a chance is from 0 to 1, or from 0% to 100%"))
    }

    /// The threshold that holds for this lesson.
    pub fn threshold_for(&self, lesson: Lesson) -> f64 {
        self.threshold.unwrap_or(if lesson == Lesson::RemoveLast { 0.0 } else { 0.01 })
    }

    fn check(&self, machine: &Machine) -> Result<(), Error> {
        let refusal = match &self.opponent {
            _ if !(1..=Self::MAX_RUNS).contains(&self.runs) => "there may be from 1 to 10,000,000 runs",
            _ if self.games > Some(Self::MAX_GAMES) => "a run may have at most 10^12 games",
            _ if self.threshold.is_some_and(|threshold| !(0.0..1.0).contains(&threshold)) => {
                "the threshold is at least 0% and below 100%"
            }
            Opponent::Slips(rate) if !(0.0..=1.0).contains(rate) => "the rate of slips is from 0 to 1",
            Opponent::Machine(other)
                if other.design.boxes != machine.design.boxes
                    || other.graph.boards[0] != machine.graph.boards[0] =>
            {
                "the opponent is a machine for another game, or with another kind of box"
            }
            Opponent::Machine(other)
                if other.design.side != Side::Both && other.design.side != machine.design.side.facing() =>
            {
                "the opponent has no boxes for the side that it would have to play"
            }
            _ => return Ok(()),
        };
        Err(Error::new(refusal))
    }
}

impl Machine {
    /// Whether this training, run on this machine, passes through `stage`. If so, `stage` can be had again.
    pub fn passes_through(
        &self,
        stage: &Self,
        training: &Training,
        context: &Context,
    ) -> Result<bool, MachineError> {
        training.check(self)?;
        let Some(games) = stage.record.games().checked_sub(self.record.games()) else { return Ok(false) };
        if stage.design.about() != self.design.about() || training.games.is_some_and(|most| games > most) {
            return Ok(false);
        }
        let replay = Training { games: Some(games), ..training.clone() };
        let (run, beads, record) = Simulation::new(self, &replay).run(0, context);
        run?;
        Ok(Self { beads, record, ..self.clone() }.is_same_as(stage))
    }

    /// Trains copies of the machine as it stands, and becomes the first of them. The result is the same on
    /// any number of threads. If the work is stopped, the report has the runs that were finished.
    pub fn train(&mut self, training: &Training, context: &Context) -> Result<Report, Error> {
        training.check(self)?;
        if let Err(stop) = context.check_clock() {
            return Ok(Report::new(self, training, Tally::of(Err(stop))));
        }
        let simulation = Simulation::new(self, training);

        let mut first = None;
        let others = |index| Tally::of(simulation.run(index, context).0);
        let goes_on = |_: &u64| context.check_stop().is_ok();
        // Each thread holds its own beads, and perhaps its opponent's.
        let threads = context
            .threads()
            .min(context.memory() / (32 * self.graph.targets.len()))
            .min(training.runs as usize);
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok());
        let mut keep_first = || Tally::of(first.insert(simulation.run(0, context)).0.clone());
        let (one, rest) = match pool.flatten() {
            Some(pool) => pool.join(keep_first, || {
                (1..training.runs)
                    .into_par_iter()
                    .take_any_while(goes_on)
                    .map(others)
                    .reduce(Tally::default, Tally::and)
            }),
            None => (
                keep_first(),
                (1..training.runs).take_while(goes_on).map(others).fold(Tally::default(), Tally::and),
            ),
        };
        let mut report = Report::new(self, training, one.and(rest));
        if report.runs < training.runs {
            report.stopped = report.stopped.or(context.check_stop().err());
        }
        if let Some((_, beads, record)) = first {
            (self.beads, self.record) = (beads, record);
        }
        Ok(report)
    }
}
