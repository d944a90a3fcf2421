//! Every word of a command and every cell of a file is understood, or refused with its place.

use serde_json::json;

use crate::support::{command, feed, run};

#[test]
fn a_cell_that_is_no_value_is_refused_with_its_line() {
    for (text, cause) in [
        ("#N/A\n1\n2\n3\n1\n4\n", "line 1 of `-` has `#N/A`"),
        ("#N/A 1 2 3 1 4\n", "line 1 of `-` has `#N/A`"),
        ("#SPILL!\n1\n2\n", "line 1 of `-` has `#SPILL!`"),
        ("NaN\n1\n2\n", "line 1 of `-` has `NaN`"),
        ("0\n-\n2\n", "line 2 of `-` has `-`"),
        ("value\n0\n1\n\n3\n1\n4\n", "line 4 of `-` is blank"),
        ("value\n\n1\n2\n", "line 2 of `-` is blank"),
        ("value\noops\n1\n2\n", "line 2 of `-` has `oops`"),
        ("0,1,,3,1\n", "line 1 of `-` has nothing in column 3"),
        ("0 -1\n1 1.5\n2 2\n3 3\n", "line 1 of `-` has `-1`"),
        ("0 zero\n1 1\n2 2\n", "line 1 of `-` has `zero`"),
        ("n value time\n0 0 9\n1 7\n", "line 3 of `-` has 2 cells"),
        ("998 8\n999 7\n1.000 1\n", "decimals or thousands"),
        ("0\x00 \x001\x00\n\x00", "not text in UTF-8"),
    ] {
        let run = feed(command("compare kayles -"), text.as_bytes());
        assert!(run.status == 2 && run.err.contains(cause), "{text:?}: {}{}", run.out, run.err);
    }
}

#[test]
fn titles_blank_lines_and_zero_decimals_change_nothing() {
    for text in [
        &b"0.000 0.000\n1.000 1.000\n2.000 2.000\n"[..],
        b"0 0\n1 1.000\n2 2\n",
        b"heap;value\n0,000;0,000\n1,000;1,000\n2,000;2,000\n",
        b"Kayles 0.77\n\n0\n# one\n1\n2\n\n",
        b"Gr\xf6\xdfe\n2026-12-30\n\nheap,value\n0,0\n\n1,1\n2,2\n",
    ] {
        let run = feed(command("compare kayles - --json"), text);
        assert_eq!((run.status, run.json()["agreed"].clone()), (3, json!(3)), "{text:?}");
    }
}

#[test]
fn a_list_of_losing_heaps_is_read_as_that() {
    // OEIS A030193.
    let lost = [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57, 62];
    let text: String = (1..).zip(lost).map(|(index, heap)| format!("{index} {heap}\n")).collect();
    let compare =
        |words: &str, text: &str| feed(command(&format!("compare {words} - --json")), text.as_bytes()).json();
    let found = compare("subtract:squares --outcomes", &text);
    assert_eq!((&found["first_difference"], &found["agreed"]), (&json!(null), &json!(63)));
    assert!(found["reason"].as_str().unwrap().contains("read as the losing heaps"));
    assert_eq!(
        compare("subtract:squares --outcomes", &text.replace(" 39\n", " 38\n"))["first_difference"],
        38
    );
    assert!(compare("subtract:squares", &text)["reason"].as_str().unwrap().contains("compare outcomes"));
    assert_eq!(compare("nim --outcomes", "0\n1\n2\n3\n4\n")["agreed"], 5);
}

#[test]
fn a_batch_line_is_one_position_or_is_refused() {
    for (line, expected) in [
        (r#""nim","3,5,7",,"#, Ok("nim 3 5 7")),
        (r#""subtract:1,3,4";"10";"+";"nim 2""#, Ok("subtract:1,3,4 10 + nim 2")),
        (r#"mnim "|||-||""#, Ok("mnim 3 2")),
        ("nim 1,234", Ok("nim 1 234")),
        (r#""nim","1,234""#, Err("one number or several")),
        ("nim\t1,234", Err("one number or several")),
        ("nim 1\u{a0}234", Err("one number or two")),
        (r#"nim 3"5"#, Err("quote")),
        (r#""nim","3","","5""#, Err("cell 3 is empty")),
    ] {
        let found = feed(command("solve --batch -"), line.as_bytes()).json();
        match expected {
            Ok(position) => assert_eq!(found["position"], position, "{found}"),
            Err(cause) => {
                assert!(found["error"].as_str().is_some_and(|error| error.contains(cause)), "{found}")
            }
        }
    }
    let legacy = feed(command("solve --batch -"), b"nim 1 # caf\xe9\n0\xb777 5\n").json_lines();
    assert_eq!(legacy[0]["position"], "nim 1");
    assert!(legacy[1]["error"].as_str().unwrap().contains("UTF-8"));
}

#[test]
fn a_number_after_an_option_does_not_join_the_position() {
    for words in [
        "semigroup 5 7 --apery 6",
        "semigroup 5 7 --gaps 6",
        "semigroup 5 7 --apery 12 14",
        "semigroup 5,7 --sum 17 18",
        "solve nim 3 5 --grundy 2",
        "semigroup [13/10,7/5]",
    ] {
        assert_eq!(run(words).status, 2, "{words}");
    }
    for words in [
        "semigroup --apery 5 7",
        "solve nim --misere 3 5",
        "solve 0.77 --grundy 5",
        "solve nim 3 --json + nim 4",
    ] {
        assert_eq!(run(words).status, 0, "{words}");
    }
}

#[test]
fn apery_takes_a_member_only_after_the_generators_or_with_a_sign() {
    let apery = |words: &str| run(&format!("semigroup --json {words}")).json()["apery"].to_string();
    for words in ["5 7 --apery", "--apery 5 7", "--sum 17 --apery 5 7", "--apery 12 5 7"] {
        assert_eq!(apery(words), "[0,21,7,28,14]", "{words}");
    }
    for words in ["5 7 --apery 12", "5 7 --sum 17 --apery 12 --gaps", "--apery=12 5 7", "<5,7> --apery 1.2e1"]
    {
        assert_eq!(apery(words), "[0,25,14,15,28,5,30,7,20,21,10,35]", "{words}");
    }
    assert!(run("semigroup 5 7 --apery 6").err.contains("6 is not in the semigroup"));
    assert!(run("semigroup 5 7 --apery=many").err.contains("`apery` cannot be `many`"));
}

#[test]
fn the_word_misere_is_the_option() {
    assert_eq!(run("solve nim 3 5 7 misere").out, run("solve nim 3 5 7 --misere").out);
    assert_eq!(
        run("values misère kayles --to 9 --json").out,
        run("values kayles --to 9 --misere --json").out
    );
    assert!(run("values treblecross --to 9 --misere").err.contains("0.007"));
    assert_eq!(run("period 0.123 misere --json").json()["misere"], true);
}

#[test]
fn a_strip_that_starts_with_hyphens_is_no_option() {
    for (typed, strip) in [("-x-x---X", ".X.X...X"), ("--X--", "..X.."), ("-----", ".....")] {
        assert_eq!(
            run(&format!("solve treblecross {typed} --json")).json()["position"],
            format!("treblecross {strip}")
        );
    }
}

#[test]
fn a_b_file_is_never_anything_else() {
    let run = run("values kayles --to 9 --genus --format bfile");
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains("whole numbers"));
}

#[test]
fn a_graph_comes_from_a_file_which_no_output_replaces() {
    let folder = crate::support::folder::Folder::new();
    folder.write("graph.csv", "source,target\r\na,b\r\nb,c\r\n");
    folder.write("bad.txt", "1 2\n3 ? 4\n");
    assert_eq!(folder.succeeds("solve token @graph.csv + nim 1")["position"], "token a-b b-c at=a + nim 1");
    folder.write("boards.txt", "cram #.#/...  # with holes\n");
    assert!(folder.run("solve --batch boards.txt").out.contains("cram x.x/..."));
    for (words, cause) in [
        ("solve node-kayles @bad.txt", "`bad.txt`: line 2"),
        ("solve node-kayles @missing.txt", "cannot read `missing.txt`"),
        ("solve node-kayles @graph.csv --plot graph.csv --force", "the graph that is read"),
    ] {
        let refused = folder.run(words);
        assert!(refused.status == 2 && refused.err.contains(cause), "{words}: {}", refused.err);
    }
}
