//! `bouton sylver census`.

use std::io::{self, Write};
use std::path::PathBuf;

use bouton::Error;
use bouton::sylver::{self, GenusRow, Share};
use bouton::words::{count, percent};
use bouton_api::CensusRequest;
use bouton_host::output::{CENSUS_HEADINGS, Kind};

use crate::failure::{Failure, Status};
use crate::outputs::{self, Force};
use crate::run::Destination;
use crate::store::Searching;
use crate::{arguments, show};

/// Count the P-positions among all semigroups of each genus
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton sylver census --genus 20\n  bouton sylver census --genus 20 --by multiplicity\n  \
    bouton sylver census --genus 12 --csv positions.csv"
)]
pub struct Census {
    /// The largest genus [default: 20]
    #[arg(long, value_name = "G", value_parser = arguments::number)]
    genus: Option<u64>,

    /// Break each genus down by an invariant; may be given more than once. JSON has them all
    #[arg(long, value_name = "INVARIANT", ignore_case = true)]
    by: Vec<Invariant>,

    /// List the P-positions in this file; - prints them in place of the table
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Print the table as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    searching: Searching,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Invariant {
    Multiplicity,
    Frobenius,
    EmbeddingDimension,
    Type,
}

impl Invariant {
    fn of(self, row: &GenusRow) -> (&'static str, &[Share]) {
        match self {
            Self::Multiplicity => ("multiplicity", &row.by.multiplicity),
            Self::Frobenius => ("Frobenius number", &row.by.frobenius),
            Self::EmbeddingDimension => ("embedding dimension", &row.by.embedding_dimension),
            Self::Type => ("type", &row.by.kind),
        }
    }
}

impl Census {
    pub fn run(self) -> Result<Status, Failure> {
        let is_piped = self.csv.as_ref().is_some_and(|path| path.as_os_str() == "-");
        if is_piped && self.json {
            return Err(Error::new("`--csv -` and `--json` would share the output")
                .with_help("give `--csv` a file")
                .into());
        }
        let path = self.csv.as_deref().filter(|_| !is_piped);
        let file = self.searching.outputs(&self.force).claim_if(path, Kind::Census)?;
        let request = CensusRequest { to: self.genus.map(Into::into), positions: self.csv.is_some() };
        let response =
            Destination::terminal(self.json).answer(request, &self.searching, &|_| String::new())?;
        let census = response.result.census;
        let stopped = census
            .stopped
            .as_ref()
            .map(|stop| format!("The census ends at genus {}, since {stop}.", census.rows.len()));
        let written = file.map(|file| file.write_with(stopped.is_some(), |out| list(&census, out)));
        if is_piped {
            list(&census, &mut io::stdout().lock())?;
            show::warn(stopped);
        } else {
            let tables = self.by.iter().map(|&invariant| breakdown(&census.rows, invariant));
            let words: Vec<String> =
                std::iter::once(totals(&census.rows)).chain(tables).chain(stopped).collect();
            show::result(self.json, &census, &words.join("\n\n"))?;
        }
        Ok(outputs::report(written.transpose()?, Status::of(census.stopped.as_ref())))
    }
}

fn counts(semigroups: u64, p_positions: u64) -> [String; 3] {
    [count(semigroups), count(p_positions), percent(p_positions as f64 / semigroups as f64)]
}

fn totals(rows: &[GenusRow]) -> String {
    let mut table = vec![["genus", "semigroups", "P-positions", "share"].map(str::to_owned)];
    for row in rows {
        let [all, lost, share] = counts(row.semigroups, row.p_positions);
        table.push([row.genus.to_string(), all, lost, share]);
    }
    show::table(">>>>", &table)
}

fn breakdown(rows: &[GenusRow], invariant: Invariant) -> String {
    let name = rows.first().map_or("", |row| invariant.of(row).0);
    let mut table = vec![["genus", name, "semigroups", "P-positions", "share"].map(str::to_owned)];
    for row in rows {
        for part in invariant.of(row).1 {
            let [all, lost, share] = counts(part.semigroups, part.p_positions);
            table.push([row.genus.to_string(), part.value.to_string(), all, lost, share]);
        }
    }
    show::table(">>>>>", &table)
}

/// Every cell is digits and spaces, so none needs quotes.
fn list(census: &sylver::Census, out: &mut dyn Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    writeln!(out, "{CENSUS_HEADINGS}")?;
    for position in census.positions() {
        let (least, others) = (position.generators[0], &position.generators[1..]);
        write!(
            out,
            "{},{least},{},{},{},{least}",
            position.genus,
            position.frobenius,
            others.len() + 1,
            position.kind
        )?;
        others.iter().try_for_each(|generator| write!(out, " {generator}"))?;
        writeln!(out)?;
    }
    out.flush()
}
