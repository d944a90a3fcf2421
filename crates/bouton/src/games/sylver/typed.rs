//! Reads a move, and shows an illegal one as a sum.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Sylver;
use super::invariants::{Term, witness};
use crate::engine::notation::TypedMove;
use crate::model::{Error, Move};
use crate::util::words::brief;

/// The most terms of a sum that are written one by one.
const MAX_TERMS: u32 = 8;

pub(super) fn read_move(position: &Sylver, text: &str) -> Result<(Move, Sylver), Error> {
    let (named, generators) = (TypedMove::read(text)?.into_number()?, position.0.generators());
    let number = brief(&named);
    match named.to_u8() {
        Some(0) => return Err(Error::new("0 cannot be named").with_help("numbers start at 2")),
        Some(1) => {
            return Err(
                Error::new("whoever names 1 loses, so it is no move").with_help("name a larger number")
            );
        }
        _ if generators.contains(&named) => {
            return Err(Error::new(format!("{number} has been named already")));
        }
        _ => {}
    }
    match witness(&named, generators) {
        (Some(false), _) => {
            let to = Sylver(position.0.with(named.clone()));
            Ok((Move::new(named.to_string(), to.to_string(), format!("naming {number}")), to))
        }
        (Some(true), terms) => Err(Error::new(format!("{number} = {}", written(&terms)))
            .with_help("a sum of the numbers named cannot be named")),
        (None, _) => {
            Err(Error::new(format!("among numbers so large, it cannot be told whether {number} is a sum"))
                .with_help("name a smaller number"))
        }
    }
}

fn written(terms: &[Term]) -> String {
    if terms.iter().map(|term| &term.times).sum::<BigUint>() <= MAX_TERMS.into() {
        let each = |term: &Term| vec![brief(&term.generator); term.times.to_usize().unwrap_or(0)];
        return terms.iter().flat_map(each).join("+");
    }
    let product = |term: &Term| match term.times.to_u8() {
        Some(1) => brief(&term.generator),
        _ => format!("{}×{}", brief(&term.times), brief(&term.generator)),
    };
    terms.iter().map(product).join(" + ")
}
