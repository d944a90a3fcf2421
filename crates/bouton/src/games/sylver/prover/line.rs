//! The moves of a node that leave finite positions: by search, or for gcd 2 by the automaton.

use super::super::automaton::Odd;
use super::super::sums::Sums;
use super::node::Part;
use super::{Prover, SHARE, Verdict};
use crate::engine::Context;
use crate::model::Stop;

/// The automaton starts once the search has had one part in so many of what starting would cost. More finds far odd
/// wins sooner, and wastes more where the search would have ended.
const EAGERNESS: u64 = 2;
/// Until it overtakes the search, the automaton gets this many times the search's work. More favours far odd wins
/// over near ones.
const AUTOMATON_BIAS: u64 = 4;

impl Prover {
    /// The least winning move on the line of a position with gcd 2, whoever wins it by an even move.
    pub(in crate::games::sylver) fn least_odd(
        &mut self,
        position: &Sums,
        context: &Context,
    ) -> Result<Option<u64>, Stop> {
        let number = self.number(position);
        loop {
            let node = &self.nodes[number];
            let Some(next) = node.line else { return Ok(None) };
            match node.odd {
                Some(Odd::Wins(_)) => return Ok(Some(next)),
                _ if node.line_parts().next().is_none() => {
                    return Err(node.stuck.iter().flatten().next().cloned().unwrap_or(Stop::Memory));
                }
                _ => {}
            }
            context.report(format!("at odd move {}", self.line_reached(position).unwrap_or(next)));
            if let Some(win) = self.work_on_line(number, context)? {
                return Ok(Some(win));
            }
        }
    }

    /// What the automaton alone says of a position with gcd 2.
    pub(in crate::games::sylver) fn sweep(
        &mut self,
        position: &Sums,
        context: &Context,
    ) -> Result<Odd, Stop> {
        let half = position.reduced_mask().ok_or_else(|| {
            Stop::Beyond("the automaton needs the largest even move to be at most 254".to_owned())
        })?;
        let context = automaton_room(context);
        self.automaton.recall(&context)?;
        self.automaton.odd(half, &context)
    }

    /// Where the period that a sweep of this position has found starts.
    pub(in crate::games::sylver) fn period_start(&self, position: &Sums, period: u64) -> Option<u64> {
        Some(self.automaton.period_start(position.reduced_mask()?, period))
    }

    /// The least move of a line that is not known to lose, by search or by an unfinished sweep.
    pub(in crate::games::sylver) fn line_reached(&mut self, position: &Sums) -> Option<u64> {
        let swept = position
            .reduced_mask()
            .filter(|_| position.gcd == 2)
            .map_or(0, |half| self.automaton.swept_to(half));
        self.node(position).line.map(|searched| searched.max(swept))
    }

    /// The part that gets the next share, and the size of that share.
    ///
    /// The search costs little to start and much for each move, and the automaton the other way round. Nobody
    /// knows how far the line goes, so the search has it until it has cost as much as the start would.
    fn choose(&mut self, number: usize, memory: usize) -> Option<(Part, u64)> {
        let node = &self.nodes[number];
        let [searched, swept, _] = node.spent_on;
        // The automaton lists the states of an even part anew for each share, so its shares grow faster.
        let (search, sweep) = ((Part::Search, SHARE + searched / 4), (Part::Automaton, SHARE + swept));
        let Some(half) = node.line_parts().nth(1).and(node.sums.reduced_mask()) else {
            return node.line_parts().next().map(|only| if only == Part::Search { search } else { sweep });
        };
        Some(if Some(self.automaton.swept_to(half)) > node.line {
            sweep
        } else if swept > 0 {
            if swept < AUTOMATON_BIAS * searched { sweep } else { search }
        } else {
            self.automaton
                .cost_to_start(half, EAGERNESS * searched, memory)
                .map_or(search, |cost| (Part::Automaton, SHARE + cost))
        })
    }

    /// Gives one share to the search or to the automaton, and gives the line's least win if it is reached.
    pub(super) fn work_on_line(&mut self, number: usize, context: &Context) -> Result<Option<u64>, Stop> {
        let room = automaton_room(context);
        self.automaton.recall(&room)?;
        let Some((part, share)) = self.choose(number, room.memory()) else { return Ok(None) };
        let (share, before) = (context.with_step_budget(share), context.spent());
        let result = if part == Part::Automaton {
            self.sweep_line(number, &share)
        } else {
            self.search_line(number, &share)
        };
        let node = &mut self.nodes[number];
        node.spent_on[part as usize] += context.spent() - before;
        match result {
            Err(Stop::Effort) => context.check_stop().map(|()| None),
            Err(stop @ (Stop::Memory | Stop::Beyond(_))) => {
                node.stuck[part as usize] = Some(stop);
                Ok(None)
            }
            other => other,
        }
    }

    fn search_line(&mut self, number: usize, context: &Context) -> Result<Option<u64>, Stop> {
        while let Some(named) = self.nodes[number].line {
            let node = &self.nodes[number];
            let child = node.sums.with(named)?;
            if node.can_sweep() && !self.leaves.is_shared(&child) && named > 4 * node.sums.conductor() {
                return Err(Stop::Beyond("the odd moves are too large to search".to_owned()));
            }
            let verdict = self.decide(&child, context)?;
            self.bytes += 48;
            let node = &mut self.nodes[number];
            match node.learn(named, verdict)? {
                Some(win) if win == named => return Ok(Some(win)),
                Some(win) => drop(node.verdict.get_or_insert(Verdict::Wins(win))),
                None => {}
            }
        }
        Ok(None)
    }

    fn sweep_line(&mut self, number: usize, context: &Context) -> Result<Option<u64>, Stop> {
        let sums = self.nodes[number].sums.clone();
        let odd = self.sweep(&sums, context)?;
        let wins = if let Odd::Wins(wins) = &odd { &wins[..] } else { &[] };
        for &win in wins {
            // A search makes the proof that is easier to check, where it has found the same.
            if self.nodes[number].line.is_some_and(|searched| searched <= win) {
                self.swept.insert(sums.with(win)?.generators, (number, win));
            }
        }
        let node = &mut self.nodes[number];
        (node.line, node.odd) = (wins.first().copied(), Some(odd));
        Ok(node.line)
    }
}

/// The finite search has half of the memory, and a position that needs its own table and the nodes an eighth each.
fn automaton_room(context: &Context) -> Context {
    context.without_memory(context.memory() / 4 * 3)
}
