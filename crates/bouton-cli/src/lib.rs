//! The `bouton` command. It turns its arguments into a request of `bouton-api`, and shows the response.
//!
//! It is a library only so that the Python package can install the same command, and has no stable interface.

mod advice;
mod arguments;
mod column;
mod commands;
mod failure;
mod incoming_lines;
mod interrupt;
mod job;
mod limits;
mod outputs;
mod progress;
mod rows;
mod run;
mod show;
mod store;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use failure::{Failure, Status};

/// A workbench for impartial games: who wins, with which moves, and why.
#[derive(Parser)]
#[command(name = "bouton", version, max_term_width = 100)]
#[command(
    after_help = "Start with `bouton solve nim 3 5 7`, or with `bouton serve` to play in a browser.\n\n\
        The exit status is 0 for an answer, 1 if a check failed or a file could not be written, 2 for bad input, \
        and 3 if something was not decided."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Games(commands::games::Games),
    Solve(commands::solve::Solve),
    Play(commands::play::Play),
    Serve(commands::serve::Serve),
    Table(commands::table::Table),
    Values(commands::values::Values),
    Period(commands::period::Period),
    Compare(commands::compare::Compare),
    Quotient(commands::quotient::Quotient),
    Form(commands::form::Form),
    #[command(subcommand)]
    Sylver(commands::sylver::Sylver),
    Semigroup(commands::semigroup::Semigroup),
    Check(commands::check::Check),
    #[command(subcommand)]
    Machine(commands::machine::Machine),
    Print(commands::print::Print),
    #[command(subcommand)]
    Store(commands::store::Store),
    Ask(commands::ask::Ask),
    Bench(commands::bench::Bench),
    Completions(commands::reference::Completions),
    Man(commands::reference::Man),
}

/// Runs the command with these arguments, of which the first is its name, and gives the exit status.
/// It takes over the signals and may end the process, so call it once and then exit.
pub fn main(arguments: impl Iterator<Item = OsString>) -> u8 {
    store::close(run(arguments).unwrap_or_else(Failure::report)) as u8
}

fn run(arguments: impl Iterator<Item = OsString>) -> Result<Status, Failure> {
    let mut command = Cli::command();
    let matches = command.clone().get_matches_from(arguments::shield_positions(arguments));
    arguments::check_lists(&command, &matches)?;
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit());
    match cli.command {
        Command::Games(games) => games.run(),
        Command::Solve(solve) => solve.run(),
        Command::Play(play) => play.run(),
        Command::Serve(serve) => serve.run(),
        Command::Table(table) => table.run(),
        Command::Values(values) => values.run(),
        Command::Period(period) => period.run(),
        Command::Compare(compare) => compare.run(),
        Command::Quotient(quotient) => quotient.run(),
        Command::Form(form) => form.run(),
        Command::Sylver(sylver) => sylver.run(),
        Command::Semigroup(semigroup) => semigroup.run(),
        Command::Check(check) => check.run(),
        Command::Machine(machine) => machine.run(),
        Command::Print(print) => print.run(),
        Command::Store(store) => store.run(),
        Command::Ask(ask) => ask.run(),
        Command::Bench(bench) => bench.run(),
        Command::Completions(completions) => completions.run(),
        Command::Man(man) => man.run(),
    }
}
