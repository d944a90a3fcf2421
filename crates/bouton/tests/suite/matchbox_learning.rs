//! Training, hosting and saving.

use std::collections::HashMap;
use std::sync::Arc;

use bouton::matchbox::{Boxes, Design, Empty, Learning, Lesson, Machine, Opponent, Report, Side, Training};
use bouton::{Board, Context, Convention, Outcome, Question, Score};

fn machine(game: &str, side: Side, learning: Learning) -> Machine {
    let design = Design::new(Board::read(game, Convention::Normal).unwrap());
    Machine::new(&design.with_side(side).with_learning(learning), &Context::default()).unwrap()
}

fn training(opponent: Opponent, games: Option<u64>, runs: u64) -> Training {
    let mut training = Training::default();
    (training.opponent, training.games, training.runs) = (opponent, games, runs);
    training
}

fn train(machine: &mut Machine, opponent: Opponent, games: Option<u64>, runs: u64) -> Report {
    machine.train(&training(opponent, games, runs), &Context::default()).unwrap()
}

fn rewards(empty: Empty) -> Learning {
    let mut learning = Learning::by("3,-1".parse().unwrap());
    learning.empty = empty;
    learning
}

fn beads(machine: &Machine, number: usize) -> Vec<u64> {
    machine.matchbox(number).unwrap().moves.iter().map(|choice| choice.beads).collect()
}

/// The game tree, walked from the rules and from what the boxes show.
struct Tree {
    boxes: HashMap<String, Vec<(String, u64)>>,
    merges: bool,
    scores: HashMap<Board, Score>,
}

impl Tree {
    fn score(&mut self, board: &Board) -> Score {
        if let Some(score) = board.ending().or(self.scores.get(board).copied()) {
            return score;
        }
        let best = board.moves().map(|(_, to)| self.score(&to).opposite()).max().unwrap();
        *self.scores.entry(board.clone()).or_insert(best)
    }

    fn loss(&mut self, board: &Board, is_machine: bool) -> f64 {
        let board = if self.merges { board.alike() } else { board.clone() };
        if let Some(score) = board.ending() {
            return f64::from(score == if is_machine { Score::Loss } else { Score::Win });
        }
        let moves: Vec<(String, Board)> = board.moves().collect();
        let Some(beads) = self.boxes.get(&board.to_string()).cloned().filter(|_| is_machine) else {
            let best: Vec<_> =
                moves.iter().filter(|(_, to)| self.score(to).opposite() == self.score(&board)).collect();
            return best.into_iter().map(|(_, to)| self.loss(to, !is_machine)).fold(0.0, f64::max);
        };
        let total: u64 = beads.iter().map(|(_, count)| count).sum();
        let after = |name: &String| &moves.iter().find(|(legal, _)| legal == name).unwrap().1;
        let losses: f64 = beads
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(name, count)| *count as f64 * self.loss(after(name), false))
            .sum();
        if total == 0 { 1.0 } else { losses / total as f64 }
    }
}

#[test]
fn the_chance_of_losing_is_that_of_the_whole_game_tree() {
    let games = [
        ("mnim level=3", true),
        ("mnim 2 3", false),
        ("fibonacci 9", true),
        ("sylver 4 7", false),
        ("hexapawn", false),
        ("noughts", false),
        ("wythoff 3 4", true),
    ];
    for ((game, misere), side, boxes) in
        itertools::iproduct!(games, [Side::First, Side::Second], [Boxes::Positions, Boxes::Drawings])
    {
        let board = Board::read(game, if misere { Convention::Misere } else { Convention::Normal }).unwrap();
        let design =
            Design::new(board.clone()).with_side(side).with_boxes(boxes).with_learning(Learning::menace());
        let mut machine = Machine::new(&design, &Context::default()).unwrap();
        train(&mut machine, Opponent::Slips(0.5), Some(60), 1);
        let contents = machine.contents(1..=machine.boxes()).unwrap();
        let filled = contents.matchboxes.into_iter().filter(|matchbox| !matchbox.moves.is_empty());
        let shown = filled.map(|matchbox| {
            (
                matchbox.position,
                matchbox.moves.into_iter().map(|choice| (choice.name, choice.beads)).collect(),
            )
        });
        let mut tree =
            Tree { boxes: shown.collect(), merges: boxes == Boxes::Positions, scores: HashMap::new() };
        let plain = tree.loss(&board, side == Side::First);
        assert!(
            (contents.loss_chance - plain).abs() < 1e-12,
            "{game} {side} {boxes:?}: {} and {plain}",
            contents.loss_chance
        );
        if let Some(position) = board.position() {
            let answer =
                position.solve(&Question::default().with_convention(board.convention()), &Context::default());
            assert_eq!(answer.unwrap().outcome == Outcome::N, machine.starter_score() == Score::Win);
        }
    }
}

#[test]
fn a_run_notices_the_very_game_after_which_it_is_perfect() {
    for (game, side, learning) in [
        ("mnim level=3", Side::Second, Learning::gardner()),
        ("nim 2 4", Side::Both, rewards(Empty::Refill)),
        ("noughts", Side::First, Learning::by(Learning::menace().lesson)),
    ] {
        let fresh = machine(game, side, learning);
        let (mut whole, mut stepped) = (fresh.clone(), fresh);
        let report = train(&mut whole, Opponent::Perfect, None, 1);
        while stepped.loss_chance() > report.threshold {
            train(&mut stepped, Opponent::Perfect, Some(1), 1);
        }
        assert_eq!(report.median_games, Some(stepped.record().games()), "{game}");
        assert_eq!(whole.to_json(), stepped.to_json());
    }
}

#[test]
fn threads_change_nothing_and_seeds_do() {
    for opponent in [Opponent::Perfect, Opponent::Slips(0.2), Opponent::Learner] {
        let run = |threads, seed| {
            let (mut machine, mut training) = (
                machine("mnim level=4", Side::Both, rewards(Empty::Refill)),
                training(opponent.clone(), Some(500), 37),
            );
            training.seed = seed;
            (
                machine.train(&training, &Context::default().with_threads(threads)).unwrap().curve,
                machine.to_json(),
            )
        };
        assert_eq!(run(1, 7), run(3, 7));
        assert_ne!(run(1, 7), run(1, 8));
    }
}

#[test]
fn one_game_has_the_odds_of_its_beads() {
    // From 4, taking 1 of up to 2 wins only if the machine then takes both, or is left with one.
    let fresh =
        machine("bachet:2 4", Side::First, Learning::by(Lesson::Rewards { win: 0, draw: 0, loss: 0 }));
    for (opponent, expected) in [
        (Opponent::Perfect, 0.5 * 0.75),
        (Opponent::Random, 0.5 * 0.75 + 0.5 * 0.5),
        (Opponent::Slips(0.5), 0.5 * 0.75 + 0.5 * 0.25),
    ] {
        let mut machine = fresh.clone();
        train(&mut machine, opponent, Some(200_000), 1);
        assert!(
            (machine.record().wins as f64 / 200_000.0 - expected).abs() < 0.005,
            "{:?}",
            machine.record()
        );
    }
}

#[test]
fn the_default_always_learns_a_side_that_is_not_lost() {
    for (game, side) in [
        ("mnim level=4", Side::First),
        ("hexapawn", Side::Second),
        ("noughts", Side::Second),
        ("nim 1 2 3", Side::Both),
    ] {
        for opponent in [Opponent::Perfect, Opponent::Random] {
            let report = train(&mut machine(game, side, Learning::default()), opponent, None, 20);
            assert_eq!((report.perfect, report.dead, report.threshold), (20, 0, 0.0), "{game}");
        }
    }
    for (learning, dead) in [(Learning::default(), 0), (Learning::gardner(), 20)] {
        let mut lost = machine("mnim level=3", Side::First, learning);
        let report = train(&mut lost, Opponent::Perfect, Some(500), 20);
        assert!(lost.warning().is_some());
        assert_eq!((report.perfect, report.dead, report.median_games), (0, dead, None));
    }
}

#[test]
fn machines_die_only_where_empty_boxes_resign() {
    let dead = |empty| {
        train(&mut machine("bachet:2 8", Side::First, rewards(empty)), Opponent::Perfect, Some(300), 2_000)
            .dead
    };
    assert!((640..=800).contains(&dead(Empty::Resign)));
    assert_eq!([dead(Empty::Refill), dead(Empty::Keep)], [0, 0]);
}

#[test]
fn a_saved_opponent_plays_by_its_beads() {
    let mut expert = machine("bachet:3 8", Side::Second, Learning::default());
    train(&mut expert, Opponent::Perfect, None, 1);
    let expert = Opponent::Machine(Arc::new(expert));
    let mut pupil = machine("bachet:3 8", Side::First, rewards(Empty::Refill));
    train(&mut pupil, expert.clone(), Some(100), 1);
    assert_eq!(pupil.record().losses, 100);
    for (game, side) in [("bachet:3 8", Side::Second), ("bachet:3 9", Side::First)] {
        assert!(
            machine(game, side, Learning::default())
                .train(&training(expert.clone(), None, 1), &Context::default())
                .is_err()
        );
    }
}

#[test]
fn each_rule_changes_the_beads_as_it_says() {
    // Boxes 1 to 4 are for 5, 3, 2 and 1. The machine takes 1, is left with 2, takes 1, and loses.
    let after = |lesson: &str, empty, games: usize| {
        let mut learning = Learning::gardner();
        (learning.lesson, learning.empty) = (lesson.parse().unwrap(), empty);
        let mut machine = machine("bachet:2 5", Side::First, learning);
        ["1 2 1 1", "won 1:blue 3:blue"][..games].iter().for_each(|game| drop(machine.enter(game).unwrap()));
        [beads(&machine, 1), beads(&machine, 3)]
    };
    assert_eq!(after("remove-last", Empty::Resign, 2), [[1, 1], [0, 1]]);
    assert_eq!(after("3,-1", Empty::Resign, 2), [[0, 4], [0, 4]]);
    assert_eq!(after("-1,-1", Empty::Resign, 2), [[0, 0], [0, 0]]);
    assert_eq!(after("-1,-1", Empty::Refill, 2), [[1, 1], [1, 1]]);
    assert_eq!(after("-5,-1", Empty::Keep, 2), [[0, 1], [0, 1]]);
}

#[test]
fn moves_on_the_table_find_their_beads_and_undo_restores_them() {
    let games = [
        (
            "mnim level=3",
            Side::Both,
            "second: cross 2 in row 3, cross 3 in row 3, cross 2 in row 2, cross 1 in row 1, cross 1 in row 3, cross 1 in row 2",
            Score::Win,
            3,
        ),
        ("noughts", Side::First, "9 5 1 2 8 7 3 6 4", Score::Draw, 4),
        (
            "noughts",
            Side::First,
            "mark 9, mark 5, mark 1, mark 2, mark 8, mark 7, mark 3, mark 6",
            Score::Draw,
            4,
        ),
        ("hexapawn", Side::Second, "c1-c2 b3-c2 a1-a2 c2-c1", Score::Win, 2),
    ];
    for (game, side, moves, result, beads_drawn) in games {
        let mut machine = machine(game, side, Learning::menace());
        let fresh = machine.to_json();
        let entry = machine.enter(moves).unwrap();
        assert_eq!((entry.result, entry.changes.len()), (result, beads_drawn));
        let entered = machine.to_json();
        let mut machine = Machine::from_json(&entered, &Context::default()).unwrap();
        assert!(
            machine
                .undo()
                .unwrap()
                .changes
                .iter()
                .zip(&entry.changes)
                .all(|(back, forth)| back.add == -forth.add)
        );
        assert_eq!(machine.to_json(), fresh);
        let drawn: String =
            entry.changes.iter().map(|change| format!(" {}:{}", change.number, change.colour)).collect();
        machine.enter(&format!("{result:?}{drawn}")).unwrap();
        assert_eq!(machine.to_json(), entered);
    }
}

#[test]
fn a_game_that_cannot_have_happened_changes_nothing() {
    let mut machine = machine("bachet:2 5", Side::First, Learning::gardner());
    machine.enter("lost 1:red 3:red").unwrap();
    let before = machine.to_json();
    let slips = [
        ("lost 1:red 3:red", "no red bead left"),
        ("won 2:red", "cannot be the first"),
        ("won 1:blue 2:red", "cannot follow"),
        ("lost 1:blue 3:blue", "cannot have lost"),
        ("won 1:green", "no colour 4"),
        ("won 9:red", "no box 9"),
        ("won 1:rde", "not a box and a colour"),
        ("1:red 3:red", "result is missing"),
        ("3 2", "in move 1, there is no heap 2"),
        ("1 1", "not over"),
        ("2 2 1 1", "over before"),
        ("second 1", "does not move second"),
        ("", "no game"),
    ];
    for (game, cause) in slips {
        let error = machine.enter(game).unwrap_err();
        assert!(error.message().contains(cause), "{game}: {error}");
        assert_eq!(machine.to_json(), before);
    }
    train(&mut machine, Opponent::Perfect, Some(1), 1);
    assert!(machine.undo().unwrap_err().message().contains("trained since"));
}

const VERSION_1: &str = include_str!("../formats/machine-1.json");

#[test]
fn version_1_opens_whole() {
    let mut machine = Machine::from_json(VERSION_1, &Context::default()).unwrap();
    assert_eq!(
        (machine.to_json().as_str(), machine.record().games(), machine.entered_games()),
        (VERSION_1, 2, 2)
    );
    machine.undo().and_then(|_| machine.undo()).unwrap();
    assert_eq!(beads(&machine, 1), [4, 4, 4]);
}

#[test]
fn version_2_opens_whole_and_its_history_follows_the_record() {
    let text = include_str!("../formats/machine-2.json");
    let mut machine = Machine::from_json(text, &Context::default()).unwrap();
    assert_eq!((machine.to_json().as_str(), machine.history().count()), (text, 3));
    machine.undo().unwrap();
    assert_eq!(machine.history().last(), Some((1, 0.5)));
    for _ in 0..1_500 {
        let report = train(&mut machine, Opponent::Random, Some(1), 1);
        machine.note_training(&report.curve);
    }
    let history: Vec<(u64, f64)> =
        Machine::from_json(&machine.to_json(), &Context::default()).unwrap().history().collect();
    assert!(history.len() <= 1_000 && (history[0].0, history[history.len() - 1].0) == (0, 1_501));
    for wrong in ["[2,0.5],[2,0.5]", "[1,1.5],[2,0.5]"] {
        assert!(Machine::from_json(&text.replace("[1,0.5],[2,0.5]", wrong), &Context::default()).is_err());
    }
}

#[test]
fn a_report_gives_the_usual_case_and_then_the_worst() {
    let report = |game: &str, side: Side, learning: Learning, opponent: Opponent| {
        let design = Design::new(Board::read(game, Convention::Normal).unwrap())
            .with_side(side)
            .with_learning(learning);
        let mut training = Training::default();
        (training.opponent, training.runs) = (opponent, 20);
        Machine::new(&design, &Context::default()).unwrap().train(&training, &Context::default()).unwrap()
    };
    let usual = report("bachet:3 8", Side::Second, Learning::gardner(), Opponent::Perfect);
    let games = usual.games_to_perfect.unwrap();
    let expected = format!(
        "It is usually unbeatable after about {} games. The slowest of 20 machines took {} games.",
        games.median, games.max
    );
    assert_eq!((usual.shortfall(), usual.outlook), (None, expected));
    assert!(
        report("bachet:3 8", Side::First, Learning::gardner(), Opponent::Perfect).outlook.contains("never")
    );
    let dying = report("noughts", Side::First, Learning::menace(), Opponent::Perfect);
    assert!(dying.outlook.contains(&format!("{} of 20 ran out of beads", dying.dead)), "{}", dying.outlook);
    let untested = report("mnim level=3", Side::Second, Learning::gardner(), Opponent::Learner);
    assert!(untested.shortfall().unwrap().contains("against perfect play"));
}

#[test]
fn damage_is_refused_or_leaves_a_working_machine() {
    let mut refused = 0;
    for at in 0..VERSION_1.len() - 1 {
        assert!(Machine::from_json(&VERSION_1[..at], &Context::default()).is_err());
        for wrong in ["", "0", "9", "-", "\""] {
            match Machine::from_json(
                &format!("{}{wrong}{}", &VERSION_1[..at], &VERSION_1[at + 1..]),
                &Context::default(),
            ) {
                Ok(mut machine) => {
                    while machine.undo().is_ok() {}
                    assert_eq!(train(&mut machine, Opponent::Random, Some(5), 1).runs, 1);
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 4 * VERSION_1.len());
    let newer =
        Machine::from_json(&VERSION_1.replace("\"version\": 1", "\"version\": 3"), &Context::default());
    assert!(newer.err().unwrap().to_string().contains("newer"));
}
