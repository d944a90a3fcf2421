//! Where the vertices of a graph are drawn. The same graph always gets the same places.

use std::f64::consts::TAU;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::graph::Graph;

/// The distance between neighbours, where a token is one unit wide.
pub(super) const SPACING: f64 = 1.7;
const ROUNDS: usize = 120;
/// The least distance between any two vertices.
const CLEARANCE: f64 = 1.1;

fn distance(one: [f64; 2], other: [f64; 2]) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

/// Each component is laid out on its own, and they are set in lines like words.
pub(super) fn spread(graph: &Graph) -> Vec<[f64; 2]> {
    let (mut places, mut seen) =
        (vec![[0.0; 2]; graph.vertices()], FixedBitSet::with_capacity(graph.vertices()));
    let width = SPACING * (1.5 * graph.vertices() as f64).sqrt().max(4.0);
    let (mut corner, mut bottom) = ([0.0; 2], 0.0);
    while let Some(start) = seen.zeroes().next() {
        let vertices = graph.reach(start, &mut seen, |_, _| true);
        let own = by_stress(graph, &vertices);
        let [(left, right), (top, low)] =
            [0, 1].map(|axis| own.iter().map(|at| at[axis]).minmax().into_option().unwrap_or_default());
        if corner[0] > 0.0 && corner[0] + right - left > width {
            corner = [0.0, bottom + SPACING];
        }
        for (&vertex, [x, y]) in vertices.iter().zip(own) {
            places[vertex] = [corner[0] + x - left, corner[1] + y - top];
        }
        corner[0] += right - left + SPACING;
        bottom = f64::max(bottom, corner[1] + low - top);
    }
    places
}

/// Stress majorization (Gansner, Koren and North): distances on the page follow those in the graph.
fn by_stress(graph: &Graph, vertices: &[usize]) -> Vec<[f64; 2]> {
    let steps_from = |&start: &usize| {
        let steps = depths(graph, start);
        vertices.iter().map(|&vertex| SPACING * steps[vertex] as f64).collect_vec()
    };
    let ideal = vertices.iter().map(steps_from).collect_vec();
    let count = vertices.len();
    // The start has two far vertices on each axis, and a slight spiral that parts vertices which are alike.
    let farthest =
        |score: &dyn Fn(usize) -> f64| (0..count).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0);
    let east = farthest(&|it| ideal[0][it]);
    let west = farthest(&|it| ideal[east][it]);
    let north = farthest(&|it| ideal[east][it].min(ideal[west][it]));
    let south = farthest(&|it| ideal[north][it] + ideal[east][it].min(ideal[west][it]));
    let start = |it: usize| {
        let angle = TAU * 0.382 * it as f64;
        [
            ideal[west][it] - ideal[east][it] + 0.3 * angle.cos(),
            ideal[north][it] - ideal[south][it] + 0.3 * angle.sin(),
        ]
    };
    let mut places = (0..count).map(start).collect_vec();
    for moved in (0..count).cycle().take(if count > 1 { ROUNDS * count } else { 0 }) {
        let (mut sum, mut weights) = ([0.0; 2], 0.0);
        for other in (0..count).filter(|&other| other != moved) {
            let (wanted, actual) = (ideal[moved][other], distance(places[moved], places[other]).max(1e-6));
            for (axis, sum) in sum.iter_mut().enumerate() {
                *sum += (places[other][axis] + wanted * (places[moved][axis] - places[other][axis]) / actual)
                    / (wanted * wanted);
            }
            weights += 1.0 / (wanted * wanted);
        }
        places[moved] = sum.map(|sum| sum / weights);
    }
    let nearest = places
        .iter()
        .tuple_combinations()
        .map(|(&one, &other)| distance(one, other))
        .fold(CLEARANCE, f64::min);
    let scale = (CLEARANCE / nearest).min(4.0);
    places.into_iter().map(|at| at.map(|it| it * scale)).collect()
}

/// The fewest edges from one vertex to each that it reaches.
pub(super) fn depths(graph: &Graph, start: usize) -> Vec<usize> {
    let mut depths = vec![usize::MAX; graph.vertices()];
    for vertex in graph.reach(start, &mut FixedBitSet::with_capacity(graph.vertices()), |_, _| true) {
        let nearest = graph.around(vertex).map(|(_, other)| depths[other]).min();
        depths[vertex] = if vertex == start { 0 } else { nearest.unwrap_or(0).saturating_add(1) };
    }
    depths
}

/// Vertices in rows by their levels, from 0 at the top, each near its neighbours in the rows above.
pub(super) fn layered(graph: &Graph, levels: &[usize]) -> Vec<[f64; 2]> {
    let mut places = vec![[0.0; 2]; graph.vertices()];
    for (level, row) in (0..graph.vertices()).into_group_map_by(|&vertex| levels[vertex]).into_iter().sorted()
    {
        let wanted = |vertex: usize| {
            let above = graph.around(vertex).filter(|&(_, other)| levels[other] < level);
            let (sum, count) =
                above.fold((0.0, 0.0), |(sum, count), (_, other)| (sum + places[other][0], count + 1.0));
            (sum / f64::max(count, 1.0), vertex)
        };
        let row = row.into_iter().map(wanted).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        // Each stands where it wants to or just after the one before, and then all move back by the mean excess.
        let mut least = f64::NEG_INFINITY;
        let push = |&(wanted, _): &(f64, usize)| {
            let x = wanted.max(least);
            least = x + SPACING;
            x
        };
        let pushed = row.iter().map(push).collect_vec();
        let excess =
            pushed.iter().zip(&row).map(|(x, (wanted, _))| x - wanted).sum::<f64>() / row.len() as f64;
        for (x, &(_, vertex)) in pushed.iter().zip(&row) {
            places[vertex] = [x - excess, SPACING * level as f64];
        }
    }
    places
}
