//! A hint in steps. The first is for a child and gives no move away, and the last gives a move.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Appraisal, Turn};
use crate::engine::Game;
use crate::model::scene::{Layout, Token};
use crate::model::{Convention, Working};
use crate::two_player::{Board, Score};
use crate::util::words::{count, counted};

impl Board {
    /// The steps of a hint for the player to move, given this board's `appraisal`. There are none once the game is over.
    pub fn hints(&self, appraisal: &Appraisal) -> Vec<String> {
        let only = |hint: &str| vec![hint.to_owned()];
        match (appraisal.score, appraisal.best.first()) {
            _ if self.ending().is_some() => Vec::new(),
            (None, _) => {
                only("The computer cannot work this one out either. Try the move that you like best.")
            }
            (Some(Score::Loss), _) => only(
                "This is a bad spot: you can win only if the other player slips. Keep the game going, and watch for \
                 a slip.",
            ),
            (Some(_), None) => only("There is a way to win, but the computer has not found it. Can you?"),
            (Some(score), Some(best)) => {
                let (idea, arithmetic) = self.idea(score, best, appraisal.working.as_ref());
                let closer =
                    arithmetic.into_iter().chain(self.place_of(best)).chain(how_many(appraisal)).join(" ");
                let verb = if score == Score::Win { "win" } else { "draw" };
                let steps = [idea, closer, format!("You can {verb} by {}.", best.phrase)];
                steps.into_iter().filter(|step| !step.is_empty()).collect()
            }
        }
    }

    /// What to think about, and what that thinking comes to. Both lead to the move `best`.
    fn idea(&self, score: Score, best: &Turn, working: Option<&Working>) -> (String, Option<String>) {
        let after = self.play(&best.name).ok().map(|(_, after)| after);
        let left = after.as_ref().and_then(Self::heaps_left);
        let is_normal = self.convention() == Convention::Normal;
        let is_balanced = left
            .as_ref()
            .is_some_and(|sizes| sizes.iter().fold(BigUint::ZERO, |sum, size| sum ^ size).is_zero());
        let (things, piles) = self.nouns();
        let alone = |idea: &str| (idea.to_owned(), None);
        if score == Score::Draw {
            return alone(
                "Nobody can force a win here. What would the other player do if it were their turn?",
            );
        }
        if after.is_some_and(|after| after.ending().is_some()) {
            return alone("You can win right now. Look for a move that ends the game.");
        }
        match working {
            Some(&Working::Residue { heap, modulus, lost, .. }) => {
                let (size, over) = (count(modulus), count((heap - lost) % modulus));
                let start = match lost {
                    0 => format!("Put the {things} that are left into groups of {size}."),
                    _ => format!(
                        "Save the very last one for the other player. Put the rest of the {things} into groups of {size}."
                    ),
                };
                let why =
                    "Leave only whole groups. Then you can finish each group that the other player starts.";
                (
                    format!("{start} How many are left over?"),
                    Some(format!("You have {over} left over. {why}")),
                )
            }
            Some(Working::Terms { heap, terms }) if terms.len() > 1 => {
                let sum = terms.iter().map(|&term| count(term)).join(" + ");
                let idea = format!(
                    "It is bad to have to start on {} {things}. Put that many aside, and try to win the little game \
                     with the rest.",
                    count(terms[0])
                );
                let aside = if is_normal { "" } else { "Without the very last one, " };
                let piles = "Each of those piles is bad to start on, so look at the smallest.";
                (idea, Some(format!("{aside}{} = {sum}. {piles}", count(*heap))))
            }
            _ if is_normal && left.as_ref().is_some_and(|sizes| are_twins(sizes)) => (
                format!(
                    "Try to leave {piles} that match in pairs. Then you can copy whatever the other player does."
                ),
                None,
            ),
            Some(Working::NimSum { terms, sum })
                if *sum > 0 && self.heaps_left() == Some(nonzero(terms)) && is_balanced =>
            {
                let idea = format!(
                    "Split each of the {piles} into bundles of 1, 2, 4, 8 and so on, making the biggest bundles \
                     first. Try to leave a partner for every bundle."
                );
                let largest = count(1 << sum.ilog2());
                (idea, Some(format!("The biggest bundle without a partner has {largest} in it.")))
            }
            _ if !is_normal && left.as_ref().is_some_and(|sizes| sizes.iter().all(BigUint::is_one)) => (
                format!(
                    "Suppose that only single {things} were left. How many would make the other player take the last?"
                ),
                None,
            ),
            _ if self.heaps_left().is_some_and(|heaps| heaps.len() == 1) => (
                format!(
                    "Start from the end: who wins with 1 of the {things} left, then with 2, then with 3? Find the \
                     numbers that are bad to get, and leave one of those."
                ),
                None,
            ),
            _ => alone(
                "You can win from here. Pick a move in your head, and look for the other player's best answer. \
                 Which move leaves them no good one?",
            ),
        }
    }

    /// The heaps that are not empty, in ascending order, if this is one game on heaps.
    fn heaps_left(&self) -> Option<Vec<BigUint>> {
        let position = self.position()?;
        Some(
            position
                .capabilities()
                .heaps()?
                .iter()
                .filter(|size| !size.is_zero())
                .cloned()
                .sorted()
                .collect(),
        )
    }

    /// What a player would call the tokens, and the groups that they lie in.
    fn nouns(&self) -> (&'static str, &'static str) {
        match self.scene().and_then(|scene| scene.first_token()) {
            Some(Token::Bar | Token::Struck | Token::AlsoStruck) => ("bars", "runs of bars"),
            Some(Token::Number(_)) => ("numbers", "heaps"),
            _ => ("counters", "heaps"),
        }
    }

    /// Where on the table a move is made, if that is less than all of it.
    fn place_of(&self, best: &Turn) -> Option<String> {
        let touch = self.touch_of(&best.name)?;
        if self.parts().len() > 1 {
            return Some(format!("Look at part {}.", touch.table + 1));
        }
        let scene = self.scene()?;
        if let Token::Number(number) = scene.cell(*touch.spots.first()?)?.token {
            let first = (number.max(1) - 1) / 10 * 10 + 1;
            return Some(format!("Look at the numbers from {first} to {}.", first + 9));
        }
        let row = touch.spots.iter().map(|spot| spot.row).all_equal_value().ok()?;
        (scene.rows.len() > 1 && scene.layout != Layout::Graph)
            .then(|| format!("Look at row {}, counting from the top.", row + 1))
    }
}

fn how_many(appraisal: &Appraisal) -> Option<String> {
    appraisal.complete.then(|| match appraisal.best.len() as u64 {
        1 => "Only one move will do.".to_owned(),
        several => format!("Any of {} will do.", counted(several, "move")),
    })
}

fn are_twins(sorted: &[BigUint]) -> bool {
    sorted.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1])
}

fn nonzero(terms: &[(String, u64)]) -> Vec<BigUint> {
    terms.iter().map(|&(_, value)| value).filter(|&value| value > 0).sorted().map(BigUint::from).collect()
}
