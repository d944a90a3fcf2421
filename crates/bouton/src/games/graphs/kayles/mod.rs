//! Kayles on a graph. In Node Kayles a move removes a vertex with its neighbours, and in Arc Kayles the two ends of an edge.

mod chains;
mod keys;
mod pairing;
mod theory;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use itertools::{Either, Itertools};
use keys::Masks;
use num_bigint::BigUint;
pub(in crate::games) use theory::{Removing, Simple, valuation, verdict};

use super::families::Family;
pub(in crate::games) use super::graph::check_searchable;
use super::graph::{Edges, Graph, Name};
use super::read::{EMPTY, Reading, WITHOUT, read as read_graph};
use super::{layout, picture, symmetry};
use crate::engine::notation::Part;
use crate::engine::{Capabilities, Context, Game, Packed, Position, Valuation};
use crate::model::scene::{Gesture, Layout, Rulers, Scene, Spot, Token};
use crate::model::{Answer, Convention, Error, Move, Question, Stop};

/// What a move is played on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::games) enum Rule {
    Node,
    Arc,
}

struct Whole {
    rule: Rule,
    graph: Graph,
    masks: OnceLock<Option<Arc<Masks>>>,
}

#[derive(Clone)]
struct Kayles {
    whole: Arc<Whole>,
    left: FixedBitSet,
}

pub(in crate::games) fn read(part: &mut Part<'_>, rule: Rule) -> Result<Position, Error> {
    let example = if rule == Rule::Node { "node-kayles 1-2 2-3 3-1 4" } else { "arc-kayles grid:3x4" };
    let written = read_graph(
        part,
        Reading { edges: Edges::Simple, first: 1, has_at: false, has_without: true, example },
    )?;
    let mut game = Kayles::new(rule, written.graph);
    for name in written.without {
        game.left.remove(game.graph().named(name)?);
    }
    Ok(Position::new(game))
}

impl Kayles {
    fn new(rule: Rule, graph: Graph) -> Self {
        let mut left = FixedBitSet::with_capacity(graph.vertices());
        left.insert_range(..);
        Self { whole: Arc::new(Whole { rule, graph, masks: OnceLock::new() }), left }
    }

    fn graph(&self) -> &Graph {
        &self.whole.graph
    }

    fn has(&self, ends: &[usize; 2]) -> bool {
        ends.iter().all(|&end| self.left[end])
    }

    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.graph().edges().filter(|ends| self.has(ends))
    }

    /// The ends of each edge that can be played, or each vertex twice.
    fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        match self.whole.rule {
            Rule::Node => Either::Left(self.left.ones().map(|vertex| [vertex; 2])),
            Rule::Arc => Either::Right(self.edges()),
        }
    }

    /// The names of the vertices, and then those of the ends of each edge.
    fn names(&self) -> impl Iterator<Item = [&Name; 2]> {
        self.left
            .ones()
            .map(|vertex| [vertex; 2])
            .chain(self.edges())
            .map(|ends| ends.map(|end| self.graph().name(end)))
    }

    fn masks(&self) -> Option<&Arc<Masks>> {
        self.whole
            .masks
            .get_or_init(|| {
                let mut whole = self.clone();
                whole.left.insert_range(..);
                Masks::new(self.graph(), self.whole.rule, || whole.to_string()).map(Arc::new)
            })
            .as_ref()
    }

    fn mask(&self) -> u128 {
        self.left.ones().map(|vertex| 1 << vertex).sum()
    }

    /// The cells that a move takes along with the one that is touched.
    fn gesture(&self, place: [usize; 2], vertex: impl Fn(usize) -> Spot, has_edges: bool) -> Gesture {
        let (_, after) = self.play(place);
        let touched = if self.whole.rule == Rule::Node {
            vertex(place[0])
        } else {
            Spot::edge(self.graph().between(place).start)
        };
        let edges = self.graph().edges().positions(|ends| has_edges && self.has(&ends) && !after.has(&ends));
        let gone = self.left.difference(&after.left).map(vertex).chain(edges.map(Spot::edge));
        Gesture::Remove(touched, gone.filter(|&spot| spot != touched).collect())
    }

    /// Queens are placed on a board, where edges would hide everything.
    fn board(&self, columns: usize) -> Option<Scene> {
        let cells = (0..self.graph().vertices())
            .map(|cell| if self.left[cell] { Token::Empty } else { Token::Blank });
        let rows = cells.collect_vec().chunks(columns.max(1)).map(<[Token]>::to_vec).collect();
        let spot = |cell: usize| Spot { row: cell / columns, column: cell % columns };
        let scene =
            Scene::new(Layout::Grid, rows, self.places().map(|place| self.gesture(place, spot, false)))?;
        Some(scene.with_rulers(Rulers::Cells))
    }
}

impl Removing for Kayles {
    const NOUNS: [&str; 2] = ["vertex", "graph"];

    fn simple(&self) -> Simple {
        Simple::new(self.whole.rule, self.left.ones(), self.edges())
    }

    fn play(&self, [one, other]: [usize; 2]) -> (String, Self) {
        let (graph, mut after) = (self.graph(), self.clone());
        after.left.remove(one);
        after.left.remove(other);
        if self.whole.rule == Rule::Arc {
            return (format!("{}-{}", graph.name(one), graph.name(other)), after);
        }
        graph.around(one).for_each(|(_, neighbour)| after.left.remove(neighbour));
        (graph.name(one).to_string(), after)
    }
}

impl Game for Kayles {
    type Move = String;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.places().map(|place| self.play(place))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let graph = self.graph();
        let place = match (
            self.whole.rule,
            &graph.typed(text, &["take", "remove", "vertex", "edge", "to", "and"])?[..],
        ) {
            (Rule::Node, &[vertex]) => [vertex; 2],
            (Rule::Node, _) => return Err(Error::new("a move is one vertex")),
            (Rule::Arc, &[one, other]) if !graph.between([one.min(other), one.max(other)]).is_empty() => {
                [one.min(other), one.max(other)]
            }
            (Rule::Arc, &[one, other]) => {
                return Err(Error::new(format!(
                    "no edge joins {} and {}",
                    graph.name(one),
                    graph.name(other)
                )));
            }
            (Rule::Arc, _) => {
                return Err(Error::new("an edge has two ends").with_help("give both, as in `1-2`"));
            }
        };
        match place.into_iter().find(|&end| !self.left[end]) {
            Some(gone) => Err(Error::new(format!("vertex {} is gone", graph.name(gone)))),
            None => Ok(self.made(self.play(place))),
        }
    }

    fn components(&self) -> Vec<Self> {
        let simple = self.simple();
        let canonical = |vertices: Vec<u32>| {
            let mut edges = simple.edges_among(&vertices);
            let places = symmetry::canonical_places(&vec![0; vertices.len()], &edges);
            edges.iter_mut().flatten().for_each(|end| *end = places[*end as usize]);
            Self::new(self.whole.rule, Graph::numbered(1, vertices.len(), edges, Edges::Simple))
        };
        simple.components().map(canonical).collect()
    }

    fn phrase(&self, name: &String) -> String {
        format!("taking {} {name}", if self.whole.rule == Rule::Node { "vertex" } else { "the edge" })
    }

    fn how_to_move(&self) -> Option<String> {
        Some(match self.whole.rule {
            Rule::Node => "take a vertex, and remove it together with its neighbours".to_owned(),
            Rule::Arc => "take an edge, and remove its two ends with all their edges".to_owned(),
        })
    }

    fn scene(&self) -> Option<Scene> {
        let graph = self.graph();
        if let (Rule::Node, Some(Family::Queens(_, columns)), ..=Scene::MAX_TOKENS) =
            (self.whole.rule, graph.family, graph.vertices())
        {
            return self.board(columns);
        } else if !picture::fits(graph, 0) {
            return None;
        }
        let places =
            graph.layout.get_or_init(|| graph.family.map_or_else(|| layout::spread(graph), Family::layout));
        let shown = |is_there: bool, token| if is_there { token } else { Token::Blank };
        let dot = if self.whole.rule == Rule::Node { Token::Dot } else { Token::Joint };
        let vertices = (0..).zip(places).map(|(vertex, &at)| (shown(self.left[vertex], dot), at));
        let line = |ends: [usize; 2]| {
            (shown(self.has(&ends), Token::Edge), picture::line(places[ends[0]], places[ends[1]], 0, places))
        };
        let gestures = self.places().map(|place| self.gesture(place, Spot::vertex, true));
        Some(
            Scene::drawing(vertices, graph.edges().map(line), gestures)?
                .with_labels(graph.inner.node_weights()),
        )
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(self.places().count().into())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        check_searchable(self.left.count_ones(..) + self.edges().count())
    }

    fn owned_bytes(&self) -> usize {
        self.graph().bytes() + self.left.len() / 8 + 64
    }

    fn valuation(
        &self,
        convention: Convention,
        _: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(valuation(self, convention))
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        verdict(self, question, context)
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Kayles {
    fn packed(&self) -> Option<Packed> {
        let masks = self.masks()?;
        Some(Packed::new(masks.clone(), |sum| masks.add_components(self.mask(), sum)))
    }

    fn drawn_alike(&self) -> Option<Position> {
        let least = self.masks()?.least_image(self.mask())?;
        let mut alike = self.clone();
        (0..alike.left.len()).for_each(|vertex| alike.left.set(vertex, least >> vertex & 1 == 1));
        Some(Position::new(alike))
    }
}

impl PartialEq for Kayles {
    fn eq(&self, other: &Self) -> bool {
        self.whole.rule == other.whole.rule && self.names().eq(other.names())
    }
}

impl Eq for Kayles {}

impl Hash for Kayles {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.names().for_each(|names| names.hash(hasher));
    }
}

impl Display for Kayles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.whole.rule == Rule::Node { "node-kayles" } else { "arc-kayles" })?;
        match self.graph().family {
            _ if self.left.is_clear() => write!(f, " {EMPTY}"),
            Some(family) if self.left.is_full() => write!(f, " {family}"),
            Some(family) => write!(
                f,
                " {family} {WITHOUT} {}",
                self.left.zeroes().map(|it| self.graph().name(it)).format(" ")
            ),
            None => self.graph().write(f, self.left.ones(), self.edges()),
        }
    }
}
