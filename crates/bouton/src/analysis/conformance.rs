//! The checks that every game passes: its fast answers are held to a plain search from its rules.
//!
//! The plain search knows nothing of components, theorems or pruning, so keep the positions small.

use std::collections::{HashMap, HashSet};

use num_bigint::BigUint;

use crate::engine::{Context, Game, Position};
use crate::model::scene::{Layout, Scene, State, Token};
use crate::model::{Answer, Convention, Outcome, Question, Wanted};

/// Checks one position under each convention that its game allows, and describes the first fault.
///
/// ```
/// assert_eq!(bouton::conformance::check(&"kayles 7".parse()?), Ok(()));
/// # Ok::<(), bouton::Error>(())
/// ```
///
/// # Errors
///
/// The text says which claim of the game differs from its rules.
pub fn check(position: &Position) -> Result<(), String> {
    let moves: Vec<(String, Position)> = position.moves().collect();
    let names: HashSet<&String> = moves.iter().map(|(name, _)| name).collect();
    same(position, "number of distinct move names", names.len(), moves.len())?;
    check_reading(position, &moves)?;
    if let Some(count) = position.count_moves() {
        same(position, "number of moves", count, moves.len().into())?;
    }
    if let Some(scene) = position.scene().filter(Scene::is_drawn) {
        check_scene(position, &scene, &moves)?;
    }
    for convention in [Convention::Normal, Convention::Misere] {
        if position.check_convention(convention).is_ok() {
            check_play(position, &moves, convention)?;
        }
    }
    Ok(())
}

/// Checks that a position, and each that a move leaves, is read back with the same text and moves.
pub fn check_notation(position: &Position) -> Result<(), String> {
    for written in position.moves().map(|(_, to)| to).chain([position.clone()]) {
        let read: Position = written.to_string().parse().map_err(|error| format!("`{written}`: {error}"))?;
        let play =
            |game: &Position| game.moves().map(|(name, to)| format!("{name}: {to}")).collect::<Vec<_>>();
        same(&written, "reading", (read.to_string(), play(&read)), (written.to_string(), play(&written)))?;
    }
    Ok(())
}

/// Each move has a gesture on cells that are there, and each number that looks legal is.
fn check_scene(position: &Position, scene: &Scene, moves: &[(String, Position)]) -> Result<(), String> {
    if scene.layout != Layout::Numbers {
        same(position, "number of gestures", scene.gestures.len(), moves.len())?;
        let outside = scene.gestures.iter().find(|gesture| !scene.holds(gesture));
        return same(position, "gesture outside the scene", outside, None);
    }
    scene.rows.iter().flatten().try_for_each(|cell| {
        let is_legal = moves.iter().any(|(name, _)| name.parse().map(Token::Number) == Ok(cell.token));
        same(position, &format!("liveness of {:?}", cell.token), cell.state == State::Live, is_legal)
    })
}

/// Each name is read as its move, and a name with one number changed is read as a legal move or not at all.
fn check_reading(position: &Position, moves: &[(String, Position)]) -> Result<(), String> {
    let read = |text: &str| position.read_move(text).map(|(made, to)| (made.name, to));
    for legal in moves {
        same(position, "reading of a move", read(&legal.0).as_ref(), Ok(legal))?;
        let pieces = legal.0.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let pieces: Vec<String> = pieces.map(|piece| String::from_utf8_lossy(piece).into_owned()).collect();
        let numbers =
            pieces.iter().enumerate().filter_map(|(at, piece)| Some((at, piece.parse::<u64>().ok()?)));
        for (at, other) in numbers.flat_map(|(at, number)| {
            [number.saturating_sub(1), number + 1, number + 2].map(|other| (at, other))
        }) {
            let altered = format!("{}{other}{}", pieces[..at].concat(), pieces[at + 1..].concat());
            same(
                position,
                "illegal move that is accepted",
                read(&altered).ok().filter(|made| !moves.contains(made)),
                None,
            )?;
        }
    }
    Ok(())
}

fn check_play(
    position: &Position,
    moves: &[(String, Position)],
    convention: Convention,
) -> Result<(), String> {
    let mut plain = Plain { convention, values: HashMap::new() };
    let value = plain.value(position);
    let winning: Vec<(String, String)> = moves
        .iter()
        .filter(|(_, to)| plain.value(to) == 0)
        .map(|(name, to)| (name.clone(), to.to_string()))
        .collect();
    for wanted in [Wanted::All, Wanted::Least, Wanted::One, Wanted::Cheap, Wanted::None] {
        for grundy in [false, true] {
            let question = Question { convention, moves: wanted, grundy };
            let answer = position.solve(&question, &Context::default()).map_err(|error| error.to_string())?;
            check_answer(position, &question, &answer, value, &winning)
                .map_err(|fault| format!("{fault} ({question:?})"))?;
        }
    }
    Ok(())
}

fn check_answer(
    position: &Position,
    question: &Question,
    answer: &Answer,
    value: usize,
    winning: &[(String, String)],
) -> Result<(), String> {
    same(position, "echo", &answer.position, &position.to_string())?;
    same(position, "stop", &answer.stopped, &None)?;
    same(position, "outcome", answer.outcome, Outcome::from_win(value != 0))?;
    same(position, "lack of a reason", answer.reason.is_empty(), false)?;
    if question.grundy || answer.grundy.is_some() {
        same(position, "Grundy value", &answer.grundy, &Some(BigUint::from(value)))?;
    }
    let found: Vec<_> =
        answer.winning_moves.iter().map(|found| (found.name.clone(), found.to.clone())).collect();
    let in_order: Vec<_> = winning.iter().filter(|&known| found.contains(known)).cloned().collect();
    let expected = match question.moves {
        _ if answer.complete => winning,
        Wanted::All => return Err(format!("`{position}`: the list of all winning moves is not complete")),
        Wanted::Least => &winning[..winning.len().min(1)],
        Wanted::None => &[],
        Wanted::One | Wanted::Cheap => {
            same(position, "lack of a winning move", found.is_empty(), winning.is_empty())?;
            &in_order
        }
    };
    same(position, "list of winning moves", &found[..], expected)
}

fn same<T: PartialEq + std::fmt::Debug>(
    position: &Position,
    what: &str,
    found: T,
    expected: T,
) -> Result<(), String> {
    if found == expected {
        return Ok(());
    }
    Err(format!("`{position}`: the {what} is {found:?}, but the rules give {expected:?}"))
}

/// Grundy values straight from the definition.
struct Plain {
    convention: Convention,
    values: HashMap<Position, usize>,
}

impl Plain {
    fn value(&mut self, position: &Position) -> usize {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let options: HashSet<usize> = position.moves().map(|(_, to)| self.value(&to)).collect();
        let mut value = usize::from(options.is_empty() && self.convention == Convention::Misere);
        while options.contains(&value) {
            value += 1;
        }
        self.values.insert(position.clone(), value);
        value
    }
}
