//! Refuses a kit that nobody could build, and finds a smaller one.

use itertools::Itertools;

use super::Kit;
use crate::engine::Context;
use crate::matchbox::graph::Graph;
use crate::matchbox::{Boxes, Design, MachineError, Side};
use crate::model::{Advice, Error, Stop};
use crate::two_player::Board;
use crate::util::words::{big_count, count, shortened};

/// The work spent on saying how large a refused kit is: about a second's.
const SIZING_STEPS: u64 = 150_000_000;

fn fits(design: &Design, context: &Context) -> Result<bool, Stop> {
    // A machine for one side, or one without boxes for the ends, needs fewer boxes than there are boards.
    match Graph::explore(
        &design.board,
        design.boxes,
        4 * Kit::MAX_BOXES,
        &context.with_step_budget(SIZING_STEPS),
    ) {
        Ok(graph) => Ok(graph.boxed(design.side).count() <= Kit::MAX_BOXES
            && graph.boxed(design.side).all(|node| graph.edges(node).len() <= Kit::MAX_COLOURS)),
        Err(Stop::Beyond(_) | Stop::Effort) => Ok(false),
        Err(stop) => Err(stop),
    }
}

pub(super) fn check(design: &Design, context: &Context) -> Result<(), MachineError> {
    if fits(design, context)? {
        return Ok(());
    }
    let size = design.size(&context.with_step_budget(SIZING_STEPS))?;
    let need = match (&size.boxes, size.colours, &size.stopped) {
        (Some(boxes), Some(colours), _) => {
            format!("it needs {} boxes and {} colours", big_count(boxes), count(colours))
        }
        (.., Some(Stop::Beyond(cause))) if design.board.check_searchable().is_ok() => cause.clone(),
        _ => "its boxes are too many to count in a moment".to_owned(),
    };
    let most = format!("{} boxes and {} colours", count(Kit::MAX_BOXES as u64), Kit::MAX_COLOURS);
    let error =
        Error::new(format!("this machine is too large to build: {need}, and a kit has at most {most}"));
    let (settings, games) = (smaller_settings(design, context)?, smaller_games(design, context)?);
    let error = match &games[..] {
        [] if settings.is_empty() => error.with_help("choose a smaller game"),
        [] => error,
        games => error.with_help(format!("try {}", games.join(", or "))),
    };
    Err(settings.into_iter().fold(error, Error::with_advice).into())
}

/// The boxes of another design, if it is one that a kit can hold.
fn boxes_if_fit(other: &Design, design: &Design, context: &Context) -> Result<Option<u64>, Stop> {
    if other == design || other.board.ending().is_some() || !fits(other, context)? {
        return Ok(None);
    }
    Ok(other.count_boxes(context)?.try_into().ok())
}

/// The single changes of a setting that make the same game fit.
fn smaller_settings(design: &Design, context: &Context) -> Result<Vec<Advice>, Stop> {
    let advice = |setting, value: &str, other: Design| {
        let boxes = boxes_if_fit(&other, design, context)?;
        Ok(boxes.map(|boxes| Advice::SmallerMachine { setting, value: value.to_owned(), boxes }))
    };
    match advice("boxes", "positions", design.clone().with_boxes(Boxes::Positions))? {
        None if design.side == Side::Both => [Side::First, Side::Second]
            .into_iter()
            .filter_map(|side| advice("side", side.words(), design.clone().with_side(side)).transpose())
            .collect(),
        merged => Ok(Vec::from_iter(merged)),
    }
}

fn smaller_games(design: &Design, context: &Context) -> Result<Vec<String>, Stop> {
    let mut found = Vec::new();
    let mut offer = |words: String, other: &Design| -> Result<bool, Stop> {
        let boxes = boxes_if_fit(other, design, context)?;
        found.extend(boxes.map(|boxes| format!("`{}` ({} boxes)", shortened(&words, 80), count(boxes))));
        Ok(boxes.is_some())
    };
    let with_board = |board: Board| Design { board, ..design.clone() };
    let read = |text: &str| Board::read(text, design.board.convention()).ok().map(with_board);
    // The same game with fewer rows or heaps, and none above a cap.
    let notation = design.board.notation();
    let capped = |cap: u64, numbers: usize| match design.level() {
        Some((level, family)) => family.notation(cap.min(level)),
        None => {
            let mut seen = 0;
            let words =
                notation.split(' ').filter_map(|word| match word.bytes().all(|byte| byte.is_ascii_digit()) {
                    true => {
                        seen += 1;
                        (seen <= numbers)
                            .then(|| word.parse().map_or(cap, |number: u64| number.min(cap)).to_string())
                    }
                    false => Some(word.to_owned()),
                });
            words.take(200).join(" ")
        }
    };
    for numbers in [8, 3] {
        let (mut fitting, mut too_large) =
            (1, if design.level().is_some() { 8 } else { Kit::MAX_BOXES as u64 + 1 });
        while fitting + 1 < too_large {
            let cap = ((fitting + too_large) / 2).min(2 * fitting);
            let is_fit = read(&capped(cap, numbers)).map(|other| fits(&other, context)).transpose()?;
            *(if is_fit == Some(true) { &mut fitting } else { &mut too_large }) = cap;
        }
        let text = capped(fitting, numbers);
        if fitting > 1 && read(&text).map(|other| offer(text, &other)).transpose()? == Some(true) {
            return Ok(found);
        }
    }
    // Where smaller numbers are no smaller game, an early move still makes one.
    for (_, board) in design.board.moves().take(6).collect::<Vec<_>>().into_iter().rev() {
        if offer(board.notation(), &with_board(board))? {
            break;
        }
    }
    Ok(found)
}
