//! Rules in one line against the plain Python loop for each, and the tables and batches that share their work.
//!
//! Python is run from the path, or from where `PYTHON` says.

#[allow(dead_code, reason = "these tasks have their own words, and no mean")]
mod support;

use std::process::Command;

use serde_json::Value;
use support::race;

/// A rule, its last heap, and the Python expression for the set of the values of its options.
const RULES: [(&str, u64, &str); 7] = [
    ("n -> n-d for d in 1..n-1 if n%d == 0", 20_000, "{g[n-d] for d in range(1, n) if n % d == 0}"),
    ("n -> n-k for k in 1..n/2", 20_000, "{g[n-k] for k in range(1, n//2 + 1)}"),
    (
        "n -> a & n-k-a for k in 1..2 for a in 0..n-k",
        10_000,
        "{g[a] ^ g[n-k-a] for k in (1, 2) for a in range(n-k + 1)}",
    ),
    ("n -> n-k for k in 1..n if gcd(n,k) == 1", 8_000, "{g[n-k] for k in range(1, n + 1) if gcd(n, k) == 1}"),
    ("n -> n-k*k for k in 1..isqrt(n)", 200_000, "{g[n-k*k] for k in range(1, isqrt(n) + 1)}"),
    ("n -> n/2 if n > 0; n/3 if n > 0; n-1", 10_000_000, "{g[n//2], g[n//3], g[n-1]} if n else set()"),
    ("n -> n-2^k for k in 0..n", 4_000, "{g[n-2**k] for k in range(n + 1) if 2**k <= n}"),
];
const KNIGHT: &str = "rule:{x,y -> x-2,y+1; x-2,y-1; x-1,y-2; x+1,y-2}";

fn bouton(words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command.args(words);
    command
}

fn python(to: u64, options: &str) -> Command {
    let program = format!(
        "from math import gcd, isqrt\n\
         def values():\n    g = []\n    for n in range({to} + 1):\n        seen, v = {options}, 0\n        \
         while v in seen:\n            v += 1\n        g.append(v)\n    return g\n\
         print('{{\"values\":', values(), '}}')"
    );
    let mut command = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    command.args(["-c", &program]);
    command
}

fn json(output: &str) -> Value {
    serde_json::from_str(output).expect("JSON")
}

fn main() {
    println!("| Rule | To | Python | Bouton | Ratio |\n|---|--:|--:|--:|--:|");
    for (rule, to, options) in RULES {
        let ours = bouton(&["values", &format!("rule:{{{rule}}}"), "--to", &to.to_string(), "--json"]);
        let first = std::cell::OnceCell::new();
        let [theirs, ours] = race([python(to, options), ours], |_, output| {
            let values = json(output)["values"].take();
            assert!(values == *first.get_or_init(|| values.clone()), "{rule}");
        });
        println!("| `{rule}` | {to} | {theirs:.2} s | {ours:.2} s | {:.1} |", theirs / ours);
    }

    println!("\n| Table | Time |\n|---|--:|");
    let tables = [
        (format!("{KNIGHT} x y for x in 0..1999 for y in 0..1999"), 1_000_000),
        ("rule:{x,y -> x-1,y; x,y-1; x-1,y-1} x y for x in 0..1999 for y in 0..1999".to_owned(), 1_000_000),
        // Project Euler 301.
        ("nim n 2*n 3*n for n in 1..2^30".to_owned(), 2_178_309),
    ];
    for (table, count) in tables {
        let command = bouton(&["table", &table, "--only", "P", "--count", "--json"]);
        let [seconds] = race([command], |_, output| assert_eq!(json(output)["count"], count));
        println!("| `{table}` | {seconds:.2} s |");
    }

    let folder = tempfile::tempdir().expect("a scratch folder");
    let batch = |name: &str, heaps: Vec<u64>| {
        let path = folder.path().join(name);
        std::fs::write(&path, heaps.iter().map(|heap| format!("0.6 {heap}\n")).collect::<String>())
            .expect("a file");
        bouton(&["solve", "--batch", path.to_str().expect("a plain path")])
    };
    let rising = (0..200).map(|line| 490_000 + 100 * line).collect();
    let [one, many] = race([batch("one", vec![500_000]), batch("many", rising)], |index, output| {
        assert_eq!(output.lines().filter(|line| json(line)["stopped"].is_null()).count(), [1, 200][index]);
    });
    println!(
        "\nOne line of 0.6 takes {one:.2} s, and 200 rising ones {many:.2} s: {:.1} times as long.",
        many / one
    );
}
