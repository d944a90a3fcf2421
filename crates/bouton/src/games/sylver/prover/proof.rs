//! Writes the P-positions that a verdict rests on, as lines of a certificate.

use itertools::Itertools;

use super::super::sums::Sums;
use super::{Ground, Prover, Verdict};
use crate::engine::Context;
use crate::model::{Certificate, Refuted, Stop};

/// The most states that the checker holds in one replay of the automaton.
const MAX_STATES: u64 = 4_000_000;

impl Prover {
    /// Adds the proofs that these positions are P, deciding again whatever has been forgotten. The finite positions
    /// that they rest on are added by [`Self::finish`].
    pub(in crate::games::sylver) fn prove(
        &mut self,
        mut waiting: Vec<Sums>,
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        let mut finite = Vec::new();
        while let Some(position) = waiting.pop() {
            let named = position.generators.iter().join(" ");
            if !self.proved.insert(position.generators.clone()) {
                continue;
            } else if self.hints.is_proved(&position) {
                certificate.cite(&named)?;
                continue;
            } else if let Some(&(number, odd)) = self.swept.get(&position.generators) {
                // Where the replay would be too large, a search may still prove what the automaton has found.
                let even = &self.nodes[number].sums;
                match self.admit_replay(even, certificate) {
                    Ok(()) => {
                        certificate.add(&format!("odd {} : {odd}", even.generators.iter().join(" ")))?
                    }
                    Err(_) if self.leaves.is_shared(&position) => finite.push(position),
                    Err(stop) => return Err(stop),
                }
                continue;
            } else if position.gcd == 1 {
                finite.push(position);
                continue;
            }
            let kind = match self.decide(&position, context)? {
                Verdict::Loses(Ground::Hutchings) => "prime",
                Verdict::Loses(Ground::Pairing) => "pairing",
                Verdict::Loses(Ground::Short) => "short",
                Verdict::Loses(Ground::Long) => "long",
                other => {
                    return Err(Stop::Beyond(format!(
                        "the proof is inconsistent: {named} has the verdict {other:?}"
                    )));
                }
            };
            if matches!(kind, "prime" | "pairing") {
                certificate.add(&format!("{kind} {named}"))?;
                continue;
            } else if kind == "long" {
                self.admit_replay(&position, certificate)?;
            }
            let is_listed = |&named: &u64| {
                let is_multiple = named.is_multiple_of(position.gcd);
                position.is_legal(named)
                    && (is_multiple || (kind == "short" && !position.reduced_holds(named)))
            };
            let (moves, refuted) = (2..position.gcd * position.conductor(), &self.node(&position).refuted);
            let answer = |named| match refuted.get(&named) {
                Some(&answer) => Ok(Refuted { named, answer }),
                None => Err(Stop::Beyond(format!("the proof is inconsistent: {named} has no answer"))),
            };
            let refuted: Vec<Refuted> = moves.filter(is_listed).map(answer).collect::<Result<_, _>>()?;
            waiting.extend(add_answers(kind, &position, &refuted, certificate)?);
        }
        // The largest come first, so that a table of its own also serves those that follow from it.
        finite.sort_by_key(|position| std::cmp::Reverse(position.genus()));
        finite.iter().try_for_each(|position| self.leaves.prove(position, certificate, context))?;
        self.leaves.finish_lone(certificate, context)
    }

    /// The same for a finite position, given the answer to each of its moves.
    pub(in crate::games::sylver) fn prove_by_answers(
        &mut self,
        position: &Sums,
        refuted: &[Refuted],
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        let left = add_answers("finite", position, refuted, certificate)?;
        self.prove(left, certificate, context)
    }

    /// Completes a certificate. Its finite positions are handed over, so this ends the prover.
    pub(in crate::games::sylver) fn finish(
        mut self,
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        self.leaves.finish(certificate, context)
    }

    /// Accounts for a replay of the automaton for this position, which has been swept.
    pub(in crate::games::sylver) fn admit_replay(
        &self,
        even: &Sums,
        certificate: &mut Certificate,
    ) -> Result<(), Stop> {
        let (states, visits) =
            even.reduced_mask().map_or((u64::MAX, u64::MAX), |half| self.automaton.extent(half));
        if states > MAX_STATES {
            return Err(Stop::Beyond(
                "its check would hold more than 4,000,000 states of the automaton".to_owned(),
            ));
        }
        certificate.admit(visits.saturating_mul(6).saturating_add(8_000 * states))
    }
}

/// Adds the line that answers these moves, and gives the positions that it rests on.
fn add_answers(
    kind: &str,
    position: &Sums,
    refuted: &[Refuted],
    certificate: &mut Certificate,
) -> Result<Vec<Sums>, Stop> {
    certificate.admit(refuted.len() as u64 * (300 + 8 * position.conductor()))?;
    let answers = refuted
        .iter()
        .map(|refuted| refuted.answer.map_or(" e".to_owned(), |answer| format!(" {answer}")))
        .join("");
    certificate.add(&format!("{kind} {} :{answers}", position.generators.iter().join(" ")))?;
    let pairs = refuted.iter().filter_map(|&Refuted { named, answer }| Some((named, answer?)));
    pairs.map(|(named, answer)| position.with(named)?.with(answer)).collect()
}
