//! `bouton table`, and what the command does with a rule that goes wrong.

use std::io::{BufRead, BufReader};

use crate::support::{command, feed, run};

#[test]
fn rows_are_as_solve_and_period_give_them() {
    let mut table = run("table nim n 2 for n in 1..2 --json").json();
    table["rows"][0].as_object_mut().unwrap().remove("variables");
    assert_eq!(table["rows"][0], run("solve nim 1 2 --json").json());
    let mut table = run("table 0.x7 for x in 0..1 --json").json();
    assert_eq!(table["rows"][1].as_object_mut().unwrap().remove("variables").unwrap()["x"], 1);
    assert_eq!(table["rows"][1], run("period 0.17 --json").json());
    let counted = run("table nim n 2 for n in 1..9 --only n --count --json").json();
    assert_eq!((&counted["count"], counted.get("rows")), (&8.into(), None));
}

#[test]
fn a_sequence_is_a_b_file() {
    for (words, lines) in [
        ("table kayles n for n in 3..5 --grundy", "3 3\n4 1\n5 4\n"),
        ("table bachet:2 n for n in 1..7 --only P", "1 3\n2 6\n"),
        ("table subtract:n for n in 1..2", "1 2\n2 4\n"),
        ("table nim a b for a in 1..2 for b in 1..3 --sum b --by a --only N", "1 5\n2 4\n"),
        ("values bachet:2 --from 1 --to 7 --only P", "1 3\n2 6\n"),
    ] {
        assert_eq!(run(&format!("{words} --format bfile")).out, lines, "{words}");
    }
}

#[test]
fn what_does_not_fit_is_refused_before_any_work() {
    for (words, cause) in [
        ("sylver 16 n for n in 17..10^9 --grid", "two variables"),
        ("sylver a b for a in 16..16 for b in 17..10^9 --format bfile", "b-file"),
        ("0.x for x in 1..7 --only P", "these rows are rules"),
        ("nim n for n in 1..7 --to 9", "these rows are positions"),
        ("nim n for n in 1..7 --sum period", "`period` is not"),
        ("nim n for n in 1..7 --count --moves all", "full list"),
    ] {
        let refused = run(&format!("table {words}"));
        assert_eq!((refused.status, refused.out.as_str()), (2, ""), "{words}");
        assert!(refused.err.contains(cause), "{}", refused.err);
    }
}

#[test]
fn an_early_end_leaves_whole_output() {
    let stopped = run("table nim n for n in 1..10^18 if n%10^6 == 0 --json --time 0.3");
    assert_eq!((stopped.status, &stopped.json()["complete"]), (3, &false.into()));
    let bad = run("table nim 6/(3-n) for n in 1..9 --json");
    assert_eq!((bad.status, bad.json()["rows"].as_array().unwrap().len()), (2, 2));
    let unproved = run("table 0.x for x in 6..7 --to 999 --format latex");
    assert!(
        unproved.status == 3 && unproved.out.ends_with("\\end{tabular}\n") && unproved.err.contains("`0.6`")
    );
}

#[test]
fn rows_come_as_they_are_found_and_end_with_their_reader() {
    let mut child = command("table nim n 5 for n in 1..10^18 --format csv").spawn().unwrap();
    let first: Vec<String> =
        BufReader::new(child.stdout.take().unwrap()).lines().take(2).map(Result::unwrap).collect();
    assert_eq!(first, ["n,position,outcome", "1,nim 1 5,N"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_rule_that_fails_is_bad_input_for_every_command() {
    let rule = "rule:{n->n-1-0/(n-3)}";
    for words in [
        "solve RULE 5",
        "values RULE --to 5",
        "values RULE --to 5 --summary",
        "values RULE --to 5 --genus",
        "values RULE --to 5 --genus --json",
        "period RULE",
        "compare RULE RULE;n-1}",
        "table RULE n for n in 5..6 --count",
        "play RULE 3",
        "machine size RULE 5",
        "machine train RULE 5",
    ] {
        let refused = run(&words.replace("RULE;", &rule.replace('}', ";")).replace("RULE", rule));
        assert!(
            refused.status == 2 && refused.err.contains("at n = 3"),
            "{words}: {}{}",
            refused.out,
            refused.err
        );
    }
    let batch = feed(command(&format!("solve {rule} --batch -")), b"5\n1\n");
    assert_eq!(
        (batch.status, &batch.json_lines()[0]["line"], &batch.json_lines()[1]["outcome"]),
        (2, &1.into(), &"N".into())
    );
}
