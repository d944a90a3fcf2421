//! Sprouts: join two spots, or one to itself, by a line that crosses nothing, and put a new spot on it. A spot
//! takes at most three lines. There is no fast path here: the game states its moves and its lands, and general
//! search does the rest.

mod canonical;
mod drawing;
mod moves;
mod planarity;
mod sheet;
mod text;

use std::ops::Range;

use itertools::Itertools;

pub(crate) use text::read;

use crate::engine::{Capabilities, Game, Position};
use crate::model::scene::Scene;
use crate::model::{Error, Move};

/// The symbols of a canonical form. Below these, 0, 1 and 2 are spots with one corner and that many lines.
/// A spot with one life and two corners has a letter: on one boundary, or in two regions.
const INNER: Range<u8> = 3..124;
const OUTER: Range<u8> = 124..245;
const BOUNDARY_END: u8 = 253;
const REGION_END: u8 = 254;
const LAND_END: u8 = 255;

/// Its lands, which share no spot, in canonical form and in ascending order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sprouts(Box<[u8]>);

fn lands(symbols: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    symbols.split_inclusive(|&symbol| symbol == LAND_END)
}

impl Sprouts {
    fn of_lands<'a>(lands: impl Iterator<Item = &'a [u8]>) -> Self {
        Self(lands.sorted_unstable().as_slice().concat().into())
    }
}

impl Game for Sprouts {
    type Move = moves::Join;

    fn moves(&self) -> impl Iterator<Item = (Self::Move, Self)> {
        self.first_moves(usize::MAX)
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        self.typed(text).map(|found| self.made(found))
    }

    fn components(&self) -> Vec<Self> {
        lands(&self.0).map(|land| Self(land.into())).collect()
    }

    /// About its number of lines.
    fn difficulty(&self) -> u64 {
        let lines = |region: &[u8]| {
            let sizes =
                region.split_inclusive(|&symbol| symbol == BOUNDARY_END).map(|ring| ring.len() as u64 - 1);
            let (boundaries, corners, squares) = sizes.fold((0, 0, 0), |(count, sum, squares), size| {
                (count + 1, sum + size, squares + size * size)
            });
            (corners * corners - squares) / 2 + squares * boundaries / 2
        };
        self.0.split(|&symbol| symbol > BOUNDARY_END).map(lines).sum()
    }

    fn phrase(&self, name: &Self::Move) -> String {
        name.to_string().replacen("join", "joining", 1)
    }

    fn how_to_move(&self) -> Option<String> {
        let order = "join two spots, or one to itself, by a line that crosses nothing, and put a new spot on it; a spot \
                     takes at most three lines";
        Some(order.to_owned())
    }

    fn scene(&self) -> Option<Scene> {
        Some(Scene::written(self.regions()).with_note(Self::LEGEND))
    }

    fn owned_bytes(&self) -> usize {
        self.0.len() + 16
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Sprouts {
    fn for_play(&self) -> Option<Position> {
        sheet::Sheet::new(self).map(Position::new)
    }
}
