//! `values`, `period` and `compare` as scripts see them.

use serde_json::json;

use crate::support::{command, feed, run};

#[test]
fn each_format_has_the_same_values() {
    assert_eq!(run("values kayles --from 3 --to 5 --json").json()["values"], json!([3, 1, 4]));
    assert_eq!(run("values kayles --from 3 --to 5 --format csv").out, "heap,value\n3,3\n4,1\n5,4\n");
    assert_eq!(run("values kayles --from 3 --to 5 --format bfile").out, "3 3\n4 1\n5 4\n");
    assert_eq!(run("values kayles --from 3 --to 5").out, "3:  3 1 4\n");
    assert_eq!(run("values kayles --from 5 --to 5 --genus --json").json()["genus"], json!(["4^146"]));
    // CSES task 1729.
    assert_eq!(
        run("values subtract:1,3,4 --from 1 --to 10 --outcomes --json").json()["outcomes"],
        "NPNNNNPNPN"
    );
}

#[test]
fn a_long_list_is_whole() {
    let list = run("values 0.07 --from 10 --to 200000 --format bfile");
    let heaps = list.out.lines().map(|line| line.split(' ').next().unwrap().parse::<u64>().unwrap());
    assert!(list.status == 0 && heaps.eq(10..=200_000));
}

#[test]
fn a_period_answers_far_away() {
    let summary = run("values kayles --to 10^18 --summary --json").json();
    assert_eq!(
        [&summary["largest"], &summary["largest_at"], &summary["zeros"], &summary["last"]],
        [&json!(8), &json!(27), &json!(1), &json!(1)]
    );
}

#[test]
fn a_limit_keeps_what_is_known() {
    let cut = run("values 0.007 --to 10^8 --time 0.3 --format bfile");
    assert!(
        cut.status == 3 && cut.out.starts_with("0 0\n1 0\n2 0\n3 1\n") && cut.err.contains("time ran out")
    );
    let unproved = run("period 0.4 --to 2 --json");
    assert_eq!(
        (unproved.status, &unproved.json()["proved"], &unproved.json()["period"]),
        (3, &json!(false), &json!(null))
    );
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (words, cause) in [
        ("values 0.7x --to 5", "not a digit"),
        ("values kayles 5 --to 5", "without heaps"),
        ("values sylver --to 5", "not a game on one heap"),
        ("values wythoff --to 5", "not a game on one heap"),
        ("values kayles --from 6 --to 5", "beyond"),
        ("values kayles --to 10^19", "at most 10^18"),
        ("values kayles --to 10^18", "--summary"),
        ("values kayles --to 5 --plot a.png", "SVG"),
        ("compare kayles kayels", "did you mean `kayles`"),
        ("compare kayles missing.csv", "cannot read"),
    ] {
        let run = run(words);
        assert!(run.status == 2 && run.err.contains(cause), "{words}: {}", run.err);
    }
}

#[test]
fn a_plot_stays_small_and_marks_the_period() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |words: &str, name: &str| {
        let mut values = command(words);
        values.arg("--plot").arg(folder.path().join(name));
        (feed(values, b"").status, std::fs::read_to_string(folder.path().join(name)).unwrap_or_default())
    };
    let (status, dense) = plot("values 0.161 --to 10^6 --summary", "a.svg");
    assert!(status == 0 && dense.ends_with("</svg>\n") && dense.len() < 400_000);
    assert!(plot("values kayles --to 200", "a.svg").1.contains("period 12 from heap 71"));
    assert_eq!(plot("values kayles --to 5", "no/such/folder.svg").0, 1);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    // Kayles is 2, 3, 1, 4 from heap 2, so each of these first differs at heap 5.
    for (options, saved) in [
        ("", "# b002186.txt\n2 2\n3 3\n4 1\n5 9\n\n"),
        ("", "\u{feff}heap,value\r\n2,2\r\n3,3\r\n4,1\r\n5,9\r\n,\r\n"),
        ("", "Kayles 2026;;\n;;\n\"Value\";\"Heap\";\n9,0;5;\n1;4;\n3;3;\n"),
        ("", "n\tnote\tgrundy\n4\tx\t1.0\n5\t\t9\n"),
        ("", "| n | a(n) |\n|---|---|\n| 4 | 1 |\n| 5 | 9 |\n"),
        ("", "```\nheap,,value\n4,,1\n5,,9\n```\n"),
        ("", "0, 1, 2, 3, 1, 9, 3\n"),
        ("", "4,1\n5,9\n\"1,000\",1\n"),
        (" --from 2", "mine\n2\n3\n1\n9\n"),
        (" --column b", "heap,a,b\n4,7,1\n5,4,9\n"),
        (" --column 3", "4,7,1\n5,4,9\n"),
        (" --outcomes", "heap,outcome\n0,P\n4,N\n5,P\n"),
    ] {
        let found = feed(command(&format!("compare kayles - --json{options}")), saved.as_bytes());
        assert_eq!((found.status, &found.json()["first_difference"]), (0, &json!(5)), "{saved}");
    }
}

#[test]
fn a_file_that_agrees_proves_nothing_and_a_bad_one_is_refused() {
    let own = run("values kayles --to 99 --format csv").out;
    let agreed = feed(command("compare kayles - --json"), own.as_bytes());
    assert_eq!(
        (agreed.status, &agreed.json()["agreed"], &agreed.json()["proved_equal"]),
        (3, &json!(100), &json!(false))
    );
    for (saved, cause) in [
        ("0 0\n1 1\n2 two\n", "line 3"),
        ("1,1,1\n2,2,2\n", "--column"),
        ("", "no rows"),
        ("heap,value\n#N/A,1\n2,2\n", "`#N/A`"),
        ("heap\n1\n2\n", "none of values"),
        ("0 0\n1 1.5\n", "`1.5`"),
    ] {
        let refused = feed(command("compare kayles -"), saved.as_bytes());
        assert!(refused.status == 2 && refused.err.contains(cause), "{saved}: {}", refused.err);
    }
}
