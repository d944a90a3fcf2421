//! The automaton, the prover, semigroups and the checker. None has a public rival to race.

#[allow(dead_code, reason = "there is no rival here to take a mean against")]
mod support;

use std::process::Command;

use serde_json::Value;
use support::race;

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let tasks = [
        ("sylver odd 8,30,34", "/least", "\"49337\""),
        ("sylver odd 6,44,82", "/least", "\"5993171\""),
        ("sylver odd 16,20,28,90", "/least", "\"511\""),
        ("semigroup 1000003 1000033 1000037 1000039 1000081 1900099", "/frobenius", "\"1316105809\""),
        ("solve sylver 16 21 156", "/outcome", "\"P\""),
        ("solve sylver 16 21 156 --certificate proof.txt", "/outcome", "\"P\""),
        ("check proof.txt", "/valid", "true"),
        ("sylver replies 16 --to 24 --certificate proof.txt", "/stopped", "null"),
        ("check proof.txt", "/valid", "true"),
    ];
    println!("| Command | Time |\n|---|--:|");
    for (words, field, expected) in tasks {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
        command.args(words.split(' ')).arg("--json").current_dir(&folder);
        let [seconds] = race([command], |_, output| {
            let answer: Value = serde_json::from_str(output).expect("JSON");
            assert_eq!(answer.pointer(field).map(Value::to_string).as_deref(), Some(expected), "{words}");
        });
        println!("| `{words}` | {seconds:.2} s |");
    }
}
