//! Cram: players put dominoes on a board, and whoever cannot place one loses.

use bouton::matchbox::{Design, Machine, Training};
use bouton::{Board, Context, Convention, Game, Position, Question};

/// The free cells, as bits in rows of 8. The last column is never free, which keeps the rows apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cram(pub u64);

impl std::fmt::Display for Cram {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cram {:x}", self.0)
    }
}

impl Game for Cram {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = (String, Self)> {
        let places = (0..64).flat_map(|cell| [(cell, cell + 1), (cell, cell + 8)]);
        let is_free = |cell: u32| self.0.unbounded_shr(cell) & 1 == 1;
        let legal = places.filter(move |&(one, other)| is_free(one) && is_free(other));
        legal.map(|(one, other)| (format!("{one}-{other}"), Self(self.0 ^ 1 << one ^ 1 << other)))
    }

    /// Optional: each island is a game of its own, wherever it lies.
    fn components(&self) -> Vec<Self> {
        let (mut islands, mut rest) = (Vec::new(), self.0);
        while rest != 0 {
            let grow = |cells: u64, _| rest & (cells | cells << 1 | cells >> 1 | cells << 8 | cells >> 8);
            let island = (0..rest.count_ones()).fold(1 << rest.trailing_zeros(), grow);
            let columns = island.to_le_bytes().iter().fold(0, |all, row| all | row);
            islands.push(Self(island >> (island.trailing_zeros() / 8 * 8 + columns.trailing_zeros())));
            rest ^= island;
        }
        islands
    }
}

/// An empty board of up to 8 rows and 7 columns.
pub fn board(rows: u32, columns: u32) -> Position {
    Position::new(Cram((0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum()))
}

/// Solves it, plays it misère, adds it to Nim, and teaches it to matchboxes.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (normal, context) = (Question::default().with_grundy(true), Context::default());
    println!("4 × 5 has the value {:?}", board(4, 5).solve(&normal, &context)?.grundy);
    let misere = normal.with_convention(Convention::Misere);
    println!("3 × 4 in misère play is {:?}", board(3, 4).solve(&misere, &context)?.outcome);
    let sum = Position::sum([board(4, 5), "nim 3 5".parse()?]).ok_or("a sum needs parts")?;
    println!("Beside Nim, win by {}", sum.solve(&normal, &context)?.winning_moves[0].phrase);
    let mut machine = Machine::new(&Design::new(Board::new(&board(3, 4), Convention::Normal)?), &context)?;
    let games = machine.train(&Training::default(), &context)?.median_games;
    println!("{} matchboxes learn 3 × 4 in {games:?} games", machine.boxes());
    Ok(())
}
