//! Version 1 of a result, as stores, exports and sweeps hold it. `docs/store.md` describes it.
//!
//! These types are the file format and must never change. The rest of the library is free to, because it reaches
//! a file only through the conversions here.

use serde::{Deserialize, Serialize};

use super::{Claim, Finding, Repetition, Verdict};
use crate::model::{Method, Outcome};

#[derive(Serialize, Deserialize)]
pub(super) struct FindingV1 {
    subject: String,
    #[serde(flatten)]
    claim: ClaimV1,
    reason: String,
    asked: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ClaimV1 {
    Verdict {
        misere: bool,
        outcome: OutcomeV1,
        grundy: Option<String>,
        winning_moves: Vec<String>,
        least: bool,
        complete: bool,
        method: MethodV1,
    },
    Period {
        outcomes: bool,
        period: u64,
        preperiod: u64,
        saltus: u64,
        computed: u64,
    },
}

crate::util::stored_enum!(OutcomeV1 for Outcome { N = "N", P = "P", Unknown = "unknown" });
crate::util::stored_enum!(MethodV1 for Method { Theorem = "theorem", Period = "period", Table = "table", Search = "search" });

impl From<Finding> for FindingV1 {
    fn from(Finding { subject, claim, reason, asked }: Finding) -> Self {
        let claim = match claim {
            Claim::Verdict(Verdict { misere, outcome, grundy, winning_moves, least, complete, method }) => {
                let (outcome, method) = (outcome.into(), method.into());
                ClaimV1::Verdict { misere, outcome, grundy, winning_moves, least, complete, method }
            }
            Claim::Period(Repetition { outcomes, period, preperiod, saltus, computed }) => {
                ClaimV1::Period { outcomes, period, preperiod, saltus, computed }
            }
        };
        Self { subject, claim, reason, asked }
    }
}

impl From<FindingV1> for Finding {
    fn from(FindingV1 { subject, claim, reason, asked }: FindingV1) -> Self {
        let claim = match claim {
            ClaimV1::Verdict { misere, outcome, grundy, winning_moves, least, complete, method } => {
                let (outcome, method) = (outcome.into(), method.into());
                Claim::Verdict(Verdict { misere, outcome, grundy, winning_moves, least, complete, method })
            }
            ClaimV1::Period { outcomes, period, preperiod, saltus, computed } => {
                Claim::Period(Repetition { outcomes, period, preperiod, saltus, computed })
            }
        };
        Self { subject, claim, reason, asked }
    }
}
