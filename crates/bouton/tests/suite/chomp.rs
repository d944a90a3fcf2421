//! Chomp, against published bites.

use bouton::matchbox::{Design, Machine, Side, Training};
use bouton::{
    Answer, Board, Context, Convention, Game, Outcome, Position, Question, Stop, Wanted, conformance,
};

fn solve(text: &str, wanted: Wanted, context: &Context) -> Answer {
    text.parse::<Position>().unwrap().solve(&Question::default().with_moves(wanted), context).unwrap()
}

fn bites(board: &str) -> Vec<String> {
    let answer = solve(&format!("chomp {board}"), Wanted::All, &Context::default());
    assert!(answer.complete, "{board}");
    answer
        .winning_moves
        .into_iter()
        .map(|win| win.name.replace("row ", "").replace(" column ", ","))
        .collect()
}

/// Kitatai/chomp-memoized-search.
#[test]
fn published_bites() {
    for (board, expected) in [
        ("2x5", &["2,5"][..]),
        ("3x7", &["3,5"]),
        ("4x6", &["2,3"]),
        ("6x7", &["5,5"]),
        ("6x13", &["4,12", "5,9"]),
        ("13x6", &["9,5", "12,4"]),
        ("8x10", &["4,9", "5,6"]),
        ("9x12", &["7,9"]),
        ("10x14", &["5,13", "7,9"]),
        ("1x1", &[]),
        ("5 5 3", &[]),
    ] {
        assert_eq!(bites(board), expected, "{board}");
    }
}

#[test]
fn every_board_within_4_by_5_conforms() {
    let mut boards = vec!["chomp 4x5".parse::<Position>().unwrap()];
    let mut checked = 0;
    while let Some(board) = boards.get(checked).cloned() {
        conformance::check_notation(&board).and_then(|()| conformance::check(&board)).unwrap();
        let new: Vec<Position> = board.moves().map(|(_, to)| to).filter(|to| !boards.contains(to)).collect();
        boards.extend(new);
        checked += 1;
    }
    assert_eq!(checked, 125);
}

#[test]
fn theorems_answer_boards_of_any_size() {
    assert_eq!(bites("2x10^18"), ["2,1000000000000000000"]);
    assert_eq!(bites("100000x2"), ["100000,2"]);
    assert_eq!(bites("1000x1000"), ["2,2"]);
    assert_eq!(bites("10^12 1 1 1"), ["1,5"]);
    let stolen = solve("chomp 30x40", Wanted::Cheap, &Context::default());
    assert_eq!((stolen.outcome, stolen.winning_moves.len(), stolen.stopped), (Outcome::N, 0, None));
    let cramped = Context::default().with_memory(1 << 20);
    assert_eq!(solve("chomp 14x15", Wanted::All, &cramped).stopped, Some(Stop::Memory));
    let ragged = solve("chomp 10^9 10^8 10^7", Wanted::Cheap, &cramped);
    assert_eq!(ragged.outcome, Outcome::Unknown);
    let arms = format!("chomp {} 39", "40 ".repeat(39));
    let least = solve(&arms, Wanted::Least, &cramped);
    assert_eq!((&*least.winning_moves[0].name, least.stopped.is_some()), ("row 2 column 2", true));
}

#[test]
fn a_board_of_many_rows_does_not_overflow_the_stack() {
    let tall = format!("chomp 30000 2 {}", "1 ".repeat(29_990));
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let hurried = Context::default().with_time(std::time::Duration::from_millis(100));
    let answer = small_stack.spawn(move || solve(&tall, Wanted::None, &hurried)).unwrap().join().unwrap();
    assert!(answer.stopped.is_none_or(|stop| stop == Stop::Time));
}

#[test]
fn boards_and_bites_are_read_as_people_write_them() {
    for text in ["chomp 2x3", "Chomp 2 × 3", "chomp 2X 3", "chomp (3, 3, 0)"] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), "chomp 3 3");
    }
    for (text, cause) in [
        ("chomp", "needs a board"),
        ("chomp 3 5", "longer than the one above"),
        ("chomp 0x4", "poisoned square"),
        ("chomp 2x3x4", "3x4"),
        ("chomp 4*6", "with an x"),
        ("chomp 2x3 4", "rows times"),
        ("chomp 100001x2", "100,000 rows"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let board: Position = "chomp 4 3 1".parse().unwrap();
    for text in ["2 3", "2,3", "bite at row 2, column 3", "col 3 row 2"] {
        assert_eq!(board.read_move(text).unwrap().0.to, "chomp 4 2 1");
    }
    for (text, cause) in
        [("1 1", "poison"), ("3 2", "no column 2 left in row 3"), ("4 1", "no row 4"), ("2", "no bite")]
    {
        assert!(board.read_move(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_machine_merges_a_board_with_its_transpose_and_learns() {
    let design = Design::new(Board::read("chomp 3x3", Convention::Normal).unwrap());
    // Of the 19 shapes, 7 are their own transpose, and one of those is the poison alone.
    assert_eq!(Machine::new(&design, &Context::default()).unwrap().boxes(), 12);
    let mut machine = Machine::new(&design.with_side(Side::First), &Context::default()).unwrap();
    assert_eq!(machine.enter("first: 2 2, 1 3; 3 1, 1 2, 2 1").unwrap().result, bouton::Score::Win);
    assert!(
        machine.enter("2 2, 3 3").unwrap_err().to_string().starts_with("in move 2, there is no column 3")
    );
    assert_eq!(machine.train(&Training::default(), &Context::default()).unwrap().perfect, 100);
}
