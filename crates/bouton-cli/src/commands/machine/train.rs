//! `bouton machine train` and `compare`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bouton::matchbox::{Machine, MachineError, Opponent, Training};
use bouton::{Context, Error};
use bouton_api::machine::{self as api, TrainingRequest};
use bouton_host::output::{MachineFile, Outputs, Written, is_same_file};

use super::options::{self, Options};
use super::{report, source};
use crate::arguments::number;
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::outputs::{self, Force};
use crate::run::Destination;
use crate::show;

const MAX_COMPARED: usize = 100;

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
struct Regime {
    /// Whom it trains against: perfect, random, slips:10%, machine (a fresh one that learns too), or the file of a saved machine
    /// [default: perfect]
    #[arg(long, value_name = "WHO")]
    opponent: Vec<String>,

    /// How many games each machine plays [default: until it plays perfectly, has no beads for its first move, or seems stuck]
    #[arg(long, value_name = "N", value_parser = number)]
    games: Option<u64>,

    /// How many machines are trained [default: 100, or 1 with --save]
    #[arg(long, value_name = "R", value_parser = number)]
    runs: Option<u64>,

    /// The seed of the random choices. The same seed gives the same result [default: 1]
    #[arg(long, value_name = "S", value_parser = number)]
    seed: Option<u64>,

    /// The chance of losing to best play that counts as perfect [default: 0, or 1% with rewards]
    #[arg(long, value_name = "CHANCE")]
    threshold: Option<String>,

    /// Draw the learning curve as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Regime {
    /// Keeps outputs away from the opponents' files, except for one that is `updated` by design.
    fn spare_opponents(&self, files: &mut Outputs, updated: Option<&Path>) {
        let paths = self.opponent.iter().filter(|word| word.parse::<Opponent>().is_err()).map(Path::new);
        for path in paths.filter(|path| !updated.is_some_and(|updated| is_same_file(path, updated))) {
            files.spare(path, "the opponent's machine");
        }
    }

    /// One training for each opponent: those given, or else the `usual` ones.
    fn trainings(&self, usual: &[&str], context: &Context) -> Result<Vec<Training>, Failure> {
        let training = |word: &str| {
            let is_file = word.parse::<Opponent>().is_err() && source::names_file(word);
            let request = TrainingRequest {
                opponent: (!is_file).then(|| word.to_owned()),
                games: self.games.map(Into::into),
                runs: self.runs.map(Into::into),
                seed: self.seed.map(Into::into),
                threshold: self.threshold.clone(),
            };
            let mut training = request.training()?;
            if is_file {
                training.opponent = Opponent::Machine(Arc::new(source::load(word, context)?));
            }
            Ok(training)
        };
        match &self.opponent[..] {
            [] => usual.iter().copied().map(training).collect(),
            given => given.iter().map(String::as_str).map(training).collect(),
        }
    }
}

/// Train machines, and say how many games they take to learn
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton machine train mnim level=4 --plot curve.svg\n  \
    bouton machine train noughts --preset menace --games 220 --save menace.json\n  \
    bouton machine train menace.json --games 500 --save menace.json")]
pub struct Train {
    /// Save the machine of the first run
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    regime: Regime,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    limits: Limits,
}

impl Train {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        // Saving a machine to the file that it came from is how its training goes on.
        let updated = self
            .options
            .path()
            .filter(|path| self.save.as_ref().is_some_and(|save| is_same_file(path, save)));
        let mut files =
            if updated.is_some() { self.force.outputs() } else { self.options.outputs(&self.force) };
        self.regime.spare_opponents(&mut files, updated);
        let destination = Destination::with_files(self.json, &mut files, self.regime.plot.as_deref(), None)?;

        let mut training =
            options::only(job.try_run(|context| self.regime.trainings(&["perfect"], context))?)?;
        if self.save.is_some() {
            training.runs = self.regime.runs.unwrap_or(1);
        }
        let source = self.options.file()?;
        let mut machine = job.try_run(|context| match &source {
            Some(file) => Ok(file.machine(context)?),
            None => self.options.machine(context),
        })?;
        let own = Vec::from_iter(source.as_ref().map(MachineFile::fingerprint));
        let claim = |path| {
            job.try_run(|context| {
                files.claim_machine(path, &own, |old| repeats(&machine, &training, old, context), context)
            })
        };
        let file = self.save.as_deref().map(claim).transpose()?;

        show::warn(machine.warning());
        let response =
            job.try_run(|context| api::train(&mut machine, &training, &destination.scope(), context))?;
        let saved = file.map(|file| file.save(&machine).map(|(written, _)| written)).transpose();
        let mut note = String::new();
        if let (Ok(Some(Written::Whole)), Some(path)) = (&saved, &self.save) {
            let contents = machine.contents([])?;
            note = format!(
                "\n\nSaved in `{}`. {} {}",
                path.display(),
                contents.standing(),
                contents.prospects()
            );
        }
        let delivered = destination.deliver(response, |report| report::one(report) + &note);
        let saved = saved?;
        Ok(outputs::report(saved, delivered?))
    }
}

/// Whether `old` is what this very training makes of `start`, so that nothing is lost by replacing it. Under a
/// time limit, it may have been cut short anywhere.
fn repeats(
    start: &Machine,
    training: &Training,
    old: &Machine,
    context: &Context,
) -> Result<bool, MachineError> {
    if !start.passes_through(old, training, context)? {
        return Ok(false);
    } else if context.time_left().is_some() {
        return Ok(true);
    } else if let Some(games) = training.games {
        return Ok(old.record().games() - start.record().games() == games);
    }
    let (mut again, mut once) = (start.clone(), training.clone());
    once.runs = 1;
    again.train(&once, context)?.stopped.map_or(Ok(again.is_same_as(old)), |stop| Err(stop.into()))
}

/// Train under several settings, side by side
///
/// Each option on the side, the learning or the opponent may be given more than once, and every
/// combination is tried. Without any, the usual ways of learning meet a perfect and a random opponent.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton machine compare mnim level=3\n  \
    bouton machine compare bachet:2 8 --rewards 3,0,-1 --empty resign --empty refill")]
pub struct Compare {
    /// Print the reports as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    regime: Regime,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    limits: Limits,
}

impl Compare {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        let mut files = self.options.outputs(&self.force);
        self.regime.spare_opponents(&mut files, None);
        let destination = Destination::with_files(self.json, &mut files, self.regime.plot.as_deref(), None)?;
        let response = job.try_run(|context| {
            let (machines, trainings) = self.combinations(context)?;
            Ok::<_, Failure>(api::compare(&machines, &trainings, &destination.scope(), context)?)
        })?;
        destination.deliver(response, |all| report::side_by_side(&all.reports))
    }

    fn combinations(&self, context: &Context) -> Result<(Vec<Machine>, Vec<Training>), Failure> {
        let mut designs = self.options.designs()?;
        let is_open = !self.options.sets_learning() && designs.len() < 2 && self.regime.opponent.len() < 2;
        let trainings =
            self.regime.trainings(if is_open { &["perfect", "random"] } else { &["perfect"] }, context)?;
        if is_open {
            designs = designs[0].with_usual_learnings();
        }
        if trainings.len() * designs.len() > MAX_COMPARED {
            return Err(Error::new(format!("at most {MAX_COMPARED} combinations can be compared")).into());
        }
        let machines = match self.options.file()? {
            Some(file) => vec![file.machine(context)?],
            None => api::machines(&designs, &bouton_api::Scope::default(), context)?,
        };
        if !is_open {
            show::warn(machines.iter().find_map(Machine::warning));
        }
        Ok((machines, trainings))
    }
}
