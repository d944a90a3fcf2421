//! Games whose rules the user gives: in one line of the notation, or as a function of a program.
//!
//! A position is a sum of parts, and a part is a few numbers. The [`Rules`] list what one part can become.

mod defined;
mod memo;
mod one_heap;
mod read;
mod solver;
mod typed;
mod valuation;
mod written;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) use defined::read_defined;
pub use defined::{DefinedGame, Definition};
pub(super) use read::{read, read_one_heap};
use solver::{Effort, Solver};

use crate::engine::{Cache, Capabilities, Context, Family, Game, Lease, Valuation, notation, watch};
use crate::games::sequence::Takes;
use crate::model::scene::Scene;
use crate::model::{Answer, Convention, Error, Move, Quantity, Question, Stop};

/// Takes in options. Each has so many parts, and their numbers follow one another.
trait Sink: FnMut(usize, &[i64]) {}

impl<F: FnMut(usize, &[i64])> Sink for F {}

/// What one part can become. No number of a part is negative.
trait Rules: Sized + Send + Sync + 'static {
    /// Room for the work of [`each_option`](Self::each_option).
    type Scratch: Send;

    /// Whether the numbers of a part are amounts, so that a game which only raises them may never end.
    const HAS_AMOUNTS: bool;

    /// The numbers in one part.
    fn arity(&self) -> usize;

    /// A text that is equal just for equal rules.
    fn identity(&self) -> &str;

    /// Whether a move may leave anything other than one part.
    fn may_split(&self) -> bool;

    /// The rules as a subtraction set, if they are known to be one.
    fn takes(&self) -> Option<&Takes> {
        None
    }

    /// Where the values that have been found are kept.
    fn cache<'a>(&'a self, context: &'a Context) -> &'a Cache;

    fn scratch(&self) -> Self::Scratch;

    /// Gives the sink every option of a part, in any order and perhaps more than once.
    fn each_option(
        &self,
        part: &[i64],
        scratch: &mut Self::Scratch,
        effort: &mut Effort<'_>,
        sink: impl Sink,
    ) -> Result<(), Stop>;

    /// The options of a part, one for each move and in the order of the moves.
    fn options(&self, part: &[i64], context: &Context) -> Result<Vec<Vec<i64>>, Stop>;

    /// One part, as a message names it.
    fn describe(&self, part: &[i64]) -> String;

    fn write(&self, numbers: &[i64], f: &mut fmt::Formatter<'_>) -> fmt::Result;

    fn name_move(choice: &Choice<Self>) -> String;

    fn phrase(choice: &Choice<Self>) -> String;

    fn how_to_move(&self) -> String;

    /// The name of the move that a player means, where that may be typed in other ways.
    fn meant(_game: &Ruled<Self>, text: &str) -> Result<String, Error> {
        Ok(text.to_owned())
    }

    fn scene(game: &Ruled<Self>) -> Option<Scene>;
}

/// A sum of parts under one set of rules.
struct Ruled<R> {
    rules: Arc<R>,
    /// The numbers of each part in turn.
    numbers: Vec<i64>,
}

/// A move. It is put into words only when that is needed.
struct Choice<R> {
    rules: Arc<R>,
    /// Which part it is made in, where there are several.
    index: Option<usize>,
    /// The first number of that part.
    first: i64,
    /// Its place among the options of that part.
    rank: usize,
    left: Vec<i64>,
}

impl<R: Rules> Ruled<R> {
    fn with_numbers(&self, numbers: Vec<i64>) -> Self {
        Self { rules: Arc::clone(&self.rules), numbers }
    }

    fn parts(&self) -> std::slice::ChunksExact<'_, i64> {
        self.numbers.chunks_exact(self.rules.arity())
    }

    /// The move that replaces one part by the option of this rank.
    fn choose(&self, index: usize, rank: usize, left: Vec<i64>) -> (Choice<R>, Self) {
        let arity = self.rules.arity();
        let (before, rest) = self.numbers.split_at(index * arity);
        let after = self.with_numbers([before, &left, &rest[arity..]].concat());
        let index = (self.numbers.len() > arity).then_some(index);
        (Choice { rules: Arc::clone(&self.rules), index, first: rest[0], rank, left }, after)
    }

    /// The options of a part, whatever the clock says. A list that was cut short would look like the whole.
    fn all_options(&self, part: &[i64]) -> Result<Vec<Vec<i64>>, Stop> {
        self.rules.options(part, &Context::default())
    }

    fn solver(&self, convention: Convention, context: &Context) -> Lease<Solver<R>> {
        let name = format!("{convention:?} {}", self.rules.identity());
        self.rules.cache(context).lease(name, || Solver::new(&*self.rules, convention))
    }

    /// Whether the solver gives the misère value, which it does where no sum can arise.
    fn stays_whole(&self) -> bool {
        self.parts().len() == 1 && !self.rules.may_split()
    }
}

impl<R: Rules> Game for Ruled<R> {
    type Move = Choice<R>;

    /// Neither search nor play meets a part whose options cannot be listed: `check_searchable` and
    /// `check_playable` have ruled that out.
    fn moves(&self) -> impl Iterator<Item = (Choice<R>, Self)> {
        self.parts().enumerate().flat_map(move |(index, part)| {
            let options = self.all_options(part).unwrap_or_default();
            options.into_iter().enumerate().map(move |(rank, left)| self.choose(index, rank, left))
        })
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        self.check_playable()?;
        let found = notation::find_move(self.moves(), &R::meant(self, text)?).map_err(|error| {
            let examples = self.moves().take(3).map(|(name, _)| format!("`{name}`"));
            match itertools::join(examples, ", ") {
                examples if examples.is_empty() => error,
                examples => error.with_help(format!("its moves include {examples}")),
            }
        })?;
        Ok(self.made(found))
    }

    fn components(&self) -> Vec<Self> {
        self.parts().map(|part| self.with_numbers(part.to_vec())).collect()
    }

    fn phrase(&self, choice: &Choice<R>) -> String {
        R::phrase(choice)
    }

    fn how_to_move(&self) -> Option<String> {
        Some(self.rules.how_to_move())
    }

    fn scene(&self) -> Option<Scene> {
        R::scene(self)
    }

    fn count_moves(&self) -> Option<num_bigint::BigUint> {
        /// The work that a count is worth: about a millisecond's.
        const STEPS: u64 = 300_000;
        let context = Context::default().with_step_budget(STEPS);
        let count =
            |part| Some(context.spend(64).and_then(|()| self.rules.options(part, &context)).ok()?.len());
        self.parts().map(count).sum::<Option<usize>>().map(Into::into)
    }

    /// Values every part that can arise, which shows that play ends and that the rules never fail.
    fn check_searchable(&self) -> Result<(), Stop> {
        let context = watch::context();
        self.solver(Convention::Normal, &context).nim_sum(&*self.rules, &self.numbers, &context).map(drop)
    }

    fn owned_bytes(&self) -> usize {
        16 + size_of_val(&*self.numbers)
    }

    fn valuation(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        valuation::valuation(self, convention, context)
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        valuation::verdict(self, question, context)
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl<R: Rules> Capabilities for Ruled<R> {
    fn check_playable(&self) -> Result<(), Error> {
        self.parts().try_for_each(|part| match self.all_options(part) {
            Ok(_) => Ok(()),
            Err(Stop::Invalid(error)) => Err(*error),
            Err(stop) => Err(Error::new(format!("the position cannot be played, since {stop}"))),
        })
    }

    fn family(&self, _: Quantity, convention: Convention, context: &Context) -> Option<Box<dyn Family>> {
        valuation::family(self, convention, context)
    }
}

impl<R: Rules> Display for Choice<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&R::name_move(self))
    }
}

impl<R: Rules> Display for Ruled<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.write(&self.numbers, f)
    }
}

impl<R: Rules> Clone for Ruled<R> {
    fn clone(&self) -> Self {
        self.with_numbers(self.numbers.clone())
    }
}

impl<R: Rules> PartialEq for Ruled<R> {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
            && (Arc::ptr_eq(&self.rules, &other.rules) || self.rules.identity() == other.rules.identity())
    }
}

impl<R: Rules> Eq for Ruled<R> {}

impl<R> Hash for Ruled<R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.numbers.hash(hasher);
    }
}
