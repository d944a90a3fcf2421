//! Cram against igsolve in the same run, Node Kayles on the generalised Petersen graphs, and a million edges.
//!
//! igsolve (beling/impartial-games) is a separate program. It is run from the path, or from where `IGSOLVE` says.

mod support;

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use support::{bouton, geometric_mean, race};

/// Rows, columns and the value, from igsolve's own table.
const BOARDS: [(u32, u32, u32); 4] = [(5, 7, 1), (3, 13, 2), (5, 8, 1), (4, 11, 1)];
const EDGES: u64 = 1_000_000;

/// The two ends of each edge, by its number.
type Ends<'a> = &'a dyn Fn(u64) -> [u64; 2];

fn json(output: &str) -> Value {
    serde_json::from_str(output).expect("JSON")
}

fn cram() {
    let mut ratios = [Vec::new(), Vec::new()];
    println!("| Board | igsolve | One thread | Ratio | Two threads | Ratio |\n|---|--:|--:|--:|--:|--:|");
    for (rows, columns, value) in BOARDS {
        let mut rival = Command::new(std::env::var_os("IGSOLVE").unwrap_or("igsolve".into()));
        rival.args(
            format!("--tt hash-map --method br-asp-set cram --rows {columns} --cols {rows}").split(' '),
        );
        let ours = |threads| bouton(&format!("solve cram {rows}x{columns} --grundy --moves none"), threads);
        let [theirs, one, two] = race([rival, ours(1), ours(2)], |index, output| match index {
            0 => assert!(output.contains(&format!("initial position: {value}")), "{output}"),
            _ => assert_eq!(json(output)["grundy"], value.to_string()),
        });
        println!(
            "| {rows} × {columns} | {theirs:.2} s | {one:.2} s | {:.1} | {two:.2} s | {:.1} |",
            theirs / one,
            theirs / two
        );
        ratios[0].push(theirs / one);
        ratios[1].push(theirs / two);
    }
    println!(
        "| Geometric mean | | | {:.1} | | {:.1} |\n",
        geometric_mean(&ratios[0]),
        geometric_mean(&ratios[1])
    );
}

/// On one thread, for as long as ten minutes last.
fn petersen() {
    let started = Instant::now();
    for outer in 5.. {
        let left = (600.0 - started.elapsed().as_secs_f64()).max(0.001);
        let mut command = bouton(
            &format!("solve node-kayles petersen:{outer},2 --grundy --moves none --time {left:.3}"),
            1,
        );
        let answer = json(&String::from_utf8_lossy(&command.output().expect("the command runs").stdout));
        let Some(value) = answer["grundy"].as_str() else { return };
        println!("P({outer},2) has the value {value}, after {:.1} s in all", started.elapsed().as_secs_f64());
    }
}

fn million() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let scattered = |edge: u64| edge.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20;
    let shapes: [(&str, Ends<'_>); 4] = [
        ("One path", &|edge| [edge, edge + 1]),
        ("A scattered tree", &|edge| [scattered(edge) % (edge + 1), edge + 1]),
        ("One cycle with a leaf at each vertex", &|edge| match edge {
            _ if edge == EDGES / 2 - 1 => [0, edge],
            _ if edge < EDGES / 2 => [edge, edge + 1],
            _ => [edge - EDGES / 2, edge],
        }),
        ("Two scattered edges to each vertex", &|edge| [scattered(edge) % (edge / 2 + 1), edge / 2 + 1]),
    ];
    println!("| A million edges | Hackenbush | Token |\n|---|--:|--:|");
    for (name, ends) in shapes {
        let path = folder.path().join("graph.txt");
        let mut text = String::new();
        (0..EDGES)
            .map(ends)
            .for_each(|[from, to]| writeln!(text, "{from} {to}").expect("a string takes any text"));
        std::fs::write(&path, text).expect("a scratch file");
        let commands = ["hackenbush @FILE", "token @FILE at=0"]
            .map(|game| bouton(&format!("solve {}", game.replace("FILE", &path.to_string_lossy())), 2));
        let [hackenbush, token] = race(commands, |_, output| assert!(json(output)["grundy"].is_string()));
        println!("| {name} | {hackenbush:.2} s | {token:.2} s |");
    }
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 3] = [("cram", cram), ("million", million), ("petersen", petersen)];
    groups
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.contains(&(*name).to_owned()))
        .for_each(|(_, run)| run());
}
