//! Games as bare trees of options, so that components which play alike in misère play are searched as one.
//!
//! An option is a sum of forms and is not multiplied out, which keeps heap games small. So equal games mostly get one
//! form, but only [`super::canonical`] always finds that they are equal.

use std::sync::Arc;

use hashbrown::HashMap;

use super::table_peak;
use super::walk::Fold;
use crate::engine::quotient::{Ladder, Options};
use crate::model::value::mex;
use crate::model::{Temper, Value};

/// A sum of forms, by their numbers in ascending order.
pub(super) type Multiset = Box<[u32]>;

/// The game with no move, which adds nothing to any sum.
const ZERO: u32 = 0;
/// The game with one move and no more. Two of them add nothing, even in misère play.
const STAR: u32 = 1;

struct Form {
    /// In ascending order.
    options: Arc<[Multiset]>,
    grundy: u32,
    temper: Temper,
    /// The moves in its longest game.
    height: u32,
    /// The sum of other forms that it equals, and that takes its place in every sum.
    parts: Option<Multiset>,
}

pub(super) struct Forms {
    forms: Vec<Form>,
    numbers: HashMap<Arc<[Multiset]>, u32>,
    option_bytes: usize,
    has_wild: bool,
    stops_at_wild: bool,
}

impl Forms {
    pub(super) fn new() -> Self {
        let (forms, numbers) = Default::default();
        let mut forms = Self { forms, numbers, option_bytes: 0, has_wild: false, stops_at_wild: false };
        forms.position(Vec::new());
        forms.position(vec![Multiset::default()]);
        forms
    }

    /// Forms whose walk ends at the first that is not tame.
    pub(super) fn only_tame() -> Self {
        Self { stops_at_wild: true, ..Self::new() }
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

    fn height(&self, sum: &[u32]) -> u32 {
        sum.iter().fold(0, |height, &form| height.saturating_add(self.forms[form as usize].height))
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

    /// Whether every option of a sum passes. Some may be tried twice.
    fn all_options(&self, sum: &[u32], mut passes: impl FnMut(&[u32]) -> bool) -> bool {
        let mut after = Vec::new();
        distinct_parts(sum).all(|part| {
            self.options(sum[part]).iter().all(|left| {
                replace_part(sum, part, left, &mut after);
                passes(&after)
            })
        })
    }

    fn has_option(&self, sum: &[u32], option: &[u32]) -> bool {
        match sum {
            &[form] => is_among(option, self.options(form)),
            _ => self.height(sum) > self.height(option) && !self.all_options(sum, |after| after != option),
        }
    }

    /// Conway's rule: a game equals H if it has all the options of H, and each of its others has a move to H.
    /// If H has no move, one of them must also be a P-position.
    fn simplifies_to(&self, options: &[Multiset], simpler: &[u32]) -> bool {
        let mut is_shared = vec![false; options.len()];
        let share = |option: &[u32]| {
            options.binary_search_by(|own| own[..].cmp(option)).map(|at| is_shared[at] = true).is_ok()
        };
        self.all_options(simpler, share)
            && options
                .iter()
                .zip(is_shared)
                .all(|(option, is_shared)| is_shared || self.has_option(option, simpler))
            && (!simpler.is_empty() || options.iter().any(|option| self.tame_value(option) == Some(0)))
    }

    /// A sum of earlier forms that equals the game with these options. It is looked for among the options of the
    /// tallest option, since no option of the sum is so tall, and among the options with a star added.
    fn simpler(&self, options: &[Multiset], grundy: u32) -> Option<Multiset> {
        let tallest = options.iter().max_by_key(|option| self.height(option))?;
        let mut found = None;
        let mut differs = |sum: &[u32]| {
            let is_equal = self.total(sum).0 == grundy && self.simplifies_to(options, sum);
            found = is_equal.then(|| sum.into());
            !is_equal
        };
        if self.all_options(tallest, &mut differs) && tallest.first().is_some_and(|&least| least != STAR) {
            differs(&[&[STAR], &tallest[..]].concat());
        }
        found
    }
}

fn is_among(sum: &[u32], sums: &[Multiset]) -> bool {
    sums.binary_search_by(|other| other[..].cmp(sum)).is_ok()
}

/// The places in a sum where each different part first stands.
pub(super) fn distinct_parts(sum: &[u32]) -> impl Iterator<Item = usize> {
    (0..sum.len()).filter(|&part| part == 0 || sum[part - 1] != sum[part])
}

/// Writes what is left of a sum when a move in one part leaves `left` of it.
pub(super) fn replace_part(sum: &[u32], part: usize, left: &[u32], after: &mut Vec<u32>) {
    after.clear();
    after.extend(sum[..part].iter().chain(&sum[part + 1..]).chain(left));
    normalise(after);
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
        let mut sum = Vec::with_capacity(components.len());
        components.iter().for_each(|&form| self.add_to(&mut sum, form));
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
        let parts = self.simpler(&options, grundy);
        let (temper, height) = match parts.as_deref() {
            Some([]) => return ZERO,
            Some(&[form]) => return form,
            Some(sum) => (self.total(sum).1, self.height(sum)),
            None => {
                let height = options.iter().map(|sum| self.height(sum).saturating_add(1)).max();
                (self.temper(&options, grundy), height.unwrap_or(0))
            }
        };
        self.has_wild |= temper == Temper::Wild;
        self.option_bytes +=
            options.iter().chain(&parts).map(|sum| size_of::<Multiset>() + boxed_bytes(sum)).sum::<usize>()
                + 32;
        let (number, options) = (self.forms.len() as u32, Arc::<[Multiset]>::from(options));
        self.numbers.insert(Arc::clone(&options), number);
        self.forms.push(Form { options, grundy, temper, height, parts });
        number
    }

    fn form(&self, number: u32) -> Option<&[Multiset]> {
        self.forms.get(number as usize).map(|form| &*form.options)
    }

    fn add_to(&self, sum: &mut Vec<u32>, number: u32) {
        sum.extend(
            self.forms.get(number as usize).and_then(|form| form.parts.as_deref()).unwrap_or(&[number]),
        );
    }

    fn is_spoilt(&self) -> bool {
        self.stops_at_wild && self.has_wild
    }

    fn bytes(&self) -> usize {
        table_peak(&self.numbers) + self.forms.capacity() * size_of::<Form>() + self.option_bytes
    }
}

impl Ladder for Forms {
    fn name(&self) -> String {
        "forms".to_owned()
    }

    fn len(&self) -> usize {
        self.forms.len()
    }

    fn progress(&self, form: u64) -> String {
        format!("at form {form} of {}", self.forms.len())
    }

    fn options(&self, form: u32, options: &mut Options<'_>) {
        self.options(form).iter().for_each(|sum| options.add(sum.iter().copied()));
    }
}

/// What an allocator takes for a boxed sum.
pub(super) fn boxed_bytes(sum: &[u32]) -> usize {
    (size_of_val(sum) + 8).next_multiple_of(16).max(32)
}
