//! A machine as a page shows it. The client keeps the saved machine, and brings it with each request.

use std::time::Duration;

use bouton::matchbox::{Choice, Contents, Entry, Machine, Matchbox, Point};
use bouton::scene::{Scene, Spot};
use bouton::words::{count, counted};
use bouton::{Context, Error, Stop};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::design::either;
use super::{DesignRequest, TrainingRequest};
use crate::request::{at_most, time};
use crate::{GameRecord, Refusal, Request, Response, Scope, Task};

/// The most boxes in one answer.
const MAX_SHOWN: u64 = 5_000;

/// Something that changes a machine.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
enum MachineChange {
    /// One run of training.
    Train(TrainingRequest),
    /// A game that it has played in this seat.
    Learn { game: GameRecord, seat: usize },
}

/// Shows a machine, after a change if one is given.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MachineRequest {
    #[ts(optional = nullable)]
    design: Option<DesignRequest>,
    #[ts(optional = nullable)]
    saved: Option<String>,
    #[ts(optional = nullable)]
    then: Option<MachineChange>,
    /// How many boxes to show, from the first.
    #[serde(default)]
    #[ts(as = "Option<u64>", optional)]
    shown: u64,
    /// The numbers of further boxes to show.
    #[serde(default)]
    #[ts(as = "Option<Vec<usize>>", optional)]
    also: Vec<usize>,
    /// Asks for the machine's learning curve to be kept in it. Any points here are added to those that it has.
    #[ts(optional = nullable)]
    history: Option<Vec<(u64, f64)>>,
    /// The seconds that a training may take.
    #[ts(optional = nullable)]
    time: Option<f64>,
}

/// The result of a [`MachineRequest`].
#[derive(Serialize, TS)]
pub struct MachineView {
    saved: String,
    boxes: usize,
    seat: usize,
    title: String,
    standing: String,
    prospects: String,
    warning: Option<String>,
    #[serde(flatten)]
    contents: Contents,
    pictures: Vec<Option<BoxPicture>>,
    /// The shade of each colour, from the first.
    shades: Vec<String>,
    /// The way of learning, in words.
    method: String,
    curve: Vec<Point>,
    history: Vec<(u64, f64)>,
    /// Why a training until it is perfect has ended before that.
    shortfall: Option<String>,
    stopped: Option<Stop>,
    entry: Option<Entry>,
}

/// A box's position, and what each of its moves touches.
#[derive(Serialize, TS)]
struct BoxPicture {
    #[serde(flatten)]
    scene: Scene,
    moves: Vec<Vec<Spot>>,
}

impl BoxPicture {
    fn of(matchbox: &Matchbox) -> Option<Self> {
        let scene = matchbox.scene.clone()?;
        let spots = |choice: &Choice| match scene.gestures.get(choice.index) {
            Some(gesture) => gesture.spots().collect(),
            None => scene.spots_of(&choice.name, std::iter::empty()).unwrap_or_default(),
        };
        Some(Self { moves: matchbox.moves.iter().map(spots).collect(), scene })
    }
}

fn save(machine: &Machine, scope: &Scope) -> Result<String, Error> {
    let (saved, most) = (machine.to_json(), scope.caps.saved_machine_bytes);
    if saved.len() > most {
        let (boxes, most) = (counted(machine.boxes() as u64, "box"), count(most as u64 >> 10));
        let error = Error::new(format!(
            "with {boxes}, this machine is larger than the {most} KiB that a page can hold"
        ));
        return Err(error.with_help("choose a smaller game"));
    }
    Ok(saved)
}

impl Request for MachineRequest {
    type Result = MachineView;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<MachineView>, Refusal> {
        let shown = at_most("the boxes that are shown", self.shown, MAX_SHOWN)? as usize;
        at_most("the boxes that are shown", self.also.len() as u64, MAX_SHOWN)?;
        let limit = time(self.time, Duration::MAX)?;
        let mut machine = either(self.design, self.saved, &scope, context)?;
        Ok(Box::new(move |context| {
            let (mut report, mut entry) = (None, None);
            let (keeps_history, mut shortfall) = (self.history.is_some(), None);
            if let Some(earlier) = self.history {
                machine.note_history(earlier);
            }
            match self.then {
                None => {}
                Some(MachineChange::Learn { game, seat }) => {
                    entry = Some(machine.learn_from(&game.replay(&scope, context)?, seat)?)
                }
                Some(MachineChange::Train(request)) => {
                    let request = TrainingRequest { runs: request.runs.or(Some(1.into())), ..request };
                    let trained = machine.train(&request.training()?, &context.with_time_at_most(limit))?;
                    if request.games.is_none() && trained.perfect < trained.runs {
                        shortfall = Some(
                            trained
                                .shortfall()
                                .into_iter()
                                .fold(trained.outlook.clone(), |it, why| it + " " + why),
                        );
                    }
                    report = Some(trained);
                }
            }
            let (curve, stopped) = report.map(|report| (report.curve, report.stopped)).unwrap_or_default();
            if keeps_history {
                machine.note_training(&curve);
            }
            let changed = entry.iter().flat_map(|entry| &entry.changes).map(|change| change.number);
            let numbers =
                (1..=shown.min(machine.boxes())).chain(self.also).chain(changed.filter(|_| shown > 0));
            let contents = machine.contents(numbers.sorted().dedup())?;
            let fullest =
                contents.matchboxes.iter().map(|matchbox| &matchbox.moves).max_by_key(|moves| moves.len());
            let view = MachineView {
                saved: save(&machine, &scope)?,
                boxes: machine.boxes(),
                seat: machine.usual_seat(),
                title: contents.about.title(),
                standing: contents.standing(),
                prospects: contents.prospects(),
                warning: machine.warning(),
                pictures: contents.matchboxes.iter().map(BoxPicture::of).collect(),
                shades: fullest.into_iter().flatten().map(|choice| choice.colour.rgb().to_string()).collect(),
                method: contents.about.learning.to_string(),
                contents,
                curve,
                history: machine.history().collect(),
                shortfall,
                stopped: stopped.clone(),
                entry,
            };
            Ok(Response::new(stopped, view))
        }))
    }
}
