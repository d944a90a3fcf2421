//! All the boxes of a machine with their beads, as one picture.

use super::label::{Label, USUAL_SIZES};
use super::{Contents, Matchbox};
use crate::render::tokens::badge;
use crate::render::{Picture, Rect, Rgb, TextStyle};
use crate::util::words::{count, counted, percent};

const GAP: f64 = 4.0;
/// The height of a line of beads.
const LINE: f64 = 4.4;

impl Contents {
    /// How it has fared, in a sentence.
    pub fn standing(&self) -> String {
        let record = self.record;
        let draws = if record.draws > 0 { format!(", {} drawn", count(record.draws)) } else { String::new() };
        format!(
            "It has played {} ({} won{draws}, {} lost).",
            counted(record.games(), "game"),
            count(record.wins),
            count(record.losses),
        )
    }

    /// How likely it is to lose, in a sentence or two.
    pub fn prospects(&self) -> String {
        let side =
            (self.judged_on != self.about.side).then(|| format!("Moving {}, its", self.judged_on.words()));
        let mut words = format!(
            "{} chance of losing to best play is {}.",
            side.as_deref().unwrap_or("Its"),
            percent(self.loss_chance)
        );
        if self.loss_chance_against_anyone > self.loss_chance {
            words += &format!(
                " Against an opponent who takes risks, that chance is up to {}.",
                percent(self.loss_chance_against_anyone)
            );
        }
        if self.dead {
            words += " It is dead: a box for its first move is empty.";
        }
        words
    }

    /// The boxes as an SVG image: each label, and beneath it the beads of each colour.
    pub fn svg(&self) -> String {
        let fullest = self.matchboxes.iter().max_by_key(|matchbox| matchbox.moves.len());
        let is_enough = |&size: &[f64; 2]| {
            fullest.is_none_or(|matchbox| Label::new(matchbox, self.about.boxes_for, size).legibility >= 1.0)
        };
        let size = USUAL_SIZES.into_iter().find(is_enough).unwrap_or(USUAL_SIZES[USUAL_SIZES.len() - 1]);
        let columns = ((290.0 / (size[0] + GAP)) as usize).max(1);
        let mut picture = Picture::new(GAP + columns as f64 * (size[0] + GAP), 18.0);
        picture.text([GAP, 6.0], TextStyle::of(4.5).bold(), &self.about.title());
        picture.text([GAP, 13.0], TextStyle::of(3.2), &format!("{} {}", self.standing(), self.prospects()));
        for row in self.matchboxes.chunks(columns) {
            let cards: Vec<Picture> = row.iter().map(|matchbox| self.card(matchbox, size)).collect();
            for (column, card) in cards.iter().enumerate() {
                picture.put(card, [GAP + column as f64 * (size[0] + GAP), picture.height]);
            }
            picture.height += GAP + cards.iter().map(|card| card.height).fold(0.0, f64::max);
        }
        picture.svg(&self.about.title(), 4.0)
    }

    fn card(&self, matchbox: &Matchbox, size @ [width, height]: [f64; 2]) -> Picture {
        let (mut beads, set) = (Picture::default(), TextStyle::of(2.6));
        let [mut x, mut y] = [1.5, LINE / 2.0 + 0.6];
        for choice in matchbox.moves.iter().filter(|choice| choice.beads > 0) {
            let text = format!("×{}", count(choice.beads));
            if x + 4.0 + set.width(&text) > width {
                [x, y] = [1.5, y + LINE];
            }
            badge(&mut beads, [x + 1.7, y], 1.7, choice.colour.rgb(), choice.colour.number());
            beads.text([x + 3.8, y], set, &text);
            x += 5.0 + set.width(&text);
        }
        if beads.shapes.is_empty() {
            beads.text([x, y], set.colour(Rgb::GREY), "empty");
        }
        let mut card = Label::new(matchbox, self.about.boxes_for, size).picture;
        card.height += y + LINE / 2.0 + 0.6;
        card.rectangle(Rect::new(0.0, height, width, card.height - height), Some(Rgb::of(0xf6efe0)), None);
        card.put(&beads, [0.0, height]);
        card.rectangle(card.frame(), None, Some(Rgb::GREY.pen(0.25)));
        card
    }
}
