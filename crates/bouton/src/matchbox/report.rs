//! What many runs of training add up to.

use serde::Serialize;
use ts_rs::TS;

use super::{DesignInfo, Machine, Training};
use crate::model::Stop;
use crate::two_player::Score;

/// Chances are summed in these units, as whole numbers, so that the order of the runs cannot matter.
const CHANCE_UNITS: f64 = (1u64 << 38) as f64;

/// The result of [`Machine::train`].
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Report {
    /// The machine that was trained.
    #[serde(flatten)]
    pub about: DesignInfo,
    /// What the figures mean, in a teacher's terms.
    pub outlook: String,
    /// What best play brings whoever starts.
    pub starter: Score,
    /// Whom it played.
    pub opponent: String,
    /// The seed.
    pub seed: String,
    /// The chance of losing to best play at which a machine counts as perfect.
    pub threshold: f64,
    /// The runs that were finished.
    pub runs: u64,
    /// Those in which the machine became perfect.
    pub perfect: u64,
    /// Those in which it died first: a box for its first move ran empty.
    pub dead: u64,
    /// The median of the games until it was perfect, among the runs where it was.
    pub median_games: Option<u64>,
    /// The spread of those games.
    pub games_to_perfect: Option<Spread>,
    /// The spread over the runs of the most beads that a box held.
    pub most_beads: Option<Spread>,
    /// The games of all runs together.
    pub games_played: u64,
    /// The learning curve, as far as the longest run. A run that has ended stays as it was.
    pub curve: Vec<Point>,
    /// Why not all runs were finished.
    pub stopped: Option<Stop>,
}

/// Order statistics, each by nearest rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Spread {
    /// The least.
    pub min: u64,
    /// A tenth are at most this.
    pub p10: u64,
    /// Half are at most this.
    pub median: u64,
    /// Nine tenths are at most this.
    pub p90: u64,
    /// The greatest.
    pub max: u64,
}

impl Spread {
    fn of(sorted: &[u64]) -> Option<Self> {
        let tenths = |tenths: usize| sorted[(sorted.len() * tenths).div_ceil(10) - 1];
        Some(Self {
            min: *sorted.first()?,
            p10: tenths(1),
            median: tenths(5),
            p90: tenths(9),
            max: tenths(10),
        })
    }
}

/// The runs after so many games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Point {
    /// Games since training began.
    pub games: u64,
    /// The mean of the machines' exact chances of losing to best play.
    pub loss_chance: f64,
    /// The share that have become perfect.
    pub perfect: f64,
}

/// The curve is taken after each of the first games, and then about 16 times to each doubling.
pub(super) fn checkpoint_after(games: u64) -> u64 {
    let step = 1 << (games / 16).max(1).ilog2();
    (games / step + 1) * step
}

#[derive(Clone, Copy)]
pub(super) enum Fate {
    Perfect(u64),
    Dead,
}

#[derive(Clone, Default)]
pub(super) struct Run {
    pub fate: Option<Fate>,
    pub games: u64,
    pub most_beads: u64,
    /// The chance of losing at each checkpoint before the end, and at the end.
    pub curve: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Tally {
    perfect_after: Vec<u64>,
    dead: u64,
    most_beads: Vec<u64>,
    games: u64,
    longest: u64,
    /// The summed chances at each checkpoint. The last holds for all later ones.
    curve: Vec<u64>,
    stopped: Option<Stop>,
}

impl Tally {
    pub(super) fn of(run: Result<Run, Stop>) -> Self {
        match run {
            Err(stop) => Self { stopped: Some(stop), ..Self::default() },
            Ok(run) => Self {
                perfect_after: if let Some(Fate::Perfect(games)) = run.fate {
                    vec![games]
                } else {
                    Vec::new()
                },
                dead: matches!(run.fate, Some(Fate::Dead)).into(),
                most_beads: vec![run.most_beads],
                games: run.games,
                longest: run.games,
                curve: run.curve.iter().map(|chance| (chance * CHANCE_UNITS).ceil() as u64).collect(),
                stopped: None,
            },
        }
    }

    pub(super) fn and(mut self, other: Self) -> Self {
        let at = |curve: &[u64], index: usize| curve.get(index).or(curve.last()).copied().unwrap_or(0);
        let points = 0..self.curve.len().max(other.curve.len());
        self.curve = points.map(|index| at(&self.curve, index) + at(&other.curve, index)).collect();
        self.perfect_after.extend(other.perfect_after);
        self.most_beads.extend(other.most_beads);
        self.dead += other.dead;
        self.games += other.games;
        self.longest = self.longest.max(other.longest);
        self.stopped = self.stopped.or(other.stopped);
        self
    }
}

impl Report {
    /// What tells it from another training for the same game.
    pub fn name(&self) -> String {
        format!("Against {}, moving {}: {}", self.opponent, self.about.side.words(), self.about.learning)
    }

    pub(super) fn new(machine: &Machine, training: &Training, mut tally: Tally) -> Self {
        tally.perfect_after.sort_unstable();
        tally.most_beads.sort_unstable();
        let runs = tally.most_beads.len() as u64;
        let checkpoints =
            std::iter::successors(Some(0), |&games| Some(checkpoint_after(games).min(tally.longest)));
        let point = |(games, &sum): (u64, &u64)| Point {
            games,
            loss_chance: sum as f64 / CHANCE_UNITS / runs as f64,
            perfect: tally.perfect_after.partition_point(|&after| after <= games) as f64 / runs as f64,
        };
        let games_to_perfect = Spread::of(&tally.perfect_after);
        let report = Self {
            about: machine.design.about(),
            outlook: String::new(),
            starter: machine.starter_score(),
            opponent: training.opponent.to_string(),
            seed: training.seed.to_string(),
            threshold: training.threshold_for(machine.design.learning.lesson),
            runs,
            perfect: tally.perfect_after.len() as u64,
            dead: tally.dead,
            median_games: games_to_perfect.map(|spread| spread.median),
            games_to_perfect,
            most_beads: Spread::of(&tally.most_beads),
            games_played: tally.games,
            curve: checkpoints.zip(&tally.curve).map(point).collect(),
            stopped: tally.stopped,
        };
        Self { outlook: report.describe(), ..report }
    }
}
