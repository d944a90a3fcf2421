//! The printable kit of a machine.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bouton::matchbox::{Boxes, Command, Kit, Machine, Print};
use bouton::render::Paper;
use bouton::words::shortened;
use bouton::{Context, Convention};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::DesignRequest;
use super::design::either;
use crate::pdf::{self, Creator};
use crate::{Refusal, Request, Response, Scope, Task};

/// Makes the PDF from which a machine can be built.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct KitRequest {
    #[ts(optional = nullable)]
    design: Option<DesignRequest>,
    #[ts(optional = nullable)]
    saved: Option<String>,
    #[ts(optional = nullable)]
    paper: Option<Paper>,
    /// The width and height of a label in millimetres.
    #[ts(optional = nullable)]
    label: Option<[f64; 2]>,
}

/// The result of a [`KitRequest`].
#[derive(Serialize, TS)]
pub struct PrintedKit {
    #[serde(flatten)]
    kit: Kit,
    /// In Base64.
    pdf: String,
}

impl Request for KitRequest {
    type Result = PrintedKit;

    fn prepare(self, &scope: &Scope, context: &Context) -> Result<Task<PrintedKit>, Refusal> {
        let machine = either(self.design, self.saved, &scope, context)?;
        Ok(Box::new(move |context| {
            let (response, pdf) = print_kit(&machine, self.paper, self.label, &scope, context)?;
            let printed = PrintedKit { kit: response.result, pdf: BASE64_STANDARD.encode(pdf) };
            Ok(Response::whole(printed).with_warning(response.warning))
        }))
    }
}

/// The work of a [`KitRequest`], with the bytes of the PDF. Its picture is the first page.
///
/// # Errors
///
/// As [`Kit::new`].
pub fn print_kit(
    machine: &Machine,
    paper: Option<Paper>,
    label: Option<[f64; 2]>,
    scope: &Scope,
    context: &Context,
) -> Result<(Response<Kit>, Vec<u8>), Refusal> {
    let mut print = Print::default();
    print.paper = paper.unwrap_or_default();
    print.label = label;
    let kit = Kit::new(machine, print, &commands(machine), context)?;
    let title = kit.about.title();
    let document = pdf::document(&title, Creator::Kit, &kit.pages)?;
    let response = Response::whole(kit).with_warning(machine.warning());
    Ok((response.drawn(scope.picture, |kit| Some((kit.pages.first()?.svg(&title, 3.0), 0))), document))
}

/// What a host types to keep the machine on a computer too. The printed page says the same whichever front end has
/// made it, since whoever holds the paper may have only the command.
fn commands(machine: &Machine) -> Vec<Command> {
    // A machine that has played is in a file already.
    let (is_new, file) = (machine.is_untrained(), "fair.json");
    let (design, learning) = (machine.design(), &machine.design().learning);
    let misere = if design.board.convention() == Convention::Misere { " --misere" } else { "" };
    let boxes = if design.boxes == Boxes::Drawings { "drawings" } else { "positions" };
    let (game, beads) = (shortened(&design.board.notation(), 200), learning.beads.iter().join(","));
    let new = vec![
        format!("bouton machine new \"{game}\"{misere} --side {} --boxes {boxes} \\", design.side),
        format!("--beads {beads} --rewards {} --empty {} --save {file}", learning.lesson, learning.empty),
    ];
    let later = ["record", "show"].map(|verb| vec![format!("bouton machine {verb} {file}")]);
    is_new.then_some(new).into_iter().chain(later).collect()
}
