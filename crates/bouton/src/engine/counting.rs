//! Counts of positions that can be added and multiplied, so that large games are sized without being visited.

use num_bigint::BigUint;
use num_traits::Zero;

/// The most moves by which positions are told apart. A longer list would make each product slower.
const MAX_LISTED: usize = 500;

/// A set of positions, each of which needs a box, by their numbers of moves.
#[derive(Clone, Default)]
pub struct PositionCount {
    pub(crate) boxes: BigUint,
    pub(crate) moves: BigUint,
    /// The most moves in a box.
    pub(crate) most: u64,
    /// How many boxes have each number of moves. Empty if some have more than `MAX_LISTED`.
    pub(crate) by_moves: Vec<BigUint>,
}

impl PositionCount {
    /// So many boxes with so many moves each.
    pub(crate) fn of(boxes: u64, moves: u64) -> Self {
        let mut by_moves =
            vec![BigUint::ZERO; if moves > MAX_LISTED as u64 { 0 } else { moves as usize + 1 }];
        by_moves.last_mut().into_iter().for_each(|last| *last = boxes.into());
        Self { boxes: boxes.into(), moves: BigUint::from(boxes) * moves, most: moves, by_moves }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.boxes += &other.boxes;
        self.moves += &other.moves;
        self.most = self.most.max(other.most);
        self.by_moves.resize(self.listed_len(), BigUint::ZERO);
        self.by_moves.iter_mut().zip(&other.by_moves).for_each(|(sum, more)| *sum += more);
    }

    /// One box of each set, side by side.
    pub(crate) fn times(&self, other: &Self) -> Self {
        if self.boxes.is_zero() || other.boxes.is_zero() {
            return Self::default();
        }
        let moves = &self.moves * &other.boxes + &other.moves * &self.boxes;
        let mut product = Self {
            boxes: &self.boxes * &other.boxes,
            moves,
            most: self.most + other.most,
            by_moves: Vec::new(),
        };
        product.by_moves.resize(product.listed_len(), BigUint::ZERO);
        for (skipped, boxes) in self.by_moves.iter().enumerate().filter(|(_, boxes)| !boxes.is_zero()) {
            product
                .by_moves
                .iter_mut()
                .skip(skipped)
                .zip(&other.by_moves)
                .for_each(|(sum, more)| *sum += boxes * more);
        }
        product
    }

    fn listed_len(&self) -> usize {
        if self.most > MAX_LISTED as u64 { 0 } else { self.most as usize + 1 }
    }
}

/// Drawings, by who can be to move in them: only the starter, only the other, or either.
#[derive(Clone, Default)]
pub struct DrawingCount(pub(crate) [PositionCount; 3]);

impl DrawingCount {
    pub(crate) const EITHER: usize = 2;

    pub(crate) fn one(moves: u64) -> Self {
        Self([PositionCount::of(1, moves), PositionCount::default(), PositionCount::default()])
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, more)| sum.add(more));
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (a, b) in itertools::iproduct!(0..3, 0..3) {
            product.0[if a.max(b) == Self::EITHER { Self::EITHER } else { a ^ b }]
                .add(&self.0[a].times(&other.0[b]));
        }
        product
    }
}
