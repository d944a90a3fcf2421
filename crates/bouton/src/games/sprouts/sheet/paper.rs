//! Spots and lines with their coordinates, and how they are made smooth and moved apart without ever crossing.
//!
//! As in Bertault's PrEd, no point moves by as much as half its distance to a segment, and neither does that segment.

use itertools::Itertools;

use super::map::Dart;

pub(super) type Point = [f64; 2];

/// How far lines push each other away, where a token is one unit wide.
const REACH: f64 = 1.3;
const PUSH: f64 = 0.16;
const TENSION: f64 = 0.55;
/// Spots give way more slowly than lines, so that a player can follow them.
const SPOT_MOBILITY: f64 = 0.25;
const LINE_MOBILITY: f64 = 0.45;
const LONGEST_STEP: f64 = 0.25;
const LONGEST_SEGMENT: f64 = 1.0;
const SHORTEST_SEGMENT: f64 = 0.45;
const FEWEST_BENDS: usize = 3;

#[derive(Clone)]
pub(super) struct Line {
    pub ends: [usize; 2],
    /// There is at least one.
    pub bends: Vec<Point>,
}

#[derive(Clone)]
pub(super) struct Paper {
    pub spots: Vec<Point>,
    pub lines: Vec<Line>,
}

pub(super) fn distance(one: Point, other: Point) -> f64 {
    ((one[0] - other[0]).powi(2) + (one[1] - other[1]).powi(2)).sqrt()
}

fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// How far along a segment its nearest point to another lies, from 0 to 1.
fn nearest(point: Point, from: Point, to: Point) -> f64 {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    (((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0)
}

/// Positive if the way through three points turns from the x-axis towards the y-axis.
pub(super) fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

impl Paper {
    pub(super) fn path(&self, line: &Line) -> Vec<Point> {
        [&[self.spots[line.ends[0]]], &line.bends[..], &[self.spots[line.ends[1]]]].concat()
    }

    /// The path with its corners cut off, as Chaikin does.
    pub(super) fn smooth_path(&self, line: &Line) -> Vec<Point> {
        let path = self.path(line);
        let inner =
            path.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| between(pair[0], pair[1], share)));
        [path[0]].into_iter().chain(inner).chain([path[path.len() - 1]]).collect()
    }

    pub(super) fn dart(&self, dart: Dart) -> Vec<Point> {
        let mut path = self.path(&self.lines[dart / 2]);
        if dart % 2 == 1 {
            path.reverse();
        }
        path
    }

    /// Draws a line, and then puts a new spot half way along it.
    pub(super) fn sprout(&mut self, ends: [usize; 2], bends: Vec<Point>) {
        self.lines.push(Line { ends, bends });
        let line = self.lines.len() - 1;
        self.space_evenly(line);
        // A loop without a second spot would shrink to nothing.
        let is_long = |paper: &Self| {
            paper.path(&paper.lines[line]).windows(2).map(|pair| distance(pair[0], pair[1])).sum::<f64>()
                > 4.0 * REACH
        };
        for _ in 0..12 {
            is_long(self).then(|| self.relax(3));
        }
        let half = self.lines[line].bends.len() / 2;
        let mut later = self.lines[line].bends.split_off(half);
        self.lines[line].ends[1] = self.spots.len();
        self.spots.push(later.remove(0));
        self.lines.push(Line { ends: [self.spots.len() - 1, ends[1]], bends: later });
        self.relax(60);
    }

    pub(super) fn relax(&mut self, rounds: usize) {
        for round in 0..rounds {
            if round % 3 == 0 {
                (0..self.lines.len()).for_each(|line| self.space_evenly(line));
            }
            self.step();
        }
    }

    /// Drops bends that are close together, where nothing lies in the triangle that the line gives up, and adds some to
    /// long segments.
    fn space_evenly(&mut self, line: usize) {
        let mut path = self.path(&self.lines[line]);
        let mut at = 1;
        while at + 1 < path.len() && path.len() > FEWEST_BENDS + 2 {
            let [a, b, c] = [path[at - 1], path[at], path[at + 1]];
            let is_inside = |&point: &Point| {
                let is_near = distance(point, b) < LONGEST_SEGMENT && ![a, b, c].contains(&point);
                is_near
                    && [turn(a, b, point), turn(b, c, point), turn(c, a, point)]
                        .map(|turn| turn < 0.0)
                        .iter()
                        .all_equal()
            };
            let others = self
                .lines
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != line)
                .flat_map(|(_, other)| &other.bends);
            if distance(a, b) + distance(b, c) < 2.0 * SHORTEST_SEGMENT
                && !others.chain(&self.spots).chain(&path).any(is_inside)
            {
                path.remove(at);
            }
            at += 1;
        }
        let fewest = (FEWEST_BENDS + 1).div_ceil(path.len() - 1);
        let pieces = |pair: &[Point]| {
            let ([from, to], count) = (
                [pair[0], pair[1]],
                ((distance(pair[0], pair[1]) / LONGEST_SEGMENT).ceil() as usize).max(fewest),
            );
            (0..count).map(move |piece| between(from, to, piece as f64 / count as f64))
        };
        self.lines[line].bends = path.windows(2).flat_map(pieces).skip(1).collect();
    }

    fn step(&mut self) {
        let mut points = self.spots.clone();
        // Each point with its line and its place along that, and each segment with the same.
        let (mut places, mut segments) = (vec![(usize::MAX, 0); points.len()], Vec::new());
        for (index, line) in self.lines.iter().enumerate() {
            let indices = [line.ends[0]]
                .into_iter()
                .chain(points.len()..points.len() + line.bends.len())
                .chain([line.ends[1]]);
            segments.extend(
                indices.tuple_windows().enumerate().map(|(place, (from, to))| ([from, to], index, place)),
            );
            places.extend((1..=line.bends.len()).map(|place| (index, place)));
            points.extend(&line.bends);
        }
        let (mut forces, mut limits) = (vec![[0.0; 2]; points.len()], vec![LONGEST_STEP; points.len()]);
        let mut pull = |point: usize, towards: Point, from: Point, strength: f64| {
            (0..2).for_each(|axis| forces[point][axis] += strength * (towards[axis] - from[axis]));
        };
        let order = (0..points.len()).sorted_by(|&a, &b| points[a][0].total_cmp(&points[b][0])).collect_vec();
        for &([from, to], line, place) in &segments {
            pull(from, points[to], points[from], TENSION);
            pull(to, points[from], points[to], TENSION);
            let (left, right) =
                (points[from][0].min(points[to][0]) - REACH, points[from][0].max(points[to][0]) + REACH);
            let near = order[order.partition_point(|&it| points[it][0] < left)..]
                .iter()
                .take_while(|&&it| points[it][0] <= right);
            for &point in near.filter(|&&point| point != from && point != to) {
                let share = nearest(points[point], points[from], points[to]);
                let foot = between(points[from], points[to], share);
                let gap = distance(points[point], foot);
                if gap >= REACH {
                    continue;
                }
                [point, from, to].into_iter().for_each(|it| limits[it] = f64::min(limits[it], 0.4 * gap));
                // A line does not push its own neighbouring points, or it would grow without end.
                let (ends, last) = (self.lines[line].ends, self.lines[line].bends.len());
                let is_own = (places[point].0 == line && places[point].1.abs_diff(place) <= 3)
                    || (point == ends[0] && place <= 2)
                    || (point == ends[1] && place + 2 >= last);
                if !is_own {
                    let weight = distance(points[from], points[to]).max(SHORTEST_SEGMENT)
                        * if point < self.spots.len() { 3.0 } else { 1.0 };
                    let strength = PUSH * weight * (REACH - gap) / gap.max(1e-9) / gap.max(0.25);
                    pull(point, points[point], foot, strength);
                    pull(from, foot, points[point], strength * (1.0 - share));
                    pull(to, foot, points[point], strength * share);
                }
            }
        }
        let spots = self.spots.len();
        for (one, other) in (0..spots).tuple_combinations() {
            let gap = distance(points[one], points[other]);
            let strength = (1.8 * REACH - gap).max(0.0) / gap;
            pull(one, points[one], points[other], strength);
            pull(other, points[other], points[one], strength);
        }
        let moving = self.spots.iter_mut().chain(self.lines.iter_mut().flat_map(|line| &mut line.bends));
        for (index, (point, (force, limit))) in moving.zip(forces.into_iter().zip(limits)).enumerate() {
            let scale = f64::min(
                if index < spots { SPOT_MOBILITY } else { LINE_MOBILITY },
                limit / distance(force, [0.0; 2]).max(1e-12),
            );
            *point = [0, 1].map(|axis| point[axis] + scale * force[axis]);
        }
    }
}
