//! Verifies a certificate. It follows the proof, searches for nothing, and shares no code with the solvers.
//! `docs/certificates.md` describes the format.
//!
//! ```
//! let text = "bouton-certificate 1\nclaim sylver 2 5 : wins 3\nfinite 2 3 :\nend\n";
//! let checked = bouton_check::check(text)?;
//! assert_eq!(checked.claims, ["sylver 2 5 is N, and 3 wins"]);
//! # Ok::<(), bouton_check::Fault>(())
//! ```

mod line;
mod period;
mod sylver;

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use line::Line;

/// The steps, of about a nanosecond at most, after which a check is given up.
const MAX_STEPS: u64 = 1_000_000_000_000;
const STEPS_BETWEEN_ASKS: u64 = 1 << 20;

/// What a valid certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// Each claim, in words.
    pub claims: Vec<String>,
    /// The theorems whose hypotheses were checked, and whose conclusions were taken on trust.
    pub trusted: Vec<&'static str>,
}

/// Why a text is not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It is no certificate, or one of a later version.
    Foreign(String),
    /// It does not prove its claims.
    Invalid(String),
    /// It is too large, or the check was ended, so nothing is said of it.
    Unfinished(String),
}

impl Fault {
    fn at(self, line: usize) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("line {line}: {cause}")),
            Self::Unfinished(cause) => Self::Unfinished(format!("line {line}: {cause}")),
            foreign => foreign,
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Foreign(cause) | Self::Invalid(cause) | Self::Unfinished(cause)) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for Fault {}

fn invalid<T>(cause: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Invalid(cause.into()))
}

/// What a check has used so far.
struct Account<'a> {
    steps: u64,
    trusted: BTreeSet<&'static str>,
    go_on: &'a dyn Fn() -> Result<(), String>,
}

impl Account<'_> {
    fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        let before = self.steps;
        self.steps = before.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(Fault::Unfinished("the check would take more than 10^12 steps".to_owned()));
        } else if self.steps / STEPS_BETWEEN_ASKS > before / STEPS_BETWEEN_ASKS {
            (self.go_on)().map_err(Fault::Unfinished)?;
        }
        Ok(())
    }

    fn trust(&mut self, theorem: &'static str) {
        self.trusted.insert(theorem);
    }
}

/// Succeeds only once every line has been verified, and every claim follows from them.
pub fn check(text: &str) -> Result<Checked, Fault> {
    check_while(text, &|| Ok(()))
}

/// The same, but it asks now and then whether to go on, and gives up with the cause that it is told.
pub fn check_while(text: &str, go_on: &dyn Fn() -> Result<(), String>) -> Result<Checked, Fault> {
    let lines = line::body(text)?;
    let (mut account, mut claims) = (Account { steps: 0, trusted: BTreeSet::new(), go_on }, Vec::new());
    let mut losing = sylver::Losing::default();
    // A reply may lead to a position that a later line proves, so all are gathered first.
    for line in lines.iter().filter(|line| sylver::KINDS.contains(&line.kind)) {
        losing.add(line, &mut account).map_err(|fault| fault.at(line.number))?;
    }
    let mut verify = |line: &Line<'_>| match (line.kind, line.head.split_whitespace().next()) {
        ("claim", Some("sylver")) => losing.claim(line, &mut account).map(|claim| claims.push(claim)),
        ("claim", Some("values" | "outcomes")) => {
            period::claim(line, &mut account).map(|claim| claims.push(claim))
        }
        (kind, _) if sylver::KINDS.contains(&kind) => losing.verify(line, &mut account),
        _ => invalid("there is no such kind of line"),
    };
    lines.iter().try_for_each(|line| verify(line).map_err(|fault| fault.at(line.number)))?;
    if claims.is_empty() {
        return invalid("it claims nothing");
    }
    Ok(Checked { claims, trusted: account.trusted.into_iter().collect() })
}
