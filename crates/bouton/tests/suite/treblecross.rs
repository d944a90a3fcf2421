//! Treblecross on a drawn strip, against plain search from its rules and against published answers.

use std::collections::HashMap;

use bouton::matchbox::{Design, Machine};
use bouton::{Board, Context, Convention, Game, Outcome, Position, Question, Wanted, conformance};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{ask, names, results, solve, solve_misere};

fn read(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn strips(length: usize) -> impl Iterator<Item = String> {
    (0..length).map(|_| ['.', 'X']).multi_cartesian_product().map(String::from_iter)
}

fn winning_cells(position: &str) -> Vec<usize> {
    let answer = solve(&format!("treblecross {position}"), Wanted::All);
    assert!(answer.complete && answer.stopped.is_none(), "{}", answer.reason);
    names(&answer).iter().map(|name| name.strip_prefix("mark ").unwrap().parse().unwrap()).collect()
}

/// The game on bits, which shares nothing with the library and tries every empty cell.
struct Brute {
    length: usize,
    is_lost: HashMap<u64, bool>,
}

impl Brute {
    fn winning_cells(strip: &str) -> Vec<usize> {
        let marks = strip.match_indices('X').map(|(cell, _)| 1 << cell).sum::<u64>();
        let mut brute = Self { length: strip.len(), is_lost: HashMap::new() };
        (1..=strip.len())
            .filter(|cell| marks >> (cell - 1) & 1 == 0 && brute.is_lost(marks | 1 << (cell - 1)))
            .collect()
    }

    fn is_lost(&mut self, marks: u64) -> bool {
        let has_three = |marks: u64| marks & marks >> 1 & marks >> 2 != 0;
        let mut options = (0..self.length).map(|cell| marks | 1 << cell).filter(|&after| after != marks);
        if has_three(marks) || options.clone().any(has_three) {
            return has_three(marks);
        }
        if let Some(&known) = self.is_lost.get(&marks) {
            return known;
        }
        let lost = !options.any(|after| self.is_lost(after));
        self.is_lost.insert(marks, lost);
        lost
    }
}

#[test]
fn the_samples_of_uva_10561() {
    for (strip, cells) in [(".....", &[3][..]), ("X.....X..X.............X....X..X", &[]), (".X.X...X", &[3])]
    {
        assert_eq!(winning_cells(strip), cells);
        assert_eq!(Brute::winning_cells(strip), cells);
    }
    assert_eq!(winning_cells(&".".repeat(47)), [1, 12, 15, 17, 20, 24, 28, 31, 33, 36, 47]);
}

#[test]
fn every_short_strip_keeps_to_its_rules_in_both_conventions() {
    for strip in (3..=8).flat_map(strips) {
        let position = read(&format!("treblecross {strip}"));
        conformance::check(&position).and_then(|()| conformance::check_notation(&position)).unwrap();
    }
}

#[test]
fn sums_keep_to_the_rules() {
    let others = ["nim 1", "nim 2", "nim 3", "treblecross X....", "treblecross 5"];
    for (strip, other) in iproduct!(strips(5), others) {
        conformance::check(&read(&format!("treblecross {strip} + {other}"))).unwrap();
    }
}

#[test]
fn an_unsafe_mark_can_win_a_sum() {
    // No mark in `X..` is safe, but each leaves just one move, which the heap of 1 matches.
    let answer = solve("treblecross X.. + nim 1", Wanted::All);
    assert_eq!(names(&answer), ["part 1: mark 2", "part 1: mark 3", "part 2: 1"]);
}

#[test]
fn three_in_a_row_end_the_game() {
    let over = solve("treblecross .XXX..", Wanted::All);
    assert!(over.outcome == Outcome::P && over.reason.contains("already has three in a row"));
    assert_eq!(read("treblecross .XXX..").moves().count(), 0);
    assert_eq!(results(&solve("treblecross XX..", Wanted::All)), ["treblecross XXX."]);
    assert_eq!(results(&solve_misere("treblecross XX..", Wanted::All)), ["treblecross XX.X"]);
}

#[test]
fn long_strips_need_no_search() {
    let gap = ".".repeat(3_000);
    assert_eq!(winning_cells(&gap), winning_cells("3000"));
    assert_eq!(winning_cells(&format!("{gap}XX{gap}")), [3_000, 3_003]);
    // The second player wins a mirrored strip by copying, so the first wins by making one.
    assert!(winning_cells(&format!("{gap}.{gap}")).contains(&3_001));
    let lost = format!("treblecross {gap}X{gap}");
    let alone = ask(&lost, Question::default().with_grundy(true));
    assert_eq!((alone.outcome, alone.grundy, alone.stopped), (Outcome::P, Some(0u8.into()), None));
    let sum = solve(&format!("{lost} + {lost} + nim 3"), Wanted::All);
    assert_eq!((sum.outcome, names(&sum), sum.complete), (Outcome::N, vec!["part 3: 3"], false));
}

#[test]
fn what_needs_the_value_of_a_long_strip_is_unknown() {
    let won = format!("treblecross {}", ".".repeat(101));
    let valued = ask(&won, Question::default().with_grundy(true));
    assert!(valued.outcome == Outcome::N && valued.grundy.is_none() && valued.stopped.is_some());
    for answer in [solve(&format!("{won} + nim 1"), Wanted::One), solve_misere(&won, Wanted::One)] {
        assert!(
            answer.outcome == Outcome::Unknown && answer.reason.contains("general search"),
            "{}",
            answer.reason
        );
    }
}

#[test]
fn spellings_and_mistakes() {
    for text in ["treblecross _x_x___x", "Treblecross -X-x..·X", "treblecross [.X.X...X]"] {
        assert_eq!(read(text).to_string(), "treblecross .X.X...X");
    }
    assert_eq!(read("treblecross 3..5 1_1").to_string(), "treblecross 3 4 5 11");
    for (strip, cause) in [
        ("X.O..", "`O` is no cell"),
        ("X.", "at least 3 cells"),
        (". X . .", "stands alone"),
        ("5 X....", "stands alone"),
        ("X.... level=3", "no setting"),
        (&".".repeat(1_000_001), "at most 1,000,000 cells"),
    ] {
        let error = format!("treblecross {strip}").parse::<Position>().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    assert_eq!(read("treblecross X....").read_move("4").unwrap().0.to, "treblecross X..X.");
    for (strip, typed, cause) in [
        ("X....", "mark 1", "marked already"),
        ("X....", "6", "no cell 6"),
        ("X....", "0", "no cell 0"),
        ("XXX..", "5", "over"),
    ] {
        let error = read(&format!("treblecross {strip}")).read_move(typed).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_strip_is_played_by_touch_and_taught_to_a_machine() {
    let (board, context) =
        (Board::read("treblecross .X.....", Convention::Normal).unwrap(), Context::default());
    assert_eq!(board.views()[0].scene.text_rows(), ["· X · · · · ·"]);
    for (name, _) in board.moves() {
        assert_eq!(board.touched(&board.touch_of(&name).unwrap()).unwrap(), name);
    }
    let machine = Machine::new(&Design::new(board), &context).unwrap();
    assert!(Machine::from_json(&machine.to_json(), &context).unwrap().is_same_as(&machine));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn winning_cells_agree_with_brute_force(strip in r"X?\.{2,10}(X\.{2,9}){0,2}X?\.") {
        prop_assert_eq!(winning_cells(&strip), Brute::winning_cells(&strip));
    }
}
