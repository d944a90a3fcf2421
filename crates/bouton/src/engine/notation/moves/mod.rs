//! Moves as players type them: `take 3 from heap 2`, `cross 2-4 in row 3`, or just the numbers.
//!
//! A game first takes the place out of a [`TypedMove`], and then turns the rest into what it needs. That last
//! step consumes the move, and refuses whatever is left over.

mod grammar;
mod names;
mod tokens;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

pub(crate) use names::{find_move, name_words};
use tokens::Verb;

use super::Text;
use crate::model::Error;
use crate::util::words::brief;

/// What the words around a number say of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    /// Nothing, so it may even be a heap.
    Bare,
    /// It is what is taken, and no heap.
    Amount,
    /// It says how many: `2 bars`.
    Count,
    /// It says which: `bar 2`, or `2-4`.
    Position,
}

struct Amount<'a> {
    first: BigUint,
    /// The other end, if this is a range.
    last: Option<BigUint>,
    sense: Sense,
    source: Text<'a>,
}

enum Clause<'a> {
    Amount(Amount<'a>),
    /// A heap or a row, from 1.
    Place(BigUint),
    Both,
}

/// All that a typed move says.
#[derive(Default)]
pub(crate) struct TypedMove<'a> {
    verb: Option<(Verb, Text<'a>)>,
    clauses: Vec<Clause<'a>>,
    /// The heaps that are to be left.
    left: Vec<BigUint>,
    splits: bool,
    says_from: bool,
}

/// A move in a race.
pub(crate) enum Advance {
    By(BigUint),
    To(BigUint),
}

const TAKING: &[Verb] = &[Verb::Take, Verb::Cross, Verb::Move, Verb::Split];

/// A place that is counted from 1, as an index among so many.
pub(crate) fn place_index(place: &BigUint, noun: &str, count: usize) -> Result<usize, Error> {
    place.to_usize().filter(|place| (1..=count).contains(place)).map(|place| place - 1).ok_or_else(|| {
        Error::new(format!("there is no {noun} {}", brief(place))).with_help(match count {
            1 => format!("there is only one {noun}"),
            _ => format!("the {noun}s are numbered from 1 to {count}"),
        })
    })
}

impl Amount<'_> {
    fn into_count(self) -> Result<BigUint, Error> {
        if self.sense == Sense::Position {
            return Err(self.source.error("a move here says how many are taken, and not which"));
        }
        Ok(self.first)
    }
}

impl<'a> TypedMove<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Self, Error> {
        grammar::Parser::parse(tokens::read(text)?)
    }

    fn says(&self, verb: Verb) -> bool {
        self.verb.is_some_and(|(said, _)| said == verb)
    }

    /// Takes out the heap or row, and gives its index. Without a word for it, it is the second of two numbers,
    /// or the number beside a range, or else the only one that is not `empty`.
    pub(crate) fn place(
        &mut self,
        noun: &str,
        empty: impl ExactSizeIterator<Item = bool>,
    ) -> Result<usize, Error> {
        let unworded = match &self.clauses[..] {
            // `split 2 into 3+4` takes nothing, so its first number is the heap.
            [Clause::Amount(only)] if self.says(Verb::Split) && !self.left.is_empty() => {
                (only.sense == Sense::Amount).then_some(0)
            }
            _ if self.says(Verb::Split) => None,
            [Clause::Amount(_), Clause::Amount(second)] if second.sense == Sense::Bare => Some(1),
            [Clause::Amount(first), Clause::Amount(second)] if second.last.is_some() => {
                (first.sense == Sense::Bare).then_some(0)
            }
            _ => None,
        };
        if let Some(at) = unworded
            && let Clause::Amount(amount) = &self.clauses[at]
        {
            self.clauses[at] = Clause::Place(amount.first.clone());
        }
        let places = self.clauses.extract_if(.., |clause| !matches!(clause, Clause::Amount(_))).collect_vec();
        let count = empty.len();
        let mut in_play = empty.enumerate().filter(|(_, empty)| !empty).map(|(index, _)| index);
        match (&places[..], in_play.next(), in_play.next()) {
            ([Clause::Place(place)], ..) => place_index(place, noun, count),
            ([], only, None) => Ok(only.unwrap_or(0)),
            ([], ..) => Err(Error::new(format!("it is not said which {noun}"))),
            _ => Err(Error::new(format!("a move is made in one {noun} only"))),
        }
    }

    fn check_verb(&self, fitting: &[Verb]) -> Result<(), Error> {
        match self.verb {
            Some((verb, source)) if verb != Verb::Play && !fitting.contains(&verb) => {
                Err(source.error(format!("{} is not what a move does in this game", source.quoted())))
            }
            _ => Ok(()),
        }
    }

    fn check_whole(&self) -> Result<(), Error> {
        if self.splits || !self.left.is_empty() {
            return Err(Error::new("a move in this game says what is taken, and splits no heap"));
        }
        Ok(())
    }

    fn into_amounts(self) -> Result<Vec<Amount<'a>>, Error> {
        let amount = |clause| match clause {
            Clause::Amount(amount) => Ok(amount),
            _ => Err(Error::new("a move here is one number, without a heap or a row")),
        };
        self.clauses.into_iter().map(amount).collect()
    }

    fn into_lone_amount(self, fitting: &[Verb]) -> Result<Amount<'a>, Error> {
        self.check_verb(fitting)?;
        self.check_whole()?;
        let mut amounts = self.into_amounts()?.into_iter();
        let amount = amounts.next().ok_or_else(|| Error::new("the move lacks its number"))?;
        match amounts.next() {
            Some(extra) => Err(extra.source.error("the move has too many numbers")),
            None => Ok(amount),
        }
    }

    /// How many counters are taken.
    pub(crate) fn into_count(self) -> Result<BigUint, Error> {
        self.into_lone_amount(TAKING)?.into_count()
    }

    /// How many counters are taken, unless the move only splits, and the heaps that it says are left.
    pub(crate) fn into_split(mut self) -> Result<(Option<BigUint>, Vec<BigUint>), Error> {
        let mut left = std::mem::take(&mut self.left);
        if self.says(Verb::Split) && left.is_empty() {
            left = self.into_amounts()?.into_iter().map(Amount::into_count).try_collect()?;
            return if left.is_empty() {
                Err(Error::new("the split lacks its heaps"))
            } else {
                Ok((None, left))
            };
        }
        if self.splits && left.is_empty() {
            return Err(Error::new("the split lacks its heaps").with_help("as in `take 1 leaving 3+4`"));
        }
        if self.clauses.is_empty() && !left.is_empty() && (self.verb.is_none() || self.says(Verb::Split)) {
            return Ok((None, left));
        }
        if self.says(Verb::Split) {
            return Err(Error::new("the move has too many numbers"));
        }
        self.splits = false;
        Ok((Some(self.into_count()?), left))
    }

    /// Whether the move speaks of more than one heap, so that [`Self::into_takes`] is the way to read it.
    pub(crate) fn names_several_heaps(&self) -> bool {
        let weight = |clause: &Clause<'_>| match clause {
            Clause::Amount(_) => 0,
            Clause::Place(_) => 1,
            Clause::Both => 2,
        };
        self.clauses.iter().map(weight).sum::<usize>() > 1
    }

    /// The index of each heap that is taken from, among so many, with the counters taken there.
    pub(crate) fn into_takes(self, heaps: usize) -> Result<Vec<(usize, BigUint)>, Error> {
        self.check_verb(TAKING)?;
        self.check_whole()?;
        let unpaired = || Error::new("each number that is taken needs its heap");
        let mut clauses = Vec::new();
        let is_unworded = self.clauses.iter().all(|clause| matches!(clause, Clause::Amount(_)));
        for (at, clause) in self.clauses.into_iter().enumerate() {
            match clause {
                Clause::Amount(amount) if is_unworded && at % 2 == 1 && amount.sense == Sense::Bare => {
                    clauses.push(Clause::Place(amount.first));
                }
                Clause::Both if heaps != 2 => return Err(Error::new("`both` needs a game of two heaps")),
                Clause::Both => clauses.extend([1u8, 2].map(|place| Clause::Place(place.into()))),
                other => clauses.push(other),
            }
        }
        // Heaps follow their number, unless the move starts with a heap.
        if matches!(clauses.first(), Some(Clause::Place(_))) {
            clauses.reverse();
        }
        let mut takes = Vec::new();
        let mut clauses = clauses.into_iter().peekable();
        while let Some(clause) = clauses.next() {
            let Clause::Amount(amount) = clause else { return Err(unpaired()) };
            let (count, earlier) = (amount.into_count()?, takes.len());
            while let Some(Clause::Place(place)) = clauses.next_if(|next| matches!(next, Clause::Place(_))) {
                takes.push((place_index(&place, "heap", heaps)?, count.clone()));
            }
            if takes.len() == earlier {
                return Err(unpaired());
            }
        }
        takes.sort_unstable();
        match takes.iter().tuple_windows().find(|(one, next)| one.0 == next.0) {
            Some(((twice, _), _)) => Err(Error::new(format!("heap {} is named twice", twice + 1))),
            None if takes.is_empty() => Err(unpaired()),
            None => Ok(takes),
        }
    }

    /// Whether a lone number says how many things are taken from a row, and not which one.
    fn counts(&self, amount: &Amount<'_>) -> bool {
        let is_taken = self.says(Verb::Take) || self.says_from;
        amount.sense == Sense::Count || (is_taken && amount.sense != Sense::Position)
    }

    /// The first and the last of the bars that are crossed out, in a row of this length.
    pub(crate) fn into_stroke(self, length: &BigUint) -> Result<[BigUint; 2], Error> {
        self.check_verb(&[Verb::Take, Verb::Cross, Verb::Mark])?;
        self.check_whole()?;
        if let [Clause::Amount(amount)] = &self.clauses[..]
            && self.counts(amount)
        {
            // Only the whole row is a stroke that a count can name.
            if amount.first == *length {
                return Ok([BigUint::one(), length.clone()]);
            }
            let count = brief(&amount.first);
            let example = if amount.first > BigUint::one() { format!("1-{count}") } else { "1".to_owned() };
            let error = amount.source.error(format!("{count} says how many bars, and not which"));
            return Err(error.with_help(format!("give their numbers, as in `cross {example}`")));
        }
        let mut stroke: Option<[BigUint; 2]> = None;
        for Amount { first, last, sense, source } in self.into_amounts()? {
            let last = last.unwrap_or_else(|| first.clone());
            let [low, high] = if first <= last { [first, last] } else { [last, first] };
            stroke = match stroke {
                _ if sense == Sense::Count => return Err(source.error("the move has too many numbers")),
                None => Some([low, high]),
                Some([start, end]) if &end + 1u8 == low => Some([start, high]),
                Some([_, end]) => {
                    let error =
                        source.error(format!("bar {} does not follow bar {}", brief(&low), brief(&end)));
                    return Err(error.with_help("a stroke crosses adjacent bars, as in `cross 2-4`"));
                }
            };
        }
        stroke.ok_or_else(|| Error::new("the move lacks its number"))
    }

    /// The number of the one cell that is marked.
    pub(crate) fn into_cell(self) -> Result<BigUint, Error> {
        let is_count = matches!(&self.clauses[..], [Clause::Amount(amount)] if self.counts(amount));
        let amount = self.into_lone_amount(&[Verb::Mark, Verb::Cross, Verb::Take])?;
        if is_count || amount.last.is_some() {
            return Err(amount.source.error("a move marks one cell, which it gives by its number"));
        }
        Ok(amount.first)
    }

    /// The one number that is named.
    pub(crate) fn into_number(self) -> Result<BigUint, Error> {
        let amount = self.into_lone_amount(&[Verb::Name, Verb::Take, Verb::Mark])?;
        match amount.sense {
            Sense::Bare | Sense::Amount => Ok(amount.first),
            Sense::Count | Sense::Position => {
                Err(amount.source.error("a move is just the number that is named"))
            }
        }
    }

    pub(crate) fn into_advance(self) -> Result<Advance, Error> {
        let is_step = [Verb::Add, Verb::Take, Verb::Move].into_iter().any(|verb| self.says(verb));
        let amount = self.into_lone_amount(&[Verb::Add, Verb::Take, Verb::Move, Verb::Name])?;
        let is_step = is_step || amount.sense == Sense::Count;
        amount.into_count().map(if is_step { Advance::By } else { Advance::To })
    }
}
