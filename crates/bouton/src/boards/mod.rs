//! Games between two sides that end in a win, a draw or a loss: what people and machines play.
//! Every impartial position is one.

mod cells;
mod hexapawn;
mod impartial;
mod noughts;

use std::fmt::{self, Debug, Display};

use serde::{Deserialize, Serialize};

use hexapawn::Hexapawn;
use impartial::Impartial;
use noughts::Noughts;

use crate::notation::{self, Bounds, Text, name_words};
use crate::scene::Scene;
use crate::{Convention, Error, Move, Position, Stop};

/// How a game ends for one player. The order is from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// The player loses.
    Loss,
    /// Nobody wins.
    Draw,
    /// The player wins.
    Win,
}

impl Score {
    /// The same end for the other player.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

type Turns<'a> = Box<dyn Iterator<Item = (String, Board)> + 'a>;

/// The rules of a game between two sides.
trait Contest: Display {
    /// Every legal move with what it leaves. There are none once the game is over.
    fn turns(&self) -> Turns<'_>;

    /// Makes a move as a player typed it, or says why it is illegal.
    fn play(&self, text: &str) -> Result<(Move, Board), Error>;

    /// The score of the player to move, given that there is no move.
    fn final_score(&self) -> Score;

    /// The one form shared by all positions that are alike.
    fn alike(&self) -> Board;

    /// Whether the game's last move is due, and is made without any choice being asked for.
    fn plays_itself(&self) -> bool {
        false
    }

    fn scene(&self) -> Option<Scene>;

    /// What can be seen at a glance and is the same for alike positions, to sort them by.
    fn shelf(&self) -> String;

    fn rules(&self) -> String;
}

/// A game in progress as it lies on the table: an impartial position under its convention, noughts and
/// crosses, or Hexapawn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(Kind);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Kind {
    Impartial(Impartial),
    Noughts(Noughts),
    Hexapawn(Hexapawn),
}

/// The names of the games that are not impartial.
pub(crate) const PARTISAN: [&str; 2] = ["noughts", "hexapawn"];

impl Board {
    /// An impartial position, played under this convention.
    pub fn new(position: &Position, convention: Convention) -> Result<Self, Error> {
        Ok(Self(Kind::Impartial(Impartial::new(position, convention)?)))
    }

    /// Reads a position in the notation, `noughts` or `hexapawn`. A position that is marked `misère` is played so.
    pub fn read(text: &str, convention: Convention) -> Result<Self, Error> {
        Self::read_within(text, convention, Bounds::default())
    }

    /// The same, for a position that keeps to these bounds.
    pub fn read_within(text: &str, convention: Convention, bounds: Bounds) -> Result<Self, Error> {
        let (text, convention) = notation::split_convention(text, convention);
        let (name, game, rest) = notation::split_name(Text::new(&text).trim());
        let kind = match game.as_str() {
            "noughts" => Kind::Noughts(Noughts::read(rest)?),
            "hexapawn" => Kind::Hexapawn(Hexapawn::read(rest)?),
            _ => return Self::new(&notation::position_within(&text, bounds)?, convention),
        };
        match convention {
            Convention::Normal => Ok(Self(kind)),
            Convention::Misere => Err(name.error(format!("{} has no misère form here", name.quoted()))),
        }
    }

    /// The same game of one heap as a race: the players count up to its size, and a move is the number reached.
    pub fn counting_up(&self) -> Result<Self, Error> {
        let not_impartial =
            || Error::new("counting upward needs a game of one heap").with_help("as in `bachet:10 100`");
        self.impartial().ok_or_else(not_impartial)?.counting_up()
    }

    fn contest(&self) -> &dyn Contest {
        match &self.0 {
            Kind::Impartial(game) => game,
            Kind::Noughts(game) => game,
            Kind::Hexapawn(game) => game,
        }
    }

    /// Every legal move by its name, with the board that it leaves.
    pub fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.contest().turns()
    }

    /// Makes a move as a player typed it, or says why it is illegal.
    pub fn play(&self, text: &str) -> Result<(Move, Self), Error> {
        self.contest().play(text)
    }

    /// The score of the player to move, if the game is over.
    pub fn ending(&self) -> Option<Score> {
        self.moves().next().is_none().then(|| self.contest().final_score())
    }

    /// The one form shared by all boards that are alike: heaps sorted, mNIM as its runs, a grid turned
    /// or mirrored.
    #[must_use]
    pub fn alike(&self) -> Self {
        self.contest().alike()
    }

    /// How it looks, unless it is too large to draw.
    pub fn scene(&self) -> Option<Scene> {
        self.contest().scene()
    }

    /// How to move and who wins, in a few sentences.
    pub fn rules(&self) -> String {
        self.contest().rules()
    }

    /// The position in the form that [`Position::solve`] is fastest on, if the game is impartial.
    pub fn position(&self) -> Option<Position> {
        self.impartial().map(Impartial::position)
    }

    /// Normal or misère play.
    pub fn convention(&self) -> Convention {
        self.impartial().map_or(Convention::Normal, |game| game.convention)
    }

    /// The position in the notation, with mNIM as its runs.
    pub fn notation(&self) -> String {
        self.position().map_or_else(|| self.to_string(), |position| position.to_string())
    }

    /// The boards after moves whose names follow each other with nothing between, if that is all of the text.
    /// Where the game ends sooner, the words that are left over are given too.
    pub(crate) fn play_names(&self, text: &str) -> Option<(Vec<Self>, Vec<String>)> {
        let words = name_words(text);
        let (mut rest, mut boards) = (&words[..], Vec::<Self>::new());
        while let [first, others @ ..] = rest
            && boards.last().unwrap_or(self).ending().is_none()
        {
            let longest = |words: &[String]| {
                let named = boards.last().unwrap_or(self).moves().map(|(name, to)| (name_words(&name), to));
                let fitting = named.filter(|(name, _)| !name.is_empty() && words.starts_with(name));
                fitting.map(|(name, to)| (name.len(), to)).max_by_key(|&(length, _)| length)
            };
            // A move that is named by a number alone may have its verb before it.
            let with_verb = || {
                let (_, to) =
                    boards.last().unwrap_or(self).play(&format!("{first} {}", others.first()?)).ok()?;
                matches!(longest(others), Some((1, named)) if named == to).then_some((2, to))
            };
            let (length, to) = longest(rest).or_else(with_verb)?;
            rest = &rest[length..];
            boards.push(to);
        }
        Some((boards, rest.to_vec()))
    }

    fn impartial(&self) -> Option<&Impartial> {
        if let Kind::Impartial(game) = &self.0 { Some(game) } else { None }
    }

    /// The games that lie on the table, as they are drawn. There are none unless it is impartial.
    pub(crate) fn parts(&self) -> &[Position] {
        self.impartial().map_or(&[], Impartial::parts)
    }

    /// A move of [`Self::position`] as it is made on this board.
    pub(crate) fn as_drawn(&self, solved: Move) -> Result<Move, Error> {
        match self.impartial().and_then(|game| game.renamed(&solved.name)) {
            Some(name) => Ok(self.play(&name?)?.0),
            None => Ok(solved),
        }
    }

    pub(crate) fn plays_itself(&self) -> bool {
        self.contest().plays_itself()
    }

    pub(crate) fn shelf(&self) -> String {
        self.contest().shelf()
    }

    /// Refuses a game whose moves could never all be followed.
    pub(crate) fn check_searchable(&self) -> Result<(), Stop> {
        self.impartial().map_or(Ok(()), Impartial::check_searchable)
    }

    pub(crate) fn owned_bytes(&self) -> usize {
        self.impartial().map_or(0, Impartial::owned_bytes)
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.contest().fmt(f)
    }
}

impl Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
