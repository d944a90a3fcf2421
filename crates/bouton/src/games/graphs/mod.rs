//! Games on graphs, and what they share: reading a graph, drawing it, and its symmetries.

mod edge_list;
mod families;
mod graph;
pub(super) mod hackenbush;
pub(super) mod kayles;
mod layout;
mod picture;
mod read;
mod symmetry;
pub(super) mod token;

pub use edge_list::graph_of_file;
