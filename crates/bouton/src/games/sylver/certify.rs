//! An answer together with its certificate.

use itertools::Itertools;

use super::finite::Solver;
use super::prover::{Prover, Verdict};
use super::sums::Sums;
use super::{Sylver, infinite, verdict};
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
    let context = &archive::for_answer(position, question, &context.proving());
    let (mut prover, mut solver) = (None, None);
    let (answer, _) = context.watch(|| {
        let answer = match game.check_finite() {
            Ok(()) => verdict::decide(game, question, &mut solver, context),
            Err(_) => infinite::decide(game, question, &mut prover, context),
        };
        crate::engine::solve::finish(game, answer, question, context)
    });
    archive::record_answer(position, question, &answer, context);
    let certificate = match answer.outcome {
        Outcome::Unknown => Err(Stop::Beyond("the outcome is not known".to_owned())),
        _ => certify(game, &answer, prover, solver, context),
    };
    (answer, certificate)
}

/// The prover or the solver is the one that found the answer.
fn certify(
    game: &Sylver,
    answer: &Answer,
    prover: Option<Prover>,
    solver: Option<Solver>,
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
    solver.into_iter().for_each(|solver| prover.adopt(solver));
    match answer.strategy.as_ref().filter(|_| sums.gcd == 1) {
        Some(strategy) => {
            add_claim(&sums, "P", &mut certificate)?;
            prover.prove_by_answers(&sums, &strategy.refuted, &mut certificate, context)?;
        }
        None => {
            let verdicts = match answer.outcome {
                Outcome::N if !wins.is_empty() => wins.into_iter().map(Verdict::Wins).collect(),
                _ => vec![prover.decide(&sums, context)?],
            };
            prove_claims(&mut prover, &sums, &verdicts, &mut certificate, context)?;
        }
    }
    prover.finish(&mut certificate, context)?;
    Ok(certificate)
}

pub(super) fn add_claim(position: &Sums, verdict: &str, certificate: &mut Certificate) -> Result<(), Stop> {
    if position.conductor() > 1 << 27 {
        return Err(Stop::Beyond("its check would hold gaps beyond 2^27".to_owned()));
    }
    let numbers = position.generators.iter().map(|number| format!(" {number}")).join("");
    certificate.add(&format!("claim sylver{numbers} : {verdict}"))
}

/// Writes claims about one position, and then their proofs, which [`Prover::finish`] completes.
pub(super) fn prove_claims(
    prover: &mut Prover,
    position: &Sums,
    verdicts: &[Verdict],
    certificate: &mut Certificate,
    context: &Context,
) -> Result<(), Stop> {
    let mut losing = Vec::new();
    for &verdict in verdicts {
        let claim = match verdict {
            Verdict::Ender => "ender".to_owned(),
            Verdict::Wins(win) => {
                losing.push(position.with(win)?);
                format!("wins {win}")
            }
            Verdict::Loses(_) => {
                losing.push(position.clone());
                "P".to_owned()
            }
        };
        add_claim(position, &claim, certificate)?;
    }
    prover.prove(losing, certificate, context)
}
