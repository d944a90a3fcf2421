//! Where games are named: one line for each.

use super::part::{Part, is_code};
use super::text::nearest;
use crate::boards::PARTISAN;
use crate::words::listed;
use crate::{Error, Position, chomp, heaps, limit, sprouts, sylver, variants};

type Reader = fn(&mut Part<'_>) -> Result<Position, Error>;

const GAMES: &[(&str, Reader)] = &[
    ("nim", heaps::read::nim),
    ("mnim", heaps::read::mnim),
    ("bachet", limit::read::bachet),
    ("fibonacci", limit::read::fibonacci),
    ("subtract", heaps::read::subtract),
    ("allbut", heaps::read::all_but),
    ("kayles", |part| heaps::read::named_code(part, "kayles", "0.77")),
    ("dawsons-kayles", |part| heaps::read::named_code(part, "dawsons-kayles", "0.07")),
    ("dawsons-chess", |part| heaps::read::named_code(part, "dawsons-chess", "0.137")),
    ("officers", |part| heaps::read::named_code(part, "officers", "0.6")),
    ("grundy", |part| heaps::read::named_code(part, "grundy", "4!.0")),
    ("treblecross", heaps::read::treblecross),
    ("wythoff", variants::wythoff::read),
    ("moore", variants::moore::read),
    ("staircase", variants::staircase::read),
    ("sylver", sylver::read),
    ("chomp", chomp::read),
    ("sprouts", sprouts::read),
];

/// Whether a game has a notation of its own, and takes all that follows its name as one item.
pub(super) fn is_verbatim(name: &str) -> bool {
    name == "sprouts"
}

/// Whether a game's parameter is a set, which may also stand after a space.
pub(super) fn has_set(name: &str) -> bool {
    ["subtract", "allbut"].contains(&name)
}

pub(super) fn read(mut part: Part<'_>) -> Result<Position, Error> {
    let reader = match GAMES.iter().find(|(known, _)| *known == part.game) {
        Some(&(_, reader)) => reader,
        None if is_code(part.name.as_str()) => heaps::read::code,
        None => return Err(unknown(&part)),
    };
    let position = reader(&mut part)?;
    part.finish()?;
    Ok(position)
}

fn unknown(part: &Part<'_>) -> Error {
    let names = GAMES.iter().map(|&(name, _)| name);
    if PARTISAN.contains(&part.game.as_str()) {
        let error = part.name.error(format!("{} is not an impartial game", part.name.quoted()));
        return error.with_help("it stands alone, as a game for `play` and `machine`");
    }
    if super::spelling::is_misere(&part.game) {
        let error = part.name.error("misère play cannot be asked for here");
        return error.with_help("where a question has a misère form, the word stands first or last");
    }
    let help = match nearest(part.name.as_str(), names.clone().chain(PARTISAN)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if part.name.as_str().contains(['*', '(']) || matches!(part.name.as_str(), "last" | "turn") => {
            "a lone `+` adds positions, so write a formula without spaces, as in `bachet:last+1 9`".to_owned()
        }
        None => {
            format!("a position starts with its game: {}", listed(names.chain(["a code such as 0.77"]), "or"))
        }
    };
    part.name.error(format!("there is no game called {}", part.name.quoted())).with_help(help)
}
