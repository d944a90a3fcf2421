//! Sylver Coinage against published results, and at the edges of its size.

use std::time::Duration;

use bouton::{Context, Method, Outcome, Position, Question, Stop, Wanted};

use crate::support::{ask, names, solve};

fn assert_outcomes(positions: &[&str], outcome: Outcome) {
    for numbers in positions {
        assert_eq!(solve(&format!("sylver {numbers}"), Wanted::None).outcome, outcome, "{numbers}");
    }
}

/// Blok's tables, as given by HooveSec/sylver-coinage.
#[test]
fn bloks_tables() {
    assert_outcomes(
        &[
            "6 7 16",
            "9 10 16",
            "6 7 16 23",
            "6 9 13 16",
            "6 11 14 15",
            "7 9 12 15",
            "8 9 12 15",
            "8 11 14 15",
            "9 10 14 15",
            "10 11 12 15",
            "10 11 14 15",
            "10 13 14 15",
            "7 10 11 12 16",
            "7 10 12 13 16",
            "7 11 12 15 16",
            "9 10 13 14 16",
            "9 11 12 13 16",
            "9 11 12 15 16",
            "9 12 13 14 16",
        ],
        Outcome::P,
    );
    assert_outcomes(
        &[
            "6 7 15", "6 7 22", "6 7 29", "6 9 16", "6 11 15", "6 13 15", "7 9 15", "7 11 15", "8 13 15",
            "9 14 16", "11 12 15", "11 13 16", "11 14 16", "13 14 15", "13 15 16",
        ],
        Outcome::N,
    );
}

/// From the campaign on the opening 16 in rudi-cilibrasi/sylver-coinage.
#[test]
fn cilibrasis_positions() {
    assert_outcomes(
        &[
            "10 16 23 44",
            "12 16 19 26 46",
            "13 16 53 86 88",
            "16 17 26 41 44",
            "16 20 26 70 77",
            "8 26 46 91",
        ],
        Outcome::P,
    );
    assert_outcomes(&["11 16 26 46", "13 16 46 82", "13 16 70 82 88"], Outcome::N);
}

/// The same source.
#[test]
#[ignore = "slow"]
fn cilibrasis_large_positions() {
    assert_outcomes(
        &["16 26 33 62 89 102", "16 20 34 58 291", "16 21 156", "16 26 62 85 98 134"],
        Outcome::P,
    );
    assert_eq!(names(&solve("sylver 17 19", Wanted::Least)), ["65"]);
}

/// The same source. They take minutes.
#[test]
#[ignore = "slow"]
fn cilibrasis_largest_positions() {
    assert_outcomes(&["16 37 62", "16 26 82 88 701"], Outcome::P);
}

/// Each is confirmed by the plain search of the conformance suite or by the yardstick.
#[test]
fn winning_moves_of_coprime_pairs() {
    let pairs: [(&str, &[&str]); 6] = [
        ("5 7", &["8"]),
        ("4 5", &["11"]),
        ("5 9", &["31"]),
        ("7 11", &["24", "34"]),
        ("10 11", &["24", "28", "47"]),
        ("11 12", &["49"]),
    ];
    for (pair, moves) in pairs {
        let answer = solve(&format!("sylver {pair}"), Wanted::All);
        assert_eq!((names(&answer), answer.complete), (moves.to_vec(), true), "{pair}");
    }
    assert_eq!(names(&solve("sylver 14 19", Wanted::Least)), ["59"]);
    assert_eq!(names(&solve("sylver 17 18", Wanted::Least)), ["5"]);
}

/// OEIS A046671.
#[test]
fn grundy_values_of_three_and_n() {
    for (n, value) in [(4, 2u8), (7, 4), (10, 7), (13, 9)] {
        assert_eq!(
            ask(&format!("sylver 3 {n}"), Question::default().with_grundy(true)).grundy,
            Some(value.into())
        );
    }
}

#[test]
fn redundant_and_unordered_numbers_are_dropped() {
    for (text, canonical) in [
        ("sylver 14 7 12 5 5", "sylver 5 7"),
        ("sylver 5 7 10^1000", "sylver 5 7"),
        ("sylver 2..100000", "sylver 2 3"),
        ("sylver 12 8 20 4 6", "sylver 4 6"),
        ("sylver 1000000007 1000000009 3000000023 10^30", "sylver 1000000007 1000000009"),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), canonical);
    }
}

#[test]
fn an_ender_of_any_size_is_won_without_search() {
    for numbers in [
        "101 103",
        "1000000007 1000000009",
        "10^40 10^40+1",
        "6 10 10^30+1",
        "2000000014 2000000018 3000000023",
    ] {
        let answer = solve(&format!("sylver {numbers}"), Wanted::None);
        assert_eq!(
            (answer.outcome, answer.stats.method, answer.stopped),
            (Outcome::N, Method::Theorem, None)
        );
    }
    let unasked = solve("sylver 1000000007 1000000009", Wanted::Cheap);
    assert_eq!((unasked.outcome, unasked.complete, unasked.stopped), (Outcome::N, false, None));
}

#[test]
fn a_small_win_is_found_in_a_position_of_any_size() {
    assert_eq!(names(&solve("sylver 3 10^30", Wanted::Least)), ["2"]);
    assert_eq!(names(&solve("sylver 2 10^30+1", Wanted::Cheap)), ["3"]);
    assert_eq!(names(&solve("sylver 3 3001 3002", Wanted::All)), ["2"]);
}

#[test]
fn a_wide_position_agrees_with_its_grundy_search() {
    for text in ["sylver 34..67", "sylver 4 1030 1031 1033"] {
        let direct = solve(text, Wanted::Least);
        let Some(win) = direct.winning_moves.first() else {
            assert_eq!(direct.outcome, Outcome::P);
            continue;
        };
        assert_eq!(solve(&format!("{} + nim 0", win.to), Wanted::All).outcome, Outcome::P, "{text}");
    }
}

#[test]
fn a_limit_leaves_what_is_known() {
    let brief = || Context::default().with_time(Duration::from_millis(50));
    let all = Question::default().with_moves(Wanted::All);
    let ender = "sylver 101 103".parse::<Position>().unwrap().solve(&all, &brief()).unwrap();
    assert_eq!((ender.outcome, ender.complete, ender.stopped), (Outcome::N, false, Some(Stop::Time)));
    let other = "sylver 16 37 62".parse::<Position>().unwrap().solve(&all, &brief().with_threads(2)).unwrap();
    assert_eq!((other.outcome, other.grundy, other.stopped), (Outcome::Unknown, None, Some(Stop::Time)));

    let small = Context::default().with_memory(1 << 20);
    let value = "sylver 14 19"
        .parse::<Position>()
        .unwrap()
        .solve(&all.with_moves(Wanted::None).with_grundy(true), &small)
        .unwrap();
    assert_eq!((value.outcome, value.grundy, value.stopped), (Outcome::N, None, Some(Stop::Memory)));
}

#[test]
fn a_sum_needs_only_the_outcome_of_a_part_beside_a_p_position() {
    let beside_nothing = solve("nim 5 5 + sylver 101 103", Wanted::None);
    assert_eq!(beside_nothing.outcome, Outcome::N);
    let lost_part = solve("sylver 16 23 36 + nim 6", Wanted::Cheap);
    assert_eq!((names(&lost_part), lost_part.grundy.clone()), (vec!["part 2: 6"], Some(6u8.into())));
}
