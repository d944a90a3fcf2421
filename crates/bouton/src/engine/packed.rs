//! Components as keys of at most 128 bits, on which general search is fastest and needs least memory.

use std::sync::Arc;

/// The rules of a game, stated on keys.
///
/// A key stands for one component. Components with the same key must have the same Grundy value, and the more of
/// those that are alike share a key, the less there is to search. Only normal play uses keys.
///
/// ```
/// use std::sync::Arc;
/// use bouton::{Capabilities, Context, Game, KeyedRules, Options, Packed, Position, Question};
///
/// /// Rows of pins. A move knocks down two neighbours.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Rows(Vec<u32>);
/// # impl std::fmt::Display for Rows {
/// #     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { write!(f, "rows {:?}", self.0) }
/// # }
///
/// impl Game for Rows {
///     type Move = String;
///
///     fn moves(&self) -> impl Iterator<Item = (String, Self)> {
///         let hits = (0..self.0.len()).flat_map(|row| (2..=self.0[row]).map(move |end| (row, end)));
///         hits.map(|(row, end)| {
///             let mut rows = self.0.clone();
///             rows.splice(row..=row, [end - 2, self.0[row] - end]);
///             (format!("{row}:{end}"), Self(rows))
///         })
///     }
///
///     fn capabilities(&self) -> &dyn Capabilities {
///         self
///     }
/// }
///
/// /// The key of a row is its length.
/// struct ByLength;
///
/// impl KeyedRules for ByLength {
///     fn name(&self) -> &str {
///         "rows"
///     }
///
///     fn options(&self, key: u128, options: &mut Options) {
///         for end in 2..=key {
///             [end - 2, key - end].into_iter().for_each(|pins| options.add_part(pins, pins as u32));
///             options.end_move();
///         }
///     }
/// }
///
/// impl Capabilities for Rows {
///     fn packed(&self) -> Option<Packed> {
///         Some(Packed::new(Arc::new(ByLength), |sum| self.0.iter().for_each(|&pins| sum.add_part(pins.into(), pins))))
///     }
/// }
///
/// let answer = Position::new(Rows(vec![33])).solve(&Question::default().with_grundy(true), &Context::default())?;
/// assert_eq!(answer.grundy, Some(7u8.into()));
/// # Ok::<(), bouton::Error>(())
/// ```
pub trait KeyedRules: Send + Sync {
    /// Positions of one game whose rules have the same name share what is known of their keys.
    ///
    /// For a game of the registry it is a position with these rules. Checkpoints hold it beside the keys, so what a
    /// key means must never change under one name.
    fn name(&self) -> &str;

    /// Lists what each move of a component leaves. It must not panic on a key that stands for nothing.
    fn options(&self, key: u128, options: &mut Options);
}

/// A component by its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyedPart {
    /// The low half comes first. Two words pack more closely than a `u128`.
    pub key: [u64; 2],
    pub difficulty: u32,
}

impl KeyedPart {
    #[inline]
    pub(crate) fn new(key: u128, difficulty: u32) -> Self {
        Self { key: [key as u64, (key >> 64) as u64], difficulty }
    }

    #[inline]
    pub(crate) fn key(self) -> u128 {
        u128::from(self.key[0]) | u128::from(self.key[1]) << 64
    }
}

/// What the moves of a component leave, each as a sum of components and Nim heaps.
#[derive(Debug, Default)]
pub struct Options {
    pub(crate) parts: Vec<KeyedPart>,
    /// For each move, where its parts end and the nim-sum of its heaps.
    pub(crate) moves: Vec<(usize, u32)>,
    pub(crate) heap: u32,
}

impl Options {
    /// Adds a component to what this move leaves, with a guess at its number of moves.
    #[inline]
    pub fn add_part(&mut self, key: u128, difficulty: u32) {
        self.parts.push(KeyedPart::new(key, difficulty));
    }

    /// Adds a component whose Grundy value is known.
    #[inline]
    pub fn add_value(&mut self, value: u32) {
        self.heap ^= value;
    }

    /// Ends one move. What is added next belongs to another.
    #[inline]
    pub fn end_move(&mut self) {
        self.moves.push((self.parts.len(), std::mem::take(&mut self.heap)));
    }
}

/// A position as a sum of keys, with the rules for them. See [`KeyedRules`].
pub struct Packed {
    pub(crate) rules: Arc<dyn KeyedRules>,
    pub(crate) sum: Options,
}

impl Packed {
    /// The position whose components `list` adds, as it would add those that one move leaves.
    pub fn new(rules: Arc<dyn KeyedRules>, list: impl FnOnce(&mut Options)) -> Self {
        let mut sum = Options::default();
        list(&mut sum);
        Self { rules, sum }
    }
}
