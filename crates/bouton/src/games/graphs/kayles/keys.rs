//! The components of a graph of up to 128 vertices as sets of bits, for general search.
//!
//! A key is a set of the graph's vertices: the least among the images of a component under the graph's symmetries.

use hashbrown::HashMap;
use itertools::Itertools;

use super::super::graph::Graph;
use super::super::symmetry::automorphisms;
use super::Rule;
use crate::engine::{KeyedRules, Options};
use crate::util::bits::Bits;
use crate::util::simd::Vectors;

/// Each symmetry costs a little for every move. A large graph with more is better served by canonical labels.
const MAX_SYMMETRIES: usize = 256;
const MAX_VERTICES_OF_ANY_SYMMETRY: usize = 32;

struct Sets<B> {
    rule: Rule,
    neighbours: Vec<B>,
    /// For each vertex, its image under each symmetry.
    images: Vec<B>,
    symmetries: usize,
    /// Sets of twins, which have the same neighbours apart from each other. Any of them is as good as another.
    twins: Vec<B>,
}

enum Width {
    Narrow(Sets<u64>),
    Wide(Sets<u128>),
}

pub(super) struct Masks {
    name: String,
    width: Width,
    vectors: Vectors,
}

impl Masks {
    pub(super) fn new(graph: &Graph, rule: Rule, name: impl FnOnce() -> String) -> Option<Self> {
        let width = match graph.vertices() {
            ..=64 => Width::Narrow(Sets::new(graph, rule)?),
            65..=128 => Width::Wide(Sets::new(graph, rule)?),
            _ => return None,
        };
        Some(Self { name: name(), width, vectors: Vectors::detect() })
    }

    pub(super) fn add_components(&self, vertices: u128, sum: &mut Options) {
        match &self.width {
            Width::Narrow(sets) => sets.add_sum(vertices as u64, sum),
            Width::Wide(sets) => sets.add_sum(vertices, sum),
        }
    }

    /// The least image of any set of vertices, unless some symmetries were left out.
    pub(super) fn least_image(&self, vertices: u128) -> Option<u128> {
        match &self.width {
            Width::Narrow(sets) => sets.least_image(vertices as u64),
            Width::Wide(sets) => sets.least_image(vertices),
        }
    }
}

impl KeyedRules for Masks {
    fn name(&self) -> &str {
        &self.name
    }

    fn options(&self, key: u128, options: &mut Options) {
        self.vectors.run(
            #[inline(always)]
            || match &self.width {
                Width::Narrow(sets) => sets.list(key as u64, options),
                Width::Wide(sets) => sets.list(key, options),
            },
        );
    }
}

/// The images of a component, from which those of the large parts that its moves leave differ little.
struct Images<B> {
    vertices: B,
    own: Vec<B>,
    scratch: Vec<B>,
}

impl<B: Bits> Images<B> {
    #[inline(always)]
    fn of(vertices: B, sets: &Sets<B>) -> Self {
        let mut own = vec![B::zero(); sets.symmetries];
        sets.toggle(vertices, &mut own);
        Self { vertices, scratch: own.clone(), own }
    }
}

impl<B: Bits> Sets<B> {
    fn new(graph: &Graph, rule: Rule) -> Option<Self> {
        let set = |vertex| graph.around(vertex).fold(B::zero(), |set, (_, other)| set | B::bit(other));
        let neighbours = (0..graph.vertices()).map(set).collect_vec();
        let mut alike = HashMap::<B, B>::new();
        for (vertex, &open) in neighbours.iter().enumerate() {
            // No open neighbourhood is a closed one, and no vertex has twins of both kinds.
            for around in [open, open | B::bit(vertex)] {
                let twins = alike.entry(around).or_insert(B::zero());
                *twins = *twins | B::bit(vertex);
            }
        }
        let twins = alike.into_values().filter(|twins| twins.count_ones() > 1).collect_vec();
        // Colours keep the twins of a set in their order, so that swapping them is not counted among the symmetries.
        let mut colours = vec![0; graph.vertices()];
        twins
            .iter()
            .flat_map(|twins| twins.ones().zip(0..))
            .for_each(|(vertex, rank)| colours[vertex] = rank);
        let edges = graph.edges().map(|ends| ends.map(|end| end as u32)).collect_vec();
        let symmetries = automorphisms(&colours, &edges, MAX_SYMMETRIES + 1);
        if symmetries.len() > MAX_SYMMETRIES && graph.vertices() > MAX_VERTICES_OF_ANY_SYMMETRY {
            return None;
        }
        let images = (0..graph.vertices())
            .flat_map(|vertex| symmetries.iter().map(move |images| B::bit(images[vertex] as usize)));
        Some(Self { rule, images: images.collect(), symmetries: symmetries.len(), neighbours, twins })
    }

    #[inline(always)]
    fn toggle(&self, vertices: B, images: &mut [B]) {
        for vertex in vertices.ones() {
            let own = &self.images[vertex * self.symmetries..][..self.symmetries];
            images.iter_mut().zip(own).for_each(|(image, &bit)| *image = *image ^ bit);
        }
    }

    #[inline(always)]
    fn key(&self, mut vertices: B, near: &mut Images<B>) -> B {
        for &twins in &self.twins {
            let first = twins.ones().take((vertices & twins).count_ones() as usize);
            vertices = first.fold(vertices & !twins, |set, vertex| set | B::bit(vertex));
        }
        if self.symmetries == 1 {
            return vertices;
        } else if (vertices ^ near.vertices).count_ones() < vertices.count_ones() {
            near.scratch.copy_from_slice(&near.own);
            self.toggle(vertices ^ near.vertices, &mut near.scratch);
        } else {
            near.scratch.fill(B::zero());
            self.toggle(vertices, &mut near.scratch);
        }
        near.scratch.iter().fold(vertices, |least, &image| least.min(image))
    }

    #[inline(always)]
    fn around(&self, vertices: B) -> B {
        vertices.ones().fold(B::zero(), |set, vertex| set | self.neighbours[vertex])
    }

    #[inline(always)]
    fn add_component(&self, vertices: B, near: &mut Images<B>, sum: &mut Options) {
        let moves = match self.rule {
            Rule::Node => vertices.count_ones(),
            Rule::Arc => {
                vertices.ones().map(|vertex| (self.neighbours[vertex] & vertices).count_ones()).sum::<u32>()
                    / 2
            }
        };
        match moves {
            0 => {}
            // Either move removes the other.
            1 | 2 => sum.add_value(1),
            _ => sum.add_part(self.key(vertices, near).into(), moves),
        }
    }

    /// Each component of `rest` has a vertex among `seeds`. So one that is found to have all the seeds is all the rest.
    #[inline(always)]
    fn add_components(&self, mut rest: B, mut seeds: B, near: &mut Images<B>, sum: &mut Options) {
        while !seeds.is_zero() {
            let (mut found, mut fresh) = (seeds.lowest(), seeds.lowest());
            while !fresh.is_zero() && seeds & found != seeds {
                fresh = self.around(fresh) & rest & !found;
                found = found | fresh;
            }
            let component = if seeds & found == seeds { rest } else { found };
            self.add_component(component, near, sum);
            (rest, seeds) = (rest ^ component, seeds & !component);
        }
    }

    fn least_image(&self, vertices: B) -> Option<u128> {
        (self.symmetries <= MAX_SYMMETRIES)
            .then(|| self.key(vertices, &mut Images::of(B::zero(), self)).into())
    }

    fn add_sum(&self, vertices: B, sum: &mut Options) {
        self.add_components(vertices, vertices, &mut Images::of(vertices, self), sum);
    }

    #[inline(always)]
    fn list(&self, key: B, options: &mut Options) {
        let vertices = key & B::truncated(u128::MAX.unbounded_shr(128 - self.neighbours.len() as u32));
        let mut near = Images::of(vertices, self);
        for vertex in vertices.ones() {
            let (own, others) = (B::bit(vertex), self.neighbours[vertex] & vertices);
            // A move on an edge takes one later neighbour, and a move on a vertex takes them all.
            let mut choices = if self.rule == Rule::Node { own } else { others & !(own - B::one()) };
            while !choices.is_zero() {
                let removed = own | if self.rule == Rule::Node { others } else { choices.lowest() };
                choices = choices ^ choices.lowest();
                let rest = vertices ^ removed;
                let seeds = if rest.count_ones() < 2 * removed.count_ones() {
                    rest
                } else {
                    self.around(removed) & rest
                };
                self.add_components(rest, seeds, &mut near, options);
                options.end_move();
            }
        }
    }
}
