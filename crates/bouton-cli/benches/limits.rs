//! How soon commands end after their time limit and after Ctrl-C, on the inputs that make that hardest.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const LIMIT: Duration = Duration::from_millis(500);

/// Each would run for at least a few seconds.
const COMMANDS: &[&str] = &[
    "solve sylver 10000019..10000050 30000001",
    "solve sylver 1009 1013 --moves all",
    "solve sylver 16 21 156 --certificate proof.txt",
    "solve sylver 10^249999 10^249999+1 10^249998+7",
    "solve bachet:(last+3)/(turn+last) 9000",
    "solve fibonacci 10^249999",
    "solve kayles 1..4000000 --moves all",
    "solve 0.07 1..3000 --misere",
    "quotient 0.07",
    "form kayles 60",
    "solve chomp 19x23",
    "solve sprouts 40",
    "values kayles --to 3999999999 --json",
    "values 0.6 --to 10^8 --summary --plot values.svg",
    "values 0.6 --to 10^8 --genus",
    "period 0.6",
    "compare 0.07 0.6 --to 10^9 --misere",
    "sylver odd 6 50 94",
    "sylver replies 16 --to 40 --certificate replies.txt",
    "sylver pairs --to 100",
    "sylver census --genus 42",
    "machine size chomp 10x10",
    "machine new mnim level=9 --save machine.json",
    "machine compare bachet:3 8 --runs 10^7",
];

/// The seconds that a command runs beyond [`LIMIT`], if `at_limit` is done to it then.
fn overrun(words: &str, at_limit: impl FnOnce(&Child)) -> f64 {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command.args(words.split(' ')).current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null());
    let (started, mut child) = (Instant::now(), command.spawn().expect("the command starts"));
    std::thread::sleep(LIMIT);
    at_limit(&child);
    let status = child.wait().expect("the command ends");
    assert!(matches!(status.code(), Some(0 | 3)), "{words}: {status}");
    started.elapsed().saturating_sub(LIMIT).as_secs_f64()
}

fn interrupt(child: &Child) {
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().expect("`kill` runs");
}

fn main() {
    println!("| Command | After `--time` | After Ctrl-C |\n|---|--:|--:|");
    for words in COMMANDS {
        let timed = overrun(&format!("{words} --time {}", LIMIT.as_secs_f64()), |_| ());
        println!("| `{words}` | {timed:.2} s | {:.2} s |", overrun(words, interrupt));
    }
}
