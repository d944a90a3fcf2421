//! Answers to findings and back.

use super::{About, Claim, Finding, Purpose, Verdict};
use crate::engine::{Context, Game, Position};
use crate::model::{Answer, Convention, Method, Outcome, Question, Stats, Stop, Wanted};

/// The longest position that is kept, and the most text of its moves.
const LONGEST_SUBJECT: usize = 100_000;
const MAX_MOVE_TEXT: usize = 100_000;

/// The name under which a game is kept. It has none unless our notation reads it back, since a game
/// from outside might write itself as another does.
pub(crate) fn subject_of<G: Game>(game: &G, context: &Context) -> Option<String> {
    let text = game.to_string();
    let reads_back =
        text.len() <= LONGEST_SUBJECT && context.read_subject(&text)? == Position::new(game.clone());
    reads_back.then_some(text)
}

impl Verdict {
    /// All that an answer to a question for these moves proves.
    pub(crate) fn of(answer: &Answer, wanted: Wanted) -> Self {
        let mut text = 0;
        let names = answer.winning_moves.iter().map(|winning| winning.name.clone());
        let fits = |name: &String| {
            text += name.len();
            text <= MAX_MOVE_TEXT
        };
        let winning_moves: Vec<String> = names.take_while(fits).collect();
        let is_least = answer.complete || (wanted == Wanted::Least && answer.stopped.is_none());
        Self {
            misere: answer.misere,
            outcome: answer.outcome,
            grundy: answer.grundy.as_ref().map(ToString::to_string),
            least: is_least && !winning_moves.is_empty(),
            complete: answer.complete && winning_moves.len() == answer.winning_moves.len(),
            winning_moves,
            // A theorem may give the outcome, and leave the moves to a search.
            method: match answer.stats {
                Stats { method: Method::Theorem, positions: 1.. } => Method::Search,
                stats => stats.method,
            },
        }
    }

    fn answers(&self, question: &Question) -> bool {
        let has_moves = match question.moves {
            Wanted::None => true,
            Wanted::Cheap | Wanted::One => !self.winning_moves.is_empty(),
            Wanted::Least => self.least,
            Wanted::All => false,
        };
        (has_moves || self.complete) && (!question.grundy || self.grundy.is_some())
    }
}

/// The context for work on one question about a position.
pub(crate) fn for_answer(position: &Position, question: &Question, context: &Context) -> Context {
    context.for_results(|| Some(vec![Purpose::verdict(subject_of(position, context)?, question)]))
}

pub(crate) fn record_answer(position: &Position, question: &Question, answer: &Answer, context: &Context) {
    if let Some(archive) = context.archive().filter(|_| answer.outcome != Outcome::Unknown)
        && let Some(subject) = subject_of(position, context)
    {
        let claim = Claim::Verdict(Verdict::of(answer, question.moves));
        archive.add_finding(Finding { subject, claim, reason: answer.reason.clone(), asked: true });
    }
}

/// Answers from the archive where that has all that is asked, and otherwise by `solve`, whose answer is kept.
/// Only a search is spared: theorems are as quick, and explain more, and tables have their checkpoints.
pub(crate) fn answer_with_archive(
    position: &Position,
    question: &Question,
    context: &Context,
    solve: impl Fn(&Context) -> Answer,
) -> Answer {
    let solve = |context: &Context| {
        let answer = solve(&for_answer(position, question, context));
        record_answer(position, question, &answer, context);
        answer
    };
    let Some((verdict, mut kept)) = kept_answer(position, question, context) else { return solve(context) };
    if verdict.method == Method::Search && verdict.answers(question) {
        // The store may have just one move, where a little work finds all.
        let is_short = question.moves == Wanted::Cheap && !kept.complete;
        let quick = is_short.then(|| solve(&context.with_step_budget(2 * Wanted::CHEAP_STEPS)));
        let has_more =
            |quick: &Answer| quick.complete || quick.winning_moves.len() > kept.winning_moves.len();
        return quick.filter(|quick| quick.stopped.is_none() && has_more(quick)).unwrap_or(kept);
    }
    let fresh = solve(context);
    let has_less = fresh.outcome == Outcome::Unknown || fresh.winning_moves.len() < kept.winning_moves.len();
    match fresh.stopped.clone().filter(|_| has_less) {
        Some(_) if verdict.answers(question) => kept,
        Some(stop) => {
            kept.stopped = None;
            kept.stop_short("The rest of what was asked is missing", stop);
            kept
        }
        None => fresh,
    }
}

/// As much of the answer as the archive has.
fn kept_answer(position: &Position, question: &Question, context: &Context) -> Option<(Verdict, Answer)> {
    let is_misere = question.convention == Convention::Misere;
    let about = if is_misere { About::Misere } else { About::Normal };
    let finding = context.findings()?.finding(&subject_of(position, context)?, about)?;
    let Claim::Verdict(verdict) = finding.claim.clone() else { return None };
    let made = verdict.winning_moves.iter().map(|name| Some(Ok(position.read_move(name).ok()?.0)));
    let mut moves: Vec<_> = made.collect::<Option<_>>()?;
    if !verdict.complete {
        moves.push(Err(Stop::Beyond("the store lists no more".to_owned())));
    }
    let reason = "This result is from the store, where an earlier run put it.".to_owned();
    let mut answer = Answer::new(finding.subject.clone(), question, verdict.outcome, reason);
    answer.list(question.moves, moves.into_iter());
    if let Some(grundy) = verdict.grundy.as_ref().filter(|_| !is_misere || question.grundy) {
        answer.grundy = Some(grundy.parse().ok()?);
    }
    (answer.legal_moves, answer.stats) =
        (position.count_moves(), Stats { method: verdict.method, positions: 0 });
    if !finding.asked {
        context.archive()?.add_finding(Finding { asked: true, ..finding });
    }
    Some((verdict, answer))
}
