//! `bouton play`.

mod console;
mod draw;
mod sitting;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use bouton::play::{Computer, Match};
use bouton::{Board, Context, Error};

use console::Console;
use sitting::{Rival, Sitting};

use super::machine::source;
use crate::arguments;
use crate::failure::{Failure, Status};
use crate::job::Job;
use crate::limits::Limits;

const EXAMPLES: &str = "\
The computer thinks for at most 1.5 seconds a move, unless --time says otherwise.

Examples:
  bouton play mnim level=4
  bouton play nim 1 3 5 7 --misere --first computer
  bouton play bachet:10 100 --count-up --opponent slips
  bouton play sylver --opponent friend
  bouton play --opponent fair.json --learn";

/// Play a game against the computer, a matchbox machine or a friend
///
/// Moves are read from standard input, a line each. Type `help` for hints, undo and the rest.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// A position, `noughts` or `hexapawn`; a saved machine brings its own
    position: Vec<String>,

    /// Who cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// perfect, slips (on 25% of its moves), slips:10%, random, friend, or a saved machine's file [default: perfect]
    #[arg(long, value_name = "WHO")]
    opponent: Option<String>,

    /// Who starts [default: you, unless a machine is built to]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,

    /// Play one heap as a race: count up to its size, and type the number that you reach
    #[arg(long)]
    count_up: bool,

    /// Let a saved machine learn from each game, and save it
    #[arg(long)]
    learn: bool,

    /// Decides the computer's choices [default: a new one each time]
    #[arg(long, value_name = "S", value_parser = arguments::number)]
    seed: Option<u64>,

    /// Talk on standard error, and print the record of the game as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum First {
    #[value(alias = "me")]
    You,
    #[value(aliases = ["machine", "friend"])]
    Computer,
}

impl Play {
    pub fn run(mut self) -> Result<Status, Failure> {
        // A saved machine in place of a position is the opponent, and brings its own.
        if let [word] = &self.position[..]
            && source::names_file(word)
            && Board::read(word, arguments::convention(self.misere)).is_err()
        {
            if self.opponent.is_some() {
                let error = Error::new(format!("`{word}` is a file, where a position should be"));
                return Err(error
                    .with_help("to play a saved machine, give its file and no other opponent")
                    .into());
            }
            self.opponent = self.position.pop();
        }
        let job = Job::new(self.limits.context());
        let sitting = job.try_run(|context| self.sitting(context))?;
        job.guard(|_| String::new(), || sitting.run())
    }

    fn sitting(&self, context: &Context) -> Result<Sitting<'_>, Failure> {
        let computer = self.computer(context)?;
        let machine = match &computer {
            Some(Computer::Machine(machine)) => Some(&**machine),
            _ => None,
        };
        if self.learn && machine.is_none() {
            let error = Error::new("only a matchbox machine learns");
            return Err(error.with_help("give its file, as in `--opponent fair.json`").into());
        }
        let text = arguments::join(&self.position);
        let board = match machine.map(|machine| &machine.design().board) {
            Some(board) if text.is_empty() && !self.misere => board.clone(),
            Some(board) if text.is_empty() => Board::read(&board.notation(), arguments::convention(true))?,
            _ => Board::read(&text, arguments::convention(self.misere)).map_err(Failure::reading(&text))?,
        };
        let board = if self.count_up { board.counting_up()? } else { board };
        let seat = match self.first {
            Some(first) => usize::from(first == First::You),
            None => machine.map_or(1, |machine| machine.usual_seat()),
        };
        machine.map(|machine| machine.check_seat(&board, seat)).transpose()?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let learns_in = self.opponent.as_ref().filter(|_| self.learn).map(PathBuf::from);
        let rival = computer.map(|computer| Rival { computer, seat, seed, learns_in });
        Ok(Sitting::new(
            Match::new(board),
            rival,
            Console::new(self.json, context),
            &self.limits,
            context.clone(),
        ))
    }

    /// There is none between friends.
    fn computer(&self, context: &Context) -> Result<Option<Computer>, Failure> {
        let word = self.opponent.as_deref().unwrap_or("perfect").trim();
        match word.parse() {
            _ if ["friend", "human"].iter().any(|friend| friend.eq_ignore_ascii_case(word)) => Ok(None),
            Err(_) if source::names_file(word) => {
                Ok(Some(Computer::Machine(Arc::new(source::load(word, context)?))))
            }
            read => Ok(Some(read?)),
        }
    }
}
