//! Any result that has rows and columns, as text to take away.

use bouton::render::sheet::Format;
use bouton::{Context, Error, Stop, words};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, Request, Response, Route, Scope, Task};

/// Answers another request, and writes its result as CSV, Markdown, LaTeX or a b-file.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ExportRequest {
    route: String,
    #[ts(type = "object")]
    request: serde_json::Value,
    format: Format,
}

/// The result of an [`ExportRequest`].
#[derive(Serialize, TS)]
pub struct Exported {
    text: String,
    /// Why the result lacks something, if it does.
    stopped: Option<Stop>,
}

impl Request for ExportRequest {
    type Result = Exported;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Exported>, Refusal> {
        let route = Route::named(&self.route)?;
        if !route.has_sheet {
            let others =
                words::listed(Route::all().filter(|route| route.has_sheet).map(|route| route.name), "and");
            let error = Error::new(format!("the result of `{}` has no rows and columns", route.name));
            return Err(error.with_help(format!("those of {others} have")).into());
        }
        Ok(Box::new(move |context| {
            let scope = Scope { caps: scope.caps, sheet: true, ..Scope::default() };
            let mut response = route.answer(self.request.to_string().as_bytes(), &scope, context)?;
            let sheet =
                response.sheet.take().ok_or_else(|| Refusal::Internal("the sheet is missing".to_owned()))?;
            let exported =
                Exported { text: sheet.into_text(self.format)?, stopped: response.stopped.clone() };
            Ok::<Response<Exported>, Refusal>(response.map(|_| exported))
        }))
    }
}
