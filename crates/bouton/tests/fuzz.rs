//! Valid input with random slips is answered or refused, and never panics.
//!
//! A longer hunt: `FUZZ_SEED=2 FUZZ_CASES=100000 cargo test --test fuzz`.

use std::cell::Cell;
use std::time::Duration;

use bouton::matchbox::{Machine, Training};
use bouton::notation::Bounds;
use bouton::table::{Detail, Found, Query, Row, Table};
use bouton::{Board, Context, Convention, Game, Outcome, Position, Quantity, Question, Ruleset, Wanted};
use bouton_check::{Checker, Limits};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

const POSITIONS: &[&str] = &[
    "nim 3 5 7",
    "mnim:2 level=4",
    "mnim |||-||",
    "bachet:3 21 + kayles 5",
    "bachet:min(2*last,turn^2)-1 17 first=3 turn=2",
    "bachet:12/(last-3) 9 4 last=2",
    "subtract:1,3..4 10^18",
    "allbut:2,3,7 10",
    "4!.0?F[37] 9",
    "treblecross 6",
    "treblecross .X..x_-",
    "wythoff 3 5 + moore:2 1 2 3 + staircase 0 2 1",
    "sylver {8, 14}",
    "sylver 5 7 + nim 2",
    "chomp 4x6",
    "chomp 5 3 2 + sprouts 2",
    "sprouts 12.AB.}AB.}]0.2ABC.}0.1ab1bc2ca.ACB.}]!",
    "sprouts 0*2.AB|1AB+22",
    "node-kayles 1-2-3 (3, a) 4 without 2 + arc-kayles grid:2x3",
    "node-kayles petersen:5,2 + arc-kayles graph6:DQc",
    "hackenbush 0-1 1-1 1-2 2-0 0-1 + token 1->2 1-3 2-3 at=1",
    "cram 2x3 + cram .#./LR.",
    "coins:3 HTHH + ruler THH",
];
const RULES: &[&str] = &[
    "0.77",
    "0.3F",
    "4.[3]",
    "subtract:1,4,13",
    "allbut:2,3",
    "bachet:2*last first=all",
    "bachet:turn",
    "rule:{n -> n-1; n/2 if n > 1}",
    "rule:{n -> n-2; n-5}",
];
const ONE_LINE_RULES: &[&str] = &[
    "rule:{n -> n-k for k in 1..n/2} 9 4",
    "rule:{n -> n-1; n-p for p in 2..n if prime(p) and n%p == 0} 30",
    "rule:{x,y -> x-2,y+1; x-1,y-2} 7 7",
    "rule:{n,last -> n-k, k for k in 1..4 if not (k == last or 1 < k <= xor(n,3))} 23 0",
    "rule:{n -> a & n-k-a for k in 1..2 for a in 0..n-k} 6",
    "rule:{n -> n-2^k for k in 0..isqrt(abs(-n)); min(n/2,gcd(n,6)) if n > 7} 40",
];
const TABLES: &[&str] = &[
    "nim n 2*n (n+1)/2 for n in 1..9 if n%2 == 1",
    "subtract:s,a for a in 3..4 for s in subsets(1..a-1)",
    "0.xy 5 for x in 0..3 for y in x..3",
    "chomp axb + bachet:a*last b for a in 1..2 for b in 2..3",
    "rule:{n -> n-k for k in 1..n/d} n for d in 2..3 for n in 0..9",
];
const MOVES: &[&str] =
    &["1", "take 2 from heap 1", "cross 1-2 in row 3", "part 2: 2 3", "join 1 to 1 around 2", "split 2 + 3"];
const SLIPS: &[&str] = &[
    "",
    "0",
    "1",
    "2",
    "7",
    "64",
    "255",
    "65536",
    "4294967296",
    "18446744073709551615",
    "10^18",
    "2^64",
    "10^40",
    "-",
    "-1",
    " ",
    " + ",
    ",",
    ".",
    "..",
    ":",
    "=",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "*",
    "/",
    "^",
    "!",
    "|",
    "~",
    "x",
    "a",
    "A",
    "last",
    "turn",
    "\n",
    "\"",
    "null",
    "n",
    "k",
    ";",
    "&",
    "%",
    "<",
    "->",
    " for ",
    " if ",
    " in ",
    " and ",
    "not ",
    "→",
    "é",
    "\u{0}",
];

/// One of the samples, with a few short stretches replaced.
fn slipped(samples: Vec<String>) -> impl Strategy<Value = String> {
    let slips = prop::collection::vec((any::<Index>(), 0..3usize, select(SLIPS)), 0..4);
    (select(samples), slips).prop_map(|(sample, slips)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, length, slip) in slips {
            let start = at.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), slip.chars());
        }
        text.into_iter().collect()
    })
}

fn owned(samples: &[&str]) -> Vec<String> {
    samples.iter().map(|&sample| sample.to_owned()).collect()
}

fn brief() -> Context {
    Context::default().with_time(Duration::from_millis(5)).with_memory(16 << 20)
}

fn certificates() -> Vec<String> {
    let of_position = |text: &str| {
        text.parse::<Position>()
            .unwrap()
            .solve_certified(&Question::default(), &Context::default())
            .unwrap()
            .1
    };
    let of_rules = |text: &str| {
        text.parse::<Ruleset>().unwrap().certified_period(Quantity::Values, None, &Context::default()).1
    };
    let proofs = ["sylver 4 5", "sylver 4 6", "sylver 8 10 22", "sylver 10"].map(of_position).into_iter();
    proofs
        .chain(["0.77", "0.28", "subtract:1,4", "allbut:2,3", "bachet:3"].map(of_rules))
        .map(|proof| proof.unwrap().into_text())
        .collect()
}

/// Runs a test on seeded cases. It says whether a case got as far as its assertions, and a share of them must.
fn fuzz<S: Strategy>(cases: S, test: impl Fn(S::Value) -> Result<bool, TestCaseError>) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text: String| text.parse().unwrap());
    let (seed, count) = (setting("FUZZ_SEED", 1), setting("FUZZ_CASES", 1_500));
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(seed),
        cases: count as u32,
        failure_persistence: None,
        ..Default::default()
    };
    let reached = Cell::new(0);
    let counting = |case| test(case).map(|has_reached| reached.set(reached.get() + u64::from(has_reached)));
    TestRunner::new(config).run(&cases, counting).unwrap();
    assert!(reached.get() >= count / 20, "only {} of {count} cases reached an assertion", reached.get());
}

#[test]
fn positions_and_moves() {
    fuzz_positions(POSITIONS);
}

#[test]
fn rules_in_one_line() {
    fuzz_positions(ONE_LINE_RULES);
}

#[test]
fn tables() {
    fuzz(slipped(owned(TABLES)), |text| {
        let Ok(table) = Table::read(&text, Convention::Normal, Bounds::default(), &brief()) else {
            return Ok(false);
        };
        let mut rows = Vec::new();
        let keep = |more: Vec<Row>| {
            rows.extend(more);
            Ok(())
        };
        let Ok(totals) = table.run(&Query { detail: Detail::Brief, ..Query::default() }, &brief(), keep)
        else {
            return Ok(false);
        };
        prop_assert_eq!(totals.all.count, rows.len() as u64);
        for row in rows.iter().take(8) {
            let Found::Brief(outcome @ (Outcome::N | Outcome::P), _) = row.found else { continue };
            let position: Position = table.text_of(row).parse().unwrap();
            let alone = position.solve(&Question::default().with_moves(Wanted::None), &brief()).unwrap();
            prop_assert!(alone.outcome == outcome || alone.outcome == Outcome::Unknown);
        }
        Ok(!rows.is_empty())
    });
}

fn fuzz_positions(samples: &[&str]) {
    let cases = (slipped(owned(samples)), slipped(owned(MOVES)), any::<[bool; 2]>());
    fuzz(cases, |(text, typed, [misere, grundy])| {
        let Ok(position) = text.parse::<Position>() else { return Ok(false) };
        prop_assert_eq!(position.to_string().parse(), Ok(position.clone()));
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let question =
            Question::default().with_convention(convention).with_grundy(grundy).with_moves(Wanted::One);
        let Ok(answer) = position.solve(&question, &brief()) else { return Ok(false) };
        for win in &answer.winning_moves {
            prop_assert_eq!(&position.read_move(&win.name).unwrap().0.to, &win.to);
        }
        position.picture(&answer);
        let board = match Board::new(&position, convention) {
            // A rule can have too many moves to list.
            Err(_) if answer.outcome == Outcome::Unknown && text.contains("rule") => return Ok(true),
            board => board.unwrap(),
        };
        prop_assert!(!board.views().is_empty());
        if let Ok((made, to)) = board.play(&typed) {
            prop_assert_eq!(board.play(&made.name).unwrap().1, to);
        }
        Ok(true)
    });
}

#[test]
fn rules() {
    fuzz((slipped(owned(RULES)), any::<[bool; 2]>()), |(text, [outcomes, misere])| {
        let Ok(rules) = text.parse::<Ruleset>() else { return Ok(false) };
        let quantity = if outcomes { Quantity::Outcomes } else { Quantity::Values };
        let found = rules.period(quantity, Some(300), &brief());
        prop_assert_eq!(found.proved, found.stopped.is_none());
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let mut series = rules.series(quantity, convention, 30, &brief());
        prop_assert!(series.reach(30, &brief()).is_err() || series.get(30).is_some());
        Ok(true)
    });
}

#[test]
fn saved_machines() {
    fuzz(slipped(owned(&[include_str!("formats/machine-1.json")])), |text| {
        let Ok(mut machine) = Machine::from_json(&text, &brief()) else { return Ok(false) };
        prop_assert!((0.0..=1.0).contains(&machine.contents(1..=machine.boxes()).unwrap().loss_chance));
        while machine.undo().is_ok() {}
        let mut training = Training::default();
        (training.runs, training.games) = (1, Some(20));
        machine.train(&training, &brief()).unwrap();
        prop_assert!(Machine::from_json(&machine.to_json(), &Context::default()).is_ok());
        Ok(true)
    });
}

#[test]
fn what_a_slipped_certificate_proves_of_a_position_is_true() {
    fuzz(slipped(certificates()), |text| {
        let context = brief();
        let go_on = || context.check_stop().map_err(|stop| stop.to_string());
        let checker = Checker::new(Limits { go_on: &go_on, ..Limits::default() });
        let Ok(checked) = checker.with_part((1..).zip(text.lines()).map(Ok)).and_then(Checker::finish) else {
            return Ok(false);
        };
        let mut has_compared = false;
        for (position, verdict) in checked.claims.iter().filter_map(|claim| claim.split_once(" is ")) {
            let Ok(position) = position.parse::<Position>() else { continue };
            let answer =
                position.solve(&Question::default().with_moves(Wanted::None), &Context::default()).unwrap();
            let outcome = format!("{:?}", answer.outcome);
            prop_assert!(verdict.starts_with(&outcome));
            has_compared = true;
        }
        Ok(has_compared)
    });
}
