//! What others have published about hard positions. It is shown beside an unknown verdict, and never used in one.

use super::sums::Sums;
use crate::model::Published;

const CAMPAIGN: &str = "rudi-cilibrasi/sylver-coinage and its fork HooveSec/sylver-coinage, November 2026";

/// The positions that are published as P, by the evidence that is given for them.
const LOSING: [(&str, &[&[u64]]); 2] = [
    (
        "",
        &[
            &[16, 20, 34],
            &[16, 26, 88],
            &[16, 28, 58],
            &[16, 30, 56],
            &[16, 23, 36],
            &[16, 20, 46],
            &[16, 20, 22, 24],
            &[16, 21, 40, 94],
            &[16, 24, 38, 44],
            &[16, 26, 62, 98],
            &[16, 28, 38, 40],
            &[16, 30, 40, 44],
            &[16, 33, 40, 102],
            &[16, 36, 40, 58],
            &[16, 36, 40, 78],
            &[16, 37, 40, 70],
            &[16, 38, 56, 60],
            &[16, 38, 58, 72, 129],
            &[16, 38, 68, 72, 257],
            &[16, 38, 71, 72, 170],
            &[16, 38, 72, 75, 132],
            &[16, 38, 72, 78, 367],
            &[16, 38, 72, 84, 139],
            &[16, 38, 72, 100, 245],
            &[16, 38, 72, 119, 154],
        ],
    ),
    (
        ", by a search without a checked proof",
        &[
            &[16, 38, 72],
            &[16, 28, 50],
            &[16, 28, 40, 42],
            &[16, 36, 40, 50],
            &[16, 36, 40, 70],
            &[16, 40, 52, 54],
            &[16, 40, 61, 62],
            &[16, 38, 72, 106, 137],
            &[16, 38, 72, 116, 229],
        ],
    ),
];

/// How far the open positions have been taken.
const PROGRESS: [(&[u64], &str); 6] = [
    (
        &[16],
        "No reply to 16 is known to win. Every reply up to 39 loses, and 40 is the least with no known answer.",
    ),
    (
        &[16, 40],
        "{16,40} is open. No odd move wins. Every even move up to 54 loses, and so do 58, 62, 70, 78, 94 and 102. \
         Below 90, the moves 66, 74, 82 and 86 are open.",
    ),
    (
        &[16, 40, 44, 66],
        "{16,40,44,66} is open. If it is P, the moves 44 and 66 answer each other in {16,40}.",
    ),
    (&[16, 42], "{16,42} is open. The only odd moves that may win are 123, 131 and 139."),
    (&[16, 44], "{16,44} is open. No odd move wins."),
    (&[16, 46], "{16,46} is open, and so are many of its larger odd moves."),
];

/// What bears on a position directly: that it is P, or one move before or after a P-position.
pub(super) fn about(position: &Sums) -> Vec<Published> {
    let move_between = |from: &Sums, to: &Sums| {
        let named = *to.generators.iter().find(|&&number| from.is_legal(number))?;
        (from.with(named).ok()?.generators == to.generators).then_some(named)
    };
    let mut claims: Vec<String> = PROGRESS
        .iter()
        .filter(|(open, _)| position.generators == *open)
        .map(|&(_, claim)| claim.to_owned())
        .collect();
    for (evidence, list) in LOSING {
        for losing in list.iter().filter_map(|numbers| Sums::new(numbers.to_vec()).ok()) {
            if losing.generators == position.generators {
                claims.push(format!("{losing} is P{evidence}."));
            } else if let Some(win) = move_between(position, &losing) {
                claims.push(format!("{losing} is P{evidence}, so {win} wins {position}."));
            } else if move_between(&losing, position).is_some() {
                claims.push(format!("{losing} is P{evidence}, so {position} is N."));
            }
        }
    }
    claims.into_iter().map(|claim| Published { claim, source: CAMPAIGN.to_owned() }).collect()
}
