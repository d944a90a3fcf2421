//! Every request by its name, for front ends that speak JSON. A request that is listed here can be asked through
//! the server, through `bouton ask` and through Python's `bouton.ask`, with no code of its own in any of them.

use bouton::words::shortened;
use bouton::{Context, Error};
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::machine::{KitRequest, MachineRequest, ReachRequest, SizeRequest, TrainRequest};
use crate::typescript::Declarations;
use crate::{
    AppraiseRequest, BornRequest, CensusRequest, CompareRequest, ExportRequest, FormRequest, GamesRequest,
    GenusRequest, ListRequest, OddRequest, OpeningsRequest, PairsRequest, PeriodRequest, PictureRequest,
    PlayRequest, PrintRequest, QuotientRequest, Refusal, RepliesRequest, ReportRequest, Request, Response,
    ReviewRequest, RowsRequest, Scope, SemigroupRequest, SolveRequest, SummaryRequest, TableRequest,
    ValuesRequest,
};

/// These are all that a game needs. They stand apart so that a program can be built with them alone.
const PLAY_ROUTES: &[Route] = &[
    Route::of::<PlayRequest>("play").carrying_a_machine(),
    Route::of::<AppraiseRequest>("appraise"),
    Route::of::<ReviewRequest>("review"),
];

const OTHER_ROUTES: &[Route] = &[
    Route::of::<GamesRequest>("games"),
    Route::of::<SolveRequest>("solve"),
    Route::of::<TableRequest>("table"),
    Route::of::<ListRequest>("list"),
    Route::of::<ValuesRequest>("values"),
    Route::of::<SummaryRequest>("summary"),
    Route::of::<GenusRequest>("genus"),
    Route::of::<PeriodRequest>("period"),
    Route::of::<CompareRequest>("compare"),
    Route::of::<QuotientRequest>("quotient"),
    Route::of::<FormRequest>("form"),
    Route::of::<BornRequest>("born"),
    Route::of::<SemigroupRequest>("semigroup"),
    Route::of::<OddRequest>("odd"),
    Route::of::<OpeningsRequest>("openings"),
    Route::of::<RepliesRequest>("replies"),
    Route::of::<PairsRequest>("pairs"),
    Route::of::<CensusRequest>("census"),
    Route::of::<ExportRequest>("export"),
    Route::of::<ReportRequest>("report"),
    Route::of::<RowsRequest>("rows"),
    Route::of::<PictureRequest>("picture"),
    Route::of::<PrintRequest>("print"),
    Route::of::<SizeRequest>("size"),
    Route::of::<ReachRequest>("reach"),
    Route::of::<TrainRequest>("train").carrying_a_machine(),
    Route::of::<MachineRequest>("machine").carrying_a_machine(),
    Route::of::<KitRequest>("kit").carrying_a_machine(),
];

type AnswerJson = fn(&[u8], &Scope, &Context) -> Result<Response<String>, Refusal>;

/// One kind of request.
#[derive(Clone, Copy)]
pub struct Route {
    /// Its name.
    pub name: &'static str,
    /// Whether it may hold a saved machine, and so be large.
    pub carries_machine: bool,
    pub(crate) has_sheet: bool,
    answer: AnswerJson,
    /// Declares its types, and gives the names of those of the request and the result.
    pub(crate) declare: fn(&mut Declarations) -> [String; 2],
}

impl Route {
    const fn of<R: Request<Result: TS + 'static> + TS + 'static>(name: &'static str) -> Self {
        Self {
            name,
            carries_machine: false,
            has_sheet: R::HAS_SHEET,
            answer: |json, scope, context| Ok(decode::<R>(json)?.answer(scope, context)?.into_json()),
            declare: |declarations| [declarations.add::<R>(), declarations.add::<R::Result>()],
        }
    }

    const fn carrying_a_machine(self) -> Self {
        Self { carries_machine: true, ..self }
    }

    /// All routes.
    pub fn all() -> impl Iterator<Item = Self> {
        OTHER_ROUTES.iter().copied().chain(Self::of_play())
    }

    /// The routes that a game needs.
    pub fn of_play() -> impl Iterator<Item = Self> {
        PLAY_ROUTES.iter().copied()
    }

    /// The route of this name.
    ///
    /// # Errors
    ///
    /// There may be none.
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::all().find(|route| route.name == name).ok_or_else(|| {
            let names = bouton::words::listed(Self::all().map(|route| route.name), "and");
            Error::new(format!("there is no request called `{}`", shortened(name, 40)))
                .with_help(format!("there are {names}"))
        })
    }

    /// Answers a request that is given as JSON. The result of the response is its JSON.
    ///
    /// # Errors
    ///
    /// As [`Request::answer`], and the JSON may not fit the request.
    pub fn answer(self, json: &[u8], scope: &Scope, context: &Context) -> Result<Response<String>, Refusal> {
        (self.answer)(json, scope, context)
    }
}

/// Reads a request from its JSON.
///
/// # Errors
///
/// The error names the field that does not fit.
pub fn decode<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    let refusal = |what: &str, cause: String| Error::new(format!("{what}: {}", shortened(&cause, 300)));
    let unexpected = "the request is not the JSON that is expected";
    let mut reader =
        serde_json::Deserializer::from_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json));
    let request = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let cause = error.inner().to_string();
        if error.inner().is_data() && error.path().iter().next().is_some() {
            // The field says where better than a line and a column do.
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause).to_owned();
            refusal(&format!("`{}` is not valid", shortened(&error.path().to_string(), 60)), cause)
        } else {
            refusal(unexpected, cause)
        }
    })?;
    reader.end().map_err(|error| refusal(unexpected, error.to_string()))?;
    Ok(request)
}
