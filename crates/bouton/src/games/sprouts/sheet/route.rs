//! Finds the way for a new line, through a triangulation of the room between the lines that are there.
//!
//! A line that divides a region must leave each other boundary on a given side. Those are first tied to their side by
//! tethers, which are lines that are rubbed out afterwards. Then any way between the two ends will do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::map::{Corner, Map, Stroke};
use super::paper::{Paper, Point, distance};

/// The room that is left round the drawing.
const MARGIN: f64 = 3.0;

type Mesh = ConstrainedDelaunayTriangulation<Point2<f64>>;
type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

/// An angle at a point, from the segment towards another point on to the next segment. With none, it is all round.
#[derive(Clone, Copy)]
pub(super) struct Port(Point, Option<Point>);

pub(super) struct Router<'a> {
    paper: &'a Paper,
    mesh: Mesh,
    /// False if rounding has made two lines touch.
    is_sound: bool,
}

fn point(vertex: Point2<f64>) -> Point {
    [vertex.x, vertex.y]
}

fn middle(edge: Edge<'_>) -> Point {
    point(edge.center())
}

/// The centre of the triangle to the left of an edge.
fn centre(edge: Edge<'_>) -> Point {
    let corners = [edge.from(), edge.to(), edge.next().to()].map(|corner| point(corner.position()));
    [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0)
}

impl<'a> Router<'a> {
    pub(super) fn new(paper: &'a Paper) -> Self {
        let mut router = Self { paper, mesh: Mesh::new(), is_sound: true };
        let points = paper.spots.iter().chain(paper.lines.iter().flat_map(|line| &line.bends));
        let [(left, right), (top, bottom)] =
            [0, 1].map(|axis| points.clone().map(|at| at[axis]).minmax().into_option().unwrap_or_default());
        // Points along the frame keep a way round the outside near the drawing.
        let along = |from: f64, to: f64| {
            (0..=4).map(move |step| from - MARGIN + f64::from(step) / 4.0 * (to - from + 2.0 * MARGIN))
        };
        let frame = along(left, right).enumerate().cartesian_product(along(top, bottom).enumerate());
        let frame = frame
            .filter(|((across, _), (down, _))| across % 4 == 0 || down % 4 == 0)
            .map(|((_, x), (_, y))| [x, y]);
        frame.chain(paper.spots.iter().copied()).for_each(|at| router.add(&[at]));
        paper.lines.iter().for_each(|line| router.add(&paper.path(line)));
        router
    }

    fn add(&mut self, path: &[Point]) {
        let mut last = None;
        for &[x, y] in path {
            let vertex = self.mesh.insert(spade::mitigate_underflow(Point2::new(x, y))).ok();
            let is_joined = |(from, to)| !self.mesh.try_add_constraint(from, to).is_empty();
            self.is_sound &= vertex.is_some() && last.zip(vertex).is_none_or(is_joined);
            last = vertex;
        }
    }

    fn vertex(&self, [x, y]: Point) -> Option<FixedVertexHandle> {
        Some(self.mesh.locate_vertex(spade::mitigate_underflow(Point2::new(x, y)))?.fix())
    }

    pub(super) fn port(&self, corner: Corner) -> Port {
        Port(self.paper.spots[corner.spot], corner.leaving.map(|dart| self.paper.dart(dart)[1]))
    }

    /// The left side of the lines that leave these corners, or the corner itself if it has no line.
    fn sides(&self, corners: &[Corner]) -> Vec<Port> {
        let side = |&corner: &Corner| match corner.leaving {
            Some(dart) => {
                self.paper.dart(dart)[1..].windows(2).map(|pair| Port(pair[0], Some(pair[1]))).collect()
            }
            None => vec![self.port(corner)],
        };
        corners.iter().flat_map(side).collect()
    }

    /// The edges from a port's point that have one of its triangles to their left.
    fn edges(&self, Port(at, towards): Port) -> Vec<Edge<'_>> {
        let first = self.vertex(at).and_then(|from| match towards {
            Some(towards) => self.mesh.get_edge_from_neighbors(from, self.vertex(towards)?),
            None => self.mesh.vertex(from).out_edge(),
        });
        let is_within =
            |edge: &Edge<'_>| Some(*edge) != first && (towards.is_none() || !edge.is_constraint_edge());
        std::iter::successors(first, |edge| Some(edge.ccw()).filter(is_within)).collect()
    }

    /// A short way from any of some ports to any of some others, by Dijkstra's search, with the index of its last port.
    fn way(&self, starts: &[Port], goals: &[Port]) -> Option<(Vec<Point>, usize)> {
        let mut goal_in = vec![None; self.mesh.num_all_faces()];
        for (index, &goal) in goals.iter().enumerate() {
            self.edges(goal).iter().for_each(|edge| goal_in[edge.face().index()] = Some(index));
        }
        // Each step is a point, the edge with its triangle on the left, and the step before.
        let (mut steps, mut queue) = (Vec::new(), BinaryHeap::new());
        for &start in starts {
            for edge in self.edges(start) {
                queue.push(Reverse((0u64, steps.len())));
                steps.push((start.0, edge, None));
            }
        }
        let mut is_passed = vec![false; goal_in.len()];
        while let Some(Reverse((cost, step))) = queue.pop().filter(|_| self.is_sound) {
            let (at, edge, before) = steps[step];
            if edge.face().is_outer() || std::mem::replace(&mut is_passed[edge.face().index()], true) {
                continue;
            } else if let Some(goal) = goal_in[edge.face().index()] {
                let back = std::iter::successors(Some(step), |&step| steps[step].2).map(|step| steps[step].0);
                let mut way = [goals[goal].0, centre(edge)].into_iter().chain(back).collect_vec();
                // The first triangle is entered by its centre too, since its next edge may start at the same point.
                let first = std::iter::successors(before, |&step| steps[step].2).last();
                first.into_iter().for_each(|first| way.insert(way.len() - 1, centre(steps[first].1)));
                way.reverse();
                return Some((way, goal));
            }
            for exit in [edge, edge.next(), edge.prev()].into_iter().filter(|exit| !exit.is_constraint_edge())
            {
                // A narrow gap costs more, so that lines keep apart where they can.
                let length = distance(at, middle(exit)) * (1.0 + 1.0 / exit.length_2().sqrt().max(1e-3));
                queue.push(Reverse((cost + (1e6 * length) as u64, steps.len())));
                steps.push((middle(exit), exit.rev(), Some(step)));
            }
        }
        None
    }

    /// The bends of a line between two ports that may pass all else on either side.
    pub(super) fn direct(&self, [from, to]: [Port; 2]) -> Option<Vec<Point>> {
        let (way, _) = self.way(&[from], &[to])?;
        Some(way[1..way.len() - 1].to_vec())
    }

    /// Draws a short line into a port. Gives the port that then starts with it, and that of its tip.
    fn stub(&mut self, port: Port) -> Option<[Port; 2]> {
        let widest = self
            .edges(port)
            .into_iter()
            .max_by(|one, other| one.next().length_2().total_cmp(&other.next().length_2()));
        let tip = centre(widest?);
        self.add(&[port.0, tip]);
        Some([Port(port.0, Some(tip)), Port(tip, None)])
    }

    /// The bends of the line of a move.
    pub(super) fn stroke(mut self, map: &Map, stroke: &Stroke) -> Option<Vec<Point>> {
        let ([(own, first), (other, second)], boundaries) = (stroke.ends, &map.regions[stroke.region]);
        let mut ends = map.corners(stroke).map(|corner| self.port(corner));
        if own != other {
            return self.direct(ends);
        }
        let ring = &boundaries[own];
        let mut sides =
            [self.sides(&ring[first..second]), self.sides(&[&ring[second..], &ring[..first]].concat())];
        // Where a side has no line yet, a stub stands in for it.
        if ends[1].1.is_none() {
            let [port, tip] = self.stub(ends[1])?;
            (ends[1], sides[1]) = (port, vec![tip]);
        }
        if first == second {
            let [port, tip] = self.stub(ends[1])?;
            (ends[0], sides[0]) = (port, vec![tip]);
        }
        let mut loose = (0..boundaries.len()).filter(|&other| other != own).collect_vec();
        for (mut tied, is_enclosed) in sides.into_iter().zip([true, false]) {
            loop {
                let wanted = loose.iter().filter(|other| stroke.enclosed.contains(other) == is_enclosed);
                let (owners, goals): (Vec<usize>, Vec<Port>) = wanted
                    .flat_map(|&other| {
                        self.sides(&boundaries[other]).into_iter().map(move |port| (other, port))
                    })
                    .unzip();
                if goals.is_empty() {
                    break;
                }
                let (tether, goal) = self.way(&tied, &goals)?;
                self.add(&tether);
                tied.extend(self.sides(&boundaries[owners[goal]]));
                loose.retain(|&other| other != owners[goal]);
            }
        }
        self.direct(ends)
    }
}
