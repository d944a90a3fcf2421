//! Matchbox learning machines: a box for each position, and in it a colour of bead for each move.
//!
//! ```
//! use bouton::matchbox::{Design, Machine, Side, Training};
//! use bouton::{Board, Context, Convention};
//!
//! let context = Context::default();
//! let design = Design::new(Board::read("bachet:3 8", Convention::Normal)?).with_side(Side::Second);
//! let mut machine = Machine::new(&design, &context)?;
//! let report = machine.train(&Training::default(), &context)?;
//! assert_eq!((report.perfect, machine.loss_chance()), (report.runs, 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beads;
mod colour;
mod count;
mod curves;
mod design;
mod format;
mod graph;
mod history;
mod host;
mod judge;
mod kit;
mod label;
mod learning;
mod levels;
mod machine;
mod opponent;
mod outlook;
mod overview;
mod report;
mod saved;
mod simulation;
mod size;
mod train;

pub use colour::Colour;
pub use curves::learning_curves;
pub use design::{Boxes, Design, DesignInfo, Side, SideChoice};
pub use host::{Change, Entry};
pub(crate) use kit::score_sheet;
pub use kit::{Command, Kit, Print};
pub use learning::{Empty, Learning, Lesson};
pub use levels::{Level, Reach};
pub use machine::{Choice, Contents, Machine, Matchbox, Record};
pub use opponent::{Bead, Opponent};
pub use report::{Point, Report, Spread};
pub use size::{BeadCount, Size};
pub use train::Training;

use crate::model::{Error, Stop};

/// Why a machine, or something to print, could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MachineError {
    /// The request is wrong, or beyond a stated limit.
    #[error(transparent)]
    Input(#[from] Error),
    /// The work ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
