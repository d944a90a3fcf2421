//! Kernels in plain Rust, for any processor and any size of position.
//!
//! Naming x unites the position with its shifts by x, 2x, 4x, …, until one of those is no gap.
//! With x = q·m + r, class i of the shift has q more gaps than class i − r of the position, and one
//! more still where i − r wraps below 0. A union has the smaller count in each class.

use std::hash::Hash;
use std::marker::PhantomData;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use num_traits::{AsPrimitive, PrimInt};

use super::Layout;
use super::kernel::{Index, Kernel, Place};

impl Place {
    #[inline(always)]
    fn doubled(self, modulus: u32) -> Self {
        let (class, row) = (2 * (self.lane + 1), 2 * self.row);
        match class.checked_sub(modulus) {
            Some(0) => Self { lane: 0, row: u32::MAX },
            Some(wrapped) => Self { lane: wrapped - 1, row: row + 1 },
            None => Self { lane: class - 1, row },
        }
    }
}

/// The lanes of a key.
pub(super) trait Lanes:
    AsRef<[u64]> + AsMut<[u64]> + Clone + Default + Eq + Hash + Send + Sync + 'static
{
    type Lane: Pod + Into<u32> + TryFrom<u32> + Send;

    /// The root of a layout, if it fits.
    fn of(layout: &Layout) -> Option<Self>;

    fn cost(&self) -> u64;

    /// The union with the shift by the gap at `place`.
    fn shift_in(&self, place: Place, modulus: usize) -> Self;
}

/// A key of `WORDS` words, cut into lanes of type `Lane`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed<Lane, const WORDS: usize>([u64; WORDS], PhantomData<Lane>);

impl<Lane, const WORDS: usize> Default for Packed<Lane, WORDS> {
    fn default() -> Self {
        Self([0; WORDS], PhantomData)
    }
}

impl<Lane, const WORDS: usize> AsRef<[u64]> for Packed<Lane, WORDS> {
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl<Lane, const WORDS: usize> AsMut<[u64]> for Packed<Lane, WORDS> {
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// The loops have a fixed length, so they compile to vector instructions.
impl<Lane, const WORDS: usize> Lanes for Packed<Lane, WORDS>
where
    Lane: Pod + PrimInt + Into<u32> + TryFrom<u32> + Hash + Send + Sync,
    u32: AsPrimitive<Lane>,
{
    type Lane = Lane;

    fn of(layout: &Layout) -> Option<Self> {
        layout.packed::<Lane, _>([0; WORDS]).map(|words| Self(words, PhantomData))
    }

    fn cost(&self) -> u64 {
        1 + WORDS as u64 / 2
    }

    #[inline(always)]
    fn shift_in(&self, place: Place, modulus: usize) -> Self {
        let lanes: &[Lane] = cast_slice(&self.0);
        // The classes twice over, the wrapped ones first, so that a rotation is one slice.
        let mut twice = [[0u64; WORDS]; 3];
        let twice: &mut [Lane] = cast_slice_mut(twice.as_flattened_mut());
        twice.iter_mut().zip(lanes).for_each(|(wrapped, &gaps)| *wrapped = gaps + Lane::one());
        twice[modulus - 1] = Lane::zero();
        twice[modulus..][..lanes.len()].copy_from_slice(lanes);
        let rotated = &twice[modulus - 1 - place.lane as usize..][..lanes.len()];
        let mut union = *self;
        for (gaps, source) in cast_slice_mut::<u64, Lane>(&mut union.0).iter_mut().zip(rotated) {
            *gaps = (*gaps).min(source.saturating_add(place.row.as_()));
        }
        union
    }
}

/// 32 bits for each class, and any number of classes.
impl Lanes for Vec<u64> {
    type Lane = u32;

    fn of(layout: &Layout) -> Option<Self> {
        layout.packed::<u32, _>(vec![0; layout.counts.len().div_ceil(2)])
    }

    fn cost(&self) -> u64 {
        16 + self.len() as u64
    }

    fn shift_in(&self, Place { lane, row }: Place, modulus: usize) -> Self {
        let lane = lane as usize;
        let (kept, wrapped) = cast_slice::<u64, u32>(self)[..modulus - 1].split_at(modulus - 2 - lane);
        let mut union = self.clone();
        let (below, above) = cast_slice_mut::<u64, u32>(&mut union).split_at_mut(lane + 1);
        below.iter_mut().zip(&wrapped[1..]).for_each(|(gaps, source)| *gaps = (*gaps).min(source + row + 1));
        below[lane] = below[lane].min(row);
        above.iter_mut().zip(kept).for_each(|(gaps, source)| *gaps = (*gaps).min(source + row));
        union
    }
}

pub(super) struct Portable<Key> {
    root: Key,
    modulus: u32,
    places: Vec<Place>,
}

impl<Key: Lanes> Portable<Key> {
    pub(super) fn new(layout: &Layout) -> Option<Self> {
        let (root, modulus) = (Key::of(layout)?, layout.modulus());
        let places = layout.moves.iter().map(|&named| Place::of(named, modulus)).collect();
        Some(Self { root, modulus, places })
    }
}

impl<Key: Lanes> Kernel for Portable<Key> {
    type Key = Key;
    type Lane = Key::Lane;

    const NAME: &str = "portable";

    fn root(&self) -> Key {
        self.root.clone()
    }

    fn cost(&self) -> u64 {
        self.root.cost()
    }

    #[inline(always)]
    fn place(&self, index: Index) -> Place {
        self.places[index]
    }

    #[inline(always)]
    fn after(&self, key: &Key, index: Index) -> Key {
        let mut place = self.places[index];
        let mut after = key.shift_in(place, self.modulus as usize);
        loop {
            place = place.doubled(self.modulus);
            if !Self::has_gap(key, place) {
                return after;
            }
            after = after.shift_in(place, self.modulus as usize);
        }
    }
}
