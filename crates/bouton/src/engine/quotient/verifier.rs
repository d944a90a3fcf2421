//! Finds the least word about which a candidate is wrong.
//!
//! A candidate is right if two rules hold for each *target* value. No move joins two words that it gives the target, and
//! every word that it gives a greater value has a move to the target, unless the word has no move at all. For outcomes
//! the only target is 0, and a move to it is a winning move. The least word that breaks a rule has the wrong value.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::candidate::Candidate;
use super::ladder::{Atom, Word};
use super::monoid::{Element, IDENTITY, MAX_ORDER};
use crate::engine::{Context, Meter};
use crate::model::Stop;

/// All that the two rules for one target need to know of an atom that has a move.
#[derive(Clone)]
pub(super) struct Kind {
    atom: Atom,
    pub image: Element,
    target: u8,
    /// The images of the sums beside which the atom *wins*, by having a move to the target.
    wins_beside: FixedBitSet,
}

/// For each element, those that one fixed element multiplies into it, in ascending order.
struct Preimages {
    starts: Vec<u32>,
    elements: Vec<u16>,
}

impl Preimages {
    fn new(row: &[u16]) -> Self {
        let mut starts = vec![0; row.len() + 1];
        row.iter().for_each(|&product| starts[usize::from(product)] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut elements = vec![0; row.len()];
        for (element, &product) in row.iter().enumerate().rev() {
            starts[usize::from(product)] -= 1;
            elements[starts[usize::from(product)] as usize] = element as u16;
        }
        Self { starts, elements }
    }

    #[inline]
    fn of(&self, product: u16) -> &[u16] {
        let product = usize::from(product);
        &self.elements[self.starts[product] as usize..self.starts[product + 1] as usize]
    }
}

/// The kinds of the atoms of one candidate, for one target.
#[derive(Default)]
pub(super) struct Verifier {
    target: u8,
    /// By ascending atom. Each is taken to win beside whatever an earlier one with its image does not, since that one
    /// could then take its place in a word without a winning move.
    kinds: Vec<Kind>,
    /// For each image, the sums beside which all its atoms have a winning move.
    common_wins: HashMap<Element, FixedBitSet>,
    preimages: HashMap<Element, Preimages>,
}

impl Kind {
    pub(super) fn new(
        atom: Atom,
        image: Element,
        options: &[Element],
        target: u8,
        candidate: &Candidate,
    ) -> Self {
        let mut wins_beside = FixedBitSet::with_capacity(candidate.monoid.order());
        options.iter().for_each(|&option| wins_beside.union_with(candidate.complement(option, target)));
        Self { atom, image, target, wins_beside }
    }

    /// Whether the first rule would hold if the atom had this image.
    pub(super) fn allows(&self, image: Element, candidate: &Candidate) -> bool {
        self.wins_beside.is_disjoint(candidate.complement(image, self.target))
    }

    /// The least word that breaks the first rule by a move in this atom.
    pub(super) fn least_clash(&self, candidate: &Candidate) -> Option<Word> {
        let others = self.wins_beside.intersection(candidate.complement(self.image, self.target)).next()?;
        let mut word = candidate.least_word(others as Element);
        word.insert(word.partition_point(|&atom| atom > self.atom), self.atom);
        Some(word)
    }
}

impl Verifier {
    pub(super) fn new(target: u8) -> Self {
        Self { target, ..Self::default() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.kinds
            .first()
            .map_or(0, |kind| kind.wins_beside.len() * (self.kinds.len() / 4 + 6 * self.preimages.len()))
    }

    /// Whether earlier atoms could take the place of one like this in every word without a winning move.
    pub(super) fn has_stand_ins(&self, image: Element, kind: &Kind) -> bool {
        self.common_wins.get(&image).is_some_and(|common| common.is_subset(&kind.wins_beside))
    }

    /// Takes in the next atom that has a move.
    pub(super) fn push(&mut self, mut kind: Kind, candidate: &Candidate) -> Result<(), Stop> {
        if self.has_stand_ins(kind.image, &kind) {
            return Ok(());
        } else if self.kinds.len() + 1 == MAX_ORDER {
            return Err(Stop::Beyond("there are more than 65,535 kinds of heap".to_owned()));
        }
        let mut common = kind.wins_beside.clone();
        if let Some(mut earlier) = self.common_wins.remove(&kind.image) {
            common.intersect_with(&earlier);
            earlier.toggle_range(..);
            kind.wins_beside.union_with(&earlier);
        }
        self.common_wins.insert(kind.image, common);
        self.preimages.entry(kind.image).or_insert_with(|| Preimages::new(candidate.monoid.row(kind.image)));
        self.kinds.push(kind);
        Ok(())
    }

    /// Lets the first atom with each image stand for all. A search then finds a word without a winning move just if
    /// there is one, but no longer tells which.
    pub(super) fn merge(&mut self) {
        let mut common_wins = self.common_wins.clone();
        self.kinds.retain_mut(|kind| {
            common_wins.remove(&kind.image).map(|common| kind.wins_beside = common).is_some()
        });
    }

    /// Whether the second rule would still hold with one more atom.
    pub(super) fn could_admit(
        &mut self,
        kind: &Kind,
        candidate: &Candidate,
        context: &Context,
    ) -> Result<bool, Stop> {
        let (kinds, common) = (self.kinds.len(), self.common_wins.get(&kind.image).cloned());
        self.push(kind.clone(), candidate)?;
        let failure = self.least_unreached(candidate, kind.atom, None, context);
        self.kinds.truncate(kinds);
        self.common_wins.remove(&kind.image);
        self.common_wins.extend(common.map(|common| (kind.image, common)));
        Ok(failure?.is_none())
    }

    /// The least word that breaks the second rule, among those that start with `first` or a later atom. Words from
    /// `bound` on are not looked at.
    pub(super) fn least_unreached(
        &self,
        candidate: &Candidate,
        first: Atom,
        bound: Option<&[Atom]>,
        context: &Context,
    ) -> Result<Option<Word>, Stop> {
        let order = candidate.monoid.order();
        context.spend((order as u64).pow(2) / 64)?;
        let skipped = self.kinds.partition_point(|kind| kind.atom < first) as u16;
        let won = candidate.monoid.elements().filter(|&element| candidate.value(element) > self.target);
        let levels = self
            .kinds
            .iter()
            .map(|kind| (kind, &self.preimages[&kind.image], candidate.reached_by(kind.atom)));
        let mut search = Search {
            candidate,
            levels: &levels.collect::<Vec<_>>(),
            bound,
            tried: vec![0; order * order],
            word: Vec::new(),
            meter: Meter::new(context),
        };
        Ok(search.run(won.map(|element| (element as u16, skipped)).collect())?.then_some(search.word))
    }
}

/// A walk over words in ascending order, which looks for one that has no winning move.
///
/// Whether an atom has a winning move depends only on the image of the others, which is x·z for the images x of the
/// atoms before it and z of those after it. So the walk keeps x, and each z beside which no atom so far can win.
/// What can follow depends only on the pair (x, z), and no kind is tried twice after one pair.
struct Search<'a> {
    candidate: &'a Candidate,
    /// Each kind, with the number of elements that it and the earlier ones generate.
    levels: &'a [(&'a Kind, &'a Preimages, Element)],
    bound: Option<&'a [Atom]>,
    /// For each pair, the number of kinds that have been tried after it.
    tried: Vec<u16>,
    word: Word,
    meter: Meter,
}

/// A word in a [`Search`].
struct Frame {
    image: Element,
    /// Each z, with the number of kinds that need not be tried for it.
    rests: Vec<(u16, u16)>,
    /// The kinds that are still to be tried as the next atom.
    next: std::ops::Range<usize>,
}

impl Search<'_> {
    /// Whether there is such a word, which is then in `self.word`.
    fn run(&mut self, wholes: Vec<(u16, u16)>) -> Result<bool, Stop> {
        let mut stack = vec![self.frame(IDENTITY, wholes, self.levels.len())];
        while let Some(frame) = stack.last_mut() {
            let Some(level) = frame.next.next() else {
                stack.pop();
                self.word.pop();
                continue;
            };
            self.meter.spend(4 + frame.rests.len() as u64)?;
            let (image, rests) = self.extend(frame, level);
            if rests.is_empty() {
                continue;
            }
            self.word.push(self.levels[level].0.atom);
            if self.bound.is_some_and(|bound| self.word[..] >= *bound) {
                return Ok(false);
            } else if rests.iter().any(|&(rest, _)| Element::from(rest) == IDENTITY) {
                return Ok(true);
            }
            stack.push(self.frame(image, rests, level + 1));
        }
        Ok(false)
    }

    fn frame(&self, image: Element, rests: Vec<(u16, u16)>, end: usize) -> Frame {
        let (least, tried) = rests.iter().fold((u16::MAX, u16::MAX), |(least, fewest), &(rest, tried)| {
            (least.min(rest), fewest.min(tried))
        });
        let useless = self.levels.partition_point(|&(_, _, reached)| reached <= least.into());
        Frame { image, rests, next: useless.max(tried.into())..end }
    }

    /// The image and the rests of a word after one more atom.
    fn extend(&mut self, frame: &Frame, level: usize) -> (Element, Vec<(u16, u16)>) {
        let (monoid, (kind, preimages, reached)) = (&self.candidate.monoid, self.levels[level]);
        let (image, row) = (monoid.times(frame.image, kind.image), monoid.row(frame.image));
        let mut rests = Vec::new();
        for &(whole, _) in frame.rests.iter().filter(|&&(_, tried)| usize::from(tried) <= level) {
            for &rest in preimages.of(whole).iter().take_while(|&&rest| Element::from(rest) < reached) {
                let pair = image as usize * monoid.order() + usize::from(rest);
                if kind.wins_beside.contains(row[usize::from(rest)].into())
                    || usize::from(self.tried[pair]) > level
                {
                    continue;
                }
                let tried = std::mem::replace(&mut self.tried[pair], level as u16 + 1);
                rests.push((rest, tried));
            }
        }
        (image, rests)
    }
}
