//! Matchbox machines.
//!
//! A request brings its machine as a design or as the text of its file. A front end that holds a machine of its own
//! calls the functions behind those requests instead, such as [`train`] and [`print_kit`].

mod design;
mod kit;
mod size;
mod training;
mod view;

pub use design::{DesignRequest, Preset, machines};
pub use kit::{KitRequest, print_kit};
pub use size::{ReachRequest, SizeRequest, size};
pub use training::{Reports, TrainRequest, TrainingRequest, compare, train};
pub use view::MachineRequest;
