//! The guide's example: a game from outside the crate, which falls into parts.

#[path = "../../examples/cram.rs"]
mod example;

use bouton::{Context, Outcome, Position, Question, Stop, Wanted, conformance};
use example::{Cram, board};

fn value(position: &Position, context: &Context) -> Option<u32> {
    let question = Question::default().with_grundy(true).with_moves(Wanted::None);
    position.solve(&question, context).unwrap().grundy.map(|value| value.try_into().unwrap())
}

#[test]
fn the_example_runs_and_the_guide_has_it_whole() {
    example::main().unwrap();
    let source = include_str!("../../examples/cram.rs");
    assert!(source.lines().count() < 60);
    let guide =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/new-game.md")).unwrap();
    assert!(guide.contains(source));
}

/// Lemoine and Viennot, "Nimbers are inevitable".
#[test]
fn published_values() {
    let value = |rows, columns| value(&board(rows, columns), &Context::default()).unwrap();
    assert_eq!((1..=8).map(|rows| value(rows, 3)).collect::<Vec<_>>(), [1, 1, 0, 1, 1, 4, 1, 3]);
    assert_eq!([value(4, 4), value(4, 5), value(5, 5)], [0, 2, 0]);
}

/// These are too large for the walk, so the search on couples decides them.
#[test]
fn couples_agree_with_plain_search() {
    for cells in [0x1f1f_1f1f, 0x3f3f3f, 0x0f_1f1f_1e0c] {
        let position = Position::new(Cram(cells));
        let answer = position.solve(&Question::default(), &Context::default()).unwrap();
        assert!(answer.reason.contains("independent parts"), "{}", answer.reason);
        conformance::check(&position).unwrap();
    }
    conformance::check(&Position::sum([board(3, 6), "nim 6".parse().unwrap()]).unwrap()).unwrap();
}

#[test]
fn a_large_heap_beside_it_costs_nothing() {
    let sum = Position::sum([board(3, 6), "nim 10^9".parse().unwrap()]).unwrap();
    let answer = sum.solve(&Question::default().with_moves(Wanted::All), &Context::default()).unwrap();
    assert!(answer.complete && answer.winning_moves.iter().all(|win| win.to.ends_with("nim 4")));
}

#[test]
fn with_little_memory_it_forgets_and_then_gives_up() {
    assert_eq!(value(&board(5, 5), &Context::default().with_memory(6 << 20)), Some(0));
    let answer = board(7, 7).solve(&Question::default(), &Context::default().with_memory(3 << 20)).unwrap();
    assert_eq!((answer.outcome, answer.stopped), (Outcome::Unknown, Some(Stop::Memory)));
}
