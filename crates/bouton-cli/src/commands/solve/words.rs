//! An answer in words.

use bouton::words::{brief, count, counted, shortened};
use bouton::{Answer, BigUint, Outcome};

/// Positions longer than this are shown cut short; `--json` has them whole.
const LONGEST_POSITION: usize = 400;

pub fn answer(answer: &Answer) -> String {
    let convention = if answer.misere { "  (misère play)" } else { "" };
    let mut lines = vec![shortened(&answer.position, LONGEST_POSITION) + convention, verdict(answer)];
    let width = answer.winning_moves.iter().map(|winning| winning.name.len()).max().unwrap_or(0).min(40);
    for winning in &answer.winning_moves {
        lines.push(format!("  {:width$}  →  {}", winning.name, shortened(&winning.to, LONGEST_POSITION)));
    }
    if let Some(grundy) = &answer.grundy {
        lines.push(format!("{} value: {grundy}", if answer.misere { "Misère Grundy" } else { "Grundy" }));
    }
    format!("{}\n\n{}", lines.join("\n"), answer.reason)
}

fn verdict(answer: &Answer) -> String {
    let of_all =
        answer.legal_moves.as_ref().map(|moves| format!(" of {}", spelled(moves))).unwrap_or_default();
    let wins = "N: the player to move wins";
    match (answer.outcome, &answer.winning_moves[..]) {
        (Outcome::Unknown, _) => "Unknown: it is not decided who wins.".to_owned(),
        (Outcome::P, _) => "P: the player to move loses.".to_owned(),
        (Outcome::N, []) => format!("{wins}."),
        (Outcome::N, [only]) if answer.complete => {
            format!("{wins} by {}, the only winning move{of_all}.", only.phrase)
        }
        (Outcome::N, [one]) => format!("{wins} by {}.", one.phrase),
        (Outcome::N, all) if answer.complete => {
            format!("{wins}, with {} winning moves{of_all}.", spelled(&all.len().into()))
        }
        (Outcome::N, some) => format!("{wins}, with at least these {}.", counted(some.len() as u64, "move")),
    }
}

/// A count as prose has it: in words up to twelve.
fn spelled(number: &BigUint) -> String {
    const WORDS: [&str; 13] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    match u64::try_from(number) {
        Ok(small) => WORDS.get(small as usize).map_or_else(|| count(small), |&word| word.to_owned()),
        Err(_) => brief(number),
    }
}
