//! A land with its spots told apart, and the lines that can be drawn in it.

use std::ops::Range;
use std::rc::Rc;

use super::{BOUNDARY_END, INNER, REGION_END};

/// More than the spots of any land, with the one that a move adds. The marks of ends are no smaller.
pub(super) const SPOTS: usize = 128;

/// Regions of boundaries of spots, each closed by its mark. A spot stands once for each corner that it has.
#[derive(Clone)]
pub(super) struct Drawing {
    pub marks: Vec<u8>,
    /// The lines that each spot can still take.
    pub lives: [u8; SPOTS],
}

/// A line between two corners, given by their places among the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub from: usize,
    pub to: usize,
    /// If both are on one boundary, the others of the region, by their order there, that it goes round.
    pub around: u128,
}

/// A drawing with the places of its boundaries, region by region.
pub(super) struct Land {
    drawing: Drawing,
    regions: Vec<Vec<Boundary>>,
    /// The number of the spot that a move adds.
    new_spot: u8,
}

struct Boundary {
    places: Range<usize>,
    /// How many just before it are written alike and touch no other region, so that they can change places.
    twins: usize,
}

impl Land {
    /// From its canonical form.
    pub(super) fn new(symbols: &[u8]) -> Self {
        let mut drawing = Drawing { marks: Vec::with_capacity(symbols.len()), lives: [0; SPOTS] };
        let (mut named, mut spots, mut start) = ([None; 256], 0, 0);
        let (mut regions, mut region) = (Vec::new(), Vec::<Boundary>::new());
        for (place, &symbol) in symbols.iter().enumerate() {
            let mut mark = symbol;
            if symbol == BOUNDARY_END {
                let own = &symbols[start..place];
                let is_twin = |last: &&Boundary| symbols[last.places.clone()] == *own;
                let twins = region.last().filter(is_twin).map_or(0, |last| last.twins + 1);
                region.push(Boundary { places: start..place, twins });
                start = place + 1;
            } else if symbol == REGION_END {
                regions.push(std::mem::take(&mut region));
                start = place + 1;
            } else if let Some(spot) = named[usize::from(symbol)].take() {
                mark = spot;
            } else {
                (mark, drawing.lives[spots]) = (spots as u8, 3 - symbol.min(2));
                named[usize::from(symbol)] = (symbol >= INNER.start).then_some(mark);
                spots += 1;
            }
            drawing.marks.push(mark);
        }
        Self { drawing, regions, new_spot: spots as u8 }
    }

    /// The lives of its spots, and each boundary as its region and its spots.
    pub(super) fn boundaries(&self) -> (Vec<u8>, Vec<(usize, Vec<usize>)>) {
        let spots = |boundary: &Boundary| {
            self.drawing.marks[boundary.places.clone()].iter().map(|&spot| spot.into()).collect()
        };
        let regions = self.regions.iter().enumerate();
        let boundaries = regions.flat_map(|(region, boundaries)| {
            boundaries.iter().map(move |boundary| (region, spots(boundary)))
        });
        (self.drawing.lives[..usize::from(self.new_spot)].to_vec(), boundaries.collect())
    }

    /// The region of a corner, and its boundary there.
    fn locate(&self, place: usize) -> Option<(&[Boundary], usize)> {
        self.regions.iter().find_map(|region| {
            Some((&region[..], region.iter().position(|boundary| boundary.places.contains(&place))?))
        })
    }

    fn can_join(&self, from: usize, to: usize) -> bool {
        let Drawing { marks, lives } = &self.drawing;
        marks[from] != marks[to] || (from == to && lives[usize::from(marks[from])] >= 2)
    }

    /// Every line, but only one of those that differ by the places of twins.
    pub(super) fn lines(self: Rc<Self>) -> impl Iterator<Item = Line> {
        let mut ends = Vec::new();
        for (index, region) in self.regions.iter().enumerate() {
            for (first, one) in region.iter().enumerate().filter(|(_, one)| one.twins == 0) {
                for from in one.places.clone() {
                    let own = (from..one.places.end).filter(|&to| self.can_join(from, to));
                    ends.extend(own.map(|to| (from, to, Some((index, first)))));
                    let others = (1..).zip(&region[first + 1..]);
                    let others = others.filter(|&(apart, other)| other.twins == 0 || apart == 1);
                    ends.extend(
                        others.flat_map(|(_, other)| other.places.clone()).map(|to| (from, to, None)),
                    );
                }
            }
        }
        ends.into_iter().flat_map(move |(from, to, split)| {
            let land = Rc::clone(&self);
            let next =
                move |&around: &u128| split.and_then(|(region, own)| land.next_choice(region, own, around));
            std::iter::successors(Some(0), next).map(move |around| Line { from, to, around })
        })
    }

    /// Counts through the choices among the boundaries but `own`, taking the first few of each run of twins.
    fn next_choice(&self, region: usize, own: usize, around: u128) -> Option<u128> {
        let region = &self.regions[region];
        let added = (0..region.len()).find(|&other| other != own && around >> other & 1 == 0)?;
        let run = added - region[added].twins;
        Some((around | 1 << added) >> run << run)
    }

    /// The line between two corners that goes round the boundaries of some others, if it can be drawn.
    pub(super) fn line(&self, from: usize, to: usize, enclosed: &[usize]) -> Result<Line, &'static str> {
        let (from, to) = (from.min(to), from.max(to));
        let within = |region: &[Boundary], place| region.iter().position(|it| it.places.contains(&place));
        let (region, own) = self.locate(from).ok_or("there is no such spot")?;
        let other = within(region, to).ok_or("those are not in one region")?;
        let around = enclosed.iter().try_fold(0, |around, &place| {
            Some(around | 1 << within(region, place).filter(|&inside| inside != own && own == other)?)
        });
        let around =
            around.ok_or("a line goes round other boundaries of its region, and only if it closes a loop")?;
        self.can_join(from, to).then_some(Line { from, to, around }).ok_or("that spot has only one life left")
    }

    /// The first corner of each boundary that a line goes round.
    pub(super) fn enclosed(&self, line: Line) -> impl Iterator<Item = usize> {
        let region = self.locate(line.from).map_or(&[][..], |(region, _)| region);
        region
            .iter()
            .zip(0..)
            .filter(move |(_, index)| line.around >> index & 1 == 1)
            .map(|(it, _)| it.places.start)
    }

    /// Writes what a line leaves. It may have dead spots, and a spot twice in a row.
    pub(super) fn draw(&self, Line { from, to, around }: Line, after: &mut Drawing) {
        let (marks, new) = (&self.drawing.marks, [self.new_spot]);
        let (region, own) = self.locate(from).expect("a line starts at a corner");
        let whole = |boundary: &Boundary| &marks[boundary.places.start..=boundary.places.end];
        let (start, end) = (region[own].places.start, region[own].places.end);
        after.lives = self.drawing.lives;
        after.lives[usize::from(marks[from])] -= 1;
        after.lives[usize::from(marks[to])] -= 1;
        after.lives[usize::from(self.new_spot)] = 1;
        after.marks.clear();
        let mut add = |pieces: &[&[u8]]| pieces.iter().for_each(|piece| after.marks.extend_from_slice(piece));
        add(&[&marks[..region[0].places.start]]);
        let other = region.iter().position(|boundary| boundary.places.contains(&to)).unwrap_or(own);
        let rest = |side: u128| {
            let is_there = move |index: usize| index != own && index != other && around >> index & 1 == side;
            region
                .iter()
                .enumerate()
                .filter(move |&(index, _)| is_there(index))
                .map(|(_, boundary)| whole(boundary))
        };
        if other == own {
            add(&[&marks[from..=to], &new, &[BOUNDARY_END]]);
            rest(1).for_each(|boundary| add(&[boundary]));
            add(&[&[REGION_END], &marks[start..=from], &new, &marks[to..=end]]);
        } else {
            let far = &region[other].places;
            add(&[
                &marks[start..=from],
                &new,
                &marks[to..far.end],
                &marks[far.start..=to],
                &new,
                &marks[from..=end],
            ]);
        }
        rest(0).for_each(|boundary| add(&[boundary]));
        add(&[&marks[region[region.len() - 1].places.end + 1..]]);
    }
}
