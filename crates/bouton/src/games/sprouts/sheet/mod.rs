//! Sprouts as it is played: spots that keep their numbers and their places, and lines that stay where they were drawn.

mod choices;
mod map;
mod paper;
mod route;
#[cfg(test)]
mod tests;
mod typed;
mod unfold;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use choices::Choice;
use itertools::Itertools;
use map::{Map, Stroke};
use num_bigint::BigUint;
use paper::Paper;
use route::Router;
use unfold::Unfolded;

use super::{BOUNDARY_END, INNER, Sprouts};
use crate::engine::{Capabilities, Game, Position};
use crate::model::scene::{Gesture, Scene, Spot, Token};
use crate::model::{Error, Move};

/// The largest position that is drawn. Each boundary of a region doubles the ways to divide it.
const MAX_LIVES: usize = 36;
const MAX_BOUNDARIES_WITH_LINES: usize = 7;

/// It equals any other sheet with the same position.
#[derive(Clone)]
pub(super) struct Sheet(Arc<Drawn>);

struct Drawn {
    position: Sprouts,
    map: Map,
    origin: Origin,
    /// The spots that the game began with, and those with the junctions.
    first_spots: [usize; 2],
    choices: OnceLock<Vec<Choice>>,
    /// There is none if rounding has left no way for a line.
    paper: OnceLock<Option<Paper>>,
}

enum Origin {
    Start(Box<Unfolded>),
    Move(Sheet, Stroke),
}

impl Sheet {
    pub(super) fn new(position: &Sprouts) -> Option<Self> {
        // A letter stands twice for its one life.
        let halves = |&symbol: &u8| {
            if symbol < INNER.start {
                2 * usize::from(3 - symbol)
            } else {
                usize::from(symbol < BOUNDARY_END)
            }
        };
        let unfolded = (position.0.iter().map(halves).sum::<usize>() <= 2 * MAX_LIVES)
            .then(|| Unfolded::new(position))??;
        let map = unfolded.map.clone();
        let with_lines = map
            .regions
            .iter()
            .map(|region| region.iter().filter(|corners| corners[0].leaving.is_some()).count());
        let first_spots = [map.lives.iter().filter(|&&lives| lives > 0).count(), map.lives.len()];
        let is_small = with_lines.max().is_some_and(|most| most <= MAX_BOUNDARIES_WITH_LINES);
        is_small.then(|| Self::of(position.clone(), map, Origin::Start(Box::new(unfolded)), first_spots))
    }

    fn of(position: Sprouts, map: Map, origin: Origin, first_spots: [usize; 2]) -> Self {
        Self(Arc::new(Drawn {
            position,
            map,
            origin,
            first_spots,
            choices: OnceLock::new(),
            paper: OnceLock::new(),
        }))
    }

    /// A junction has none.
    fn number(&self, spot: usize) -> Option<usize> {
        let [living, all] = self.0.first_spots;
        if spot < living { Some(spot + 1) } else { Some(spot.checked_sub(all)? + living + 1) }
    }

    fn numbers(&self, spots: &[usize]) -> impl Iterator<Item = usize> {
        spots.iter().filter_map(|&spot| self.number(spot))
    }

    fn play(&self, choice: &Choice) -> (String, Self) {
        let (map, origin) =
            (self.0.map.after(&choice.stroke), Origin::Move(self.clone(), choice.stroke.clone()));
        (choice.name.clone(), Self::of(choice.leaves.clone(), map, origin, self.0.first_spots))
    }

    fn paper(&self) -> Option<&Paper> {
        let draw = || match &self.0.origin {
            Origin::Start(unfolded) => unfolded.draw(),
            Origin::Move(before, stroke) => {
                let mut paper = before.paper()?.clone();
                let bends = Router::new(&paper).stroke(&before.0.map, stroke)?;
                paper.sprout(before.0.map.corners(stroke).map(|corner| corner.spot), bends);
                Some(paper)
            }
        };
        self.0.paper.get_or_init(draw).as_ref()
    }
}

impl Game for Sheet {
    type Move = String;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.choices().iter().map(|choice| self.play(choice))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let choice = self.typed(text)?;
        Ok(self.made(self.play(&choice)))
    }

    fn phrase(&self, name: &String) -> String {
        format!("joining {}", name.replacen('-', " to ", 1))
    }

    fn how_to_move(&self) -> Option<String> {
        self.0.position.how_to_move()
    }

    fn scene(&self) -> Option<Scene> {
        let Some(paper) = self.paper() else { return Some(Scene::written(Vec::new())) };
        let (lives, degrees) = (&self.0.map.lives, paper.lines.iter().flat_map(|line| line.ends).counts());
        let token = |spot: usize| match (lives[spot], self.number(spot)) {
            (1.., _) => Token::Dot,
            (0, None) if degrees[&spot] == 2 => Token::Blank,
            _ => Token::Knot,
        };
        let spots = paper.spots.iter().enumerate().map(|(spot, &at)| (token(spot), at));
        let gesture =
            |choice: &Choice| Gesture::Select(choice.spots.into_iter().dedup().map(Spot::vertex).collect());
        let scene = Scene::drawing(
            spots,
            paper.lines.iter().map(|line| (Token::Ink, paper.smooth_path(line))),
            self.choices().iter().map(gesture),
        )?;
        let labels = (0..lives.len()).map(|spot| {
            self.number(spot).filter(|_| lives[spot] > 0).map_or_else(String::new, |it| it.to_string())
        });
        Some(
            scene
                .with_labels(labels)
                .with_prompt("Pick two spots to join. For a loop, pick one and then make the move."),
        )
    }

    fn count_moves(&self) -> Option<BigUint> {
        Some(self.choices().len().into())
    }

    fn owned_bytes(&self) -> usize {
        size_of::<Drawn>() + 100 * self.0.map.lives.len()
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for Sheet {
    fn for_solving(&self) -> Option<Position> {
        Some(Position::new(self.0.position.clone()))
    }

    fn rename_move(&self, solved: &str) -> Option<Result<String, Error>> {
        Some(self.by_corners(solved).map(|choice| choice.name))
    }

    fn has_countless_drawings(&self) -> bool {
        true
    }
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        self.0.position == other.0.position
    }
}

impl Eq for Sheet {}

impl Hash for Sheet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.position.hash(hasher);
    }
}

impl Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.position.fmt(f)
    }
}
