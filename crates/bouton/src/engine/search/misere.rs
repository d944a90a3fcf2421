//! Exact misère search. Misère values do not add, so it works on whole sums of components.

use hashbrown::HashMap;

use super::checkpoint::Entry;
use super::forms::{Forms, Multiset, boxed_bytes, normalise};
use super::genus::Symbols;
use super::table_peak;
use super::walk::Walk;
use crate::engine::{Cached, Context, Game, Lease, Meter};
use crate::model::Stop;
use crate::model::value::mex;

/// How much of a sum's misère value is needed.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// Only whether it is 0, so the first winning move is enough.
    Outcome,
    Value,
    /// The number of its genus symbol.
    Genus,
}

/// In the memo: won, but of unknown value.
const WON: u32 = u32::MAX;

/// A misère search that remembers what it has seen from one question to the next.
pub(crate) struct Misere<G> {
    walk: Walk<G, Forms>,
    memo: HashMap<Multiset, u32>,
    /// The memo of genus symbols.
    genera: HashMap<Multiset, u32>,
    symbols: Symbols,
    key_bytes: usize,
    /// The game that names its checkpoints, until those have been read.
    root: Option<G>,
}

/// A sum whose options are being looked at.
struct OpenSum {
    sum: Vec<u32>,
    /// The next move is this option of this part.
    cursor: (usize, usize),
    values: Vec<u32>,
    /// Whether the options that are already known have been looked through for a win.
    scouted: bool,
}

impl OpenSum {
    fn new(sum: Vec<u32>, need: Need) -> Self {
        Self { sum, cursor: (0, 0), values: Vec::new(), scouted: need != Need::Outcome }
    }

    /// Writes what the move at the cursor leaves, or says that there is no such move.
    fn current(&mut self, forms: &Forms, after: &mut Vec<u32>) -> bool {
        while let Some(&form) = self.sum.get(self.cursor.0) {
            let (part, option) = self.cursor;
            let repeats = part > 0 && self.sum[part - 1] == form;
            if let Some(left) = forms.options(form).get(option).filter(|_| !repeats) {
                after.clear();
                after.extend(self.sum[..part].iter().chain(&self.sum[part + 1..]).chain(left));
                normalise(after);
                return true;
            }
            self.cursor = (part + 1, 0);
        }
        false
    }
}

impl<G: Game> Misere<G> {
    pub(crate) fn new() -> Self {
        Self {
            walk: Walk::new(Forms::new()),
            memo: HashMap::new(),
            genera: HashMap::new(),
            symbols: Symbols::default(),
            key_bytes: 0,
            root: None,
        }
    }

    /// A search that keeps checkpoints under the name of this game, where its context has an archive.
    pub(crate) fn below(root: &G) -> Self {
        Self { root: Some(root.clone()), ..Self::new() }
    }

    /// The same, unless the cache has a search to go on with.
    pub(super) fn shared(root: &G, context: &Context) -> Lease<Self> {
        super::shared(root, context, Self::new).unwrap_or_else(|| Self::below(root).into())
    }

    fn resume(&mut self, context: &Context) -> Result<(), Stop> {
        let Self { walk, memo, genera, symbols, key_bytes, root: Some(root) } = self else { return Ok(()) };
        walk.resume(root, context, |entry| {
            let (memo_of, sum, value) = match entry {
                Entry::Sum(sum, value) => (&mut *memo, sum, value),
                Entry::Genus(sum, symbol) => (&mut *genera, sum, symbols.number(symbol)),
                _ => return 0,
            };
            let known = memo_of.entry(sum).or_insert_with_key(|sum| {
                *key_bytes += boxed_bytes(sum);
                value
            });
            // A value says more than `WON`, which is the largest number.
            *known = value.min(*known);
            table_peak(memo) + table_peak(genera) + *key_bytes
        })?;
        self.root = None;
        Ok(())
    }

    pub(super) fn forms(&mut self) -> &mut Forms {
        self.walk.fold_mut()
    }

    /// Whether an entry about a sum is true.
    pub(super) fn confirms(&mut self, entry: &Entry, context: &Context) -> Result<bool, Stop> {
        Ok(match entry {
            Entry::Sum(sum, WON) => self.evaluate_sum(sum.to_vec(), Need::Outcome, context)? != 0,
            Entry::Sum(sum, 0) => self.evaluate_sum(sum.to_vec(), Need::Outcome, context)? == 0,
            Entry::Sum(sum, value) => self.evaluate_sum(sum.to_vec(), Need::Value, context)? == *value,
            Entry::Genus(sum, symbol) => {
                let number = self.evaluate_sum(sum.to_vec(), Need::Genus, context)?;
                self.symbols.get(number) == symbol
            }
            _ => false,
        })
    }

    /// A game as a sum of forms.
    pub(super) fn sum_of(&mut self, game: &G, context: &Context) -> Result<Vec<u32>, Stop> {
        self.resume(context)?;
        let mut sum = self.walk.explore(game, &context.without_memory(self.memo_bytes()))?;
        normalise(&mut sum);
        Ok(sum)
    }

    pub(crate) fn positions(&self) -> u64 {
        self.walk.positions() + self.memo.len() as u64
    }

    pub(crate) fn is_lost(&mut self, game: &G, context: &Context) -> Result<bool, Stop> {
        Ok(self.evaluate(game, Need::Outcome, context)? == 0)
    }

    pub(crate) fn value(&mut self, game: &G, context: &Context) -> Result<u32, Stop> {
        self.evaluate(game, Need::Value, context)
    }

    /// Conway's genus symbol, as `4^146`.
    pub(crate) fn genus(&mut self, game: &G, context: &Context) -> Result<String, Stop> {
        self.evaluate(game, Need::Genus, context).map(|symbol| self.symbols.write(symbol))
    }

    fn memo_bytes(&self) -> usize {
        table_peak(&self.memo) + table_peak(&self.genera) + self.key_bytes
    }

    fn known(&mut self, sum: &[u32], need: Need) -> Option<u32> {
        if need == Need::Genus {
            let forms = self.walk.fold();
            let tame = forms.tame_value(sum).map(|misere| self.symbols.tame(forms.total(sum).0, misere));
            return tame.or_else(|| self.genera.get(sum).copied());
        }
        let remembered =
            || self.memo.get(sum).copied().filter(|&value| value != WON || need == Need::Outcome);
        self.walk.fold().tame_value(sum).or_else(remembered)
    }

    fn evaluate(&mut self, game: &G, need: Need, context: &Context) -> Result<u32, Stop> {
        let sum = self.sum_of(game, context)?;
        self.evaluate_sum(sum, need, context)
    }

    fn evaluate_sum(&mut self, root: Vec<u32>, need: Need, context: &Context) -> Result<u32, Stop> {
        if let Some(value) = self.known(&root, need) {
            return Ok(value);
        }
        let mut meter = Meter::new(context);
        let (mut stack, mut after, mut value) = (vec![OpenSum::new(root, need)], Vec::new(), 0);
        let mut stack_bytes = 0;
        while let Some(frame) = stack.last_mut() {
            if frame.current(self.walk.fold(), &mut after) {
                meter.spend(16 + after.len() as u64)?;
                match self.known(&after, need) {
                    Some(0) if need == Need::Outcome => value = WON,
                    None if frame.scouted => {
                        stack_bytes += 2 * size_of::<OpenSum>() + boxed_bytes(&after);
                        context.check_memory(self.walk.bytes() + self.memo_bytes() + stack_bytes)?;
                        stack.push(OpenSum::new(after.clone(), need));
                        continue;
                    }
                    known => {
                        frame.values.extend(known.filter(|_| need != Need::Outcome));
                        frame.cursor.1 += 1;
                        continue;
                    }
                }
            } else if frame.scouted {
                // The sum is wild, so it has a move, and the rule for a finished game does not arise.
                value = match need {
                    Need::Genus => self.symbols.above(&mut frame.values),
                    _ => mex(frame.values.iter().copied()),
                };
            } else {
                (frame.scouted, frame.cursor) = (true, (0, 0));
                continue;
            }
            let sum = Multiset::from(std::mem::take(&mut frame.sum));
            stack.pop();
            stack_bytes = stack_bytes.saturating_sub(2 * size_of::<OpenSum>() + boxed_bytes(&sum));
            self.key_bytes += boxed_bytes(&sum);
            context.check_memory(self.walk.bytes() + self.memo_bytes() + stack_bytes)?;
            self.walk.write(|| match need {
                Need::Genus => Entry::Genus(sum.clone(), self.symbols.get(value).clone()),
                _ => Entry::Sum(sum.clone(), value),
            });
            if need == Need::Genus { &mut self.genera } else { &mut self.memo }.insert(sum, value);
            context.count_positions(1);
        }
        Ok(value)
    }
}

impl<G: Game> Cached for Misere<G> {
    fn bytes(&self) -> usize {
        self.walk.bytes() + self.memo_bytes()
    }
}
