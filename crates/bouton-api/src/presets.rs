//! The games and machines that a front end offers to someone who has not chosen one.

use bouton::matchbox::{Empty, Learning, SideChoice};
use serde::Serialize;
use ts_rs::TS;

use crate::machine::DesignRequest;

#[derive(Serialize, TS)]
pub(crate) struct Presets {
    games: Vec<GamePreset>,
    machines: Vec<MachinePreset>,
}

#[derive(Serialize, TS)]
struct GamePreset {
    name: &'static str,
    position: &'static str,
    misere: bool,
    count_up: bool,
}

#[derive(Serialize, TS)]
struct MachinePreset {
    name: &'static str,
    design: DesignRequest,
}

pub(crate) fn all() -> Presets {
    let game = |name, position| GamePreset { name, position, misere: false, count_up: false };
    let machine = |name, game: &str, learning: Learning| {
        let design = DesignRequest {
            game: game.to_owned(),
            side: Some(SideChoice::Winning),
            ..DesignRequest::default()
        };
        MachinePreset { name, design: design.with_learning(&learning) }
    };
    Presets {
        games: vec![
            game("Nim", "nim 3 5 7"),
            GamePreset { misere: true, ..game("Marienbad", "nim 1 3 5 7") },
            game("mNIM", "mnim level=5"),
            game("Chomp", "chomp 4x7"),
            game("Bachet's game", "bachet:4 22"),
            GamePreset { misere: true, ..game("21", "bachet:3 21") },
            GamePreset { count_up: true, ..game("Race to 100", "bachet:10 100") },
            game("Fibonacci Nim", "fibonacci 20"),
            game("Sylver Coinage", "sylver"),
            game("Kayles", "kayles 11"),
            game("Wythoff", "wythoff 7 10"),
            game("Take at most half", "rule:{n -> n-k for k in 1..n/2} 20"),
            game("Sprouts", "sprouts 3"),
            game("Cram", "cram 4x5"),
            game("Node Kayles", "node-kayles petersen:7,2"),
            game("Arc Kayles", "arc-kayles grid:3x4"),
            game("Hackenbush", "hackenbush 0-1 1-2 1-3 2-3 3-4 0-5 5-6 6-7 6-8 0-9 9-10 10-11 11-9"),
            game("Token", "token 1-2 1-3 1-4 2-5 3-5 3-6 4-6 4-7 5-8 6-8 6-9 7-9 8-9 at=1"),
            game("Mock Turtles", "coins:3 THHTHTHH"),
            game("Ruler", "ruler HTHHTHHT"),
            game("Bridg-It", "bridgit 4"),
            game("Noughts", "noughts"),
            game("Hexapawn", "hexapawn"),
        ],
        machines: vec![
            machine("mNIM", "mnim level=3", Learning::gardner()),
            machine("Bachet's game", "bachet:3 8", Learning::gardner()),
            machine("Chomp", "chomp 3x4", Learning::gardner()),
            machine("Hexapawn", "hexapawn", Learning::gardner()),
            machine("Bridg-It", "bridgit 2", Learning::gardner()),
            machine("MENACE", "noughts", refilled_menace()),
        ],
    }
}

/// Michie's own machine resigns at an empty box, and so may die against an opponent who never slips.
fn refilled_menace() -> Learning {
    let mut learning = Learning::menace();
    learning.empty = Empty::Refill;
    learning
}
