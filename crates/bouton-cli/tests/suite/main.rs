//! The tests of the command. They are one program, which is far quicker to build and to run than one for each file.

mod bench;
mod families;
mod fuzz;
mod games;
mod input;
mod limits;
mod machine;
mod outputs;
mod play;
mod reference;
mod serve;
mod solve;
mod store;
mod support;
mod sylver;
mod tables;
