//! Bachet's game with a variable maximum: a formula in the last take and the turn.

mod checkpoint;
mod formula;
mod one_heap;
pub(crate) mod read;
mod schedule;
mod schwenk;
mod tables;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{CheckedSub, One, ToPrimitive, Zero};

use formula::Formula;

use crate::engine::archive::{Archive, VerifyError, Work};
use crate::engine::expression::{ArithmeticError, Number};
use crate::engine::notation::TypedMove;
use crate::engine::{Capabilities, Context, Family, Game, Valuation, watch};
use crate::games::OneHeap;
use crate::games::heaps::{self, Cut, HeapMove, Style, between};
use crate::games::sequence::HeapFamily;
use crate::model::scene::{Layout, Scene, Token};
use crate::model::{Answer, Convention, Error, Move, Outcome, Quantity, Question, Stats, Stop, Working};
use crate::util::words::brief;

/// The pairs of `last` and `turn` at which a formula is tried in advance.
const MAX_SURVEYED: u64 = 4_000_000;
const SURVEYED_BETWEEN_CHECKS: u64 = 1 << 10;

struct Rule {
    name: String,
    formula: Formula,
    uses_last: bool,
    uses_turn: bool,
}

/// What sets the maximum of the next move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Now {
    /// The formula if it does without `last`, and otherwise all the counters but one.
    Opening,
    All,
    UpTo(BigUint),
    /// The formula, after this take.
    After(BigUint),
}

/// Heaps that share one `last` and one `turn`. A setting that the formula does not use is not kept.
#[derive(Clone)]
pub(crate) struct VariableMax {
    rule: Arc<Rule>,
    sizes: Vec<BigUint>,
    now: Now,
    turn: BigUint,
}

/// The winning takes from one heap in ascending order, whatever the maximum now, and how they are known.
struct Takes<'a> {
    winning: Box<dyn Iterator<Item = BigUint> + 'a>,
    reason: String,
    working: Option<Working>,
    stats: Stats,
}

impl From<ArithmeticError> for Stop {
    fn from(fault: ArithmeticError) -> Self {
        Self::Beyond(format!("the formula {fault} in some turn that the game can reach"))
    }
}

impl VariableMax {
    fn new(rule: Arc<Rule>, sizes: Vec<BigUint>, now: Now, turn: BigUint) -> Self {
        let now = if matches!(now, Now::After(_)) && !rule.uses_last { Now::Opening } else { now };
        Self { turn: if rule.uses_turn { turn } else { BigUint::one() }, rule, sizes, now }
    }

    /// One heap under the same rules and settings.
    pub(crate) fn single(&self, size: BigUint) -> Self {
        Self { sizes: vec![size], ..self.clone() }
    }

    fn total(&self) -> BigUint {
        self.sizes.iter().sum()
    }

    /// The formula after the take `last`, this many turns from now. It is exact up to numbers of `bits` bits.
    fn formula(&self, last: &Number, turns_on: u64, bits: u64) -> Result<Number, ArithmeticError> {
        self.rule.formula.at(last, &Number::from(&self.turn).plus(&turns_on.into())?, bits)
    }

    /// The most that may be taken now from any heap.
    fn maximum(&self) -> Result<BigUint, ArithmeticError> {
        let largest = self.sizes.iter().max().unwrap_or(&BigUint::ZERO);
        let last = match &self.now {
            _ if largest.is_zero() => return Ok(BigUint::ZERO),
            Now::All => return Ok(largest.clone()),
            Now::UpTo(first) => return Ok(first.min(largest).clone()),
            Now::Opening if self.rule.uses_last => return Ok((self.total() - 1u8).min(largest.clone())),
            Now::Opening => Number::Small(0),
            Now::After(last) => last.into(),
        };
        Ok(self.formula(&last, 0, largest.bits())?.clamped(largest))
    }

    /// Tries the formula at each take and turn that the counters allow, up to a bound, and says whether
    /// that was all of them. A fault comes with its place.
    fn survey(&self) -> Result<bool, (ArithmeticError, String)> {
        let place = |last: &dyn Display, turns_on: u64| {
            let last = self.rule.uses_last.then(|| format!("last={last}"));
            let turn = self.rule.uses_turn.then(|| format!("turn={}", &self.turn + turns_on));
            crate::util::words::listed(last.into_iter().chain(turn), "and")
        };
        let given = if let Now::After(last) = &self.now { last } else { &BigUint::ZERO };
        self.maximum().map_err(|fault| (fault, place(given, 0)))?;
        let (total, bits) = (self.total().to_u64().unwrap_or(u64::MAX), self.total().bits());
        let largest = self.sizes.iter().max().and_then(ToPrimitive::to_u64).unwrap_or(u64::MAX);
        // The formula matters only while a counter is left.
        let turns = 1..if self.rule.uses_turn { total } else { total.min(2) };
        let lasts = |turns_on: u64| 1..=if self.rule.uses_last { largest.min(total - turns_on) } else { 1 };
        let mut places = turns.flat_map(|turns_on| lasts(turns_on).map(move |last| (last, turns_on)));
        for (tried, (last, turns_on)) in (1..=MAX_SURVEYED).zip(places.by_ref()) {
            if tried.is_multiple_of(SURVEYED_BETWEEN_CHECKS) && watch::check().is_err() {
                return Ok(false);
            }
            self.formula(&last.into(), turns_on, bits).map_err(|fault| (fault, place(&last, turns_on)))?;
        }
        Ok(places.next().is_none())
    }

    fn take(&self, index: usize, taken: BigUint) -> (HeapMove, Self) {
        let cut = Cut::take(taken.clone(), &self.sizes[index]);
        let mut sizes = self.sizes.clone();
        sizes[index].clone_from(&cut.left[0]);
        let after = Self::new(Arc::clone(&self.rule), sizes, Now::After(taken), &self.turn + 1u8);
        (HeapMove::new(Style::Heaps, (self.sizes.len() > 1).then_some(index), cut), after)
    }

    fn decide(&self, heap: &BigUint, question: &Question, context: &Context) -> Result<Answer, Stop> {
        let (maximum, misere) = (self.maximum()?, question.convention == Convention::Misere);
        if maximum.is_zero() {
            let reason = format!(
                "There is no move, and whoever cannot move {}.",
                if misere { "wins" } else { "loses" }
            );
            let mut answer = Answer::new(self.to_string(), question, Outcome::from_win(misere), reason);
            answer.complete = true;
            return Ok(answer);
        }
        // Where there is always a move, taking the last counter loses, so misère play is for one counter fewer.
        let counters = heap.checked_sub(&u8::from(misere).into()).unwrap_or_default();
        let theorem = match schwenk::takes(self, &counters, context)? {
            Some(takes) => Some(takes),
            None => schedule::takes(self, &counters, context)?,
        };
        let takes = match theorem {
            Some(takes) if misere => Takes {
                reason: format!(
                    "Whoever takes the last counter \
                     loses, so this is normal play with one counter fewer.\n{}",
                    takes.reason
                ),
                ..takes
            },
            Some(takes) => takes,
            None => tables::takes(self, heap, question.convention, context)?,
        };
        let mut winning = takes.winning.take_while(|taken| *taken <= maximum).peekable();
        let outcome = Outcome::from_win(winning.peek().is_some());
        let mut answer = Answer::new(self.to_string(), question, outcome, takes.reason);
        answer.add_reason(&format!("The maximum now is {}.", crate::util::words::brief(&maximum)));
        answer.list(
            question.moves,
            winning.map(|taken| self.take(0, taken)).map(|(name, to)| Ok(self.report(&name, &to))),
        );
        (answer.stats, answer.working) = (takes.stats, takes.working);
        Ok(answer)
    }
}

impl Game for VariableMax {
    type Move = HeapMove;

    /// Search never meets a fault of the formula here, since `check_searchable` has ruled that out.
    fn moves(&self) -> impl Iterator<Item = (HeapMove, Self)> {
        let maximum = self.maximum().unwrap_or_default();
        self.sizes.iter().enumerate().flat_map(move |(index, size)| {
            between(BigUint::one(), size.min(&maximum).clone()).map(move |taken| self.take(index, taken))
        })
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let mut typed = TypedMove::read(text)?;
        let index = typed.place("heap", self.sizes.iter().map(Zero::is_zero))?;
        let taken = heaps::check_take(typed.into_count()?, &self.sizes, index)?;
        heaps::check_most(&taken, &self.maximum().unwrap_or_default(), "taken now")?;
        Ok(self.made(self.take(index, taken)))
    }

    /// The heaps are not independent, but their order does not matter, nor how the maximum came about.
    fn components(&self) -> Vec<Self> {
        let maximum = self.maximum().unwrap_or_default();
        if maximum.is_zero() {
            return Vec::new();
        }
        let mut sizes: Vec<BigUint> = self.sizes.iter().filter(|size| !size.is_zero()).cloned().collect();
        sizes.sort_unstable();
        vec![Self { rule: Arc::clone(&self.rule), sizes, now: Now::UpTo(maximum), turn: self.turn.clone() }]
    }

    fn phrase(&self, name: &HeapMove) -> String {
        name.phrase()
    }

    fn how_to_move(&self) -> Option<String> {
        let (formula, now) = (&self.rule.formula.written, brief(&self.maximum().ok()?));
        let multiple =
            match formula.strip_suffix("*last").or(formula.strip_prefix("last*")).map(str::parse::<u64>) {
                _ if formula == "last" => Some(String::new()),
                Some(Ok(2)) => Some("twice ".to_owned()),
                Some(Ok(times)) => Some(format!("{times} times ")),
                _ => None,
            };
        if let Some(multiple) = multiple {
            return Some(format!(
                "take counters from one heap, but no more than {multiple}as many as the other player has just taken; \
                 the first move takes at most {now}"
            ));
        }
        let terms = [
            (self.rule.uses_last, "`last` is the previous take"),
            (self.rule.uses_turn, "`turn` counts the moves of both players"),
        ];
        let terms =
            crate::util::words::listed(terms.into_iter().filter(|term| term.0).map(|term| term.1), "and");
        Some(format!(
            "take from 1 to `{formula}` counters from one heap, where {terms}; the first move takes at most {now}"
        ))
    }

    fn scene(&self) -> Option<Scene> {
        let rows = Scene::rows_of(Token::Counter, &self.sizes)?;
        let scene = Scene::new(Layout::Loose, rows, self.moves().map(|(name, _)| name.gesture()))?;
        let turn =
            if self.rule.uses_turn { format!(" in turn {}", brief(&self.turn)) } else { String::new() };
        Some(scene.with_note(format!("take up to {}{turn}", self.maximum().ok()?)))
    }

    fn count_moves(&self) -> Option<BigUint> {
        self.maximum().ok().map(|maximum| self.sizes.iter().map(|size| size.min(&maximum)).sum())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        heaps::check_searchable(&self.sizes)?;
        match self.survey() {
            Ok(true) => Ok(()),
            Ok(false) => Err(Stop::Beyond(
                "this needs general search, and there are too many counters for that".to_owned(),
            )),
            Err((fault, _)) => Err(fault.into()),
        }
    }

    fn owned_bytes(&self) -> usize {
        heaps::owned_bytes(&self.sizes) + 64
    }

    fn valuation(
        &self,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(match (&self.sizes[..], convention) {
            ([heap], Convention::Normal) => Some(Box::new(tables::Valued::new(self, heap, context)?)),
            _ => None,
        })
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        let [heap] = &self.sizes[..] else { return None };
        Some(
            self.decide(heap, question, context)
                .unwrap_or_else(|stop| Answer::unknown(self.to_string(), question, stop)),
        )
    }

    fn capabilities(&self) -> &dyn Capabilities {
        self
    }
}

impl Capabilities for VariableMax {
    fn lone_heap(&self) -> Option<u64> {
        if let [size] = &self.sizes[..] { size.to_u64() } else { None }
    }

    /// A linear formula may have a theorem for its outcomes, which needs no table.
    fn family(
        &self,
        quantity: Quantity,
        convention: Convention,
        context: &Context,
    ) -> Option<Box<dyn Family>> {
        let needs_table = quantity == Quantity::Values || self.rule.formula.cycle().is_none();
        (needs_table && self.sizes.len() == 1 && !self.rule.formula.may_be_undefined()).then(|| {
            let numbers = self.numbers(quantity, convention, u64::MAX, context);
            Box::new(HeapFamily::new(numbers.sequence.into(), 0)) as _
        })
    }

    fn verify_checkpoints(
        &self,
        work: Work<'_>,
        archive: &Arc<dyn Archive>,
        context: &Context,
    ) -> Option<Result<(), VerifyError>> {
        (work == checkpoint::TABLE && self.sizes.len() == 1)
            .then(|| checkpoint::confirm_table(self, archive, context))
    }
}

impl VariableMax {
    /// Writes the name, then these heaps, then the settings.
    pub(crate) fn write_around(&self, sizes: &[BigUint], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heaps::write(f, &self.rule.name, sizes)?;
        match &self.now {
            Now::Opening => {}
            Now::All => f.write_str(" first=all")?,
            Now::UpTo(first) => write!(f, " first={first}")?,
            Now::After(last) => write!(f, " last={last}")?,
        }
        if self.turn.is_one() { Ok(()) } else { write!(f, " turn={}", self.turn) }
    }
}

impl Display for VariableMax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_around(&self.sizes, f)
    }
}

impl PartialEq for VariableMax {
    fn eq(&self, other: &Self) -> bool {
        (&self.sizes, &self.now, &self.turn, &self.rule.name)
            == (&other.sizes, &other.now, &other.turn, &other.rule.name)
    }
}

impl Eq for VariableMax {}

impl Hash for VariableMax {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.sizes, &self.now, &self.turn).hash(hasher);
    }
}
