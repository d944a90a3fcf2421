//! How many boxes a machine needs, and how far some boxes reach.

use bouton::Context;
use bouton::matchbox::{Boxes, Design, Level, Reach, Side, Size};
use bouton::render::sheet::{Cell, Column, Layout, Sheet};
use serde::Deserialize;
use ts_rs::TS;

use super::DesignRequest;
use crate::{Number, Refusal, Request, Response, Scope, Task};

/// Counts the boxes, colours and beads that a machine needs.
#[derive(Deserialize, TS)]
pub struct SizeRequest(pub DesignRequest);

impl Request for SizeRequest {
    type Result = Size;

    const HAS_SHEET: bool = true;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<Size>, Refusal> {
        let design = self.0.design(&scope, context)?;
        Ok(Box::new(move |context| size(&design, &scope, context)))
    }
}

/// The work of a [`SizeRequest`].
///
/// # Errors
///
/// The design may have too many starting beads.
pub fn size(design: &Design, scope: &Scope, context: &Context) -> Result<Response<Size>, Refusal> {
    let size = design.size(context)?;
    let warning = size.warning();
    Ok(Response::new(size.stopped.clone(), size).with_warning(warning).tabulated(scope.sheet, sheet))
}

/// The table of the levels, for a game that has them. As a sequence, it is the drawings of each.
fn sheet(size: &Size) -> Sheet {
    if size.levels.is_empty() {
        let columns =
            [Column::text("machine")].into_iter().chain(["boxes", "colours", "beads"].map(Column::number));
        let row = vec![
            size.about.title().into(),
            size.boxes.as_ref().into(),
            size.colours.into(),
            size.beads.as_ref().into(),
        ];
        return Sheet::new(Layout::new(columns), [row]);
    }
    let columns = ["level", "drawings of its row", "drawings", "estimate", "positions"].map(Column::number);
    let cells = |row: &Level| {
        let (factor, drawings) = (Cell::from(&row.row_drawings), Cell::from(&row.drawings));
        vec![
            row.level.into(),
            factor,
            drawings,
            row.golden_estimate.as_str().into(),
            row.positions.as_ref().into(),
        ]
    };
    Sheet::new(
        Layout::new(columns).with_sequence(Some(0), 2),
        size.levels.iter().map(cells).collect::<Vec<_>>(),
    )
}

/// Finds the highest level of a game that so many boxes can play.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReachRequest {
    /// The name of a game that has levels. The default is `mnim`.
    #[ts(optional = nullable)]
    pub game: Option<String>,
    /// The boxes at hand.
    pub have: Number,
    /// What each box stands for. The default is a position.
    #[ts(optional = nullable)]
    pub boxes_for: Option<Boxes>,
    /// When the machine moves. The default is on both sides.
    #[ts(optional = nullable)]
    pub side: Option<Side>,
}

impl Request for ReachRequest {
    type Result = Reach;

    fn prepare(self, _: &Scope, _: &Context) -> Result<Task<Reach>, Refusal> {
        let have = self.have.big("have")?;
        Ok(Box::new(move |context| {
            let game = self.game.as_deref().unwrap_or("mnim");
            let reach = Reach::of(
                game,
                have,
                self.boxes_for.unwrap_or_default(),
                self.side.unwrap_or_default(),
                context,
            )?;
            Ok(Response::new(reach.stopped.clone(), reach))
        }))
    }
}
