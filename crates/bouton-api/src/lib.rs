//! The questions that Bouton answers, as typed requests and responses.
//!
//! The command, the server, the engine in the browser and the Python package are shells over this crate: each turns its own kind of input into
//! a [`Request`], and shows the [`Response`]. Defaults, presets and checks are here, so they cannot differ between
//! them. Nothing here knows of HTTP, options or files.
//!
//! ```
//! use bouton::{Context, Outcome};
//! use bouton_api::{Request, Scope, SolveRequest};
//!
//! let request = SolveRequest { position: "nim 3 5 7".to_owned(), ..SolveRequest::default() };
//! let response = request.answer(&Scope::default(), &Context::default()).unwrap();
//! assert_eq!(response.result.outcome, Outcome::N);
//! ```
//!
//! A front end that has only JSON looks the request up by its [`Route`].

mod export;
mod form;
mod games;
mod heaps;
pub mod machine;
mod number;
mod pdf;
mod picture;
mod play;
mod presets;
mod print;
mod refused;
mod report;
mod request;
mod response;
mod routes;
mod solve;
mod sylver;
pub mod sylver_sheets;
mod table;
pub mod typescript;

pub use export::ExportRequest;
pub use form::{BornRequest, FormRequest};
pub use games::{GameList, GamesRequest, ListedGame};
pub use heaps::{
    CompareRequest, Compared, GenusRequest, Heaps, HeapsRequest, ListRequest, Listed, PeriodRequest,
    QuotientRequest, SummaryRequest, ValuesRequest,
};
pub use number::Number;
pub use picture::PictureRequest;
pub use play::{AppraiseRequest, GameRecord, PlayRequest, ReviewRequest};
pub use print::{PrintKind, PrintRequest};
pub use refused::Refused;
pub use report::{ReportRequest, RowsRequest};
pub use request::{Caps, Refusal, Request, Scope, Task};
pub use response::{Figure, Progress, Response};
pub use routes::{Route, decode};
pub use solve::SolveRequest;
pub use sylver::{
    AperyChoice, CensusRequest, CensusTable, OddRequest, OpeningsRequest, PairsRequest, RepliesRequest,
    SemigroupRequest,
};
pub use table::{Shape, TableHead, TablePlan, TableRequest, TableResult, TableRow};
