//! Makes a finer candidate: some atoms get generators of their own, each element gets the value of its least word,
//! and the elements that nothing tells apart are merged.

use super::candidate::{Candidate, Step, value_above};
use super::ladder::{Atom, Atoms, Images, OptionFinder};
use super::monoid::{Cycle, Element, IDENTITY, MAX_ORDER, Monoid, Product};
use crate::engine::Context;
use crate::model::{Quantity, Stop};

const UNSEEN: u32 = u32::MAX;
/// Sets of values have 128 bits.
const MAX_VALUE: u8 = 126;

/// Atoms that share a new generator, whose powers have this cycle.
#[derive(Clone)]
pub(super) struct Freed {
    pub atoms: Vec<Atom>,
    pub cycle: Cycle,
}

/// The direct product of a monoid and of the cycles of some freed atoms. The other atoms keep their images in the monoid.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub base: &'a Monoid,
    pub quantity: Quantity,
    pub atoms: Atoms<'a>,
    pub freed: &'a [Freed],
}

/// An atom that has enlarged the monoid.
struct Generator {
    atom: Atom,
    image: Element,
    options: Vec<Element>,
}

/// The elements of a product that the atoms generate, in the order of their least words. A place in that order is a *rank*.
struct Expansion<'a> {
    product: Product<'a>,
    images: Images,
    generators: Vec<Generator>,
    elements: Vec<Element>,
    ranks: Vec<u32>,
    /// For each rank, the generator that starts its least word, and the rank of the rest.
    steps: Vec<(u32, u32)>,
    quantity: Quantity,
    values: Vec<u8>,
}

impl<'a> Plan<'a> {
    /// The plan that frees these atoms of a candidate.
    pub(super) fn new(candidate: &'a Candidate, atoms: Atoms<'a>, freed: &'a [Freed]) -> Self {
        Self { base: &candidate.monoid, quantity: candidate.quantity, atoms, freed }
    }

    pub(super) fn carry_out(self, images: Images, context: &Context) -> Result<Candidate, Stop> {
        self.with_expansion(images, context, |expansion, context| expansion.reduce(context))
    }

    /// The same, unless the candidate would not give this word this value.
    pub(super) fn carry_out_if(
        self,
        images: Images,
        word: &[Atom],
        value: u8,
        context: &Context,
    ) -> Result<Option<Candidate>, Stop> {
        self.with_expansion(images, context, |mut expansion, context| {
            let images = word.iter().map(|&atom| expansion.images[self.atoms.place(atom)]);
            let rank =
                expansion.rank(images.fold(IDENTITY, |all, image| expansion.product.times(all, image)));
            expansion.judge(rank + 1, context)?;
            (expansion.values[rank] == value).then(|| expansion.reduce(context)).transpose()
        })
    }

    fn with_expansion<T>(
        self,
        mut images: Images,
        context: &Context,
        finish: impl FnOnce(Expansion<'_>, &Context) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let cycles: Vec<Cycle> = self.freed.iter().map(|freed| freed.cycle).collect();
        let counted = cycles.iter().fold(1usize, |order, cycle| order.saturating_mul(cycle.len()));
        if counted >= MAX_ORDER {
            return Err(too_large());
        }
        let bytes = counted.saturating_mul(2 * counted + 64 * self.base.order());
        context.check_memory(bytes)?;
        let (counters, free) = Monoid::of_cycles(&cycles, context)?;
        let product = Product::new(self.base, &counters);
        for (freed, generator) in self.freed.iter().zip(free) {
            freed
                .atoms
                .iter()
                .for_each(|&atom| images[self.atoms.place(atom)] = product.of_second(generator));
        }
        finish(Expansion::new(product, images, self, context)?, &context.without_memory(bytes))
    }
}

pub(super) fn too_large() -> Stop {
    Stop::Beyond("the quotient would have more than 65,536 elements".to_owned())
}

impl<'a> Expansion<'a> {
    fn new(product: Product<'a>, images: Images, plan: Plan<'_>, context: &Context) -> Result<Self, Stop> {
        let Plan { atoms, quantity, .. } = plan;
        let mut finder = OptionFinder::new(atoms.ladders, product);
        let (mut elements, mut steps, mut generators) = (vec![IDENTITY], vec![(0, 0)], Vec::new());
        let mut ranks = vec![UNSEEN; product.bound()];
        ranks[IDENTITY as usize] = 0;
        for (atom, &place) in (0..).zip(atoms.places) {
            let image = images[place];
            if ranks[image as usize] != UNSEEN {
                continue;
            }
            // The list grows while it is read, by the words with one more copy of the atom.
            let mut rest = 0;
            while let Some(&element) = elements.get(rest) {
                let next = product.times(image, element);
                if ranks[next as usize] == UNSEEN {
                    ranks[next as usize] = elements.len() as u32;
                    elements.push(next);
                    steps.push((generators.len() as u32, rest as u32));
                }
                rest += 1;
            }
            generators.push(Generator { atom, image, options: finder.of(place, &images, context)? });
            context.spend(elements.len() as u64)?;
        }
        Ok(Self { product, images, generators, elements, ranks, steps, quantity, values: vec![1] })
    }

    #[inline]
    fn rank(&self, element: Element) -> usize {
        self.ranks[element as usize] as usize
    }

    /// Finds the values of the ranks below `end`. The options of a least word have lower ranks.
    fn judge(&mut self, end: usize, context: &Context) -> Result<(), Stop> {
        for rank in self.values.len()..end {
            let value = value_above(self.option_values(rank), self.quantity);
            if value > MAX_VALUE {
                return Err(Stop::Beyond(format!("a quotient tells misère values only up to {MAX_VALUE}")));
            } else if rank % 256 == 0 {
                context.spend(256 * 24)?;
            }
            self.values.push(value);
        }
        Ok(())
    }

    /// The set of the values of the options of a least word. For outcomes, it ends at the first 0.
    fn option_values(&self, mut rank: usize) -> u128 {
        let (mut before, mut previous, mut values) = (IDENTITY, None, 0);
        while rank > 0 {
            let (number, rest) = self.steps[rank];
            let Generator { image, options, .. } = &self.generators[number as usize];
            if previous.replace(number) != Some(number) {
                let others = self.product.times(before, self.elements[rest as usize]);
                for &option in options {
                    values |= 1 << self.values[self.rank(self.product.times(option, others))];
                    if values & 1 == 1 && self.quantity == Quantity::Outcomes {
                        return values;
                    }
                }
            }
            (before, rank) = (self.product.times(*image, before), rest as usize);
        }
        values
    }

    /// The class of each rank, numbered as they first occur. This is Moore's minimisation of an automaton. Since the
    /// generators commute, a partition that one of them respects stays so when it is refined for the next.
    fn classes(&self, context: &Context) -> Result<Vec<u32>, Stop> {
        let mut numbers = hashbrown::HashMap::new();
        let number = |numbers: &mut hashbrown::HashMap<u64, u32>, key: u64| {
            let fresh = numbers.len() as u32;
            *numbers.entry(key).or_insert(fresh)
        };
        let mut classes: Vec<u32> =
            self.values.iter().map(|&value| number(&mut numbers, value.into())).collect();
        let mut count = numbers.len();
        for &Generator { image, .. } in &self.generators {
            let next = |&element: &Element| self.ranks[self.product.times(image, element) as usize];
            let action: Vec<u32> = self.elements.iter().map(next).collect();
            loop {
                context.spend(2 * classes.len() as u64)?;
                numbers.clear();
                let split = |(&class, &next): (&u32, &u32)| {
                    number(&mut numbers, u64::from(class) << 32 | u64::from(classes[next as usize]))
                };
                classes = classes.iter().zip(&action).map(split).collect();
                if std::mem::replace(&mut count, numbers.len()) == count {
                    break;
                } else if count > MAX_ORDER {
                    return Err(too_large());
                }
            }
        }
        Ok(classes)
    }

    fn reduce(mut self, context: &Context) -> Result<Candidate, Stop> {
        self.judge(self.elements.len(), context)?;
        let classes = self.classes(context)?;
        let mut least = Vec::new();
        for (rank, &class) in classes.iter().enumerate() {
            if class as usize == least.len() {
                least.push(rank);
            }
        }
        let values: Vec<u8> = least.iter().map(|&rank| self.values[rank]).collect();
        context.check_memory(Candidate::bytes_for(&values, self.quantity))?;
        let class = |element: Element| classes[self.rank(element)];
        let action = |generator: &Generator| -> Vec<u16> {
            least
                .iter()
                .map(|&rank| class(self.product.times(generator.image, self.elements[rank])) as u16)
                .collect()
        };
        let actions: Vec<Vec<u16>> = self.generators.iter().map(action).collect();
        let steps = || {
            least[1..]
                .iter()
                .map(|&rank| self.steps[rank])
                .map(|(number, rest)| (number as usize, classes[rest as usize]))
        };
        let monoid = Monoid::from_steps(steps().map(|(number, rest)| (rest, &actions[number][..])), context)?;
        let steps = steps().map(|(number, rest)| Step { atom: self.generators[number].atom, rest }).collect();
        let images = self.images.0.iter().map(|ladder| ladder.iter().map(|&image| class(image)).collect());
        Candidate::new(monoid, self.quantity, values, steps, Images(images.collect()), context)
    }
}
