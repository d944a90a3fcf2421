//! One run of training: games played bead by bead, as they would be at the table.

use super::beads::{BeadRules, Beads, Drawn};
use super::graph::Graph;
use super::judge::{Against, Judge};
use super::report::{Fate, Run, checkpoint_after};
use super::{Empty, Lesson, Machine, Opponent, Record, Training};
use crate::engine::{Context, Meter};
use crate::model::Stop;
use crate::two_player::Score;
use crate::util::rng::SeededRng;
use crate::util::words::count;

/// For each node, the nodes that an opponent may move to, each as often as legal moves lead there.
struct OpponentMoves {
    firsts: Vec<u32>,
    targets: Vec<u32>,
}

impl OpponentMoves {
    fn new(graph: &Graph, offers: impl Fn(usize, usize) -> bool) -> Self {
        let mut menu = Self { firsts: vec![0], targets: Vec::new() };
        for node in 0..graph.len() {
            for edge in graph.edges(node).filter(|&edge| offers(node, edge)) {
                menu.targets.extend(std::iter::repeat_n(graph.targets[edge], graph.ways[edge] as usize));
            }
            menu.firsts.push(menu.targets.len() as u32);
        }
        menu
    }

    #[inline]
    fn pick(&self, node: usize, rng: &mut SeededRng) -> usize {
        let (first, end) = (self.firsts[node], self.firsts[node + 1]);
        self.targets[first as usize + rng.below((end - first).into()) as usize] as usize
    }
}

/// A machine in a run, with the beads that it has drawn in this game.
#[derive(Clone)]
struct Player<'a> {
    frame: BeadRules<'a>,
    beads: Beads,
    drawn: Vec<Drawn>,
}

impl Player<'_> {
    /// The node that it moves to, unless it resigns.
    #[inline]
    fn pick(&mut self, node: usize, rng: &mut SeededRng) -> Option<usize> {
        let total = Some(self.beads.total(node)).filter(|&total| total > 0)?;
        let edge = self.beads.bead(self.frame.graph, node, rng.below(total));
        self.drawn.push((node, edge));
        Some(self.frame.graph.target(edge))
    }
}

/// What all runs share.
pub(super) struct Simulation<'a> {
    machine: &'a Machine,
    training: &'a Training,
    judge: Judge,
    best: OpponentMoves,
    legal: OpponentMoves,
    slips: f64,
    rival: Option<Player<'a>>,
}

impl<'a> Simulation<'a> {
    pub(super) fn new(machine: &'a Machine, training: &'a Training) -> Self {
        let graph = &*machine.graph;
        let other_side = BeadRules { side: machine.design.side.facing(), ..machine.frame() };
        let (slips, rival) = match &training.opponent {
            Opponent::Perfect => (0.0, None),
            Opponent::Random => (1.0, None),
            Opponent::Slips(rate) => (*rate, None),
            Opponent::Learner => (0.0, Some((other_side, Beads::new(other_side)))),
            Opponent::Machine(other) => (0.0, Some((other.frame(), other.beads.clone()))),
        };
        Self {
            machine,
            training,
            judge: Judge::new(graph, machine.design.side, Against::BestPlay),
            best: OpponentMoves::new(graph, |node, edge| graph.score_by(edge) == graph.scores[node]),
            legal: OpponentMoves::new(graph, |_, _| slips > 0.0),
            slips,
            rival: rival.map(|(frame, beads)| Player { frame, beads, drawn: Vec::new() }),
        }
    }

    /// The games after which a run that was given no number ends.
    fn default_games(&self) -> u64 {
        let learning = &self.machine.design.learning;
        match (learning.lesson, learning.empty, &self.rival) {
            _ if self.judge.is_hopeless() => Training::GAMES_IF_HOPELESS,
            (Lesson::RemoveLast, Empty::Resign | Empty::Keep, None) => Training::GAMES_IF_SURE_TO_LEARN,
            _ => Training::GAMES_BY_DEFAULT,
        }
    }

    /// Plays one game, and gives the machine's score.
    #[inline]
    fn play(
        &self,
        seat: usize,
        player: &mut Player<'_>,
        rival: &mut Option<Player<'_>>,
        rng: &mut SeededRng,
    ) -> Score {
        let graph = &*self.machine.graph;
        let (mut node, mut is_machine) = (0, seat == 0);
        let mover_score = loop {
            if graph.edges(node).is_empty() {
                break graph.scores[node];
            }
            let next = match rival {
                _ if is_machine => player.pick(node, rng),
                Some(rival) => rival.pick(node, rng),
                None if self.slips > 0.0 && rng.happens(self.slips) => Some(self.legal.pick(node, rng)),
                None => Some(self.best.pick(node, rng)),
            };
            let Some(next) = next else { break Score::Loss };
            (node, is_machine) = (next, !is_machine);
        };
        if is_machine { mover_score } else { mover_score.opposite() }
    }

    /// Trains one copy. Its beads and record are whole even if it was stopped.
    pub(super) fn run(&self, index: u64, context: &Context) -> (Result<Run, Stop>, Beads, Record) {
        let (machine, training, judge) = (self.machine, self.training, &self.judge);
        let mut player = Player { frame: machine.frame(), beads: machine.beads.clone(), drawn: Vec::new() };
        player.beads.reset_peak();
        let (mut rival, mut record, mut scales) = (self.rival.clone(), machine.record, judge.scales());
        let (threshold, seats) =
            (training.threshold_for(machine.design.learning.lesson), machine.design.side.seats());
        let key = SeededRng::of(SeededRng::of(training.seed, 0).key(), index).key();
        let games = training.games.unwrap_or_else(|| self.default_games());
        if index.is_multiple_of(8) {
            context.report(format!("training run {}", count(index + 1)));
        }
        let (mut run, mut meter) = (Run::default(), Meter::new(context));
        let (mut changed, mut checkpoint) = (true, 0);
        loop {
            if changed && run.fate.is_none() {
                if judge.is_dead(&player.beads) {
                    run.fate = Some(Fate::Dead);
                } else if judge.is_within(threshold, &player.beads, &mut scales) {
                    run.fate = Some(Fate::Perfect(run.games));
                }
            }
            let is_last = run.games == games || (run.fate.is_some() && training.games.is_none());
            if run.games == checkpoint || is_last {
                run.curve.push(judge.weigh(&player.beads, &mut scales));
                checkpoint = checkpoint_after(run.games);
            }
            if is_last {
                run.most_beads = player.beads.peak;
                return (Ok(run), player.beads, record);
            }
            // SeededRng and seat go by the machine's own count of games, so that training can be cut anywhere.
            let number = record.games();
            let seat = seats[number as usize & (seats.len() - 1)];
            let score = self.play(seat, &mut player, &mut rival, &mut SeededRng::of(key, number));
            changed = player.beads.learn(player.frame, &player.drawn, score);
            if let Some(rival) = &mut rival {
                if matches!(training.opponent, Opponent::Learner) {
                    rival.beads.learn(rival.frame, &rival.drawn, score.opposite());
                }
                rival.drawn.clear();
            }
            *record.of(score) += 1;
            run.games += 1;
            if let Err(stop) = meter.spend(16 + 16 * player.drawn.drain(..).len() as u64) {
                return (Err(stop), player.beads, record);
            }
        }
    }
}
