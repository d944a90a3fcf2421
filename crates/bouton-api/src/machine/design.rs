//! From the options that describe a machine to the machine.

use bouton::matchbox::{Boxes, Design, Empty, Learning, Machine, SideChoice};
use bouton::{Board, Context, Convention, Error};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, Scope};

/// A published way of learning.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// See [`Learning::gardner`].
    Gardner,
    /// See [`Learning::menace`].
    Menace,
}

/// A game, and the kind of machine that is to learn it.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DesignRequest {
    /// Where each game starts, in the notation.
    pub game: String,
    /// Whether whoever cannot move wins.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub misere: bool,
    /// What each box stands for. The default is a position.
    #[ts(optional = nullable)]
    pub boxes_for: Option<Boxes>,
    /// When the machine moves. The default is on both sides.
    #[ts(optional = nullable)]
    pub side: Option<SideChoice>,
    /// A way of learning, which the next three fields can amend.
    #[ts(optional = nullable)]
    pub preset: Option<Preset>,
    /// The beads that a game adds, as `3,1,-1`, or `remove-last`.
    #[ts(optional = nullable)]
    pub rewards: Option<String>,
    /// The starting beads of each colour, as `2`, or by turn, as `4,3,2,1`.
    #[ts(optional = nullable)]
    pub beads: Option<String>,
    /// What a box does that would lose its last bead.
    #[ts(optional = nullable)]
    pub empty: Option<Empty>,
}

impl DesignRequest {
    /// The same game and side, with this way of learning written out.
    #[must_use]
    pub fn with_learning(self, learning: &Learning) -> Self {
        Self {
            preset: None,
            rewards: Some(learning.lesson.to_string()),
            beads: Some(learning.beads.iter().join(",")),
            empty: Some(learning.empty),
            ..self
        }
    }

    /// The same game and side with each of the usual ways of learning, for a comparison that names none.
    pub fn with_usual_learnings(&self) -> Vec<Self> {
        let learnings = [Learning::default(), Learning::menace(), Learning::by(Learning::menace().lesson)];
        learnings.iter().map(|learning| self.clone().with_learning(learning)).collect()
    }

    fn learning(&self) -> Result<Learning, Error> {
        let lesson = self.rewards.as_deref().map(str::parse).transpose()?;
        let mut learning = match self.preset {
            Some(Preset::Gardner) => Learning::gardner(),
            Some(Preset::Menace) => Learning::menace(),
            None => lesson.map(Learning::by).unwrap_or_default(),
        };
        learning.lesson = lesson.unwrap_or(learning.lesson);
        learning.empty = self.empty.unwrap_or(learning.empty);
        if let Some(beads) = &self.beads {
            learning.beads = Learning::read_beads(beads)?;
        }
        Ok(learning)
    }

    /// The design, with every default filled in.
    ///
    /// # Errors
    ///
    /// The game or the way of learning may be unreadable, or finding the winning side may be stopped.
    pub fn design(&self, scope: &Scope, context: &Context) -> Result<Design, Refusal> {
        let board = Board::read_within(&self.game, Convention::from_misere(self.misere), scope.caps.bounds)
            .map_err(Refusal::reading(&self.game))?;
        let design =
            Design::new(board).with_boxes(self.boxes_for.unwrap_or_default()).with_learning(self.learning()?);
        Ok(design.with_side_choice(self.side.unwrap_or_default(), context)?)
    }

    /// A machine of this design that has played no game.
    ///
    /// # Errors
    ///
    /// As [`design`](Self::design), and the game may be too large.
    pub fn machine(&self, scope: &Scope, context: &Context) -> Result<Machine, Refusal> {
        Ok(Machine::new_within(&self.design(scope, context)?, scope.caps.bounds, context)?)
    }
}

/// A machine for each of some designs that differ only in their sides and their ways of learning.
///
/// # Errors
///
/// As [`DesignRequest::machine`].
pub fn machines(
    designs: &[DesignRequest],
    scope: &Scope,
    context: &Context,
) -> Result<Vec<Machine>, Refusal> {
    let Some(first) = designs.first() else { return Ok(Vec::new()) };
    let first = first.machine(scope, context)?;
    designs
        .iter()
        .map(|design| Ok(first.redesigned(design.side.unwrap_or_default(), design.learning()?)?))
        .collect()
}

/// The machine of a request that has either a design or the text of a saved one.
pub(super) fn either(
    design: Option<DesignRequest>,
    saved: Option<String>,
    scope: &Scope,
    context: &Context,
) -> Result<Machine, Refusal> {
    match (design, saved) {
        (Some(design), None) => design.machine(scope, context),
        (None, Some(saved)) => Ok(Machine::from_json_within(&saved, scope.caps.bounds, context)?),
        _ => Err(Error::new("give either a `design` or a `saved` machine").into()),
    }
}
