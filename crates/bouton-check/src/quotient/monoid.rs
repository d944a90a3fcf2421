//! A commutative monoid, from the products of its generators with each element. Element 0 is the identity.

use std::collections::BTreeSet;

use crate::account::Loan;
use crate::line::{Line, numbers};
use crate::{Account, Fault, invalid};

pub(super) struct Monoid {
    /// For each element, its product with each element.
    rows: Vec<Vec<u16>>,
}

impl Monoid {
    /// Maps that commute generate a commutative monoid. If they take 0 to every element, its members are told apart by
    /// where they take 0, so each element stands for one of them.
    pub(super) fn read<'a, 'l>(
        order: usize,
        generators: impl Iterator<Item = &'l Line>,
        account: &'a Account,
    ) -> Result<(Self, Loan<'a>), Fault> {
        if !(1..=1 << 16).contains(&order) {
            return invalid("a monoid has from 1 to 65,536 elements");
        }
        let loan = account.borrow(2 * (order as u64).pow(2))?;
        let mut monoid = Self { rows: vec![Vec::new(); order] };
        let mut maps: Vec<Vec<usize>> = Vec::new();
        for line in generators {
            let map = monoid.elements(&line.tail)?;
            account.spend((maps.len() as u64 + 1) * order as u64)?;
            if map.len() != order
                || maps.iter().any(|other| (0..order).any(|at| map[other[at]] != other[map[at]]))
            {
                return invalid(format!(
                    "the generator of line {} lacks a product, or does not commute",
                    line.number
                ));
            }
            maps.push(map);
        }
        monoid.rows[0] = (0..order).map(|element| element as u16).collect();
        let mut waiting = vec![0];
        while let Some(element) = waiting.pop() {
            account.spend((order + maps.len()) as u64)?;
            for map in &maps {
                if monoid.rows[map[element]].is_empty() {
                    monoid.rows[map[element]] = monoid.rows[element]
                        .iter()
                        .map(|&product| map[usize::from(product)] as u16)
                        .collect();
                    waiting.push(map[element]);
                }
            }
        }
        if monoid.rows.iter().any(Vec::is_empty) {
            invalid("some element is no product of generators")
        } else {
            Ok((monoid, loan))
        }
    }

    pub(super) fn order(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn times(&self, one: usize, other: usize) -> usize {
        self.rows[one][other].into()
    }

    pub(super) fn elements(&self, text: &str) -> Result<Vec<usize>, Fault> {
        let element = |number: u64| match usize::try_from(number) {
            Ok(element) if element < self.order() => Ok(element),
            _ => invalid(format!("there is no element {number}")),
        };
        numbers(text)?.into_iter().map(element).collect()
    }

    /// It is the quotient itself, and no larger monoid, if every element is the image of a sum and no two act alike.
    pub(super) fn verify_reduced(
        &self,
        values: &[u64],
        images: &[usize],
        account: &Account,
    ) -> Result<(), Fault> {
        let (images, mut reached, mut waiting) =
            (images.iter().collect::<BTreeSet<_>>(), BTreeSet::from([0]), vec![0]);
        account.spend(self.order() as u64 * (4 * self.order() + 20 * images.len()) as u64)?;
        while let Some(element) = waiting.pop() {
            waiting.extend(
                images
                    .iter()
                    .map(|&&image| self.times(element, image))
                    .filter(|&product| reached.insert(product)),
            );
        }
        let _loan = account.borrow((self.order() as u64).pow(2))?;
        let outcomes = |row: &Vec<u16>| {
            row.iter().map(|&product| values[usize::from(product)] == 0).collect::<Vec<bool>>()
        };
        if reached.len() < self.order() {
            invalid("some element is the image of no sum")
        } else if self.rows.iter().map(outcomes).collect::<BTreeSet<_>>().len() < self.order() {
            invalid("two elements act alike")
        } else {
            Ok(())
        }
    }
}
