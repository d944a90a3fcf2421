//! `bouton games`.

use bouton::Context;
use bouton_api::{GameList, GamesRequest, ListedGame, Request, Scope};
use itertools::Itertools;

use crate::failure::{Failure, Status};
use crate::run::Destination;

/// List the games, each with an example and its rules
#[derive(clap::Args)]
pub struct Games {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(self) -> Result<Status, Failure> {
        let response = GamesRequest {}.answer(&Scope::default(), &Context::default())?;
        Destination::terminal(self.json).deliver(response, words)
    }
}

fn words(list: &GameList) -> String {
    let entry = |game: &ListedGame| {
        let verb = if game.impartial { "solve" } else { "play" };
        let is_plain = game.example.chars().all(|c| c.is_alphanumeric() || " :,.-=".contains(c));
        let example =
            if is_plain { game.example.into() } else { shlex::try_quote(game.example).unwrap_or_default() };
        format!("bouton {verb} {example}\n{}", game.rules)
    };
    format!(
        "{}\n\nAny take-and-break code is a game too, as in `bouton solve 0.77 9`. A lone `+` adds games, as in \
         `bouton solve nim 3 + kayles 9`.",
        list.games.iter().map(entry).join("\n\n")
    )
}
