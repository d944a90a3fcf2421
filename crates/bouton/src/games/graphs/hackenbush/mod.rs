//! Green Hackenbush: cut an edge, and all that is then no longer joined to the ground falls away.

mod fusion;
mod stalks;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use num_bigint::BigUint;

use super::graph::{Edges, Graph, Name, check_searchable};
use super::layout::{self, SPACING};
use super::read::{Reading, read as read_graph};
use super::{picture, symmetry};
use crate::engine::notation::Part;
use crate::engine::{Capabilities, Context, Game, Position, Valuation};
use crate::model::scene::{Gesture, Scene, Spot, Token};
use crate::model::{Convention, Error, Move, Stop};

const READING: Reading = Reading {
    edges: Edges::Multiple,
    first: 0,
    has_at: false,
    has_without: false,
    example: "hackenbush 0-1 1-2 2-0",
};
/// The vertex called 0 has the least name.
const GROUND: usize = 0;

#[derive(Clone)]
struct Hackenbush {
    graph: Arc<Graph>,
    /// The edges that still stand. Of those with the same ends, it is always the first few.
    standing: FixedBitSet,
}

pub(in crate::games) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let graph = read_graph(part, READING)?.graph;
    if graph.find(&Name::Number(0)).is_none() {
        return Err(part
            .name
            .error("nothing is on the ground")
            .with_help("the ground is the vertex 0, as in `0-1`"));
    }
    let mut seen = FixedBitSet::with_capacity(graph.vertices());
    graph.reach(GROUND, &mut seen, |_, _| true);
    match seen.zeroes().next() {
        Some(loose) => {
            Err(part.name.error(format!("no edges join {} to the ground, which is 0", graph.name(loose))))
        }
        None => Ok(Position::new(Hackenbush::whole(graph))),
    }
}

impl Hackenbush {
    fn whole(graph: Graph) -> Self {
        let mut standing = FixedBitSet::with_capacity(graph.edges().len());
        standing.insert_range(..);
        Self { graph: Arc::new(graph), standing }
    }

    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.standing.ones().map(|edge| self.graph.ends(edge))
    }

    fn named_edges(&self) -> impl Iterator<Item = [&Name; 2]> {
        self.edges().map(|ends| ends.map(|end| self.graph.name(end)))
    }

    /// Edges with the same ends are one move, which cuts the last of them.
    fn cuttable(&self) -> impl Iterator<Item = usize> {
        let is_last = |&edge: &usize| {
            !self.standing.contains(edge + 1) || self.graph.ends(edge + 1) != self.graph.ends(edge)
        };
        self.standing.ones().filter(is_last)
    }

    fn cut(&self, edge: usize) -> (String, Self) {
        let (mut standing, mut held) =
            (self.standing.clone(), FixedBitSet::with_capacity(self.graph.vertices()));
        standing.remove(edge);
        self.graph.reach(GROUND, &mut held, |edge, _| standing[edge]);
        self.standing
            .ones()
            .filter(|&edge| !held[self.graph.ends(edge)[0]])
            .for_each(|edge| standing.remove(edge));
        let name = self.graph.ends(edge).map(|end| self.graph.name(end)).iter().join("-");
        (name, Self { graph: Arc::clone(&self.graph), standing })
    }

    /// The edges at these vertices as a game of their own, in canonical form.
    fn branch(&self, vertices: &[usize], edges: &[usize]) -> Self {
        let vertices = [GROUND].iter().chain(vertices).copied().sorted_unstable().collect_vec();
        let local =
            |&edge: &usize| self.graph.ends(edge).map(|end| vertices.partition_point(|&it| it < end) as u32);
        let edges = edges.iter().map(local).collect_vec();
        // Labelling knows no repeated edges and takes long over loops, so each of those becomes a vertex.
        let (mut colours, mut links) =
            ((0..vertices.len()).map(|vertex| u32::from(vertex != GROUND)).collect_vec(), Vec::new());
        for (count, &[from, to]) in edges.iter().dedup_with_count() {
            if count == 1 && from != to {
                links.push([from, to]);
            } else {
                links.extend([from, to].map(|end| [end, colours.len() as u32]));
                colours.push(1 + count as u32);
            }
        }
        let places = symmetry::canonical_places(&colours, &links);
        let edges = edges.iter().map(|ends| ends.map(|end| places[end as usize])).collect();
        Self::whole(Graph::numbered(0, vertices.len(), edges, Edges::Multiple))
    }
}

impl Game for Hackenbush {
    type Move = String;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.cuttable().map(|edge| self.cut(edge))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let [one, other] = self.graph.typed(text, &["cut", "edge", "from", "to", "and"])?[..] else {
            return Err(Error::new("an edge has two ends").with_help("give both, as in `0-1`"));
        };
        let edge =
            self.graph.between([one.min(other), one.max(other)]).rev().find(|&edge| self.standing[edge]);
        let missing =
            || Error::new(format!("no edge joins {} and {}", self.graph.name(one), self.graph.name(other)));
        Ok(self.made(self.cut(edge.ok_or_else(missing)?)))
    }

    /// What meets only at the ground is independent.
    fn components(&self) -> Vec<Self> {
        let (graph, mut seen) = (&self.graph, FixedBitSet::with_capacity(self.graph.vertices()));
        seen.insert(GROUND);
        let mut branches = Vec::new();
        for edge in self.standing.ones().take_while(|&edge| graph.ends(edge)[0] == GROUND) {
            match graph.ends(edge)[1] {
                GROUND => branches.push(Self::whole(Graph::numbered(0, 2, vec![[0, 1]], Edges::Multiple))),
                foot if seen[foot] => {}
                foot => {
                    let vertices = graph.reach(foot, &mut seen, |edge, _| self.standing[edge]);
                    let edges =
                        vertices.iter().flat_map(|&vertex| graph.around(vertex)).map(|(edge, _)| edge);
                    let edges =
                        edges.filter(|&edge| self.standing[edge]).sorted_unstable().dedup().collect_vec();
                    branches.push(self.branch(&vertices, &edges));
                }
            }
        }
        branches
    }

    fn phrase(&self, name: &String) -> String {
        format!("cutting {name}")
    }

    fn how_to_move(&self) -> Option<String> {
        Some("cut one edge; all that is then no longer joined to the ground falls away".to_owned())
    }

    fn scene(&self) -> Option<Scene> {
        let graph = Some(&*self.graph).filter(|graph| picture::fits(graph, 1))?;
        let upside_down = || layout::layered(graph, &layout::depths(graph, GROUND));
        let places = graph.layout.get_or_init(|| upside_down().into_iter().map(|[x, y]| [x, -y]).collect());
        let (left, right) = places.iter().map(|at| at[0]).minmax().into_option()?;
        // Each edge meets the ground straight below its other end, and loops there stand beside the rest.
        let line = |edge: usize| {
            let [from, to] = graph.ends(edge);
            let earlier = edge - graph.between([from, to]).start;
            match (from, to) {
                (GROUND, GROUND) => {
                    let foot = [right + SPACING * (0.5 + earlier as f64), 0.0];
                    picture::line(foot, foot, 0, &[])
                }
                (GROUND, _) => picture::line([places[to][0], 0.0], places[to], earlier, &places[1..]),
                _ => picture::line(places[from], places[to], earlier, &places[1..]),
            }
        };
        let loops = graph.between([GROUND; 2]).len() as f64;
        let ground = (Token::Ground, vec![[left - 0.7, 0.0], [right + 0.7 + SPACING * loops, 0.0]]);
        let lines = (0..graph.edges().len())
            .map(|edge| (if self.standing[edge] { Token::Edge } else { Token::Blank }, line(edge)));
        let is_held =
            |vertex: usize| vertex != GROUND && graph.around(vertex).any(|(edge, _)| self.standing[edge]);
        let vertices = (0..)
            .zip(places)
            .map(|(vertex, &at)| (if is_held(vertex) { Token::Joint } else { Token::Blank }, at));
        let gesture = |edge: usize| {
            let (_, after) = self.cut(edge);
            let fallen = self.standing.difference(&after.standing).filter(|&other| other != edge);
            Gesture::Remove(Spot::edge(edge), fallen.map(Spot::edge).collect())
        };
        let mut scene = Scene::drawing(vertices, lines.chain([ground]), self.cuttable().map(gesture))?;
        for edge in self.standing.ones().filter(|edge| !self.cuttable().contains(edge)) {
            scene.rows[1][edge].stands_for = Some(self.cut(edge).0);
        }
        Some(scene.with_labels(graph.inner.node_weights()))
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(self.cuttable().count().into())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        check_searchable(2 * self.standing.count_ones(..))
    }

    fn owned_bytes(&self) -> usize {
        self.graph.bytes() + self.standing.len() / 8 + 16
    }

    fn valuation(&self, _: Convention, context: &Context) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(Some(Box::new(fusion::Fused::new(self, context)?)))
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Hackenbush {
    fn drawn_alike(&self) -> Option<Position> {
        Some(Position::new(self.clone()))
    }
}

impl PartialEq for Hackenbush {
    fn eq(&self, other: &Self) -> bool {
        self.named_edges().eq(other.named_edges())
    }
}

impl Eq for Hackenbush {}

impl Hash for Hackenbush {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.named_edges().for_each(|ends| ends.hash(hasher));
    }
}

impl Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("hackenbush")?;
        match self.graph.family.filter(|_| self.standing.is_full()) {
            Some(family) => write!(f, " {family}"),
            None => self.graph.write(f, [GROUND].into_iter(), self.edges()),
        }
    }
}
