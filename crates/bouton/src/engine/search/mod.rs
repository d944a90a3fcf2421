//! General search: normal and misère play of any game, from its rules alone.

mod canonical;
pub(crate) mod checkpoint;
mod costs;
mod couples;
mod explorer;
mod forms;
mod misere;
mod normal;
mod walk;

pub(crate) use canonical::Canonical;
pub(crate) use explorer::Explorer;
pub(crate) use misere::{Misere, misere_answer};
pub(crate) use normal::{normal_answer, searched_moves_to};
use walk::{Fold, Walk};

use crate::engine::{Cached, Context, Game, Lease, Meter, Moves, Position, Valuation};
use crate::model::value::mex;
use crate::model::{Convention, Goal, Outcome, Stats, Stop, Value};

/// What one move of a general game costs, in the steps of [`Context::spend`].
const STEPS_PER_MOVE: u64 = 64;

/// The moves after which the plain walk gives way to a search that leaves out what it can. More suits games that
/// hardly fall into parts, and delays those that do.
const SMALL_GAME: u64 = 20_000;

/// The Sprague–Grundy recursion: a value is the mex of the options' nim-sums.
struct Grundy;

impl Fold for Grundy {
    type Option = u32;

    fn option(&mut self, components: &[u32]) -> u32 {
        nim_sum(components)
    }

    fn position(&mut self, options: Vec<u32>) -> u32 {
        mex(options.into_iter())
    }
}

/// Every position that can follow one game, with its form.
struct Searched<G> {
    game: G,
    walk: Walk<G, forms::Forms>,
    value: Value,
}

impl<G: Game> Valuation for Searched<G> {
    fn value(&self) -> Value {
        self.value.clone()
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        moves_where(&self.game, context, move |to| {
            Ok(goal.is_met_by(&self.walk.fold().value(&self.walk.recall(to)?)))
        })
    }

    fn explain(&self, _: Convention) -> String {
        self.walk.explain(&self.value.grundy)
    }

    fn stats(&self) -> Stats {
        Stats::search(self.walk.positions())
    }

    fn held_bytes(&self) -> usize {
        self.walk.bytes()
    }
}

/// The legal moves of `game` whose result passes `test`.
pub(crate) fn moves_where<'a, G: Game>(
    game: &'a G,
    context: &Context,
    mut test: impl FnMut(&G) -> Result<bool, Stop> + 'a,
) -> Moves<'a> {
    let mut meter = Meter::new(context);
    Box::new(game.moves().filter_map(move |(name, to)| {
        let passes = meter.spend(STEPS_PER_MOVE + to.owned_bytes() as u64 / 8).and_then(|()| test(&to));
        passes.map(|passes| passes.then(|| game.report(&name, &to))).transpose()
    }))
}

/// Values a game by search. In misère play that visits all that can follow it, and stops unless all of that is tame.
pub(crate) fn valuation<G: Game>(
    game: &G,
    convention: Convention,
    context: &Context,
) -> Result<Box<dyn Valuation>, Stop> {
    if const { has_own_search::<G>() } {
        valuation_as_is(game.clone(), convention, context)
    } else {
        valuation_as_is(Position::new(game.clone()), convention, context)
    }
}

/// The page is downloaded, so there all games share one search.
pub(crate) const fn has_own_search<G: Game>() -> bool {
    G::HAS_OWN_SEARCH && !cfg!(target_family = "wasm")
}

fn valuation_as_is<G: Game>(
    game: G,
    convention: Convention,
    context: &Context,
) -> Result<Box<dyn Valuation>, Stop> {
    if convention == Convention::Normal {
        return normal::valuation(game, context);
    }
    let mut walk = Walk::new(forms::Forms::only_tame());
    walk.resume(&game, context)?;
    let forms = walk.explore(&game, context)?;
    let value = walk.fold().value(&forms);
    Ok(Box::new(Searched { game, walk, value }))
}

fn nim_sum(values: &[u32]) -> u32 {
    values.iter().fold(0, |sum, value| sum ^ value)
}

/// The end of a sentence about a search.
fn shown(outcome: Outcome) -> String {
    format!(
        "shows that {} move leaves the opponent in a losing position.",
        if outcome == Outcome::N { "some" } else { "no" }
    )
}

fn endless(game: &impl Game) -> Stop {
    Stop::Beyond(format!("play can return to `{game}`, so it need not end"))
}

/// A search that earlier questions about the same kind of game have left in the cache, or else a new one.
///
/// Checkpoints are named after one position, so a search that keeps them is not shared. Nor is one that holds over
/// a quarter of the memory, since a search cannot forget and the new question might not fit beside it.
fn shared<G: Game, S: Cached>(game: &G, context: &Context, make: impl Fn() -> S) -> Option<Lease<S>> {
    let cache = context.cache().filter(|_| !context.has_archive())?;
    let rules = game.to_string().split(' ').next().unwrap_or_default().to_owned();
    let mut search = cache.lease(rules, &make);
    if search.bytes() > context.memory() / 4 {
        *search = make();
    }
    Some(search)
}

/// The most memory that a hash table takes while it gains an entry: old and new stand side by side.
pub(crate) fn table_peak<K, V>(table: &hashbrown::HashMap<K, V>) -> usize
where
    K: Eq + std::hash::Hash,
{
    table.allocation_size() * if table.len() == table.capacity() { 3 } else { 1 }
}
