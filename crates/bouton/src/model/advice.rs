//! What a user could do next, as data.

use serde::Serialize;
use ts_rs::TS;

/// A way forward after a refusal or an unfinished answer. The library cannot know whether its user has options,
/// keywords or buttons, so each front end puts these into its own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Advice {
    /// Allow more time.
    MoreTime,
    /// Allow each row of a table more time.
    MoreRowTime,
    /// Allow more memory.
    MoreMemory,
    /// Keep the work in a store, so that the next run goes on from it.
    UseStore,
    /// Ask for the least winning move or for all of them, rather than for those that come cheaply.
    AskForMoves,
    /// Give the last heap as a bound, and not among the rules.
    GiveLastHeap,
    /// Raise the last heap.
    RaiseLastHeap {
        /// The heap that would be enough, if that is known.
        to: Option<u64>,
    },
    /// Ask for fewer heaps, or for a summary in place of the list.
    ShorterList,
    /// Ask for fewer rows of a table, or for less of each, or for its totals alone.
    FewerRows,
    /// Change one setting of a machine, so that it needs fewer boxes.
    SmallerMachine {
        /// The name of the setting: `boxes` or `side`.
        setting: &'static str,
        /// Its new value.
        value: String,
        /// The boxes that the machine would then need.
        boxes: u64,
    },
    /// Compare a real matchbox with the saved machine.
    CheckBox {
        /// The number of the box.
        number: usize,
    },
    /// Choose another file, or allow this one to be replaced.
    Overwrite,
}
