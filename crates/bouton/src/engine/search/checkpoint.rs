//! The checkpoints of general search. Components are named by their text, or by their keys if they have any.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::couples::Keyed;
use super::forms::{Multiset, normalise};
use super::misere::Symbol;
use super::normal::Normal;
use super::walk::Fold;
use super::{Canonical, Misere};
use crate::engine::archive::{Archive, Reader, VerifyError};
use crate::engine::{Context, Game, KeyedPart, Options, Position, ReadPosition};
use crate::model::Stop;

/// An entry of the journal, and so part of the stored format. In misère search, a number stands for a form or an
/// open part that the same run has declared.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry {
    /// A component with its Grundy value, or with its form.
    Component(String, u32),
    /// A form with its options.
    Form(u32, Vec<Multiset>),
    /// A sum of forms and open parts, with its misère value.
    Sum(Multiset, u32),
    /// A sum of forms with its genus: the Grundy value, and the misère values.
    Genus(Multiset, #[serde(with = "symbol_v1")] Symbol),
    /// A component that is left open, with its text.
    Open(u32, String),
    /// Rules on keys, by a position that has them, and the number that the same run calls them by.
    Rules(u32, String),
    /// A key under such rules, with its Grundy value.
    Key { rules: u32, key: [u64; 2], difficulty: u32, value: u32 },
}

/// A genus as it is stored, whatever becomes of [`Symbol`].
mod symbol_v1 {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Symbol;

    pub(super) fn serialize<S: Serializer>(symbol: &Symbol, to: S) -> Result<S::Ok, S::Error> {
        <(u32, &[u32])>::serialize(&(symbol.grundy, &symbol.misere), to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Symbol, D::Error> {
        <(u32, Vec<u32>)>::deserialize(from).map(|(grundy, misere)| Symbol { grundy, misere })
    }
}

/// Turns the numbers of earlier runs into those of this one.
#[derive(Default)]
pub(super) struct Renumbering(HashMap<(u64, u32), u32>);

impl Renumbering {
    pub(super) fn insert(&mut self, run: u64, number: u32, new: u32) {
        self.0.insert((run, number), new);
    }

    /// The entry in this run's numbers. There is none for a form, which is taken in, nor where one is missing.
    pub(super) fn apply<F: Fold>(&mut self, entry: Entry, run: u64, fold: &mut F) -> Option<Entry> {
        let part = |number: &u32| self.0.get(&(run, *number)).copied();
        let form = |number: &u32| part(number).filter(|&form| fold.form(form).is_some());
        let sum = |sum: &Multiset| {
            let mut parts = Vec::new();
            for number in sum {
                fold.add_to(&mut parts, part(number)?);
            }
            normalise(&mut parts);
            Some(Multiset::from(parts))
        };
        Some(match entry {
            Entry::Component(text, number) if F::HAS_FORMS => Entry::Component(text, form(&number)?),
            Entry::Component(..) | Entry::Open(..) | Entry::Rules(..) | Entry::Key { .. } => entry,
            Entry::Sum(forms, value) => Entry::Sum(sum(&forms)?, value),
            Entry::Genus(forms, symbol) => Entry::Genus(sum(&forms)?, symbol),
            Entry::Form(number, options) => {
                let forms = |sum: &Multiset| sum.iter().map(form).collect::<Option<Vec<u32>>>();
                let options: Vec<Vec<u32>> = options.iter().map(forms).collect::<Option<_>>()?;
                let options = options.iter().map(|sum| fold.option(sum)).collect();
                self.0.insert((run, number), fold.position(options));
                return None;
            }
        })
    }
}

fn wrong(what: &str) -> VerifyError {
    VerifyError::Wrong(format!("a checkpoint has a false entry for {what}"))
}

/// Values again each component in the checkpoints of a search in normal play.
pub(crate) fn confirm_values(
    archive: &Arc<dyn Archive>,
    topic: &str,
    read: ReadPosition,
    context: &Context,
) -> Result<(), VerifyError> {
    let (mut search, mut entries) = (Normal::new(), Reader::new(archive, topic));
    let (mut names, mut keyed) = (HashMap::new(), HashMap::new());
    while let Some(entry) = entries.next() {
        context.check_stop()?;
        match entry {
            Entry::Component(text, value) if search.value(&read(&text)?, context)? != value => {
                return Err(wrong(&text));
            }
            Entry::Rules(number, name) => {
                if !keyed.contains_key(&name) {
                    let packed =
                        read(&name)?.capabilities().packed().filter(|packed| packed.rules.name() == name);
                    keyed.insert(name.clone(), Keyed::new(&packed.ok_or_else(|| wrong(&name))?));
                }
                names.insert((entries.run, number), name);
            }
            Entry::Key { rules, key, difficulty, value } => {
                let Some((name, search)) =
                    names.get(&(entries.run, rules)).and_then(|name| keyed.get_key_value_mut(name))
                else {
                    continue;
                };
                let sum = Options { parts: vec![KeyedPart { key, difficulty }], ..Options::default() };
                if !search.has_value(&sum, value, context)? {
                    return Err(wrong(&format!("a part of {name}")));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The same for misère play.
pub(crate) fn confirm_misere(
    archive: &Arc<dyn Archive>,
    topic: &str,
    read: ReadPosition,
    context: &Context,
) -> Result<(), VerifyError> {
    let (mut search, mut renumbering) = (Misere::<Position>::new(), Renumbering::default());
    let (mut entries, mut canonical) = (Reader::new(archive, topic), Canonical::new());
    let read = |text: &str| read(text).map_err(|error| Stop::Invalid(Box::new(error)));
    while let Some(entry) = entries.next() {
        context.check_stop()?;
        let subject = if let Entry::Component(text, _) = &entry { text.clone() } else { "a sum".to_owned() };
        match search.confirms((entry, entries.run), &mut renumbering, &mut canonical, read, context) {
            Ok(true) => {}
            Ok(false) => return Err(wrong(&subject)),
            Err(Stop::Invalid(error)) => return Err((*error).into()),
            Err(stop) => return Err(stop.into()),
        }
    }
    Ok(())
}
