//! From a drawing to its lands in canonical form, after Lemoine and Viennot.
//!
//! Each step keeps the game tree, so misère play is kept too. Spots and regions that are out of play are dropped.
//! Then each boundary is turned, each region is mirrored and sorted, and the regions of a land are listed in the
//! order in which its letters lead to them. Hashes only steer those choices. Where they tie, the order of the
//! drawing stands: so a form is its own form, though on rare occasions a land has two.

use std::ops::Range;

use super::drawing::{Drawing, SPOTS};
use super::{BOUNDARY_END, INNER, LAND_END, OUTER, REGION_END};

/// What corners are compared by, in this order: their symbol, the way to their twin, their name, their colour.
const BY_DISTANCE: u32 = 3;
const BY_NAME: u32 = 1 << 9;
const BY_COLOUR: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Corner {
    spot: u8,
    region: u8,
    /// The other corner of its spot, or else itself.
    twin: u16,
    colour: u32,
}

struct Region {
    boundaries: Range<usize>,
    lives: u8,
    colour: u32,
    is_listed: bool,
}

/// One way to write a region: a code and a corner for each symbol, and the boundaries in their order.
#[derive(Default)]
struct Writing {
    codes: Vec<u32>,
    corners: Vec<u16>,
    boundaries: Vec<Range<usize>>,
}

/// Holds the room that the work needs, for one drawing after another.
#[derive(Default)]
pub(super) struct Tidier {
    corners: Vec<Corner>,
    boundaries: Vec<Range<usize>>,
    regions: Vec<Region>,
    writings: [Writing; 2],
    colours: Vec<u32>,
    queue: Vec<usize>,
}

/// Stores and saved machines name positions by their forms, so this and the colours must never change.
fn mix(number: u32) -> u32 {
    let spread = (number ^ 0x9E37_79B9).wrapping_mul(0x85EB_CA6B);
    (spread ^ spread >> 15).wrapping_mul(0xC2B2_AE35).rotate_left(13)
}

impl Tidier {
    /// Adds the lands of a drawing to `symbols`, each closed by its mark.
    pub(super) fn write(&mut self, drawing: &Drawing, symbols: &mut Vec<u8>) {
        self.keep_the_living(drawing);
        self.find_twins(&drawing.lives);
        self.refine();
        self.refine();
        let rank = |region: &Region| (std::cmp::Reverse(region.lives), region.colour);
        while let Some(first) = (0..self.regions.len())
            .filter(|&it| !self.regions[it].is_listed)
            .min_by_key(|&it| rank(&self.regions[it]))
        {
            self.write_land(first, &drawing.lives, symbols);
        }
    }

    fn keep_the_living(&mut self, Drawing { marks, lives }: &Drawing) {
        let Self { corners, boundaries, regions, .. } = self;
        corners.clear();
        boundaries.clear();
        regions.clear();
        let (mut start, mut first_corner, mut first_boundary, mut seen, mut total) = (0, 0, 0, 0u128, 0);
        for &mark in marks {
            if mark == BOUNDARY_END {
                // Two corners of a spot with nothing alive between them are as good as one.
                if corners.len() > start + 1 && corners[start].spot == corners[corners.len() - 1].spot {
                    corners.pop();
                }
                boundaries.extend(Some(start..corners.len()).filter(|places| !places.is_empty()));
                start = corners.len();
            } else if mark == REGION_END {
                // With at most three lives, no line can part two spots that could still be joined.
                if total <= 3 {
                    corners.truncate(first_corner);
                    boundaries.truncate(first_boundary);
                    while total >= 2 && seen != 0 {
                        let spot = seen.trailing_zeros() as u8;
                        corners.push(Corner { spot, region: regions.len() as u8, twin: 0, colour: 0 });
                        seen &= seen - 1;
                    }
                    boundaries.extend((total >= 2).then_some(first_corner..corners.len()));
                }
                if total >= 2 {
                    let boundaries = first_boundary..boundaries.len();
                    regions.push(Region { boundaries, lives: total, colour: 0, is_listed: false });
                }
                (start, first_corner, first_boundary) = (corners.len(), corners.len(), boundaries.len());
                (seen, total) = (0, 0);
            } else if lives[usize::from(mark)] > 0
                && corners[start..].last().is_none_or(|last| last.spot != mark)
            {
                corners.push(Corner { spot: mark, region: regions.len() as u8, twin: 0, colour: 0 });
                total += if seen >> mark & 1 == 0 { lives[usize::from(mark)] } else { 0 };
                seen |= 1 << mark;
            }
        }
    }

    fn find_twins(&mut self, lives: &[u8; SPOTS]) {
        let mut first = [u16::MAX; SPOTS];
        for place in 0..self.corners.len() {
            let Corner { spot, region, .. } = self.corners[place];
            let corner = match std::mem::replace(&mut first[usize::from(spot)], place as u16) {
                u16::MAX => (place as u16, u32::from(lives[usize::from(spot)])),
                twin => {
                    let other = &mut self.corners[usize::from(twin)];
                    (other.twin, other.colour) = (place as u16, 4 + u32::from(other.region == region));
                    (twin, other.colour)
                }
            };
            (self.corners[place].twin, self.corners[place].colour) = corner;
        }
    }

    /// Gives each corner a colour for its neighbours, boundary, region and twin, whichever way they are written.
    fn refine(&mut self) {
        let Self { corners, boundaries, regions, colours, .. } = self;
        colours.clear();
        for region in regions {
            let (first, mut whole) = (colours.len(), 0u32);
            for places in &boundaries[region.boundaries.clone()] {
                let (own, mut sum) = (&corners[places.clone()], 0u32);
                let mut before = own[own.len() - 1].colour;
                for (index, corner) in own.iter().enumerate() {
                    let after = own.get(index + 1).unwrap_or(&own[0]).colour;
                    let colour = mix(before.wrapping_add(after).rotate_left(7) ^ mix(corner.colour));
                    colours.push(colour);
                    (before, sum) = (corner.colour, sum.wrapping_add(colour));
                }
                colours[places.clone()].iter_mut().for_each(|colour| *colour ^= sum.rotate_left(11));
                whole = whole.wrapping_add(mix(sum));
            }
            colours[first..].iter_mut().for_each(|colour| *colour = colour.wrapping_add(whole));
            region.colour = whole;
        }
        for (corner, &colour) in corners.iter_mut().zip(&*colours) {
            corner.colour = mix(colour.rotate_left(5) ^ colours[usize::from(corner.twin)]);
        }
    }

    fn write_land(&mut self, first: usize, lives: &[u8; SPOTS], symbols: &mut Vec<u8>) {
        let (mut names, mut next_outer) = ([0; SPOTS], OUTER.start);
        self.queue.clear();
        self.queue.push(first);
        self.regions[first].is_listed = true;
        let mut listed = 0;
        while let Some(&region) = self.queue.get(listed) {
            listed += 1;
            let chosen = self.arrange(region, &names, lives);
            let writing = &self.writings[chosen];
            for places in &writing.boundaries {
                let mut next_inner = INNER.start;
                for &place in &writing.corners[places.clone()] {
                    let Corner { spot, twin, .. } = self.corners[usize::from(place)];
                    let (name, beyond) =
                        (&mut names[usize::from(spot)], usize::from(self.corners[usize::from(twin)].region));
                    if twin == place {
                        *name = 3 - lives[usize::from(spot)];
                    } else if *name == 0 {
                        let next = if beyond == region { &mut next_inner } else { &mut next_outer };
                        *name = std::mem::replace(next, *next + 1);
                        if !std::mem::replace(&mut self.regions[beyond].is_listed, true) {
                            self.queue.push(beyond);
                        }
                    }
                    symbols.push(*name);
                }
                symbols.push(BOUNDARY_END);
            }
            symbols.push(REGION_END);
        }
        symbols.push(LAND_END);
    }

    /// Writes a region in both directions, and says which comes out less.
    fn arrange(&mut self, region: usize, names: &[u8; SPOTS], lives: &[u8; SPOTS]) -> usize {
        let boundaries = &self.boundaries[self.regions[region].boundaries.clone()];
        let directions = if boundaries.iter().any(|places| places.len() > 2) { 2 } else { 1 };
        for (direction, writing) in self.writings.iter_mut().enumerate().take(directions) {
            let Writing { codes, corners, boundaries: order } = writing;
            codes.clear();
            corners.clear();
            order.clear();
            for places in boundaries {
                let start = codes.len();
                for step in 0..places.len() {
                    let place = if direction == 0 { places.start + step } else { places.end - 1 - step };
                    let Corner { spot, twin, colour, .. } = self.corners[place];
                    let twin = usize::from(twin);
                    corners.push(place as u16);
                    codes.push(match names[usize::from(spot)] {
                        _ if twin == place => 3 - u32::from(lives[usize::from(spot)]),
                        _ if places.contains(&twin) => {
                            let (ahead, apart) = ((twin > place) == (direction == 0), twin.abs_diff(place));
                            BY_DISTANCE + if ahead { apart } else { places.len() - apart } as u32
                        }
                        0 => BY_COLOUR | colour,
                        name => BY_NAME + u32::from(name),
                    });
                }
                let turn = least_turn(&codes[start..]);
                if turn > 0 {
                    codes[start..].rotate_left(turn);
                    corners[start..].rotate_left(turn);
                }
                order.push(start..codes.len());
            }
            order.sort_by_key(|places| &codes[places.clone()]);
        }
        let [forward, backward] = self
            .writings
            .each_ref()
            .map(|writing| writing.boundaries.iter().map(|places| &writing.codes[places.clone()]));
        usize::from(directions == 2 && backward.lt(forward))
    }
}

/// The first place from which a ring reads least.
fn least_turn(ring: &[u32]) -> usize {
    let from = |start: usize| ring[start..].iter().chain(&ring[..start]);
    (1..ring.len()).fold(0, |best, start| {
        let is_less = ring[start] < ring[best] || (ring[start] == ring[best] && from(start).lt(from(best)));
        if is_less { start } else { best }
    })
}
