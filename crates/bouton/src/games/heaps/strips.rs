//! Codes as they are played on paper, where it matters on which side a piece is left:
//! mNIM with a cap on the bars of a move, and Treblecross.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{CheckedSub, One, ToPrimitive};

use super::check_most;
use super::mnim::{MNim, stroke};
use super::rules::{Cut, Cuts, Rules, Style, Theory, between};
use super::splits::Splitter;
use super::tabled::{Aim, Reach, Tabled, ValueTable};
use crate::engine::Context;
use crate::engine::notation::MAX_CODE_DIGITS;
use crate::games::sequence::{Code, Sequence};
use crate::model::{Convention, Error, Stop};
use crate::util::words::{brief, count};

/// Every way to leave `amount` on two sides that meets the aim, by ascending first side.
fn sides<'a>(
    table: &'a ValueTable,
    amount: BigUint,
    aim: &Aim<'a>,
    context: &Context,
) -> Cuts<'a, Result<BigUint, Stop>> {
    let near = Rc::new(RefCell::new(Vec::new()));
    let seen = Rc::clone(&near);
    let first_half = Splitter::new(table, amount.clone(), aim, context).sides();
    let first_half = first_half
        .inspect(move |before| seen.borrow_mut().extend(before.clone()))
        .map(|before| Ok(before?.into()));
    let mirrored = std::iter::from_fn(move || near.borrow_mut().pop());
    Box::new(first_half.chain(
        mirrored.filter_map(move |after: u64| {
            Some(&amount - after).filter(|before| *before > after.into()).map(Ok)
        }),
    ))
}

/// mNIM with at most so many bars a move: the code 0.77…7.
pub(super) struct Capped {
    name: String,
    most: BigUint,
    /// Made only for questions about the rules, since a sum may have thousands of different caps.
    code: OnceLock<Option<Code>>,
}

impl Capped {
    pub(super) fn new(most: BigUint) -> Self {
        Self { name: format!("mnim:{most}"), most, code: OnceLock::new() }
    }

    fn to_code(&self) -> Result<Code, Stop> {
        match self.most.to_usize() {
            Some(most) if most <= MAX_CODE_DIGITS => Ok(Code::sevens(most)),
            _ => Err(Stop::Beyond(format!(
                "rows longer than the cap need a cap of at most {}",
                count(MAX_CODE_DIGITS as u64)
            ))),
        }
    }
}

impl Rules for Capped {
    fn name(&self) -> &str {
        &self.name
    }

    fn how_to_move(&self) -> String {
        format!(
            "cross out from 1 to {} adjacent bars in one row, never across a bar that is crossed out",
            brief(&self.most)
        )
    }

    fn longest_stroke(&self) -> usize {
        self.most.to_usize().unwrap_or(usize::MAX)
    }

    fn style(&self) -> Style {
        Style::Rows
    }

    fn cuts<'a>(&'a self, row: &'a BigUint) -> Cuts<'a> {
        Box::new(between(BigUint::one(), row.clone()).flat_map(move |first| {
            let furthest = (&first + &self.most - 1u8).min(row.clone());
            between(first.clone(), furthest).map(move |last| stroke(row, &first - 1u8, row - last))
        }))
    }

    fn check_cut(&self, cut: &Cut) -> Result<(), Error> {
        check_most(&cut.taken, &self.most, "crossed out at once")
    }

    fn count_cuts(&self, row: &BigUint) -> Option<BigUint> {
        let most = row.min(&self.most);
        Some(most * (row * 2u8 + 1u8 - most) / 2u8)
    }

    fn theory(
        &self,
        largest: &BigUint,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Theory + '_>>, Stop> {
        if *largest <= self.most {
            return Ok(Some(Box::new(MNim)));
        }
        Tabled::of_code(self, &self.to_code()?, largest, convention, context)
    }

    fn sequence(&self) -> Result<Sequence, Stop> {
        Ok(Sequence::of_code(&self.to_code()?))
    }

    fn code(&self) -> Option<&Code> {
        self.code.get_or_init(|| self.to_code().ok()).as_ref()
    }

    fn cuts_meeting<'a>(
        &'a self,
        table: &'a ValueTable,
        row: &'a BigUint,
        aim: Aim<'a>,
        context: &Context,
    ) -> Cuts<'a, Result<Cut, Stop>> {
        let strokes = between(BigUint::one(), row.min(&self.most).clone()).map(|taken| {
            let before = sides(table, row - &taken, &aim, context);
            before.map(move |before| before.map(|before| (before, taken.clone())))
        });
        // A stop goes first, since nothing after it would be in order.
        let merged =
            itertools::kmerge_by(strokes.collect::<Vec<_>>(), |a: &Result<_, Stop>, b: &Result<_, Stop>| {
                a.as_ref().ok() < b.as_ref().ok()
            });
        Box::new(
            merged.map(move |found| {
                found.map(|(before, taken)| stroke(row, before.clone(), row - before - taken))
            }),
        )
    }
}

impl Reach for Capped {}

/// Whoever makes three marks in a row wins, so a mark spoils two cells on each side. A strip of n cells is
/// heap n + 2 of 0.007.
pub(super) struct Treblecross(Code);

impl Treblecross {
    pub(super) fn new(code: Code) -> Self {
        Self(code)
    }
}

/// The mark that has `before` cells before it.
pub(super) fn mark(strip: &BigUint, before: BigUint) -> Cut {
    let unspoilt = |cells: &BigUint| cells.checked_sub(&2u8.into()).unwrap_or_default();
    Cut { left: vec![unspoilt(&before), unspoilt(&(strip - &before - 1u8))], taken: before + 1u8 }
}

impl Rules for Treblecross {
    fn name(&self) -> &str {
        "treblecross"
    }

    fn how_to_move(&self) -> String {
        "mark a cell, which spoils the two cells on each side of it, since a mark there would let the other player make three in a row".to_owned()
    }

    fn caveat(&self, convention: Convention) -> Option<String> {
        (convention == Convention::Misere).then(|| {
            "This is misère play of 0.007: no mark may come within two cells of another, and whoever makes the \
             last such mark loses. It is not the game in which three in a row loses, whose outcomes differ."
                .to_owned()
        })
    }

    fn style(&self) -> Style {
        Style::Cells
    }

    fn cuts<'a>(&'a self, strip: &'a BigUint) -> Cuts<'a> {
        Box::new(between(BigUint::one(), strip.clone()).map(|cell| mark(strip, cell - 1u8)))
    }

    fn count_cuts(&self, strip: &BigUint) -> Option<BigUint> {
        Some(strip.clone())
    }

    fn theory(
        &self,
        largest: &BigUint,
        convention: Convention,
        context: &Context,
    ) -> Result<Option<Box<dyn Theory + '_>>, Stop> {
        Tabled::of_code(self, &self.0, largest, convention, context)
    }

    fn sequence(&self) -> Result<Sequence, Stop> {
        Ok(Sequence::of_code(&self.0))
    }

    fn offset(&self) -> u64 {
        2
    }

    fn code(&self) -> Option<&Code> {
        Some(&self.0)
    }

    fn cuts_meeting<'a>(
        &'a self,
        table: &'a ValueTable,
        strip: &'a BigUint,
        aim: Aim<'a>,
        context: &Context,
    ) -> Cuts<'a, Result<Cut, Stop>> {
        let befores = strip.checked_sub(&BigUint::one()).map(|amount| sides(table, amount, &aim, context));
        Box::new(befores.into_iter().flatten().map(|before| Ok(mark(strip, before?))))
    }
}

impl Reach for Treblecross {}
