//! What is asked and what is answered. These are plain data, which every other layer shares.

mod advice;
mod answer;
mod certificate;
mod error;
mod question;
pub mod scene;
mod stop;
pub(crate) mod value;
mod working;

pub use advice::Advice;
pub use answer::{Answer, Ledger, Method, Move, Outcome, Published, Refuted, Stats, Strategy};
pub(crate) use certificate::Bulk;
pub use certificate::Certificate;
pub use error::Error;
pub use question::{Convention, Quantity, Question, Wanted};
pub use stop::Stop;
pub use value::{Goal, Temper, Value};
pub use working::Working;
