//! Hints, strategies and published results: what surrounds a verdict of Sylver Coinage without deciding it.

use std::time::Duration;

use bouton::{Answer, Context, Outcome, Position, Question, Wanted, sylver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Brute, names, solve};

fn position(numbers: &[u64]) -> Position {
    format!("sylver {numbers:?}").parse().unwrap()
}

fn hinted(numbers: &[u64], hints: &[Vec<u64>], moves: Wanted) -> Answer {
    let context = Context::default().with_hints(hints.iter().map(|hint| position(hint)));
    position(numbers).solve(&Question::default().with_moves(moves), &context).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 120, ..ProptestConfig::default() })]

    /// Nearly all of these hints are false.
    #[test]
    fn hints_change_no_verdict(
        numbers in prop_oneof![vec(5..16u64, 2..4).prop_map(|more| [more, vec![7, 17]].concat()), (5..12u64).prop_map(|half| vec![8, 4 * half + 2])],
        lines in vec(vec(2..40u64, 1..3), 1..12),
    ) {
        let hints: Vec<Vec<u64>> = lines.iter().map(|line| [&numbers[..], line].concat()).collect();
        let is_finite = numbers[0] != 8 || numbers.len() > 2;
        for moves in [Wanted::One, Wanted::Cheap, Wanted::Least].into_iter().take(if is_finite { 3 } else { 1 }) {
            let (plain, answer) = (hinted(&numbers, &[], moves), hinted(&numbers, &hints, moves));
            prop_assert_eq!(answer.outcome, plain.outcome);
            prop_assert!(moves == Wanted::One || names(&answer) == names(&plain));
            for win in &answer.winning_moves {
                prop_assert_eq!(solve(&win.to, Wanted::None).outcome, Outcome::P);
            }
        }
    }
}

#[test]
fn a_true_hint_is_tried_first() {
    // {10,11} is won by 24, 28 and 47.
    assert_eq!(names(&hinted(&[10, 11], &[vec![10, 11, 47]], Wanted::One)), ["47"]);
    assert_eq!(names(&hinted(&[10, 11], &[vec![10, 11, 47]], Wanted::Least)), ["24"]);
    let [plain, helped] = [&[][..], &[vec![16, 23, 36]]].map(|hints| hinted(&[16, 36], hints, Wanted::One));
    assert_eq!(names(&helped), ["23"]);
    assert!(helped.stats.positions < plain.stats.positions);
}

#[test]
fn the_published_hints_are_positions() {
    let lines = include_str!("../../../../docs/frontier-hints.txt")
        .lines()
        .map(|line| line.split('#').next().unwrap());
    let hints: Vec<Position> =
        lines.filter(|line| !line.is_empty()).map(|line| line.parse().unwrap()).collect();
    assert!(hints.contains(&position(&[16, 38, 72])));
}

#[test]
fn a_strategy_answers_every_move_by_the_rules() {
    let mut brute = Brute::default();
    for numbers in
        [&[2, 3][..], &[4, 5, 11], &[5, 7, 8], &[7, 8, 9, 10, 11, 12, 13], &[6, 7, 16], &[9, 11, 13]]
    {
        let answer = hinted(numbers, &[], Wanted::None);
        assert_eq!(answer.strategy.is_some(), brute.is_lost(&Brute::gaps(numbers)), "{numbers:?}");
        let Some(strategy) = answer.strategy else { continue };
        let moves: Vec<usize> = strategy.refuted.iter().map(|refuted| refuted.named as usize).collect();
        assert_eq!((&moves[..], strategy.others), (&Brute::gaps(numbers)[1..], None));
        for refuted in strategy.refuted {
            let (left, answer) =
                (Brute::gaps(&[numbers, &[refuted.named]].concat()), refuted.answer.unwrap() as usize);
            assert!(left.contains(&answer) && brute.is_lost(&Brute::after(&left, answer)));
        }
    }
    assert!(solve("sylver 4 5 11", Wanted::None).reason.ends_with("2↔3, 6↔7."));
}

#[test]
fn a_family_of_moves_is_named_beside_those_that_are_listed() {
    for (numbers, listed, family) in
        [("7", false, "ender"), ("8 12", false, "4k+1"), ("8 14", true, "ender"), ("8 10 22", true, "odd")]
    {
        let strategy = solve(&format!("sylver {numbers}"), Wanted::None).strategy.unwrap();
        assert!(
            strategy.refuted.is_empty() != listed && strategy.others.unwrap().contains(family),
            "{numbers}"
        );
    }
}

#[test]
fn what_is_published_is_shown_and_decides_nothing() {
    let brief = || Context::default().with_time(Duration::from_millis(20));
    let cases: [(&[u64], &str); 4] = [
        (&[16, 38, 72], "{16,38,72} is P"),
        (&[16, 38], "so 72 wins"),
        (&[16, 38, 72, 106], "so 137 wins"),
        (&[16, 40], "is open"),
    ];
    for (numbers, claim) in cases {
        let answer = position(numbers).solve(&Question::default(), &brief()).unwrap();
        assert!(answer.outcome == Outcome::Unknown && answer.winning_moves.is_empty());
        assert!(
            answer
                .published
                .iter()
                .any(|published| published.claim.contains(claim) && !published.source.is_empty())
        );
        assert!(answer.reason.contains("Published, but not proved here") && answer.reason.contains(claim));
    }
    assert_eq!(solve("sylver 16 23 36", Wanted::None).published, []);
    assert!(
        sylver::replies(16, 38, &brief())
            .unwrap()
            .published
            .iter()
            .any(|published| published.claim.contains("72 wins"))
    );
}
