//! Questions that go beyond one position, for any game that can answer them.

mod asked;
mod audit;
pub mod conformance;
mod form;
mod picture;
mod ruleset;
pub mod table;
mod verify;

pub use asked::Asked;
pub use audit::contradiction;
pub use form::{Born, Form, FormAnswer};
pub use ruleset::{
    Comparison, Cycle, Genera, Listing, PeriodAnswer, QuotientAnswer, Repeating, Ruleset, Series, Summary,
};
pub use verify::Verifier;
