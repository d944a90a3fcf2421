//! A workbench for impartial games: who wins a position, with which moves, and why.
//!
//! ```
//! use bouton::{Context, Outcome, Position, Question};
//!
//! let position: Position = "sylver 5 7".parse()?;
//! let answer = position.solve(&Question::default(), &Context::default())?;
//! assert_eq!(answer.outcome, Outcome::N);
//! assert_eq!(answer.winning_moves[0].name, "8");
//! # Ok::<(), bouton::Error>(())
//! ```
//!
//! The library does no I/O, and starts no threads unless its [`Context`] allows more than one.
//! To add a game, implement [`Game`].

mod answer;
pub mod archive;
mod asked;
mod boards;
mod certificate;
mod chomp;
pub mod conformance;
mod context;
mod error;
pub mod figure;
mod game;
mod heaps;
mod limit;
mod luck;
pub mod matchbox;
pub mod notation;
pub mod play;
mod position;
mod question;
mod ruleset;
pub mod scene;
mod search;
mod sequence;
mod simd;
mod solve;
mod sprouts;
mod sum;
pub mod sylver;
mod value;
mod variants;
mod watch;
#[doc(hidden)]
pub mod words;
mod working;

pub use answer::{Answer, Ledger, Method, Move, Outcome, Refuted, Stats};
pub use asked::Asked;
pub use boards::{Board, Score};
pub use certificate::Certificate;
pub use context::{Context, Monitor, Stop};
pub use error::Error;
pub use game::{Game, Moves, Valuation};
pub use num_bigint::BigUint;
pub use position::Position;
pub use question::{Convention, Question, Wanted};
pub use ruleset::{Comparison, Genera, Listing, PeriodAnswer, Quantity, Ruleset, Series, Summary};
pub use value::{Goal, Temper, Value};
pub use working::Working;
