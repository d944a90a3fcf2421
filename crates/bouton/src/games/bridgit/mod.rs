//! Gale's Bridg-It. Red joins red posts to link the left side with the right, and Blue joins blue posts to link the top
//! with the bottom. Bridges may not cross, and Red starts.
//!
//! Posts and *gaps*, where a bridge of either colour may go, lie on a square of points. Red's posts have an odd row and
//! an even column, Blue's the reverse, and the gaps are the other points within the border.

mod trees;

use std::fmt::{self, Display};

use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;
use trees::Network;

use crate::engine::notation::{Text, TypedMove, place_index};
use crate::model::scene::{Gesture, Scene, Spot, Token};
use crate::model::{Error, Move};
use crate::two_player::{Board, Score, Solution, Turns, TwoPlayerRules};
use crate::util::words::counted;

/// The largest size is the largest that a scene can hold.
const SIZES: std::ops::RangeInclusive<usize> = 2..=8;
const EXAMPLE: &str = "as in `bridgit 5`, or with bridges in the numbered gaps, `bridgit 5 red 1 7 blue 3`";
/// The distance between a post and the gaps beside it.
const STEP: f64 = 0.85;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Red,
    Blue,
}

impl Side {
    fn name(self) -> &'static str {
        if self == Self::Red { "Red" } else { "Blue" }
    }

    fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Bridgit {
    /// The fewest bridges that link two sides.
    size: usize,
    /// For each gap, in reading order.
    bridges: Vec<Option<Side>>,
}

pub(super) fn read(text: Text<'_>) -> Result<Board, Error> {
    let (mut words, mut rest) = (Vec::new(), text);
    let is_gap = |c: char| c.is_whitespace() || ",;:=".contains(c);
    while let (word, after) = rest.split_while(is_gap).1.split_while(|c| !is_gap(c))
        && !word.is_empty()
    {
        words.push(word);
        rest = after;
    }
    let small = |word: Text<'_>| word.number().map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    let size = words.first().map_or(Ok(5), |&word| small(word).map_err(|error| error.with_help(EXAMPLE)))?;
    if !SIZES.contains(&size) {
        return Err(words[0].error(format!(
            "the size of a board is from {} to {}",
            SIZES.start(),
            SIZES.end()
        )));
    }
    let (mut game, mut side) =
        (Bridgit { size, bridges: vec![None; size * size + (size - 1) * (size - 1)] }, None);
    for &word in words.iter().skip(1) {
        if let Some(named) =
            [Side::Red, Side::Blue].into_iter().find(|side| word.as_str().eq_ignore_ascii_case(side.name()))
        {
            side = Some(named);
            continue;
        }
        let side =
            side.ok_or_else(|| word.error("it is not said whose bridge this is").with_help(EXAMPLE))?;
        let gap = place_index(&word.number()?, "gap", game.bridges.len())
            .map_err(|error| word.error(error.message()))?;
        if game.bridges[gap].replace(side).is_some() {
            return Err(word.error(format!("gap {} has two bridges", gap + 1)));
        }
    }
    if !matches!(game.count(Side::Red).checked_sub(game.count(Side::Blue)), Some(0 | 1)) {
        return Err(text
            .trim()
            .error("Red starts, so there are as many red bridges as blue ones, or one more"));
    } else if game.network(game.mover()).is_linked() {
        return Err(text.trim().error("the game was over before this board could arise"));
    }
    Ok(Board::of(game))
}

impl Bridgit {
    fn count(&self, side: Side) -> usize {
        self.bridges.iter().filter(|&&bridge| bridge == Some(side)).count()
    }

    fn mover(&self) -> Side {
        if self.count(Side::Red) == self.count(Side::Blue) { Side::Red } else { Side::Blue }
    }

    /// The row and the column of each gap.
    fn gaps(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        iproduct!(1..2 * self.size, 1..2 * self.size)
            .filter(|(row, column)| (row + column) % 2 == 0)
            .map(Into::into)
    }

    /// The two posts that a side's bridge in a gap joins.
    fn posts([row, column]: [usize; 2], side: Side) -> [[usize; 2]; 2] {
        match (row % 2 == 1) == (side == Side::Red) {
            true => [[row, column - 1], [row, column + 1]],
            false => [[row - 1, column], [row + 1, column]],
        }
    }

    /// The board as one side sees it. All the posts of a border are one, and so are posts that its bridges have joined.
    fn network(&self, side: Side) -> Network {
        let last = 2 * self.size;
        let post = |[row, column]: [usize; 2]| match if side == Side::Red { column } else { row } {
            0 => 0,
            far if far == last => 1,
            _ => row * last + column,
        };
        let links = || self.gaps().map(|gap| Self::posts(gap, side).map(post)).zip(&self.bridges);
        let mut joined = UnionFind::<usize>::new(last * last);
        links()
            .filter(|(_, bridge)| **bridge == Some(side))
            .for_each(|([one, other], _)| _ = joined.union(one, other));
        let open =
            links().filter(|(_, bridge)| bridge.is_none()).map(|(ends, _)| ends.map(|end| joined.find(end)));
        Network::new([joined.find(0), joined.find(1)], open.collect())
    }

    fn open_gaps(&self) -> Vec<usize> {
        let is_over = self.network(self.mover().other()).is_linked();
        self.bridges.iter().positions(|bridge| bridge.is_none() && !is_over).collect()
    }

    fn build(&self, gap: usize) -> Self {
        let mut after = self.clone();
        after.bridges[gap] = Some(self.mover());
        after
    }
}

impl TwoPlayerRules for Bridgit {
    fn turns(&self) -> Turns<'_> {
        Box::new(self.open_gaps().into_iter().map(|gap| ((gap + 1).to_string(), Board::of(self.build(gap)))))
    }

    fn play(&self, text: &str) -> Result<(Move, Board), Error> {
        let number = text.to_lowercase().replace("bridge", "").replace("gap", "");
        let gap = place_index(&TypedMove::read(&number)?.into_cell()?, "gap", self.bridges.len())?;
        if !self.open_gaps().contains(&gap) {
            return Err(Error::new(format!("gap {} is not open", gap + 1)));
        }
        let to = Board::of(self.build(gap));
        Ok((Move::new((gap + 1).to_string(), to.to_string(), format!("bridging gap {}", gap + 1)), to))
    }

    /// The board cannot fill up without a link, and only the last move can have made that.
    fn final_score(&self) -> Score {
        Score::Loss
    }

    fn alike(&self) -> Board {
        let places = self.gaps().collect_vec();
        let image = |flips: (bool, bool)| {
            let flip = |at: usize, is_flipped: bool| if is_flipped { 2 * self.size - at } else { at };
            let from = |&[row, column]: &[usize; 2]| {
                places.partition_point(|&it| it < [flip(row, flips.0), flip(column, flips.1)])
            };
            Self { size: self.size, bridges: places.iter().map(|place| self.bridges[from(place)]).collect() }
        };
        Board::of(iproduct!([false, true], [false, true]).map(image).fold(self.clone(), Ord::max))
    }

    fn solution(&self) -> Option<Solution> {
        let (mover, wins) =
            (self.mover(), |&gap: &usize| self.build(gap).network(self.mover()).has_two_trees());
        let is_lost = self.network(mover.other()).has_two_trees();
        let best = self
            .open_gaps()
            .into_iter()
            .filter(|gap| !is_lost && wins(gap))
            .map(|gap| (gap + 1).to_string())
            .collect();
        let winner = if is_lost { mover.other() } else { mover }.name();
        let reason = format!(
            "Count posts that are joined already as one. By Lehman's theorem, a side that is not to move wins just if \
             two trees of open gaps, with no gap in common, both span the same set of its posts, its two borders among \
             them. Whenever the opponent cuts one tree, a gap of the other mends it. {}",
            match is_lost {
                true => format!("{winner} has two such trees here."),
                false => format!("Each winning move gives {winner} two such trees."),
            }
        );
        Some(Solution { score: if is_lost { Score::Loss } else { Score::Win }, best, reason })
    }

    fn scene(&self) -> Option<Scene> {
        let (point, last) =
            (|[row, column]: [usize; 2]| [STEP * column as f64, STEP * row as f64], 2 * self.size);
        let gaps = self
            .gaps()
            .zip(&self.bridges)
            .map(|(gap, bridge)| (if bridge.is_none() { Token::Dot } else { Token::Blank }, point(gap)));
        let posts = iproduct!(0..=last, 0..=last).filter(|(row, column)| (row + column) % 2 == 1);
        let posts = posts.map(|(row, column)| {
            (if row % 2 == 1 { Token::RedPost } else { Token::BluePost }, point([row, column]))
        });
        let token = |side| if side == Side::Red { Token::RedBridge } else { Token::BlueBridge };
        let built = self
            .gaps()
            .zip(&self.bridges)
            .filter_map(|(gap, side)| side.map(|side| (token(side), Self::posts(gap, side))));
        let borders = [0, last].into_iter().flat_map(|at| {
            [(Token::RedBridge, [[1, at], [last - 1, at]]), (Token::BlueBridge, [[at, 1], [at, last - 1]])]
        });
        let lines = built.chain(borders).map(|(token, ends)| (token, ends.map(point).to_vec()));
        let gestures = self.open_gaps().into_iter().map(|gap| Gesture::Mark(Spot::vertex(gap)));
        let scene = Scene::drawing(gaps.chain(posts), lines, gestures)?.with_labels(1..=self.bridges.len());
        let goal = if self.mover() == Side::Red {
            "round posts, left to right"
        } else {
            "square posts, top to bottom"
        };
        Some(
            scene
                .with_note(format!("{} to move: link the {goal}", self.mover().name()))
                .with_prompt("Pick a gap to bridge."),
        )
    }

    fn sort_key(&self) -> String {
        counted((self.count(Side::Red) + self.count(Side::Blue)) as u64, "bridge")
    }

    fn rules(&self) -> String {
        "Red starts. In turn, bridge one open gap, which joins the two posts of your colour beside it. Red wins by \
         linking the left side with the right, and Blue by linking the top with the bottom."
            .to_owned()
    }
}

impl Display for Bridgit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bridgit {}", self.size)?;
        for side in [Side::Red, Side::Blue].into_iter().filter(|&side| self.count(side) > 0) {
            let gaps = self.bridges.iter().positions(|&bridge| bridge == Some(side)).map(|gap| gap + 1);
            write!(f, " {} {}", side.name().to_lowercase(), gaps.format(" "))?;
        }
        Ok(())
    }
}
