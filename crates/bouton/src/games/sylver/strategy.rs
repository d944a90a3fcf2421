//! Refuted moves in words.

use std::collections::HashMap;

use itertools::Itertools;

use crate::model::{Answer, Refuted, Strategy};
use crate::util::words::count;

/// The entries of a strategy that a reason spells out.
const SPELT_OUT: usize = 120;

/// At most so many moves with their answers. Two that answer each other are written once, with a double arrow.
pub(super) fn arrows(refuted: &[Refuted], most: usize) -> String {
    let answers: HashMap<u64, Option<u64>> =
        refuted.iter().map(|refuted| (refuted.named, refuted.answer)).collect();
    let mut entries = refuted.iter().filter_map(|&Refuted { named, answer }| match answer {
        None => Some(format!("{named}→(ender)")),
        Some(answer) if answers.get(&answer) == Some(&Some(named)) => {
            (named < answer).then(|| format!("{named}↔{answer}"))
        }
        Some(answer) => Some(format!("{named}→{answer}")),
    });
    let shown = entries.by_ref().take(most).join(", ");
    match entries.count() {
        0 => shown,
        more => format!("{shown}, and {} more", count(more as u64)),
    }
}

/// Gives a P-position's answer its strategy, and adds the list of answers to its reason.
pub(super) fn add(answer: &mut Answer, strategy: Strategy) {
    if !strategy.refuted.is_empty() {
        let which = if strategy.others.is_some() { "these moves" } else { "a move" };
        let list = arrows(&strategy.refuted, SPELT_OUT);
        answer
            .add_reason(&format!("To win, answer {which} with the number that the arrow points to: {list}."));
    }
    answer.strategy = Some(strategy);
}
