//! Decides a board: by a theorem for a few kinds of shape, and by the sieve for the rest.

use num_traits::ToPrimitive;

use super::shapes::{Shapes, is_won};
use super::{Bite, Chomp};
use crate::engine::{Context, Game, Meter, Moves, Valuation};
use crate::model::{Advice, Answer, Convention, Goal, Outcome, Question, Stats, Stop, Value, Wanted};
use crate::util::words::counted;

/// The shapes that are sieved unasked, only to name a move: some seconds' work.
const MAX_UNASKED: u64 = 1 << 28;
const CORNER: Bite = Bite { row: 1, column: 1 };
const HOOK: &str = "Without the poisoned square, the top row and the left column are two heaps of Nim.";
const STEALING: &str = "By Gale's strategy stealing, the player to move wins any rectangle: either the last square \
                        alone wins, or the reply that beats it can be played at once instead.";

impl Chomp {
    /// The squares to the right of the poison and below it, if there are no others.
    fn arms(&self) -> Option<[u64; 2]> {
        self.0.get(1).is_none_or(|&second| second == 1).then(|| [self.0[0] - 1, self.0.len() as u64 - 1])
    }

    fn is_rectangle(&self) -> bool {
        self.0.last() == self.0.first()
    }

    /// The bites that leave the arms of a hook with this nim-sum.
    fn bites_of_arms([across, down]: [u64; 2], value: u64) -> impl Iterator<Item = Bite> {
        let in_row = (down ^ value < across).then(|| Bite { row: 0, column: (down ^ value) + 1 });
        in_row
            .into_iter()
            .chain((across ^ value < down).then(|| Bite { row: (across ^ value) as usize + 1, column: 0 }))
    }

    /// Every winning bite in normal play, where a theorem gives them, with the theorem.
    fn solved(&self) -> Option<(Vec<Bite>, &'static str)> {
        let of_two = |long: u64, short: u64| match long - short {
            0 => Some((1, short - 1)),
            1 => None,
            _ => Some((0, short + 1)),
        };
        Some(match (self.arms(), &self.0[..]) {
            (Some(arms), _) => (Self::bites_of_arms(arms, 0).collect(), HOOK),
            (_, &[long, short]) => (
                of_two(long, short)
                    .map(|(row, column)| Bite { row: row as usize, column })
                    .into_iter()
                    .collect(),
                "Two rows are lost exactly when the lower is one square shorter.",
            ),
            (_, &[2, ..]) => {
                let bite = of_two(self.0.len() as u64, self.transposed().0[1]);
                (
                    bite.map(|(column, row)| Bite { row: row as usize, column }).into_iter().collect(),
                    "Two columns are lost exactly when the right one is one square shorter.",
                )
            }
            (_, rows) if self.is_rectangle() && rows[0] == rows.len() as u64 => (
                vec![CORNER],
                "On a square, the bite beside the poison leaves two equal arms, and each later move can be mirrored. \
                 After any other bite, the opponent can make that one, or else has a rectangle to win.",
            ),
            _ => return None,
        })
    }
}

fn listed<'a>(board: &'a Chomp, bites: impl Iterator<Item = Result<Bite, Stop>> + 'a) -> Moves<'a> {
    Box::new(bites.map(|bite| bite.map(|bite| board.report(&bite, &board.after(bite)))))
}

fn bites_where<'a>(board: &'a Chomp, context: &Context, test: impl Fn(Bite) -> bool + 'a) -> Moves<'a> {
    let mut meter = Meter::new(context);
    listed(
        board,
        board
            .bites()
            .filter_map(move |bite| meter.spend(20).map(|()| test(bite).then_some(bite)).transpose()),
    )
}

fn shapes(board: &Chomp, context: &Context) -> Result<Shapes, Stop> {
    let too_many = || Stop::Beyond("the board holds too many shapes for a table".to_owned());
    Shapes::of(board, context).ok_or_else(too_many)
}

pub(super) fn decide(board: &Chomp, question: &Question, context: &Context) -> Answer {
    let new = |wins, reason: &str| {
        Answer::new(board.to_string(), question, Outcome::from_win(wins), reason.to_owned())
    };
    let is_normal = question.convention == Convention::Normal;
    if let Some((bites, theorem)) = board.solved().filter(|_| is_normal) {
        let mut answer = new(!bites.is_empty(), theorem);
        answer.list(question.moves, listed(board, bites.into_iter().map(Ok)));
        return answer;
    }
    let has_equal_arms = board.0[0] == board.0.len() as u64;
    let known = match (is_normal, has_equal_arms) {
        (true, true) => Some(new(
            true,
            "The bite beside the poison leaves two equal arms, and each later move can be mirrored.",
        )),
        (true, false) => board.is_rectangle().then(|| new(true, STEALING)),
        (false, _) => None,
    };
    let sieved = shapes(board, context).and_then(|shapes| match (&known, question.moves) {
        (Some(_), Wanted::None) => Err(Stop::Effort),
        (Some(_), Wanted::One) if has_equal_arms => Err(Stop::Effort),
        (Some(_), Wanted::Cheap) if shapes.len() > MAX_UNASKED => {
            let cause = format!("that takes a table of {}", counted(shapes.len(), "shape"));
            Err(Stop::bounded(cause, Advice::AskForMoves))
        }
        _ => Ok((shapes.sieve(question.convention, context)?, shapes)),
    });
    match (sieved, known) {
        (Ok((won, shapes)), known) => {
            let mut answer = known.unwrap_or_else(|| new(is_won(&won, shapes.len() - 1), ""));
            answer.add_reason(&format!(
                "A table of the {} on this board decides each bite.",
                counted(shapes.len() - 1, "shape")
            ));
            answer
                .list(question.moves, bites_where(board, context, |bite| !is_won(&won, shapes.after(bite))));
            answer.stats = Stats::table(shapes.len() - 1);
            answer
        }
        (Err(stop), Some(mut answer)) => {
            let doubt = (question.moves == Wanted::Least).then(|| Err(Stop::Skipped(stop.to_string())));
            let bites = has_equal_arms.then(|| doubt.into_iter().chain([Ok(CORNER)])).into_iter().flatten();
            answer.list(question.moves, listed(board, bites.chain([Err(stop)])));
            answer
        }
        (Err(stop), None) => Answer::unknown(board.to_string(), question, stop),
    }
}

enum ChompValues {
    Arms([u64; 2]),
    Table(Shapes, Vec<u32>),
}

pub(super) fn valuation<'a>(board: &'a Chomp, context: &Context) -> Result<Box<dyn Valuation + 'a>, Stop> {
    let table = || shapes(board, context).and_then(|shapes| Ok((shapes.values(context)?, shapes)));
    Ok(Box::new(match board.arms() {
        Some(arms) => (board, ChompValues::Arms(arms)),
        None => table().map(|(values, shapes)| (board, ChompValues::Table(shapes, values)))?,
    }))
}

impl Valuation for (&Chomp, ChompValues) {
    fn value(&self) -> Value {
        Value::wild(match &self.1 {
            ChompValues::Arms([across, down]) => (across ^ down).into(),
            ChompValues::Table(_, values) => values[values.len() - 1].into(),
        })
    }

    fn moves_to<'a>(&'a self, goal: Goal, context: &Context) -> Moves<'a> {
        match (&self.1, goal.value.to_u64()) {
            (_, None) => Box::new(std::iter::empty()),
            (ChompValues::Arms(arms), Some(value)) => {
                listed(self.0, Chomp::bites_of_arms(*arms, value).map(Ok))
            }
            (ChompValues::Table(shapes, values), Some(value)) => bites_where(self.0, context, move |bite| {
                u64::from(values[shapes.after(bite) as usize]) == value
            }),
        }
    }

    fn explain(&self, _: Convention) -> String {
        match &self.1 {
            ChompValues::Arms(_) => HOOK.to_owned(),
            ChompValues::Table(shapes, _) => {
                let (shapes, value) = (counted(shapes.len() - 1, "shape"), self.value().grundy);
                format!("A table of the {shapes} on this board gives the Grundy value {value}.")
            }
        }
    }

    fn stats(&self) -> Stats {
        if let ChompValues::Table(shapes, _) = &self.1 {
            Stats::table(shapes.len() - 1)
        } else {
            Stats::default()
        }
    }

    fn held_bytes(&self) -> usize {
        if let ChompValues::Table(_, values) = &self.1 { size_of_val(&**values) } else { 0 }
    }
}
