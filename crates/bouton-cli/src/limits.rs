//! The options that bound a search.

use std::time::Duration;

use bouton::Context;
use bouton_host::limits::{bytes, context, cores, seconds, threads, usual_memory};

use crate::interrupt;
use crate::job::Job;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,

    /// Stop after this many seconds, and print what is known by then
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// The most memory to use, as 500M or 2G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
}

impl Limits {
    /// A context without its time limit, which [`Self::start`] adds for each question.
    pub fn context(&self) -> Context {
        self.context_beside(0)
    }

    /// The same, where so many bytes of the memory are needed for something else.
    pub fn context_beside(&self, bytes: u64) -> Context {
        interrupt::listen();
        context(self.threads.unwrap_or_else(cores), self.memory.unwrap_or_else(usual_memory), bytes)
            .with_monitor(interrupt::monitor())
    }

    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Starts the clock for a command that has one question and no store.
    pub fn job(&self) -> Job {
        Job::new(self.start(&self.context()))
    }

    /// Starts the clock.
    pub fn start(&self, context: &Context) -> Context {
        self.time.into_iter().fold(context.clone(), Context::with_time)
    }
}
