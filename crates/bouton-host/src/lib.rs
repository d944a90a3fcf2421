//! What the `bouton` command and the Python package both need of the machine: its cores and memory, files as
//! people save them, and PDF. It serves those two alone, and may change with them.
#![doc(hidden)]

mod checked;
pub mod input;
mod keeping;
pub mod limits;
pub mod output;
pub mod pdf;

pub use checked::Checked;
pub use keeping::Keeping;
