//! Solves a position by the quotient of all its parts. Heaps under the same rules share a ladder, and any other parts
//! are explored to their end and share the ladder of their forms.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{HeapSum, Turns};
use crate::engine::quotient::{Builder, Element, Ladder};
use crate::engine::search::{Explorer, moves_where};
use crate::engine::{Cached, Context, Game, Lease, Moves, Position, sum};
use crate::model::{Answer, Method, Outcome, Quantity, Question, Stats, Stop};
use crate::util::words::{brief, count, counted, listed, shortened};

/// The most rungs that are climbed on a ladder whose images can never be shown to repeat.
const MAX_RUNGS: u64 = 1_000_000;
/// The most heaps, relations and elements of the P-portion that a reason writes out.
const MAX_NAMED: usize = 16;
const MAX_LISTED: usize = 32;

enum Part<'a> {
    Heaps { heaps: &'a dyn HeapSum, ladder: usize, offset: u64 },
    Other(&'a Position),
}

pub(super) struct ByQuotient<'a> {
    position: &'a Position,
    parts: Vec<Part<'a>>,
    /// The ladders of the heaps, each with the rungs that are needed. The ladder of the forms comes after them.
    ladders: Vec<(Arc<dyn Ladder>, u64)>,
    explorer: Option<Explorer>,
    builder: Lease<Builder>,
}

impl<'a> ByQuotient<'a> {
    /// It is refused if it could never finish.
    pub(super) fn new(position: &'a Position, quantity: Quantity, context: &Context) -> Result<Self, Stop> {
        let (mut ladders, mut names) = (Vec::<(Arc<dyn Ladder>, u64)>::new(), hashbrown::HashMap::new());
        let mut part_of = |part: &'a Position| {
            let heaps = part.capabilities().as_heap_sum().map(|heaps| heaps.0);
            let Some((heaps, (new, offset))) = heaps.and_then(|heaps| Some((heaps, heaps.ladder()?))) else {
                return Part::Other(part);
            };
            let ladder = *names.entry(new.name()).or_insert_with(|| {
                ladders.push((new, 0));
                ladders.len() - 1
            });
            let largest = heaps.sizes().iter().max().and_then(BigUint::to_u64).unwrap_or(u64::MAX);
            ladders[ladder].1 = ladders[ladder].1.max(largest.saturating_add(offset + 1));
            Part::Heaps { heaps, ladder, offset }
        };
        let parts = position.parts().iter().map(&mut part_of).collect_vec();
        if ladders.iter().any(|(ladder, rungs)| *rungs > MAX_RUNGS && !ladder.may_repeat()) {
            return Err(Stop::Beyond("no period could carry the quotient so far".to_owned()));
        }
        let explorer = parts.iter().any(|part| matches!(part, Part::Other(_))).then(Explorer::new);
        let new = || Builder::new(ladders.len() + usize::from(explorer.is_some()), quantity);
        let name = ladders.iter().map(|(ladder, _)| ladder.name()).join(" + ");
        let builder = match (&ladders[..], &explorer, context.cache()) {
            ([_], None, _) if context.has_archive() => Builder::kept(&name, quantity, context).into(),
            (_, None, Some(cache)) => cache.lease(format!("{quantity:?} {name}"), new),
            _ => new().into(),
        };
        Ok(Self { position, parts, ladders, explorer, builder })
    }

    /// The quotient of mere forms is seldom small, and says less to a reader than a search does.
    pub(super) fn turns(&self) -> Turns {
        let is_covered =
            (0..).zip(&self.ladders).all(|(ladder, &(_, rungs))| self.builder.covered(ladder) >= rungs);
        match self.explorer {
            Some(_) => Turns::mostly_searching(),
            None => Turns::even(if is_covered { 0 } else { self.builder.spent }),
        }
    }

    pub(super) fn has_heaps(&self) -> bool {
        !self.ladders.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.builder.bytes() + self.explorer.as_ref().map_or(0, Explorer::bytes)
    }

    /// How far it has got, in words.
    pub(super) fn shortfall(&self) -> String {
        let short = (0..self.ladders.len())
            .min_by_key(|&ladder| self.builder.covered(ladder) >= self.ladders[ladder].1);
        let heap = count(short.map_or(0, |ladder| self.builder.quotient().images(ladder).len() as u64));
        match self.builder.trial_order() {
            Some(_) => format!("the misère quotient was still growing at heap {heap}"),
            None => format!("the misère quotient shows no period before heap {heap}"),
        }
    }

    /// The value of the position, after building the quotient as far as that needs.
    pub(super) fn value(&mut self, context: &Context) -> Result<u32, Stop> {
        let (mut ladders, mut rungs): (Vec<&dyn Ladder>, Vec<u64>) =
            self.ladders.iter().map(|(ladder, rungs)| (&**ladder, *rungs)).unzip();
        if let Some(explorer) = &mut self.explorer {
            for part in &self.parts {
                if let Part::Other(part) = part {
                    explorer.explore(part, &context.without_memory(self.builder.bytes()))?;
                }
            }
        }
        if let Some(explorer) = &self.explorer {
            ladders.push(explorer.ladder());
            rungs.push(explorer.ladder().len() as u64);
        }
        let held = self.explorer.as_ref().map_or(0, Explorer::bytes);
        self.builder.reach(&ladders, &rungs, &context.without_memory(held))?;
        let quotient = self.builder.quotient();
        Ok(quotient.value(quotient.monoid.product(self.part_images()?)).into())
    }

    /// The image of a position that follows one of the explored parts.
    fn explored_image(&self, game: &Position) -> Result<Element, Stop> {
        let forms = self.explorer.as_ref().map_or(Ok(Vec::new()), |explorer| explorer.recall(game))?;
        let quotient = self.builder.quotient();
        Ok(quotient
            .monoid
            .product(forms.iter().map(|&form| quotient.images(self.ladders.len())[form as usize])))
    }

    fn part_images(&self) -> Result<Vec<Element>, Stop> {
        let image = |part: &Part<'_>| match *part {
            Part::Heaps { heaps, ladder, offset } => {
                let images = heaps.sizes().iter().map(|size| self.builder.image(ladder, &(size + offset)));
                Ok(self.builder.quotient().monoid.product(images))
            }
            Part::Other(part) => self.explored_image(part),
        };
        self.parts.iter().map(image).collect()
    }

    /// The answer, once the [value](Self::value) has been found.
    pub(super) fn answer(&self, question: &Question, context: &Context) -> Answer {
        let text = self.position.to_string();
        let images = match self.part_images() {
            Ok(images) => images,
            Err(stop) => return Answer::unknown(text, question, stop),
        };
        let quotient = self.builder.quotient();
        let whole = quotient.monoid.product(images.iter().copied());
        let outcome = Outcome::from_win(quotient.value(whole) > 0);
        let mut answer = Answer::new(text, question, outcome, self.explain(&images, whole));
        let finder = |part: &Part<'a>| match *part {
            Part::Heaps { heaps, ladder, .. } => {
                Some(heaps.move_finder(quotient.images(ladder), self.builder.period(ladder)))
            }
            Part::Other(_) => None,
        };
        let (parts, finders) = (self.position.parts(), self.parts.iter().map(finder).collect_vec());
        let in_part = |(index, beside): (usize, Element)| {
            let wins = move |to: &Position| {
                Ok(quotient.value(quotient.monoid.times(beside, self.explored_image(to)?)) == 0)
            };
            let moves: Moves<'_> = match &finders[index] {
                Some(finder) => finder.winning_moves(quotient, beside, context),
                None => moves_where(&parts[index], context, wins),
            };
            moves.map_ok(move |inner| if parts.len() > 1 { sum::embed(parts, index, inner) } else { inner })
        };
        answer.list(
            question.moves,
            quotient.monoid.cofactors(&images).into_iter().enumerate().flat_map(in_part),
        );
        let repeats = (0..self.ladders.len()).any(|ladder| self.builder.period(ladder).is_some());
        let atoms = (0..self.ladders.len() + usize::from(self.explorer.is_some()))
            .map(|ladder| quotient.images(ladder).len() as u64);
        answer.stats =
            Stats { method: if repeats { Method::Period } else { Method::Table }, positions: atoms.sum() };
        answer
    }

    /// Each heap or other part in words, with its image.
    fn factors<'s>(&'s self, images: &'s [Element]) -> impl Iterator<Item = (String, Element)> + 's {
        let of_part =
            move |(index, (part, &image)): (usize, (&'s Part<'_>, &Element))| -> Box<dyn Iterator<Item = _>> {
                match *part {
                    Part::Other(part) => Box::new([(shortened(&part.to_string(), 40), image)].into_iter()),
                    Part::Heaps { heaps, ladder, offset } => {
                        Box::new(heaps.sizes().iter().map(move |size| {
                            let place = if self.parts.len() > 1 {
                                format!(" in part {}", index + 1)
                            } else {
                                String::new()
                            };
                            (
                                format!("the {} of {}{place}", heaps.noun(), brief(size)),
                                self.builder.image(ladder, &(size + offset)),
                            )
                        }))
                    }
                }
            };
        self.parts.iter().zip(images).enumerate().flat_map(of_part)
    }

    fn explain(&self, images: &[Element], whole: Element) -> String {
        let (quotient, presentation) = (self.builder.quotient(), self.builder.presentation());
        let elements = counted(quotient.monoid.order() as u64, "element");
        let mut lines = vec![format!(
            "The misère quotient has {elements}, and has been verified from the rules. It gives each game an element as its \
             image, and a sum is lost exactly when the product of the images lies in the P-portion."
        )];
        for (index, part) in self.parts.iter().enumerate().take(MAX_NAMED) {
            if let Part::Heaps { heaps, ladder, offset } = *part
                && let Some(found) = self.builder.period(ladder)
                && heaps.sizes().iter().any(|size| size + offset >= quotient.images(ladder).len().into())
            {
                let place = if self.parts.len() > 1 {
                    format!("In part {}, the", index + 1)
                } else {
                    "The".to_owned()
                };
                let (period, start) = (count(found.period), count(found.preperiod.saturating_sub(offset)));
                lines.push(format!(
                    "{place} images repeat with period {period} from {} {start} on.",
                    heaps.noun()
                ));
            }
        }
        let named = self.factors(images).take(MAX_NAMED + 1).enumerate().map(|(at, (factor, image))| {
            if at < MAX_NAMED {
                format!("  {factor} has the image {}", presentation.name(image))
            } else {
                "  and so on".to_owned()
            }
        });
        lines.extend(named);
        if (1..=MAX_LISTED).contains(&presentation.relations().len()) {
            let relations = presentation.relations().map(|sides| sides.join("="));
            lines.push(format!("Products are simplified by {}.", listed(relations, "and")));
        }
        let portion = match presentation.names(quotient.p_portion()) {
            names if names.len() <= MAX_LISTED => format!("{{{}}}", names.join(", ")),
            names => format!("of {} elements", count(names.len() as u64)),
        };
        let lies = if quotient.value(whole) == 0 { "lies" } else { "does not lie" };
        lines.push(format!(
            "The product is {}, which {lies} in the P-portion {portion}.",
            presentation.name(whole)
        ));
        lines.join("\n")
    }
}
