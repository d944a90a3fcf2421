//! The finite positions below one root, searched with one table wherever they fit its keys.

use super::super::finite::{Layout, Losing, Solver};
use super::super::semigroup::Semigroup;
use super::super::sums::Sums;
use crate::engine::Context;
use crate::model::Stop;

pub(super) struct Leaves {
    /// The root with every number from `bound` on added, if its least generator allows narrow keys.
    layout: Option<Layout>,
    bound: u64,
    shared: Option<Solver>,
    /// The last position that needed a table of its own.
    lone: Option<(Vec<u64>, Solver)>,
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

    pub(super) fn is_shared(&self, position: &Sums) -> bool {
        position.conductor() <= self.bound
    }

    /// Runs `work` on a solver, with the moves that lead from its root to this position.
    fn with_solver<R>(
        &mut self,
        position: &Sums,
        context: &Context,
        work: impl FnOnce(&mut Solver, &[u32]) -> Result<R, Stop>,
    ) -> Result<R, Stop> {
        let (solver, named) = match self.layout.as_ref().filter(|_| self.is_shared(position)) {
            Some(layout) => {
                let named = position
                    .generators
                    .iter()
                    .filter(|&&number| number < self.bound)
                    .map(|&number| number as u32);
                match &mut self.shared {
                    Some(solver) => (solver, named.collect()),
                    empty => (
                        empty.insert(Solver::new(layout, &context.without_memory(context.memory() / 2))?),
                        named.collect(),
                    ),
                }
            }
            None => {
                let kept = self.lone.take().filter(|(generators, _)| *generators == position.generators);
                let fresh = || {
                    let layout = Layout::of(&Semigroup::new(
                        position.generators.iter().map(|&number| number.into()).collect(),
                    ))?;
                    context.spend(20 * position.conductor())?;
                    Ok((
                        position.generators.clone(),
                        Solver::new(&layout, &context.without_memory(context.memory() / 8 * 7))?,
                    ))
                };
                (&mut self.lone.insert(kept.map_or_else(fresh, Ok::<_, Stop>)?).1, Vec::new())
            }
        };
        let before = solver.positions();
        let result = work(solver, &named);
        self.positions += solver.positions() - before;
        result
    }

    /// A winning move, or `None` for a P-position.
    pub(super) fn reply(&mut self, position: &Sums, context: &Context) -> Result<Option<u64>, Stop> {
        self.with_solver(position, context, |solver, named| Ok(solver.reply(named, context)?.map(u64::from)))
    }

    /// Hands over the P-positions that prove this one P, but for those handed over before.
    pub(super) fn prove(
        &mut self,
        position: &Sums,
        context: &Context,
        sink: &mut dyn FnMut(Losing<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.with_solver(position, context, |solver, named| solver.prove(named, context, sink))
    }
}
