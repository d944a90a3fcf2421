//! Canonical labels and automorphisms, by McKay's nauty.
//!
//! Saved machines and checkpoints name positions by these labels, so a test holds them as they are.

use canonaut::structs::{SparseCanonautManager, SparseGraph};
use hashbrown::HashSet;

/// The largest graph that is labelled. The work cannot be interrupted, and some larger graphs would take seconds.
const MAX_VERTICES: usize = 400;
const MAX_EDGES: usize = 4_500;

fn is_labelled(colours: &[u32], edges: &[[u32; 2]]) -> bool {
    (2..=MAX_VERTICES).contains(&colours.len()) && edges.len() <= MAX_EDGES
}

fn sparse(vertices: usize, edges: &[[u32; 2]]) -> SparseGraph {
    let edges: Vec<(usize, usize)> = edges.iter().map(|&[from, to]| (from as usize, to as usize)).collect();
    SparseGraph::from_edges(vertices, &edges)
}

/// For each vertex, its place in an order that is the same for all graphs that are alike. Lower colours come first.
/// A graph that is too large keeps its order.
pub(super) fn canonical_places(colours: &[u32], edges: &[[u32; 2]]) -> Vec<u32> {
    let mut places: Vec<u32> = (0..colours.len() as u32).collect();
    if is_labelled(colours, edges) {
        let mut nauty = SparseCanonautManager::new(colours.len()).with_canonization();
        nauty.canonize_graph_with_generators(&sparse(colours.len(), edges), Some(colours), ignore);
        (0..).zip(nauty.labeling()).for_each(|(place, &vertex)| places[vertex as usize] = place);
    }
    places
}

fn ignore(_: &[u32]) {}

/// Up to `most` of the automorphisms that keep the colours, with the identity first.
pub(super) fn automorphisms(colours: &[u32], edges: &[[u32; 2]], most: usize) -> Vec<Vec<u32>> {
    let mut generators = Vec::new();
    if is_labelled(colours, edges) {
        let graph = sparse(colours.len(), edges);
        let add = |generator: &[u32]| generators.push(generator.to_vec());
        SparseCanonautManager::new(colours.len()).canonize_graph_with_generators(&graph, Some(colours), add);
    }
    let mut found = vec![(0..colours.len() as u32).collect::<Vec<_>>()];
    let (mut seen, mut next) = (HashSet::<Vec<u32>>::from_iter(found.clone()), 0);
    while next < found.len() && found.len() < most {
        for generator in &generators {
            let product: Vec<u32> = found[next].iter().map(|&vertex| generator[vertex as usize]).collect();
            if seen.insert(product.clone()) {
                found.push(product);
            }
        }
        next += 1;
    }
    found.truncate(most);
    found
}
