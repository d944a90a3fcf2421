//! Misère canonical forms as results: the form of a position, whether two are equal, and all forms up to an age.

use hashbrown::HashMap;
use itertools::Itertools;
use serde::Serialize;
use ts_rs::TS;

use crate::engine::search::{Canonical, Explorer};
use crate::engine::{Context, Game, Meter, Position};
use crate::model::{Convention, Error, Outcome, Stop};
use crate::util::words::count;

/// A form that takes more characters than this gets a name, unless it is the whole.
const LONGEST_INLINE: usize = 40;
/// The most options, in all the forms that one is made of, that are written out.
const MAX_WRITTEN: u64 = 1_000_000;

/// The misère canonical form of a position: the simplest game that can take its place in every misère sum.
///
/// A form is written as its options in braces. `0`, `*`, `*2`, … are Nim heaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Form {
    /// The position in canonical notation.
    pub position: String,
    /// The form. Equal games have the same text and definitions. It is missing if it has over a million options in all.
    pub form: Option<String>,
    /// The names that stand for long forms, each with its form. Each uses only those before it.
    pub definitions: Vec<(String, String)>,
    /// The moves in its longest game.
    pub birthday: u32,
    /// The number of different forms that can follow it, itself included.
    pub size: u64,
    /// Who wins in misère play.
    pub outcome: Outcome,
    /// The misère value.
    pub value: u32,
}

/// The forms of some positions, and whether they are equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct FormAnswer {
    /// One for each position.
    pub forms: Vec<Form>,
    /// If there are several, whether each can take the place of any other in every misère sum.
    pub equal: Option<bool>,
}

/// The misère canonical forms whose longest game has at most so many moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Born {
    /// That number of moves.
    pub day: u32,
    /// How many forms there are.
    pub count: u64,
    /// The forms, oldest first. Those of day 5 are too many to list.
    pub forms: Vec<String>,
}

impl FormAnswer {
    /// Refuses a position whose game has no misère play.
    ///
    /// # Errors
    ///
    /// That of the game.
    pub fn check(position: &Position) -> Result<(), Error> {
        position.check_convention(Convention::Misere)
    }

    /// Finds the forms. Without a time limit, it gives up after about half a minute's work.
    ///
    /// ```
    /// use bouton::{Context, FormAnswer};
    ///
    /// let found = FormAnswer::of(&["kayles 4".parse()?, "nim 2 1".parse()?], &Context::default())?;
    /// assert_eq!((found.forms[1].form.as_deref(), found.equal), (Some("*3"), Some(false)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The limits may end the work, and a game may have no misère play.
    pub fn of(positions: &[Position], context: &Context) -> Result<Self, Stop> {
        let (mut explorer, mut canonical, budgeted) =
            (Explorer::new(), Canonical::new(), context.with_default_budget());
        let (mut numbers, mut forms) = (Vec::new(), Vec::new());
        for position in positions {
            Self::check(position).map_err(|error| Stop::Invalid(Box::new(error)))?;
            let number =
                explorer.canonical(position, &mut canonical, &budgeted).map_err(|stop| match stop {
                    Stop::Effort => Stop::bounded(
                        "the form was not found in about half a minute's work",
                        crate::model::Advice::MoreTime,
                    ),
                    stop => stop,
                })?;
            forms.push(describe(position, &canonical, number));
            numbers.push(number);
        }
        Ok(Self { forms, equal: (numbers.len() > 1).then(|| numbers.iter().all_equal()) })
    }
}

fn describe(position: &Position, canonical: &Canonical, number: u32) -> Form {
    let mut is_follower = vec![false; number as usize + 1];
    is_follower[number as usize] = true;
    for form in (0..=number).rev() {
        if is_follower[form as usize] {
            canonical.get(form).options.iter().for_each(|&option| is_follower[option as usize] = true);
        }
    }
    let followers = (0..=number).filter(|&form| is_follower[form as usize]).collect_vec();
    let options: u64 = followers.iter().map(|&form| canonical.get(form).options.len() as u64).sum();
    let (size, whole) = (followers.len() as u64, canonical.get(number));
    let (mut texts, definitions) =
        if options <= MAX_WRITTEN { write(canonical, followers, LONGEST_INLINE) } else { Default::default() };
    Form {
        position: position.to_string(),
        form: texts.pop(),
        definitions,
        birthday: whole.birthday,
        size,
        outcome: Outcome::from_win(whole.misere_value > 0),
        value: whole.misere_value,
    }
}

/// The text of each form, oldest first, and the definitions of the names in them. The forms must include their options.
/// Their order depends on nothing but the games, so that equal games are written alike.
fn write(
    canonical: &Canonical,
    mut forms: Vec<u32>,
    longest_inline: usize,
) -> (Vec<String>, Vec<(String, String)>) {
    forms.sort_by_key(|&form| canonical.get(form).birthday);
    let (mut ranks, mut texts, mut definitions) =
        (HashMap::<u32, usize>::new(), Vec::<String>::new(), Vec::new());
    let mut nim_heaps: Vec<usize> = Vec::new();
    for day in forms.chunk_by(|&one, &other| canonical.get(one).birthday == canonical.get(other).birthday) {
        let ranked = |&form: &u32| {
            (
                canonical.get(form).options.iter().map(|option| ranks[option]).sorted().rev().collect_vec(),
                form,
            )
        };
        for (options, form) in day.iter().map(ranked).sorted() {
            let mut text = format!("{{{}}}", options.iter().map(|&rank| &texts[rank]).format(", "));
            if options.iter().eq(nim_heaps.iter().rev()) {
                text = ["0", "*"]
                    .get(nim_heaps.len())
                    .map_or_else(|| format!("*{}", nim_heaps.len()), |&small| small.to_owned());
                nim_heaps.push(texts.len());
            } else if text.len() > longest_inline && texts.len() + 1 < forms.len() {
                let name = format!("G{}", definitions.len() + 1);
                definitions.push((name.clone(), std::mem::replace(&mut text, name)));
            }
            ranks.insert(form, texts.len());
            texts.push(text);
        }
    }
    (texts, definitions)
}

impl Born {
    /// The last day whose forms can be counted. The next has about 2^4,171,780.
    pub const LAST_DAY: u32 = 5;

    /// Tries every set of the forms of the day before as the options of a form.
    ///
    /// # Errors
    ///
    /// The limits may end the work, and the day may be after [`Self::LAST_DAY`].
    pub fn by(day: u32, context: &Context) -> Result<Self, Stop> {
        if day > Self::LAST_DAY {
            let error =
                Error::new(format!("the forms are counted only up to day {}", count(Self::LAST_DAY.into())));
            return Err(Stop::Invalid(Box::new(error)));
        }
        let sets = |older: u32| {
            (0..1u32 << older).map(move |set| (0..older).filter(|form| set >> form & 1 == 1).collect_vec())
        };
        let (mut canonical, mut meter) = (Canonical::new(), Meter::new(context));
        for _ in 0..day.min(Self::LAST_DAY - 1) {
            for options in sets(canonical.len()) {
                canonical.of_options(options);
            }
        }
        if day < Self::LAST_DAY {
            let forms = write(&canonical, (0..canonical.len()).collect(), usize::MAX).0;
            return Ok(Self { day, count: forms.len() as u64, forms });
        }
        let is_canonical =
            |options: Vec<u32>| meter.spend(32).map(|()| u64::from(canonical.simpler(&options).is_none()));
        Ok(Self {
            day,
            count: sets(canonical.len()).map(is_canonical).sum::<Result<_, _>>()?,
            forms: Vec::new(),
        })
    }
}
