//! A graph as it was given. The positions that follow from it share it, and so keep its names and its drawing.

use std::fmt::{self, Display};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use petgraph::{Incoming, Outgoing};

use super::families::Family;
use crate::model::Stop;
use crate::util::words::count;

/// The most vertices and edges together that general search takes on.
const MAX_SEARCHED: usize = 20_000;

/// What a vertex is called. Numbers come before words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Name {
    Number(u64),
    Word(Box<str>),
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(itoa::Buffer::new().format(*number)),
            Self::Word(word) => f.write_str(word),
        }
    }
}

/// What a game makes of edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edges {
    /// No loops, and an edge that is repeated counts once.
    Simple,
    /// Loops and repeated edges count.
    Multiple,
    /// Each leads from its first vertex to its second, and counts once.
    Directed,
}

/// Vertices are in the order of their names, and edges in the order of their ends.
pub(super) struct Graph {
    pub inner: DiGraph<Name, ()>,
    pub family: Option<Family>,
    pub layout: OnceLock<Vec<[f64; 2]>>,
    fingerprint: OnceLock<u64>,
    /// The first name, if all are numbers in a row. A large graph is then written without looking them up.
    first_number: Option<u64>,
}

impl Graph {
    /// `names` are in ascending order.
    pub(super) fn new(
        names: Vec<Name>,
        mut edges: Vec<[u32; 2]>,
        kind: Edges,
        family: Option<Family>,
    ) -> Self {
        if kind != Edges::Directed {
            edges.iter_mut().for_each(|ends| ends.sort_unstable());
        }
        edges.sort_unstable_by_key(|&[from, to]| u64::from(from) << 32 | u64::from(to));
        if kind != Edges::Multiple {
            edges.dedup();
        }
        let first_number = match (names.first(), names.last()) {
            (Some(&Name::Number(first)), Some(&Name::Number(last)))
                if last - first == names.len() as u64 - 1 =>
            {
                Some(first)
            }
            _ => None,
        };
        let mut inner = DiGraph::with_capacity(names.len(), edges.len());
        names.into_iter().for_each(|name| _ = inner.add_node(name));
        edges.into_iter().for_each(|[from, to]| _ = inner.add_edge(from.into(), to.into(), ()));
        Self { inner, family, layout: OnceLock::new(), fingerprint: OnceLock::new(), first_number }
    }

    /// A graph whose vertices are numbered from `first`.
    pub(super) fn numbered(first: u64, vertices: usize, edges: Vec<[u32; 2]>, kind: Edges) -> Self {
        Self::new((first..).take(vertices).map(Name::Number).collect(), edges, kind, None)
    }

    pub(super) fn vertices(&self) -> usize {
        self.inner.node_count()
    }

    pub(super) fn name(&self, vertex: usize) -> &Name {
        &self.inner[NodeIndex::new(vertex)]
    }

    pub(super) fn find(&self, name: &Name) -> Option<usize> {
        self.inner.raw_nodes().binary_search_by(|vertex| vertex.weight.cmp(name)).ok()
    }

    pub(super) fn edges(&self) -> impl ExactSizeIterator<Item = [usize; 2]> + Clone {
        self.inner.raw_edges().iter().map(|edge| [edge.source().index(), edge.target().index()])
    }

    pub(super) fn ends(&self, edge: usize) -> [usize; 2] {
        let edge = &self.inner.raw_edges()[edge];
        [edge.source().index(), edge.target().index()]
    }

    /// The edges from one vertex to another.
    pub(super) fn between(&self, ends: [usize; 2]) -> std::ops::Range<usize> {
        let edges = self.inner.raw_edges();
        let [start, end] = [ends, [ends[0], ends[1] + 1]].map(|bound| {
            edges.partition_point(|edge| [edge.source().index(), edge.target().index()] < bound)
        });
        start..end
    }

    /// The edges from a vertex. They stand together, and the library lists the one that was added last first.
    pub(super) fn leaving(&self, vertex: usize) -> std::ops::Range<usize> {
        let end = self.inner.first_edge(NodeIndex::new(vertex), Outgoing).map_or(0, |last| last.index() + 1);
        let own =
            self.inner.raw_edges()[..end].iter().rev().take_while(|edge| edge.source().index() == vertex);
        end - own.count()..end
    }

    /// Each edge at a vertex, with its other end. A loop comes twice.
    pub(super) fn around(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        let edges = move |direction| self.inner.edges_directed(NodeIndex::new(vertex), direction);
        let leaving = edges(Outgoing).map(|edge| (edge.id().index(), edge.target().index()));
        leaving.chain(edges(Incoming).map(|edge| (edge.id().index(), edge.source().index())))
    }

    /// The vertices that can be reached from one, nearest first, over the edges that pass. They are added to `seen`.
    pub(super) fn reach(
        &self,
        start: usize,
        seen: &mut FixedBitSet,
        passes: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        let (mut found, mut next) = (vec![start], 0);
        seen.insert(start);
        while let Some(&vertex) = found.get(next) {
            let onward = self.around(vertex).filter(|&(edge, other)| passes(edge, other) && !seen.put(other));
            found.extend(onward.map(|(_, other)| other));
            next += 1;
        }
        found
    }

    /// A hash of the names and the edges.
    pub(super) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            let named = self.edges().map(|ends| hasher.hash_one(ends.map(|end| self.name(end))));
            named.fold(self.vertices() as u64, u64::wrapping_add)
        })
    }

    /// Writes these edges, and then those of these vertices that are on none of them, each after a space.
    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        vertices: impl Iterator<Item = usize>,
        edges: impl Iterator<Item = [usize; 2]>,
    ) -> fmt::Result {
        let mut written = FixedBitSet::with_capacity(self.vertices());
        for [from, to] in edges {
            for (sign, end) in [(" ", from), ("-", to)] {
                f.write_str(sign)?;
                match self.first_number {
                    Some(first) => Name::Number(first + end as u64).fmt(f)?,
                    None => self.name(end).fmt(f)?,
                }
                written.insert(end);
            }
        }
        vertices.filter(|&vertex| !written[vertex]).try_for_each(|vertex| write!(f, " {}", self.name(vertex)))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.inner.raw_nodes()) + size_of_val(self.inner.raw_edges()) + 64
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.inner.node_weights().eq(other.inner.node_weights()) && self.edges().eq(other.edges()))
    }
}

impl Eq for Graph {}

/// Refuses a search on so many vertices and edges together.
pub(crate) fn check_searchable(size: usize) -> Result<(), Stop> {
    if size <= MAX_SEARCHED {
        return Ok(());
    }
    let most = count(MAX_SEARCHED as u64);
    Err(Stop::Beyond(format!(
        "no theorem applies, and a search takes on at most {most} vertices and edges together"
    )))
}
