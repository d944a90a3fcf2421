//! What the `bouton` command and the Python package both need of the machine: its cores and memory, and
//! files as people save them. It serves those two alone, and may change with them.
#![doc(hidden)]

mod checked;
mod guidance;
pub mod input;
pub mod limits;
mod open_store;
pub mod output;

pub use checked::Checked;
pub use guidance::{Guidance, read_hints};
pub use open_store::OpenStore;
