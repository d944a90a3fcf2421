//! A token on a directed graph without cycles. A move takes it along one edge.
//!
//! Every finite impartial game is this game on its own graph of positions.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::algo::toposort;

use super::graph::{Edges, Graph, Name};
use super::read::{Reading, read as read_graph};
use super::{layout, picture};
use crate::engine::notation::Part;
use crate::engine::{Context, Game, Moves, Position, Valuation};
use crate::model::scene::{Gesture, Scene, Spot, Token as Shape};
use crate::model::value::mex;
use crate::model::{Answer, Convention, Error, Goal, Move, Outcome, Question, Stats, Stop, Temper, Value};
use crate::util::words::{listed, shortened};

const READING: Reading = Reading {
    edges: Edges::Directed,
    first: 1,
    has_at: true,
    has_without: false,
    example: "token 1-2 1-3 2-3 at=1",
};

struct Acyclic {
    graph: Graph,
    /// Every edge leads to a vertex that comes later.
    order: Vec<usize>,
    values: OnceLock<Vec<Values>>,
}

/// Of a token on one vertex.
#[derive(Clone, Copy)]
struct Values {
    normal: u32,
    misere: u32,
    temper: Temper,
}

#[derive(Clone)]
struct Token {
    board: Arc<Acyclic>,
    at: usize,
}

pub(in crate::games) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let written = read_graph(part, READING)?;
    let graph = written.graph;
    let order = toposort(&graph.inner, None).map_err(|_| {
        let names = cycle(&graph).into_iter().map(|vertex| graph.name(vertex)).join("-");
        part.name.error(format!("the edges {} make a cycle, so play need not end", shortened(&names, 200)))
    })?;
    let at = match written.at {
        Some(at) => graph.named(at)?,
        None => {
            let only_source = graph.inner.externals(petgraph::Incoming).exactly_one();
            let missing = |_| {
                part.name.error("it is not said where the token is").with_help("add its vertex, as in `at=1`")
            };
            only_source.map_err(missing)?.index()
        }
    };
    let order = order.into_iter().map(|vertex| vertex.index()).collect();
    Ok(Position::new(Token { board: Arc::new(Acyclic { graph, order, values: OnceLock::new() }), at }))
}

fn targets(graph: &Graph, from: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    graph.leaving(from).map(|edge| graph.ends(edge)[1])
}

/// The vertices of some cycle, with the first one again at the end.
fn cycle(graph: &Graph) -> Vec<usize> {
    let mut knot = vec![0; graph.vertices()];
    for (number, vertices) in petgraph::algo::kosaraju_scc(&graph.inner).into_iter().enumerate() {
        vertices.into_iter().for_each(|vertex| knot[vertex.index()] = number);
    }
    let onward = |&from: &usize| targets(graph, from).find(|&to| knot[to] == knot[from]);
    let start = (0..graph.vertices()).find(|vertex| onward(vertex).is_some());
    let (mut walk, mut steps) = (Vec::new(), vec![None; graph.vertices()]);
    for vertex in std::iter::successors(start, onward) {
        walk.push(vertex);
        if let Some(first) = steps[vertex].replace(walk.len() - 1) {
            return walk.split_off(first);
        }
    }
    walk
}

impl Acyclic {
    fn values(&self) -> &[Values] {
        self.values.get_or_init(|| {
            let end = Values { normal: 0, misere: 1, temper: Temper::Fickle };
            let mut values = vec![end; self.order.len()];
            for &vertex in self.order.iter().rev() {
                let options = targets(&self.graph, vertex).map(|to| values[to]);
                if options.len() > 0 {
                    let (normal, misere) =
                        (mex(options.clone().map(|it| it.normal)), mex(options.clone().map(|it| it.misere)));
                    let temper = match options.clone().any(|it| it.temper == Temper::Wild) {
                        false if normal == misere => Temper::Firm,
                        false if normal + misere == 1 => Temper::Fickle,
                        _ => Temper::Wild,
                    };
                    values[vertex] = Values { normal, misere, temper };
                }
            }
            values
        })
    }

    /// Each vertex stands below all that lead to it.
    fn layout(&self) -> Vec<[f64; 2]> {
        let mut levels = vec![0; self.order.len()];
        for &from in &self.order {
            targets(&self.graph, from).for_each(|to| levels[to] = usize::max(levels[to], levels[from] + 1));
        }
        layout::layered(&self.graph, &levels)
    }
}

impl Token {
    fn step(&self, to: usize) -> (Name, Self) {
        (self.board.graph.name(to).clone(), Self { board: Arc::clone(&self.board), at: to })
    }

    fn moves_where(&self, passes: impl Fn(Values) -> bool) -> impl Iterator<Item = Result<Move, Stop>> {
        let found = targets(&self.board.graph, self.at).filter(move |&to| passes(self.board.values()[to]));
        found.map(|to| Ok(self.made(self.step(to)).0))
    }

    fn reason(&self, convention: Convention) -> String {
        let (graph, is_misere) = (&self.board.graph, convention == Convention::Misere);
        let of = |vertex: usize| self.board.values()[vertex];
        let value = |vertex| if is_misere { of(vertex).misere } else { of(vertex).normal };
        let options = targets(graph, self.at).map(value).sorted_unstable().dedup();
        let rule = format!(
            "The {}value of a vertex is the least number that is not the value of one that it leads to{}.",
            if is_misere { "misère " } else { "" },
            if is_misere { ", or 1 if it leads nowhere" } else { "" },
        );
        let leads = match &options.collect_vec()[..] {
            [] => "leads nowhere".to_owned(),
            [only] => format!("leads only to the value {only}"),
            values => format!("leads to the values {}", shortened(&listed(values, "and"), 100)),
        };
        format!("{rule} Vertex {} {leads}, so its value is {}.", graph.name(self.at), value(self.at))
    }
}

impl Game for Token {
    type Move = Name;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (Name, Self)> {
        targets(&self.board.graph, self.at).map(|to| self.step(to))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let graph = &self.board.graph;
        let to = match graph.typed(text, &["move", "go", "from", "to", "vertex"])?[..] {
            [to] => to,
            [from, to] if from == self.at => to,
            _ => {
                return Err(Error::new(format!("the token is on {}", graph.name(self.at)))
                    .with_help("give the vertex that it goes to"));
            }
        };
        if graph.between([self.at, to]).is_empty() {
            return Err(Error::new(format!(
                "no edge leads from {} to {}",
                graph.name(self.at),
                graph.name(to)
            )));
        }
        Ok(self.made(self.step(to)))
    }

    fn phrase(&self, to: &Name) -> String {
        format!("moving to {to}")
    }

    fn how_to_move(&self) -> Option<String> {
        Some("move the token along one arrow".to_owned())
    }

    fn scene(&self) -> Option<Scene> {
        let graph = Some(&self.board.graph).filter(|graph| picture::fits(graph, 0))?;
        let places = graph
            .layout
            .get_or_init(|| graph.family.map_or_else(|| self.board.layout(), |family| family.layout()));
        let vertices = (0..)
            .zip(places)
            .map(|(vertex, &at)| (if vertex == self.at { Shape::Piece } else { Shape::Dot }, at));
        let arrows = graph
            .edges()
            .map(|[from, to]| (Shape::Arrow, picture::line(places[from], places[to], 0, places)));
        let gestures = targets(graph, self.at).map(|to| Gesture::Mark(Spot::vertex(to)));
        let scene = Scene::drawing(vertices, arrows, gestures)?.with_labels(graph.inner.node_weights());
        Some(scene.with_prompt("Pick a dot that an arrow leads to from the token."))
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(targets(&self.board.graph, self.at).len().into())
    }

    fn valuation(&self, _: Convention, _: &Context) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(Some(Box::new(self.clone())))
    }

    /// A token alone is solved in misère play even where it is wild.
    fn verdict(&self, question: &Question, _: &Context) -> Option<Answer> {
        (question.convention == Convention::Misere).then(|| {
            let value = self.board.values()[self.at].misere;
            let mut answer = Answer::new(
                self.to_string(),
                question,
                Outcome::from_win(value != 0),
                self.reason(Convention::Misere),
            );
            (answer.grundy, answer.stats) = (question.grundy.then(|| value.into()), Valuation::stats(self));
            answer.list(question.moves, self.moves_where(|to| to.misere == 0));
            answer
        })
    }
}

impl From<Values> for Value {
    fn from(values: Values) -> Self {
        Self { grundy: values.normal.into(), temper: values.temper }
    }
}

impl Valuation for Token {
    fn value(&self) -> Value {
        self.board.values()[self.at].into()
    }

    fn moves_to<'a>(&'a self, goal: Goal, _: &Context) -> Moves<'a> {
        Box::new(self.moves_where(move |to| goal.is_met_by(&to.into())))
    }

    fn explain(&self, convention: Convention) -> String {
        self.reason(convention)
    }

    fn stats(&self) -> Stats {
        Stats::table(self.board.order.len() as u64)
    }
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at && self.board.graph == other.board.graph
    }
}

impl Eq for Token {}

impl Hash for Token {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.board.graph.fingerprint()).hash(hasher);
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.board.graph;
        f.write_str("token")?;
        match graph.family {
            Some(family) => write!(f, " {family}")?,
            None => graph.write(f, 0..graph.vertices(), graph.edges())?,
        }
        write!(f, " at={}", graph.name(self.at))
    }
}
