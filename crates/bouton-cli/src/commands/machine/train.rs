//! `bouton machine train` and `compare`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bouton::matchbox::{Fault, Learning, Lesson, Machine, Opponent, Report, Training};
use bouton::words::{count, counted, percent};
use bouton::{Context, Error, Score, figure};
use bouton_host::output::{Kind, MachineFile, Outputs, Written, is_same_file};
use serde::Serialize;

use super::options::{self, Options};
use super::source;
use crate::arguments::number;
use crate::failure::{Failure, Status};
use crate::limits::Limits;
use crate::outputs::{self, Force};
use crate::show;

const MOST_COMPARED: usize = 100;

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
struct Regime {
    /// perfect, random, slips:10%, machine (a fresh one that learns too) or a saved machine's file
    /// [default: perfect]
    #[arg(long, value_name = "WHO")]
    opponent: Vec<String>,

    /// The games in each run [default: until it is perfect or dead, or seems stuck]
    #[arg(long, value_name = "N", value_parser = number)]
    games: Option<u64>,

    /// How many machines are trained [default: 100, or 1 with --save]
    #[arg(long, value_name = "R", value_parser = number)]
    runs: Option<u64>,

    /// Decides every draw
    #[arg(long, value_name = "S", value_parser = number, default_value_t = 1)]
    seed: u64,

    /// The chance of losing to best play that counts as perfect [default: 0, or 1% with rewards]
    #[arg(long, value_name = "CHANCE", value_parser = Training::chance)]
    threshold: Option<f64>,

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
    fn trainings(&self, usual: &[Opponent], context: &Context) -> Result<Vec<Training>, Failure> {
        let read = |word: &String| match word.parse::<Opponent>() {
            Err(_) if source::names_file(word) => {
                Ok(Opponent::Machine(Arc::new(source::load(word, context)?)))
            }
            parsed => Ok::<_, Failure>(parsed?),
        };
        let opponents = if self.opponent.is_empty() {
            usual.to_vec()
        } else {
            self.opponent.iter().map(read).collect::<Result<_, _>>()?
        };
        let training = |opponent| {
            let mut training = Training::default();
            (training.opponent, training.games, training.seed, training.threshold) =
                (opponent, self.games, self.seed, self.threshold);
            training.runs = self.runs.unwrap_or(training.runs);
            training
        };
        Ok(opponents.into_iter().map(training).collect())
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
        let plot = files.claim_if(self.regime.plot.as_deref(), Kind::Picture)?;

        let mut training =
            options::only(job.try_run(|context| self.regime.trainings(&[Opponent::Perfect], context))?)?;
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
        let destination = self.save.as_deref().map(claim).transpose()?;

        show::warn(machine.warning());
        let report = job.try_run(|context| machine.train(&training, context))?;
        let mut words = words(&report);
        let saved =
            destination.map(|destination| destination.save(&machine).map(|(written, _)| written)).transpose();
        if let (Ok(Some(Written::Whole)), Some(path)) = (&saved, &self.save) {
            let contents = machine.contents([])?;
            words += &format!(
                "\n\nSaved in `{}`. {} {}",
                path.display(),
                contents.standing(),
                contents.prospects()
            );
        }
        let drawn = plot.map(|plot| {
            let svg = figure::learning_curves(&report.about.title(), &[(report.name(), &report)]);
            plot.write_picture(svg, report.stopped.as_ref().map(|_| report.runs))
        });
        let shown = show::result(self.json, &report, &words);
        let status =
            outputs::report(saved?, outputs::report(drawn.transpose()?, Status::of(report.stopped.as_ref())));
        Ok(shown.map(|()| status)?)
    }
}

/// Whether `old` is what this very training makes of `start`, so that nothing is lost by replacing it. Under a
/// time limit, it may have been cut short anywhere.
fn repeats(start: &Machine, training: &Training, old: &Machine, context: &Context) -> Result<bool, Fault> {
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

fn meaning(threshold: f64) -> String {
    let at_most = if threshold > 0.0 { "at most " } else { "" };
    format!("Perfect means that its exact chance of losing to best play is {at_most}{}.", percent(threshold))
}

fn words(report: &Report) -> String {
    let runs = format!(
        "{} against {}, seed {}: {}.",
        counted(report.runs, "run"),
        report.opponent,
        report.seed,
        report.about.learning
    );
    let mut lines = vec![report.about.title(), runs];
    lines.extend(report.stopped.iter().map(|stop| format!("Not every run was finished, since {stop}.")));
    let (Some(beads), Some(last)) = (report.most_beads, report.curve.last()) else { return lines.join("\n") };
    let share = |runs: u64| format!("{} ({})", count(runs), percent(runs as f64 / report.runs as f64));
    let spread = |spread: bouton::matchbox::Spread| match spread.min == spread.max {
        true => count(spread.min),
        false => {
            let [median, low, high, most] = [spread.median, spread.p10, spread.p90, spread.max].map(count);
            format!("median {median}; 8 in 10 from {low} to {high}; at most {most}")
        }
    };
    let unsettled = report.runs - report.perfect - report.dead;
    let rows = [
        Some(("became perfect", share(report.perfect))),
        report.games_to_perfect.map(|games| ("  after games", spread(games))),
        Some(("died", share(report.dead))),
        (unsettled > 0)
            .then(|| ("neither", format!("{} after {}", share(unsettled), counted(last.games, "game")))),
        Some(("most beads in a box", spread(beads))),
    ];
    lines.push(show::table(
        "<<",
        &rows.into_iter().flatten().map(|(name, value)| [name.to_owned(), value]).collect::<Vec<_>>(),
    ));
    let risks = " An opponent who risks losing may still reach boxes that have not learnt.";
    lines.push(meaning(report.threshold) + if report.starter == Score::Draw { risks } else { "" });
    // The rows follow the fall of the curve, and pass over the wait for the slowest runs.
    let shown = report
        .curve
        .iter()
        .position(|point| point.loss_chance <= last.loss_chance + 0.02)
        .map_or(1, |at| at + 1);
    let mut rows = vec![["games", "mean chance of losing", ""].map(str::to_owned)];
    let eighths = (0..=8).map(|eighth| report.curve[shown - 1].games * eighth / 8);
    for games in eighths.chain([last.games]) {
        let point = &report.curve[report.curve.partition_point(|point| point.games < games)];
        rows.push([
            count(point.games),
            percent(point.loss_chance),
            "█".repeat((30.0 * point.loss_chance).round() as usize),
        ]);
    }
    rows.dedup();
    lines.push(format!("\n{}", show::table(">><", &rows)));
    lines.join("\n")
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

#[derive(Serialize)]
struct Comparison<'a> {
    reports: &'a [Report],
}

impl Compare {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        let mut files = self.options.outputs(&self.force);
        self.regime.spare_opponents(&mut files, None);
        let plot = files.claim_if(self.regime.plot.as_deref(), Kind::Picture)?;
        let reports = job.try_run(|context| self.reports(context))?;
        let stopped = reports.iter().find_map(|report| report.stopped.as_ref());
        let drawn = plot.map(|plot| {
            let named: Vec<(String, &Report)> =
                reports.iter().map(|report| (report.name(), report)).collect();
            let svg = figure::learning_curves(&reports[0].about.game_title(), &named);
            plot.write_picture(svg, stopped.map(|_| reports.iter().map(|report| report.runs).sum()))
        });
        let shown = show::result(self.json, &Comparison { reports: &reports }, &side_by_side(&reports));
        let status = outputs::report(drawn.transpose()?, Status::of(stopped));
        Ok(shown.map(|()| status)?)
    }

    fn reports(&self, context: &Context) -> Result<Vec<Report>, Failure> {
        let sides = self.options.sides();
        let is_open = !self.options.sets_learning() && sides.len() < 2 && self.regime.opponent.len() < 2;
        let usual_opponents = &[Opponent::Perfect, Opponent::Random][..1 + usize::from(is_open)];
        let trainings = self.regime.trainings(usual_opponents, context)?;
        let learnings = match is_open {
            true => vec![Learning::default(), Learning::menace(), Learning::by(Learning::menace().lesson)],
            false => self.options.learnings(),
        };
        if trainings.len() * learnings.len() * sides.len() > MOST_COMPARED {
            return Err(Error::new(format!("at most {MOST_COMPARED} combinations can be compared")).into());
        }
        let mut machines = Vec::new();
        if let Some(file) = self.options.file()? {
            machines.push(file.machine(context)?);
        } else {
            let bare = Machine::new(&self.options.bare_design()?, context)?;
            for &side in sides {
                for learning in &learnings {
                    machines.push(bare.redesigned(side, learning.clone())?);
                }
            }
        }
        if !is_open {
            show::warn(machines.iter().find_map(Machine::warning));
        }
        // All are held to the same threshold, or their games could not be compared.
        let lessons = machines.iter().map(|machine| machine.design().learning.lesson);
        let threshold = lessons.map(|lesson: Lesson| trainings[0].threshold_for(lesson)).fold(0.0, f64::max);
        let mut reports = Vec::new();
        for machine in &machines {
            for mut training in trainings.iter().cloned() {
                training.threshold = Some(threshold);
                reports.push(machine.clone().train(&training, context)?);
            }
        }
        Ok(reports)
    }
}

fn side_by_side(reports: &[Report]) -> String {
    let head = [
        "", "side", "beads", "rewards", "empty", "opponent", "perfect", "dead", "games", "8 in 10", "fullest",
    ];
    let row = |(number, report): (usize, &Report)| {
        let (learning, games) = (&report.about.learning, report.games_to_perfect);
        let beads: Vec<String> = learning.beads.iter().map(u32::to_string).collect();
        [
            number.to_string(),
            report.about.side.to_string(),
            beads.join(","),
            learning.lesson.to_string(),
            learning.empty.to_string(),
            report.opponent.clone(),
            format!("{}/{}", report.perfect, report.runs),
            report.dead.to_string(),
            games.map_or("-".to_owned(), |games| count(games.median)),
            games.map_or("-".to_owned(), |games| format!("{}–{}", count(games.p10), count(games.p90))),
            report.most_beads.map_or("-".to_owned(), |beads| count(beads.median)),
        ]
    };
    let rows: Vec<[String; 11]> =
        std::iter::once(head.map(str::to_owned)).chain((1..).zip(reports).map(row)).collect();
    let stopped = reports
        .iter()
        .find_map(|report| report.stopped.as_ref())
        .map(|stop| format!(" Not every run was finished, since {stop}."));
    format!(
        "{}\n{}\n{} Games are counted until then, and `fullest` is the most beads in one box; both are medians.{}",
        reports[0].about.game_title(),
        show::table("><<<<<>>>>>", &rows),
        meaning(reports[0].threshold),
        stopped.unwrap_or_default()
    )
}
