//! Misère quotients against MisereSolver in the same run, and misère play that has no rival to race.
//!
//! MisereSolver (aaron-siegel/cgsuite) is a separate program. `MISERE_SOLVER` names a command that takes a code and a
//! last heap, runs it that far, and prints the order and the size of the P-portion.

mod support;

use std::process::Command;

use serde_json::Value;
use support::{bouton, geometric_mean, race};

/// A code, its last heap, and the two sizes. 0.644 goes as far as the proof of its period needs.
const QUOTIENTS: [(&str, u32, [u64; 2]); 7] = [
    ("0.07", 30, [360, 65]),
    ("0.07", 33, [638, 109]),
    ("0.644", 7398, [172, 7]),
    ("0.007", 43, [864, 102]),
    ("0.26", 52, [312, 78]),
    ("4.7", 33, [402, 94]),
    ("0.57", 78, [588, 139]),
];

fn json(output: &str) -> Value {
    serde_json::from_str(output).expect("JSON")
}

fn main() {
    let rival = std::env::var_os("MISERE_SOLVER").expect("MISERE_SOLVER names the rival's command");
    let mut ratios = [Vec::new(), Vec::new()];
    println!(
        "| Task | Order | MisereSolver | 1 thread | Ratio | 2 threads | Ratio |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (code, to, [order, p_size]) in QUOTIENTS {
        let mut theirs = Command::new(&rival);
        theirs.args([code, &to.to_string()]);
        let words = format!("quotient {code} --to {to}");
        let [base, one, two] =
            race([theirs, bouton(&words, 1), bouton(&words, 2)], |index, output| match index {
                0 => assert_eq!(output.trim(), format!("{order} {p_size}")),
                _ => assert!(json(output)["order"] == order && json(output)["p_size"] == p_size),
            });
        println!(
            "| {code} to heap {to} | {order} | {base:.1} s | {one:.3} s | {:.0} | {two:.3} s | {:.0} |",
            base / one,
            base / two
        );
        ratios[0].push(base / one);
        ratios[1].push(base / two);
    }
    println!(
        "| Geometric mean | | | | {:.0} | | {:.0} |\n",
        geometric_mean(&ratios[0]),
        geometric_mean(&ratios[1])
    );

    let heaps: String = (0..100u64).map(|heap| format!(" {}", 10u64.pow(18) - 7 * heap * heap)).collect();
    let [seconds] = race([bouton(&format!("solve kayles{heaps} --misere"), 1)], |_, output| {
        assert_ne!(json(output)["outcome"], "unknown")
    });
    println!("| Task | Time |\n|---|--:|\n| Kayles with 100 heaps near 10^18 | {seconds:.3} s |");
    // Lemoine and Viennot.
    for (spots, outcome) in [(7, "P"), (8, "P"), (9, "P"), (10, "N"), (11, "N"), (12, "N")] {
        let command = bouton(&format!("solve sprouts {spots} --misere --moves none"), 1);
        let [seconds] = race([command], |_, output| assert_eq!(json(output)["outcome"], outcome));
        println!("| Sprouts with {spots} spots | {seconds:.2} s |");
    }
}
