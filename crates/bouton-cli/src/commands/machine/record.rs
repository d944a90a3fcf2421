//! `bouton machine new`, `record` and `undo`: keeping a file in step with a machine on a table.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bouton::matchbox::{Entry, Machine};
use bouton::words::{count, counted};
use bouton::{Context, Error, Score};
use bouton_host::input::Line;
use bouton_host::output::MachineFile;

use super::options::Options;
use super::source::{self, unlimited};
use crate::failure::{Failure, Status};
use crate::incoming_lines::IncomingLines;
use crate::limits::Limits;
use crate::outputs::{self, Force};
use crate::{arguments, show};

/// Lines that follow each other within this time are saved together, since each saving costs the whole file.
const GATHERING_TIME: Duration = Duration::from_millis(10);
/// Other hosts wait for the file meanwhile, so no gathering takes longer than this.
const LONGEST_GATHERING: Duration = Duration::from_secs(2);

const HOW_TO_TYPE: &str = "Type each game on a line: `won`, `drew` or `lost`, then the box and colour of each \
    bead drawn, as in `lost 3:blue 11:red`.\n`undo` takes one game back, and `quit` ends. Each game is saved at once.";

/// Save a machine that has played no game, to go with its kit
#[derive(clap::Args)]
pub struct New {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    save: PathBuf,

    /// Print the machine as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    limits: Limits,
}

impl New {
    pub fn run(self) -> Result<Status, Failure> {
        let job = self.limits.job();
        let mut files = self.options.outputs(&self.force);
        let file = job.try_run(|context| files.claim_machine(&self.save, &[], |_| Ok(false), context))?;
        let machine =
            job.try_run(|context| Ok::<_, Failure>(Machine::new(&self.options.design(context)?, context)?))?;
        let contents = job.try_run(|_| machine.contents([]))?;
        let (written, _) = file.save(&machine)?;
        let words = format!(
            "{}\nSaved {} in `{}`.",
            contents.about.title(),
            counted(machine.boxes() as u64, "box"),
            self.save.display()
        );
        show::result(self.json, &contents, &words)?;
        show::warn(machine.warning());
        Ok(outputs::report(Some(written), Status::Answered))
    }
}

/// Enter a game that the real machine played, and learn which beads to change
///
/// A game is the machine's result with the box and colour of each bead drawn, or else the moves of both
/// players. Without one, games are read a line at a time, and `undo` takes the last one back.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bouton machine record fair.json lost 3:blue 11:red\n  \
    bouton machine record cups.json second take 2, take 1, take 1, take 1, take 3\n  bouton machine record fair.json")]
pub struct Record {
    /// The saved machine
    file: PathBuf,

    /// As `lost 3:blue 11:red`, or the moves; a machine for both sides needs `first` or `second` before moves
    game: Vec<String>,

    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
}

impl Record {
    pub fn run(self) -> Result<Status, Failure> {
        if !self.game.is_empty() {
            return enter(&self.file, &arguments::join(&self.game), self.json);
        }
        let title = source::load(&self.file, &unlimited())?.contents([])?.about.title();
        let is_terminal = std::io::stdin().is_terminal();
        if is_terminal {
            eprintln!("{title}\n{HOW_TO_TYPE}");
        }
        let mut lines = IncomingLines::new(Path::new("-"), &Context::default());
        while let Some(first) = lines.next() {
            let (_, gathered) =
                MachineFile::change(&self.file, &unlimited(), |machine| gather(machine, first?, &mut lines))?;
            gathered.entries.iter().try_for_each(|(entry, words)| show::result(self.json, entry, words))?;
            match gathered.end {
                End::Pause => {}
                End::Quit => break,
                End::Refused(_, error) if is_terminal => drop(Failure::from(error).report()),
                // Each game depends on the beads that the one before it left, so a list stops at a bad line.
                End::Refused(number, error) => {
                    let help = error.help().map(|help| format!("{help}; ")).unwrap_or_default();
                    let error = Error::new(format!("line {number}: {}", error.message()));
                    return Err(error.with_help(format!("{help}the lines before it are saved")).into());
                }
            }
        }
        Ok(Status::Answered)
    }
}

/// The games that are saved together, each with its words, and what came after them.
struct Gathered {
    entries: Vec<(Entry, String)>,
    end: End,
}

enum End {
    Pause,
    Quit,
    Refused(u64, Error),
}

/// Enters the first line, and those that follow it at once.
fn gather(machine: &mut Machine, first: Line, lines: &mut IncomingLines) -> Result<Gathered, Failure> {
    let (mut entries, mut line, started) = (Vec::new(), first, Instant::now());
    let end = loop {
        let number = line.number;
        match line.entry().map(|text| (text.to_lowercase(), text)) {
            Ok((word, _)) if word == "quit" || word == "exit" => break End::Quit,
            Ok((word, _)) if word == "help" || word == "?" => eprintln!("{HOW_TO_TYPE}"),
            text => match text.and_then(|(_, game)| apply(machine, &game)) {
                Ok(entry) => entries.push(entry),
                Err(error) => break End::Refused(number, error),
            },
        }
        line = match (started.elapsed() < LONGEST_GATHERING)
            .then(|| lines.next_within(GATHERING_TIME))
            .flatten()
        {
            Some(Ok(next)) => next,
            Some(Err(error)) => break End::Refused(number + 1, error),
            None => break End::Pause,
        };
    };
    Ok(Gathered { entries, end })
}

/// Take back the last game that was entered, and say which beads to put back
#[derive(clap::Args)]
pub struct Undo {
    /// The saved machine
    file: PathBuf,

    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
}

impl Undo {
    pub fn run(self) -> Result<Status, Failure> {
        enter(&self.file, "undo", self.json)
    }
}

fn enter(path: &Path, game: &str, as_json: bool) -> Result<Status, Failure> {
    let (_, (entry, words)) =
        MachineFile::change(path, &unlimited(), |machine| Ok::<_, Failure>(apply(machine, game)?))?;
    show::result(as_json, &entry, &words)?;
    Ok(Status::Answered)
}

/// Enters a game or takes one back, and says what the host must do.
fn apply(machine: &mut Machine, game: &str) -> Result<(Entry, String), Error> {
    let entry = match game.to_lowercase().strip_prefix("undo") {
        Some("") => machine.undo(),
        Some(_) => Err(Error::new("`undo` takes back one game").with_help("give it alone, once for each")),
        None => machine.enter(game),
    }?;
    let words = format!("{}{}", words(&entry), machine.contents([])?.prospects());
    Ok((entry, words))
}

fn words(entry: &Entry) -> String {
    let fared = match entry.result {
        Score::Win => "won".to_owned(),
        Score::Draw => "drew".to_owned(),
        Score::Loss => {
            entry.resigned_at.map_or("lost".to_owned(), |number| format!("resigned at box {number}"))
        }
    };
    let (game, changes) = (count(entry.game), !entry.changes.is_empty());
    let head = match entry.undone {
        true => format!(
            "Game {game}, which the machine {fared}, is taken back.{}",
            if changes { " If its beads were changed:" } else { "" }
        ),
        false => format!(
            "Game {game}: the machine {fared}. Put the drawn beads back{}",
            if changes { ", and then:" } else { "; nothing else changes." }
        ),
    };
    let changes: String = entry.changes.iter().map(|change| format!("  {change}\n")).collect();
    format!("{head}\n{changes}")
}
