//! Training games a second, on level 5 of mNIM.

#[allow(dead_code, reason = "there is no rival here to take a mean against")]
mod support;

use serde_json::Value;
use support::{bouton, race};

fn main() {
    let tasks = [
        (
            "Gardner's rule against perfect play, each run until it is perfect",
            "--preset gardner --runs 10000",
        ),
        (
            "MENACE's rewards against random play, judged after every game",
            "--preset menace --opponent random --runs 20 --games 1e6",
        ),
        ("Two learning machines", "--rewards 3,-1 --opponent machine --runs 20 --games 1e6"),
    ];
    println!("| Training | Games a second, 1 thread | 2 threads |\n|---|--:|--:|");
    for (task, options) in tasks {
        let words = format!("machine train mnim level=5 --side first {options}");
        let first = std::cell::OnceCell::new();
        let check = |_, output: &str| assert_eq!(first.get_or_init(|| output.to_owned()), output);
        let seconds = race([bouton(&words, 1), bouton(&words, 2)], check);
        let report: Value = serde_json::from_str(first.get().expect("a round was run")).expect("JSON");
        let [one, two] =
            seconds.map(|seconds| report["games_played"].as_f64().expect("a count") / seconds / 1e6);
        println!("| {task} | {one:.1} million | {two:.1} million |");
    }
}
