//! `bouton machine`, and the files that it reads and writes.

use std::fs;
use std::path::Path;

use crate::support::{Run, command, feed};

fn run_in(folder: &Path, words: &str, input: &str) -> Run {
    let mut command = command(&format!("machine {words}"));
    command.current_dir(folder);
    feed(command, input.as_bytes())
}

#[test]
fn training_resumes_as_if_it_had_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let start = "train noughts --preset menace --opponent random";
    for words in [
        &format!("{start} --games 300 --save whole.json"),
        &format!("{start} --games 100 --save parts.json"),
        "train parts.json --opponent random --games 200 --save parts.json",
    ] {
        assert_eq!(run_in(folder.path(), words, "").status, 0);
    }
    let [whole, parts] = ["whole.json", "parts.json"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(whole == parts && fs::read_dir(folder.path()).unwrap().count() == 2);
}

#[test]
fn a_damaged_or_foreign_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.json");
    run_in(folder.path(), "new bachet:3 8 --save m.json", "");
    let sound = fs::read_to_string(&path).unwrap();
    let damages = [
        (&sound[..300], "ends too soon"),
        (&sound.replace("bachet:3 7", "bachet:3 70"), "box 2"),
        ("{\"name\": 1}", "not a saved machine"),
        ("notes", "not a saved machine"),
    ];
    for (text, cause) in damages {
        fs::write(&path, text).unwrap();
        for words in [
            "train bachet:3 8 --save m.json",
            "train m.json --save m.json",
            "new nim 2 --save m.json",
            "record m.json won 1:1",
            "undo m.json",
            "show m.json",
        ] {
            let run = run_in(folder.path(), words, "");
            assert!(
                run.status == 2 && run.err.contains(cause) && run.err.contains("m.json"),
                "{words}: {}",
                run.err
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}

#[test]
fn a_host_enters_games_a_line_at_a_time_and_loses_none() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "new bachet:2 5 --side first --save m.json", "");
    let run = run_in(
        folder.path(),
        "record m.json",
        "\u{feff}# Saturday\r\nlost 1:red 3:red\r\nUndo\r\n2, 2, 1\r\nwon 3:red\r\n2 2 1\r\n",
    );
    assert!(
        run.out.contains("Box 3: remove 1 red bead") && run.out.contains("Box 3: add 1 red bead"),
        "{}",
        run.out
    );
    assert!(run.status == 2 && run.err.contains("line 5"), "{}", run.err);
    assert_eq!(run_in(folder.path(), "train nim 3 --save m.json", "").status, 2);
    assert_eq!(run_in(folder.path(), "show m.json --json", "").json()["record"]["wins"], 1);
}

#[test]
fn a_machine_saved_by_a_windows_editor_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "train hexapawn --games 20 --save m.json", "");
    let text = format!(
        "\u{feff}{}",
        fs::read_to_string(folder.path().join("m.json")).unwrap().replace('\n', "\r\n")
    );
    let clean = run_in(folder.path(), "show m.json --json", "").json();
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(folder.path().join("m.json"), bytes).unwrap();
        assert_eq!(run_in(folder.path(), "show m.json --json", "").json(), clean);
    }
}

#[test]
fn a_kit_is_a_pdf_with_its_fonts() {
    let folder = tempfile::tempdir().unwrap();
    let kit =
        run_in(folder.path(), "kit mnim level=2 --boxes drawings --paper Letter --out kit.pdf --json", "")
            .json();
    let pdf = String::from_utf8_lossy(&fs::read(folder.path().join("kit.pdf")).unwrap()).replace(" /", "/");
    assert_eq!(kit["boxes"], "10");
    assert!(
        pdf.starts_with("%PDF")
            && pdf.contains(&format!("/Count {}", kit["pages"]))
            && pdf.contains("/FontFile2")
            && pdf.contains("612 792")
    );
    assert_eq!(run_in(folder.path(), "kit mnim level=7 --out large.pdf", "").status, 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_lost_side_is_warned_of_apart_from_the_json() {
    let run = crate::support::run("machine train mnim level=3 --side first --preset gardner --runs 5 --json");
    assert!(run.status == 0 && run.err.contains("lost side"));
    assert!(run.json()["dead"] == 5 && run.json()["median_games"].is_null());
}

#[test]
fn a_file_beyond_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("m.json")).unwrap().set_len((2 << 30) + 1).unwrap();
    let run = run_in(folder.path(), "show m.json", "");
    assert!(run.status == 2 && run.err.contains("larger than 2 GiB"), "{}", run.err);
}

#[test]
fn bad_settings_name_their_cause() {
    let cases = [
        ("train nim 3 --beads 0", "1 to 1,000,000"),
        ("train nim 3 --beads 1000001", "1 to 1,000,000"),
        ("train nim 3 --rewards 1,-1000001", "at most 1,000,000"),
        ("train nim 3 --runs 0", "runs"),
        ("train nim 3 --runs 10000001", "10,000,000 runs"),
        ("train nim 3 --games 1000000000001", "10^12 games"),
        ("kit bachet:2 1501 --out x.pdf", "1,501 boxes"),
        ("kit nim 41 --out x.pdf", "41 colours"),
        ("show bachet:2 5001 --plot x.svg", "at most 5,000 boxes"),
        ("train nim 3 --rewards 3", "no rewards"),
        ("train nim 3 --opponent slips:2", "a chance"),
        ("train nim 3 --empty keep --empty refill", "machine compare"),
        ("train nim 0", "over before it starts"),
        ("train sylver 4 6", "infinitely many"),
        ("train mnim level=6 --boxes drawings", "91,657,540"),
        ("size nougts", "did you mean `noughts`"),
        ("size hexapawn --misere", "no misère form"),
        ("kit nim 3 --label 500x20 --out x.pdf", "186"),
        ("kit mnim level=5 --boxes drawings --out x.pdf", "`--boxes positions` (211 boxes)"),
        ("reach nim --have 5", "only `mnim`"),
    ];
    for (words, cause) in cases {
        let run = crate::support::run(&format!("machine {words}"));
        assert!(run.status == 2 && run.err.contains(cause), "{words}: {}", run.err);
    }
}

#[test]
fn games_entered_at_the_same_moment_are_all_kept() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "new bachet:2 5 --side first --save m.json", "");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(run_in(folder.path(), "record m.json", &"2 2 1\n".repeat(10)).status, 0)
            });
        }
    });
    assert_eq!(run_in(folder.path(), "show m.json --json", "").json()["record"]["wins"], 40);
}

#[test]
fn the_example_game_can_be_played_and_a_resignation_names_its_box() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "new mnim level=3 --save m.json", "");
    let run = run_in(folder.path(), "record m.json lost 3:blue 11:red", "");
    assert!(run.status == 0 && run.out.contains("Moving second"), "{}{}", run.out, run.err);
    run_in(folder.path(), "new bachet:2 3 --side first --preset gardner --save lost.json", "");
    let run = run_in(folder.path(), "record lost.json", "1 2\n2 1\nlost\n");
    assert!(run.out.contains("Game 3: the machine resigned at box 1"), "{}{}", run.out, run.err);
}

#[test]
fn every_command_has_one_default_machine() {
    let folder = tempfile::tempdir().unwrap();
    let json = |words: &str| run_in(folder.path(), &format!("{words} --json"), "").json();
    let boxes = |words: &str| {
        let shown = json(words)["matchboxes"].as_array().unwrap().clone();
        shown
            .iter()
            .map(|matchbox| (matchbox["box"].clone(), matchbox["position"].clone()))
            .collect::<Vec<_>>()
    };
    let size = json("size mnim level=3");
    for words in ["kit --out k.pdf", "new --save new.json", "train --save trained.json", "show"] {
        let found = json(&format!("{words} mnim level=3"));
        assert_eq!((&found["side"], &found["learning"]), (&size["side"], &size["learning"]), "{words}");
    }
    assert_eq!(json("compare mnim level=3 --runs 2")["reports"][0]["learning"], size["learning"]);
    assert_eq!(boxes("show trained.json"), boxes("show new.json"));
    assert_eq!(boxes("show mnim level=3").len(), 15);
    assert_eq!(json("train mnim level=3 --side winning")["side"], "second");
    assert_eq!(json("size hexapawn --side winning")["boxes"], "19");
}

#[test]
fn a_default_machine_always_plays() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 1..=20 {
        run_in(
            folder.path(),
            &format!("train mnim level=3 --games 300 --seed {seed} --save m.json --force"),
            "",
        );
        let shown = run_in(folder.path(), "show m.json --json", "").json();
        for matchbox in shown["matchboxes"].as_array().unwrap() {
            assert!(
                matchbox["moves"].as_array().unwrap().iter().any(|choice| choice["beads"] != 0),
                "{matchbox}"
            );
        }
    }
    let resigning = run_in(folder.path(), "train mnim level=3 --preset gardner", "");
    assert!(resigning.err.contains("run empty"), "{}", resigning.err);
}

#[test]
fn a_recorded_move_is_read_as_a_played_one_is() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "new mnim level=3 --save m.json", "");
    let fresh = fs::read(folder.path().join("m.json")).unwrap();
    for (game, cause) in [
        ("first cross 2 bars in row 3, 1 1, 1-2 2, 1 3, 3 3", "in move 1, 2 says how many bars"),
        ("first cross 1 3 in row 3, 1 1, 1-2 2", "bar 3 does not follow bar 1"),
        ("first 1-3 3, , 1 1, 1-2 2", "in move 2"),
        ("lost -1:red", "not a box and a colour"),
    ] {
        let run = run_in(folder.path(), "record m.json", game);
        assert!(run.status == 2 && run.err.contains(cause), "{game}: {}", run.err);
    }
    assert!(fs::read(folder.path().join("m.json")).unwrap() == fresh);
    let run =
        run_in(folder.path(), "record m.json --json", &"first 3 1-3, 2: 1, 1 1, 2 2\nundo\n".repeat(500));
    assert_eq!((run.status, run.json_lines().len()), (0, 1000), "{}", run.err);
}
