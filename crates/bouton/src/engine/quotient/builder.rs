//! Builds a quotient one atom at a time.
//!
//! Most atoms have an image among the elements that there are. Any other gets a generator of its own, which gives a
//! *trial*. While that is wrong about some word, atoms of the least such word get generators of their own too. Each trial is
//! right about more words than the one before, but if the quotient is infinite the trials never end.

use std::cell::OnceCell;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Presentation;
use super::candidate::{Candidate, value_above};
use super::checkpoint::{Keeper, Snapshot};
use super::expansion::{Freed, Plan, too_large};
use super::ladder::{Atom, Atoms, ImagePeriod, Images, Ladder, OptionFinder, Place, Word};
use super::monoid::{Cycle, Element, IDENTITY, Monoid, Product};
use super::verifier::{Kind, Verifier};
use crate::engine::{Cached, Context};
use crate::model::{Quantity, Stop};
use crate::util::words::count;

/// The most atoms, which keeps their numbers within 32 bits.
const MAX_ATOMS: usize = 1 << 30;

pub(crate) struct Builder {
    /// The atoms of the quotient, and then that of any trial.
    places: Vec<Place>,
    settled: Candidate,
    trial: Option<Candidate>,
    /// One for each target value. They are about the trial if there is one.
    verifiers: Vec<Verifier>,
    /// For each ladder, what carries its images on for ever.
    periods: Vec<Option<ImagePeriod>>,
    presentation: OnceCell<Presentation>,
    keeper: Option<Keeper>,
    /// The steps that it has taken, in all questions.
    pub spent: u64,
}

impl Builder {
    /// Every later call must be given the same ladders.
    pub(crate) fn new(ladders: usize, quantity: Quantity) -> Self {
        Self {
            places: Vec::new(),
            settled: Candidate::trivial(ladders, quantity),
            trial: None,
            verifiers: Vec::new(),
            periods: vec![None; ladders],
            presentation: OnceCell::new(),
            keeper: None,
            spent: 0,
        }
    }

    /// A builder for one ladder, which keeps checkpoints under the name of these rules if the context has an archive.
    pub(crate) fn kept(rules: &str, quantity: Quantity, context: &Context) -> Self {
        let mut builder = Self::new(1, quantity);
        builder.keeper = Keeper::open(rules, quantity, context);
        builder
    }

    /// The quotient of the atoms that are settled.
    pub(crate) fn quotient(&self) -> &Candidate {
        &self.settled
    }

    pub(crate) fn presentation(&self) -> &Presentation {
        self.presentation.get_or_init(|| Presentation::of(&self.settled))
    }

    /// The order of the latest guess, if an atom is not settled.
    pub(crate) fn trial_order(&self) -> Option<usize> {
        self.trial.as_ref().map(|trial| trial.monoid.order())
    }

    pub(crate) fn period(&self, ladder: usize) -> Option<&ImagePeriod> {
        self.periods[ladder].as_ref()
    }

    /// The number of games of a ladder whose images are known.
    pub(crate) fn covered(&self, ladder: usize) -> u64 {
        if self.periods[ladder].is_some() { u64::MAX } else { self.settled.images(ladder).len() as u64 }
    }

    /// The image of a game that is covered.
    pub(crate) fn image(&self, ladder: usize, rung: &BigUint) -> Element {
        let images = self.settled.images(ladder);
        let alike = match self.period(ladder) {
            Some(&ImagePeriod { preperiod, period, .. }) if *rung >= preperiod.into() => {
                ((rung - preperiod) % period + preperiod).to_usize()
            }
            _ => rung.to_usize(),
        };
        images[alike.expect("a game is covered before its image is read")]
    }

    /// Goes on until so many games of each ladder are covered. After a stop, what is covered stays so.
    pub(crate) fn reach(
        &mut self,
        ladders: &[&dyn Ladder],
        rungs: &[u64],
        context: &Context,
    ) -> Result<(), Stop> {
        let before = context.spent();
        let reached = self.recall(ladders, context).and_then(|()| self.climb(ladders, rungs, context));
        self.spent += context.spent() - before;
        reached
    }

    fn climb(&mut self, ladders: &[&dyn Ladder], rungs: &[u64], context: &Context) -> Result<(), Stop> {
        loop {
            let short = (0..ladders.len()).filter(|&ladder| self.covered(ladder) < rungs[ladder]);
            let Some(ladder) = short.min_by_key(|&ladder| self.covered(ladder)) else { return Ok(()) };
            let have = self.covered(ladder);
            context.report(format!(
                "in the quotient, {} elements {}",
                count(self.settled.monoid.order() as u64),
                ladders[ladder].progress(have)
            ));
            // A period is looked for at each sixteenth more.
            while self.covered(ladder) < rungs[ladder].min(have + have / 16 + 1) {
                match self.trial {
                    Some(_) => self.improve(ladders, context)?,
                    None => self.add(ladders, ladder, context)?,
                }
                if let Some(keeper) = &mut self.keeper {
                    keeper.note(self.trial.as_ref().unwrap_or(&self.settled));
                }
            }
            self.periods[ladder] = ladders[ladder].period(self.settled.images(ladder));
        }
    }

    /// Settles the next atom of a ladder, or starts a trial for it.
    fn add(&mut self, ladders: &[&dyn Ladder], ladder: usize, context: &Context) -> Result<(), Stop> {
        context.check_memory(if self.places.len() < MAX_ATOMS { self.bytes() } else { usize::MAX })?;
        let place = Place { ladder, rung: self.settled.images(ladder).len() as u32 };
        if let Some(image) = self.old_image(ladders, place, context)? {
            self.settled.images.0[ladder].push(image);
        } else {
            let (mut images, places) = (self.settled.images.clone(), [&self.places[..], &[place]].concat());
            images.0[ladder].push(IDENTITY);
            let freed =
                [Freed { atoms: vec![self.places.len() as Atom], cycle: Cycle { index: 2, period: 2 } }];
            let plan = Plan::new(&self.settled, Atoms { ladders, places: &places }, &freed);
            self.trial = Some(plan.carry_out(images, &context.without_memory(self.bytes()))?);
        }
        self.places.push(place);
        context.count_positions(1);
        Ok(())
    }

    /// The image of a new atom, if the quotient stays as it is.
    fn old_image(
        &mut self,
        ladders: &[&dyn Ladder],
        place: Place,
        context: &Context,
    ) -> Result<Option<Element>, Stop> {
        let (settled, trivial, atom) = (&self.settled, Monoid::trivial(), self.places.len() as Atom);
        let mut finder = OptionFinder::new(ladders, Product::new(&settled.monoid, &trivial));
        let options = finder.of(place, &settled.images, context)?;
        if options.is_empty() {
            return Ok(Some(IDENTITY));
        } else if self.verifiers.is_empty() {
            return Ok(None);
        }
        let values = options.iter().fold(0, |values, &option| values | 1 << settled.value(option));
        let mut kinds = settled
            .targets()
            .map(|target| Kind::new(atom, IDENTITY, &options, target, settled))
            .collect_vec();
        let value = value_above(values, settled.quantity);
        let fits = |&image: &Element| {
            settled.value(image) == value && kinds.iter().all(|kind| kind.allows(image, settled))
        };
        let fitting = settled.monoid.elements().filter(fits).collect_vec();
        let has_stand_ins = |&image: &Element| {
            self.verifiers.iter().zip(&kinds).all(|(verifier, kind)| verifier.has_stand_ins(image, kind))
        };
        if let Some(image) = fitting.iter().copied().find(has_stand_ins) {
            return Ok(Some(image));
        }
        'images: for image in fitting {
            for (verifier, kind) in self.verifiers.iter_mut().zip(&mut kinds) {
                kind.image = image;
                if !verifier.could_admit(kind, settled, context)? {
                    continue 'images;
                }
            }
            for (verifier, kind) in self.verifiers.iter_mut().zip(kinds) {
                verifier.push(kind, settled)?;
                verifier.merge();
            }
            return Ok(Some(image));
        }
        Ok(None)
    }

    /// Settles the trial, or replaces it by one that is right about its least failure.
    fn improve(&mut self, ladders: &[&dyn Ladder], context: &Context) -> Result<(), Stop> {
        let Some(trial) = &self.trial else { return Ok(()) };
        let (atoms, last) = (Atoms { ladders, places: &self.places }, self.places.len() as Atom - 1);
        if let Some(failure) = least_failure(trial, atoms, last, &mut self.verifiers, context)? {
            let Place { ladder, rung } = atoms.place(last);
            let (order, progress) =
                (count(trial.monoid.order() as u64), ladders[ladder].progress(rung.into()));
            context.report(format!("in the quotient, trying {order} elements {progress}"));
            self.trial = Some(Self::correct(trial, atoms, &failure, &context.without_memory(self.bytes()))?);
            return Ok(());
        }
        // The words without the last atom are right by construction. No verdict is left to rest on that argument.
        for verifier in &mut self.verifiers {
            verifier.merge();
            if verifier.least_unreached(trial, 0, None, context)?.is_some() {
                return Err(Stop::Beyond("the quotient is inconsistent".to_owned()));
            }
        }
        if let Some(trial) = self.trial.take() {
            self.settle(trial);
        }
        Ok(())
    }

    fn settle(&mut self, quotient: Candidate) {
        self.settled = quotient;
        self.periods.fill(None);
        self.presentation.take();
    }

    /// A finer candidate that is right about the least failure of this one. Freeing all its atoms always gives one, but
    /// fewer give a smaller monoid. An atom is first freed along with the later ones that share its image, since
    /// those would mostly fail next.
    fn correct(
        trial: &Candidate,
        atoms: Atoms<'_>,
        failure: &[Atom],
        context: &Context,
    ) -> Result<Candidate, Stop> {
        let image = |atom: Atom| trial.images[atoms.place(atom)];
        let free = |(copies, &atom): (usize, &Atom)| {
            // The new cycle maps onto the old one, so nothing that was told apart is merged.
            let old = trial.monoid.cycle(image(atom));
            let index = old.index.max(copies + 1);
            let period = old.period.lcm(&[2, 4, 12][(index / 8).min(2)]);
            Freed { atoms: vec![atom], cycle: Cycle { index, period } }
        };
        let with_alike = |Freed { atoms: lone, cycle }: &Freed| {
            let alike = (lone[0]..atoms.places.len() as Atom)
                .filter(|&atom| image(atom) == image(lone[0]))
                .collect_vec();
            (image(lone[0]) != IDENTITY && alike.len() > 1)
                .then(|| vec![Freed { atoms: alike, cycle: *cycle }])
        };
        let involved = failure.iter().rev().dedup_with_count().map(free);
        let choices = involved.powerset().skip(1).flat_map(|freed| {
            let wider = if let [only] = &freed[..] { with_alike(only) } else { None };
            wider.into_iter().chain([freed])
        });
        let value = true_value(trial, atoms, failure, context)?;
        for freed in choices {
            let plan = Plan::new(trial, atoms, &freed);
            if let Some(better) = plan.carry_out_if(trial.images.clone(), failure, value, context)? {
                return Ok(better);
            }
        }
        Err(too_large())
    }

    /// The quotient of the first games of the only ladder, which are settled.
    pub(crate) fn restricted(&self, ladder: &dyn Ladder, rungs: usize) -> Result<Candidate, Stop> {
        let atoms = Atoms { ladders: &[ladder], places: &self.places[..rungs] };
        let images = Images(vec![self.settled.images(0)[..rungs].to_vec()]);
        // This is less work than was done already, and must not fail when that work has been stopped.
        Plan::new(&self.settled, atoms, &[]).carry_out(images, &Context::default().with_memory(usize::MAX))
    }

    /// Goes on from the furthest checkpoint. It is verified as any candidate is, and passed over if it is wrong.
    fn recall(&mut self, ladders: &[&dyn Ladder], context: &Context) -> Result<(), Stop> {
        let Some(Snapshot { monoid, images }) = self.keeper.as_ref().and_then(Keeper::stored) else {
            return Ok(());
        };
        let rungs = images.len().min(ladders[0].len());
        if rungs <= self.places.len() {
            return Ok(());
        }
        context.report("verifying the stored quotient".to_owned());
        let places = (0..rungs as u32).map(|rung| Place { ladder: 0, rung }).collect_vec();
        let candidate = |rungs: usize| {
            let atoms = Atoms { ladders, places: &places[..rungs] };
            let plan = Plan { base: monoid, ..Plan::new(&self.settled, atoms, &[]) };
            plan.carry_out(Images(vec![images[..rungs].to_vec()]), context)
        };
        // Its last atom may not be settled, so that one is taken as a trial.
        let (settled, trial) = (candidate(rungs - 1)?, candidate(rungs)?);
        let atoms = Atoms { ladders, places: &places[..rungs - 1] };
        let is_right = least_failure(&settled, atoms, 0, &mut Vec::new(), context)?.is_none();
        if !is_right || rungs == images.len() {
            self.keeper.iter_mut().for_each(Keeper::forget_stored);
        }
        if is_right {
            self.settle(settled);
            (self.places, self.trial) = (places, Some(trial));
        }
        Ok(())
    }
}

/// The least word about which a candidate is wrong, given that it is right about those before the atom `first`.
fn least_failure(
    candidate: &Candidate,
    atoms: Atoms<'_>,
    first: Atom,
    verifiers: &mut Vec<Verifier>,
    context: &Context,
) -> Result<Option<Word>, Stop> {
    let (trivial, mut least) = (Monoid::trivial(), None::<Word>);
    let mut finder = OptionFinder::new(atoms.ladders, Product::new(&candidate.monoid, &trivial));
    *verifiers = candidate.targets().map(Verifier::new).collect();
    for (atom, &place) in (0..).zip(atoms.places) {
        let options = finder.of(place, &candidate.images, context)?;
        if options.is_empty() && candidate.images[place] != IDENTITY {
            return Ok(Some(vec![atom]));
        }
        for (target, verifier) in candidate.targets().zip(&mut *verifiers).filter(|_| !options.is_empty()) {
            let kind = Kind::new(atom, candidate.images[place], &options, target, candidate);
            least = least.into_iter().chain(kind.least_clash(candidate)).min();
            verifier.push(kind, candidate)?;
        }
    }
    for verifier in verifiers {
        least = verifier.least_unreached(candidate, first, least.as_deref(), context)?.or(least);
    }
    Ok(least)
}

/// The value of a word, from a candidate that is right about its options.
fn true_value(candidate: &Candidate, atoms: Atoms<'_>, word: &[Atom], context: &Context) -> Result<u8, Stop> {
    let (monoid, trivial, mut values) = (&candidate.monoid, Monoid::trivial(), 0);
    let mut finder = OptionFinder::new(atoms.ladders, Product::new(monoid, &trivial));
    let images = word.iter().map(|&atom| candidate.images[atoms.place(atom)]).collect_vec();
    for (&atom, others) in word.iter().zip(monoid.cofactors(&images)).dedup() {
        for option in finder.of(atoms.place(atom), &candidate.images, context)? {
            values |= 1 << candidate.value(monoid.times(others, option));
        }
    }
    Ok(value_above(values, candidate.quantity))
}

impl Cached for Builder {
    fn bytes(&self) -> usize {
        let candidates = [&self.settled].into_iter().chain(&self.trial).map(Candidate::bytes);
        candidates.chain(self.verifiers.iter().map(Verifier::bytes)).sum::<usize>()
            + 2 * size_of_val(&*self.places)
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if let Some(keeper) = &mut self.keeper {
            keeper.save(self.trial.as_ref().unwrap_or(&self.settled));
        }
    }
}
