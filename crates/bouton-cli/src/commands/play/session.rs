//! The dialogue of a game: turns, commands, and the review.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bouton::matchbox::Opponent;
use bouton::play::{Ending, Match, Review, Turn};
use bouton::words::{listed, shortened};
use bouton::{Context, Convention, Error, Score, Wanted};
use bouton_host::output::MachineFile;
use serde::Serialize;

use super::console::Console;
use super::draw;
use crate::commands::machine::source;
use crate::failure::{Failure, Status};
use crate::interrupt::monitor;
use crate::limits::Limits;
use crate::progress::Progress;
use crate::show;

const COMMANDS: &str = "  hint     a best move, and why it is one
  moves    the legal moves
  undo     take your last move back
  history  the moves so far
  rules    how to play, and the position again
  resign   give up, and see the review
  again    start this game anew
  swap     start anew, with the other player first
  quit     leave the game";
const MAX_LISTED: usize = 60;
/// The start of a game is not held up for longer by finding out who should win it.
const LOOK_AT_SIDES: Duration = Duration::from_millis(300);

/// The computer's side of the table.
pub struct Rival {
    pub computer: Opponent,
    pub seat: usize,
    pub seed: u64,
    /// The file of a machine that learns.
    pub learns_in: Option<PathBuf>,
}

pub struct Session<'a> {
    game: Match,
    rival: Option<Rival>,
    console: Console,
    limits: &'a Limits,
    context: Context,
    progress: Progress,
    review: Option<Review>,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Record<'a> {
    start: String,
    misere: bool,
    players: [&'a str; 2],
    moves: &'a [Turn],
    position: String,
    ending: Option<Ending>,
    winner: Option<&'a str>,
    review: Option<&'a Review>,
}

impl<'a> Session<'a> {
    pub fn new(
        game: Match,
        rival: Option<Rival>,
        console: Console,
        limits: &'a Limits,
        context: Context,
    ) -> Self {
        Self { game, rival, console, limits, context, progress: Progress::new(), review: None }
    }

    pub fn run(mut self) -> Result<Status, Failure> {
        let misere = if self.is_misere() { "  (misère play)" } else { "" };
        let rival = self
            .rival
            .as_ref()
            .map(|rival| format!("The {} {}. ", self.player(rival.seat), rival.computer.manner()));
        let start = shortened(&self.game.board().notation(), 400);
        self.console.say(&format!(
            "{start}{misere}\n{}\n{}{}",
            self.game.board().rules(),
            rival.unwrap_or_default(),
            self.how_to_type()
        ))?;
        self.warn_of_lost_side()?;
        self.draw()?;
        while !monitor().is_cancelled() && self.step()? {}
        if self.game.result().is_none() {
            self.console
                .say(&format!("The game is left unfinished, at: {}", self.game.board().notation()))?;
        }
        if self.console.is_json {
            show::json(&mut io::stdout(), &self.record())?;
        }
        Ok(if monitor().is_cancelled() { Status::Undecided } else { Status::Answered })
    }

    /// One turn, command or ending. It says whether to go on.
    fn step(&mut self) -> Result<bool, Failure> {
        if let Some(ending) = self.game.result() {
            return self.finish(ending);
        } else if self.is_rival(self.game.mover()) {
            return self.let_rival_move().map(|()| true);
        }
        let prompt = if self.rival.is_some() {
            "Your move> ".to_owned()
        } else {
            format!("{}> ", self.subject(self.game.mover()))
        };
        let Some(line) = self.console.ask(&prompt)? else { return Ok(false) };
        match line.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(false),
            "help" | "?" => self.console.say(&format!("{}\n{COMMANDS}", self.how_to_type()))?,
            "hint" | "why" | "h" => self.hint()?,
            "moves" => self.list_moves()?,
            "undo" | "back" | "u" => self.undo()?,
            "history" => self.console.say(&self.history())?,
            "rules" | "board" => self.console.say(&self.game.board().rules()).and_then(|()| self.draw())?,
            "again" => self.start_again()?,
            "swap" => self.swap()?,
            "resign" => self.game.resign()?,
            _ => match self.game.play(&line) {
                Ok(_) => self.draw()?,
                Err(error) => self.console.say(&refusal(&error, &line))?,
            },
        }
        Ok(true)
    }

    fn is_misere(&self) -> bool {
        self.game.board().convention() == Convention::Misere
    }

    fn is_rival(&self, seat: usize) -> bool {
        self.rival.as_ref().is_some_and(|rival| rival.seat == seat)
    }

    fn player(&self, seat: usize) -> &'static str {
        match &self.rival {
            None => ["player 1", "player 2"][seat],
            Some(rival) if rival.seat != seat => "you",
            Some(Rival { computer: Opponent::Machine(_), .. }) => "machine",
            Some(_) => "computer",
        }
    }

    /// The player at the start of a sentence.
    fn subject(&self, seat: usize) -> String {
        let player = self.player(seat);
        if self.is_rival(seat) { format!("The {player}") } else { player[..1].to_uppercase() + &player[1..] }
    }

    fn how_to_type(&self) -> String {
        let example = self.game.example().map(|name| shortened(&name, 60));
        example.map(|name| format!("Type a move such as `{name}`, or `help`.")).unwrap_or_default()
    }

    fn draw(&self) -> io::Result<()> {
        self.console.say(&format!("\n{}\n", draw::board(self.game.board())))
    }

    fn let_rival_move(&mut self) -> Result<(), Failure> {
        let (Some(rival), before) = (&self.rival, self.game.turns().len()) else { return Ok(()) };
        let context = self.limits.start(&self.context);
        let reply = self.progress.during(|| rival.computer.reply(&mut self.game, rival.seed, &context))?;
        let remark = reply.remark.unwrap_or_default();
        match self.game.turns().get(before) {
            // A move that was cut short is no fair sample of its play.
            Some(_) if monitor().is_cancelled() => drop(self.game.undo()),
            Some(turn) => {
                self.console.say(
                    format!("{} moves by {}. {remark}", self.subject(rival.seat), turn.phrase).trim_end(),
                )?;
                self.draw()?;
            }
            None => self.console.say(&remark)?,
        }
        Ok(())
    }

    fn hint(&self) -> io::Result<()> {
        let appraisal = self
            .progress
            .during(|| self.game.board().appraise(Wanted::Cheap, &self.limits.start(&self.context)));
        let typed = appraisal.best.first().map(|best| format!(" Type `{}`.", shortened(&best.name, 400)));
        self.console.say(&format!(
            "{}{}\n{}\n\n",
            appraisal.verdict,
            typed.unwrap_or_default(),
            appraisal.reason
        ))
    }

    fn list_moves(&self) -> io::Result<()> {
        let mut names: Vec<String> =
            self.game.board().moves().take(MAX_LISTED + 1).map(|(name, _)| shortened(&name, 60)).collect();
        names.iter_mut().skip(MAX_LISTED).for_each(|last| *last = "more".to_owned());
        self.console.say(&format!("The legal moves are {}.", listed(names, "and")))
    }

    /// Goes back to the last time that a person was to move.
    fn undo(&mut self) -> io::Result<()> {
        let mut earlier = self.game.clone();
        while earlier.undo() {
            if !self.is_rival(earlier.mover()) {
                (self.game, self.review) = (earlier, None);
                return self.console.say("Taken back.").and_then(|()| self.draw());
            }
        }
        self.console.say("There is no move to take back.")
    }

    /// The moves, with the review's remarks once there is one.
    fn history(&self) -> String {
        let row = |(index, turn): (usize, &Turn)| {
            let judged =
                self.review.as_ref().map(|review| (&review.moves[index], review.decisive == Some(index + 1)));
            let remark = judged.filter(|(judged, _)| judged.mistake).map(|(judged, is_decisive)| {
                let cost = match judged.before {
                    _ if is_decisive => "lost the game",
                    Some(Score::Win) => "gave up the win",
                    _ => "gave up the draw",
                };
                let better = judged
                    .better
                    .as_ref()
                    .map(|better| format!("; better was {}", shortened(&better.name, 40)));
                format!("← {cost}{}", better.unwrap_or_default())
            });
            [
                format!("{}.", index + 1),
                self.player(index % 2).to_owned(),
                shortened(&turn.name, 60),
                remark.unwrap_or_default(),
            ]
        };
        let rows: Vec<[String; 4]> = self.game.turns().iter().enumerate().map(row).collect();
        if rows.is_empty() { "No move has been made.".to_owned() } else { show::table("><<<", &rows) }
    }

    fn finish(&mut self, ending: Ending) -> Result<bool, Failure> {
        let does = |seat: usize, verb: &str| {
            format!("{} {verb}{}.", self.subject(seat), if self.player(seat) == "you" { "" } else { "s" })
        };
        let headline = match ending.winner {
            None => "The game is drawn.".to_owned(),
            Some(winner) if ending.resigned => {
                format!("{} {}", does(1 - winner, "resign"), does(winner, "win"))
            }
            Some(winner) => does(winner, "win"),
        };
        self.console.say(&format!("{headline}\n\n"))?;
        let review = self.progress.during(|| self.game.review(&self.limits.start(&self.context)));
        let verdict = review.verdict.clone();
        self.review = Some(review);
        self.console.say(&format!("{}\n{verdict}", self.history()))?;
        let has_learnt = self.teach(ending)?;
        while self.console.is_terminal() {
            let prompt = if has_learnt { "again or quit> " } else { "again, undo or quit> " };
            match self.console.ask(prompt)?.unwrap_or_else(|| "quit".to_owned()).to_lowercase().as_str() {
                "again" | "a" => return self.start_again().map(|()| true).map_err(Failure::from),
                "undo" | "u" if !has_learnt => return self.undo().map(|()| true).map_err(Failure::from),
                "quit" | "exit" | "q" => break,
                _ => {}
            }
        }
        Ok(false)
    }

    fn start_again(&mut self) -> io::Result<()> {
        (self.game, self.review) = (Match::new(self.game.boards()[0].clone()), None);
        self.rival.iter_mut().for_each(|rival| rival.seed = rival.seed.wrapping_add(1));
        self.draw()
    }

    /// Tells a person who is about to play the computer from a side that is proved lost.
    fn warn_of_lost_side(&self) -> io::Result<()> {
        let Some(rival) = &self.rival else { return Ok(()) };
        let context = self.limits.start(&self.context).with_time_at_most(LOOK_AT_SIDES);
        let starter = self.game.board().appraise(Wanted::None, &context).score;
        let yours = if rival.seat == 0 { starter.map(Score::opposite) } else { starter };
        if yours != Some(Score::Loss) || self.game.result().is_some() {
            return Ok(());
        }
        let (your_turn, other) = match rival.seat {
            0 => ("second", "to move first yourself".to_owned()),
            _ => ("first", format!("to let the {} move first", self.player(rival.seat))),
        };
        let offer = if self.check_swap().is_ok() { format!(" Type `swap` {other}.") } else { String::new() };
        self.console.say(&format!("You move {your_turn}, and that side loses against best play.{offer}"))
    }

    fn check_swap(&self) -> Result<(), Error> {
        match &self.rival {
            Some(Rival { computer: Opponent::Machine(machine), seat, .. }) => {
                machine.check_seat(&self.game.boards()[0], 1 - seat)
            }
            Some(_) => Ok(()),
            None => Err(Error::new("between friends, player 1 is whoever starts")),
        }
    }

    fn swap(&mut self) -> io::Result<()> {
        if let Err(error) = self.check_swap() {
            return self.console.say(&format!("The sides cannot be swapped: {error}."));
        }
        self.rival.iter_mut().for_each(|rival| rival.seat = 1 - rival.seat);
        self.start_again()
    }

    /// Lets a machine learn, and says whether it did. A game that its opponent gave up teaches it nothing.
    fn teach(&mut self, ending: Ending) -> Result<bool, Failure> {
        let Some(Rival { computer, seat, learns_in: Some(path), .. }) = &mut self.rival else {
            return Ok(false);
        };
        if ending.resigned && ending.winner == Some(*seat) {
            return Ok(false);
        }
        let (machine, entry) = MachineFile::change(path, &source::unlimited(), |machine| {
            Ok::<_, Failure>(machine.learn_from(&self.game, *seat)?)
        })?;
        let changes: String = entry.changes.iter().map(|change| format!("\n  {change}")).collect();
        let learnt = if changes.is_empty() { " No bead changes." } else { &changes };
        self.console.say(&format!(
            "\nThe machine has saved this game.{learnt}\n{}",
            machine.contents([])?.prospects()
        ))?;
        *computer = Opponent::Machine(Arc::new(machine));
        Ok(true)
    }

    fn record(&self) -> Record<'_> {
        let ending = self.game.result();
        Record {
            start: self.game.boards()[0].notation(),
            misere: self.is_misere(),
            players: [0, 1].map(|seat| self.player(seat)),
            moves: self.game.turns(),
            position: self.game.board().notation(),
            ending,
            winner: ending.and_then(|ending| ending.winner).map(|seat| self.player(seat)),
            review: self.review.as_ref(),
        }
    }
}

fn refusal(error: &Error, line: &str) -> String {
    let commands =
        if line.contains(|c: char| c.is_ascii_digit()) { "" } else { " `help` lists the commands." };
    format!("Not a legal move: {}.{commands}", show::printable(&error.to_string()))
}
