//! The outcome of a misère sum, by depth-first proof-number search (Nagai). Costs only steer it: a sum is won once it
//! has an option that is lost, and lost once all its options are won.

use hashbrown::{HashMap, HashSet};

use super::super::checkpoint::Entry;
use super::super::costs::{Costs, NEVER, plus};
use super::super::forms::{Multiset, boxed_bytes, distinct_parts, replace_part};
use super::super::{endless, table_peak};
use super::{Misere, WON};
use crate::engine::{Context, Game, Meter};
use crate::model::Stop;

/// The costs of the sums that have been searched and are not decided.
#[derive(Default)]
pub(super) struct Estimates {
    costs: HashMap<Multiset, Costs>,
    key_bytes: usize,
}

impl Estimates {
    pub(super) fn bytes(&self) -> usize {
        table_peak(&self.costs) + self.key_bytes
    }
}

/// A sum on the path of the search.
struct Visit {
    sum: Multiset,
    /// The costs at which it gives way to another.
    bounds: Costs,
    /// Those that were not known to be won. Their costs may be out of date.
    options: Vec<(Multiset, Costs)>,
    bytes: usize,
}

impl<G: Game> Misere<G> {
    fn costs(&self, sum: &[u32]) -> Costs {
        match self.decided(sum) {
            Some(0) => Costs::LOST,
            Some(_) => Costs::WON,
            None => self
                .estimates
                .costs
                .get(sum)
                .copied()
                .unwrap_or_else(|| Costs::guess(self.parts.difficulty(sum).max(1))),
        }
    }

    fn visit(
        &mut self,
        sum: Multiset,
        bounds: Costs,
        meter: &mut Meter,
        context: &Context,
    ) -> Result<Visit, Stop> {
        let (mut options, mut after) = (Vec::new(), Vec::new());
        'parts: for part in distinct_parts(&sum) {
            self.parts.expand(sum[part], meter, &context.without_memory(self.table_bytes()))?;
            for left in self.parts.options(sum[part]) {
                replace_part(&sum, part, left, &mut after);
                meter.spend(24 + after.len() as u64)?;
                let costs = self.costs(&after);
                if costs != Costs::WON {
                    options.push((Multiset::from(&after[..]), costs));
                }
                if costs == Costs::LOST {
                    break 'parts;
                }
            }
        }
        let bytes =
            options.iter().map(|(sum, _)| 64 + boxed_bytes(sum)).sum::<usize>() + 2 * size_of::<Visit>();
        Ok(Visit { sum, bounds, options, bytes })
    }

    /// When the memory is full, it forgets all but what is decided, for as long as that lets it decide more.
    pub(super) fn is_lost_sum(&mut self, sum: &[u32], context: &Context) -> Result<bool, Stop> {
        loop {
            if let Some(value) = self.decided(sum) {
                return Ok(value == 0);
            }
            let decided = self.memo.len();
            match self.search(sum, context) {
                Err(Stop::Memory) if self.memo.len() > decided => {
                    self.estimates = Estimates::default();
                    self.parts.forget_options();
                    context.check_memory((self.parts.bytes() + self.table_bytes()) / 3 * 4)?;
                }
                searched => searched?,
            }
        }
    }

    /// Decides a sum.
    fn search(&mut self, root: &[u32], context: &Context) -> Result<(), Stop> {
        let (mut meter, mut path, mut path_bytes) = (Meter::new(context), Vec::<Visit>::new(), 0);
        // Only open parts can lead round, since forms have been explored to their end.
        let mut open_on_path = HashSet::<Multiset>::new();
        let mut next = Some((Multiset::from(root), Costs::UNBOUNDED));
        loop {
            if let Some((sum, bounds)) = next.take() {
                if let Some(game) = sum.last().and_then(|&part| self.parts.game(part))
                    && !open_on_path.insert(sum.clone())
                {
                    return Err(endless(game));
                }
                let visit = self.visit(sum, bounds, &mut meter, &context.without_memory(path_bytes))?;
                path_bytes += visit.bytes;
                path.push(visit);
            }
            context.check_memory(self.parts.bytes() + self.table_bytes() + path_bytes)?;
            let Some(mut visit) = path.pop() else { return Ok(()) };
            match self.survey(&mut visit, &mut meter)? {
                (costs, Some((option, bounds))) if costs.are_within(visit.bounds) => {
                    next = Some((visit.options[option].0.clone(), bounds));
                    path.push(visit);
                }
                (costs, _) => {
                    path_bytes -= visit.bytes;
                    open_on_path.remove(&visit.sum);
                    self.leave(visit.sum, costs, context);
                }
            }
        }
    }

    /// The costs of a sum and, unless it is decided, its most promising option with the bounds for that.
    fn survey(&self, visit: &mut Visit, meter: &mut Meter) -> Result<(Costs, Option<(usize, Costs)>), Stop> {
        loop {
            meter.spend(24 + visit.options.len() as u64)?;
            let by_loss = visit.options.iter().enumerate().min_by_key(|(_, (_, costs))| costs.loss);
            let Some((best, &(ref option, lead))) = by_loss else { return Ok((Costs::LOST, None)) };
            match self.costs(option) {
                Costs::LOST => return Ok((Costs::WON, None)),
                Costs::WON => drop(visit.options.swap_remove(best)),
                fresh if fresh != lead => visit.options[best].1 = fresh,
                _ => {
                    let others = visit.options.iter().enumerate().filter(|&(at, _)| at != best);
                    let (rival, rest) = others.fold((NEVER, 0u64), |(rival, rest), (_, (_, costs))| {
                        (rival.min(costs.loss), rest.saturating_add(costs.win))
                    });
                    let costs = Costs { win: lead.loss, loss: plus(rest, lead.win) };
                    let loss = visit.bounds.loss_bound_against(rival);
                    let win = if visit.bounds.loss == NEVER {
                        NEVER
                    } else {
                        visit.bounds.loss.saturating_sub(rest)
                    };
                    return Ok((costs, Some((best, Costs { win, loss }))));
                }
            }
        }
    }

    fn leave(&mut self, sum: Multiset, costs: Costs, context: &Context) {
        let Estimates { costs: estimates, key_bytes } = &mut self.estimates;
        let bytes = boxed_bytes(&sum);
        if costs != Costs::WON && costs != Costs::LOST {
            *key_bytes += estimates.insert(sum, costs).map_or(bytes, |_| 0);
            return;
        }
        *key_bytes -= estimates.remove(&sum).map_or(0, |_| bytes);
        let value = if costs == Costs::WON { WON } else { 0 };
        self.parts.write(&sum, || Entry::Sum(sum.clone(), value));
        self.key_bytes += bytes;
        self.memo.insert(sum, value);
        context.count_positions(1);
    }
}
