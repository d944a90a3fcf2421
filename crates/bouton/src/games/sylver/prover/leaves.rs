//! The finite positions below one root, searched with one table wherever they fit its keys.

use super::super::finite::{Layout, Solver};
use super::super::semigroup::Semigroup;
use super::super::sums::Sums;
use crate::engine::Context;
use crate::model::{Certificate, Stop};

/// A solver, and the P-positions that a certificate will need from it.
struct Source {
    solver: Solver,
    needed: Vec<Vec<u32>>,
}

impl Source {
    fn of(solver: Solver) -> Self {
        Self { solver, needed: Vec::new() }
    }

    fn prove(self, certificate: &mut Certificate, context: &Context) -> Result<(), Stop> {
        if self.needed.is_empty() { Ok(()) } else { self.solver.prove(self.needed, certificate, context) }
    }
}

pub(super) struct Leaves {
    /// The root with every number from `bound` on added, if its least generator allows narrow keys.
    layout: Option<Layout>,
    bound: u64,
    shared: Option<Source>,
    /// That of the last position that needed a table of its own.
    lone: Option<Source>,
    pub positions: u64,
}

impl Leaves {
    pub(super) fn new(root: &Sums) -> Self {
        let modulus =
            root.generators.first().copied().filter(|&least| least <= Layout::WIDEST_NARROW).unwrap_or(0);
        let bound = modulus * Layout::DEEPEST_NARROW;
        let counts = (1..modulus).map(|class| {
            (class..bound).step_by(modulus as usize).filter(|&gap| gap == 1 || root.is_legal(gap)).count()
                as u32
        });
        Self {
            layout: (modulus > 0).then(|| Layout::new(counts.collect())),
            bound,
            shared: None,
            lone: None,
            positions: 0,
        }
    }

    /// Shares a solver that has been at work already, in place of a new one.
    pub(super) fn adopt(&mut self, solver: Solver) {
        self.shared = Some(Source::of(solver));
    }

    pub(super) fn is_shared(&self, position: &Sums) -> bool {
        position.conductor() <= self.bound
    }

    /// The gaps in the classes of a position, and whether the shared solver is the one that holds it.
    fn place(&mut self, position: &Sums, context: &Context) -> Result<Option<(Vec<u32>, bool)>, Stop> {
        if let Some(layout) =
            self.layout.as_ref().filter(|_| self.shared.is_none() && self.is_shared(position))
        {
            self.shared =
                Some(Source::of(Solver::new(layout, &context.without_memory(context.memory() / 2))?));
        }
        let within = |source: &Option<Source>| source.as_ref()?.solver.counts_of(position);
        Ok(within(&self.shared).map(|counts| (counts, true)).or_else(|| Some((within(&self.lone)?, false))))
    }

    /// A solver that holds this position, and its gaps in that solver's classes.
    fn source(&mut self, position: &Sums, context: &Context) -> Result<(&mut Source, Vec<u32>), Stop> {
        if let Some((counts, is_shared)) = self.place(position, context)? {
            let source = if is_shared { &mut self.shared } else { &mut self.lone };
            return Ok((source.as_mut().expect("it has just been asked"), counts));
        }
        self.lone = None;
        let layout =
            Layout::of(&Semigroup::new(position.generators.iter().map(|&number| number.into()).collect()))?;
        context.spend(20 * position.conductor())?;
        // With no shared table, as below a wide root, its half of the memory is free too.
        let eighths = if self.layout.is_some() || self.shared.is_some() { 7 } else { 3 };
        let solver = Solver::new(&layout, &context.without_memory(context.memory() / 8 * eighths))?;
        let counts = solver.counts_of(position).expect("a root holds itself");
        Ok((self.lone.insert(Source::of(solver)), counts))
    }

    /// A winning move, or `None` for a P-position.
    pub(super) fn reply(&mut self, position: &Sums, context: &Context) -> Result<Option<u64>, Stop> {
        let (Source { solver, .. }, counts) = self.source(position, context)?;
        let before = solver.positions();
        let reply = solver.reply_to(&counts, context);
        self.positions += solver.positions() - before;
        Ok(reply?.map(u64::from))
    }

    /// Proves that a position is P. Its lines are added by [`Self::finish`], or before that when the table that has
    /// them must make way for another.
    pub(super) fn prove(
        &mut self,
        position: &Sums,
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        if self.place(position, context)?.is_none() {
            self.finish_lone(certificate, context)?;
        }
        let (source, counts) = self.source(position, context)?;
        if source.solver.reply_to(&counts, context)?.is_some() {
            return Err(Stop::Beyond(format!("the proof is inconsistent: {position} has a winning move")));
        }
        source.needed.push(counts);
        Ok(())
    }

    /// It must be called before anything more is decided, which might drop that table.
    pub(super) fn finish_lone(
        &mut self,
        certificate: &mut Certificate,
        context: &Context,
    ) -> Result<(), Stop> {
        let lone = self.lone.take_if(|lone| !lone.needed.is_empty());
        lone.map_or(Ok(()), |lone| lone.prove(certificate, context))
    }

    /// Adds the lines that the shared table has. Nothing is left of that table.
    pub(super) fn finish(&mut self, certificate: &mut Certificate, context: &Context) -> Result<(), Stop> {
        self.shared.take().map_or(Ok(()), |shared| shared.prove(certificate, context))
    }
}
