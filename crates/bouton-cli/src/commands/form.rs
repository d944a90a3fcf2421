//! `bouton form`.

use bouton::words::{count, counted};
use bouton::{Born, FormAnswer};
use bouton_api::{BornRequest, FormRequest};
use itertools::Itertools;

use crate::arguments;
use crate::failure::{Failure, Status};
use crate::run::Destination;
use crate::store::Searching;

/// The most definitions of one form that are shown. JSON has them all.
const MAX_DEFINITIONS: usize = 40;

/// Show the simplest game that can take a position's place in every misère sum
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bouton form kayles 5\n  bouton form kayles 3 --equals 'nim 1 2'\n  bouton form --born-by 4"
)]
pub struct Form {
    /// A position, such as kayles 5 or sprouts 3
    #[arg(required_unless_present = "born_by")]
    position: Vec<String>,

    /// Say whether this position has the same form
    #[arg(long, value_name = "POSITION")]
    equals: Option<String>,

    /// List all forms whose longest game has at most so many moves, from 0 to 5
    #[arg(long, value_name = "DAY", conflicts_with_all = ["position", "equals"])]
    born_by: Option<u32>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    searching: Searching,
}

impl Form {
    pub fn run(self) -> Result<Status, Failure> {
        let destination = Destination::terminal(self.json);
        match self.born_by {
            Some(day) => destination.run(BornRequest { day }, &self.searching, born_words),
            None => {
                let request =
                    FormRequest { position: arguments::with_graphs(&self.position)?, other: self.equals };
                destination.run(request, &self.searching, words)
            }
        }
    }
}

fn words(found: &FormAnswer) -> String {
    let verdict = found.equal.map(|equal| match equal {
        true => "Equal: either can take the other's place in every misère sum.".to_owned(),
        false => "Not equal: beside some third game, they have different misère outcomes.".to_owned(),
    });
    verdict.into_iter().chain(found.forms.iter().map(form_words)).join("\n\n")
}

fn form_words(form: &bouton::Form) -> String {
    let text = form.form.as_deref().unwrap_or("The form is too large to write out.");
    // The last definitions are those that the form itself uses.
    let skipped = form.definitions.len().saturating_sub(MAX_DEFINITIONS);
    let definitions =
        form.definitions[skipped..].iter().rev().map(|(name, text)| format!("  {name} = {text}\n")).join("");
    let more = if skipped > 0 {
        format!("  … ({} more in the JSON)\n", count(skipped as u64))
    } else {
        String::new()
    };
    format!(
        "{}  (misère play)\n  {text}\n{definitions}{more}It is {:?}, with the misère value {}. It is born on day {}, and made of {}.",
        form.position,
        form.outcome,
        form.value,
        form.birthday,
        counted(form.size, "form")
    )
}

fn born_words(born: &Born) -> String {
    let forms = born.forms.iter().map(|form| format!("\n  {form}")).join("");
    format!("Born by day {}: {}.{forms}", born.day, counted(born.count, "misère canonical form"))
}
