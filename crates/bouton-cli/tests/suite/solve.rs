//! `bouton solve` as scripts see it: JSON, exit status, batches and signals.

use serde_json::json;

use crate::support::{command, feed, run};

#[test]
fn json_has_the_promised_fields() {
    let answer = run("solve sylver 7,5 --json --grundy").json();
    assert_eq!(answer["position"], "sylver 5 7");
    assert_eq!(answer["outcome"], "N");
    assert_eq!(answer["winning_moves"], json!([{"move": "8", "to": "sylver 5 7 8"}]));
    assert_eq!((&answer["complete"], &answer["legal_moves"]), (&json!(true), &json!("11")));
    assert!(answer["grundy"].is_string() && answer["reason"].is_string() && answer["stats"].is_object());

    let lost = run("solve nim 1 --misere --json").json();
    assert_eq!(
        (&lost["outcome"], &lost["grundy"], &lost["winning_moves"]),
        (&json!("P"), &json!(null), &json!([]))
    );
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (words, cause) in [
        ("solve nim -3", "negative"),
        ("solve nimm 3 --json", "did you mean `nim`"),
        ("solve sylver 5 7 --misere", "normal play"),
        ("solve nim 3 + sylver 5 7 --misere", "normal play"),
        ("solve nim 3 --threads 0", "from 1 to"),
        ("solve nim 3 --time -1", "seconds above 0"),
        ("solve nim 3 --time NaN", "seconds above 0"),
        ("solve nim 3 --memory 500", "with its unit"),
        ("solve nim 3 --moves most", "least"),
        ("solve --batch no-such-file", "cannot read `no-such-file`"),
        ("solve --batch .", "cannot read `.`"),
    ] {
        let run = run(words);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{words}");
        assert!(run.err.contains(cause), "{words}: {}", run.err);
    }
}

#[test]
fn drawn_rows_are_not_options() {
    assert_eq!(run("solve mnim -|| -- --|-| --json").json()["position"], "mnim 2 1 1");
}

#[test]
fn a_time_limit_prints_what_is_known_and_exits_3() {
    let run = run("solve sylver 101 103 --moves all --time 0.2 --json");
    let answer = run.json();
    assert_eq!((run.status, &answer["outcome"], &answer["complete"]), (3, &json!("N"), &json!(false)));
    assert_eq!(answer["stopped"], "time");
}

#[test]
fn a_bad_line_does_not_stop_a_batch() {
    let run = feed(command("solve --batch -"), b"nim 1 2\n\nnimm 3\nnim 2 2");
    let lines = run.json_lines();
    assert_eq!((run.status, lines.len()), (2, 3));
    assert_eq!(
        (&lines[0]["outcome"], &lines[1]["line"], &lines[2]["outcome"]),
        (&json!("N"), &json!(3), &json!("P"))
    );
    assert!(lines[1]["error"].as_str().unwrap().contains("nimm"));
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let clean = "nim 3 5 7\nsylver ⟨5, 7⟩\nbachet:3 21\n";
    let answers = |bytes: &[u8]| {
        let run = feed(command("solve --batch -"), bytes);
        assert_eq!(run.status, 0, "{}", run.out);
        run.out
    };
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let expected = answers(clean.as_bytes());
    assert_eq!(expected.lines().count(), 3);
    for saved in [
        windows.clone().into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(' ', "\t").into_bytes(),
        format!("\u{feff}# cases\n\n \t\n{}", clean.replace('\n', "  # why\n")).into_bytes(),
        [b"# caf\xe9\n", clean.as_bytes()].concat(),
        b"nim,3,5,7\n\"sylver 5,7\",,\n,,\nbachet:3,21,,\n".to_vec(),
    ] {
        assert_eq!(answers(&saved), expected, "{}", String::from_utf8_lossy(&saved));
    }
    let unmarked = feed(command("solve --batch -"), &utf16(clean, u16::to_le_bytes));
    assert!(unmarked.status == 2 && unmarked.out.contains("not text in UTF-8"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = command("solve mnim 10^18 --moves all").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known_and_exits_3() {
    use std::io::{BufRead, BufReader, Write};

    // The first answer shows that the handler is in place, and that a batch answers as lines arrive.
    let mut child = command("solve --batch - --moves all").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"nim 1\nsylver 101 103\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("nim 1"));
    std::thread::sleep(std::time::Duration::from_millis(500));
    let kill = std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
    let answer: serde_json::Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    assert_eq!((&answer["outcome"], &answer["stopped"]), (&json!("N"), &json!("interrupted")));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_batch_reads_cells_and_takes_its_rules_from_the_command_line() {
    let positions = |words: &str, input: &str| -> Vec<serde_json::Value> {
        feed(command(words), input.as_bytes())
            .json_lines()
            .iter()
            .map(|line| line["position"].clone())
            .collect()
    };
    let rows = "\"subtract:1,3,4\",10,\n\"subtract:1,3,4\";10\nsprouts;3;;\nsprouts,\"22.}]!\",,\nnim,3,+,chomp,2x3\n";
    let read = ["subtract:1,3,4 10", "subtract:1,3,4 10", "sprouts 3", "sprouts 22.}]!", "nim 3 + chomp 3 3"];
    assert_eq!(positions("solve --batch -", rows), read);
    assert_eq!(positions("solve wythoff --batch -", "3 5\n1,2\n"), ["wythoff 3 5", "wythoff 1 2"]);
}

#[test]
fn sprouts_has_a_picture() {
    let folder = crate::support::folder::Folder::new();
    folder.succeeds("solve sprouts 0.AB.}1.AB.}]! --plot sprouts.svg");
    assert!(String::from_utf8(folder.read("sprouts.svg")).unwrap().matches("<circle").count() >= 4);
}
