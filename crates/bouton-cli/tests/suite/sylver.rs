//! The commands for Sylver Coinage, semigroups and certificates, and the files that they write.

use std::fs;
use std::path::Path;

use crate::support::{Run, command, feed, run};

fn run_in(folder: &Path, words: &str) -> Run {
    let mut command = command(words);
    command.current_dir(folder);
    feed(command, b"")
}

#[test]
fn a_certificate_checks_until_it_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.txt");
    for words in ["solve sylver 8 14", "period kayles", "sylver replies 6 --to 9"] {
        assert_eq!(run_in(folder.path(), &format!("{words} --certificate proof.txt")).status, 0);
        let (checked, text) =
            (run_in(folder.path(), "check proof.txt --json"), fs::read_to_string(&path).unwrap());
        assert!(
            checked.status == 0 && checked.json()["valid"] == true && checked.json()["claim"].is_string()
        );
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        fs::write(&path, windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
        assert_eq!(run_in(folder.path(), "check proof.txt --json").json(), checked.json());
        for altered in [&text[..text.len() - 4], &text.replacen(" : ", " 1 : ", 1)] {
            fs::write(&path, altered).unwrap();
            let refused = run_in(folder.path(), "check proof.txt --json");
            assert!(refused.status == 1 && refused.json()["valid"] == false, "{words}");
        }
    }
}

#[test]
fn a_proof_is_built_from_parts_and_checked_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| run_in(folder.path(), words);
    run("solve sylver 8 14 --certificate part.txt");
    assert_eq!(run("sylver replies 14 --to 8 --part part.txt --certificate top.txt").status, 0);
    let alone = run("check top.txt");
    assert!(alone.status == 1 && alone.out.contains("sylver 8 14 is cited"), "{}", alone.out);
    assert_eq!(run("check top.txt part.txt --threads 2").status, 0);
    assert_eq!(run("solve sylver 8 --part part.txt --certificate part.txt --force").status, 2);

    fs::write(folder.path().join("false.txt"), "bouton-certificate 2\nclaim sylver 8 10 : P\nend\n").unwrap();
    let refused = run("solve sylver 8 --part false.txt");
    assert!(refused.status == 2 && refused.err.contains("line 2"), "{}", refused.err);
}

#[test]
fn hints_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let with_hints = |text: &str| {
        fs::write(folder.path().join("hints.txt"), text).unwrap();
        run_in(folder.path(), "solve sylver 10 11 --moves one --hints hints.txt --json")
    };
    let hinted =
        with_hints("\u{feff}# Mine\r\nnim 1 1\r\n\r\nsylver 10 11 12\r\nSylver {47, 10, 11}  # true\r\n");
    assert_eq!(hinted.json()["winning_moves"][0]["move"], "47");
    assert_eq!(with_hints("").json()["winning_moves"][0]["move"], "24");
    let refused = with_hints("sylver 4 6\nsylver four");
    assert!(refused.status == 2 && refused.err.contains("line 2 of `hints.txt`"), "{}", refused.err);
    assert_eq!(run_in(folder.path(), "solve sylver 4 5 --hints missing.txt").status, 2);
}

#[test]
fn without_a_proof_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "solve sylver 4 5 --certificate proof.txt");
    let proof = fs::read_to_string(folder.path().join("proof.txt")).unwrap();
    for (words, status) in [("solve sylver 16 --time 0.1", 3), ("period 0.6 --to 100", 3), ("solve nim 3", 2)]
    {
        let run = run_in(folder.path(), &format!("{words} --certificate proof.txt"));
        assert!(run.status == status && run.err.contains("certificate"), "{words}: {}", run.err);
    }
    assert_eq!(fs::read_to_string(folder.path().join("proof.txt")).unwrap(), proof);
    fs::write(folder.path().join("notes.txt"), "notes").unwrap();
    assert_eq!(run_in(folder.path(), "check notes.txt").status, 2);
}

#[test]
fn plots_and_lists_are_written() {
    let folder = tempfile::tempdir().unwrap();
    for (words, part) in [
        ("solve sylver 5 7", "winning move"),
        ("solve chomp 2x3", "chomp 3 3"),
        ("semigroup 6 9 20", ">43<"),
        ("sylver pairs --to 7", ">19<"),
        ("sylver census --genus 12", "By number of generators"),
    ] {
        assert_eq!(run_in(folder.path(), &format!("{words} --plot p.svg")).status, 0);
        assert!(fs::read_to_string(folder.path().join("p.svg")).unwrap().contains(part), "{words}");
    }
    run_in(folder.path(), "sylver census --genus 4 --csv p.csv");
    let listed = "genus,multiplicity,frobenius,embedding_dimension,type,generators\n1,2,1,2,1,2 3\n3,4,3,4,3,4 5 6 7\n";
    assert_eq!(
        [
            fs::read_to_string(folder.path().join("p.csv")).unwrap(),
            run("sylver census --genus 4 --csv -").out
        ],
        [listed; 2]
    );
}

#[test]
fn statuses_tell_answers_from_the_unknown_and_from_bad_input() {
    let cases = [
        ("sylver openings --to 20", 0, "16  open"),
        ("sylver replies 16 --to 40 --time 0.2", 3, "is unknown"),
        ("sylver odd 6,50,94 --time 0.1", 3, "Every odd move below"),
        ("sylver odd 6 9", 2, "gcd 3"),
        ("sylver census --genus 43", 2, "from 1 to 42"),
        ("sylver replies 1 --to 5", 2, "from 2"),
        ("semigroup 0", 2, "above 0"),
        ("semigroup 5 x", 2, "x"),
        ("semigroup 100003 100019 --gaps", 2, "10,000,000"),
        ("solve nim 3000 --plot p.svg", 2, "no picture"),
    ];
    for (words, status, part) in cases {
        let run = run(words);
        assert!(
            run.status == status && format!("{}{}", run.out, run.err).contains(part),
            "{words}: {}{}",
            run.out,
            run.err
        );
    }
}
