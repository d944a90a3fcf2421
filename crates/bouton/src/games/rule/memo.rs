//! A number for each part that has been met: in a grid once the parts fill enough of one, and until then by hash.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::engine::Context;
use crate::model::Stop;
use crate::util::size::saturating_usize;

/// A grid may have this many cells for each part in it, and some to start with. More makes the switch sooner, and
/// wastes more memory on games that visit few of their cells.
const CELLS_FOR_A_PART: u64 = 32;
const FIRST_CELLS: u64 = 1 << 12;

/// A part that has not been met has the number 0.
pub(super) struct Memo {
    /// The grid holds the parts whose numbers are each below their extent. The last varies fastest.
    extents: Vec<u64>,
    grid: Vec<u32>,
    /// The other parts one after another, their cells, and their places by hash.
    keys: Vec<i64>,
    cells: Vec<u32>,
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
    /// The extents that would hold every part, with room to grow.
    wanted: Vec<u64>,
    len: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    extents: &'a [u64],
    cells: &'a [u32],
}

impl Grid<'_> {
    /// The number of a part, unless it lies outside.
    #[inline(always)]
    pub(super) fn get(self, part: &[i64]) -> Option<u32> {
        Memo::slot(self.extents, part).map(|slot| self.cells[slot])
    }
}

impl Memo {
    pub(super) fn new(arity: usize) -> Self {
        Self {
            extents: vec![0; arity],
            grid: Vec::new(),
            keys: Vec::new(),
            cells: Vec::new(),
            places: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            wanted: vec![0; arity],
            len: 0,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The most memory that it takes until it next asks for more. A list that grows stands beside its old self.
    pub(super) fn bytes(&self) -> usize {
        4 * self.grid.len()
            + 3 * (size_of_val(&*self.keys) + 4 * self.cells.len() + self.places.allocation_size())
    }

    #[inline(always)]
    fn slot(extents: &[u64], part: &[i64]) -> Option<usize> {
        let mut slot = 0;
        for (&number, &extent) in part.iter().zip(&extents[..part.len()]) {
            if number as u64 >= extent {
                return None;
            }
            slot = slot * extent + number as u64;
        }
        Some(slot as usize)
    }

    /// The grid, for a loop that looks up many parts of this arity.
    #[inline(always)]
    pub(super) fn grid(&self, arity: usize) -> Grid<'_> {
        Grid { extents: &self.extents[..arity], cells: &self.grid }
    }

    #[inline(always)]
    pub(super) fn get(&self, part: &[i64]) -> u32 {
        self.grid(part.len()).get(part).unwrap_or_else(|| self.get_hashed(part))
    }

    /// The number of a part that lies outside the grid.
    #[cold]
    pub(super) fn get_hashed(&self, part: &[i64]) -> u32 {
        self.place(part).map_or(0, |place| self.cells[place])
    }

    #[inline(never)]
    fn place(&self, part: &[i64]) -> Option<usize> {
        let is_part = |&place: &usize| self.keys[place * part.len()..][..part.len()] == *part;
        self.places.find(self.hasher.hash_one(part), is_part).copied()
    }

    /// The memory beside the memo is `held`. Changing the number of a part that has one never fails.
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        part: &[i64],
        cell: u32,
        held: usize,
        context: &Context,
    ) -> Result<(), Stop> {
        if let Some(slot) = Self::slot(&self.extents, part) {
            self.len += u64::from(self.grid[slot] == 0);
            self.grid[slot] = cell;
        } else if let Some(place) = self.place(part) {
            self.cells[place] = cell;
        } else {
            self.add(part, cell, held, context)?;
        }
        Ok(())
    }

    fn add(&mut self, part: &[i64], cell: u32, held: usize, context: &Context) -> Result<(), Stop> {
        context.check_memory(held + self.bytes())?;
        let Self { keys, places, hasher, .. } = self;
        keys.extend_from_slice(part);
        let rehash = |&place: &usize| hasher.hash_one(&keys[place * part.len()..][..part.len()]);
        places.insert_unique(hasher.hash_one(part), self.cells.len(), rehash);
        self.cells.push(cell);
        self.len += 1;
        for (wanted, &number) in self.wanted.iter_mut().zip(part) {
            if number as u64 >= *wanted {
                *wanted = number as u64 + number as u64 / 2 + 1;
            }
        }
        let cells = self.wanted.iter().fold(1u64, |cells, &extent| cells.saturating_mul(extent));
        if cells <= FIRST_CELLS + CELLS_FOR_A_PART * self.len
            && context.check_memory(saturating_usize(4 * cells).saturating_add(held + self.bytes())).is_ok()
        {
            self.regrid(cells as usize);
        }
        Ok(())
    }

    /// Moves every part into a grid of the wanted extents. Some extent grows by half, so the copies add up to little.
    fn regrid(&mut self, cells: usize) {
        let (mut grid, arity) = (vec![0; cells], self.extents.len());
        let slot = |part: &[i64]| Self::slot(&self.wanted, part).expect("the wanted extents hold every part");
        let mut start = vec![0; arity];
        for line in self.grid.chunks(self.extents[arity - 1].max(1) as usize) {
            grid[slot(&start)..][..line.len()].copy_from_slice(line);
            for (number, &extent) in start.iter_mut().zip(&self.extents).rev().skip(1) {
                *number = (*number + 1) % extent as i64;
                if *number > 0 {
                    break;
                }
            }
        }
        for (part, &cell) in self.keys.chunks_exact(arity).zip(&self.cells) {
            grid[slot(part)] = cell;
        }
        let wanted = self.wanted.clone();
        *self = Self { extents: wanted.clone(), grid, wanted, len: self.len, ..Self::new(arity) };
    }
}
