//! Games that a physical machine has played, entered by its host.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde::Serialize;
use ts_rs::TS;

use super::beads::Drawn;
use super::{Colour, Machine, Side};
use crate::engine::notation::name_words;
use crate::model::{Advice, Error};
use crate::two_player::{Board, Score};
use crate::util::words::{counted, listed, shortened};

const FORMS: &str =
    "give the result and each bead drawn, as in `lost 3:blue 11:red`, or all the moves of both players";

/// A game as it was read.
pub(super) struct Played {
    drawn: Vec<Drawn>,
    score: Score,
    /// Where it can have ended.
    last_nodes: Vec<usize>,
}

/// A game as the saved machine keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entered {
    /// Its number among all the machine's games.
    pub game: u64,
    pub result: Score,
    /// The box and colour of each bead.
    pub drew: Vec<(usize, usize)>,
    /// Each box and colour that changed, with its beads before.
    pub before: Vec<(usize, usize, u64)>,
}

/// What a host must do to the boxes, once the beads that were drawn are back in them.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Entry {
    /// The number of the game.
    pub game: u64,
    /// How it ended for the machine.
    pub result: Score,
    /// The empty box at which it must have resigned, if there is just one.
    pub resigned_at: Option<usize>,
    /// Whether the game was taken back.
    pub undone: bool,
    /// The beads to add or remove.
    pub changes: Vec<Change>,
    /// As [`Machine::loss_chance`], afterwards.
    pub loss_chance: f64,
}

/// Beads of one colour to add to a box, or to remove.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Change {
    /// The box.
    #[serde(rename = "box")]
    pub number: usize,
    /// The colour.
    #[serde(flatten)]
    pub colour: Colour,
    /// How many to add; negative to remove.
    pub add: i64,
    /// How many the box then has of that colour.
    pub beads: u64,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.add > 0 { "add" } else { "remove" };
        let beads = counted(self.add.unsigned_abs(), &format!("{} bead", self.colour));
        write!(
            f,
            "Box {}: {verb} {beads} (colour {}), making {}",
            self.number,
            self.colour.number(),
            self.beads
        )
    }
}

fn result(word: &str) -> Option<Score> {
    match word {
        "won" | "win" => Some(Score::Win),
        "drew" | "draw" | "drawn" => Some(Score::Draw),
        "lost" | "loss" | "lose" | "resigned" => Some(Score::Loss),
        _ => None,
    }
}

/// The refusal of one move of a game, with the moves that would do.
fn in_move(error: Error, number: usize, board: &Board) -> Error {
    /// The legal moves that an error names.
    const MAX_LISTED: usize = 12;
    let error = error.within(&format!("in move {number}"));
    if error.help().is_some() {
        return error;
    }
    let mut names = board.moves().take(MAX_LISTED + 1).map(|(name, _)| format!("`{name}`")).collect_vec();
    names.iter_mut().skip(MAX_LISTED).for_each(|last| *last = "more".to_owned());
    error.with_help(format!("commas part the moves, and those here are {}", listed(names, "and")))
}

impl Machine {
    /// Learns from a game that was played at the table: its result for the machine with the box and colour
    /// of each bead drawn (`lost 3:blue 11:red`), or the moves of both players. A machine for both sides needs
    /// `first` or `second` before the moves. A game that cannot have happened changes nothing.
    pub fn enter(&mut self, game: &str) -> Result<Entry, Error> {
        let mut words = name_words(game);
        // These join a box to its colour. A dash before a box is a sign, and stays to be refused.
        let mut follows_number = false;
        words.retain(|word| {
            let is_joint = word == ":" || (follows_number && ["-", "=", "/"].contains(&word.as_str()));
            follows_number = word.parse::<u64>().is_ok();
            !is_joint
        });
        let played = match &words[..] {
            [] => return Err(Error::new("no game is given").with_help(FORMS)),
            [word, beads @ ..] | [beads @ .., word] if let Some(score) = result(word) => {
                self.read_beads(beads, score)?
            }
            [number, colour, ..]
                if game.contains(':')
                    && number.parse::<u64>().is_ok()
                    && colour.parse::<u64>().is_err()
                    && Colour::read(colour).is_some() =>
            {
                return Err(Error::new("the result is missing")
                    .with_help("start with `won`, `drew` or `lost`, as the machine fared"));
            }
            _ => self.read_moves(game, &words[0])?,
        };
        self.learn(played)
    }

    pub(super) fn learn(&mut self, Played { drawn, score, last_nodes }: Played) -> Result<Entry, Error> {
        let resigned_at = match last_nodes[..] {
            [node] if !self.graph.edges(node).is_empty() => Some(self.number(node)),
            _ => None,
        };
        let mut beads = self.beads.clone();
        beads.learn(self.frame(), &drawn, score);
        let old = std::mem::replace(&mut self.beads, beads);
        let mut entered =
            Entered { game: self.record.games() + 1, result: score, drew: Vec::new(), before: Vec::new() };
        for &(node, drawn_edge) in &drawn {
            let (number, edges) = (self.number(node), self.graph.edges(node));
            entered.drew.push((number, drawn_edge - edges.start + 1));
            let changed = (1..).zip(edges).filter(|&(_, edge)| old.count(edge) != self.beads.count(edge));
            entered.before.extend(changed.map(|(colour, edge)| (number, colour, old.count(edge))));
        }
        *self.record.of(score) += 1;
        let entry = Entry { resigned_at, ..self.entry(&entered, false)? };
        self.entered.push(entered);
        Ok(entry)
    }

    /// Takes back the last game that was entered, unless the machine has been trained since.
    pub fn undo(&mut self) -> Result<Entry, Error> {
        let last = self
            .entered
            .last()
            .cloned()
            .ok_or_else(|| Error::new("no game has been entered, so there is none to undo"))?;
        if last.game != self.record.games() {
            return Err(Error::new(
                "the machine has been trained since its last game was entered, so that cannot be undone",
            ));
        }
        let mut entry = self.entry(&last, true)?;
        for &(number, colour, beads) in &last.before {
            self.beads.set(self.bead(number, colour)?, beads);
        }
        *self.record.of(last.result) -= 1;
        self.entered.pop();
        entry.loss_chance = self.loss_chance();
        Ok(entry)
    }

    /// How many of its games were entered by a host.
    pub fn entered_games(&self) -> usize {
        self.entered.len()
    }

    fn entry(&self, entered: &Entered, undone: bool) -> Result<Entry, Error> {
        let change = |&(number, colour, before): &(usize, usize, u64)| {
            let after = self.beads.count(self.bead(number, colour)?.1);
            let (from, to) = if undone { (after, before) } else { (before, after) };
            Ok(Change { number, colour: Colour(colour - 1), add: to as i64 - from as i64, beads: to })
        };
        let changes = entered.before.iter().map(change).collect::<Result<_, Error>>()?;
        Ok(Entry {
            game: entered.game,
            result: entered.result,
            resigned_at: None,
            undone,
            changes,
            loss_chance: self.loss_chance(),
        })
    }

    pub(super) fn number(&self, node: usize) -> usize {
        self.box_nodes.iter().position(|&shelved| shelved == node).map_or(0, |index| index + 1)
    }

    /// A colour of a box, both from 1.
    pub(super) fn bead(&self, number: usize, colour: usize) -> Result<Drawn, Error> {
        let node = self.node(number)?;
        let mut edges = self.graph.edges(node);
        let colours = counted(edges.len() as u64, "colour");
        edges.nth(colour.wrapping_sub(1)).map(|edge| (node, edge)).ok_or_else(|| {
            Error::new(format!("box {number} has no colour {colour}"))
                .with_help(format!("its label shows {colours}"))
        })
    }

    fn check_in_box(&self, (node, edge): Drawn) -> Result<Drawn, Error> {
        if self.beads.count(edge) > 0 {
            return Ok((node, edge));
        }
        let (number, colour) = (self.number(node), Colour(edge - self.graph.edges(node).start));
        Err(Error::new(format!("box {number} has no {colour} bead left"))
            .with_advice(Advice::CheckBox { number }))
    }

    fn read_beads(&self, words: &[String], score: Score) -> Result<Played, Error> {
        let graph = &self.graph;
        let after_reply = |node: usize| graph.edges(node).map(|edge| graph.target(edge)).collect::<Vec<_>>();
        // Where the machine can be to move next, and where its own last move led.
        let mut next: Vec<usize> =
            self.design.side.seats().iter().flat_map(|&seat| graph.openings(seat)).collect();
        let (mut drawn, mut ends) = (Vec::new(), Vec::new());
        for pair in words.chunks(2) {
            let read = pair[0].parse().ok().zip(pair.get(1).and_then(|colour| Colour::read(colour)));
            let unread = || {
                Error::new(format!("`{}` is not a box and a colour", shortened(&pair.join(":"), 40)))
                    .with_help(FORMS)
            };
            let (number, colour) = read.ok_or_else(unread)?;
            let (node, edge) = self.bead(number, colour.number())?;
            if !next.contains(&node) {
                let mut possible: Vec<usize> =
                    next.iter().map(|&node| self.number(node)).filter(|&number| number > 0).collect();
                possible.sort_unstable();
                let place = drawn.last().map_or("be the first of a game".to_owned(), |&(node, _)| {
                    format!("follow that bead from box {}", self.number(node))
                });
                let help = if possible.is_empty() {
                    "no box can".to_owned()
                } else {
                    format!("it could be box {}", shortened(&listed(possible, "or"), 200))
                };
                return Err(Error::new(format!("box {number} cannot {place}")).with_help(help));
            }
            drawn.push(self.check_in_box((node, edge))?);
            let target = graph.target(edge);
            ends = Vec::from_iter(graph.edges(target).is_empty().then(|| (graph.score_by(edge), target)));
            next = after_reply(target);
        }
        ends.extend(next.iter().filter_map(|&node| Some((self.end_at(node)?, node))));
        let last_nodes: Vec<usize> = ends.iter().filter(|end| end.0 == score).map(|end| end.1).collect();
        if last_nodes.is_empty() {
            let verb = |score: Score| ["lost", "drawn", "won"][score as usize];
            let help = match listed(ends.iter().map(|end| verb(end.0)).unique(), "or") {
                none if none.is_empty() => "the game is not over: give every bead".to_owned(),
                possible => format!("if those are all, it has {possible}"),
            };
            return Err(Error::new(format!(
                "the machine cannot have {} after just these beads",
                verb(score)
            ))
            .with_help(help));
        }
        Ok(Played { drawn, score, last_nodes })
    }

    /// The machine's score, if the game ends where it is to move.
    fn end_at(&self, node: usize) -> Option<Score> {
        if self.graph.edges(node).is_empty() {
            Some(self.graph.scores[node])
        } else {
            (self.beads.total(node) == 0).then_some(Score::Loss)
        }
    }

    fn read_moves(&self, game: &str, first_word: &str) -> Result<Played, Error> {
        let named = [Side::First, Side::Second].into_iter().position(|side| side.words() == first_word);
        let seat = match (named, self.design.side.seats()) {
            (Some(seat), seats) if seats.contains(&seat) => seat,
            (Some(seat), _) => {
                return Err(Error::new(format!(
                    "this machine does not move {}",
                    Side::of_seat(seat).words()
                )));
            }
            (None, &[seat]) => seat,
            (None, _) => {
                return Err(Error::new("this machine plays either side, and it is not said which")
                    .with_help(format!("{FORMS}, after `first` or `second`")));
            }
        };
        let moves = match named {
            Some(_) => {
                game.trim_start().trim_start_matches(char::is_alphabetic).trim_start_matches([' ', ':'])
            }
            None => game,
        };
        // Moves may be named as they are on the table, or as on the labels, which have no drawing.
        let start = &self.design.board;
        let boards = played_from(start.clone(), moves)
            .or_else(|error| played_from(start.countable(), moves).or(Err(error)))?;
        self.follow(&boards, seat)
    }

    /// A whole game from the machine's start, with the machine in this seat.
    pub(super) fn follow(&self, boards: &[Board], seat: usize) -> Result<Played, Error> {
        let (graph, mut drawn) = (&self.graph, Vec::new());
        let (mut node, mut is_machine) = (0, seat == 0);
        for board in &boards[1..] {
            // A move that plays itself is beyond the boxes.
            let Some(edge) = graph.edges(node).find(|&edge| Some(graph.target(edge)) == graph.node(board))
            else {
                continue;
            };
            if is_machine {
                drawn.push(self.check_in_box((node, edge))?);
            }
            (node, is_machine) = (graph.target(edge), !is_machine);
        }
        let score = if is_machine {
            self.end_at(node)
        } else {
            graph.edges(node).is_empty().then(|| graph.scores[node].opposite())
        };
        let unfinished = || {
            Error::new(format!(
                "the game is not over at `{}`",
                shortened(&boards[boards.len() - 1].to_string(), 60)
            ))
            .with_help("give every move of both players")
        };
        Ok(Played { drawn, score: score.ok_or_else(unfinished)?, last_nodes: vec![node] })
    }
}

/// The boards of a game whose moves are typed.
fn played_from(start: Board, moves: &str) -> Result<Vec<Board>, Error> {
    let mut boards = vec![start];
    // Between commas stands one move in any form that a player could type, or several by their names.
    for piece in moves.trim_matches([' ', ',', ';']).split_terminator([',', ';']) {
        let (number, board) = (boards.len(), &boards[boards.len() - 1]);
        let later = match board.play_names(piece) {
            Some((later, left_over)) if !later.is_empty() && left_over.is_empty() => later,
            Some((_, left_over)) if !left_over.is_empty() && board.play(piece).is_err() => {
                let left_over = left_over.join(" ");
                return Err(Error::new(format!("the game is over before `{}`", shortened(&left_over, 30))));
            }
            _ => vec![board.play(piece).map_err(|error| in_move(error, number, board))?.1],
        };
        boards.extend(later);
    }
    Ok(boards)
}
