//! Games that a program defines while it runs, as Python's `Game` does. For as long as such a game lives, the
//! notation knows its name, so that every question can be asked of it.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use itertools::Itertools;

use super::{Choice, Effort, Ruled, Rules, Sink};
use crate::engine::notation::{Part, Text, is_misere};
use crate::engine::{Cache, Context, Position};
use crate::model::scene::Scene;
use crate::model::{Error, Stop};

/// How a sum of no positions is written.
const EMPTY_SUM: &str = "nothing";

/// The games that may still live, with the one that a name means last.
static NAMED: Mutex<Vec<Weak<Defined>>> = Mutex::new(Vec::new());

/// The rules of a game whose positions are numbered from 0 as they are met.
pub trait Definition: Send + Sync + 'static {
    /// What each move leaves: a sum of positions. It is asked once for each position, unless it fails.
    ///
    /// # Errors
    ///
    /// Any stop ends the question that needed the options.
    fn options(&self, position: u32) -> Result<Vec<Vec<u32>>, Stop>;

    /// The name of a move, by its place among the options. Without one, it is named by what it leaves.
    fn move_name(&self, _position: u32, _place: usize) -> Option<String> {
        None
    }

    /// A text that no other position has. Its brackets must match, and it must have no `&` and no lone `+`.
    fn write(&self, position: u32) -> String;

    /// The position of such a text.
    ///
    /// # Errors
    ///
    /// There may be none.
    fn read(&self, text: &str) -> Result<u32, Error>;
}

/// A game that the notation knows by its name for as long as it, or any of its positions, lives.
///
/// ```
/// use bouton::{Context, DefinedGame, Definition, Error, Outcome, Position, Question, Stop};
///
/// struct TakeOne;
///
/// impl Definition for TakeOne {
///     fn options(&self, heap: u32) -> Result<Vec<Vec<u32>>, Stop> {
///         Ok(heap.checked_sub(1).map(|left| vec![left]).into_iter().collect())
///     }
///
///     fn write(&self, heap: u32) -> String {
///         heap.to_string()
///     }
///
///     fn read(&self, text: &str) -> Result<u32, Error> {
///         text.parse().map_err(|_| Error::new("a heap is a number"))
///     }
/// }
///
/// let _game = DefinedGame::new("take-one", TakeOne)?;
/// let position: Position = "take-one 7 + nim 1".parse()?;
/// assert_eq!(position.solve(&Question::default(), &Context::default())?.outcome, Outcome::P);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct DefinedGame(Arc<Defined>);

impl DefinedGame {
    /// Gives a game this name, in place of any earlier one.
    ///
    /// # Errors
    ///
    /// The name must be small letters, digits and hyphens, and must not be that of a built-in game.
    pub fn new(name: &str, definition: impl Definition) -> Result<Self, Error> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
        let quoted = Text::new(name).quoted();
        if !is_plain {
            let error = Error::new(format!("a game cannot be called {quoted}"));
            return Err(
                error.with_help("a name starts with a small letter, and has only those, digits and hyphens")
            );
        } else if is_misere(name) || crate::games::registry::is_taken(name) {
            return Err(
                Error::new(format!("{quoted} already has a meaning")).with_help("choose another name")
            );
        }
        let game = Self(Arc::new(Defined {
            name: name.to_owned(),
            identity: SERIAL.fetch_add(1, Relaxed).to_string(),
            definition: Box::new(definition),
            listed: RwLock::default(),
            listed_bytes: AtomicU64::new(0),
            cache: Cache::default(),
        }));
        game.claim_name();
        Ok(game)
    }

    /// Makes its name mean this game again, if a later one has taken it.
    pub fn claim_name(&self) {
        let (mut named, own) =
            (NAMED.lock().unwrap_or_else(PoisonError::into_inner), Arc::downgrade(&self.0));
        named.retain(|other| other.strong_count() > 0 && !other.ptr_eq(&own));
        named.push(own);
    }

    /// The sum of these positions.
    pub fn position(&self, parts: &[u32]) -> Position {
        Position::new(Ruled {
            rules: Arc::clone(&self.0),
            numbers: parts.iter().map(|&part| part.into()).collect(),
        })
    }
}

/// Reads a position of the defined game that has the part's name, if there is one.
pub(in crate::games) fn read_defined(part: &mut Part<'_>) -> Option<Result<Position, Error>> {
    let named = NAMED.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let game = DefinedGame(named.iter().rev().filter_map(Weak::upgrade).find(|game| game.name == part.game)?);
    let Some(text) = part.items.pop() else {
        return Some(Err(part.name.error(format!("{} needs a position", part.name.quoted()))));
    };
    let read = |piece: Text<'_>| {
        let piece = piece.trim();
        game.0.definition.read(piece.as_str()).map_err(|error| piece.error(error.to_string()))
    };
    let pieces = text.pieces_between('&').filter(|_| text.as_str() != EMPTY_SUM);
    Some(pieces.map(read).collect::<Result<Vec<_>, _>>().map(|parts| game.position(&parts)))
}

struct Defined {
    name: String,
    identity: String,
    definition: Box<dyn Definition>,
    /// For each position whose options are known: each option as its number of parts, and then those.
    listed: RwLock<Vec<Option<Arc<[u32]>>>>,
    listed_bytes: AtomicU64,
    cache: Cache,
}

impl Defined {
    /// Gives `visit` each option of a position. No lock is held while the definition runs, which may itself ask
    /// questions of the game.
    fn visit(
        &self,
        position: i64,
        effort: &mut Effort<'_>,
        mut visit: impl FnMut(&[u32]),
    ) -> Result<(), Stop> {
        let known =
            self.listed.read().unwrap_or_else(PoisonError::into_inner).get(position as usize).cloned();
        let list = match known.flatten() {
            Some(list) => list,
            None => self.ask(position as u32, effort.context())?,
        };
        effort.spend(list.len() as u64)?;
        let mut rest = &list[..];
        while let Some((&parts, later)) = rest.split_first() {
            let option;
            (option, rest) = later.split_at(parts as usize);
            visit(option);
        }
        Ok(())
    }

    fn ask(&self, position: u32, context: &Context) -> Result<Arc<[u32]>, Stop> {
        context.check_memory(self.listed_bytes.load(Relaxed) as usize)?;
        let options = self.definition.options(position)?;
        let list = options.into_iter().flat_map(|parts| [parts.len() as u32].into_iter().chain(parts));
        let list: Arc<[u32]> = list.collect();
        self.listed_bytes.fetch_add(64 + size_of_val(&*list) as u64, Relaxed);
        let mut listed = self.listed.write().unwrap_or_else(PoisonError::into_inner);
        if listed.len() <= position as usize {
            listed.resize(position as usize + 1, None);
        }
        let list = Arc::clone(listed[position as usize].get_or_insert(list));
        // The clock comes after the answer is kept, so that asking again always gets further.
        if list.is_empty() { Ok(list) } else { context.check_clock().map(|()| list) }
    }

    fn sum(&self, parts: &[i64]) -> String {
        match parts {
            [] => EMPTY_SUM.to_owned(),
            _ => parts.iter().map(|&part| self.describe(&[part])).join(" & "),
        }
    }
}

impl Rules for Defined {
    type Scratch = Vec<i64>;

    const HAS_AMOUNTS: bool = false;

    fn arity(&self) -> usize {
        1
    }

    fn identity(&self) -> &str {
        &self.identity
    }

    fn may_split(&self) -> bool {
        true
    }

    /// Its own, so that it forgets nothing while it lives, and everything when it goes.
    fn cache<'a>(&'a self, _: &'a Context) -> &'a Cache {
        &self.cache
    }

    fn scratch(&self) -> Vec<i64> {
        Vec::new()
    }

    fn each_option(
        &self,
        part: &[i64],
        scratch: &mut Vec<i64>,
        effort: &mut Effort<'_>,
        mut sink: impl Sink,
    ) -> Result<(), Stop> {
        self.visit(part[0], effort, |option| {
            scratch.clear();
            scratch.extend(option.iter().map(|&part| i64::from(part)));
            sink(option.len(), scratch);
        })
    }

    fn options(&self, part: &[i64], context: &Context) -> Result<Vec<Vec<i64>>, Stop> {
        let mut options = Vec::new();
        let keep = |option: &[u32]| options.push(option.iter().map(|&part| part.into()).collect());
        self.visit(part[0], &mut Effort::new(context), keep).map(|()| options)
    }

    fn describe(&self, part: &[i64]) -> String {
        self.definition.write(part[0] as u32)
    }

    fn write(&self, numbers: &[i64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.sum(numbers))
    }

    fn name_move(choice: &Choice<Self>) -> String {
        let name = choice.rules.definition.move_name(choice.first as u32, choice.rank);
        let name = name.unwrap_or_else(|| format!("to {}", choice.rules.sum(&choice.left)));
        match choice.index {
            Some(index) => format!("{name} in group {}", index + 1),
            None => name,
        }
    }

    fn phrase(choice: &Choice<Self>) -> String {
        let name = Self::name_move(choice);
        if name.starts_with("to ") { format!("moving {name}") } else { format!("playing {name}") }
    }

    fn how_to_move(&self) -> String {
        format!("make one of the moves that {} lists", self.name)
    }

    fn scene(game: &Ruled<Self>) -> Option<Scene> {
        let lines = game.parts().map(|part| game.rules.describe(part));
        (lines.len() <= Scene::MAX_TOKENS).then(|| Scene::written(lines.collect()))
    }
}
