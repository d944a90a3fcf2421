//! Decides positions with infinitely many moves. `docs/sylver-infinite.md` describes the method.
//!
//! Each such position is a node. Its moves that are coprime to its gcd leave finite positions, and are its
//! *line*: they are searched in ascending order, or for gcd 2 swept by the automaton. The others leave
//! nodes, its *branches*. Work is dealt out in small shares, always to the part that has had least, so that
//! no hard question holds up an easy one. Shares decide only how soon a verdict comes, never which.

mod hinted;
mod leaves;
mod line;
mod node;
mod proof;

use hashbrown::{HashMap, HashSet};
use num_integer::Integer;

use leaves::Leaves;
pub(super) use node::Node;
use node::Part;

use super::automaton::Automaton;
use super::checkpoint;
use super::finite::Solver;
use super::hints::Hints;
use super::primes::large_prime_factor;
use super::sums::Sums;
use crate::engine::Context;
use crate::engine::archive::Journal;
use crate::games::sylver::checkpoint::ODD_MOVES;
use crate::model::{Outcome, Stop};
use crate::util::size::saturating_usize;

/// The least share of work that a branch gets, in steps. More switches less often, and is slower to reach an easy
/// win behind a hard branch.
const SHARE: u64 = 300_000;
/// The most undecided branches of a node that are looked at together, where its branches have an end. More finds a
/// late win sooner, and spreads the work thinner.
const MAX_OPEN: usize = 96;

/// A line gets this many times the work of the branches beside it, since most wins are found there.
const LINE_BIAS: u64 = 2;

/// Who wins a position, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// By this move.
    Wins(u64),
    /// By strategy stealing, which names no move.
    Ender,
    Loses(Ground),
}

/// Why a position is P.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Search,
    Hutchings,
    Pairing,
    /// The Quiet End theorem leaves finitely many moves, and each is refuted.
    Short,
    /// Each even move is refuted, and the automaton shows that no odd move wins.
    Long,
    /// The archive says so.
    Stored,
    /// Another part of the proof has been checked.
    Cited,
}

/// Holds all that is learnt below one root.
pub(super) struct Prover {
    nodes: Vec<Node>,
    numbers: HashMap<Vec<u64>, usize>,
    leaves: Leaves,
    automaton: Automaton,
    /// The finite P-positions that the automaton found, each with its node and odd move.
    swept: HashMap<Vec<u64>, (usize, u64)>,
    /// The positions whose proofs have been written.
    proved: HashSet<Vec<u64>>,
    hints: Hints,
    bytes: u64,
    /// Only its archive is used.
    archive: Context,
}

impl Prover {
    pub(super) fn new(root: &Sums, context: &Context) -> Self {
        Self {
            nodes: Vec::new(),
            numbers: HashMap::new(),
            leaves: Leaves::new(root),
            automaton: Automaton::keeping(Journal::open(context, || {
                Some(ODD_MOVES.on(checkpoint::named(&root.generators)))
            })),
            archive: context.clone(),
            swept: HashMap::new(),
            proved: HashSet::new(),
            hints: Hints::of(context),
            bytes: 0,
        }
    }

    /// Goes on from the work of a search below the same root.
    pub(super) fn adopt(&mut self, solver: Solver) {
        self.leaves.adopt(solver);
    }

    pub(super) fn is_cited(&self, position: &Sums) -> bool {
        self.hints.is_proved(position)
    }

    /// The positions that were evaluated, of every kind.
    pub(super) fn positions(&self) -> u64 {
        self.leaves.positions + self.automaton.states + self.nodes.len() as u64
    }

    /// What is known of a position with a gcd other than 1.
    pub(super) fn node(&mut self, position: &Sums) -> &Node {
        let number = self.number(position);
        &self.nodes[number]
    }

    /// Decides any position below the root. After a stop, all that was learnt is kept.
    pub(super) fn decide(&mut self, position: &Sums, context: &Context) -> Result<Verdict, Stop> {
        context.spend(position.cost())?;
        if position.is_ender() {
            return Ok(Verdict::Ender);
        } else if position.gcd == 1 {
            let reply = self.finite_win(position, context)?;
            return Ok(reply.map_or(Verdict::Loses(Ground::Search), Verdict::Wins));
        }
        let number = self.number(position);
        loop {
            self.advance(number, context)?;
            let node = &self.nodes[number];
            if let Some(verdict) = node.verdict {
                return Ok(verdict);
            } else if let Some(stop) = node.is_stuck() {
                return Err(stop.clone());
            }
        }
    }

    /// A winning move of a finite position, by search even where it is an ender.
    pub(super) fn finite_win(&mut self, position: &Sums, context: &Context) -> Result<Option<u64>, Stop> {
        if self.swept.contains_key(&position.generators) || self.hints.is_proved(position) {
            return Ok(None);
        }
        let subject = || checkpoint::named(&position.generators);
        match checkpoint::recall(subject, context) {
            Some((Outcome::P, _)) => return Ok(None),
            Some((_, Some(win))) if position.is_legal(win) => return Ok(Some(win)),
            _ => {}
        }
        let before = context.spent();
        let win = match self.hinted_finite_win(position, context)? {
            None => self.leaves.reply(position, context)?,
            win => win,
        };
        if context.spent() - before >= checkpoint::WORTH_KEEPING {
            checkpoint::record(subject, win, context);
        }
        Ok(win)
    }

    fn number(&mut self, position: &Sums) -> usize {
        if let Some(&number) = self.numbers.get(&position.generators) {
            return number;
        }
        let verdict = match large_prime_factor(position.gcd) {
            Some(prime) if position.generators == [prime] => Some(Verdict::Loses(Ground::Hutchings)),
            Some(prime) => Some(Verdict::Wins(prime)),
            None if position.is_paired() => Some(Verdict::Loses(Ground::Pairing)),
            None => self.hints.is_proved(position).then_some(Verdict::Loses(Ground::Cited)),
        };
        let stored = || match checkpoint::recall(|| checkpoint::named(&position.generators), &self.archive)? {
            (Outcome::P, _) => Some(Verdict::Loses(Ground::Stored)),
            (_, win) => win.filter(|&win| position.is_legal(win)).map(Verdict::Wins),
        };
        let stored = verdict.is_none().then(stored).flatten();
        let mut node = Node::new(position, verdict.or(stored), stored.is_some());
        if node.verdict.is_none() {
            node.hinted = self.hints.moves(position).into_iter().map(|named| (named, 0)).collect();
        }
        self.bytes += 1_000 + 8 * position.cost();
        self.numbers.insert(position.generators.clone(), self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Does one share of work, on the way down from this node that has had least.
    fn advance(&mut self, root: usize, context: &Context) -> Result<(), Stop> {
        context.check_memory(saturating_usize(8 * self.bytes))?;
        let (before, mut path, mut number) = (context.spent(), Vec::new(), root);
        while self.review(number, context)? {
            if let Some(named) = self.nodes[number].hint_due() {
                path.push((number, Some(named)));
                match self.follow_hint(number, named, context)? {
                    Some(branch) => number = branch,
                    None => break,
                }
                continue;
            }
            let node = &self.nodes[number];
            let workable = node
                .open
                .iter()
                .map(|&(_, branch)| branch)
                .filter(|&branch| self.nodes[branch].is_stuck().is_none());
            let branch = workable.min_by_key(|&branch| self.nodes[branch].spent);
            let [searched, swept, _] = node.spent_on;
            let line_spent = node.line_parts().next().map(|_| searched + swept);
            match (branch, line_spent) {
                (Some(branch), line)
                    if line.is_none_or(|line| line > LINE_BIAS * node.spent_on[Part::Branches as usize]) =>
                {
                    path.push((std::mem::replace(&mut number, branch), None));
                    continue;
                }
                (_, Some(_)) => {
                    if let Some(named) = self.work_on_line(number, context)? {
                        self.nodes[number].verdict.get_or_insert(Verdict::Wins(named));
                    }
                }
                // What is left is a hint, which then gets all the work.
                _ if !node.hinted.is_empty() => self.nodes[number].spent_on_hints = 0,
                _ => {
                    let cause = node
                        .stuck
                        .iter()
                        .flatten()
                        .chain(node.open.iter().filter_map(|&(_, branch)| self.nodes[branch].is_stuck()))
                        .next();
                    self.nodes[number].stuck[Part::Branches as usize] =
                        Some(cause.cloned().unwrap_or(Stop::Memory));
                }
            }
            break;
        }
        let spent = context.spent() - before + 100;
        let node = &mut self.nodes[number];
        if path.last().is_none_or(|&(last, _)| last != number) {
            node.spent += spent;
        }
        if let Some(verdict) = node.verdict.filter(|_| node.is_news) {
            let win = if let Verdict::Wins(win) = verdict { Some(win) } else { None };
            checkpoint::record(|| checkpoint::named(&node.sums.generators), win, context);
            node.is_news = false;
        }
        for (number, hint) in path {
            self.nodes[number].charge(hint, spent);
        }
        Ok(())
    }

    /// Takes in the branches that have been decided, opens further ones, and says whether work is left.
    fn review(&mut self, number: usize, context: &Context) -> Result<bool, Stop> {
        while self.nodes[number].verdict.is_none() {
            let node = &self.nodes[number];
            let decided = node.open.iter().enumerate().find_map(|(index, &(named, branch))| {
                let answer = node.refuted.get(&named).copied().flatten().map(Verdict::Wins);
                Some((index, named, answer.or(self.nodes[branch].verdict)?))
            });
            let has_end = matches!(node.sums.gcd, 2 | 3);
            let room = if has_end { MAX_OPEN } else { 4 + (node.spent / SHARE).isqrt() as usize / 2 };
            context.spend(node.open.len() as u64)?;
            if let Some((index, named, verdict)) = decided {
                let node = &mut self.nodes[number];
                node.open.remove(index);
                node.verdict = node.learn(named, verdict)?.map(Verdict::Wins);
            } else if let Some(named) = node.next_branch.filter(|_| node.open.len() < room) {
                let sums = &node.sums;
                let is_branch =
                    named.gcd(&sums.gcd) > 1 && sums.is_legal(named) && !node.refuted.contains_key(&named);
                let next = Some(named + 1).filter(|&next| !has_end || next < sums.gcd * sums.conductor());
                if is_branch {
                    context.spend(sums.cost())?;
                    let branch = self.number(&self.nodes[number].sums.with(named)?);
                    self.nodes[number].open.push((named, branch));
                }
                self.nodes[number].next_branch = next;
            } else if node.open.is_empty() && node.line.is_none() {
                let ground = if node.sums.is_short() { Ground::Short } else { Ground::Long };
                self.nodes[number].verdict = Some(Verdict::Loses(ground));
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
