//! A machine: its boxes, the beads in them, and the games that it has played.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::beads::{BeadRules, Beads};
use super::graph::Graph;
use super::host::Entered;
use super::judge::{Against, Judge};
use super::{Colour, Design, DesignInfo, Empty, Learning, Lesson, MachineError, Side, SideChoice};
use crate::engine::Context;
use crate::engine::notation::{Bounds, MAX_BOARDS};
use crate::model::scene::Scene;
use crate::model::{Error, Stop};
use crate::two_player::{Board, Score};
use crate::util::words::{big_count, count};

/// A matchbox machine.
#[derive(Clone)]
pub struct Machine {
    pub(super) design: Design,
    pub(super) graph: Arc<Graph>,
    /// The node of each box, from box 1.
    pub(super) box_nodes: Arc<[usize]>,
    pub(super) beads: Beads,
    pub(super) record: Record,
    /// The games that a host has entered, oldest first.
    pub(super) entered: Vec<Entered>,
    pub(super) history: Vec<(u64, f64)>,
}

/// How a machine's games have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[non_exhaustive]
#[ts(rename = "MachineRecord")]
pub struct Record {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost or resigned.
    pub losses: u64,
}

impl Record {
    /// All games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn of(&mut self, score: Score) -> &mut u64 {
        match score {
            Score::Win => &mut self.wins,
            Score::Draw => &mut self.draws,
            Score::Loss => &mut self.losses,
        }
    }
}

/// One box with its beads.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Matchbox {
    /// Its number, from 1.
    #[serde(rename = "box")]
    pub number: usize,
    /// Its position or drawing, as text.
    pub position: String,
    /// How that looks, if it can be drawn.
    #[serde(skip)]
    pub scene: Option<Scene>,
    /// What best play brings the machine from here.
    pub score: Score,
    /// One for each colour.
    pub moves: Vec<Choice>,
}

/// One colour in a box.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Choice {
    /// Its number and name.
    #[serde(flatten)]
    pub colour: Colour,
    /// The move, in the box's own position.
    #[serde(rename = "move")]
    pub name: String,
    /// Its place among the legal moves, and so among the scene's gestures.
    #[serde(skip)]
    pub index: usize,
    /// The beads of this colour.
    pub beads: u64,
    /// What best play brings the machine after this move.
    pub score: Score,
}

/// All that there is to see of a machine.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Contents {
    /// The design.
    #[serde(flatten)]
    pub about: DesignInfo,
    /// How its games have ended.
    pub record: Record,
    /// As [`Machine::loss_chance`].
    pub loss_chance: f64,
    /// The side that this chance is for: of both, the one that is not lost.
    pub judged_on: Side,
    /// The same against an opponent who takes risks to find an untrained box. Only draws make it differ.
    pub loss_chance_against_anyone: f64,
    /// Whether it resigns before its first move.
    pub dead: bool,
    /// The boxes that were asked for.
    pub matchboxes: Vec<Matchbox>,
}

impl Machine {
    /// A machine that has played no game. A game of more than a million positions is refused.
    pub fn new(design: &Design, context: &Context) -> Result<Self, MachineError> {
        Self::new_within(design, Bounds::default(), context)
    }

    /// The same, for a game that keeps to these bounds.
    pub fn new_within(design: &Design, bounds: Bounds, context: &Context) -> Result<Self, MachineError> {
        let most = bounds.boxes.min(MAX_BOARDS);
        design.learning.check()?;
        let too_large = |cause| {
            Error::new(format!("no machine can be built: {cause}")).with_help("choose a smaller game")
        };
        if let Some(boxes) = design.boxes_by_formula(context).filter(|boxes| *boxes > most.into()) {
            return Err(too_large(format!(
                "it would need {} boxes, and the most is {}",
                big_count(&boxes),
                count(most as u64)
            ))
            .into());
        }
        match Graph::explore(&design.board, design.boxes, most, context) {
            Ok(graph) if graph.edges(0).is_empty() => {
                Err(Error::new("the game is over before it starts, so there is nothing to learn").into())
            }
            Ok(graph) => Ok(Self::on(design.clone(), Arc::new(graph))),
            Err(Stop::Beyond(cause)) => Err(too_large(cause).into()),
            Err(stop) => Err(stop.into()),
        }
    }

    fn on(design: Design, graph: Arc<Graph>) -> Self {
        let order = |&node: &usize| {
            let board = &graph.boards[node];
            (graph.depths[node], natural(&board.sort_key()), natural(&board.to_string()))
        };
        let box_nodes = graph.boxed(design.side).sorted_by_cached_key(order).collect();
        let beads = Beads::new(BeadRules { graph: &graph, side: design.side, learning: &design.learning });
        Self {
            design,
            graph,
            box_nodes,
            beads,
            record: Record::default(),
            entered: Vec::new(),
            history: Vec::new(),
        }
    }

    /// A fresh machine for the same game, without following its moves again.
    pub fn redesigned(&self, side: SideChoice, learning: Learning) -> Result<Self, Error> {
        learning.check()?;
        let side = side.fixed().unwrap_or(Side::best(self.starter_score()));
        Ok(Self::on(self.design.clone().with_side(side).with_learning(learning), Arc::clone(&self.graph)))
    }

    /// The game, the side and the way of learning.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// What best play brings whoever starts.
    pub fn starter_score(&self) -> Score {
        self.graph.scores[0]
    }

    /// A warning, if the machine has the lost side or a way of learning that may never work.
    pub fn warning(&self) -> Option<String> {
        let learning = &self.design.learning;
        let forgets = (learning.lesson == Lesson::RemoveLast && learning.empty == Empty::Refill).then(|| {
            "Under `remove-last` only an empty box passes a loss on to the move before it, so a machine that \
             refills its boxes may never learn."
                .to_owned()
        });
        let has_lost_side = self.design.side == Side::Both && self.starter_score() != Score::Draw;
        let gives_up = (has_lost_side && learning.empty == Empty::Resign).then(|| {
            "On one of its two sides the machine loses against best play. The boxes of that side will run \
             empty, until it resigns before it has moved. \
             Let a box keep its last bead, or give it the winning side alone."
                .to_owned()
        });
        self.design.side.warning(self.starter_score()).or(forgets).or(gives_up)
    }

    /// Whether it has played no game and has its starting beads, so that it can be made again from its design.
    pub fn is_untrained(&self) -> bool {
        self.record.games() == 0 && self.beads.has_counts_of(&Beads::new(self.frame()))
    }

    /// Whether the two have the same design, beads, record and entered games.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.design.about() == other.design.about()
            && (&self.box_nodes, self.record, &self.entered)
                == (&other.box_nodes, other.record, &other.entered)
            && self.beads.has_counts_of(&other.beads)
    }

    /// How its games have ended.
    pub fn record(&self) -> Record {
        self.record
    }

    /// How many boxes it has.
    pub fn boxes(&self) -> usize {
        self.box_nodes.len()
    }

    /// The exact chance of losing a game to best play, where the opponent knows the beads and uses that to
    /// choose among equally good moves. A machine for both sides is judged on those that are not lost.
    pub fn loss_chance(&self) -> f64 {
        self.weigh(Against::BestPlay).0
    }

    fn weigh(&self, against: Against) -> (f64, bool) {
        let judge = Judge::new(&self.graph, self.design.side, against);
        (judge.weigh(&self.beads, &mut judge.scales()), judge.is_dead(&self.beads))
    }

    /// The box with this number, from 1.
    pub fn matchbox(&self, number: usize) -> Result<Matchbox, Error> {
        let (graph, node) = (&self.graph, self.node(number)?);
        let choice = |(colour, (edge, (index, name)))| Choice {
            colour: Colour(colour),
            name,
            index,
            beads: self.beads.count(edge),
            score: graph.score_by(edge),
        };
        let moves = graph.edges(node).zip(graph.choices(node)).enumerate().map(choice).collect();
        let board: &Board = &graph.boards[node];
        Ok(Matchbox {
            number,
            position: board.to_string(),
            scene: board.scene(),
            score: graph.scores[node],
            moves,
        })
    }

    /// The machine with the boxes of these numbers.
    pub fn contents(&self, numbers: impl IntoIterator<Item = usize>) -> Result<Contents, Error> {
        let (loss_chance, dead) = self.weigh(Against::BestPlay);
        Ok(Contents {
            about: self.design.about(),
            record: self.record,
            loss_chance,
            judged_on: match (self.design.side, self.starter_score()) {
                (Side::Both, score @ (Score::Win | Score::Loss)) => Side::best(score),
                (side, _) => side,
            },
            loss_chance_against_anyone: self.weigh(Against::Anyone).0,
            dead,
            matchboxes: numbers.into_iter().map(|number| self.matchbox(number)).collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn node(&self, number: usize) -> Result<usize, Error> {
        self.box_nodes.get(number.wrapping_sub(1)).copied().ok_or_else(|| {
            Error::new(format!("there is no box {number}"))
                .with_help(format!("the boxes are numbered from 1 to {}", self.boxes()))
        })
    }

    pub(super) fn frame(&self) -> BeadRules<'_> {
        BeadRules { graph: &self.graph, side: self.design.side, learning: &self.design.learning }
    }
}

/// Text in the order that people look things up in: `2` before `10`.
fn natural(text: &str) -> Vec<u8> {
    let pieces = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let keyed = pieces.flat_map(|piece| {
        let length = piece[0].is_ascii_digit().then_some([b'0', piece.len().min(255) as u8]);
        length.into_iter().flatten().chain(piece.iter().copied())
    });
    keyed.collect()
}
