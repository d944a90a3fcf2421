//! Every game in the notation passes the conformance suite on random small positions.

use bouton::{Position, conformance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `rules` with up to `most` numbers from a range.
fn with_numbers(
    rules: impl Strategy<Value = String> + 'static,
    numbers: std::ops::Range<u32>,
    most: usize,
) -> BoxedStrategy<String> {
    let written = |(rules, numbers): (String, Vec<u32>)| {
        numbers.iter().fold(rules, |text, number| format!("{text} {number}"))
    };
    (rules, prop::collection::vec(numbers, 1..=most)).prop_map(written).boxed()
}

fn named(name: &str) -> Just<String> {
    Just(name.to_owned())
}

fn heap_game(largest: u32, most: usize) -> BoxedStrategy<String> {
    let rules = prop_oneof![named("nim"), named("mnim"), (1..6u32).prop_map(|most| format!("bachet:{most}"))];
    with_numbers(rules, 0..largest + 1, most)
}

fn table_game(largest: u32, most: usize) -> BoxedStrategy<String> {
    let rules = prop_oneof![
        "(subtract|allbut):[1-7](,[1-7]){0,3}",
        "subtract:(squares|primes|fibonacci|powers-of-2)",
        "(0|0|4|4!)\\.([0-7]!?){1,3}",
        "[048C][!?]?\\.([0-9A-F][!?]?){1,2}(\\[[0-9A-F]{1,2}\\])?",
        "0\\.[03]{0,3}\\[[37]\\]",
        "kayles|dawsons-kayles|dawsons-chess|officers|grundy|treblecross|mnim:[1-4]",
    ];
    with_numbers(rules, 0..largest + 1, most)
}

fn variable_limit(largest: u32, most: usize) -> BoxedStrategy<String> {
    let formulas = [
        "last",
        "2*last",
        "3*last",
        "3*last/2",
        "last+2",
        "2*last-1",
        "last-1",
        "last/2",
        "last^2",
        "5-last",
        "12/last",
        "3",
        "turn",
        "2*turn-1",
        "turn/2+1",
        "turn/3",
        "2^(turn-1)",
        "turn^2",
        "min(turn,3)",
        "4-turn",
        "last+turn",
        "max(last,turn)-1",
    ];
    let game = with_numbers(
        prop::sample::select(formulas.to_vec()).prop_map(|formula| format!("bachet:{formula}")),
        0..largest + 1,
        most,
    );
    (game, "( first=([0-5]|all)| last=[1-4])?( turn=[1-4])?")
        .prop_map(|(game, settings)| game + &settings)
        .boxed()
}

fn variant(largest: u32) -> BoxedStrategy<String> {
    let wythoff = (0..=2 * largest, 0..=2 * largest).prop_map(|(a, b)| format!("wythoff {a} {b}"));
    prop_oneof![wythoff, with_numbers("moore:[1-3]|staircase", 0..largest + 1, 4)].boxed()
}

/// Two consecutive numbers make the gcd 1.
fn sylver(largest: u32) -> BoxedStrategy<String> {
    with_numbers((2..largest).prop_map(|least| format!("sylver {least} {}", least + 1)), 3..3 * largest, 3)
}

fn chomp(longest: u32, most: usize) -> BoxedStrategy<String> {
    let written = |mut rows: Vec<u32>| {
        rows.sort_unstable();
        rows.iter().rev().fold("chomp".to_owned(), |text, row| format!("{text} {row}"))
    };
    prop::collection::vec(1..=longest, 1..=most).prop_map(written).boxed()
}

fn check(text: &str) -> Result<(), TestCaseError> {
    let position: Position = text.parse().map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
    conformance::check_notation(&position)
        .and_then(|()| conformance::check(&position))
        .map_err(TestCaseError::fail)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn heap_games(text in prop_oneof![heap_game(6, 3), heap_game(2, 5), heap_game(11, 1)]) {
        check(&text)?;
    }

    #[test]
    fn games_with_tables(text in prop_oneof![table_game(6, 2), table_game(12, 1)]) {
        check(&text)?;
    }

    #[test]
    fn variable_limits(text in prop_oneof![1 => variable_limit(5, 3), 3 => variable_limit(30, 1)]) {
        check(&text)?;
    }

    #[test]
    fn relatives_of_nim(text in variant(4)) {
        check(&text)?;
    }

    #[test]
    fn sums_of_any_two(parts in prop::collection::vec(prop_oneof![heap_game(3, 1), table_game(7, 1), variable_limit(5, 1), variant(2), chomp(3, 3), "sprouts [0-2]"], 2)) {
        check(&parts.join(" + "))?;
    }

    #[test]
    fn chomp_boards(text in prop_oneof![chomp(6, 6), chomp(12, 3), chomp(3, 10)]) {
        check(&text)?;
    }

    #[test]
    fn sylver_coinage(text in sylver(8)) {
        check(&text)?;
    }

    #[test]
    fn sums(parts in prop::collection::vec(prop_oneof![4 => heap_game(3, 2), 1 => sylver(5)], 2..4)) {
        check(&parts.join(" + "))?;
    }
}
