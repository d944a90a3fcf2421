//! `bouton machine`.

mod kit;
pub mod options;
mod record;
mod report;
mod show;
mod size;
pub mod source;
mod train;

use crate::failure::{Failure, Status};

/// Size, train, print and run a machine of matchboxes and beads that learns a game
#[derive(clap::Subcommand)]
pub enum Machine {
    Size(size::Size),
    Reach(size::Reach),
    Train(train::Train),
    Compare(train::Compare),
    Kit(kit::Kit),
    New(record::New),
    Show(show::Show),
    Record(record::Record),
    Undo(record::Undo),
}

impl Machine {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Size(size) => size.run(),
            Self::Reach(reach) => reach.run(),
            Self::Train(train) => train.run(),
            Self::Compare(compare) => compare.run(),
            Self::Kit(kit) => kit.run(),
            Self::New(new) => new.run(),
            Self::Show(show) => show.run(),
            Self::Record(record) => record.run(),
            Self::Undo(undo) => undo.run(),
        }
    }
}
