//! Training a machine, and comparing several.

use bouton::matchbox::{Machine, Report, Training, learning_curves};
use bouton::{Context, Error};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::DesignRequest;
use super::design::either;
use crate::number::optional;
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// How a machine is trained. The defaults are those of [`Training`].
#[derive(Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TrainingRequest {
    /// The name of the opponent.
    #[ts(optional = nullable)]
    pub opponent: Option<String>,
    /// The games in each run.
    #[ts(optional = nullable)]
    pub games: Option<Number>,
    /// How many copies of the machine are trained.
    #[ts(optional = nullable)]
    pub runs: Option<Number>,
    /// The seed, which decides every draw.
    #[ts(optional = nullable)]
    pub seed: Option<Number>,
    /// The chance of losing that counts as perfect, as `0.01` or `1%`.
    #[ts(optional = nullable)]
    pub threshold: Option<String>,
}

impl TrainingRequest {
    /// The training, with every default filled in.
    ///
    /// # Errors
    ///
    /// A field may be unreadable.
    pub fn training(&self) -> Result<Training, Error> {
        let mut training = Training::default();
        training.opponent = self.opponent.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        training.games = optional(self.games.as_ref(), "games")?;
        training.runs = optional(self.runs.as_ref(), "runs")?.unwrap_or(training.runs);
        training.seed = optional(self.seed.as_ref(), "seed")?.unwrap_or(training.seed);
        training.threshold = self.threshold.as_deref().map(Training::chance).transpose()?;
        Ok(training)
    }
}

/// Trains copies of a machine, and says how many games they take to learn.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TrainRequest {
    #[ts(optional = nullable)]
    design: Option<DesignRequest>,
    #[ts(optional = nullable)]
    saved: Option<String>,
    #[serde(default)]
    #[ts(as = "Option<TrainingRequest>", optional)]
    training: TrainingRequest,
}

impl Request for TrainRequest {
    type Result = Report;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<Report>, Refusal> {
        let training = self.training.training()?;
        let mut machine = either(self.design, self.saved, &scope, context)?;
        Ok(Box::new(move |context| train(&mut machine, &training, &scope, context)))
    }
}

/// The work of a [`TrainRequest`]. The machine becomes that of the first run.
///
/// # Errors
///
/// The training may be beyond its limits, or its opponent may not fit the machine.
pub fn train(
    machine: &mut Machine,
    training: &Training,
    scope: &Scope,
    context: &Context,
) -> Result<Response<Report>, Refusal> {
    let report = machine.train(training, context)?;
    Ok(Response::new(report.stopped.clone(), report).drawn(scope.picture, |report| {
        Some((learning_curves(&report.about.title(), &[(report.name(), report)]), report.runs))
    }))
}

/// The result of [`compare`].
#[derive(Serialize)]
pub struct Reports {
    /// One for each machine and training, with the trainings varying fastest.
    pub reports: Vec<Report>,
}

/// Gives each machine each training. All are held to one threshold, or their games could not be compared.
///
/// # Errors
///
/// As [`train`].
pub fn compare(
    machines: &[Machine],
    trainings: &[Training],
    scope: &Scope,
    context: &Context,
) -> Result<Response<Reports>, Refusal> {
    let pairs = || itertools::iproduct!(machines, trainings);
    let threshold =
        |(machine, training): (&Machine, &Training)| training.threshold_for(machine.design().learning.lesson);
    let threshold = pairs().map(threshold).fold(0.0, f64::max);
    let mut reports = Vec::new();
    for (machine, training) in pairs() {
        let mut training = training.clone();
        training.threshold = Some(threshold);
        reports.push(machine.clone().train(&training, context)?);
    }
    let stopped = reports.iter().find_map(|report| report.stopped.clone());
    Ok(Response::new(stopped, Reports { reports }).drawn(scope.picture, |Reports { reports }| {
        let named: Vec<(String, &Report)> = reports.iter().map(|report| (report.name(), report)).collect();
        let runs = reports.iter().map(|report| report.runs).sum();
        Some((learning_curves(&reports.first()?.about.game_title(), &named), runs))
    }))
}
