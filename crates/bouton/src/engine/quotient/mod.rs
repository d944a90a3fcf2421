//! Misère quotients (Plambeck and Siegel, arXiv:0705.2404). `docs/misere.md` describes the method and proves it right.
//!
//! Take some games, with all that can follow them. Two sums of them are *indistinguishable* if they have the same misère
//! outcome whatever other such sum is added to both. The classes of indistinguishable sums form a commutative monoid, the
//! *quotient*. The class of a sum is its *image*, and the images of the P-positions are the *P-portion*. With misère values
//! in place of outcomes, the same method gives a finer monoid that tells the values.

mod builder;
mod candidate;
mod checkpoint;
mod expansion;
mod ladder;
mod monoid;
mod presentation;
mod verifier;

pub(crate) use builder::Builder;
pub(crate) use candidate::Candidate as Quotient;
pub(crate) use checkpoint::is_quotient;
pub(crate) use ladder::{ImagePeriod, Ladder, Options};
pub(crate) use monoid::{Element, Monoid};
pub(crate) use presentation::Presentation;
