//! Conway's genus symbols: the normal value, and above it the misère values of G, G + *2, G + *2 + *2, …
//!
//! Those misère values end by alternating, so a symbol keeps them up to the first two that do.

use hashbrown::HashMap;

use crate::model::value::mex;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::engine::search) struct Symbol {
    pub grundy: u32,
    pub misere: Vec<u32>,
}

impl Symbol {
    fn misere(&self, twos: usize) -> u32 {
        let beyond = twos.saturating_sub(self.misere.len() - 1);
        self.misere[twos.min(self.misere.len() - 1) - beyond % 2]
    }
}

/// Each different symbol under a number.
#[derive(Default)]
pub(super) struct Symbols {
    symbols: Vec<Symbol>,
    numbers: HashMap<Symbol, u32>,
}

impl Symbols {
    pub(super) fn get(&self, number: u32) -> &Symbol {
        &self.symbols[number as usize]
    }

    pub(super) fn number(&mut self, mut symbol: Symbol) -> u32 {
        while matches!(symbol.misere[..], [.., first, _, third] if first == third) {
            symbol.misere.pop();
        }
        *self.numbers.entry(symbol).or_insert_with_key(|symbol| {
            self.symbols.push(symbol.clone());
            self.symbols.len() as u32 - 1
        })
    }

    /// Beside any *2, a tame game has its normal value.
    pub(super) fn tame(&mut self, grundy: u32, misere: u32) -> u32 {
        self.number(Symbol { grundy, misere: vec![misere, grundy ^ 2, grundy] })
    }

    /// The symbol of a game that has options with these symbols.
    pub(super) fn above(&mut self, options: &mut Vec<u32>) -> u32 {
        options.sort_unstable();
        options.dedup();
        let options: Vec<&Symbol> = options.iter().map(|&number| &self.symbols[number as usize]).collect();
        let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let mut misere: Vec<u32> = Vec::new();
        // Once the options alternate, each value follows from the one before, so a repeat lasts.
        while misere.len() <= settled || !matches!(misere[..], [.., first, _, third] if first == third) {
            let mut reached: Vec<u32> = options.iter().map(|option| option.misere(misere.len())).collect();
            reached.extend(misere.last().into_iter().flat_map(|&fewer| [fewer, fewer ^ 1]));
            misere.push(mex(reached.into_iter()));
        }
        let grundy = mex(options.iter().map(|option| option.grundy));
        self.number(Symbol { grundy, misere })
    }

    pub(super) fn write(&self, number: u32) -> String {
        let Symbol { grundy, misere } = &self.symbols[number as usize];
        let digits: Vec<String> = misere.iter().map(u32::to_string).collect();
        match misere.iter().all(|&value| value < 10) {
            true => format!("{grundy}^{}", digits.concat()),
            false => format!("{grundy}^({})", digits.join(",")),
        }
    }
}
