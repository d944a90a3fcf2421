//! Lines as a player types them.

use itertools::Itertools;

use super::Sheet;
use super::choices::{Choice, without_rings};
use super::map::{Boundary, Stroke};
use crate::engine::notation::name_words;
use crate::model::Error;
use crate::util::words::{listed, shortened};

impl Sheet {
    pub(super) fn typed(&self, text: &str) -> Result<Choice, Error> {
        let words = name_words(text);
        Ok(match &words.iter().map(String::as_str).collect_vec()[..] {
            [_] => self.by_corners(text)?,
            ["corners", rest @ ..] => self.by_corners(&rest.join(" "))?,
            words @ ["join", ..] => match (self.by_spots(words), self.by_corners(text)) {
                (Ok(one), Ok(other)) if one.leaves != other.leaves => {
                    let help = format!(
                        "write `{}` for the spots as they are drawn, or `corners {}` for places in the string",
                        one.name,
                        words[1..].join(" ")
                    );
                    return Err(Error::new("that could be either of two lines").with_help(help));
                }
                (Ok(choice), _) | (_, Ok(choice)) => choice,
                (Err(error), _) => return Err(error),
            },
            words => self.by_spots(words)?,
        })
    }

    /// A move that names its ends by the numbers on the spots.
    fn by_spots(&self, words: &[&str]) -> Result<Choice, Error> {
        let words =
            words.iter().copied().filter(|word| !["join", "to", "and", "-"].contains(word)).collect_vec();
        let spots = |words: &[&str]| {
            let spot = |word: &&str| {
                (0..self.0.map.lives.len())
                    .find(|&spot| self.number(spot).is_some_and(|it| Ok(it) == word.parse()))
            };
            words
                .iter()
                .map(spot)
                .collect::<Option<Vec<_>>>()
                .map(|spots| spots.into_iter().sorted().collect_vec())
        };
        let (ends, rest) = words.split_at(words.len().min(2));
        let (Some(&[one, other]), None | Some(&"around" | &"way")) = (spots(ends).as_deref(), rest.first())
        else {
            return Err(Error::new("that is no move of Sprouts")
                .with_help("give the numbers of a line's ends, as in `1-2`"));
        };
        let ways = self.choices().iter().filter(|choice| choice.spots == [one, other]).collect_vec();
        let listed_way =
            ways.iter().find(|choice| name_words(&choice.name)[3..] == *rest).map(|&choice| choice.clone());
        let lives = |spot: usize| usize::from(self.0.map.lives[spot]);
        match listed_way.or_else(|| self.around([one, other], &spots(rest.strip_prefix(&["around"])?)?)) {
            Some(choice) => Ok(choice),
            None if lives(one).min(lives(other)) <= usize::from(one == other) => {
                Err(Error::new("a spot takes at most three lines"))
            }
            None if ways.is_empty() => Err(Error::new("a line between those spots would cross another")),
            None => {
                let names = listed(ways.iter().map(|choice| format!("`{}`", choice.name)), "or");
                Err(Error::new("that is not one of the lines between those spots")
                    .with_help(shortened(&format!("give {names}"), 400)))
            }
        }
    }

    /// A line that parts just these living spots from the rest of its region, whether or not it is listed.
    fn around(&self, spots: [usize; 2], inside: &[usize]) -> Option<Choice> {
        let map = &self.0.map;
        let has_ends =
            |stroke: &Stroke| map.corners(stroke).map(|corner| corner.spot).into_iter().sorted().eq(spots);
        let plain = map.strokes().into_iter().filter(|stroke| stroke.enclosed.is_empty() && has_ends(stroke));
        let stroke = plain.cartesian_product([0, 1]).find_map(|(mut stroke, side)| {
            let is_enclosed = |corners: &Boundary| {
                corners.iter().any(|corner| inside.contains(&corner.spot)) == (side == 0)
            };
            stroke.enclosed = map.regions[stroke.region]
                .iter()
                .positions(is_enclosed)
                .filter(|&it| it != stroke.ends[0].0)
                .collect();
            (map.sides(&stroke)?[side] == inside).then_some(stroke)
        })?;
        let leaves = self.leaves(&stroke, &self.known_options());
        Some(Choice { name: self.name(spots, inside), spots, stroke, leaves })
    }

    /// A move as the position's own moves are written, by the places of corners in its string.
    pub(super) fn by_corners(&self, text: &str) -> Result<Choice, Error> {
        let (_, leaves) = self.0.position.typed(text)?;
        let alike =
            self.choices().iter().filter(|choice| without_rings(&choice.leaves) == without_rings(&leaves));
        alike
            .min_by_key(|choice| choice.leaves != leaves)
            .cloned()
            .ok_or_else(|| Error::new("no line here is known to leave that position"))
    }
}
