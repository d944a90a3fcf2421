//! Decides a finite position: by the ender theorem where it applies, and by search move by move.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::finite::{Layout, Solver, Width};
use super::hints::{CITED, Hints};
use super::sums::Sums;
use super::{Sylver, checkpoint, strategy};
use crate::engine::{Context, Game, archive};
use crate::model::{Answer, Method, Move, Outcome, Question, Refuted, Stats, Stop, Strategy, Wanted};
use crate::util::words::{brief, counted};

/// The work spent unasked on finding a move for an ender: a few seconds where the search is likely
/// to finish, and a glance where it is not.
const HOPEFUL_STEPS: u64 = 500_000_000;
const HOPEFUL_GENUS: u32 = 200;
/// The moves too large to search that are passed over in the hope of a win beyond them.
const MAX_SKIPPED: usize = 1_000;
/// The work spent on naming the answers to those moves of a P-position that leave enders.
const NAMING_STEPS: u64 = 200_000;

/// Leaves its last solver behind, for a proof to go on from.
pub(super) fn decide(
    position: &Sylver,
    question: &Question,
    solver: &mut Option<Solver>,
    context: &Context,
) -> Answer {
    let shape = position.0.shape();
    let mut wins = Wins::new(position, question.moves, context);
    let mut answer;
    if wins.is_cited(position) {
        let answer = Answer::new(position.to_string(), question, Outcome::P, CITED.to_owned());
        return Answer { stats: Stats::search(0), ..answer };
    }
    if let Some(shape) = shape.filter(|shape| shape.is_ender()) {
        answer = Answer::new(position.to_string(), question, Outcome::N, ender_reason(position));
        if question.moves == Wanted::Cheap {
            let hopeful = shape.genus <= HOPEFUL_GENUS.into();
            wins.context =
                context.with_step_budget(if hopeful { HOPEFUL_STEPS } else { 2 * Wanted::CHEAP_STEPS });
        }
        answer.list(question.moves, &mut wins);
    } else {
        let first = wins.next();
        answer = match first {
            Some(Err(ref stop)) => Answer::unknown(position.to_string(), question, stop.clone()),
            _ => {
                Answer::new(position.to_string(), question, Outcome::from_win(first.is_some()), String::new())
            }
        };
        if answer.outcome == Outcome::N {
            answer.list(question.moves, first.into_iter().chain(&mut wins));
        }
        answer.stats.method = Method::Search;
    }
    if let Some(account) = wins.account(&answer) {
        answer.add_reason(&account);
    }
    answer.stats = answer.stats.and(Stats { positions: wins.positions, ..Stats::default() });
    // Hinted moves were tried out of turn.
    answer.winning_moves.sort_by_key(|win| win.name.parse::<u64>().ok());
    if answer.outcome == Outcome::P
        && let Some(refuted) = wins.strategy()
    {
        strategy::add(&mut answer, Strategy { refuted, others: None });
    }
    *solver = wins.solver;
    answer
}

fn ender_reason(position: &Sylver) -> String {
    let largest = position.0.shape().map(|shape| brief(&(&shape.conductor - 1u8))).unwrap_or_default();
    let why = match position.0.generators().len() {
        2 => "By Hutchings's theorem, a coprime pair other than {2,3} is an ender",
        _ => "This position is an ender",
    };
    format!(
        "{why}: every other move also rules out the largest, {largest}. So the player to move wins by strategy \
         stealing: either {largest} wins, or the reply that beats it can be named at once instead."
    )
}

/// The winning moves of a position, found one at a time in ascending order, but for any that are hinted.
struct Wins<'a> {
    position: &'a Sylver,
    wanted: Wanted,
    context: Context,
    untried: Box<dyn Iterator<Item = u64> + 'a>,
    /// The moves that are known to lose to an answer.
    answers: BTreeMap<u64, u64>,
    hints: Hints,
    /// How many of the moves are tried first, because they are hinted.
    hinted: u64,
    layout: Option<Layout>,
    solver: Option<Solver>,
    /// Whether `solver` holds every child of the position, rather than one.
    shared: bool,
    /// The least move that is not decided, with the cause.
    undecided: Option<(u64, Stop)>,
    skipped: usize,
    tried: u64,
    /// The moves that the archive decided.
    recalled: u64,
    /// What it has of the position itself.
    stored: Option<archive::Verdict>,
    positions: u64,
}

impl<'a> Wins<'a> {
    fn new(position: &'a Sylver, wanted: Wanted, context: &Context) -> Self {
        let hints = Hints::of(context);
        let is_any_move_enough = !matches!(wanted, Wanted::Least | Wanted::All);
        let hinted = if is_any_move_enough { hinted_moves(&hints, position) } else { Vec::new() };
        Self {
            hinted: hinted.len() as u64,
            position,
            wanted,
            context: context.clone(),
            untried: Box::new(
                hinted
                    .clone()
                    .into_iter()
                    .chain(position.legal().filter(move |named| !hinted.contains(named))),
            ),
            answers: BTreeMap::new(),
            hints,
            layout: None,
            solver: None,
            shared: false,
            undecided: None,
            skipped: 0,
            tried: 0,
            recalled: 0,
            stored: checkpoint::stored(|| position.to_string(), context),
            positions: 0,
        }
    }

    fn is_cited(&self, position: &Sylver) -> bool {
        !self.hints.is_empty()
            && Sums::of(position.0.generators()).is_ok_and(|sums| self.hints.is_proved(&sums))
    }

    fn is_win(&mut self, named: u64) -> Result<bool, Stop> {
        if self.answers.contains_key(&named) {
            return Ok(false);
        }
        if let Some(stored) = &self.stored {
            let name = named.to_string();
            if stored.winning_moves.contains(&name) || !stored.allows(&name) {
                self.recalled += 1;
                return Ok(stored.allows(&name));
            }
        }
        let child = self.position.after(named);
        let generators = child.0.generators();
        let classes = generators[0].to_u64().unwrap_or(u64::MAX);
        self.context.spend(2_000 + (classes.min(1 << 24) * 4 + 100) * generators.len() as u64)?;
        if child.0.shape().is_some_and(|shape| shape.is_ender()) {
            return Ok(false);
        } else if self.is_cited(&child) {
            return Ok(true);
        }
        let reply = match checkpoint::recall(|| child.to_string(), &self.context) {
            Some((outcome, reply)) => {
                self.recalled += 1;
                if outcome == Outcome::N && reply.is_none() {
                    return Ok(false);
                }
                reply
            }
            None => {
                let before = self.context.spent();
                let reply = self.search(named, &child)?;
                if self.context.spent() - before >= checkpoint::WORTH_KEEPING {
                    checkpoint::record(|| child.to_string(), reply, &self.context);
                }
                reply
            }
        };
        reply.inspect(|&reply| self.learn(named, reply));
        Ok(reply.is_none())
    }

    /// The pair prune: a larger reply leaves this move legal, so this move answers it in turn.
    fn learn(&mut self, named: u64, reply: u64) {
        self.answers.insert(named, reply);
        if reply > named {
            self.answers.entry(reply).or_insert(named);
        }
    }

    /// Each move of a P-position with its answer, which an ender may lack. There is none if the store spared any work
    /// without giving an answer.
    fn strategy(&mut self) -> Option<Vec<Refuted>> {
        self.context = self.context.with_step_budget(NAMING_STEPS);
        let (mut refuted, mut is_naming) = (Vec::new(), true);
        for named in self.position.legal() {
            if !self.answers.contains_key(&named) {
                let child = self.position.after(named);
                child.0.shape().filter(|shape| shape.is_ender())?;
                // Below a wide position, that might drop the table that a proof needs.
                is_naming &= self.solver.is_none()
                    || self.layout.as_ref().is_some_and(|layout| layout.width() == Width::Narrow);
                match is_naming.then(|| self.search(named, &child)) {
                    Some(Ok(Some(reply))) => self.learn(named, reply),
                    _ => is_naming = false,
                }
            }
            refuted.push(Refuted { named, answer: self.answers.get(&named).copied() });
        }
        Some(refuted)
    }

    /// The winning reply to a move, which leaves this child.
    fn search(&mut self, named: u64, child: &Sylver) -> Result<Option<u64>, Stop> {
        self.context.report(format!("trying {named}"));
        let hinted = hinted_moves(&self.hints, child);
        if let Some(&reply) = hinted.iter().find(|&&reply| self.is_cited(&child.after(reply))) {
            return Ok(Some(reply));
        }
        if self.solver.is_none() && self.skipped == 0 {
            self.layout = Layout::of(&self.position.0).ok();
        }
        // One table for all moves is best, unless this child fits a far quicker kernel than its parent.
        let own = || Layout::of(&child.0);
        let shared = self.layout.as_ref().filter(|layout| {
            layout.width() == Width::Narrow || own().ok().is_none_or(|own| own.width() > Width::Narrow)
        });
        if !(self.shared && shared.is_some()) {
            (self.solver, self.shared) = (None, false);
        }
        let solver = match (&mut self.solver, shared) {
            (Some(solver), _) => solver,
            (empty, Some(layout)) => empty.insert(Solver::new(layout, &self.context)?),
            (empty, None) => empty.insert(Solver::new(&own()?, &self.context)?),
        };
        self.shared = shared.is_some();
        let before = solver.positions();
        let mut reply_after = |reply: Option<u64>| {
            let named: Vec<u32> =
                [Some(named), reply].into_iter().flatten().map(|named| named as u32).collect();
            Ok(solver.reply(&named, &self.context)?.map(u64::from))
        };
        let hinted_win = hinted.into_iter().find_map(|reply| match reply_after(Some(reply)) {
            Ok(answer) => answer.is_none().then_some(Ok(Some(reply))),
            Err(stop) => Some(Err(stop)),
        });
        let reply = hinted_win.unwrap_or_else(|| reply_after(None));
        self.positions += solver.positions() - before;
        reply
    }

    /// What the search did, in a sentence.
    fn account(&self, answer: &Answer) -> Option<String> {
        let search = match self.positions {
            0 if self.recalled > 0 => "What is in the store".to_owned(),
            0 => "Showing that each losing move leaves an ender".to_owned(),
            positions if self.recalled > 0 => {
                format!("With what is in the store, a search of {}", counted(positions, "position"))
            }
            positions => format!("A search of {}", counted(positions, "position")),
        };
        let moves = counted(self.tried, "legal move");
        Some(match (&self.undecided, answer.outcome) {
            (Some((named, _)), _) => {
                let others = if answer
                    .winning_moves
                    .iter()
                    .any(|win| win.name.parse().is_ok_and(|win: u64| win < *named))
                {
                    "other "
                } else {
                    ""
                };
                let searched = counted(self.positions, "position");
                format!("Every {others}move below {named} loses; {named} is undecided after {searched}.")
            }
            (_, Outcome::P) if self.tried == 0 => "Only 1 is left, and whoever must name 1 loses.".to_owned(),
            (_, Outcome::P) => format!("{search} refutes each of the {moves}."),
            _ if self.tried == 0 => return None,
            _ if answer.complete => format!("{search} decides each of the {moves}."),
            _ => format!("{search} finds a move that leaves the opponent in a losing position."),
        })
    }
}

fn hinted_moves(hints: &Hints, position: &Sylver) -> Vec<u64> {
    let sums = (!hints.is_empty()).then(|| Sums::of(position.0.generators()).ok()).flatten();
    sums.map(|sums| hints.moves(&sums)).unwrap_or_default()
}

impl Iterator for Wins<'_> {
    type Item = Result<Move, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(named) = self.untried.next() {
            self.tried += 1;
            match self.is_win(named) {
                Ok(false) => {}
                Ok(true) => {
                    if self.wanted == Wanted::Cheap {
                        self.context = self.context.with_step_budget(Wanted::CHEAP_STEPS);
                    }
                    return Some(Ok(self.position.report(&named, &self.position.after(named))));
                }
                Err(stop) => {
                    let least = if self.tried <= self.hinted { self.position.legal().next() } else { None };
                    let (_, first_cause) =
                        self.undecided.get_or_insert((least.unwrap_or(named), stop.clone()));
                    let cause = if stop == Stop::Effort { first_cause.clone() } else { stop.clone() };
                    self.skipped += 1;
                    if self.wanted == Wanted::Cheap {
                        self.context = self.context.with_step_budget(HOPEFUL_STEPS);
                    }
                    let may_skip = self.wanted != Wanted::Least && self.skipped < MAX_SKIPPED;
                    if !(may_skip && matches!(stop, Stop::Beyond(_))) {
                        return Some(Err(cause));
                    }
                }
            }
        }
        self.undecided.as_ref().map(|(_, stop)| Err(stop.clone()))
    }
}
