//! Nim, Bachet's game and mNIM: known positions, and sizes that no search reaches.

use bouton::{Answer, BigUint, Outcome, Wanted};

use crate::support::{names, results, solve, solve_misere};

#[test]
fn known_positions() {
    // CSES tasks 1730 and 1098, the game of Marienbad, and the 21 game.
    assert_eq!(results(&solve("nim 5 7 2 5", Wanted::All)), ["nim 0 7 2 5", "nim 5 2 2 5", "nim 5 7 2 0"]);
    assert_eq!(solve("nim 3 5 6", Wanted::All).outcome, Outcome::P);
    assert_eq!(solve("bachet:3 4 4 4", Wanted::All).outcome, Outcome::P);
    assert_eq!(solve_misere("nim 1 3 5 7", Wanted::All).outcome, Outcome::P);
    assert_eq!(names(&solve("bachet:3 21", Wanted::All)), ["1"]);
    assert_eq!(solve_misere("bachet:3 21", Wanted::All).outcome, Outcome::P);
}

#[test]
fn moves_say_what_to_do() {
    assert_eq!(names(&solve("nim 3 4", Wanted::All)), ["take 1 from heap 2"]);
    assert_eq!(names(&solve("mnim 5", Wanted::All)), ["cross 1-5", "cross 2-4", "cross 3"]);
    assert_eq!(results(&solve("mnim 5", Wanted::All)), ["mnim 0", "mnim 1 1", "mnim 2 2"]);
    assert_eq!(names(&solve("nim 1 + mnim 1 2", Wanted::Least)), ["part 2: cross 1-2 in row 2"]);
}

#[test]
fn any_size_is_answered() {
    assert_eq!(solve("bachet:7 10^250", Wanted::All).outcome, Outcome::P);
    assert_eq!(names(&solve("bachet:6 1e18", Wanted::All)), ["1"]);
    assert_eq!(solve("nim 2^500 3", Wanted::All).grundy, Some((BigUint::from(1u8) << 500) + 3u8));
    assert_eq!(
        results(&solve_misere("nim 10^100 1 + bachet:3 10^100", Wanted::Least)),
        [format!("nim 0 1 + bachet:3 1{}", "0".repeat(100))]
    );
    let few = solve("mnim 2^400+1 2^400", Wanted::All);
    assert_eq!((few.winning_moves.len(), few.complete), (2, true));
}

#[test]
fn too_many_moves_are_cut_short_and_said_to_be() {
    let some = solve("mnim 10^18", Wanted::Cheap);
    assert_eq!((some.winning_moves.len(), some.complete, &some.stopped), (100, false, &None));
    assert!(some.reason.contains("more winning moves"));
    let all = solve("mnim 10^18", Wanted::All);
    assert_eq!(
        (all.winning_moves.len(), all.complete, all.stopped.is_some()),
        (Answer::MAX_MOVES, false, true)
    );
    let just = solve("mnim 200000", Wanted::All);
    assert_eq!((just.winning_moves.len(), just.complete, just.stopped), (Answer::MAX_MOVES, true, None));
}

#[test]
fn many_heaps_give_a_short_list() {
    let answer = solve("nim 1..200000", Wanted::Cheap);
    assert_eq!((answer.grundy, answer.winning_moves.len()), (Some(200_000u32.into()), 1));
}

#[test]
fn reasons_show_the_working() {
    assert!(solve("nim 3 5 7", Wanted::None).reason.contains("  3 = 011\n  5 = 101\n  7 = 111\n"));
    assert!(solve("bachet:3 21", Wanted::None).reason.contains("21 mod 4 = 1"));
    assert!(solve("sylver 5 7", Wanted::None).reason.contains("Hutchings"));
    assert!(solve("sylver 6 7 16", Wanted::None).reason.contains("A search of"));
}
