//! An answer together with its certificate.

use itertools::Itertools;

use super::prover::{Prover, Verdict};
use super::sums::Sums;
use super::{Sylver, infinite};
use crate::engine::{Context, Position, archive};
use crate::model::{Answer, Certificate, Outcome, Question, Stop};

/// Solves a position of Sylver Coinage, and proves its outcome and each winning move that is listed.
/// There is no certificate for an unknown outcome, nor where it would be too large to check, nor where the
/// time runs out before it is written.
pub(super) fn certified(
    game: &Sylver,
    question: &Question,
    context: &Context,
) -> (Answer, Result<Certificate, Stop>) {
    let position = &Position::new(game.clone());
    let (mut prover, context) = (None, &archive::for_answer(position, question, &context.proving()));
    let answer = match game.check_finite() {
        Ok(()) => position.answer(question, context),
        Err(_) => {
            let (answer, _) = context.watch(|| infinite::decide(game, question, &mut prover, context));
            let answer = crate::engine::solve::finish(game, answer, question, context);
            archive::record_answer(position, question, &answer, context);
            answer
        }
    };
    let certificate = match answer.outcome {
        Outcome::Unknown => Err(Stop::Beyond("the outcome is not known".to_owned())),
        _ => certify(game, &answer, prover, context),
    };
    (answer, certificate)
}

fn certify(
    game: &Sylver,
    answer: &Answer,
    prover: Option<Prover>,
    context: &Context,
) -> Result<Certificate, Stop> {
    context.report("writing the proof".to_owned());
    let mut certificate = Certificate::new();
    let wins: Vec<u64> = answer.winning_moves.iter().filter_map(|win| win.name.parse().ok()).collect();
    let is_pair =
        matches!(game.0.generators(), [_, high] if high.bits() <= 64) && game.check_finite().is_ok();
    if is_pair && wins.is_empty() && answer.outcome == Outcome::N {
        certificate.add(&format!("claim {game} : ender"))?;
        return Ok(certificate);
    }
    let sums = Sums::of(game.0.generators())?;
    let mut prover = prover.unwrap_or_else(|| Prover::new(&sums, context));
    let verdicts = match answer.outcome {
        Outcome::N if !wins.is_empty() => wins.into_iter().map(Verdict::Wins).collect(),
        _ => vec![prover.decide(&sums, context)?],
    };
    let claims: Vec<(Sums, Verdict)> = verdicts.into_iter().map(|verdict| (sums.clone(), verdict)).collect();
    prove_all(&mut prover, &claims, &mut certificate, context)?;
    Ok(certificate)
}

/// Writes the claims, and then their proofs.
pub(super) fn prove_all(
    prover: &mut Prover,
    claims: &[(Sums, Verdict)],
    certificate: &mut Certificate,
    context: &Context,
) -> Result<(), Stop> {
    let mut losing = Vec::new();
    for (sums, verdict) in claims {
        if sums.conductor() > 1 << 27 {
            return Err(Stop::Beyond("its check would hold gaps beyond 2^27".to_owned()));
        }
        let claim = match *verdict {
            Verdict::Ender => "ender".to_owned(),
            Verdict::Wins(win) => {
                losing.push(sums.with(win)?);
                format!("wins {win}")
            }
            Verdict::Loses(_) => {
                losing.push(sums.clone());
                "P".to_owned()
            }
        };
        let words = ["claim", "sylver"]
            .map(str::to_owned)
            .into_iter()
            .chain(sums.generators.iter().map(u64::to_string));
        certificate.add(&words.chain([":".to_owned(), claim]).join(" "))?;
    }
    losing.iter().try_for_each(|position| prover.prove(position, certificate, context))
}
