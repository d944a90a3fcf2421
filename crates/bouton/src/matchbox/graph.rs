//! Every board that a game can reach, the moves between them, and what best play makes of each.

use std::collections::VecDeque;
use std::ops::Range;

use hashbrown::HashMap;
use itertools::Itertools;

use super::{Boxes, Side};
use crate::engine::{Context, Meter};
use crate::model::Stop;
use crate::two_player::{Board, Score};
use crate::util::words::count;

/// The most moves in the game of a machine. Each takes some tens of bytes for every thread that trains.
const MAX_MOVES: usize = 30_000_000;
/// The ply of a board that never arises for a seat.
const NEVER: u32 = u32::MAX;

/// Nodes are numbered as they are found, from 0 for the start. The edges of a node are its distinct moves,
/// which are the colours of its box.
pub(super) struct Graph {
    pub boxes: Boxes,
    pub boards: Vec<Board>,
    nodes: HashMap<Board, u32>,
    first_edges: Vec<u32>,
    pub targets: Vec<u32>,
    /// For each edge, the legal moves that it stands for.
    pub ways: Vec<u32>,
    /// For each edge, the first of those: its index among the legal moves, and that of its name.
    first_ways: Vec<(u32, u32)>,
    names: Vec<String>,
    /// What best play brings the player to move.
    pub scores: Vec<Score>,
    /// The fewest moves after which each seat can be to move there.
    plies: Vec<[u32; 2]>,
    /// The most moves after which it can arise, so that every edge leads deeper.
    pub depths: Vec<u32>,
}

impl Graph {
    /// Follows all moves from `start`, unless they reach more than `most` boards.
    pub(super) fn explore(start: &Board, boxes: Boxes, most: usize, context: &Context) -> Result<Self, Stop> {
        let mut graph = Self {
            boxes,
            boards: Vec::new(),
            nodes: HashMap::new(),
            first_edges: vec![0],
            targets: Vec::new(),
            ways: Vec::new(),
            first_ways: Vec::new(),
            names: Vec::new(),
            scores: Vec::new(),
            plies: Vec::new(),
            depths: Vec::new(),
        };
        let start = boxes.form(start);
        start.check_searchable()?;
        graph.intern(start);
        let (mut meter, mut tried, mut bytes) = (Meter::new(context), 0, 0);
        // For each node, the last edge that led to it.
        let mut last_edges: Vec<u32> = vec![NEVER];
        let mut name_indices: HashMap<String, u32> = HashMap::new();
        context.report("following every move".to_owned());
        while let Some(board) = graph.boards.get(graph.first_edges.len() - 1).cloned() {
            let first_edge = graph.targets.len() as u32;
            let has_choice = boxes == Boxes::Drawings || !board.plays_itself();
            for (index, (name, to)) in (0..).zip(board.moves().filter(|_| has_choice)) {
                let to = boxes.form(&to);
                let size = to.owned_bytes();
                let target = graph.intern(to);
                if target as usize == last_edges.len() {
                    last_edges.push(NEVER);
                    bytes += size + 160;
                }
                match &mut last_edges[target as usize] {
                    edge if *edge != NEVER && *edge >= first_edge => graph.ways[*edge as usize] += 1,
                    edge => {
                        *edge = graph.targets.len() as u32;
                        graph.targets.push(target);
                        graph.ways.push(1);
                        let name = *name_indices.entry(name).or_insert_with_key(|name| {
                            bytes += 2 * name.len() + 80;
                            graph.names.push(name.clone());
                            graph.names.len() as u32 - 1
                        });
                        graph.first_ways.push((index, name));
                    }
                }
                tried += 1;
                if graph.boards.len() > most {
                    return Err(Stop::Beyond(format!(
                        "the game has more than {} positions",
                        count(most as u64)
                    )));
                } else if tried > MAX_MOVES {
                    return Err(Stop::Beyond(format!(
                        "the game has more than {} moves",
                        count(MAX_MOVES as u64)
                    )));
                }
                context.check_memory(bytes + 24 * graph.targets.len())?;
                meter.spend(100 + size as u64 / 4)?;
            }
            graph.first_edges.push(graph.targets.len() as u32);
            context.count_positions(1);
        }
        graph.find_depths()?;
        graph.find_plies();
        graph.find_scores();
        Ok(graph)
    }

    fn intern(&mut self, board: Board) -> u32 {
        *self.nodes.entry(board).or_insert_with_key(|board| {
            self.boards.push(board.clone());
            self.boards.len() as u32 - 1
        })
    }

    fn find_depths(&mut self) -> Result<(), Stop> {
        let mut waiting = vec![0u32; self.len()];
        self.targets.iter().for_each(|&target| waiting[target as usize] += 1);
        self.depths = vec![0; self.len()];
        let mut ready = Vec::from_iter((waiting[0] == 0).then_some(0));
        while let Some(node) = ready.pop() {
            for edge in self.edges(node) {
                let target = self.target(edge);
                self.depths[target] = self.depths[target].max(self.depths[node] + 1);
                waiting[target] -= 1;
                ready.extend((waiting[target] == 0).then_some(target));
            }
        }
        match waiting.iter().any(|&edges| edges > 0) {
            true => Err(Stop::Beyond("the game can go round in a circle".to_owned())),
            false => Ok(()),
        }
    }

    fn find_plies(&mut self) {
        self.plies = vec![[NEVER; 2]; self.len()];
        self.plies[0][0] = 0;
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some((node, ply)) = queue.pop_front() {
            for edge in self.edges(node) {
                let target = self.target(edge);
                let known = &mut self.plies[target][(ply as usize + 1) % 2];
                if *known == NEVER {
                    *known = ply + 1;
                    queue.push_back((target, ply + 1));
                }
            }
        }
    }

    fn find_scores(&mut self) {
        self.scores = vec![Score::Loss; self.len()];
        for node in self.deepest_first() {
            let best = self.edges(node).map(|edge| self.score_by(edge)).max();
            self.scores[node] = best.unwrap_or_else(|| played_out(&self.boards[node]));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.boards.len()
    }

    pub(super) fn deepest_first(&self) -> Vec<usize> {
        (0..self.len()).sorted_by_key(|&node| std::cmp::Reverse(self.depths[node])).collect()
    }

    #[inline]
    pub(super) fn edges(&self, node: usize) -> Range<usize> {
        self.first_edges[node] as usize..self.first_edges[node + 1] as usize
    }

    #[inline]
    pub(super) fn target(&self, edge: usize) -> usize {
        self.targets[edge] as usize
    }

    /// What best play brings the player who makes this move.
    pub(super) fn score_by(&self, edge: usize) -> Score {
        self.scores[self.target(edge)].opposite()
    }

    /// The node of any board of this game.
    pub(super) fn node(&self, board: &Board) -> Option<usize> {
        self.nodes.get(&self.boxes.form(board)).map(|&node| node as usize)
    }

    /// The fewest moves after which this side can be to move there.
    pub(super) fn ply(&self, node: usize, side: Side) -> Option<u32> {
        side.seats().iter().map(|&seat| self.plies[node][seat]).min().filter(|&ply| ply != NEVER)
    }

    /// The nodes that a machine for this side has boxes for.
    pub(super) fn boxed(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&node| {
            self.ply(node, side).is_some() && (self.boxes == Boxes::Drawings || !self.edges(node).is_empty())
        })
    }

    /// The nodes where the machine can have its first move, in this seat.
    pub(super) fn openings(&self, seat: usize) -> Vec<usize> {
        if seat == 0 { vec![0] } else { self.edges(0).map(|edge| self.target(edge)).collect() }
    }

    /// For each edge of a node, the first legal move that it stands for: its index among them, and its name.
    pub(super) fn choices(&self, node: usize) -> Vec<(usize, String)> {
        let choice = |&(index, name): &(u32, u32)| (index as usize, self.names[name as usize].clone());
        self.first_ways[self.edges(node)].iter().map(choice).collect()
    }
}

/// The score of the player to move where the game is over, or will be after one forced move.
fn played_out(board: &Board) -> Score {
    board.ending().or_else(|| Some(board.moves().next()?.1.ending()?.opposite())).unwrap_or(Score::Draw)
}
