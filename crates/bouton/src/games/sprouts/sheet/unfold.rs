//! From a position in canonical form to a drawing of it.
//!
//! The form has no dead spots, so all that lies between two corners of a boundary is drawn as one dead *junction*.

use std::f64::consts::TAU;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::super::drawing::Land;
use super::super::{Sprouts, lands, planarity};
use super::map::{Corner, Dart, Map};
use super::paper::{Line, Paper};
use super::route::{Port, Router};

const SPACING: f64 = 2.0;

/// Lines that are put together from the walks round their regions.
#[derive(Default)]
struct Walks {
    /// For each dart, the one that follows it round the region on its left.
    next: Vec<Dart>,
    /// For each dart that leaves a spot, that spot. The others leave junctions.
    spots: Vec<Option<usize>>,
}

impl Walks {
    /// A line from a spot or a junction. Gives the dart that leaves there.
    fn line(&mut self, from: Option<usize>, to: Option<usize>) -> Dart {
        self.next.extend([self.next.len() + 1, self.next.len()]);
        self.spots.extend([from, to]);
        self.next.len() - 2
    }

    fn close(&mut self, walk: &[Dart]) {
        walk.iter().circular_tuple_windows().for_each(|(&dart, &next)| self.next[dart] = next);
    }
}

pub(super) struct Unfolded {
    pub map: Map,
    /// The two ends of each line. Lines that only hold the parts of the drawing in place come after those of the map.
    ends: Vec<[usize; 2]>,
    /// For each dart, the next one at its spot, turning away from the region on its left.
    clockwise: Vec<Dart>,
}

impl Unfolded {
    /// The living spots get the first numbers.
    pub(super) fn new(position: &Sprouts) -> Option<Self> {
        let (mut lives, mut regions) = (Vec::new(), Vec::new());
        let mut first_regions = Vec::new();
        for symbols in lands(&position.0) {
            let (own, mut boundaries) = Land::new(&symbols[..symbols.len() - 1]).boundaries();
            let reversals = planarity::reversals(&boundaries)?;
            boundaries
                .iter_mut()
                .zip(reversals)
                .filter(|(_, is_reversed)| *is_reversed)
                .for_each(|((_, spots), _)| spots.reverse());
            first_regions.push(regions.len());
            let renumbered =
                |(_, spots): &(usize, Vec<usize>)| spots.iter().map(|spot| spot + lives.len()).collect_vec();
            regions.extend(
                boundaries
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|region| region.iter().map(renumbered).collect_vec()),
            );
            lives.extend(own);
        }
        let (mut walks, mut leaving) = (Walks::default(), vec![Vec::new(); lives.len()]);
        let corners = regions.iter().flatten().flatten().copied().counts();
        let mut walk = |spots: &Vec<usize>| {
            let mut darts = Vec::new();
            for &spot in spots.iter().filter(|&&spot| lives[spot] < 3) {
                let own = &mut leaving[spot];
                if own.is_empty() {
                    own.extend((lives[spot]..3).map(|_| walks.line(Some(spot), None)));
                }
                // The second corner of a spot lies on the other side of its lines. With none, that side is dead.
                own.reverse();
                darts.extend([own[0] ^ 1, own[own.len() - 1]]);
                if own.len() == 2 && corners[&spot] == 1 {
                    walks.close(&[own[1] ^ 1, own[0]]);
                }
            }
            walks.close(&darts);
            if darts.is_empty() { Err(spots[0]) } else { Ok(darts) }
        };
        let mut regions =
            regions.iter().map(|region| region.iter().map(&mut walk).collect_vec()).collect_vec();
        // Each land lies within a dead loop of its own.
        if first_regions.len() > 1 {
            let loops = first_regions.iter().map(|_| walks.line(None, None)).collect_vec();
            for (&region, &dart) in first_regions.iter().zip(&loops) {
                [dart, dart + 1].into_iter().for_each(|side| walks.close(&[side]));
                regions[region].push(Ok(vec![dart]));
            }
            regions.push(loops.into_iter().map(|dart| Ok(vec![dart + 1])).collect());
        }
        Some(Self::of_walks(walks, lives, &regions))
    }

    /// A boundary is its darts, or else its lone spot.
    fn of_walks(walks: Walks, mut lives: Vec<u8>, regions: &[Vec<Result<Vec<Dart>, usize>>]) -> Self {
        let mut clockwise = (0..walks.next.len()).map(|dart| walks.next[dart ^ 1]).collect_vec();
        let mut spots = walks.spots;
        for mut dart in 0..spots.len() {
            let junction = spots[dart].is_none().then_some(lives.len());
            while spots[dart].is_none() {
                spots[dart] = junction;
                dart = clockwise[dart];
            }
            lives.extend(junction.map(|_| 0));
        }
        let mut spots = spots.into_iter().flatten().collect_vec();
        let corners = |boundary: &Result<Vec<Dart>, usize>| match boundary {
            Ok(darts) => {
                darts.iter().map(|&dart| Corner { spot: spots[dart], leaving: Some(dart) }).collect_vec()
            }
            &Err(spot) => vec![Corner { spot, leaving: None }],
        };
        let mut regions = regions.iter().map(|region| region.iter().map(corners).collect_vec()).collect_vec();
        let lines = spots.len() / 2;
        for region in &regions {
            let mut ports = region.iter().map(|boundary| boundary[0]).collect_vec();
            for other in 1..ports.len() {
                for end in [0, other] {
                    let (port, dart) = (&mut ports[end], spots.len());
                    let before =
                        port.leaving.and_then(|leaving| clockwise.iter().position(|&it| it == leaving));
                    before.into_iter().for_each(|before| clockwise[before] = dart);
                    clockwise.push(port.leaving.replace(dart).unwrap_or(dart));
                    spots.push(port.spot);
                }
            }
        }
        regions
            .iter_mut()
            .for_each(|region| region.retain(|corners| corners.iter().any(|it| lives[it.spot] > 0)));
        Self {
            map: Map { lives, lines, regions },
            ends: spots.into_iter().tuples::<(_, _)>().map(Into::into).collect(),
            clockwise,
        }
    }

    pub(super) fn draw(&self) -> Option<Paper> {
        let count = self.map.lives.len();
        if self.map.lines == 0 {
            let radius = if count == 1 { 0.0 } else { 1.5 / (TAU / 2.0 / count as f64).sin() };
            let angles = (0..count)
                .map(|spot| TAU * spot as f64 / count as f64 - if count == 2 { TAU / 4.0 } else { 0.0 });
            return Some(Paper {
                spots: angles.map(|angle| [radius * angle.sin(), -radius * angle.cos()]).collect(),
                lines: Vec::new(),
            });
        }
        let mut joined = UnionFind::<usize>::new(count);
        let is_in_tree = self.ends.iter().map(|&[one, other]| joined.union(one, other)).collect_vec();
        let mut paper = Paper { spots: vec![[0.0; 2]; count], lines: Vec::new() };
        self.place(self.ends[0][0], 0, (0, &mut 0.0), &is_in_tree, &mut paper.spots);
        // For each line, its number among those that are on the paper so far.
        let mut drawn = vec![None; self.ends.len()];
        for line in (0..self.ends.len()).sorted_by_key(|&line| !is_in_tree[line]) {
            let (ends, router) = (self.ends[line], Router::new(&paper));
            let port = |dart: Dart| {
                let onward = std::iter::successors(Some(dart), |&it| {
                    Some(self.clockwise[it]).filter(|&it| it != dart)
                });
                let leaving = onward.filter_map(|it| Some(2 * drawn[it / 2]? + it % 2)).next();
                router.port(Corner { spot: self.ends[dart / 2][dart % 2], leaving })
            };
            let ports: [Port; 2] = [2 * line, 2 * line + 1].map(port);
            let bends = match is_in_tree[line] {
                true => vec![
                    [0, 1].map(|axis| f64::midpoint(paper.spots[ends[0]][axis], paper.spots[ends[1]][axis])),
                ],
                false => router.direct(ports)?,
            };
            drawn[line] = Some(paper.lines.len());
            paper.lines.push(Line { ends, bends });
            if !is_in_tree[line] {
                paper.relax(8);
            }
        }
        paper.lines =
            drawn[..self.map.lines].iter().flatten().map(|&line| paper.lines[line].clone()).collect();
        paper.relax(200);
        Some(paper)
    }

    /// Sets a spot below its parent and above its children, which follow each other in the order of their darts.
    fn place(
        &self,
        spot: usize,
        first: Dart,
        (depth, right): (usize, &mut f64),
        is_in_tree: &[bool],
        places: &mut [[f64; 2]],
    ) {
        let left = *right;
        let darts =
            std::iter::successors(Some(first), |&it| Some(self.clockwise[it]).filter(|&it| it != first));
        for dart in darts.skip(usize::from(depth > 0)).filter(|dart| is_in_tree[dart / 2]) {
            self.place(self.ends[dart / 2][1 - dart % 2], dart ^ 1, (depth + 1, right), is_in_tree, places);
        }
        *right = right.max(left + SPACING);
        // Going from left to right is clockwise where y grows, since angles are counted from the x-axis to the y-axis.
        places[spot] = [f64::midpoint(left, *right), SPACING * depth as f64];
    }
}
