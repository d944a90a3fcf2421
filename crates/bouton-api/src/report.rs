//! Any result with its picture and its rows, ready to be shown and to be taken away.

use std::time::Duration;

use bouton::render::sheet::{Cell, Column, Content, Format, Layout, Sheet};
use bouton::{Context, Error, Stop};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::request::time;
use crate::{Refusal, Request, Response, Route, Scope, Task};

/// The most rows that are given one by one. The texts have them all.
const MAX_SHOWN: usize = 1_000;

/// Answers another request once, and gives its result in every form that it has.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReportRequest {
    route: String,
    #[ts(type = "object")]
    request: serde_json::Value,
    /// Whether to draw the result. Some requests are refused if that cannot be done.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    picture: bool,
    #[ts(optional = nullable)]
    time: Option<f64>,
}

/// The result of a [`ReportRequest`].
#[derive(Serialize, TS)]
pub struct Reported {
    #[ts(type = "unknown")]
    result: Box<RawValue>,
    svg: Option<String>,
    sheet: Option<ShownSheet>,
    warning: Option<String>,
    stopped: Option<Stop>,
}

#[derive(Serialize, TS)]
struct ShownSheet {
    headings: Vec<String>,
    /// Whether each column holds numbers.
    numeric: Vec<bool>,
    rows: Vec<Vec<String>>,
    row_count: usize,
    /// The whole sheet, in each format that can hold it.
    texts: Vec<(Format, String)>,
}

impl From<Sheet> for ShownSheet {
    fn from(Sheet { layout, rows }: Sheet) -> Self {
        let rows = rows.collect_vec();
        let text = |format| Some((format, Sheet::new(layout.clone(), rows.clone()).into_text(format).ok()?));
        Self {
            headings: layout.columns.iter().map(|column| column.heading.clone()).collect(),
            numeric: layout.columns.iter().map(|column| column.content == Content::Number).collect(),
            rows: rows.iter().take(MAX_SHOWN).map(|row| row.iter().map(Cell::to_string).collect()).collect(),
            row_count: rows.len(),
            texts: Format::ALL.into_iter().filter_map(text).collect(),
        }
    }
}

impl Request for ReportRequest {
    type Result = Reported;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Reported>, Refusal> {
        let (route, limit) = (Route::named(&self.route)?, time(self.time, Duration::MAX)?);
        if route.name == "report" {
            return Err(Error::new("a report cannot be about another report").into());
        }
        Ok(Box::new(move |context| {
            let scope = Scope { caps: scope.caps, sheet: true, picture: self.picture, ..Scope::default() };
            let request = self.request.to_string();
            let mut response = route.answer(request.as_bytes(), &scope, &context.with_time_at_most(limit))?;
            let svg = response.figure.take().map(|figure| figure.svg);
            let sheet = response.sheet.take().map(ShownSheet::from);
            let (warning, stopped) = (response.warning.clone(), response.stopped.clone());
            Ok(response.map(|json| {
                let result = RawValue::from_string(json).expect("a route answers in JSON");
                Reported { result, svg, sheet, warning, stopped }
            }))
        }))
    }
}

/// Makes a sheet of rows that a front end has put together itself, so that they can be taken away like any others.
#[derive(Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RowsRequest {
    headings: Vec<String>,
    rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Deserialize, Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "RowEntry")]
enum Entry {
    Number(i64),
    Text(String),
}

impl Request for RowsRequest {
    type Result = Self;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, _: &Context) -> Result<Task<Self>, Refusal> {
        if self.headings.is_empty() || self.rows.iter().any(|row| row.len() != self.headings.len()) {
            return Err(Error::new("there must be a heading, and each row needs one entry for each").into());
        }
        let sheet = |Self { headings, rows }: &Self| {
            let column = |(index, heading): (usize, &String)| {
                let is_numeric = rows.iter().all(|row| matches!(row[index], Entry::Number(_)));
                if is_numeric { Column::number(heading) } else { Column::text(heading) }
            };
            let cell = |entry: &Entry| match entry {
                Entry::Number(number) => Cell::from(*number),
                Entry::Text(text) => text.as_str().into(),
            };
            let cells = rows.iter().map(|row| row.iter().map(cell).collect()).collect_vec();
            Sheet::new(Layout::new(headings.iter().enumerate().map(column)), cells)
        };
        Ok(Box::new(move |_| Ok(Response::whole(self).tabulated(scope.sheet, sheet))))
    }
}
