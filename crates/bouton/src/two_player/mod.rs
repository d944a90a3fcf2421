//! Games between two sides that end in a win, a draw or a loss: what people and machines play.
//! Every impartial position is one.

mod count_up;
mod impartial;

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use impartial::Impartial;
use ts_rs::TS;

use crate::engine::Position;
use crate::engine::notation::name_words;
use crate::model::scene::Scene;
use crate::model::{Convention, Error, Move, Stop};

/// How a game ends for one player. The order is from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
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

pub(crate) type Turns<'a> = Box<dyn Iterator<Item = (String, Board)> + 'a>;

/// What a theorem says of a position.
pub(crate) struct Solution {
    /// For the player to move.
    pub score: Score,
    /// The names of all the moves that keep a win or a draw.
    pub best: Vec<String>,
    pub reason: String,
}

/// A position of a game between two sides. `Display` must tell it from every other position of any game.
pub(crate) trait TwoPlayerRules: Display + Send + Sync {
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

    fn has_draws(&self) -> bool {
        false
    }

    /// Without one, every way that the game can go is followed.
    fn solution(&self) -> Option<Solution> {
        None
    }

    fn scene(&self) -> Option<Scene>;

    /// What can be seen at a glance and is the same for alike positions, to sort them by.
    fn sort_key(&self) -> String;

    fn rules(&self) -> String;
}

/// A game in progress as it lies on the table: an impartial position under its convention, or a game such as
/// noughts and crosses.
///
/// ```
/// use bouton::{Board, Convention, Score};
///
/// let (_, board) = Board::read("nim 2", Convention::Misere)?.play("take 2")?;
/// assert_eq!(board.ending(), Some(Score::Win));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(Kind);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Kind {
    Impartial(Impartial),
    Partisan(Partisan),
}

/// A position in which the two sides have different moves. It is known by its text.
#[derive(Clone)]
struct Partisan(Arc<str>, Arc<dyn TwoPlayerRules>);

impl PartialEq for Partisan {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Partisan {}

impl Hash for Partisan {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Board {
    /// An impartial position, played under this convention.
    ///
    /// # Errors
    ///
    /// The game may refuse the convention.
    pub fn new(position: &Position, convention: Convention) -> Result<Self, Error> {
        Ok(Self(Kind::Impartial(Impartial::new(position, convention)?)))
    }

    pub(crate) fn of(game: impl TwoPlayerRules + 'static) -> Self {
        Self(Kind::Partisan(Partisan(game.to_string().into(), Arc::new(game))))
    }

    /// The same game of one heap as a race: the players count up to its size, and a move is the number reached.
    pub fn counting_up(&self) -> Result<Self, Error> {
        let not_impartial =
            || Error::new("counting upward needs a game of one heap").with_help("as in `bachet:10 100`");
        self.impartial().ok_or_else(not_impartial)?.counting_up()
    }

    fn rules_of_play(&self) -> &dyn TwoPlayerRules {
        match &self.0 {
            Kind::Impartial(game) => game,
            Kind::Partisan(Partisan(_, game)) => &**game,
        }
    }

    /// Every legal move by its name, with the board that it leaves.
    pub fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        self.rules_of_play().turns()
    }

    /// Makes a move as a player typed it.
    ///
    /// # Errors
    ///
    /// The error says why the move is illegal, or which of its words cannot be understood.
    pub fn play(&self, text: &str) -> Result<(Move, Self), Error> {
        self.rules_of_play().play(text)
    }

    /// The score of the player to move, if the game is over.
    pub fn ending(&self) -> Option<Score> {
        self.moves().next().is_none().then(|| self.rules_of_play().final_score())
    }

    /// The one form shared by all boards that are alike: heaps sorted, mNIM as its runs, a grid turned
    /// or mirrored.
    #[must_use]
    pub fn alike(&self) -> Self {
        self.rules_of_play().alike()
    }

    /// The board as it is drawn, but without any drawing that could look in countless ways.
    pub(crate) fn countable(&self) -> Self {
        self.impartial().map_or_else(|| self.clone(), Impartial::countable)
    }

    /// How it looks, unless it is too large to draw.
    pub fn scene(&self) -> Option<Scene> {
        self.rules_of_play().scene().filter(Scene::is_drawn)
    }

    /// How to move and who wins, in a few sentences.
    pub fn rules(&self) -> String {
        self.rules_of_play().rules()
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

    pub(crate) fn has_draws(&self) -> bool {
        self.rules_of_play().has_draws()
    }

    pub(crate) fn solution(&self) -> Option<Solution> {
        self.rules_of_play().solution()
    }

    pub(crate) fn plays_itself(&self) -> bool {
        self.rules_of_play().plays_itself()
    }

    pub(crate) fn sort_key(&self) -> String {
        self.rules_of_play().sort_key()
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
        self.rules_of_play().fmt(f)
    }
}

impl Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
