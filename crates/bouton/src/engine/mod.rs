//! What a game is, and all that works for any game. Nothing here knows a particular one.

mod any_game;
pub mod archive;
mod cache;
mod capabilities;
mod context;
pub(crate) mod counting;
pub(crate) mod expression;
mod game;
pub(crate) mod misere;
mod monitor;
pub mod notation;
mod packed;
mod position;
pub(crate) mod quotient;
pub(crate) mod search;
pub(crate) mod solve;
pub(crate) mod sum;
pub(crate) mod watch;

pub use cache::Cache;
pub(crate) use cache::{Cached, Lease};
pub use capabilities::{Capabilities, Confirmer, Family, LevelRow, Levels};
pub use context::Context;
pub(crate) use context::{Meter, ReadPosition};
pub use game::{Game, Moves, Valuation};
pub use monitor::Monitor;
pub(crate) use packed::KeyedPart;
pub use packed::{KeyedRules, Options, Packed};
pub use position::Position;
