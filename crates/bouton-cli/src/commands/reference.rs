//! `bouton completions` and `bouton man`.

use std::io::{self, Write};
use std::path::PathBuf;

use bouton::Error;
use bouton_host::output::Kind;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::{Failure, Status};
use crate::outputs::Force;

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(bouton completions bash)\n  \
    bouton completions fish > ~/.config/fish/completions/bouton.fish")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status, Failure> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "bouton", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Answered)
    }
}

/// Print a man page, or write them all
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton man solve | man -l -\n  bouton man --out ~/.local/share/man/man1"
)]
pub struct Man {
    /// The command whose page it is [default: bouton itself]
    command: Vec<String>,

    /// Write a page for each command into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    out: Option<PathBuf>,

    #[command(flatten)]
    force: Force,
}

impl Man {
    pub fn run(self) -> Result<Status, Failure> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).map_err(|error| Failure::File(folder.clone(), error))?;
            let (mut files, mut pages, mut waiting) = (self.force.outputs(), Vec::new(), vec![&root]);
            while let Some(command) = waiting.pop() {
                let page = clap_mangen::Man::new(command.clone());
                pages.push((files.claim(&folder.join(page.get_filename()), Kind::ManPage)?, page));
                waiting.extend(command.get_subcommands());
            }
            for (file, page) in pages {
                let mut text = Vec::new();
                page.render(&mut text)?;
                file.write(text)?;
            }
            return Ok(Status::Answered);
        }
        let page = self.command.iter().try_fold(&root, Command::find_subcommand).ok_or_else(|| {
            Error::new(format!("there is no command `{}`", self.command.join(" ")))
                .with_help("`bouton --help` lists them")
        })?;
        clap_mangen::Man::new(page.clone()).render(&mut io::stdout())?;
        Ok(Status::Answered)
    }
}
