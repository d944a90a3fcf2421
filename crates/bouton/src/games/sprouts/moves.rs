//! Moves and their names. A corner is named by its number among the digits and letters of the position.

use std::fmt::{self, Display};
use std::rc::Rc;

use hashbrown::HashSet;
use itertools::Itertools;

use super::canonical::Tidier;
use super::drawing::{Drawing, Land, Line, SPOTS};
use super::{BOUNDARY_END, Sprouts, lands, text};
use crate::engine::notation::name_words;
use crate::model::Error;
use crate::util::size::saturating_usize;
use crate::util::words::shortened;

/// The lines that are looked through for a move that was typed.
const MAX_SOUGHT: usize = 200_000;
/// A region of n boundaries can be split in 2^n ways. These bound the time between two moves, and the memory.
const MAX_PASSED_OVER: usize = 100;
const MAX_REMEMBERED: usize = 5_000;

/// A land within its position.
struct Site {
    land: Rc<Land>,
    position: Sprouts,
    /// Its places among the symbols.
    start: usize,
    end: usize,
}

/// A move. Search never reads its name, so that is worked out only when it is written.
pub(crate) struct Join(Rc<Site>, Line);

impl Display for Join {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(site, line) = self;
        let number =
            |place| site.position.corners().take_while(|&corner| corner <= site.start + place).count();
        write!(f, "join {} to {}", number(line.from), number(line.to))?;
        match site.land.enclosed(*line).map(number).join(" ") {
            nothing if nothing.is_empty() => Ok(()),
            enclosed => write!(f, " around {enclosed}"),
        }
    }
}

/// Makes one move after another in the same room.
struct Pen(Drawing, Tidier, Vec<u8>);

impl Pen {
    fn new() -> Self {
        Self(Drawing { marks: Vec::new(), lives: [0; SPOTS] }, Tidier::default(), Vec::new())
    }

    fn after(&mut self, Join(site, line): &Join) -> Sprouts {
        let (Self(drawing, tidier, symbols), before) = (self, &site.position.0);
        site.land.draw(*line, drawing);
        symbols.clear();
        symbols.extend_from_slice(&before[..site.start]);
        tidier.write(drawing, symbols);
        symbols.extend_from_slice(&before[site.end..]);
        if lands(symbols).is_sorted() {
            Sprouts(symbols[..].into())
        } else {
            Sprouts::of_lands(lands(symbols))
        }
    }
}

impl Sprouts {
    /// The places of its digits and letters.
    fn corners(&self) -> impl Iterator<Item = usize> {
        self.0.iter().positions(|&symbol| symbol < BOUNDARY_END)
    }

    fn sites(&self) -> impl Iterator<Item = Rc<Site>> {
        lands(&self.0).scan(0, |end, symbols| {
            let start = std::mem::replace(end, *end + symbols.len());
            let land = Rc::new(Land::new(&symbols[..symbols.len() - 1]));
            Some(Rc::new(Site { land, position: self.clone(), start, end: *end }))
        })
    }

    /// The moves among so many lines. Of lines that leave the same position, as a rule only the first is a move.
    pub(super) fn first_moves(&self, lines: usize) -> impl Iterator<Item = (Join, Self)> {
        let (mut seen, mut passed_over) = (HashSet::new(), 0);
        self.joins().take(lines).filter(move |(_, to)| {
            let is_new =
                if seen.len() < MAX_REMEMBERED { seen.insert(to.clone()) } else { !seen.contains(to) };
            passed_over = if is_new || passed_over == MAX_PASSED_OVER { 0 } else { passed_over + 1 };
            passed_over == 0
        })
    }

    fn joins(&self) -> impl Iterator<Item = (Join, Self)> {
        let mut pen = Pen::new();
        let joins = self
            .sites()
            .flat_map(|site| Rc::clone(&site.land).lines().map(move |line| Join(Rc::clone(&site), line)));
        joins.map(move |join| {
            let after = pen.after(&join);
            (join, after)
        })
    }

    /// A move by its number in the list, or any line that can be drawn, as the move that leaves the same.
    pub(super) fn typed(&self, text: &str) -> Result<(Join, Self), Error> {
        let help = "give a move's number in the list, or a line such as `join 1 to 2`";
        let refusal = |cause: &str| Error::new(cause).with_help(help);
        let words = name_words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let numbers: Option<Vec<usize>> = numbers_of(&words).and_then(|numbers| {
            numbers.iter().map(|word| saturating_usize(word.parse().ok()?).checked_sub(1)).collect()
        });
        let mut moves = self.first_moves(MAX_SOUGHT);
        match numbers.as_deref() {
            Some(&[listed]) => moves.nth(listed).ok_or_else(|| refusal("the list has no such move")),
            Some(corners @ [_, _, ..]) => {
                let join = self.join(corners).map_err(refusal)?;
                let after = Pen::new().after(&join);
                Ok(moves.find(|(_, to)| *to == after).unwrap_or((join, after)))
            }
            _ => Err(refusal(&format!("`{}` is no move of Sprouts", shortened(text.trim(), 40)))),
        }
    }

    /// The line between the first two of these corners that goes round the others.
    fn join(&self, corners: &[usize]) -> Result<Join, &'static str> {
        let places: Option<Vec<usize>> = corners.iter().map(|&corner| self.corners().nth(corner)).collect();
        let places = places.ok_or("there is no such spot")?;
        let holds_all = |site: &Rc<Site>| places.iter().all(|place| (site.start..site.end).contains(place));
        let site = self.sites().find(holds_all).ok_or("those are not in one region")?;
        let places: Vec<usize> = places.iter().map(|place| place - site.start).collect();
        let line = site.land.line(places[0], places[1], &places[2..])?;
        Ok(Join(site, line))
    }

    /// How to read [`Self::regions`].
    pub(crate) const LEGEND: &str = "Each line is a region, with a dot between its separate drawings. Spots are numbered anew \
        after each move, as number:kind. The kind is its count of lines, or a letter if it has two and is listed twice. A loop \
        shuts in the drawings that follow “around”.";

    /// Each region in words, with the numbers of its corners: `1:0 · 2:A 3:B`.
    pub(crate) fn regions(&self) -> Vec<String> {
        let mut numbers = 1..;
        let mut boundary = |symbols: &[u8]| {
            let corners = symbols.iter().filter(|&&symbol| symbol < BOUNDARY_END).zip(&mut numbers);
            corners.map(|(&symbol, number)| format!("{number}:{}", text::symbol(symbol))).join(" ")
        };
        let regions = self.0.split(|&symbol| symbol > BOUNDARY_END).filter(|region| !region.is_empty());
        regions
            .map(|region| {
                region.split_inclusive(|&symbol| symbol == BOUNDARY_END).map(&mut boundary).join("  ·  ")
            })
            .collect()
    }
}

/// The words of a typed move that must be numbers: one for a place in the list, or else the two ends of a line
/// and the corners that it goes round.
fn numbers_of<'a>(words: &[&'a str]) -> Option<Vec<&'a str>> {
    let (from, to, rest) = match words.strip_prefix(&["join"]).unwrap_or(words) {
        [listed] if words.len() == 1 => return Some(vec![listed]),
        [from, "to" | "and", to, rest @ ..] | [from, to, rest @ ..] => (from, to, rest),
        _ => return None,
    };
    let around = match rest {
        ["around", around @ ..] if !around.is_empty() => around,
        _ => rest,
    };
    let around = match around {
        [others @ .., "and", last] if !others.is_empty() && rest[0] == "around" => [others, &[last]].concat(),
        _ => around.to_vec(),
    };
    Some([vec![*from, *to], around].concat())
}
