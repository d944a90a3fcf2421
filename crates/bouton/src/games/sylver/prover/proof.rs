//! Writes the P-positions that a verdict rests on, as lines of a certificate.

use itertools::Itertools;

use super::super::finite::Losing;
use super::super::sums::Sums;
use super::{Ground, Prover, Verdict};
use crate::engine::Context;
use crate::model::Certificate;
use crate::model::Stop;

/// The most states that the checker holds in one replay of the automaton.
const MAX_STATES: u64 = 4_000_000;

impl Prover {
    /// Adds the proof that a position is P, deciding again whatever has been forgotten.
    pub(in crate::games::sylver) fn prove(
        &mut self,
        position: &Sums,
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        let mut waiting =
            Vec::from_iter(self.proved.insert(position.generators.clone()).then(|| position.clone()));
        while let Some(position) = waiting.pop() {
            let named = position.generators.iter().join(" ");
            if let Some(&(number, odd)) = self.swept.get(&position.generators) {
                let even = &self.nodes[number].sums;
                self.admit_replay(even, certificate)?;
                certificate.add(&format!("odd {} : {odd}", even.generators.iter().join(" ")))?;
                continue;
            } else if position.gcd == 1 {
                self.leaves.prove(&position, context, &mut |losing| add_finite(&losing, certificate))?;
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
            let mut replies = Vec::new();
            for named in (2..position.gcd * position.conductor()).filter(is_listed) {
                let missing = || Stop::Beyond(format!("the proof is inconsistent: {named} has no answer"));
                let reply = *self.node(&position).refuted.get(&named).ok_or_else(missing)?;
                replies.push(reply.map_or("e".to_owned(), |reply| reply.to_string()));
                let after = reply.map(|reply| position.with(named)?.with(reply)).transpose()?;
                waiting.extend(after.filter(|after| self.proved.insert(after.generators.clone())));
            }
            certificate.add(&format!("{kind} {named} : {}", replies.join(" ")))?;
        }
        Ok(())
    }

    fn admit_replay(&self, even: &Sums, certificate: &mut Certificate) -> Result<(), Stop> {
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

fn add_finite(losing: &Losing<'_>, certificate: &mut Certificate) -> Result<(), Stop> {
    let largest = losing.moves.last().map_or(1, |&gap| gap as usize);
    let mut is_member = vec![true; 2 * largest + 3];
    losing.moves.iter().chain(&[1]).for_each(|&gap| is_member[gap as usize] = false);
    let mut generators: Vec<usize> = Vec::new();
    for number in (2..is_member.len()).filter(|&number| is_member[number]) {
        if generators.first().is_some_and(|least| number > largest + least) {
            break;
        } else if generators.iter().all(|part| !is_member[number - part]) {
            generators.push(number);
        }
    }
    certificate.admit(losing.moves.len() as u64 * (300 + largest as u64 / 4))?;
    certificate.add(
        format!("finite {} : {}", generators.iter().join(" "), losing.replies.iter().join(" ")).trim_end(),
    )
}
