//! A rule in one line of the notation, compiled: its loops, and the options that they give.

use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;

use super::{Choice, Effort, Ruled, Rules, Sink, typed};
use crate::engine::expression::{ArithmeticError, LANES, Lanes, Operator, Program, Term};
use crate::engine::{Cache, Context};
use crate::games::sequence::Takes;
use crate::model::scene::Scene;
use crate::model::{Error, Stop};
use crate::util::simd::Vectors;
use crate::util::words::{count, shortened};

/// The most moves of one part, and the most values that the loops may try in finding them.
const MAX_OPTIONS: usize = 1_000_000;
const MAX_TRIES: u64 = 2_000_000_000;
/// A shorter loop is quicker one value at a time.
const FEWEST_LANES: u64 = 12;

pub(super) struct Written {
    /// The rule in canonical notation.
    pub text: String,
    pub variables: Vec<String>,
    pub moves: Vec<MoveRule>,
    vectors: Vectors,
    takes: OnceLock<Option<Takes>>,
    /// For questions that bring no cache.
    own_cache: Cache,
}

/// One move of a rule. Its registers start with the variables of the rule, and go on with those of its loops.
pub(super) struct MoveRule {
    pub loop_variables: Vec<String>,
    pub steps: Vec<Step>,
    /// One for each number of each part that the move leaves.
    pub results: Vec<Program>,
    pub parts: usize,
}

pub(super) enum Step {
    For([Program; 2]),
    If(Program),
}

pub(super) struct Scratch {
    registers: Vec<i64>,
    lanes: Lanes,
    /// The results of the lanes, first by result and then by option.
    columns: Vec<i64>,
    options: Vec<i64>,
}

impl MoveRule {
    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.steps.iter().flat_map(Step::programs).chain(&self.results)
    }

    /// Writes the options for `len` values of the last loop's variable, and gives their number. There is none if
    /// some lane has no exact value.
    #[inline(always)]
    fn in_lanes(
        &self,
        conditions: &[Step],
        variable: usize,
        len: usize,
        scratch: &mut Scratch,
    ) -> Option<usize> {
        let Scratch { registers, lanes, columns, options } = scratch;
        lanes.start(variable, registers[variable], len)?;
        for condition in conditions.iter().flat_map(Step::programs) {
            lanes.retain(condition, registers)?;
            if lanes.len() == 0 {
                return Some(0);
            }
        }
        for (result, column) in self.results.iter().zip(columns.chunks_exact_mut(LANES)) {
            lanes.write(result, registers, column)?;
        }
        Some(match self.results.len() {
            1 => legal_rows(columns, 1, lanes.len(), options),
            2 => legal_rows(columns, 2, lanes.len(), options),
            width => legal_rows(columns, width, lanes.len(), options),
        })
    }
}

/// Turns columns into rows, leaves out those with a negative number, and gives how many are left.
#[inline(always)]
fn legal_rows(columns: &[i64], width: usize, len: usize, rows: &mut [i64]) -> usize {
    let mut kept = 0;
    for lane in 0..len {
        let mut signs = 0;
        for (column, number) in rows[kept * width..][..width].iter_mut().enumerate() {
            *number = columns[column * LANES + lane];
            signs |= *number;
        }
        kept += usize::from(signs >= 0);
    }
    kept
}

impl Step {
    pub(super) fn programs(&self) -> &[Program] {
        match self {
            Self::For(ends) => ends,
            Self::If(condition) => std::slice::from_ref(condition),
        }
    }
}

/// The listing of the options of one part.
struct Listing<'a, 'e, S> {
    rules: &'a Written,
    scratch: &'a mut Scratch,
    effort: &'a mut Effort<'e>,
    sink: S,
    options: usize,
    tries: u64,
}

impl<S: Sink> Listing<'_, '_, S> {
    /// Follows these steps of a move. So many variables have their values.
    #[inline(always)]
    fn follow(&mut self, rule: &MoveRule, steps: &[Step], variables: usize) -> Result<(), Stop> {
        for (at, step) in steps.iter().enumerate() {
            match step {
                Step::For(ends) => return self.repeat(rule, ends, &steps[at + 1..], variables),
                Step::If(condition) => match condition.holds(&mut self.scratch.registers) {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(fault) => return Err(self.invalid(fault, rule, variables)),
                },
            }
        }
        let (mut signs, mut has_overflowed) = (0, false);
        for (at, result) in rule.results.iter().enumerate() {
            match result.word(&mut self.scratch.registers) {
                Ok(number) => {
                    self.scratch.options[at] = number;
                    signs |= number;
                }
                // Another number may yet be negative, and then this is no move.
                Err(ArithmeticError::Overflow) => has_overflowed = true,
                Err(fault) => return Err(self.invalid(fault, rule, variables)),
            }
        }
        match (signs < 0, has_overflowed) {
            (true, _) => Ok(()),
            (false, true) => Err(self.invalid(ArithmeticError::Overflow, rule, variables)),
            (false, false) => self.give(rule, 1),
        }
    }

    fn repeat(
        &mut self,
        rule: &MoveRule,
        ends: &[Program; 2],
        rest: &[Step],
        variable: usize,
    ) -> Result<(), Stop> {
        let [first, last] = Program::range(ends, &mut self.scratch.registers)
            .map_err(|fault| self.invalid(fault, rule, variable))?;
        if last < first {
            return Ok(());
        }
        self.tries = self.tries.saturating_add(last.abs_diff(first)).saturating_add(1);
        if self.tries > MAX_TRIES {
            return Err(self.beyond(&format!("try more than {} values", count(MAX_TRIES))));
        }
        let is_last_loop = rest.iter().all(|step| matches!(step, Step::If(_)));
        for start in (first..=last).step_by(LANES) {
            let len = last.abs_diff(start).min(LANES as u64 - 1) + 1;
            if is_last_loop && len >= FEWEST_LANES {
                self.scratch.registers[variable] = start;
                let scratch = &mut *self.scratch;
                let found = self.rules.vectors.run(
                    #[inline(always)]
                    || rule.in_lanes(rest, variable, len as usize, scratch),
                );
                if let Some(found) = found {
                    self.effort.spend(len / 2 + found as u64 / 2)?;
                    self.give(rule, found)?;
                    continue;
                }
            }
            // Numbers that fit no lane may need the exact evaluator, which is far slower.
            self.effort.spend(len * if is_last_loop && len >= FEWEST_LANES { 32 } else { 4 })?;
            for value in (0..len).map(|offset| start + offset as i64) {
                self.scratch.registers[variable] = value;
                self.follow(rule, rest, variable + 1)?;
            }
        }
        Ok(())
    }

    /// Hands on so many options from the scratch.
    #[inline(always)]
    fn give(&mut self, rule: &MoveRule, options: usize) -> Result<(), Stop> {
        self.options += options;
        if self.options > MAX_OPTIONS {
            return Err(self.beyond(&format!("give more than {} moves", count(MAX_OPTIONS as u64))));
        }
        if options > 0 {
            (self.sink)(rule.parts, &self.scratch.options[..options * rule.results.len()]);
        }
        Ok(())
    }

    /// The values of the first variables, as in `n = 3, k = 1`.
    fn place<'n>(&self, names: impl Iterator<Item = &'n String>) -> String {
        names.zip(&self.scratch.registers).map(|(name, value)| format!("{name} = {value}")).join(", ")
    }

    #[cold]
    fn beyond(&self, what: &str) -> Stop {
        Stop::Beyond(format!("the loops of the rule {what} at {}", self.place(self.rules.variables.iter())))
    }

    #[cold]
    fn invalid(&self, fault: ArithmeticError, rule: &MoveRule, variables: usize) -> Stop {
        let place = self.place(self.rules.variables.iter().chain(&rule.loop_variables).take(variables));
        let help = match fault {
            ArithmeticError::Overflow => "if the rule lets its numbers grow for ever, bound them after `if`",
            ArithmeticError::TooLarge => "narrow the range of the loop",
            _ => "a condition after `if` can leave that case out",
        };
        Stop::Invalid(Box::new(Error::new(format!("at {place}, the rule {fault}")).with_help(help)))
    }
}

impl Written {
    pub(super) fn new(text: String, variables: Vec<String>, moves: Vec<MoveRule>) -> Self {
        let (vectors, takes, own_cache) = (Vectors::detect(), OnceLock::new(), Cache::default());
        Self { text, variables, moves, vectors, takes, own_cache }
    }

    /// The rule is a subtraction set if each move takes from the heap an amount that does not depend on it.
    fn find_takes(&self) -> Option<Takes> {
        /// A heap from which every take of any use is allowed, and the work that the list of them is worth.
        const LARGEST: i64 = i64::MAX;
        const STEPS: u64 = 1_000_000;
        fn subtracts(term: &Term) -> bool {
            match term {
                Term::Variable(0) => true,
                Term::Apply(Operator::Subtract, sides) => subtracts(&sides[0]) && !sides[1].uses(0),
                _ => false,
            }
        }
        let is_take = |rule: &MoveRule| {
            matches!(&rule.results[..], [only] if subtracts(only.term()))
                && rule.steps.iter().flat_map(Step::programs).all(|program| !program.term().uses(0))
        };
        if !self.moves.iter().all(is_take) {
            return None;
        }
        let options = self.options(&[LARGEST], &Context::default().with_step_budget(STEPS)).ok()?;
        let takes: Vec<u64> = options.iter().map(|left| LARGEST.abs_diff(left[0])).collect();
        (*takes.first()? > 0 && *takes.last()? < 1 << 32).then(|| Takes::of_list(takes))
    }
}

impl Rules for Written {
    type Scratch = Scratch;

    const HAS_AMOUNTS: bool = true;

    fn arity(&self) -> usize {
        self.variables.len()
    }

    fn identity(&self) -> &str {
        &self.text
    }

    fn may_split(&self) -> bool {
        self.moves.iter().any(|rule| rule.parts > 1)
    }

    fn takes(&self) -> Option<&Takes> {
        self.takes.get_or_init(|| self.find_takes()).as_ref()
    }

    fn cache<'a>(&'a self, context: &'a Context) -> &'a Cache {
        context.cache().unwrap_or(&self.own_cache)
    }

    fn scratch(&self) -> Scratch {
        let registers = self.moves.iter().flat_map(MoveRule::programs).map(Program::registers).max();
        let numbers = LANES * self.moves.iter().map(|rule| rule.results.len()).max().unwrap_or(0);
        Scratch {
            registers: vec![0; registers.unwrap_or(0)],
            lanes: Lanes::new(),
            columns: vec![0; numbers],
            options: vec![0; numbers],
        }
    }

    #[inline(always)]
    fn each_option(
        &self,
        part: &[i64],
        scratch: &mut Scratch,
        effort: &mut Effort<'_>,
        sink: impl Sink,
    ) -> Result<(), Stop> {
        scratch.registers[..part.len()].copy_from_slice(part);
        effort.spend(4 * self.moves.len() as u64)?;
        let mut listing = Listing { rules: self, scratch, effort, sink, options: 0, tries: 0 };
        for rule in &self.moves {
            listing.follow(rule, &rule.steps, part.len())?;
        }
        Ok(())
    }

    /// From the largest down, so that smaller takes come first. The parts of each ascend.
    fn options(&self, part: &[i64], context: &Context) -> Result<Vec<Vec<i64>>, Stop> {
        let mut options: Vec<Vec<i64>> = Vec::new();
        self.each_option(part, &mut self.scratch(), &mut Effort::new(context), |parts, found| {
            let sorted = |option: &[i64]| match parts {
                1 => option.to_vec(),
                _ => option.chunks_exact(part.len()).sorted_unstable().flatten().copied().collect(),
            };
            options.extend(found.chunks_exact(parts * part.len()).map(sorted));
        })?;
        options.sort_unstable_by(|a, b| a.len().cmp(&b.len()).then_with(|| b.cmp(a)));
        options.dedup();
        Ok(options)
    }

    fn describe(&self, part: &[i64]) -> String {
        part.iter().join(",")
    }

    fn write(&self, numbers: &[i64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.text, numbers.iter().format(" "))
    }

    fn name_move(choice: &Choice<Self>) -> String {
        typed::name(choice)
    }

    fn phrase(choice: &Choice<Self>) -> String {
        typed::phrase(choice)
    }

    fn how_to_move(&self) -> String {
        let rule = self.text.trim_start_matches("rule:{").strip_suffix('}').unwrap_or_default();
        format!("move as the rule `{}` allows, and never to a negative number", shortened(rule, 400))
    }

    fn meant(game: &Ruled<Self>, text: &str) -> Result<String, Error> {
        typed::meant(game, text)
    }

    fn scene(game: &Ruled<Self>) -> Option<Scene> {
        typed::scene(game)
    }
}
