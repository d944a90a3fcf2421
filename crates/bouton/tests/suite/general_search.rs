//! Games defined outside the crate by their rules alone.

use std::fmt::{self, Display};

use bouton::{Context, Convention, Game, Outcome, Position, Question, Stop, Wanted, conformance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Rows of pins, where a move knocks down one pin or two neighbours. Its misère play is wild.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pins(Vec<u32>);

impl Display for Pins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pins {:?}", self.0)
    }
}

impl Game for Pins {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        let hits = self.0.iter().enumerate().flat_map(|(row, &pins)| {
            (1..=pins.min(2))
                .flat_map(move |down| (0..=pins - down).map(move |left| (row, left, pins - down - left)))
        });
        hits.map(|(row, left, right)| {
            let mut rows = self.0.clone();
            rows.splice(row..=row, [left, right].into_iter().filter(|&pins| pins > 0));
            (format!("{row}:{left}:{right}"), Self(rows))
        })
    }

    fn components(&self) -> Vec<Self> {
        self.0.iter().map(|&pins| Self(vec![pins])).collect()
    }
}

/// Counts down by one or two, or up by `rise` from 1.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown {
    left: u32,
    rise: u32,
}

impl Display for Countdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "countdown {}", self.left)
    }
}

impl Game for Countdown {
    type Move = u32;

    fn moves(&self) -> impl Iterator<Item = (u32, Self)> {
        let up = (self.left == 1 && self.rise > 0).then_some(1 + self.rise);
        let down = [2, 1].into_iter().filter_map(|step| self.left.checked_sub(step));
        down.chain(up).map(|left| (left, Self { left, ..*self }))
    }
}

fn solve(game: impl Game, convention: Convention, context: &Context) -> bouton::Answer {
    let question = Question::default().with_convention(convention).with_grundy(true).with_moves(Wanted::One);
    Position::new(game).solve(&question, context).unwrap()
}

/// Kayles: OEIS A002186, and its misère values as CGSuite gives them.
#[test]
fn published_values_of_kayles() {
    let values = |convention| -> Vec<u32> {
        let value = |pins| {
            solve(Pins(vec![pins]), convention, &Context::default()).grundy.unwrap().try_into().unwrap()
        };
        (0..=20).map(value).collect()
    };
    assert_eq!(values(Convention::Normal), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1]);
    assert_eq!(values(Convention::Misere), [1, 0, 2, 3, 0, 1, 3, 2, 1, 0, 2, 4, 0, 1, 2, 5, 1, 6, 3, 2, 0]);
}

#[test]
fn a_long_game_does_not_overflow_the_stack() {
    let game = Countdown { left: 300_001, rise: 0 };
    assert_eq!(solve(game.clone(), Convention::Normal, &Context::default()).outcome, Outcome::N);
    assert_eq!(solve(game, Convention::Misere, &Context::default()).outcome, Outcome::P);
}

#[test]
fn a_cycle_is_reported() {
    let answer = solve(Countdown { left: 9, rise: 3 }, Convention::Normal, &Context::default());
    assert_eq!(answer.outcome, Outcome::Unknown);
    assert!(answer.reason.contains("play can return to"), "{}", answer.reason);
}

#[test]
fn search_keeps_to_its_memory() {
    for convention in [Convention::Normal, Convention::Misere] {
        let answer =
            solve(Countdown { left: 300_000, rise: 0 }, convention, &Context::default().with_memory(1 << 20));
        assert_eq!((answer.outcome, answer.stopped), (Outcome::Unknown, Some(Stop::Memory)));
    }
}

#[test]
fn a_tame_part_adds_to_a_huge_heap_in_misere_play() {
    let sum = Position::sum([Position::new(Pins(vec![3])), "nim 10^30".parse().unwrap()]).unwrap();
    let answer = solve(sum, Convention::Misere, &Context::default());
    assert_eq!(answer.winning_moves[0].to, "pins [3] + nim 3");
}

#[test]
fn the_suite_catches_a_false_claim() {
    /// Claims that any heap falls into single counters.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Liar(u32);
    impl Display for Liar {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(f)
        }
    }
    impl Game for Liar {
        type Move = u32;
        fn moves(&self) -> impl Iterator<Item = (u32, Self)> {
            (0..self.0).map(|left| (left, Self(left)))
        }
        fn components(&self) -> Vec<Self> {
            vec![Self(1); self.0 as usize]
        }
    }
    assert!(conformance::check(&Position::new(Liar(2))).unwrap_err().contains("outcome"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn outside_games_conform_alone_and_in_sums(rows in prop::collection::vec(1..7u32, 1..3), heap in 0..5u32) {
        let pins = Position::new(Pins(rows));
        conformance::check(&pins).map_err(TestCaseError::fail)?;
        let sum = Position::sum([format!("nim {heap}").parse().unwrap(), pins]).unwrap();
        conformance::check(&sum).map_err(TestCaseError::fail)?;
    }
}
