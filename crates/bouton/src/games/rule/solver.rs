//! The Grundy value of each part that can follow a given one, by depth-first search without recursion.
//!
//! A part whose options are all known gets their mex. Otherwise it waits beneath the missing ones, and lists its
//! options a second time when they are done. The smallest go first, which keeps the stack short. Only parts that
//! play can reach are looked at, so a cycle or a fault of the rules elsewhere does no harm.

use super::Rules;
use super::memo::Memo;
use crate::engine::{Cached, Context};
use crate::model::{Advice, Convention, Stop};
use crate::util::words::count;

/// The cells of the memo: not met, waiting for its options, and then each value in turn.
const UNKNOWN: u32 = 0;
const WAITING: u32 = 1;
const VALUED: u32 = 2;

/// Without a time limit, a line of play that has raised its numbers is followed for so many moves. More would
/// decide longer races unasked, and take more time and memory to give up on a rule that never ends.
const LONGEST_RISE: usize = 4_000_000;
/// A shorter line of play says nothing of whether a rule grows for ever.
const SUSPICIOUS_RISE: usize = 1_000;

/// Counts steps of work. Unlike a `Meter` it costs nothing to make, and it ends by itself after the default budget.
pub(super) struct Effort<'a> {
    context: &'a Context,
    unreported: u64,
    spent: u64,
}

impl<'a> Effort<'a> {
    /// The steps between two looks at the context.
    pub(super) const BATCH: u64 = 1 << 16;

    pub(super) fn new(context: &'a Context) -> Self {
        Self { context, unreported: 0, spent: 0 }
    }

    pub(super) fn context(&self) -> &'a Context {
        self.context
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.unreported += steps;
        if self.unreported < Self::BATCH { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&mut self) -> Result<(), Stop> {
        self.spent += self.unreported;
        self.context.spend(std::mem::take(&mut self.unreported))?;
        if self.spent > Context::DEFAULT_STEPS && self.context.time_left().is_none() {
            return Err(Stop::bounded("about half a minute's work did not reach the end", Advice::MoreTime));
        }
        Ok(())
    }
}

pub(super) struct Solver<R: Rules> {
    memo: Memo,
    /// The value of a part without a move: 1 in misère play.
    stuck: u32,
    /// The parts that are still to be valued, with the next one last. A search that ran out of time leaves them here,
    /// so that asking again goes on from them.
    stack: Vec<i64>,
    /// The parts that are waiting, each of which has a move to the next.
    line: Vec<i64>,
    options: Gathered,
    scratch: R::Scratch,
    positions: u64,
    /// What the next question takes over of the steps that were not reported.
    unreported: u64,
    /// After a stop: what suggests that play grows for ever, if anything does.
    pub growth: Option<String>,
}

/// What the options of one part have shown.
#[derive(Default)]
struct Gathered {
    /// For each value, the last pass in which an option had it. Its length is a power of two above every value,
    /// and so above every nim-sum.
    seen: Vec<u64>,
    pass: u64,
    has_any: bool,
    missing: Vec<i64>,
}

impl Gathered {
    #[inline(always)]
    fn add(&mut self, memo: &Memo, arity: usize, parts: usize, options: &[i64]) {
        self.has_any = true;
        if parts == 0 {
            self.seen[0] = self.pass;
            return;
        }
        let (seen, pass, grid) = (&mut self.seen[..], self.pass, memo.grid(arity));
        // The lengths are tracked by hand, since cutting a slice into chunks costs a division.
        let mut rest = options;
        while let Some((mut option, later)) = rest.split_at_checked(arity * parts) {
            let (mut sum, mut is_known) = (0, true);
            while let Some((part, others)) = option.split_at_checked(arity) {
                let cell = grid.get(part).unwrap_or_else(|| memo.get_hashed(part));
                if cell < VALUED {
                    part.iter().for_each(|&number| self.missing.push(number));
                    is_known = false;
                }
                sum ^= cell.wrapping_sub(VALUED);
                option = others;
            }
            if is_known {
                seen[sum as usize] = pass;
            }
            rest = later;
        }
    }

    fn mex(&self) -> u32 {
        self.seen.iter().take_while(|&&pass| pass == self.pass).count() as u32
    }
}

impl<R: Rules> Solver<R> {
    /// In misère play the rules must not split.
    pub(super) fn new(rules: &R, convention: Convention) -> Self {
        Self {
            memo: Memo::new(rules.arity()),
            stuck: (convention == Convention::Misere).into(),
            stack: Vec::new(),
            line: Vec::new(),
            options: Gathered { seen: vec![0; 2], ..Gathered::default() },
            scratch: rules.scratch(),
            positions: 0,
            unreported: 0,
            growth: None,
        }
    }

    /// The parts that have been valued.
    pub(super) fn positions(&self) -> u64 {
        self.positions
    }

    /// The value of a part, if that has been found.
    #[inline]
    pub(super) fn known(&self, part: &[i64]) -> Option<u32> {
        self.memo.get(part).checked_sub(VALUED)
    }

    /// Takes in the value of a part, which another run has found from these rules.
    pub(super) fn learn(&mut self, part: &[i64], value: u32, context: &Context) -> Result<(), Stop> {
        self.abandon(part.len(), context)?;
        self.record(part, value, context)
    }

    /// Drops the search that was left unfinished, if there is one.
    fn abandon(&mut self, arity: usize, context: &Context) -> Result<(), Stop> {
        if !self.stack.is_empty() {
            self.stack = Vec::new();
            for waiting in std::mem::take(&mut self.line).chunks_exact(arity) {
                self.memo.set(waiting, UNKNOWN, 0, context)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, part: &[i64], value: u32, context: &Context) -> Result<(), Stop> {
        if value as usize >= self.options.seen.len() {
            self.options.seen.resize((value as usize + 1).next_power_of_two(), 0);
        }
        self.memo.set(part, VALUED + value, self.working_bytes(), context)
    }

    /// The nim-sum of the values of the parts that these numbers make up.
    #[inline]
    pub(super) fn nim_sum(&mut self, rules: &R, numbers: &[i64], context: &Context) -> Result<u32, Stop> {
        let (mut sum, mut rest) = (0, numbers);
        while let Some((part, others)) = rest.split_at_checked(rules.arity()) {
            sum ^= match self.known(part) {
                Some(value) => value,
                None => self.find_within_memory(rules, part, context)?,
            };
            rest = others;
        }
        Ok(sum)
    }

    /// What earlier questions have left must not crowd out this one, so it is forgotten if the memory runs out.
    fn find_within_memory(&mut self, rules: &R, part: &[i64], context: &Context) -> Result<u32, Stop> {
        let has_inherited = !self.memo.is_empty();
        match self.find(rules, part, context) {
            Err(Stop::Memory) if has_inherited => {
                *self = Self { stuck: self.stuck, ..Self::new(rules, Convention::Normal) };
                self.find(rules, part, context)
            }
            found => found,
        }
    }

    fn find(&mut self, rules: &R, part: &[i64], context: &Context) -> Result<u32, Stop> {
        let mut effort = Effort { unreported: self.unreported, ..Effort::new(context) };
        if !self.stack.starts_with(part) {
            self.abandon(part.len(), context)?;
            part.iter().for_each(|&number| self.stack.push(number));
        }
        // The common lengths are compiled on their own, which unrolls every loop over a part.
        let searched = match part.len() {
            1 => self.search::<1>(rules, &mut effort),
            2 => self.search::<2>(rules, &mut effort),
            3 => self.search::<3>(rules, &mut effort),
            _ => self.search::<0>(rules, &mut effort),
        };
        self.unreported = effort.unreported;
        if let Err(stop) = searched {
            self.growth = self.describe_growth(rules, SUSPICIOUS_RISE);
            // These come between two parts. Any other stop may leave one half dealt with.
            if !matches!(stop, Stop::Time | Stop::Interrupted | Stop::Beyond(_)) {
                self.abandon(part.len(), context)?;
            }
            return Err(stop);
        }
        Ok(self.memo.get(part) - VALUED)
    }

    fn working_bytes(&self) -> usize {
        12 * (self.stack.capacity() + self.line.capacity() + self.options.missing.capacity())
    }

    /// `ARITY` is that of the rules, or else 0.
    fn search<const ARITY: usize>(&mut self, rules: &R, effort: &mut Effort<'_>) -> Result<(), Stop> {
        /// The parts between two reports of progress.
        const REPORTED: u64 = 1 << 10;
        let (context, arity) = (effort.context, if ARITY == 0 { rules.arity() } else { ARITY });
        while let Some(top) = self.stack.len().checked_sub(arity) {
            let Self { memo, stack, options, scratch, .. } = self;
            let cell = memo.get(&stack[top..][..arity]);
            if cell >= VALUED {
                stack.truncate(top);
                continue;
            }
            options.pass += 1;
            options.has_any = false;
            options.missing.clear();
            effort.spend(8)?;
            rules.each_option(
                &stack[top..][..arity],
                scratch,
                effort,
                #[inline(always)]
                |parts, found| {
                    let arity = if ARITY == 0 { arity } else { ARITY };
                    match parts {
                        1 => options.add(memo, arity, 1, found),
                        2 => options.add(memo, arity, 2, found),
                        _ => options.add(memo, arity, parts, found),
                    }
                },
            )?;
            if !options.missing.is_empty() {
                self.wait(rules, arity, context)?;
                continue;
            }
            let value = if options.has_any { options.mex() } else { self.stuck };
            let stack = std::mem::take(&mut self.stack);
            let learnt = self.record(&stack[top..][..arity], value, context);
            self.stack = stack;
            learnt?;
            if cell == WAITING {
                self.line.truncate(self.line.len() - arity);
            }
            self.stack.truncate(top);
            self.positions += 1;
            if self.positions.is_multiple_of(REPORTED) {
                context.count_positions(REPORTED);
            }
        }
        Ok(())
    }

    /// Lets the top part wait beneath its missing options.
    #[inline(always)]
    fn wait(&mut self, rules: &R, arity: usize, context: &Context) -> Result<(), Stop> {
        let (top, held) = (self.stack.len() - arity, self.working_bytes());
        context.check_memory(held + self.memo.bytes())?;
        self.memo.set(&self.stack[top..][..arity], WAITING, held, context)?;
        self.line.extend_from_slice(&self.stack[top..][..arity]);
        let missing = self.options.missing.chunks_exact(arity);
        if let Some(again) = missing.clone().find(|part| self.memo.get(part) == WAITING) {
            let cycle = self.line.chunks_exact(arity).skip_while(|part| *part != again);
            return Err(Stop::Cycle(cycle.map(|part| rules.describe(part)).collect()));
        }
        if missing.len() <= 4 {
            self.stack.extend_from_slice(&self.options.missing);
        } else {
            let mut missing: Vec<&[i64]> = missing.collect();
            missing.sort_unstable_by(|a, b| size(b).cmp(&size(a)).then_with(|| b.cmp(a)));
            missing.dedup();
            self.stack.extend(missing.into_iter().flatten());
        }
        if self.line.len() > LONGEST_RISE * arity
            && context.time_left().is_none()
            && self.describe_growth(rules, LONGEST_RISE).is_some()
        {
            let cause = format!("a line of play was followed for {} moves", count(LONGEST_RISE as u64));
            return Err(Stop::bounded(cause, Advice::MoreTime));
        }
        Ok(())
    }

    /// Says so if the line of play has more than `least` moves, and ends with larger numbers than it began with.
    fn describe_growth(&self, rules: &R, least: usize) -> Option<String> {
        let mut line = self.line.chunks_exact(rules.arity());
        let (moves, first, last) = (line.len().checked_sub(1)?, line.next()?, line.next_back()?);
        (R::HAS_AMOUNTS && moves >= least && size(last) > size(first)).then(|| {
            let (moves, first, last) = (count(moves as u64), rules.describe(first), rules.describe(last));
            format!("The rule may let play grow for ever: {moves} moves lead from {first} to {last}.")
        })
    }
}

fn size(part: &[i64]) -> i128 {
    part.iter().copied().map(i128::from).sum()
}

impl<R: Rules> Cached for Solver<R> {
    fn bytes(&self) -> usize {
        self.memo.bytes() + self.working_bytes()
    }

    fn put_away(&mut self) {
        self.stack.shrink_to(1 << 10);
        self.line.shrink_to(1 << 10);
    }
}
