//! Turns the words of a command line into what a request takes.

use std::ffi::OsString;
use std::path::Path;

use bouton::words::shortened;
use bouton::{Error, Outcome, Ruleset, Wanted, notation};
use bouton_host::input;
use clap::{ArgMatches, Args, Command};

use crate::commands::semigroup::Semigroup;

/// Puts a space before `-3` and before drawn rows such as `-||` and `-X--`, so that the notation gets to judge them.
pub fn shield_positions(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (mut in_mnim, mut in_treblecross) = (false, false);
    let shield = |argument: OsString| {
        let Some(text) = argument.to_str() else { return argument };
        let is_negative =
            text.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_drawing = in_mnim && text.starts_with('-') && !text.contains(char::is_alphabetic);
        let is_strip = in_treblecross
            && text.starts_with('-')
            && text.len() > 2
            && text.chars().all(|c| "-_.·Xx".contains(c));
        in_treblecross |= text.to_lowercase().contains("treblecross");
        in_mnim |= text.to_lowercase().contains("mnim") && !text.contains('.');
        if is_negative || is_drawing || is_strip { format!(" {text}").into() } else { argument }
    };
    attach_apery_member(arguments.map(shield).collect())
}

/// Gives `--apery` the number after it, as in `semigroup 5 7 --apery 12`, but only once the generators have been
/// given. In `semigroup --apery 5 7`, both numbers are generators.
fn attach_apery_member(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_number =
        |word: &OsString| word.to_str().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    if arguments.get(1).is_some_and(|command| command == "semigroup")
        && let Some(at) = arguments.windows(2).position(|pair| pair[0] == "--apery" && is_number(&pair[1]))
        && Semigroup::augment_args(Command::new("semigroup")).try_get_matches_from(&arguments[1..at]).is_ok()
    {
        let member = arguments.remove(at + 1);
        arguments[at].push("=");
        arguments[at].push(member);
    }
    arguments
}

/// Refuses a list of numbers that goes on after an option, as in `5 7 --gaps 6`. The last number looks like the
/// option's, and would silently join the list.
pub fn check_lists(command: &Command, matches: &ArgMatches) -> Result<(), Error> {
    if let Some((name, matches)) = matches.subcommand() {
        return command.find_subcommand(name).map_or(Ok(()), |command| check_lists(command, matches));
    }
    for list in command.get_positionals().map(|list| list.get_id().as_str()) {
        let Ok(Some(words)) = matches.try_get_many::<String>(list) else { continue };
        let words: Vec<(usize, &String)> =
            matches.indices_of(list).into_iter().flatten().zip(words).collect();
        for ((before_at, before), (after_at, after)) in words.iter().zip(&words[1..]) {
            let ends_in_number = before.split_whitespace().last().is_some_and(|last| {
                last.ends_with(['>', '}', ']', ')', '⟩']) || notation::numbers(last).is_ok()
            });
            if after_at - before_at > 1 && ends_in_number && after.starts_with(|c: char| c.is_ascii_digit()) {
                let after = shortened(after, 40);
                let error = Error::new(format!("`{after}` follows an option, which does not take it"));
                return Err(error.with_help("if it belongs with the other numbers, put it beside them"));
            }
        }
    }
    Ok(())
}

/// The words of a position as one text.
pub fn join(words: &[String]) -> String {
    words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ")
}

/// The pieces of a position between its spaces. A word of its own may be `@` and a path that has spaces.
fn pieces(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().map(|word| word.trim()).flat_map(|word| {
        let is_path = graph_file(word).is_some_and(Path::exists);
        word.split(move |c| c == ' ' && !is_path)
    })
}

fn graph_file(piece: &str) -> Option<&Path> {
    piece.strip_prefix('@').filter(|path| !path.is_empty()).map(Path::new)
}

/// The files that a position names, each as `@FILE`.
pub fn graph_files(words: &[String]) -> impl Iterator<Item = &Path> {
    pieces(words).filter_map(graph_file)
}

/// The words of a position as one text, with the graph of each such file in its place.
pub fn with_graphs(words: &[String]) -> Result<String, Error> {
    let read = |piece: &str| graph_file(piece).map_or_else(|| Ok(piece.to_owned()), input::graph);
    pieces(words).map(read).collect::<Result<Vec<_>, _>>().map(|pieces| pieces.join(" "))
}

/// Reads a number in an option, in any form that the notation has.
pub fn number(text: &str) -> Result<u64, String> {
    u64::try_from(notation::number(text).map_err(|error| error.to_string())?)
        .map_err(|_| "give a number below 2^64".to_owned())
}

/// Reads a heap size in an option, in any form that the notation has.
pub fn heap(text: &str) -> Result<u64, String> {
    let heap = u64::try_from(notation::number(text).map_err(|error| error.to_string())?).ok();
    heap.filter(|&heap| heap <= Ruleset::LARGEST_HEAP)
        .ok_or_else(|| "a heap here may be at most 10^18".to_owned())
}

/// The values of `--moves`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Moves {
    All,
    Least,
    One,
    None,
}

impl From<Moves> for Wanted {
    fn from(moves: Moves) -> Self {
        match moves {
            Moves::All => Self::All,
            Moves::Least => Self::Least,
            Moves::One => Self::One,
            Moves::None => Self::None,
        }
    }
}

/// The values of `--only`.
#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "UPPER")]
pub enum Only {
    P,
    N,
}

impl From<Only> for Outcome {
    fn from(only: Only) -> Self {
        Self::from_win(matches!(only, Only::N))
    }
}
