//! The theorems of Kayles on a graph, for any game that is one: formulas for paths, cycles and complete graphs, and
//! pairing by a symmetry.

use std::iter::once;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use num_traits::ToPrimitive;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::Bfs;

use super::Rule;
use super::chains::Chains;
use super::pairing::Pairing;
use crate::engine::search::{normal_answer, searched_moves_to};
use crate::engine::{Context, Game, Meter, Moves, Valuation};
use crate::model::{Answer, Convention, Goal, Outcome, Question, Stats, Stop, Value, Wanted};
use crate::util::words::counted;

/// Up to so many moves, a search gives more than a pairing after the first move does: all winning moves and the value.
const MAX_SEARCHED_FIRST: usize = 32;

/// A game whose moves remove vertices by one of the two rules.
pub(in crate::games) trait Removing: Game<Move = String> {
    /// What it calls a vertex and the whole.
    const NOUNS: [&str; 2];

    fn simple(&self) -> Simple;

    /// The move on the edge with these ends, or on a vertex that is given twice.
    fn play(&self, place: [usize; 2]) -> (String, Self);
}

/// What is left to play on, with vertices and edges in the order of the game's moves. A vertex has the game's number
/// for it as its weight.
pub(in crate::games) struct Simple {
    pub(super) rule: Rule,
    pub(super) graph: UnGraph<u32, ()>,
}

impl Simple {
    /// The vertices are in ascending order. In Arc Kayles, those without an edge are left out.
    pub(in crate::games) fn new(
        rule: Rule,
        vertices: impl Iterator<Item = usize>,
        edges: impl Iterator<Item = [usize; 2]>,
    ) -> Self {
        let edges = edges.map(|ends| ends.map(|end| end as u32)).collect_vec();
        let vertices: FixedBitSet = match rule {
            Rule::Node => vertices.collect(),
            Rule::Arc => edges.iter().flatten().map(|&end| end as usize).collect(),
        };
        let (mut graph, mut places) =
            (UnGraph::with_capacity(0, edges.len()), vec![NodeIndex::end(); vertices.len()]);
        vertices.ones().for_each(|vertex| places[vertex] = graph.add_node(vertex as u32));
        edges
            .into_iter()
            .for_each(|[one, other]| _ = graph.add_edge(places[one as usize], places[other as usize], ()));
        Self { rule, graph }
    }

    pub(super) fn vertices(&self) -> u32 {
        self.graph.node_count() as u32
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        self.graph.raw_edges().iter().map(|edge| [edge.source(), edge.target()].map(|end| end.index() as u32))
    }

    pub(super) fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.graph.neighbors(vertex.into()).map(|other| other.index() as u32)
    }

    /// Where each move is played.
    pub(super) fn places(&self) -> Box<dyn Iterator<Item = [u32; 2]> + '_> {
        match self.rule {
            Rule::Node => Box::new((0..self.vertices()).map(|vertex| [vertex; 2])),
            Rule::Arc => Box::new(self.edges()),
        }
    }

    /// The vertices of each component, in ascending order.
    pub(super) fn components(&self) -> impl Iterator<Item = Vec<u32>> {
        let mut search = Bfs {
            stack: Default::default(),
            discovered: FixedBitSet::with_capacity(self.graph.node_count()),
        };
        self.graph.node_indices().filter_map(move |start| {
            search.stack.extend((!search.discovered.put(start.index())).then_some(start));
            let vertices =
                std::iter::from_fn(|| search.next(&self.graph)).map(|vertex| vertex.index() as u32);
            Some(vertices.sorted_unstable().collect_vec()).filter(|vertices| !vertices.is_empty())
        })
    }

    /// The edges of a component, by the places of their ends among its vertices.
    pub(super) fn edges_among(&self, vertices: &[u32]) -> Vec<[u32; 2]> {
        let onward = |(place, &vertex): (u32, &u32)| {
            let later = self.neighbours(vertex).filter(move |&other| other > vertex);
            later.map(move |other| [place, vertices.partition_point(|&it| it < other) as u32])
        };
        (0..).zip(vertices).flat_map(onward).collect()
    }

    fn play<G: Removing>(&self, game: &G, place: [u32; 2]) -> crate::model::Move {
        game.made(game.play(place.map(|end| self.graph[NodeIndex::from(end)] as usize))).0
    }
}

enum Theorem {
    Chains(Chains),
    Paired(Pairing),
}

struct Known<'a, G> {
    game: &'a G,
    simple: Simple,
    theorem: Theorem,
}

pub(in crate::games) fn valuation<G: Removing>(
    game: &G,
    convention: Convention,
) -> Option<Box<dyn Valuation + '_>> {
    let simple = (convention == Convention::Normal).then(|| game.simple())?;
    let paired = || Pairing::find(&simple).filter(|pairing| pairing.opening.is_none()).map(Theorem::Paired);
    let theorem = Chains::of(&simple).map(Theorem::Chains).or_else(paired)?;
    Some(Box::new(Known { game, simple, theorem }))
}

impl<G: Removing> Valuation for Known<'_, G> {
    fn value(&self) -> Value {
        Value::wild(if let Theorem::Chains(chains) = &self.theorem {
            chains.value().into()
        } else {
            0u8.into()
        })
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        let (value, mut meter) = (goal.value.to_u32().unwrap_or(u32::MAX), Meter::new(context));
        match &self.theorem {
            Theorem::Paired(_) if value == 0 => Box::new(std::iter::empty()),
            Theorem::Paired(_) => searched_moves_to(self.game, value, context),
            Theorem::Chains(chains) => {
                let places = self.simple.places().filter(move |&place| chains.value_after(place) == value);
                let steps = 16 * u64::from(self.simple.vertices());
                Box::new(
                    places.map(move |place| meter.spend(steps).map(|()| self.simple.play(self.game, place))),
                )
            }
        }
    }

    fn explain(&self, _: Convention) -> String {
        match &self.theorem {
            Theorem::Chains(chains) => chains.explain(),
            Theorem::Paired(pairing) => pairing.explain(G::NOUNS, None),
        }
    }

    fn stats(&self) -> Stats {
        Stats::default()
    }
}

/// A win by one move that leaves a pairing.
pub(in crate::games) fn verdict<G: Removing>(
    game: &G,
    question: &Question,
    context: &Context,
) -> Option<Answer> {
    let is_large =
        |simple: &Simple| simple.places().nth(MAX_SEARCHED_FIRST).is_some() && Chains::of(simple).is_none();
    let simple = (question.convention == Convention::Normal).then(|| game.simple()).filter(is_large)?;
    let pairing = Pairing::find(&simple)?;
    let opening = simple.play(game, pairing.opening?);
    let mut answer =
        Answer::new(game.to_string(), question, Outcome::N, pairing.explain(G::NOUNS, Some(&opening.phrase)));
    answer.list(if question.moves == Wanted::None { Wanted::None } else { Wanted::One }, once(Ok(opening)));
    let needs_moves = matches!(question.moves, Wanted::All | Wanted::Least);
    if needs_moves || question.grundy {
        match normal_answer(game, question, context) {
            Ok(searched) if needs_moves && !searched.winning_moves.is_empty() => return Some(searched),
            Ok(Answer { grundy: Some(value), stats, .. }) if !needs_moves => {
                answer.add_reason(&format!(
                    "A search of {} gives the Grundy value {value}.",
                    counted(stats.positions, "position")
                ));
                (answer.grundy, answer.stats) = (Some(value), stats);
            }
            searched => {
                let stop = searched.map_or_else(Some, |searched| searched.stopped).unwrap_or(Stop::Effort);
                // The value is tried once more by the caller, who reports its lack.
                needs_moves.then(|| answer.stop_short("Other moves may win too", stop));
            }
        }
    }
    Some(answer)
}
