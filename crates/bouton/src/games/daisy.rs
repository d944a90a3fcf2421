//! The Daisy: a move picks one petal or two neighbouring ones from a ring.

use std::fmt::{self, Display};

use crate::engine::notation::Part;
use crate::engine::{Game, Position};
use crate::model::Error;
use crate::model::scene::{Gesture, Scene, Spot, Token};

/// Whether each petal is still there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Daisy(Vec<bool>);

/// Reads `daisy 8`, or `daisy 8 2 3` once the petals 2 and 3 are gone.
pub(super) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let numbers = part.numbers_in(1..=20)?;
    let Some((&size @ 3.., picked)) = numbers.split_first() else {
        return Err(part.name.error("a daisy needs 3 petals or more").with_help("as in `daisy 8`"));
    };
    if picked.iter().any(|&petal| petal > size) {
        return Err(part.name.error(format!("this daisy has only {size} petals")));
    }
    Ok(Position::new(Daisy((1..=size).map(|petal| !picked.contains(&petal)).collect())))
}

impl Display for Daisy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "daisy {}", self.0.len())?;
        (1..).zip(&self.0).filter(|(_, there)| !**there).try_for_each(|(petal, _)| write!(f, " {petal}"))
    }
}

impl Daisy {
    /// The petals of each legal move, counted from 0.
    fn picks(&self) -> impl Iterator<Item = Vec<usize>> {
        let picks =
            (0..self.0.len()).flat_map(|petal| [vec![petal], vec![petal, (petal + 1) % self.0.len()]]);
        picks.filter(|pick| pick.iter().all(|&petal| self.0[petal]))
    }
}

impl Game for Daisy {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.picks().map(|pick| {
            let mut after = self.clone();
            pick.iter().for_each(|&petal| after.0[petal] = false);
            (itertools::join(pick.iter().map(|petal| petal + 1), "-"), after)
        })
    }

    fn how_to_move(&self) -> Option<String> {
        Some("pick one petal, or two that are side by side".to_owned())
    }

    fn scene(&self) -> Option<Scene> {
        let size = self.0.len();
        let petal = |(index, &there): (usize, &bool)| {
            let angle = std::f64::consts::TAU * index as f64 / size as f64;
            let radius = 0.3 * size as f64;
            (if there { Token::Dot } else { Token::Blank }, [radius * angle.sin(), -radius * angle.cos()])
        };
        let edges = self.picks().filter_map(|pick| <[usize; 2]>::try_from(pick).ok());
        let gestures = self.picks().map(|pick| Gesture::Select(pick.into_iter().map(Spot::vertex).collect()));
        Some(Scene::graph(self.0.iter().enumerate().map(petal), edges, gestures)?.with_labels(1..=size))
    }
}
