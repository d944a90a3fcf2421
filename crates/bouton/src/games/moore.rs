//! Moore's Nim: take any numbers from at least one and at most k heaps.
//!
//! The player to move loses exactly when, in binary, every column holds a multiple of k+1 ones
//! (Moore, 1910). Misère play differs only where no heap exceeds 1: then it is 1 more than a multiple.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::engine::notation::{Part, TypedMove};
use crate::engine::search::moves_where;
use crate::engine::{Context, Game, Moves, Position, Valuation};
use crate::games::heaps;
use crate::model::scene::{Gesture, Layout, Scene, Token};
use crate::model::{
    Answer, Convention, Error, Goal, Move, Outcome, Question, Stats, Stop, Temper, Value, Wanted,
};
use crate::util::words::{count, listed};

/// The most moves that are tried one by one, times the heaps.
const MAX_TRIED: u64 = 20_000_000;
/// The same, where only the cheap moves are wanted.
const MAX_TRIED_UNASKED: u64 = 500_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Moore {
    most: usize,
    sizes: Vec<BigUint>,
}

pub(crate) fn read(part: &mut Part<'_>) -> Result<Position, Error> {
    let missing = part
        .name
        .error("Moore's Nim needs the most heaps that a move may take from")
        .with_help("as in `moore:2 1 2 3`");
    let text = part.single_parameter()?.ok_or(missing)?;
    let most = text.positive("the most heaps in a move")?.to_u32().filter(|&most| most <= 1_000_000_000);
    let most = most.ok_or_else(|| text.error("the most heaps in a move may be at most 10^9"))? as usize;
    Ok(Position::new(Moore { most, sizes: part.heaps("moore:2 1 2 3")? }))
}

/// The heaps that a move takes from, in ascending order, with the number taken from each.
#[derive(Clone)]
struct Takes(Vec<(usize, BigUint)>);

impl Takes {
    fn object(&self) -> String {
        listed(self.0.iter().map(|(heap, taken)| format!("{taken} from heap {}", heap + 1)), "and")
    }
}

impl Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "take {}", self.object())
    }
}

impl Moore {
    fn after(&self, takes: Takes) -> (Takes, Self) {
        let mut after = self.clone();
        takes.0.iter().for_each(|(heap, taken)| after.sizes[*heap] -= taken);
        (takes, after)
    }

    /// The move after `takes` in dictionary order.
    fn following(&self, Takes(mut takes): Takes) -> Option<Takes> {
        let next_heap = |from: usize| {
            (from..self.sizes.len())
                .find(|&heap| !self.sizes[heap].is_zero())
                .map(|heap| (heap, BigUint::one()))
        };
        let mut next =
            next_heap(takes.last().map_or(0, |(heap, _)| heap + 1)).filter(|_| takes.len() < self.most);
        while next.is_none() {
            let (heap, taken) = takes.pop()?;
            next = if taken < self.sizes[heap] { Some((heap, taken + 1u8)) } else { next_heap(heap + 1) };
        }
        takes.extend(next);
        Some(Takes(takes))
    }

    /// The ones in each binary column, lowest first.
    fn columns(&self) -> Vec<usize> {
        let mut columns = vec![0; self.sizes.iter().map(BigUint::bits).max().unwrap_or(0) as usize];
        for size in &self.sizes {
            (0..size.bits()).for_each(|bit| columns[bit as usize] += usize::from(size.bit(bit)));
        }
        columns
    }

    fn is_lost(&self, convention: Convention) -> bool {
        let columns = self.columns();
        if convention == Convention::Misere && columns.len() <= 1 {
            return columns.first().is_some_and(|ones| ones % (self.most + 1) == 1);
        }
        columns.iter().all(|ones| ones % (self.most + 1) == 0)
    }

    /// Moore's own winning move: from the top column down, lower as few further heaps as will mend it.
    fn constructed(&self, convention: Convention) -> Takes {
        let (mut left, mut lowered) = (self.sizes.clone(), Vec::new());
        let mut is_lowered = vec![false; left.len()];
        let columns = self.columns().len() as u64;
        let mut any_large = false;
        for bit in (0..columns).rev() {
            let ones: Vec<usize> =
                (0..left.len()).filter(|&heap| !is_lowered[heap] && left[heap].bit(bit)).collect();
            let wanted = usize::from(convention == Convention::Misere && bit == 0 && !any_large);
            let excess = (ones.len() + self.most + 1 - wanted) % (self.most + 1);
            let added = (self.most + 1 - excess) % (self.most + 1);
            let removed = if added <= lowered.len() { 0 } else { excess };
            for (at, &heap) in lowered.iter().enumerate() {
                let heap: &mut BigUint = &mut left[heap];
                heap.set_bit(bit, removed == 0 && at < added);
            }
            for &heap in ones.iter().take(removed) {
                left[heap].set_bit(bit, false);
                is_lowered[heap] = true;
                lowered.push(heap);
            }
            any_large |= ones.len() > removed;
        }
        lowered.sort_unstable();
        Takes(lowered.into_iter().map(|heap| (heap, &self.sizes[heap] - &left[heap])).collect())
    }

    /// Whether trying every move takes at most this much work.
    fn has_few_moves(&self, most: u64) -> bool {
        self.count_moves().is_some_and(|moves| moves * self.sizes.len() <= most.into())
    }

    /// The Grundy value where a formula gives it. For k+1 heaps that is Jenkyns and Mayberry's (1980).
    fn formula(&self) -> Option<BigUint> {
        let total: BigUint = self.sizes.iter().sum();
        match self.sizes.len().saturating_sub(self.most) {
            _ if self.most == 1 => Some(self.sizes.iter().fold(BigUint::ZERO, |sum, size| sum ^ size)),
            0 => Some(total),
            1 => {
                let least = self.sizes.iter().min()?;
                let spread = &total - least * self.sizes.len();
                let threshold = &spread * (&spread + 1u8) / 2u8 + 1u8;
                Some(if *least < threshold {
                    total
                } else {
                    (least - &threshold) % (spread + 1u8) + threshold - 1u8
                })
            }
            _ => None,
        }
    }
}

impl Game for Moore {
    type Move = Takes;
    const HAS_OWN_SEARCH: bool = false;

    fn moves(&self) -> impl Iterator<Item = (Takes, Self)> {
        std::iter::successors(self.following(Takes(Vec::new())), |takes| self.following(takes.clone()))
            .map(|takes| self.after(takes))
    }

    fn read_move(&self, text: &str) -> Result<(Move, Self), Error> {
        let mut takes = Vec::new();
        for (index, taken) in TypedMove::read(text)?.into_takes(self.sizes.len())? {
            takes.push((index, heaps::check_take(taken, &self.sizes, index)?));
        }
        if takes.len() > self.most {
            return Err(Error::new(format!("a move takes from at most {} of the heaps", self.most)));
        }
        Ok(self.made(self.after(Takes(takes))))
    }

    fn components(&self) -> Vec<Self> {
        let mut sizes: Vec<BigUint> = self.sizes.iter().filter(|size| !size.is_zero()).cloned().collect();
        sizes.sort_unstable();
        vec![Self { most: self.most, sizes }]
    }

    fn phrase(&self, name: &Takes) -> String {
        format!("taking {}", crate::util::words::shortened(&name.object(), 400))
    }

    fn how_to_move(&self) -> Option<String> {
        Some(format!("take any numbers of counters from up to {} of the heaps", self.most))
    }

    fn scene(&self) -> Option<Scene> {
        let gesture = |(Takes(takes), _)| {
            Gesture::off_ends(&self.sizes, takes.iter().map(|(heap, taken)| (*heap, taken)))
        };
        Scene::new(Layout::Stacked, Scene::rows_of(Token::Counter, &self.sizes)?, self.moves().map(gesture))
    }

    /// The sum of the products of up to k heaps.
    fn count_moves(&self) -> Option<BigUint> {
        let most = self.most.min(self.sizes.len());
        let bits: u64 = self.sizes.iter().map(BigUint::bits).max().unwrap_or(0) * most as u64;
        let mut products = (bits < 1 << 14 && most.saturating_mul(self.sizes.len()) < 1 << 20)
            .then(|| vec![BigUint::ZERO; most + 1])?;
        products[0].set_one();
        for size in &self.sizes {
            for heaps in (1..=most).rev() {
                let more = &products[heaps - 1] * size;
                products[heaps] += more;
            }
        }
        Some(products[1..].iter().sum())
    }

    fn check_searchable(&self) -> Result<(), Stop> {
        let beyond = || {
            Stop::Beyond(
                "no formula gives this Grundy value, and there are too many moves for general search"
                    .to_owned(),
            )
        };
        self.has_few_moves(MAX_TRIED).then_some(()).ok_or_else(beyond)
    }

    fn owned_bytes(&self) -> usize {
        heaps::owned_bytes(&self.sizes)
    }

    fn valuation(
        &self,
        convention: Convention,
        _: &Context,
    ) -> Result<Option<Box<dyn Valuation + '_>>, Stop> {
        Ok(self.formula().filter(|_| convention == Convention::Normal).map(|_| Box::new(self) as _))
    }

    fn verdict(&self, question: &Question, context: &Context) -> Option<Answer> {
        let (convention, modulus, columns) = (question.convention, self.most + 1, self.columns());
        let shown = columns
            .iter()
            .rev()
            .take(64)
            .map(usize::to_string)
            .chain((columns.len() > 64).then(|| "…".to_owned()));
        let reason = if convention == Convention::Misere && columns.len() <= 1 {
            let ones = count(columns.first().map_or(0, |&ones| ones as u64));
            format!(
                "No heap exceeds 1, so in misère play the player to move loses exactly when the number of 1s mod {modulus} is 1. That number is {ones}."
            )
        } else {
            format!(
                "By Moore's theorem, the player to move loses exactly when every binary column of the heaps holds a multiple of \
                 {modulus} ones. From the highest column down, the numbers of ones are {}.",
                if columns.is_empty() { "none".to_owned() } else { shown.collect::<Vec<_>>().join(" ") }
            )
        };
        let mut answer =
            Answer::new(self.to_string(), question, Outcome::from_win(!self.is_lost(convention)), reason);
        let asked = matches!(question.moves, Wanted::All | Wanted::Least);
        if self.has_few_moves(if asked { MAX_TRIED } else { MAX_TRIED_UNASKED }) {
            answer.list(question.moves, moves_where(self, context, |to| Ok(to.is_lost(convention))));
        } else if answer.outcome == Outcome::N {
            let (name, to) = self.after(self.constructed(convention));
            let others = Stop::Skipped("there are too many moves to try them all".to_owned());
            answer.list(question.moves, [Err(others), Ok(self.report(&name, &to))].into_iter());
        }
        if convention == Convention::Normal {
            answer.grundy = answer.grundy.or_else(|| self.formula());
        }
        Some(answer)
    }
}

impl Valuation for &Moore {
    fn value(&self) -> Value {
        Value { grundy: self.formula().unwrap_or_default(), temper: Temper::Wild }
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        if !self.has_few_moves(MAX_TRIED) {
            return Box::new(
                [Err(Stop::Skipped("a part has too many moves to try them all".to_owned()))].into_iter(),
            );
        }
        moves_where(*self, context, move |to| Ok(to.formula().as_ref() == Some(&goal.value)))
    }

    fn explain(&self, _: Convention) -> String {
        "A formula gives the Grundy value.".to_owned()
    }

    fn stats(&self) -> Stats {
        Stats::default()
    }
}

impl Display for Moore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        heaps::write(f, format_args!("moore:{}", self.most), &self.sizes)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_constructed_move_is_legal_and_wins() {
        for (most, sizes) in (1..=4).cartesian_product((0..5).map(|_| 0..7u8).multi_cartesian_product()) {
            let game = Moore { most, sizes: sizes.into_iter().map(BigUint::from).collect() };
            for convention in [Convention::Normal, Convention::Misere] {
                if !game.is_lost(convention) && !game.columns().is_empty() {
                    let (takes, to) = game.after(game.constructed(convention));
                    assert!(
                        (1..=most).contains(&takes.0.len())
                            && takes.0.iter().all(|(_, taken)| !taken.is_zero()),
                        "{game}"
                    );
                    assert!(to.is_lost(convention), "{game} in {convention:?} play");
                }
            }
        }
    }
}
