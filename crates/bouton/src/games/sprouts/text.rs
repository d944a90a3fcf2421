//! Lemoine and Viennot's strings: `0.0.AB.}AB.}]!`, or as later programs write it, `0*2.AB|AB`.

use std::fmt::{self, Display, Write};

use hashbrown::HashMap;
use itertools::Itertools;

use super::canonical::Tidier;
use super::drawing::{Drawing, SPOTS};
use super::{BOUNDARY_END, INNER, LAND_END, OUTER, REGION_END, Sprouts, planarity};
use crate::engine::Position;
use crate::engine::notation::{Part, Text};
use crate::model::Error;

const MAX_SPOTS: usize = 40;
const MAX_LIVES: usize = 3 * MAX_SPOTS;
/// As many as a whole game from the most spots leaves, with its dead spots.
const MAX_CORNERS: usize = 12 * MAX_SPOTS;
const MAX_CHARACTERS: usize = 10_000;
const EXAMPLES: &str =
    "give the number of spots, as in `sprouts 3`, or a string such as `sprouts '0.0.AB.}AB.}]!'`";

/// Corners that have the same name are of one spot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name<'a> {
    /// A digit, by its place in the land.
    Digit(usize, u8),
    /// A small letter, with the number of its boundary.
    Small(usize, &'a str),
    Capital(&'a str),
}

#[derive(Clone, Copy)]
struct Corner<'a> {
    name: Name<'a>,
    text: Text<'a>,
    boundary: usize,
    region: usize,
}

pub(crate) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let Some(&text) = part.items.first() else {
        return Err(part.name.error("`sprouts` needs a position").with_help(EXAMPLES));
    };
    if text.as_str().len() > MAX_CHARACTERS {
        return Err(text.error("a position of Sprouts may have at most 10,000 characters"));
    } else if text.as_str().contains(char::is_whitespace) {
        return Err(text.error("a position of Sprouts has no spaces").with_help(EXAMPLES));
    }
    let mut symbols = Vec::new();
    if text.as_str().bytes().all(|byte| byte.is_ascii_digit()) {
        symbols.extend([0, BOUNDARY_END].repeat(spots(text)?));
        symbols.extend([REGION_END, LAND_END].into_iter().take(symbols.len()));
    } else {
        let mut tidier = Tidier::default();
        for corners in lands(text)? {
            let drawing = drawing(&corners, text)?;
            check_planar(&corners, text)?;
            tidier.write(&drawing, &mut symbols);
        }
    }
    Ok(Position::new(Sprouts::of_lands(super::lands(&symbols))))
}

fn spots(digits: Text<'_>) -> Result<usize, Error> {
    let spots = digits.as_str().parse().ok().filter(|&spots| spots <= MAX_SPOTS);
    spots.ok_or_else(|| digits.error(format!("give a number of spots up to {MAX_SPOTS}")))
}

fn lands(mut rest: Text<'_>) -> Result<Vec<Vec<Corner<'_>>>, Error> {
    let (mut lands, mut land, mut boundary, mut region) = (Vec::new(), Vec::<Corner<'_>>::new(), 0, 0);
    while let Some(first) = rest.first() {
        let (mut text, mut tail) = rest.split_at(first.len_utf8());
        let mut add = |name, text, boundary| land.push(Corner { name, text, boundary, region });
        match first {
            '0' if tail.first() == Some('*') => {
                let digits;
                (digits, tail) = tail.split_at(1).1.split_while(|c| c.is_ascii_digit());
                for index in 0..spots(if digits.is_empty() { rest.split_at(2).0 } else { digits })? {
                    boundary += usize::from(index > 0);
                    add(Name::Digit(boundary, 0), text, boundary);
                }
            }
            '0'..='2' => {
                add(Name::Digit(usize::MAX - tail.as_str().len(), first as u8 - b'0'), text, boundary)
            }
            'a'..='z' | 'A'..='Z' => {
                (text, tail) = rest.split_at(1 + tail.split_while(|c| c == '~').0.as_str().len());
                let name = text.as_str();
                add(
                    if first.is_lowercase() { Name::Small(boundary, name) } else { Name::Capital(name) },
                    text,
                    boundary,
                );
            }
            '.' => boundary += 1,
            '}' | '|' => (boundary, region) = (boundary + 1, region + 1),
            ']' | '+' => lands.push(std::mem::take(&mut land)),
            '!' if tail.is_empty() => {}
            _ => {
                return Err(text
                    .error(format!("{} has no place here in Sprouts", text.quoted()))
                    .with_help(EXAMPLES));
            }
        }
        rest = tail;
    }
    lands.push(land);
    Ok(lands)
}

/// A letter has a corner for each line that meets it, unless it is a whole boundary and stands nowhere else.
fn lives(corners: &[&Corner<'_>], is_alone: bool) -> Result<u8, Error> {
    let last = corners[corners.len() - 1];
    let refusal = |cause: &str| Err(last.text.error(format!("{} {cause}", last.text.quoted())));
    let is_torn =
        corners.iter().tuple_combinations().any(|(a, b)| a.region == b.region && a.boundary != b.boundary);
    match (last.name, corners.len()) {
        (Name::Digit(_, 0), _) if !is_alone => {
            refusal("is a spot without a line, and so a boundary of its own")
        }
        (Name::Digit(_, lines), _) => Ok(3 - lines),
        (Name::Small(..), 1) => refusal("is a small letter, which stands twice on its boundary"),
        _ if is_torn => refusal("stands on two boundaries of one region"),
        (_, 1) if is_alone => Ok(3),
        (_, lines @ ..=3) => Ok(3 - lines as u8),
        _ => refusal("stands more than three times, and a spot has only three lives"),
    }
}

fn drawing(corners: &[Corner<'_>], whole: Text<'_>) -> Result<Drawing, Error> {
    let by_name: HashMap<Name<'_>, Vec<&Corner<'_>>> =
        corners.iter().map(|corner| (corner.name, corner)).into_group_map().into_iter().collect();
    let (mut drawing, mut spots, mut total) =
        (Drawing { marks: Vec::new(), lives: [0; SPOTS] }, HashMap::new(), 0);
    for region in corners.chunk_by(|a, b| a.region == b.region) {
        for boundary in region.chunk_by(|a, b| a.boundary == b.boundary) {
            let mut open = Vec::new();
            for corner in boundary {
                let (own, count) = (&by_name[&corner.name], spots.len());
                let lives = lives(own, boundary.len() == 1)?;
                if lives == 0 {
                    continue;
                }
                total += if spots.contains_key(&corner.name) { 0 } else { usize::from(lives) };
                if total > MAX_LIVES {
                    return Err(whole.error(format!("a land may have at most {MAX_LIVES} lives")));
                }
                let spot = *spots.entry(corner.name).or_insert(count);
                drawing.lives[spot] = lives;
                drawing.marks.push(spot as u8);
                // On a plane, the spots that a boundary meets twice nest as brackets do.
                if open.contains(&spot) && open.pop() != Some(spot) {
                    return Err(corner
                        .text
                        .error("two letters alternate on this boundary, which cannot be drawn"));
                } else if own.len() == 2 && own[0].boundary == own[1].boundary && std::ptr::eq(own[0], corner)
                {
                    open.push(spot);
                }
            }
            drawing.marks.push(BOUNDARY_END);
        }
        drawing.marks.push(REGION_END);
    }
    Ok(drawing)
}

fn check_planar(corners: &[Corner<'_>], whole: Text<'_>) -> Result<(), Error> {
    if corners.len() > MAX_CORNERS {
        return Err(whole.error(format!("a land may have at most {MAX_CORNERS} digits and letters")));
    }
    let names = corners.iter().map(|corner| corner.name).unique().collect_vec();
    let spots = |boundary: &[Corner<'_>]| {
        boundary.iter().filter_map(|corner| names.iter().position(|&name| name == corner.name)).collect()
    };
    let boundaries = corners
        .chunk_by(|a, b| a.boundary == b.boundary)
        .map(|boundary| (boundary[0].region, spots(boundary)));
    let refusal = || whole.error("that position cannot be drawn on paper without lines that cross");
    planarity::reversals(&boundaries.collect_vec()).map(drop).ok_or_else(refusal)
}

/// A symbol as it is written. Letters after the 26th start again, with a `~` for each round.
pub(super) fn symbol(symbol: u8) -> String {
    let letter = |first: u8, index: u8| {
        format!("{}{}", char::from(first + index % 26), "~".repeat(usize::from(index / 26)))
    };
    match symbol {
        BOUNDARY_END => ".".to_owned(),
        REGION_END => "}".to_owned(),
        LAND_END => "]".to_owned(),
        _ if INNER.contains(&symbol) => letter(b'a', symbol - INNER.start),
        _ if OUTER.contains(&symbol) => letter(b'A', symbol - OUTER.start),
        lines => lines.to_string(),
    }
}

impl Display for Sprouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spots = self.0.strip_suffix(&[REGION_END, LAND_END]).unwrap_or_default();
        if spots.chunks(2).all(|spot| spot == [0, BOUNDARY_END]) {
            return write!(f, "sprouts {}", spots.len() / 2);
        }
        f.write_str("sprouts ")?;
        self.0.iter().try_for_each(|&each| f.write_str(&symbol(each)))?;
        f.write_char('!')
    }
}
