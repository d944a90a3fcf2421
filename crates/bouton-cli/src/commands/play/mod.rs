//! `bouton play`.

mod console;
mod dots;
mod draw;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use bouton::matchbox::Opponent;
use bouton::words::shortened;
use bouton::{Board, Context, Convention, Error};
use bouton_api::{GameRecord, Scope};

use console::Console;
use session::{Rival, Session};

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

    /// Use misère play, in which whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Whom you play: perfect, slips (a random move 25% of the time), slips:10%, random, friend, or the file of a saved machine [default: perfect]
    #[arg(long, value_name = "WHO")]
    opponent: Option<String>,

    /// Who moves first [default: you, unless the opponent is a machine built to move first]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,

    /// Play one heap as a race: count up to its size, and type the number that you reach
    #[arg(long)]
    count_up: bool,

    /// Let a saved machine learn from each game, and save it
    #[arg(long)]
    learn: bool,

    /// The seed of the computer's random choices [default: a new one each time]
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
            && Board::read(word, Convention::Normal).is_err()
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
        let session = job.try_run(|context| self.session(context))?;
        job.guard(|_| String::new(), || session.run())
    }

    fn session(&self, context: &Context) -> Result<Session<'_>, Failure> {
        let computer = self.computer(context)?;
        let machine = match &computer {
            Some(Opponent::Machine(machine)) => Some(&**machine),
            _ => None,
        };
        if self.learn && machine.is_none() {
            let error = Error::new("only a matchbox machine learns");
            return Err(error.with_help("give its file, as in `--opponent fair.json`").into());
        }
        let mut record = GameRecord {
            position: arguments::with_graphs(&self.position)?,
            misere: self.misere,
            count_up: self.count_up,
            ..GameRecord::default()
        };
        if let Some(machine) = machine.filter(|_| record.position.is_empty()) {
            record.position = machine.design().board.notation();
            record.misere |= machine.design().board.convention() == Convention::Misere;
        }
        let game = record.replay(&Scope::default(), context)?;
        let seat = match self.first {
            Some(first) => usize::from(first == First::You),
            None => machine.map_or(1, |machine| machine.usual_seat()),
        };
        machine.map(|machine| machine.check_seat(game.board(), seat)).transpose()?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let learns_in = self.opponent.as_ref().filter(|_| self.learn).map(PathBuf::from);
        let rival = computer.map(|computer| Rival { computer, seat, seed, learns_in });
        Ok(Session::new(game, rival, Console::new(self.json, context), &self.limits, context.clone()))
    }

    /// There is none between friends.
    fn computer(&self, context: &Context) -> Result<Option<Opponent>, Failure> {
        let word = self.opponent.as_deref().unwrap_or("perfect").trim();
        match word.parse() {
            _ if ["friend", "human"].iter().any(|friend| friend.eq_ignore_ascii_case(word)) => Ok(None),
            Err(_) if source::names_file(word) => {
                Ok(Some(Opponent::Machine(Arc::new(source::load(word, context)?))))
            }
            Ok(Opponent::Learner) | Err(_) if !word.contains([':', '=']) => {
                let error = Error::new(format!("there is no opponent called `{}`", shortened(word, 40)));
                let help = "choose `perfect`, `slips`, `slips:10%`, `random`, `friend`, or the file of a saved machine";
                Err(error.with_help(help).into())
            }
            read => Ok(Some(read?)),
        }
    }
}
