//! `bouton sylver census`.

use std::io::{self, Write};
use std::path::PathBuf;

use bouton::Error;
use bouton::render::sheet::{Column, Format, Layout, Sheet, Writer};
use bouton::sylver::{self, GenusRow, Share};
use bouton::words::{count, percent};
use bouton_api::{CensusRequest, sylver_sheets};
use bouton_host::output::{CENSUS_HEADINGS, Kind};

use crate::failure::{Failure, Status};
use crate::outputs::{self, Force};
use crate::rows::{Printing, Rows};
use crate::run::Destination;
use crate::store::Searching;
use crate::{arguments, show};

/// Count the P-positions among all semigroups of each genus
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton sylver census --genus 20\n  bouton sylver census --genus 20 --by multiplicity\n  \
    bouton sylver census --genus 12 --csv positions.csv --plot census.svg"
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

    /// Draw the shares as SVG: by genus, multiplicity, Frobenius number and number of generators
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    printing: Printing,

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
    fn name(self) -> &'static str {
        match self {
            Self::Multiplicity => "multiplicity",
            Self::Frobenius => "Frobenius number",
            Self::EmbeddingDimension => "embedding dimension",
            Self::Type => "type",
        }
    }

    fn shares(self, row: &GenusRow) -> &[Share] {
        match self {
            Self::Multiplicity => &row.by.multiplicity,
            Self::Frobenius => &row.by.frobenius,
            Self::EmbeddingDimension => &row.by.embedding_dimension,
            Self::Type => &row.by.kind,
        }
    }
}

impl Census {
    pub fn run(self) -> Result<Status, Failure> {
        let is_piped = self.csv.as_ref().is_some_and(|path| path.as_os_str() == "-");
        if is_piped && (self.printing.is_json() || self.printing.sheet().is_some()) {
            return Err(Error::new("`--csv -` and the table would share the output")
                .with_help("give `--csv` a file")
                .into());
        }
        match (&self.by[..], self.printing.sheet()) {
            ([_, _, ..], Some(_)) => {
                return Err(Error::new("this format holds one table, so give `--by` once").into());
            }
            ([_], _) => drop(self.printing.without_sequence()?),
            _ => {}
        }
        let path = self.csv.as_deref().filter(|_| !is_piped);
        let mut files = self.searching.outputs(&self.force);
        let file = files.claim_if(path, Kind::Census)?;
        let destination =
            Destination::with_files(false, &mut files, self.plot.as_deref(), None)?.printing(&self.printing);
        let request = CensusRequest { to: self.genus.map(Into::into), positions: self.csv.is_some() };
        let mut response = destination.answer(request, &self.searching, &|_| String::new())?;
        let (sheet, census) = (response.sheet.take(), &response.result.census);
        let stopped = census
            .stopped
            .as_ref()
            .map(|stop| format!("The census ends at genus {}, since {stop}.", census.rows.len()));
        let written = file.map(|file| file.write_with(stopped.is_some(), |out| list(census, out)));
        let shown = self.print(census, sheet, is_piped, stopped);
        let status = outputs::report(written.transpose()?, destination.write_files(response)?);
        shown.map(|()| status)
    }

    fn print(
        &self,
        census: &sylver::Census,
        sheet: Option<Sheet>,
        is_piped: bool,
        stopped: Option<String>,
    ) -> Result<(), Failure> {
        if is_piped {
            list(census, &mut io::stdout().lock())?;
            show::warn(stopped);
        } else if let Some(sheet) = sheet {
            let broken_down =
                self.by.first().map(|&by| sylver_sheets::census_by(census, by.name(), |row| by.shares(row)));
            Rows::print(broken_down.unwrap_or(sheet), self.printing.sheet())?;
            show::warn(stopped);
        } else {
            let tables = self.by.iter().map(|&invariant| breakdown(&census.rows, invariant));
            let words: Vec<String> =
                std::iter::once(totals(&census.rows)).chain(tables).chain(stopped).collect();
            show::result(self.printing.is_json(), census, &words.join("\n\n"))?;
        }
        Ok(())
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
    let mut table =
        vec![["genus", invariant.name(), "semigroups", "P-positions", "share"].map(str::to_owned)];
    for row in rows {
        for part in invariant.shares(row) {
            let [all, lost, share] = counts(part.semigroups, part.p_positions);
            table.push([row.genus.to_string(), part.value.to_string(), all, lost, share]);
        }
    }
    show::table(">>>>>", &table)
}

fn list(census: &sylver::Census, out: &mut dyn Write) -> io::Result<()> {
    let mut writer =
        Writer::new(Layout::new(CENSUS_HEADINGS.split(',').map(Column::text)), Format::Csv, out)?;
    census.positions().try_for_each(|position| writer.row(&sylver_sheets::census_position(&position)))?;
    writer.finish()
}
