//! A game of Sprouts as a plane map: which spots and lines lie round each region. It knows no coordinates.

use itertools::Itertools;

use super::super::canonical::Tidier;
use super::super::drawing::{Drawing, SPOTS};
use super::super::{BOUNDARY_END, REGION_END, Sprouts, lands};
use crate::util::rng::SeededRng;

/// More finds a wanted form more surely, and takes longer where there is none.
const MAX_REORDERINGS: usize = 200;

/// A line in one direction. Dart 2n runs along line n from its first end, and dart 2n + 1 runs back.
pub(super) type Dart = usize;

/// A place at a spot where a new line can start. The region lies to the left of the dart that leaves it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Corner {
    pub spot: usize,
    /// A spot without lines has none.
    pub leaving: Option<Dart>,
}

pub(super) type Boundary = Vec<Corner>;

/// Boundaries without a living spot are left out, since they never matter again.
#[derive(Clone)]
pub(super) struct Map {
    pub lives: Vec<u8>,
    pub lines: usize,
    pub regions: Vec<Vec<Boundary>>,
}

/// A line that can be drawn.
#[derive(Clone)]
pub(super) struct Stroke {
    pub region: usize,
    /// The boundary of each end, and its place there. On one boundary, the first end does not come after the second.
    pub ends: [(usize, usize); 2],
    /// If it divides its region, the other boundaries that go with the corners between its ends.
    pub enclosed: Vec<usize>,
}

impl Map {
    /// Its position, as the first of its forms is `known`. Now and then a position has several forms, among which the
    /// order of its spots, regions and corners decides.
    pub(super) fn position(&self, known: impl Fn(&Sprouts) -> Option<Sprouts>) -> Sprouts {
        let mut numbers = (0..self.lives.len() as u8).collect_vec();
        let (first, mut rng, mut regions) = (self.form(&self.regions, &numbers), SeededRng::of(0, 0), None);
        let reordered = std::iter::repeat_with(|| {
            let regions: &mut Vec<Vec<Boundary>> = regions.get_or_insert_with(|| self.regions.clone());
            rng.shuffle(regions);
            for region in regions.iter_mut() {
                rng.shuffle(region);
                let is_mirrored = rng.happens(0.5);
                for boundary in region {
                    let turn = rng.index(boundary.len());
                    boundary.rotate_left(turn);
                    is_mirrored.then(|| boundary.reverse());
                }
            }
            rng.shuffle(&mut numbers);
            self.form(regions, &numbers)
        });
        known(&first)
            .or_else(|| reordered.take(MAX_REORDERINGS).find_map(|form| known(&form)))
            .unwrap_or(first)
    }

    fn form(&self, regions: &[Vec<Boundary>], numbers: &[u8]) -> Sprouts {
        let mut drawing = Drawing { marks: Vec::new(), lives: [0; SPOTS] };
        numbers
            .iter()
            .zip(&self.lives)
            .for_each(|(&number, &lives)| drawing.lives[usize::from(number)] = lives);
        for region in regions {
            for boundary in region {
                drawing
                    .marks
                    .extend(boundary.iter().map(|corner| numbers[corner.spot]).chain([BOUNDARY_END]));
            }
            drawing.marks.push(REGION_END);
        }
        let mut symbols = Vec::new();
        Tidier::default().write(&drawing, &mut symbols);
        Sprouts::of_lands(lands(&symbols))
    }

    pub(super) fn corners(&self, stroke: &Stroke) -> [Corner; 2] {
        stroke.ends.map(|(boundary, place)| self.regions[stroke.region][boundary][place])
    }

    fn living<'a>(&'a self, corners: &'a [Corner]) -> impl Iterator<Item = usize> {
        corners.iter().map(|corner| corner.spot).filter(|&spot| self.lives[spot] > 0)
    }

    /// Every line between two living spots. Of boundaries that are just alike, it goes round the first few.
    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for (region, boundaries) in self.regions.iter().enumerate() {
            let places = boundaries.iter().enumerate().flat_map(|(boundary, corners)| {
                corners
                    .iter()
                    .positions(|corner| self.lives[corner.spot] > 0)
                    .map(move |place| (boundary, place))
            });
            for ends in places.collect_vec().into_iter().combinations_with_replacement(2) {
                let stroke = Stroke { region, ends: [ends[0], ends[1]], enclosed: Vec::new() };
                let [from, to] = self.corners(&stroke);
                if from.spot == to.spot && self.lives[from.spot] < 2 {
                    continue;
                }
                let others =
                    (0..boundaries.len()).filter(|&other| ends[0].0 == ends[1].0 && other != ends[0].0);
                let kind =
                    |&other: &usize| if boundaries[other][0].leaving.is_none() { 0 } else { 1 + other };
                let kinds = others
                    .sorted_by_key(kind)
                    .chunk_by(kind)
                    .into_iter()
                    .map(|(_, alike)| alike.collect_vec())
                    .collect_vec();
                let choices = kinds
                    .iter()
                    .map(|alike| (0..=alike.len()).map(|taken| &alike[..taken]))
                    .multi_cartesian_product();
                strokes.extend(choices.map(|choice| Stroke { enclosed: choice.concat(), ..stroke.clone() }));
            }
        }
        strokes
    }

    /// For a line that divides its region, the other living spots that are on just one side, for each side.
    pub(super) fn sides(&self, stroke: &Stroke) -> Option<[Vec<usize>; 2]> {
        let ([(own, from), (other, to)], boundaries) = (stroke.ends, &self.regions[stroke.region]);
        let ends = self.corners(stroke).map(|corner| corner.spot);
        let side = |is_enclosed: bool| {
            let ring = &boundaries[own];
            let arc =
                if is_enclosed { ring[from..to].to_vec() } else { [&ring[to..], &ring[..from]].concat() };
            let others =
                (0..boundaries.len()).filter(|it| *it != own && stroke.enclosed.contains(it) == is_enclosed);
            let spots = self.living(&arc).chain(others.flat_map(|other| self.living(&boundaries[other])));
            spots.filter(|spot| !ends.contains(spot)).sorted().dedup().collect()
        };
        let [inner, outer]: [Vec<usize>; 2] = (own == other).then(|| [side(true), side(false)])?;
        let only = |side: &[usize], other: &[usize]| {
            side.iter().copied().filter(|spot| !other.contains(spot)).collect()
        };
        Some([only(&inner, &outer), only(&outer, &inner)])
    }

    /// The new spot and the two new lines get the next numbers.
    pub(super) fn after(&self, stroke: &Stroke) -> Self {
        let (mut after, [from, to], dart) = (self.clone(), self.corners(stroke), 2 * self.lines);
        let corner = |spot, leaving| Corner { spot, leaving: Some(leaving) };
        let forward = [corner(from.spot, dart), corner(self.lives.len(), dart + 2)];
        let back = [corner(to.spot, dart + 3), corner(self.lives.len(), dart + 1)];
        after.lives[from.spot] -= 1;
        after.lives[to.spot] -= 1;
        after.lives.push(1);
        after.lines += 2;
        let ([(own, first), (other, second)], boundaries) = (stroke.ends, &self.regions[stroke.region]);
        // A boundary from one of its corners on. A lone spot's corner gives way to those that the line makes.
        let ring = |boundary: usize, start: usize| {
            let corners = boundaries[boundary][start..].iter().chain(&boundaries[boundary][..start]);
            corners.filter(|corner| corner.leaving.is_some()).copied().collect_vec()
        };
        let side = |is_enclosed: bool, changed: Boundary| {
            let kept = (0..boundaries.len())
                .filter(|it| ![own, other].contains(it) && stroke.enclosed.contains(it) == is_enclosed);
            kept.map(|it| boundaries[it].clone()).chain([changed]).collect_vec()
        };
        after.regions.remove(stroke.region);
        if own == other {
            let mut inner = ring(own, first);
            let outer = inner.split_off(second - first);
            after.regions.extend([
                side(true, [&inner[..], &back].concat()),
                side(false, [&outer[..], &forward].concat()),
            ]);
        } else {
            after
                .regions
                .push(side(false, [&forward[..], &ring(other, second), &back, &ring(own, first)].concat()));
        }
        let lives = &after.lives;
        after
            .regions
            .iter_mut()
            .for_each(|region| region.retain(|corners| corners.iter().any(|it| lives[it.spot] > 0)));
        after
    }
}
