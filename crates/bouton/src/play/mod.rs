//! Playing a game: its record, the computer's moves, hints, and the review at the end.
//!
//! ```
//! use bouton::matchbox::Opponent;
//! use bouton::play::Match;
//! use bouton::{Board, Context, Convention};
//!
//! let context = Context::default();
//! let mut game = Match::new(Board::read("bachet:3 6", Convention::Normal)?);
//! game.play("take 1")?;
//! while game.result().is_none() {
//!     Opponent::Perfect.reply(&mut game, 1, &context)?;
//! }
//! assert_eq!(game.review(&context).decisive, Some(1));
//! # Ok::<(), bouton::Error>(())
//! ```

mod appraise;
mod computer;
mod hint;
mod record;
mod review;
mod touch;
mod view;

use std::time::Duration;

pub use appraise::{Appraisal, Prospect};
pub use computer::{MoveBasis, Reply};
pub use record::{Ending, Match, Turn};
pub use review::{Judged, Review};
pub use touch::Touch;
pub use view::{ListedMove, PartView, Tie};

/// What a move or a hint may take where the context has no time limit.
pub const THINKING_TIME: Duration = Duration::from_millis(1_500);
