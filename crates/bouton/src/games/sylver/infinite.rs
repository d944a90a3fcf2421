//! The answer for a position with infinitely many moves.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::automaton::Odd;
use super::hints::CITED;
use super::primes::{Factor, factor};
use super::prover::{Ground, Node, Prover, Verdict};
use super::sums::Sums;
use super::tables::openings::FIRST_OPEN;
use super::{Sylver, strategy};
use crate::engine::{Context, Game};
use crate::model::{Answer, Ledger, Outcome, Question, Refuted, Stats, Stop, Strategy, Wanted};
use crate::util::words::{brief, count, listed, shortened};

/// Such a question may have no end, so it gets this long unless a limit is given.
const USUAL_TIME: Duration = Duration::from_secs(60);
/// The refuted moves that the reason for an unknown verdict spells out.
const SPELT_OUT: usize = 24;

const LEAVES_ENDER: &str = "Each leaves an ender, which the next player wins by strategy stealing.";

pub(super) fn bounded(context: &Context) -> Context {
    context.with_default_time(USUAL_TIME)
}

/// The prover is that of any earlier question on this position, and is kept for later ones.
pub(super) fn decide(
    position: &Sylver,
    question: &Question,
    prover: &mut Option<Prover>,
    context: &Context,
) -> Answer {
    let sums = match Sums::of(position.0.generators()) {
        Ok(sums) => sums,
        Err(stop) => return by_factor(position, question, stop),
    };
    let (prover, context) = (prover.get_or_insert_with(|| Prover::new(&sums, context)), &bounded(context));
    context.report("proving".to_owned());
    let mut answer = match prover.decide(&sums, context) {
        Ok(Verdict::Wins(win)) => {
            let reason = why_it_wins(prover, &sums, win, context);
            let mut answer = Answer::new(position.to_string(), question, Outcome::N, reason);
            list(&mut answer, position, prover, &sums, win, question.moves, context);
            answer
        }
        Ok(verdict) => {
            let (reason, strategy) = why_it_loses(prover, &sums, verdict);
            let mut answer = Answer::new(position.to_string(), question, Outcome::P, reason);
            strategy.into_iter().for_each(|strategy| strategy::add(&mut answer, strategy));
            answer
        }
        Err(stop) => {
            let mut answer = Answer::unknown(position.to_string(), question, stop);
            let ledger = ledger(prover, &sums);
            answer.add_reason(&ledger_words(&ledger, &sums));
            answer.ledger = Some(ledger);
            answer
        }
    };
    let by_theorem = matches!(factor(&sums.gcd.into()), Factor::Found(_)) || sums.is_paired();
    answer.stats = if by_theorem { Stats::default() } else { Stats::search(prover.positions()) };
    answer
}

/// Numbers too large for the prover can still be decided by their gcd.
fn by_factor(position: &Sylver, question: &Question, too_large: Stop) -> Answer {
    let (gcd, is_single) = (position.0.gcd(), position.0.generators().len() == 1);
    let answer = |outcome, reason| Answer::new(position.to_string(), question, outcome, reason);
    match factor(&gcd) {
        Factor::Found(prime) if is_single && gcd.to_u64() == Some(prime) => {
            let strategy = Strategy { refuted: Vec::new(), others: Some(LEAVES_ENDER.to_owned()) };
            Answer { strategy: Some(strategy), ..answer(Outcome::P, hutchings(prime)) }
        }
        Factor::Found(prime) => {
            let mut answer =
                answer(Outcome::N, format!("Naming {prime} leaves only its multiples. {}", hutchings(prime)));
            let is_least_asked =
                (question.moves == Wanted::Least).then_some(Err(Stop::Skipped(too_large.to_string())));
            answer.list(
                question.moves,
                is_least_asked
                    .into_iter()
                    .chain([Ok(position.report(&prime, &position.after(prime))), Err(too_large)]),
            );
            answer
        }
        Factor::Unsure if is_single => {
            let stop = Stop::Beyond(format!(
                "it is P exactly if {} is prime, and that is proved here only below 2^64",
                brief(&gcd)
            ));
            Answer::unknown(position.to_string(), question, stop)
        }
        Factor::Hidden | Factor::Unsure => {
            let mut answer = answer(
                Outcome::N,
                "The gcd has a prime factor of 5 or more, and by Hutchings's theorem naming it wins."
                    .to_owned(),
            );
            answer.list(
                question.moves,
                std::iter::once(Err(Stop::Beyond("that factor was not found".to_owned()))),
            );
            answer
        }
        Factor::None => Answer::unknown(position.to_string(), question, too_large),
    }
}

pub(super) fn hutchings(prime: u64) -> String {
    format!(
        "By Hutchings's theorem {{{prime}}} is P: {prime} is a prime of at least 5, so every move leaves a coprime pair, which is an ender."
    )
}

pub(super) fn why_it_wins(prover: &mut Prover, sums: &Sums, win: u64, context: &Context) -> String {
    let Ok(after) = sums.with(win) else { return String::new() };
    let leaves = format!("Naming {win} leaves {after}.");
    let is_cited = prover.is_cited(&after);
    let node = prover.node(sums);
    match &node.odd {
        _ if node.is_stored => format!("{leaves} The store records that it is P."),
        Some(Odd::Wins(wins)) if wins.contains(&win) => {
            format!("{leaves} The automaton for odd moves shows that it is P.")
        }
        _ if is_cited => format!("{leaves} {CITED}"),
        _ if after.gcd == 1 => format!("{leaves} A search shows that it is P."),
        _ => match prover.decide(&after, context) {
            Ok(verdict) => match why_it_loses(prover, &after, verdict) {
                (reason, Some(Strategy { refuted, .. })) if !refuted.is_empty() => {
                    let answers = strategy::arrows(&refuted, SPELT_OUT);
                    format!("{leaves} {reason} Each loses to the number that its arrow points to: {answers}.")
                }
                (reason, _) => format!("{leaves} {reason}"),
            },
            Err(_) => leaves,
        },
    }
}

/// The reason, and the strategy if the prover has found one itself.
fn why_it_loses(prover: &mut Prover, sums: &Sums, verdict: Verdict) -> (String, Option<Strategy>) {
    let (node, gcd) = (prover.node(sums), sums.gcd);
    let strategy = |is_listed: &dyn Fn(u64) -> bool, others: &str| {
        let refuted = refuted(node).filter(|refuted| is_listed(refuted.named)).collect();
        Some(Strategy { refuted, others: Some(others.to_owned()) })
    };
    match verdict {
        Verdict::Loses(Ground::Hutchings) => (hutchings(gcd), strategy(&|_| false, LEAVES_ENDER)),
        Verdict::Loses(Ground::Stored) => ("The store records that it is P.".to_owned(), None),
        Verdict::Loses(Ground::Cited) => (CITED.to_owned(), None),
        Verdict::Loses(Ground::Pairing) => {
            let pairs = "The pairs are 2 and 3, 4 and 6, 4k+1 and 4k+3, and 8k+2 and 8k+6, and whenever one of a pair \
                         is named, the answer is the other.";
            (format!("It is P by the pairing for {{8,12}}. {pairs}"), strategy(&|_| false, pairs))
        }
        Verdict::Loses(Ground::Short) => (
            format!(
                "It is {gcd} times a quiet ender, so by the Quiet End theorem all but finitely many moves leave \
                 enders. The remaining moves have been refuted one by one."
            ),
            strategy(&|named| !sums.ends_quietly(named), LEAVES_ENDER),
        ),
        _ => {
            let period =
                if let Some(Odd::Repeats(period)) = node.odd { count(period) } else { String::new() };
            let odd = format!(
                "The automaton shows that no odd move wins, because the results after odd moves repeat with \
                 period {period}."
            );
            (
                format!("{odd} The even moves have been refuted one by one."),
                strategy(&|named| named % 2 == 0, &odd),
            )
        }
    }
}

fn refuted(node: &Node) -> impl Iterator<Item = Refuted> {
    node.refuted.iter().map(|(&named, &answer)| Refuted { named, answer })
}

fn ledger(prover: &mut Prover, sums: &Sums) -> Ledger {
    let coprime_from = prover.line_reached(sums);
    let node = prover.node(sums);
    let open = node.open.iter().map(|&(named, _)| named).filter(|named| !node.refuted.contains_key(named));
    Ledger {
        refuted: refuted(node).collect(),
        left: open.collect(),
        coprime_from,
        others_from: node.next_branch,
    }
}

fn ledger_words(ledger: &Ledger, sums: &Sums) -> String {
    let gcd = sums.gcd;
    let mut lines = Vec::new();
    if !ledger.refuted.is_empty() {
        lines.push(format!(
            "These moves lose to the number that the arrow points to: {}.",
            strategy::arrows(&ledger.refuted, SPELT_OUT)
        ));
    }
    let named = (!ledger.left.is_empty()).then(|| shortened(&ledger.left.iter().join(", "), 300));
    let ending = if sums.is_short() { format!(" up to {}", sums.conductor() - 1) } else { " on".to_owned() };
    let coprime =
        ledger.coprime_from.map(|from| format!("the moves coprime to {gcd} from {}{ending}", count(from)));
    let others = ledger
        .others_from
        .map(|from| format!("the moves that share a factor with {gcd} from {} on", count(from)));
    lines.push(format!(
        "Still undecided: {}. Every other move has been proved to lose.",
        listed(named.into_iter().chain(coprime).chain(others), "and")
    ));
    if let [opening @ (FIRST_OPEN..)] = sums.generators[..] {
        lines.push(format!("Whether the opening {opening} wins is an open problem, as for every product of 2s and 3s from 16 on."));
    }
    lines.join("\n")
}

/// Adds the `wanted` moves, given one that wins.
fn list(
    answer: &mut Answer,
    position: &Sylver,
    prover: &mut Prover,
    sums: &Sums,
    win: u64,
    wanted: Wanted,
    context: &Context,
) {
    let mut wins = BTreeSet::from([win]);
    let context = if wanted == Wanted::Cheap {
        context.with_step_budget(2 * Wanted::CHEAP_STEPS)
    } else {
        context.clone()
    };
    let found = if matches!(wanted, Wanted::None | Wanted::One) {
        Ok(())
    } else {
        more_wins(prover, sums, &mut wins, wanted, &context)
    };
    let moves = wins.iter().map(|named| Ok(position.report(named, &position.after(*named))));
    match found {
        Ok(()) => answer.list(wanted, moves),
        Err(stop) if wanted == Wanted::Least => {
            answer.list(Wanted::One, moves);
            answer.stop_short("That move may not be the least", stop);
        }
        Err(stop) => answer.list(wanted, moves.chain([Err(stop)])),
    }
    if answer.complete {
        answer.add_reason(
            "Every other move has been proved to lose, or is answered by one of the winning \
        moves, which rules it out.",
        );
    }
}

/// Tries the moves in ascending order, as far as any can win.
fn more_wins(
    prover: &mut Prover,
    sums: &Sums,
    wins: &mut BTreeSet<u64>,
    wanted: Wanted,
    context: &Context,
) -> Result<(), Stop> {
    // A win answers each larger move that it rules out, so after a coprime one finitely many are left.
    let mut left: Vec<Sums> = wins.iter().map(|&win| sums.with(win)).collect::<Result<_, _>>()?;
    let finite_end = if matches!(sums.gcd, 2 | 3) { sums.gcd * sums.conductor() } else { u64::MAX };
    let (mut named, mut has_line) = (1, false);
    loop {
        named += 1;
        let is_done = wanted == Wanted::Least && wins.first().is_some_and(|&least| least <= named);
        // A stored or hinted win comes without the work that refutes the odd moves below it.
        let Node { is_stored, is_hinted, .. } = *prover.node(sums);
        let needs_line = !left.iter().any(|after| after.gcd == 1) || is_stored || is_hinted;
        if named >= finite_end.max(3) && sums.gcd == 2 && needs_line && !is_done && !has_line {
            has_line = true;
            let Some(odd) = prover.least_odd(sums, context)? else { return Ok(()) };
            wins.insert(odd);
            left.push(sums.with(odd)?);
        }
        let node = prover.node(sums);
        let is_coprime = sums.gcd > 0 && named.gcd(&sums.gcd) == 1;
        if named >= finite_end {
            let Some(line) = node.line else { return Ok(()) };
            named = named.max(line);
        }
        let is_past = |after: &Sums| after.gcd == 1 && named >= after.conductor();
        if left.iter().any(is_past)
            || (wanted == Wanted::Least && wins.first().is_some_and(|&least| least <= named))
        {
            return Ok(());
        }
        context.spend(10 * left.len() as u64)?;
        let is_lost =
            node.refuted.contains_key(&named) || (is_coprime && node.line.is_none_or(|line| named < line));
        let swept = if let Some(Odd::Wins(odd)) = &node.odd {
            Some(odd.contains(&named)).filter(|_| named % 2 == 1)
        } else {
            None
        };
        if is_lost || !left.iter().all(|after| after.is_legal(named)) {
            continue;
        }
        let after = sums.with(named)?;
        if swept
            .map_or_else(|| Ok::<_, Stop>(matches!(prover.decide(&after, context)?, Verdict::Loses(_))), Ok)?
        {
            wins.insert(named);
            left.push(after);
        }
    }
}
