//! Misère canonical forms (Conway, *On Numbers and Games*, ch. 12). Two games are equal, which means that either can
//! take the other's place in any misère sum, exactly when they have the same canonical form.

use std::sync::Arc;

use hashbrown::HashMap;

use super::forms::{Forms, boxed_bytes};
use super::table_peak;
use crate::engine::{Context, Meter};
use crate::model::Stop;
use crate::model::value::mex;

/// The game with no move.
const ZERO: u32 = 0;

pub(crate) struct Form {
    /// In ascending order. Each has a lower number than the form itself.
    pub options: Arc<[u32]>,
    /// The moves in its longest game.
    pub birthday: u32,
    pub misere_value: u32,
}

/// Each different form under a number.
pub(crate) struct Canonical {
    forms: Vec<Form>,
    numbers: HashMap<Arc<[u32]>, u32>,
    /// The sums of pairs, the lower number first.
    sums: HashMap<[u32; 2], u32>,
    /// The canonical form of each of the first [`Forms`].
    converted: Vec<u32>,
    option_bytes: usize,
}

impl Canonical {
    pub(crate) fn new() -> Self {
        let zero = Form { options: Arc::default(), birthday: 0, misere_value: 1 };
        let numbers = HashMap::from([(Arc::default(), ZERO)]);
        Self { forms: vec![zero], numbers, sums: HashMap::new(), converted: Vec::new(), option_bytes: 0 }
    }

    pub(crate) fn get(&self, form: u32) -> &Form {
        &self.forms[form as usize]
    }

    pub(crate) fn len(&self) -> u32 {
        self.forms.len() as u32
    }

    pub(crate) fn bytes(&self) -> usize {
        let lists = 2 * self.forms.capacity() * size_of::<Form>() + 4 * self.converted.capacity();
        lists + table_peak(&self.numbers) + table_peak(&self.sums) + self.option_bytes
    }

    /// The simpler form that equals the game with these ascending options, if there is one.
    ///
    /// A game equals H if it has all the options of H, and each of its others has H as an option. If H has no move, one
    /// of them must also be a P-position. The youngest option is among those others, as the options of H are older.
    pub(crate) fn simpler(&self, options: &[u32]) -> Option<u32> {
        let has = |options: &[u32], option: u32| options.binary_search(&option).is_ok();
        let youngest = options.iter().max_by_key(|&&option| self.get(option).birthday)?;
        self.get(*youngest).options.iter().copied().find(|&simpler| {
            let shared = &self.get(simpler).options;
            shared.iter().all(|&option| has(options, option))
                && options
                    .iter()
                    .all(|&option| has(shared, option) || has(&self.get(option).options, simpler))
                && (simpler != ZERO || options.iter().any(|&option| self.get(option).misere_value == 0))
        })
    }

    /// The canonical form of the game with these options.
    pub(crate) fn of_options(&mut self, mut options: Vec<u32>) -> u32 {
        options.sort_unstable();
        options.dedup();
        if let Some(known) = self.numbers.get(&options[..]).copied().or_else(|| self.simpler(&options)) {
            return known;
        }
        let birthday = options.iter().map(|&option| self.get(option).birthday + 1).max().unwrap_or(0);
        let misere_value = mex(options.iter().map(|&option| self.get(option).misere_value));
        self.option_bytes += 16 + boxed_bytes(&options);
        let (number, options) = (self.len(), Arc::<[u32]>::from(options));
        self.numbers.insert(Arc::clone(&options), number);
        self.forms.push(Form { options, birthday, misere_value });
        number
    }

    fn known_sum(&self, one: u32, other: u32) -> Result<u32, [u32; 2]> {
        match [one.min(other), one.max(other)] {
            [ZERO, only] => Ok(only),
            pair => self.sums.get(&pair).copied().ok_or(pair),
        }
    }

    fn sum(&mut self, one: u32, other: u32, meter: &mut Meter, context: &Context) -> Result<u32, Stop> {
        let mut stack: Vec<[u32; 2]> = Vec::new();
        loop {
            let Some(&[left, right]) = stack.last() else {
                match self.known_sum(one, other) {
                    Ok(sum) => return Ok(sum),
                    Err(pair) => stack.push(pair),
                }
                continue;
            };
            let (below, mut options) = (stack.len(), Vec::new());
            if self.known_sum(left, right).is_ok() {
                stack.pop();
                continue;
            }
            for (moved, kept) in [(left, right), (right, left)] {
                for &option in &*self.get(moved).options {
                    self.known_sum(option, kept)
                        .map_or_else(|pair| stack.push(pair), |sum| options.push(sum));
                }
            }
            meter.spend(32 * (1 + stack.len() - below + options.len()) as u64)?;
            context.check_memory(self.bytes() + 16 * stack.len())?;
            if stack.len() == below {
                let sum = self.of_options(options);
                self.sums.insert([left, right], sum);
                context.count_positions(1);
            }
        }
    }

    fn of_converted(&mut self, sum: &[u32], meter: &mut Meter, context: &Context) -> Result<u32, Stop> {
        meter.spend(8)?;
        sum.iter()
            .try_fold(ZERO, |total, &form| self.sum(total, self.converted[form as usize], meter, context))
    }

    /// The canonical form of a sum of forms. Every call must be given the same forms, though they may have grown.
    pub(super) fn of_sum(&mut self, forms: &Forms, sum: &[u32], context: &Context) -> Result<u32, Stop> {
        let mut meter = Meter::new(context);
        for form in self.converted.len() as u32..sum.iter().max().map_or(0, |last| last + 1) {
            let options =
                forms.options(form).iter().map(|option| self.of_converted(option, &mut meter, context));
            let options = options.collect::<Result<_, _>>()?;
            let canonical = self.of_options(options);
            self.converted.push(canonical);
        }
        self.of_converted(sum, &mut meter, context)
    }
}
