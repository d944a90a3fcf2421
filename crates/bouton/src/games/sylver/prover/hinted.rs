//! The moves that leave hinted positions. They are tried out of turn, and decided as any other move is.

use super::super::sums::Sums;
use super::{Prover, SHARE, Verdict};
use crate::engine::Context;
use crate::model::Stop;

impl Prover {
    /// A hinted move that wins a finite position.
    pub(super) fn hinted_finite_win(
        &mut self,
        position: &Sums,
        context: &Context,
    ) -> Result<Option<u64>, Stop> {
        for named in self.hints.moves(position) {
            let left = position.with(named)?;
            if self.hints.is_proved(&left)
                || (!left.is_ender() && self.leaves.reply(&left, context)?.is_none())
            {
                return Ok(Some(named));
            }
        }
        Ok(None)
    }

    /// Gives one share to a hinted move, or else gives the node that it leaves, which is to have that share.
    pub(super) fn follow_hint(
        &mut self,
        number: usize,
        named: u64,
        context: &Context,
    ) -> Result<Option<usize>, Stop> {
        let node = &self.nodes[number];
        let spent = node.hinted.iter().find(|&&(other, _)| other == named).map_or(0, |&(_, spent)| spent);
        let verdict = match node.sums.with(named) {
            _ if node.refuted.contains_key(&named) => None,
            Err(_) => None,
            Ok(left) if left.gcd == 1 => {
                match self.decide(&left, &context.with_step_budget(SHARE + spent / 4)) {
                    Ok(verdict) => Some(verdict),
                    Err(Stop::Effort) => return context.check_stop().map(|()| None),
                    Err(Stop::Memory | Stop::Beyond(_)) => None,
                    Err(stop) => return Err(stop),
                }
            }
            Ok(left) => {
                let branch = self.number(&left);
                match &self.nodes[branch] {
                    left if left.verdict.is_none() && left.is_stuck().is_none() => return Ok(Some(branch)),
                    left => left.verdict,
                }
            }
        };
        let node = &mut self.nodes[number];
        node.hinted.retain(|&(other, _)| other != named);
        if let Some(win) = verdict.map(|verdict| node.learn(named, verdict)).transpose()?.flatten() {
            (node.verdict, node.is_hinted) = (Some(Verdict::Wins(win)), true);
        }
        Ok(None)
    }
}
