//! `bouton games` lists the registry, and its examples can be typed as they stand.

use crate::support::{command, run};

#[test]
fn every_game_is_listed_with_its_rules() {
    let list: serde_json::Value = serde_json::from_str(&run("games --json").out).unwrap();
    let listed = list["games"].as_array().unwrap();
    assert!(
        listed.iter().map(|game| game["name"].as_str().unwrap()).eq(bouton::games().map(|game| game.name()))
    );
    for game in listed {
        // This is all that is said of a game which does not describe its moves.
        assert_ne!(game["rules"], "Whoever makes the last move wins.", "{game}");
    }
}

#[test]
fn each_example_is_solved_as_it_is_printed() {
    let printed = run("games").out;
    let examples: Vec<&str> = printed.lines().filter_map(|line| line.strip_prefix("bouton solve ")).collect();
    assert_eq!(examples.len(), bouton::games().filter(|game| game.is_impartial()).count());
    for example in examples {
        let solved = command("solve").args(shlex::split(example).unwrap()).output().unwrap();
        assert!(solved.status.success(), "{example}");
        assert!(example.starts_with('\'') || !example.contains(['>', '{', '*', ';']), "{example}");
    }
}
