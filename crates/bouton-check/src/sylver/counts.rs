//! A finite position that holds the number m, as its number of gaps in each residue class modulo m.

use std::hash::Hash;

/// The number m · `row` + `class`.
#[derive(Clone, Copy, Default)]
pub(super) struct Number {
    pub row: u32,
    pub class: u32,
}

/// A lane for each class, and then zeros. The largest value of a lane stands for that many gaps or more.
pub(super) trait Counts:
    AsRef<[Self::Lane]> + AsMut<[Self::Lane]> + Clone + Eq + Hash + Send + Sync
{
    type Lane: Copy + Default + Ord + Into<u32>;

    fn zeros(modulus: u32) -> Self;

    /// The sum, or the largest value if it is more.
    fn add(lane: Self::Lane, rows: Self::Lane) -> Self::Lane;

    fn lane(rows: u32) -> Self::Lane;

    /// The multiples of m alone.
    fn first(modulus: u32) -> Self {
        let mut first = Self::zeros(modulus);
        first.as_mut()[1..modulus as usize].fill(Self::lane(u32::MAX));
        first
    }

    /// Whether every lane is exact.
    fn is_finite(&self) -> bool {
        !self.as_ref().contains(&Self::lane(u32::MAX))
    }

    #[inline(always)]
    fn has_gap(&self, number: Number) -> bool {
        self.as_ref()[number.class as usize].into() > number.row
    }
}

impl<const LANES: usize> Counts for [u8; LANES] {
    type Lane = u8;

    fn zeros(_: u32) -> Self {
        [0; LANES]
    }

    #[inline(always)]
    fn add(lane: u8, rows: u8) -> u8 {
        lane.saturating_add(rows)
    }

    #[inline(always)]
    fn lane(rows: u32) -> u8 {
        rows.min(255) as u8
    }
}

impl Counts for Vec<u32> {
    type Lane = u32;

    fn zeros(modulus: u32) -> Self {
        vec![0; modulus as usize]
    }

    fn add(lane: u32, rows: u32) -> u32 {
        lane.saturating_add(rows)
    }

    /// It is small enough that sums of rows never overflow.
    fn lane(rows: u32) -> u32 {
        rows.min(1 << 28)
    }
}

/// Makes the moves of one position at a time.
pub(super) struct Mover<C: Counts> {
    modulus: u32,
    position: C,
    /// The lanes with one row more, and then the lanes themselves. Any shift of the position is a slice of this.
    twice: Vec<C::Lane>,
}

impl<C: Counts> Mover<C> {
    pub(super) fn new(modulus: u32) -> Self {
        let position = C::zeros(modulus);
        Self { modulus, twice: vec![C::Lane::default(); 2 * position.as_ref().len()], position }
    }

    #[inline(always)]
    pub(super) fn turn_to(&mut self, position: &C) {
        let lanes = position.as_ref();
        for (raised, &lane) in self.twice[..lanes.len()].iter_mut().zip(lanes) {
            *raised = C::add(lane, C::lane(1));
        }
        self.twice[self.modulus as usize..][..lanes.len()].copy_from_slice(lanes);
        self.position.clone_from(position);
    }

    /// The new sums are the old ones plus a multiple of the move. Once a multiple is a sum already, none is new.
    #[inline(always)]
    pub(super) fn after(&self, named: Number) -> C {
        let (mut after, mut multiple) = (self.position.clone(), named);
        loop {
            let shifted = &self.twice[(self.modulus - multiple.class) as usize..][..after.as_ref().len()];
            let rows = C::lane(multiple.row);
            for (lane, &source) in after.as_mut().iter_mut().zip(shifted) {
                *lane = (*lane).min(C::add(source, rows));
            }
            let class = multiple.class + named.class;
            let carry = u32::from(class >= self.modulus);
            multiple = Number { row: multiple.row + named.row + carry, class: class - carry * self.modulus };
            if !self.position.has_gap(multiple) {
                return after;
            }
        }
    }
}
