//! What a game is, and all that works for any game. Nothing here knows a particular one.

mod any_game;
pub mod archive;
mod capabilities;
mod context;
pub(crate) mod counting;
mod game;
pub mod notation;
mod position;
pub(crate) mod search;
pub(crate) mod solve;
pub(crate) mod sum;
pub(crate) mod watch;

pub use capabilities::{Capabilities, Confirmer, LevelRow, Levels};
pub use context::{Context, Monitor};
pub(crate) use context::{Meter, ReadPosition};
pub use game::{Game, Moves, Valuation};
pub use position::Position;
