//! Graphs whose components are all paths, cycles or complete, which have formulas.
//!
//! Arc Kayles on a path of n vertices is Dawson's Kayles on a heap of n, and Node Kayles is the same on a heap of n + 1.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{Rule, Simple};
use crate::model::value::mex;
use crate::util::words::{counted, listed, shortened};

/// The values of Dawson's Kayles repeat with this period from this heap on (Guy and Smith, 1956).
const PERIOD: usize = 34;
const PREPERIOD: usize = 53;

fn dawson(heap: usize) -> u32 {
    static VALUES: LazyLock<Vec<u32>> = LazyLock::new(|| dawson_values(PREPERIOD + PERIOD));
    VALUES[if heap < PREPERIOD { heap } else { PREPERIOD + (heap - PREPERIOD) % PERIOD }]
}

fn dawson_values(heaps: usize) -> Vec<u32> {
    let mut values = Vec::with_capacity(heaps);
    for heap in 0..heaps {
        values.push(mex((2..heap + 1).map(|end| values[end - 2] ^ values[heap - end])));
    }
    values
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Path,
    Cycle,
    Complete,
}

pub(super) struct Chains {
    rule: Rule,
    components: Vec<(Shape, usize)>,
    /// For each vertex, its component and its place along it.
    places: Vec<(u32, u32)>,
    value: u32,
}

impl Chains {
    pub(super) fn of(simple: &Simple) -> Option<Self> {
        let places = vec![(0, 0); simple.vertices() as usize];
        let mut chains = Self { rule: simple.rule, components: Vec::new(), places, value: 0 };
        for (index, mut vertices) in (0..).zip(simple.components()) {
            let degree = |&vertex: &u32| simple.neighbours(vertex).count();
            let shape = match vertices.iter().map(degree).minmax().into_option()? {
                (..=1, ..=2) => Shape::Path,
                (2, 2) => Shape::Cycle,
                (least, _) if least + 1 == vertices.len() => Shape::Complete,
                _ => return None,
            };
            if shape == Shape::Path {
                let end = vertices.iter().copied().find(|vertex| degree(vertex) <= 1)?;
                let onward = |&(before, at): &(u32, u32)| {
                    Some((at, simple.neighbours(at).find(|&next| next != before)?))
                };
                vertices = std::iter::successors(Some((end, end)), onward).map(|(_, at)| at).collect();
            }
            (0..).zip(&vertices).for_each(|(place, &vertex)| chains.places[vertex as usize] = (index, place));
            chains.components.push((shape, vertices.len()));
            chains.value ^= chains.value_of(shape, vertices.len());
        }
        Some(chains)
    }

    fn path(&self, vertices: usize) -> u32 {
        dawson(vertices + usize::from(self.rule == Rule::Node))
    }

    fn value_of(&self, shape: Shape, vertices: usize) -> u32 {
        match shape {
            Shape::Path => self.path(vertices),
            _ => u32::from(self.value_left(shape, vertices, 0) == 0),
        }
    }

    /// After the move on the vertex at this place along a component, or on the edge from it to the next.
    fn value_left(&self, shape: Shape, vertices: usize, place: usize) -> u32 {
        match (shape, self.rule) {
            (Shape::Path, Rule::Node) => {
                self.path(place.saturating_sub(1)) ^ self.path(vertices.saturating_sub(place + 2))
            }
            (Shape::Path, Rule::Arc) => self.path(place) ^ self.path(vertices - place - 2),
            (Shape::Cycle, Rule::Node) => self.path(vertices - 3),
            (Shape::Cycle, Rule::Arc) => self.path(vertices - 2),
            (Shape::Complete, Rule::Node) => 0,
            (Shape::Complete, Rule::Arc) => (vertices / 2 - 1) as u32 % 2,
        }
    }

    pub(super) fn value(&self) -> u32 {
        self.value
    }

    pub(super) fn value_after(&self, ends: [u32; 2]) -> u32 {
        let [(index, one), (_, other)] = ends.map(|end| self.places[end as usize]);
        let (shape, vertices) = self.components[index as usize];
        self.value
            ^ self.value_of(shape, vertices)
            ^ self.value_left(shape, vertices, one.min(other) as usize)
    }

    pub(super) fn explain(&self) -> String {
        let has = |shape| self.components.iter().any(|&(own, _)| own == shape);
        let heap = if self.rule == Rule::Node { "Dawson's chess" } else { "Dawson's Kayles" };
        let complete = match self.rule {
            Rule::Node => "Any move removes all of a complete graph.",
            Rule::Arc => {
                "A complete graph lasts for half as many moves as it has vertices, whatever is played."
            }
        };
        let facts = [
            (has(Shape::Path) || has(Shape::Cycle))
                .then(|| format!("A path is a heap of {heap}, whose values repeat with period {PERIOD}.")),
            has(Shape::Cycle).then(|| "Every move on a cycle leaves the same path.".to_owned()),
            has(Shape::Complete).then(|| complete.to_owned()),
        ];
        let values = self.components.iter().take(20).map(|&(shape, vertices)| {
            let noun = ["path", "cycle", "complete graph"][shape as usize];
            format!(
                "the {noun} of {} has the value {}",
                crate::util::words::count(vertices as u64),
                self.value_of(shape, vertices)
            )
        });
        let values = match self.components.len() {
            0 => return "No move is left.".to_owned(),
            1 => format!("Here {}.", listed(values, "and")),
            parts => format!(
                "Here {}. The nim-sum of the {} is {}.",
                shortened(&listed(values, "and"), 300),
                counted(parts as u64, "value"),
                self.value
            ),
        };
        facts.into_iter().flatten().chain([values]).join(" ")
    }
}

#[cfg(test)]
mod tests {
    /// By Guy and Smith's theorem, so many values prove the period.
    #[test]
    fn the_period_holds() {
        let heaps = 2 * (super::PREPERIOD + super::PERIOD) + 4;
        assert_eq!((0..heaps).map(super::dawson).collect::<Vec<_>>(), super::dawson_values(heaps));
    }
}
