//! An answer, with all that a front end may show or save beside it.

use std::time::Duration;

use bouton::render::sheet::Sheet;
use bouton::{Advice, Certificate, Context, Monitor, Stop};
use serde::Serialize;
use ts_rs::TS;

/// The answer to a request. Its JSON is that of the result, with `advice` if there is any.
#[derive(Serialize)]
pub struct Response<T> {
    /// What was found.
    #[serde(flatten)]
    pub result: T,
    /// What would find more.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<Advice>,
    /// Why the result lacks something that was asked for, if it does.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// Something about the request that its user may not expect.
    #[serde(skip)]
    pub warning: Option<String>,
    /// The picture, if the scope asks for one and there is one.
    #[serde(skip)]
    pub figure: Option<Figure>,
    /// The proof or the reason for its lack, if the scope asks for one.
    #[serde(skip)]
    pub certificate: Option<Result<Certificate, Stop>>,
    /// The result in rows and columns, if the scope asks for that and it has them.
    #[serde(skip)]
    pub sheet: Option<Sheet>,
}

/// A picture of a result.
pub struct Figure {
    /// The image.
    pub svg: String,
    /// If the work was cut short, how far it got, in a measure of its own. More is further.
    pub reached: Option<u64>,
}

impl<T> Response<T> {
    /// A result that lacks nothing.
    pub fn whole(result: T) -> Self {
        Self::new(None, result)
    }

    /// A result, and why it lacks something if it does.
    pub fn new(stopped: Option<Stop>, result: T) -> Self {
        let advice = stopped.iter().filter_map(Stop::advice).collect();
        Self { result, advice, stopped, warning: None, figure: None, certificate: None, sheet: None }
    }

    /// The same, for work that a store would have let a later run go on with.
    pub(crate) fn resumable(mut self, context: &Context) -> Self {
        if self.stopped == Some(Stop::Time) && !context.has_archive() {
            self.advice.push(Advice::UseStore);
        }
        self
    }

    /// Adds a picture if one `is_wanted`. `draw` gives it, with how far the work got.
    pub(crate) fn drawn(mut self, is_wanted: bool, draw: impl FnOnce(&T) -> Option<(String, u64)>) -> Self {
        if is_wanted && let Some((svg, reached)) = draw(&self.result) {
            self.figure = Some(Figure { svg, reached: self.stopped.is_some().then_some(reached) });
        }
        self
    }

    /// Adds a sheet if one `is_wanted`.
    pub(crate) fn tabulated(self, is_wanted: bool, sheet: impl FnOnce(&T) -> Sheet) -> Self {
        Self { sheet: is_wanted.then(|| sheet(&self.result)), ..self }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Response<U> {
        let Self { result, advice, stopped, warning, figure, certificate, sheet } = self;
        Response { result: change(result), advice, stopped, warning, figure, certificate, sheet }
    }

    pub(crate) fn certified(self, certificate: Option<Result<Certificate, Stop>>) -> Self {
        Self { certificate, ..self }
    }

    pub(crate) fn with_warning(self, warning: Option<String>) -> Self {
        Self { warning, ..self }
    }
}

impl<T: Serialize> Response<T> {
    /// The same response, with its JSON in place of its result.
    pub fn into_json(self) -> Response<String> {
        let json = serde_json::to_string(&self).expect("results have only text for keys");
        self.map(|_| json)
    }
}

/// How a long request is getting on.
#[derive(Serialize, TS)]
pub struct Progress {
    seconds: f64,
    activity: String,
    positions: u64,
}

impl Progress {
    /// What a monitor shows after this long.
    pub fn of(elapsed: Duration, monitor: &Monitor) -> Self {
        Self { seconds: elapsed.as_secs_f64(), activity: monitor.activity(), positions: monitor.positions() }
    }
}
