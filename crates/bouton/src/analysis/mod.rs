//! Questions that go beyond one position, for any game that can answer them.

mod asked;
mod audit;
pub mod conformance;
mod picture;
mod ruleset;
pub mod table;
mod verify;

pub use asked::Asked;
pub use audit::contradiction;
pub use ruleset::{Comparison, Cycle, Genera, Listing, PeriodAnswer, Repeating, Ruleset, Series, Summary};
pub use verify::Verifier;
