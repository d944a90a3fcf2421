//! One file for each command.

pub mod ask;
pub mod bench;
pub mod check;
pub mod compare;
pub mod form;
pub mod games;
pub mod machine;
pub mod period;
pub mod play;
pub mod print;
pub mod quotient;
pub mod reference;
pub mod semigroup;
pub mod serve;
pub mod solve;
pub mod store;
pub mod sylver;
pub mod table;
pub mod values;
