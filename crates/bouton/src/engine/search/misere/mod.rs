//! Exact misère search. Misère values do not add, so it works on whole sums of components, each simplified as far as
//! that is cheap (Lemoine and Viennot, arXiv:0908.4407).

mod genus;
mod outcome;
mod parts;
mod values;

use hashbrown::HashMap;

pub(super) use genus::Symbol;
use genus::Symbols;
use outcome::Estimates;
use parts::{Parts, has_open_part};
use values::Need;

use super::canonical::Canonical;
use super::checkpoint::{Entry, Renumbering};
use super::forms::{Forms, Multiset, boxed_bytes};
use super::walk::{Fold, Walk};
use super::{SMALL_GAME, moves_where, shown, table_peak};
use crate::engine::{Cached, Context, Game, Lease};
use crate::model::{Advice, Answer, Outcome, Quantity, Question, Stats, Stop, Wanted};
use crate::util::words::counted;

/// In the memo: won, but of unknown value.
const WON: u32 = u32::MAX;

/// A misère search that remembers what it has seen from one question to the next.
pub(crate) struct Misere<G> {
    parts: Parts<G>,
    /// Whether the game has turned out to be large, so that its hard components are left open.
    is_lazy: bool,
    memo: HashMap<Multiset, u32>,
    estimates: Estimates,
    /// The memo of genus symbols.
    genera: HashMap<Multiset, u32>,
    symbols: Symbols,
    key_bytes: usize,
    /// The game that names its checkpoints, until those have been read.
    root: Option<G>,
}

impl<G: Game> Misere<G> {
    pub(crate) fn new() -> Self {
        Self {
            parts: Parts::new(Walk::new(Forms::new()).giving_way_after(SMALL_GAME)),
            is_lazy: false,
            memo: HashMap::new(),
            estimates: Estimates::default(),
            genera: HashMap::new(),
            symbols: Symbols::default(),
            key_bytes: 0,
            root: None,
        }
    }

    /// A search that keeps checkpoints under the name of this game, where its context has an archive.
    pub(crate) fn below(root: &G) -> Self {
        Self { root: Some(root.clone()), ..Self::new() }
    }

    /// The same, unless the cache has a search to go on with.
    pub(crate) fn shared(root: &G, context: &Context) -> Lease<Self> {
        super::shared(root, context, Self::new).unwrap_or_else(|| Self::below(root).into())
    }

    fn resume(&mut self, context: &Context) -> Result<(), Stop> {
        let Self { parts, memo, genera, symbols, key_bytes, root: Some(root), .. } = self else {
            return Ok(());
        };
        // Reading is not the search's own work, so it need not fit into a turn.
        parts.resume(root, &context.without_step_budget(), |entry| {
            let (memo_of, sum, value) = match entry {
                Entry::Sum(sum, value) => (&mut *memo, sum, value),
                Entry::Genus(sum, symbol) => (&mut *genera, sum, symbols.number(symbol)),
                _ => return 0,
            };
            let known = memo_of.entry(sum).or_insert_with_key(|sum| {
                *key_bytes += boxed_bytes(sum);
                value
            });
            // A value says more than `WON`, which is the largest number.
            *known = value.min(*known);
            table_peak(memo) + table_peak(genera) + *key_bytes
        })?;
        self.root = None;
        Ok(())
    }

    /// A game as a sum of forms.
    fn explored(&mut self, game: &G, context: &Context) -> Result<Vec<u32>, Stop> {
        self.resume(context)?;
        self.parts.explore(game, &context.without_memory(self.table_bytes()))
    }

    /// The same, however long that takes.
    fn explored_wholly(&mut self, game: &G, context: &Context) -> Result<Vec<u32>, Stop> {
        self.parts.walk.never_give_way();
        self.explored(game, context)
    }

    /// A game as a sum of forms if it is small, and otherwise as one that may have open parts.
    fn sum_of(&mut self, game: &G, context: &Context) -> Result<Vec<u32>, Stop> {
        if !self.is_lazy {
            match self.explored(game, context) {
                Err(Stop::Effort) if self.parts.walk.has_given_way() => self.parts.walk.never_give_way(),
                explored => return explored,
            }
            self.is_lazy = true;
        }
        game.check_searchable()?;
        self.parts.sum_of(game.components(), &context.without_memory(self.table_bytes()))
    }

    pub(crate) fn positions(&self) -> u64 {
        self.parts.walk.positions() + self.memo.len() as u64
    }

    pub(crate) fn is_lost(&mut self, game: &G, context: &Context) -> Result<bool, Stop> {
        let sum = self.sum_of(game, context)?;
        self.is_lost_sum(&sum, context)
    }

    /// The value of a sum or [`WON`], if it takes no search.
    fn decided(&self, sum: &[u32]) -> Option<u32> {
        self.parts.tame_value(sum).or_else(|| self.memo.get(sum).copied())
    }

    /// The misère value. For outcomes, it is 0 or 1.
    pub(crate) fn number(&mut self, game: &G, quantity: Quantity, context: &Context) -> Result<u32, Stop> {
        if quantity == Quantity::Outcomes {
            return Ok(u32::from(!self.is_lost(game, context)?));
        }
        let sum = self.explored_wholly(game, context)?;
        self.evaluate(sum, Need::Value, context)
    }

    /// Conway's genus symbol, as `4^146`.
    pub(crate) fn genus(&mut self, game: &G, context: &Context) -> Result<String, Stop> {
        let sum = self.explored_wholly(game, context)?;
        self.evaluate(sum, Need::Genus, context).map(|symbol| self.symbols.write(symbol))
    }

    fn table_bytes(&self) -> usize {
        table_peak(&self.memo) + table_peak(&self.genera) + self.key_bytes + self.estimates.bytes()
    }

    /// Whether an entry of an earlier run is true. `read` gives the game that a text names.
    pub(super) fn confirms(
        &mut self,
        (entry, run): (Entry, u64),
        renumbering: &mut Renumbering,
        canonical: &mut Canonical,
        read: impl Fn(&str) -> Result<G, Stop>,
        context: &Context,
    ) -> Result<bool, Stop> {
        self.parts.walk.never_give_way();
        Ok(match renumbering.apply(entry, run, self.parts.walk.fold_mut()) {
            None | Some(Entry::Form(..)) => true,
            Some(Entry::Rules(..) | Entry::Key { .. }) => false,
            Some(Entry::Open(number, text)) => {
                renumbering.insert(run, number, self.parts.keep_open(read(&text)?));
                true
            }
            Some(Entry::Component(text, form)) => {
                let (found, stored) =
                    (self.explored(&read(&text)?, context)?, self.parts.walk.fold_mut().option(&[form]));
                let forms = self.parts.forms();
                *found == *stored
                    || canonical.of_sum(forms, &found, context)?
                        == canonical.of_sum(forms, &stored, context)?
            }
            Some(Entry::Sum(sum, value @ (0 | WON))) => self.is_lost_sum(&sum, context)? == (value == 0),
            Some(Entry::Sum(sum, _) | Entry::Genus(sum, _)) if has_open_part(&sum) => false,
            Some(Entry::Sum(sum, value)) => self.evaluate(sum.into(), Need::Value, context)? == value,
            Some(Entry::Genus(sum, symbol)) => {
                let number = self.evaluate(sum.into(), Need::Genus, context)?;
                *self.symbols.get(number) == symbol
            }
        })
    }
}

impl<G: Game> Cached for Misere<G> {
    fn bytes(&self) -> usize {
        self.parts.bytes() + self.table_bytes()
    }
}

/// The answer for a game whose outcome this search has found.
pub(crate) fn misere_answer<G: Game>(
    game: &G,
    search: &mut Misere<G>,
    outcome: Outcome,
    question: &Question,
    context: &Context,
) -> Answer {
    let reason = if game.moves().next().is_none() {
        "No move is left, and in misère play whoever cannot move wins.".to_owned()
    } else {
        format!("An exact misère search of {} {}", counted(search.positions(), "position"), shown(outcome))
    };
    let mut answer = Answer::new(game.to_string(), question, outcome, reason);
    // The search has proved that some move wins. Those before it may be far harder to decide.
    let quickly = context.with_step_budget(Wanted::CHEAP_STEPS);
    let mut has_skipped = false;
    let wins = moves_where(game, context, |to| {
        let sum = search.sum_of(to, context)?;
        let is_lost = search.decided(&sum) == Some(0);
        match question.moves {
            Wanted::One => Ok(is_lost),
            Wanted::Cheap if has_skipped => Ok(is_lost),
            Wanted::Cheap => search.is_lost_sum(&sum, &quickly).map_err(|stop| match stop {
                Stop::Effort => {
                    has_skipped = true;
                    Stop::Skipped(stop.to_string())
                }
                stop => stop,
            }),
            _ => search.is_lost_sum(&sum, context),
        }
    });
    answer.list(question.moves, wins);
    // The proof of the outcome may have come from a store that lacks its last step.
    if question.moves == Wanted::One && answer.winning_moves.is_empty() && answer.stopped.is_none() {
        answer.complete = outcome == Outcome::P;
        answer.list(question.moves, moves_where(game, context, |to| search.is_lost(to, context)));
    }
    answer.advice = answer.advice.take().or(has_skipped.then_some(Advice::AskForMoves));
    answer.stats = Stats::search(search.positions());
    answer
}
