//! Proves again what an archive holds.

use std::sync::Arc;

use super::{Archive, Claim, Contradiction, Finding, Verdict, Work};
use crate::{
    Context, Convention, Game, Outcome, Position, Quantity, Question, Ruleset, Stop, Wanted, limit, ruleset,
    search, sylver,
};

/// Why something is not confirmed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// It is proved false.
    #[error("{0}")]
    Wrong(String),
    /// The work ran out, or this version cannot judge it, so nothing is said of it.
    #[error("{0}")]
    Stopped(#[from] Stop),
}

/// The stored statement is the first.
impl From<Contradiction> for Doubt {
    fn from(Contradiction { other, .. }: Contradiction) -> Self {
        Self::Wrong(format!("in truth {other}"))
    }
}

/// Text that cannot be read may be about a game of a later release, so it is not known to be false.
impl From<crate::Error> for Doubt {
    fn from(error: crate::Error) -> Self {
        Self::Stopped(Stop::Beyond(format!("this version cannot read it: {}", error.message())))
    }
}

/// Confirms checkpoints from the rules alone, and results from the rules and the confirmed checkpoints.
pub struct Verifier {
    archive: Arc<dyn Archive>,
    confirmed: Vec<String>,
    sylver: sylver::kept::Confirmer,
}

/// The confirmed checkpoints of an archive. It has no results, and takes nothing.
#[derive(Debug)]
struct Confirmed(Arc<dyn Archive>, Vec<String>);

impl Confirmed {
    fn holding(&self, topic: &str) -> Option<&dyn Archive> {
        self.1.iter().any(|confirmed| confirmed == topic).then_some(&*self.0)
    }
}

impl Archive for Confirmed {
    fn finding(&self, _: &str, _: super::About) -> Option<Finding> {
        None
    }

    fn add_finding(&self, _: Finding) {}

    fn checkpoint(&self, topic: &str, after: u64) -> Option<(u64, Vec<u8>)> {
        self.holding(topic)?.checkpoint(topic, after)
    }

    fn checkpoint_bytes(&self, topic: &str) -> u64 {
        self.holding(topic).map_or(0, |archive| archive.checkpoint_bytes(topic))
    }

    fn add_checkpoint(&self, _: &str, _: Vec<u8>) {}
}

impl Verifier {
    /// Nothing is confirmed yet.
    pub fn new(archive: Arc<dyn Archive>) -> Self {
        Self { archive, confirmed: Vec::new(), sylver: sylver::kept::Confirmer::default() }
    }

    /// Works out again all that the checkpoints of one topic hold, which takes about as long as it did.
    pub fn topic(&mut self, topic: &str, context: &Context) -> Result<(), Doubt> {
        let unknown = || Stop::Beyond("this version does not know that kind of work".to_owned());
        let (work, subject) = Work::of_topic(topic).ok_or_else(unknown)?;
        let (archive, context) = (&self.archive, &context.without_archive());
        context.report(topic.to_owned());
        match work {
            Work::SylverLosing | Work::SylverValues | Work::SylverOdd | Work::SylverCensus => {
                sylver::kept::confirm(work, subject, archive, topic, context)?;
            }
            Work::Purposes => {}
            Work::FormulaTable => limit::kept::confirm_table(subject, archive, topic, context)?,
            Work::Search => search::kept::confirm_values(archive, topic, context)?,
            Work::MisereSearch => search::kept::confirm_misere(archive, topic, context)?,
            _ => ruleset::confirm_numbers(work, &subject.parse()?, archive, topic, context)?,
        }
        self.confirmed.push(topic.to_owned());
        Ok(())
    }

    /// Proves all that a result says. That is quick once the topics are confirmed.
    pub fn finding(&mut self, finding: &Finding, context: &Context) -> Result<(), Doubt> {
        let confirmed = Confirmed(Arc::clone(&self.archive), self.confirmed.clone());
        let context = &context.clone().with_archive(Arc::new(confirmed));
        context.spend(0)?;
        let claim = match &finding.claim {
            Claim::Period(stored) => {
                let quantity = if stored.outcomes { Quantity::Outcomes } else { Quantity::Values };
                let to = stored.computed.saturating_mul(2);
                let found = finding.subject.parse::<Ruleset>()?.period(quantity, Some(to), context);
                Claim::Period(found.repetition().ok_or_else(|| found.stopped.unwrap_or(Stop::Effort))?)
            }
            Claim::Verdict(stored) => return self.verdict(finding, stored, context),
        };
        Ok(finding.combine(&Finding { claim, ..finding.clone() }).map(drop)?)
    }

    fn verdict(&mut self, finding: &Finding, stored: &Verdict, context: &Context) -> Result<(), Doubt> {
        let position: Position = finding.subject.parse()?;
        let is_zero = stored.grundy.as_ref().map(|grundy| grundy == "0");
        let is_lost = stored.outcome == Outcome::P;
        if stored.outcome == Outcome::Unknown || is_zero == Some(!is_lost) {
            return Err(Doubt::Wrong("it is no verdict that a position can have".to_owned()));
        }
        let convention = if stored.misere { Convention::Misere } else { Convention::Normal };
        let question = Question::default().with_convention(convention).with_moves(Wanted::None);
        let prove = |position: &Position, question: Question| -> Result<Verdict, Doubt> {
            let answer = position.solve(&question, context)?;
            answer.stopped.clone().map_or(Ok(Verdict::of(&answer, question.moves)), |stop| Err(stop.into()))
        };
        let has_value = stored.outcome == Outcome::N && stored.grundy.is_some();
        let wanted = match stored {
            Verdict { outcome: Outcome::P, .. } => Wanted::None,
            Verdict { complete: true, .. } => Wanted::All,
            Verdict { least: true, .. } => Wanted::Least,
            _ => Wanted::None,
        };
        let is_plain = wanted == Wanted::None && !has_value && !stored.misere;
        if is_plain && self.sylver.confirms(&position, stored, context)? {
            return Ok(());
        }
        let found = prove(&position, question.with_moves(wanted).with_grundy(has_value))?;
        finding.combine(&Finding { claim: Claim::Verdict(found.clone()), ..finding.clone() })?;
        for name in stored.winning_moves.iter().filter(|name| !found.winning_moves.contains(name)) {
            let (_, after) = position
                .read_move(name)
                .map_err(|error| Doubt::Wrong(format!("`{name}` is no legal move: {}", error.message())))?;
            if prove(&after, question)?.outcome != Outcome::P {
                return Err(Contradiction::new(finding, format!("{after} is N")).into());
            }
        }
        Ok(())
    }
}
