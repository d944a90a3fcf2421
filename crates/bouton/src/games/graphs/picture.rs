//! The lines of a drawn graph: straight where they can be, and bent round vertices and each other where not.

use std::f64::consts::TAU;

use super::graph::Graph;
use crate::model::scene::Scene;

type Point = [f64; 2];

/// How near an edge may pass to a vertex that is not its own.
const CLEARANCE: f64 = 0.5;
const BEND: f64 = 0.45;
const SEGMENTS: usize = 12;

/// Whether a scene has room for all of a graph, and for so many more shapes.
pub(super) fn fits(graph: &Graph, more: usize) -> bool {
    graph.vertices() + graph.edges().len() + more <= Scene::MAX_TOKENS
}

/// The line of an edge, given how many before it have the same ends. `others` are the points to keep clear of.
pub(super) fn line(from: Point, to: Point, earlier: usize, others: &[Point]) -> Vec<Point> {
    if from == to {
        let radius = 0.45 + 0.2 * earlier as f64;
        let on_loop = |step: usize| {
            // It leans aside, clear of an edge that goes straight up.
            let angle = TAU * (0.375 + step as f64 / (2 * SEGMENTS) as f64);
            [
                from[0] + radius * (0.5f64.sqrt() + angle.cos()),
                from[1] + radius * (angle.sin() - 0.5f64.sqrt()),
            ]
        };
        return [from].into_iter().chain((1..2 * SEGMENTS).map(on_loop)).chain([to]).collect();
    }
    let is_clear = |line: &Vec<Point>| {
        let is_near = |&other: &Point| line.windows(2).any(|ends| gap(other, ends[0], ends[1]) < CLEARANCE);
        !others.iter().filter(|&&other| other != from && other != to).any(is_near)
    };
    // 0, 1, -1, 2, -2 and so on. An edge that has no clear way nearby stays in its first.
    let curve = |index: usize| {
        bent(from, to, BEND * index.div_ceil(2) as f64 * if index % 2 == 1 { 1.0 } else { -1.0 })
    };
    (0..earlier + 8).map(curve).filter(is_clear).nth(earlier).unwrap_or_else(|| curve(earlier))
}

/// A parabola whose middle lies so far aside.
fn bent(from: Point, to: Point, aside: f64) -> Vec<Point> {
    if aside == 0.0 {
        return vec![from, to];
    }
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let inner = (1..SEGMENTS).map(|step| {
        let share = step as f64 / SEGMENTS as f64;
        let off = 4.0 * share * (1.0 - share) * aside / dx.hypot(dy);
        [from[0] + share * dx - off * dy, from[1] + share * dy + off * dx]
    });
    [from].into_iter().chain(inner).chain([to]).collect()
}

/// The distance from a point to a segment.
fn gap(point: Point, from: Point, to: Point) -> f64 {
    let ([dx, dy], [x, y]) = ([to[0] - from[0], to[1] - from[1]], [point[0] - from[0], point[1] - from[1]]);
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - share * dx).hypot(y - share * dy)
}
