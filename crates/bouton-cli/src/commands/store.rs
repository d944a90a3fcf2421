//! `bouton store`.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use bouton::archive::{Claim, Finding};
use bouton::words::{count, counted, shortened};
use bouton_host::OpenStore;
use bouton_host::output::is_same_file;
use bouton_store::{Cause, Doubted, Patience, Topic, VERSION};
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::job::Job;
use crate::limits::Limits;
use crate::progress::Progress;
use crate::show;

const EXAMPLES: &str = "\
Examples:
  bouton sylver replies 16 --to 30 --time 600 --store 16.db
  bouton store list 16.db
  bouton store merge 16.db laptop.db server.db
  bouton store verify 16.db";

/// The version of what `export` writes.
const EXPORT_VERSION: u32 = 1;
/// The rows that are spelt out where there may be very many.
const MAX_SHOWN: usize = 20;

/// List, export, merge, verify, prune or salvage the files that `--store` writes
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Store {
    /// Show the results that were asked for, and what has checkpoints
    List {
        file: PathBuf,
        /// Also show the results that were found on the way to those that were asked for
        #[arg(long)]
        all: bool,
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print every result, for other programs
    Export {
        file: PathBuf,
        /// How to write them
        #[arg(long, default_value = "json", ignore_case = true)]
        format: Format,
        /// The same as `--format json`
        #[arg(long, conflicts_with = "format")]
        json: bool,
    },
    /// Add stores to the first, unless they contradict it or each other
    Merge {
        /// It is made if it does not exist
        target: PathBuf,
        #[arg(required = true)]
        sources: Vec<PathBuf>,
        /// Print the outcome as JSON
        #[arg(long)]
        json: bool,
    },
    /// Work out all that a store holds again, from the rules
    Verify {
        file: PathBuf,
        /// Remove whatever is proved false
        #[arg(long)]
        drop_wrong: bool,
        /// Print the outcome as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        limits: Limits,
    },
    /// Copy all that is still whole out of a damaged store
    Salvage {
        /// It is made if it does not exist
        target: PathBuf,
        damaged: PathBuf,
        /// Print the counts as JSON
        #[arg(long)]
        json: bool,
    },
    /// Drop the checkpoints of finished work, which take most of the room, and keep the results
    Prune {
        file: PathBuf,
        /// Drop just this topic, as `list` names it, even if its work is unfinished; may be given more than once
        #[arg(long)]
        topic: Vec<String>,
        /// Drop the checkpoints of unfinished work too
        #[arg(long, conflicts_with = "topic")]
        all: bool,
        /// Print what was dropped as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Json,
    Csv,
}

impl Store {
    pub fn run(self) -> Result<Status, Failure> {
        let open = |file: PathBuf| open(&file, Patience::default());
        match self {
            Self::List { file, all, json } => list(&open(file)?, all, json),
            Self::Export { file, format, .. } => export(&open(file)?.findings()?, format),
            Self::Merge { target, sources, json } => merge(target, &sources, json),
            Self::Verify { file, drop_wrong, json, limits } => verify(&file, drop_wrong, json, &limits.job()),
            Self::Salvage { target, damaged, json } => {
                if is_same_file(&target, &damaged) {
                    let error =
                        bouton::Error::new(format!("`{}` is the store that is read", target.display()));
                    return Err(error.with_help("give the copy a file of its own").into());
                }
                let whole = bouton_store::salvage(&target, damaged)?;
                let (results, checkpoints) =
                    (counted(whole.results, "result"), counted(whole.checkpoints, "checkpoint"));
                show::result(
                    json,
                    &whole,
                    &format!("Copied {results} and {checkpoints} to `{}`.", target.display()),
                )?;
                Ok(Status::Answered)
            }
            Self::Prune { file, topic, all, json } => prune(&open(file)?, &topic, all, json),
        }
    }
}

fn open(file: &Path, patience: Patience) -> Result<bouton_store::Store, bouton_store::Error> {
    let waiting = OpenStore::waiting_for(file);
    bouton_store::Store::open_existing_with(file, patience.with_notice(|| show::warn(Some(waiting))))
}

fn topic_table(topics: &[Topic]) -> String {
    let row = |topic: &Topic| {
        [shortened(&show::printable(&topic.name), 70), count(topic.checkpoints), count(topic.bytes)]
    };
    let head = ["topic", "checkpoints", "bytes"].map(str::to_owned);
    show::table("<>>", &std::iter::once(head).chain(topics.iter().map(row)).collect::<Vec<_>>())
}

fn list(store: &bouton_store::Store, all: bool, json: bool) -> Result<Status, Failure> {
    #[derive(Serialize)]
    struct Listing {
        version: i64,
        results: Vec<Finding>,
        /// The results that are not listed.
        others: usize,
        topics: Vec<Topic>,
    }
    let (results, others): (Vec<_>, Vec<_>) =
        store.findings()?.into_iter().partition(|finding| all || finding.asked);
    let listing = Listing { version: VERSION, results, others: others.len(), topics: store.topics()? };
    let mut lines = vec![format!(
        "{}{}",
        counted(listing.results.len() as u64, "result"),
        if listing.results.is_empty() { "." } else { ":" }
    )];
    lines
        .extend(listing.results.iter().map(|finding| format!("  {}", show::printable(&finding.to_string()))));
    if listing.others > 0 {
        lines.push(format!("`--all` adds the {} met on the way.", count(listing.others as u64)));
    }
    lines.push(match &listing.topics[..] {
        [] => "\nNo checkpoints.".to_owned(),
        topics => format!("\n{}", topic_table(topics)),
    });
    show::result(json, &listing, &lines.join("\n"))?;
    Ok(Status::Answered)
}

fn export(results: &[Finding], format: Format) -> Result<Status, Failure> {
    #[derive(Serialize)]
    struct Export<'a> {
        format: &'static str,
        version: u32,
        results: &'a [Finding],
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if format == Format::Json {
        show::json(&mut out, &Export { format: "bouton-results", version: EXPORT_VERSION, results })?;
        return Ok(Status::Answered);
    }
    let head = [
        "subject",
        "about",
        "outcome",
        "grundy",
        "winning_moves",
        "complete",
        "period",
        "preperiod",
        "saltus",
        "asked",
    ];
    let mut table = csv::Writer::from_writer(out);
    let mut rows = std::iter::once(head.map(str::to_owned)).chain(results.iter().map(cells));
    rows.try_for_each(|row| table.write_record(row)).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    table.flush()?;
    Ok(Status::Answered)
}

fn cells(finding: &Finding) -> [String; 10] {
    let mut cells: [String; 10] = Default::default();
    (cells[0], cells[1], cells[9]) =
        (finding.subject.clone(), finding.about().name().to_owned(), finding.asked.to_string());
    match &finding.claim {
        Claim::Verdict(verdict) => {
            (cells[2], cells[3]) =
                (format!("{:?}", verdict.outcome), verdict.grundy.clone().unwrap_or_default());
            (cells[4], cells[5]) = (verdict.winning_moves.join("; "), verdict.complete.to_string());
        }
        Claim::Period(found) => {
            [cells[6], cells[7], cells[8]] =
                [found.period, found.preperiod, found.saltus].map(|number| number.to_string());
        }
        _ => {}
    }
    // A store may come from anybody, and a spreadsheet would run a cell that starts like a formula.
    cells.map(|cell| {
        let cell = show::printable(&cell);
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    })
}

fn merge(target: PathBuf, sources: &[PathBuf], json: bool) -> Result<Status, Failure> {
    match Progress::new().during(|| bouton_store::merge(&target, sources)) {
        Ok(merged) => {
            let (results, checkpoints) =
                (counted(merged.results, "result"), counted(merged.checkpoints, "checkpoint"));
            let value = serde_json::json!({ "results": merged.results, "checkpoints": merged.checkpoints, "contradiction": null });
            show::result(
                json,
                &value,
                &format!("Added {results} and {checkpoints} to `{}`.", target.display()),
            )?;
            Ok(Status::Answered)
        }
        Err(bouton_store::Error { cause: Cause::Contradiction(found), .. }) => {
            let [one, other] = [&found.one, &found.other].map(|side| show::printable(side));
            let words = format!(
                "Nothing was merged, since these cannot both be true:\n  {one}\n  {other}\n`bouton store verify` finds which is false."
            );
            // A closed pipe must not turn the failure into a success.
            show::result(
                json,
                &serde_json::json!({ "results": 0, "checkpoints": 0, "contradiction": found }),
                &words,
            )
            .ok();
            Ok(Status::Failed)
        }
        Err(error) => Err(error.into()),
    }
}

fn verify(file: &Path, drop_wrong: bool, json: bool, job: &Job) -> Result<Status, Failure> {
    let store = open(file, Patience::within(&job.context))?;
    let found = job.run(|context| store.verify(context))?;
    let mut lines = vec![format!(
        "Confirmed: {}, and the checkpoints of {}.",
        counted(found.results, "result"),
        counted(found.topics, "topic")
    )];
    let mut tell = |title: &str, doubts: &[Doubted], most: usize| {
        lines.extend((!doubts.is_empty()).then(|| format!("{title}: {}", count(doubts.len() as u64))));
        let line = |doubt: &Doubted| show::printable(&format!("  {}: {}", doubt.what, doubt.cause));
        lines.extend(
            doubts.iter().take(most).map(line).chain((doubts.len() > most).then(|| "  …".to_owned())),
        );
    };
    tell("False", &found.wrong, usize::MAX);
    tell("Neither confirmed nor refuted", &found.unconfirmed, MAX_SHOWN);
    if !found.wrong.is_empty() && drop_wrong {
        let topics =
            found.wrong.iter().filter(|doubt| doubt.finding.is_none()).map(|doubt| doubt.what.clone());
        let findings = found.wrong.iter().filter_map(|doubt| doubt.finding.clone());
        store.remove(&topics.collect::<Vec<_>>(), &findings.collect::<Vec<_>>())?;
        lines.push("What is false has been removed.".to_owned());
    } else if !found.wrong.is_empty() {
        lines.push("`--drop-wrong` removes what is false.".to_owned());
    }
    let shown = show::result(json, &found, &lines.join("\n"));
    if found.wrong.is_empty() {
        Ok(shown.map(|()| Status::of(found.stopped.as_ref()))?)
    } else {
        Ok(Status::Failed)
    }
}

fn prune(store: &bouton_store::Store, names: &[String], all: bool, json: bool) -> Result<Status, Failure> {
    let topics = store.topics()?;
    if let Some(missing) = names.iter().find(|&name| !topics.iter().any(|topic| topic.name == *name)) {
        let error = bouton::Error::new(format!("the store has no topic `{missing}`"));
        return Err(error.with_help("`bouton store list` names them").into());
    }
    let (mut dropped, mut unfinished) = (Vec::new(), Vec::new());
    for topic in topics.into_iter().filter(|topic| names.is_empty() || names.contains(&topic.name)) {
        let may_go = all || !names.is_empty() || store.is_finished(&topic.name)?;
        if may_go { &mut dropped } else { &mut unfinished }.push(topic);
    }
    store.remove(&dropped.iter().map(|topic| topic.name.clone()).collect::<Vec<_>>(), &[])?;
    let mut words = match &dropped[..] {
        [] => "Nothing was dropped.".to_owned(),
        topics => format!("Dropped:\n{}", topic_table(topics)),
    };
    if !unfinished.is_empty() {
        words += &format!(
            "\nThese were kept, because they may be the only record of some \
             work:\n{}\n`--topic NAME` or `--all` drops those too.",
            topic_table(&unfinished)
        );
    }
    show::result(json, &serde_json::json!({ "dropped": dropped, "kept": unfinished }), &words)?;
    Ok(Status::Answered)
}
