//! The limits cover the whole of a command. How soon each ends is measured by the benchmark `limits`.

use crate::support::folder::Folder;
use crate::support::{command, feed, run};

#[test]
fn reading_a_position_is_within_the_time() {
    let formulas = ["bachet:(last+3)/(turn+last) 9000"; 2_000].join(" + ");
    let semigroups = ["sylver 10000019..10000050 30000001"; 2_000].join(" + ");
    let lines = [&formulas, &semigroups, "sylver 10000019..10000050", "nim 1 2"].join("\n");
    let answers = feed(command("solve --batch - --time 0.01"), lines.as_bytes()).json_lines();
    assert_eq!(
        answers.iter().map(|answer| answer["stopped"].as_str()).collect::<Vec<_>>(),
        [Some("time"), Some("time"), Some("time"), None]
    );
}

#[test]
fn long_lists_end_with_what_they_have_reached() {
    let listed = run("values kayles --to 3999999999 --json --time 0.2").json();
    assert_eq!(listed["to"].as_u64().unwrap() + 1, listed["values"].as_array().unwrap().len() as u64);
    assert_eq!(listed["stopped"], "time");
    let compared = run("machine compare bachet:3 8 --runs 10^7 --time 0.2 --json").json();
    assert!(compared["reports"].as_array().unwrap().iter().all(|report| report["stopped"] == "time"));

    let folder = Folder::new();
    folder.write("primes.txt", run("values subtract:primes --to 60000 --format bfile").out);
    assert_eq!(
        folder.run("compare subtract:primes primes.txt --time 0.000001 --json").json()["stopped"],
        "time"
    );
}

#[test]
fn a_silent_input_is_not_waited_for_beyond_the_time() {
    let mut child = command("compare kayles - --time 0.1").spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_certificate_is_within_the_time() {
    let folder = Folder::new();
    folder.succeeds("solve sylver 16 21 156 --store s.db");
    let run = folder.run("solve sylver 16 21 156 --store s.db --certificate proof.txt --time 0.3");
    assert!(run.status == 3 && run.err.contains("no certificate"), "{}", run.err);
}

/// Runs the command with so many kilobytes of data at most, and with no option on memory unless it has one.
#[cfg(target_os = "linux")]
fn run_within(kilobytes: u32, words: &str, input: &str) -> crate::support::Run {
    use std::process::{Command, Stdio};
    let mut shell = Command::new("sh");
    shell
        .arg("-c")
        .arg(format!(r#"ulimit -d {kilobytes}; exec "$0" {words}"#))
        .arg(env!("CARGO_BIN_EXE_bouton"));
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    feed(shell, input.as_bytes())
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_fits_the_limit_of_the_process() {
    let searched = run_within(150_000, "solve 0.07 300 200 100 --misere --json", "");
    assert_eq!(searched.json()["stopped"], "memory");
    assert_eq!(run_within(30_000, "sylver openings --to 1000000 | wc -l", "").out.trim(), "1000007");
    let parts: Vec<String> = (0..20_000).map(|cap| format!("mnim:{} 3", 3 + cap / 2)).collect();
    assert_eq!(run_within(50_000, "solve --batch - --memory 50M", &parts.join(" + ")).json()["outcome"], "P");
}
