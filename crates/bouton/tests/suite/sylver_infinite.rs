//! Sylver Coinage with infinitely many moves, against published results.

use std::time::Duration;

use bouton::{Answer, Context, Outcome, Position, Question, Stop, Wanted, sylver};

use crate::support::{Brute, big, names, solve};

fn briefly(text: &str, moves: Wanted) -> Answer {
    let context = Context::default().with_time(Duration::from_millis(300));
    text.parse::<Position>().unwrap().solve(&Question::default().with_moves(moves), &context).unwrap()
}

fn assert_lost(positions: &[&str]) {
    for numbers in positions {
        assert_eq!(solve(&format!("sylver {numbers}"), Wanted::None).outcome, Outcome::P, "{numbers}");
    }
}

/// From George Sicherman's list at sicherman.net/sylver/ppos.html.
#[test]
fn sichermans_p_positions() {
    assert_lost(&[
        "4 6",
        "6 9",
        "8 12",
        "8 14",
        "12 15 18",
        "18 24 27",
        "18 24 30 33 39",
        "24 27 30 33 36 39 42",
        "8 10 22",
        "8 18 28",
        "8 20 26",
        "8 20 30",
        "10 12 18",
        "10 14 16 18",
        "10 16 24",
        "10 26",
        "10 18 26 34",
    ]);
}

/// The same source.
#[test]
#[ignore = "slow"]
fn sichermans_larger_p_positions() {
    assert_lost(&["12 32 54", "12 38 42", "16 24 38 52", "18 22 38 52", "20 22 30"]);
}

/// The position is in our copy of that list, but the rules say otherwise.
#[test]
fn naming_10_wins_18_24_39() {
    assert!(Brute::default().is_lost(&Brute::gaps(&[10, 18, 24, 39])));
    assert_eq!(names(&solve("sylver 18 24 39", Wanted::All)), ["10"]);
}

#[test]
fn a_prime_factor_from_5_decides_at_any_size() {
    assert_lost(&["5", "7", "1000000007", "18446744073709551557"]);
    for (numbers, win) in [("", "5"), ("25", "5"), ("14 21", "7"), ("10^100", "5")] {
        assert_eq!(names(&solve(&format!("sylver {numbers}"), Wanted::One)), [win], "{numbers}");
    }
    // The Mersenne prime 2^89 − 1 is too large to be proved prime here, and must not be taken for composite.
    assert_eq!(briefly("sylver 618970019642690137449562111", Wanted::None).outcome, Outcome::Unknown);
}

#[test]
fn all_moves_are_listed_only_where_all_are_decided() {
    for (numbers, wins) in
        [("2", &["3"][..]), ("3", &["2"]), ("8 30 34", &["49337"]), ("10 16 24 28", &["5", "13"])]
    {
        let answer = solve(&format!("sylver {numbers}"), Wanted::All);
        assert_eq!((&names(&answer)[..], answer.complete), (wins, true), "{numbers}");
    }
    let endless = briefly("sylver", Wanted::All);
    assert!(endless.outcome == Outcome::N && !endless.complete && endless.stopped == Some(Stop::Time));
    assert_eq!(names(&solve("sylver 12 18", Wanted::Least)), ["10"]);
}

/// Its half is no quiet ender, so the Quiet End theorem would wrongly rule out the odd wins.
#[test]
fn quiet_end_is_not_used_without_its_hypothesis() {
    assert_eq!(names(&solve("sylver 10 16 24 28", Wanted::Least)), ["5"]);
}

#[test]
fn an_unknown_move_keeps_its_position_unknown() {
    for text in
        ["sylver 16", "sylver 16 + nim 1 1", "sylver 16 + nim 1", "sylver 16 40", "sylver 18 24 30 51 57"]
    {
        let answer = briefly(text, Wanted::Cheap);
        assert_eq!((answer.outcome, answer.stopped.is_some()), (Outcome::Unknown, true), "{text}");
    }
    let ledger = briefly("sylver 16", Wanted::Cheap).ledger.unwrap();
    assert!(ledger.others_from.is_some() && ledger.refuted.iter().all(|refuted| refuted.named != 40));
}

#[test]
fn a_sum_takes_an_infinite_p_position_as_0() {
    assert_eq!(solve("sylver 4 6 + nim 2 2", Wanted::None).outcome, Outcome::P);
    assert_eq!(names(&solve("sylver 7 + nim 3", Wanted::One)), ["part 2: 3"]);
    assert_eq!(solve("sylver 4 6 + sylver 6 9 + sylver 5", Wanted::None).outcome, Outcome::P);
    for (text, win) in [("sylver 4 6 + nim 1", "part 2: 1"), ("sylver 2 + nim 1 1", "part 1: 3")] {
        let answer = briefly(text, Wanted::All);
        assert_eq!(
            (names(&answer)[0], answer.complete, answer.stopped.is_some()),
            (win, false, true),
            "{text}"
        );
    }
    assert_eq!(briefly("sylver 2 + sylver 3", Wanted::None).outcome, Outcome::Unknown);
}

/// Sicherman, Blok and Cilibrasi.
#[test]
fn least_odd_wins() {
    let cases: [(&[u64], Option<u64>); 10] = [
        (&[8, 10, 22], None),
        (&[8, 12, 18, 22], None),
        (&[8, 12, 34, 38], None),
        (&[6, 40, 74], None),
        (&[8, 30, 34], Some(49_337)),
        (&[8, 30, 34, 52], Some(393)),
        (&[8, 34, 36, 62], Some(647)),
        (&[12, 16, 20, 34, 42], Some(431)),
        (&[14, 18, 26, 38], Some(501)),
        (&[14, 20, 24, 26, 30, 32], Some(645)),
    ];
    for (numbers, least) in cases {
        let answer = sylver::odd(big(numbers), &Context::default()).unwrap();
        assert_eq!((answer.least, answer.period.is_some()), (Some(least), least.is_none()), "{numbers:?}");
    }
}

#[test]
fn an_undecided_odd_move_does_not_read_as_none() {
    let context = Context::default().with_time(Duration::from_millis(100));
    let json = serde_json::to_value(sylver::odd(big(&[6, 50, 94]), &context).unwrap()).unwrap();
    assert!(
        json.get("least").is_none() && json["stopped"] == "time" && json["lost_below"].is_u64(),
        "{json}"
    );
    assert!(sylver::odd(big(&[6, 9]), &context).is_err() && sylver::odd(big(&[0, 2]), &context).is_err());
}
