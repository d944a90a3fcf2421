//! `bouton sylver`: the questions that only Sylver Coinage has.

mod census;
mod odd;
mod openings;
mod pairs;
mod replies;

use crate::failure::{Failure, Status};

/// Make tables of Sylver Coinage. For one position, use `solve sylver`
#[derive(clap::Subcommand)]
pub enum Sylver {
    Openings(openings::Openings),
    Replies(replies::Replies),
    Pairs(pairs::Pairs),
    Census(census::Census),
    Odd(odd::Odd),
}

impl Sylver {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Openings(openings) => openings.run(),
            Self::Replies(replies) => replies.run(),
            Self::Pairs(pairs) => pairs.run(),
            Self::Census(census) => census.run(),
            Self::Odd(odd) => odd.run(),
        }
    }
}
