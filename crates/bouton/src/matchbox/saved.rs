//! Writes a machine as JSON, and checks one that is read against the rules.
//!
//! Boxes are found by their position and beads by their move, so a file does not depend on the order in
//! which a program happens to meet them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::beads::MAX_IN_A_BOX;
use super::format::{BoxV1, DesignV1, EnteredV1, FORMAT, HistoryV2, MachineV1, NEWEST_VERSION, RecordV1};
use super::host::Entered;
use super::{Design, DesignInfo, Machine, MachineError, Record, Side};
use crate::engine::Context;
use crate::engine::notation::Bounds;
use crate::model::{Convention, Error};
use crate::two_player::Board;
use crate::util::words::shortened;

#[derive(Deserialize)]
struct Mark {
    format: Option<Value>,
    version: Option<Value>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the machine is damaged: {}", shortened(&cause.to_string(), 300)))
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text)
        .map_err(|error| if error.is_eof() { damaged("the file ends too soon") } else { damaged(error) })
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only text for keys")
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.map(|item| format!("\n    {item}")).collect();
    format!("[{}{}]", items.join(","), if items.is_empty() { "" } else { "\n  " })
}

impl Machine {
    /// The machine as JSON, with a line for each box and for each game that was entered.
    pub fn to_json(&self) -> String {
        let boxes = self.box_nodes.iter().zip(1..).map(|(&node, number)| {
            let moves = self.graph.choices(node).into_iter().zip(self.graph.edges(node));
            let beads = moves.map(|((_, name), edge)| (name, self.beads.count(edge))).collect();
            line(&BoxV1 { number, position: self.graph.boards[node].to_string(), beads })
        });
        let history: Vec<(u64, f64)> = self.history().collect();
        // The oldest version that can hold the machine is the one that the most programs can read.
        let version = if history.is_empty() { 1 } else { 2 };
        let fields = [
            ("format", line(&FORMAT)),
            ("version", line(&version)),
            ("design", line(&DesignV1::from(self.design.about()))),
            ("record", line(&RecordV1::from(self.record))),
            ("boxes", list(boxes)),
            ("entered", list(self.entered.iter().map(|entered| line(&EnteredV1::from(entered.clone()))))),
        ];
        let fields = fields.into_iter().chain((version == 2).then(|| ("history", line(&history))));
        format!("{{\n{}\n}}\n", fields.map(|(name, value)| format!("  \"{name}\": {value}")).join(",\n"))
    }

    /// Reads what [`Self::to_json`] wrote, and checks every box against the rules.
    ///
    /// # Errors
    ///
    /// The text may be damaged or of a later version, or the work may be stopped.
    pub fn from_json(text: &str, context: &Context) -> Result<Self, MachineError> {
        Self::from_json_within(text, Bounds::default(), context)
    }

    /// The same, for a machine whose game keeps to these bounds.
    pub fn from_json_within(text: &str, bounds: Bounds, context: &Context) -> Result<Self, MachineError> {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
        if !text.trim_start().starts_with('{') {
            return Err(Error::new(if text.trim().is_empty() {
                "it is empty"
            } else {
                "it is not a saved machine"
            })
            .into());
        }
        let mark: Mark = parse(text)?;
        if mark.format != Some(FORMAT.into()) {
            return Err(
                Error::new(format!("it is not a saved machine: its `format` is not `{FORMAT}`")).into()
            );
        }
        let history = match mark.version.as_ref().and_then(Value::as_u64) {
            Some(1) => Vec::new(),
            Some(2) => parse::<HistoryV2>(text)?.history,
            Some(newer) if newer > NEWEST_VERSION => {
                return Err(Error::new(format!(
                    "it has format version {newer}, and this program reads up to {NEWEST_VERSION}"
                ))
                .with_help("use a newer Bouton")
                .into());
            }
            _ => return Err(damaged("it has no valid `version`").into()),
        };
        if !history.is_sorted_by(|a, b| a.0 < b.0)
            || history.iter().any(|(_, chance)| !(0.0..=1.0).contains(chance))
        {
            return Err(damaged("its `history` is not a list of chances in the order of its games").into());
        }
        let saved: MachineV1 = parse(text)?;
        let DesignInfo { game, misere, boxes_for, side, learning } = saved.design.clone().into();
        let board =
            Board::read_within(&game, if misere { Convention::Misere } else { Convention::Normal }, bounds)
                .map_err(damaged)?;
        // A damaged game can be far larger than the true one, so its first box is looked for before the rest.
        let mut firsts = if side == Side::Second {
            board.moves().take(1).map(|(_, to)| to).collect()
        } else {
            vec![board.clone()]
        };
        firsts.retain(|first| first.ending().is_none() && !first.plays_itself());
        let mut firsts = firsts.iter().map(|first| boxes_for.form(first).to_string());
        if let Some(missing) = firsts.find(|first| saved.boxes.iter().all(|saved| saved.position != *first)) {
            return Err(damaged(format!("it has no box for `{missing}`")).into());
        }
        let mut machine =
            match Self::new_within(&Design { board, boxes: boxes_for, side, learning }, bounds, context) {
                // With few boxes saved, too large a game means damage; with many, it is just too large.
                Err(MachineError::Input(error)) if saved.boxes.len() <= bounds.boxes / 2 => {
                    return Err(damaged(error.message()).into());
                }
                built => built?,
            };
        machine.restore(saved, context)?;
        Ok(Self { history, ..machine })
    }

    fn restore(&mut self, saved: MachineV1, context: &Context) -> Result<(), MachineError> {
        if saved.boxes.len() != self.boxes() {
            return Err(damaged(format!(
                "it has {} boxes, and its game needs {}",
                saved.boxes.len(),
                self.boxes()
            ))
            .into());
        }
        let mut nodes: BTreeMap<String, usize> =
            self.box_nodes.iter().map(|&node| (self.graph.boards[node].to_string(), node)).collect();
        // The file's numbers hold, since they are on the labels.
        let mut box_nodes = vec![None; self.boxes()];
        for BoxV1 { number, position, beads } in saved.boxes {
            context.spend(1_000)?;
            let wrong = |what: String| Err(damaged(format!("box {number} {what}")).into());
            let Some(node) = nodes.remove(&position) else {
                return wrong(format!("is for `{position}`, which is repeated or needs no box"));
            };
            match box_nodes.get_mut(number.wrapping_sub(1)) {
                Some(shelf @ None) => *shelf = Some(node),
                _ => return wrong("has a number that is repeated or out of range".to_owned()),
            }
            if !beads.iter().map(|(name, _)| name).eq(self.graph.choices(node).iter().map(|(_, name)| name)) {
                return wrong(format!("does not list the moves of `{position}`"));
            }
            if beads.iter().map(|&(_, count)| u128::from(count)).sum::<u128>() > MAX_IN_A_BOX.into() {
                return wrong("has more than 2^53 beads".to_owned());
            }
            self.graph.edges(node).for_each(|edge| self.beads.set((node, edge), 0));
            self.graph
                .edges(node)
                .zip(beads)
                .for_each(|(edge, (_, count))| self.beads.set((node, edge), count));
        }
        self.box_nodes = box_nodes.into_iter().flatten().collect();
        let record = Record::from(saved.record);
        let games: Vec<Entered> = saved.entered.into_iter().map(Entered::from).collect();
        let Record { wins, draws, losses } = record;
        if wins.max(draws).max(losses) > MAX_IN_A_BOX {
            return Err(damaged("its record has more than 2^53 games").into());
        }
        let (mut left, mut previous) = (record, 0);
        for entered in &games {
            let beads = entered
                .before
                .iter()
                .map(|&(number, colour, _)| (number, colour))
                .chain(entered.drew.iter().copied());
            let is_sound = beads.into_iter().all(|(number, colour)| self.bead(number, colour).is_ok())
                && entered.before.iter().all(|&(.., count)| count <= MAX_IN_A_BOX)
                && (previous + 1..=record.games()).contains(&entered.game)
                && *left.of(entered.result) > 0;
            if !is_sound {
                return Err(damaged(format!(
                    "entered game {} does not fit its boxes and record",
                    entered.game
                ))
                .into());
            }
            *left.of(entered.result) -= 1;
            previous = entered.game;
        }
        self.record = record;
        self.entered = games;
        Ok(())
    }
}
