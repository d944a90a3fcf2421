//! Games as bare trees of options, so that components which play alike are searched as one.

use std::sync::Arc;

use hashbrown::HashMap;

use super::table_peak;
use super::walk::Fold;
use crate::model::value::mex;
use crate::model::{Temper, Value};

/// A sum of forms, by their numbers in ascending order.
pub(super) type Multiset = Box<[u32]>;

/// The game with no move, which adds nothing to any sum.
const ZERO: u32 = 0;
/// The game with one move and no more. Two of them add nothing, even in misère play.
const STAR: u32 = 1;

struct Form {
    options: Arc<[Multiset]>,
    grundy: u32,
    temper: Temper,
}

pub(super) struct Forms {
    forms: Vec<Form>,
    numbers: HashMap<Arc<[Multiset]>, u32>,
    option_bytes: usize,
}

impl Forms {
    pub(super) fn new() -> Self {
        let mut forms = Self { forms: Vec::new(), numbers: HashMap::new(), option_bytes: 0 };
        forms.position(Vec::new());
        forms.position(vec![Multiset::default()]);
        forms
    }

    pub(super) fn options(&self, form: u32) -> &[Multiset] {
        &self.forms[form as usize].options
    }

    pub(super) fn value(&self, sum: &[u32]) -> Value {
        let (grundy, temper) = self.total(sum);
        Value { grundy: grundy.into(), temper }
    }

    /// The misère value of a sum whose parts are all tame.
    pub(super) fn tame_value(&self, sum: &[u32]) -> Option<u32> {
        match self.total(sum) {
            (grundy, Temper::Firm) => Some(grundy),
            (grundy, Temper::Fickle) => Some(grundy ^ 1),
            (_, Temper::Wild) => None,
        }
    }

    /// The normal-play value and the temper of a sum.
    pub(super) fn total(&self, sum: &[u32]) -> (u32, Temper) {
        let parts = sum.iter().map(|&form| &self.forms[form as usize]);
        parts.fold((0, Temper::Fickle), |(grundy, temper), part| {
            (grundy ^ part.grundy, temper.plus(part.temper))
        })
    }

    fn temper(&self, options: &[Multiset], grundy: u32) -> Temper {
        let Some(values) = options.iter().map(|sum| self.tame_value(sum)).collect::<Option<Vec<_>>>() else {
            return Temper::Wild;
        };
        let misere = if values.is_empty() { 1 } else { mex(values.into_iter()) };
        match (grundy, misere) {
            (0, 1) | (1, 0) => Temper::Fickle,
            _ if grundy == misere => Temper::Firm,
            _ => Temper::Wild,
        }
    }
}

/// Puts a sum in the one form that it shares with all that are alike.
pub(super) fn normalise(sum: &mut Vec<u32>) {
    sum.sort_unstable();
    let zeros = sum.partition_point(|&form| form == ZERO);
    let stars = sum.partition_point(|&form| form <= STAR) - zeros;
    sum.drain(..zeros + stars / 2 * 2);
}

impl Fold for Forms {
    type Option = Multiset;

    const HAS_FORMS: bool = true;

    fn option(&mut self, components: &[u32]) -> Multiset {
        let mut sum = components.to_vec();
        normalise(&mut sum);
        sum.into()
    }

    fn position(&mut self, mut options: Vec<Multiset>) -> u32 {
        options.sort_unstable();
        options.dedup();
        if let Some(&number) = self.numbers.get(&options[..]) {
            return number;
        }
        let grundy = mex(options.iter().map(|sum| self.total(sum).0));
        let temper = self.temper(&options, grundy);
        self.option_bytes +=
            options.iter().map(|sum| size_of::<Multiset>() + boxed_bytes(sum)).sum::<usize>() + 32;
        let (number, options) = (self.forms.len() as u32, Arc::<[Multiset]>::from(options));
        self.numbers.insert(Arc::clone(&options), number);
        self.forms.push(Form { options, grundy, temper });
        number
    }

    fn form(&self, number: u32) -> Option<&[Multiset]> {
        self.forms.get(number as usize).map(|form| &*form.options)
    }

    fn bytes(&self) -> usize {
        table_peak(&self.numbers) + self.forms.capacity() * size_of::<Form>() + self.option_bytes
    }
}

/// What an allocator takes for a boxed sum.
pub(super) fn boxed_bytes(sum: &[u32]) -> usize {
    (size_of_val(sum) + 8).next_multiple_of(16).max(32)
}
