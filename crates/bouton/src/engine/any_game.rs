//! The glue that lets one type hold a position of any game.

use std::any::Any;
use std::fmt::Display;
use std::hash::Hasher;

use num_bigint::BigUint;

use super::{Capabilities, Context, Game, Position, Valuation, solve};
use crate::model::scene::Scene;
use crate::model::{Answer, Convention, Error, Move, Question, Stop};

/// [`Game`] without its type parameters. Solving stays inside the concrete type, where it is fastest.
pub(super) trait AnyGame: Any + Display + Send + Sync {
    fn moves(&self) -> Box<dyn Iterator<Item = (String, Position)> + '_>;
    fn option_components(&self) -> Box<dyn Iterator<Item = (usize, Vec<Position>)> + '_>;
    fn read_move(&self, text: &str) -> Result<(Move, Position), Error>;
    fn components(&self) -> Vec<Position>;
    fn difficulty(&self) -> u64;
    fn how_to_move(&self) -> Option<String>;
    fn caveat(&self, convention: Convention) -> Option<String>;
    fn scene(&self) -> Option<Scene>;
    fn count_moves(&self) -> Option<BigUint>;
    fn check_convention(&self, convention: Convention) -> Result<(), Error>;
    fn check_searchable(&self) -> Result<(), Stop>;
    fn owned_bytes(&self) -> usize;
    fn value(&self, convention: Convention, context: &Context) -> Result<Box<dyn Valuation + '_>, Stop>;
    fn answer(&self, question: &Question, context: &Context) -> Answer;
    fn capabilities(&self) -> &dyn Capabilities;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<G: Game> AnyGame for G {
    fn moves(&self) -> Box<dyn Iterator<Item = (String, Position)> + '_> {
        Box::new(Game::moves(self).map(|(name, to)| (name.to_string(), Position::new(to))))
    }

    fn option_components(&self) -> Box<dyn Iterator<Item = (usize, Vec<Position>)> + '_> {
        Box::new(
            Game::option_components(self)
                .map(|(bytes, pieces)| (bytes, pieces.into_iter().map(Position::new).collect())),
        )
    }

    fn read_move(&self, text: &str) -> Result<(Move, Position), Error> {
        Game::read_move(self, text).map(|(made, to)| (made, Position::new(to)))
    }

    fn components(&self) -> Vec<Position> {
        Game::components(self).into_iter().map(Position::new).collect()
    }

    fn difficulty(&self) -> u64 {
        Game::difficulty(self)
    }

    fn how_to_move(&self) -> Option<String> {
        Game::how_to_move(self)
    }

    fn caveat(&self, convention: Convention) -> Option<String> {
        Game::caveat(self, convention)
    }

    fn scene(&self) -> Option<Scene> {
        Game::scene(self)
    }

    fn count_moves(&self) -> Option<BigUint> {
        Game::count_moves(self)
    }

    fn check_convention(&self, convention: Convention) -> Result<(), Error> {
        Game::check_convention(self, convention)
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        Game::check_searchable(self)
    }

    fn owned_bytes(&self) -> usize {
        4 * size_of::<usize>() + size_of::<G>() + Game::owned_bytes(self)
    }

    fn value(&self, convention: Convention, context: &Context) -> Result<Box<dyn Valuation + '_>, Stop> {
        solve::valuation(self, convention, context)
    }

    fn answer(&self, question: &Question, context: &Context) -> Answer {
        solve::solve(self, question, context)
    }

    fn capabilities(&self) -> &dyn Capabilities {
        Game::capabilities(self)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}
