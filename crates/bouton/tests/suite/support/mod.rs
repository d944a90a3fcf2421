//! Shorthand for asking questions, and brute force.

use std::collections::HashMap;

use bouton::{Answer, BigUint, Context, Convention, Position, Question, Wanted};

pub fn ask(text: &str, question: Question) -> Answer {
    let position: Position = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    position.solve(&question, &Context::default().with_threads(2)).unwrap()
}

pub fn solve(text: &str, moves: Wanted) -> Answer {
    ask(text, Question::default().with_moves(moves))
}

pub fn solve_misere(text: &str, moves: Wanted) -> Answer {
    ask(text, Question::default().with_moves(moves).with_convention(Convention::Misere))
}

pub fn names(answer: &Answer) -> Vec<&str> {
    answer.winning_moves.iter().map(|winning| winning.name.as_str()).collect()
}

pub fn results(answer: &Answer) -> Vec<&str> {
    answer.winning_moves.iter().map(|winning| winning.to.as_str()).collect()
}

pub fn big(numbers: &[u64]) -> Vec<BigUint> {
    numbers.iter().map(|&number| number.into()).collect()
}

/// Sylver Coinage straight from the rules, for positions with gcd 1 and no gap near 256.
#[derive(Default)]
pub struct Brute(HashMap<Vec<usize>, bool>);

impl Brute {
    pub fn gaps(named: &[u64]) -> Vec<usize> {
        named.iter().fold((1..256).collect(), |gaps, &number| Self::after(&gaps, number as usize))
    }

    pub fn after(gaps: &[usize], named: usize) -> Vec<usize> {
        let is_left =
            |gap: usize| (gap % named..=gap).step_by(named).all(|rest| gaps.binary_search(&rest).is_ok());
        gaps.iter().copied().filter(|&gap| is_left(gap)).collect()
    }

    pub fn is_lost(&mut self, gaps: &[usize]) -> bool {
        if let Some(&known) = self.0.get(gaps) {
            return known;
        }
        let lost = !gaps[1..].iter().any(|&named| self.is_lost(&Self::after(gaps, named)));
        self.0.insert(gaps.to_vec(), lost);
        lost
    }
}
