//! A quotient in writing: letters for its generators, a shortest word for each element, and the relations between words.

use hashbrown::HashSet;
use itertools::Itertools;

use super::candidate::Candidate;
use super::monoid::{Element, IDENTITY, Monoid};

/// Relations that follow from the others are looked for only among so few, since a long list stays long.
const MAX_THINNED: usize = 80;
/// The words that are tried in deriving one relation. More would drop a few more.
const MAX_TRIED: usize = 100;

/// Generators by their places, in ascending order.
type Word = Vec<u16>;

pub(crate) struct Presentation {
    pub generators: Vec<Element>,
    /// For each element, the first of its shortest words.
    words: Vec<Word>,
    /// Pairs of equal words, from which all other equalities follow.
    relations: Vec<[Word; 2]>,
}

impl Presentation {
    pub(crate) fn of(quotient: &Candidate) -> Self {
        let (monoid, mut generators) = (&quotient.monoid, quotient.generators().collect_vec());
        for place in (0..generators.len()).rev() {
            let generator = generators.remove(place);
            if !monoid.generated_by(&generators).contains(generator as usize) {
                generators.insert(place, generator);
            }
        }
        let (words, mut relations) = rewriting_system(monoid, &generators);
        if relations.len() <= MAX_THINNED {
            for place in (0..relations.len()).rev() {
                let relation = relations.remove(place);
                if !follows(&relation, &relations) {
                    relations.insert(place, relation);
                }
            }
        }
        relations.sort_by(|[one, _], [other, _]| one.iter().rev().cmp(other.iter().rev()));
        Self { generators, words, relations }
    }

    /// An element as a word, such as `ab^2c`. The identity is `1`.
    pub(crate) fn name(&self, element: Element) -> String {
        write(&self.words[element as usize])
    }

    /// The names of some elements, shortest first.
    pub(crate) fn names(&self, elements: impl Iterator<Item = Element>) -> Vec<String> {
        let words = elements.map(|element| &self.words[element as usize]);
        words.sorted_by_key(|word| (word.len(), *word)).map(|word| write(word)).collect()
    }

    pub(crate) fn relations(&self) -> impl ExactSizeIterator<Item = [String; 2]> {
        self.relations.iter().map(|sides| sides.each_ref().map(|side| write(side)))
    }
}

fn write(word: &[u16]) -> String {
    let power = |(exponent, &place): (usize, &u16)| {
        let letter = ('a'..='z')
            .chain('A'..='Z')
            .nth(place.into())
            .map_or_else(|| format!("[{}]", place + 1), String::from);
        if exponent == 1 { letter } else { format!("{letter}^{exponent}") }
    };
    if word.is_empty() { "1".to_owned() } else { word.iter().dedup_with_count().map(power).collect() }
}

/// The first shortest word of each element, and a relation for each other word whose proper parts are all such words.
fn rewriting_system(monoid: &Monoid, generators: &[Element]) -> (Vec<Word>, Vec<[Word; 2]>) {
    let mut words: Vec<Option<Word>> = vec![None; monoid.order()];
    words[IDENTITY as usize] = Some(Word::new());
    let (mut waiting, mut relations) =
        (std::collections::VecDeque::from([(IDENTITY, Word::new())]), Vec::new());
    while let Some((element, word)) = waiting.pop_front() {
        for place in word.last().copied().unwrap_or(0)..generators.len() as u16 {
            let (product, longer) =
                (monoid.times(element, generators[usize::from(place)]), [&word[..], &[place]].concat());
            let is_first_without = |left_out: usize| {
                let rest = || longer[..left_out].iter().chain(&longer[left_out + 1..]);
                let image = monoid.product(rest().map(|&place| generators[usize::from(place)]));
                words[image as usize].as_ref().is_some_and(|first| first.iter().eq(rest()))
            };
            match &words[product as usize] {
                Some(first) if (0..word.len()).all(is_first_without) => {
                    relations.push([longer, first.clone()])
                }
                Some(_) => {}
                None => {
                    words[product as usize] = Some(longer.clone());
                    waiting.push_back((product, longer));
                }
            }
        }
    }
    (words.into_iter().map(Option::unwrap_or_default).collect(), relations)
}

/// Whether a short search turns one side of a relation into the other, by these others.
fn follows([start, goal]: &[Word; 2], others: &[[Word; 2]]) -> bool {
    let (mut waiting, mut seen) = (std::collections::VecDeque::from([start.clone()]), HashSet::new());
    while let Some(word) = waiting.pop_front().filter(|_| seen.len() < MAX_TRIED) {
        if !seen.insert(word.clone()) {
            continue;
        }
        let both_ways = others.iter().flat_map(|[left, right]| [(left, right), (right, left)]);
        // Putting in a word that equals 1 is always possible, and seldom helps.
        for next in
            both_ways.filter(|(old, _)| !old.is_empty()).filter_map(|(old, new)| replaced(&word, old, new))
        {
            if next == *goal {
                return true;
            }
            waiting.push_back(next);
        }
    }
    false
}

/// The word with `new` in place of `old`, if it has that part.
fn replaced(word: &[u16], old: &[u16], new: &[u16]) -> Option<Word> {
    let mut letters = word.iter();
    if !old.iter().all(|wanted| letters.any(|letter| letter == wanted)) {
        return None;
    }
    let mut old = old.iter().peekable();
    Some(word.iter().filter(|letter| old.next_if_eq(letter).is_none()).merge(new).copied().collect())
}
