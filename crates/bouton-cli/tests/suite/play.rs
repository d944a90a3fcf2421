//! `bouton play` through a pipe.

use crate::support::{Run, command, feed, run};

fn play(words: &str, lines: &str) -> Run {
    feed(command(&format!("play {words}")), lines.as_bytes())
}

fn assert_says(run: &Run, pieces: &[&str]) {
    let (text, mut from) = (run.out.split_whitespace().collect::<Vec<_>>().join(" "), 0);
    for piece in pieces {
        from +=
            text[from..].find(piece).unwrap_or_else(|| panic!("no `{piece}` in:\n{}{}", run.out, run.err))
                + piece.len();
    }
}

#[test]
fn a_lost_game_ends_with_the_move_that_lost_it() {
    let lost = play("bachet:3 6 --time 600", "1\n1\n");
    assert_says(
        &lost,
        &[
            "● ● ● ● ● ● (6)",
            "by taking 1.",
            "The computer wins.",
            "← lost the game; better was 2",
            "Move 1, taking 1, lost",
        ],
    );
    assert!(lost.status == 0 && lost.err.is_empty() && !lost.out.contains('\x1b'));
}

#[test]
fn an_illegal_move_is_explained_and_asked_again() {
    let game = play("sylver 5 7 --opponent friend", "17\nwhat\n8\nhistory\n");
    assert_says(
        &game,
        &[
            "17 = 5+5+7",
            "Player 1> what",
            "`help`",
            "Player 1> 8",
            "[8]",
            "1. player 1 8",
            "unfinished, at: sylver 5 7 8",
        ],
    );
    assert_eq!(game.status, 0);
}

#[test]
fn hints_are_in_the_numbers_on_the_paper() {
    let game = play("mnim 6 --opponent friend --time 600", "2\nhint\nmoves\n");
    assert_says(
        &game,
        &["1 2 3 4 5 6 │ ┼ │ │ │ │", "Type `cross 3-5`", "nim-sum", "cross 1, cross 3, cross 3-4"],
    );
}

#[test]
fn undo_goes_back_to_your_last_turn() {
    let record =
        play("nim 9 --first computer --opponent slips:0% --misere --json --time 600", "undo\n1\n").json();
    assert_eq!((&record["winner"], &record["moves"][0]["move"]), (&"computer".into(), &"8".into()));
    let undone = play("bachet:3 20 --json --time 600", "1\n2\nundo\nundo\nundo\n3\nresign\n");
    assert!(undone.err.contains("no move to take back"));
    let record = undone.json();
    assert_eq!((&record["position"], &record["ending"]["resigned"]), (&"bachet:3 16".into(), &true.into()));
}

#[test]
fn moves_from_solve_are_accepted() {
    for position in [
        "nim 10^20 3",
        "mnim level=5",
        "kayles 10^6+1 4",
        "fibonacci 17",
        "wythoff 9 11",
        "nim 3 + sylver 5 7",
    ] {
        for winning in run(&format!("solve {position} --json")).json()["winning_moves"]
            .as_array()
            .unwrap()
            .iter()
            .take(3)
        {
            let record =
                play(&format!("{position} --opponent friend --json"), winning["move"].as_str().unwrap())
                    .json();
            assert_eq!(record["position"], winning["to"]);
        }
    }
}

#[test]
fn a_file_of_moves_reads_as_it_was_saved() {
    let record =
        play("noughts --opponent friend --json", "\u{feff}1\r\n\r\n4 # a note\r\n\"2\"\r\n5\r\n3").json();
    assert_eq!((&record["winner"], &record["review"]["decisive"]), (&"player 1".into(), &2.into()));
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let game = |seed| play(&format!("nim 9 9 9 --opponent random --first computer --seed {seed}"), "").out;
    assert!(game(1) == game(1) && (2..9).any(|seed| game(seed) != game(1)));
}

#[test]
fn a_machine_plays_by_its_beads_and_learns_only_if_told() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cups.json").display().to_string();
    run(&format!("machine new bachet:1 2 --side first --preset gardner --save {file}"));
    let before = std::fs::read_to_string(&file).unwrap();
    assert_says(&play(&format!("--opponent {file}"), "1\n"), &["red bead from box 1", "You win."]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), before);
    assert_says(&play(&format!("--opponent {file} --learn"), "1\n"), &["Box 1: remove 1 red bead"]);
    assert_says(
        &play(&format!("bachet:1 2 --opponent {file}"), ""),
        &["Box 1 is empty.", "The machine resigns. You win."],
    );
    for wrong in ["nim 3", "--first you", "--misere"] {
        assert_eq!(play(&format!("{wrong} --opponent {file}"), "").status, 2, "{wrong}");
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    for words in
        ["sylver --misere", "nim 3 --opponent grandmaster", "nim 3 --learn", "kayles 9 --count-up", "--json"]
    {
        let refused = play(words, "");
        assert!(refused.status == 2 && refused.out.is_empty() && refused.err.starts_with("error"), "{words}");
    }
}

#[test]
fn the_lost_side_is_announced_and_can_be_swapped() {
    let run = play("mnim level=3", "swap\n");
    assert_says(
        &run,
        &["You move first, and that side loses", "Type `swap`", "swap", "The computer moves by"],
    );
    assert_says(&play("mnim level=4 --first computer", ""), &["You move second, and that side loses"]);
    assert!(!play("mnim level=4", "").out.contains("that side loses"));
}

#[test]
fn a_saved_machine_can_stand_for_the_position() {
    let folder = crate::support::folder::Folder::new();
    // Only the fifth colour, which is orange, wins.
    folder.succeeds("machine train bachet:5 5 --side first --save g.json");
    assert_says(&folder.run("play g.json"), &["The machine moves by taking 5. It drew an orange bead"]);
}

#[test]
fn a_graph_is_drawn_in_characters() {
    assert_says(&play("token 1-2 2-3 3-4 --time 600", "2\n4\n"), &["[1]", "↓", "2", "[3]", "You win"]);
}
