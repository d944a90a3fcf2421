//! The numbers of some heaps as a list.

use bouton::render::sheet::{Cell, Column, Layout, Sheet};
use bouton::{Context, Convention, Error, Outcome, Quantity, Stop};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::HeapsRequest;
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// Lists the values or the outcomes of some heaps, or else those heaps that have one outcome.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListRequest {
    rules: String,
    #[ts(optional = nullable)]
    from: Option<Number>,
    to: Number,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    misere: bool,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    outcomes: bool,
    #[ts(optional = nullable)]
    only: Option<Outcome>,
}

/// The result of a [`ListRequest`].
#[derive(Serialize, TS)]
pub struct HeapList {
    rules: String,
    misere: bool,
    from: u64,
    /// The last heap that is known.
    to: Option<u64>,
    #[serde(flatten)]
    entries: Entries,
    stopped: Option<Stop>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Entries {
    Values(Vec<u64>),
    /// P or N for each heap.
    Outcomes(String),
    Heaps(Vec<u64>),
}

/// What a list of heaps holds.
#[derive(Clone, Copy)]
pub enum Listed {
    /// Each heap with its number.
    All(Quantity),
    /// Only the heaps that have this outcome.
    Only(Outcome),
}

impl Listed {
    /// The columns of such a list.
    pub fn layout(self) -> Layout {
        let heap = Column::number("heap");
        match self {
            Self::Only(_) => Layout::new([heap]).with_sequence(None, 0),
            Self::All(Quantity::Outcomes) => {
                Layout::new([heap, Column::text("outcome")]).with_sequence(Some(0), 1)
            }
            Self::All(_) => Layout::new([heap, Column::number("value")]).with_sequence(Some(0), 1),
        }
    }

    /// The cell for the number of a heap.
    #[inline]
    pub fn cell(self, number: u64) -> Cell {
        if let Self::All(Quantity::Values) = self {
            number.into()
        } else {
            Outcome::from_win(number != 0).into()
        }
    }

    /// The sheet of these heaps, each with its number. They must be those that the list holds.
    pub fn sheet(self, heaps: impl Iterator<Item = (u64, u64)> + Send + 'static) -> Sheet {
        let cells = move |(heap, number): (u64, u64)| match self {
            Self::Only(_) => vec![heap.into()],
            Self::All(_) => vec![heap.into(), self.cell(number)],
        };
        Sheet::new(self.layout(), heaps.map(cells))
    }
}

impl Request for ListRequest {
    type Result = HeapList;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<HeapList>, Refusal> {
        /// About what one heap takes, in the list and in its text.
        const HEAP_BYTES: usize = 64;
        let Self { rules, from, to, misere, outcomes, only } = self;
        if only == Some(Outcome::Unknown) {
            return Err(Error::new("only P or only N can be asked for").into());
        }
        let heaps =
            HeapsRequest { rules, from, to, misere, outcomes: outcomes || only.is_some() }.read(&scope)?;
        heaps.admit((scope.caps.table_bytes.min(context.memory()) / HEAP_BYTES) as u64, "the answer")?;
        Ok(Box::new(move |context| {
            let (series, stopped) = heaps.compute(context);
            let known = series.known_of(heaps.range.clone());
            let numbers = known.clone().filter_map(|heap| Some((heap, series.get(heap)?)));
            let is_kept =
                |&(_, number): &(u64, u64)| only.is_none_or(|only| only == Outcome::from_win(number != 0));
            let kept: Vec<(u64, u64)> = numbers.filter(is_kept).collect();
            let entries = match (only, heaps.quantity) {
                (Some(_), _) => Entries::Heaps(kept.iter().map(|&(heap, _)| heap).collect()),
                (None, Quantity::Outcomes) => Entries::Outcomes(
                    kept.iter().map(|&(_, number)| if number == 0 { 'P' } else { 'N' }).collect(),
                ),
                (None, _) => Entries::Values(kept.iter().map(|&(_, number)| number).collect()),
            };
            let (rules, misere) = (heaps.rules.to_string(), heaps.convention == Convention::Misere);
            let (from, to) = (known.start, known.clone().next_back());
            let list = HeapList { rules, misere, from, to, entries, stopped: stopped.clone() };
            let response = Response::new(stopped, list).resumable(context).with_warning(heaps.warning());
            let listed = only.map_or(Listed::All(heaps.quantity), Listed::Only);
            Ok(response.tabulated(scope.sheet, |_| listed.sheet(kept.into_iter())))
        }))
    }
}
