//! A scratch folder to run the command in.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::{Run, command, feed};

pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = command(words);
        command.current_dir(&self.0);
        command
    }

    pub fn run(&self, words: &str) -> Run {
        feed(self.command(words), b"")
    }

    pub fn succeeds(&self, words: &str) -> Value {
        let run = self.run(&format!("{words} --json"));
        assert_eq!(run.status, 0, "{words}: {}{}", run.out, run.err);
        run.json()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    #[cfg_attr(not(unix), allow(dead_code, reason = "only tests for Unix use it"))]
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    #[cfg_attr(not(unix), allow(dead_code, reason = "only tests for Unix use it"))]
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
