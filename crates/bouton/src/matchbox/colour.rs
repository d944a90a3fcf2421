//! The colours of beads.

use std::fmt::{self, Display};

use serde::Serialize;
use ts_rs::{Config, TS};

use crate::render::Rgb;

/// The easiest to buy and to tell apart come first.
const NAMED: [(&str, u32); 24] = [
    ("red", 0xd7191c),
    ("blue", 0x1f5fd0),
    ("yellow", 0xffd500),
    ("green", 0x1a9641),
    ("orange", 0xff8c1a),
    ("purple", 0x7b2fa8),
    ("pink", 0xffa6cc),
    ("brown", 0x8b5a2b),
    ("black", 0x111111),
    ("white", 0xffffff),
    ("grey", 0x909090),
    ("turquoise", 0x20c8c0),
    ("lime", 0xb2e632),
    ("navy", 0x10206b),
    ("maroon", 0x7d0f25),
    ("sky", 0xa3d5ff),
    ("olive", 0x77770f),
    ("magenta", 0xe820c8),
    ("beige", 0xead9ae),
    ("teal", 0x0b6e72),
    ("lilac", 0xc9aef5),
    ("mint", 0xb4f5cf),
    ("coral", 0xff7462),
    ("gold", 0xc39b1e),
];

/// The colour of the beads for one move in a box. Beyond the named colours, beads carry their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "NamedColour")]
pub struct Colour(pub(super) usize);

impl Colour {
    /// Counted from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// How it is drawn. The shades start again after the named colours.
    pub fn rgb(self) -> Rgb {
        Rgb::of(NAMED[self.0 % NAMED.len()].1)
    }

    /// Its name after `a` or `an`.
    pub(crate) fn with_article(self) -> String {
        let name = self.to_string();
        format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }

    /// Reads a name or a number.
    pub(super) fn read(word: &str) -> Option<Self> {
        let word = if word == "gray" { "grey" } else { word };
        NAMED
            .iter()
            .position(|(name, _)| *name == word)
            .or_else(|| word.parse::<usize>().ok()?.checked_sub(1))
            .map(Self)
    }
}

/// Its name.
impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.get(self.0) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&format!("no. {}", self.number())),
        }
    }
}

/// As its `colour`, from 1, and its `name`.
/// A colour as JSON has it.
#[derive(Serialize, TS)]
struct NamedColour {
    /// Its number, from 1.
    colour: usize,
    name: String,
}

impl From<Colour> for NamedColour {
    fn from(colour: Colour) -> Self {
        Self { colour: colour.number(), name: colour.to_string() }
    }
}

/// The derived form cannot be flattened into another type.
impl TS for Colour {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        NamedColour::inline(config)
    }

    fn inline(config: &Config) -> String {
        NamedColour::inline(config)
    }

    fn inline_flattened(config: &Config) -> String {
        NamedColour::inline_flattened(config)
    }
}
