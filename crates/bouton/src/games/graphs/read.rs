//! Graphs as they are typed: `1-2 2-3 4`, `a-b-c`, `(1, 2), (2, 3)`, `grid:3x5` or `graph6:Bw`.

use canonaut::graph6::{Record, parse_record_limited};
use canonaut::structs::SparseGraph;
use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::families::Family;
use super::graph::{Edges, Graph, Name};
use crate::engine::notation::{MAX_NUMBERS, Part, Text};
use crate::engine::watch;
use crate::model::Error;
use crate::util::words::shortened;

const LONGEST_NAME: usize = 100;
const ARROWS: [&str; 3] = ["-->", "->", "→"];
const LINKS: [&str; 5] = ["--", "-", "–", "—", "−"];
/// The word for a graph without vertices, and the one before the vertices that are gone.
pub(super) const EMPTY: &str = "empty";
pub(super) const WITHOUT: &str = "without";

/// A graph with what follows it.
pub(super) struct Written<'a> {
    pub graph: Graph,
    pub at: Option<Text<'a>>,
    pub without: Vec<Text<'a>>,
}

/// How a game reads its graph.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub edges: Edges,
    /// The number of a family's first vertex.
    pub first: u64,
    pub has_at: bool,
    pub has_without: bool,
    pub example: &'static str,
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_gap(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '\'' | '"' | '\u{feff}' | '\u{200b}')
}

impl Name {
    pub(super) fn of(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Word(text.into()), Self::Number)
    }
}

impl Graph {
    /// The vertex that a piece of the position names.
    pub(super) fn named(&self, text: Text<'_>) -> Result<usize, Error> {
        self.find(&Name::of(text.as_str()))
            .ok_or_else(|| text.error(format!("the graph has no vertex {}", text.quoted())))
    }

    /// The vertices that a typed move names, after any of these words.
    pub(super) fn typed(&self, text: &str, words: &[&str]) -> Result<Vec<usize>, Error> {
        if let Some(odd) = text
            .trim()
            .trim_end_matches('.')
            .chars()
            .find(|&c| !is_name_character(c) && !is_gap(c) && !"-–—−>→".contains(c))
        {
            return Err(Error::new(format!("`{}` has no place in a move", odd.escape_default())));
        }
        let found = |word: &str| match self.find(&Name::of(word)) {
            None if words.contains(&word.to_lowercase().as_str()) => None,
            None => Some(Err(Error::new(format!("there is no vertex {}", shortened(word, 40))))),
            Some(vertex) => Some(Ok(vertex)),
        };
        text.split(|c| !is_name_character(c)).filter(|word| !word.is_empty()).filter_map(found).collect()
    }
}

pub(super) fn read<'a>(part: &Part<'a>, reading: Reading) -> Result<Written<'a>, Error> {
    let Some(&text) = part.items.first() else {
        let error = part.name.error(format!("{} needs a graph", part.name.quoted()));
        return Err(error.with_help(format!("as in `{}`", reading.example)));
    };
    let listed = Listed { small_numbers: text.as_str().len() as u64, ..Listed::default() };
    let mut reader = Reader { reading, listed, whole: None, at: None, without: None };
    let mut rest = text;
    for pieces in 1u64.. {
        rest = reader.next(rest, part)?;
        if rest.is_empty() {
            break;
        } else if pieces % (1 << 16) == 0 {
            watch::check().map_err(|stop| text.error(stop.to_string()))?;
        }
    }
    let graph = match reader.whole {
        Some((_, source)) if !reader.listed.names.is_empty() => {
            let error = source
                .error(format!("{} is a whole graph, so no edges can stand beside it", source.quoted()));
            return Err(error.with_help("to play on two graphs, add two positions with a lone `+`"));
        }
        Some((graph, _)) => graph,
        None => reader.listed.into_graph(reading.edges),
    };
    Ok(Written { graph, at: reader.at, without: reader.without.unwrap_or_default() })
}

/// Edges and vertices that are given one by one. Vertices are numbered as they are met.
#[derive(Default)]
struct Listed {
    names: Vec<Name>,
    /// For each small number, one more than the vertex that it names. That is far quicker than hashing.
    by_number: Vec<u32>,
    small_numbers: u64,
    by_name: HashMap<Name, u32>,
    edges: Vec<[u32; 2]>,
    lone: HashSet<u32>,
}

impl Listed {
    fn vertex(&mut self, text: Text<'_>, part: &Part<'_>) -> Result<u32, Error> {
        if text.as_str().len() > LONGEST_NAME {
            return Err(text.error(format!("the name of a vertex may have at most {LONGEST_NAME} bytes")));
        } else if is_reserved(text.as_str()) {
            return Err(text.error(format!("a vertex cannot be called {}", text.quoted())));
        }
        let next = self.names.len() as u32;
        let name = Name::of(text.as_str());
        let known = match name {
            Name::Number(number) if number < self.small_numbers => {
                self.by_number.resize(self.by_number.len().max(number as usize + 1), 0);
                &mut self.by_number[number as usize]
            }
            _ => self.by_name.entry(name.clone()).or_insert(0),
        };
        if *known == 0 {
            *known = next + 1;
            self.names.push(name);
            part.reserve(1, SIZE, text)?;
        }
        Ok(*known - 1)
    }

    fn into_graph(mut self, kind: Edges) -> Graph {
        let mut names = self.names.into_iter().zip(0u32..).collect_vec();
        names.sort_unstable();
        let mut places = vec![0; names.len()];
        (0..).zip(&names).for_each(|(place, &(_, met))| places[met as usize] = place);
        self.edges.iter_mut().flatten().for_each(|end| *end = places[*end as usize]);
        Graph::new(names.into_iter().map(|(name, _)| name).collect(), self.edges, kind, None)
    }
}

/// What the limit on the size of a position counts here.
const SIZE: &str = "vertices and edges together";

/// Words that would mean something else when the position is read again.
fn is_reserved(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && [EMPTY, WITHOUT, "misere", "misère"].contains(&name.to_lowercase().as_str())
}

struct Reader<'a> {
    reading: Reading,
    listed: Listed,
    whole: Option<(Graph, Text<'a>)>,
    at: Option<Text<'a>>,
    without: Option<Vec<Text<'a>>>,
}

/// Two names in brackets, as in `(1, 2)`, and what follows.
fn pair(text: Text<'_>) -> Option<([Text<'_>; 2], Text<'_>)> {
    let closer = [("(", ")"), ("[", "]"), ("{", "}")]
        .into_iter()
        .find(|(opener, _)| text.as_str().starts_with(opener))?
        .1;
    let is_padding = |c: char| c.is_whitespace() || c == '\'' || c == '"';
    let (first, rest) = text.split_at(1).1.split_while(is_padding).1.split_while(is_name_character);
    let (second, rest) = rest.split_while(|c| is_padding(c) || c == ',').1.split_while(is_name_character);
    let rest = rest.split_while(is_padding).1.strip_prefix(closer)?;
    (!first.is_empty() && !second.is_empty()).then_some(([first, second], rest))
}

impl<'a> Reader<'a> {
    /// Takes the next piece, and gives what is left.
    fn next(&mut self, text: Text<'a>, part: &Part<'_>) -> Result<Text<'a>, Error> {
        let (word, rest) = text.split_while(is_name_character);
        if word.is_empty() {
            let (sign, rest) = text.split_at(text.first().map_or(0, char::len_utf8));
            return match pair(text).filter(|_| self.without.is_none()) {
                Some((ends, rest)) => self.add_edge(ends, part).map(|()| rest),
                None if sign.as_str().starts_with(is_gap) => Ok(rest),
                None => Err(self.misplaced(sign)),
            };
        }
        let after = rest.trim_start();
        let is = |keyword: &str| word.as_str().eq_ignore_ascii_case(keyword);
        if let Some(parameter) = rest.strip_prefix(":") {
            self.add_whole(word, parameter.trim_start(), part)
        } else if is(WITHOUT) && self.reading.has_without {
            self.without.get_or_insert_default();
            Ok(after.strip_prefix("=").unwrap_or(after))
        } else if let Some(value) =
            after.strip_prefix("=").or((is("at") && self.reading.has_at && !has_link(after)).then_some(after))
        {
            let (value, rest) = value.trim_start().split_while(is_name_character);
            if !(is("at") && self.reading.has_at) {
                return Err(word.error(format!("{} has no setting {}", part.name.quoted(), word.quoted())));
            } else if value.is_empty()
                || rest.first() == Some(',') && rest.split_at(1).1.first().is_some_and(is_name_character)
            {
                return Err(word
                    .error("`at` needs one vertex")
                    .with_help("for several tokens, add positions with a lone `+`"));
            }
            self.at.replace(value).map_or(Ok(rest), |_| Err(word.error("`at` is set twice")))
        } else if let Some(without) = &mut self.without {
            without.push(word);
            Ok(rest)
        } else if is(EMPTY) && !has_link(after) {
            self.set_whole(Graph::numbered(1, 0, Vec::new(), self.reading.edges), word).map(|()| rest)
        } else {
            self.add_chain(word, rest, part)
        }
    }

    fn misplaced(&self, sign: Text<'_>) -> Error {
        let help = match sign.as_str() {
            "+" => {
                "a sum has spaces around its `+`, and a graph6 code with a bracket stands in its last part"
                    .to_owned()
            }
            "@" => "only the command reads a graph from a file".to_owned(),
            _ => format!("a graph is written as in `{}`", self.reading.example),
        };
        sign.error(format!("{} has no place here in a graph", sign.quoted())).with_help(help)
    }

    /// A lone vertex, an edge, or several edges in a row.
    fn add_chain(&mut self, first: Text<'a>, mut rest: Text<'a>, part: &Part<'_>) -> Result<Text<'a>, Error> {
        let mut last = None;
        while let Some((link, after)) = link(rest.trim_start()) {
            let (word, after) = after.trim_start().split_while(is_name_character);
            if word.is_empty() {
                return Err(link.error("an edge needs a vertex at each end"));
            } else if ARROWS.contains(&link.as_str()) && self.reading.edges != Edges::Directed {
                return Err(link
                    .error("the edges of this game have no direction")
                    .with_help("write an edge as in `1-2`"));
            }
            self.add_edge([last.replace(word).unwrap_or(first), word], part)?;
            rest = after;
        }
        if last.is_none() {
            if let Some(meant) = Family::meant_by(first.as_str()) {
                return Err(first
                    .error(format!("{} would be a lone vertex", first.quoted()))
                    .with_help(format!("a family is written as in `{meant}`")));
            }
            let vertex = self.listed.vertex(first, part)?;
            // That is how a list of edges without hyphens would look.
            if !self.listed.lone.insert(vertex) {
                let error = first.error(format!("{} stands alone twice", first.quoted()));
                return Err(error.with_help("join the two ends of an edge with a hyphen, as in `1-2`"));
            }
        }
        Ok(rest)
    }

    fn add_edge(&mut self, [from, to]: [Text<'_>; 2], part: &Part<'_>) -> Result<(), Error> {
        let ends = [self.listed.vertex(from, part)?, self.listed.vertex(to, part)?];
        if ends[0] == ends[1] && self.reading.edges == Edges::Simple {
            return Err(to.error(format!("{} is joined to itself, and this game has no loops", to.quoted())));
        }
        self.listed.edges.push(ends);
        part.reserve(1, SIZE, to)
    }

    fn add_whole(&mut self, name: Text<'a>, text: Text<'a>, part: &Part<'_>) -> Result<Text<'a>, Error> {
        let is_code = ["graph6", "sparse6", "digraph6"].contains(&name.as_str().to_lowercase().as_str());
        let mut previous = ' ';
        let (parameter, rest) = text.split_while(|c| {
            let is_after_comma = std::mem::replace(&mut previous, c) == ',' && !is_code;
            !c.is_whitespace() || is_after_comma
        });
        let graph =
            if is_code { self.decoded(parameter, part)? } else { self.of_family(name, parameter, part)? };
        self.set_whole(graph, name).map(|()| rest)
    }

    fn set_whole(&mut self, graph: Graph, source: Text<'a>) -> Result<(), Error> {
        match self.whole.replace((graph, source)) {
            Some(_) => {
                Err(source.error("a position has one graph").with_help("add two positions with a lone `+`"))
            }
            None => Ok(()),
        }
    }

    fn of_family(&self, name: Text<'_>, parameter: Text<'_>, part: &Part<'_>) -> Result<Graph, Error> {
        let family = Family::read(name, parameter.strip_suffix(",").unwrap_or(parameter))?;
        part.reserve(family.vertices(), SIZE, parameter)?;
        part.reserve(family.edges().take(MAX_NUMBERS).count(), SIZE, parameter)?;
        let edges = family.edges().map(|[from, to]| [from.min(to) as u32, from.max(to) as u32]).collect();
        let names = (self.reading.first..).take(family.vertices()).map(Name::Number).collect();
        Ok(Graph::new(names, edges, self.reading.edges, Some(family)))
    }

    /// The vertices of a code are numbered from 0, as nauty and NetworkX number them.
    fn decoded(&self, code: Text<'_>, part: &Part<'_>) -> Result<Graph, Error> {
        let record = parse_record_limited(code.as_str().as_bytes(), MAX_NUMBERS);
        let (graph, is_directed) =
            match record.map_err(|error| code.error(format!("that is no graph6 code: {error}")))? {
                Record::Graph6(graph) => (SparseGraph::from_dense(&graph), false),
                Record::Digraph6(graph) if self.reading.edges == Edges::Directed => {
                    (SparseGraph::from_dense(&graph), true)
                }
                // Its reader merges repeated edges.
                Record::Sparse6(graph) if self.reading.edges != Edges::Multiple => (graph, false),
                _ => {
                    return Err(code
                        .error("this game cannot take that kind of code")
                        .with_help("give graph6, or the edges"));
                }
            };
        let vertices = graph.number_of_vertices as usize;
        let arcs =
            (0..vertices).flat_map(|from| graph.neighbors(from).iter().map(move |&to| [from as u32, to]));
        let edges = arcs.filter(|[from, to]| is_directed || from <= to).collect_vec();
        if self.reading.edges == Edges::Simple && edges.iter().any(|[from, to]| from == to) {
            return Err(code.error("that graph has a loop, and this game has none"));
        }
        part.reserve(vertices + edges.len(), SIZE, code)?;
        Ok(Graph::numbered(0, vertices, edges, self.reading.edges))
    }
}

/// The sign between the two ends of an edge, and what follows it.
fn link(text: Text<'_>) -> Option<(Text<'_>, Text<'_>)> {
    text.first().filter(|c| !c.is_ascii_alphanumeric())?;
    ARROWS
        .iter()
        .chain(&LINKS)
        .find(|sign| text.as_str().starts_with(**sign))
        .map(|sign| text.split_at(sign.len()))
}

fn has_link(text: Text<'_>) -> bool {
    link(text).is_some()
}
