//! Where a game is told and its moves are heard: a terminal with line editing, or any other input.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use bouton::Context;
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::failure::Failure;
use crate::incoming_lines::IncomingLines;
use crate::interrupt::monitor;
use crate::show;

enum Input {
    Terminal(Box<DefaultEditor>),
    Pipe(IncomingLines),
}

pub struct Console {
    input: Input,
    /// Whether standard output is kept for JSON.
    pub is_json: bool,
}

impl Console {
    pub fn new(is_json: bool, context: &Context) -> Self {
        let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
        let editor = io::stdin().is_terminal().then(|| DefaultEditor::with_config(config).ok()).flatten();
        let input = editor.map_or_else(
            || Input::Pipe(IncomingLines::new(Path::new("-"), context)),
            |editor| Input::Terminal(editor.into()),
        );
        Self { input, is_json }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.input, Input::Terminal(_))
    }

    fn out(&self) -> Box<dyn Write> {
        if self.is_json { Box::new(anstream::stderr()) } else { Box::new(anstream::stdout()) }
    }

    pub fn say(&self, text: &str) -> io::Result<()> {
        let mut out = self.out();
        show::paragraphs(&mut out, text).and_then(|()| out.flush())
    }

    /// The next line with something on it. There is none after the end of the input, or Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        let mut out = self.out();
        match &mut self.input {
            Input::Terminal(editor) => loop {
                match editor.readline(prompt) {
                    Ok(line) if line.trim().is_empty() => {}
                    Ok(line) => return Ok(Some(line.trim().to_owned())),
                    Err(ReadlineError::Interrupted) => {
                        monitor().cancel();
                        return Ok(None);
                    }
                    Err(ReadlineError::Eof) => return Ok(None),
                    Err(error) => {
                        return Err(bouton::Error::new(format!("cannot read the terminal: {error}")).into());
                    }
                }
            },
            Input::Pipe(lines) => {
                write!(out, "{prompt}").and_then(|()| out.flush())?;
                let line = lines.next().map(|line| line?.entry()).transpose()?;
                // The echo makes the output read as the dialogue that it is.
                writeln!(out, "{}", show::printable(line.as_deref().unwrap_or_default()))?;
                Ok(line)
            }
        }
    }
}
