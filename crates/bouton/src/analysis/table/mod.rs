//! Tables over whole families of positions or of rules: `PATTERN for NAME in A..B … if CONDITION`.

mod grid;
mod loops;
mod pattern;
mod rows;
mod run;
mod totals;

use std::time::Duration;

pub use grid::Grid;
use loops::{Cursor, Loops};
use pattern::Pattern;
pub use rows::{Found, Row};
pub use totals::{Extreme, Group, Tally, Totals};

use crate::analysis::Ruleset;
use crate::engine::expression::{Reader, Term, split_clauses};
use crate::engine::notation::{Bounds, Text, split_convention};
use crate::engine::{Context, Position};
use crate::model::{Convention, Error, Outcome, Quantity, Stop, Wanted};
use crate::util::words::{count, shortened};

/// The most characters in the text of a table.
const LONGEST_TABLE: usize = 20_000;

/// A family of positions or of rules, with one row for each choice of its variables.
///
/// ```
/// use bouton::notation::Bounds;
/// use bouton::table::{Query, Table};
/// use bouton::{Context, Convention, Outcome};
///
/// let context = Context::default();
/// let table = Table::read("nim n 2*n 3*n for n in 1..1024", Convention::Normal, Bounds::default(), &context)?;
/// let query = Query { only: Some(Outcome::P), ..Query::default() };
/// assert_eq!(table.run(&query, &context, |_rows| Ok(()))?.all.count, 144);
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Table {
    pattern: Pattern,
    loops: Loops,
    subject: Subject,
    convention: Convention,
    bounds: Bounds,
}

/// What each row of a table is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A position, which is solved.
    Positions,
    /// The rules of a game on one heap, whose period is sought.
    Rules,
}

impl Subject {
    /// The names by which a [`Measure`] knows the results of a row.
    fn results(self) -> [&'static str; 3] {
        match self {
            // This is the field of an answer, and not the game of that name.
            Self::Positions => [stringify!(grundy), "lost", "won"],
            Self::Rules => ["period", "preperiod", "saltus"],
        }
    }
}

/// An expression in the variables and the results of a row. [`Table::measure`] reads one.
#[derive(Clone, Debug)]
pub struct Measure {
    term: Term,
    text: String,
}

impl Measure {
    /// The expression as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// How much of each row is handed on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Nothing: only the totals are wanted.
    #[default]
    None,
    /// The outcome, and the value if that is asked for.
    Brief,
    /// The whole answer, with these winning moves.
    Full(Wanted),
}

/// What is asked of a table. The default only counts its rows.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// How much of each row is handed on.
    pub detail: Detail,
    /// Whether to find the Grundy value of each position.
    pub grundy: bool,
    /// Keeps only the positions with this outcome.
    pub only: Option<Outcome>,
    /// Keeps only the rows in which this holds.
    pub condition: Option<Measure>,
    /// What to add up over the rows that are kept.
    pub sum: Option<Measure>,
    /// What to find the largest of.
    pub max: Option<Measure>,
    /// What to find the least of.
    pub min: Option<Measure>,
    /// Gives totals for each value of this too.
    pub by: Option<Measure>,
    /// For rules: whether to find the period of the outcomes, and not of the values.
    pub outcomes: bool,
    /// For rules: the last heap to compute.
    pub to: Option<u64>,
    /// The time that one row may take.
    pub row_time: Option<Duration>,
}

impl Query {
    fn measures(&self) -> impl Iterator<Item = &Measure> {
        [&self.condition, &self.sum, &self.max, &self.min, &self.by].into_iter().flatten()
    }

    fn quantity(&self) -> Quantity {
        Quantity::from_outcomes(self.outcomes)
    }
}

/// The value of a variable in one row.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
#[serde(untagged)]
pub enum Assigned {
    /// A number.
    Number(i64),
    /// The members of a set, in ascending order.
    Set(Vec<i64>),
}

impl Table {
    /// Reads a table, and its first row. If it is marked `misère`, it is in misère play.
    ///
    /// # Errors
    ///
    /// The loops or the first row may be wrong.
    pub fn read(
        text: &str,
        convention: Convention,
        bounds: Bounds,
        context: &Context,
    ) -> Result<Self, Error> {
        if text.len() > LONGEST_TABLE {
            return Err(Error::new(format!(
                "a table may have at most {} characters",
                count(LONGEST_TABLE as u64)
            )));
        }
        let (text, convention) = split_convention(text, convention);
        let (pattern, clauses) = split_clauses(Text::new(&text));
        let (bare, convention) = split_convention(pattern.as_str(), convention);
        let example = "as in `wythoff a b for a in 0..9 for b in 0..9`";
        if bare.trim().is_empty() {
            return Err(pattern.error("a table starts with a position or with rules").with_help(example));
        }
        let loops = Loops::read(clauses)?;
        if loops.names.is_empty() {
            return Err(pattern.trim().error("a table needs a loop after its pattern").with_help(example));
        }
        let pattern = Pattern::read(Text::new(&bare).trim(), &loops)?;
        let mut table = Self { pattern, loops, subject: Subject::Positions, convention, bounds };
        table.subject = table.find_subject(context)?;
        Ok(table)
    }

    fn find_subject(&self, context: &Context) -> Result<Subject, Error> {
        let by_looks = if self.pattern.has_list() { Subject::Positions } else { Subject::Rules };
        let Some(first) = Cursor::first_row(&self.loops, context)? else { return Ok(by_looks) };
        let text = self.pattern.fill(&self.loops, &first)?;
        match Position::read_within(&text, self.bounds) {
            Ok(_) => Ok(Subject::Positions),
            Err(as_position) => match Ruleset::read_within(&text, self.bounds) {
                Ok(_) => Ok(Subject::Rules),
                Err(as_rules) => {
                    Err(in_row(if by_looks == Subject::Rules { as_rules } else { as_position }, &text))
                }
            },
        }
    }

    /// Reads an expression in the variables and the results: `grundy`, `lost` and `won` for positions, and
    /// `period`, `preperiod` and `saltus` for rules.
    ///
    /// # Errors
    ///
    /// The error points into this text.
    pub fn measure(&self, text: &str) -> Result<Measure, Error> {
        let names = self.loops.names.iter().cloned().chain(self.subject.results().map(str::to_owned));
        let mut reader =
            Reader::new(Text::new(text), "formula", names.collect()).with_sets(self.loops.sets());
        let term = reader.expression()?;
        reader.finish("an operator")?;
        Ok(Measure { term, text: text.trim().to_owned() })
    }

    /// What each row is about.
    pub fn subject(&self) -> Subject {
        self.subject
    }

    /// Normal or misère play.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The names of the variables, from the outermost loop inward.
    pub fn variables(&self) -> &[String] {
        &self.loops.names
    }

    /// Whether the variable at this place runs over sets.
    pub fn is_set(&self, variable: usize) -> bool {
        self.loops.sets().contains(&variable)
    }

    /// Whether the variables alone say all that differs between the texts of the rows.
    pub fn is_plain(&self) -> bool {
        self.pattern.lists_only_variables()
    }

    /// The pattern as it was given.
    pub fn pattern(&self) -> &str {
        &self.pattern.source
    }

    /// The values of the variables in a row.
    pub fn assigned<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = Assigned> + 'a {
        (0..row.values.len()).map(|variable| self.loops.assigned(variable, &row.values))
    }

    /// The pattern with the numbers of a row.
    pub fn text_of(&self, row: &Row) -> String {
        self.filled(&row.values)
    }

    fn filled(&self, values: &[i64]) -> String {
        self.pattern.fill(&self.loops, values).expect("a row that has been solved has a text")
    }

    /// Works through the rows on the threads of the context. `sink` gets those that are kept, a few at a time and
    /// in order, and may end the table.
    ///
    /// # Errors
    ///
    /// The query may not fit the subject, or some row may be bad input. The sink has then had the rows before it.
    pub fn run(
        &self,
        query: &Query,
        context: &Context,
        sink: impl FnMut(Vec<Row>) -> Result<(), Stop>,
    ) -> Result<Totals, Error> {
        self.check(query)?;
        run::run(self, query, context, sink)
    }

    /// Refuses a query that does not fit the subject.
    ///
    /// # Errors
    ///
    /// The error says what does not fit.
    pub fn check(&self, query: &Query) -> Result<(), Error> {
        let has_moves = matches!(query.detail, Detail::Full(wanted) if wanted != Wanted::Cheap);
        match self.subject {
            Subject::Rules if query.only.is_some() || query.grundy || has_moves => {
                let error =
                    Error::new("these rows are rules, which have periods and no outcome, value or move");
                Err(error.with_help("give the rules a heap, such as `n` with `for n in 0..20`"))
            }
            Subject::Positions if query.to.is_some() || query.outcomes => {
                let error = Error::new("these rows are positions, which have no period and no last heap");
                Err(error.with_help("the loops say how far the table goes"))
            }
            _ if query.only == Some(Outcome::Unknown) => Err(Error::new("only P or only N can be asked for")),
            _ => Ok(()),
        }
    }
}

/// The error of reading or solving the text of one row.
fn in_row(error: Error, text: &str) -> Error {
    let at_fault = error.span().and_then(|span| text.get(span)).unwrap_or_default();
    let is_name = at_fault.len() <= 2 && at_fault.starts_with(char::is_alphabetic);
    let help = match error.help() {
        None if is_name => format!("if it is a variable, give it a loop, as in `for {at_fault} in 1..9`"),
        Some(help) => help.to_owned(),
        None => "a narrower range, or a condition after `if`, can leave the row out".to_owned(),
    };
    error.within(&format!("in the row `{}`", shortened(text, 80))).with_help(help)
}
