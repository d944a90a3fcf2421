//! Search on couples, for games that fall into parts (Lemoine and Viennot, *Nimbers are inevitable*).
//!
//! A couple is a component beside a Nim heap, and is lost exactly when that is its Grundy value. In a sum, every
//! part but the hardest is valued and joins the heap, so only single components are ever searched. The search is
//! depth-first proof-number search (Nagai): it always works on what seems cheapest to prove. Costs only steer
//! it. A couple is won once it has an option that is lost, and lost once all its options are won.

mod parts;

use parts::Parts;

use super::Grundy;
use super::costs::{Costs, NEVER, plus};
use super::walk::Walk;
use crate::engine::{Context, Game, Meter};
use crate::model::Stop;

/// How far a couple's heap may lie beyond those already tried, before the part's value is found outright. More
/// spares some of those searches, and keeps costs for more heaps.
const MAX_HEAPS_AHEAD: u32 = 64;

#[derive(Clone, Copy)]
struct Couple {
    part: u32,
    heap: u32,
}

/// An option that is not decided, and the couple to work on for it.
#[derive(Clone, Copy)]
struct Lead {
    couple: Couple,
    costs: Costs,
    /// Whether that is only a step towards the value of one of its parts.
    is_step: bool,
}

/// What the options of a couple come to.
enum Survey {
    Won,
    Lost,
    /// With the most promising option, and what the next one would cost.
    Open(Costs, Lead, u64),
}

pub(super) struct Couples<G>(Parts<G>);

impl<G: Game> Couples<G> {
    /// Goes on from what a walk has found.
    pub(super) fn new(walk: Walk<G, Grundy>) -> Self {
        Self(Parts::new(walk))
    }

    pub(super) fn positions(&self) -> u64 {
        self.0.positions()
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub(super) fn value(&mut self, game: &G, context: &Context) -> Result<u32, Stop> {
        game.components().iter().try_fold(0, |sum, piece| Ok(sum ^ self.value_of_part(piece, context)?))
    }

    /// The value, if it takes no search.
    pub(super) fn known_value(&mut self, game: &G) -> Option<u32> {
        game.components().into_iter().try_fold(0, |sum, piece| {
            let part = self.0.number(piece);
            Some(sum ^ self.0.value(part)?)
        })
    }

    /// Whether the game has this value. What is known already is said whatever the limits.
    pub(super) fn has_value(&mut self, game: &G, value: u32, context: &Context) -> Result<bool, Stop> {
        let mut pieces = game.components();
        pieces.sort_by_cached_key(|piece| {
            let part = self.0.number(piece.clone());
            (self.0.value(part).is_none(), self.0.difficulty(part))
        });
        let Some(hardest) = pieces.pop() else { return Ok(value == 0) };
        let heap = pieces
            .iter()
            .try_fold(value, |sum, piece| Ok::<_, Stop>(sum ^ self.value_of_part(piece, context)?))?;
        self.is_lost(&hardest, heap, context)
    }

    fn value_of_part(&mut self, piece: &G, context: &Context) -> Result<u32, Stop> {
        let mut heap = 0;
        while !self.is_lost(piece, heap, context)? {
            heap += 1;
        }
        Ok(heap)
    }

    fn is_lost(&mut self, piece: &G, heap: u32, context: &Context) -> Result<bool, Stop> {
        loop {
            let couple = Couple { part: self.0.number(piece.clone()), heap };
            if let Some(value) = self.0.value(couple.part) {
                return Ok(value == heap);
            } else if self.costs(couple) == Costs::WON {
                return Ok(false);
            }
            context.spend(1)?;
            // Each heap below this one would need its costs, and the value is seldom so large.
            if heap > self.next_step(couple.part).heap + MAX_HEAPS_AHEAD {
                return Ok(self.value_of_part(piece, context)? == heap);
            }
            let mut path = Vec::new();
            let searched = self.search(couple, &mut path, context);
            path.iter().for_each(|&(couple, _)| self.leave(couple));
            match searched {
                Err(Stop::Memory) => self.0.forget(context)?,
                other => other?,
            }
        }
    }

    #[inline]
    fn costs(&self, Couple { part, heap }: Couple) -> Costs {
        let kept = self.0.open(part).and_then(|open| open.costs.get(heap as usize));
        kept.copied().unwrap_or_else(|| Costs::guess(self.0.difficulty(part).into()))
    }

    fn leave(&mut self, couple: Couple) {
        self.0.open_mut(couple.part).into_iter().for_each(|open| open.visits -= 1);
    }

    /// Decides a couple. The path holds each couple with the costs at which it gives way to another.
    fn search(
        &mut self,
        root: Couple,
        path: &mut Vec<(Couple, Costs)>,
        context: &Context,
    ) -> Result<(), Stop> {
        let (mut meter, mut next) = (Meter::new(context), Some((root, Costs::UNBOUNDED)));
        loop {
            if let Some((couple, bounds)) = next.take() {
                self.0.expand(couple.part, &mut meter, &context.without_memory(64 * path.len()))?;
                self.0.open_mut(couple.part).into_iter().for_each(|open| open.visits += 1);
                path.push((couple, bounds));
            }
            let Some(&(couple, bounds)) = path.last() else { return Ok(()) };
            match self.survey(couple, &mut meter)? {
                Survey::Won => self.0.set_costs(couple.part, couple.heap, Costs::WON),
                Survey::Lost => self.0.set_value(couple.part, couple.heap),
                Survey::Open(costs, lead, rival) => {
                    self.0.set_costs(couple.part, couple.heap, costs);
                    if costs.are_within(bounds) {
                        next = Some((lead.couple, self.bounds_for(lead, costs, bounds, rival)));
                        continue;
                    }
                }
            }
            self.leave(couple);
            path.pop();
        }
    }

    /// The costs at which an option gives way to another.
    fn bounds_for(&self, lead: Lead, costs: Costs, bounds: Costs, rival: u64) -> Costs {
        let loss = bounds.loss_bound_against(rival);
        let win = if bounds.loss == NEVER {
            NEVER
        } else {
            lead.costs.win.saturating_add(bounds.loss - costs.loss)
        };
        if !lead.is_step {
            return Costs { win, loss };
        }
        let (own, room) = (self.costs(lead.couple), win.min(loss) - lead.costs.win);
        match own.win <= own.loss {
            true => Costs { win: own.win.saturating_add(room), loss: NEVER },
            false => Costs { win: NEVER, loss: own.loss.saturating_add(room) },
        }
    }

    /// The least heap that may still be the value of a part.
    fn next_step(&self, part: u32) -> Couple {
        let won =
            self.0.open(part).map_or(0, |open| open.costs.iter().take_while(|&&it| it == Costs::WON).count());
        Couple { part, heap: won as u32 }
    }

    fn survey(&self, Couple { part, heap }: Couple, meter: &mut Meter) -> Result<Survey, Stop> {
        // It has no options once a smaller heap has turned out to be its value.
        let Some(mut options) = self.0.open(part).and_then(|open| open.options.as_deref()) else {
            return Ok(Survey::Won);
        };
        meter.spend(2 * options.len() as u64 + u64::from(heap))?;
        let (mut best, mut rival, mut total) = (None::<Lead>, NEVER, 0);
        let mut weigh = |lead: Lead| {
            if lead.costs != Costs::WON {
                total = plus(total, lead.costs.win);
                let passed = match best.is_none_or(|best| lead.costs.loss < best.costs.loss) {
                    true => best.replace(lead),
                    false => Some(lead),
                };
                rival = passed.map_or(rival, |passed| passed.costs.loss.min(rival));
            }
        };
        let whole = |couple| Lead { couple, costs: self.costs(couple), is_step: false };
        (0..heap).for_each(|heap| weigh(whole(Couple { part, heap })));
        while let [known, count, rest @ ..] = options {
            let pieces;
            (pieces, options) = rest.split_at(*count as usize);
            let (mut heap, mut first, mut unvalued) = (heap ^ known, None, 0);
            for &piece in pieces {
                match self.0.value(piece) {
                    Some(value) => heap ^= value,
                    None if self.0.open(piece).is_some_and(|open| open.visits > 0) => {
                        return Err(super::endless(self.0.game(piece)));
                    }
                    None => (first, unvalued) = (first.or(Some(piece)), unvalued + 1),
                }
            }
            match first {
                None if heap == 0 => return Ok(Survey::Won),
                None => {}
                Some(part) if unvalued == 1 => weigh(whole(Couple { part, heap })),
                Some(easiest) => {
                    let steps = pieces.iter().filter(|&&piece| self.0.value(piece).is_none());
                    let steps = steps.map(|&piece| self.costs(self.next_step(piece)));
                    let cost = steps.fold(0, |sum, step| plus(sum, step.win.min(step.loss)));
                    weigh(Lead {
                        couple: self.next_step(easiest),
                        costs: Costs { win: cost, loss: cost },
                        is_step: true,
                    });
                }
            }
        }
        Ok(best.map_or(Survey::Lost, |lead| {
            Survey::Open(Costs { win: lead.costs.loss, loss: total }, lead, rival)
        }))
    }
}
