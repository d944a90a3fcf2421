//! The ledger of one opening: how each reply to it fares.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use super::super::certify::prove_claims;
use super::super::checkpoint;
use super::super::infinite::bounded;
use super::super::prover::{Prover, Verdict};
use super::super::published;
use super::super::sums::Sums;
use super::check_range;
use crate::engine::Context;
use crate::engine::archive::Purpose;
use crate::model::{Certificate, Error, Outcome, Published, Question, Stop, Wanted};

/// The work that each reply gets in the first round. Each further round gives half as much again.
const FIRST_SHARE: u64 = 1_000_000;
/// The work spent on naming the answers to all enders together: about a second's.
const NAMING_STEPS: u64 = 25 * Wanted::CHEAP_STEPS;
/// The share of the time that a search gets before its results are proved. What it takes from a store must be
/// expanded once more for the proof, so then it gets less.
const SEARCH_SHARE: f64 = 0.9;
const SEARCH_SHARE_WITH_STORE: f64 = 0.6;
/// A proof gets this long even after the time has run out, which is enough to write a small one.
const LEAST_PROVING: Duration = Duration::from_millis(20);

/// One second move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct ReplyRow {
    /// The number named.
    pub reply: u64,
    /// Of the position that it leaves: N if the opener wins, and P if the reply does.
    pub outcome: Outcome,
    /// A third move that beats it. An ender is N even where none is known.
    pub answer: Option<u64>,
    /// Whether it leaves an ender.
    pub ender: bool,
}

/// The replies to one opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Replies {
    /// The first move.
    pub opening: u64,
    /// One for each legal reply from 2.
    pub replies: Vec<ReplyRow>,
    /// Why some are unknown, if any are.
    pub stopped: Option<Stop>,
    /// What others have published about the unknown ones. Nothing here rests on it.
    pub published: Vec<Published>,
}

impl Replies {
    /// The largest opening, and the largest reply.
    pub(crate) const LARGEST: u64 = 5_000;
}

struct Row {
    reply: u64,
    left: Sums,
    verdict: Result<Verdict, Stop>,
}

struct Ledger {
    root: Sums,
    prover: Prover,
    rows: Vec<Row>,
}

/// How each reply up to `to` fares. The work is shared out among those that are undecided, and without a
/// time limit it gets 60 seconds.
pub fn replies(opening: u64, to: u64, context: &Context) -> Result<Replies, Error> {
    let (mut ledger, context) = Ledger::open(opening, to, &bounded(context))?;
    let stop = ledger.decide(&context).err();
    Ok(ledger.close(stop, &context))
}

/// The same, with a certificate for the replies that are decided. Under a time limit the search ends early enough to
/// leave time for the proof, and the certificate [may lack](Certificate::cut_short) some of them.
pub fn certified_replies(
    opening: u64,
    to: u64,
    context: &Context,
) -> Result<(Replies, Result<Certificate, Stop>), Error> {
    let (mut ledger, searching) = Ledger::open(opening, to, &bounded(&context.proving()))?;
    // The 60 seconds that a search gets unasked do not bind its proof.
    let (proving, share) = match context.time_left() {
        Some(_) if context.has_archive() => (searching.clone(), SEARCH_SHARE_WITH_STORE),
        Some(_) => (searching.clone(), SEARCH_SHARE),
        None => (searching.clone().with_time(Duration::MAX), 1.0),
    };
    let stop = ledger.decide(&searching.with_time_share(share)).err();
    let table = ledger.close(stop, &proving);
    Ok((table, ledger.prove(&proving.with_time_at_least(LEAST_PROVING))))
}

impl Ledger {
    /// The ledger with its enders decided, and the context for the rest of the work.
    fn open(opening: u64, to: u64, context: &Context) -> Result<(Self, Context), Error> {
        check_range("the opening", opening, 2..=Replies::LARGEST)?;
        check_range("the last reply", to, 2..=Replies::LARGEST)?;
        let too_large = |stop: Stop| Error::new(stop.to_string());
        let root = Sums::new(vec![opening]).map_err(too_large)?;
        let row = |reply: u64| {
            let left = root.with(reply)?;
            let verdict = if left.is_ender() { Ok(Verdict::Ender) } else { Err(Stop::Effort) };
            Ok(Row { reply, left, verdict })
        };
        let rows: Vec<Row> = (2..=to)
            .filter(|&reply| root.is_legal(reply))
            .map(row)
            .collect::<Result<_, _>>()
            .map_err(too_large)?;
        let purpose =
            |row: &Row| Purpose::verdict(checkpoint::named(&row.left.generators), &Question::default());
        let context = context
            .for_results(|| Some(rows.iter().filter(|row| row.verdict.is_err()).map(purpose).collect()));
        let mut ledger = Self { prover: Prover::new(&root, &context), root, rows };
        // Answers to enders may settle other rows, but are an extra, and must leave those their time.
        ledger.name_answers(&context.with_time_share(0.2));
        Ok((ledger, context))
    }

    /// Keeps the verdicts, and gives `stop` as the reason for the rows that are still open.
    fn close(&mut self, stop: Option<Stop>, context: &Context) -> Replies {
        context.report_within(None);
        for row in &mut self.rows {
            let win = match row.verdict {
                Ok(Verdict::Wins(win)) => Some(win),
                Ok(Verdict::Loses(_)) => None,
                Err(Stop::Effort) => {
                    row.verdict = Err(stop.clone().unwrap_or(Stop::Effort));
                    continue;
                }
                Ok(Verdict::Ender) | Err(_) => continue,
            };
            checkpoint::record_asked(|| checkpoint::named(&row.left.generators), win, context);
        }
        self.replies()
    }

    /// The proof of each row that is decided.
    fn prove(mut self, context: &Context) -> Result<Certificate, Stop> {
        let (mut certificate, mut proved) =
            (Certificate::new(), Err(Stop::Beyond("no reply is decided".to_owned())));
        for row in &self.rows {
            let Ok(verdict) = row.verdict else { continue };
            context.report_within(Some(format!("the proof for reply {}", row.reply)));
            let prove = |certificate: &mut _| {
                prove_claims(&mut self.prover, &row.left, &[verdict], certificate, context)
            };
            match certificate.add_whole(prove) {
                Ok(()) => proved = Ok(()),
                // The prover takes the positions of that row for written, so no later row can be proved.
                Err(stop) => {
                    proved = proved.or(Err(stop));
                    break;
                }
            }
        }
        context.report_within(None);
        context.report("writing the proof".to_owned());
        proved.and_then(|()| self.prover.finish(&mut certificate, context))?;
        Ok(certificate)
    }

    /// Strategy stealing names no move, so one is looked for, from the smallest ender on.
    fn name_answers(&mut self, context: &Context) {
        let allowance = context.with_step_budget(NAMING_STEPS);
        for index in 0..self.rows.len() {
            if self.rows[index].verdict == Ok(Verdict::Ender) {
                let found = self.prover.finite_win(&self.rows[index].left, &allowance);
                if found
                    .and_then(|win| win.map_or(Ok(()), |win| self.learn(index, Verdict::Wins(win))))
                    .is_err()
                {
                    break;
                }
            }
        }
    }

    fn decide(&mut self, context: &Context) -> Result<(), Stop> {
        let mut share = FIRST_SHARE;
        while self.rows.iter().any(|row| row.verdict == Err(Stop::Effort)) {
            for index in 0..self.rows.len() {
                if self.rows[index].verdict != Err(Stop::Effort) {
                    continue;
                }
                context.report_within(Some(format!("reply {}", self.rows[index].reply)));
                match self.prover.decide(&self.rows[index].left, &context.with_step_budget(share)) {
                    Ok(verdict) => self.learn(index, verdict)?,
                    Err(stop @ (Stop::Memory | Stop::Beyond(_))) => self.rows[index].verdict = Err(stop),
                    Err(_) => context.check_stop()?,
                }
            }
            share = share.saturating_add(share / 2);
        }
        Ok(())
    }

    /// A reply and its answer leave one P-position in either order, so each answers the other.
    fn learn(&mut self, index: usize, verdict: Verdict) -> Result<(), Stop> {
        self.rows[index].verdict = Ok(verdict);
        let reply = self.rows[index].reply;
        if let Verdict::Wins(answer) = verdict
            && let Ok(other) = self.rows.binary_search_by_key(&answer, |row| row.reply)
            && matches!(self.rows[other].verdict, Err(_) | Ok(Verdict::Ender))
            && self.root.with(answer)?.is_legal(reply)
        {
            self.rows[other].verdict = Ok(Verdict::Wins(reply));
        }
        Ok(())
    }

    fn replies(&self) -> Replies {
        let row = |row: &Row| ReplyRow {
            reply: row.reply,
            outcome: row
                .verdict
                .as_ref()
                .map_or(Outcome::Unknown, |verdict| Outcome::from_win(!matches!(verdict, Verdict::Loses(_)))),
            answer: if let Ok(Verdict::Wins(answer)) = row.verdict { Some(answer) } else { None },
            ender: row.left.is_ender(),
        };
        let stopped = self.rows.iter().find_map(|row| row.verdict.clone().err());
        let unknown = self.rows.iter().filter(|row| row.verdict.is_err());
        let published = unknown.flat_map(|row| published::about(&row.left)).collect();
        Replies { opening: self.root.gcd, replies: self.rows.iter().map(row).collect(), stopped, published }
    }
}
